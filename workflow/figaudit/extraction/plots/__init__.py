"""Bar and line charts: labels, then axes, plotting areas and legends, then the marks within each area."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from figaudit.extraction.boxes import grown, overlap, scaled
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.ink import distance, usual_colour
from figaudit.extraction.plots.areas import Area, find_areas
from figaudit.extraction.plots.axes import find_axes
from figaudit.extraction.plots.bar_chart import read_bar_chart
from figaudit.extraction.plots.legend import Legend, find_legends
from figaudit.extraction.plots.lettering import find_labels
from figaudit.extraction.plots.line_chart import read_line_chart
from figaudit.extraction.plots.plot import Plot, to_panel
from figaudit.extraction.plots.shapes import clusters, gap, gap_across
from figaudit.extraction.plots.view import View
from figaudit.model import Box, Kind, Panel

__all__ = ["read_panels"]

# Larger pictures are read at this size: more pixels tell no more.
LONGEST_SIDE = 2200


def read_panels(canvas: Canvas) -> list[Panel]:
    """The bar and line charts of a picture, top to bottom and left to right."""
    zoom = LONGEST_SIDE / max(canvas.pixels.shape)
    if zoom < 1:
        return [_enlarged(panel, 1 / zoom) for panel in _read(_reduced(canvas, zoom))]
    return _read(canvas)


def _read(canvas: Canvas) -> list[Panel]:
    labels = find_labels(canvas)
    if sum(label.number is not None for label in labels) < 2:
        return []
    upright, turned = View(canvas, labels), View(canvas, labels, turned=True)
    areas = [area for view in (upright, turned) for area in find_areas(view, find_axes(view))]
    ticks = {area.view.to_picture(a.box) for area in areas if area.axis and len(area.axis.labels) > 2 for a in area.axis.labels}
    legends = find_legends(upright, ticks)
    plots = _likeliest([plot for area in areas if (plot := _plot_in(area, legends))])
    if not plots:
        whole = [Area(view, view.box, None) for view in (upright, turned)]
        plots = _likeliest([plot for area in whole if (plot := _plot_in(area, legends))])
    taken = ticks | {box for legend in legends if len(legend.entries) > 1 for box in legend.text_boxes}
    taken |= {plot.area.view.to_picture(label.box) for plot in plots for label in plot.categories.labels}
    return _in_reading_order([panel for plot in plots if (panel := to_panel(plot, upright, taken))])


def _plot_in(area: Area, legends: Sequence[Legend]) -> Plot | None:
    view = area.view
    legends = [legend for legend in legends if not _is_made_of_bars(legend, area)]
    nearest = sorted(legends, key=lambda legend: (len(legend.entries) < 2, max(0, gap(legend.box, view.to_picture(area.box)))))
    sure = [legend for legend in legends if len(legend.entries) > 1]
    taken = {view.from_picture(box) for legend in sure for box in legend.text_boxes}
    taken |= {label.box for label in area.axis.labels} if area.axis else set()
    hidden = tuple(view.from_picture(grown(entry.box, 2)) for legend in sure for entry in legend.entries)
    area = replace(area, hidden=hidden)
    plot = read_bar_chart(area, nearest, taken)
    if plot is None and area.axis and not view.turned:
        return read_line_chart(area, nearest, taken)
    return plot


def _is_made_of_bars(legend: Legend, area: Area) -> bool:
    """Short bars look like keys to their labels, but stand on the line of zero."""
    if area.axis is None or all(value > 0 for _, value in area.axis.scale.ticks):
        return False
    keys = [area.view.from_picture(entry.key) for entry in legend.entries]
    zero = area.axis.scale.pixel(0)
    return all(key.top - 3 <= zero <= key.bottom + 3 and gap_across(key, area.box) < 0 for key in keys)


def _likeliest(plots: Sequence[Plot]) -> list[Plot]:
    """Of several readings of one place, keeps bars before lines, and then the one with the most labels."""

    def merit(plot: Plot) -> tuple[bool, float]:
        ticks = len(plot.area.axis.labels) if plot.area.axis else 0
        return plot.kind is Kind.BAR, min(ticks, 4) + sum(map(bool, plot.columns)) / len(plot.columns) + len(plot.drawn) / 100

    kept: list[tuple[Plot, Box]] = []
    for plot in sorted(plots, key=merit, reverse=True):
        box = plot.area.view.to_picture(plot.box)
        if all(overlap(box, other) < 0.3 * min(box.width * box.height, other.width * other.height) for _, other in kept):
            kept.append((plot, box))
    return [plot for plot, _ in kept]


def _in_reading_order(panels: Sequence[Panel]) -> list[Panel]:
    boxes = [panel.box for panel in panels if panel.box]
    rows = clusters([box.centre[1] for box in boxes], 0.5 * min((box.height for box in boxes), default=0))
    return [panels[index] for row in rows for index in sorted(row, key=lambda index: boxes[index].left)]


def _reduced(canvas: Canvas, zoom: float) -> Canvas:
    pixels = np.asarray(cv2.resize(canvas.pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA), np.uint8)
    return Canvas(pixels, canvas.ocr, tuple(word._replace(box=scaled(word.box, zoom)) for word in canvas.layer))


def _enlarged(panel: Panel, zoom: float) -> Panel:
    cells = tuple(tuple(replace(cell, box=cell.box and scaled(cell.box, zoom)) for cell in row) for row in panel.cells)
    return replace(panel, cells=cells, box=panel.box and scaled(panel.box, zoom))
