"""What reading, editing and building do to an object's bytes."""

import copy
import pickle

import k8sfast
import pytest
from k8sfast.api.core.v1 import (
    ConfigMap,
    ConfigMapList,
    Container,
    Pod,
    PodSpec,
    ServiceSpec,
    Volume,
)
from k8sfast.api.meta.v1 import Condition, ObjectMeta
from k8sfast.api.networking.v1 import NetworkPolicy

from tests.support import corpus
from tests.support.records import group, record, split, varint
from tests.support.reference import read_all
from tests.support.upb import envelope, needs_upb, open_envelope, upb_class

EMPTY_META = bytes.fromhex("0a00 1200 1a00 2200 2a00 3200 3800 4200")


def pod_from_the_future(name="web", image="web:1"):
    """A Pod with a field that the schema lacks at each depth."""
    container = record(1, "main") + record(2, image) + group(90, record(1, 1))
    volume = record(1, "v") + record(2, record(91, "new source"))
    meta = record(1, record(1, name), record(92, 7))
    spec = record(2, record(1, volume), record(2, container), record(93, "x"))
    return envelope("v1", "Pod", meta + spec + record(94, b"\xff"))


def test_a_new_object_has_gos_bytes():
    assert ObjectMeta().to_bytes() == EMPTY_META
    assert k8sfast.encode(ConfigMap()) == (
        b"k8s\0\x0a\x0f\x0a\x02v1\x12\x09ConfigMap\x12\x12\x0a\x10" + EMPTY_META + b"\x1a\0\x22\0"
    )


def test_reading_a_new_object_changes_nothing():
    for cls in (Pod, NetworkPolicy, ServiceSpec, Volume):
        obj = cls()
        read_all(obj)
        assert (obj.to_bytes(), obj.to_dict()) == (cls().to_bytes(), cls().to_dict())


@pytest.mark.parametrize("data", [pod_from_the_future(), envelope("v1", "Pod", b"")])
def test_nothing_that_only_looks_changes_the_bytes(data):
    pod = k8sfast.decode(data)
    for look in (read_all, repr, copy.copy, copy.deepcopy, Pod.to_dict, Pod.to_json, Pod().__eq__):
        look(pod)
        assert k8sfast.encode(pod) == data


def test_an_edit_changes_only_that_fields_bytes():
    pod = k8sfast.decode(pod_from_the_future())
    pod.metadata.name = "a longer name " * 20
    assert k8sfast.encode(pod) == pod_from_the_future(name="a longer name " * 20)
    read_all(pod)
    pod.spec.containers[0].image = ""
    assert k8sfast.encode(pod) == pod_from_the_future(name="a longer name " * 20, image="")


def test_an_edit_of_a_real_list_leaves_the_other_records_alone():
    data = corpus.recorded("lists/core.v1.pods.pb")
    pods = k8sfast.decode(data)
    pods.items[1].metadata.labels["seen"] = "yes"
    before, after = split(open_envelope(data)[2]), split(pods.to_bytes())
    assert [i for i, (a, b) in enumerate(zip(before, after, strict=True)) if a != b] == [2]
    assert split(before[2][2])[1:] == split(after[2][2])[1:]
    expected = upb_class(Pod).FromString(before[2][2])
    expected.metadata.labels["seen"] = "yes"
    assert upb_class(Pod).FromString(after[2][2]) == expected


def item(name):
    return record(2, record(1, record(1, name)))


LIST_META = record(1, record(2, "7"))
LIST_LAYOUTS = {
    "as Go writes it": LIST_META + item("a") + item("b"),
    "without metadata": item("a") + item("b"),
    "metadata last": item("a") + item("b") + LIST_META,
    "metadata between": item("a") + LIST_META + item("b"),
    "unknown first": LIST_META + record(90, "x") + item("a") + item("b"),
    "unknown between": LIST_META + item("a") + record(90, "x") + item("b"),
    "unknown last": LIST_META + item("a") + item("b") + record(90, "x"),
    "long length": LIST_META + item("a") + b"\x12" + varint(5, 1) + item("b")[2:],
    "long key": LIST_META + item("a") + varint(0x12, 1) + item("b")[1:],
}


