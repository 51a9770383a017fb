"""Keeps a caller's own dicts in step with the typed metadata that they were given to.

A plain dict reports no edits. So each mirror notes what it last saw, and is asked to `sync` before
the metadata is read or changed. It then passes on the caller's edits, and takes the message's.
"""

from collections.abc import Callable, MutableMapping
from typing import Any, Protocol

from k8sfast import _core

_ABSENT = object()


class Mirrored(Protocol):
    """A message under JSON's keys."""

    def json(self) -> dict[str, Any]: ...
    def set(self, key: str, value: Any) -> None: ...
    def remove(self, key: str) -> None: ...
    def plain_value(self, key: str, printed: Any) -> Any: ...
    def shares(self, key: str, value: object) -> bool: ...


class MessageMirror:
    """A dict for a whole message. The dicts and lists in it are shared, or have mirrors too."""

    def __init__(self, own: MutableMapping[str, Any], form: Mirrored) -> None:
        self.own = own
        self._seen, self._json = dict(own), form.json()

    def sync(self, form: Mirrored) -> None:
        own, seen = self.own, self._seen
        edited = [k for k in {**seen, **own} if own.get(k, _ABSENT) is not seen.get(k, _ABSENT)]
        for key in edited:
            if key in own:
                form.set(key, own[key])
            else:
                form.remove(key)
        now = form.json()
        for key in {**own, **now}:
            if key in edited:
                continue
            is_changed = now.get(key, _ABSENT) != self._json.get(key, _ABSENT)
            if key in now and (is_changed or isinstance(now[key], dict | list)):
                own[key] = form.plain_value(key, now[key])
            elif key not in now and key in own and not form.shares(key, own[key]):
                del own[key]
        self._seen, self._json = dict(own), now


class FieldMirror:
    """A dict for a field that holds something else, such as the bytes of a `fieldsV1`."""

    def __init__(
        self,
        own: MutableMapping[str, Any],
        field: object,
        read: Callable[[], dict[str, Any]],
        write: Callable[[Any], object],
    ) -> None:
        """`field` is the dict that `write` fills, or None if that assigns."""
        self.own, self._field, self._read, self._write = own, field, read, write
        self._seen, self._json = _core.plain_copy(own), read()

    def stands_for(self, value: object) -> bool:
        return self._field is None or self._field is value

    def plain(self) -> MutableMapping[str, Any]:
        return self.own

    def sync(self) -> None:
        own, seen, now = self.own, self._seen, self._read()
        is_edited = _core.plain_copy(own) != seen
        if not is_edited and now == self._json:
            return
        for key in {**self._json, **now}:
            if now.get(key) != self._json.get(key) and own.get(key) == seen.get(key):
                if key in now:
                    own[key] = now[key]
                else:
                    own.pop(key, None)
        if is_edited:
            self._write(own)
        self._seen, self._json = _core.plain_copy(own), self._read()
