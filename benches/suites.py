"""Runs the benchmarks that exist only under pytest, and makes tables of their results."""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benches.footprint import ROOT
from benches.tables import duration, figure, table, times
from benches.workloads import OURS

SUITES = ("arrow", "cli", "client", "custom", "informer", "official", "etcd", "audit")
# A key of extra_info, for a benchmark whose figures are all in there.
UNTIMED = "untimed"
_OURS = (OURS, "accelerated")


def _test_name(result: dict[str, Any]) -> str:
    return str(result["name"].removeprefix("test_").partition("[")[0].replace("_", " "))


def _title(result: dict[str, Any]) -> str:
    return str(result["group"] or _test_name(result).capitalize())


def _variant(result: dict[str, Any], group: list[dict[str, Any]]) -> str:
    """The test or the parameters that tell a result from the others in its group."""
    if len(set(map(_test_name, group))) > 1:
        return _test_name(result)
    return ", ".join(
        str(value)
        for name, value in (result["params"] or {}).items()
        if any(other["params"].get(name) != value for other in group)
    )


def _notes(result: dict[str, Any]) -> str:
    return ", ".join(
        f"{name.replace('_', ' ')}: {figure(value) if isinstance(value, float) else value}"
        for name, value in result["extra_info"].items()
        if name != UNTIMED
    )


def _lines(title: str, group: list[dict[str, Any]]) -> Iterator[list[str]]:
    variants = [_variant(result, group) for result in group]
    ours = next((group[variants.index(name)] for name in _OURS if name in variants), None)
    for variant, result in zip(variants, group, strict=True):
        seconds = result["stats"]["min"]
        ratio = times(seconds / ours["stats"]["min"]) if ours and result is not ours else ""
        timing = ["", ""] if UNTIMED in result["extra_info"] else [duration(seconds), ratio]
        yield [title if result is group[0] else "", variant, _notes(result), *timing]


def run_suite(name: str) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "results.json")
        options = ["-q", "--benchmark-quiet", f"--benchmark-json={output}"]
        pytest = [sys.executable, "-m", "pytest", f"benches/test_{name}.py", *options]
        subprocess.run(pytest, cwd=ROOT, check=True)
        if not output.read_bytes():
            raise SystemExit(f"every benchmark in benches/test_{name}.py was skipped")
        return _results_table(json.loads(output.read_bytes())["benchmarks"])


def _results_table(results: list[dict[str, Any]]) -> str:
    groups = defaultdict(list)
    for result in results:
        groups[_title(result)].append(result)
    lines = [line for title, group in groups.items() for line in _lines(title, group)]
    return table(["Work", "Case", "Notes", "Time", "Ratio"], lines, 3)
