# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from datetime import datetime
from typing import Final, final

import k8sfast
import k8sfast.api.meta.v1 as _meta_v1

@final
class AttestationValue(k8sfast.Message):
    items: list[str]
    def __init__(self, *, items: list[str] | None = None) -> None: ...

@final
class BoundObjectReference(k8sfast.Message):
    kind: str
    api_version: str
    name: str
    uid: str
    def __init__(self, *, kind: str | None = None, api_version: str | None = None, name: str | None = None, uid: str | None = None) -> None: ...

@final
class ExtraValue(k8sfast.Message):
    items: list[str]
    def __init__(self, *, items: list[str] | None = None) -> None: ...

@final
class SelfSubjectReview(k8sfast.Message):
    api_version: Final = "authentication.k8s.io/v1"
    kind: Final = "SelfSubjectReview"
    metadata: _meta_v1.ObjectMeta
    status: SelfSubjectReviewStatus
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, status: SelfSubjectReviewStatus | None = None) -> None: ...

@final
class SelfSubjectReviewStatus(k8sfast.Message):
    user_info: UserInfo
    def __init__(self, *, user_info: UserInfo | None = None) -> None: ...

@final
class TokenRequest(k8sfast.Message):
    api_version: Final = "authentication.k8s.io/v1"
    kind: Final = "TokenRequest"
    metadata: _meta_v1.ObjectMeta
    spec: TokenRequestSpec
    status: TokenRequestStatus
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, spec: TokenRequestSpec | None = None, status: TokenRequestStatus | None = None) -> None: ...

@final
class TokenRequestSpec(k8sfast.Message):
    audiences: list[str]
    expiration_seconds: int | None
    bound_object_ref: BoundObjectReference | None
    attestations: dict[str, list[str]]
    def __init__(self, *, audiences: list[str] | None = None, expiration_seconds: int | None = None, bound_object_ref: BoundObjectReference | None = None, attestations: dict[str, list[str]] | None = None) -> None: ...

@final
class TokenRequestStatus(k8sfast.Message):
    token: str
    expiration_timestamp: datetime | None
    def __init__(self, *, token: str | None = None, expiration_timestamp: datetime | None = None) -> None: ...

@final
class TokenReview(k8sfast.Message):
    api_version: Final = "authentication.k8s.io/v1"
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
