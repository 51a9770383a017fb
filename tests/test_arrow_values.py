"""The types and values of `to_arrow`'s columns, against upb and the API server's own JSON."""

import io
import json
import random
from datetime import UTC, datetime, timedelta

import k8sfast
import pytest
from k8sfast.api.apps.v1 import ControllerRevision
from k8sfast.api.core.v1 import ConfigMap, Container, Pod, PodSecurityContext, Service
from k8sfast.api.events.v1 import Event
from k8sfast.api.meta.v1 import ManagedFieldsEntry, ObjectMeta

from tests.support import corpus, upb
from tests.support.random_messages import go_bytes, random_message
from tests.support.records import group, record, varint
from tests.support.tables import column, expected_row, rows, table

pa = pytest.importorskip("pyarrow")
parquet = pytest.importorskip("pyarrow.parquet")

KINDS = sorted(name for name, message in upb.schema().items() if message.kind)
LISTS = corpus.files("cluster-*/lists/*.pb.gz")


def event(*records):
    return upb.envelope("events.k8s.io/v1", "Event", b"".join(records))


@pytest.mark.parametrize("path", LISTS, ids=corpus.label)
def test_a_recorded_list_is_what_upb_reads(path):
    data = corpus.read(path)
    decoded = k8sfast.decode(data)
    items = upb.upb_class(type(decoded)).FromString(upb.open_envelope(data)[2]).items
    from_bytes = table(data)
    assert from_bytes.to_pylist(maps_as_pydicts="strict") == [expected_row(it) for it in items]
    assert from_bytes.column_names == list(decoded.items[0].__fields__)
    assert table(decoded).equals(from_bytes)
    assert table(k8sfast.encode_many(decoded.items)).equals(from_bytes)


def test_paths_give_what_the_servers_json_has():
    pods = json.loads(corpus.recorded("lists/core.v1.pods.json"))["items"]
    containers = [pod["spec"]["containers"] for pod in pods]
    expected = {
        "metadata.name": [pod["metadata"]["name"] for pod in pods],
        'metadata.labels["app"]': [pod["metadata"].get("labels", {}).get("app") for pod in pods],
        "metadata.labels": [list(pod["metadata"].get("labels", {}).items()) for pod in pods],
        "metadata.creation_timestamp": [
            datetime.fromisoformat(pod["metadata"]["creationTimestamp"]) for pod in pods
        ],
        "spec.containers.image": [[it["image"] for it in each] for each in containers],
        "spec.containers.ports.container_port": [
            [[port["containerPort"] for port in it.get("ports", [])] for it in each]
            for each in containers
        ],
        "spec.containers.resources.requests['cpu']": [
            [it["resources"].get("requests", {}).get("cpu") for it in each] for each in containers
        ],
        "spec.volumes.config_map.name": [
            [it.get("configMap", {}).get("name") for it in pod["spec"].get("volumes", [])]
            for pod in pods
        ],
        "kind": ["Pod"] * len(pods),
        "api_version": ["v1"] * len(pods),
    }
    for extension in ("pb", "json"):
        found = table(corpus.recorded(f"lists/core.v1.pods.{extension}"), list(expected))
        assert found.column_names == list(expected)
        assert found.to_pydict() == expected


@pytest.mark.parametrize("name", KINDS)
def test_every_kind_matches_upb_and_survives_parquet(name):
    info, cls, rng = upb.schema()[name], upb.k8sfast_class(name), random.Random(name)
    empty = table([], kind=cls)
    if name == "k8s.io.api.core.v1.List":
        messages = [upb.upb_class(name)(items=[{"raw": b'{"kind":"Widget"}'}])]
    else:
        messages = [random_message(rng, name, as_go_writes) for as_go_writes in (True, False)]
    # upb writes map keys in any order, which takes the slower way.
    for write in (go_bytes, lambda message: message.SerializeToString()):
        found = table([upb.envelope(cls.api_version, cls.kind, write(it)) for it in messages])
        header = {} if info.fields else {"api_version": cls.api_version, "kind": cls.kind}
        expected = [header | expected_row(message) for message in messages]
        assert found.to_pylist(maps_as_pydicts="strict") == expected
        assert found.schema.equals(empty.schema)
    file = io.BytesIO()
    parquet.write_table(pa.concat_tables([empty, found]), file)
    assert parquet.ParquetFile(file).read().to_pylist() == found.to_pylist()


def leaves(row, prefix=""):
    for name, value in row.items():
        yield f"{prefix}{name}"
        inner = value[0] if isinstance(value, list) and value else value
        if isinstance(inner, dict):
            yield from leaves(inner, f"{prefix}{name}.")


