"""Seeds for the `etcd` target. etcd's own files are too large, so these have pages of 1 KiB."""

import hashlib
import struct

from tests.support.records import record
from tests.support.wire_replies import config_map

PAGE_SIZE = 1024
BRANCH, LEAF, META = 1, 2, 4
CUSTOM = b'{"apiVersion":"a.io/v1","kind":"A","metadata":{"managedFields":[{}],"namespace":"n"}}'
CBOR = b"\xd9\xd9\xf7\xa3\x44kind\x41A\x41a\x83\xf9\x3e\x00\x20\xf6\x41b\xd6\x42\x00\xff"


def _node(page: int, kind: int, elements: list[tuple[bytes, bytes, int]]) -> bytes:
    """Each element is a key, a value, and a leaf's flags or a branch's child."""
    table, data = b"", b""
    for index, (key, value, word) in enumerate(elements):
        position = 16 * (len(elements) - index) + len(data)
        if kind == BRANCH:
            table += struct.pack("<IIQ", position, len(key), word)
        else:
            table += struct.pack("<IIII", word, position, len(key), len(value))
        data += key + value
    overflow = (15 + len(table + data)) // PAGE_SIZE
    return struct.pack("<QHHI", page, kind, len(elements), overflow) + table + data


def _revision(number: int) -> bytes:
    return struct.pack(">QcQ", number, b"_", 0)


def _change(number: int, key: str, value: bytes | None) -> tuple[bytes, bytes, int]:
    if value is None:
        return _revision(number) + b"t", record(1, key), 0
    numbers = record(2, 2) + record(3, number) + record(4, 1)
    return _revision(number), record(1, key) + numbers + record(5, value), 0


def seeds() -> list[bytes]:
    """The target fills in the checksums of the meta pages."""
    meta = struct.pack("<IIIIQQqQQQ", 0xED0CDAED, 2, PAGE_SIZE, 0, 2, 0, -1, 7, 1, 0)
    inline = bytes(16) + _node(0, LEAF, [(b"finishedCompactRev", _revision(2), 0)])
    early = [_change(2, "/a", config_map("a")), _change(3, "/b", CUSTOM), _change(4, "/c", CBOR)]
    late = [_change(5, "/c", None), _change(6, "/d", bytes(PAGE_SIZE))]
    pages = [
        *(struct.pack("<QHHI", page, META, 0, 0) + meta for page in (0, 1)),
        _node(2, LEAF, [(b"key", struct.pack("<QQ", 3, 0), 1), (b"meta", inline, 1)]),
        _node(3, BRANCH, [(_revision(2), b"", 4), (_revision(5), b"", 5)]),
        _node(4, LEAF, early),
        _node(5, LEAF, late),
    ]
    file = b"".join(page + bytes(-len(page) % PAGE_SIZE) for page in pages)
    return [file, file + hashlib.sha256(file).digest(), CBOR]
