"""From lattices to labelled panels: which side the labels are on, where facets part, and what they share."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz

from figaudit.extraction.boxes import reading_order
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.cells import Testimony, holds_number
from figaudit.extraction.heatmap.colourbar import ColourBar
from figaudit.extraction.heatmap.grid import Grid
from figaudit.extraction.labels import Margin, Side, read_margin
from figaudit.extraction.labels.spelling import complete, reconcile
from figaudit.model import Box, Labels

# Labels of this quality need no rival from the opposite side, and those below the second are not labels.
CONVINCING, PASSABLE = 0.8, 0.45
# In text heights: the gap that parts panels with labels of their own, and that which parts any others.
PANEL_GAP, GROUP_GAP = 1.0, 0.5


@dataclass(frozen=True, eq=False)
class Labelling:
    """The labels of the rows or of the columns, and the side and depth at which they are drawn."""

    labels: Labels | None = None
    confidences: tuple[float, ...] = ()
    side: Side | None = None
    depth: int = 0

    def part(self, start: int, end: int) -> "Labelling":
        return replace(self, labels=self.labels and self.labels[start:end], confidences=self.confidences[start:end])


@dataclass(frozen=True, eq=False)
class Draft:
    """A panel in the making. `heard` holds each cell's testimony, rows by columns."""

    grid: Grid
    heard: NDArray[np.object_]
    bar: ColourBar | None
    print_height: float
    rows: Labelling = Labelling()
    columns: Labelling = Labelling()

    @property
    def testimonies(self) -> list[Testimony]:
        """What was heard in every cell, row by row."""
        return cast("list[Testimony]", list(self.heard.flat))

    @property
    def numbered(self) -> int:
        return sum(map(holds_number, self.testimonies))

    @property
    def printed(self) -> bool:
        """Whether the cells have print, and most of it is numbers."""
        return 0 < sum(map(bool, self.testimonies)) <= 2 * self.numbered

    @property
    def labelled_axes(self) -> int:
        return bool(self.rows.labels) + bool(self.columns.labels)

    def labelling(self, vertical: bool) -> Labelling:
        return self.rows if vertical else self.columns

    def labelled(self, vertical: bool, labelling: Labelling) -> "Draft":
        return replace(self, rows=labelling) if vertical else replace(self, columns=labelling)

    def lines(self, vertical: bool, start: int, end: int) -> "Draft":
        heard = self.heard[start:end] if vertical else self.heard[:, start:end]
        part = replace(self, grid=self.grid.lines(vertical, start, end), heard=heard)
        return part.labelled(vertical, self.labelling(vertical).part(start, end))


def label_panels(canvas: Canvas, drafts: Sequence[Draft], bars: Sequence[Box]) -> list[Draft]:
    """The panels in the order drawn, each with its own labels or those that it shares."""
    boxes = [draft.grid.box for draft in drafts]
    panels: list[Draft] = []
    for draft in drafts:
        obstacles = [*bars, *(box for box in boxes if box != draft.grid.box)]
        for vertical in (True, False):
            draft = draft.labelled(vertical, _labelling(canvas, draft.grid, vertical, obstacles))
        draft = _with_diagonal_labels(canvas, draft, obstacles)
        for band in _facets(draft, True, canvas.text_height):
            panels += _facets(band, False, canvas.text_height)
    panels = [panels[index] for index in reading_order([panel.grid.box for panel in panels])]
    for vertical in (True, False):
        panels = [_sharing(panel, panels, vertical) for panel in panels]
    return _proofread(panels)


def in_line(a: Box, b: Box, vertical: bool) -> bool:
    """Whether two panels stand side by side (`vertical`, as their rows do) or one above the other."""
    (a_start, a_end), (b_start, b_end) = map((Side.LEFT if vertical else Side.TOP).span, (a, b))
    return min(a_end, b_end) - max(a_start, b_start) > 0.5 * min(a_end - a_start, b_end - b_start)


