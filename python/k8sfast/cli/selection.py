"""Chooses the objects to show, and reports what cannot be shown of them."""

import re
from collections.abc import Iterator
from functools import cached_property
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


def row_batches(batches: Iterator[Batch], report: Report) -> Iterator[Batch]:
    """Leaves out the watch events that carry no object of the watched kind."""
    for batch in batches:
        if batch.event == "ERROR":
            for status in batch.objects:
                report.warn(f"the watch has an ERROR event: {status.to_dict().get('message', '')}")
        elif batch.event != "BOOKMARK":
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
        self._has_matched = False
        self._wanted_kinds: dict[tuple[str, str], bool] = {}

    def wants(self, obj: Any) -> bool:
        group = (getattr(obj, "api_version", ""), kind_of(obj), namespace_of(obj))
        return self.wants_group(*group) and self.name in (None, name_of(obj))

    def wants_group(self, api_version: str, kind: str, namespace: str) -> bool:
        key = (api_version, kind)
        if key not in self._wanted_kinds:
            self._wanted_kinds[key] = self.kind is None or self.kind.lower() in kind_names(*key)
        wanted = self._wanted_kinds[key] and self.namespace in (None, namespace)
        self._has_matched |= wanted and self.name is None
        return wanted

    def may_want(self, resource: str, key_parts: list[str]) -> bool:
        """Whether an object that is stored under this resource and key could be wanted."""
        return (
            resource not in self._other_resources
            and self.namespace in (None, *key_parts)
            and self.name in (None, *key_parts)
        )

    @cached_property
    def _other_resources(self) -> set[str | None]:
        """The built-in resources that cannot hold the wanted kind."""
        if self.kind is None:
            return set()
        names, known = {self.kind.lower().rpartition("/")[2]}, k8sfast.kinds()
        wanted = {info.plural for info in known if names & kind_names("", info.kind)}
        # Endpoints are stored below `services`.
        return {info.plural for info in known} - wanted - {"services"}

    def apply(self, batches: Iterator[Batch], report: Report) -> Iterator[Batch]:
        if self.kind is None and self.namespace is None and self.name is None:
            yield from batches
            return
        for batch in batches:
            batch.objects = list(filter(self.wants, batch.objects))
            if batch.objects:
                self._has_matched = True
                yield batch
        if self._wanted_kinds and not self._has_matched:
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
                record = batch.record(obj)
                place = (
                    record.key if record else kind_of(obj),
                    re.sub(r"\[\d+]", "", path),
                    number,
                )
                if place not in warned:
                    warned.add(place)
                    where = f" in {path}" if path else ""
                    report.warn(f"{batch.label(obj)}: unknown field {number}{where} is not shown")
        yield batch
