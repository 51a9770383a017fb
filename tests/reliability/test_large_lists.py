"""A large list lends its bytes to its items, and frees what a pass has read. Neither may show."""

import copy
import gc
import random

import k8sfast
import pytest
from k8sfast.api.core.v1 import Container, Pod

from tests.reliability.child import in_child
from tests.reliability.shapes import bare_pod, pod_list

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


def after_a_pass(length):
    """A list whose first items have been read, and the last but one of those."""
    pods = k8sfast.decode(pod_list(COUNT, PADDING))
    for pod in pods.items[:length]:
        assert pod.metadata.labels and pod.spec.containers and not pod.status.phase
    return pods, pods.items[length - 2]


@in_child
def test_a_shallow_copy_shares_children_wherever_a_pass_stands():
    for length in range(2, 40):
        _, pod = after_a_pass(length)
        twin = copy.copy(pod)
        assert (twin.spec is pod.spec, twin.status is pod.status) == (True, True)


@in_child
def test_a_pass_in_the_middle_of_an_encode_loses_no_field():
    class MovesOn:
        def __index__(self):
            assert all(pod.metadata.labels for pod in pods.items)
            return 7

    for length in range(2, 40):
        pods, pod = after_a_pass(length)
        pod.spec.containers[0].resources.limits["cpu"] = MovesOn()
        assert pod.spec.node_selector == {"a": "b"}
        assert Pod.from_bytes(pod.to_bytes()).spec.node_selector == {"a": "b"}
