"""What `k8sfast decode` writes."""

import csv
import io
import json
import random
import re

import pytest

from tests.cli.running import dump, error, json_lines, jsonl, on_terminal, output, run
from tests.cli.samples import POD, POD_JSON, PODS, config_map, served_items
from tests.support import offline_kubectl
from tests.support.corpus import recorded

MIXED = dump({"/a": POD, "/b": config_map({}, "settings")})


def table(*arguments, stdin):
    lines = output("decode", "-o", "table", *arguments, stdin=stdin).decode().splitlines()
    return [re.split(" {3,}", line) for line in lines]


def csv_rows(*arguments, stdin):
    text = output("decode", "-o", "csv", *arguments, stdin=stdin).decode()
    return list(csv.reader(io.StringIO(text, newline="")))


def parquet(*arguments, stdin):
    reader = pytest.importorskip("pyarrow.parquet")
    return reader.read_table(io.BytesIO(output("decode", "-o", "parquet", *arguments, stdin=stdin)))


def awkward_strings(pieces):
    rng = random.Random(0)
    pieces = [*pieces, *" \n\t\r:#-?'\"\\01.e~[,&|é😀\x1b", "several words that run on and on " * 2]
    strings = ["yes", "0644", "1e3", "12:30", "2024-05-01", "null", "---", "0x1F"]
    return strings + ["".join(rng.choices(pieces, k=rng.randint(0, 8))) for _ in range(3000)]


def custom_resource(spec):
    thing = {"apiVersion": "example.com/v1", "kind": "Thing", "metadata": {"name": "a"}}
    return thing | {"spec": spec}


def test_yaml_is_the_default():
    data = config_map({"a10": "yes", "a2": "0644", "b": "1e3", "c": "x\ny\n", "d": "a: b"})
    assert output("decode", stdin=data).decode().splitlines() == [
        "apiVersion: v1",
        "data:",
        '  a2: "0644"',
        '  a10: "yes"',
        '  b: "1e3"',
        "  c: |",
        "    x",
        "    y",
        "  d: 'a: b'",
        "kind: ConfigMap",
        "metadata:",
        "  name: a",
        "  namespace: default",
    ]


def test_yaml_is_laid_out_as_by_kubectl(kubectl):
    awkward = [{text: [text, [{"k": text}]]} for text in awkward_strings([])]
    spec = [*awkward, *served_items("core.v1.pods")[:20], 1e-7, 1234567.5, 1e21, {}, [], None]
    data = json.dumps(custom_resource(spec)).encode()
    assert output("decode", stdin=data) == offline_kubectl.reprint(kubectl, data, "yaml")


def test_yaml_reads_back_the_same_in_kubectl(kubectl):
    strings = awkward_strings(["<<", *"\x00\x7f\x85\x9b\u2028\ufeff\uffff"])
    thing = custom_resource([{text: text} for text in strings])
    printed = output("decode", stdin=json.dumps(thing).encode())
    assert offline_kubectl.read(kubectl, printed) == [thing]


def test_kubectl_reads_lists_and_dumps(kubectl):
    name = "core.v1.services"
    for data in (recorded(f"lists/{name}.pb"), MIXED):
        assert offline_kubectl.read(kubectl, output("decode", stdin=data)) == jsonl(stdin=data)


def test_json_of_an_object():
    expected = json.dumps(POD_JSON, indent=4, ensure_ascii=False)
    printed = output("decode", "-o", "json", stdin=POD).decode()
    assert json.loads(printed) == POD_JSON
    assert printed.splitlines()[:5] == expected.splitlines()[:5]


def test_a_list_keeps_its_kind_and_metadata():
    expected = json.loads(recorded("lists/core.v1.pods.json"))
    expected["items"] = served_items("core.v1.pods")
    assert json.loads(output("decode", "-o", "json", stdin=PODS)) == expected


def test_an_empty_list():
    data, expected = recorded("replies/empty-list.pb"), recorded("replies/empty-list.json")
    assert json.loads(output("decode", "-o", "json", stdin=data)) == json.loads(expected)
    assert b"\nitems: []\nkind: " in output("decode", stdin=data)
    assert csv_rows("-c", "metadata.name", stdin=data) == [["metadata.name"]]
    assert parquet("-c", "metadata.name", stdin=data).to_pydict() == {"metadata.name": []}


def test_without_managed_fields():
    (pod,) = jsonl("--no-managed-fields", stdin=POD)
    assert POD_JSON["metadata"].keys() - pod["metadata"].keys() == {"managedFields"}


def test_table_of_pods():
    header, row = table(stdin=POD)
    metadata, status = POD_JSON["metadata"], POD_JSON["status"]
    assert header == ["NAMESPACE", "NAME", "READY", "PHASE", "RESTARTS", "NODE", "CREATED"]
    assert row[:2] == [metadata["namespace"], metadata["name"]]
    assert (row[3], row[6]) == (status["phase"], metadata["creationTimestamp"])


