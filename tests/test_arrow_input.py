"""What `to_arrow` takes as source, columns and kind, and how it refuses the rest."""

import gzip
import random
import re

import k8sfast
import pytest
from k8sfast import DecodeError, to_arrow
from k8sfast.api.apiextensions.v1 import JSONSchemaProps
from k8sfast.api.core.v1 import ConfigMap, Container, List, Pod, PodList, Service
from k8sfast.api.meta.v1 import ObjectMeta, Status

from tests.support import corpus, upb
from tests.support.records import record
from tests.support.tables import column, rows, table

NAME = "metadata.name"
A, B = (Pod(metadata=ObjectMeta(name=name)) for name in "ab")
PODS = PodList(items=[A, B])
WIDGET = b'{"apiVersion":"example.com/v1","kind":"Widget","metadata":{"name":"w"}}'

SOURCES = {
    "list": lambda: PODS,
    "bytes": lambda: k8sfast.encode(PODS),
    "bytearray": lambda: bytearray(k8sfast.encode(PODS)),
    "memoryview": lambda: memoryview(k8sfast.encode(PODS)),
    "json": PODS.to_json,
    "objects": lambda: (A, B),
    "generator": lambda: (k8sfast.encode(pod) for pod in (A, B)),
    "mixed forms": lambda: [A.to_json(), B],
    "item stream": lambda: k8sfast.iter_items([k8sfast.encode(PODS)]),
    "v1 List": lambda: List(items=[A, B]),
    "v1 List bytes": lambda: k8sfast.encode(List(items=[A, B])),
    "v1 List json": List(items=[A, B]).to_json,
}


@pytest.mark.parametrize("kind", [None, Pod])
@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_sources(source, kind):
    assert column(source(), NAME, kind=kind) == ["a", "b"]


def test_a_numpy_array_of_objects_is_an_iterable():
    array = pytest.importorskip("numpy").array(k8sfast.encode_many([A, B]), dtype=object)
    assert column(array, NAME) == ["a", "b"]


def test_one_object_is_one_row():
    assert column(A, NAME) == column(k8sfast.encode(A), NAME) == ["a"]


def test_any_message_can_be_a_row():
    assert column([Container(image="x"), Container()], "image") == ["x", ""]


def test_pages_give_their_items_if_the_kind_says_so():
    pages = [PODS, k8sfast.encode(PodList()), k8sfast.encode(PODS), A]
    assert column(pages, NAME, kind=Pod) == ["a", "b", "a", "b", "a"]
    assert column(pages[:2], f"items.{NAME}") == [["a", "b"], []]
    assert column(PODS, f"items.{NAME}", kind=PodList) == [["a", "b"]]
    with pytest.raises(ValueError, match="pass kind=Pod"):
        to_arrow(pages, [NAME])


def test_an_object_that_a_generator_reuses_is_taken_as_it_was():
    def renamed():
        pod = Pod()
        for pod.metadata.name in "xyz":
            yield pod

    assert column(renamed(), NAME) == ["x", "y", "z"]


def test_a_meta_kind_keeps_its_own_api_version():
    data = upb.envelope("apps/v1", "Status", b"")
    found = column([data, k8sfast.decode(data), Status()], "api_version")
    assert found == ["apps/v1", "apps/v1", "v1"]


def test_keys_that_the_schema_lacks_are_passed_over():
    text = b'{"apiVersion":"v1","kind":"Pod","new":1,"metadata":{"newer":[],"name":"a"}}'
    assert column([text, k8sfast.decode(text)], NAME) == ["a", "a"]


def test_empty_sources_have_the_schema_of_full_ones():
    for columns in (None, [NAME, "spec.containers.image", 'metadata.labels["a"]']):
        empties = [table([], columns, kind=Pod), table(PodList(), columns)]
        assert all(it.schema == table(PODS, columns).schema and len(it) == 0 for it in empties)
    for source in ([], iter(()), List()):
        with pytest.raises(ValueError, match="kind="):
            to_arrow(source)


