"""Compares k8sfast with its peers, and rewrites docs/benchmarks.md and its chart.

A choice of workloads, kinds, sizes or peers prints those rows and writes nothing.
"""

import argparse
import sys

from benches import page, plan, tables
from benches.chart import chart
from benches.kinds import HEADLINE_KINDS, KINDS
from benches.suites import SUITES, run_suite
from benches.timing import Row, measure
from benches.workloads import WORKLOADS

PARTS = ("main", "survey", "footprint", "interpreter", *SUITES)
DEFAULT_PARTS = PARTS[:3]
MAIN_SECONDS, SURVEY_SECONDS = 0.2, 0.04


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benches.report", description=__doc__)
    peers = sorted({name for workload in WORKLOADS.values() for name in workload.contenders})
    for option, choices, default in (
        ("--parts", PARTS, " ".join(DEFAULT_PARTS)),
        ("--only", WORKLOADS, "those with a target"),
        ("--kinds", KINDS, " ".join(HEADLINE_KINDS)),
        ("--peers", peers, "all"),
    ):
        text = f"any of: {', '.join(choices)} (default: {default})"
        parser.add_argument(option, nargs="+", choices=choices, metavar="NAME", help=text)
    parser.add_argument("--sizes", nargs="+", type=int, metavar="N", help="numbers of items")
    parser.add_argument("--seconds", type=float, help="the least time to spend on each row")
    parser.add_argument("--no-write", action="store_true", help="print only")
    return parser


def _measure(jobs: list[plan.Job], seconds: float, peers: list[str] | None = None) -> list[Row]:
    rows = []
    for number, job in enumerate(jobs, 1):
        if sys.stderr.isatty():
            print(f"\033[K{number}/{len(jobs)} {job}", end="\r", file=sys.stderr)
        rows.append(measure(job, seconds, peers))
    return rows


def _sections(part: str, seconds: float | None, write: bool) -> dict[str, str]:
    """Measures one part, and gives its sections of the page."""
    if part in SUITES:
        return {part: run_suite(part)}
    if part == "footprint":
        return {"memory": page.memory(), "imports": page.imports()}
    if part == "survey":
        rows = _measure(plan.survey_jobs(), seconds or SURVEY_SECONDS)
        return {"survey": tables.survey(rows), "survey-behind": tables.behind(rows)}
    if part == "interpreter":
        rows = _measure(plan.summary_jobs(), seconds or MAIN_SECONDS)
        return {part: f"{page.interpreter()}:\n\n{tables.summary(rows)}\n\n{page.imports()}"}
    jobs = plan.jobs_for(plan.main_workloads(), HEADLINE_KINDS, plan.SIZES)
    rows = _measure(jobs, seconds or MAIN_SECONDS)
    if write:
        page.CHART.write_text(chart(rows), encoding="utf-8")
    return {
        "machine": page.machine(),
        "details": tables.details(rows),
        "floor": tables.floor(rows),
        "behind": tables.behind(rows),
        "missed": tables.missed(rows),
        "summary": tables.summary(rows),
    }


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    if options.only or options.kinds or options.sizes or options.peers:
        if options.parts:
            parser.error("--parts does not go with a choice of rows")
        if min(options.sizes or plan.SIZES) < 1:
            parser.error("--sizes must be 1 or more")
        names = options.only or plan.main_workloads()
        jobs = plan.jobs_for(names, options.kinds or HEADLINE_KINDS, options.sizes or plan.SIZES)
        if not jobs:
            parser.error("those workloads do not run on those kinds and sizes")
        print(tables.overview(_measure(jobs, options.seconds or MAIN_SECONDS, options.peers)))
        return
    if sys.platform != "linux":
        parser.error("the whole report needs Linux, to pin cores and read memory; use --only")
    for part in options.parts or DEFAULT_PARTS:
        sections = _sections(part, options.seconds, not options.no_write)
        print(*(f"## {name}\n\n{text}\n" for name, text in sections.items()), sep="\n", flush=True)
        if not options.no_write:
            page.rewrite(**sections)


if __name__ == "__main__":
    main()
