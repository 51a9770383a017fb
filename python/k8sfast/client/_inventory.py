"""What a watch has told its user so far, so that a fresh list can be reported as changes."""

from __future__ import annotations

from typing import Any

from k8sfast import WatchEvent

from ._formats import View


class Inventory:
    def __init__(self, view: View) -> None:
        self._view = view
        self._known: dict[tuple[str, str], tuple[str, str]] = {}
        """(namespace, name) to (uid, resource version)."""
        self._unlisted: set[tuple[str, str]] = set()

    def record(self, event_type: str, metadata: Any) -> None:
        key = (metadata.namespace, metadata.name)
        if event_type == "DELETED":
            self._known.pop(key, None)
        else:
            self._known[key] = (metadata.uid, metadata.resource_version)

    def begin_list(self) -> None:
        self._unlisted = set(self._known)

    def changes(self, page: list[Any]) -> list[WatchEvent[Any]]:
        events = []
        for obj in page:
            metadata = obj.metadata
            key = (metadata.namespace, metadata.name)
            now = (metadata.uid, metadata.resource_version)
            before = self._known.get(key)
            self._unlisted.discard(key)
            if before is None:
                events.append(WatchEvent("ADDED", obj))
            elif before[0] != now[0]:
                events += [self._deletion(key), WatchEvent("ADDED", obj)]
            elif before != now:
                events.append(WatchEvent("MODIFIED", obj))
            self._known[key] = now
        return events

    def end_list(self) -> list[WatchEvent[Any]]:
        """The deletions of everything that the list did not hold."""
        return [self._deletion(key) for key in sorted(self._unlisted)]

    def _deletion(self, key: tuple[str, str]) -> WatchEvent[Any]:
        uid, _ = self._known.pop(key)
        return WatchEvent("DELETED", self._view.stub(*key, uid))
