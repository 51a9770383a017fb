# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from typing import Final, final

import k8sfast
import k8sfast.api.core.v1 as _core_v1
import k8sfast.api.meta.v1 as _meta_v1

@final
class AllocationResult(k8sfast.Message):
    resource_handle: str
    available_on_nodes: _core_v1.NodeSelector | None
    shareable: bool
    def __init__(self, *, resource_handle: str | None = None, available_on_nodes: _core_v1.NodeSelector | None = None, shareable: bool | None = None) -> None: ...

@final
class PodScheduling(k8sfast.Message):
    api_version: Final = "resource.k8s.io/v1alpha1"
    kind: Final = "PodScheduling"
    metadata: _meta_v1.ObjectMeta
    spec: PodSchedulingSpec
    status: PodSchedulingStatus
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, spec: PodSchedulingSpec | None = None, status: PodSchedulingStatus | None = None) -> None: ...

@final
class PodSchedulingList(k8sfast.Message):
    api_version: Final = "resource.k8s.io/v1alpha1"
    kind: Final = "PodSchedulingList"
    metadata: _meta_v1.ListMeta
    items: list[PodScheduling]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[PodScheduling] | None = None) -> None: ...

@final
class PodSchedulingSpec(k8sfast.Message):
    selected_node: str
    potential_nodes: list[str]
    def __init__(self, *, selected_node: str | None = None, potential_nodes: list[str] | None = None) -> None: ...

@final
class PodSchedulingStatus(k8sfast.Message):
    resource_claims: list[ResourceClaimSchedulingStatus]
    def __init__(self, *, resource_claims: list[ResourceClaimSchedulingStatus] | None = None) -> None: ...

@final
class ResourceClaim(k8sfast.Message):
    api_version: Final = "resource.k8s.io/v1alpha1"
    kind: Final = "ResourceClaim"
    metadata: _meta_v1.ObjectMeta
    spec: ResourceClaimSpec
    status: ResourceClaimStatus
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, spec: ResourceClaimSpec | None = None, status: ResourceClaimStatus | None = None) -> None: ...

@final
class ResourceClaimConsumerReference(k8sfast.Message):
    api_group: str
    resource: str
    name: str
    uid: str
    def __init__(self, *, api_group: str | None = None, resource: str | None = None, name: str | None = None, uid: str | None = None) -> None: ...

@final
class ResourceClaimList(k8sfast.Message):
    api_version: Final = "resource.k8s.io/v1alpha1"
    kind: Final = "ResourceClaimList"
    metadata: _meta_v1.ListMeta
    items: list[ResourceClaim]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[ResourceClaim] | None = None) -> None: ...

@final
class ResourceClaimParametersReference(k8sfast.Message):
    api_group: str
    kind: str
    name: str
    def __init__(self, *, api_group: str | None = None, kind: str | None = None, name: str | None = None) -> None: ...

@final
class ResourceClaimSchedulingStatus(k8sfast.Message):
    name: str
    unsuitable_nodes: list[str]
    def __init__(self, *, name: str | None = None, unsuitable_nodes: list[str] | None = None) -> None: ...

@final
class ResourceClaimSpec(k8sfast.Message):
    resource_class_name: str
    parameters_ref: ResourceClaimParametersReference | None
    allocation_mode: str
    def __init__(self, *, resource_class_name: str | None = None, parameters_ref: ResourceClaimParametersReference | None = None, allocation_mode: str | None = None) -> None: ...

@final
class ResourceClaimStatus(k8sfast.Message):
    driver_name: str
    allocation: AllocationResult | None
    reserved_for: list[ResourceClaimConsumerReference]
    deallocation_requested: bool
    def __init__(self, *, driver_name: str | None = None, allocation: AllocationResult | None = None, reserved_for: list[ResourceClaimConsumerReference] | None = None, deallocation_requested: bool | None = None) -> None: ...

@final
class ResourceClaimTemplate(k8sfast.Message):
    api_version: Final = "resource.k8s.io/v1alpha1"
    kind: Final = "ResourceClaimTemplate"
    metadata: _meta_v1.ObjectMeta
    spec: ResourceClaimTemplateSpec
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, spec: ResourceClaimTemplateSpec | None = None) -> None: ...

@final
class ResourceClaimTemplateList(k8sfast.Message):
    api_version: Final = "resource.k8s.io/v1alpha1"
    kind: Final = "ResourceClaimTemplateList"
    metadata: _meta_v1.ListMeta
    items: list[ResourceClaimTemplate]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[ResourceClaimTemplate] | None = None) -> None: ...

@final
class ResourceClaimTemplateSpec(k8sfast.Message):
    metadata: _meta_v1.ObjectMeta
    spec: ResourceClaimSpec
    def __init__(self, *, metadata: _meta_v1.ObjectMeta | None = None, spec: ResourceClaimSpec | None = None) -> None: ...

@final
class ResourceClass(k8sfast.Message):
    api_version: Final = "resource.k8s.io/v1alpha1"
    kind: Final = "ResourceClass"
    metadata: _meta_v1.ObjectMeta
    driver_name: str
    parameters_ref: ResourceClassParametersReference | None
    suitable_nodes: _core_v1.NodeSelector | None
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, driver_name: str | None = None, parameters_ref: ResourceClassParametersReference | None = None, suitable_nodes: _core_v1.NodeSelector | None = None) -> None: ...

@final
class ResourceClassList(k8sfast.Message):
    api_version: Final = "resource.k8s.io/v1alpha1"
    kind: Final = "ResourceClassList"
    metadata: _meta_v1.ListMeta
    items: list[ResourceClass]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[ResourceClass] | None = None) -> None: ...

@final
class ResourceClassParametersReference(k8sfast.Message):
    api_group: str
    kind: str
    name: str
    namespace: str
    def __init__(self, *, api_group: str | None = None, kind: str | None = None, name: str | None = None, namespace: str | None = None) -> None: ...
