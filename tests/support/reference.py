"""What a message that upb parsed must read as in Python and print as in JSON.

This model shares no code with the Rust core. It is itself held to Go's output by test_corpus.py.
"""

import base64
import json
import math
from datetime import UTC, datetime, timedelta
from fractions import Fraction

from tests.support.upb import schema

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
ZERO_TIME_SECONDS = -62135596800


class Unspecified(Exception):
    """The contract does not say what this input means."""


def facts(message):
    return schema()[message.DESCRIPTOR.full_name]


def form_of(field):
    return schema()[field.type].form if field.type in schema() else None


def is_present(message, field):
    if field.label == "optional":
        return message.HasField(field.name)
    return len(getattr(message, field.name)) > 0


def convert_field(message, field, convert):
    """`convert(field, element)` applied to a field's value, or to each element of it."""
    value = getattr(message, field.name)
    if field.label == "repeated":
        return [convert(field, element) for element in value]
    if field.label == "map":
        return {key: convert(field, value[key]) for key in sorted(value)}
    return None if field.pointer and not is_present(message, field) else convert(field, value)


def read_all(value):
    """Read every attribute of a k8sfast object, at every depth, into dicts and lists."""
    if hasattr(value, "__fields__"):
        return {name: read_all(getattr(value, name)) for name in value.__fields__}
    if type(value) is list:
        return [read_all(element) for element in value]
    if type(value) is dict:
        return {key: read_all(element) for key, element in value.items()}
    return value


def by_attribute(message, convert):
    """Each field through `convert_field`, with those of inline fields in their place."""
    values = {}
    for field in facts(message).fields:
        if field.inline:
            values |= by_attribute(getattr(message, field.name), convert)
        else:
            values[field.attribute] = convert_field(message, field, convert)
    return values


def attributes(message):
    """What `read_all` must give for the same bytes."""
    return by_attribute(message, _attribute)


def _attribute(field, value):
    return native(field, value, attributes)


def native(field, value, child):
    """One element as Python shows it. `child` converts an ordinary message."""
    match form_of(field):
        case None:
            # upb gives bytes for a string that is not UTF-8.
            broken = field.type == "string" and isinstance(value, bytes)
            return value.decode(errors="replace") if broken else value
        case "OBJECT":
            return child(value)
        case "TIME":
            return _time(value, 0)
        case "MICRO_TIME":
            return _time(value, value.nanos)
        case "DURATION":
            return timedelta(microseconds=math.trunc(Fraction(value.duration, 1000)))
        case "QUANTITY":
            return value.string or "0"
        case "INT_OR_STRING" if value.type in (0, 1):
            return attributes(value)["str_val" if value.type else "int_val"]
        case "RAW":
            return value.raw if value.HasField("raw") else None
        case "FIELDS_V1":
            return value.Raw or None
        case "STRING_LIST":
            return attributes(value)["items"]
        case "SCHEMA_OR_BOOL":
            return child(value.schema) if value.HasField("schema") else value.allows
        case "SCHEMA_OR_ARRAY" if value.jSONSchemas:
            return [child(element) for element in value.jSONSchemas]
        case "SCHEMA_OR_STRING_ARRAY" if value.property:
            return attributes(value)["property"]
        case "SCHEMA_OR_ARRAY" | "SCHEMA_OR_STRING_ARRAY":
            return child(value.schema) if value.HasField("schema") else None
    raise Unspecified(field)


def _time(value, nanos):
    if not 0 <= nanos < 10**9:
        raise Unspecified(value)
    if not value.ByteSize() or (value.seconds, nanos) == (ZERO_TIME_SECONDS, 0):
        return None
    try:
        return EPOCH + timedelta(seconds=value.seconds, microseconds=nanos // 1000)
    except OverflowError:
        return (datetime.max if value.seconds > 0 else datetime.min).replace(tzinfo=UTC)


def manifest(message):
    """The JSON that an API server sends for the message, parsed, with keys in its order."""
    info = facts(message)
    if not info.kind or info.name == "WatchEvent":
        return _members(message)
    version = "v1" if info.any_version else info.package.api_version
    document = {"kind": info.name, "apiVersion": version} | _members(message)
    if info.name.endswith("List") and document.get("items", []) is None:
        document["items"] = []
    return document


def _members(message):
    members = {}
    for field in facts(message).fields:
        present = is_present(message, field)
        if field.inline:
            members |= _members(getattr(message, field.name))
        elif present or not field.dropped_after:
            value = convert_field(message, field, json_value)
            is_slice = field.type == "bytes" or form_of(field) == "STRING_LIST"
            if not present and (field.label != "optional" or is_slice):
                value = None
            if field.pointer or field.label != "optional":
                empty = not present
            else:
                empty = not value and (is_slice or form_of(field) is None)
            if not (field.omitempty and empty) and not (field.omitzero and value is None):
                members[field.json] = value
    return members


def json_value(field, element):
    named = field.name == "volumeClaimTemplates" or field.type.endswith(".PartialObjectMetadata")
    value = native(field, element, manifest if named else _members)
    if isinstance(value, datetime):
        precision = "seconds" if form_of(field) == "TIME" else "microseconds"
        return value.isoformat(timespec=precision).replace("+00:00", "Z")
    if isinstance(value, timedelta):
        return _DURATIONS[value]
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e21:
        return int(value)
    if isinstance(value, bytes):
        return json.loads(value) if form_of(field) else base64.b64encode(value).decode()
    return value


_DURATIONS = {
    timedelta(): "0s",
    timedelta(microseconds=15): "15µs",
    timedelta(milliseconds=250): "250ms",
    timedelta(minutes=1): "1m0s",
    timedelta(hours=1, minutes=2, seconds=3.5): "1h2m3.5s",
    -timedelta(seconds=1.5): "-1.5s",
}
DURATIONS = tuple(_DURATIONS)
"""The durations whose text the model knows."""