@pytest.mark.parametrize("data", LIST_LAYOUTS.values(), ids=LIST_LAYOUTS)
@needs_upb
def test_a_list_of_any_layout_keeps_its_bytes_until_it_is_edited(data):
    listed = ConfigMapList.from_bytes(data)
    expected = upb_class("k8s.io.api.core.v1.ConfigMapList").FromString(data)
    read_all(listed)
    assert listed.to_bytes() == data
    for each in (listed, expected):
        each.items[1].metadata.name = "longer"
        del each.items[0]
    assert type(expected).FromString(listed.to_bytes()) == expected


def test_a_newly_set_field_stands_in_order_of_number():
    meta = ObjectMeta.from_bytes(record(1, "a") + record(5, "uid") + record(99, 1))
    meta.namespace = "ns"
    assert meta.to_bytes() == record(1, "a") + record(3, "ns") + record(5, "uid") + record(99, 1)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda o: pickle.loads(pickle.dumps(o))]
)
def test_unknown_fields_survive_copies_and_edits(clone):
    pod = k8sfast.decode(pod_from_the_future())
    pod.metadata.name = "edited"
    twin = clone(pod)
    twin.spec.containers[0].image = "web:2"
    assert k8sfast.encode(twin) == pod_from_the_future("edited", "web:2")


def test_unknown_fields_travel_with_a_child():
    container = k8sfast.decode(pod_from_the_future()).spec.containers[0]
    assert k8sfast.unknown_fields(PodSpec(init_containers=[Container(), container])) == [
        ("init_containers[1]", 90)
    ]


def test_unknown_fields_are_listed_with_their_paths():
    pod = k8sfast.decode(pod_from_the_future())
    expected = {
        ("", 94),
        ("metadata", 92),
        ("spec", 93),
        ("spec.containers[0]", 90),
        ("spec.volumes[0]", 91),
    }
    assert sorted(k8sfast.unknown_fields(pod)) == sorted(expected)
    pod.spec.containers.clear()
    assert set(k8sfast.unknown_fields(pod)) == expected - {("spec.containers[0]", 90)}
    assert k8sfast.unknown_fields(Pod()) == []


def test_a_dropped_field_appears_only_if_received_or_set():
    assert ObjectMeta().cluster_name == ""
    assert ObjectMeta(cluster_name="c").to_bytes() == EMPTY_META + record(15, "c")
    assert ObjectMeta(cluster_name="c").to_dict() == {"clusterName": "c"}
    received = ObjectMeta.from_bytes(EMPTY_META + record(15, ""))
    received.name = ""
    assert received.to_bytes() == EMPTY_META + record(15, "")


def test_a_dropped_message_appears_only_if_received_or_edited():
    assert "status" not in NetworkPolicy().to_dict()
    assert NetworkPolicy.from_bytes(record(3, b"")).to_dict()["status"] == {}
    policy = NetworkPolicy()
    policy.status.conditions.append(Condition(type="Ready"))
    assert (
        upb_class(NetworkPolicy).FromString(policy.to_bytes()).status.conditions[0].type == "Ready"
    )


def test_bad_utf8_reads_with_a_replacement_and_keeps_its_bytes():
    bad = b"a\xffb"
    containers = record(11, record(1, bad), record(2, bad)) + record(14, bad)
    meta = ObjectMeta.from_bytes(record(1, bad) + record(3, "ns") + containers)
    assert (meta.name, meta.finalizers) == ("a\ufffdb", ["a\ufffdb"])
    assert meta.labels == {"a\ufffdb": "a\ufffdb"}
    meta.namespace = "other"
    assert meta.to_bytes() == record(1, bad) + record(3, "other") + containers
    meta.name = meta.name
    assert meta.to_bytes() == record(1, "a\ufffdb") + record(3, "other") + containers


def test_map_keys_that_differ_only_in_bad_utf8_both_survive_an_edit():
    entries = b"".join(record(11, record(1, key), record(2, "v")) for key in (b"k\xfe", b"k\xff"))
    meta = ObjectMeta.from_bytes(entries)
    meta.labels["x"] = "y"
    assert meta.to_bytes() == entries + record(11, record(1, "x"), record(2, "y"))
