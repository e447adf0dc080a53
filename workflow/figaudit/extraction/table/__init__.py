"""A picture of a table -> panels. Alignment gives the structure; rules and shading only help."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from figaudit.extraction.boxes import around, overlap
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.table.columns import Column, columns_of, is_aligned, sort_columns
from figaudit.extraction.table.header import column_labels
from figaudit.extraction.table.lettering import Lettering, is_value
from figaudit.extraction.table.lines import group_words, read_lines
from figaudit.extraction.table.marks import Marks, marks_of
from figaudit.extraction.table.outline import WIDEST_PITCH, Outline, outlines_of
from figaudit.extraction.table.stubs import row_labels
from figaudit.extraction.table.values import read_values, row_starts
from figaudit.model import Box, Kind, Labels, Panel

# With more words than this, a picture is a texture or a cloud of points.
MOST_WORDS = 6000
# At least this share of a table's cells holds a number, and of its columns has a name of its own.
FILLED, NAMED = 0.4, 0.5
# A sparser table, such as one of regressions with different terms, shows its columns by this many full rows.
FULL_ROWS = 2
FEWEST_NUMBERS = 3
# Where this share of the numbers is one and the same, they are marks that read as 1 or 0.
SAME = 0.8
# Drawings cover no more than this share of a table; they do cover the space between a chart's ticks.
BLOTTED = 0.03


def read_panels(canvas: Canvas) -> list[Panel]:
    """A panel for each table of numbers in the picture."""
    marks = marks_of(canvas.pixels)
    if marks is None or len(marks.words) > MOST_WORDS:
        return []
    return [panel for part in marks.side_by_side() for panel in _stacked_panels(canvas, part)]


def _stacked_panels(canvas: Canvas, marks: Marks) -> list[Panel]:
    groups = group_words(marks)
    rows = [around(word for phrase in line for word in phrase) for line in groups if len(line) > 1]
    if not any(_may_be_rows(above, below, marks) for above, below in pairwise(rows)):
        return []
    lettering = Lettering(canvas, marks)
    outlines = outlines_of(read_lines(groups, marks, lettering), marks)
    return [panel for outline in outlines if (panel := _panel(outline, canvas, marks, lettering))]


def _may_be_rows(above: Box, below: Box, marks: Marks) -> bool:
    return below.top - above.top < WIDEST_PITCH * marks.height and not _is_blotted(around((above, below)), marks)


def _is_blotted(box: Box, marks: Marks) -> bool:
    return sum(overlap(box, blot) for blot in marks.blots) > BLOTTED * box.width * box.height


def _panel(outline: Outline, canvas: Canvas, marks: Marks, lettering: Lettering) -> Panel | None:
    box = around(line.box for line in (*outline.header, *outline.body))
    if not outline.header or _is_blotted(box, marks):
        return None
    columns = columns_of(outline, marks, lettering)
    stubs, values = sort_columns(columns, lettering)
    if not _are_cells(values, outline, marks, lettering):
        return None
    names = column_labels(outline.header, columns, columns.index(values[0]), marks, lettering)
    headers = [names[columns.index(column)] for column in values]
    if len({header for header in headers if any(map(str.isalnum, header))}) < NAMED * len(values):
        return None
    starts = row_starts(values, lettering)
    labels = row_labels(outline, [outline.rows[start] for start in starts], stubs, values[0].left, marks, lettering)
    if stubs and len(set(labels)) == 1 < len(labels):  # an axis title beside ticks
        return None
    return Panel(
        Kind.TABLE,
        read_values(values, starts, canvas, marks, lettering),
        rows=_labels(labels),
        columns=_labels(headers),
        title=" ".join(phrase.text for phrase in outline.title.phrases) if outline.title else None,
        row_title=" ".join(filter(None, (names[columns.index(stub)] for stub in stubs))) or None,
        box=box,
    )


def _are_cells(values: Sequence[Column], outline: Outline, marks: Marks, lettering: Lettering) -> bool:
    """Whether numbers fill these columns and line up in them, with little else in between.

    A lone row under many lines is a chart's ticks under its labels.
    """
    if not values or not all(is_aligned(column, marks) for column in values):
        return False
    numbers = Counter(text for column in values for text in lettering.read(column.boxes) if is_value(text))
    strays = [line for line in outline.body if line not in outline.rows and line.box.right > values[0].left]
    full_rows = sum(map(all, zip(*(column.cells for column in values), strict=True)))
    return (
        numbers.total() >= FEWEST_NUMBERS
        and (numbers.total() >= FILLED * len(values) * len(outline.rows) or full_rows >= FULL_ROWS)
        and max(numbers.values()) < SAME * numbers.total()
        and len(strays) <= len(outline.rows)
        and (len(outline.rows) > 1 or len(outline.header) <= 2)
    )


def _labels(texts: Sequence[str]) -> Labels | None:
    return tuple(text or None for text in texts) if any(texts) else None
