"""Rows of measurements as Markdown tables."""

from collections.abc import Iterable, Sequence

from benches.kinds import HEADLINE_KINDS, KINDS
from benches.plan import SIZES, summary_jobs
from benches.timing import Row
from benches.workloads import FLOOR, OURS, WORKLOADS, Workload

_ORDER = ["decode", "decode-two-cores", "read-five", "read-all", "edit", "build", "encode-built"]
_MOST_NAMED = 5


def table(head: Sequence[str], lines: Iterable[Sequence[str]], text_columns: int = 1) -> str:
    """The columns after the first `text_columns` are set to the right."""
    body = [head, *lines]
    widths = [max(3, *(len(line[column]) for line in body)) for column in range(len(head))]
    rule = ["-" * (w - 1) + ("-" if i < text_columns else ":") for i, w in enumerate(widths)]

    def render(line: Sequence[str]) -> str:
        cells = (
            cell.ljust(width) if column < text_columns else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(line, widths, strict=True))
        )
        return f"| {' | '.join(cells)} |"

    return "\n".join(map(render, [head, rule, *body[1:]]))


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{figure(seconds * scale)} {unit}"


def times(ratio: float) -> str:
    return f"{ratio:,.{0 if ratio >= 10 else 1 if ratio >= 1 else 2}f}x"


def workloads_of(rows: Iterable[Row]) -> list[Workload]:
    """The headline workloads in the order of a program's work, and then the others."""
    names = {row.job.workload.name for row in rows}
    return [WORKLOADS[name] for name in dict.fromkeys([*_ORDER, *WORKLOADS]) if name in names]


def _grouped(rows: list[Row]) -> list[Row]:
    return [row for each in workloads_of(rows) for row in rows if row.job.workload is each]


def _peer_cell(row: Row, name: str) -> str:
    scaled = row.job.workload.size_for(name, row.job.size) != row.job.size
    return f"{duration(row.seconds[name])}{'†' * scaled} ({times(row.ratio(name))})"


def _target_cell(row: Row) -> str:
    return f"{row.job.target:g}x{' missed' * row.misses_target}" if row.job.target else ""


def overview(rows: list[Row]) -> str:
    """One line for each row, with every contender: the form for a terminal."""
    lines = (
        [
            row.job.workload.name,
            row.job.kind,
            "; ".join(f"{name} {_peer_cell(row, name)}" for name in row.seconds if name != OURS),
            f"{row.job.size:,}",
            duration(row.seconds[OURS]),
            f"{row.ratio(row.rival):.2f}x",
            _target_cell(row),
        ]
        for row in _grouped(rows)
    )
    return table(["Work", "Kind", "Others", "Items", OURS, "Ratio", "Target"], lines, 3)


def summary(rows: list[Row]) -> str:
    jobs = summary_jobs()
    rows = [row for row in rows if row.job in jobs]
    lines = []
    for workload in workloads_of(rows):
        cells = {row.job.kind: row for row in rows if row.job.workload is workload}
        ratios = [times(cells[kind].ratio(cells[kind].rival)) for kind in HEADLINE_KINDS]
        targets = [f"{t:g}x on {KINDS[kind].title}" for kind, t in workload.kind_targets.items()]
        target = ", ".join(targets) or f"{workload.target:g}x"
        lines.append([workload.title, " or ".join(workload.against), *ratios, target])
    return table(["Work", "Against", *(KINDS[k].title for k in HEADLINE_KINDS), "Target"], lines, 2)


def details(rows: list[Row]) -> str:
    """A table for each workload, with every contender's time."""
    sections = []
    for workload in workloads_of(rows):
        own = [row for row in rows if row.job.workload is workload]
        lines = (
            [
                KINDS[row.job.kind].title,
                f"{row.job.size:,}",
                duration(row.seconds[OURS]),
                *(_peer_cell(row, name) for name in row.peers),
            ]
            for row in own
        )
        head = ["Kind", "Items", OURS, *own[0].peers]
        sections.append(f"### {workload.title}\n\n{table(head, lines)}")
    return "\n\n".join(sections)


def floor(rows: list[Row]) -> str:
    lines = (
        [
            row.job.workload.title,
            KINDS[row.job.kind].title,
            duration(row.seconds[FLOOR]),
            *(times(row.seconds[name] / row.seconds[FLOOR]) for name in (OURS, "upb")),
        ]
        for row in _grouped(rows)
        if FLOOR in row.seconds and row.job.size == SIZES[-1]
    )
    return table(["Work", "Kind", "Plain copy", f"{OURS} takes", "upb takes"], lines, 2)


def survey(rows: list[Row]) -> str:
    """Each cell has the ratios to the best peer, on one item and on many."""
    kinds = list(dict.fromkeys(row.job.kind for row in rows))

    def cell(workload: Workload, kind: str) -> str:
        found = (row for row in rows if row.job.workload is workload and row.job.kind == kind)
        return " / ".join(times(row.ratio(row.best_peer)).removesuffix("x") for row in found)

    lines = ([each.title, *(cell(each, kind) for kind in kinds)] for each in workloads_of(rows))
    return table(["Work", *(f"{KINDS[k].title} (1 / {KINDS[k].many:,})" for k in kinds)], lines)


def _shortfalls(rows: list[tuple[Row, str]], target: bool) -> str:
    """One line for each workload: the kinds and sizes that fall short, the worst first."""
    lines = []
    for workload in workloads_of(row for row, _ in rows):
        own = [(row, peer) for row, peer in rows if row.job.workload is workload]
        own.sort(key=lambda pair: pair[0].ratio(pair[1]))
        peers = ", ".join(dict.fromkeys(peer for _, peer in own))
        cases = "; ".join(
            f"{KINDS[row.job.kind].title} ({row.job.size:,}) {row.ratio(peer):.2f}x"
            for row, peer in own[:_MOST_NAMED]
        )
        if len(own) > _MOST_NAMED:
            cases += f"; and {len(own) - _MOST_NAMED} more"
        aim = f", {own[0][0].job.target:g}x" if target else ""
        lines.append([workload.title, peers + aim, cases])
    head = ["Work", "Target" if target else "Best peer", "Kind (items) and ratio"]
    return table(head, lines, 3) if lines else "None."


def behind(rows: list[Row]) -> str:
    """The rows in which a peer is quicker."""
    return _shortfalls([(r, r.best_peer) for r in rows if r.ratio(r.best_peer) < 1], False)


def missed(rows: list[Row]) -> str:
    return _shortfalls([(row, row.rival) for row in rows if row.misses_target], True)
