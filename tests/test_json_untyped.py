"""Custom resources, and the `v1` List that holds objects of any kind."""

import copy
import json
import pickle
import random
import sys

import k8sfast
import pytest
from k8sfast import Unstructured
from k8sfast.api.core.v1 import ConfigMap, List, Pod
from k8sfast.api.meta.v1 import ListMeta, ObjectMeta, OwnerReference

from tests.support import corpus
from tests.support.records import record
from tests.support.upb import envelope, open_envelope, upb_class

WIDGET = {
    "apiVersion": "example.com/v1",
    "kind": "Widget",
    "metadata": {"name": "w", "labels": {"a": "b"}, "managedFields": [{"manager": "m"}]},
    "spec": {"size": 2**70, "parts": [1.5, None, {"é": True}]},
}
OWNER = {"apiVersion": "v1", "kind": "Pod", "name": "p", "uid": "2"}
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


def test_both_forms_of_the_metadata_stay_live(read):
    widget = read(WIDGET)
    typed, plain = widget.metadata, widget["metadata"]
    typed_labels, plain_labels = typed.labels, plain["labels"]
    typed_labels["c"], plain_labels["d"] = "1", "2"
    typed.name = "renamed"
    plain["generation"] = 3
    labels = {"a": "b", "c": "1", "d": "2"}
    expected = WIDGET["metadata"] | {"name": "renamed", "labels": labels, "generation": 3}
    assert (typed.generation, typed_labels, plain_labels) == (3, labels, labels)
    assert plain == json.loads(json.dumps(plain)) == widget.to_dict()["metadata"] == expected
    assert ObjectMeta.from_dict(plain) == typed
    assert (type(copy.deepcopy(plain)), copy.deepcopy(plain)) == (dict, expected)
    widget["metadata"] = {"name": "replaced"}
    assert (typed, plain) == (ObjectMeta(name="replaced"), expected)
    plain = widget["metadata"]
    widget.metadata = ObjectMeta(uid="1")
    assert plain == widget.to_dict()["metadata"] == {"uid": "1"}
    del widget["metadata"]
    assert ("metadata" in widget, widget.metadata) == (False, ObjectMeta())


@pytest.mark.parametrize(
    "program",
    [
        'a["metadata"], b["metadata"] = b["metadata"], a["metadata"]',
        'old = a["metadata"]; a["metadata"] = {"name": "for now"}; a["metadata"] = old',
        'old = a["metadata"]; del a["metadata"]; b["metadata"] = old',
        'old = a["metadata"]; a["metadata"] = {"name": "new"}; old["uid"] = "1"',
        'own = a["metadata"]; a["metadata"] = own; own["uid"] = "1"',
        'a["spec"] = a["metadata"] is a["metadata"]',
        'a["spec"] = a["metadata"].popitem()[0]',
        'owners = a["metadata"]["ownerReferences"]; owners *= 2',
        'a["metadata"]["ownerReferences"].pop(); del a["metadata"]["labels"]["a"]',
        'a["metadata"]["finalizers"] = ["f"]; a["metadata"]["finalizers"].remove("f");'
        'a["spec"] = dict(a["metadata"])["finalizers"]',
        'own = a["metadata"]["labels"]; own.clear(); a["metadata"] = {**a["metadata"]};'
        'own["c"] = "d"',
        'a["metadata"] = own = {"name": "b"}; own["namespace"] = "x"; del own["name"]',
        'b["metadata"] = shared = a["metadata"]; shared["uid"] = "1"',
        'own = [{**a["metadata"]["ownerReferences"][0]}]; b["metadata"]["ownerReferences"] = own;'
        'own[0]["name"] = "q"; own *= 2',
        'owners = a["metadata"]["ownerReferences"]; first = dict(owners[0]);'
        'owners.extend(first | {"name": name} for name in "qrst");'
        "del owners[::2]; owners.reverse();"
        'owners[-1] = first; a["spec"] = [owners.index(first), [*reversed(owners)][0]["name"]]',
        'owners = a["metadata"]["ownerReferences"]; owners.clear(); a["spec"] = len(owners)',
        'b["metadata"]["ownerReferences"] = own = []; own += a["metadata"]["ownerReferences"]',
        'own = {**a["metadata"]["ownerReferences"][0]}; a["metadata"]["ownerReferences"] += [own];'
        'own["uid"] = "3"',
        'entry = b["metadata"]["managedFields"][0]; entry["fieldsV1"] = own = {}; own["f:a"] = {}',
        'a["metadata"]["managedFields"][0]["fieldsV1"]["f:a"]["f:b"] = {}',
    ],
)
def test_programs_do_to_the_metadata_what_they_do_to_a_dict(read, program):
    metadata = {"name": "a", "labels": {"a": "b"}, "ownerReferences": [OWNER]}
    metadata["managedFields"] = [{"manager": "m", "fieldsV1": {"f:a": {}}}]
    dicts = copy.deepcopy({"a": WIDGET | {"metadata": metadata}, "b": WIDGET})
    objects = {name: read(each) for name, each in dicts.items()}
    for names in (dicts, objects):
        exec(program, dict(names))
    assert {name: each.to_dict() for name, each in objects.items()} == dicts


