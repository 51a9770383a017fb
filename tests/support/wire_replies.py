"""Builds the bodies that an API server sends, without k8sfast."""

import json

from tests.support.records import record

MAGIC = b"k8s\0"


def envelope(api_version, kind, raw):
    type_meta = record(1, record(1, api_version), record(2, kind))
    return MAGIC + type_meta + record(2, raw) + record(3) + record(4)


def bare_config_map(name, version="1", uid="u", size=0):
    metadata = record(1, record(1, name), record(3, "ns"), record(5, uid), record(6, version))
    return metadata + (record(2, record(1, "filler"), record(2, "x" * size)) if size else b"")


def config_map(*arguments, **options):
    return envelope("v1", "ConfigMap", bare_config_map(*arguments, **options))


def config_map_list(version, *items, token=""):
    """Each item is the arguments of `bare_config_map`."""
    metadata = record(1, record(2, version), record(3, token))
    records = b"".join(record(2, bare_config_map(*item)) for item in items)
    return envelope("v1", "ConfigMapList", metadata + records)


def status(code, reason, message="", cause=None):
    details = record(5, record(4, record(1, cause))) if cause else b""
    fields = record(2, "Failure") + record(3, message) + record(4, reason) + details
    return envelope("v1", "Status", fields + record(6, code))


def frame(event_type, enveloped):
    event = record(1, event_type) + record(2, record(1, enveloped))
    return len(event).to_bytes(4, "big") + event


def json_frame(event_type, manifest):
    return json.dumps({"type": event_type, "object": manifest}).encode() + b"\n"


def chunks(data, size):
    return [data[start : start + size] for start in range(0, len(data), size)]
