"""The titles of a figure, its panels, their axes and their colour bars, told apart by where they stand."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from figaudit.extraction.boxes import around, overlap
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.heatmap.bar_labels import COMMON_FACTOR
from figaudit.extraction.heatmap.colourbar import ColourBar
from figaudit.extraction.heatmap.panels import Draft, in_line
from figaudit.extraction.ink import crop, usual_colour
from figaudit.extraction.labels import Side, paragraphs_beside, read_margin, read_title
from figaudit.model import Box

# In text heights: how far a title may stand from what it follows. plotly sets a figure's title far off.
CLOSE, NEAR, FAR = 3, 6, 12
# In words. More is running text.
LONGEST_AXIS_TITLE = 10
# In levels. A window's title bar has another colour than the sheet in it.
SAME_PAPER = 8
_LETTERED = re.compile(r"\(?[a-hA-H]\)")
_CAPTION = re.compile(r"(fig(ure)?|table)\.? ?\d", re.IGNORECASE)


class Titles(NamedTuple):
    panel: str | None
    rows: str | None
    columns: str | None
    values: str | None


def read_titles(canvas: Canvas, panels: Sequence[Draft], bars: Sequence[Box]) -> tuple[str | None, list[Titles]]:
    """The figure's title and each panel's titles. A lone panel has the figure's."""
    page = _Page(canvas, panels, bars)
    titles = [page.titles(panel) for panel in panels]
    titles = [_with_shared(own, panel, titles, panels) for own, panel in zip(titles, panels, strict=True)]
    figure_title = page.figure_title()
    if len(panels) == 1:
        titles = [titles[0]._replace(panel=titles[0].panel or figure_title)]
    return figure_title, titles


