# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from typing import Final, final

import k8sfast
import k8sfast.api.core.v1 as _core_v1
import k8sfast.api.meta.v1 as _meta_v1

@final
class ClusterCIDR(k8sfast.Message):
    api_version: Final = "networking.k8s.io/v1alpha1"
    kind: Final = "ClusterCIDR"
    metadata: _meta_v1.ObjectMeta
    spec: ClusterCIDRSpec
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, spec: ClusterCIDRSpec | None = None) -> None: ...

@final
class ClusterCIDRList(k8sfast.Message):
    api_version: Final = "networking.k8s.io/v1alpha1"
    kind: Final = "ClusterCIDRList"
    metadata: _meta_v1.ListMeta
    items: list[ClusterCIDR]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[ClusterCIDR] | None = None) -> None: ...

@final
class ClusterCIDRSpec(k8sfast.Message):
    node_selector: _core_v1.NodeSelector | None
    per_node_host_bits: int
    ipv4: str
    ipv6: str
    def __init__(self, *, node_selector: _core_v1.NodeSelector | None = None, per_node_host_bits: int | None = None, ipv4: str | None = None, ipv6: str | None = None) -> None: ...

@final
class IPAddress(k8sfast.Message):
    api_version: Final = "networking.k8s.io/v1alpha1"
    kind: Final = "IPAddress"
    metadata: _meta_v1.ObjectMeta
    spec: IPAddressSpec
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, spec: IPAddressSpec | None = None) -> None: ...

@final
class IPAddressList(k8sfast.Message):
    api_version: Final = "networking.k8s.io/v1alpha1"
    kind: Final = "IPAddressList"
    metadata: _meta_v1.ListMeta
    items: list[IPAddress]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[IPAddress] | None = None) -> None: ...

@final
class IPAddressSpec(k8sfast.Message):
    parent_ref: ParentReference | None
    def __init__(self, *, parent_ref: ParentReference | None = None) -> None: ...

@final
class ParentReference(k8sfast.Message):
    group: str
    resource: str
    namespace: str
    name: str
    uid: str
    def __init__(self, *, group: str | None = None, resource: str | None = None, namespace: str | None = None, name: str | None = None, uid: str | None = None) -> None: ...

@final
class ServiceCIDR(k8sfast.Message):
    api_version: Final = "networking.k8s.io/v1alpha1"
    kind: Final = "ServiceCIDR"
    metadata: _meta_v1.ObjectMeta
    spec: ServiceCIDRSpec
    status: ServiceCIDRStatus
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, spec: ServiceCIDRSpec | None = None, status: ServiceCIDRStatus | None = None) -> None: ...

@final
class ServiceCIDRList(k8sfast.Message):
    api_version: Final = "networking.k8s.io/v1alpha1"
    kind: Final = "ServiceCIDRList"
    metadata: _meta_v1.ListMeta
    items: list[ServiceCIDR]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[ServiceCIDR] | None = None) -> None: ...

@final
class ServiceCIDRSpec(k8sfast.Message):
    cidrs: list[str]
    def __init__(self, *, cidrs: list[str] | None = None) -> None: ...

@final
class ServiceCIDRStatus(k8sfast.Message):
    conditions: list[_meta_v1.Condition]
    def __init__(self, *, conditions: list[_meta_v1.Condition] | None = None) -> None: ...
