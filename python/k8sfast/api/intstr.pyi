# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from typing import final

import k8sfast

@final
class IntOrString(k8sfast.Message):
    type: int
    int_val: int
    str_val: str
    def __init__(self, *, type: int | None = None, int_val: int | None = None, str_val: str | None = None) -> None: ...
