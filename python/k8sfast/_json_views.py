"""Dicts and lists that show a message under JSON's keys, and pass every edit on to it.

They are subclasses of `dict` and `list` so that code which checks for those, such as `json.dumps`,
takes them. What they hold as a dict or list is only for C code that bypasses their methods, as
orjson does. It is renewed whenever a view is handed out or edited.
"""

import copy
import functools
import weakref
from collections.abc import Callable, Iterator, Mapping, MutableMapping, MutableSequence
from typing import TYPE_CHECKING, Any

from k8sfast import _core
from k8sfast._core import Message

if TYPE_CHECKING:
    # To a type checker, dict and list derive from the abstract classes, and so cannot follow them.
    class _Dict:
        def __init__(self, content: object) -> None: ...
        def clear(self) -> None: ...

    _List = _Dict

else:
    _Dict, _List = dict, list

_attributes_by_key: Callable[[Any], dict[str, str]] = functools.cache(_core.attributes_by_key)


class JsonForm:
    """A message, and how its JSON was written.

    The message alone holds the values of its fields. `written` adds what a message cannot hold: the
    order of the keys, spellings such as `null` for an unset field, and keys that the schema lacks.
    """

    __slots__ = ("message", "view", "written")

    def __init__(self, message: Message, written: dict[str, Any]) -> None:
        self.message = message
        self.written = written
        self.view: weakref.ref[DictView] | None = None

    @property
    def attributes(self) -> dict[str, str]:
        return _attributes_by_key(type(self.message))

    def json(self, *, unknown_fields: bool = True) -> dict[str, Any]:
        """The message's JSON, spelt as it was written wherever that still means the same."""
        now = self.message.to_dict(unknown_fields=unknown_fields)
        if now == self.written:
            return dict(self.written)
        attributes = self.attributes
        known = {key: value for key, value in self.written.items() if key in attributes}
        before = self.message.from_dict(known, strict=False).to_dict()
        result = {}
        for key, value in self.written.items():
            if key not in known:
                if unknown_fields or key != "_unknownProtobuf":
                    result[key] = value
            elif value == now.get(key) or (
                before.get(key) == now.get(key) and not _has_blank_value(value)
            ):
                result[key] = value
            elif key in now:
                result[key] = now[key]
        added = now.keys() & attributes.keys() - known.keys()
        return result | {key: value for key, value in now.items() if key in added}

    def set(self, key: str, value: Any) -> None:
        name = self.attributes.get(key)
        # This also checks the value.
        holder = self.message.from_dict({key: value}, strict=False)
        if name is not None:
            typed = value._messages if isinstance(value, ListView) else getattr(holder, name)
            # A dict or list of strings is the same in both forms, so the caller's own can be kept.
            is_same = type(value) in (dict, list) and value == typed
            setattr(self.message, name, value if is_same else typed)
        self.written[key] = value if name is None else _core.plain_copy(value)

    def remove(self, key: str) -> None:
        self.written.pop(key, None)
        if key in self.attributes:
            delattr(self.message, self.attributes[key])

    def replace(self, content: Mapping[str, Any]) -> None:
        """Sets every key, in place. If `content` is refused, nothing has changed."""
        view = self.view() if self.view else None
        if view is not None and content is view:
            return
        content = dict(content)
        self.message.from_dict(content, strict=False)
        if view is not None:
            # Like a dict that is replaced, it keeps what it had, so that it can be put back.
            view._form = JsonForm(copy.copy(self.message), dict(self.written))
            self.view = None
        for key in [*self.attributes, *self.written]:
            self.remove(key)
        for key, value in content.items():
            self.set(key, value)


class _ChildForm(JsonForm):
    """That of a message inside another. What only `written` holds would be lost with the view."""

    __slots__ = ()

    def __init__(self, message: Message) -> None:
        super().__init__(message, message.to_dict())

    def set(self, key: str, value: Any) -> None:
        self._check_is_known(key)
        super().set(key, value)

    def remove(self, key: str) -> None:
        self._check_is_known(key)
        super().remove(key)

    def _check_is_known(self, key: str) -> None:
        if key not in self.attributes:
            name = type(self.message).__name__
            raise _core.DecodeError(
                f"{key}: unknown key in {name}, which cannot be edited in place; "
                f"assign a dict for the whole {name}"
            )


