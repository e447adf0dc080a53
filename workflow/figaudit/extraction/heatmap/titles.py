"""The titles of a figure, its panels, their axes and their colour bars, told apart by where they stand."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from figaudit.extraction.canvas import Canvas
from figaudit.extraction.heatmap.colourbar import ColourBar
from figaudit.extraction.heatmap.panels import Draft, in_line
from figaudit.extraction.labels import Side, paragraphs_beside, read_title
from figaudit.model import Box

# In text heights: how far a title may stand from what it follows. plotly sets a figure's title far off.
NEAR, FAR = 4, 12
_LETTERED = re.compile(r"\(?[a-hA-H]\)")
_CAPTION = re.compile(r"(fig(ure)?|table)\.? ?\d", re.IGNORECASE)


class Titles(NamedTuple):
    panel: str | None
    rows: str | None
    columns: str | None
    values: str | None


@dataclass(frozen=True, eq=False)
class _Page:
    canvas: Canvas
    panels: Sequence[Draft]
    bars: Sequence[Box]

    def beside(self, panel: Draft, side: Side, reach: float = NEAR) -> list[Box]:
        """The paragraphs beyond the labels on one side, nearest first."""
        labelling = panel.labelling(side.vertical)
        depth = labelling.depth if labelling.side is side else 0
        others = [other.grid.box for other in self.panels if other is not panel]
        return paragraphs_beside(self.canvas, panel.grid.box, side, [*others, *self.bars], depth, reach)


def read_titles(canvas: Canvas, panels: Sequence[Draft], bars: Sequence[Box]) -> tuple[str | None, list[Titles]]:
    """The figure's title and each panel's titles."""
    page = _Page(canvas, panels, bars)

    @cache
    def text(box: Box, side: Side) -> str | None:
        title = read_title(canvas, box, side)
        return None if title is None or _CAPTION.match(title) else title

    @cache
    def value_title(bar: ColourBar) -> str | None:
        return _value_title(canvas, bar, [*(panel.grid.box for panel in panels), *bars])

    figure_title, titles = None, []
    for panel in panels:
        above, below = page.beside(panel, Side.TOP, FAR), _centred(page.beside(panel, Side.BOTTOM), panel, panels)
        lettered = [box for box in below if _LETTERED.match(text(box, Side.BOTTOM) or "")]
        named = [box for box in below if box not in lettered][:1]
        if panel.columns.side is Side.TOP and not named and len(above) > 1:
            named, above = above[:1], above[1:]
        own = [box for box in above[:1] if len(panels) > 1 and _heads_only(box, panel, panels, canvas.text_height)]
        shared = [box for box in above if box not in own]
        if shared and panel.grid.box.top <= panels[0].grid.box.top + canvas.text_height:
            figure_title = figure_title or text(shared[0], Side.TOP)
        side = panel.rows.side or Side.LEFT
        beside = _centred(page.beside(panel, side), panel, panels, vertical=True) if panel.rows.side else []
        heading = " ".join(filter(None, (text(box, Side.TOP) for box in (*lettered[:1], *own))))
        titles.append(
            Titles(
                panel=heading or None,
                rows=text(beside[0], side) if beside else None,
                columns=text(named[0], Side.BOTTOM) if named and panel.columns.side else None,
                values=value_title(panel.bar) if panel.bar else None,
            )
        )
    return figure_title, [_with_shared(own, panel, titles, panels) for own, panel in zip(titles, panels, strict=True)]


def _centred(boxes: Sequence[Box], panel: Draft, panels: Sequence[Draft], vertical: bool = False) -> list[Box]:
    """The paragraphs centred on the panel, or on the panels in line with it."""
    side = Side.LEFT if vertical else Side.TOP
    line = [side.span(other.grid.box) for other in panels if in_line(panel.grid.box, other.grid.box, not vertical)]
    spans = (side.span(panel.grid.box), (min(start for start, _ in line), max(end for _, end in line)))
    return [box for box in boxes if any(abs(sum(side.span(box)) - a - b) < 0.4 * (b - a) for a, b in spans)]


def _heads_only(box: Box, panel: Draft, panels: Sequence[Draft], unit: float) -> bool:
    """Whether a paragraph stands close above this panel and reaches over no other beside it."""
    own = panel.grid.box
    beside = [other.grid.box for other in panels if other is not panel and in_line(own, other.grid.box, True)]
    depth = panel.columns.depth if panel.columns.side is Side.TOP else 0
    alone = all(box.right <= other.left or box.left >= other.right for other in beside)
    return alone and own.left <= box.centre[0] <= own.right and own.top - depth - box.bottom < 3 * unit


def _with_shared(own: Titles, panel: Draft, titles: Sequence[Titles], panels: Sequence[Draft]) -> Titles:
    """An axis title drawn once holds for every panel with the same labels."""
    pairs = list(zip(titles, panels, strict=True))
    rows = (other.rows for other, draft in pairs if draft.rows.labels == panel.rows.labels)
    columns = (other.columns for other, draft in pairs if draft.columns.labels == panel.columns.labels)
    return own._replace(
        rows=own.rows or next(filter(None, rows), None), columns=own.columns or next(filter(None, columns), None)
    )


def _value_title(canvas: Canvas, bar: ColourBar, obstacles: Sequence[Box]) -> str | None:
    """Beyond the bar's numbers as in matplotlib, or above or before it as in ggplot2 and plotly."""
    others = [box for box in obstacles if box != bar.box]
    unit = canvas.text_height
    for side in dict.fromkeys(filter(None, (bar.side, Side.TOP))):
        depth = bar.depth if side is bar.side else 0
        for box in paragraphs_beside(canvas, bar.box, side, others, depth, reach=2.5)[:1]:
            (start, end), (first, last) = side.span(bar.box), side.span(box)
            if (abs(first + last - start - end) < 4 * unit or abs(first - start) < 2 * unit) and (
                title := read_title(canvas, box, side)
            ):
                return title
    return None
