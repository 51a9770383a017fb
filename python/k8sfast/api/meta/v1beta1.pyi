# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from typing import Final, final

import k8sfast
import k8sfast.api.meta.v1 as _meta_v1

@final
class PartialObjectMetadata(k8sfast.Message):
    api_version: Final = "meta.k8s.io/v1beta1"
    kind: Final = "PartialObjectMetadata"
    metadata: _meta_v1.ObjectMeta
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None) -> None: ...

@final
class PartialObjectMetadataList(k8sfast.Message):
    api_version: Final = "meta.k8s.io/v1beta1"
    kind: Final = "PartialObjectMetadataList"
    metadata: _meta_v1.ListMeta
    items: list[PartialObjectMetadata]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[PartialObjectMetadata] | None = None) -> None: ...

@final
class TableOptions(k8sfast.Message):
    api_version: Final = "meta.k8s.io/v1beta1"
    kind: Final = "TableOptions"
    include_object: str
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, include_object: str | None = None) -> None: ...
