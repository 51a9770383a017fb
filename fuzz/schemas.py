"""The atheris target for custom resources: makes a schema, loads it, and tries objects of it."""

import ast
import copy
import json
import pickle
import random
import sys
from contextlib import suppress
from typing import Any

import atheris
import k8sfast
from k8sfast import DecodeError, EncodeError

with atheris.instrument_imports(include=["k8sfast._custom"]):
    from k8sfast._custom.outline import versions_of
    from k8sfast._custom.shapes import SchemaError
    from k8sfast._custom.sources import sources

from fuzz.python_api import edit, messages
from tests.support import custom_resources as known

LEAVES = [
    *(known.STRING, known.INTEGER, known.BOOLEAN, known.NUMBER, known.TIME, known.BYTES),
    *(known.INT_OR_STRING, known.PRESERVE, known.SELECTOR, known.CONDITION, {"type": "object"}),
]
KEYS = [*known.ODD_KEYS, "spec", "items", "metadata", "kind", "apiVersion", "additionalProperties"]
EXTRAS = [known.NULLABLE, known.PRESERVE, known.EMBEDDED]
FAULTS = [{"type": ""}, {"items": []}, {"additionalProperties": False}, {"not": known.STRING}]


def schema_from(choices: Any, depth: int = 0) -> dict[str, Any]:
    def text() -> str:
        return choices.ConsumeUnicodeNoSurrogates(choices.ConsumeIntInRange(0, 6))

    match 3 if depth == 0 else choices.ConsumeIntInRange(0, 3 if depth < 70 else 0):
        case 0:
            schema = choices.PickValueInList(LEAVES)
        case 1:
            schema = known.list_of(schema_from(choices, depth + 1))
        case 2:
            schema = known.map_of(schema_from(choices, depth + 1))
        case _:
            count = choices.ConsumeIntInRange(1, 5)
            keys = [choices.PickValueInList([text(), *KEYS]) for _ in range(count)]
            properties = {key: schema_from(choices, depth + 1) for key in keys}
            schema = known.record_of(keys[: choices.ConsumeIntInRange(0, 2)], **properties)
    others = [*[{}] * 20, *EXTRAS * 3, {"description": text()}, *FAULTS]
    return schema | choices.PickValueInList(others)


def check(cls: Any, given: dict[str, Any], rng: random.Random) -> None:
    try:
        obj = k8sfast.decode(json.dumps(given).encode(), cls)
    except DecodeError:
        return
    printed = obj.to_dict()
    parts = list(messages(obj))
    repr(obj)
    assert obj.to_dict() == json.loads(obj.to_json()) == printed, "reading changed the JSON"
    assert pickle.loads(pickle.dumps(obj)) == copy.deepcopy(obj) == obj
    with suppress(EncodeError):
        k8sfast.to_arrow([obj])
    edit(parts, rng)
    with suppress(EncodeError):
        text = obj.to_json()
        assert k8sfast.decode(text, cls).to_dict() == json.loads(text)


def one_input(data: bytes) -> None:
    crd = known.definition("Thing", schema_from(atheris.FuzzedDataProvider(data)))
    try:
        cls = k8sfast.load_crd(crd).Thing
    except SchemaError:
        return
    for text in sources(versions_of(crd)).values():
        ast.parse(text)
    rng = random.Random(data)
    # The maker of random values takes only schemas without faults.
    try:
        values = [known.random_object(rng, crd) for _ in range(3)]
    except (KeyError, AttributeError, TypeError):
        return
    for value in values:
        check(cls, value, rng)


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
