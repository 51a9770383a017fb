# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from typing import final

import k8sfast

@final
class RawExtension(k8sfast.Message):
    raw: bytes
    def __init__(self, *, raw: bytes | None = None) -> None: ...

@final
class TypeMeta(k8sfast.Message):
    api_version: str
    kind: str
    def __init__(self, *, api_version: str | None = None, kind: str | None = None) -> None: ...

@final
class Unknown(k8sfast.Message):
    type_meta: TypeMeta
    raw: bytes
    content_encoding: str
    content_type: str
    def __init__(self, *, type_meta: TypeMeta | None = None, raw: bytes | None = None, content_encoding: str | None = None, content_type: str | None = None) -> None: ...
