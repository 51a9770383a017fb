"""Makes the classes of an outline, and finds them again for pickles.

Generated modules import this, so it imports nothing slow.
"""

import sys

from k8sfast import _core

TYPE_CHECKING = False

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypedDict

    ClassOutline = tuple[tuple[str, ...], dict[str, tuple[str, str]], str | None, str | None]
    """A path that leads to the class, the attribute and type of each JSON key, the attribute for
    other keys, and the built-in class that may stand in for it.

    A type is `!` if it is required, then `shapes.Type.around`, then the leaf: `#` and a class of
    the outline, a class of `meta.v1`, or a scalar.
    """

    class Outline(TypedDict):
        format: int
        api_version: str
        kinds: dict[str, tuple[str, bool, str]]
        """The plural of each kind, whether it is namespaced, and its list kind."""
        classes: dict[str, ClassOutline]
        """Each comes after those that it holds."""
        digest: str

    _Options = list[tuple[str, str]]
    _Field = tuple[str, str, str, _Options]

else:
    ClassOutline, Outline = tuple, dict

FORMAT = 1
_META = "k8s.io.apimachinery.pkg.apis.meta.v1."
_SCALARS = {"string": "string", "integer": "int64", "boolean": "bool"}
# The core keeps these as text.
_FORMS = {
    "date-time": "DATE_TIME",
    "byte": "BASE64",
    "number": "NUMBER",
    "int-or-string": "INT_OR_TEXT",
    "object": "JSON_OBJECT",
    "any": "JSON",
}
_LABELS = {"[": "repeated", "{": "map"}


def reads_none(spelt: str) -> bool:
    """Whether a property of this type is None when it is absent."""
    bare = spelt.lstrip("!?")
    has_zero = spelt[0] == "!" and spelt[1] != "?" and bare not in ("date-time", "any")
    return bare[0] not in _LABELS and not has_zero


