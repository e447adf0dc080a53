"""CSV and its kin, as spreadsheets and scripts save them.

The standard library's reader does not say where a field stands, which a finding needs; hence the scanner here.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from statistics import median_low
from typing import NamedTuple

from figaudit.errors import InputError
from figaudit.tables.table import Entry, Row, Table, has_decimal_comma, table_of

# Where two fit equally well, the earlier wins: commas are common inside fields, tabs are not.
_DELIMITERS = "\t;|,"
_SNIFFED_ROWS = 50
_EXCEL_HINT = re.compile(r'"?sep=(.)"?.*\n', re.I)
_INVISIBLE = dict.fromkeys(map(ord, "\0\u200b\u200e\u200f\u2060\ufeff"))


class LineError(InputError):
    """A fault at one line of a text."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)
        self.line, self.cause = line, cause

    def __str__(self) -> str:
        return f"Line {self.line}: {self.cause}"


class Record(NamedTuple):
    """A row, and the line on which it begins."""

    line: int
    entries: Row

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(entry.text for entry in self.entries)


class Records(NamedTuple):
    """Every row has at least as many fields as the header, and more only if it has surplus values."""

    header: Record
    rows: tuple[Record, ...]
    title: str | None
    delimiter: str


def read_records(text: str, columns: Collection[str] = ()) -> Records:
    """The header and the rows under it. Empty rows, comments, and whatever stands above the header are left out.

    `columns`, in lower case, are names by which the header can be told. Without them it is the first full row.
    """
    hint = _EXCEL_HINT.match(text)
    delimiter = hint[1] if hint else max(_DELIMITERS, key=lambda delimiter: _fit(text, delimiter))
    records = list(_scan(text, delimiter))[bool(hint) :]
    if not records:
        raise InputError("It is empty.")
    index = _header_index(records[:_SNIFFED_ROWS], columns)
    header = records[index]
    rows = [row for row in records[index + 1 :] if row.fields != header.fields and not _is_comment(row)]
    title = records[0].fields[0].partition("```")[0].lstrip("# ") if index else ""
    return Records(header, tuple(_padded(row, len(header.entries)) for row in rows), title or None, delimiter)


def delimited_table(text: str) -> Table:
    """A results file as a table."""
    header, records, title, delimiter = read_records(text)
    names = header.entries
    if records and all(len(record.entries) == len(names) + 1 for record in records) and names[0].text:
        names = (Entry("", names[0].start, names[0].start), *names)  # R writes no name over its row names
    for record in records:
        if len(record.entries) > len(names):
            raise LineError(record.line, surplus_fields(len(record.entries), len(names), delimiter))
    lines = (names, *(record.entries for record in records))
    rows = [[entry._replace(text=" ".join(entry.text.split())) for entry in line] for line in lines]
    used = [column for column in range(len(names)) if any(row[column].text for row in rows)]
    rows = [[row[column] for column in used] for row in rows]
    table = table_of(rows, _header_levels(rows), 0, len(text))
    # Spreadsheets turn to semicolons where the comma is the decimal mark.
    decimal_comma = has_decimal_comma(table.rows, when_unclear=delimiter == ";")
    return replace(table, title=title, delimited=True, decimal_comma=decimal_comma)


def surplus_fields(found: int, expected: int, delimiter: str) -> str:
    advice = f'Put quotes around a field that holds "{delimiter}".'
    return f"this row has {found} fields, but the header has {expected}. {advice}"


def _header_levels(rows: Sequence[Sequence[Entry]]) -> int:
    """None over a bare matrix, and several where a spreadsheet or pandas wrote groups of columns."""
    if all(entry.is_value for entry in rows[0]) and rows[0][0].text[-1].isdigit():
        return 0
    levels = list(takewhile(lambda row: not any(entry.is_value for entry in row[1:]), rows))
    if not 1 < len(levels) < len(rows):
        return 1
    # A merged cell is saved once, with gaps after it. pandas repeats it, and names its index on a row of its own.
    merged = not all(entry.text for entry in levels[0][1:]) and not any(entry.is_missing for entry in levels[1])
    named_index = not any(entry.text for entry in levels[-1][1:]) and not any(row[-1].is_missing for row in levels[:-1])
    return len(levels) if named_index and len(levels) > 2 else 1 + merged


def _scan(text: str, delimiter: str) -> Iterator[Record]:
    """The rows that hold something, without their trailing empty fields."""
    mark = re.escape(delimiter)
    field = re.compile(rf' *+(?:"(?P<quoted>(?:[^"]++|"")*+)" *|(?P<bare>[^{mark}\n]*))(?P<end>{mark}|\n|\Z)')
    line, row_start = 1, 0
    entries: list[Entry] = []
    for match in field.finditer(text):
        group = "bare" if match["quoted"] is None else "quoted"
        raw = match[group]
        if group == "bare" and raw.startswith('"') and delimiter != "\t" and text.find('"', match.start(group) + 1) < 0:
            raise LineError(line, "a quote opens here and is never closed. The file may be cut short.")
        start = match.start(group) + len(raw) - len(raw.lstrip())
        words = (raw if group == "bare" else raw.replace('""', '"')).translate(_INVISIBLE).strip()
        entries.append(Entry(words, start, start + len(raw.strip())))
        if match["end"] != delimiter:
            while entries and not entries[-1].text:
                entries.pop()
            if entries:
                yield Record(line, tuple(entries))
            line += text.count("\n", row_start, match.end())
            entries, row_start = [], match.end()


def _fit(text: str, delimiter: str) -> float:
    """The share of the first rows that the delimiter splits, and a little more the more evenly it does."""
    widths: list[int] = []
    try:
        widths.extend(len(record.entries) for record in islice(_scan(text, delimiter), _SNIFFED_ROWS))
    except LineError:
        widths.append(1)
    split = Counter(width for width in widths if width > 1)
    return (split.total() + max(split.values()) / 2) / len(widths) if split else 0.0


def _header_index(records: Sequence[Record], columns: Collection[str]) -> int:
    for index, record in enumerate(records):
        if len(record.entries) > 1 and any(field.lower() in columns for field in record.fields):
            return index
    widths = [len(record.entries) for record in records]
    usual = median_low([width for width in widths if width > 1] or [1])
    index = next(index for index, width in enumerate(widths) if width >= usual)
    # A first full row that is already data lies under a header that is short of a name.
    data = records[index].entries
    if index and widths[index - 1] > 1 and data[-1].is_value and _is_words(records[index - 1]):
        return index - 1
    return index


def _is_words(record: Record) -> bool:
    return not any(re.match(r"\W*\d|#", field) for field in record.fields)


def _is_comment(record: Record) -> bool:
    return record.fields[0].startswith(("# ", "```")) and not any(entry.is_value for entry in record.entries)


def _padded(record: Record, width: int) -> Record:
    end = record.entries[-1].end
    return record._replace(entries=(*record.entries, *[Entry("", end, end)] * (width - len(record.entries))))
