"""Parses the small part of proto2 that Kubernetes' generated.proto files use."""

import re
from functools import cache
from typing import NamedTuple, cast

from generators.model import SCALARS, Label, SchemaError

_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
_IGNORED = re.compile(r"""syntax = ["']proto2["'];|import "\S+";|option go_package = "\S+";|""")
_PACKAGE = re.compile(r"package ([\w.]+);")
_MESSAGE = re.compile(r"message (\w+) \{")
_FIELD = re.compile(r"(?:(optional|repeated) ([\w.]+)|map<string, ([\w.]+)>) (\w+) = (\d+);")


class ProtoField(NamedTuple):
    name: str
    number: int
    label: Label
    type: str


class ProtoFile(NamedTuple):
    package: str
    messages: dict[str, list[ProtoField]]


@cache
def parse_proto(text: str) -> ProtoFile:
    package = ""
    messages: dict[str, list[ProtoField]] = {}
    fields: list[ProtoField] | None = None
    for line in map(str.strip, _COMMENT.sub("", text).splitlines()):
        if _IGNORED.fullmatch(line):
            continue
        if fields is None and (match := _PACKAGE.fullmatch(line)):
            package = match[1]
        elif fields is None and (match := _MESSAGE.fullmatch(line)):
            fields = messages[match[1]] = []
        elif fields is not None and (match := _FIELD.fullmatch(line)):
            label = cast(Label, match[1] or "map")
            type_name = _qualify(match[2] or match[3], package)
            fields.append(ProtoField(match[4], int(match[5]), label, type_name))
        elif fields is not None and line == "}":
            fields = None
        else:
            raise SchemaError(f"cannot read this line of generated.proto: {line}")
    return ProtoFile(package, messages)


def _qualify(type_name: str, package: str) -> str:
    if type_name in SCALARS or "." in type_name:
        return type_name.lstrip(".")
    return f"{package}.{type_name}"
