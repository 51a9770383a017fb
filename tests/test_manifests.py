"""`load_manifests` on files as people keep them."""

import json
import random
from datetime import UTC, datetime

import k8sfast
import pytest
from k8sfast import DecodeError
from k8sfast.api.core.v1 import ConfigMap, Pod, Service

from tests.support import corpus, offline_kubectl

POD = """\
# The web server, café edition.
apiVersion: v1
kind: Pod
metadata:
  name: web
  creationTimestamp: null
  deletionTimestamp: 2024-05-01T12:00:00+02:00
  annotations: {since: 2024-05-01, at: 12:30, note: café}
spec:
  terminationGracePeriodSeconds: 30.0
  hostNetwork: Y
  containers:
  - &base
    name: app
    command: [
      "sh", "-c"
    ]
    args:
    - |
      echo one
      echo two
    resources:
      limits: {cpu: 0.5, memory: 1}
  - <<: *base
    name: sidecar
  volumes:
  - name: keys
    secret: {secretName: keys, defaultMode: 0644}
"""
CUSTOM = "apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: a}\n"
CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"
JSON_MAP = '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}}'

# YAML after `spec:`, and what kubectl makes of it.
SPECS = {
    "[12:30, 2024-05-01, 2024-05-01 1:2:3]": ["12:30", "2024-05-01", "2024-05-01 1:2:3"],
    "[Y, n, on, OFF, yEs, ~, Null, =]": [True, False, True, False, "yEs", None, None, "="],
    "[0o17, 017, 0x1F, 0b11, 1_000, 089, +1]": [15, 15, 31, 3, 1000, 89, 1],
    "[30.0, 1e3, .5, 1e-7, 1e999, 1.2.3, -inf]": [30, 1000, 0.5, 1e-7, "1e999", "1.2.3", "-inf"],
    "[!!str 1, !!int '1', !!float 1, !!binary aGk=, !mine 1]": ["1", 1, 1, "hi", "1"],
    "{8080: a, true: b, 1.5: c, 'on': d}": {"8080": "a", "true": "b", "1.5": "c", "on": "d"},
    "{<<: [{a: 1}, {a: 2, b: 2}], c: 3}": {"a": 1, "b": 2, "c": 3},
    "{a: 1, <<: {a: 2}}": {"a": 2},
    "{'<<': {a: 1}}": {"<<": {"a": 1}},
    "[&a [&a 1], *a]": [[1], 1],
    r"""["it\'s", 'C:\', "\\'", --opt=a:]""": ["it's", "C:\\", "\\'", "--opt=a:"],
    "|\n  no final newline": "no final newline\n",
    "|\n  a\n  ---\n  b\n": "a\n---\nb\n",
}

SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "no-final-newline": lambda text: text.rstrip().encode(),
    "empty-documents": lambda text: f"---\n---\n# none\n--- # next\n{text}\n---#\n\n---".encode(),
    "end-marker": lambda text: f"{text}\n...\n".encode(),
    "bom-in-the-middle": lambda text: f"# first\n---\n\ufeff{text}".encode(),
}


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "app.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return k8sfast.load_manifests(path)

    return load


def test_a_pod_as_people_type_it(load):
    (pod,) = load(POD)
    assert isinstance(pod, Pod)
    assert pod.metadata.creation_timestamp is None
    assert pod.metadata.deletion_timestamp == datetime(2024, 5, 1, 10, tzinfo=UTC)
    assert pod.metadata.annotations == {"since": "2024-05-01", "at": "12:30", "note": "café"}
    assert pod.spec.termination_grace_period_seconds == 30
    assert pod.spec.host_network is True
    assert pod.spec.volumes[0].secret.default_mode == 420
    app, sidecar = pod.spec.containers
    assert (app.name, sidecar.name) == ("app", "sidecar")
    assert sidecar.args == ["echo one\necho two\n"]
    assert sidecar.resources.limits == {"cpu": "500m", "memory": "1"}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize("text", [POD, JSON_MAP], ids=["yaml", "json"])
def test_the_way_a_file_is_saved_changes_nothing(load, text, save):
    assert load(save(text)) == load(text)


@pytest.mark.parametrize("spec", SPECS)
def test_dialect(load, spec):
    (thing,) = load(f"{CUSTOM}spec: {spec}")
    assert json.dumps(thing["spec"], sort_keys=True) == json.dumps(SPECS[spec], sort_keys=True)


def test_kubectl_agrees_on_the_dialect(kubectl):
    manifest = "\n---\n".join(f"{CUSTOM}spec: {spec}" for spec in SPECS)
    things = offline_kubectl.read(kubectl, manifest.encode())
    assert [thing["spec"] for thing in things] == list(SPECS.values())


def test_kubectl_agrees_on_random_scalars(kubectl, load):
    rng = random.Random(0)
    pieces = [*"00178_..eExobX-+f", ":3", "30", "9223372036854775807", "2024-01-02", "T1:2:3Z"]
    scalars = {"".join(rng.choices(pieces, k=rng.randint(2, 5))) for _ in range(5000)}
    manifest = CUSTOM + "spec:\n" + "".join(f"- {scalar}\n" for scalar in sorted(scalars))
    (expected,) = offline_kubectl.read(kubectl, manifest.encode())
    assert load(manifest)[0]["spec"] == expected["spec"]


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_kubectl_agrees_on_saved_files(kubectl, load, save):
    expected = offline_kubectl.read(kubectl, save(POD))
    assert load(save(POD)) == [k8sfast.from_dict(each) for each in expected]


