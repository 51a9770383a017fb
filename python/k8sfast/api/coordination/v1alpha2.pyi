# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from datetime import datetime
from typing import Final, final

import k8sfast
import k8sfast.api.meta.v1 as _meta_v1

@final
class LeaseCandidate(k8sfast.Message):
    api_version: Final = "coordination.k8s.io/v1alpha2"
    kind: Final = "LeaseCandidate"
    metadata: _meta_v1.ObjectMeta
    spec: LeaseCandidateSpec
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, spec: LeaseCandidateSpec | None = None) -> None: ...

@final
class LeaseCandidateList(k8sfast.Message):
    api_version: Final = "coordination.k8s.io/v1alpha2"
    kind: Final = "LeaseCandidateList"
    metadata: _meta_v1.ListMeta
    items: list[LeaseCandidate]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[LeaseCandidate] | None = None) -> None: ...

@final
class LeaseCandidateSpec(k8sfast.Message):
    lease_name: str
    ping_time: datetime | None
    renew_time: datetime | None
    binary_version: str
    emulation_version: str
    strategy: str
    def __init__(self, *, lease_name: str | None = None, ping_time: datetime | None = None, renew_time: datetime | None = None, binary_version: str | None = None, emulation_version: str | None = None, strategy: str | None = None) -> None: ...
