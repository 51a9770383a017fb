# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from collections.abc import Mapping
from decimal import Decimal
from typing import Final, final

import k8sfast
import k8sfast.api.core.v1 as _core_v1
import k8sfast.api.meta.v1 as _meta_v1

@final
class Overhead(k8sfast.Message):
    @property
    def pod_fixed(self) -> dict[str, str]: ...
    @pod_fixed.setter
    def pod_fixed(self, value: Mapping[str, str | int | Decimal]) -> None: ...
    def __init__(self, *, pod_fixed: Mapping[str, str | int | Decimal] | None = None) -> None: ...

@final
class RuntimeClass(k8sfast.Message):
    api_version: Final = "node.k8s.io/v1beta1"
    kind: Final = "RuntimeClass"
    metadata: _meta_v1.ObjectMeta
    handler: str
    overhead: Overhead | None
    scheduling: Scheduling | None
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, handler: str | None = None, overhead: Overhead | None = None, scheduling: Scheduling | None = None) -> None: ...

@final
class RuntimeClassList(k8sfast.Message):
    api_version: Final = "node.k8s.io/v1beta1"
    kind: Final = "RuntimeClassList"
    metadata: _meta_v1.ListMeta
    items: list[RuntimeClass]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[RuntimeClass] | None = None) -> None: ...

@final
class Scheduling(k8sfast.Message):
    node_selector: dict[str, str]
    tolerations: list[_core_v1.Toleration]
    def __init__(self, *, node_selector: dict[str, str] | None = None, tolerations: list[_core_v1.Toleration] | None = None) -> None: ...
