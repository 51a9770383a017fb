# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from typing import Final, final

import k8sfast
import k8sfast.api.authentication.v1 as _authentication_v1
import k8sfast.api.meta.v1 as _meta_v1

@final
class ExtraValue(k8sfast.Message):
    items: list[str]
    def __init__(self, *, items: list[str] | None = None) -> None: ...

@final
class SelfSubjectReview(k8sfast.Message):
    api_version: Final = "authentication.k8s.io/v1beta1"
    kind: Final = "SelfSubjectReview"
    metadata: _meta_v1.ObjectMeta
    status: SelfSubjectReviewStatus
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, status: SelfSubjectReviewStatus | None = None) -> None: ...

@final
class SelfSubjectReviewStatus(k8sfast.Message):
    user_info: _authentication_v1.UserInfo
    def __init__(self, *, user_info: _authentication_v1.UserInfo | None = None) -> None: ...

@final
class TokenReview(k8sfast.Message):
    api_version: Final = "authentication.k8s.io/v1beta1"
    kind: Final = "TokenReview"
    metadata: _meta_v1.ObjectMeta
    spec: TokenReviewSpec
    status: TokenReviewStatus
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, spec: TokenReviewSpec | None = None, status: TokenReviewStatus | None = None) -> None: ...

@final
class TokenReviewSpec(k8sfast.Message):
    token: str
    audiences: list[str]
    def __init__(self, *, token: str | None = None, audiences: list[str] | None = None) -> None: ...

@final
class TokenReviewStatus(k8sfast.Message):
    authenticated: bool
    user: UserInfo
    audiences: list[str]
    error: str
    def __init__(self, *, authenticated: bool | None = None, user: UserInfo | None = None, audiences: list[str] | None = None, error: str | None = None) -> None: ...

@final
class UserInfo(k8sfast.Message):
    username: str
    uid: str
    groups: list[str]
    extra: dict[str, list[str]]
    def __init__(self, *, username: str | None = None, uid: str | None = None, groups: list[str] | None = None, extra: dict[str, list[str]] | None = None) -> None: ...
