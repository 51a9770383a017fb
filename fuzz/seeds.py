"""Cuts tests/corpus into small inputs: `python -m fuzz.seeds FOLDER` fills FOLDER/TARGET/."""

import hashlib
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from k8sfast import _core

from fuzz import bolt_files
from tests.support import corpus
from tests.support.records import record, split
from tests.support.wire_replies import envelope

MAX_SIZE = 8192
"""As `-max_len` in scripts/fuzz."""

TEXT_VALUE = re.compile(rb'"([-+]?[0-9][0-9A-Za-z:.+-]{0,30})"')


def _recorded(pattern: str) -> list[bytes]:
    return [corpus.read(path) for path in sorted(corpus.OWN.glob(f"*/{pattern}.gz"))]


def _protobuf() -> Iterator[bytes]:
    yield from _recorded("replies/*.pb")
    for data in _recorded("lists/*.pb"):
        type_meta, body, *_ = (value for _, _, value in split(data[4:]))
        api_version, kind = (value for _, _, value in split(type_meta))
        head, *items = (value for _, _, value in split(body))
        items.sort(key=len)
        smallest = b"".join(record(2, item) for item in items[:2])
        yield envelope(api_version, kind, record(1, head) + smallest)
        single = [envelope(api_version, kind.removesuffix(b"List"), item) for item in items]
        yield from single[:: len(single) // 4 + 1]
        yield envelope("v1", "List", record(2, record(1, single[0])))


def _json() -> Iterator[bytes]:
    yield from _recorded("replies/*.json")
    for whole in map(json.loads, _recorded("lists/*.json") + _recorded("replies/custom*.json")):
        names = {"apiVersion": whole["apiVersion"], "kind": whole["kind"].removesuffix("List")}
        items = [names | item for item in whole["items"]]
        for item in items[:: len(items) // 3 + 1]:
            yield json.dumps(item, separators=(",", ":")).encode()
        for outer in (whole, {"apiVersion": "v1", "kind": "List"}):
            yield json.dumps(outer | {"items": items[:1]}).encode()


def _with_unknown_fields() -> Iterator[bytes]:
    """JSON with `_unknownProtobuf`: of a message, of an inline one, and of a map's quantities."""
    new = record(99, "new")
    limits = record(1, record(1, "cpu"), record(2, record(1, "1"), new))
    for spec in (new, record(1, record(2, new)), record(2, record(8, limits))):
        yield _core.decode(envelope("v1", "Pod", record(2, spec))).to_json()


def _watches() -> Iterator[bytes]:
    for data in _recorded("watches/*.pb"):
        yield data[: 4 + int.from_bytes(data[:4])]
        yield data[:MAX_SIZE]
    for data in _recorded("watches/*.json"):
        yield data.splitlines(keepends=True)[0]
        yield data[:MAX_SIZE]


def seeds() -> dict[str, list[bytes]]:
    """The inputs for each target."""
    protobuf, texts, watches = list(_protobuf()), list(_json()), list(_watches())
    texts += _with_unknown_fields()
    documents = [_core.json_to_yaml(text) for text in texts]
    lines = [text + b"\n" + text for text in texts[::4]]
    return {
        "arrow": protobuf,
        "etcd": bolt_files.seeds(),
        "json": texts,
        "manifests": [*documents, *texts[::8], b"---\n".join(sorted(documents, key=len)[:3])],
        "protobuf": protobuf,
        "python": protobuf + texts + watches,
        "streams": [data for data in protobuf if b"List" in data[:80]] + watches + lines,
        "text": TEXT_VALUE.findall(b"".join(texts)),
    }


def main(folder: Path) -> None:
    for target, inputs in seeds().items():
        (folder / target).mkdir(parents=True, exist_ok=True)
        for data in inputs:
            if len(data) <= MAX_SIZE:
                (folder / target / hashlib.sha1(data).hexdigest()).write_bytes(data)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
