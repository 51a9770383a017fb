"""Pickles outlast upgrades, so these must always open. Add to them, and never change one.

Each is written out from the format, in pickle's protocol 3:

- A message is `k8sfast._core.restore(proto name, wire bytes)`. A meta kind adds its apiVersion.
  JSON-only keys are a JSON object in field 0 of the message that has them.
- A message that knows which of its fields were set is `k8sfast._core.restore_built`, with the same
  arguments. Its bytes have records for just those fields. A list or map that was set empty is a
  varint in field 0 that holds the field's number.
- An Unknown is `k8sfast.Unknown._restore(envelope)`.
- An Unstructured is `k8sfast.Unstructured(dict)`.
- A WatchEvent is `k8sfast.WatchEvent(type, object)`.
"""

import pickle
import pickletools

import k8sfast
import pytest
from k8sfast.api.core.v1 import ConfigMap, LocalObjectReference
from k8sfast.api.meta.v1 import DeleteOptions, ObjectMeta

REFERENCE = (
    b"\x80\x03ck8sfast._core\nrestore\n"
    b"X\x27\0\0\0k8s.io.api.core.v1.LocalObjectReference"
    b"C\x05\x0a\x03web"
    b"\x86R."
)
KIND = (
    b"\x80\x03ck8sfast._core\nrestore\n"
    b"X\x1c\0\0\0k8s.io.api.core.v1.ConfigMap"
    b"C\x1d"
    b"\x0a\x13\x0a\x03web\x12\0\x1a\0\x22\0\x2a\0\x32\0\x38\0\x42\0"  # metadata, with Go's zeros
    b"\x12\x06\x0a\x01a\x12\x01b"  # data
    b"\x86R."
)
UNKNOWN_FIELD = (
    b"\x80\x03ck8sfast._core\nrestore\n"
    b"X\x27\0\0\0k8s.io.api.core.v1.LocalObjectReference"
    b"C\x08\x0a\x03web\x98\x06\x01"  # field 99
    b"\x86R."
)
JSON_ONLY_KEY = (
    b"\x80\x03ck8sfast._core\nrestore\n"
    b"X\x1c\0\0\0k8s.io.api.core.v1.ConfigMap"
    b"C\x1e"
    b"\x0a\x10\x0a\0\x12\0\x1a\0\x22\0\x2a\0\x32\0\x38\0\x42\0"
    b'\x02\x0a{"warp":9}'
    b"\x86R."
)
META_KIND = (
    b"\x80\x03ck8sfast._core\nrestore\n"
    b"X\x32\0\0\0k8s.io.apimachinery.pkg.apis.meta.v1.DeleteOptions"
    b"C\x02\x08\x1e"
    b"X\x07\0\0\0apps/v1"
    b"\x87R."
)
UNKNOWN_KIND = (
    b"\x80\x03cbuiltins\ngetattr\nck8sfast\nUnknown\nX\x08\0\0\0_restore\x86R"
    b"C\x1fk8s\0\x0a\x11\x0a\x07a.io/v1\x12\x06Widget\x12\x02\x08\x01\x1a\0\x22\0"
    b"\x85R."
)
UNSTRUCTURED = (
    b"\x80\x03ck8sfast\nUnstructured\n}("
    b"X\x0a\0\0\0apiVersionX\x07\0\0\0a.io/v1"
    b"X\x04\0\0\0kindX\x06\0\0\0Widget"
    b"X\x04\0\0\0sizeK\x01"
    b"u\x85R."
)
WATCH_EVENT = (
    b"\x80\x03ck8sfast\nWatchEvent\nX\x05\0\0\0ADDED"
    b"ck8sfast._core\nrestore\n"
    b"X\x27\0\0\0k8s.io.api.core.v1.LocalObjectReference"
    b"C\x05\x0a\x03web"
    b"\x86R"
    b"\x86R."
)

BUILT = (
    b"\x80\x03ck8sfast._core\nrestore_built\n"
    b"X\x1c\0\0\0k8s.io.api.core.v1.ConfigMap"
    b"C\x0b"
    b"\x0a\x05\x0a\x03web"  # metadata
    b"\0\x02"  # data, set empty
    b"\x20\0"  # immutable
    b"\x86R."
)
BUILT_META_KIND = META_KIND.replace(b"restore", b"restore_built")


def decoded(built):
    return type(built).from_bytes(built.to_bytes())


CASES = {
    "built": (BUILT, ConfigMap(metadata=ObjectMeta(name="web"), data={}, immutable=False)),
    "built meta kind": (
        BUILT_META_KIND,
        DeleteOptions(api_version="apps/v1", grace_period_seconds=30),
    ),
    "nested message": (REFERENCE, decoded(LocalObjectReference(name="web"))),
    "kind": (KIND, decoded(ConfigMap(metadata=ObjectMeta(name="web"), data={"a": "b"}))),
    "unknown field": (UNKNOWN_FIELD, LocalObjectReference.from_bytes(b"\x0a\x03web\x98\x06\x01")),
    "JSON-only key": (JSON_ONLY_KEY, k8sfast.decode(b'{"warp":9}', ConfigMap)),
    "meta kind": (
        META_KIND,
        k8sfast.decode(b'{"apiVersion":"apps/v1","gracePeriodSeconds":30}', DeleteOptions),
    ),
    "unknown kind": (UNKNOWN_KIND, k8sfast.Unknown("a.io/v1", "Widget", b"\x08\x01")),
    "unstructured": (
        UNSTRUCTURED,
        k8sfast.Unstructured({"apiVersion": "a.io/v1", "kind": "Widget", "size": 1}),
    ),
    "watch event": (
        WATCH_EVENT,
        k8sfast.WatchEvent("ADDED", decoded(LocalObjectReference(name="web"))),
    ),
}
each_case = pytest.mark.parametrize(("stored", "obj"), CASES.values(), ids=CASES)


@each_case
def test_a_stored_pickle_opens(stored, obj):
    assert pickle.loads(stored) == obj


@each_case
def test_what_is_written_today_is_pinned_here(stored, obj):
    # `optimize` drops the memo entries that nothing refers to.
    assert pickletools.optimize(pickle.dumps(obj, protocol=3)) == stored


def test_what_the_schema_lacks_comes_back():
    assert k8sfast.unknown_fields(pickle.loads(UNKNOWN_FIELD)) == [("", 99)]
    assert pickle.loads(JSON_ONLY_KEY).to_dict()["warp"] == 9
    assert pickle.loads(META_KIND).api_version == "apps/v1"


def test_a_message_from_a_later_release_is_named():
    with pytest.raises(k8sfast.DecodeError, match=r"k8s\.io\.api\.core\.v9\.ConfigMap"):
        pickle.loads(KIND.replace(b"core.v1", b"core.v9"))
