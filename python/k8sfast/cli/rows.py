"""The outputs with one row for each object: tables and CSV."""

import binascii
import csv
import io
import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from k8sfast import EncodeError, Message
from k8sfast.cli.batches import Batch, Source
from k8sfast.cli.columns import GENERAL, Columns, PathColumns, default_columns
from k8sfast.cli.grid import Grid
from k8sfast.cli.output import Output
from k8sfast.cli.report import Failure, Report

Row = dict[str, Any]


def row_batches(source: Source, report: Report) -> Iterator[Batch]:
    """Leaves out the watch events that carry no object of the watched kind."""
    for batch in source.batches:
        if batch.event == "ERROR":
            for status in batch.objects:
                report.warn(f"the watch has an ERROR event: {status.to_dict().get('message', '')}")
        elif batch.event != "BOOKMARK":
            yield batch


def write_table(source: Source, paths: list[str], out: Output, report: Report) -> None:
    """One table for each set of columns, as kubectl prints several kinds."""
    chosen = PathColumns(paths)
    grids: dict[tuple[str, ...], Grid] = {}
    for batch in row_batches(source, report):
        for obj in batch.objects:
            if paths:
                row = _chosen_row(obj, batch, chosen, report)
            else:
                row = _row(obj, batch, default_columns(obj))
            if (names := tuple(row)) not in grids:
                grids[names] = Grid([name if name in paths else name.upper() for name in names])
            grids[names].add([_table_cell(value) or "<none>" for value in row.values()])
            if source.live:
                out.write(grids[names].take())
    if not source.live:
        out.write(b"\n".join(grid.take() for grid in grids.values()))


def write_csv(source: Source, paths: list[str], out: Output, report: Report) -> None:
    if paths:
        chosen = PathColumns(paths)
        groups: Iterable[list[Row]] = (
            [_chosen_row(obj, batch, chosen, report) for obj in batch.objects]
            for batch in row_batches(source, report)
        )
    else:
        groups = _default_rows(source, report)
    header: list[str] = []
    for rows in filter(None, groups):
        lines: list[Iterable[Any]] = [row.values() for row in rows]
        if not header:
            header = list(rows[0])
            lines.insert(0, header)
        if any(list(row) != header for row in rows):
            raise Failure("CSV has one header, so watch events cannot mix with other objects")
        out.write(_csv_lines(lines))
    if not header:
        out.write(_csv_lines([paths or GENERAL]))


def _default_rows(source: Source, report: Report) -> Iterator[list[Row]]:
    """A kind's own columns if all objects share them, which shows only at the end."""
    own: list[Row] = []
    general: list[Row] = []
    for batch in row_batches(source, report):
        rows = [_row(obj, batch, default_columns(obj)) for obj in batch.objects]
        if source.live:
            yield rows
        else:
            own += rows
            general += (_row(obj, batch, GENERAL) for obj in batch.objects)
    if len({tuple(row) for row in own}) <= 1:
        yield own
    else:
        yield general


def _row(obj: Any, batch: Batch, columns: Columns) -> Row:
    return _event_cell(batch) | {name: read(obj) for name, read in columns.items()}


def _chosen_row(obj: Any, batch: Batch, chosen: PathColumns, report: Report) -> Row:
    try:
        values = [_plain(value) for value in chosen.row(obj)]
    except EncodeError as error:
        report.problem(f"{batch.label(obj)}: {error}")
        values = [None] * len(chosen.paths)
    return _event_cell(batch) | dict(zip(chosen.paths, values, strict=True))


def _event_cell(batch: Batch) -> Row:
    return {} if batch.event is None else {"event": batch.event}


def _plain(value: Any) -> Any:
    """`value` in the types of JSON."""
    if isinstance(value, Message):
        return value.to_dict(unknown_fields=False)
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, datetime):
        return value.isoformat().replace("+00:00", "Z")
    if isinstance(value, bytes):
        return binascii.b2a_base64(value, newline=False).decode()
    return value


def _cell(value: Any) -> str:
    if isinstance(value, datetime):
        value = _plain(value)
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _table_cell(value: Any) -> str:
    return ",".join(map(_table_cell, value)) if isinstance(value, list) else _cell(value)


def _csv_cell(value: Any) -> str:
    """A spreadsheet takes text that starts with an apostrophe as text, never as a formula."""
    text = _cell(value)
    is_formula = text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula and isinstance(value, str) else text


def _csv_lines(rows: Iterable[Iterable[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_cell, row) for row in rows)
    return text.getvalue().encode(errors="backslashreplace")
