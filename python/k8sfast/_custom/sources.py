"""Writes the importable modules, and their stubs, for some CustomResourceDefinitions."""

import keyword
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator

from k8sfast._custom.naming import identifier
from k8sfast._custom.outline import Version, outline_of
from k8sfast._custom.outline_format import ClassOutline, Outline, reads_none
from k8sfast._custom.shapes import Node, SchemaError

HEADER = "# Written by `k8sfast generate`. Edits are lost when that is run again.\n"
_UNCHECKED = "# ruff: noqa\n# fmt: off\n"
# The imports start with `_`, as no class or attribute does, so nothing can hide them.
_STUB_IMPORTS = {
    "_abc": "collections.abc",
    "_builtins": "builtins",
    "_datetime": "datetime",
    "_k8sfast": "k8sfast",
    "_meta": "k8sfast.api.meta.v1",
    "_typing": "typing",
}
_BUILTINS = {
    "string": "str",
    "integer": "int",
    "boolean": "bool",
    "number": "float",
    "byte": "bytes",
}


def sources(versions: Iterable[Version]) -> dict[str, str]:
    """The text of each file, by its path below the output folder."""
    by_module: dict[str, list[Version]] = {}
    for version in versions:
        for kind in (version.kind, version.list_kind):
            if not kind.isidentifier() or keyword.iskeyword(kind):
                raise SchemaError(f"the kind {kind} cannot be a class's name; use k8sfast.load_crd")
        path = f"{identifier(version.group)}/{identifier(version.name)}".lower()
        first, *_ = module = by_module.setdefault(path, [version])
        if (first.group, first.name) != (version.group, version.name):
            raise SchemaError(f"{first.group} and {version.group} would both be written to {path}")
        if version not in module:
            module.append(version)
    files: dict[str, str] = {}
    for path, members in sorted(by_module.items()):
        outline, schemas = outline_of(members)
        files |= {f"{path}.py": _module(outline), f"{path}.pyi": _stub(outline, schemas)}
    return files


def _module(outline: Outline) -> str:
    classes = "".join(f"        {name!a}: {it!a},\n" for name, it in outline["classes"].items())
    others = "".join(f"    {key!a}: {it!a},\n" for key, it in outline.items() if key != "classes")
    return (
        f"{HEADER}{_UNCHECKED}{_docstring('The classes of ' + outline['api_version'] + '.')}\n\n"
        "from k8sfast._custom.loading import lazy_module as _lazy_module\n\n"
        "__getattr__, __dir__, __all__ = _lazy_module(globals(), {\n"
        f"{others}    'classes': {{\n{classes}    }},\n}})\n"
    )


def kinds_in(module: str) -> set[str]:
    """The kinds in the text of a module that was written here. A stub gives none."""
    line = re.search(r"^    'kinds': .*", module, re.MULTILINE)
    return set(re.findall(r"'([^']+)': \(", line[0])) if line else set()


def _stub(outline: Outline, schemas: dict[str, Node]) -> str:
    classes = dict(outline["classes"])
    for kind, (_, _, name) in outline["kinds"].items():
        fields = {"metadata": ("metadata", "!ListMeta"), "items": ("items", f"[#{kind}")}
        classes[name] = ((name,), fields, None, None)
    texts = (
        "\n    ".join(_class_lines(outline, name, classes[name], schemas.get(name, {})))
        for name in sorted(classes)
    )
    decorated = "".join(f"\n@_typing.final\n{text}\n" for text in texts)
    used = {alias: module for alias, module in _STUB_IMPORTS.items() if f"{alias}." in decorated}
    imports = "".join(f"import {module} as {alias}\n" for alias, module in used.items())
    return f"{HEADER}{_UNCHECKED}{imports}{decorated}"


def _class_lines(outline: Outline, name: str, own: ClassOutline, schema: Node) -> Iterator[str]:
    path, fields, other_keys, _ = own
    members = [
        (attribute, type_text, schema.get("properties", {}).get(key, {}).get("description"))
        for key, (attribute, type_text) in fields.items()
    ]
    if other_keys:
        members.append((other_keys, "{any", "The keys that have no attribute."))
    hidden = {attribute for attribute, _, _ in members} | set(outline["classes"])

    def builtin(name: str) -> str:
        return f"_builtins.{name}" if name in hidden else name

    yield f"class {name}(_k8sfast.Message):"
    if schema.get("description"):
        yield _docstring(schema["description"])
    parameters = []
    if path == (name,):
        yield f"api_version: _typing.Final = {outline['api_version']!a}"
        yield f"kind: _typing.Final = {name!a}"
        parameters += [
            f"{each}: {builtin('str')} | None = None" for each in ("api_version", "kind")
        ]
    for attribute, type_text, description in members:
        bare = type_text.lstrip("!?")
        reads = _annotation(bare, outline, builtin, covariant=False)
        yield f"{attribute}: {reads}{' | None' if reads_none(type_text) else ''}"
        if description:
            yield _docstring(description)
        accepts = _annotation(bare, outline, builtin, covariant=True)
        parameters.append(f"{attribute}: {accepts} | None = None")
    listed = "".join(f"        {parameter},\n" for parameter in ["_self", "/", "*", *parameters])
    yield f"def __init__(\n{listed}    ) -> None: ..."


def _annotation(
    type_text: str, outline: Outline, builtin: Callable[[str], str], covariant: bool
) -> str:
    first, rest = type_text[0], type_text[1:]
    if first in "?[{":
        inner = _annotation(rest, outline, builtin, covariant)
        # `list` and `dict` are invariant: one of a union would not take one of its alternatives.
        is_wide = covariant and " | " in inner
        if first == "[":
            return f"{'_abc.Sequence' if is_wide else builtin('list')}[{inner}]"
        if first == "{":
            return f"{'_abc.Mapping' if is_wide else builtin('dict')}[{builtin('str')}, {inner}]"
        return f"{inner} | None"
    if first == "#":
        stand_in = outline["classes"][rest][3]
        return f"{rest} | _meta.{stand_in}" if stand_in else rest
    if type_text in _BUILTINS:
        return builtin(_BUILTINS[type_text])
    return {
        "date-time": "_datetime.datetime",
        "int-or-string": f"{builtin('int')} | {builtin('str')}",
        "object": f"{builtin('dict')}[{builtin('str')}, _typing.Any]",
        "any": "_typing.Any",
    }.get(type_text, f"_meta.{type_text}")


def _docstring(text: str) -> str:
    """Whatever could end the string, or hide from a reader, is written as an escape."""
    escaped = "".join(
        each if each == "\n" or (each.isprintable() and each not in '\\"') else _escape(each)
        for each in text.strip()
    )
    return textwrap.indent(f'"""{escaped}"""', "    ").lstrip()


def _escape(character: str) -> str:
    return '\\"' if character == '"' else character.encode("unicode_escape").decode()
