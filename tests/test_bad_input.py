"""Bad bytes and bad values get an error that names the cause."""

import base64
import gzip
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import k8sfast
import pytest
from k8sfast import DecodeError, EncodeError
from k8sfast.api.apiextensions.v1 import JSONSchemaProps
from k8sfast.api.core import v1 as core
from k8sfast.api.core.v1 import Container, Pod, PodList, PodSpec
from k8sfast.api.meta.v1 import ObjectMeta
from k8sfast.api.metrics.v1beta1 import NodeMetrics

from tests.support import corpus
from tests.support.records import END_GROUP, START_GROUP, record, tag
from tests.support.upb import envelope
from tests.support.wire_replies import MAGIC

POD = envelope("v1", "Pod", record(1, record(1, "web")))
NESTING_LIMIT = 256
NOT = 28  # The number of JSONSchemaProps.not.


def test_errors_are_value_errors():
    assert issubclass(DecodeError, ValueError)
    assert issubclass(EncodeError, ValueError)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (gzip.compress(POD, mtime=0), "gzip"),
        (b"<!DOCTYPE html><html><body>502 Bad Gateway</body></html>", "HTML"),
        (b"\r\n<html><head><title>403</title></head></html>", "HTML"),
        (b"404 page not found\n", "text.*404 page not found"),
        (b"k8s:enc:aescbc:v1:key1:\x8f\x01\xfe", "encrypted"),
        (b"\xd9\xd9\xf7\xa0", "CBOR"),
        (base64.b64encode(POD) + b"\n", "base64 of an object"),
        (b'"%b"' % base64.b64encode(b"k8s:enc:aescbc:v1:key1:"), "base64 of an object"),
        ((POD + b"\n").replace(b"\n", b"\r\n"), "terminal.*drop -t"),
        (POD.decode(errors="replace").encode("utf-16"), "saved as UTF-16"),
        (POD + b"\n", "final newline"),
        (b"/registry/pods/a/b\n" + POD + b"\n", "--print-value-only"),
        ('{"kind": "Pod"}'.encode("utf-16"), "JSON in UTF-16"),
        (b"[{}]", "JSON array"),
        (MAGIC + b"\n", "truncated"),
        (MAGIC, "envelope|magic"),
        (envelope("", "", b""), "kind"),
        (envelope("", "Pod", b""), "api_?version"),
        (record(1, record(1, "web"), record(7, 1)), "from_bytes"),
    ],
)
def test_what_is_not_an_object_is_named_for_what_it_is(data, cause):
    with pytest.raises(DecodeError, match=f"(?i){cause}"):
        k8sfast.decode(data)


@pytest.mark.parametrize("text", [b"hunter2", b"stringData: {password: hunter2}", b"a b=hunter2"])
def test_text_that_may_be_a_secret_is_not_repeated(text):
    with pytest.raises(DecodeError, match="plain text") as caught:
        k8sfast.decode(text)
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize("value", [271828, 2718.28, Decimal(271828), ["271828"], "271828\ud800"])
@pytest.mark.parametrize("name", ["data", "string_data"])
def test_no_error_of_assignment_or_encoding_shows_a_secrets_value(name, value):
    secret = core.Secret()
    getattr(secret, name)["pin"] = value
    for fail in (lambda: core.Secret(**{name: {"pin": value}}), secret.to_bytes, secret.to_json):
        with pytest.raises((TypeError, ValueError), match="pin") as caught:
            fail()
        assert "2718" not in str(caught.value)


def test_an_error_page_cannot_write_to_the_terminal():
    with pytest.raises(DecodeError) as caught:
        k8sfast.decode(b"upstream \x1b[2J failed " + b"x" * 10_000)
    assert "\x1b" not in str(caught.value)
    assert len(str(caught.value)) < 1000


@pytest.mark.parametrize("data", ["{}", None, 5, {"kind": "Pod"}])
def test_input_must_be_bytes_like(data):
    with pytest.raises(TypeError):
        k8sfast.decode(data)


def test_damage_deep_in_a_list_is_found_at_once_with_its_path_and_offset():
    damage = tag(3, 7)
    broken = record(1, record(1, "web"), record(13, record(1, "Job"), damage))
    data = envelope("v1", "PodList", record(2, b"") * 3 + record(2, broken))
    with pytest.raises(DecodeError, match=r"items\[3\]\.metadata\.owner_references\[0\]") as caught:
        k8sfast.decode(data)
    assert str(data.rindex(damage)) in str(caught.value)


