"""Decoding and encoding long lists of Events and FlowSchemas, against upb."""

from typing import Any

from benches import plan
from benches.under_pytest import check_and_time, each_of
from benches.workloads import OURS

JOBS = plan.jobs_for(plan.HEADLINE, ["events", "flowschemas"], plan.SIZES[-1:])


@each_of((job, contender) for job in JOBS for contender in (OURS, "upb"))
def test_speed(benchmark: Any, job: plan.Job, contender: str) -> None:
    check_and_time(benchmark, job, contender, seconds=1)