def _labelling(canvas: Canvas, grid: Grid, vertical: bool, obstacles: Sequence[Box]) -> Labelling:
    positions = grid.spans(vertical).mean(axis=1).tolist()
    margins: dict[Side, Margin] = {}
    for side in (Side.LEFT, Side.RIGHT) if vertical else (Side.BOTTOM, Side.TOP):
        margins[side] = read_margin(canvas, grid.box, side, positions, obstacles)
        if margins[side].quality >= CONVINCING:
            break
    side, margin = max(margins.items(), key=lambda item: item[1].quality)
    return (
        Labelling(margin.labels, margin.confidences, side, margin.depth) if margin.quality >= PASSABLE else Labelling()
    )


def _with_diagonal_labels(canvas: Canvas, draft: Draft, obstacles: Sequence[Box]) -> Draft:
    """Half a matrix may have one axis's labels on the steps of its diagonal. They are the other axis's names.

    Only the first lies outside the grid. It shows whether the diagonal was left out, which shifts the names by one.
    """
    grid = draft.grid
    for vertical, side, corner in ((True, Side.LEFT, (-1, 0)), (False, Side.TOP, (0, -1))):
        other = draft.labelling(not vertical)
        square = grid.shape[0] == grid.shape[1]
        if square and grid.masked_triangle[corner] and other.labels and not draft.labelling(vertical).labels:
            step = grid.part(slice(1), slice(1))
            margin = read_margin(canvas, step.box, side, step.spans(vertical).mean(axis=1).tolist(), obstacles)
            if margin.quality >= PASSABLE:
                same = fuzz.ratio(margin.labels[0] or "", other.labels[0] or "") > 80
                labels = other.labels if same else (margin.labels[0], *other.labels[:-1])
                draft = draft.labelled(vertical, Labelling(labels, other.confidences))
    return draft


def _facets(draft: Draft, vertical: bool, unit: float) -> Iterator[Draft]:
    """Groups of lines are panels if they repeat the same labels, have none, or are of one size and stand well apart."""
    spans, labels = draft.grid.spans(vertical), draft.labelling(vertical).labels
    gaps = spans[1:, 0] - spans[:-1, 1]
    usual = float(np.percentile(gaps, 40)) if gaps.size else 0
    period = _period(labels) if labels else None
    if period and (not vertical or gaps[period - 1] > usual + 2):
        starts = list(range(period, len(spans), period))
    else:
        starts = (np.flatnonzero(gaps > 2 * usual + (PANEL_GAP if labels else GROUP_GAP) * unit) + 1).tolist()
    limits = [0, *starts, len(spans)]
    if labels and np.ptp(np.diff(limits)):
        limits = [0, len(spans)]
    for start, end in itertools.pairwise(limits):
        yield draft.lines(vertical, start, end)


def _period(labels: Labels) -> int | None:
    """The length of the group that the labels repeat, give or take a misread character."""
    for period in range(2, len(labels) // 2 + 1):
        if len(labels) % period == 0 and len(set(labels[:period])) > 1:
            pairs = list(zip(labels, labels[period:], strict=False))
            same = sum(a == b for a, b in pairs)
            if same >= 0.6 * len(pairs) and np.mean([fuzz.ratio(a or "-", b or "-") for a, b in pairs]) > 80:
                return period
    return None


def _sharing(panel: Draft, panels: Sequence[Draft], vertical: bool) -> Draft:
    """Labels drawn once for several panels are given to each."""
    if panel.labelling(vertical).labels:
        return panel
    count = len(panel.grid.spans(vertical))
    for other in panels:
        lender = other.labelling(vertical)
        if lender.labels and len(lender.labels) == count and in_line(panel.grid.box, other.grid.box, vertical):
            return panel.labelled(vertical, Labelling(lender.labels, lender.confidences))
    return panel


def _proofread(panels: Sequence[Draft]) -> list[Draft]:
    """Axes that list the same names correct each other, and thinned numbers are filled in."""
    axes = [panel.labelling(vertical) for panel in panels for vertical in (True, False)]
    agreed = iter(reconcile([(axis.labels or (), axis.confidences) for axis in axes]))
    return [
        replace(
            panel,
            rows=replace(panel.rows, labels=complete(next(agreed)) or None),
            columns=replace(panel.columns, labels=complete(next(agreed)) or None),
        )
        for panel in panels
    ]
