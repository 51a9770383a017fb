# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from datetime import datetime
from decimal import Decimal
from typing import Final, final

import k8sfast
import k8sfast.api.core.v1 as _core_v1
import k8sfast.api.meta.v1 as _meta_v1

@final
class MetricIdentifier(k8sfast.Message):
    name: str
    selector: _meta_v1.LabelSelector | None
    def __init__(self, *, name: str | None = None, selector: _meta_v1.LabelSelector | None = None) -> None: ...

@final
class MetricListOptions(k8sfast.Message):
    api_version: Final = "custom.metrics.k8s.io/v1beta2"
    kind: Final = "MetricListOptions"
    label_selector: str
    metric_label_selector: str
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, label_selector: str | None = None, metric_label_selector: str | None = None) -> None: ...

@final
class MetricValue(k8sfast.Message):
    api_version: Final = "custom.metrics.k8s.io/v1beta2"
    kind: Final = "MetricValue"
    described_object: _core_v1.ObjectReference
    metric: MetricIdentifier
    timestamp: datetime | None
    window_seconds: int | None
    @property
    def value(self) -> str: ...
    @value.setter
    def value(self, value: str | int | Decimal) -> None: ...
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, described_object: _core_v1.ObjectReference | None = None, metric: MetricIdentifier | None = None, timestamp: datetime | None = None, window_seconds: int | None = None, value: str | int | Decimal | None = None) -> None: ...

@final
class MetricValueList(k8sfast.Message):
    api_version: Final = "custom.metrics.k8s.io/v1beta2"
    kind: Final = "MetricValueList"
    metadata: _meta_v1.ListMeta
    items: list[MetricValue]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[MetricValue] | None = None) -> None: ...
