"""`from_dict`, and `decode` of JSON."""

import copy
import json
import pickle
import re
from datetime import UTC, datetime, timedelta, timezone

import k8sfast
import pytest
from k8sfast import DecodeError, EncodeError
from k8sfast.api.apiextensions.v1 import JSONSchemaProps
from k8sfast.api.apps.v1 import ControllerRevision, StatefulSet
from k8sfast.api.coordination.v1 import LeaseSpec
from k8sfast.api.core import v1 as core
from k8sfast.api.core.v1 import Pod, PodSpec
from k8sfast.api.events.v1 import Event
from k8sfast.api.meta.v1 import ObjectMeta, Status
from k8sfast.api.metrics.v1beta1 import NodeMetrics

from tests.support.upb import upb_class

NOON = datetime(2024, 2, 29, 12, tzinfo=UTC)
POD = {"kind": "Pod", "apiVersion": "v1"}


def decode_json(document):
    return k8sfast.decode(json.dumps(document).encode())


both_readers = pytest.mark.parametrize("read", [k8sfast.from_dict, decode_json])


@both_readers
def test_the_class_is_chosen_by_api_version_and_kind_wherever_they_stand(read):
    event = read({"reason": "Started", "kind": "Event", "apiVersion": "events.k8s.io/v1"})
    assert event == Event(reason="Started")
    assert type(read({"apiVersion": "v1", "kind": "Event"})) is core.Event
    status = read({"apiVersion": "apps/v1", "kind": "Status", "code": 404})
    assert (type(status), status.api_version, status.code) == (Status, "apps/v1", 404)


@both_readers
@pytest.mark.parametrize(
    ("document", "missing"), [({"apiVersion": "v1"}, "kind"), ({"kind": "Pod"}, "apiVersion")]
)
def test_a_missing_kind_or_api_version_is_named(read, document, missing):
    with pytest.raises(DecodeError, match=missing):
        read(document)


def test_any_class_reads_a_dict():
    assert Pod.from_dict({"metadata": {"name": "a"}}) == Pod(metadata=ObjectMeta(name="a"))
    assert core.Probe.from_dict({"httpGet": {"port": "http"}}).http_get.port == "http"
    with pytest.raises(DecodeError, match="Service"):
        Pod.from_dict({"kind": "Service"})


def test_the_object_shares_nothing_with_the_dict():
    document = POD | {"metadata": {"labels": {"a": "b"}, "finalizers": ["f"]}}
    before = copy.deepcopy(document)
    pod = k8sfast.from_dict(document)
    pod.metadata.labels.clear()
    pod.metadata.finalizers.clear()
    assert document == before


@both_readers
def test_null_is_an_absent_key(read):
    metadata = {"name": None, "creationTimestamp": None, "labels": None, "deletionTimestamp": None}
    pod = read(POD | {"metadata": metadata, "spec": {"priority": None}, "status": None})
    assert k8sfast.encode(pod) == k8sfast.encode(Pod())


