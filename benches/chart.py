"""The README's bar chart, as SVG."""

import math
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from benches.kinds import HEADLINE_KINDS, KINDS
from benches.plan import SIZES
from benches.tables import times, workloads_of
from benches.timing import Row

_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 790, 300, 50, 78, 34
_BAR, _GAP = 13, 14
_COLOURS = dict(zip(HEADLINE_KINDS, ("#0072b2", "#e69f00", "#009e73"), strict=True))
_INK, _FAINT = "#1f2328", "#d8dee4"


def _add(parent: Element, tag: str, text: str | None = None, **attributes: object) -> None:
    values = {
        name.replace("_", "-"): f"{value:.1f}" if isinstance(value, float) else str(value)
        for name, value in attributes.items()
    }
    SubElement(parent, tag, values).text = text


def chart(rows: list[Row]) -> str:
    rows = [
        row
        for row in rows
        if row.job.workload.headline and row.job.workload.cores == 1 and row.job.size == SIZES[-1]
    ]
    workloads = workloads_of(rows)
    group = len(_COLOURS) * _BAR + _GAP
    base = _TOP + len(workloads) * group
    height = base + _BOTTOM
    most = max(1, math.ceil(max(row.ratio("upb") for row in rows)))
    unit = (_WIDTH - _LEFT - _RIGHT) / most
    title = f"Speed relative to Google's protobuf runtime (upb): {SIZES[-1]:,} items, one core"
    svg = Element(
        "svg",
        {"font-family": "Helvetica, Arial, sans-serif", "font-size": "13", "fill": _INK},
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_WIDTH} {height}",
        width=str(_WIDTH),
        height=str(height),
        role="img",
    )
    _add(svg, "title", title)
    _add(svg, "rect", width=_WIDTH, height=height, rx=6, fill="#fff")
    _add(svg, "text", title, x=20, y=30, font_size=16, font_weight="bold")
    for index, (kind, colour) in enumerate(_COLOURS.items()):
        _add(svg, "rect", x=_LEFT + 130 * index, y=47, width=12, height=12, fill=colour)
        _add(svg, "text", KINDS[kind].title, x=_LEFT + 130 * index + 18, y=58)
    for tick in range(most + 1):
        x, stroke = _LEFT + tick * unit, _INK if tick == 1 else _FAINT
        _add(svg, "line", x1=x, x2=x, y1=_TOP - 6, y2=base, stroke=stroke)
        _add(
            svg, "text", "upb" if tick == 1 else f"{tick}x", x=x, y=base + 18, text_anchor="middle"
        )
    for index, workload in enumerate(workloads):
        y = _TOP + index * group + (group - _GAP) / 2 + 4
        _add(svg, "text", workload.title, x=_LEFT - 12, y=y, text_anchor="end")
    for row in rows:
        kind, ratio = row.job.kind, row.ratio("upb")
        y = _TOP + workloads.index(row.job.workload) * group + HEADLINE_KINDS.index(kind) * _BAR
        _add(svg, "rect", x=_LEFT, y=y, width=ratio * unit, height=_BAR - 1, fill=_COLOURS[kind])
        _add(svg, "text", times(ratio), x=_LEFT + max(ratio, 1) * unit + 4, y=y + 10, font_size=11)
    indent(svg)
    return tostring(svg, encoding="unicode") + "\n"