def test_code_that_bypasses_a_views_methods_sees_its_edits(read):
    metadata = read(WIDGET | {"metadata": {}})["metadata"]
    metadata["name"] = "a"
    metadata.setdefault("labels", {})["b"] = "c"
    expected = {"name": "a", "labels": {"b": "c"}}
    assert json.loads(json.dumps(metadata)) == dict(dict.items(metadata)) == expected
    owners = metadata.setdefault("ownerReferences", [])
    owners.append({"name": "p"})
    assert [owner["name"] for owner in list.copy(owners)] == ["p"]


def test_code_that_bypasses_a_views_methods_sees_edits_of_its_lists(read):
    def bypassing(value):
        if isinstance(value, list):
            return [*map(bypassing, list.copy(value))]
        is_dict = isinstance(value, dict)
        return {key: bypassing(it) for key, it in dict.items(value)} if is_dict else value

    widget = read(WIDGET | {"metadata": {"ownerReferences": [OWNER, OWNER]}})
    held, own = widget["metadata"], dict(OWNER)
    held["ownerReferences"].append(own)
    own["name"] = "own"
    held["ownerReferences"][1]["name"] = "viewed"
    del held["ownerReferences"][0]
    expected = [OWNER | {"name": "viewed"}, OWNER | {"name": "own"}]
    assert bypassing(held) == {"ownerReferences": expected}
    widget.metadata.owner_references.reverse()
    assert bypassing(widget["metadata"]) == {"ownerReferences": expected[::-1]}
    owners = held["ownerReferences"]
    widget.metadata.owner_references.reverse()
    owners.pop()
    assert bypassing(owners) == expected[:1]


@pytest.mark.parametrize(
    "program",
    [
        'for _ in steps: w["metadata"]["ownerReferences"].append(dict(OWNER))',
        'for _ in steps: w["metadata"].setdefault("ownerReferences", []).append(dict(OWNER))',
        'w["metadata"]["ownerReferences"] = []\n'
        'for _ in steps: w["metadata"]["ownerReferences"].append(dict(OWNER))',
        'for _ in steps: w["metadata"]["ownerReferences"].pop()',
        'for at in steps: w["metadata"]["ownerReferences"][at] = dict(OWNER)',
        'for owner in w["metadata"]["ownerReferences"]: owner["name"] = "q"',
        'json.dumps(w["metadata"])',
    ],
)
def test_work_on_a_list_in_the_metadata_is_linear(program):
    def calls(count):
        widget = k8sfast.from_dict(WIDGET | {"metadata": {"ownerReferences": [OWNER] * count}})
        events, before = [], sys.getprofile()
        sys.setprofile(lambda frame, event, argument: events.append(event))
        try:
            exec(program, globals() | {"w": widget, "steps": range(count)})
        finally:
            sys.setprofile(before)
        return len(events)

    assert calls(80) < 4.4 * calls(20)


