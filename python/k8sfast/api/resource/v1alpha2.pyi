# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
import builtins
from decimal import Decimal
from typing import Any, Final, final

import k8sfast
import k8sfast.api.core.v1 as _core_v1
import k8sfast.api.meta.v1 as _meta_v1

@final
class AllocationResult(k8sfast.Message):
    resource_handles: list[ResourceHandle]
    available_on_nodes: _core_v1.NodeSelector | None
    shareable: bool
    def __init__(self, *, resource_handles: list[ResourceHandle] | None = None, available_on_nodes: _core_v1.NodeSelector | None = None, shareable: bool | None = None) -> None: ...

@final
class AllocationResultModel(k8sfast.Message):
    named_resources: NamedResourcesAllocationResult | None
    def __init__(self, *, named_resources: NamedResourcesAllocationResult | None = None) -> None: ...

@final
class DriverAllocationResult(k8sfast.Message):
    @property
    def vendor_request_parameters(self) -> bytes | None: ...
    @vendor_request_parameters.setter
    def vendor_request_parameters(self, value: bytes | dict[str, Any] | list[Any] | float | None) -> None: ...
    named_resources: NamedResourcesAllocationResult | None
    def __init__(self, *, vendor_request_parameters: bytes | dict[str, Any] | list[Any] | float | None = None, named_resources: NamedResourcesAllocationResult | None = None) -> None: ...

@final
class DriverRequests(k8sfast.Message):
    driver_name: str
    @property
    def vendor_parameters(self) -> bytes | None: ...
    @vendor_parameters.setter
    def vendor_parameters(self, value: bytes | dict[str, Any] | list[Any] | float | None) -> None: ...
    requests: list[ResourceRequest]
    def __init__(self, *, driver_name: str | None = None, vendor_parameters: bytes | dict[str, Any] | list[Any] | float | None = None, requests: list[ResourceRequest] | None = None) -> None: ...

@final
class NamedResourcesAllocationResult(k8sfast.Message):
    name: str
    def __init__(self, *, name: str | None = None) -> None: ...

@final
class NamedResourcesAttribute(k8sfast.Message):
    name: str
    @property
    def quantity(self) -> str | None: ...
    @quantity.setter
    def quantity(self, value: str | builtins.int | Decimal | None) -> None: ...
    bool: builtins.bool | None
    int: builtins.int | None
    int_slice: NamedResourcesIntSlice | None
    string: str | None
    string_slice: NamedResourcesStringSlice | None
    version: str | None
    def __init__(self, *, name: str | None = None, quantity: str | builtins.int | Decimal | None = None, bool: builtins.bool | None = None, int: builtins.int | None = None, int_slice: NamedResourcesIntSlice | None = None, string: str | None = None, string_slice: NamedResourcesStringSlice | None = None, version: str | None = None) -> None: ...

@final
class NamedResourcesAttributeValue(k8sfast.Message):
    @property
    def quantity(self) -> str | None: ...
    @quantity.setter
    def quantity(self, value: str | builtins.int | Decimal | None) -> None: ...
    bool: builtins.bool | None
    int: builtins.int | None
    int_slice: NamedResourcesIntSlice | None
    string: str | None
    string_slice: NamedResourcesStringSlice | None
    version: str | None
    def __init__(self, *, quantity: str | builtins.int | Decimal | None = None, bool: builtins.bool | None = None, int: builtins.int | None = None, int_slice: NamedResourcesIntSlice | None = None, string: str | None = None, string_slice: NamedResourcesStringSlice | None = None, version: str | None = None) -> None: ...

@final
class NamedResourcesFilter(k8sfast.Message):
    selector: str
    def __init__(self, *, selector: str | None = None) -> None: ...

@final
class NamedResourcesInstance(k8sfast.Message):
    name: str
    attributes: list[NamedResourcesAttribute]
    def __init__(self, *, name: str | None = None, attributes: list[NamedResourcesAttribute] | None = None) -> None: ...

@final
class NamedResourcesIntSlice(k8sfast.Message):
    ints: list[int]
    def __init__(self, *, ints: list[int] | None = None) -> None: ...

@final
class NamedResourcesRequest(k8sfast.Message):
    selector: str
    def __init__(self, *, selector: str | None = None) -> None: ...

