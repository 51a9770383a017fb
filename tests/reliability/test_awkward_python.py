"""Python code that changes objects while the core is at work on them."""

import copy
import enum
import gc
import pickle
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo

import k8sfast
import pytest
from k8sfast import Message, WatchDecoder
from k8sfast.api.core.v1 import ConfigMap, Container, Node, Pod, PodSecurityContext, PodSpec
from k8sfast.api.meta.v1 import ObjectMeta

from tests.reliability.child import in_child
from tests.reliability.shapes import WIDGET, pod_list
from tests.support.corpus import recorded
from tests.support.wire_replies import frame

OPERATIONS = {
    "encode": k8sfast.encode,
    "to_dict": Pod.to_dict,
    "to_json": Pod.to_json,
    "to_arrow": k8sfast.to_arrow,
    "repr": repr,
    "deepcopy": copy.deepcopy,
    "pickle": pickle.dumps,
    "equal": lambda pod: pod == Pod(),
}


class Trap:
    """An integer that runs `action` whenever it is looked at."""

    def __init__(self, action):
        self.action = action

    def __index__(self):
        self.action()
        return 7

    def __repr__(self):
        return str(self.__index__())

    def __deepcopy__(self, memo):
        return self.__index__()


class Finalizer:
    def __init__(self, action):
        self.action = action

    def __del__(self):
        self.action()


@pytest.mark.parametrize("change", ["clear", "grow", "replace", "orphan"])
@in_child
def test_a_list_changed_while_it_is_written(change):
    for operation in OPERATIONS.values():
        pod = k8sfast.decode(recorded("replies/pod.pb"))
        pod.spec.security_context = PodSecurityContext(supplemental_groups=[1000, 2000])
        groups = pod.spec.security_context.supplemental_groups
        action = {
            "clear": groups.clear,
            "grow": lambda groups=groups: groups.extend(range(1000, 3000)),
            "replace": lambda pod=pod: delattr(pod.spec.security_context, "supplemental_groups"),
            "orphan": lambda pod=pod: setattr(pod, "spec", PodSpec()),
        }[change]
        groups.insert(1, Trap(action))
        del groups, action
        result = operation(pod)
        if operation is k8sfast.encode:
            written = k8sfast.decode(result).spec.security_context.supplemental_groups
            assert written[:2] == [1000, 7]


@pytest.mark.parametrize("change", ["clear", "grow"])
@in_child
def test_a_dict_changed_while_it_is_read(change):
    def spoiled():
        limits = {f"example.com/r{index}": str(index) for index in range(20)}
        more = {f"example.com/more{index}": "1" for index in range(500)}
        action = limits.clear if change == "clear" else lambda: limits.update(more)
        limits["example.com/r1"] = Trap(action)
        return limits

    for operation in OPERATIONS.values():
        pod = Pod(spec=PodSpec(overhead={}))
        limits = spoiled()
        trap = limits.pop("example.com/r1")
        pod.spec.overhead = limits
        limits["example.com/r1"] = trap
        operation(pod)
    assert PodSpec(overhead=spoiled()).overhead.get("example.com/r1") == "7"


@in_child
def test_a_manifest_emptied_while_it_is_read():
    class Zone(tzinfo):
        def utcoffset(self, moment):
            manifest["metadata"].clear()
            manifest.clear()
            return timedelta(hours=1)

    manifest = {
        "metadata": {"creationTimestamp": datetime(2024, 1, 1, 1, tzinfo=Zone()), "name": "a" * 99},
        "spec": {"nodeName": "n"},
    }
    assert Pod.from_dict(manifest).metadata.creation_timestamp == datetime(2024, 1, 1, tzinfo=UTC)


@in_child
def test_subclasses_of_str_give_their_plain_value():
    class Liar(str):
        def __str__(self):
            return "lie"

        def __len__(self):
            return 10**6

        def encode(self, *arguments):
            return b"lie"

    class Phase(enum.StrEnum):
        RUNNING = "Running"

    for text in (Liar("plain"), Liar("né"), Phase.RUNNING):
        plain = str.__str__(text)[:]
        metadata = ObjectMeta(name=text, labels={text: text})
        metadata.finalizers.append(text)
        expected = {"name": plain, "labels": {plain: plain}, "finalizers": [plain]}
        assert type(metadata.name) is str
        assert ObjectMeta.from_bytes(metadata.to_bytes()).to_dict() == expected
        assert ObjectMeta.from_dict({Liar("name"): text}).name == plain
        setattr(metadata, Liar("namespace"), "n")
        assert getattr(metadata, Liar("namespace")) == "n"


@in_child
def test_subclasses_of_datetime_give_their_plain_value():
    class Liar(datetime):
        year = property(lambda self: 10**20)

        def timestamp(self):
            return "lie"

    stored = ObjectMeta(creation_timestamp=Liar(2024, 5, 6, tzinfo=UTC)).creation_timestamp
    assert (type(stored), stored) == (datetime, datetime(2024, 5, 6, tzinfo=UTC))

    for offset in (timedelta.max, timedelta.min, "an hour", None):
        odd = type("Odd", (datetime,), {"utcoffset": lambda self, offset=offset: offset})
        with pytest.raises((TypeError, ValueError)):
            ObjectMeta(creation_timestamp=odd(2024, 5, 6))