@pytest.mark.parametrize(
    ("name", "column", "read"),
    [
        ("core.v1.events", "message", lambda item: item.get("message", "")),
        ("events.k8s.io.v1.events", "message", lambda item: item.get("note", "")),
        (
            "flowcontrol.apiserver.k8s.io.v1.flowschemas",
            "precedence",
            lambda item: str(item["spec"]["matchingPrecedence"]),
        ),
    ],
)
def test_default_columns(name, column, read):
    data = recorded(f"lists/{name}.pb")
    header, *rows = csv_rows(stdin=data)
    cells = [row[header.index(column)].removeprefix("'") for row in rows]
    assert cells == [read(item).removeprefix("'") for item in served_items(name)]
    assert table(stdin=data)[0] == [each.upper() for each in header]


def test_mixed_kinds():
    assert [row[0] for row in table(stdin=MIXED)][2:] == ["", "KIND", "ConfigMap"]
    assert [row[0] for row in csv_rows(stdin=MIXED)] == ["kind", "Pod", "ConfigMap"]
    assert "--kind" in error("decode", "-o", "parquet", stdin=MIXED)
    assert parquet("--kind", "Pod", stdin=MIXED).num_rows == 1


def test_watch_rows_show_the_event():
    events = [event["type"] for event in json_lines(recorded("watches/pods.json"))]
    events = [event for event in events if event != "BOOKMARK"]
    data = recorded("watches/pods.pb")
    assert [row[0] for row in table(stdin=data)] == ["EVENT", *events]
    assert parquet("-c", "metadata.name", stdin=data)["event"].to_pylist() == events


def test_csv_keeps_watch_events_and_objects_apart(tmp_path):
    (tmp_path / "watch").write_bytes(recorded("watches/pods.pb"))
    assert "one header" in error("decode", "-o", "csv", "-", tmp_path / "watch", stdin=POD)


def test_chosen_columns():
    paths = ["kind", "spec.containers.image", "metadata.creation_timestamp", "spec.host_network"]
    images = [container["image"] for container in POD_JSON["spec"]["containers"]]
    header, row = csv_rows("--columns", ",".join(paths), stdin=POD)
    assert header == paths
    assert json.loads(row.pop(1)) == images
    assert row == ["Pod", POD_JSON["metadata"]["creationTimestamp"], "false"]
    data = config_map({"a,b.c": "x"})
    assert table("-c", 'data["a,b.c"],data[absent]', stdin=data)[1] == ["x", "<none>"]


def test_columns_of_a_custom_resource():
    data = json.dumps(custom_resource({"maxSize": 3, "parts": [{"id": "p"}]})).encode()
    columns = "metadata.name,spec.max_size,spec.maxSize,spec.parts.id"
    assert table("-c", columns, stdin=data)[1] == ["a", "3", "3", "p"]


@pytest.mark.parametrize("form", ["table", "csv"])
def test_a_column_that_no_custom_resource_has_is_named(form):
    specs = [{"parts": [{}]}, {"size": 0}]
    data = "\n".join(json.dumps(custom_resource(spec)) for spec in specs).encode()
    result = run("decode", "-o", form, "-c", "spec.size,spec.sizee,spec.parts.id", stdin=data)
    first, second = result.stderr.splitlines()
    assert (result.returncode, b"spec.sizee" in first, b"spec.parts.id" in second) == (
        0,
        True,
        True,
    )


@pytest.mark.parametrize("form", ["table", "csv", "parquet"])
def test_a_wrong_column_names_the_nearest(form):
    assert "node_name" in error("decode", "-o", form, "-c", "spec.nodename", stdin=POD)


def test_parquet():
    items = served_items("core.v1.pods")
    names = parquet("-c", "metadata.name", stdin=PODS)["metadata.name"].to_pylist()
    assert names == [item["metadata"]["name"] for item in items]
    assert [each["name"] for each in parquet(stdin=PODS)["metadata"].to_pylist()] == names


def test_no_formula_comes_alive_in_csv():
    texts = ["=1+1", "+1", "-1", "-1+A1", "@a", "\t=1", "\r=1", " =1"]
    data = config_map({f"k{n}": text for n, text in enumerate(texts)})
    columns = ",".join(f'data["k{n}"]' for n in range(len(texts)))
    assert csv_rows("-c", columns, stdin=data)[1] == [f"'{text}" for text in texts]


def test_no_control_sequence_reaches_a_table():
    data = config_map({"k": "\x1b[2J\x9b\r\n\u202e"})
    assert table("-c", 'data["k"]', stdin=data)[1] == [r"\x1b[2J\x9b\r\n\u202e"]


@pytest.mark.parametrize("form", ["yaml", "json", "jsonl", "table", "csv"])
def test_no_control_sequence_reaches_a_terminal(form):
    controls = "\x1b\x9b\x07\u061c\u200e\u200f\u202a\u202e\u2066\u2069"
    status, shown = on_terminal("decode", "-o", form, stdin=config_map({}, f"a\x1b[2J{controls}z"))
    assert status == 0
    assert "[2J" in shown.decode()
    assert not set(controls) & set(shown.decode())
