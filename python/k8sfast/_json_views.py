"""Dicts and lists that show a message under JSON's keys, and pass every edit on to it.

They are subclasses of `dict` and `list` so that code which checks for those, such as `json.dumps`,
takes them. What they hold as a dict or list is only for C code that bypasses their methods, as
orjson does. It is renewed whenever a view is handed out or edited, or a field is assigned. The
dicts and lists in it are live wherever they can be, so that an edit there renews nothing above it.
"""

import weakref
from collections.abc import Iterable, Iterator, MutableMapping, MutableSequence
from typing import TYPE_CHECKING, Any

from k8sfast._core import Message
from k8sfast._json_forms import SYNCING, Form, JsonForm, ListForm, View

if TYPE_CHECKING:
    # To a type checker, dict and list derive from the abstract classes, and so cannot follow them.
    class _Dict:
        def __init__(self, content: object) -> None: ...
        def __setitem__(self, index: Any, value: Any) -> None: ...
        def clear(self) -> None: ...
        def keys(self) -> Any: ...

    _List = _Dict

else:
    _Dict, _List = dict, list


def _only_view(cls: Any, form: Form) -> Any:
    """A form has one view at a time."""
    if (view := form.live_view()) is None:
        view = (list if issubclass(cls, list) else dict).__new__(cls)
        view._form = form
        form.view = weakref.ref(view)
    return view


class DictView(View, MutableMapping[str, Any], _Dict):
    """A message as a JSON object."""

    _form: JsonForm

    def __new__(cls, form: JsonForm) -> "DictView":
        return _only_view(cls, form)  # type: ignore[no-any-return]

    def __init__(self, form: JsonForm) -> None:
        form.observe()
        self._renew()

    def _json(self) -> dict[str, Any]:
        self._form.sync()
        return self._form.abridged_json()

    def _renew(self) -> None:
        content = self._json()
        # The view does not hear of edits inside these, so it holds the live ones. A list that has
        # been handed out is empty here.
        for key, value in content.items():
            if isinstance(value, dict) or key == "finalizers" or value == []:
                content[key] = self[key]
        # Only if it must: `json.dumps` in another thread would take it for empty.
        if [*_Dict.keys(self)] != [*content]:
            _Dict.clear(self)
        _Dict.__init__(self, content)

    def __getitem__(self, key: str) -> Any:
        form = self._form
        form.sync()
        value = form.typed(key)
        if value and isinstance(value, str):
            return value
        is_container = isinstance(value, dict | list)
        if is_container:
            if not value and form.abridged_json()[key] is None:
                return None
            form.hand_out(key)
        match form.part(key):
            case JsonForm() as child:
                return DictView(child)
            case ListForm() as listed:
                view = form.list_views[key] = ListView(listed)
                _Dict.__setitem__(self, key, view)
                return view
            case None:
                return value if is_container else form.abridged_json()[key]
            case mirror:
                return value if is_container else mirror.own if value else form.json()[key]

    def __setitem__(self, key: str, value: Any) -> None:
        self._form.sync()
        self._form.set(key, value)
        self._form.changed()

    def __delitem__(self, key: str) -> None:
        self[key]  # Raises KeyError.
        self._form.remove(key)
        self._form.changed()

    def __contains__(self, key: object) -> bool:
        return key in self._json()

    def __iter__(self) -> Iterator[str]:
        return iter(self._json())

    def __reversed__(self) -> Iterator[str]:
        return reversed(self._json())

    def __len__(self) -> int:
        return len(self._json())

    def setdefault(self, key: str, default: Any = None) -> Any:
        if key not in self:
            held = self._form.typed(key)
            # The message has an empty dict or list already, which may have been handed out.
            is_empty = isinstance(held, dict | list) and held == default
            listed = self._form.part(key) if is_empty else None
            if isinstance(listed, ListForm):
                held = ListView(listed)
            self[key] = held if is_empty else default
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


def _live(form: JsonForm) -> Any:
    """A dict that has each edit of a list's element at once. No view hears of the caller's own."""
    return form.own if isinstance(form.own, dict) else DictView(form)


class ListView(View, MutableSequence[Any], _List):
    """A list of messages as a JSON array."""

    _form: ListForm
    _shown: list[Message]
    """The messages that it holds as a list."""

    def __new__(cls, form: ListForm) -> "ListView":
        return _only_view(cls, form)  # type: ignore[no-any-return]

    def __init__(self, form: ListForm) -> None:
        if not self._is_in_step():
            self._renew()

    def _is_in_step(self) -> bool:
        # Lists compare by identity first, so this takes next to no time for each element.
        return self._messages() == getattr(self, "_shown", None) and self._form.own is None

    def _renew(self) -> None:
        form, messages = self._form, [*self._messages()]
        _List.__init__(self, form.own or [*map(_live, map(form.form_of, messages))])
        self._shown = messages

    def _messages(self) -> list[Message]:
        self._form.sync()
        return self._form.messages

    def _view_of(self, message: Message) -> DictView:
        return DictView(self._form.form_of(message))

    def _splice(self, where: slice, values: Iterable[Any]) -> None:
        forms = [JsonForm.of_value(value, self._form.element) for value in values]
        with SYNCING:
            is_in_step = self._is_in_step()
            self._form.splice(where, forms)
            if is_in_step:
                self._shown[where] = [form.message for form in forms]
                _List.__setitem__(self, where, [*map(_live, forms)])
            else:
                self._renew()

    def _place_of(self, index: Any) -> slice:
        self._messages()[index]  # Raises IndexError.
        start = range(len(self))[index]
        return slice(start, start + 1)

    def __getitem__(self, index: Any) -> Any:
        found: Any = self._messages()[index]
        return [*map(self._view_of, found)] if isinstance(index, slice) else self._view_of(found)

    def __setitem__(self, index: Any, value: Any) -> None:
        if isinstance(index, slice):
            self._splice(index, value)
        else:
            self._splice(self._place_of(index), [value])

    def __delitem__(self, index: Any) -> None:
        if isinstance(index, slice):
            del self._messages()[index]
            self._renew()
        else:
            self._splice(self._place_of(index), [])

    def __len__(self) -> int:
        return len(self._messages())

    def __iter__(self) -> Iterator[Any]:
        return map(self._view_of, self._messages())

    def __reversed__(self) -> Iterator[Any]:
        return map(self._view_of, reversed(self._messages()))

    def index(self, *arguments: Any) -> int:
        return self.copy().index(*arguments)

    def insert(self, index: Any, value: Any) -> None:
        self[index:index] = [value]

    def extend(self, values: Iterable[Any]) -> None:
        self[len(self) :] = values

    def clear(self) -> None:
        del self[:]

    def reverse(self) -> None:
        self[:] = self[::-1]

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
        """A result from here would also replace the list in `other += self`, so list does it."""
        self._renew()
        return NotImplemented

    def __imul__(self, count: Any) -> Any:
        self[:] = self.copy() * count
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self.copy(),)

    def __repr__(self) -> str:
        return repr(self.copy())
