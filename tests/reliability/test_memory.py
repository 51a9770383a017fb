"""Memory stays flat. K8SFAST_ROUNDS=1000000 makes the run a long one."""

import copy
import ctypes
import itertools
import os
import pickle
import platform
import random
import sys
import sysconfig
import tracemalloc
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal
from pathlib import Path

import k8sfast
import pytest
from k8sfast import DecodeError, EncodeError, Unknown, WatchDecoder, _core
from k8sfast.api.apiextensions.v1 import JSONSchemaProps
from k8sfast.api.apps.v1 import ControllerRevision
from k8sfast.api.core.v1 import Container, Node, Pod, PodSpec
from k8sfast.api.meta.v1 import ObjectMeta

from tests.reliability.child import run_child
from tests.reliability.shapes import WIDGET, bare_pod, lists_in_lists, pod_list
from tests.support.collector import collect
from tests.support.records import record
from tests.support.wire_replies import envelope, frame, json_frame

FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
ROUNDS = int(os.environ.get("K8SFAST_ROUNDS", "3000"))
# Caches and free lists may move by this much. One block a round is far more.
SLACK_BLOCKS, SLACK_BYTES = 300, 32 * 1024

POD = envelope("v1", "Pod", bare_pod("web") + record(99, "unknown"))
ODD_POD = envelope("v1", "Pod", record(2) + record(1, record(14, b"\xff")) + bare_pod("web"))
PODS, MIXED = pod_list(3), lists_in_lists(1, POD)
MANIFEST = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web", "labels": {"a": "b"}}}
JSON = b'{"apiVersion":"v1","kind":"Pod","metadata":{"name":"web"},"newer":[1.5,"x"]}'
EVENT, JSON_EVENT = frame("ADDED", POD), json_frame("ADDED", MANIFEST)
NOON = datetime(2024, 5, 6, 12, tzinfo=timezone(timedelta(hours=2)))


class MallocInfo(ctypes.Structure):
    _fields_ = [(f"field{index}", ctypes.c_size_t) for index in range(10)]


def malloc_bytes():
    """What Rust's allocations come to. Only glibc 2.33 and later tell."""
    if platform.libc_ver()[0] != "glibc" or not hasattr(libc := ctypes.CDLL(None), "mallinfo2"):
        return 0
    libc.mallinfo2.restype = MallocInfo
    info = libc.mallinfo2()
    mapped, in_heap = info.field4, info.field7
    return mapped + in_heap


