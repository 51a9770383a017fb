"""What `k8sfast decode` reads."""

import base64
import gzip
import json

import k8sfast
import pytest

from tests.cli.running import dump, error, json_lines, jsonl, output, run
from tests.cli.samples import POD, POD_JSON, PODS, config_map, served_items
from tests.support.corpus import recorded
from tests.support.records import record
from tests.support.wire_replies import envelope

PRETTY = json.dumps(POD_JSON, indent=2)


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(POD, id="protobuf"),
        pytest.param(gzip.compress(POD[:9]) + gzip.compress(POD[9:]), id="gzip"),
        pytest.param(POD + b"\n", id="etcdctl-value"),
        pytest.param(b"/registry/pods/a/b\n" + POD + b"\n", id="etcdctl-key-and-value"),
        pytest.param(b"/registry/pods/a/b\n" + PRETTY.encode() + b"\n", id="etcdctl-json-value"),
        pytest.param(PRETTY.encode(), id="json"),
        pytest.param(PRETTY.encode("utf-8-sig"), id="json-bom"),
        pytest.param(PRETTY.replace("\n", "\r\n").encode("utf-16"), id="json-powershell"),
    ],
)
def test_one_object(data, tmp_path):
    (tmp_path / "input").write_bytes(data)
    assert jsonl(stdin=data) == [POD_JSON]
    assert jsonl(tmp_path / "input", "-", stdin=POD) == [POD_JSON, POD_JSON]


@pytest.mark.parametrize("extension", ["pb", "json"])
@pytest.mark.parametrize("name", ["core.v1.pods", "events.k8s.io.v1.events"])
def test_lists(name, extension):
    assert jsonl(stdin=recorded(f"lists/{name}.{extension}")) == served_items(name)


def test_json_with_a_lone_surrogate_reads_as_in_go():
    (pod,) = jsonl(stdin=b'{"apiVersion":"v1","kind":"Pod","metadata":{"name":"\\ud800"}}')
    assert pod["metadata"]["name"] == "\ufffd"


def test_custom_resources():
    served = recorded("replies/custom-resources.json")
    assert jsonl(stdin=served) == json.loads(served)["items"]
    assert json.loads(output("decode", "-o", "json", stdin=served)) == json.loads(served)


@pytest.mark.parametrize("extension", ["pb", "json"])
@pytest.mark.parametrize("name", ["pods", "expired"])
def test_watches(name, extension):
    expected = json_lines(recorded(f"watches/{name}.json"))
    assert jsonl(stdin=recorded(f"watches/{name}.{extension}")) == expected


@pytest.mark.parametrize("form", ["json", "jsonl"])
@pytest.mark.parametrize("name", ["lists/core.v1.services.pb", "watches/pods.pb"])
def test_its_own_json_reads_back(name, form):
    printed = output("decode", "-o", form, stdin=recorded(name))
    assert jsonl(stdin=printed) == jsonl(stdin=recorded(name))


@pytest.mark.parametrize("name", ["core.v1.PodSpec", "k8s.io.api.core.v1.PodSpec", "PodSpec"])
def test_a_bare_message(name):
    bare = k8sfast.decode(POD).spec.to_bytes()
    assert jsonl("--type", name, stdin=bare) == [POD_JSON["spec"]]


def test_type_names():
    assert jsonl("--type", "v1/Pod", stdin=k8sfast.decode(POD).to_bytes()) == [POD_JSON]
    assert "events.v1.Event" in error("decode", "--type", "Event")
    assert "did you mean core.v1.PodSpec?" in error("decode", "--type", "core.v1.podspce")
    assert error("decode", "--type", "Teapot").endswith("names no message")
    assert jsonl("--type", "v1/Pod", stdin=POD + b"\n") == [POD_JSON]


def test_a_dump_gets_its_resource_versions():
    data = recorded("etcd/etcdctl-get.json")
    revisions = [str(entry["mod_revision"]) for entry in json.loads(data)["kvs"]]
    assert [obj["metadata"]["resourceVersion"] for obj in jsonl(stdin=data)] == revisions