def _has_blank_value(value: object) -> bool:
    """The message has left such an entry out, or holds "" for it, and that is what is printed."""
    return isinstance(value, dict) and None in value.values()


class DictView(MutableMapping[str, Any], _Dict):
    """A message as a JSON object."""

    def __new__(cls, form: JsonForm) -> "DictView":
        """A form has one view at a time."""
        self = form.view() if form.view else None
        if self is None:
            self = super().__new__(cls)
            form.view = weakref.ref(self)
        return self

    def __init__(self, form: JsonForm) -> None:
        self._form = form
        self._renew()

    def _renew(self) -> None:
        content = self._form.json()
        # The view does not hear of edits to labels and annotations, so it holds the live ones.
        live = {key: self[key] for key, value in content.items() if isinstance(value, dict)}
        _Dict.clear(self)
        _Dict.__init__(self, content | live)

    def __getitem__(self, key: str) -> Any:
        form = self._form
        name = form.attributes.get(key)
        value = getattr(form.message, name) if name else None
        if isinstance(value, dict | list) and (value or form.written.get(key) is not None):
            element = _core.element_class(type(form.message), key)
            return ListView(value, element) if element and isinstance(value, list) else value
        if isinstance(value, Message):
            return DictView(_ChildForm(value))
        return value if value and isinstance(value, str) else form.json()[key]

    def __setitem__(self, key: str, value: Any) -> None:
        self._form.set(key, value)
        self._renew()

    def __delitem__(self, key: str) -> None:
        self[key]  # Raises KeyError.
        self._form.remove(key)
        self._renew()

    def __contains__(self, key: object) -> bool:
        return key in self._form.json()

    def __iter__(self) -> Iterator[str]:
        return iter(self._form.json())

    def __reversed__(self) -> Iterator[str]:
        return reversed(self._form.json())

    def __len__(self) -> int:
        return len(self._form.json())

    def setdefault(self, key: str, default: Any = None) -> Any:
        if key not in self:
            form = self._form
            held = getattr(form.message, form.attributes[key]) if key in form.attributes else None
            # The message has an empty dict or list already, which may have been handed out.
            self[key] = held if held == default else default
        return self[key]

    def popitem(self) -> tuple[str, Any]:
        """The last item, as a dict gives."""
        for key in reversed(self):
            return key, self.pop(key)
        raise KeyError("popitem(): dictionary is empty")

    def copy(self) -> dict[str, Any]:
        return dict(self)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __or__(self, other: Any) -> Any:
        return self.copy() | other

    def __ror__(self, other: Any) -> Any:
        return other | self.copy()

    def __ior__(self, other: Any) -> Any:
        self.update(other)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self.copy(),)

    def __repr__(self) -> str:
        return repr(self.copy())


class ListView(MutableSequence[Any], _List):
    """A list of messages as a JSON array."""

    def __init__(self, messages: list[Message], element: type[Message]) -> None:
        self._messages = messages
        self._element = element
        self._renew()

    def _renew(self) -> None:
        _List.__init__(self, [message.to_dict() for message in self._messages])

    def _message(self, value: Any) -> Message:
        """An element that is only moved keeps its message, and so stays live."""
        if isinstance(value, DictView) and type(value._form.message) is self._element:
            return value._form.message
        return self._element.from_dict(value, strict=False)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        return DictView(_ChildForm(self._messages[index]))

    def __setitem__(self, index: Any, value: Any) -> None:
        is_slice = isinstance(index, slice)
        self._messages[index] = [*map(self._message, value)] if is_slice else self._message(value)
        self._renew()

    def __delitem__(self, index: Any) -> None:
        del self._messages[index]
        self._renew()

    def __len__(self) -> int:
        return len(self._messages)

    def insert(self, index: Any, value: Any) -> None:
        self._messages.insert(index, self._message(value))
        self._renew()

    def sort(self, *, key: Any = None, reverse: bool = False) -> None:
        self[:] = sorted(self, key=key, reverse=reverse)

    def copy(self) -> list[Any]:
        return list(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list) and list(self) == list(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __add__(self, other: Any) -> Any:
        return [*self, *other]

    def __radd__(self, other: Any) -> Any:
        return [*other, *self]

    def __imul__(self, count: Any) -> Any:
        self[:] = self.copy() * count
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self.copy(),)

    def __repr__(self) -> str:
        return repr(self.copy())
