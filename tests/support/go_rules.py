"""Decides whether Go's generated decoders would accept bytes as a message."""

import re

from tests.support import records
from tests.support.reference import Unspecified
from tests.support.upb import schema

_WIRE_TYPES = {
    "bool": records.VARINT,
    "int32": records.VARINT,
    "int64": records.VARINT,
    "double": records.FIXED64,
}
_SURE_QUANTITY = re.compile(rb"[+-]?\d+(\.\d*)?([numkMGTPE]|[KMGTPE]i|[eE][+-]?\d\d?)?")
_PERHAPS_QUANTITY = re.compile(rb"[-+.0-9eEinumkKMGTP]+")


class GoVerdict:
    """Raises Unspecified where the answer hangs on an accident of Go's code."""

    def __init__(self, full_name, data):
        self.upb_agrees = True
        """False if upb is known to read these bytes as another value than Go does."""
        try:
            self._check(schema()[full_name], data)
            self.accepts = True
        except records.Malformed:
            self.accepts = False

    def _check(self, info, data):
        fields = {field.number: field for field in info.fields}
        seen = set()
        for number, wire_type, value in records.split(data):
            if number >= 2**29:
                raise Unspecified("Go cuts a field number to 32 bits")
            if field := fields.get(number):
                # Go replaces a time or quantity that comes twice, and upb merges it.
                special = field.type in schema() and schema()[field.type].form != "OBJECT"
                self.upb_agrees &= not (special and field.label == "optional" and number in seen)
                seen.add(number)
                self._check_field(field, wire_type, value)
                if info.form == "QUANTITY":
                    _check_quantity(value)

    def _check_field(self, field, wire_type, value):
        expected = _WIRE_TYPES.get(field.type, records.LENGTH)
        if field.label == "repeated" and expected != wire_type == records.LENGTH:
            _check_packed(value)
        elif wire_type != expected:
            raise records.Malformed("wrong wire type")
        elif field.label == "map":
            self._check_entry(field, value)
        elif field.type in schema():
            self._check(schema()[field.type], value)

    def _check_entry(self, field, entry):
        try:
            parts = records.split(entry)
        except records.Malformed:
            raise Unspecified("Go lets a key or value run past its entry") from None
        if any(number <= 2 and wire_type != records.LENGTH for number, wire_type, _ in parts):
            raise Unspecified("Go ignores wire types inside an entry")
        self.upb_agrees &= [part[0] for part in parts] == [1, 2] and parts[0][2].isascii()
        for number, _, value in parts:
            if number == 2 and field.type in schema():
                self._check(schema()[field.type], value)


def _check_packed(data):
    if data and data[-1] >= 0x80:
        raise Unspecified("Go lets the last packed number run past the record")
    at = 0
    while at < len(data):
        _, at = records.read_varint(data, at)


def _check_quantity(text):
    if not _PERHAPS_QUANTITY.fullmatch(text):
        raise records.Malformed("not a quantity")
    if not _SURE_QUANTITY.fullmatch(text):
        raise Unspecified("the odd corners of Go's quantity parser have tests of their own")