def test_an_owner_reference_takes_keys_that_the_schema_lacks(read):
    widget = read(WIDGET)
    widget["metadata"]["ownerReferences"] = [OWNER | {"newer": 1, "gone": 1}]
    owners = widget["metadata"]["ownerReferences"]
    owners[0]["newer"] = 2
    del owners[0]["gone"]
    assert widget.to_dict()["metadata"]["ownerReferences"] == [OWNER | {"newer": 2}]


def test_code_that_bypasses_a_views_methods_sees_typed_assignments(read):
    widget = read(WIDGET | {"metadata": {"name": "w", "finalizers": ["a"]}})
    typed, plain = widget.metadata, widget["metadata"]
    typed.name, typed.labels = "renamed", {"a": "b"}
    typed.finalizers.append("b")
    plain.setdefault("ownerReferences", []).append(dict(OWNER))
    plain["ownerReferences"][0]["name"] = "q"
    assert dict(dict.items(plain)) == widget.to_dict()["metadata"]
    assert dict.get(plain, "name") == "renamed"


def test_the_callers_dict_and_the_typed_metadata_take_turns(read):
    widget, own = read(WIDGET), {"name": "a", "ownerReferences": [dict(OWNER)]}
    widget["metadata"] = own
    typed = widget.metadata
    own["name"] = "b"
    typed.name = "c"
    assert own["name"] == "c"
    own["name"] = "a"
    assert widget.metadata.name == "a"
    first = typed.owner_references[0]
    own["ownerReferences"].append(OWNER | {"name": "plain"})
    typed.owner_references.append(OwnerReference.from_dict(OWNER | {"name": "typed"}))
    first.name = "first"
    assert widget.to_dict()["metadata"] == own
    assert [owner["name"] for owner in own["ownerReferences"]] == ["first", "plain", "typed"]


def test_a_wrong_edit_of_the_callers_dict_is_an_error_until_it_is_mended(read):
    widget = read(WIDGET)
    widget["metadata"] = own = {"name": "a"}
    own["uid"] = 1
    for _ in range(2):
        with pytest.raises(k8sfast.DecodeError, match="uid"):
            widget.to_json()
    own["uid"] = "1"
    assert widget.to_dict()["metadata"] == {"name": "a", "uid": "1"}


def test_a_typed_assignment_of_nothing_removes_the_key(read):
    widget = read(WIDGET)
    assert widget["metadata"]["managedFields"] == WIDGET["metadata"]["managedFields"]
    widget.metadata.managed_fields, widget.metadata.labels = [], {}
    assert widget.to_dict()["metadata"] == {"name": "w"}


def test_metadata_that_was_replaced_is_no_concern_of_the_object(read):
    widget = read(WIDGET)
    view, old = widget["metadata"], widget.metadata
    widget.metadata = ObjectMeta(name="new")
    view["labels"] = own = {}
    own["wrong"] = 1
    old.name = "old"
    assert (old.name, id(old) in k8sfast._core.observers()) == ("old", False)


def test_an_edit_beside_a_blank_label_counts(read):
    widget = read(WIDGET)
    widget["metadata"]["labels"] = own = {"a": "1", "blank": None}
    widget.metadata.labels["typed"] = "2"
    own["plain"] = "3"
    assert widget.to_dict()["metadata"]["labels"] == {"a": "1", "typed": "2", "plain": "3"}


