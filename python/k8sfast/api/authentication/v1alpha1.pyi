# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from typing import Final, final

import k8sfast
import k8sfast.api.authentication.v1 as _authentication_v1
import k8sfast.api.meta.v1 as _meta_v1

@final
class SelfSubjectReview(k8sfast.Message):
    api_version: Final = "authentication.k8s.io/v1alpha1"
    kind: Final = "SelfSubjectReview"
    metadata: _meta_v1.ObjectMeta
    status: SelfSubjectReviewStatus
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, status: SelfSubjectReviewStatus | None = None) -> None: ...

@final
class SelfSubjectReviewStatus(k8sfast.Message):
    user_info: _authentication_v1.UserInfo
    def __init__(self, *, user_info: _authentication_v1.UserInfo | None = None) -> None: ...
