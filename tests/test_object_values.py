"""Fields whose Python value is not a message: times, quantities, raw JSON and unions."""

import json
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal

import k8sfast
import pytest
from k8sfast.api.apiextensions.v1 import JSONSchemaProps
from k8sfast.api.apps.v1 import ControllerRevision
from k8sfast.api.authentication.v1 import UserInfo
from k8sfast.api.coordination.v1 import LeaseSpec
from k8sfast.api.core import v1 as core
from k8sfast.api.meta.v1 import APIResource, ManagedFieldsEntry, ObjectMeta
from k8sfast.api.metrics.v1beta1 import NodeMetrics
from k8sfast.api.resource import Quantity

from tests.support.records import record
from tests.support.upb import upb_class

NOON = datetime(2024, 2, 29, 12, tzinfo=UTC)
NOON_SECONDS = 1709208000


def again(obj):
    return type(obj).from_bytes(obj.to_bytes())


def seen_by_upb(obj):
    return upb_class(type(obj)).FromString(obj.to_bytes())


def created(*parts):
    return ObjectMeta.from_bytes(record(8, *parts))


def test_a_time_reads_as_aware_utc_and_ignores_nanos():
    time = created(record(1, NOON_SECONDS), record(2, 5000)).creation_timestamp
    assert (time, time.tzinfo) == (NOON, UTC)


def test_a_time_with_an_offset_and_a_fraction_is_written_in_whole_seconds():
    local = datetime(2024, 2, 29, 17, 30, 0, 999999, tzinfo=timezone(timedelta(hours=5.5)))
    meta = ObjectMeta(creation_timestamp=local)
    assert meta.to_bytes().endswith(record(8, record(1, NOON_SECONDS), record(2, 0)))
    assert meta.creation_timestamp.utcoffset() == timedelta()
    assert meta == again(meta)


def test_micro_time_keeps_whole_microseconds():
    lease = LeaseSpec.from_bytes(record(4, record(1, NOON_SECONDS), record(2, 123456789)))
    assert lease.renew_time == NOON.replace(microsecond=123456)
    before_1970 = LeaseSpec(renew_time=datetime(1969, 12, 31, 23, 59, 59, 500000, tzinfo=UTC))
    assert before_1970.to_bytes() == record(4, record(1, -1), record(2, 500000000))


def test_gos_zero_time_is_none_and_1970_is_not():
    assert created(b"").creation_timestamp is None
    assert created(record(1, -62135596800), record(2, 0)).creation_timestamp is None
    epoch = created(record(1, 0), record(2, 0))
    assert epoch.creation_timestamp == datetime(1970, 1, 1, tzinfo=UTC)
    epoch.creation_timestamp = None
    assert epoch.to_bytes() == record(8, b"")


@pytest.mark.parametrize(
    ("seconds", "reads", "text"),
    [
        (-62167219200, datetime.min, "0000-01-01T00:00:00Z"),
        (253402300800, datetime.max, "10000-01-01T00:00:00Z"),
    ],
)
def test_extreme_times_are_clamped_only_in_python(seconds, reads, text):
    time = record(1, seconds) + record(2, 0)
    meta = created(time)
    assert meta.creation_timestamp == reads.replace(tzinfo=UTC)
    meta.name = "edited"
    assert meta.to_bytes() == record(1, "edited") + record(8, time)
    assert meta.to_dict()["creationTimestamp"] == text
    assert json.loads(meta.to_json())["creationTimestamp"] == text


def test_a_duration_is_a_timedelta():
    metrics = NodeMetrics(window=timedelta(seconds=-1.5))
    assert seen_by_upb(metrics).window.duration == -1_500_000_000
    assert again(metrics).window == timedelta(seconds=-1.5)
    assert NodeMetrics().window == timedelta()


@pytest.mark.parametrize("value", [0, 80, -1, "", "80", "http"])
def test_int_or_string_keeps_its_type(value):
    result = again(core.ServicePort(target_port=value)).target_port
    assert (result, type(result)) == (value, type(value))


def test_absent_special_values_read_as_gos_zero():
    assert core.ServicePort().target_port == 0
    assert core.ResourceFieldSelector().divisor == "0"
    assert core.ResourceFieldSelector().to_bytes().endswith(record(3, record(1, "0")))
    assert core.EmptyDirVolumeSource().size_limit is None


@pytest.mark.parametrize(
    ("assigned", "reads", "written"),
    [
        ("1.5Gi", "1.5Gi", "1536Mi"),
        ("0.1", "0.1", "100m"),
        ("1.500", "1.500", "1.500"),
        (2, "2", "2"),
        (1000, "1k", "1k"),
        (Decimal("0.25"), "250m", "250m"),
    ],
)
def test_a_quantity_is_text_and_is_written_as_go_would(assigned, reads, written):
    source = core.EmptyDirVolumeSource(size_limit=assigned)
    assert (source.size_limit, seen_by_upb(source).sizeLimit.string) == (reads, written)
    assert source.to_dict() == {"sizeLimit": written}
    resources = core.ResourceRequirements(limits={"cpu": assigned})
    assert resources.limits == {"cpu": reads}
    resources.requests["cpu"] = assigned
    assert again(resources).limits == again(resources).requests == {"cpu": written}


