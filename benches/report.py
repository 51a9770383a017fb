import argparse
from benches import plan, tables
from benches.kinds import HEADLINE_KINDS, KINDS
from benches.timing import measure
from benches.workloads import WORKLOADS

p = argparse.ArgumentParser()
p.add_argument("--only", nargs="+", choices=WORKLOADS)
p.add_argument("--kinds", nargs="+", choices=KINDS)
p.add_argument("--sizes", nargs="+", type=int)
p.add_argument("--peers", nargs="+")
p.add_argument("--seconds", type=float, default=0.2)
p.add_argument("--no-write", action="store_true")
a = p.parse_args()
jobs = plan.jobs_for(
    a.only or plan.main_workloads(), a.kinds or HEADLINE_KINDS, a.sizes or plan.SIZES
)
print(tables.overview([measure(j, a.seconds, a.peers) for j in jobs]))
