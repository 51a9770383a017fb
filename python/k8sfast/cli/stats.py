"""What fills an etcd, or any other input: sizes by kind and namespace."""

import heapq
import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import k8sfast
from k8sfast import Message, _core
from k8sfast.cli.batches import Batch, kind_of, namespace_of
from k8sfast.cli.grid import Grid
from k8sfast.cli.report import size_text
from k8sfast.cli.selection import drop_managed_fields


class Tally:
    def __init__(self) -> None:
        self.count = 0
        self.bytes = 0
        self.managed_fields_bytes = 0

    def add(self, size: int, managed: int) -> None:
        self.count += 1
        self.bytes += size
        self.managed_fields_bytes += managed


def collect(batches: Iterator[Batch], top: int) -> dict[str, Any]:
    """The figures, in the form that `-o json` prints."""
    total = Tally()
    kinds: defaultdict[tuple[str, str], Tally] = defaultdict(Tally)
    namespaces: defaultdict[str, Tally] = defaultdict(Tally)
    largest: list[tuple[int, int, str]] = []

    def add(kind: tuple[str, str], namespace: str, label: str, size: int, managed: int) -> None:
        for tally in (total, kinds[kind], namespaces[namespace]):
            tally.add(size, managed)
        keep = heapq.heappush if len(largest) < top else heapq.heappushpop
        keep(largest, (size, managed, label))

    for batch in batches:
        if batch.unreadable:
            unreadable = f"<{batch.unreadable}>"
            add(("", unreadable), unreadable, batch.key or "", len(batch.stored), 0)
        for obj in batch.objects:
            kind = (getattr(obj, "api_version", ""), kind_of(obj))
            add(kind, namespace_of(obj), batch.label(obj), *_sizes(obj, batch))
    return {
        "total": vars(total),
        "kinds": [
            {"api_version": api_version, "kind": kind, **vars(tally)}
            for (api_version, kind), tally in _by_size(kinds)
        ],
        "namespaces": [{"namespace": name, **vars(tally)} for name, tally in _by_size(namespaces)],
        "largest": [
            {"object": label, "bytes": size, "managed_fields_bytes": managed}
            for size, managed, label in sorted(largest, reverse=True)
        ],
    }


def _by_size(tallies: dict[Any, Tally]) -> list[tuple[Any, Tally]]:
    return sorted(tallies.items(), key=lambda item: (-item[1].bytes, item[0]))


def _sizes(obj: Any, batch: Batch) -> tuple[int, int]:
    """The object's size, and what it would lose with its managedFields. This empties those."""
    encode: Callable[[Any], bytes] = k8sfast.encode
    if batch.stored.startswith(b"{") or not isinstance(obj, Message) or _core.json_only_keys(obj):
        encode = type(obj).to_json
    size = len(encode(obj))
    drop_managed_fields(obj)
    return len(batch.stored) or size, size - len(encode(obj))


def as_json(figures: object) -> bytes:
    return json.dumps(figures, indent=4).encode() + b"\n"


def as_tables(figures: dict[str, Any]) -> bytes:
    total = figures["total"]

    def sizes(row: dict[str, Any]) -> list[str]:
        return [
            size_text(row["bytes"]),
            _share(row["bytes"], total["bytes"]),
            _share(row["managed_fields_bytes"], row["bytes"]),
        ]

    def grid(rows: list[dict[str, Any]], *keys: str) -> bytes:
        header = [*(key.replace("_", "").upper() for key in keys), "SIZE", "SHARE", "MANAGEDFIELDS"]
        cells = ([*(str(row[key]) or "<none>" for key in keys), *sizes(row)] for row in rows)
        return Grid(header, cells).take()

    managed = total["managed_fields_bytes"]
    summary = (
        f"{total['count']} objects, {size_text(total['bytes'])}; "
        f"managedFields are {size_text(managed)} ({_share(managed, total['bytes'])})\n"
    )
    return b"\n".join(
        [
            summary.encode(),
            grid(figures["kinds"], "kind", "api_version", "count"),
            grid(figures["namespaces"], "namespace", "count"),
            grid(figures["largest"], "object"),
        ]
    )


def _share(part: int, whole: int) -> str:
    return f"{part / whole if whole else 0:.1%}"
