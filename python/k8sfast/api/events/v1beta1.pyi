# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from datetime import datetime
from typing import Final, final

import k8sfast
import k8sfast.api.core.v1 as _core_v1
import k8sfast.api.meta.v1 as _meta_v1

@final
class Event(k8sfast.Message):
    api_version: Final = "events.k8s.io/v1beta1"
    kind: Final = "Event"
    metadata: _meta_v1.ObjectMeta
    event_time: datetime | None
    series: EventSeries | None
    reporting_controller: str
    reporting_instance: str
    action: str
    reason: str
    regarding: _core_v1.ObjectReference
    related: _core_v1.ObjectReference | None
    note: str
    type: str
    deprecated_source: _core_v1.EventSource
    deprecated_first_timestamp: datetime | None
    deprecated_last_timestamp: datetime | None
    deprecated_count: int
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, event_time: datetime | None = None, series: EventSeries | None = None, reporting_controller: str | None = None, reporting_instance: str | None = None, action: str | None = None, reason: str | None = None, regarding: _core_v1.ObjectReference | None = None, related: _core_v1.ObjectReference | None = None, note: str | None = None, type: str | None = None, deprecated_source: _core_v1.EventSource | None = None, deprecated_first_timestamp: datetime | None = None, deprecated_last_timestamp: datetime | None = None, deprecated_count: int | None = None) -> None: ...

@final
class EventList(k8sfast.Message):
    api_version: Final = "events.k8s.io/v1beta1"
    kind: Final = "EventList"
    metadata: _meta_v1.ListMeta
    items: list[Event]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[Event] | None = None) -> None: ...

@final
class EventSeries(k8sfast.Message):
    count: int
    last_observed_time: datetime | None
    state: str
    def __init__(self, *, count: int | None = None, last_observed_time: datetime | None = None, state: str | None = None) -> None: ...
