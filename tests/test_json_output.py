"""`to_dict` and `to_json` print what Go prints."""

import json
from datetime import UTC, datetime, timedelta

import k8sfast
import pytest
from k8sfast.api.apiextensions.v1 import JSONSchemaProps
from k8sfast.api.apps.v1 import ControllerRevision, Deployment, StatefulSet
from k8sfast.api.authentication.v1 import UserInfo
from k8sfast.api.certificates.v1 import CertificateSigningRequestSpec
from k8sfast.api.coordination.v1 import LeaseSpec
from k8sfast.api.core import v1 as core
from k8sfast.api.meta import v1 as meta
from k8sfast.api.meta.v1 import ObjectMeta
from k8sfast.api.metrics.v1beta1 import NodeMetrics
from k8sfast.api.policy.v1 import Eviction

from tests.support import corpus
from tests.support.records import record
from tests.support.upb import envelope

NOON = datetime(2024, 2, 29, 12, tzinfo=UTC)
TEXT = JSONSchemaProps(type="string")

PRINTED = [
    (
        core.Pod(),
        '{"kind":"Pod","apiVersion":"v1","metadata":{},"spec":{"containers":null},"status":{}}',
    ),
    (core.PodList(), '{"kind":"PodList","apiVersion":"v1","metadata":{},"items":[]}'),
    (core.Container(), '{"name":"","resources":{}}'),
    (core.ServicePort(), '{"port":0,"targetPort":0}'),
    (core.ServicePort(target_port="80"), '{"port":0,"targetPort":"80"}'),
    (core.PodCondition(), '{"type":"","status":"","lastProbeTime":null,"lastTransitionTime":null}'),
    (core.SecurityContext(privileged=False, run_as_user=0), '{"privileged":false,"runAsUser":0}'),
    (core.Volume(empty_dir=core.EmptyDirVolumeSource()), '{"name":"","emptyDir":{}}'),
    (core.SecretKeySelector(name="s", key="k"), '{"name":"s","key":"k"}'),
    (core.ResourceFieldSelector(), '{"resource":"","divisor":"0"}'),
    (core.DaemonEndpoint(port=1), '{"Port":1}'),
    (ObjectMeta(generation=2**63 - 1), '{"generation":9223372036854775807}'),
    (ObjectMeta(labels={"b": "", "a": "", "B": ""}), '{"labels":{"B":"","a":"","b":""}}'),
    (ObjectMeta(creation_timestamp=NOON), '{"creationTimestamp":"2024-02-29T12:00:00Z"}'),
    (ObjectMeta.from_bytes(record(9, b"")), '{"deletionTimestamp":null}'),
    (LeaseSpec(renew_time=NOON), '{"renewTime":"2024-02-29T12:00:00.000000Z"}'),
    (ObjectMeta(name="<a>&é𝄞\u2028\u2029"), r'{"name":"\u003ca\u003e\u0026é𝄞\u2028\u2029"}'),
    (ObjectMeta(name='"\\\n\r\t\0\x1f\x7f/'), r'{"name":"\"\\\n\r\t\u0000\u001f' '\x7f/"}'),
    (CertificateSigningRequestSpec(), '{"request":null,"signerName":""}'),
    (CertificateSigningRequestSpec(request=b""), '{"request":"","signerName":""}'),
    (CertificateSigningRequestSpec(request=b"\xfb\xff"), '{"request":"+/8=","signerName":""}'),
    (UserInfo(extra={"a": [], "b": ["c"]}), '{"extra":{"a":[],"b":["c"]}}'),
    (meta.ManagedFieldsEntry(fields_v1=b'{ "f:a" : {} }'), '{"fieldsV1":{"f:a":{}}}'),
    (meta.ManagedFieldsEntry.from_bytes(record(7, b"")), '{"fieldsV1":null}'),
    (JSONSchemaProps(default=b'"<"'), r'{"default":"\u003c"}'),
    (JSONSchemaProps(enum=[b"1", None]), '{"enum":[1,null]}'),
    (JSONSchemaProps(ref="#", schema="s"), '{"$schema":"s","$ref":"#"}'),
    (JSONSchemaProps(x_kubernetes_int_or_string=True), '{"x-kubernetes-int-or-string":true}'),
    (JSONSchemaProps(maximum=100.0, minimum=0.5), '{"maximum":100,"minimum":0.5}'),
    (JSONSchemaProps(maximum=1e21, minimum=1e-7), '{"maximum":1e+21,"minimum":1e-7}'),
    (JSONSchemaProps(additional_properties=False), '{"additionalProperties":false}'),
    (JSONSchemaProps(additional_properties=TEXT), '{"additionalProperties":{"type":"string"}}'),
    (JSONSchemaProps(items=TEXT), '{"items":{"type":"string"}}'),
    (JSONSchemaProps(items=[TEXT]), '{"items":[{"type":"string"}]}'),
    (JSONSchemaProps(dependencies={"a": ["b"]}), '{"dependencies":{"a":["b"]}}'),
    (
        Eviction(delete_options=meta.DeleteOptions()),
        '{"kind":"Eviction","apiVersion":"policy/v1","metadata":{},"deleteOptions":{}}',
    ),
]


