# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from datetime import datetime
from typing import Final, final

import k8sfast
import k8sfast.api.meta.v1 as _meta_v1

@final
class GroupVersionResource(k8sfast.Message):
    group: str
    version: str
    resource: str
    def __init__(self, *, group: str | None = None, version: str | None = None, resource: str | None = None) -> None: ...

@final
class MigrationCondition(k8sfast.Message):
    type: str
    status: str
    last_update_time: datetime | None
    reason: str
    message: str
    def __init__(self, *, type: str | None = None, status: str | None = None, last_update_time: datetime | None = None, reason: str | None = None, message: str | None = None) -> None: ...

@final
class StorageVersionMigration(k8sfast.Message):
    api_version: Final = "storagemigration.k8s.io/v1alpha1"
    kind: Final = "StorageVersionMigration"
    metadata: _meta_v1.ObjectMeta
    spec: StorageVersionMigrationSpec
    status: StorageVersionMigrationStatus
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, spec: StorageVersionMigrationSpec | None = None, status: StorageVersionMigrationStatus | None = None) -> None: ...

@final
class StorageVersionMigrationList(k8sfast.Message):
    api_version: Final = "storagemigration.k8s.io/v1alpha1"
    kind: Final = "StorageVersionMigrationList"
    metadata: _meta_v1.ListMeta
    items: list[StorageVersionMigration]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[StorageVersionMigration] | None = None) -> None: ...

@final
class StorageVersionMigrationSpec(k8sfast.Message):
    resource: GroupVersionResource
    continue_token: str
    def __init__(self, *, resource: GroupVersionResource | None = None, continue_token: str | None = None) -> None: ...

@final
class StorageVersionMigrationStatus(k8sfast.Message):
    conditions: list[MigrationCondition]
    resource_version: str
    def __init__(self, *, conditions: list[MigrationCondition] | None = None, resource_version: str | None = None) -> None: ...
