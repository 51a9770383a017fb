"""Typed metadata under JSON's keys: what it prints, and how an edit of that reaches the message."""

import copy
import functools
import operator
import threading
import weakref
from collections.abc import Callable, Mapping, MutableMapping
from typing import Any

from k8sfast import _core
from k8sfast._core import Message
from k8sfast._mirrors import FieldMirror, MessageMirror

SYNCING = threading.RLock()


def _in_json_order(cls: type[Message]) -> dict[str, str]:
    keys = {name: key for key, name in _core.attributes_by_key(cls).items()}
    return {keys[name]: name for name in cls.__fields__}


_attributes_by_key: Callable[[Any], dict[str, str]] = functools.cache(_in_json_order)


class View:
    """A dict or list that shows a form. They are in `_json_views`."""

    _form: Any

    def _renew(self) -> None:
        raise NotImplementedError


class Form:
    """That of a message, or of a list of messages."""

    __slots__ = ("__weakref__", "_is_busy", "view")

    def __init__(self) -> None:
        self._is_busy = False
        self.view: weakref.ref[Any] | None = None

    def live_view(self) -> Any:
        """Its view, or None if the program holds none."""
        return self.view() if self.view else None

    def _sync(self) -> None:
        raise NotImplementedError

    def sync(self) -> None:
        """Brings the message and the caller's own dicts and lists for it into step.

        It leaves out those for a list's elements, so that its time does not grow with their number.
        """
        with SYNCING:
            if not self._is_busy:
                self._quietly(self._sync)

    def sync_all(self) -> None:
        """As `sync`, with the elements."""
        raise NotImplementedError

    def changed(self) -> None:
        """Shows an edit wherever the caller can see it. The core calls this at an assignment."""
        if self._is_busy:
            return
        self.sync()
        if (view := self.live_view()) is not None:
            view._renew()

    def _quietly(self, work: Callable[..., object], *arguments: object) -> None:
        with SYNCING:
            was_busy, self._is_busy = self._is_busy, True
            try:
                work(*arguments)
            finally:
                self._is_busy = was_busy


