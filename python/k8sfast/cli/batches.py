"""What the readers hand to the writers."""

import enum
from collections.abc import Iterator
from typing import Any

from k8sfast import Message


class Batch:
    """Objects that were read together. Work per batch is cheaper than work per object."""

    __slots__ = ("event", "key", "objects", "stored", "unreadable")

    def __init__(
        self,
        objects: list[Any],
        *,
        event: str | None = None,
        key: str | None = None,
        stored: bytes = b"",
        unreadable: str | None = None,
    ) -> None:
        self.objects = objects
        self.event = event
        """The type of the watch event that carried the one object."""
        self.key = key
        """The etcd key of the one object."""
        self.stored = stored
        """The value under that key."""
        self.unreadable = unreadable
        """Why an etcd value gave no object: `encrypted`, `unknown` or `damaged`."""

    def label(self, obj: Any) -> str:
        """How messages name one of the objects."""
        if self.key is not None:
            return self.key
        name = "/".join(filter(None, (namespace_of(obj), name_of(obj))))
        return f"{kind_of(obj)} {name}".rstrip()


class Shape(enum.Enum):
    OBJECT = enum.auto()
    LIST = enum.auto()
    WATCH = enum.auto()
    MANY = enum.auto()


class Source:
    """The content of an input, read as `batches` is consumed."""

    def __init__(self, shape: Shape, batches: Iterator[Batch], *, head: Any = None) -> None:
        self.shape = shape
        self.batches = batches
        self.head = head
        """For a list: an object with its kind and, once the items are read, its metadata."""
        self.live = False
        """Whether someone may be waiting for each object as it arrives."""
        self.unknown_fields = True
        """Whether YAML and JSON carry the protobuf fields that the schema lacks."""


def kind_of(obj: Any) -> str:
    """A message's class is named after its kind, if it is one."""
    return type(obj).__name__ if isinstance(obj, Message) else str(obj.kind)


def metadata_field(obj: Any, name: str) -> Any:
    return getattr(getattr(obj, "metadata", None), name, None)


def name_of(obj: Any) -> str:
    return metadata_field(obj, "name") or ""


def namespace_of(obj: Any) -> str:
    return metadata_field(obj, "namespace") or ""
