# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from datetime import datetime
from decimal import Decimal
from typing import Final, final

import k8sfast
import k8sfast.api.meta.v1 as _meta_v1

@final
class ExternalMetricValue(k8sfast.Message):
    api_version: Final = "external.metrics.k8s.io/v1beta1"
    kind: Final = "ExternalMetricValue"
    metric_name: str
    metric_labels: dict[str, str]
    timestamp: datetime | None
    window: int | None
    @property
    def value(self) -> str: ...
    @value.setter
    def value(self, value: str | int | Decimal) -> None: ...
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metric_name: str | None = None, metric_labels: dict[str, str] | None = None, timestamp: datetime | None = None, window: int | None = None, value: str | int | Decimal | None = None) -> None: ...

@final
class ExternalMetricValueList(k8sfast.Message):
    api_version: Final = "external.metrics.k8s.io/v1beta1"
    kind: Final = "ExternalMetricValueList"
    metadata: _meta_v1.ListMeta
    items: list[ExternalMetricValue]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[ExternalMetricValue] | None = None) -> None: ...
