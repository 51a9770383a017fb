"""Writes the code that a person would, to build a recorded object by keyword.

It sets every field but managedFields, which only a server writes. upb gets nested dicts, which it
fills in place: nested constructors would make it copy each child.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from google.protobuf.message import Message

from benches.members import content, members
from benches.runtimes import UPB, Runtime
from benches.samples import Sample
from tests.support import upb

_NAME = "the name that the caller passes"


def _template(message: str, raw: bytes, name: str) -> Any:
    item = upb.upb_class(message).FromString(raw)
    item.metadata.ClearField("managedFields")
    item.metadata.name = name
    return item


@cache
def _builder(runtime: Runtime, message: str, raw: bytes) -> Any:
    """`build(make, name)` calls `make` with the keywords of an object like `raw`."""
    names: dict[str, Any] = {}

    def constant(value: object) -> str:
        names[name := f"c{len(names)}"] = value
        return name

    def keywords(value: Any) -> str:
        return ", ".join(f"{name}={source(member)}" for name, _, member in members(runtime, value))

    def source(value: Any) -> str:
        if isinstance(value, Message) and runtime is UPB:
            return source({name: member for name, _, member in members(runtime, value)})
        if isinstance(value, Message):
            cls = runtime.message_class(value.DESCRIPTOR.full_name)
            return f"{constant(cls)}({keywords(value)})"
        if isinstance(value, dict):
            return f"{{{', '.join(f'{key!r}: {source(each)}' for key, each in value.items())}}}"
        if isinstance(value, list):
            return f"[{', '.join(map(source, value))}]"
        if isinstance(value, datetime | timedelta):
            return constant(value)
        return "name" if value == _NAME else repr(value)

    return eval(f"lambda make, name: make({keywords(_template(message, raw, _NAME))})", names)


def item_builders(runtime: Runtime, sample: Sample) -> list[tuple[Any, str]]:
    """For each item, `build(make, name)` and its name."""
    builders = [_builder(runtime, sample.kind.message, raw) for raw in sample.originals]
    return list(zip(builders, sample.names, strict=True))


def list_builder(runtime: Runtime, sample: Sample) -> Callable[[], Any]:
    builders = item_builders(runtime, sample)
    item_class = runtime.message_class(sample.kind.message)
    list_class = runtime.message_class(f"{sample.kind.message}List")

    def fill_in_place() -> Any:
        listed = list_class()
        add = listed.items.add
        for build, name in builders:
            build(add, name)
        return listed

    if runtime is UPB:
        return fill_in_place
    return lambda: list_class(items=[build(item_class, name) for build, name in builders])


def are_built(sample: Sample, items: Any) -> bool:
    """Whether upb's messages hold what the builders were to put in them."""
    return len(items) == sample.size and all(
        content(items[index])
        == content(_template(sample.kind.message, sample.originals[index], sample.names[index]))
        for index in sample.checked
    )