class JsonForm(Form):
    """A message, and how its JSON was written.

    The message alone holds the values of its fields. `written` adds what a message cannot hold: the
    order of the keys, spellings such as `null` for an unset field, and keys that the schema lacks.
    """

    __slots__ = ("_handed_out", "_mirror", "_parts", "list_views", "message", "written")

    def __init__(self, message: Message, written: dict[str, Any]) -> None:
        super().__init__()
        self.message = message
        self.written = written
        self._mirror: MessageMirror | None = None
        self._parts: dict[str, JsonForm | ListForm | FieldMirror] = {}
        """By key, what stands for those values that are not the same in both forms."""
        self._handed_out: dict[str, dict[str, Any] | list[Any]] = {}
        """The message's dicts and lists that the caller has had under a key. As in a dict, the key
        stays when one is emptied, though the message would no longer print it."""
        self.list_views: dict[str, View] = {}
        """Those of its lists of messages, which are too costly to make at each lookup."""

    @classmethod
    def of_value(cls, value: Any, message_class: type[Message]) -> "JsonForm":
        """A view that is only moved keeps its message, and so stays live."""
        if isinstance(value, View) and type(getattr(value._form, "message", None)) is message_class:
            return value._form  # type: ignore[no-any-return]
        message = message_class.from_dict(value, strict=False)
        form = cls(message, message.to_dict())
        form._follow(value)
        return form

    @property
    def attributes(self) -> dict[str, str]:
        return _attributes_by_key(type(self.message))

    def typed(self, key: str) -> Any:
        """The message's value, or None if the schema lacks the key."""
        name = self.attributes.get(key)
        return getattr(self.message, name) if name else None

    def hand_out(self, key: str) -> None:
        """Notes that the caller gets the key's dict or list."""
        self._handed_out[key] = self.typed(key)

    @property
    def own(self) -> MutableMapping[str, Any] | None:
        """The caller's own dict for the message, if there is one."""
        return self._mirror.own if self._mirror else None

    def stands_for(self, value: object) -> bool:
        return value is self.message

    def observe(self) -> None:
        """Has the core report assignments to the message, for as long as this form lives."""
        if self._is_observing():
            return
        observers, key = _core.observers(), id(self.message)

        def forget(reference: object) -> None:
            if observers.get(key) is reference:
                del observers[key]

        observers[key] = weakref.ref(self, forget)

    def _is_observing(self) -> bool:
        reference = _core.observers().get(id(self.message))
        return reference is not None and reference() is self

    def sync(self) -> None:
        if self._mirror or self._parts:
            super().sync()

    def sync_all(self) -> None:
        if self._mirror or self._parts:
            super().sync()
            for part in [*self._parts.values()]:
                if isinstance(part, Form):
                    part.sync_all()

    def _sync(self) -> None:
        for key, part in [*self._parts.items()]:
            if part.stands_for(self.typed(key)):
                part.sync()
            else:
                self._drop(key)
        if self._mirror:
            self._mirror.sync(self)

    def json(self, *, unknown_fields: bool = True) -> dict[str, Any]:
        """The message's JSON, spelt as it was written wherever that still means the same."""
        now = self.message.to_dict(unknown_fields=unknown_fields)
        for key, part in [*self._parts.items()]:
            if isinstance(part, Form) and key in now and part.stands_for(self.typed(key)):
                now[key] = part.with_unknown_keys(now[key], unknown_fields)
        written = dict(self.written)
        for key, typed in [*self._handed_out.items()]:
            if not typed and typed is self.typed(key):
                now[key] = type(typed)()
        if now == written:
            return written
        attributes = self.attributes
        known = {key: value for key, value in written.items() if key in attributes}
        before = self.message.from_dict(known, strict=False).to_dict()
        result = {}
        for key, value in written.items():
            if key not in known:
                if unknown_fields or key != "_unknownProtobuf":
                    result[key] = value
            elif value == now.get(key) or (
                before.get(key) == now.get(key) and not _has_blank_value(value)
            ):
                result[key] = value
            elif key in now:
                result[key] = now[key]
        return result | {key: now[key] for key in attributes if key in now and key not in known}

    def abridged_json(self) -> dict[str, Any]:
        """As `json`, but each dict or list that has been handed out is empty.

        A view gives those live, so it needs to know only that they are there.
        """
        if not self._handed_out:
            return self.json()
        short = JsonForm(copy.copy(self.message), dict(self.written))
        for key, typed in [*self._handed_out.items()]:
            if typed is self.typed(key):
                empty = short._handed_out[key] = type(typed)()
                setattr(short.message, self.attributes[key], empty)
                if key in short.written:
                    short.written[key] = empty
        return short.json()

    def with_unknown_keys(self, printed: dict[str, Any], unknown_fields: bool) -> dict[str, Any]:
        """What the message has printed, with the keys that the schema lacks as they are now."""
        if self.attributes.keys() >= {*printed, *self.written}:
            return printed
        return self.json(unknown_fields=unknown_fields)

    def part(self, key: str) -> "JsonForm | ListForm | FieldMirror | None":
        """What stands for the key's value, unless that is the same in both forms."""
        with SYNCING:
            typed, part = self.typed(key), self._parts.get(key)
            if part and part.stands_for(typed):
                return part
            if isinstance(typed, Message):
                part = JsonForm(typed, typed.to_dict())
            elif isinstance(typed, list) and (element := self._element_class(key)):
                part = ListForm(typed, element)
            elif isinstance(typed, bytes) and isinstance(value := self.json().get(key), dict):
                part = self._raw_mirror(key, _core.plain_copy(value))
            else:
                return None
            self._drop(key)
            self._parts[key] = part
            return part

    def plain(self) -> MutableMapping[str, Any]:
        """A plain dict that stays in step with the message."""
        self.sync_all()
        if self._mirror is None:
            self._start_mirror({key: self.plain_value(key, it) for key, it in self.json().items()})
        assert self._mirror is not None
        return self._mirror.own

    def plain_value(self, key: str, printed: Any) -> Any:
        """The key's value for a plain dict. An edit inside it reaches the message."""
        if key not in self.attributes or not isinstance(printed, dict | list):
            return printed
        if isinstance(self.typed(key), dict | list):
            self.hand_out(key)
        part = self.part(key)
        return part.plain() if part else self.typed(key)

    def shares(self, key: str, value: object) -> bool:
        """Whether an edit inside `value` reaches the key."""
        part = self._parts.get(key)
        return isinstance(value, dict | list) and value is (
            part.plain() if part else self.typed(key)
        )

    def set(self, key: str, value: Any) -> None:
        name = self.attributes.get(key)
        # This also checks the value.
        holder = self.message.from_dict({key: value}, strict=False)
        if name is None:
            self.written[key] = value
            return
        written = _core.plain_copy(value)
        typed, part = self._counterpart(key, value, getattr(holder, name))
        self._quietly(setattr, self.message, name, typed)
        self.written[key] = written
        self._handed_out.pop(key, None)
        if value is not None and isinstance(typed, dict | list):
            self.hand_out(key)
        if part is not self._parts.get(key):
            self._drop(key)
        if part is None and isinstance(value, MutableMapping) and value is not typed:
            is_raw = isinstance(typed, bytes)
            part = self._raw_mirror(key, value) if is_raw else self._map_mirror(key, value)
        if part:
            self._parts[key] = part

    def remove(self, key: str) -> None:
        self.written.pop(key, None)
        self._handed_out.pop(key, None)
        self._drop(key)
        if key in self.attributes:
            self._quietly(delattr, self.message, self.attributes[key])

    def replace(self, content: Mapping[str, Any]) -> None:
        """Sets every key, in place. If `content` is refused, nothing has changed."""
        view = self.live_view()
        if content is self.own or content is view:
            self.changed()
            return
        if isinstance(content, View):
            content = content._form.plain()
        self.message.from_dict(dict(content), strict=False)
        if view is not None:
            self._detach(view)
        self._mirror = None
        for key in [*self.attributes, *self.written]:
            self.remove(key)
        self._follow(content)

    def show(self, message: Message) -> None:
        """Takes another message. The view stays, and the caller's own dicts are let go."""
        if self._is_observing():
            del _core.observers()[id(self.message)]
        self.message, self.written = message, message.to_dict()
        self._mirror, self._parts, self._handed_out, self.list_views = None, {}, {}, {}
        if self.view:
            self.observe()
            self.changed()

    def _detach(self, view: View) -> None:
        """Like a dict that is replaced, the view keeps what it had, so that it can be put back."""
        self.sync_all()
        view._form = form = JsonForm(copy.copy(self.message), dict(self.written))
        form._mirror, form.view, self.view = self._mirror, self.view, None
        form._handed_out, form._parts = dict(self._handed_out), dict(self._parts)

    def _follow(self, content: Mapping[str, Any]) -> None:
        for key, value in [*content.items()]:
            self.set(key, value)
        if isinstance(content, MutableMapping) and not isinstance(content, View):
            self._start_mirror(content)

    def _start_mirror(self, own: MutableMapping[str, Any]) -> None:
        self._mirror = MessageMirror(own, self)
        self.observe()

    def _drop(self, key: str) -> None:
        self._parts.pop(key, None)
        self.list_views.pop(key, None)

    def _element_class(self, key: str) -> type[Message] | None:
        return _core.element_class(type(self.message), key)

    def _counterpart(
        self, key: str, value: Any, converted: Any
    ) -> tuple[Any, "JsonForm | ListForm | FieldMirror | None"]:
        """What the message is to hold for a checked value, and the form that stands for that."""
        if isinstance(converted, Message) and value is not None:
            child = JsonForm.of_value(value, type(converted))
            return child.message, child
        if isinstance(converted, list) and value is not None and (cls := self._element_class(key)):
            listed = ListForm.of_value(value, cls)
            return listed.messages, listed
        # A dict or list of strings is the same in both forms, so the caller's own can be kept.
        is_same = type(value) in (dict, list) and value == converted
        return value if is_same else converted, None

    def _raw_mirror(self, key: str, own: MutableMapping[str, Any]) -> FieldMirror:
        message, name = self.message, self.attributes[key]
        return FieldMirror(
            own,
            None,
            read=lambda: message.to_dict().get(key) or {},
            write=lambda value: setattr(message, name, dict(value)),
        )

    def _map_mirror(self, key: str, own: MutableMapping[str, Any]) -> FieldMirror:
        cls, name, typed = type(self.message), self.attributes[key], self.typed(key)

        def write(value: object) -> None:
            converted = getattr(cls.from_dict({key: value}, strict=False), name)
            typed.clear()
            typed.update(converted)

        return FieldMirror(own, typed, typed.copy, write)


