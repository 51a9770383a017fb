"""Every workload on Events, FlowSchemas and Pods, with one group for each comparison."""

import pytest

from benches import plan
from benches.conditions import conditions
from benches.kinds import HEADLINE_KINDS
from benches.samples import sample
from benches.timing import loops_for, time_batch
from benches.workloads import WORKLOADS

SECONDS = 0.05
MAIN = plan.main_workloads()
JOBS = [
    *plan.jobs_for(MAIN, HEADLINE_KINDS, plan.SIZES),
    *plan.jobs_for([name for name in WORKLOADS if name not in MAIN], HEADLINE_KINDS, [20]),
]


@pytest.mark.parametrize(
    ("job", "contender"),
    [
        pytest.param(job, contender, id=f"{job}-{contender.replace(' ', '_')}")
        for job in JOBS
        for contender in job.workload.contenders
        if job.workload.size_for(contender, job.size) == job.size
    ],
)
def test_speed(benchmark, job, contender):
    workload = job.workload
    case = workload.case(contender, sample(job.kind, job.size))
    benchmark.group = f"{workload.title}: {job.kind}, {job.size}"

    # pytest-benchmark would keep a result until the clock has stopped.
    def run_and_free(arguments=None):
        case.run(arguments.pop()) if arguments else case.run()

    with conditions(workload.cores, workload.collector):
        case.verify()
        once = time_batch(case, 1)
        loops = 1 if case.setup else loops_for(once)
        benchmark.pedantic(
            run_and_free,
            setup=case.setup and (lambda: (([case.setup()],), {})),
            iterations=loops,
            rounds=max(3, min(50, int(SECONDS / (once * loops)))),
        )
