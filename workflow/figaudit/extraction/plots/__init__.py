"""Bar and line charts: labels, then axes, plotting areas and legends, then the marks within each area."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from figaudit.extraction.boxes import grown, reading_order, scaled
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.ink import FAINTEST_INK, distance, usual_colour
from figaudit.extraction.plots.areas import PALE, Area
from figaudit.extraction.plots.axes import find_axes
from figaudit.extraction.plots.bar_chart import read_bar_chart
from figaudit.extraction.plots.frames import SMALLEST_PLOT, find_areas, whole_area
from figaudit.extraction.plots.legend import Legend, find_legends
from figaudit.extraction.plots.lettering import find_labels
from figaudit.extraction.plots.line_chart import read_line_chart
from figaudit.extraction.plots.plot import Plot, to_panel
from figaudit.extraction.plots.rivals import has_bars, is_settled, likeliest
from figaudit.extraction.plots.shapes import ACROSS, DOWN, bridged, gap, gap_across, long_runs
from figaudit.extraction.plots.view import View
from figaudit.model import Box, Panel

__all__ = ["read_panels"]

# Larger pictures are read at this size: more pixels tell no more.
LONGEST_SIDE = 2200
# At least this share of a chart's pixels are just like their neighbours. A photograph has far fewer.
FLAT_SHARE = 0.55
# One thin coloured line covers this share of a picture.
COLOURED_SHARE = 0.001


class _Site(NamedTuple):
    """An area to be read, the legends by their nearness to it, and the boxes of text that is no category."""

    area: Area
    legends: Sequence[Legend]
    taken: Collection[Box]


def read_panels(canvas: Canvas) -> list[Panel]:
    """The bar and line charts of a picture, top to bottom and left to right."""
    zoom = LONGEST_SIDE / max(canvas.pixels.shape)
    if zoom < 1:
        return [_enlarged(panel, 1 / zoom) for panel in _read(_reduced(canvas, zoom))]
    return _read(canvas)


def _read(canvas: Canvas) -> list[Panel]:
    labels = find_labels(canvas) if _shows_marks(canvas) else []
    if not labels:
        return []
    upright, turned = View(canvas, labels), View(canvas, labels, turned=True)
    areas = [area for view in (upright, turned) for area in find_areas(view, find_axes(view))]
    ticks = {
        area.view.to_picture(a.box)
        for area in areas
        if area.axis and len(area.axis.scale.ticks) > 2
        for a in area.axis.labels
    }
    legends = find_legends(upright, ticks)
    sites = [_site(area, legends) for area in sorted(areas, key=lambda area: -area.tick_count)]
    plots: list[Plot] = []
    # The surest axes come first, and a place that has been read is not tried again.
    for site in sites:
        if not is_settled(site.area, plots) and (plot := read_bar_chart(*site)):
            plots = likeliest([*plots, plot])
    for site in sites:
        free = not (is_settled(site.area, plots) or has_bars(site.area, plots))
        if free and (plot := read_line_chart(*site)):
            plots = likeliest([*plots, plot])
    if not plots:
        whole = [_site(whole_area(view), legends) for view in (upright, turned)]
        plots = likeliest([plot for site in whole if (plot := read_bar_chart(*site))])
    taken = ticks | {box for legend in legends if len(legend.entries) > 1 for box in legend.text_among(labels)}
    taken |= {plot.area.view.to_picture(label.box) for plot in plots for label in plot.categories.labels}
    order = reading_order([plot.picture_box for plot in plots])
    return [panel for index in order if (panel := to_panel(plots[index], upright, taken))]


def _shows_marks(canvas: Canvas) -> bool:
    """Turns away photographs, prose and most tables before any text is read.

    A chart is mostly flat colour, and has blocks, a long slanted stroke or a pair of axes.
    """
    pixels, em = canvas.pixels, canvas.text_height
    coarse = cv2.medianBlur(np.ascontiguousarray(pixels[::2, ::2]), 3)
    if (np.abs(np.diff(coarse.astype(np.int16), axis=1)).max(axis=2) <= 1).mean() < FLAT_SHARE:
        return False
    ink = distance(pixels, usual_colour(pixels)) > FAINTEST_INK
    across, down = (long_runs(bridged(ink, 2, axis), SMALLEST_PLOT * em, axis) for axis in (ACROSS, DOWN))
    strokes = cv2.connectedComponentsWithStats((ink & ~across).astype(np.uint8))[2][1:]
    coloured = (np.ptp(coarse, axis=2) > PALE).mean() > COLOURED_SHARE
    return bool(coloured or (across.any() and down.any()) or (strokes[:, cv2.CC_STAT_HEIGHT] > 3 * em).any())


def _site(area: Area, legends: Sequence[Legend]) -> _Site:
    view = area.view
    legends = [legend for legend in legends if not _is_made_of_bars(legend, area)]
    nearest = sorted(
        legends, key=lambda legend: (len(legend.entries) < 2, max(0, gap(legend.box, view.to_picture(area.box))))
    )
    sure = [legend for legend in legends if len(legend.entries) > 1]
    taken = {view.from_picture(box) for legend in sure for box in legend.text_among(view.picture_labels)}
    taken |= {label.box for label in area.axis.labels} if area.axis else set()
    hidden = tuple(view.from_picture(grown(entry.box, 2)) for legend in sure for entry in legend.entries)
    return _Site(replace(area, hidden=hidden), nearest, taken)


def _is_made_of_bars(legend: Legend, area: Area) -> bool:
    """Short bars look like keys to their labels, but stand on the line of zero."""
    if area.axis is None or all(value > 0 for _, value in area.axis.scale.ticks):
        return False
    keys = [area.view.from_picture(entry.key) for entry in legend.entries]
    zero = area.axis.scale.pixel(0)
    return 2 * sum(key.top - 3 <= zero <= key.bottom + 3 and gap_across(key, area.box) < 0 for key in keys) >= len(keys)


def _reduced(canvas: Canvas, zoom: float) -> Canvas:
    pixels = np.asarray(cv2.resize(canvas.pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA), np.uint8)
    return Canvas(pixels, canvas.ocr, tuple(word._replace(box=scaled(word.box, zoom)) for word in canvas.layer))


def _enlarged(panel: Panel, zoom: float) -> Panel:
    cells = tuple(tuple(replace(cell, box=cell.box and scaled(cell.box, zoom)) for cell in row) for row in panel.cells)
    return replace(panel, cells=cells, box=panel.box and scaled(panel.box, zoom))