@final
class NamedResourcesResources(k8sfast.Message):
    instances: list[NamedResourcesInstance]
    def __init__(self, *, instances: list[NamedResourcesInstance] | None = None) -> None: ...

@final
class NamedResourcesStringSlice(k8sfast.Message):
    strings: list[str]
    def __init__(self, *, strings: list[str] | None = None) -> None: ...

@final
class PodSchedulingContext(k8sfast.Message):
    api_version: Final = "resource.k8s.io/v1alpha2"
    kind: Final = "PodSchedulingContext"
    metadata: _meta_v1.ObjectMeta
    spec: PodSchedulingContextSpec
    status: PodSchedulingContextStatus
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, spec: PodSchedulingContextSpec | None = None, status: PodSchedulingContextStatus | None = None) -> None: ...

@final
class PodSchedulingContextList(k8sfast.Message):
    api_version: Final = "resource.k8s.io/v1alpha2"
    kind: Final = "PodSchedulingContextList"
    metadata: _meta_v1.ListMeta
    items: list[PodSchedulingContext]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[PodSchedulingContext] | None = None) -> None: ...

@final
class PodSchedulingContextSpec(k8sfast.Message):
    selected_node: str
    potential_nodes: list[str]
    def __init__(self, *, selected_node: str | None = None, potential_nodes: list[str] | None = None) -> None: ...

@final
class PodSchedulingContextStatus(k8sfast.Message):
    resource_claims: list[ResourceClaimSchedulingStatus]
    def __init__(self, *, resource_claims: list[ResourceClaimSchedulingStatus] | None = None) -> None: ...

@final
class ResourceClaim(k8sfast.Message):
    api_version: Final = "resource.k8s.io/v1alpha2"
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
    api_version: Final = "resource.k8s.io/v1alpha2"
    kind: Final = "ResourceClaimList"
    metadata: _meta_v1.ListMeta
    items: list[ResourceClaim]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[ResourceClaim] | None = None) -> None: ...

@final
class ResourceClaimParameters(k8sfast.Message):
    api_version: Final = "resource.k8s.io/v1alpha2"
    kind: Final = "ResourceClaimParameters"
    metadata: _meta_v1.ObjectMeta
    generated_from: ResourceClaimParametersReference | None
    shareable: bool
    driver_requests: list[DriverRequests]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, generated_from: ResourceClaimParametersReference | None = None, shareable: bool | None = None, driver_requests: list[DriverRequests] | None = None) -> None: ...

@final
class ResourceClaimParametersList(k8sfast.Message):
    api_version: Final = "resource.k8s.io/v1alpha2"
    kind: Final = "ResourceClaimParametersList"
    metadata: _meta_v1.ListMeta
    items: list[ResourceClaimParameters]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[ResourceClaimParameters] | None = None) -> None: ...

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
    api_version: Final = "resource.k8s.io/v1alpha2"
    kind: Final = "ResourceClaimTemplate"
    metadata: _meta_v1.ObjectMeta
    spec: ResourceClaimTemplateSpec
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, spec: ResourceClaimTemplateSpec | None = None) -> None: ...

@final
class ResourceClaimTemplateList(k8sfast.Message):
    api_version: Final = "resource.k8s.io/v1alpha2"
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
    api_version: Final = "resource.k8s.io/v1alpha2"
    kind: Final = "ResourceClass"
    metadata: _meta_v1.ObjectMeta
    driver_name: str
    parameters_ref: ResourceClassParametersReference | None
    suitable_nodes: _core_v1.NodeSelector | None
    structured_parameters: bool | None
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, driver_name: str | None = None, parameters_ref: ResourceClassParametersReference | None = None, suitable_nodes: _core_v1.NodeSelector | None = None, structured_parameters: bool | None = None) -> None: ...

@final
class ResourceClassList(k8sfast.Message):
    api_version: Final = "resource.k8s.io/v1alpha2"
    kind: Final = "ResourceClassList"
    metadata: _meta_v1.ListMeta
    items: list[ResourceClass]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[ResourceClass] | None = None) -> None: ...

@final
class ResourceClassParameters(k8sfast.Message):
    api_version: Final = "resource.k8s.io/v1alpha2"
    kind: Final = "ResourceClassParameters"
    metadata: _meta_v1.ObjectMeta
    generated_from: ResourceClassParametersReference | None
    vendor_parameters: list[VendorParameters]
    filters: list[ResourceFilter]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, generated_from: ResourceClassParametersReference | None = None, vendor_parameters: list[VendorParameters] | None = None, filters: list[ResourceFilter] | None = None) -> None: ...

