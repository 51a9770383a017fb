"""Custom resources, and the `v1` List that holds objects of any kind."""

import copy
import json
import pickle

import k8sfast
import pytest
from k8sfast import Unstructured
from k8sfast.api.core.v1 import ConfigMap, List, Pod
from k8sfast.api.meta.v1 import ListMeta, ObjectMeta

from tests.support import corpus
from tests.support.records import record
from tests.support.upb import envelope, open_envelope, upb_class

WIDGET = {
    "apiVersion": "example.com/v1",
    "kind": "Widget",
    "metadata": {"name": "w", "labels": {"a": "b"}, "managedFields": [{"manager": "m"}]},
    "spec": {"size": 2**70, "parts": [1.5, None, {"é": True}]},
}
POD = Pod(metadata=ObjectMeta(name="web"))


@pytest.fixture(params=[k8sfast.from_dict, lambda d: k8sfast.decode(json.dumps(d).encode())])
def read(request):
    return request.param


def test_a_kind_that_the_schema_lacks_is_unstructured(read):
    widget = read(WIDGET)
    assert isinstance(widget, Unstructured)
    assert (widget.api_version, widget.kind) == ("example.com/v1", "Widget")
    assert (type(widget.metadata), widget.metadata.name) == (ObjectMeta, "w")
    assert widget["spec"] == WIDGET["spec"]
    assert widget.to_dict() == json.loads(widget.to_json()) == WIDGET
    with pytest.raises(KeyError):
        widget["status"]


def test_edits_show_and_do_not_reach_the_source_or_earlier_dicts(read):
    source = copy.deepcopy(WIDGET)
    widget = read(source)
    earlier = widget.to_dict()
    widget.metadata.labels["seen"] = "yes"
    widget["spec"]["parts"].clear()
    widget["status"] = {"ready": True}
    for result in (widget.to_dict(), json.loads(widget.to_json())):
        assert result["metadata"]["labels"] == {"a": "b", "seen": "yes"}
        assert (result["spec"]["parts"], result["status"]) == ([], {"ready": True})
    assert source == earlier == WIDGET


def test_managed_fields_can_be_left_out(read):
    expected = WIDGET | {"metadata": {"name": "w", "labels": {"a": "b"}}}
    assert read(WIDGET).to_dict(managed_fields=False) == expected
    assert json.loads(read(WIDGET).to_json(managed_fields=False)) == expected


def test_it_compares_copies_and_pickles(read):
    widget = read(WIDGET)
    widget.metadata.name = "edited"
    for twin in (copy.deepcopy(widget), pickle.loads(pickle.dumps(widget))):
        assert twin == widget != read(WIDGET)
        assert twin.metadata is not widget.metadata


def test_it_has_no_protobuf_form(read):
    with pytest.raises(k8sfast.EncodeError, match="to_json"):
        k8sfast.encode(read(WIDGET))


def test_a_servers_list_of_custom_resources():
    text = corpus.recorded("replies/custom-resources.json")
    widgets, expected = k8sfast.decode(text), json.loads(text)
    assert type(widgets.metadata) is ListMeta
    assert widgets.metadata.resource_version == expected["metadata"]["resourceVersion"]
    assert [item.to_dict() for item in widgets.items] == expected["items"]
    assert widgets.to_dict() == json.loads(widgets.to_json()) == expected
    widgets.items[0].metadata.name = "edited"
    assert widgets.to_dict()["items"][0]["metadata"]["name"] == "edited"


def test_a_list_as_kubectl_prints_it_has_typed_items(read):
    items = [POD.to_dict(), WIDGET]
    printed = {"apiVersion": "v1", "items": items, "kind": "List", "metadata": {}}
    mixed = read(printed)
    assert type(mixed) is List
    assert mixed.to_dict() == printed
    assert mixed.items[0] == POD
    assert isinstance(mixed.items[1], Unstructured)
    assert mixed.to_dict() == json.loads(mixed.to_json()) == printed
    mixed.items[0].metadata.name = "edited"
    assert mixed.to_dict()["items"][0]["metadata"] == {"name": "edited"}
    assert "managedFields" not in mixed.to_dict(managed_fields=False)["items"][1]["metadata"]


def test_from_dict_checks_the_items_of_a_list():
    items = [POD.to_dict(), POD.to_dict() | {"spek": {}}]
    with pytest.raises(k8sfast.DecodeError, match=r"items\[1\].*spek"):
        k8sfast.from_dict({"apiVersion": "v1", "kind": "List", "items": items})


def protobuf_list(*items):
    return envelope("v1", "List", b"".join(record(2, record(1, item)) for item in items))


def test_a_protobuf_list_may_hold_envelopes_and_json():
    unknown = envelope("example.com/v1", "Gadget", b"?")
    data = protobuf_list(k8sfast.encode(POD), POD.to_json(), json.dumps(WIDGET), unknown)
    mixed = k8sfast.decode(data)
    assert mixed.items[:2] == [POD, POD]
    assert (mixed.items[2].kind, mixed.items[3].raw) == ("Widget", b"?")
    assert k8sfast.encode(mixed) == data
    mixed.items[0].metadata.name = "edited"
    assert k8sfast.decode(k8sfast.encode(mixed)).items[0].metadata.name == "edited"


def test_a_damaged_item_of_a_protobuf_list_fails_the_decode():
    with pytest.raises(k8sfast.DecodeError, match=r"items\[1\]"):
        k8sfast.decode(protobuf_list(k8sfast.encode(POD), envelope("v1", "Pod", b"\x0f")))


def test_a_built_list_encodes_items_that_decode_alone():
    items = [POD, ConfigMap(data={"a": "b"}), k8sfast.from_dict(WIDGET)]
    data = k8sfast.encode(List(items=items))
    seen = upb_class(List).FromString(open_envelope(data)[2])
    assert [k8sfast.decode(item.raw) for item in seen.items] == items
    assert k8sfast.decode(data) == List(items=items)
