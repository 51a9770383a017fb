# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from typing import Final, final

import k8sfast
import k8sfast.api.meta.v1 as _meta_v1

@final
class ImageReview(k8sfast.Message):
    api_version: Final = "imagepolicy.k8s.io/v1alpha1"
    kind: Final = "ImageReview"
    metadata: _meta_v1.ObjectMeta
    spec: ImageReviewSpec
    status: ImageReviewStatus
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, spec: ImageReviewSpec | None = None, status: ImageReviewStatus | None = None) -> None: ...

@final
class ImageReviewContainerSpec(k8sfast.Message):
    image: str
    def __init__(self, *, image: str | None = None) -> None: ...

@final
class ImageReviewSpec(k8sfast.Message):
    containers: list[ImageReviewContainerSpec]
    annotations: dict[str, str]
    namespace: str
    def __init__(self, *, containers: list[ImageReviewContainerSpec] | None = None, annotations: dict[str, str] | None = None, namespace: str | None = None) -> None: ...

@final
class ImageReviewStatus(k8sfast.Message):
    allowed: bool
    reason: str
    audit_annotations: dict[str, str]
    def __init__(self, *, allowed: bool | None = None, reason: str | None = None, audit_annotations: dict[str, str] | None = None) -> None: ...
