"""Checks an installed k8sfast on the recorded lists, using only the standard library.

This is for platforms on which the test suite's dependencies are not to be had.
"""

import gzip
import json
import platform
from pathlib import Path

import k8sfast

CORPUS = Path(__file__).resolve().parent.parent / "tests" / "corpus"

lists = sorted(CORPUS.glob("cluster-*/lists/*.pb.gz"))
assert lists, f"no recorded lists in {CORPUS}"
for path in lists:
    body = gzip.decompress(path.read_bytes())
    twin = path.with_name(path.name.replace(".pb", ".json"))
    expected = json.loads(gzip.decompress(twin.read_bytes()))
    decoded = k8sfast.decode(body)
    assert decoded.to_dict() == expected, path
    assert json.loads(decoded.to_json()) == expected, path
    names = [item.metadata.name for item in decoded.items]
    assert names == [item["metadata"]["name"] for item in expected["items"]], path
    assert k8sfast.encode(decoded) == body, path
print(f"{len(lists)} lists match the server's JSON and bytes on {platform.platform()}")
