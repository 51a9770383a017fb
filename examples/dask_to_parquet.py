"""Turns a folder of captured Event lists into a folder of Parquet files, on Dask.

    python examples/dask_to_parquet.py replies/ events/ [--scheduler tcp://HOST:8786]

Without a scheduler it starts a cluster on this machine. With one, every worker needs k8sfast,
pyarrow and both folders.
"""

import argparse
import gzip
import sys
from pathlib import Path

import k8sfast
import pyarrow
import pyarrow.parquet
from distributed import Client, as_completed
from k8sfast.api.events.v1 import Event

COLUMNS = ["metadata.namespace", "reason", "regarding.name", "event_time", "note"]


def convert(reply: Path, folder: Path) -> int:
    """Runs on a worker, so that only paths and counts cross the network."""
    data = reply.read_bytes()
    if reply.suffix == ".gz":
        data = gzip.decompress(data)
    table = k8sfast.to_arrow(data, COLUMNS, kind=Event)
    # Readers of the folder skip names with a leading dot, so they never see half a file.
    draft = folder / f".{reply.name}.parquet"
    pyarrow.parquet.write_table(pyarrow.table(table), draft)
    draft.replace(folder / f"{reply.name}.parquet")
    return len(table)


def connect(scheduler: str | None) -> Client:
    if scheduler:
        return Client(scheduler)
    return Client(host="127.0.0.1", dashboard_address="127.0.0.1:0")


def main() -> int:
    parser = argparse.ArgumentParser(description="Turns captured Event lists into Parquet files.")
    parser.add_argument("replies", type=Path, help="a folder of replies, gzipped or not")
    parser.add_argument("output", type=Path, help="the folder for the Parquet files")
    parser.add_argument("--scheduler", help="the address of a running Dask scheduler")
    arguments = parser.parse_args()
    replies = sorted(path for path in arguments.replies.resolve().glob("[!.]*") if path.is_file())
    if not replies:
        parser.error(f"there are no files in {arguments.replies}")
    output = arguments.output.resolve()
    output.mkdir(parents=True, exist_ok=True)

    rows = failures = 0
    with connect(arguments.scheduler) as client:
        tasks = dict(zip(client.map(convert, replies, folder=output), replies, strict=True))
        for task in as_completed(tasks):
            if error := task.exception():
                print(f"{tasks[task].name}: {error}", file=sys.stderr)
                failures += 1
            else:
                rows += task.result()
    print(f"{rows} Events from {len(replies) - failures} of {len(replies)} files")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
