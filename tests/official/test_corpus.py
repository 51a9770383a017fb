"""Recorded and random replies give what the stock client makes of Go's JSON."""

import json
import os
import random

import pytest

from tests.official.clients import json_answer, protobuf_answer
from tests.official.likeness import assert_alike
from tests.support import corpus, records, reference, upb, wire_replies
from tests.support.random_messages import go_bytes, random_message

THOROUGH = bool(os.environ.get("K8SFAST_THOROUGH"))
"""Compare every item, and more random objects. The stock client takes minutes over that."""
ITEMS = 4


def a_few_items(protobuf, document):
    """Both forms of a list, with only some evenly spread items."""
    if THOROUGH or len(document.get("items") or []) <= ITEMS or "List" not in document["kind"]:
        return protobuf, document
    api_version, kind, raw = upb.open_envelope(protobuf)
    metadata, *items = [records.record(number, value) for number, _, value in records.split(raw)]
    some = slice(None, None, len(items) // ITEMS + 1)
    protobuf = wire_replies.envelope(api_version, kind, metadata + b"".join(items[some]))
    return protobuf, document | {"items": document["items"][some]}


def name_claim_templates(document):
    """Servers add these, and Kubernetes' fixtures have not been through one."""
    for template in document.get("spec", {}).get("volumeClaimTemplates", []):
        template |= {"kind": "PersistentVolumeClaim", "apiVersion": document["apiVersion"]}


@pytest.fixture
def expect(official, monkeypatch):
    """The stock client's model of a document, with None for any required field that is null."""

    def without_validation(cls, values):
        aliases = {
            field.serialization_alias or name: name for name, field in cls.model_fields.items()
        }
        return cls.model_construct(**{aliases[key]: value for key, value in values.items()})

    def expect(name, document):
        try:
            return official.stock_model(name, json.dumps(document).encode())
        except ValueError as error:
            if official.uses_pydantic and any(it["input"] is not None for it in error.errors()):
                return None
        with monkeypatch.context() as patch:
            if official.uses_pydantic:
                patch.setattr("pydantic.BaseModel.model_validate", lenient(without_validation))
            else:
                off = property(lambda _: False, lambda *_: None)
                patch.setattr(official.module.Configuration, "client_side_validation", off, False)
            return official.stock_model(name, json.dumps(document).encode())

    return expect


def lenient(construct):
    """A `model_validate` that validates each field but those that are None."""

    def model_validate(cls, values):
        model = construct(cls, values)
        for name, value in list(vars(model).items()):
            if value is not None:
                setattr(model, name, value)
        return model

    return classmethod(model_validate)


def compare(official, server, handle, expect, cases):
    """Each case is a label, protobuf and the same object as parsed JSON. Gives those compared."""
    readers, compared = official.readers(), []
    for label, protobuf, document in cases:
        name = official.class_name(document.get("apiVersion", ""), document.get("kind", ""))
        if name not in readers or (stock := expect(name, document)) is None:
            continue
        for by_field in (False, True):
            server.script.clear()
            server.answer(protobuf_answer(protobuf), json_answer(document))
            before = handle.accelerated
            ours = readers[name]()
            assert handle.accelerated == before + 1, label
            assert_alike(ours, stock, by_field, label)
        compared.append(label)
    assert handle.fallbacks == 0
    return compared


def recorded(*patterns):
    for path in corpus.files(*patterns):
        if (twin := corpus.twin(path, "json")).exists():
            document = json.loads(corpus.read(twin))
            if "upstream" in path.parts:
                name_claim_templates(document)
            yield corpus.label(path), *a_few_items(corpus.read(path), document)


def test_recorded_replies(official, server, handle, expect, record_property):
    cases = recorded("cluster-*/lists/*.pb.gz", "cluster-*/replies/*.pb.gz", "upstream/*/*.pb")
    compared = compare(official, server, handle, expect, cases)
    record_property("compared", len(compared))
    assert sum(label.startswith("own/") for label in compared) >= 38


def random_cases(official, rounds):
    readers = official.readers()
    for message in upb.schema().values():
        api_version = message.package.api_version
        if (
            message.kind
            and api_version
            and official.class_name(api_version, message.name) in readers
        ):
            for seed in range(rounds):
                value = random_message(
                    random.Random(f"{message.full_name} {seed}"), message.full_name
                )
                protobuf = wire_replies.envelope(api_version, message.name, go_bytes(value))
                yield f"{message.full_name} {seed}", protobuf, reference.manifest(value)


def test_random_objects_of_every_kind(official, server, handle, expect, record_property):
    cases = list(random_cases(official, 20 if THOROUGH else 1))
    compared = compare(official, server, handle, expect, cases)
    record_property("compared", len(compared))
    assert len(compared) > 0.9 * len(cases) > 100