@pytest.mark.parametrize(
    ("cls", "key", "value", "expected"),
    [
        (ObjectMeta, "creationTimestamp", "2024-02-29T13:30:00+01:30", NOON),
        (ObjectMeta, "creationTimestamp", "2024-02-29T12:00:00.75Z", NOON),
        (ObjectMeta, "creationTimestamp", NOON.astimezone(timezone(timedelta(hours=-8))), NOON),
        (LeaseSpec, "renewTime", "2024-02-29T12:00:00.000001Z", NOON.replace(microsecond=1)),
        (NodeMetrics, "window", "1m30.5s", timedelta(seconds=90.5)),
        (core.EmptyDirVolumeSource, "sizeLimit", "1.5Gi", "1536Mi"),
        (core.EmptyDirVolumeSource, "sizeLimit", " 1Gi ", "1Gi"),
        (core.EmptyDirVolumeSource, "sizeLimit", 0.5, "500m"),
        (core.EmptyDirVolumeSource, "sizeLimit", 1, "1"),
        (core.ResourceFieldSelector, "divisor", None, "0"),
        (core.ServicePort, "targetPort", "80", "80"),
        (core.ServicePort, "targetPort", 80, 80),
        (core.ServicePort, "port", 30.0, 30),
        (core.Secret, "data", {"k": "+/8="}, {"k": b"\xfb\xff"}),
        (ControllerRevision, "data", {"z": 1, "a": [None]}, b'{"z":1,"a":[null]}'),
        (ControllerRevision, "data", None, None),
        (JSONSchemaProps, "default", "text", b'"text"'),
        (JSONSchemaProps, "maximum", 3, 3.0),
        (JSONSchemaProps, "additionalProperties", True, True),
        (JSONSchemaProps, "items", [{}], [JSONSchemaProps()]),
    ],
)
def test_special_forms(cls, key, value, expected):
    obj = cls.from_bytes(cls.from_dict({key: value}).to_bytes())
    (name,) = (name for name in cls.__fields__ if name.replace("_", "") == key.lower())
    assert getattr(obj, name) == expected


def test_a_schema_in_place_of_a_bool_also_allows():
    data = JSONSchemaProps.from_dict({"additionalProperties": {}}).to_bytes()
    assert upb_class(JSONSchemaProps).FromString(data).additionalProperties.allows


def test_decode_compacts_embedded_json_and_keeps_its_numbers_and_order():
    text = b'{"kind":"ControllerRevision","apiVersion":"apps/v1","data":{"b": 1.50, "a":2}}'
    assert k8sfast.decode(text).data == b'{"b":1.50,"a":2}'


@both_readers
@pytest.mark.parametrize(
    ("body", "path"),
    [
        (
            {"spec": {"containers": [{}, {"env": [{"value": 8080}]}]}},
            r"containers\[1\]\.env\[0\]\.value",
        ),
        ({"spec": {"containers": {"name": "a"}}}, r"spec\.containers"),
        ({"spec": {"hostNetwork": "true"}}, r"spec\.hostNetwork"),
        ({"spec": {"priority": "1"}}, r"spec\.priority"),
        ({"spec": {"priority": 1.5}}, r"spec\.priority"),
        ({"spec": {"priority": True}}, r"spec\.priority"),
        ({"spec": {"priority": 2**31}}, r"spec\.priority"),
        ({"spec": {"overhead": {"cpu": "1 core"}}}, r"spec\.overhead.*cpu"),
        ({"spec": []}, "spec"),
        ({"metadata": {"labels": {"on": True}}}, r"metadata\.labels.*on"),
        ({"metadata": {"creationTimestamp": ""}}, r"metadata\.creationTimestamp"),
        ({"metadata": {"creationTimestamp": "2024-02-30T00:00:00Z"}}, "creationTimestamp"),
        ({"kind": "Secret", "data": {"key": "not base64!"}}, r"data.*key.*base64"),
    ],
)
def test_a_wrong_value_is_refused_with_its_json_path(read, body, path):
    with pytest.raises(DecodeError, match=path):
        read(POD | body)


@both_readers
@pytest.mark.parametrize("key", ["data", "stringData"])
@pytest.mark.parametrize(
    "value", [{"pin": 271828}, {"pin": 2718.28}, {"pin": True}, {"pin": [271828]}, 271828, "271828"]
)
def test_an_error_does_not_repeat_a_secret(read, key, value):
    with pytest.raises(DecodeError, match=key) as caught:
        read({"apiVersion": "v1", "kind": "Secret", key: value})
    assert not re.search("2718|true", str(caught.value))


@both_readers
def test_an_error_does_not_repeat_bad_base64(read):
    with pytest.raises(DecodeError) as caught:
        read({"apiVersion": "v1", "kind": "Secret", "data": {"password": "hunter2!"}})
    assert "hunter2" not in str(caught.value)


