"""Every workload on Events, FlowSchemas and Pods, against every peer."""

from typing import Any

from benches import plan
from benches.under_pytest import check_and_time, each_of
from benches.workloads import WORKLOADS

JOBS = [
    *plan.jobs_for(plan.MAIN + plan.PROST),
    *plan.jobs_for([name for name in WORKLOADS if name not in plan.MAIN], sizes=[20]),
]


@each_of(
    (job, contender)
    for job in JOBS
    for contender in job.workload.contenders
    if job.workload.size_for(contender, job.size) == job.size
)
def test_speed(benchmark: Any, job: plan.Job, contender: str) -> None:
    check_and_time(benchmark, job, contender, seconds=0.05)
