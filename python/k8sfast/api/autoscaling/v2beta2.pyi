# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from datetime import datetime
from decimal import Decimal
from typing import Final, final

import k8sfast
import k8sfast.api.meta.v1 as _meta_v1

@final
class ContainerResourceMetricSource(k8sfast.Message):
    name: str
    target: MetricTarget
    container: str
    def __init__(self, *, name: str | None = None, target: MetricTarget | None = None, container: str | None = None) -> None: ...

@final
class ContainerResourceMetricStatus(k8sfast.Message):
    name: str
    current: MetricValueStatus
    container: str
    def __init__(self, *, name: str | None = None, current: MetricValueStatus | None = None, container: str | None = None) -> None: ...

@final
class CrossVersionObjectReference(k8sfast.Message):
    kind: str
    name: str
    api_version: str
    def __init__(self, *, kind: str | None = None, name: str | None = None, api_version: str | None = None) -> None: ...

@final
class ExternalMetricSource(k8sfast.Message):
    metric: MetricIdentifier
    target: MetricTarget
    def __init__(self, *, metric: MetricIdentifier | None = None, target: MetricTarget | None = None) -> None: ...

@final
class ExternalMetricStatus(k8sfast.Message):
    metric: MetricIdentifier
    current: MetricValueStatus
    def __init__(self, *, metric: MetricIdentifier | None = None, current: MetricValueStatus | None = None) -> None: ...

@final
class HPAScalingPolicy(k8sfast.Message):
    type: str
    value: int
    period_seconds: int
    def __init__(self, *, type: str | None = None, value: int | None = None, period_seconds: int | None = None) -> None: ...

@final
class HPAScalingRules(k8sfast.Message):
    stabilization_window_seconds: int | None
    select_policy: str | None
    policies: list[HPAScalingPolicy]
    def __init__(self, *, stabilization_window_seconds: int | None = None, select_policy: str | None = None, policies: list[HPAScalingPolicy] | None = None) -> None: ...

@final
class HorizontalPodAutoscaler(k8sfast.Message):
    api_version: Final = "autoscaling/v2beta2"
    kind: Final = "HorizontalPodAutoscaler"
    metadata: _meta_v1.ObjectMeta
    spec: HorizontalPodAutoscalerSpec
    status: HorizontalPodAutoscalerStatus
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, spec: HorizontalPodAutoscalerSpec | None = None, status: HorizontalPodAutoscalerStatus | None = None) -> None: ...

@final
class HorizontalPodAutoscalerBehavior(k8sfast.Message):
    scale_up: HPAScalingRules | None
    scale_down: HPAScalingRules | None
    def __init__(self, *, scale_up: HPAScalingRules | None = None, scale_down: HPAScalingRules | None = None) -> None: ...

@final
class HorizontalPodAutoscalerCondition(k8sfast.Message):
    type: str
    status: str
    last_transition_time: datetime | None
    reason: str
    message: str
    def __init__(self, *, type: str | None = None, status: str | None = None, last_transition_time: datetime | None = None, reason: str | None = None, message: str | None = None) -> None: ...

@final
class HorizontalPodAutoscalerList(k8sfast.Message):
    api_version: Final = "autoscaling/v2beta2"
    kind: Final = "HorizontalPodAutoscalerList"
    metadata: _meta_v1.ListMeta
    items: list[HorizontalPodAutoscaler]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[HorizontalPodAutoscaler] | None = None) -> None: ...

@final
class HorizontalPodAutoscalerSpec(k8sfast.Message):
    scale_target_ref: CrossVersionObjectReference
    min_replicas: int | None
    max_replicas: int
    metrics: list[MetricSpec]
    behavior: HorizontalPodAutoscalerBehavior | None
    def __init__(self, *, scale_target_ref: CrossVersionObjectReference | None = None, min_replicas: int | None = None, max_replicas: int | None = None, metrics: list[MetricSpec] | None = None, behavior: HorizontalPodAutoscalerBehavior | None = None) -> None: ...

