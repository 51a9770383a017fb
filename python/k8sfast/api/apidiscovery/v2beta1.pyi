# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from typing import Final, final

import k8sfast
import k8sfast.api.meta.v1 as _meta_v1

@final
class APIGroupDiscovery(k8sfast.Message):
    api_version: Final = "apidiscovery.k8s.io/v2beta1"
    kind: Final = "APIGroupDiscovery"
    metadata: _meta_v1.ObjectMeta
    versions: list[APIVersionDiscovery]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, versions: list[APIVersionDiscovery] | None = None) -> None: ...

@final
class APIGroupDiscoveryList(k8sfast.Message):
    api_version: Final = "apidiscovery.k8s.io/v2beta1"
    kind: Final = "APIGroupDiscoveryList"
    metadata: _meta_v1.ListMeta
    items: list[APIGroupDiscovery]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[APIGroupDiscovery] | None = None) -> None: ...

@final
class APIResourceDiscovery(k8sfast.Message):
    resource: str
    response_kind: _meta_v1.GroupVersionKind | None
    scope: str
    singular_resource: str
    verbs: list[str]
    short_names: list[str]
    categories: list[str]
    subresources: list[APISubresourceDiscovery]
    def __init__(self, *, resource: str | None = None, response_kind: _meta_v1.GroupVersionKind | None = None, scope: str | None = None, singular_resource: str | None = None, verbs: list[str] | None = None, short_names: list[str] | None = None, categories: list[str] | None = None, subresources: list[APISubresourceDiscovery] | None = None) -> None: ...

@final
class APISubresourceDiscovery(k8sfast.Message):
    subresource: str
    response_kind: _meta_v1.GroupVersionKind | None
    accepted_types: list[_meta_v1.GroupVersionKind]
    verbs: list[str]
    def __init__(self, *, subresource: str | None = None, response_kind: _meta_v1.GroupVersionKind | None = None, accepted_types: list[_meta_v1.GroupVersionKind] | None = None, verbs: list[str] | None = None) -> None: ...

@final
class APIVersionDiscovery(k8sfast.Message):
    version: str
    resources: list[APIResourceDiscovery]
    freshness: str
    def __init__(self, *, version: str | None = None, resources: list[APIResourceDiscovery] | None = None, freshness: str | None = None) -> None: ...
