"""WatchDecoder, against recorded watches and frames built by hand."""

import json
import random

import pytest
from k8sfast import DecodeError, Unknown, Unstructured, WatchDecoder
from k8sfast.api.core.v1 import ConfigMap
from k8sfast.api.meta.v1 import Status

from tests.support import corpus
from tests.support import wire_replies as wire
from tests.support.records import record

RECORDED = corpus.files("cluster-1.34/watches/*.json.gz")


def json_event(name, **data):
    manifest = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, "data": data}
    return wire.json_frame("ADDED", manifest)


def protobuf_event(name):
    return wire.frame("ADDED", wire.config_map(name))


def framed(body):
    return len(body).to_bytes(4, "big") + body


def decode_all(chunks, **options):
    decoder = WatchDecoder(**options)
    events = [event for chunk in chunks for event in decoder.feed(chunk)]
    decoder.close()
    return events


def names(events):
    return [event.object.metadata.name for event in events]


both_formats = pytest.mark.parametrize("event", [protobuf_event, json_event])


@pytest.mark.parametrize("path", RECORDED, ids=corpus.label)
@pytest.mark.parametrize("extension", [".pb", ".json"])
def test_recorded_watches_in_random_chunks_equal_the_servers_json(path, extension):
    data = corpus.read(path.with_name(path.name.replace(".json", extension)))
    cuts = sorted(random.Random(0).choices(range(len(data)), k=200))
    events = decode_all(data[a:b] for a, b in zip([0, *cuts], [*cuts, len(data)], strict=True))
    expected = [json.loads(line) for line in corpus.read(path).splitlines()]
    assert [{"type": e.type, "object": e.object.to_dict()} for e in events] == expected


def test_bookmarks_and_errors_come_through():
    data = corpus.recorded("watches/bookmark.pb") + corpus.recorded("watches/expired.pb")
    bookmark, *_, error = decode_all([data])
    assert (bookmark.type, type(bookmark.object)) == ("BOOKMARK", ConfigMap)
    assert bookmark.object.metadata.resource_version.isdigit()
    assert (error.type, type(error.object), error.object.code) == ("ERROR", Status, 410)


@both_formats
def test_every_chunk_boundary(event):
    data = event("a") + event("b") + event("c")
    for cut in range(len(data) + 1):
        assert names(decode_all([data[:cut], b"", data[cut:]])) == ["a", "b", "c"]


@pytest.mark.parametrize(
    "data",
    [wire.frame("ADDED", wire.config_map("a", size=2**20)), json_event("a", filler="x" * 2**20)],
    ids=["protobuf", "json"],
)
def test_a_megabyte_one_byte_at_a_time(data):
    [event] = decode_all(data[i : i + 1] for i in range(len(data)))
    assert event.object.data == {"filler": "x" * 2**20}


@both_formats
def test_a_reused_buffer_does_not_change_events(event):
    decoder = WatchDecoder()
    buffer = bytearray(event("a") + event("b")[:9])
    events = decoder.feed(memoryview(buffer))
    buffer[:] = bytes(len(buffer))
    assert names(events + decoder.feed(event("b")[9:])) == ["a", "b"]


@both_formats
def test_close_raises_only_inside_a_frame(event):
    whole = event("a")
    assert decode_all([]) == []
    for cut in range(1, len(whole.rstrip(b"\n"))):
        decoder = WatchDecoder()
        assert names(decoder.feed(whole + whole[:cut])) == ["a"]
        with pytest.raises(DecodeError):
            decoder.close()


def test_json_text_may_hold_braces_quotes_and_line_breaks():
    text = '}\n{"type": "\\'
    data = json_event("a", text=text).replace(b"\n", b"\r\n") + b"\n" + json_event("b")
    first, second = decode_all(wire.chunks(data, 1))
    assert (first.object.data, second.object.metadata.name) == ({"text": text}, "b")


