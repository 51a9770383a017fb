"""Watches and lists that arrive in chunks."""

import io
import struct
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import k8sfast

from benches.readers import FieldReader
from benches.runtimes import RUNTIMES, upb_envelope
from benches.samples import Sample
from benches.workloads.decoding import read_fields
from benches.workloads.registry import OURS, Case, workload
from tests.support import upb

CHUNK_SIZE = 64 * 1024
_LENGTH = struct.Struct(">I")
_WATCH_EVENT = "k8s.io.apimachinery.pkg.apis.meta.v1.WatchEvent"


def _frames(sample: Sample) -> list[bytes]:
    event = upb.upb_class(_WATCH_EVENT)
    frames = (event(type="ADDED", object={"raw": b}).SerializeToString() for b in sample.blobs)
    return [_LENGTH.pack(len(frame)) + frame for frame in frames]


def _watch(chunks: list[bytes]) -> Iterator[Any]:
    decoder = k8sfast.WatchDecoder()
    for chunk in chunks:
        for event in decoder.feed(chunk):
            if event.type == "ADDED":
                yield event.object
    decoder.close()


def _watch_with_upb(parse_event: Any, parse_object: Any, chunks: list[bytes]) -> Iterator[Any]:
    pending, length_at = b"", _LENGTH.unpack_from
    for chunk in chunks:
        data, start = pending + chunk, 0
        size = len(data)
        while start + 4 <= size and (end := start + 4 + length_at(data, start)[0]) <= size:
            event, start = parse_event(data[start + 4 : end]), end
            if event.type == "ADDED":
                yield parse_object(event.object.raw[4:]).raw
        pending = data[start:]


def _reading(contender: str, sample: Sample, objects: Callable[[], Iterator[Any]]) -> Case:
    reader = FieldReader(RUNTIMES[contender], sample)
    return Case(lambda: reader.rows(objects()), lambda row: reader.is_right(row, list(objects())))


def _watching(contender: str, sample: Sample, chunks: list[bytes]) -> Case:
    if contender == OURS:
        return _reading(contender, sample, partial(_watch, chunks))
    parsers = upb.upb_class(_WATCH_EVENT).FromString, upb_envelope(sample.kind.message).FromString
    return _reading(contender, sample, partial(_watch_with_upb, *parsers, chunks))


@workload("watch", "`WatchDecoder`, read five fields", (OURS, "upb"))
def watch(contender: str, sample: Sample) -> Case:
    stream = io.BytesIO(b"".join(_frames(sample)))
    return _watching(contender, sample, list(iter(partial(stream.read, CHUNK_SIZE), b"")))


@workload("watch-trickle", "`WatchDecoder`, one event to a chunk", (OURS, "upb"))
def watch_trickle(contender: str, sample: Sample) -> Case:
    return _watching(contender, sample, _frames(sample))


@workload("iter-items", "`iter_items`, read five fields", (OURS, "upb"))
def iter_items(contender: str, sample: Sample) -> Case:
    if contender != OURS:
        return read_fields(contender, sample)  # upb cannot stream, so it gets the whole list.
    return _reading(contender, sample, lambda: k8sfast.iter_items(io.BytesIO(sample.body)))