def test_a_dump_reports_bad_values_by_key_and_goes_on():
    values = {
        "/registry/secrets/a": b"k8s:enc:aescbc:v1:key1:\x80\x01secret",
        "/registry/new/b": envelope("example.com/v9", "Novel", b""),
        "/registry/pods/c": POD[:-40],
        "/registry/\x1b[2J": b"plain",
        "/registry/cbor": b"\xd9\xd9\xf7\xa0",
        "/registry/configmaps/d": config_map({}),
    }
    result = run("decode", "-o", "json", stdin=dump(values))
    assert result.returncode == 1
    (item,) = json.loads(result.stdout)["items"]
    assert item["metadata"]["resourceVersion"] == "105"
    encrypted, unknown, damaged, foreign, cbor = result.stderr.decode().splitlines()
    assert "/registry/secrets/a: encrypted" in encrypted
    assert encrypted.endswith("aescbc:v1:key1")
    assert "/registry/new/b: unknown value: no schema for example.com/v9 Novel" in unknown
    assert "/registry/pods/c: damaged" in damaged
    assert "/registry/\\x1b[2J: unknown" in foreign
    assert "damaged value: CBOR" in cbor


@pytest.mark.parametrize(
    ("sound", "value"),
    [
        ("/custom/pods/a/b", POD),
        ("/custom/example.com/widgets/b", b'{"apiVersion":"example.com/v1","kind":"Widget"}'),
    ],
    ids=["protobuf", "json"],
)
def test_a_value_without_its_magic_is_reported_under_a_custom_prefix(sound, value):
    values = {
        "/custom/configmaps/a/b": bytes(4) + config_map({})[4:],
        sound: value,
        "/other/ipam/a": b"plain",
        "/other/resources/example.com/b": b'{"apiVersion":"example.com/v1","kind":"Widget"}',
        "compact_rev_key": b"7",
    }
    result = run("decode", "-o", "jsonl", stdin=dump(values))
    assert (result.returncode, len(json_lines(result.stdout))) == (1, 2)
    assert result.stderr.count(b"\n") == 1
    assert b"/custom/configmaps/a/b: unknown value" in result.stderr
    assert "unknown value" in error("decode", "--prefix", "/custom/c", stdin=dump(values))


@pytest.mark.parametrize(
    "value",
    [
        bytes(4) + POD[4:],
        bytes(4) + POD[4:-9],
        bytes(512) + POD[512:],
        bytes(4) + b"enc:aescbc:v1:key1:" + bytes(range(32)),
        bytes(40) + json.dumps(POD_JSON, sort_keys=True).encode()[40:],
    ],
    ids=["magic", "both-ends", "sector", "encrypted", "json"],
)
def test_a_damaged_value_is_reported_though_no_other_shows_the_prefix(value):
    assert "/custom/pods/a/b: " in error("decode", stdin=dump({"/custom/pods/a/b": value}))


def test_a_dump_of_another_programs_keys_says_so():
    result = run("decode", stdin=dump({"/app/cluster": b"k8s-prod", "/app/size": b"3"}))
    assert (result.returncode, result.stdout) == (0, b"")
    assert b"none of the keys holds a Kubernetes object" in result.stderr


def test_dump_entries_without_keys_are_read_in_order():
    names = [f"n{number}" for number in range(12)]
    values = [*(config_map({}, name) for name in names), b"plain"]
    kvs = [{"value": base64.b64encode(value).decode()} for value in values]
    result = run("decode", "-o", "jsonl", stdin=json.dumps({"kvs": kvs}).encode())
    assert [obj["metadata"]["name"] for obj in json_lines(result.stdout)] == names
    assert (result.returncode, result.stderr.count(b"\n")) == (1, 1)
    assert b"kvs[12]: unknown value" in result.stderr


def test_an_empty_dump():
    assert jsonl(stdin=b'{"header":{"revision":1}}\n') == []


def test_a_real_etcd(cluster, namespace):
    manifest = {"metadata": {"name": "a"}, "data": {"b": "c"}}
    served = cluster.json("POST", f"/api/v1/namespaces/{namespace}/configmaps", manifest)
    key = f"/registry/configmaps/{namespace}/a"
    assert jsonl(stdin=cluster.etcdctl("get", key, "--prefix", "-w", "json")) == [served]
    del served["metadata"]["resourceVersion"]
    assert jsonl(stdin=cluster.etcdctl("get", key)) == [served]
    assert jsonl(stdin=cluster.etcdctl("get", key, "--print-value-only")) == [served]