def test_a_blank_map_value_is_left_out_if_a_person_wrote_it():
    resources = {"limits": {"cpu": None, "memory": "1Gi"}, "requests": {"cpu": None}}
    document = POD | {"spec": {"nodeSelector": {"pool": None}, "resources": resources}}
    limits = core.ResourceRequirements(limits={"memory": "1Gi"})
    for strict in (True, False):
        assert k8sfast.from_dict(document, strict=strict) == Pod(spec=PodSpec(resources=limits))
    assert core.Secret.from_dict({"data": {"a": None, "b": ""}}).data == {"b": b""}
    # Go reads it as the zero value.
    assert decode_json(document).spec.node_selector == {"pool": ""}


def test_from_dict_keeps_unknown_keys_unless_it_is_strict():
    assert k8sfast.from_dict(FROM_THE_FUTURE, strict=False).to_dict() == FROM_THE_FUTURE
    spec = PodSpec.from_dict({"warp": 9, "priority": 3.0}, strict=False)
    assert (k8sfast.json_only_keys(spec), spec.priority) == (["warp"], 3)


@pytest.mark.parametrize(
    ("api_version", "kind", "body", "ending"),
    [
        ("v1", "Node", {"status": {"nodeInfo": {"hasWarpDrive": 1}}}, "in NodeSystemInfo"),
        ("v1", "Pod", {"spec": {"replicas": 1}}, "in PodSpec"),
        ("v1", "Event", {"regarding": {}}, "belongs to events.k8s.io/v1"),
        (
            "autoscaling/v2",
            "HorizontalPodAutoscaler",
            {"spec": {"targetCPUUtilizationPercentage": 80}},
            "belongs to autoscaling/v1",
        ),
        (
            "networking.k8s.io/v1",
            "Ingress",
            {"spec": {"defaultBackend": {"serviceName": "web"}}},
            "/v1beta1",
        ),
    ],
)
def test_a_key_that_is_no_slip_gets_its_version_or_no_hint(api_version, kind, body, ending):
    with pytest.raises(DecodeError) as caught:
        k8sfast.from_dict({"apiVersion": api_version, "kind": kind} | body)
    assert str(caught.value).endswith(ending)


def test_an_attribute_that_is_no_slip_gets_its_version_or_no_hint():
    with pytest.raises(AttributeError, match=r"belongs to events\.k8s\.io/v1$"):
        core.Event().regarding = None
    with pytest.raises(AttributeError, match=r"'replicas'$"):
        PodSpec().replicas = 1


@pytest.mark.parametrize(
    "document",
    [{"name": object()}, {1: "a"}, {"name": "\ud800"}, {"creationTimestamp": datetime(2024, 1, 1)}],
    ids=["object", "int key", "surrogate", "naive time"],
)
def test_from_dict_refuses_what_json_lacks(document):
    with pytest.raises(DecodeError):
        ObjectMeta.from_dict(document)


@pytest.mark.parametrize(
    ("key", "nearest"),
    [("imagePulPolicy", "imagePullPolicy"), ("Image", "image"), ("volume_mounts", "volumeMounts")],
)
def test_from_dict_refuses_an_unknown_key_and_names_the_nearest(key, nearest):
    with pytest.raises(DecodeError, match=r"spec\.containers\[0\]") as caught:
        k8sfast.from_dict(POD | {"spec": {"containers": [{key: "x"}]}})
    assert key in str(caught.value)
    assert nearest in str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        b'{"kind":"Pod","apiVersion":"v1"',
        b'{"kind":"Pod","apiVersion":"v1",}',
        b'{"kind":"Pod","apiVersion":"v1"} trailing',
        b'{"kind":"Pod","apiVersion":"v1","spec":{"priority":1.0}}',
        b'{"kind":"Pod","apiVersion":"v1","extra":' + b"[" * 100_000,
        b'{"kind":7,"apiVersion":"v1"}',
        b"[]",
    ],
    ids=range(7),
)
def test_decode_refuses_broken_json(text):
    with pytest.raises(DecodeError):
        k8sfast.decode(text)