def test_converting_quantities_leaves_the_callers_dict_alone():
    limits = {"cpu": 2}
    assert core.ResourceRequirements(limits=limits).limits == {"cpu": "2"}
    assert limits == {"cpu": 2}


def test_a_received_quantity_keeps_its_bytes():
    data = record(2, record(1, "1024Mi"))
    source = core.EmptyDirVolumeSource.from_bytes(data)
    assert (source.size_limit, source.to_bytes()) == ("1024Mi", data)
    assert source.to_dict() == {"sizeLimit": "1Gi"}


def test_bytes_fields_are_bytes():
    assert again(core.Secret(data={"k": b"\0\xff", "e": b""})).data == {"k": b"\0\xff", "e": b""}
    assert core.RangeAllocation().data == b""
    assert not seen_by_upb(core.RangeAllocation()).HasField("data")
    assert seen_by_upb(core.RangeAllocation(data=b"")).HasField("data")


def test_string_list_wrappers_are_live_lists():
    user = again(UserInfo(extra={"scopes": ["a"], "none": []}))
    user.extra["scopes"].append("b")
    assert again(user).extra == {"scopes": ["a", "b"], "none": []}
    resource = APIResource.from_bytes(b"")
    resource.verbs.append("get")
    assert seen_by_upb(resource).verbs.items == ["get"]


@pytest.mark.parametrize(
    ("assigned", "reads"),
    [
        (b'{"a": 1}', b'{"a": 1}'),
        ({"a": [1, None, "é"]}, '{"a":[1,null,"é"]}'.encode()),
        ([1.5, True], b"[1.5,true]"),
        (False, b"false"),
        (3, b"3"),
        (None, None),
    ],
)
def test_raw_fields_take_bytes_or_a_json_value(assigned, reads):
    for obj, name in (
        (ControllerRevision(), "data"),
        (ManagedFieldsEntry(), "fields_v1"),
        (JSONSchemaProps(), "default"),
    ):
        setattr(obj, name, assigned)
        assert getattr(obj, name) == getattr(again(obj), name) == reads


def test_a_raw_field_refuses_a_bare_string_and_what_json_lacks():
    for value in ('{"a":1}', {"a": {1, 2}}, float("nan")):
        with pytest.raises((TypeError, ValueError), match="data"):
            ControllerRevision(data=value)


def test_a_raw_field_is_ready_for_decode():
    pod = core.Pod(metadata=ObjectMeta(name="inner"))
    for raw in (k8sfast.encode(pod), pod.to_json()):
        assert k8sfast.decode(again(ControllerRevision(data=raw)).data) == pod


def test_schema_unions_are_python_unions():
    text = JSONSchemaProps(type="string")
    schema = JSONSchemaProps(
        additional_properties=text,
        additional_items=False,
        items=[text, text],
        dependencies={"a": ["b"], "c": text},
    )
    seen = seen_by_upb(schema)
    assert (seen.additionalProperties.allows, seen.additionalItems.allows) == (True, False)
    assert (len(seen.items.jSONSchemas), seen.dependencies["a"].property) == (2, ["b"])
    result = again(schema)
    assert (result.additional_properties, result.items) == (text, [text, text])
    assert (result.additional_items, result.dependencies) == (False, {"a": ["b"], "c": text})


def test_an_edit_inside_a_union_is_kept():
    text = JSONSchemaProps(type="string")
    schema = again(JSONSchemaProps(items=text, dependencies={"a": ["b"]}))
    schema.items.format = "byte"
    schema.dependencies["a"].append("c")
    seen = seen_by_upb(schema)
    assert (seen.items.schema.format, seen.dependencies["a"].property) == ("byte", ["b", "c"])


def test_an_edit_inside_a_union_keeps_its_unknown_fields():
    def schema_bytes(type_name):
        return record(30, record(1, 1), record(2, record(5, type_name)), record(9, 2))

    schema = JSONSchemaProps.from_bytes(schema_bytes("string"))
    schema.additional_properties.type = "object"
    assert schema.to_bytes() == schema_bytes("object")


@pytest.mark.parametrize("number", [10**21, Decimal("5e24"), -(10**30)])
def test_a_number_beyond_the_largest_suffix_keeps_its_value(number):
    source = again(core.EmptyDirVolumeSource(size_limit=number))
    assert k8sfast.parse_quantity(source.size_limit) == number


def test_the_quantity_class_writes_only_what_can_be_read_back():
    assert Quantity().to_bytes() == record(1, "0")
    with pytest.raises(ValueError, match="lots"):
        Quantity(string="lots").to_bytes()
