# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from typing import Any, Final, final

import k8sfast
import k8sfast.api.authentication.v1 as _authentication_v1
import k8sfast.api.meta.v1 as _meta_v1

@final
class AdmissionRequest(k8sfast.Message):
    uid: str
    kind: _meta_v1.GroupVersionKind
    resource: _meta_v1.GroupVersionResource
    sub_resource: str
    request_kind: _meta_v1.GroupVersionKind | None
    request_resource: _meta_v1.GroupVersionResource | None
    request_sub_resource: str
    name: str
    namespace: str
    operation: str
    user_info: _authentication_v1.UserInfo
    @property
    def object(self) -> bytes | None: ...
    @object.setter
    def object(self, value: bytes | dict[str, Any] | list[Any] | float | None) -> None: ...
    @property
    def old_object(self) -> bytes | None: ...
    @old_object.setter
    def old_object(self, value: bytes | dict[str, Any] | list[Any] | float | None) -> None: ...
    dry_run: bool | None
    @property
    def options(self) -> bytes | None: ...
    @options.setter
    def options(self, value: bytes | dict[str, Any] | list[Any] | float | None) -> None: ...
    def __init__(self, *, uid: str | None = None, kind: _meta_v1.GroupVersionKind | None = None, resource: _meta_v1.GroupVersionResource | None = None, sub_resource: str | None = None, request_kind: _meta_v1.GroupVersionKind | None = None, request_resource: _meta_v1.GroupVersionResource | None = None, request_sub_resource: str | None = None, name: str | None = None, namespace: str | None = None, operation: str | None = None, user_info: _authentication_v1.UserInfo | None = None, object: bytes | dict[str, Any] | list[Any] | float | None = None, old_object: bytes | dict[str, Any] | list[Any] | float | None = None, dry_run: bool | None = None, options: bytes | dict[str, Any] | list[Any] | float | None = None) -> None: ...

@final
class AdmissionResponse(k8sfast.Message):
    uid: str
    allowed: bool
    status: _meta_v1.Status | None
    patch: bytes
    patch_type: str | None
    audit_annotations: dict[str, str]
    warnings: list[str]
    def __init__(self, *, uid: str | None = None, allowed: bool | None = None, status: _meta_v1.Status | None = None, patch: bytes | None = None, patch_type: str | None = None, audit_annotations: dict[str, str] | None = None, warnings: list[str] | None = None) -> None: ...

@final
class AdmissionReview(k8sfast.Message):
    api_version: Final = "admission.k8s.io/v1"
    kind: Final = "AdmissionReview"
    request: AdmissionRequest | None
    response: AdmissionResponse | None
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, request: AdmissionRequest | None = None, response: AdmissionResponse | None = None) -> None: ...
