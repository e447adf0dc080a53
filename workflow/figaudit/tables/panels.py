"""From a table as written, wide or long, to panels of labelled numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import prod
from statistics import median_high

from figaudit.model import Cell, Kind, Labels, Panel, Status
from figaudit.model.figure import DATA_WITNESS
from figaudit.numerals import cell_from_text, parse_number
from figaudit.tables.table import Entry, Row, Table, joined

# Crossing the keys of a long table may leave this many places for each row; beyond that they are not axes.
_SPARSEST = 4
_MODEL_SIZE = re.compile(r"\d+(?:\.\d+)?\s?[MB]")
_SPACED_THOUSANDS = re.compile(r"\W*[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?\W*")
_PLAIN_NUMBER = re.compile(r"[-−]?\d+(?:(?:\.|,(?!\d{3}$))(?P<decimals>\d+))?")
_TOTALS = ("total", "totals", "grand total", "sum")
_PANEL_COLUMNS = ("panel", "facet", "subplot")
_LIKELY_PANEL_COLUMNS = ("metric", "measure", "split", "seed", "run", "repeat")
_BOOKKEEPING = re.compile(r"(?:(?:run|job|git|eval)[ _]?)?(?:id|uuid|date|timestamp|commit|sha|hash)|\w+ed_at", re.I)
# Results are rerun a few times. A table that repeats its keys more often lists samples, and is no matrix.
_MOST_REPEATS = 10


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
    table = _data_rows(table)
    columns = _content_columns(table)
    if table.delimited:
        columns = _without_bookkeeping(table, columns)
        table, columns = _with_repeats_numbered(table, columns)
    numeric = [column for column in columns if _is_numeric(table, column)]
    if not numeric:
        return []
    keys = _keys(table, columns, numeric)
    values = [column for column in numeric if column not in keys]
    facets = [key for key in keys if table.header[key].text.lower() in _PANEL_COLUMNS and len(keys) > 1]
    axes = _independent(table, [key for key in keys if key not in facets and _distinct(table, [key]) > 1])
    if (len(values) == 1 or table.delimited) and _crossed(table, axes, facets):
        facets += sorted(axes, key=lambda key: table.header[key].text.lower() in _LIKELY_PANEL_COLUMNS)[2:]
        down, across = (key for key in axes if key not in facets)
        grids = [
            _titled(_long(part, down, across, value), title, table.header[value].text if len(values) > 1 else "")
            for title, part in _split(table, facets)
            for value in values
        ]
    else:
        labels = [key for key in keys if key not in facets]
        labels = labels[:1] if _distinct(table, labels[:1]) == len(table.rows) else labels
        grids = [_titled(_wide(part, labels, values), title) for title, part in _split(table, facets)]
    return grids if any(cell.value is not None for grid in grids for row in grid.panel.cells for cell in row) else []


def _data_rows(table: Table) -> Table:
    """Not a last row of totals, which is no rival of those above it, nor one of dashes under a named corner."""
    is_total = len(table.rows) > 2 and table.rows[-1][0].text.lower().rstrip(":") in _TOTALS
    rows = table.rows[:-1] if is_total else table.rows
    if table.header[0].text:
        rows = tuple(row for row in rows if row[0].text or not all(entry.is_missing for entry in row))
    return replace(table, rows=rows)


def _content_columns(table: Table) -> list[int]:
    """All but a first column that only counts the rows, as a rank or a data frame's index does."""
    columns = list(range(len(table.header)))
    first = [row[0].text.strip("#.") for row in table.rows]
    counts = any(first == [str(number) for number in range(start, start + len(first))] for start in (0, 1))
    return columns[1:] if counts and len(columns) > 2 and _is_words(table, 1) else columns


def _without_bookkeeping(table: Table, columns: list[int]) -> list[int]:
    """A run's id or date is no key of a long table whose other words say which cell each row is."""
    rest = [column for column in columns if not _BOOKKEEPING.fullmatch(table.header[column].text)]
    keys = [column for column in rest if _is_words(table, column)]
    return rest if rest != columns and _crossed(table, _independent(table, keys)) else columns


def _with_repeats_numbered(table: Table, columns: list[int]) -> tuple[Table, list[int]]:
    """A long table that lists a cell again gets one more key, so that no result hides another."""
    *keys, value = columns or [0]
    if len(keys) < 2 or _is_words(table, value) or not all(_is_words(table, key) for key in keys):
        return table, columns
    turns: Counter[tuple[str, ...]] = Counter()
    rows = []
    for row in table.rows:
        turns[cell := tuple(row[key].text for key in keys)] += 1
        rows.append((*row, row[value]._replace(text=f"repeat {turns[cell]}")))
    if not 1 < max(turns.values()) <= _MOST_REPEATS:
        return table, columns
    header = (*table.header, table.header[value]._replace(text="repeat"))
    numbered = replace(table, header=header, rows=tuple(rows))
    return (
        (numbered, [*columns, len(table.header)])
        if _crossed(numbered, [*keys, len(table.header)])
        else (table, columns)
    )


def _independent(table: Table, keys: list[int]) -> list[int]:
    """Without those that follow from another, as a model's maker does. Of two that go together, the first stays."""
    kept = list(keys)
    for key in reversed(keys):
        if any(other != key and _distinct(table, [other, key]) == _distinct(table, [other]) for other in kept):
            kept.remove(key)
    return kept


def _is_words(table: Table, column: int) -> bool:
    entries = [row[column] for row in table.rows if not row[column].is_missing]
    return 2 * sum(entry.is_value for entry in entries) < len(entries)


def _is_numeric(table: Table, column: int) -> bool:
    """A column with nothing in it counts, except in the place of the labels: a matrix may have an empty one."""
    if column == 0 and all(row[0].is_missing for row in table.rows):
        return False
    return not _is_words(table, column)


def _keys(table: Table, columns: list[int], numeric: list[int]) -> list[int]:
    """The columns that say what a row is about: the leading words, and as many more as it takes to tell rows apart."""
    if not any(entry.text for entry in table.header) and numeric == columns:
        return []
    words = [column for column in columns if column not in numeric]
    leading = [column for column in words if column < numeric[0]]
    names = [column for column in words if _distinct(table, [column]) == len(table.rows) and _is_full(table, column)]
    keys = leading or names[:1] or (columns[:1] if len(numeric) > 1 else words[:1])
    more = [column for column in words + numeric[:-1] if column not in keys]
    for count in range(len(more) + 1):
        tried = sorted(keys + more[:count])
        if _distinct(table, tried) == len(table.rows):
            names_rows = all(column in words or _is_size(table, column) for column in more[:count])
            varying = [key for key in tried if _distinct(table, [key]) > 1]
            return tried if names_rows or _crossed(table, varying) else keys
    return keys


def _is_full(table: Table, column: int) -> bool:
    return not any(row[column].is_missing for row in table.rows)


def _is_size(table: Table, column: int) -> bool:
    return all(row[column].is_missing or _MODEL_SIZE.fullmatch(row[column].text) for row in table.rows)


def _distinct(table: Table, columns: Sequence[int]) -> int:
    return len({tuple(row[column].text for column in columns) for row in table.rows})


def _crossed(table: Table, axes: Sequence[int], facets: Sequence[int] = ()) -> bool:
    """Whether these columns are the axes of a matrix that is listed cell by cell, each cell once."""
    counts, rows = [_distinct(table, [axis]) for axis in axes], len(table.rows)
    once = _distinct(table, [*axes, *facets]) == rows
    return len(axes) > 1 and once and max(counts) < rows and prod(counts) <= _SPARSEST * rows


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
