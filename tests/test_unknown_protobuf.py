"""Protobuf fields that the schema lacks, on their way through JSON and dicts."""

import base64
import json

import k8sfast
import pytest
from k8sfast import DecodeError
from k8sfast.api.admissionregistration.v1 import NamedRuleWithOperations
from k8sfast.api.apiextensions.v1 import JSONSchemaProps
from k8sfast.api.core import v1 as core
from k8sfast.api.meta.v1 import ObjectMeta

from tests.support.records import group, record

KEY = "_unknownProtobuf"
NEW = record(900, "from the future") + record(901, 7) + group(902, record(1, 1))


def text(data):
    return base64.b64encode(data).decode()


def without_key(value):
    if isinstance(value, dict):
        return {key: without_key(inner) for key, inner in value.items() if key != KEY}
    return [without_key(inner) for inner in value] if isinstance(value, list) else value


def quantity(name, *more):
    return record(1, record(1, name), record(2, record(1, "1"), *more))


# Each is a class, and its bytes with `new` somewhere in them.
PLACES = {
    "top": (core.Pod, lambda new: new),
    "child": (core.Pod, lambda new: record(2, record(10, "node"), new)),
    "element": (core.PodSpec, lambda new: record(2, record(1, "a")) + record(2, new)),
    "map value": (JSONSchemaProps, lambda new: record(29, record(1, "k"), record(2, new))),
    "inline": (core.Volume, lambda new: record(1, "v") + record(2, new) + new),
    "inline twice": (NamedRuleWithOperations, lambda new: record(2, record(2, new), new) + new),
    "time": (ObjectMeta, lambda new: record(8, record(1, 10**9), record(2, 0), new)),
    "zero time": (ObjectMeta, lambda new: record(8, record(1, -62135596800), new)),
    "int or string": (core.ServicePort, lambda new: record(4, record(2, 80), new)),
    "quantity": (core.ResourceRequirements, lambda new: quantity("a") + quantity("b", new)),
    "raw in a list": (
        JSONSchemaProps,
        lambda new: record(20, record(1, "1")) + record(20, record(1, "2"), new),
    ),
    "union": (JSONSchemaProps, lambda new: record(30, record(1, 1), record(2, new), new)),
}


@pytest.mark.parametrize(("cls", "build"), PLACES.values(), ids=PLACES)
def test_they_survive_json_wherever_they_stand(cls, build):
    obj, plain = cls.from_bytes(build(NEW)), cls.from_bytes(build(b"")).to_dict()
    assert obj.to_dict() == json.loads(obj.to_json())
    restored = cls.from_dict(obj.to_dict())
    assert restored == obj
    assert k8sfast.unknown_fields(restored) == k8sfast.unknown_fields(obj) != []
    assert KEY not in json.dumps(plain)
    assert without_key(obj.to_dict()) == plain
    assert obj.to_dict(unknown_fields=False) == plain
    assert json.loads(obj.to_json(unknown_fields=False)) == plain


def test_the_key_holds_the_records_in_the_message_that_has_them():
    assert core.Pod.from_bytes(record(2, NEW)).to_dict()["spec"][KEY] == text(NEW)
    volume = core.Volume.from_bytes(record(1, "v") + record(2, NEW))
    assert volume.to_dict() == {"name": "v", KEY: text(record(2, NEW))}


def test_equal_messages_print_the_same():
    first, second = record(900, 1), record(901, 2)
    assert core.Pod.from_bytes(second + first).to_dict()[KEY] == text(first + second)


def test_they_find_their_place_under_a_key_that_is_not_utf_8():
    resources = core.ResourceRequirements.from_bytes(quantity(b"\xff", record(900, 1)))
    restored = core.ResourceRequirements.from_dict(resources.to_dict())
    assert k8sfast.unknown_fields(restored) == [('limits["\ufffd"]', 900)]


def test_the_bytes_come_back_in_gos_order():
    # ObjectMeta has no field 16, and 17 is managedFields.
    data = ObjectMeta(name="a").to_bytes() + record(16, "x") + record(17, record(1, "m"))
    meta = ObjectMeta.from_dict(ObjectMeta.from_bytes(data).to_dict())
    assert meta.to_bytes().startswith(data[: -len(record(17, record(1, "m")))])


def test_every_reader_restores_them(tmp_path):
    pod = core.Pod.from_bytes(core.Pod().to_bytes() + NEW)
    (tmp_path / "pod.json").write_bytes(pod.to_json())
    for restored in (
        k8sfast.decode(pod.to_json()),
        k8sfast.from_dict(pod.to_dict()),
        *k8sfast.load_manifests(tmp_path / "pod.json"),
    ):
        assert k8sfast.encode(restored) == k8sfast.encode(pod)
        assert k8sfast.json_only_keys(restored) == []


def test_the_items_of_a_v1_list_carry_them():
    pod = core.Pod.from_bytes(record(2, NEW))
    from_protobuf = k8sfast.decode(k8sfast.encode(core.List(items=[pod])))
    from_json = k8sfast.decode(from_protobuf.to_json())
    for listed in (from_protobuf, from_json, k8sfast.decode(k8sfast.encode(from_json))):
        assert listed.to_dict()["items"] == [pod.to_dict()]
        assert listed.to_dict(unknown_fields=False)["items"] == [without_key(pod.to_dict())]
        assert listed.items == [pod]


def test_they_stand_beside_keys_that_only_json_has():
    document = {"apiVersion": "v1", "kind": "Pod", "spec": {"warp": 9, KEY: text(NEW)}}
    spec = k8sfast.decode(json.dumps(document).encode()).spec
    assert spec.to_dict() == {"containers": None} | document["spec"]
    assert spec.to_dict(unknown_fields=False) == {"containers": None, "warp": 9}


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ({KEY: text(NEW + record(11, 1))}, "hostNetwork"),
        ({KEY: text(record(11 + 2**32, 1))}, "hostNetwork"),
        ({KEY: text(record(14, NEW))}, "securityContext"),
        ({"volumes": [{KEY: text(record(2, record(1, record(1, "/"))))}]}, "hostPath"),
        ({"volumes": [{KEY: text(record(2, 1))}]}, "volumeSource"),
        ({"resources": {"limits": {"a": "2"}, KEY: text(quantity("a"))}}, "Quantity"),
        ({"resources": {KEY: text(record(1, record(1, "a"), record(2, NEW)))}}, "gone"),
        ({"volumes": [{"emptyDir": {KEY: text(record(2, NEW))}}]}, "gone"),
        ({KEY: text(record(0, '{"hostNetwork":true}'))}, "not a valid field number"),
        ({KEY: text(NEW[:5])}, "truncated"),
        ({KEY: "?"}, "base64"),
        ({KEY: 1}, "base64"),
    ],
)
def test_bytes_that_are_damaged_or_hide_a_known_field_are_refused(spec, cause):
    document = {"apiVersion": "v1", "kind": "Pod", "spec": spec}
    for read in (k8sfast.from_dict, lambda it: k8sfast.decode(json.dumps(it).encode())):
        with pytest.raises(DecodeError, match=f"{KEY}: .*{cause}"):
            read(document)
