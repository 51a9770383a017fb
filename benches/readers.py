"""Writes straight-line code that reads an object's fields, so that no library pays for reflection.

The code knows which fields are set and how long each list is, so it never tests for presence. A
peer's time, quantity or int-or-string is read as its plain proto fields and is not converted.
"""

import keyword
from collections.abc import Callable
from functools import cache
from typing import Any

from google.protobuf.message import Message

from benches.members import Selection, members, selection
from benches.runtimes import Dialect
from benches.samples import Sample
from tests.support import upb


@cache
def _compile(source: str) -> Any:
    names: dict[str, Any] = {}
    exec(source, names)
    return names["read"]


class Reading:
    """The statements that read `item`, and the row of values that they must give."""

    def __init__(self, dialect: Dialect, message: Any, only: Selection | None = None) -> None:
        self._dialect = dialect
        self._lines: list[str] = []
        self._cells: list[str] = []
        self.expected: tuple[Any, ...] = ()
        self._value("item", message, only)

    def function(self) -> str:
        """The source of `read(item)`, which gives the row."""
        return self._define("def read(item):", " ", "return {}")

    def loop(self) -> str:
        """The source of `read(items)`, which reads each row, lets it go, and gives the last."""
        return self._define("def read(items):\n for item in items:", "  ", "row = {}\n return row")

    def _define(self, head: str, indent: str, tail: str) -> str:
        lines = [*self._lines, tail.format(f"({', '.join(self._cells)},)")]
        return "\n".join([head, *(indent + line for line in lines)])

    def _bind(self, expression: str) -> str:
        if expression.isidentifier():
            return expression
        name = f"v{len(self._lines)}"
        self._lines.append(f"{name} = {expression}")
        return name

    def _cell(self, expression: str, expected: Any) -> None:
        self._cells.append(expression)
        self.expected += (expected,)

    def _value(self, expression: str, value: Any, only: Selection | None = None) -> None:
        if isinstance(value, Message):
            found = list(members(self._dialect, value, only))
            holder = expression if len(found) == 1 else self._bind(expression)
            for name, field, member in found:
                access = f"getattr({holder}, {name!r})" if keyword.iskeyword(name) else None
                self._value(access or f"{holder}.{name}", member, only and only[field.json])
        elif isinstance(value, list) and any(isinstance(each, Message) for each in value):
            holder = self._bind(expression)
            for index, element in enumerate(value):
                self._value(f"{holder}[{index}]", element)
        elif isinstance(value, dict) and any(isinstance(each, Message) for each in value.values()):
            holder = self._bind(expression)
            if self._dialect.views:
                self._cell(f"{{*{holder}}}", set(value))
            for key, element in value.items():
                self._value(f"{holder}[{key!r}]", element)
        elif isinstance(value, dict) and self._dialect.views:
            view, copy = self._bind(expression), self._bind("{}")
            self._lines.append(f"for key in {view}: {copy}[key] = {view}[key]")
            self._cell(copy, value)
        elif isinstance(value, list) and self._dialect.views:
            self._cell(f"{expression}[:]", value)
        else:
            self._cell(expression, value)


@cache
def every_field_reader(dialect: Dialect, message: str, raw: bytes) -> Any:
    """The function that reads every set field of an object that is shaped like `raw`."""
    return _compile(Reading(dialect, upb.upb_class(message).FromString(raw)).function())


class FieldReader:
    """Reads the same fields of each item: the kind's five, unless others are named."""

    def __init__(self, dialect: Dialect, sample: Sample, paths: tuple[str, ...] = ()) -> None:
        only = selection(paths or sample.kind.five_fields)
        readings = {i: Reading(dialect, sample.item(i), only) for i in sample.checked}
        self._size = sample.size
        self._expected = {index: reading.expected for index, reading in readings.items()}
        self.last_row = self._expected[sample.size - 1]
        self.rows_source = readings[0].loop()
        self.row: Callable[[Any], tuple[Any, ...]] = _compile(readings[0].function())
        self.rows: Callable[[Any], tuple[Any, ...]] = _compile(self.rows_source)

    def is_right(self, last_row: tuple[Any, ...], items: Any) -> bool:
        return (
            last_row == self.last_row
            and len(items) == self._size
            and all(self.row(items[index]) == row for index, row in self._expected.items())
        )
