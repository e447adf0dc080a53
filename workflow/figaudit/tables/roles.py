"""What each column of a table is for: naming a row, a column or a panel, or holding values."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import prod
from typing import NamedTuple

from figaudit.numerals import parse_number
from figaudit.tables.table import Table

# Crossing the keys of a long table may leave this many places for each row; beyond that they are not axes.
_SPARSEST = 4
MODEL_SIZE = re.compile(r"\d+(?:\.\d+)?\s?[MBb]")
_TOTALS = ("total", "totals", "grand total", "sum")
_PANEL_COLUMNS = ("panel", "facet", "subplot")
_LIKELY_PANEL_COLUMNS = ("metric", "measure", "split", "seed", "run", "repeat")
_ENTRANTS = re.compile(r"model|method|system|algorithm|agent")
_BOOKKEEPING = re.compile(r"(?:(?:run|job|git|eval)[ _]?)?(?:id|uuid|date|timestamp|commit|sha|hash)|\w+ed_at", re.I)
# Results are rerun a few times. A table that repeats its keys more often lists samples, and is no matrix.
_MOST_REPEATS = 10


class Roles(NamedTuple):
    """Columns of `table`, which has only rows of data. A long table has a column that goes `across`."""

    table: Table
    values: list[int]
    facets: list[int]
    down: list[int]
    across: int | None = None


def roles_of(table: Table) -> Roles | None:
    """None if no column holds numbers."""
    table = _data_rows(table)
    columns = _content_columns(table)
    if table.delimited:
        table, columns = _with_repeats_numbered(table, _without_bookkeeping(table, columns))
    if not (numeric := [column for column in columns if _is_numeric(table, column)]):
        return None
    keys = _keys(table, columns, numeric)
    values = [column for column in numeric if column not in keys]
    facets = [key for key in keys if table.header[key].text.lower() in _PANEL_COLUMNS and len(keys) > 1]
    labels = [key for key in keys if key not in facets]
    axes = _independent(table, [key for key in labels if _distinct(table, [key]) > 1])
    if (len(values) == 1 or table.delimited) and _crossed(table, axes, facets):
        down, across, *others = sorted(axes, key=lambda key: _precedence(table.header[key].text.lower()))
        return Roles(table, values, facets + others, [down], across)
    return Roles(table, values, facets, labels[:1] if _distinct(table, labels[:1]) == len(table.rows) else labels)


def are_results(texts: Sequence[str], decimal_comma: bool = False) -> bool:
    """Fractions in no order, few of them twice, are results. Settings that label rows are sorted or repeated."""
    numbers = [number.value for text in texts if (number := parse_number(text, decimal_comma))]
    in_order = len(numbers) > 1 and sorted(numbers) in (numbers, numbers[::-1])
    fractions = not all(number.is_integer() for number in numbers)
    return fractions and not in_order and 2 * len(set(numbers)) > len(texts)


def are_counting(texts: Sequence[str]) -> bool:
    """Whether a column only counts the rows, as a rank or a data frame's index does."""
    bare = [text.strip("#.") for text in texts]
    return bool(bare) and any(bare == [str(start + row) for row in range(len(bare))] for start in (0, 1))


def _data_rows(table: Table) -> Table:
    """Not a last row of totals, which is no rival of those above it, nor one of dashes under a named corner."""
    is_total = len(table.rows) > 2 and table.rows[-1][0].text.lower().rstrip(":") in _TOTALS
    rows = table.rows[:-1] if is_total else table.rows
    if table.header[0].text:
        rows = tuple(row for row in rows if row[0].text or not all(entry.is_missing for entry in row))
    return replace(table, rows=rows)


def _content_columns(table: Table) -> list[int]:
    """All but spacers, and a first column that only counts the rows."""
    columns = [column for column in range(len(table.header)) if not (column and _is_spacer(table, column))]
    counts = are_counting([row[0].text for row in table.rows])
    return columns[1:] if counts and len(columns) > 2 and _is_words(table, 1) else columns


def _is_spacer(table: Table, column: int) -> bool:
    """Unnamed among named columns, and holding nothing but signs such as "±"."""
    unnamed = not table.header[column].text and any(entry.text for entry in table.header[1:])
    return unnamed and all(row[column].is_missing for row in table.rows)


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


def _keys(table: Table, columns: list[int], numeric: list[int]) -> list[int]:
    """The columns that say what a row is about: the leading words, and as many more as it takes to tell rows apart."""
    if numeric == columns and (not any(entry.text for entry in table.header) or _is_measured(table, columns[0])):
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


def _independent(table: Table, keys: list[int]) -> list[int]:
    """Without those that follow from another, as a model's maker does. Of two that go together, the first stays."""
    kept = list(keys)
    for key in reversed(keys):
        if any(other != key and _distinct(table, [other, key]) == _distinct(table, [other]) for other in kept):
            kept.remove(key)
    return kept


def _precedence(header: str) -> int:
    """Models give the rows and metrics the panels, wherever their columns stand."""
    return (header in _LIKELY_PANEL_COLUMNS) - bool(_ENTRANTS.search(header))


def _crossed(table: Table, axes: Sequence[int], facets: Sequence[int] = ()) -> bool:
    """Whether these columns are the axes of a matrix that is listed cell by cell, each cell once."""
    counts, rows = [_distinct(table, [axis]) for axis in axes], len(table.rows)
    once = _distinct(table, [*axes, *facets]) == rows
    return len(axes) > 1 and once and max(counts) < rows and prod(counts) <= _SPARSEST * rows


def _distinct(table: Table, columns: Sequence[int]) -> int:
    return len({tuple(row[column].text for column in columns) for row in table.rows})


def _is_words(table: Table, column: int) -> bool:
    entries = [row[column] for row in table.rows if not row[column].is_missing]
    return 2 * sum(entry.is_value for entry in entries) < len(entries)


def _is_numeric(table: Table, column: int) -> bool:
    """A column with nothing in it counts, except in the place of the labels: a matrix may have an empty one."""
    if column == 0 and all(row[0].is_missing for row in table.rows):
        return False
    return not _is_words(table, column)


def _is_measured(table: Table, column: int) -> bool:
    texts = [row[column].text for row in table.rows]
    return bool(table.header[column].text) and are_results(texts, table.decimal_comma)


def _is_full(table: Table, column: int) -> bool:
    return not any(row[column].is_missing for row in table.rows)


def _is_size(table: Table, column: int) -> bool:
    return all(row[column].is_missing or MODEL_SIZE.fullmatch(row[column].text) for row in table.rows)
