"""The numbers that a text lists, as a figure: all that a description with no picture can be checked against."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from figaudit.claims.algebra import Span
from figaudit.claims.atoms import atoms_of
from figaudit.claims.blocks import Block, split_blocks, without_markup
from figaudit.claims.vocabulary import PHRASES, Tag
from figaudit.model import Cell, Figure, Kind, Panel, Status
from figaudit.model.figure import DATA_WITNESS
from figaudit.numerals import cell_from_text
from figaudit.tables import Table, to_panels

FEWEST_LISTED = 3  # numbers that make a list a table
SPARSEST = 4  # places for each listed number; beyond this, the labels are not two axes
MOST_PANELS = 24

_NUMBER = r"[~≈]?[-−+]?\d[\d,]*(?:\.\d+)?%?"
_PAIR = re.compile(
    rf"\(?(?P<row>[^:=]{{1,60}}?) ?(?:→|->|,| vs\.? ) ?(?P<column>[^:=]{{1,60}}?)\)? ?[:=] ?(?P<value>{_NUMBER})"
)
_KEYED = re.compile(
    rf"(?:(?:on|vs\.?|at|for|in) )?(?P<column>[^:=]{{1,60}}?) ?: ?(?P<value>{_NUMBER})(?: ?\(.*\))?\.?$"
)
_RUN = re.compile(rf"(?P<row>[^:]{{1,60}}): ?\[?(?P<values>{_NUMBER}(?:, {_NUMBER})+)\]?\.?$")
_INLINE = re.compile(r"(?P<row>[^:]{1,60}): (?P<items>.+[,;] .+?)\.?$")
_ITEM = re.compile(rf"(?P<column>[^:=(]{{1,40}}?)(?: ?[:=] ?| \(?)(?P<value>{_NUMBER})\)?")
_NOT_LISTED = Cell(Status.UNREADABLE, note="The text does not list it.")


class _Listed(NamedTuple):
    row: str
    column: str | int
    value: str
    span: Span


def own_figure(text: str, tables: Sequence[Table]) -> tuple[Figure, list[Span]]:
    """The text's tables as panels or, without any, its lists; and the spans that these take."""
    spans = [Span(table.start, table.end) for table in tables]
    prose = without_markup(text, spans)
    blocks = split_blocks(prose)
    panels = []
    for table in tables[:MOST_PANELS]:
        before = blocks[: bisect_left(blocks, table.start, key=lambda block: block.span.start)][-3:]
        titles = [
            _words(prose, block) for block in before if block.is_heading or _words(prose, block, "").endswith(":")
        ]
        panels += [replace(panel, title=panel.title or (titles[-1] if titles else None)) for panel in to_panels(table)]
    if not panels:
        for title, listed in list(_sections(prose, blocks).items())[:MOST_PANELS]:
            if panel := _panel(title, listed):
                panels.append(panel)
                spans += [entry.span for entry in listed]
    named = panels if len(panels) > 1 else [replace(panel, title=None) for panel in panels]
    return Figure(tuple(named), title=_words(prose, blocks[0]) if blocks and blocks[0].is_heading else None), spans


def _words(prose: str, block: Block, trailing: str = ":") -> str:
    return re.sub(r"[*`]|(?<!\w)_|_(?!\w)", "", prose[block.span.start : block.span.end][:400]).strip().rstrip(trailing)


def _sections(prose: str, blocks: Sequence[Block]) -> dict[str, list[_Listed]]:
    """The listed numbers under each heading. Those under "Highest" and the like are claims, not the table."""
    sections: dict[str, list[_Listed]] = defaultdict(list)
    parents: list[tuple[Block, str]] = []
    for block in blocks:
        while parents and parents[-1][0].depth >= block.depth:
            parents.pop()
        words = _words(prose, block)
        heading = next((name for parent, name in reversed(parents) if parent.is_heading), "")
        item = re.sub(r"(?i) row$", "", parents[-1][1]) if parents and parents[-1][0].is_item else ""
        if not any(map(_is_a_claim, (words, item, heading))):
            sections[heading] += _listed(words, item, block.span)
        parents.append((block, words))
    return sections


def _is_a_claim(words: str) -> bool:
    tags = (PHRASES.get((atom.word,), (None, ""))[0] for atom in atoms_of(words))
    return any(tag in (Tag.MOST, Tag.CHANGE) for tag in tags) or bool(
        re.match("(?i)(?:mean|average|total|range)", words)
    )


def _listed(words: str, parent: str, span: Span) -> Iterator[_Listed]:
    if run := _RUN.match(words):
        yield from (_Listed(run["row"], place, value, span) for place, value in enumerate(run["values"].split(", ")))
    elif (inline := _INLINE.match(words)) and all(
        items := [_ITEM.fullmatch(item) for item in re.split("[,;] ", inline["items"])]
    ):
        yield from (_Listed(inline["row"], item["column"], item["value"], span) for item in items if item)
    elif pair := _PAIR.match(words):
        yield _Listed(pair["row"], pair["column"], pair["value"], span)
    elif keyed := _KEYED.match(words):
        yield _Listed(parent, keyed["column"], keyed["value"], span)


def _panel(title: str, listed: Sequence[_Listed]) -> Panel | None:
    rows = list(dict.fromkeys(entry.row for entry in listed))
    columns = list(dict.fromkeys(entry.column for entry in listed))
    if len(listed) < FEWEST_LISTED or len(rows) * len(columns) > SPARSEST * len(listed):
        return None
    if set(columns) == set(rows):
        columns = [*rows]
    values = {(entry.row, entry.column): entry.value for entry in reversed(listed)}
    cells = tuple(
        tuple(
            cell_from_text(values[row, column], Status.CONFIRMED, (DATA_WITNESS,))
            if (row, column) in values
            else _NOT_LISTED
            for column in columns
        )
        for row in rows
    )
    names = tuple(column if isinstance(column, str) else None for column in columns)
    return Panel(Kind.TABLE, cells, tuple(row or None for row in rows), names, title or None)