def test_damage_in_the_last_item_of_a_large_list_is_found():
    items = record(2, record(1, record(1, "x" * 1700))) * 20_000
    with pytest.raises(DecodeError, match=r"items\[20000\]\.spec"):
        k8sfast.decode(envelope("v1", "PodList", items + record(2, record(2, tag(1, 7)))))


def test_a_reply_cut_anywhere_inside_its_object_is_refused():
    data = corpus.recorded("replies/pod.pb")
    for size in range(100, len(data) - 4):
        with pytest.raises(DecodeError):
            k8sfast.decode(data[:size])


def test_decode_many_names_the_index():
    with pytest.raises(DecodeError, match=r"\b17\b.*gzip"):
        k8sfast.decode_many([POD] * 17 + [gzip.compress(POD), POD])


@pytest.mark.parametrize(
    ("data", "cls", "found"),
    [
        (POD, core.Service, "Pod"),
        (POD, PodList, "Pod"),
        (envelope("events.k8s.io/v1", "Event", b""), core.Event, "events.k8s.io/v1"),
        (envelope("example.com/v1", "Widget", b""), Pod, "Widget"),
        (b'{"apiVersion":"v1","kind":"Service"}', Pod, "Service"),
    ],
)
def test_another_kind_than_the_one_asked_for_is_refused(data, cls, found):
    with pytest.raises(DecodeError, match=found):
        k8sfast.decode(data, cls)
    with pytest.raises(DecodeError, match=found):
        k8sfast.decode_many([data], cls)


@pytest.mark.parametrize(
    ("cls", "name", "value", "error"),
    [
        (ObjectMeta, "name", 5, TypeError),
        (ObjectMeta, "name", b"web", TypeError),
        (ObjectMeta, "name", "\ud800", ValueError),
        (ObjectMeta, "generation", "1", TypeError),
        (ObjectMeta, "generation", 1.0, TypeError),
        (ObjectMeta, "generation", True, TypeError),
        (ObjectMeta, "generation", 2**63, ValueError),
        (PodSpec, "priority", 2**31, ValueError),
        (PodSpec, "priority", -(2**31) - 1, ValueError),
        (PodSpec, "host_network", "false", TypeError),
        (PodSpec, "host_network", 1, TypeError),
        (ObjectMeta, "finalizers", "one", TypeError),
        (ObjectMeta, "finalizers", ["a", None], TypeError),
        (ObjectMeta, "labels", [("a", "b")], TypeError),
        (ObjectMeta, "labels", {"a": 1}, TypeError),
        (ObjectMeta, "labels", {1: "a"}, TypeError),
        (ObjectMeta, "creation_timestamp", datetime(2024, 1, 1), ValueError),
        (ObjectMeta, "creation_timestamp", "2024-01-01T00:00:00Z", TypeError),
        (ObjectMeta, "creation_timestamp", datetime(2024, 1, 1, tzinfo=UTC).date(), TypeError),
        (NodeMetrics, "window", 30, TypeError),
        (NodeMetrics, "window", timedelta.max, ValueError),
        (Pod, "metadata", {"name": "web"}, TypeError),
        (Pod, "metadata", PodSpec(), TypeError),
        (PodSpec, "containers", [core.Volume()], TypeError),
        (core.Secret, "data", {"password": "text"}, TypeError),
        (core.ServicePort, "target_port", 8.5, TypeError),
        (core.ServicePort, "target_port", 2**31, ValueError),
        (core.EmptyDirVolumeSource, "size_limit", "1GB", ValueError),
        (core.EmptyDirVolumeSource, "size_limit", "", ValueError),
        (core.EmptyDirVolumeSource, "size_limit", Decimal("NaN"), ValueError),
        (core.ResourceRequirements, "limits", {"cpu": "lots"}, ValueError),
        (JSONSchemaProps, "additional_properties", "yes", TypeError),
    ],
    ids=lambda value: getattr(value, "__name__", None) or ascii(value),
)
def test_a_wrong_value_is_refused_at_assignment_and_changes_nothing(cls, name, value, error):
    with pytest.raises(error, match=name):
        cls(**{name: value})
    obj = cls()
    with pytest.raises(error, match=name):
        setattr(obj, name, value)
    assert obj == cls()


def test_a_misspelt_field_is_refused():
    with pytest.raises(TypeError, match=r"nodeName.*node_name"):
        PodSpec(nodeName="a")
    with pytest.raises(AttributeError, match="node_nam"):
        PodSpec().node_nam = "a"
    with pytest.raises(AttributeError, match="node_nam"):
        _ = PodSpec().node_nam
    with pytest.raises(TypeError, match=r"keyword|positional"):
        ObjectMeta("web")


