"""The generated parts of docs/benchmarks.md."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

import k8sfast

from benches import footprint
from benches.kinds import HEADLINE_KINDS, KINDS
from benches.plan import SIZES
from benches.samples import sample
from benches.tables import duration, figure, table
from benches.workloads import OURS
from tests.support import corpus

PAGE = footprint.ROOT / "docs" / "benchmarks.md"
CHART = PAGE.with_suffix(".svg")
_PEERS = ("protobuf", "protobuf-py", "orjson", "msgspec", "lightkube", "kubernetes", "PyYAML")


def rewrite(**sections: str) -> None:
    """Replaces what stands between `<!-- NAME -->` and `<!-- /NAME -->`."""
    text = PAGE.read_text(encoding="utf-8")
    for name, content in sections.items():
        start, end = f"<!-- {name} -->", f"<!-- /{name} -->"
        if start not in text or end not in text:
            raise SystemExit(f"{PAGE} lacks the markers {start} and {end}")
        text = f"{text[: text.index(start)]}{start}\n\n{content}\n\n{text[text.index(end) :]}"
    PAGE.write_text(text, encoding="utf-8")


def _megabytes(size: int) -> str:
    return f"{figure(size / 1e6)} MB"


def interpreter() -> str:
    return f"{platform.python_implementation()} {platform.python_version()}"


def machine() -> str:
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    system = f"{platform.system()} {platform.machine()}, {' '.join(platform.libc_ver())}"
    source = "`tests/corpus`" if corpus.roots() == [corpus.OWN] else "an outside corpus"
    lists = ", ".join(
        f"{KINDS[kind].title} {_megabytes(len(sample(kind, SIZES[-1]).body))}"
        for kind in HEADLINE_KINDS
    )
    lines = [
        ["Machine", ", ".join([*processor[:1], f"{os.cpu_count()} cores", system])],
        ["Python", interpreter()],
        [OURS, k8sfast.__version__],
        ["Peers", ", ".join(f"{name} {version(name)}" for name in _PEERS)],
        ["Inputs", f"From {source}. {SIZES[-1]:,} items in protobuf: {lists}"],
    ]
    return table(["Setting", "Value"], lines, 2)


def memory() -> str:
    names = footprint.MEMORY_CONTENDERS
    lines = []
    for kind in HEADLINE_KINDS:
        listed = sample(kind, SIZES[-1])
        used = [footprint.memory(name, listed) for name in names]
        sizes = [len(listed.body), *(each.held for each in used), *(each.peak for each in used)]
        lines.append([KINDS[kind].title, *map(_megabytes, sizes)])
    head = ["Kind", "Input", *(f"{name} {what}" for what in ("held", "peak") for name in names)]
    return table(head, lines)


def imports() -> str:
    lines = (
        [name, f"`{statement}`", duration(footprint.import_seconds(name))]
        for name, statement in footprint.IMPORTS.items()
    )
    wheel = footprint.wheel()
    size = f"\n\nThe wheel `{wheel.name}` is {_megabytes(wheel.stat().st_size)}." if wheel else ""
    return table(["Library", "Statement", "Time"], lines, 2) + size