@pytest.mark.parametrize(("obj", "text"), PRINTED, ids=[ascii(text) for _, text in PRINTED])
def test_gos_text(obj, text):
    for twin in (obj, type(obj).from_bytes(obj.to_bytes())):
        assert twin.to_json() == text.encode()
        assert repr(twin.to_dict()) == repr(json.loads(text))


@pytest.mark.parametrize(
    ("nanoseconds", "text"),
    [(0, "0s"), (1500, "1.5µs"), (60 * 10**9, "1m0s"), (3723_500_000_000, "1h2m3.5s")],
)
def test_durations(nanoseconds, text):
    metrics = NodeMetrics.from_bytes(record(3, record(1, nanoseconds)))
    assert metrics.window == timedelta(microseconds=nanoseconds // 1000)
    assert metrics.to_dict()["window"] == text


@pytest.mark.parametrize(("bad", "count"), [(b"\xff", 1), (b"\xe2\x82", 2), (b"\xed\xa0\x80", 3)])
def test_each_byte_that_is_not_utf8_prints_as_a_replacement(bad, count):
    damaged = ObjectMeta.from_bytes(record(1, "a", bad, "b"))
    assert (
        damaged.to_dict() == json.loads(damaged.to_json()) == {"name": "a" + "\ufffd" * count + "b"}
    )


def test_verbs_are_null_when_absent_and_a_list_when_empty():
    assert meta.APIResource.from_bytes(b"").to_dict()["verbs"] is None
    assert meta.APIResource.from_bytes(record(4, b"")).to_dict()["verbs"] == []


def test_a_meta_kind_prints_the_api_version_that_it_came_with():
    assert k8sfast.decode(envelope("apps/v1", "Status", b"")).to_dict()["apiVersion"] == "apps/v1"
    assert "apiVersion" not in k8sfast.decode(envelope("", "APIVersions", b"")).to_dict()


def test_volume_claim_templates_have_their_kind():
    stateful = StatefulSet()
    stateful.spec.volume_claim_templates.append(core.PersistentVolumeClaim())
    (claim,) = stateful.to_dict()["spec"]["volumeClaimTemplates"]
    assert list(claim.items())[:2] == [("kind", "PersistentVolumeClaim"), ("apiVersion", "v1")]


def test_a_list_item_has_its_kind_only_when_converted_alone():
    pods = k8sfast.decode(corpus.recorded("lists/core.v1.pods.pb"))
    expected = json.loads(corpus.recorded("lists/core.v1.pods.json"))["items"][0]
    assert pods.items[0].to_dict() == {"kind": "Pod", "apiVersion": "v1"} | expected
    assert pods.to_dict()["items"][0] == expected


def test_edits_show():
    pod = k8sfast.decode(corpus.recorded("replies/pod.pb"))
    expected = json.loads(corpus.recorded("replies/pod.json"))
    pod.spec.containers[0].image = expected["spec"]["containers"][0]["image"] = "web:2"
    pod.metadata.labels["seen"] = expected["metadata"].setdefault("labels", {})["seen"] = "yes"
    pod.metadata.managed_fields.clear()
    del expected["metadata"]["managedFields"]
    assert pod.to_dict() == json.loads(pod.to_json()) == expected


def mutable_parts(value):
    if isinstance(value, dict | list):
        yield id(value)
        for member in value.values() if isinstance(value, dict) else value:
            yield from mutable_parts(member)


def test_returned_dicts_share_no_mutable_part():
    pods = k8sfast.decode(corpus.recorded("lists/core.v1.pods.pb"))
    pods.items[1].metadata = pods.items[0].metadata
    held = [pods.to_dict(), pods.to_dict(), pods.items[0].metadata.labels]
    parts = list(mutable_parts(held))
    assert len(parts) == len(set(parts))


def test_leaving_managed_fields_out_spares_look_alikes_and_the_object():
    entry = meta.ManagedFieldsEntry(manager="m")
    deployment = Deployment(
        metadata=ObjectMeta(managed_fields=[entry], labels={"managedFields": ""})
    )
    assert deployment.to_dict(managed_fields=False)["metadata"] == {"labels": {"managedFields": ""}}
    assert deployment.to_dict()["metadata"]["managedFields"] == [{"manager": "m"}]


def test_embedded_json_keeps_its_numbers_and_key_order():
    raw = b'{"z":123456789012345678901234567890,"a":[1.0,-2e3,"\\u00e9\\ud834\\udd1e"]}'
    revision = ControllerRevision(data=raw)
    assert repr(revision.to_dict()["data"]) == repr(json.loads(raw))
    assert raw in revision.to_json()


@pytest.mark.parametrize(
    ("obj", "path"),
    [
        (ControllerRevision(data=b"{not json"), "data"),
        (ControllerRevision(data=b'{"a":1} trailing'), "data"),
        (ControllerRevision(data=b""), "data"),
        (ControllerRevision(data=k8sfast.encode(core.Pod())), "data"),
        (ControllerRevision(data=b"[" * 100_000), "data"),
        (core.ServicePort.from_bytes(record(4, record(1, 2))), "target_?[pP]ort"),
        (JSONSchemaProps(maximum=float("inf")), "maximum"),
    ],
    ids=range(7),
)
def test_what_json_cannot_show_is_an_error_with_its_path(obj, path):
    for convert in (obj.to_dict, obj.to_json):
        with pytest.raises(k8sfast.EncodeError, match=path):
            convert()