class ListForm(Form):
    """A message's own list of messages."""

    __slots__ = ("_forms", "_paired", "_seen", "element", "messages", "own")

    def __init__(self, messages: list[Message], element: type[Message]) -> None:
        super().__init__()
        self.messages = messages
        self.element = element
        self._forms: dict[int, JsonForm] = {}
        """By its message's `id`, that of each element that has been asked for."""
        self.own: list[Any] | None = None
        """The caller's own list."""
        self._seen: list[Any] = []
        """What that list had at the last sync."""
        self._paired: list[Message] = []
        """The message for each of those."""

    @classmethod
    def of_value(cls, value: Any, element: type[Message]) -> "ListForm":
        if isinstance(value, View) and value._form.element is element:
            return value._form  # type: ignore[no-any-return]
        form = cls([], element)
        form.own = value if isinstance(value, list) and not isinstance(value, View) else [*value]
        form.sync()
        return form

    def stands_for(self, value: object) -> bool:
        return value is self.messages

    def form_of(self, message: Message) -> JsonForm:
        with SYNCING:
            return self._forms.get(id(message)) or self.keep(JsonForm(message, message.to_dict()))

    def with_unknown_keys(self, printed: list[Any], unknown_fields: bool) -> list[Any]:
        forms = [self._forms.get(id(message)) for message in self.messages]
        return [
            form.with_unknown_keys(each, unknown_fields) if form else each
            for form, each in zip(forms, printed, strict=True)
        ]

    def plain(self) -> list[Any]:
        """A plain list that stays in step with the messages."""
        if self.own is None:
            self.own = []
            self._merge(self.own)
        return self.own

    def keep(self, form: JsonForm) -> JsonForm:
        self._forms[id(form.message)] = form
        return form

    def splice(self, where: slice, forms: list[JsonForm]) -> None:
        """Replaces elements, in the caller's own list too. It must follow a sync."""
        self.messages[where] = added = [form.message for form in forms]
        for form in forms:
            self.keep(form)
        if self.own is not None:
            self._paired[where] = added
            self.own[where] = self._seen[where] = [form.plain() for form in forms]

    def _sync(self) -> None:
        own = self.own
        if own is not None and not (_same(own, self._seen) and _same(self.messages, self._paired)):
            self._merge(own)

    def sync_all(self) -> None:
        with SYNCING:
            self.sync()
            listed = {*map(id, self.messages)}
            self._forms = {key: form for key, form in self._forms.items() if key in listed}
            for form in self._forms.values():
                form.sync_all()

    def _merge(self, own: list[Any]) -> None:
        """An element that either list has gained or lost since the last time counts for both."""
        forms = dict(zip(map(id, self._seen), map(self.form_of, self._paired), strict=True))
        items = dict(zip(map(id, self._paired), self._seen, strict=True))
        pairs, messages = [], self.messages
        if not _same(own, self._seen):
            listed = {*map(id, messages)}
            for item in own:
                if id(item) not in forms:
                    pairs.append((item, self.keep(JsonForm.of_value(item, self.element))))
                elif id(forms[id(item)].message) in listed:
                    pairs.append((item, forms[id(item)]))
            messages = [message for message in messages if id(message) not in items]
        for form in map(self.form_of, messages):
            is_new = id(form.message) not in items
            pairs.append((form.plain() if is_new else items[id(form.message)], form))
        own[:] = self._seen = [item for item, _ in pairs]
        self.messages[:] = self._paired = [form.message for _, form in pairs]


def _same(one: list[Any], other: list[Any]) -> bool:
    return len(one) == len(other) and all(map(operator.is_, one, other))


def _has_blank_value(value: object) -> bool:
    """The message has left such an entry out, or holds "" for it, and that is what is printed."""
    return isinstance(value, dict) and None in value.values()
