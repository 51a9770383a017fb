# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from datetime import datetime
from typing import Final, final

import k8sfast
import k8sfast.api.meta.v1 as _meta_v1

@final
class Lease(k8sfast.Message):
    api_version: Final = "coordination.k8s.io/v1"
    kind: Final = "Lease"
    metadata: _meta_v1.ObjectMeta
    spec: LeaseSpec
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, spec: LeaseSpec | None = None) -> None: ...

@final
class LeaseList(k8sfast.Message):
    api_version: Final = "coordination.k8s.io/v1"
    kind: Final = "LeaseList"
    metadata: _meta_v1.ListMeta
    items: list[Lease]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[Lease] | None = None) -> None: ...

@final
class LeaseSpec(k8sfast.Message):
    holder_identity: str | None
    lease_duration_seconds: int | None
    acquire_time: datetime | None
    renew_time: datetime | None
    lease_transitions: int | None
    strategy: str | None
    preferred_holder: str | None
    def __init__(self, *, holder_identity: str | None = None, lease_duration_seconds: int | None = None, acquire_time: datetime | None = None, renew_time: datetime | None = None, lease_transitions: int | None = None, strategy: str | None = None, preferred_holder: str | None = None) -> None: ...
