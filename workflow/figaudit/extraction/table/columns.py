"""Where a table's columns lie, and which of them hold labels and which values. Lengths are in heights of a digit."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from figaudit.extraction.boxes import around
from figaudit.extraction.ink import runs
from figaudit.extraction.table.lettering import Lettering, is_value, is_word
from figaudit.extraction.table.lines import Line
from figaudit.extraction.table.marks import LETTER_GAP, THIN, Marks
from figaudit.extraction.table.outline import Outline
from figaudit.model import Box
from figaudit.tables.roles import MODEL_SIZE, are_counting, are_results

# A gap narrower than this may be a space that happens to fall at the same place in every row.
WIDE_GAP = 1.3
# A strip narrower than this is the edge of a shape or the inside of a double rule; a bracket is wider.
NARROWEST = 0.2
# This share of the rows may have a cell that runs across a gap between columns.
SPANNING_ROWS = 0.2
# A column's cells keep to a left edge, a right edge or a centre within this, as the median goes.
RAGGED = 0.8
# This many rows show what the cells of a strip are like.
SAMPLE = 4
PLAIN_NUMBER = re.compile(r"[-−]?[\d.,]+%?")
SPREAD = re.compile(r"[±(\[]")
MEAN_AND_SD = re.compile(r"\W?\d*\.?\d+%? ?± ?(\d*\.?\d+%?)?")
UNFINISHED = re.compile(r"[±+×/→,]$|[(\[][^)\]]*$")
GOING_ON = re.compile(rf"{SPREAD.pattern}|\+(?![\d.])|[×/→%]")


class Column(NamedTuple):
    """`cells` has, for each row, the box around its words in this column."""

    left: int
    right: int
    cells: Sequence[Box | None]

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def boxes(self) -> list[Box]:
        return [cell for cell in self.cells if cell]


class _Gap(NamedTuple):
    """Between two strips: the cells on both sides of it, and whether the right one has a label of its own."""

    pairs: Sequence[tuple[Box, Box]]
    is_wide: bool
    is_named: bool


def columns_of(outline: Outline, marks: Marks, lettering: Lettering) -> list[Column]:
    """Strips of ink, joined where a cell has spaces in it that fall at the same place in every row."""
    columns = [_column(left, right, outline.rows) for left, right in _strips(outline, marks)]
    for goes_on in (partial(_is_spread, lettering), _is_unnamed):
        joined = columns[:1]
        for column in columns[1:]:
            if (gap := _gap(joined[-1], column, outline, marks)) and goes_on(gap):
                joined.append(_column(joined.pop().left, column.right, outline.rows))
            else:
                joined.append(column)
        columns = joined
    return sorted([*columns, *_empty_columns(columns, outline)], key=lambda column: column.left)


def sort_columns(columns: Sequence[Column], lettering: Lettering) -> tuple[list[Column], list[Column]]:
    """The columns that label the rows, and those that hold values, chosen as for a table that is written as text."""
    texts = [lettering.read(column.boxes) for column in columns]
    numeric = [sum(map(is_value, cells)) >= max(sum(map(is_word, cells)), 1) for cells in texts]
    first = next((i for i in range(1, len(columns)) if numeric[i]), len(columns))
    start = int(first > 1 and are_counting(texts[0]))
    if first == 1 and all(map(PLAIN_NUMBER.fullmatch, texts[0])) and are_results(texts[0]):
        first, stubs = 0, []
    elif len(set(texts[start])) == len(columns[start].cells):
        stubs = [columns[start]]
    else:
        first += first + 1 < len(columns) and _is_setting(texts[first], texts[first - 1])
        stubs = list(columns[start:first])
    return stubs, [columns[i] for i in range(first, len(columns)) if numeric[i] or not any(map(is_word, texts[i]))]


def _is_setting(numbers: Sequence[str], labels: Sequence[str]) -> bool:
    """Whether numbers tell apart rows of one name: a model's size, an index, or a setting that recurs under each."""
    names = len(set(labels))
    recurs = names > 1 and set(Counter(numbers).values()) == {names}
    is_size = all(MODEL_SIZE.fullmatch(number) for number in numbers if is_value(number))
    return names < len(numbers) and (is_size or recurs or are_counting(numbers))


def is_aligned(column: Column, marks: Marks) -> bool:
    """Cells line up; the labels on a chart's bars and points do not."""
    edges = np.array([(box.left, box.right, box.centre[0]) for box in column.boxes]).reshape(-1, 3)
    return len(edges) < 2 or bool(
        np.median(abs(edges - np.median(edges, axis=0)), axis=0).min() < RAGGED * marks.height
    )


