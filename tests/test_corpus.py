"""Bytes that Go wrote: each .pb file and its JSON twin are each other's expected value."""

import json

import k8sfast
import pytest
from k8sfast.api.meta.v1 import WatchEvent

from tests.support import corpus, reference
from tests.support.upb import open_envelope, upb_class

REPLIES = corpus.files("cluster-*/lists/*.pb.gz", "cluster-*/replies/*.pb.gz")
FIXTURES = corpus.files("upstream/*/*.pb")
NEWEST_FIXTURES = corpus.files("upstream/1.37-dev/*.pb")


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=corpus.label)


def class_of(path):
    """The class to decode as, for the one fixture whose envelope names no kind."""
    return WatchEvent if path.name == "core.v1.WatchEvent.pb" else None


def decode(path):
    return k8sfast.decode(corpus.read(path), class_of(path))


def json_of(path):
    return corpus.read(corpus.twin(path, "json"))


def assert_same_json(ours, theirs):
    assert ours == theirs
    # Equal dicts may still differ in key order, and 1 == True. A bare bool spares a huge diff.
    same_text = json.dumps(ours) == json.dumps(theirs)
    assert same_text


def without(value, unwanted):
    """A JSON value without the members for which `unwanted(key, member)` holds."""
    if isinstance(value, dict):
        kept = {key: member for key, member in value.items() if not unwanted(key, member)}
        # A ControllerRevision's data is embedded JSON, which is printed as it is.
        return {k: v if k == "data" else without(v, unwanted) for k, v in kept.items()}
    return [without(v, unwanted) for v in value] if isinstance(value, list) else value


def expected_json(path):
    """The server's JSON as Kubernetes 1.34 and later print it: without a null creation time."""
    document = json.loads(json_of(path))
    if path.parent.parent.name >= "cluster-1.34":
        return document
    return without(document, lambda key, value: key == "creationTimestamp" and value is None)


def test_the_projects_own_corpus_is_there():
    own = {path.name for path in REPLIES if path.is_relative_to(corpus.OWN)}
    assert {"core.v1.pods.pb.gz", "empty-list.pb.gz", "metadata-list.pb.gz"} <= own


@each(REPLIES + FIXTURES)
def test_every_field_reads_as_in_upb_and_the_bytes_come_back(path):
    data, obj = corpus.read(path), decode(path)
    raw = open_envelope(data)[2]
    assert reference.read_all(obj) == reference.attributes(upb_class(type(obj)).FromString(raw))
    assert k8sfast.unknown_fields(obj) == []
    assert obj.to_bytes() == raw
    assert k8sfast.encode(obj) == data


@each(REPLIES)
def test_protobuf_gives_the_servers_json(path):
    obj, expected = decode(path), expected_json(path)
    assert_same_json(obj.to_dict(), expected)
    assert_same_json(json.loads(obj.to_json()), expected)
    reference.read_all(obj)
    assert_same_json(obj.to_dict(), expected)


@each([path for path in REPLIES if path.parent.parent.name >= "cluster-1.34"])
def test_to_json_gives_the_servers_very_bytes(path):
    assert decode(path).to_json() == json_of(path).removesuffix(b"\n")


@each(REPLIES)
def test_managed_fields_can_be_left_out(path):
    obj = decode(path)
    expected = without(expected_json(path), lambda key, _: key == "managedFields")
    assert obj.to_dict(managed_fields=False) == expected
    assert json.loads(obj.to_json(managed_fields=False)) == expected


@each(REPLIES)
def test_the_servers_json_gives_the_same_object_as_its_protobuf(path):
    obj, text = decode(path), json_of(path)
    assert_same_json(k8sfast.decode(text).to_dict(), expected_json(path))
    from_text, from_dict = k8sfast.decode(text), k8sfast.from_dict(json.loads(text))
    assert from_text == obj
    assert from_dict.to_dict() == obj.to_dict()
    assert k8sfast.decode(k8sfast.encode(from_text)) == obj


@each(REPLIES)
def test_the_reference_model_gives_the_servers_json(path):
    message = upb_class(type(decode(path))).FromString(open_envelope(corpus.read(path))[2])
    assert_same_json(reference.manifest(message), expected_json(path))


# The project's own corpus has no upstream fixtures.
if NEWEST_FIXTURES:

    @each(NEWEST_FIXTURES)
    def test_fixture_json_and_yaml_encode_to_the_fixtures_protobuf(path):
        data, text = corpus.read(path), json_of(path)
        if class_of(path):
            assert WatchEvent.from_dict(json.loads(text)).to_bytes() == open_envelope(data)[2]
            return
        assert k8sfast.encode(k8sfast.from_dict(json.loads(text))) == data
        assert k8sfast.encode(k8sfast.decode(text)) == data
        (from_json,) = k8sfast.load_manifests(corpus.twin(path, "json"))
        assert k8sfast.encode(from_json) == data
        (from_yaml,) = k8sfast.load_manifests(corpus.twin(path, "yaml"))
        assert k8sfast.encode(from_yaml) == data

    @each(NEWEST_FIXTURES)
    def test_fixture_protobuf_gives_the_fixtures_json(path):
        ours = decode(path).to_dict()
        # A server prints these, but the fixtures did not pass through one.
        for claim in ours.get("spec", {}).get("volumeClaimTemplates", ()):
            del claim["kind"], claim["apiVersion"]
        assert_same_json(ours, json.loads(json_of(path)))