@pytest.mark.parametrize("seed", range(20))
def test_random_edits_through_aliases_do_as_in_a_dict(read, seed):
    steps = [
        'w["metadata"] = m = {"name": t, "ownerReferences": [owner(t)]}',
        'm = w["metadata"]',
        'm = w["metadata"] = w["metadata"] | {"uid": t}',
        'm["namespace"] = t',
        'w["metadata"]["namespace"] = t',
        'm.pop("namespace", None)',
        'm["ownerReferences"] = os = [owner(t)]',
        'w["metadata"]["ownerReferences"] = os = [owner(t), owner(t + "b")]',
        'os = m["ownerReferences"]',
        'os = w["metadata"]["ownerReferences"]',
        "os.append(o := owner(t))",
        "os.insert(0, o := owner(t))",
        "os.reverse()",
        "len(os) > 1 and os.pop()",
        "o = os[-1]",
        'o["name"] = t',
        'o["newer"] = t',
        'm.setdefault("labels", {})[t] = t',
        'm.get("labels", {}).clear()',
    ]
    rng, document = random.Random(seed), WIDGET | {"metadata": {"ownerReferences": [OWNER]}}
    worlds = [{"w": copy.deepcopy(document)}, {"w": read(document)}]
    program = ['m = w["metadata"]; os = m["ownerReferences"]; o = os[0]', *rng.choices(steps, k=60)]
    for number, step in enumerate(program):
        for names in worlds:
            exec(
                step,
                names | {"owner": lambda name: OWNER | {"name": name}, "t": f"{number}"},
                names,
            )
        if rng.random() < 0.3 or step is program[-1]:
            assert worlds[1]["w"].to_dict() == worlds[0]["w"], program[: number + 1]


NUMBERS = b'{"a":1.10,"b":[1e2,100,-0,0.12345678901234567890123],"c":{"a":1.1}}'


@pytest.mark.parametrize("metadata", [b"", b'"metadata":{"name":"a"},'])
def test_numbers_keep_their_spelling(metadata):
    text = b'{"apiVersion":"a.io/v1","kind":"W",%b"spec":%b}' % (metadata, NUMBERS)
    widget = k8sfast.decode(text)
    assert widget["spec"] == json.loads(NUMBERS)
    for each in (widget, copy.deepcopy(widget), pickle.loads(pickle.dumps(widget))):
        assert each.to_json() == text
    widget["spec"]["b"].insert(0, 2.5)
    assert widget.to_json() == text.replace(b"[", b"[2.5,")
    widget["spec"]["a"] += 1
    assert b'{"a":2.1,' in widget.to_json()


def test_numbers_keep_their_spelling_in_a_list():
    item = b'{"apiVersion":"a.io/v1","kind":"W","metadata":{},"spec":%b}'
    items = [item % spec for spec in (b'{"b":[100,0]}', NUMBERS, b'{"a":1.100}')]
    text = b'{"apiVersion":"a.io/v1","kind":"WList","metadata":{},"items":[%b]}' % b",".join(items)
    for widgets in (k8sfast.decode(text), copy.deepcopy(k8sfast.decode(text))):
        assert widgets.to_json() == text
        assert [each.to_json() for each in widgets.items] == items


def test_a_pickle_has_nothing_that_was_removed():
    item = b'{"apiVersion":"a.io/v1","kind":"W","metadata":{},"spec":{"a":1.10,"key":"secret"}}'
    text = b'{"apiVersion":"a.io/v1","kind":"WList","metadata":{},"items":[%b]}' % item
    widgets = k8sfast.decode(text)
    del widgets.items[0]["spec"]["key"]
    for each in (widgets, widgets.items[0]):
        assert b"secret" not in pickle.dumps(each)
        assert b'{"a":1.10}' in pickle.loads(pickle.dumps(each)).to_json()


def test_an_empty_container_that_was_handed_out_stays_live(read):
    widget = read(WIDGET)
    annotations, owners = widget.metadata.annotations, widget.metadata.owner_references
    widget["metadata"].setdefault("annotations", {})["a"] = "1"
    widget["metadata"].setdefault("ownerReferences", [])
    widget["metadata"]["ownerReferences"] += [{"name": "a"}]
    widget["metadata"] |= {"uid": "1"}
    annotations["b"] = "2"
    owners.append(OwnerReference(name="b"))
    metadata = widget.to_dict()["metadata"]
    assert metadata["annotations"] == {"a": "1", "b": "2"}
    assert [owner["name"] for owner in metadata["ownerReferences"]] == ["a", "b"]


