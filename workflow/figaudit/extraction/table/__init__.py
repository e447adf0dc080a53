"""A picture of a table -> panels. Alignment gives the structure; rules and shading only help."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from statistics import mode

from figaudit.extraction.boxes import around, grown, overlap
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.cells import gather, settle
from figaudit.extraction.ocr import Text
from figaudit.extraction.table.columns import SPREAD, Column, columns_of, is_aligned, sort_columns
from figaudit.extraction.table.header import column_labels
from figaudit.extraction.table.lettering import Lettering, decimals, is_value
from figaudit.extraction.table.lines import group_words, read_lines
from figaudit.extraction.table.marks import Marks, marks_of
from figaudit.extraction.table.outline import WIDEST_PITCH, Outline, outlines_of
from figaudit.extraction.table.stubs import row_labels
from figaudit.model import Box, Cell, Kind, Labels, Panel

# With more words than this, a picture is a texture or a cloud of points.
MOST_WORDS = 6000
# At least this share of a table's cells holds a number, and of its columns has a name of its own.
FILLED, NAMED = 0.4, 0.5
FEWEST_NUMBERS = 3
# Where this share of the numbers is one and the same, they are marks that read as 1 or 0.
SAME = 0.8
# Drawings cover no more than this share of a table; they do cover the space between a chart's ticks.
BLOTTED = 0.03
POWER = re.compile(r"(?<=\d) ?[x×·] ?10 ?([-−–⁻]?[\d⁰¹²³⁴-⁹]{1,2})(?!\d)")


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
    starts = _row_starts(values, lettering)
    labels = row_labels(outline, [outline.rows[start] for start in starts], stubs, values[0].left, marks, lettering)
    if len(set(labels)) == 1 < len(labels):  # an axis title beside ticks
        return None
    return Panel(
        Kind.TABLE,
        _cells(values, starts, canvas, marks, lettering),
        rows=_labels(labels),
        columns=_labels(headers),
        title=outline.title.phrases[0].text if outline.title else None,
        row_title=" ".join(filter(None, (names[columns.index(stub)] for stub in stubs))) or None,
        box=box,
    )


def _are_cells(values: Sequence[Column], outline: Outline, marks: Marks, lettering: Lettering) -> bool:
    """Whether numbers fill these columns and line up in them, with little else in between."""
    if not values or not all(is_aligned(column, marks) for column in values):
        return False
    numbers = Counter(text for column in values for text in lettering.read(column.boxes) if is_value(text))
    strays = [line for line in outline.body if line not in outline.rows and line.box.right > values[0].left]
    fewest = max(FEWEST_NUMBERS, FILLED * len(values) * len(outline.rows))
    return (
        numbers.total() >= fewest
        and max(numbers.values()) < SAME * numbers.total()
        and len(strays) <= len(outline.rows)
        and (len(outline.rows) > 1 or len(outline.header) <= 2)
    )


def _row_starts(values: Sequence[Column], lettering: Lettering) -> list[int]:
    """The lines that begin a row. One that has nothing but spreads, as in `(0.3)`, belongs to the row above."""
    lines = [lettering.read(filter(None, cells)) for cells in zip(*(column.cells for column in values), strict=True)]
    spreads = [bool(texts) and all(SPREAD.match(text) for text in texts) for texts in lines]
    return [i for i in range(len(lines)) if not (i and spreads[i] and not spreads[i - 1])]


def _cells(
    values: Sequence[Column], starts: Sequence[int], canvas: Canvas, marks: Marks, lettering: Lettering
) -> tuple[tuple[Cell, ...], ...]:
    """Columns with the same number of decimals are settled together, so that they vouch for each other's format."""
    printed: dict[tuple[int, int], Box] = {}
    for c, column in enumerate(values):
        for r, (start, stop) in enumerate(pairwise([*starts, len(column.cells)])):
            if parts := list(filter(None, column.cells[start:stop])):
                printed[r, c] = around(parts)
    boxes = {place: grown(box, round(marks.height / 5)) for place, box in printed.items()}
    cells = {place: Cell(text="-", box=boxes[place]) for place, box in printed.items() if marks.is_dash(box)}
    places = [place for place in printed if place not in cells]
    heard = gather(canvas, [marks.ink(printed[place]) for place in places], [boxes[place] for place in places])
    testimonies = {place: tuple(map(_with_power, texts)) for place, texts in zip(places, heard, strict=True)}
    formats = [mode(map(decimals, lettering.read(column.boxes))) if column.boxes else 0 for column in values]
    for usual in set(formats):
        alike = [place for place in places if formats[place[1]] == usual]
        opinion = partial(_fits_format, usual)
        settled = settle([testimonies[place] for place in alike], [boxes[place] for place in alike], opinion)
        cells.update(zip(alike, settled, strict=True))
    return tuple(tuple(cells.get((r, c), Cell()) for c in range(len(values))) for r in range(len(starts)))


def _fits_format(usual_decimals: int, index: int, value: float) -> bool | None:
    """Among whole numbers, 2.273 is far likelier to be 2,273 with the tail of its comma lost."""
    return False if not usual_decimals and decimals(str(value)) == 3 else None


def _with_power(heard: Text) -> Text:
    """OCR reads the raised exponent of 2 × 10³ as one more digit."""

    def raised(text: str) -> str:
        return POWER.sub(lambda match: f"×10^{unicodedata.normalize('NFKC', match[1])}", text)

    return heard._replace(text=raised(heard.text), rivals=tuple((raised(text), odds) for text, odds in heard.rivals))


def _labels(texts: Sequence[str]) -> Labels | None:
    return tuple(text or None for text in texts) if any(texts) else None