def assert_flat(step):
    def usage_after(rounds):
        for _ in range(rounds):
            step()
        collect()
        # CPython's method cache keeps up to 4,096 names, such as datetime's own "utcoffset".
        (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()
        return sys.getallocatedblocks(), malloc_bytes()

    usage_after(0)
    after = usage_after(ROUNDS // 10)
    # The counts are the whole process's, and something else may move them once. A leak always does.
    for _ in range(3):
        before, after = after, usage_after(ROUNDS)
        blocks, size = after[0] - before[0], after[1] - before[1]
        if blocks < SLACK_BLOCKS and size < SLACK_BYTES:
            break
    assert blocks < SLACK_BLOCKS
    assert size < SLACK_BYTES


def fresh(data):
    """A new copy each round, since a leaked reference to one object would cost no memory."""
    return bytes(memoryview(data))


def read(data=POD):
    pod = k8sfast.decode(fresh(data))
    assert pod.metadata.labels["app"] and pod.spec.containers[0].name
    assert pod.metadata.finalizers is not None
    return pod


def build():
    metadata = ObjectMeta(name=str(NOON.year), creation_timestamp=NOON, finalizers=("a",))
    spec = PodSpec(containers=[Container(name="é" * NOON.day)], overhead={"cpu": Decimal(2)})
    return Pod(metadata=metadata, spec=spec)


def spoiled():
    pod = read()
    pod.spec.containers.append(object())
    return pod


def cyclic():
    schema = JSONSchemaProps()
    schema.not_ = schema
    return schema


OPERATIONS = {
    "decode and read": read,
    "decode a buffer": lambda: k8sfast.decode(bytearray(POD)),
    "decode JSON": lambda: k8sfast.decode(fresh(JSON)).to_json(),
    "decode_many": lambda: k8sfast.decode_many([fresh(POD), fresh(JSON)]),
    "from_bytes": lambda: Pod.from_bytes(bare_pod("web")).to_bytes(),
    "keep an item": lambda: k8sfast.decode(fresh(PODS)).items[1].metadata.name,
    "v1 List": lambda: k8sfast.encode(k8sfast.decode(fresh(MIXED))),
    "encode": lambda: k8sfast.encode(read()),
    "encode odd bytes": lambda: k8sfast.encode(read(ODD_POD)),
    "encode large": lambda: Container(name="x" * 3 * NOON.year).to_bytes(),
    "encode_many": lambda: k8sfast.encode_many([read(), Pod()]),
    "build": lambda: k8sfast.encode(build()),
    "raw JSON": lambda: ControllerRevision(data={"a": [2**70, 0.5]}).to_dict(),
    "from_dict": lambda: k8sfast.from_dict(MANIFEST | {"spec": {"nodeName": str(NOON.year)}}),
    "to_dict": lambda: read().to_dict(),
    "to_json": lambda: read().to_json(),
    "to_arrow": lambda: k8sfast.to_arrow(fresh(PODS), ["metadata.name"]).__arrow_c_stream__(),
    "equal": lambda: read() == read(ODD_POD),
    "repr": lambda: repr(read()),
    "copy": lambda: (copy.copy(read()), copy.deepcopy(read())),
    "pickle": lambda: pickle.loads(pickle.dumps(read())),
    "cycle": cyclic,
    "unknown_fields": lambda: k8sfast.unknown_fields(read()),
    "unknown kind": lambda: k8sfast.decode(k8sfast.encode(Unknown("a/v1", "B", b"raw"))).raw,
    "custom resource": lambda: k8sfast.decode(fresh(WIDGET)).to_json(),
    "new watch": lambda: WatchDecoder().feed(EVENT + EVENT[:9]),
    "iter_items": lambda: list(k8sfast.iter_items([PODS[:40], PODS[40:]])),
    "parse_quantity": lambda: k8sfast.parse_quantity(f"{NOON.year}m"),
    "YAML": lambda: _core.json_to_yaml(_core.read_manifests(b"kind: A\nb: [&c d, *c]", True)[0][1]),
}

FAILURES = {
    "truncated": (DecodeError, lambda: k8sfast.decode(POD[:-9])),
    "damaged": (DecodeError, lambda: k8sfast.decode(PODS.replace(b"\x0a\x04main", b"\x0f" * 6))),
    "wrong kind": (DecodeError, lambda: k8sfast.decode(fresh(POD), Node)),
    "not bytes": (TypeError, lambda: k8sfast.decode([])),
    "bad JSON": (DecodeError, lambda: k8sfast.decode(JSON[:-3])),
    "bad custom JSON": (DecodeError, lambda: k8sfast.decode(WIDGET[:-3])),
    "one bad input": (DecodeError, lambda: k8sfast.decode_many([fresh(POD), POD[:-9]])),
    "unknown key": (DecodeError, lambda: k8sfast.from_dict(MANIFEST | {"spce": {}})),
    "wrong type": (TypeError, lambda: PodSpec(node_name="n", containers=[Container(), []])),
    "huge integer": (ValueError, lambda: PodSpec(priority=2**NOON.year)),
    "bad quantity": (ValueError, lambda: PodSpec(overhead={"cpu": "lots"})),
    "surrogate": (ValueError, lambda: Container(name="\ud800" * NOON.day)),
    "naive time": (ValueError, lambda: ObjectMeta(creation_timestamp=datetime(2024, 5, 6))),
    "unknown keyword": (TypeError, lambda: Pod(spce=PodSpec())),
    "unknown attribute": (AttributeError, lambda: read().spce),
    "unknown assignment": (AttributeError, lambda: setattr(read(), "spce", [])),
    "wrong element": (EncodeError, lambda: k8sfast.encode(spoiled())),
    "wrong element to_dict": (EncodeError, lambda: spoiled().to_dict()),
    "JSON-only key": (EncodeError, lambda: k8sfast.encode(k8sfast.decode(fresh(JSON)))),
    "raw not JSON": (EncodeError, lambda: ControllerRevision(data=b'{"a":[1,').to_dict()),
    "failing iterable": (KeyError, lambda: k8sfast.encode_many({0: read()}[n] for n in (0, 1))),
    "bad frame": (DecodeError, lambda: WatchDecoder().feed(b"\xff" * 8)),
    "cut-off list": (DecodeError, lambda: list(k8sfast.iter_items(PODS[:-9]))),
    "bad column": (ValueError, lambda: k8sfast.to_arrow(fresh(PODS), ["metadata.nmae"])),
    "bad YAML": (ValueError, lambda: _core.read_manifests(b"kind: A\nb: [c, {d", True)),
}


@pytest.mark.parametrize("name", OPERATIONS)
def test_an_operation_leaks_nothing(name):
    assert_flat(OPERATIONS[name])


@pytest.mark.parametrize("name", FAILURES)
def test_a_failure_leaks_nothing(name):
    error, operation = FAILURES[name]

    def step():
        try:
            operation()
        except error:
            return
        pytest.fail(f"no {error.__name__}")

    assert_flat(step)


@pytest.mark.parametrize("event", [EVENT, JSON_EVENT], ids=["protobuf", "json"])
def test_one_long_watch_stays_flat(event):
    decoder = WatchDecoder()
    decoder.feed(event[:20])
    # The decoder is never between two frames.
    assert_flat(lambda: decoder.feed(event[20:] + event[:20])[0])


def test_edits_of_one_object_stay_flat():
    pod, numbers = read(), itertools.count()

    def edit():
        text = f"v{next(numbers)}"
        pod.metadata.name = text
        pod.metadata.creation_timestamp = datetime.now(UTC)
        pod.metadata.labels = {text: text}
        pod.spec.containers.append(Container(name=text))
        del pod.spec.containers[0], pod.status
        assert text.encode() in k8sfast.encode(pod)

    assert_flat(edit)


def test_one_long_lived_list_stays_flat():
    pods = k8sfast.decode(PODS)
    assert_flat(lambda: copy.deepcopy(pods).items[0].spec.containers)


def from_a_cycle(data):
    pods = k8sfast.decode(data)
    pods.items[0].metadata.finalizers.append(pods)
    return pods.items[7]


def while_the_list_lives(data):
    pods = k8sfast.decode(data)
    return pods.items[7]


WAYS_TO_KEEP = {
    "item": lambda data: k8sfast.decode(data).items[7],
    "item of a named list": while_the_list_lives,
    "item of a cycle": from_a_cycle,
    "two items": lambda data: k8sfast.decode(data).items[7:9],
    "copy": lambda data: copy.deepcopy(k8sfast.decode(data).items[7]),
    "grandchild": lambda data: k8sfast.decode(data).items[7].spec.containers[0],
    "list metadata": lambda data: k8sfast.decode(data).metadata,
    "streamed item": lambda data: list(k8sfast.iter_items(data))[7],
}


def held_by(make):
    """What `make` gives, and the bytes that it holds in Python's memory and in Rust's."""
    make()
    collect()
    before = malloc_bytes()
    kept = make()
    collect()
    large = malloc_bytes() - before
    del kept
    # Tracing has its own tables, so it needs a run to itself. Large blocks count twice.
    tracemalloc.start()
    try:
        kept = make()
        collect()
        return kept, large + tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("way", WAYS_TO_KEEP)
def test_keeping_a_part_of_each_of_200_lists_holds_those_parts_only(way):
    data, keep = pod_list(100, padding=4000), WAYS_TO_KEEP[way]
    kept, held = held_by(lambda: [keep(fresh(data)) for _ in range(200)])
    assert held < 200 * len(data) * 3 / 100
    assert {repr(part) for part in kept} == {repr(keep(data))}


def from_a_named_list(data):
    pods = k8sfast.decode(data)
    return [pod.spec.containers[0] for pod in pods.items]


def from_items_that_outlived_their_list(data):
    few = k8sfast.decode(data).items[::10]
    return [pod.spec.containers[0] for pod in few]


def read_before_the_items_were_copied(data):
    pods = k8sfast.decode(data)
    kept, few = [pod.spec.containers[0] for pod in pods.items[::10]], pods.items[::10]
    del pods
    assert few[0].metadata.name == "p0"
    return kept


SMALL_CHILDREN = {
    "unnamed list": lambda data: [pod.spec.containers[0] for pod in k8sfast.decode(data).items],
    "named list": from_a_named_list,
    "surviving items": from_items_that_outlived_their_list,
    "read earlier": read_before_the_items_were_copied,
}


@pytest.mark.skipif(FREE_THREADED, reason="there a child holds its item")
@pytest.mark.parametrize("way", SMALL_CHILDREN)
def test_a_small_child_of_a_large_item_holds_its_own_bytes(way):
    data = pod_list(2000, padding=8000)
    kept, held = held_by(lambda: SMALL_CHILDREN[way](fresh(data)))
    # A Container object takes about 300 bytes, and the bookkeeping of its copy about 150.
    assert held / len(kept) < len(kept[0].to_bytes()) + 600
    assert {container.name for container in kept} == {kept[0].name} != {""}


def test_a_leak_is_seen_after_a_large_list_has_been_freed():
    assert all(pod.metadata for pod in k8sfast.decode(pod_list(60_000)).items)
    with pytest.raises(AssertionError):
        assert_flat(lambda: ctypes.pythonapi.Py_IncRef(ctypes.py_object(Pod())))


def free_a_cache_out_of_order():
    def resident():
        return int(Path("/proc/self/statm").read_text().split()[1])

    data = envelope("v1", "PodList", record(2, record(1, b"\n\1p") + record(2, b"R\1n")) * 100_000)
    at_first = resident()
    cache = [(pod, pod.metadata, pod.spec, pod.status) for pod in k8sfast.decode(data).items]
    random.Random(0).shuffle(cache)
    at_most = resident()
    del cache
    collect()  # This empties the free list of tuples.
    assert resident() - at_first < (at_most - at_first) / 4


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.skipif(FREE_THREADED, reason="mimalloc returns memory later")
def test_a_cache_that_is_freed_out_of_order_gives_its_memory_back():
    name = free_a_cache_out_of_order.__name__
    run_child(f"from {__name__} import {name}; {name}()", dev=False)