def test_kinds_that_the_schema_lacks():
    manifest = {"apiVersion": "example.com/v1", "kind": "Gadget", "metadata": {"name": "a"}}
    [custom] = decode_all([wire.json_frame("ADDED", manifest)])
    assert (type(custom.object), custom.object.to_dict()) == (Unstructured, manifest)
    [future] = decode_all([wire.frame("ADDED", wire.envelope("v9", "Gadget", b"raw"))])
    assert (type(future.object), future.object.raw) == (Unknown, b"raw")


def test_a_frame_over_the_limit_is_refused_at_its_header():
    assert WatchDecoder().feed((16 * 2**20).to_bytes(4, "big")) == []
    with pytest.raises(DecodeError, match="limit"):
        WatchDecoder().feed((16 * 2**20 + 1).to_bytes(4, "big"))


def test_the_limit_can_be_set():
    frame = protobuf_event("a")
    assert names(decode_all([frame * 2], max_frame_size=len(frame) - 4)) == ["a", "a"]
    with pytest.raises(DecodeError, match="limit"):
        decode_all([frame], max_frame_size=len(frame) - 5)


@pytest.mark.parametrize("size", [50, 5000])
def test_a_json_event_over_the_limit_is_refused_before_it_ends(size):
    decoder = WatchDecoder(max_frame_size=1000)
    with pytest.raises(DecodeError, match="limit"):
        for chunk in wire.chunks(json_event("a", filler="x" * 2000)[:-9], size):
            decoder.feed(chunk)


DAMAGED = {
    "zero-length": (protobuf_event, framed(b"")),
    "not-protobuf": (protobuf_event, framed(b"\xff\xff")),
    "no-object": (protobuf_event, framed(record(1, "ADDED"))),
    "unknown-type": (protobuf_event, wire.frame("RENAMED", wire.config_map("a"))),
    "bad-object": (protobuf_event, wire.frame("ADDED", wire.envelope("v1", "Pod", b"\x0a\x05"))),
    "over-limit": (protobuf_event, b"\x7f\xff\xff\xff"),
    "not-json": (json_event, b'{"type": nope}\n'),
    "json-without-object": (json_event, b'{"type": "ADDED"}\n'),
    "json-unknown-type": (json_event, json_event("a").replace(b"ADDED", b"RENAMED")),
}


@pytest.mark.parametrize(("event", "damaged"), DAMAGED.values(), ids=DAMAGED)
@pytest.mark.parametrize("next_call", ["feed", "close"])
def test_good_events_before_a_damaged_frame_are_kept(event, damaged, next_call):
    decoder = WatchDecoder()
    assert names(decoder.feed(event("a") + event("b") + damaged + event("c"))) == ["a", "b"]
    with pytest.raises(DecodeError):
        decoder.feed(event("d")) if next_call == "feed" else decoder.close()


@pytest.mark.parametrize(("event", "damaged"), DAMAGED.values(), ids=DAMAGED)
def test_a_damaged_frame_alone_raises_at_once_and_from_then_on(event, damaged):
    decoder = WatchDecoder()
    for chunk in (damaged, event("a")):
        with pytest.raises(DecodeError):
            decoder.feed(chunk)


@pytest.mark.parametrize("body", [b"<html><body>Bad Gateway", wire.status(403, "Forbidden")])
def test_a_body_that_is_not_a_watch_is_an_error(body):
    with pytest.raises(DecodeError):
        decode_all([body])


@pytest.mark.parametrize("padding", range(0, 130, 7))
def test_a_stray_backslash_is_reported_with_its_event_and_not_waited_on(padding):
    event = b'{"type":"ADDED","object":{"kind":"Pod","apiVersion":"v1"%b\\}}\n' % (b" " * padding)
    with pytest.raises(DecodeError, match="invalid JSON") as caught:
        WatchDecoder().feed(event)
    assert caught.value.offset == event.index(b"\\")


@pytest.mark.parametrize(
    "layout", [b'{"type":"ADDED","object":%b}', b'{"object": %b, "type": "ADDED"}']
)
def test_a_lone_surrogate_is_replaced_as_in_go_however_the_event_is_laid_out(layout):
    event = layout % rb'{"kind":"Pod","apiVersion":"v1","metadata":{"name":"a\ud800b"}}'
    assert names(decode_all([event])) == ["a\ufffdb"]
