"""Decodes a real API server's audit log, and reads five fields of each Event."""

import io
import re
import time

import k8sfast
import msgspec
import orjson
import pytest

from tests.live.auditing import record_audit
from tests.support import kube_tools

EVENTS = 50_000


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    """The recorded lines over and over, each with an ID of its own."""
    kube_tools.require_tools()
    lines = record_audit(tmp_path_factory.mktemp("audit"))[0].splitlines(keepends=True)
    return b"".join(
        re.sub(rb'(?<="auditID":").{8}', b"%08x" % number, lines[number % len(lines)])
        for number in range(EVENTS)
    )


def five_fields(events):
    return [
        (event.audit_id, event.verb, event.request_uri, event.user.username, event.stage)
        for event in events
    ]


def with_k8sfast(file):
    return five_fields(k8sfast.iter_items(file))


def with_orjson(file):
    return [
        (
            event["auditID"],
            event["verb"],
            event["requestURI"],
            event["user"]["username"],
            event["stage"],
        )
        for event in map(orjson.loads, file)
    ]


class User(msgspec.Struct, gc=False):
    username: str


class Event(msgspec.Struct, gc=False, rename={"audit_id": "auditID", "request_uri": "requestURI"}):
    """Just the fields that are read. msgspec passes over the others, and does not keep them."""

    audit_id: str
    verb: str
    request_uri: str
    user: User
    stage: str


def with_structs(file):
    return five_fields(map(msgspec.json.Decoder(Event).decode, file))


PROGRAMS = {
    "k8sfast": with_k8sfast,
    "orjson": with_orjson,
    "msgspec Structs (narrow)": with_structs,
}


@pytest.mark.benchmark(group=f"Decode {EVENTS:,} lines, read five fields", timer=time.process_time)
@pytest.mark.parametrize("program", PROGRAMS)
def test_five_fields(benchmark, log, program):
    read = PROGRAMS[program]
    assert benchmark.pedantic(lambda: read(io.BytesIO(log)), rounds=9) == with_orjson(
        io.BytesIO(log)
    )
    benchmark.extra_info["input_mb"] = len(log) / 1e6
