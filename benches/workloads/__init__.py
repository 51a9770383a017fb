"""Every workload, by name. Importing a module registers its own."""

from benches.workloads import conversions, decoding, encoding, objects, streams
from benches.workloads.registry import FLOOR, OURS, SLOW_SIZE, WORKLOADS, Case, Workload

__all__ = [
    "FLOOR",
    "OURS",
    "SLOW_SIZE",
    "WORKLOADS",
    "Case",
    "Workload",
    "conversions",
    "decoding",
    "encoding",
    "objects",
    "streams",
]
