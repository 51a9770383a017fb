"""Aligned columns of text that a terminal shows and never acts on."""

import unicodedata
from collections.abc import Iterable, Sequence

from k8sfast._terminal import printable

MAX_PADDING = 120
"""A longer cell is shown whole, but pushes its own row out of line and not all the others."""


class Grid:
    def __init__(self, header: Sequence[str], rows: Iterable[Sequence[str]] = ()) -> None:
        self._widths = [0] * len(header)
        self._rows: list[list[str]] = []
        for row in (header, *rows):
            self.add(row)

    def add(self, row: Sequence[str]) -> None:
        cells = [printable(cell) for cell in row]
        self._rows.append(cells)
        for index, width in enumerate(map(_width, cells)):
            if self._widths[index] < width <= MAX_PADDING:
                self._widths[index] = width

    def take(self) -> bytes:
        """The lines added since the last call."""
        rows, self._rows = self._rows, []
        return "".join(map(self._line, rows)).encode()

    def _line(self, row: list[str]) -> str:
        widths = zip(row[:-1], self._widths, strict=False)
        padded = [cell + " " * (width - _width(cell)) for cell, width in widths]
        return "   ".join([*padded, row[-1]]).rstrip(" ") + "\n"


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    spacing = (c for c in text if not unicodedata.combining(c))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in spacing)
