"""The cells of a table's value columns, heard from every witness."""

import re
import unicodedata
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from statistics import mode

from figaudit.extraction.boxes import around, grown
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.cells import gather, settle
from figaudit.extraction.ocr import Text
from figaudit.extraction.table.columns import SPREAD, Column
from figaudit.extraction.table.lettering import Lettering, decimals
from figaudit.extraction.table.marks import Marks
from figaudit.model import Box, Cell

# Paper round a cell's ink, in heights of a digit.
CELL_MARGIN = 0.2
POWER = re.compile(r"(?<=\d) ?[x×·] ?10 ?([-−–⁻]?[\d⁰¹²³⁴-⁹]{1,2})(?!\d)")


def row_starts(values: Sequence[Column], lettering: Lettering) -> list[int]:
    """The lines that begin a row. One that has nothing but spreads, as in `(0.3)`, belongs to the row above."""
    lines = [lettering.read(filter(None, cells)) for cells in zip(*(column.cells for column in values), strict=True)]
    spreads = [bool(texts) and all(map(SPREAD.match, texts)) for texts in lines]
    return [i for i in range(len(lines)) if not (i and spreads[i] and not spreads[i - 1])]


def read_values(
    values: Sequence[Column], starts: Sequence[int], canvas: Canvas, marks: Marks, lettering: Lettering
) -> tuple[tuple[Cell, ...], ...]:
    """Columns with the same number of decimals are settled together, so that they vouch for each other's format."""
    printed: dict[tuple[int, int], Box] = {}
    for c, column in enumerate(values):
        for r, (start, stop) in enumerate(pairwise([*starts, len(column.cells)])):
            if parts := list(filter(None, column.cells[start:stop])):
                printed[r, c] = around(parts)
    boxes = {place: grown(box, round(CELL_MARGIN * marks.height)) for place, box in printed.items()}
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
