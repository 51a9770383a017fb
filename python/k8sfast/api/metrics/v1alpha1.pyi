# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from collections.abc import Mapping
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Final, final

import k8sfast
import k8sfast.api.meta.v1 as _meta_v1

@final
class ContainerMetrics(k8sfast.Message):
    name: str
    @property
    def usage(self) -> dict[str, str]: ...
    @usage.setter
    def usage(self, value: Mapping[str, str | int | Decimal]) -> None: ...
    def __init__(self, *, name: str | None = None, usage: Mapping[str, str | int | Decimal] | None = None) -> None: ...

@final
class NodeMetrics(k8sfast.Message):
    api_version: Final = "metrics.k8s.io/v1alpha1"
    kind: Final = "NodeMetrics"
    metadata: _meta_v1.ObjectMeta
    timestamp: datetime | None
    window: timedelta
    @property
    def usage(self) -> dict[str, str]: ...
    @usage.setter
    def usage(self, value: Mapping[str, str | int | Decimal]) -> None: ...
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, timestamp: datetime | None = None, window: timedelta | None = None, usage: Mapping[str, str | int | Decimal] | None = None) -> None: ...

@final
class NodeMetricsList(k8sfast.Message):
    api_version: Final = "metrics.k8s.io/v1alpha1"
    kind: Final = "NodeMetricsList"
    metadata: _meta_v1.ListMeta
    items: list[NodeMetrics]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[NodeMetrics] | None = None) -> None: ...

@final
class PodMetrics(k8sfast.Message):
    api_version: Final = "metrics.k8s.io/v1alpha1"
    kind: Final = "PodMetrics"
    metadata: _meta_v1.ObjectMeta
    timestamp: datetime | None
    window: timedelta
    containers: list[ContainerMetrics]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, timestamp: datetime | None = None, window: timedelta | None = None, containers: list[ContainerMetrics] | None = None) -> None: ...

@final
class PodMetricsList(k8sfast.Message):
    api_version: Final = "metrics.k8s.io/v1alpha1"
    kind: Final = "PodMetricsList"
    metadata: _meta_v1.ListMeta
    items: list[PodMetrics]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[PodMetrics] | None = None) -> None: ...
