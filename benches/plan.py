"""Which workloads run on which kinds, at which sizes."""

from collections.abc import Iterable
from dataclasses import dataclass

from benches.kinds import HEADLINE_KINDS, KINDS
from benches.workloads import WORKLOADS, Workload

SIZES = (1, 100, 10_000)


@dataclass(frozen=True)
class Job:
    workload: Workload
    kind: str
    size: int

    def __str__(self) -> str:
        return f"{self.workload.name}-{self.kind}-{self.size}"

    @property
    def target(self) -> float | None:
        """The headline targets are for the longest lists, and the others for every size."""
        applies = self.size == SIZES[-1] or not self.workload.headline
        return (
            self.workload.target_for(self.kind) if applies and self.kind in HEADLINE_KINDS else None
        )


def _runs_on(workload: Workload, kind: str) -> bool:
    return kind in (workload.kinds or KINDS)


def _by_sample(jobs: Iterable[Job]) -> list[Job]:
    """In an order that makes each sample once."""
    return sorted(jobs, key=lambda job: (list(KINDS).index(job.kind), job.size))


def jobs_for(names: Iterable[str], kinds: Iterable[str], sizes: Iterable[int]) -> list[Job]:
    return _by_sample(
        Job(workload, kind, size)
        for workload in map(WORKLOADS.__getitem__, names)
        for kind in kinds
        for size in sizes
        if _runs_on(workload, kind) and size in (workload.sizes or [size])
    )


def main_workloads() -> list[str]:
    """Those with a target, and the two that put the headline figures in proportion."""
    aimed = dict.fromkeys(job.workload.name for job in summary_jobs())
    return [*aimed, "read-five-gc", "encode-untouched"]


def summary_jobs() -> list[Job]:
    """Each workload that has a target, at the largest size that it has."""
    return _by_sample(
        Job(workload, kind, (workload.sizes or SIZES)[-1])
        for workload in WORKLOADS.values()
        for kind in HEADLINE_KINDS
        if workload.target or workload.kind_targets
    )


def survey_jobs() -> list[Job]:
    """Every workload on one item and on a long list of every kind."""
    return _by_sample(
        Job(workload, kind, size)
        for workload in WORKLOADS.values()
        for kind in KINDS
        for size in workload.sizes or (1, KINDS[kind].many)
        if _runs_on(workload, kind) and workload.cores == 1
    )
