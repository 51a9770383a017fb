"""Go's rules for reading and writing protobuf, on bytes written by hand."""

from datetime import UTC, datetime

import k8sfast
import pytest
from k8sfast.api.core.v1 import (
    ConfigMap,
    ContainerPort,
    EmptyDirVolumeSource,
    PodSecurityContext,
    PodSpec,
    Secret,
    Volume,
)
from k8sfast.api.meta.v1 import ObjectMeta

from tests.support.records import END_GROUP, START_GROUP, group, record, tag, varint
from tests.support.upb import upb_class


def test_the_last_scalar_and_the_last_map_entry_win():
    entries = [record(11, record(1, "k"), record(2, value)) for value in ("old", "new")]
    meta = ObjectMeta.from_bytes(record(1, "a") + entries[0] + record(1, "b") + entries[1])
    assert (meta.name, meta.labels) == ("b", {"k": "new"})


def test_a_second_time_replaces_the_first():
    first = record(8, record(1, 100))
    assert ObjectMeta.from_bytes(first + record(8, b"")).creation_timestamp is None
    epoch = ObjectMeta.from_bytes(first + record(8, record(2, 0))).creation_timestamp
    assert epoch == datetime(1970, 1, 1, tzinfo=UTC)


def test_a_second_quantity_replaces_the_first_unless_it_is_empty():
    first, second = record(2, record(1, "1Gi")), record(2, record(1, "2"))
    assert EmptyDirVolumeSource.from_bytes(first + second).size_limit == "2"
    assert EmptyDirVolumeSource.from_bytes(first + record(2, b"")).size_limit == "1Gi"


def test_an_edit_of_a_merged_child_keeps_both_halves():
    config = ConfigMap.from_bytes(record(1, record(1, "a")) + record(1, record(3, "ns")))
    config.metadata.uid = "u"
    seen = upb_class(ConfigMap).FromString(config.to_bytes()).metadata
    assert (seen.name, seen.namespace, seen.uid) == ("a", "ns", "u")


def test_an_inline_child_that_comes_twice_is_merged():
    volume = Volume.from_bytes(record(2, record(1, record(1, "/tmp"))) + record(2, record(2, b"")))
    assert (volume.host_path.path, volume.empty_dir) == ("/tmp", EmptyDirVolumeSource())


def test_an_edit_overrides_every_earlier_record():
    meta = ObjectMeta.from_bytes(record(1, "a") + record(3, "ns") + record(1, "b"))
    meta.name = "c"
    assert upb_class(ObjectMeta).FromString(meta.to_bytes()).name == "c"


def test_packed_numbers_are_read_but_never_written():
    context = PodSecurityContext.from_bytes(record(4, varint(1), varint(-2)) + record(4, 3))
    assert context.supplemental_groups == [1, -2, 3]
    context.supplemental_groups.append(4)
    assert context.to_bytes() == b"".join(record(4, number) for number in (1, -2, 3, 4))


def test_int32_keeps_the_low_bits_and_any_nonzero_bool_is_true():
    assert ContainerPort.from_bytes(record(2, 2**32 + 80)).host_port == 80
    assert ContainerPort.from_bytes(record(2, 2**32 - 1)).host_port == -1
    assert PodSpec.from_bytes(record(11, 2**40)).host_network is True


def test_a_map_entry_may_lack_its_key_or_value_or_have_more():
    entries = record(2, record(1, "no-value")) + record(2, record(2, "no-key"))
    entries += record(2, record(2, "v"), record(9, 1), record(1, "k"))
    assert Secret.from_bytes(entries).data == {"no-value": b"", "": b"no-key", "k": b"v"}


def test_map_keys_are_sorted_by_their_bytes_and_empty_values_written():
    keys = ["", "B", "a", "aa", "b", "\uffff", "\U00010000"]
    data = ConfigMap(data=dict.fromkeys(reversed(keys), "")).to_bytes()
    assert data.endswith(b"".join(record(2, record(1, key), record(2, "")) for key in keys))


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(record(1, 5), id="varint for a string"),
        pytest.param(record(7, "x"), id="string for a number"),
        pytest.param(record(11, 5), id="varint for a map"),
        pytest.param(group(8), id="group for a message"),
        pytest.param(record(0, 1), id="field number 0"),
        pytest.param(tag(99, END_GROUP), id="stray end of group"),
        pytest.param(tag(99, START_GROUP) + record(1, 1), id="open group"),
        pytest.param(tag(99, 6), id="wire type 6"),
        pytest.param(tag(99, 7), id="wire type 7"),
        pytest.param(tag(7, 0) + varint(1, padding=10), id="varint of eleven bytes"),
        pytest.param(tag(7, 0) + b"\x80", id="varint cut short"),
        pytest.param(tag(1, 2) + varint(5) + b"abc", id="length past the end"),
        pytest.param(tag(1, 2) + varint(-1), id="negative length"),
        pytest.param(tag(1, 2) + varint(2**32 + 1) + b"a", id="length over 32 bits"),
        pytest.param(record(13, tag(1, 2), varint(3)) + record(1, "a"), id="past the parent's end"),
        pytest.param(tag(99, 1) + bytes(7), id="short fixed64"),
    ],
)
def test_what_go_refuses_is_refused(data):
    with pytest.raises(k8sfast.DecodeError):
        ObjectMeta.from_bytes(data)


def test_a_varint_of_ten_bytes_is_accepted_anywhere():
    data = varint(1 << 3 | 2, padding=9) + varint(1, padding=9) + b"a"
    meta = ObjectMeta.from_bytes(data + tag(7, 0) + varint(3, padding=9))
    assert (meta.name, meta.generation) == ("a", 3)


@pytest.mark.parametrize("text", ["", "1K", "one", "1 Gi", "1.2.3"])
def test_a_quantity_that_go_cannot_parse_fails_the_decode(text):
    with pytest.raises(k8sfast.DecodeError, match="size_limit"):
        EmptyDirVolumeSource.from_bytes(record(2, record(1, text)))
