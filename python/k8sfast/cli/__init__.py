"""The `k8sfast` command. Its modules are no public API."""

import gc
import signal
import sys


def main() -> int:
    """Run the command line and return its exit status."""
    # Imports make many objects and no garbage, so collecting during them only delays the start.
    gc.disable()
    try:
        from k8sfast.cli.commands import run
    except ModuleNotFoundError as error:
        if error.name != "click":
            raise
        sys.exit("k8sfast: the command line needs the `cli` extra: pip install click pyarrow")
    gc.freeze()
    gc.enable()
    # Unwind on SIGTERM, so that an unfinished output file is removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    return run()