class _Messages:
    """An outline as the messages of a .proto file."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.all: list[tuple[str, _Options, list[_Field]]] = []
        self._wrappers: dict[str, str] = {}
        for name, (path, fields, other_keys, stand_in) in outline["classes"].items():
            members = [self._property(key, *field) for key, field in fields.items()]
            if other_keys:
                members.append(
                    (other_keys, "map", "string", [("form", "JSON"), ("role", "OtherKeys")])
                )
            options = [self._address(path)]
            if stand_in:
                options.append(("stand_in", _META + stand_in))
            if name in outline["kinds"]:
                plural, namespaced, _ = outline["kinds"][name]
                options += [("kind", ""), ("plural", plural), *[("namespaced", "")] * namespaced]
            self.all.append((name, options, members))
        for kind, (_, _, name) in outline["kinds"].items():
            members = [
                ("metadata", "optional", _META + "ListMeta", []),
                ("items", "repeated", f"#{kind}", [("role", "NamesItsKind")]),
            ]
            self.all.append((name, [self._address((name,)), ("kind", ""), ("list", "")], members))

    def _address(self, path: tuple[str, ...]) -> tuple[str, str]:
        parts = [self.outline["digest"], self.outline["api_version"], *path]
        return "address", _core.plain_json(parts).decode()

    def _property(self, key: str, attribute: str, spelt: str) -> "_Field":
        field = self._field(attribute, spelt.removeprefix("!"))
        field[3].append(("json", key))
        if reads_none(spelt):
            field[3].append(("pointer", ""))
        return field

    def _field(self, name: str, spelt: str) -> "_Field":
        options = [("nullable", "")] if spelt[0] == "?" else []
        spelt = spelt.removeprefix("?")
        label = _LABELS.get(spelt[0], "optional")
        of = spelt if label == "optional" else spelt[1:].replace("?any", "any")
        # The wire format has no null, no list or map directly inside another, and only delimited
        # values in maps.
        if of[0] in "?[{" or (label == "map" and of in ("integer", "boolean")):
            return name, label, self._wrapper(of), options
        if of in _FORMS:
            return name, label, "string", [*options, ("form", _FORMS[of])]
        return name, label, of if of[0] == "#" else _SCALARS.get(of, _META + of), options

    def _wrapper(self, spelt: str) -> str:
        if spelt not in self._wrappers:
            if spelt[0] == "?" and spelt[1] in _LABELS:
                inner = ("", "optional", self._wrapper(spelt[1:]), [("nullable", "")])
            else:
                inner = self._field("", spelt)
            if spelt[0] == "?":
                inner[3].append(("pointer", ""))
            name = self._wrappers[spelt] = f"<{spelt}>"
            self.all.append((name, [("form", "WRAPPER")], [inner]))
        return f"#{self._wrappers[spelt]}"


class Classes:
    """The classes of one outline, each made when it is first asked for."""

    def __init__(self, module: str, outline: Outline) -> None:
        if outline["format"] != FORMAT:
            raise ImportError(f"{module} was generated by a newer k8sfast; upgrade this one")
        self.module, self.outline = module, outline
        self.names = sorted([*outline["classes"], *(it[2] for it in outline["kinds"].values())])
        options = [("custom", ""), ("module", module), ("api_version", outline["api_version"])]
        self._schema = _core.Schema(options, _Messages(outline).all)

    def get(self, name: str) -> "type[_core.Message]":
        cls = self._schema.get(name)
        if cls is None:
            raise AttributeError(f"module {self.module!r} has no attribute {name!r}")
        return cls

    def at(self, kind: str, *path: str) -> "type[_core.Message] | None":
        """The class that these properties lead to."""
        kinds = self.outline["kinds"]
        if kind not in kinds and all(kind != each[2] for each in kinds.values()):
            return None
        name = kind
        for key in path:
            _, spelt = self.outline["classes"][name][1].get(key, ("", ""))
            if not (name := spelt.partition("#")[2]):
                return None
        return self.get(name)


_loaded: dict[tuple[str, str], Classes] = {}
"""By module and digest, in the order that they were first loaded. Only pickles search it."""


def classes_of(module: str, outline: Outline) -> Classes:
    key = (module, outline["digest"])
    return _loaded.get(key) or _loaded.setdefault(key, Classes(module, outline))


def lazy_module(
    namespace: "dict[str, Any]", outline: Outline
) -> "tuple[Callable[[str], type[_core.Message]], Callable[[], list[str]], list[str]]":
    """The `__getattr__`, `__dir__` and `__all__` of a module whose globals are `namespace`."""
    classes = classes_of(namespace["__name__"], outline)
    # If the module is being reloaded, it may hold the classes of another outline.
    for name in namespace.get("__all__", ()):
        namespace.pop(name, None)

    def get(name: str) -> "type[_core.Message]":
        cls = namespace[name] = classes.get(name)
        return cls

    return get, classes.names.copy, classes.names


def restore(module: str, address: str, json: bytes, is_built: bool) -> object:
    """Unpickles a message of a custom resource, by today's schema if the old one is not loaded."""
    digest, api_version, kind, *path = _core.plain_data(address.encode())
    if module not in sys.modules and not module.startswith("k8sfast."):
        try:
            __import__(module)
        except ModuleNotFoundError as error:
            if not f"{module}.".startswith(f"{error.name}."):
                raise
    loaded = [it for it in [*_loaded.values()] if it.outline["api_version"] == api_version]
    loaded.sort(key=lambda it: (it.module == module, it.outline["digest"] == digest))
    for classes in reversed(loaded):
        if cls := classes.at(kind, *path):
            return _core.restore_json(cls, json, is_built)
    if not path:
        return _core.decode(json)
    raise _core.DecodeError(
        f"the pickle holds a part of a {kind} of {api_version}, and no class for that part is "
        "loaded; call k8sfast.load_crd, or import the generated module, first"
    )