@final
class HorizontalPodAutoscalerStatus(k8sfast.Message):
    observed_generation: int | None
    last_scale_time: datetime | None
    current_replicas: int
    desired_replicas: int
    current_metrics: list[MetricStatus]
    conditions: list[HorizontalPodAutoscalerCondition]
    def __init__(self, *, observed_generation: int | None = None, last_scale_time: datetime | None = None, current_replicas: int | None = None, desired_replicas: int | None = None, current_metrics: list[MetricStatus] | None = None, conditions: list[HorizontalPodAutoscalerCondition] | None = None) -> None: ...

@final
class MetricIdentifier(k8sfast.Message):
    name: str
    selector: _meta_v1.LabelSelector | None
    def __init__(self, *, name: str | None = None, selector: _meta_v1.LabelSelector | None = None) -> None: ...

@final
class MetricSpec(k8sfast.Message):
    type: str
    object: ObjectMetricSource | None
    pods: PodsMetricSource | None
    resource: ResourceMetricSource | None
    container_resource: ContainerResourceMetricSource | None
    external: ExternalMetricSource | None
    def __init__(self, *, type: str | None = None, object: ObjectMetricSource | None = None, pods: PodsMetricSource | None = None, resource: ResourceMetricSource | None = None, container_resource: ContainerResourceMetricSource | None = None, external: ExternalMetricSource | None = None) -> None: ...

@final
class MetricStatus(k8sfast.Message):
    type: str
    object: ObjectMetricStatus | None
    pods: PodsMetricStatus | None
    resource: ResourceMetricStatus | None
    container_resource: ContainerResourceMetricStatus | None
    external: ExternalMetricStatus | None
    def __init__(self, *, type: str | None = None, object: ObjectMetricStatus | None = None, pods: PodsMetricStatus | None = None, resource: ResourceMetricStatus | None = None, container_resource: ContainerResourceMetricStatus | None = None, external: ExternalMetricStatus | None = None) -> None: ...

@final
class MetricTarget(k8sfast.Message):
    type: str
    @property
    def value(self) -> str | None: ...
    @value.setter
    def value(self, value: str | int | Decimal | None) -> None: ...
    @property
    def average_value(self) -> str | None: ...
    @average_value.setter
    def average_value(self, value: str | int | Decimal | None) -> None: ...
    average_utilization: int | None
    def __init__(self, *, type: str | None = None, value: str | int | Decimal | None = None, average_value: str | int | Decimal | None = None, average_utilization: int | None = None) -> None: ...

@final
class MetricValueStatus(k8sfast.Message):
    @property
    def value(self) -> str | None: ...
    @value.setter
    def value(self, value: str | int | Decimal | None) -> None: ...
    @property
    def average_value(self) -> str | None: ...
    @average_value.setter
    def average_value(self, value: str | int | Decimal | None) -> None: ...
    average_utilization: int | None
    def __init__(self, *, value: str | int | Decimal | None = None, average_value: str | int | Decimal | None = None, average_utilization: int | None = None) -> None: ...

@final
class ObjectMetricSource(k8sfast.Message):
    described_object: CrossVersionObjectReference
    target: MetricTarget
    metric: MetricIdentifier
    def __init__(self, *, described_object: CrossVersionObjectReference | None = None, target: MetricTarget | None = None, metric: MetricIdentifier | None = None) -> None: ...

@final
class ObjectMetricStatus(k8sfast.Message):
    metric: MetricIdentifier
    current: MetricValueStatus
    described_object: CrossVersionObjectReference
    def __init__(self, *, metric: MetricIdentifier | None = None, current: MetricValueStatus | None = None, described_object: CrossVersionObjectReference | None = None) -> None: ...

@final
class PodsMetricSource(k8sfast.Message):
    metric: MetricIdentifier
    target: MetricTarget
    def __init__(self, *, metric: MetricIdentifier | None = None, target: MetricTarget | None = None) -> None: ...

@final
class PodsMetricStatus(k8sfast.Message):
    metric: MetricIdentifier
    current: MetricValueStatus
    def __init__(self, *, metric: MetricIdentifier | None = None, current: MetricValueStatus | None = None) -> None: ...

@final
class ResourceMetricSource(k8sfast.Message):
    name: str
    target: MetricTarget
    def __init__(self, *, name: str | None = None, target: MetricTarget | None = None) -> None: ...

@final
class ResourceMetricStatus(k8sfast.Message):
    name: str
    current: MetricValueStatus
    def __init__(self, *, name: str | None = None, current: MetricValueStatus | None = None) -> None: ...