def test_decode_takes_json_as_a_server_may_send_it():
    pod = k8sfast.decode(
        b' \n{"kind":"Pod","apiVersion":"v1","metadata":{"name":"\\u00e9"}}\n', Pod
    )
    assert k8sfast.decode_many([pod.to_json(), k8sfast.encode(pod)]) == [pod, pod]
    assert pod.metadata.name == "é"


@both_readers
def test_a_nested_objects_matching_kind_is_accepted_and_never_blocks_encode(read):
    claim = {"apiVersion": "v1", "kind": "PersistentVolumeClaim"}
    document = {"apiVersion": "apps/v1", "kind": "StatefulSet"}
    expected = StatefulSet()
    expected.spec.volume_claim_templates.append(core.PersistentVolumeClaim())
    stateful = read(document | {"spec": {"volumeClaimTemplates": [claim]}})
    assert k8sfast.encode(stateful) == k8sfast.encode(expected)
    pods = read({"apiVersion": "v1", "kind": "PodList", "items": [POD]})
    assert k8sfast.encode(pods) == k8sfast.encode(core.PodList(items=[Pod()]))


def test_a_nested_object_of_another_kind_is_refused():
    with pytest.raises(DecodeError, match=r"items\[0\].*Service"):
        core.PodList.from_dict({"items": [{"apiVersion": "v1", "kind": "Service"}]})


FROM_THE_FUTURE = POD | {
    "metadata": {"name": "web"},
    "spec": {
        "volumes": [{"name": "v", "warpDrive": {"factor": 9.5}}],
        "containers": [{"name": "main", "resources": {}, "mood": ["calm", None]}],
    },
    "status": {},
    "aura": None,
}


@pytest.mark.parametrize(
    "clone", [lambda o: o, copy.copy, copy.deepcopy, lambda o: pickle.loads(pickle.dumps(o))]
)
def test_decode_keeps_keys_that_the_schema_lacks(clone):
    pod = clone(decode_json(FROM_THE_FUTURE))
    assert pod.to_dict() == json.loads(pod.to_json()) == FROM_THE_FUTURE
    pod.spec.containers[0].name = "edited"
    expected = FROM_THE_FUTURE["spec"]["containers"][0] | {"name": "edited"}
    assert clone(pod).to_dict()["spec"]["containers"] == [expected]
    assert k8sfast.unknown_fields(pod) == []
    with pytest.raises(EncodeError, match=r"warpDrive|mood|aura"):
        k8sfast.encode(pod)


def test_protobuf_cannot_carry_such_a_key_and_says_where_it_is():
    container = decode_json(FROM_THE_FUTURE).spec.containers[0]
    pod = Pod(spec=PodSpec(containers=[core.Container(), container]))
    for write in (k8sfast.encode, Pod.to_bytes):
        with pytest.raises(EncodeError, match=r"spec\.containers\[1\].*mood"):
            write(pod)
    del pod.spec.containers[1]
    assert k8sfast.decode(k8sfast.encode(pod)) == pod


def test_parts_without_such_keys_still_encode():
    assert decode_json(FROM_THE_FUTURE).metadata.to_bytes() == ObjectMeta(name="web").to_bytes()


def test_such_keys_count_in_equality():
    assert decode_json(POD | {"aura": 1}) == decode_json(POD | {"aura": 1})
    assert decode_json(POD | {"aura": 1}) != decode_json(POD | {"aura": 2})
    assert decode_json(POD | {"aura": 1}) != Pod()


def test_a_null_that_go_prints_for_a_map_value_is_no_blank():
    manifest = {"apiVersion": "policy/v1", "kind": "PodDisruptionBudget"}
    budget = k8sfast.from_dict(manifest | {"status": {"disruptedPods": {"web": None}}})
    assert budget.status.disrupted_pods == {"web": None}
    assert k8sfast.from_dict(budget.to_dict()) == budget