NEWER_META = k8sfast.decode(config_map({})).metadata.to_bytes() + record(99, b"new")
NEWER = envelope("v1", "ConfigMap", record(1, NEWER_META))


@pytest.mark.parametrize("form", ["yaml", "json", "jsonl"])
def test_unknown_fields_come_back_from_a_document(form):
    assert output("encode", stdin=output("decode", "-o", form, stdin=NEWER)) == NEWER
    without = output("decode", "-o", form, "--no-unknown-fields", stdin=NEWER)
    assert without == output("decode", "-o", form, stdin=config_map({}))


def test_a_streamed_list_keeps_its_own_unknown_fields():
    data = envelope("v1", "ConfigMapList", record(2, record(1, NEWER_META)) + record(9, 1))
    assert k8sfast.decode(output("decode", "-o", "json", stdin=data)) == k8sfast.decode(data)
    assert b"_unknown" not in output("decode", "--no-unknown-fields", stdin=data)


def test_unknown_fields_are_reported_where_they_cannot_be_shown():
    data = dump({"/registry/configmaps/a": NEWER})
    result = run("decode", "-o", "csv", stdin=data)
    assert result.returncode == 0
    assert b"/registry/configmaps/a: unknown field 99 in metadata is not shown" in result.stderr
    assert output("decode", "-o", "csv", "--no-unknown-fields", stdin=data) == result.stdout


def test_filters():
    data = dump({"/a": POD, "/b": config_map({}, "b", "one"), "/c": config_map({}, "c", "two")})

    def names(*options):
        return [obj["metadata"]["name"] for obj in jsonl(*options, stdin=data)]

    assert names("--kind", "ConfigMap") == names("-k", "configmaps") == ["b", "c"]
    assert names("--kind", "v1/ConfigMap", "--namespace", "two") == ["c"]
    assert b"these kinds: ConfigMap, Pod" in run("decode", "-k", "Pdo", stdin=data).stderr


@pytest.mark.parametrize(
    ("data", "message"),
    [
        pytest.param(b"", "is empty", id="empty"),
        pytest.param(b"kind: Pod\n", "reads YAML", id="yaml"),
        pytest.param(base64.b64encode(POD), "base64 of an object", id="base64"),
        pytest.param(POD.replace(b"\n", b"\r\n"), "drop -t", id="terminal"),
        pytest.param((b"/key\n" + POD).replace(b"\n", b"\r\n"), "drop -t", id="terminal-key"),
        pytest.param(b"\x00\x01", "is not Kubernetes protobuf", id="binary"),
        pytest.param(POD[:-40], "damaged", id="cut-object"),
        pytest.param(PODS[:-40], "standard input", id="cut-list"),
        pytest.param(recorded("watches/pods.pb")[:-40], "standard input", id="cut-watch"),
        pytest.param(gzip.compress(POD)[:-40], "gzip", id="cut-gzip"),
        pytest.param(PRETTY[:-40].encode(), "invalid JSON", id="cut-json"),
        pytest.param(f"[{PRETTY}]".encode(), "JSON array", id="json-array"),
        pytest.param(b'{"a": 1}', "kind", id="json-without-kind"),
        pytest.param(b'{"a":' * 100_000 + b"1" + b"}" * 100_000, "standard input", id="deep-json"),
        pytest.param(b'{"kvs": [1]}', "etcdctl", id="odd-dump"),
        pytest.param(b'{"kvs": [{"key": "Lw==", "value": 1}]}', "base64", id="odd-value"),
        pytest.param(b"k8s:enc:kms:v2:vault:...", "encrypted", id="encrypted"),
        pytest.param(envelope("a/v1", "B", b""), "no schema for a/v1 B", id="unknown-kind"),
        pytest.param((b"/key\n" + POD + b"\n") * 2, "-w json", id="several-keys"),
    ],
)
def test_bad_input_gets_one_line(data, message):
    assert message in error("decode", stdin=data)


def test_bad_arguments_get_one_line(tmp_path):
    assert "absent.pb: No such file" in error("decode", tmp_path / "absent.pb")
    assert str(tmp_path) in error("decode", tmp_path)
    assert "'xml' is not one of" in error("decode", "-o", "xml")
    assert "--columns needs" in error("decode", "--columns", "metadata.name")
