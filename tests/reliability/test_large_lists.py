"""A large list lends its bytes to its items. That may not show, nor may its size."""

import copy
import gc
import random
import sysconfig

import k8sfast
import pytest
from k8sfast.api.core.v1 import Container, Pod

from tests.reliability.child import in_child, run_child
from tests.reliability.shapes import bare_pod, pod_list

FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
COUNT, PADDING = 400, 2000

PARTS = [
    lambda pod: pod.metadata,
    lambda pod: pod.metadata.labels,
    lambda pod: pod.metadata.finalizers,
    lambda pod: pod.spec,
    lambda pod: pod.spec.containers,
    lambda pod: pod.spec.containers[0],
    lambda pod: pod.spec.containers[0].args,
    lambda pod: pod.status,
]


def edit(part, text):
    if isinstance(part, dict):
        part[text] = text
    elif isinstance(part, list):
        part.insert(0, Container(name=text) if part and type(part[0]) is Container else text)
    elif name := next((name for name in ("name", "hostname") if name in part.__fields__), None):
        setattr(part, name, text)


@pytest.mark.parametrize("seed", range(4))
@in_child
def test_items_behave_as_objects_that_were_decoded_alone(seed):
    rng = random.Random(seed)
    for _ in range(5):
        holder = [k8sfast.decode(pod_list(COUNT, PADDING))]
        alone = [Pod.from_bytes(bare_pod(f"p{index}", PADDING)) for index in range(COUNT)]
        pairs, held, at = list(zip(holder[0].items, alone, strict=True)), [], 0
        for step in range(3000):
            at = (at + rng.choice([0, 0, 0, 0, 1, 1, 1, -1, -9, 9])) % len(pairs)
            part = rng.choice(PARTS)
            parts = [part(pod) for pod in pairs[at]]
            match rng.randrange(40):
                case 0:
                    held.append(parts)
                case 1:
                    pairs.append(tuple(map(copy.copy, pairs[at])))
                    held.append([pod.spec for pod in pairs[-1]])
                case 2:
                    pairs.append(tuple(map(copy.deepcopy, pairs[at])))
                case 3 | 4 | 5:
                    for target in rng.choice([parts, *held[-3:]]):
                        edit(target, f"edit{step}")
                case 6:
                    assert pairs[at][0].to_bytes() == pairs[at][1].to_bytes()
                case 7 if rng.random() < 0.02:
                    holder.clear()
                    pairs = rng.sample(pairs, len(pairs) // 2 + 1)
                    gc.collect()
            del parts
        for pair in pairs + held:
            assert pair[0] == pair[1]


def messages_in(node, seen):
    """The usual walk that is safe from cycles, and so relies on `id`."""
    if isinstance(node, k8sfast.Message | list) and id(node) not in seen:
        seen.add(id(node))
        if isinstance(node, k8sfast.Message):
            yield node
            node = [getattr(node, name) for name in node.__fields__]
        for child in node:
            yield from messages_in(child, seen)


@pytest.mark.parametrize("count", [3, 600, 5000])
def test_a_child_keeps_its_id_for_as_long_as_its_parent_holds_it(count):
    pods = k8sfast.decode(pod_list(count, PADDING))
    parts = [[id(part(pod)) for part in PARTS] for pod in pods.items]
    assert len({each for row in parts for each in row}) == count * len(PARTS)
    assert [[id(part(pod)) for part in PARTS] for pod in pods.items] == parts


def test_a_walk_by_id_finds_every_item_of_a_large_list():
    found = messages_in(k8sfast.decode(pod_list(600, PADDING)), set())
    assert sum(type(message) is Container for message in found) == 600


def read_and_collect():
    """Says whether reading a list counted toward a collection."""
    gc.collect()
    gc.disable()
    pods = k8sfast.decode(pod_list(COUNT, PADDING))
    names = {pod.metadata.name for pod in pods.items}
    counted = gc.get_count()[0] > COUNT
    pods.items[0].metadata.finalizers.append(pods)
    kept = pods.items[7]
    del pods
    assert gc.collect() > COUNT
    assert (len(names), kept.spec.node_selector) == (COUNT, {"a": "b"})
    return counted


@pytest.mark.skipif(FREE_THREADED, reason="free-threaded builds always count")
@pytest.mark.parametrize("extra", [0, 8])
def test_objects_take_the_public_route_if_the_collectors_header_differs(extra):
    run_child(
        "import sys; real = sys.getsizeof\n"
        f"sys.getsizeof = lambda it: real(it) + {extra}\n"
        "import k8sfast; sys.getsizeof = real\n"
        f"from {__name__} import read_and_collect\n"
        f"assert read_and_collect() is {bool(extra)}"
    )
