"""What is known of each kind."""

from typing import NamedTuple

from k8sfast import _core
from k8sfast._core import Message


class KindInfo(NamedTuple):
    """A kind in one API version."""

    api_version: str
    kind: str
    module: str
    """The module below `k8sfast.api` that has the class."""
    plural: str | None
    """The resource's name in URLs, if the kind has a collection."""
    namespaced: bool
    first_release: str
    last_release: str


KindInfo.__module__ = "k8sfast"


def kinds() -> list[KindInfo]:
    """Every kind in the schema, removed ones included."""
    return [KindInfo(*row) for row in _core.kind_rows()]


def kind_info(cls: type[Message]) -> KindInfo:
    row = _core.kind_row(cls)
    if row is None:
        raise TypeError(f"{cls.__name__} is not a top-level kind")
    return KindInfo(*row)
