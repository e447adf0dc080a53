"""A table as it is written, whatever the syntax."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

# Unlike a label that holds digits (GPT-4, 5-shot, 0-19, 2024-01-05), a value opens with a number that stands alone.
_VALUE = re.compile(
    r"(?i:about |approx\.? |ca\.? )?[~≈<>≤≥=(\[\s↑↓*'’]*[-+−–—‐‑－]?\s?[$€£¥]?\.?\d[\d.,'’]*+(?:[eE][-+−]?\d+)?+"
    r"(?![-–/:]\w|\s?[^\W\d]{4}|[^\W\d_]+\d)"
)
_MISSING = re.compile(r"\W*(?:n/?a|n\.a\.|nan|null|none|blank|empty|masked|missing|oom|tbd|inf|div/0|x)?\W*", re.I)


class Entry(NamedTuple):
    """A cell's words without their markup, and the span that they take in the source text."""

    text: str
    start: int
    end: int

    @property
    def is_value(self) -> bool:
        return _VALUE.match(self.text) is not None

    @property
    def is_missing(self) -> bool:
        return _MISSING.fullmatch(self.text) is not None


Row = tuple[Entry, ...]


@dataclass(frozen=True, slots=True)
class Table:
    """Rows as wide as the header, whose levels are joined. A merged cell is repeated in every place that it covers.

    `start` to `end` is the table's span in the text. A `delimited` table is a data file, not one laid out for readers.
    """

    header: Row
    rows: tuple[Row, ...]
    start: int
    end: int
    title: str | None = None
    delimited: bool = False
    decimal_comma: bool = False


def table_of(rows: Sequence[Sequence[Entry]], header_rows: int, start: int, end: int) -> Table:
    """Pads the rows to one width, joins the header's levels, and drops headings that run across the whole table."""
    width = max(map(len, rows))
    padded = [(*row, *[Entry("", row[-1].end, row[-1].end)] * (width - len(row))) for row in rows]
    while header_rows < len(padded) - 1 and _continues_header(padded[header_rows], padded[header_rows - 1]):
        header_rows += 1
    header = tuple(map(joined, zip(*padded[:header_rows], strict=True))) or (Entry("", start, start),) * width
    body = [row for row in padded[header_rows:] if len(set(row)) > 1 and any(entry.text for entry in row)]
    return Table(header, tuple(body), start, end, decimal_comma=has_decimal_comma(body))


def joined(levels: Iterable[Entry]) -> Entry:
    """One label out of several, outermost first. It stands where the innermost does."""
    entries = list(levels)
    named = [next(same) for text, same in groupby(entries, key=lambda entry: entry.text) if text]
    return named[-1]._replace(text=" ".join(entry.text for entry in named)) if named else entries[-1]


def has_decimal_comma(rows: Iterable[Row], when_unclear: bool = False) -> bool:
    """`61,9` and `0,125` settle it one way, `61.9` and `0.125` the other; `1,234` and `1.234` do not."""
    values = " ".join(entry.text for row in rows for entry in row[1:] if entry.is_value)
    comma, point = (
        re.search(rf"\d{mark}(?:\d\d?|\d{{4,}})(?!\d)|(?<![\d.,])0{mark}\d", values) for mark in (",", r"\.")
    )
    return bool(comma) and not point if comma or point else when_unclear and "," in values


def _continues_header(row: Row, above: Row) -> bool:
    """A row of words under an empty or repeated corner is a further level of the header."""
    worded = any("%" in entry.text or not entry.is_missing for entry in row[1:])
    return row[0].text in ("", above[0].text) and worded and not any(entry.is_value for entry in row[1:])