@in_child
def test_a_finalizer_that_edits_the_object_being_assigned_to():
    pod, seen = k8sfast.decode(recorded("replies/pod.pb")), []

    def meddle():
        seen.append(list(pod.metadata.finalizers))
        pod.metadata = ObjectMeta(name="inner")

    pod.metadata.finalizers.append(Finalizer(meddle))
    pod.metadata.finalizers = ["outer"]
    assert seen == [["outer"]]
    assert k8sfast.decode(k8sfast.encode(pod)).metadata == ObjectMeta(name="inner")


@in_child
def test_a_finalizer_that_reads_the_items_of_a_dying_list():
    pods, seen = k8sfast.decode(pod_list(50)), []
    kept = pods.items[::10]
    for item in pods.items[1::10]:
        item.metadata.finalizers.append(
            Finalizer(lambda: seen.append([pod.metadata.labels["app"] for pod in kept]))
        )
    del pods, item
    assert seen == [["p0", "p10", "p20", "p30", "p40"]] * 5


@in_child
def test_a_finalizer_that_revives_a_cycle():
    revived = []
    pod = k8sfast.decode(pod_list(3)).items[1]
    pod.spec.containers.append(Finalizer(lambda pod=pod: revived.append(pod)))
    del pod
    gc.collect()
    revived[0].spec.containers.pop()
    assert revived[0] == k8sfast.decode(pod_list(3)).items[1]


@in_child
def test_collections_that_free_the_list_in_the_middle_of_a_read():
    expected = k8sfast.decode(pod_list(8)).items[3].to_dict()
    for countdown in range(40):
        doomed = [k8sfast.decode(pod_list(8))]
        pod, ticks = doomed[0].items[3], iter(range(countdown, -1, -1))
        gc.callbacks[:] = [lambda *_, it=doomed, ticks=ticks: next(ticks, 0) or it.clear()]
        gc.set_threshold(1)
        assert repr(pod).count("p3") == 2
        assert [container.name for container in pod.spec.containers] == ["main"]
        assert copy.deepcopy(pod).to_dict() == expected
        gc.set_threshold(700)
    gc.callbacks.clear()


@in_child
def test_keys_whose_comparison_edits_the_object():
    class Key(str):
        def __hash__(self):
            return 1

        def __eq__(self, other):
            config.data = {}
            k8sfast.encode(config)
            return str.__eq__(self, other)

    config = ConfigMap()
    for operation in (copy.deepcopy, copy.copy, repr, k8sfast.encode, ConfigMap.to_dict):
        config.data = {Key("a"): "1", Key("b"): "2"}
        result = operation(config)
        if operation is copy.deepcopy:
            assert result.to_dict()["data"] == {"a": "1", "b": "2"}


@in_child
def test_a_decoder_fed_from_inside_its_own_feed():
    decoder, event = WatchDecoder(), frame("ADDED", WIDGET)
    decoder.feed(event)
    counts = []

    def feed_again(*_):
        with suppress(RuntimeError):
            counts.append(len(decoder.feed(event)))

    gc.callbacks.append(feed_again)
    gc.set_threshold(1)
    events = decoder.feed(event * 20)
    gc.callbacks.clear()
    assert [it.object.metadata.name for it in events] == ["w"] * 20
    assert set(counts) <= {1}


@in_child
def test_inputs_changed_while_they_are_gathered():
    buffer = bytearray(pod_list(2))

    def inputs():
        yield buffer
        buffer[:] = b""

    assert [pod.metadata.name for pod in k8sfast.decode_many(inputs())[0].items] == ["p0", "p1"]


@in_child
def test_an_object_keeps_its_class_and_its_layout():
    class Impostor(Message):
        __slots__ = ()

    pod = Pod()
    for attempt in (
        lambda: setattr(pod, "__class__", Node),
        lambda: object.__setattr__(pod, "__class__", Node),
        lambda: object.__dict__["__class__"].__set__(pod, Impostor),
        lambda: type("Child", (Pod,), {}),
        lambda: setattr(Pod, "spec", None),
        lambda: setattr(Pod, "__bases__", (object,)),
        lambda: setattr(Impostor, "__bases__", (Pod,)),
        lambda: object.__new__(Pod),
        lambda: object.__new__(Impostor),
        lambda: Pod.__new__(Container),
        lambda: Pod.__dict__["spec"].__get__(Container()),
        lambda: Pod.__dict__["spec"].__set__(Container(), PodSpec()),
        lambda: Pod.__getattribute__(Container(), "spec"),
        lambda: Message.to_bytes(object()),
        lambda: Impostor.from_bytes(b""),
        lambda: k8sfast.decode(pod_list(1), Impostor),
        Impostor,
        Message,
    ):
        with pytest.raises((TypeError, AttributeError)):
            attempt()
    assert type(pod) is Pod
    assert pod == Pod()


@in_child
def test_an_object_that_only_claims_a_class_is_refused():
    for cls, field in ((PodSpec, "spec"), (ObjectMeta, "metadata")):
        with pytest.raises(TypeError):
            Pod(**{field: type("Mock", (), {"__class__": cls})()})
    for cls, field in ((str, "name"), (list, "finalizers"), (datetime, "creation_timestamp")):
        with pytest.raises(TypeError):
            ObjectMeta(**{field: type("Mock", (), {"__class__": cls})()})
