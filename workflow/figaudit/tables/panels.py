"""From a table as written, wide or long, to panels of labelled numbers."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median_high

from figaudit.model import Cell, Kind, Labels, Panel, Status
from figaudit.model.figure import DATA_WITNESS
from figaudit.numerals import cell_from_text, parse_number
from figaudit.tables.roles import roles_of
from figaudit.tables.table import Entry, Row, Table, joined

_SPACED_THOUSANDS = re.compile(r"\W*[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?\W*")
_TRAILING_MINUS = re.compile(r"(\d[\d.,]*)[-−]")
_BRACKETED = re.compile(r"\([$€£¥]?[\d.,]+%?\)")
_PLAIN_NUMBER = re.compile(r"[-−]?\d+(?:(?:\.|,(?!\d{3}$))(?P<decimals>\d+))?")


@dataclass(frozen=True, slots=True)
class Grid:
    """A panel, and the entry that each of its cells was read from: None where a long table has no row for it."""

    panel: Panel
    entries: tuple[tuple[Entry | None, ...], ...]


def to_panels(table: Table) -> list[Panel]:
    """No panel if the table holds no numbers."""
    return [grid.panel for grid in to_grids(table)]


def to_grids(table: Table) -> list[Grid]:
    """A wide table is one panel. A long one has a panel for each value column and each value of a third key."""
    if not (roles := roles_of(table)):
        return []
    table, values, facets, down, across = roles
    if across is None:
        grids = [_titled(_wide(part, down, values), title) for title, part in _split(table, facets)]
    else:
        grids = [
            _titled(_long(part, down[0], across, value), title, table.header[value].text if len(values) > 1 else "")
            for title, part in _split(table, facets)
            for value in values
        ]
    return grids if any(cell.value is not None for grid in grids for row in grid.panel.cells for cell in row) else []


def _split(table: Table, facets: Sequence[int]) -> list[tuple[str, Table]]:
    parts: dict[str, list[Row]] = defaultdict(list)
    for row in table.rows:
        parts[" ".join(_facet_name(table.header[column], row[column]) for column in sorted(facets))].append(row)
    return [(title, replace(table, rows=tuple(rows))) for title, rows in parts.items()]


def _facet_name(header: Entry, entry: Entry) -> str:
    """A bare number takes its column's name along: "seed 0"."""
    return f"{header.text} {entry.text}" if entry.text.isdigit() else entry.text


def _wide(table: Table, labels: Sequence[int], values: Sequence[int]) -> Grid:
    def label(row: Row) -> str:
        return joined(row[column] for column in labels).text if labels else ""

    entries = tuple(tuple(row[column] for column in values) for row in table.rows)
    # A corner such as "Actual \ Predicted" names both axes.
    row_title, _, column_title = label(table.header).partition("\\")
    panel = Panel(
        Kind.TABLE,
        _cells(table, entries),
        rows=_labels([label(row) for row in table.rows]),
        columns=_labels([table.header[column].text for column in values]),
        row_title=row_title.strip() or None,
        column_title=column_title.strip("\\ ") or None,
    )
    return Grid(panel, entries)


def _long(table: Table, down: int, across: int, value: int) -> Grid:
    listed = {(row[down].text, row[across].text): row[value] for row in table.rows}
    rows, columns = (list(dict.fromkeys(labels)) for labels in zip(*listed, strict=True))
    if set(rows) == set(columns):
        columns = rows  # a matrix listed without its diagonal meets its labels in two orders
    entries = tuple(tuple(listed.get((row, column)) for column in columns) for row in rows)
    row_title, column_title, value_title = (table.header[column].text or None for column in (down, across, value))
    cells = _cells(table, entries)
    return Grid(
        Panel(Kind.TABLE, cells, _labels(rows), _labels(columns), None, row_title, column_title, value_title), entries
    )


def _titled(grid: Grid, *parts: str) -> Grid:
    return replace(grid, panel=replace(grid.panel, title=" ".join(filter(None, parts)) or None))


def _labels(texts: Sequence[str]) -> Labels | None:
    return tuple(text or None for text in texts) if any(texts) else None


def _cells(table: Table, entries: Sequence[Sequence[Entry | None]]) -> tuple[tuple[Cell, ...], ...]:
    columns = [[_cell(table, entry) for entry in column] for column in zip(*entries, strict=True)]
    return tuple(zip(*(map(_at_usual_precision, columns) if table.delimited else columns), strict=True))


def _cell(table: Table, entry: Entry | None) -> Cell:
    if entry is None or not entry.is_value:
        return Cell(text=entry.text or None if entry else None)
    text = entry.text.replace(" ", "\u202f") if _SPACED_THOUSANDS.fullmatch(entry.text) else entry.text
    if table.delimited and _BRACKETED.fullmatch(text):
        note = "In brackets, it may be a negative number or a spread. Write a negative one with a minus sign."
        return cell_from_text(text, Status.UNREADABLE, note=note)
    if table.delimited and (negative := _TRAILING_MINUS.fullmatch(text)):
        text = f"-{negative[1]}"
    return cell_from_text(text, Status.CONFIRMED, (DATA_WITNESS,), decimal_comma=table.decimal_comma)


def _at_usual_precision(column: list[Cell]) -> list[Cell]:
    """A spreadsheet saves 60.0 as 60, which among 61.9 and 58.3 does not stand for all of 59.5 to 60.5."""
    plain = {row: match for row, cell in enumerate(column) if (match := _PLAIN_NUMBER.fullmatch(cell.text or ""))}
    usual = median_high([len(match["decimals"] or "") for match in plain.values()] or [0])
    narrowed = list(column)
    for row, match in plain.items():
        if len(match["decimals"] or "") < usual and (number := parse_number(f"{column[row].value:.{usual}f}")):
            narrowed[row] = replace(column[row], low=number.low, high=number.high)
    return narrowed
