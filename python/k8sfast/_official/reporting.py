"""The process's counts, and the log."""

import logging

from k8sfast._core import official

ACCELERATED = official.Counter()
FALLBACKS = official.Counter()

_reported: dict[str, object] = {}


def stays_stock(what: str, why: object) -> None:
    """Logs a warning, once for each `what`."""
    first = object()
    if _reported.setdefault(what, first) is first:
        logging.getLogger("k8sfast").warning("k8sfast does not accelerate %s: %s", what, why)