@final
class ResourceClassParametersList(k8sfast.Message):
    api_version: Final = "resource.k8s.io/v1alpha2"
    kind: Final = "ResourceClassParametersList"
    metadata: _meta_v1.ListMeta
    items: list[ResourceClassParameters]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[ResourceClassParameters] | None = None) -> None: ...

@final
class ResourceClassParametersReference(k8sfast.Message):
    api_group: str
    kind: str
    name: str
    namespace: str
    def __init__(self, *, api_group: str | None = None, kind: str | None = None, name: str | None = None, namespace: str | None = None) -> None: ...

@final
class ResourceFilter(k8sfast.Message):
    driver_name: str
    named_resources: NamedResourcesFilter | None
    def __init__(self, *, driver_name: str | None = None, named_resources: NamedResourcesFilter | None = None) -> None: ...

@final
class ResourceFilterModel(k8sfast.Message):
    named_resources: NamedResourcesFilter | None
    def __init__(self, *, named_resources: NamedResourcesFilter | None = None) -> None: ...

@final
class ResourceHandle(k8sfast.Message):
    driver_name: str
    data: str
    structured_data: StructuredResourceHandle | None
    def __init__(self, *, driver_name: str | None = None, data: str | None = None, structured_data: StructuredResourceHandle | None = None) -> None: ...

@final
class ResourceModel(k8sfast.Message):
    named_resources: NamedResourcesResources | None
    def __init__(self, *, named_resources: NamedResourcesResources | None = None) -> None: ...

@final
class ResourceRequest(k8sfast.Message):
    @property
    def vendor_parameters(self) -> bytes | None: ...
    @vendor_parameters.setter
    def vendor_parameters(self, value: bytes | dict[str, Any] | list[Any] | float | None) -> None: ...
    named_resources: NamedResourcesRequest | None
    def __init__(self, *, vendor_parameters: bytes | dict[str, Any] | list[Any] | float | None = None, named_resources: NamedResourcesRequest | None = None) -> None: ...

@final
class ResourceRequestModel(k8sfast.Message):
    named_resources: NamedResourcesRequest | None
    def __init__(self, *, named_resources: NamedResourcesRequest | None = None) -> None: ...

@final
class ResourceSlice(k8sfast.Message):
    api_version: Final = "resource.k8s.io/v1alpha2"
    kind: Final = "ResourceSlice"
    metadata: _meta_v1.ObjectMeta
    node_name: str
    driver_name: str
    named_resources: NamedResourcesResources | None
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, node_name: str | None = None, driver_name: str | None = None, named_resources: NamedResourcesResources | None = None) -> None: ...

@final
class ResourceSliceList(k8sfast.Message):
    api_version: Final = "resource.k8s.io/v1alpha2"
    kind: Final = "ResourceSliceList"
    metadata: _meta_v1.ListMeta
    items: list[ResourceSlice]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[ResourceSlice] | None = None) -> None: ...

@final
class StructuredResourceHandle(k8sfast.Message):
    @property
    def vendor_class_parameters(self) -> bytes | None: ...
    @vendor_class_parameters.setter
    def vendor_class_parameters(self, value: bytes | dict[str, Any] | list[Any] | float | None) -> None: ...
    @property
    def vendor_claim_parameters(self) -> bytes | None: ...
    @vendor_claim_parameters.setter
    def vendor_claim_parameters(self, value: bytes | dict[str, Any] | list[Any] | float | None) -> None: ...
    node_name: str
    results: list[DriverAllocationResult]
    def __init__(self, *, vendor_class_parameters: bytes | dict[str, Any] | list[Any] | float | None = None, vendor_claim_parameters: bytes | dict[str, Any] | list[Any] | float | None = None, node_name: str | None = None, results: list[DriverAllocationResult] | None = None) -> None: ...

@final
class VendorParameters(k8sfast.Message):
    driver_name: str
    @property
    def parameters(self) -> bytes | None: ...
    @parameters.setter
    def parameters(self, value: bytes | dict[str, Any] | list[Any] | float | None) -> None: ...
    def __init__(self, *, driver_name: str | None = None, parameters: bytes | dict[str, Any] | list[Any] | float | None = None) -> None: ...
