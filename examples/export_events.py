"""Appends a cluster's Events to a file of JSON lines, each once, across its own restarts.

Each line holds the point to resume from beside its Event, so a crash cannot part the two.
"""

import argparse
import contextlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from k8sfast.api.events.v1 import Event
from k8sfast.client import Client, Gone


def records(log: Path) -> Iterator[dict[str, Any]]:
    """The lines written so far. One that a crash cut short is removed."""
    with log.open("r+b") as file:
        for line in file:
            if line.endswith(b"\n"):
                yield json.loads(line)
            else:
                file.truncate(file.tell() - len(line))


def append(log: Path, **record: object) -> None:
    with log.open("a", encoding="utf-8") as file:
        file.write(json.dumps(record) + "\n")


def export(cluster: Client, log: Path, namespace: str | None, seconds: float | None) -> None:
    resume, exported = None, set()
    for record in records(log):
        resume = record["resume"]
        if metadata := record.get("event", {}).get("metadata"):
            exported.add((metadata["uid"], metadata["resourceVersion"]))

    # With no point to resume from, the watch lists first, which repeats what is in the file.
    watch = cluster.watch(Event, namespace=namespace, resource_version=resume, timeout=seconds)
    with contextlib.closing(watch):
        for change in watch:
            metadata = change.object.metadata
            is_new = (metadata.uid, metadata.resource_version) not in exported
            if is_new and change.type != "DELETED":
                append(log, resume=watch.resource_version, event=change.object.to_dict())
    append(log, resume=watch.resource_version)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("--namespace", help="the default is all")
    parser.add_argument("--for", dest="seconds", type=float, help="stop after this many seconds")
    arguments = parser.parse_args()
    arguments.log.touch()
    with Client() as cluster:
        while True:
            try:
                return export(cluster, arguments.log, arguments.namespace, arguments.seconds)
            except Gone as error:
                # A 410: the server keeps about five minutes of history, and our point is older.
                # Events that still exist come with a new list. Those that came and expired in the
                # meantime are lost, so the file says that there may be a gap.
                append(arguments.log, resume=None, gap=error.message)


if __name__ == "__main__":
    main()
