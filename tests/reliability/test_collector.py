"""The garbage collector may run inside any read, and move the very bytes that are being read."""

import copy
import gc
import pickle
import random

import k8sfast
import pytest

from tests.reliability.child import in_child
from tests.support.random_messages import go_bytes, random_message, rewrite
from tests.support.records import record
from tests.support.upb import schema
from tests.support.wire_replies import envelope

KINDS = {
    "Pod": ("v1", "k8s.io.api.core.v1"),
    "Secret": ("v1", "k8s.io.api.core.v1"),
    "Event": ("events.k8s.io/v1", "k8s.io.api.events.v1"),
    "ControllerRevision": ("apps/v1", "k8s.io.api.apps.v1"),
    "CertificateSigningRequest": ("certificates.k8s.io/v1", "k8s.io.api.certificates.v1"),
    "PodMetrics": ("metrics.k8s.io/v1beta1", "k8s.io.metrics.pkg.apis.metrics.v1beta1"),
    "CustomResourceDefinition": (
        "apiextensions.k8s.io/v1",
        "k8s.io.apiextensions_apiserver.pkg.apis.apiextensions.v1",
    ),
}
"""Between them they have a field of every type."""
OPERATIONS = [repr, copy.copy, copy.deepcopy, pickle.dumps, k8sfast.Message.to_dict]


def with_bad_text(parts):
    """Text that is not UTF-8 raises inside the read, and making the exception can collect."""
    for field, number, wire_type, value in parts:
        if wire_type == 1:
            yield bytes([number << 3 | 1]) + value if number < 16 else b""
        elif field.type == "string" and field.label != "map" and field.name != "string":
            yield record(number, value[:20] + b"caf\xc3")
        else:
            yield record(number, value)


def paths_in(value, path=()):
    """The steps to every attribute, element and map value."""
    if isinstance(value, k8sfast.Message):
        children = [((getattr, name), getattr(value, name)) for name in value.__fields__]
    elif isinstance(value, list | dict):
        keys = range(len(value)) if isinstance(value, list) else value
        children = [((type(value).__getitem__, key), value[key]) for key in keys]
    else:
        children = []
    for step, child in children:
        yield (*path, step)
        yield from paths_in(child, (*path, step))


def follow(value, path):
    for take, key in path:
        value = take(value, key)
    return value


def while_its_list_is_collected(data, path, act, delay):
    """Gives `act` of a part of the first item. The list is garbage in a cycle, and the collector
    runs at the first allocation that it counts after `delay` others."""
    gc.disable()
    cycle = [k8sfast.decode(bytes(memoryview(data)))]
    cycle.append(cycle)
    part = follow(cycle[0].items[0], path)
    del cycle
    gc.set_threshold(1 + (gc.get_count()[0] + delay - 1 if delay else 0), 1 << 30)
    gc.enable()
    result = act(part)
    gc.collect(0)
    return result


@pytest.mark.parametrize("kind", KINDS)
@in_child
def test_every_read_is_right_while_the_collector_frees_the_list(kind):
    (api_version, package), rng = KINDS[kind], random.Random(kind)
    gc.freeze()
    for _ in range(6):
        name = f"{package}.{kind}"
        item = rewrite(schema()[name], go_bytes(random_message(rng, name)), with_bad_text)
        data = envelope(api_version, f"{kind}List", record(2, item) * 3)
        alone = k8sfast.decode(envelope(api_version, kind, item))
        for delay in (0, 1, 3):
            for *path, (take, key) in paths_in(alone):
                read = while_its_list_is_collected(
                    data, path, lambda it, take=take, key=key: take(it, key), delay
                )
                assert read == take(follow(alone, path), key)
            for act in OPERATIONS:
                assert while_its_list_is_collected(data, (), act, delay) == act(alone)


@pytest.mark.parametrize("is_on", [True, False])
@in_child
def test_to_dict_leaves_the_collector_as_it_was(is_on):
    good = k8sfast.decode(envelope("v1", "Pod", record(1, record(1, "a"))))
    bad = k8sfast.decode(envelope("v1", "Pod", record(1, record(17, record(7, record(1, "{"))))))
    (gc.enable if is_on else gc.disable)()
    assert good.to_dict()["metadata"] == {"name": "a"}
    with pytest.raises(k8sfast.EncodeError, match="invalid JSON"):
        bad.to_dict()
    assert gc.isenabled() is is_on