@pytest.mark.parametrize(
    ("spoil", "path"),
    [
        (lambda pod: pod.spec.containers.append("web"), r"spec\.containers\[1\]"),
        (lambda pod: pod.spec.containers.append(None), r"spec\.containers\[1\]"),
        (lambda pod: pod.spec.containers.append(core.Volume()), r"spec\.containers\[1\]"),
        (lambda pod: pod.spec.containers[0].args.append(8080), r"spec\.containers\[0\]\.args\[0\]"),
        (lambda pod: pod.metadata.finalizers.append("\ud800"), r"metadata\.finalizers\[0\]"),
        (lambda pod: pod.metadata.labels.update(port=80), r"metadata\.labels.*port"),
        (lambda pod: pod.metadata.labels.update({80: "port"}), r"metadata\.labels"),
        (lambda pod: pod.spec.overhead.update(cpu="lots"), r"spec\.overhead.*cpu"),
    ],
)
@pytest.mark.parametrize("write", [k8sfast.encode, PodList.to_dict, PodList.to_json])
@pytest.mark.parametrize("decoded", [False, True])
def test_a_wrong_element_is_found_on_the_way_out(spoil, path, write, decoded):
    pods = PodList(items=[Pod(), Pod(spec=PodSpec(containers=[Container()]))])
    pods = k8sfast.decode(k8sfast.encode(pods)) if decoded else pods
    spoil(pods.items[1])
    with pytest.raises(EncodeError, match=rf"items\[1\]\.{path}"):
        write(pods)


def test_only_a_kind_has_an_envelope():
    with pytest.raises((TypeError, EncodeError), match="to_bytes"):
        k8sfast.encode(PodSpec())
    with pytest.raises(TypeError):
        k8sfast.encode({"kind": "Pod"})


def test_encode_many_names_the_index():
    bad = Pod()
    bad.metadata.finalizers.append(1)
    with pytest.raises(EncodeError, match=r"\b17\b.*metadata\.finalizers"):
        k8sfast.encode_many([Pod()] * 17 + [bad])


def nested(depth, wrap, innermost):
    for _ in range(depth):
        innermost = wrap(innermost)
    return innermost


def test_nesting_up_to_the_limit_works():
    data = nested(NESTING_LIMIT, lambda inner: record(NOT, inner), b"")
    document = nested(NESTING_LIMIT, lambda inner: {"not": inner}, {})
    built = nested(NESTING_LIMIT, lambda inner: JSONSchemaProps(not_=inner), JSONSchemaProps())
    decoded = JSONSchemaProps.from_bytes(data)
    assert decoded.to_dict() == built.to_dict() == document
    assert decoded == built == JSONSchemaProps.from_dict(document)
    assert JSONSchemaProps.from_bytes(built.to_bytes()) == decoded


@pytest.mark.parametrize("depth", [NESTING_LIMIT + 1, 5000])
def test_deeper_nesting_is_refused(depth):
    with pytest.raises(DecodeError, match="256"):
        JSONSchemaProps.from_bytes(nested(depth, lambda inner: record(NOT, inner), b""))
    with pytest.raises(DecodeError, match="256"):
        JSONSchemaProps.from_dict(nested(depth, lambda inner: {"not": inner}, {}))
    built = nested(depth, lambda inner: JSONSchemaProps(not_=inner), JSONSchemaProps())
    for write in (built.to_bytes, built.to_dict, built.to_json):
        with pytest.raises(EncodeError, match="256"):
            write()


def test_untouched_bytes_cannot_be_nested_past_the_limit():
    deep = JSONSchemaProps.from_bytes(nested(NESTING_LIMIT, lambda inner: record(NOT, inner), b""))
    with pytest.raises((EncodeError, DecodeError), match="256"):
        JSONSchemaProps.from_bytes(JSONSchemaProps(not_=deep).to_bytes())


def test_deep_unknown_groups_do_not_overflow_the_stack():
    with pytest.raises(DecodeError):
        Pod.from_bytes(tag(99, START_GROUP) * 1_000_000 + tag(99, END_GROUP))


def test_a_cycle_is_refused():
    schema = JSONSchemaProps()
    schema.all_of += [schema, schema]
    for write in (schema.to_bytes, schema.to_dict, schema.to_json):
        with pytest.raises(EncodeError, match=r"cycle|itself"):
            write()
    document = {}
    document["not"] = document
    with pytest.raises(DecodeError):
        JSONSchemaProps.from_dict(document)
