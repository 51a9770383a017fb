"""What `etcdctl get` prints: one value, or a dump in JSON."""

import binascii
from collections.abc import Iterator
from typing import Any

import k8sfast
from k8sfast import DecodeError, Unknown, _core
from k8sfast.cli.batches import Batch, metadata_field
from k8sfast.cli.report import Failure, Report

# Go ends every envelope with an empty content type.
_ENVELOPE_END = b"\x22\x00"


class Unreadable(Failure):
    def __init__(self, category: str, detail: str) -> None:
        super().__init__(f"{category} value: {detail}")
        self.category = category


def printed_value(data: bytes) -> Any:
    """A value, perhaps with the key line before it and the newline after it that etcdctl adds."""
    if _core.format_of(data) != "EtcdKey":
        return _decode(without_newline(data))
    key, _, value = data.partition(b"\n")
    try:
        return _decode(without_newline(value))
    except Unreadable as error:
        hint = "; for several keys, use `etcdctl get -w json`" if b"\n/" in value else ""
        shown = key[:500].rstrip().decode(errors="replace")
        raise Failure(f"{shown}: {error}{hint}") from None


def without_newline(value: bytes) -> bytes:
    return value[:-1] if value == b"\n" or value.endswith(_ENVELOPE_END + b"\n") else value


def _decode(value: bytes) -> Any:
    form = _core.format_of(value)
    if form == "Encrypted":
        provider = b":".join(value[:200].split(b":")[2:5]).decode(errors="replace")
        raise Unreadable("encrypted", f"only the API server has the key for {provider}")
    if form == "Cbor":
        raise Unreadable("unknown", "it is CBOR, which k8sfast does not read")
    if form not in ("Envelope", "ThroughTerminal", "Json", "JsonWatch"):
        raise Unreadable("unknown", "neither Kubernetes protobuf nor JSON" if value else "empty")
    try:
        obj = k8sfast.decode(value)
    except DecodeError as error:
        raise Unreadable("damaged", str(error)) from None
    if isinstance(obj, Unknown):
        raise Unreadable("unknown", f"no schema for {obj.api_version} {obj.kind}")
    return obj


def dump_values(dump: dict[str, Any], report: Report) -> Iterator[Batch]:
    """One batch for each key of `etcdctl get -w json`. A bad value is reported, not raised."""
    entries = dump.get("kvs") or []
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise Failure('"kvs" is not the list of keys and values that `etcdctl get -w json` prints')
    for index, entry in enumerate(entries):
        report.progress(index, len(entries), "keys")
        key, value = f"kvs[{index}]", b""
        try:
            key = _bytes(entry, "key").decode(errors="backslashreplace") or key
            value = _bytes(entry, "value")
            obj = _decode(value)
        except Unreadable as error:
            report.problem(f"{key}: {error}")
            yield Batch([], key=key, stored=value, unreadable=error.category)
            continue
        # The API server stores no resourceVersion; it serves the key's revision as that.
        if "mod_revision" in entry and metadata_field(obj, "resource_version") is not None:
            obj.metadata.resource_version = str(entry["mod_revision"]).removesuffix(".0")
        yield Batch([obj], key=key, stored=value)
    if dump.get("more"):
        report.warn(f"the dump stops at etcdctl's --limit, after {len(entries)} keys")


def _bytes(entry: dict[str, Any], name: str) -> bytes:
    try:
        return binascii.a2b_base64(entry.get(name, ""), strict_mode=True)
    except (TypeError, ValueError):
        raise Unreadable("damaged", f'"{name}" is not base64') from None
