"""Deciding, panel by panel, what kind of chart a picture shows."""

from collections.abc import Sequence

import cv2
import numpy as np

from figaudit.extraction import plots, table
from figaudit.extraction.boxes import area_of, grown, overlap, reading_order, scaled
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.heatmap import read_heatmaps
from figaudit.extraction.ink import distance
from figaudit.model import Box, Figure, Panel

# In text heights: a plot is at least this large both ways, and what stands this near a heatmap, such as a
# dendrogram, is part of it.
SMALLEST_PLOT, ATTACHED = 7, 2
# A plot with less than this share of a heatmap's area is its key, such as a histogram of the colours.
INSET = 0.2
# A picture smaller than this, in pixels, cannot hold a legible chart.
SMALLEST_PICTURE = 24
# Levels by which what is drawn differs from the paper.
VISIBLE = 10
# Plots that give no more values than this may be a table misread.
FEW_NUMBERS = 24


def read_chart(canvas: Canvas) -> Figure | None:
    """The figure in a picture, or None if it holds no chart of a kind that is read."""
    size = canvas.box.width, canvas.box.height
    if min(size) < SMALLEST_PICTURE:
        return None
    if figure := read_heatmaps(canvas):
        panels = [*figure.panels, *_plots_beside(canvas, [panel.box for panel in figure.panels if panel.box])]
        return Figure(_in_reading_order(panels), figure.title, size)
    if panels := _plots_or_tables(canvas):
        return Figure(tuple(panels), panels[0].title if len(panels) == 1 else None, size)
    return None


def _plots_or_tables(canvas: Canvas) -> list[Panel]:
    """A table's shaded rows pass for bars, but those have no value axis, and the table explains more numbers."""
    panels = plots.read_panels(canvas)
    if all(panel.scale for panel in panels) and _numbers(panels)[0] > FEW_NUMBERS:
        return panels
    return max(panels, table.read_panels(canvas), key=_numbers)


def _numbers(panels: Sequence[Panel]) -> tuple[int, int]:
    """How many values were read and, where there are none, how many panels."""
    return sum(cell.value is not None for panel in panels for row in panel.cells for cell in row), len(panels)


def _plots_beside(canvas: Canvas, heatmaps: Sequence[Box]) -> list[Panel]:
    """Looking for plots takes longer than reading a heatmap, so it is done only where something large is left."""
    unit = canvas.text_height
    step = max(1, int(unit / 8))
    reduced = cv2.resize(canvas.pixels, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA)
    drawn = (distance(np.asarray(reduced, np.uint8), canvas.background) > VISIBLE).astype(np.uint8)
    stats = cv2.connectedComponentsWithStats(drawn)[2][1:]
    large = stats[stats[:, 2:4].min(axis=1) * step > SMALLEST_PLOT * unit].tolist()
    shapes = [scaled(Box(left, top, left + width, top + height), step) for left, top, width, height, _ in large]
    attached = [shape for shape in shapes if _meets(shape, [grown(box, round(ATTACHED * unit)) for box in heatmaps])]
    if len(attached) == len(shapes):
        return []
    # A shape that covers a heatmap may be a frame round the whole figure, plots and all.
    taken = [*heatmaps, *(shape for shape in attached if not _meets(shape, heatmaps))]
    found = plots.read_panels(canvas.without([grown(box, 2) for box in taken]))
    least = INSET * min(map(area_of, heatmaps))
    return [panel for panel in found if panel.box and area_of(panel.box) > least and not _meets(panel.box, taken)]


def _meets(box: Box, others: Sequence[Box]) -> bool:
    return any(overlap(box, other) for other in others)


def _in_reading_order(panels: Sequence[Panel]) -> tuple[Panel, ...]:
    return tuple(panels[index] for index in reading_order([panel.box or Box(0, 0, 0, 0) for panel in panels]))
