"""Seeded random messages of every type, compared with upb in both directions."""

import copy
import json
import pickle
import random

import k8sfast
import pytest
from google.protobuf.message import DecodeError as UpbDecodeError

from generators.model import by_package
from tests.support import records
from tests.support.go_rules import GoVerdict
from tests.support.random_messages import build, go_bytes, random_message, rewrite
from tests.support.records import group, record, tag, varint
from tests.support.reference import Unspecified, attributes, form_of, manifest, read_all
from tests.support.upb import envelope, k8sfast_class, needs_upb, schema, upb_class

# Its items are decoded objects, not bytes; test_json_untyped.py covers it.
V1_LIST = "k8s.io.api.core.v1.List"
PACKAGES = {package.module: messages for package, messages in by_package(schema()).items()}
UNKNOWN_RECORDS = [
    record(1000, 5),
    record(1001, b"\xff\xff"),
    tag(1002, records.FIXED32) + bytes(4),
    tag(2**29 - 1, records.FIXED64) + bytes(8),
    group(1003, record(1, "not the first field"), group(2, record(3, 1))),
]

every_module = pytest.mark.parametrize("module", PACKAGES)


def samples(module, count, as_go_writes=True, ordinary_only=False):
    """(facts, upb message, random source), `count` times for each type of the module."""
    for info in PACKAGES[module]:
        if info.full_name != V1_LIST and (info.form == "OBJECT" or not ordinary_only):
            for seed in range(count):
                rng = random.Random(f"{info.full_name}/{seed}")
                yield info, random_message(rng, info.full_name, as_go_writes), rng


def assert_reads_as_in_upb(info, data):
    obj = k8sfast_class(info.full_name).from_bytes(data)
    assert read_all(obj) == attributes(upb_class(info.full_name).FromString(data)), info.name
    assert obj.to_bytes() == data, info.name
    return obj


@every_module
def test_what_upb_writes_reads_the_same(module):
    for info, message, _ in samples(module, 3, as_go_writes=False):
        obj = assert_reads_as_in_upb(info, message.SerializeToString())
        for twin in (copy.copy(obj), copy.deepcopy(obj), pickle.loads(pickle.dumps(obj))):
            assert twin == obj, info.name
            assert twin.to_bytes() == obj.to_bytes(), info.name


@every_module
def test_built_objects_encode_to_gos_bytes(module):
    for info, message, _ in samples(module, 3, ordinary_only=True):
        obj, expected = build(message), go_bytes(message)
        assert upb_class(info.full_name).FromString(obj.to_bytes()) == message, info.name
        assert obj.to_bytes() == expected, info.name
        assert read_all(obj) == attributes(message), info.name
        assert obj.to_bytes() == expected, info.name
        assert obj == type(obj).from_bytes(expected), info.name
        if info.kind:
            version = "v1" if info.any_version else info.package.api_version
            assert k8sfast.encode(obj) == envelope(version, info.name, expected)


@every_module
def test_assigning_every_field_gives_the_other_message(module):
    for info, message, rng in samples(module, 1, ordinary_only=True):
        before = random_message(rng, info.full_name)
        obj, source = k8sfast_class(info.full_name).from_bytes(go_bytes(before)), build(message)
        for name in obj.__fields__:
            setattr(obj, name, getattr(source, name))
        reparsed = upb_class(info.full_name).FromString(obj.to_bytes())
        assert attributes(reparsed) == attributes(message), info.name


@every_module
@pytest.mark.parametrize("as_go_writes", [True, False])
def test_json_follows_the_reference_model(module, as_go_writes):
    for info, message, _ in samples(module, 2, as_go_writes, ordinary_only=True):
        cls, expected = k8sfast_class(info.full_name), manifest(message)
        for obj in (cls.from_bytes(go_bytes(message)), build(message)):
            assert obj.to_dict() == expected, info.name
            assert json.loads(obj.to_json()) == expected, info.name
            assert key_order(obj.to_dict()) == key_order(expected), info.name
        assert cls.from_dict(expected).to_dict() == expected, info.name
        if info.kind and "kind" in expected:
            assert k8sfast.decode(json.dumps(expected).encode()).to_dict() == expected, info.name


def key_order(value):
    if isinstance(value, dict):
        return [(key, key_order(member)) for key, member in value.items()]
    return list(map(key_order, value)) if isinstance(value, list) else None


def write(rng, part, padded=False):
    """One record; `padded` makes its varints longer than they need be."""
    _, number, wire_type, value = part

    def number_of(value):
        return varint(value, rng.randint(0, 2) if padded and value < 2**14 else 0)

    key = number_of(number << 3 | wire_type)
    if wire_type == records.VARINT:
        return key + number_of(value)
    return key + (number_of(len(value)) if wire_type == records.LENGTH else b"") + value


