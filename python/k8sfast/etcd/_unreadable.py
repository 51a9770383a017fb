"""The error for one stored value."""

from typing import Literal, Self

from k8sfast._core import DecodeError

Category = Literal["encrypted", "unknown", "damaged"]


class UnreadableValue(DecodeError):
    """A stored value gives no object. The backup's other records can still be read."""

    __module__ = "k8sfast.etcd"

    category: Category

    @classmethod
    def _of(cls, category: Category, detail: str) -> Self:
        error = cls(f"{category} value: {detail}")
        error.category = category
        return error
