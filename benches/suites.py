"""Runs the benchmarks that exist only under pytest, and makes tables of their results."""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from benches.footprint import ROOT
from benches.tables import duration, table, times
from benches.workloads import OURS

SUITES = ("arrow", "cli", "client")


def _contender(result: dict[str, Any], group: list[dict[str, Any]]) -> str:
    """The parameters that tell a result from the others in its group, or else its test."""
    others = [other["params"] or {} for other in group]
    own = [
        str(value)
        for name, value in (result["params"] or {}).items()
        if any(other.get(name) != value for other in others)
    ]
    return ", ".join(own) or result["name"].removeprefix("test_").partition("[")[0]


def _lines(title: str, group: list[dict[str, Any]]) -> list[list[str]]:
    named = {_contender(result, group): result for result in group}
    ours = next((result for name, result in named.items() if OURS in name), group[0])
    return [
        [
            title if index == 0 else "",
            name,
            ", ".join(f"{k.replace('_', ' ')}: {v}" for k, v in result["extra_info"].items()),
            duration(result["stats"]["min"]),
            "" if result is ours else times(result["stats"]["min"] / ours["stats"]["min"]),
        ]
        for index, (name, result) in enumerate(named.items())
    ]


def run_suite(name: str) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "results.json")
        options = ["-q", "--benchmark-quiet", f"--benchmark-json={output}"]
        pytest = [sys.executable, "-m", "pytest", f"benches/test_{name}.py", *options]
        subprocess.run(pytest, cwd=ROOT, check=True)
        if not output.read_bytes():
            raise SystemExit(f"every benchmark in benches/test_{name}.py was skipped")
        results = json.loads(output.read_bytes())["benchmarks"]
    groups = defaultdict(list)
    for result in results:
        groups[result["group"] or result["name"]].append(result)
    lines = [line for title, group in groups.items() for line in _lines(title, group)]
    return table(["Work", "Contender", "Notes", "Time", "Ratio"], lines, 3)