def out_of_order(rng, parts):
    return [write(rng, part) for part in rng.sample(parts, len(parts))]


def overlong_varints(rng, parts):
    return [write(rng, part, padded=True) for part in parts]


def packed_numbers(rng, parts):
    return [
        record(part[1], varint(part[3]), varint(1)) + write(rng, part) + record(part[1], b"")
        if part[0].label == "repeated" and part[2] == records.VARINT
        else write(rng, part)
        for part in parts
    ]


def unknown_records(rng, parts):
    pieces = [write(rng, part) for part in parts]
    pieces.insert(rng.randint(0, len(pieces)), rng.choice(UNKNOWN_RECORDS))
    return pieces


@every_module
@pytest.mark.parametrize(
    "change", [out_of_order, overlong_varints, packed_numbers, unknown_records]
)
@needs_upb
def test_unusual_encodings_read_as_in_upb(module, change):
    for info, message, rng in samples(module, 1):
        data = rewrite(info, go_bytes(message), lambda parts, rng=rng: change(rng, parts))
        obj = assert_reads_as_in_upb(info, data)
        if info.form == "OBJECT":
            untouched = type(obj).from_bytes(data)
            known = obj.to_dict(unknown_fields=False)
            assert untouched.to_dict(unknown_fields=False) == known == manifest_of(info, data), (
                info.name
            )
            restored = type(obj).from_dict(untouched.to_dict())
            assert k8sfast.unknown_fields(restored) == k8sfast.unknown_fields(untouched), info.name


def manifest_of(info, data):
    return manifest(upb_class(info.full_name).FromString(data))


@every_module
def test_a_message_that_comes_twice_is_merged(module):
    def without_replaced(parts):
        # Go replaces these where upb merges; test_wire_rules.py covers that.
        kept = (part for part in parts if form_of(part[0]) not in ("TIME", "MICRO_TIME"))
        return [write(None, part) for part in kept]

    for info, first, rng in samples(module, 2, as_go_writes=False, ordinary_only=True):
        second = random_message(rng, info.full_name, as_go_writes=False)
        data = go_bytes(first) + rewrite(info, go_bytes(second), without_replaced)
        obj = assert_reads_as_in_upb(info, data)
        assert type(obj).from_bytes(data).to_dict() == manifest_of(info, data), info.name


def mutate(rng, data):
    at, byte = rng.randrange(len(data)), bytes([rng.randrange(256)])
    flipped = bytes([data[at] ^ 1 << rng.randrange(8)])
    return rng.choice(
        [
            data[:at] + flipped + data[at + 1 :],
            data[:at] + flipped + data[at + 1 :],
            data[:at] + byte + data[at + 1 :],
            data[:at] + byte + data[at:],
            data[:at] + data[at + 1 :],
            data[:at] + data[rng.randrange(len(data)) :],
            data[:at],
        ]
    )


@pytest.mark.parametrize(
    "name",
    [
        "k8s.io.api.core.v1.Container",
        "k8s.io.api.core.v1.PodSecurityContext",
        "k8s.io.api.core.v1.ServiceSpec",
        "k8s.io.api.core.v1.Secret",
        "k8s.io.api.events.v1.Event",
        "k8s.io.api.authorization.v1.SubjectAccessReviewSpec",
        "k8s.io.api.policy.v1.PodDisruptionBudgetStatus",
        "k8s.io.apimachinery.pkg.apis.meta.v1.ObjectMeta",
        "k8s.io.apiextensions_apiserver.pkg.apis.apiextensions.v1.CustomResourceValidation",
    ],
)
@needs_upb
def test_damaged_bytes_are_judged_as_in_go(name):
    rng, outcomes = random.Random(name), []
    for _ in range(20):
        original = go_bytes(random_message(rng, name)) or record(1000, 0)
        outcomes += [check_damaged(name, mutate(rng, original)) for _ in range(40)]
    assert min(outcomes.count(True), outcomes.count(False)) > 50


def check_damaged(name, data):
    """Whether k8sfast accepts the bytes."""
    try:
        obj = k8sfast_class(name).from_bytes(data)
    except k8sfast.DecodeError:
        obj = None
    else:
        values = read_all(obj)
        assert obj.to_bytes() == data
    try:
        verdict = GoVerdict(name, data)
        assert (obj is not None) == verdict.accepts, data.hex()
        if verdict.accepts and verdict.upb_agrees:
            expected = attributes(upb_class(name).FromString(data))
            # As text, so that NaN equals itself; `read_all` keeps a map's order, so sort it.
            assert as_text(values) == as_text(expected), data.hex()
    except (Unspecified, UpbDecodeError):
        pass
    return obj is not None


def as_text(values):
    return json.dumps(values, sort_keys=True, default=repr)
