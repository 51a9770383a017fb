"""Which workloads run on which kinds, at which sizes."""

from collections.abc import Iterable
from dataclasses import dataclass

from benches.kinds import HEADLINE_KINDS, KINDS
from benches.workloads import STOCK_PROST, WORKLOADS, Workload

SIZES = (1, 100, 10_000)
HEADLINE = ("decode", "read-five", "edit", "build", "encode-built")
SUMMARY = (
    *HEADLINE,
    "read-five-inline",
    "read-all",
    "decode-one",
    "decode-many",
    "encode-many",
    "watch",
    "to-dict",
    "to-dict-gc",
    "to-json",
    "from-dict",
    "decode-json",
)
"""The rows of the page's first table, in its order."""
MAIN = (*SUMMARY, "decode-two-cores", "read-five-gc", "encode-untouched", "to-dict-lean")
"""Those that run at each of SIZES."""
PROST = tuple(name for name, workload in WORKLOADS.items() if STOCK_PROST in workload.contenders)


@dataclass(frozen=True)
class Job:
    workload: Workload
    kind: str
    size: int

    def __str__(self) -> str:
        return f"{self.workload.name}-{self.kind}-{self.size}"

    @property
    def is_longest(self) -> bool:
        return self.size == (self.workload.sizes or SIZES)[-1]


def _runs_on(workload: Workload, kind: str) -> bool:
    return kind in (workload.kinds or KINDS)


def by_sample(jobs: Iterable[Job]) -> list[Job]:
    """Each job once, in an order that makes each sample once."""
    return sorted(dict.fromkeys(jobs), key=lambda job: (list(KINDS).index(job.kind), job.size))


def jobs_for(
    names: Iterable[str], kinds: Iterable[str] = HEADLINE_KINDS, sizes: Iterable[int] = SIZES
) -> list[Job]:
    return by_sample(
        Job(workload, kind, size)
        for workload in map(WORKLOADS.__getitem__, names)
        for kind in kinds
        for size in sizes
        if _runs_on(workload, kind) and size in (workload.sizes or [size])
    )


def survey_jobs() -> list[Job]:
    """Python libraries on one core, with one item and a long list of every kind."""
    return by_sample(
        Job(workload, kind, size)
        for workload in WORKLOADS.values()
        for kind in KINDS
        for size in workload.sizes or (1, KINDS[kind].many)
        if _runs_on(workload, kind) and workload.cores == 1 and workload.name not in PROST
    )