class _Page:
    """Reads each paragraph once, and remembers which have found their place."""

    def __init__(self, canvas: Canvas, panels: Sequence[Draft], bars: Sequence[Box]) -> None:
        self._canvas, self._panels, self._bars = canvas, panels, bars
        self._text = cache(self._read)
        self._used: list[Box] = []
        self._lettered: list[Box] = []

    def titles(self, panel: Draft) -> Titles:
        side = panel.rows.side
        beside = self._centred(panel, side) if side else []
        rows = self._take(beside, side or Side.LEFT)
        below = self._centred(panel, Side.BOTTOM)
        lettered = [box for box in below if _LETTERED.match(self._text(box, Side.BOTTOM) or "")]
        named = [box for box in below if box not in lettered and self._words(box) <= LONGEST_AXIS_TITLE]
        # What stands above a lower panel may be the subcaption of the upper one.
        above = [box for box in self._beside(panel, Side.TOP) if not any(overlap(box, old) for old in self._lettered)]
        self._lettered += lettered[:1]
        if panel.columns.side is Side.TOP and not named and above and (len(above) > 1 or self._mirrors(above[0], rows)):
            named, above = above[:1], above[1:]
        heading = [self._take(lettered), self._take([box for box in above[:1] if self._heads_only(box, panel)])]
        return Titles(
            panel=" ".join(filter(None, heading)) or None,
            rows=rows,
            columns=self._take(named) if panel.columns.side else None,
            values=self._value_title(panel.bar) if panel.bar else None,
        )

    def figure_title(self) -> str | None:
        """What is left above the top row of panels, on the same paper."""
        first = self._panels[0]
        row = around(panel.grid.box for panel in self._panels if in_line(first.grid.box, panel.grid.box, True))
        depth = max(
            [_label_depth(first, Side.TOP), *(row.top - box.top for box in self._used if box.bottom <= row.top)]
        )
        for box in paragraphs_beside(self._canvas, row, Side.TOP, self._bars, depth, FAR)[:1]:
            if np.abs(usual_colour(crop(self._canvas.pixels, box)) - first.grid.papers).max(axis=1).min() <= SAME_PAPER:
                return self._text(box, Side.TOP)
        return None

    def _read(self, box: Box, side: Side) -> str | None:
        title = read_title(self._canvas, box, side)
        return None if title is None or _CAPTION.match(title) or COMMON_FACTOR.match(title) else title

    def _take(self, boxes: Sequence[Box], side: Side = Side.BOTTOM) -> str | None:
        self._used += boxes[:1]
        return self._text(boxes[0], side) if boxes else None

    def _words(self, box: Box) -> int:
        return len((self._text(box, Side.BOTTOM) or "").split())

    def _mirrors(self, box: Box, row_title: str | None) -> bool:
        """Where the rows have a title, a word or two above the column labels is the columns'."""
        return bool(row_title) and len(self._panels) == 1 and self._words(box) <= 2

    def _beside(self, panel: Draft, side: Side) -> list[Box]:
        others = [other.grid.box for other in self._panels if other is not panel]
        return paragraphs_beside(
            self._canvas, panel.grid.box, side, [*others, *self._bars], _label_depth(panel, side), NEAR
        )

    def _centred(self, panel: Draft, side: Side) -> list[Box]:
        """The paragraphs beyond the labels that are centred on the panel, or on the panels in line with it."""
        box = panel.grid.box
        line = around(other.grid.box for other in self._panels if in_line(box, other.grid.box, not side.vertical))
        return [
            found
            for found in self._beside(panel, side)
            if any(abs(sum(side.span(found)) - a - b) < 0.4 * (b - a) for a, b in map(side.span, (box, line)))
        ]

    def _heads_only(self, box: Box, panel: Draft) -> bool:
        """Whether a paragraph stands close above one of several panels and reaches over no other beside it."""
        own = panel.grid.box
        others = [other.grid.box for other in self._panels if other is not panel]
        alone = all(box.right <= other.left or box.left >= other.right for other in others if in_line(own, other, True))
        close = own.top - _label_depth(panel, Side.TOP) - box.bottom < CLOSE * self._canvas.text_height
        return bool(others) and alone and close and own.left <= box.centre[0] <= own.right

    def _value_title(self, bar: ColourBar) -> str | None:
        """Beyond the bar's numbers as in matplotlib, or above or before it as in ggplot2 and plotly."""
        canvas, unit = self._canvas, self._canvas.text_height
        others = [box for box in (*(panel.grid.box for panel in self._panels), *self._bars) if box != bar.box]
        for side in dict.fromkeys(filter(None, (bar.side, Side.TOP))):
            depth = bar.depth if side is bar.side else 0
            for box in paragraphs_beside(canvas, bar.box, side, others, depth, CLOSE)[:1]:
                (start, end), (first, last) = side.span(bar.box), side.span(box)
                aligned = abs(first + last - start - end) < 4 * unit or abs(first - start) < 2 * unit
                if aligned and self._text(box, side):
                    return self._text(box, side)
        if bar.box.width > bar.box.height:
            (before,) = read_margin(canvas, bar.box, Side.LEFT, [bar.box.centre[1]], others).labels or (None,)
            return before if before and before[:2].isalpha() else None
        return None


def _label_depth(panel: Draft, side: Side) -> int:
    labelling = panel.labelling(side.vertical)
    return labelling.depth if labelling.side is side else 0


def _with_shared(own: Titles, panel: Draft, titles: Sequence[Titles], panels: Sequence[Draft]) -> Titles:
    """An axis title drawn once holds for every panel with the same labels."""
    pairs = list(zip(titles, panels, strict=True))
    rows = (other.rows for other, draft in pairs if draft.rows.labels == panel.rows.labels)
    columns = (other.columns for other, draft in pairs if draft.columns.labels == panel.columns.labels)
    # Beyond a bar that has no title stands the next panel's row title.
    values = None if own.values in {other.rows for other in titles} else own.values
    return Titles(
        own.panel, own.rows or next(filter(None, rows), None), own.columns or next(filter(None, columns), None), values
    )