@pytest.mark.parametrize(
    "form", [list, k8sfast.encode_many, lambda objects: List(items=objects)], ids=list("abc")
)
def test_mixed_kinds_name_the_index(form):
    with pytest.raises(ValueError, match=r"index 2: expected core.v1.Pod.*got core.v1.Service"):
        to_arrow(form([A, B, Service()]))


def test_another_kind_than_was_named():
    with pytest.raises(ValueError, match=r"expected core.v1.Service.*got core.v1.PodList"):
        to_arrow(PODS, kind=Service)


@pytest.mark.parametrize(
    "data", [WIDGET, upb.envelope("example.com/v1", "Widget", b"")], ids=["json", "protobuf"]
)
def test_an_unknown_kind_has_no_table(data):
    for unknown in (data, k8sfast.decode(data)):
        with pytest.raises(ValueError, match="no schema"):
            to_arrow(unknown)
        with pytest.raises(ValueError, match=r"index 1: .*no schema"):
            to_arrow([A, unknown])


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [
        ("metadata.nmae", NAME),
        ("metdata.nmae", NAME),
        ("Metadata.Name", NAME),
        ("name", NAME),
        ("apiVersion", "api_version"),
        ("spec.nodeName", "spec.node_name"),
        ("spec.container.image", "spec.containers.image"),
        ("containers.image", "spec.containers.image"),
        ("spec.containers[0].image", "spec.containers.image"),
        ("spec.containers[*].image", "spec.containers.image"),
        ("metadata.labels.app", 'metadata.labels["app"]'),
        ("metadata.labels.app.kubernetes.io/name", 'metadata.labels["app.kubernetes.io/name"]'),
        ("metadata.labels[app]", 'metadata.labels["app"]'),
        ('metadata.labels["app', 'metadata.labels["app"]'),
        ('metadata.label["app"]', 'metadata.labels["app"]'),
        ('metadata.labels["app"].x', 'metadata.labels["app"]'),
        ('metadata.name["x"]', NAME),
        ("metadata.name.first", NAME),
        ("metadata.name.", NAME),
        (" metadata.name", NAME),
        ("metadata.creation_timestamp.seconds", "metadata.creation_timestamp"),
    ],
)
def test_a_wrong_path_names_the_nearest_valid_one(typed, nearest):
    with pytest.raises(ValueError, match="did you mean") as raised:
        to_arrow(PODS, [NAME, typed])
    suggested = re.search(r"did you mean '(.*)'\?$", str(raised.value))[1]
    assert suggested == nearest
    assert to_arrow(PODS, [suggested]).column_names == [suggested]


@pytest.mark.parametrize("typed", ["", ".", "[", "spec..", "spec.volumes.volume_source", "é"])
def test_a_path_that_is_close_to_none_gets_no_suggestion(typed):
    with pytest.raises(ValueError, match="has no field") as raised:
        to_arrow(PODS, [typed])
    assert "did you mean" not in str(raised.value)


def test_a_field_of_another_version_is_named_as_that():
    with pytest.raises(ValueError, match=r"belongs to events\.k8s\.io/v1$"):
        to_arrow([], ["regarding.name"], kind=k8sfast.api.core.v1.Event)


def test_a_wrong_path_fails_before_an_iterable_is_read_if_the_kind_is_known():
    source = iter([A])
    with pytest.raises(ValueError, match="did you mean"):
        to_arrow(source, ["metadata.nmae"], kind=Pod)
    assert list(source) == [A]