def test_lists_of_messages_in_the_metadata_stay_live(read):
    widget = read(WIDGET)
    owners = widget["metadata"].setdefault("ownerReferences", [])
    owners.append({"name": "b"})
    widget.metadata.owner_references.append(OwnerReference(name="a"))
    first = owners[0]
    owners.sort(key=lambda owner: owner["name"])
    first["controller"] = True
    expected = [OwnerReference(name="a"), OwnerReference(name="b", controller=True)]
    assert widget.metadata.owner_references == expected
    widget["metadata"]["ownerReferences"] = owners
    assert widget.to_dict()["metadata"]["ownerReferences"] == [it.to_dict() for it in expected]


def test_random_edits_of_the_metadata_do_as_in_a_dict(read):
    widget, rng = read(WIDGET), random.Random(0)
    model, typed, plain = copy.deepcopy(WIDGET["metadata"]), widget.metadata, widget["metadata"]
    for step in range(300):
        key, text = rng.choice("abc"), str(step)
        match rng.randrange(6):
            case 0:
                typed.labels[key] = model.setdefault("labels", {})[key] = text
            case 1:
                plain.setdefault("labels", {})[key] = model.setdefault("labels", {})[key] = text
            case 2:
                typed.uid = model["uid"] = text
            case 3:
                plain["uid"] = plain[key] = model["uid"] = model[key] = text
            case 4:
                for each in (plain, model):
                    each["finalizers"] = [*each.get("finalizers", []), text]
            case 5:
                key = rng.choice([key, "uid", "labels", "finalizers"])
                assert plain.pop(key, None) == model.pop(key, None)
        assert plain == widget.to_dict()["metadata"] == model
        assert (typed.uid, typed.labels) == (model.get("uid", ""), model.get("labels", {}))


def test_metadata_that_is_only_read_prints_as_it_came(read):
    metadata = {"uid": "", "labels": {}, "name": "w", "creationTimestamp": None}
    metadata["deletionTimestamp"] = "2024-05-01T12:00:00+02:00"
    for document in (WIDGET | {"metadata": metadata}, {"apiVersion": "a.io/v1", "kind": "B"}):
        widget = read(document)
        assert widget.metadata.finalizers == []
        assert widget.get("metadata") == document.get("metadata")
        assert widget.to_json().decode() == json.dumps(
            document, separators=(",", ":"), ensure_ascii=False
        )


def test_a_wrong_value_for_the_metadata_is_refused_and_changes_nothing(read):
    widget = read(WIDGET)
    with pytest.raises(k8sfast.DecodeError, match="name"):
        widget["metadata"]["name"] = 1
    with pytest.raises(k8sfast.DecodeError, match="uid"):
        widget["metadata"] = {"name": "a", "uid": 1}
    assert widget.to_dict() == WIDGET


def test_the_metadata_carries_unknown_protobuf_fields(read):
    newer = ObjectMeta.from_bytes(record(1, "w") + record(13, record(99, 1)) + record(99, 1))
    widget = read(WIDGET)
    widget.metadata = newer
    for each in (widget, read(widget.to_dict())):
        assert b"_unknown" not in each.to_json(unknown_fields=False)
        assert each.metadata == newer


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


def test_a_protobuf_list_keeps_unknown_fields_beside_an_item():
    item = record(1, envelope("v1", "Pod", record(1, record(1, "a")))) + record(90, "newer")
    data = envelope("v1", "List", record(2, item))
    mixed = k8sfast.decode(data)
    assert mixed.items[0].metadata.name == "a"
    assert k8sfast.encode(mixed) == data


def test_a_damaged_item_of_a_protobuf_list_fails_the_decode():
    with pytest.raises(k8sfast.DecodeError, match=r"items\[1\]"):
        k8sfast.decode(protobuf_list(k8sfast.encode(POD), envelope("v1", "Pod", b"\x0f")))


def test_a_built_list_encodes_items_that_decode_alone():
    items = [POD, ConfigMap(data={"a": "b"}), k8sfast.from_dict(WIDGET)]
    data = k8sfast.encode(List(items=items))
    seen = upb_class(List).FromString(open_envelope(data)[2])
    assert [k8sfast.decode(item.raw) for item in seen.items] == items
    assert k8sfast.decode(data) == List(items=items)
