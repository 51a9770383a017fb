"""The patch for `Watch`.

A watch stays JSON. Most of an event's cost is its `raw_object`, which is no quicker to make from
protobuf, and would then lack the fields of a newer server. Nor could a watch that met such a field
ask again: there is no version to resume from until all the existing objects have come.
"""

import functools
from collections.abc import Callable
from typing import Any

from k8sfast._core import DecodeError, official
from k8sfast._official.decoder import Decoder
from k8sfast._official.patches import Patch
from k8sfast._official.reporting import ACCELERATED, FALLBACKS


def patches(decoder: Decoder, watch: type) -> list[Patch]:
    return [Patch(watch, "unmarshal_event", functools.partial(_unmarshal_event, decoder))]


def _unmarshal_event(
    decoder: Decoder, stock: Callable[..., Any], watch: Any, line: Any, return_type: Any
) -> Any:
    client, name = watch._api_client, return_type
    if isinstance(return_type, type):
        is_own = getattr(decoder.package.models, return_type.__name__, None) is return_type
        name = return_type.__name__ if is_own else None
    event = _change(line) if decoder.covers(client, name) else None
    if event is None:
        return stock(watch, line, return_type)
    raw_object = event["object"]
    model = decoder.is_ready(client, name) and decoder.from_line(client, name, line, raw_object)
    if not model:
        FALLBACKS.add()
        return stock(watch, line, return_type)
    ACCELERATED.add()
    event["object"], event["raw_object"] = model, raw_object
    watch.resource_version = model.metadata.resource_version
    return event


def _change(line: object) -> dict[str, Any] | None:
    """The event, unless it is a bookmark, an error or damaged. Those are the client's to handle."""
    try:
        event = official.parse_line(line) if isinstance(line, str) else None
    except DecodeError:
        return None
    is_change = (
        isinstance(event, dict)
        and event.get("type") in ("ADDED", "MODIFIED", "DELETED")
        and isinstance(event.get("object"), dict)
    )
    return event if is_change else None
