"""iter_items, against recorded lists and lists built by hand."""

import gzip
import io
import json
import subprocess
import sys

import k8sfast
import pytest
from k8sfast import DecodeError, iter_items

from tests.support import corpus
from tests.support import wire_replies as wire
from tests.support.kube_tools import CHECKOUT
from tests.support.records import record

THREE = wire.config_map_list("7", ["a"], ["b"], ["c"], token="more")


def names(items):
    return [item.metadata.name for item in items]


@pytest.mark.parametrize(
    "path",
    corpus.files("cluster-1.34/lists/*.pb.gz", "cluster-1.34/replies/*-list.pb.gz"),
    ids=corpus.label,
)
def test_recorded_lists_equal_the_servers_json(path):
    expected = json.loads(corpus.read(corpus.twin(path, "json")))
    kind = {"apiVersion": expected["apiVersion"], "kind": expected["kind"].removesuffix("List")}
    with gzip.open(path) as file:
        items = iter_items(file)
        assert [item.to_dict() for item in items] == [kind | item for item in expected["items"]]
    assert items.metadata.to_dict() == expected["metadata"]


@pytest.mark.parametrize("size", [1, 2, 3, 7, 50, 1000])
@pytest.mark.parametrize("container", [bytes, bytearray, memoryview])
def test_any_chunks(size, container):
    chunks = [container(chunk) for piece in wire.chunks(THREE, size) for chunk in (b"", piece)]
    assert names(iter_items(chunks)) == ["a", "b", "c"]


def test_metadata_is_there_before_the_first_item():
    items = iter_items(io.BytesIO(THREE))
    assert (items.metadata.resource_version, items.metadata.continue_) == ("7", "more")
    assert names(items) == ["a", "b", "c"]


def test_an_item_is_yielded_as_soon_as_it_has_arrived():
    first = wire.bare_config_map("a")
    chunks = iter(wire.chunks(THREE, 1))
    assert next(iter_items(chunks)).metadata.name == "a"
    assert b"".join(chunks) == THREE[THREE.index(first) + len(first) :]


def test_items_encode_as_objects_with_their_unknown_fields():
    item = wire.bare_config_map("a") + record(99, "new")
    data = wire.envelope("v1", "ConfigMapList", record(1) + record(9, 1) + record(2, item))
    assert k8sfast.encode_many(iter_items([data])) == [wire.envelope("v1", "ConfigMap", item)]


def test_the_list_whose_fields_are_swapped():
    item = record(1, record(1, record(1, "a")))
    raw = item + item + record(2, record(2, "7"))
    items = iter_items([wire.envelope("meta.k8s.io/v1beta1", "PartialObjectMetadataList", raw)])
    assert names(items) == ["a", "a"]
    assert items.metadata.resource_version == "7"


def test_a_list_that_is_cut_off_anywhere_is_an_error():
    # The last four bytes are two empty fields of the envelope, after the whole list.
    for cut in [*range(len(THREE) - 4), len(THREE) - 3, len(THREE) - 1]:
        with pytest.raises(DecodeError):
            list(iter_items([THREE[:cut]]))


def test_an_error_does_not_turn_into_the_end_of_the_list():
    items = iter_items(wire.chunks(THREE[:-10], 5))
    assert names([next(items), next(items)]) == ["a", "b"]
    for _ in range(2):
        with pytest.raises(DecodeError):
            next(items)


def test_a_damaged_item_is_named():
    raw = record(1) + record(2, wire.bare_config_map("a")) + record(2, b"\x0a\x05")
    with pytest.raises(DecodeError, match=r"items\[1\]"):
        list(iter_items([wire.envelope("v1", "ConfigMapList", raw)]))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (wire.config_map("a"), "ConfigMap"),
        (wire.status(403, "Forbidden"), "Status"),
        (wire.envelope("v9", "GadgetList", b""), "GadgetList"),
        (b'[{"kind": "Pod", "apiVersion": "v1"}]', "JSON"),
        (gzip.compress(THREE), "gzip"),
        (b"", "empty"),
        (THREE.replace(b"\n", b"\r\n"), "drop -t"),
        (THREE + b"\n", "final newline"),
    ],
    ids=["object", "status", "unknown-kind", "json", "gzip", "empty", "terminal", "newline"],
)
def test_what_is_not_a_protobuf_list_is_named(body, message):
    with pytest.raises(DecodeError, match=message):
        list(iter_items([body]))


def test_a_text_file_is_refused():
    with pytest.raises(TypeError):
        list(iter_items(io.StringIO("k8s")))


GIGABYTE = """
import itertools, pathlib, re, k8sfast
from tests.support.records import record, varint
from tests.support.wire_replies import bare_config_map

block = record(2, bare_config_map("a", size=8000)) * 32
count = 2**30 // len(block) + 1
head = b"k8s\\0" + record(1, record(1, "v1"), record(2, "ConfigMapList"))
head += b"\\x12" + varint(2 + count * len(block)) + record(1)
chunks = itertools.chain([head], itertools.repeat(block, count), [record(3) + record(4)])
assert sum(item.metadata.name == "a" for item in k8sfast.iter_items(chunks)) == count * 32
print(re.search(r"VmHWM:\\s*(\\d+) kB", pathlib.Path("/proc/self/status").read_text())[1])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads peak memory from /proc")
def test_a_gigabyte_streams_in_under_50_megabytes():
    peak_kilobytes = subprocess.check_output([sys.executable, "-c", GIGABYTE], cwd=CHECKOUT)
    assert int(peak_kilobytes) < 50_000