@pytest.mark.parametrize("text", ["", "# nothing\n", "---\n---\n", "kind: List\nitems:\n"])
def test_no_objects(load, text):
    assert load(text) == []


def test_lists_are_flattened(load):
    objects = load(f"""
apiVersion: v1
kind: List
items:
- {JSON_MAP}
- {{apiVersion: v1, kind: ServiceList, items: [{{metadata: {{name: b}}}}]}}
- {{apiVersion: example.com/v1, kind: AllowList, metadata: {{name: c}}, items: [{{}}]}}
""")
    assert [type(each) for each in objects] == [ConfigMap, Service, k8sfast.Unstructured]
    assert [each.metadata.name for each in objects] == ["a", "b", "c"]


def test_a_kind_from_a_newer_kubernetes_is_kept(load):
    assert load("apiVersion: apps/v1\nkind: Novelty")[0].kind == "Novelty"


def test_a_servers_list_gives_its_items(load):
    expected = k8sfast.decode(corpus.recorded("lists/core.v1.services.pb")).items
    loaded = load(corpus.recorded("lists/core.v1.services.json"))
    assert [each.to_dict() for each in loaded] == [each.to_dict() for each in expected]


@pytest.mark.parametrize("between", ["", "\n", "\r\n\r\n", "\n---\n"])
def test_concatenated_json(load, between):
    text = between.join([JSON_MAP, JSON_MAP.replace('"a"', '"\\ud83d\\ude00"'), JSON_MAP])
    assert [each.metadata.name for each in load(text)] == ["a", "😀", "a"]


@pytest.mark.parametrize(
    "text",
    ["{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}", f"%YAML 1.1\n---\n{CONFIG_MAP}"],
)
def test_other_beginnings(load, text):
    assert load(text) == load(CONFIG_MAP)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("data: {port: 8080}", ["line 5", "data", "port", "quote"]),
        ("dta: {}", ["dta", "data"]),
        ("data:\n  a: b\n  a: c", ["line 10", 'data: duplicate key "a"']),
        ("data: {on: a}", ["line 8", 'key on is ambiguous: kubectl would rewrite it as "true"']),
        ("data: {010: a}", ['rewrite it as "8"; quote it: "010"']),
        ("data: {1.10: a}", ['rewrite it as "1.1"']),
        ("data: {~: a}", ["the key ~ is null"]),
        ("data: {{ .Values.data }}", ["template"]),
        ("data:\n\ta: b", ["line 9", "not tabs"]),
        ("data: {a: 'b}", ["quoted scalar that starts on line 8"]),
        ("data: {a: .inf}", ["data.a", "infinity"]),
        ("data: *first", ["alias *first"]),
        ("data: &self {a: *self}", ["alias *self"]),
        ("data: {<<: text}", ["<< merges mappings"]),
        ("data: {a: !!int x}", ["not a !!int"]),
        ("binaryData: {a: !!binary /w==}", ["remove the tag"]),
        ("data: {a: \x1b}", ["line 8", "U+001B"]),
    ],
)
def test_errors_name_file_document_and_cause(load, text, parts):
    with pytest.raises(DecodeError, match=r"app\.yaml: document 2, line ") as caught:
        load(f"{CONFIG_MAP.replace('{', '&first {')}---\n{CONFIG_MAP}{text}\n")
    for part in parts:
        assert part in str(caught.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CONFIG_MAP.replace("ConfigMap", "configmap"), "did you mean 'ConfigMap'"),
        ("apiVersion: apps/v1\nkind: Deploymnt", "did you mean 'Deployment'"),
        (f"```yaml\n{CONFIG_MAP}```", "Markdown fence"),
        ("- a", "expected an object with apiVersion and kind, got a list"),
        ("metadata: {name: a}", "kind"),
        ('{"kind": "Pod",\n"kind": "Pod"}', 'line 2: duplicate key "kind"'),
        ('{"kind": "Pod"\n"apiVersion": "v1"}', "line 2: invalid JSON"),
        (JSON_MAP + "\n" + JSON_MAP[:-9], "document 2.*invalid JSON"),
        ("kind: List\nitmes: []", 'unknown key "itmes"; did you mean "items"'),
        ("kind: PodList\napiVersion: v1\nitems: [{}, {sepc: {}}]", r"items\[1\].*sepc"),
        (POD.encode("cp1252"), "line 1: not valid UTF-8"),
        ("%TAG ! tag:example.com,2000:\n---\n", "%TAG"),
    ],
)
def test_files_that_are_no_manifest(load, content, message):
    with pytest.raises(DecodeError, match=message):
        load(content)


def test_limits(load, tmp_path):
    bomb = "l0: &l0 [x]\n" + "".join(
        f"l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 10)}]\n" for n in range(20)
    )
    with pytest.raises(DecodeError, match="aliases expand beyond the limit of 16 MiB"):
        load(bomb)
    for deep in ("a: " + "[" * 100_000, "- " * 100_000, '{"a":' * 100_000):
        with pytest.raises(DecodeError, match=r"limit of 600|invalid JSON"):
            load(deep)
    with (tmp_path / "huge.yaml").open("wb") as file:
        file.truncate(65 << 20)
    with pytest.raises(DecodeError, match="limit of 64 MiB"):
        k8sfast.load_manifests(file.name)


def test_a_missing_file_is_an_os_error(tmp_path):
    with pytest.raises(FileNotFoundError):
        k8sfast.load_manifests(tmp_path / "absent.yaml")
