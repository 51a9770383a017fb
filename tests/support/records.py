"""Writes and splits protobuf records by hand, for bytes that no encoder would produce."""

VARINT, FIXED64, LENGTH, START_GROUP, END_GROUP, FIXED32 = range(6)


def varint(value, padding=0):
    """`padding` adds that many needless bytes."""
    value &= 2**64 - 1
    groups = [value >> shift & 0x7F for shift in range(0, value.bit_length() or 1, 7)]
    groups += [0] * padding
    return bytes([group | 0x80 for group in groups[:-1]] + groups[-1:])


def tag(number, wire_type):
    return varint(number << 3 | wire_type)


def record(number, *parts):
    """A varint record of one int, or a length-delimited one of text and bytes joined."""
    if parts and isinstance(parts[0], int):
        return tag(number, VARINT) + varint(*parts)
    body = b"".join(part.encode() if isinstance(part, str) else part for part in parts)
    return tag(number, LENGTH) + varint(len(body)) + body


def group(number, *records):
    return tag(number, START_GROUP) + b"".join(records) + tag(number, END_GROUP)


class Malformed(Exception):
    pass


def read_varint(data, at):
    """The value and the offset after it."""
    value = 0
    for index, byte in enumerate(data[at : at + 10]):
        value |= (byte & 0x7F) << 7 * index
        if byte < 0x80:
            return value & 2**64 - 1, at + index + 1
    raise Malformed("a varint is cut short or over ten bytes")


def split(data):
    """Each record as (number, wire type, int or bytes), by the rules of Go's decoder."""
    records, at = [], 0
    while at < len(data):
        number, wire_type, value, at = _read_record(data, at)
        if number == 0 or wire_type == END_GROUP:
            raise Malformed("field number 0, or a stray end of group")
        records.append((number, wire_type, value))
    return records


def _read_record(data, at):
    key, at = read_varint(data, at)
    number, wire_type = key >> 3, key & 7
    if wire_type == VARINT:
        return number, wire_type, *read_varint(data, at)
    if wire_type == START_GROUP:
        start, inner_type = at, None
        while inner_type != END_GROUP:
            end = at
            _, inner_type, _, at = _read_record(data, at)
        return number, wire_type, data[start:end], at
    if wire_type == LENGTH:
        size, at = read_varint(data, at)
    else:
        size = {FIXED64: 8, FIXED32: 4, END_GROUP: 0}.get(wire_type)
    if size is None or at + size > len(data):
        raise Malformed("an unknown wire type, or a length past the end")
    return number, wire_type, data[at : at + size], at + size
