"""What the core needs to know of a model class."""

import functools
import re
import sys
from collections.abc import Iterator
from types import BuiltinFunctionType, SimpleNamespace
from typing import Any, NamedTuple

from k8sfast._core import official
from k8sfast._official.packages import Package, is_defined_in


class Declared(NamedTuple):
    key: str
    """Its key in an instance's `__dict__`."""
    json: str
    containers: str
    """A `[` for each list and a `{` for each dict around its elements, outermost first."""
    element: str
    """A model class's name, or one such as `str`, `datetime` or `object`."""


class Outline(NamedTuple):
    cls: type
    attributes: dict[str, object]
    """The `__dict__` of an empty instance."""
    fields: list[Declared]
    configuration_key: str | None
    fields_set: frozenset[str] | None


_CONTAINER = re.compile(r"(?:([Ll]ist)\[|[Dd]ict[\[(]str, )(.*)[\])]")
_STATE = ("__dict__", "__class__", "__pydantic_fields_set__")


def stock_class(package: Package, name: str) -> Any:
    """Raises LookupError unless the client has this class, and makes its instances as usual."""
    cls: Any = getattr(package.models, name, None)
    if not getattr(cls, "openapi_types", None):
        raise LookupError(f"{name} is not a model class")
    if not cls.__module__.startswith(f"{package.models.__name__}."):
        raise LookupError(f"the program has replaced {name}")
    functions = [cls.from_dict] if package.uses_pydantic else [cls.__init__, *_accessors(cls)]
    is_stock = all(is_defined_in(function, sys.modules[cls.__module__]) for function in functions)
    # `from_dict` ends in this method, which a stock class inherits.
    if not is_stock or "model_validate" in vars(cls):
        raise LookupError(f"the program has changed {cls.__name__}")
    return cls


def _accessors(cls: Any) -> Iterator[object]:
    for name in cls.openapi_types:
        getter = getattr(vars(cls).get(name), "fget", None)
        if not isinstance(getter, BuiltinFunctionType):  # Or else it is ours.
            yield getter
        yield getattr(vars(cls).get(name), "fset", None)


@functools.cache
def outline(package: Package, cls: type) -> Outline:
    """That of a class from `stock_class`."""
    return _pydantic_outline(cls) if package.uses_pydantic else _plain_outline(cls)


def _declared(key: str, json: str, declared_type: str) -> Declared:
    containers = ""
    while match := _CONTAINER.fullmatch(declared_type):
        containers += "[" if match[1] else "{"
        declared_type = match[2]
    return Declared(sys.intern(key), json, containers, declared_type)


def _replace_state(model: object, name: str, value: object) -> None:
    """An unread model lacks pydantic's own state, and makes it from what its `__dict__` holds."""
    vars(model)
    object.__setattr__(model, name, value)


def _pydantic_outline(cls: Any) -> Outline:
    types = {cls.attribute_map[name]: declared for name, declared in cls.openapi_types.items()}
    fields = []
    for name, field in cls.model_fields.items():
        json = field.serialization_alias or name
        # These classes leave a whole number an `int`, even where a float is declared.
        fields.append(_declared(name, json, types[json].replace("float", "object")))
    keys = [field.key for field in fields]
    # pydantic looks here first on each assignment, so other names cost nothing more.
    handlers = vars(cls).get("__pydantic_setattr_handlers__", {})
    handlers.update(dict.fromkeys(_STATE, _replace_state))
    return Outline(cls, dict.fromkeys(keys), fields, None, frozenset(keys))


def _plain_outline(cls: Any) -> Outline:
    fields = []
    for name, declared_type in cls.openapi_types.items():
        # Python mangles `self.__continue`.
        key = f"_{cls.__name__}_{name}" if name.startswith("_") else f"_{name}"
        fields.append(_declared(key, cls.attribute_map[name], declared_type))
        _read_natively(cls, name, fields[-1].key)
    empty = cls(local_vars_configuration=SimpleNamespace(client_side_validation=False))
    if not {field.key for field in fields} <= vars(empty).keys():
        raise LookupError(f"{cls.__name__} keeps its fields under other names")
    return Outline(cls, dict(vars(empty)), fields, "local_vars_configuration", None)


def _read_natively(cls: type, name: str, key: str) -> None:
    """Gives the property a quicker getter, so that the hook does not slow other instances."""
    stock: Any = vars(cls)[name]
    if not isinstance(getattr(stock, "fget", None), BuiltinFunctionType):
        setattr(cls, name, property(official.getter(key), stock.fset, stock.fdel, stock.__doc__))
