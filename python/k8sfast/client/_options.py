"""The keyword arguments of both clients' methods, for type checkers and editors."""

from collections.abc import Callable
from typing import Any, Literal, TypedDict

from ._resources import Kind


class _Options(TypedDict, total=False):
    namespace: str | None
    timeout: float | None


class GetOptions(_Options, total=False):
    pass


class ListOptions(_Options, total=False):
    label_selector: str | None
    field_selector: str | None
    page_size: int


class WatchOptions(ListOptions, total=False):
    resource_version: str | None
    on_synced: Callable[[], object] | None


class _WriteOptions(_Options, total=False):
    dry_run: bool
    field_manager: str | None


class SendOptions(_WriteOptions, total=False):
    subresource: str | None
    parent: Kind[Any] | None


class PatchOptions(_WriteOptions, total=False):
    force: bool


class DeleteOptions(_Options, total=False):
    dry_run: bool
    grace_period_seconds: int | None
    propagation_policy: Literal["Background", "Foreground", "Orphan"] | None
    uid: str | None
    resource_version: str | None