def _strips(outline: Outline, marks: Marks) -> list[tuple[int, int]]:
    """The stretches of the table's width in which the rows have words, and those of labels between the rows."""
    cover = np.zeros(marks.contrast.shape[1], int)
    for row in outline.rows:
        covered = np.zeros(len(cover), bool)
        for word in _words(row):
            covered[word.left : word.right] = True
        cover += covered
    top, bottom = outline.body[0].box.top, outline.body[-1].box.bottom
    between = [phrase.box for line in outline.body if line not in outline.rows for phrase in line.phrases]
    start = int(cover.nonzero()[0][0])
    for box in (*between, *marks.turned_words):
        if box.right < start and top < box.centre[1] < bottom:
            cover[box.left : box.right] = len(outline.rows)
    strips: list[tuple[int, int]] = []
    for left, right in runs(cover > 0, bridge=LETTER_GAP * marks.height):
        dense = runs(cover[left:right] > SPANNING_ROWS * len(outline.rows), bridge=WIDE_GAP * marks.height)
        cuts = [(left + end, left + start) for (_, end), (start, _) in pairwise(dense)]
        edges = [left, *(edge for cut in cuts for edge in cut), right]
        strips += zip(edges[::2], edges[1::2], strict=True)
    return [part for left, right in strips for part in _cut_at_bars(left, right, outline.rows, marks)]


def _empty_columns(columns: Sequence[Column], outline: Outline) -> Iterator[Column]:
    """One for each label over nothing, as at the end of a triangle, if every other column has a label too."""
    names = [phrase.box for phrase in outline.header[-1].phrases]
    over = [[name for name in names if name.left < column.right and name.right > column.left] for column in columns]
    if all(over[1:]):
        for name in names:
            if name.left > columns[0].right and not any(name in own for own in over):
                yield Column(name.left, name.right, [None] * len(outline.rows))


def _cut_at_bars(left: int, right: int, rows: Sequence[Line], marks: Marks) -> list[tuple[int, int]]:
    """A vertical rule through most rows parts a strip."""
    reach = THIN * marks.height
    inside = [x for x in sorted({bar.left for bar in marks.bars}) if left < x < right]
    cuts = [x for x in inside if 2 * sum(marks.bar_between(x, x + reach, row.y) for row in rows) > len(rows)]
    return [(a, b) for a, b in pairwise([left, *cuts, right]) if b - a > NARROWEST * marks.height]


def _words(line: Line) -> list[Box]:
    return [word for phrase in line.phrases for word in phrase.words]


def _column(left: int, right: int, rows: Sequence[Line]) -> Column:
    cells = [[word for word in _words(row) if word.left < right and word.right > left] for row in rows]
    return Column(left, right, [around(words) if words else None for words in cells])


def _gap(before: Column, column: Column, outline: Outline, marks: Marks) -> _Gap | None:
    """None if a rule stands in the gap, or no row has cells on both sides."""
    pairs = [(a, b) for a, b in zip(before.cells, column.cells, strict=True) if a and b]
    if not pairs or marks.bar_between(before.right - 1, column.left + THIN * marks.height, pairs[0][0].centre[1]):
        return None
    names = [word for line in outline.header for word in _words(line)]
    over = [word for word in names if word.right > column.left and word.left < column.right]
    lowest = [word for word in over if all(word.bottom > other.centre[1] for other in over)]
    # A label that is the right strip's own is nearer to its centre than to that of both strips together.
    own_side = max(before.right, ((before.left + column.right) / 2 + column.centre) / 2)
    is_named = any(word.centre[0] > own_side and word.left > before.centre for word in lowest)
    return _Gap(pairs, median(b.left - a.right for a, b in pairs) >= WIDE_GAP * marks.height, is_named)


def _is_spread(lettering: Lettering, gap: _Gap) -> bool:
    """Whether the gap lies within `mean ± sd`, `mean (sd)`, `[low, high]` or `2 × 10³`."""
    if gap.is_wide and gap.is_named:
        return False
    # OCR may lose a ± that stands at the edge of what it is shown, so both sides are also read as one.
    readings = (lettering.read((*pair, around(pair))) for pair in gap.pairs[:: len(gap.pairs) // SAMPLE + 1])
    spreads = [bool(UNFINISHED.search(a) or GOING_ON.match(b) or MEAN_AND_SD.fullmatch(ab)) for a, b, ab in readings]
    return 2 * sum(spreads) >= len(spreads)


def _is_unnamed(gap: _Gap) -> bool:
    return not gap.is_wide and not gap.is_named