def follow(value, names):
    if not names or value is None:
        return value
    if isinstance(value, list):
        return [follow(element, names) for element in value]
    return follow(value[names[0]], names[1:])


@pytest.mark.parametrize("seed", range(5))
def test_any_set_of_paths_agrees_with_the_whole_table(seed):
    rng = random.Random(seed)
    messages = [random_message(rng, Pod.__proto_name__, number % 2) for number in range(12)]
    pods = [upb.envelope("v1", "Pod", go_bytes(message)) for message in messages]
    whole = table(pods).to_pylist()
    known = sorted({path for row in whole for path in leaves(row)})
    paths = rng.sample(known, len(known) // 3)
    expected = [{path: follow(row, path.split(".")) for path in paths} for row in whole]
    assert table(pods, paths).to_pylist() == expected


@pytest.mark.parametrize(
    ("module", "kind", "path", "expected"),
    [
        ("core.v1", "Pod", "metadata.name", pa.string()),
        ("core.v1", "Pod", "metadata.generation", pa.int64()),
        ("core.v1", "Pod", "metadata.creation_timestamp", pa.timestamp("us", "UTC")),
        ("core.v1", "Pod", "metadata.managed_fields.fields_v1", pa.list_(pa.string())),
        ("core.v1", "Pod", "spec.priority", pa.int32()),
        ("core.v1", "Pod", "spec.host_network", pa.bool_()),
        ("core.v1", "Pod", "spec.overhead", pa.map_(pa.string(), pa.string())),
        ("core.v1", "Service", "spec.ports.target_port", pa.list_(pa.string())),
        ("core.v1", "Secret", 'data["tls.key"]', pa.binary()),
        ("events.v1", "Event", "event_time", pa.timestamp("us", "UTC")),
        ("metrics.v1beta1", "NodeMetrics", "window", pa.duration("ns")),
        ("authentication.v1", "UserInfo", 'extra["a"]', pa.list_(pa.string())),
        ("apiextensions.v1", "CustomResourceValidation", "open_apiv3_schema", pa.string()),
        ("apiextensions.v1", "JSONSchemaProps", 'properties["a"].maximum', pa.float64()),
        ("apiextensions.v1", "CustomResourceSubresources", "status", pa.string()),
    ],
)
def test_types(module, kind, path, expected):
    cls = getattr(__import__(f"k8sfast.api.{module}", fromlist=[kind]), kind)
    assert table([], [path], kind=cls).schema == pa.schema([(path, expected)])


def test_only_absent_pointers_and_zero_times_are_null():
    paths = ["reason", "deprecated_count", "event_time", "related", "related.name", "series.count"]
    blank, filled = rows([event(), event(record(3, b""), record(9, b""))], paths)
    assert list(blank.values()) == ["", 0, None, None, None, None]
    assert (filled["related.name"], filled["series.count"]) == ("", 0)


def test_an_absent_int_or_string_or_quantity_is_zero():
    service = upb.envelope("v1", "Service", record(2, record(1, b"")))
    assert column(service, "spec.ports.target_port", kind=Service) == [["0"]]
    pod = upb.envelope("v1", "Pod", record(2, record(32, record(1, "cpu"))))
    assert column(pod, "spec.overhead") == [{"cpu": "0"}]


@pytest.mark.parametrize(
    ("seconds", "expected"),
    [
        (0, datetime(1970, 1, 1)),
        (253402300799, datetime(9999, 12, 31, 23, 59, 59)),
        (253402300800, datetime.max),
        (2**63 - 1, datetime.max),
        (-62135596801, datetime.min),
        (-(2**63), datetime.min),
    ],
)
def test_extreme_times_are_held_to_datetimes_range(seconds, expected):
    data = event(record(2, record(1, seconds), record(2, 0)))
    assert column(data, "event_time") == [expected.replace(tzinfo=UTC)]


def test_a_duration_keeps_its_nanoseconds():
    data = upb.envelope("metrics.k8s.io/v1beta1", "NodeMetrics", record(3, record(1, 10**9 + 1)))
    assert table(data, ["window"])[0].cast(pa.int64()).to_pylist() == [10**9 + 1]
    assert column(data.replace(varint(10**9 + 1), varint(10**9)), "window") == [timedelta(0, 1)]


def test_broken_utf8_is_replaced_value_by_value():
    # The second and third would be valid if they were joined.
    texts = ["é☃".encode(), b"a\xc3", b"\xa9b", b"", b"\xff\xfe", b"\xf0\x9f\x98"]
    for some in (texts, texts[1:3]):
        expected = [text.decode(errors="replace") for text in some]
        assert column([event(record(7, text)) for text in some], "reason") == expected
    labels = record(1, record(11, record(1, b"k\xff"), record(2, b"v\xff")))
    assert column(event(labels), "metadata.labels") == [{"k\ufffd": "v\ufffd"}]


def test_repeated_records_follow_gos_rules():
    def label(key, value):
        return record(11, record(1, key), record(2, value))

    odd = event(
        record(7, "first"),
        record(1, record(1, "name"), label("b", "old"), record(14, "x"), label("a", "1")),
        group(99, record(7, "hidden")),
        record(7, "last"),
        record(1, record(3, "space"), label("b", "new"), record(14, "y")),
    )
    expected = {
        "reason": "last",
        "metadata.name": "name",
        "metadata.namespace": "space",
        "metadata.labels": {"a": "1", "b": "new"},
        'metadata.labels["b"]': "new",
        "metadata.finalizers": ["x", "y"],
    }
    assert rows([event(), odd], list(expected))[1] == expected
    for path, value in expected.items():
        assert column(odd, path) == [value]


def test_a_map_key_given_twice_in_order_keeps_its_last_value():
    entries = [record(2, record(1, key), record(2, value)) for key, value in ["a1", "a2"]]
    data = upb.envelope("v1", "ConfigMap", b"".join(entries))
    assert column(data, "data") == [{"a": "2"}]
    assert column(data, 'data["a"]') == ["2"]


def test_packed_numbers():
    context = PodSecurityContext.from_bytes(record(4, 1) + record(4, varint(2), varint(-3)))
    assert column(context, "supplemental_groups") == [[1, 2, -3]]


def test_large_values_and_odd_keys():
    data = {"": "empty key", "a.b[0]": "x" * 70_000, "k" * 200: "long key"}
    config = ConfigMap(data=data)
    assert column(config, "data") == [data]
    assert rows(config, ['data[""]', 'data["a.b[0]"]']) == [
        {'data[""]': "empty key", 'data["a.b[0]"]': "x" * 70_000}
    ]


def test_edits_show():
    pods = k8sfast.decode(corpus.recorded("lists/core.v1.pods.pb"))
    before = k8sfast.to_arrow(pods, ['metadata.labels["seen"]'])
    pods.items[1].metadata.labels["seen"] = "yes"
    pods.items[1].spec.containers[:] = [Container(image="new")]
    del pods.items[2:]
    pods.items.append(Pod(metadata=ObjectMeta(labels={"seen": "built"})))
    for source in (pods, pods.items):
        assert column(source, 'metadata.labels["seen"]') == [None, "yes", "built"]
        assert column(source, "spec.containers.image")[1:] == [["new"], []]
    assert set(pa.table(before)[0].to_pylist()) == {None}


def test_raw_values_are_json_strings():
    raws = [b'{ "a": [1, 2] }', None, b""]
    assert column([ControllerRevision(data=raw) for raw in raws], "data") == [
        '{"a":[1,2]}',
        None,
        None,
    ]
    assert column(ManagedFieldsEntry(fields_v1=b'{"f:a":{}}'), "fields_v1") == ['{"f:a":{}}']


def test_a_raw_value_without_a_json_form_fails_only_its_column():
    revisions = [ControllerRevision(revision=1), ControllerRevision(data=b"\xd9\xd9\xf7\xa0")]
    with pytest.raises(k8sfast.EncodeError, match=r"row 1: data: .*CBOR"):
        k8sfast.to_arrow(revisions)
    assert column(revisions, "revision") == [1, 0]


def test_a_recursive_message_is_json_and_paths_lead_into_it():
    name = "lists/apiextensions.k8s.io.v1.customresourcedefinitions"
    crds = json.loads(corpus.recorded(f"{name}.json"))["items"]
    path = "spec.versions.schema.open_apiv3_schema"
    found = rows(corpus.recorded(f"{name}.pb"), [path, f'{path}.properties["spec"].type'])
    for crd, (texts, types) in zip(crds, (row.values() for row in found), strict=True):
        schemas = [version["schema"]["openAPIV3Schema"] for version in crd["spec"]["versions"]]
        assert [json.loads(text) for text in texts] == schemas
        assert types == [it.get("properties", {}).get("spec", {}).get("type") for it in schemas]


def test_an_event_time_keeps_its_microseconds():
    moment = datetime(2024, 2, 29, 1, 2, 3, 456789, UTC)
    assert column(Event(event_time=moment), "event_time") == [moment]
