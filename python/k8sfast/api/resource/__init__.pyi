# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from typing import final

import k8sfast

@final
class Quantity(k8sfast.Message):
    string: str
    def __init__(self, *, string: str | None = None) -> None: ...

@final
class QuantityValue(k8sfast.Message):
    string: str
    def __init__(self, *, string: str | None = None) -> None: ...
