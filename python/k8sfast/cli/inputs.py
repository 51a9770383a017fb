"""Tells the input formats apart and reads each into batches."""

import contextlib
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import k8sfast
from k8sfast import DecodeError, Message, _core
from k8sfast.cli import etcd
from k8sfast.cli.batches import Batch, Shape, Source
from k8sfast.cli.files import Chunks, display_name, open_input
from k8sfast.cli.report import Failure, Report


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
    form = _core.format_of(head)
    if cls is not None:
        data = chunks.read_all()
        if form == "Envelope":
            return _decoded(k8sfast.decode(etcd.without_newline(data), cls))
        return _decoded(cls.from_bytes(data))
    if not head:
        raise Failure("is empty")
    if form in ("ProtobufWatch", "JsonWatch"):
        source = Source(Shape.WATCH, _watch_events(chunks))
        source.live = not chunks.is_regular
        return source
    if form == "Envelope" and (empty := _streamable_list(chunks.peek(140))) is not None:
        source = Source(Shape.LIST, iter(()), head=empty)
        source.batches = _list_items(chunks, source)
        return source
    data = chunks.read_all()
    match _core.format_of(data):
        case "Json" | "JsonWatch" | "Utf16Json":
            return _json(data, report)
        case "Envelope" | "Encrypted" | "Cbor" | "EtcdKey":
            return _decoded(etcd.printed_value(data))
        case "JsonArray":
            raise Failure("is a JSON array; give its objects one after another, as `jq '.[]'` does")
        case "ThroughTerminal" | "Utf16Envelope" | "Base64" | "Markup":
            raise Failure(_core.describe_format(data))
    raise Failure(
        "is not Kubernetes protobuf, JSON or etcdctl's output; "
        "a message without an envelope needs --type, and `k8sfast encode` reads YAML"
    )


def is_list(obj: Any) -> bool:
    """An Unstructured has `items` only if it is a list, and an Unknown never has."""
    return _core.is_list_class(type(obj)) if isinstance(obj, Message) else hasattr(obj, "items")


def _streamable_list(head: bytes) -> Any:
    """An empty list of the envelope's kind, if the envelope holds a list of one kind."""
    if head[4:5] != b"\n" or head[5:6] >= b"\x80" or len(head) < 6:
        return None
    # The envelope's first field names the kind, and alone it stands for an empty object.
    empty: Any = k8sfast.decode(head[: 6 + head[5]])
    return empty if is_list(empty) else None


def _list_items(chunks: Chunks, source: Source) -> Iterator[Batch]:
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
    source.head = items._head()


def _watch_events(chunks: Iterable[bytes]) -> Iterator[Batch]:
    decoder = k8sfast.WatchDecoder()
    for chunk in chunks:
        for event in decoder.feed(chunk):
            yield Batch([event.object], event=event.type)
    decoder.close()


def _decoded(obj: Any) -> Source:
    if not is_list(obj):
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
