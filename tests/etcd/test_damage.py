"""Damaged files give an error that names the page, and never fewer records in silence."""

import gzip
import io
import os
import random
import re
import sqlite3
import struct
import zipfile

import k8sfast.etcd
import pytest
from k8sfast import DecodeError

from tests.cli.running import error, json_lines, run
from tests.etcd.servers import facts


@pytest.fixture
def opener(tmp_path):
    def open_bytes(data, **options):
        (tmp_path / "db").write_bytes(data)
        return k8sfast.etcd.open(tmp_path / "db", **options)

    return open_bytes


class Layout:
    """Finds the pages of the `key` bucket in a snapshot, without its SHA-256."""

    def __init__(self, made):
        self.data = bytearray(made.snapshot.read_bytes()[:-32])
        (self.size,) = struct.unpack_from("<I", self.data, 24)
        buckets = struct.unpack_from("<Q", self.data, 32)[0] * self.size
        name = re.compile(b"key.{16}lease", re.DOTALL).search(self.data, buckets)
        self.root = struct.unpack_from("<Q", self.data, name.start() + 3)[0]
        self.branches, self.leaves, pending = [], [], [self.root]
        for page in pending:
            kind, count = struct.unpack_from("<HH", self.data, page * self.size + 8)
            (self.branches if kind == 1 else self.leaves).append((page, count))
            if kind == 1:
                pending += [self.child(page, index) for index in range(count)]

    def child(self, page, index):
        return struct.unpack_from("<Q", self.data, page * self.size + 24 + 16 * index)[0]

    def put(self, page, offset, form, value):
        struct.pack_into(form, self.data, page * self.size + offset, value)
        return page


FAULTS = {
    "cycle": lambda it: it.put(it.root, 24, "<Q", it.root),
    "repeated child": lambda it: it.put(it.root, 40, "<Q", it.child(it.root, 0)),
    "child beyond the end": lambda it: it.put(it.root, 24, "<Q", 2**63),
    "child is a meta page": lambda it: it.put(it.root, 24, "<Q", 1),
    "one child fewer": lambda it: it.put(it.root, 10, "<H", it.branches[0][1] - 1),
    "no elements": lambda it: it.put(it.leaves[3][0], 10, "<H", 0),
    "too many elements": lambda it: it.put(it.leaves[3][0], 10, "<H", 65535),
    "endless overflow": lambda it: it.put(it.leaves[3][0], 12, "<I", 2**32 - 1),
    "huge value": lambda it: it.put(it.leaves[3][0], 28, "<I", 2**32 - 1),
    "zeroed": lambda it: it.put(it.leaves[3][0], 0, f"{it.size}s", b""),
    "first meta": lambda it: it.put(0, 0, f"{it.size}s", b""),
    "second meta": lambda it: it.put(1, 40, "<Q", 9),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_damaged_page_is_named_and_the_rest_can_be_salvaged(made, opener, fault):
    layout = Layout(made)
    page = FAULTS[fault](layout)
    with pytest.raises(DecodeError, match=f"page {page} is damaged"):
        opener(layout.data)
    with opener(layout.data, salvage=True) as backup:
        assert f"page {page} " in backup.problems[0]
        known = {row for rows in made.states.values() for row in rows}
        salvaged = set(map(facts, backup.records()))
        assert salvaged <= known
        assert salvaged or fault == "one child fewer"


def test_a_change_to_the_structure_is_harmless_or_an_error(made, opener):
    layout, rng, errors = Layout(made), random.Random(0), 0
    expected = made.states[made.revision]
    for _ in range(200):
        page, count = rng.choice(layout.branches * 10 + layout.leaves)
        at, bit = page * layout.size + rng.randrange(16 + 16 * count), 1 << rng.randrange(8)
        layout.data[at] ^= bit
        try:
            with opener(layout.data) as backup:
                assert list(map(facts, backup.records())) == expected
        except DecodeError as fault:
            assert re.search(r"page \d+ is damaged", str(fault))
            errors += 1
        layout.data[at] ^= bit
    assert errors > 100


def test_the_checksum_shows_a_changed_value(made, opener):
    with pytest.raises(DecodeError, match="SHA-256 is wrong"):
        opener(made.snapshot.read_bytes().replace(b"vvvv", b"vvvw"))


@pytest.mark.parametrize("missing", [1, 31, 33, 32 + 4096, 100_000, -30, -5000])
def test_a_cut_off_file(made, opener, missing):
    with pytest.raises(DecodeError, match=r"page \d+"):
        opener(made.snapshot.read_bytes()[:-missing])


def test_salvage_writes_what_it_can_and_fails(made, tmp_path):
    layout = Layout(made)
    page = FAULTS["zeroed"](layout)
    assert f"page {page} is damaged" in error("decode", "-O", tmp_path / "out", stdin=layout.data)
    assert not (tmp_path / "out").exists()
    cut_gzip = gzip.compress(made.snapshot.read_bytes())[:-4]
    for data, message in [(layout.data, f"page {page}"), (cut_gzip, "gzip")]:
        result = run("decode", "--salvage", "-o", "jsonl", stdin=data)
        assert (result.returncode, message.encode() in result.stderr) == (1, True)
        assert len(json_lines(result.stdout)) > 10


@pytest.mark.parametrize("size", [0, None])
def test_a_file_that_shrinks_or_changes(made, opener, tmp_path, size):
    data = made.snapshot.read_bytes()
    with opener(data) as backup:
        before = os.stat(tmp_path / "db")
        with open(tmp_path / "db", "r+b") as file:
            file.write(data.replace(b"vvvv", b"wwww"))
            file.truncate(size)
        # The clock may not have moved on yet.
        os.utime(tmp_path / "db", ns=(before.st_atime_ns, before.st_mtime_ns + 10**9))
        with pytest.raises(DecodeError, match="changed while"):
            list(backup.records())


def test_a_zip_whose_directory_is_misplaced(made, opener):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.write(made.snapshot, "snapshot")
    with pytest.raises(DecodeError, match="damaged zip"):
        opener(data.getvalue()[:-3] + b"\x7f\0\0")


@pytest.mark.parametrize("command", ["decode", "stats"])
def test_the_output_never_replaces_the_snapshot(made, tmp_path, command):
    (path := tmp_path / "db").write_bytes(made.snapshot.read_bytes())
    assert "will not write over the snapshot" in error(command, path, "-O", path)
    assert path.read_bytes() == made.snapshot.read_bytes()


def test_a_prefix_of_no_key_gets_a_warning(made):
    result = run("decode", made.snapshot, "--prefix", "registry/")
    assert result.returncode == 0
    assert result.stderr.splitlines() == [b"k8sfast: no key starts with registry/"]


def test_other_files_are_named(opener, tmp_path):
    sqlite3.connect(tmp_path / "state.db").execute("create table kine (id)").connection.close()
    for data, name in [
        ((tmp_path / "state.db").read_bytes(), "kine"),
        (b"PUT\n/registry/pods/a/b\nk8s\0\n", "etcdctl watch"),
        (b'{"Header":{"cluster_id":1,"member_id":2,"revision":3},"Events":[]}\n', "etcdctl watch"),
    ]:
        assert name in error("decode", stdin=data)
        with pytest.raises(DecodeError, match=name):
            opener(data)
