"""The plan that lists a collection and then follows it through dropped connections and 410s."""

from __future__ import annotations

import math
import random
import time
from collections.abc import Callable
from typing import Any

from k8sfast import DecodeError, WatchDecoder, WatchEvent
from k8sfast.api.meta.v1 import Status

from ._collections import Collection
from ._errors import ApiError, TransportError
from ._exchange import exchange, logger
from ._formats import View
from ._inventory import Inventory
from ._resources import Discovery, Kind
from ._steps import Deliver, Notify, Pause, Plan, Read, Request

_CHANGES = frozenset({"ADDED", "MODIFIED", "DELETED"})
# The server is asked to end each stream within this range of seconds. A connection that has died
# without a sign is given up shortly after.
_STREAM_SECONDS = (240, 360)
_GRACE_SECONDS = 15
_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 15.0
_HEALTHY_SECONDS = 10.0
# A server that has just restarted may refuse a user until it has loaded its accounts and rules.
_REFUSAL_RETRIES = 4


def _needs_list(error: ApiError) -> bool:
    """Whether the server's history no longer holds our version, or was restored to before it."""
    causes = error.status.details.causes if error.status.details else []
    return error.code == 410 or any(c.reason == "ResourceVersionTooLarge" for c in causes)


class Watch:
    def __init__(
        self,
        discovery: Discovery,
        kind: Kind[Any],
        *,
        resource_version: str | None = None,
        on_synced: Callable[[], object] | None = None,
        timeout: float | None = None,
        **selection: Any,
    ) -> None:
        if resource_version == "":
            raise ValueError("the resource_version is empty; leave it out to list first")
        if timeout is not None:
            if not timeout > 0:
                raise ValueError(f"timeout must be a positive number of seconds, not {timeout}")
            selection["timeout"] = timeout
        self._collection = Collection(discovery, kind, **selection)
        self._lists = resource_version is None
        self._version = resource_version
        """Where the next stream starts. None while a list is due."""
        self._on_synced = on_synced
        self._timeout = math.inf if timeout is None else timeout
        self._deadline = math.inf
        self._has_connected = False
        self._pause = 0.0
        self._refusals = 0

    def events(self) -> Plan[None]:
        self._deadline = time.monotonic() + self._timeout
        view = yield from self._collection.view()
        inventory = Inventory(view) if self._lists else None
        while True:
            try:
                if inventory and self._version is None:
                    yield from self._list(inventory)
                yield from self._stream(view, inventory)
            except ApiError as error:
                if self._lists and _needs_list(error):
                    self._version = None
                elif not self._may_pass(error):
                    raise
                if self._seconds_left() <= self._pause:
                    raise  # To end quietly would say that nothing more has changed.
                logger.info("resuming a watch of %s after: %s", view.endpoint.plural, error)
            yield Pause(max(0.0, min(self._pause * random.uniform(0.5, 1), self._seconds_left())))
            if self._seconds_left() <= 0:
                return
            self._pause = min(max(2 * self._pause, _FIRST_PAUSE), _LONGEST_PAUSE)

    def _seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def _may_pass(self, error: ApiError) -> bool:
        """Whether to try again. A failure at first contact is more likely a mistake in set-up."""
        if not self._has_connected:
            return False
        if error.code in (401, 403):
            self._refusals += 1
            return self._refusals <= _REFUSAL_RETRIES
        return isinstance(error, TransportError) or error.code == 429 or error.code >= 500

    def _list(self, inventory: Inventory) -> Plan[None]:
        def changes(page: list[Any]) -> list[WatchEvent[Any]]:
            self._has_connected = True
            return inventory.changes(page)

        inventory.begin_list()
        yield from self._collection.pages(changes)
        yield Deliver(inventory.end_list())
        self._version = self._collection.resource_version
        if self._on_synced:
            yield Notify(self._on_synced)

    def _stream(self, view: View, inventory: Inventory | None) -> Plan[None]:
        """Follow one connection to its end."""
        left = self._seconds_left()
        if left <= 0:
            return
        seconds = math.ceil(min(random.randint(*_STREAM_SECONDS), left))
        target = self._collection.target(
            view,
            watch="true",
            allowWatchBookmarks="true",
            resourceVersion=self._version,
            timeoutSeconds=seconds,
        )
        patience = min(seconds + _GRACE_SECONDS, left)
        opened = time.monotonic()
        try:
            yield from exchange(Request("GET", target, view.accept(), patience, stream=True))
        except TransportError:
            if self._has_connected and not self._pause and self._seconds_left() <= 0:
                return  # The watch's time ran out while a healthy server was answering.
            raise
        self._has_connected = True
        self._refusals = 0
        try:
            yield from self._read(view, inventory)
        except TransportError:
            if self._seconds_left() > 0:
                raise
        finally:
            if time.monotonic() - opened > _HEALTHY_SECONDS:
                self._pause = 0.0

    def _read(self, view: View, inventory: Inventory | None) -> Plan[None]:
        decoder = WatchDecoder()
        read = Read()
        cls = view.cls
        # A frame that the end of the stream cuts off comes again on the next connection.
        while chunk := (yield read):
            events = decoder.feed(chunk)
            if not events:
                continue
            changes = []
            for event in events:
                obj: Any = event.object
                if event.type in _CHANGES:
                    if type(obj) is not cls:
                        event = WatchEvent(event.type, view.convert(obj))
                    if inventory:
                        inventory.record(event)
                    changes.append(event)
                elif event.type != "BOOKMARK":
                    yield Deliver(changes)
                    if isinstance(obj, Status):
                        raise ApiError(obj)
                    raise DecodeError(f"a watch event of type {event.type!r} holds no Status")
                self._version = obj.metadata.resource_version
                self._pause = 0.0
            yield Deliver(changes)
            decoder.feed(b"")  # Raises now if a damaged frame followed these events.
            if self._seconds_left() <= 0:
                return
