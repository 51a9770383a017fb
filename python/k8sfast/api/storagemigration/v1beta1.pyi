# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from typing import Final, final

import k8sfast
import k8sfast.api.meta.v1 as _meta_v1

@final
class StorageVersionMigration(k8sfast.Message):
    api_version: Final = "storagemigration.k8s.io/v1beta1"
    kind: Final = "StorageVersionMigration"
    metadata: _meta_v1.ObjectMeta
    spec: StorageVersionMigrationSpec
    status: StorageVersionMigrationStatus
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, spec: StorageVersionMigrationSpec | None = None, status: StorageVersionMigrationStatus | None = None) -> None: ...

@final
class StorageVersionMigrationList(k8sfast.Message):
    api_version: Final = "storagemigration.k8s.io/v1beta1"
    kind: Final = "StorageVersionMigrationList"
    metadata: _meta_v1.ListMeta
    items: list[StorageVersionMigration]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[StorageVersionMigration] | None = None) -> None: ...

@final
class StorageVersionMigrationSpec(k8sfast.Message):
    resource: _meta_v1.GroupResource
    def __init__(self, *, resource: _meta_v1.GroupResource | None = None) -> None: ...

@final
class StorageVersionMigrationStatus(k8sfast.Message):
    conditions: list[_meta_v1.Condition]
    resource_version: str
    def __init__(self, *, conditions: list[_meta_v1.Condition] | None = None, resource_version: str | None = None) -> None: ...
