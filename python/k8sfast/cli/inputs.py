"""Tells the input formats apart and reads each into batches."""

import contextlib
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import k8sfast
from k8sfast import DecodeError, Message, Unknown, _core
from k8sfast.cli.batches import Batch, Shape, Source
from k8sfast.cli.files import Chunks, display_name, open_input
from k8sfast.cli.report import Failure, Report

MAGIC = b"k8s\x00"
_EVENT_TYPES = rb"(ADDED|MODIFIED|DELETED|BOOKMARK|ERROR)"
_WATCH = rb"(?s)....\n[\x05-\x08]%b\x12|\{\"type\":\"%b\"" % (_EVENT_TYPES, _EVENT_TYPES)
# A brace, after any white space, byte order mark, or zero byte of UTF-16.
_JSON = rb"[\s\x00\xef\xbb\xbf\xfe\xff]*\{"
# Protobuf, ciphertext, CBOR, or the key line before any of them.
_ETCD_VALUE = rb"k8s\x00|k8s:enc:|\xd9\xd9\xf7|/[^/*\n]"


def read_inputs(paths: Sequence[str], cls: type[Message] | None, report: Report) -> Source:
    """All the files as one source. `cls` is the class of bare messages."""
    sources = (_open_source(path, cls, report) for path in paths or ["-"])
    if len(paths) <= 1:
        return next(sources)
    return Source(Shape.MANY, itertools.chain.from_iterable(each.batches for each in sources))


def _open_source(path: str, cls: type[Message] | None, report: Report) -> Source:
    with contextlib.ExitStack() as stack:
        file = stack.enter_context(open_input(path))
        stack.enter_context(_errors_named(display_name(path)))
        source = _read(Chunks(file, report), cls, report)
        source.batches = _consume(source.batches, stack.pop_all())
    return source


def _consume(batches: Iterator[Batch], stack: contextlib.ExitStack) -> Iterator[Batch]:
    with stack:
        yield from batches


@contextlib.contextmanager
def _errors_named(name: str) -> Iterator[None]:
    try:
        yield
    except (DecodeError, Failure) as error:
        raise Failure(f"{name}: {error}") from None


def _read(chunks: Chunks, cls: type[Message] | None, report: Report) -> Source:
    head = chunks.peek(32)
    if cls is not None:
        data = chunks.read_all()
        return _decoded(k8sfast.decode(data, cls) if data[:4] == MAGIC else cls.from_bytes(data))
    if not head:
        raise Failure("is empty")
    if re.match(_WATCH, head):
        source = Source(Shape.WATCH, _watch_events(chunks))
        source.live = not chunks.is_regular
        return source
    if head.startswith(MAGIC) and (empty := _streamable_list(chunks.peek(140))) is not None:
        return Source(Shape.LIST, _list_items(chunks, empty), head=empty)
    data = chunks.read_all()
    if re.match(_JSON, data):
        return _json(data, report)
    if re.match(_ETCD_VALUE, data):
        from k8sfast.cli import etcd

        return _decoded(etcd.printed_value(data))
    if re.match(rb"\s*\[\s*\{", data):
        raise Failure("is a JSON array; give its objects one after another, as `jq '.[]'` does")
    raise Failure(
        "is not Kubernetes protobuf, JSON or etcdctl's output; "
        "a message without an envelope needs --type, and `k8sfast encode` reads YAML"
    )


def is_list(obj: Any) -> bool:
    if isinstance(obj, Message):
        return type(obj).__name__.endswith("List") and "items" in obj.__fields__
    return str(obj.kind).endswith("List") and hasattr(obj, "items")


def _streamable_list(head: bytes) -> Any:
    """An empty list of the envelope's kind, if the envelope holds a list of one kind."""
    if head[4:5] != b"\n" or head[5:6] >= b"\x80" or len(head) < 6:
        return None
    # The envelope's first field names the kind, and alone it stands for an empty object.
    empty: Any = k8sfast.decode(head[: 6 + head[5]])
    return empty if isinstance(empty, Message) and is_list(empty) else None


def _list_items(chunks: Chunks, head: Any) -> Iterator[Batch]:
    items = k8sfast.iter_items(chunks)
    objects: list[Any] = []
    position = chunks.bytes_read
    try:
        for item in items:
            objects.append(item)
            if chunks.bytes_read != position:
                yield Batch(objects)
                objects, position = [], chunks.bytes_read
    except (DecodeError, Failure):
        yield Batch(objects)
        raise
    yield Batch(objects)
    head.metadata = items.metadata


def _watch_events(chunks: Iterable[bytes]) -> Iterator[Batch]:
    decoder = k8sfast.WatchDecoder()
    for chunk in chunks:
        for event in decoder.feed(chunk):
            yield Batch([event.object], event=event.type)
    decoder.close()


def _decoded(obj: Any) -> Source:
    if isinstance(obj, Unknown) or not is_list(obj):
        return Source(Shape.OBJECT, iter([Batch([obj])]))
    items = obj.items
    batches = (Batch(items[start : start + 256]) for start in range(0, len(items), 256))
    return Source(Shape.LIST, batches, head=obj)


def _json(data: bytes, report: Report) -> Source:
    values, error = _core.split_json(data)
    if not values:
        raise Failure(error)
    first = _json_value(values[0], report)
    if len(values) == 1 and error is None:
        return first

    def batches() -> Iterator[Batch]:
        yield from first.batches
        for number, value in enumerate(values[1:], 2):
            with _errors_named(f"value {number}"):
                yield from _json_value(value, report).batches
            report.progress(number, len(values), "values")
        if error is not None:
            raise Failure(error)

    return Source(Shape.WATCH if first.shape is Shape.WATCH else Shape.MANY, batches())


def _json_value(text: bytes, report: Report) -> Source:
    """An object, or one of the two things without a kind: an etcd dump or a watch event."""
    try:
        return _decoded(k8sfast.decode(text))
    except DecodeError as error:
        not_an_object = error
    import json

    from k8sfast.cli import etcd

    try:
        value = json.loads(text)
    except (RecursionError, ValueError):
        raise not_an_object from None
    if isinstance(value, dict) and "kind" not in value:
        if "header" in value or "kvs" in value:
            return Source(Shape.MANY, etcd.dump_values(value, report))
        if value.keys() == {"type", "object"}:
            return Source(Shape.WATCH, _watch_events([json.dumps(value).encode() + b"\n"]))
    raise not_an_object
