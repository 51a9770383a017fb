"""Nothing that a program does with a model tells it from the stock client's."""

import copy
import io
import json
import pickle
import pickletools
import statistics
import sys
import threading
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import k8sfast
import pytest

from tests.official.clients import json_answer, protobuf_answer
from tests.official.likeness import assert_alike
from tests.support import corpus, records, wire_replies
from tests.support.collector import collect

POD, POD_JSON = corpus.recorded("replies/pod.pb"), corpus.recorded("replies/pod.json")


@pytest.fixture
def read_pod(official, server, handle):
    def read():
        server.answer(protobuf_answer(POD))
        before = handle.accelerated
        pod = official.run(official.core.read_namespaced_pod, "name", "shop")
        assert handle.accelerated == before + 1
        return pod

    return read


def assigned(pod):
    pod.kind = "Other"
    pod.metadata.name = "another"
    pod.metadata.labels["new"] = "label"
    pod.spec.containers[0].image = None
    pod.spec.containers.append(pod.spec.containers[0])
    pod.status = None
    return pod


def set_directly(pod):
    object.__setattr__(pod.metadata, "name", "direct")
    vars(pod.spec)["added"] = 1
    return pod


def refused(pod):
    with pytest.raises(ValueError) as error:
        pod.spec.containers = None
    return str(error.value), pod


def deleted(pod):
    delattr(pod.metadata, "name" if hasattr(pod, "model_dump") else "_name")
    return hasattr(pod.metadata, "name"), vars(pod.metadata)


def missing(pod):
    with pytest.raises(AttributeError) as error:
        _ = pod.no_such_field
    return str(error.value), error.value.name


def patched(pod):
    with mock.patch.object(type(pod), "to_str", return_value="patched"):
        return repr(pod), pod.spec.node_name


def matched(pod):
    cls, metadata = type(pod), type(pod.metadata)
    match pod:
        case cls(metadata=metadata(name=name)):
            return name


def shallow_copy(pod):
    twin = copy.copy(pod)
    return twin.spec is pod.spec, twin


def rebuilt(pod):
    return type(pod)(metadata=pod.metadata, spec=pod.spec).to_dict()


def given_a_subclass(pod):
    stock = type(pod)
    pod.__class__ = type("Mine", (stock,), {})
    seen = pod.kind, pod.spec, dict(vars(pod))
    pod.__class__ = stock
    return seen


def given_another_dict(pod):
    pod.__dict__ = dict(vars(type(pod)(kind="Other")))
    pod.api_version = "v2"
    return copy.copy(pod)


def given_a_getattr(pod):
    with mock.patch.object(type(pod), "__getattr__", lambda _, name: name, create=True):
        during = pod.kind, pod.no_such_field
    return during, pod.spec


def spied_on(pod):
    stock = type(pod).__getattribute__
    with mock.patch.object(type(pod), "__getattribute__", lambda it, name: stock(it, name)):
        during = pod.kind
    return during, pod.spec


def not_a_name(pod):
    with pytest.raises(TypeError) as error:
        pod.__getattribute__(1)
    return str(error.value)


class Name(str):
    pass


USES = {
    "repr": repr,
    "dir": dir,
    "vars": vars,
    "to_dict": lambda pod: pod.to_dict(),
    "identity": lambda pod: (pod.spec is pod.spec, pod.spec.containers is pod.spec.containers),
    "computed name": lambda pod: getattr(pod, "".join(["meta", "data"])),
    "subclass of str": lambda pod: getattr(pod, Name("metadata")),
    "__getattribute__": lambda pod: [pod.__getattribute__(it) for it in ("spec", "__dict__")],
    "deepcopy": copy.deepcopy,
    "pickle": lambda pod: pickle.loads(pickle.dumps(pod)),
    "oldest pickle": lambda pod: pickle.loads(pickle.dumps(pod.spec.containers[0], 0)),
    "reduce": lambda pod: object.__reduce_ex__(pod, 2)[2],
    "weakref": lambda pod: weakref.ref(pod)().metadata,
} | {
    use.__name__: use
    for use in [
        assigned,
        set_directly,
        refused,
        deleted,
        missing,
        patched,
        matched,
        shallow_copy,
        rebuilt,
        given_a_subclass,
        given_another_dict,
        given_a_getattr,
        spied_on,
        not_a_name,
    ]
}


