"""A garbage collection that is sure to happen."""

import gc
import threading
import time


def collect() -> None:
    """`gc.collect` does nothing while another thread is collecting.

    That thread lets go of the GIL in finalizers and in callbacks such as Hypothesis's, and servers,
    informers and pytest-xdist all have threads.
    """
    full_collections_by = set()

    def note(phase: str, details: dict[str, int]) -> None:
        if phase == "stop" and details["generation"] == 2:
            full_collections_by.add(threading.get_ident())

    gc.callbacks.append(note)
    try:
        gc.collect()
        while threading.get_ident() not in full_collections_by:
            time.sleep(0.001)
            gc.collect()
    finally:
        gc.callbacks.remove(note)
