"""Writes the code that a person would, to build a recorded object by keyword.

It sets every field but managedFields, which only a server writes. upb gets nested dicts, which it
fills in place: nested constructors would make it copy each child.
"""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from google.protobuf.message import Message

from benches.members import content, members
from benches.runtimes import UPB, Runtime
from benches.samples import Original, Sample, varied
from tests.support import upb


def _without_managed_fields(message: str, raw: bytes) -> Any:
    item = upb.upb_class(message).FromString(raw)
    item.metadata.ClearField("managedFields")
    return item


@cache
def _builder(runtime: Runtime, message: str, original: Original) -> tuple[Any, list[Any]]:
    """`build(make, own)`, which calls `make` with the keywords of a copy of `original`.

    `own` has the values in which copies differ. Those of the original come with the function.
    """
    names: dict[str, Any] = {}
    own: list[Any] = []

    def constant(value: object) -> str:
        names[name := f"c{len(names)}"] = value
        return name

    def by_name(value: Any) -> dict[str, Any]:
        return {name: member for name, _, member in members(runtime, value)}

    def keywords(value: Any, twin: Any) -> str:
        others = by_name(twin)
        return ", ".join(f"{key}={source(it, others[key])}" for key, it in by_name(value).items())

    def source(value: Any, twin: Any) -> str:
        if isinstance(value, Message) and runtime is UPB:
            return source(by_name(value), by_name(twin))
        if isinstance(value, Message):
            cls = runtime.message_class(value.DESCRIPTOR.full_name)
            return f"{constant(cls)}({keywords(value, twin)})"
        if isinstance(value, dict):
            entries = (f"{key!r}: {source(each, twin[key])}" for key, each in value.items())
            return f"{{{', '.join(entries)}}}"
        if isinstance(value, list):
            return f"[{', '.join(map(source, value, twin))}]"
        if value != twin:
            own.append(value)
            return f"own[{len(own) - 1}]"
        return constant(value) if isinstance(value, datetime | timedelta) else repr(value)

    copies = (_without_managed_fields(message, original.copy(number)[0]) for number in (0, 1))
    return eval(f"lambda make, own: make({keywords(*copies)})", names), own


def item_builders(runtime: Runtime, sample: Sample) -> Iterator[tuple[Any, tuple[Any, ...]]]:
    """For each item, `build(make, own)` and its own values."""
    for original, number in sample.picks:
        build, own = _builder(runtime, sample.kind.message, original)
        yield build, tuple(varied(value, number) for value in own)


def list_builder(runtime: Runtime, sample: Sample) -> Callable[[], Any]:
    builders = list(item_builders(runtime, sample))
    item_class = runtime.message_class(sample.kind.message)
    list_class = runtime.message_class(f"{sample.kind.message}List")

    def fill_in_place() -> Any:
        listed = list_class()
        add = listed.items.add
        for build, own in builders:
            build(add, own)
        return listed

    if runtime is UPB:
        return fill_in_place
    return lambda: list_class(items=[build(item_class, own) for build, own in builders])


def are_built(sample: Sample, items: Any) -> bool:
    """Whether upb's messages hold what the builders were to put in them."""
    return len(items) == sample.size and all(
        content(items[index])
        == content(_without_managed_fields(sample.kind.message, sample.raw_items[index]))
        for index in sample.checked
    )
