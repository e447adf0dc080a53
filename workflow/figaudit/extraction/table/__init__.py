"""A picture of a table -> panels. Alignment gives the structure; rules and shading only help."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from figaudit.extraction.boxes import around, grown, overlap
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.cells import gather, settle
from figaudit.extraction.table.columns import SPREAD, Column, columns_of, is_aligned, sort_columns
from figaudit.extraction.table.headings import column_labels, row_labels
from figaudit.extraction.table.lettering import Lettering, is_value, is_word
from figaudit.extraction.table.lines import WIDEST_PITCH, Outline, group_words, outlines_of, read_lines
from figaudit.extraction.table.marks import Marks, marks_of
from figaudit.model import Box, Cell, Kind, Labels, Panel

# With more words than this, a picture is a texture or a cloud of points.
MOST_WORDS = 6000
# At least this share of a table's cells is filled, and of its columns named.
FILLED, NAMED = 0.4, 0.6
# Drawings cover no more than this share of a table; they do cover the space between a chart's ticks.
BLOTTED = 0.03


def read_panels(canvas: Canvas) -> list[Panel]:
    """A panel for each table of numbers in the picture, top to bottom."""
    marks = marks_of(canvas.pixels)
    if marks is None or len(marks.words) > MOST_WORDS:
        return []
    groups = group_words(marks)
    rows = [around(word for phrase in line for word in phrase) for line in groups if len(line) > 1]
    if not any(_may_be_rows(above, below, marks) for above, below in pairwise(rows)):
        return []
    lettering = Lettering(canvas, marks)
    outlines = outlines_of(read_lines(groups, lettering), marks)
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
    if not _are_cells(values, marks):
        return None
    names = column_labels(outline, columns, columns.index(values[0]), marks, lettering)
    headers = [names[columns.index(column)] for column in values]
    if sum(map(bool, headers)) < NAMED * len(values):
        return None
    starts = _row_starts(values, lettering)
    rows = [outline.rows[start] for start in starts]
    return Panel(
        Kind.TABLE,
        _cells(values, starts, outline, canvas, marks, lettering),
        rows=_labels(row_labels(outline, rows, stubs, values[0].left, marks, lettering)),
        columns=_labels(headers),
        title=outline.title.phrases[0].text if outline.title else None,
        row_title=" ".join(filter(None, (names[columns.index(stub)] for stub in stubs))) or None,
        box=box,
    )


def _are_cells(values: Sequence[Column], marks: Marks) -> bool:
    filled = sum(len(column.boxes) for column in values)
    places = sum(len(column.cells) for column in values)
    return filled >= max(2, FILLED * places) and all(is_aligned(column, marks) for column in values)


def _row_starts(values: Sequence[Column], lettering: Lettering) -> list[int]:
    """The lines that begin a row. One that has nothing but spreads, as in `(0.3)`, belongs to the row above."""
    lines = [lettering.read(filter(None, cells)) for cells in zip(*(column.cells for column in values), strict=True)]
    spreads = [bool(texts) and all(SPREAD.match(text) for text in texts) for texts in lines]
    return [i for i in range(len(lines)) if not (i and spreads[i] and not spreads[i - 1])]


def _cells(
    values: Sequence[Column],
    starts: Sequence[int],
    outline: Outline,
    canvas: Canvas,
    marks: Marks,
    lettering: Lettering,
) -> tuple[tuple[Cell, ...], ...]:
    """Each column is settled alone, since each has its own number format."""
    boxes, inks = [], []
    for column in values:
        for start, stop in pairwise([*starts, len(outline.rows)]):
            printed = [cell for cell in column.cells[start:stop] if cell]
            row = outline.rows[start].box
            box = around(printed) if printed else Box(column.left, row.top, column.right, row.bottom)
            boxes.append(grown(box, round(marks.height / 5)))
            inks.append(marks.ink(box) if printed else marks.ink(Box(0, 0, -1, -1)))
    testimonies = gather(canvas, inks, boxes)
    parts = [slice(start, start + len(starts)) for start in range(0, len(boxes), len(starts))]
    return tuple(zip(*(settle(testimonies[part], boxes[part]) for part in parts), strict=True))


def _labels(texts: Sequence[str]) -> Labels | None:
    return tuple(text or None for text in texts) if any(texts) else None
