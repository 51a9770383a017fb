"""Runs a test in an interpreter of its own, so that a crash fails only that test."""

import functools
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parents[2]
HUNG = 300
"""Seconds after which a child counts as deadlocked."""


def run_child(code, *, dev=True):
    """The child must exit with status 0 and print no error. In development mode its allocator
    spoils freed memory."""
    child = subprocess.run(
        [sys.executable, *(["-X", "dev"] if dev else []), "-c", code],
        cwd=ROOT,
        env=os.environ | {"RUST_BACKTRACE": "0"},
        capture_output=True,
        text=True,
        timeout=HUNG,
    )
    assert (child.returncode, child.stderr) == (0, ""), child.stdout[-200:] + child.stderr[:3000]


def in_child(test):
    """Runs the test by `run_child`. Parameters reach it by their `repr`."""

    @functools.wraps(test)
    def run(**parameters):
        name = test.__name__
        run_child(f"from {test.__module__} import {name}; {name}.__wrapped__(**{parameters!r})")

    return run


def on_stack(size, work):
    """Calls `work` on a thread whose stack has `size` bytes, or the least that is allowed."""
    while True:
        try:
            threading.stack_size(size)
            break
        except ValueError:
            size *= 2
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(work).result()


def cap_memory(headroom):
    """Lets this process map only `headroom` more bytes. Linux only."""
    import resource

    mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (mapped + headroom, resource.RLIM_INFINITY))