def adapted(pod):
    from pydantic import TypeAdapter

    adapter = TypeAdapter(list[type(pod)])
    return adapter.dump_json(adapter.validate_python([pod]))


def fields_set_changed(pod):
    pod.spec.containers[0].model_fields_set.discard("name")
    return pod.model_dump(exclude_unset=True)


def fields_set_replaced(pod):
    pod.__pydantic_fields_set__ = {"kind"}
    return pod.model_dump(exclude_unset=True)


PYDANTIC_USES = {
    "model_dump": lambda pod: pod.model_dump(),
    "model_dump_json": lambda pod: pod.model_dump_json(by_alias=True, exclude_none=True),
    "model_copy": lambda pod: pod.model_copy(update={"kind": "Other"}, deep=True),
    "model_extra": lambda pod: (pod.model_extra, pod.spec.model_fields_set),
    "to_json": lambda pod: pod.to_json(),
    "iteration": dict,
    "adapted": adapted,
    "fields_set_changed": fields_set_changed,
    "fields_set_replaced": fields_set_replaced,
}


def test_each_use_of_an_unread_model(official, read_pod, subtests):
    for name, use in (USES | PYDANTIC_USES if official.uses_pydantic else USES).items():
        with subtests.test(name):
            assert_alike(use(read_pod()), use(official.stock_model("V1Pod", POD_JSON)))


def test_equality(official, read_pod):
    stock = official.stock_model("V1Pod", POD_JSON)
    assert read_pod() == stock
    assert stock == read_pod()
    assert assigned(read_pod()) != stock


def test_a_pickle_does_not_mention_k8sfast(read_pod):
    listing = io.StringIO()
    pickletools.dis(pickle.dumps(read_pod()), listing)
    assert "V1Container" in listing.getvalue()
    assert "k8sfast" not in listing.getvalue()


def test_as_a_body(official, server, read_pod):
    for pod in (read_pod(), official.stock_model("V1Pod", POD_JSON)):
        pod.metadata.labels["new"] = "label"
        server.answer(json_answer(POD_JSON))
        official.run(official.core.replace_namespaced_pod, "name", "shop", pod)
    ours, stock = (request.body for request in server.requests[-2:])
    assert ours == stock
    assert json.loads(ours)["spec"] == json.loads(POD_JSON)["spec"]


def test_the_configuration_is_whose_it_would_be(official, read_pod):
    if official.uses_pydantic:
        pytest.skip("these models have none")

    def owners(pod):
        own, childs = pod.local_vars_configuration, pod.spec.local_vars_configuration
        default = official.module.Configuration._default
        return type(own), own is childs, own is official.configuration, own is default

    assert owners(read_pod()) == owners(official.stock_model("V1Pod", POD_JSON))


def test_a_subclass_and_a_model_that_the_program_built(official, read_pod):
    read_pod()

    class Mine(official.module.V1ObjectMeta):
        pass

    for cls in (Mine, official.module.V1ObjectMeta):
        metadata = cls(name="built")
        metadata.namespace = "shop"
        assert (metadata.name, metadata.namespace, metadata.uid) == ("built", "shop", None)


@pytest.mark.parametrize("is_first", [False, True])
def test_a_mixins_getattribute_is_called_once(official, read_pod, is_first):
    read_pod()
    seen = []

    class Mixin:
        def __getattribute__(self, name):
            seen.append(name)
            return super().__getattribute__(name)

    bases = (official.module.V1ObjectMeta, Mixin)
    metadata = type("Mine", bases[::-1] if is_first else bases, {})(name="built")
    seen.clear()
    assert (metadata.name, seen.count("name")) == ("built", 1)


def test_a_placeholder_does_not_pass_for_a_value(official, read_pod):
    pod = read_pod()
    unread = object.__getattribute__(pod, "spec" if official.uses_pydantic else "_spec")
    for use in (bool, str, lambda it: it == "", lambda it: it != 1, lambda it: it.containers):
        with pytest.raises((AttributeError, TypeError), match="has not decoded this field yet"):
            use(unread)