def test_a_path_has_a_limit():
    assert column(JSONSchemaProps(), "all_of." * 31 + "type") == [[]]
    with pytest.raises(ValueError, match="limit of 32"):
        to_arrow(JSONSchemaProps(), ["all_of." * 100_000 + "type"])


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"columns": NAME}, TypeError, "list of paths"),
        ({"columns": [1]}, TypeError, "str for each column"),
        ({"columns": []}, ValueError, "pass None"),
        ({"columns": [NAME, NAME]}, ValueError, "named twice"),
        ({"columns": ['metadata.labels["\0"]']}, ValueError, "NUL"),
        ({"kind": "Pod"}, TypeError, "message class"),
        ({"source": "pods.pb"}, TypeError, "its bytes.*got str"),
        ({"source": PODS.to_dict()}, TypeError, "got dict"),
        ({"source": None}, TypeError, "got None"),
        ({"source": [A, A.to_dict()]}, TypeError, "index 1: .*got dict"),
        ({"source": b""}, DecodeError, "empty"),
        ({"source": [A, gzip.compress(b"")]}, DecodeError, "index 1: .*gzip"),
        ({"source": (1 // number for number in [0])}, ZeroDivisionError, "zero"),
    ],
)
def test_wrong_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        to_arrow(**{"source": PODS} | arguments)


def test_a_wrong_element_of_an_object_is_an_encode_error():
    pod = Pod()
    pod.spec.containers.append("nginx")
    with pytest.raises(k8sfast.EncodeError, match=r"index 1: spec.containers\[0\]"):
        to_arrow([A, pod])


def outcome(work, *arguments):
    try:
        return work(*arguments)
    except ValueError as error:
        return type(error), str(error)


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("core.v1.pods", None),
        ("core.v1.pods", [NAME, 'metadata.labels["app"]', "spec.containers.ports.name"]),
        ("events.k8s.io.v1.events", None),
        (
            "apiextensions.k8s.io.v1.customresourcedefinitions",
            ["spec.versions.schema.open_apiv3_schema.type", "spec.versions.schema"],
        ),
    ],
)
def test_damaged_bytes_fare_as_in_decode(name, columns):
    decoded = k8sfast.decode(corpus.recorded(f"lists/{name}.pb"))
    del decoded.items[2:]
    good, rng, refused = k8sfast.encode(decoded), random.Random(name), 0
    start = good.index(decoded.to_bytes())
    for _ in range(300):
        data = bytearray(good)
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(start, len(good) - 4)] = rng.choice([0, 8, 10, 18, 128, 255])
        expected = outcome(k8sfast.decode, data)
        if isinstance(expected, tuple):
            refused += 1
        else:
            expected = outcome(table, expected, columns)
        assert outcome(table, data, columns) == expected
    assert 0 < refused < 300


def test_nesting_has_the_limit_of_decode():
    def crd_list(levels):
        nested = b""
        for _ in range(levels):
            nested = record(28, nested)
        crd = record(2, record(7, record(4, record(1, nested))))
        return upb.envelope(
            "apiextensions.k8s.io/v1", "CustomResourceDefinitionList", record(2, crd)
        )

    for columns in (None, [NAME], ["spec.versions.schema.open_apiv3_schema.not_.type"]):
        assert len(to_arrow(crd_list(251), columns)) == 1
        with pytest.raises(DecodeError, match="nesting"):
            to_arrow(crd_list(252), columns)


def test_a_long_iterable_keeps_its_order_and_its_indexes():
    filler = {"a": "x" * 2**20}

    def maps():
        return (ConfigMap(metadata=ObjectMeta(name=str(it)), data=filler) for it in range(80))

    found = table(maps(), [NAME])
    assert found[0].num_chunks > 1
    assert found[0].to_pylist() == [str(number) for number in range(80)]
    with pytest.raises(ValueError, match="index 80:") as raised:
        to_arrow([*maps(), A], [NAME])
    assert raised.value.index == 80


def test_a_column_may_hold_more_than_2_gib():
    data = k8sfast.encode(ConfigMap(data={"a": "x" * 2**23}))
    found = table([data] * 257, ['data["a"]'])
    assert found.nbytes > 2**31
    assert rows(data, ['data["a"]']) == found.slice(256).to_pylist()
