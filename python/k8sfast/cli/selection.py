"""Chooses the objects to show, and reports what cannot be shown of them."""

import re
from collections.abc import Iterator
from typing import Any

import k8sfast
from k8sfast import Message, Unknown
from k8sfast.cli.batches import Batch, kind_of, metadata_field, name_of, namespace_of
from k8sfast.cli.report import Report


def readable(batches: Iterator[Batch], report: Report) -> Iterator[Batch]:
    """Drops and reports objects of kinds that have no schema."""
    for batch in batches:
        if Unknown in map(type, batch.objects):
            for obj in batch.objects:
                if isinstance(obj, Unknown):
                    report.problem(f"unknown value: no schema for {obj.api_version} {obj.kind}")
            batch.objects = [obj for obj in batch.objects if not isinstance(obj, Unknown)]
        yield batch


def kind_names(api_version: str, kind: str) -> set[str]:
    """What `--kind` may call a kind, in lower case."""
    kind = kind.lower()
    plurals = {f"{kind}s", f"{kind}es", f"{kind.removesuffix('y')}ies"}
    return {kind, f"{api_version}/{kind}", *plurals}


class Selection:
    def __init__(self, kind: str | None, namespace: str | None, name: str | None = None) -> None:
        self.kind = kind
        self.namespace = namespace
        self.name = name
        self._wanted_kinds: dict[tuple[str, str], bool] = {}

    def wants(self, obj: Any) -> bool:
        key = (getattr(obj, "api_version", ""), kind_of(obj))
        if key not in self._wanted_kinds:
            self._wanted_kinds[key] = self.kind is None or self.kind.lower() in kind_names(*key)
        return (
            self._wanted_kinds[key]
            and self.namespace in (None, namespace_of(obj))
            and self.name in (None, name_of(obj))
        )

    def apply(self, batches: Iterator[Batch], report: Report) -> Iterator[Batch]:
        if self.kind is None and self.namespace is None:
            yield from batches
            return
        matched = False
        for batch in batches:
            batch.objects = list(filter(self.wants, batch.objects))
            if batch.objects:
                matched = True
                yield batch
        if self._wanted_kinds and not matched:
            kinds = ", ".join(sorted({kind for _, kind in self._wanted_kinds}))
            report.warn(f"no object matches; the input has these kinds: {kinds}")


def without_managed_fields(batches: Iterator[Batch]) -> Iterator[Batch]:
    for batch in batches:
        for obj in batch.objects:
            drop_managed_fields(obj)
        yield batch


def drop_managed_fields(obj: Any) -> None:
    if metadata_field(obj, "managed_fields"):
        obj.metadata.managed_fields = []


def warn_of_unknown_fields(batches: Iterator[Batch], report: Report) -> Iterator[Batch]:
    """Protobuf fields that the schema lacks have no names, so no column can show them."""
    warned = set()
    for batch in batches:
        for obj in batch.objects:
            if not isinstance(obj, Message):
                continue
            for path, number in k8sfast.unknown_fields(obj):
                # Once for each etcd key, or else once for each kind.
                place = (batch.key or kind_of(obj), re.sub(r"\[\d+]", "", path), number)
                if place not in warned:
                    warned.add(place)
                    where = f" in {path}" if path else ""
                    report.warn(f"{batch.label(obj)}: unknown field {number}{where} is not shown")
        yield batch