def test_a_time_that_no_datetime_holds_is_not_written_back_as_another(official, server, handle):
    metadata = {"name": "a", "creationTimestamp": "0000-06-01T00:00:00Z"}
    manifest = {"apiVersion": "v1", "kind": "Pod", "metadata": metadata}
    server.answer(protobuf_answer(k8sfast.encode(k8sfast.from_dict(manifest))))
    pod = official.run(official.core.read_namespaced_pod, "a", "shop")
    assert pod.metadata.name == "a"
    with pytest.raises(ValueError, match=r"creationTimestamp: .* outside the years 1 to 9999"):
        official.client.sanitize_for_serialization(pod)


def test_threads_get_the_same_children_and_lose_no_assignment(official, read_pod):
    pods = [read_pod() for _ in range(30)]
    barrier = threading.Barrier(4)

    def work(number):
        seen = []
        for pod in pods:
            barrier.wait()
            if number == 0:
                pod.metadata.name = "assigned"
            elif number == 1:
                vars(pod), vars(pod.metadata), vars(pod.spec)
            seen += [pod.spec, pod.metadata, pod.spec.containers, pod.metadata.labels]
        return seen

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            results = list(pool.map(work, range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert len({tuple(map(id, seen)) for seen in results}) == 1
    stock = official.stock_model("V1Pod", POD_JSON)
    stock.metadata.name = "assigned"
    for pod in pods:
        assert_alike(pod, stock)


def test_a_kept_item_holds_only_its_own_bytes(official, server, handle):
    size = 50_000
    reply = wire_replies.config_map_list("1", *[(f"n{n}", "1", "u", size) for n in range(100)])

    def keep():
        server.answer(protobuf_answer(reply), protobuf_answer(POD))
        listed = official.run(official.core.list_config_map_for_all_namespaces)
        # Some versions keep their last response.
        official.run(official.core.read_namespaced_pod, "name", "shop")
        return listed.items[7], listed.metadata

    def held():
        item, metadata = keep()
        assert (item.metadata.name, metadata.resource_version) == ("n7", "1")
        collect()
        with_them = tracemalloc.get_traced_memory()[0]
        del item, metadata
        collect()
        return with_them - tracemalloc.get_traced_memory()[0]

    keep()
    tracemalloc.start()
    try:
        # The server's thread may free something of its own during any one count.
        typical = statistics.median(held() for _ in range(5))
    finally:
        tracemalloc.stop()
    assert typical == pytest.approx(size, rel=0.2)
    assert handle.accelerated == 12


def test_models_are_freed_read_or_not(read_pod):
    pods = [read_pod() for _ in range(3)]
    vars(pods[0])
    references = [weakref.ref(it) for it in (*pods, pods[0].spec, pods[1].spec.containers[0])]
    del pods
    collect()
    assert [reference() for reference in references] == [None] * 5


def test_a_null_required_field_is_none(official, server, handle):
    body = corpus.recorded("lists/events.k8s.io.v1.events.json")
    with pytest.raises(ValueError, match=r"event_time|eventTime"):
        official.stock_model("EventsV1EventList", body)
    server.answer(protobuf_answer(corpus.recorded("lists/events.k8s.io.v1.events.pb")))
    events = official.run(
        official.module.EventsV1Api(official.client).list_event_for_all_namespaces
    )
    expected = [item["eventTime"] is None for item in json.loads(body)["items"]]
    assert [event.event_time is None for event in events.items] == expected


def test_a_plain_field_that_an_older_server_lacks_is_none(official, server, handle):
    """Newer servers write `availableReplicas` even when it is zero."""
    raw = records.record(3, records.record(2, 0))
    server.answer(protobuf_answer(wire_replies.envelope("apps/v1", "StatefulSet", raw)))
    apps = official.module.AppsV1Api(official.client)
    status = official.run(apps.read_namespaced_stateful_set, "name", "shop").status
    assert (status.replicas, status.available_replicas) == (0, None)
