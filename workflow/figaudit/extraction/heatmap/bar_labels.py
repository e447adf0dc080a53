"""Giving a colour bar its scale, from the numbers printed along it."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from figaudit.extraction.canvas import Canvas
from figaudit.extraction.heatmap.colourbar import SNAPPING, ColourBar
from figaudit.extraction.labels import Side, paragraphs_beside, read_margin
from figaudit.extraction.notation import LOWERED, tidy
from figaudit.extraction.scale import TICK_TOLERANCE, Tick, fit_axis, tick_values
from figaudit.model import Box

COMMON_FACTOR = re.compile(r"(?:[1l]e|[x×] ?10\^?) ?(-?\d{1,2})(?![\d.])")


def calibrate(canvas: Canvas, bar: ColourBar, obstacles: Sequence[Box]) -> ColourBar:
    """The bar with the ticks of whichever side has numbers, or as it is if neither has."""
    box, vertical = bar.box, bar.box.height > bar.box.width
    for side in (Side.RIGHT, Side.LEFT) if vertical else (Side.BOTTOM, Side.TOP):
        margin = read_margin(canvas, box, side, obstacles=obstacles)
        labels = [(pixel, text) for pixel, text in margin.ticks if pixel > bar.start - canvas.text_height]
        if (calibrated := _calibrated(bar, labels, max(TICK_TOLERANCE, 0.25 * canvas.text_height))).ticks:
            factor = _common_factor(canvas, box, side, margin.depth, obstacles)
            ticks = tuple((pixel, float(f"{value * factor:.12g}")) for pixel, value in calibrated.ticks)
            return replace(calibrated, ticks=ticks, side=side, depth=margin.depth)
    return bar


def _calibrated(bar: ColourBar, labels: Sequence[tuple[float, str]], tolerance: float) -> ColourBar:
    axis = fit_axis(labels, tolerance)
    even = axis.ticks if axis else ()
    if len(even) < len(labels) and (uneven := _uneven_ticks(labels, even)):
        return replace(bar, ticks=uneven, error=SNAPPING / 2)
    if axis is None:
        return bar
    ticks = tuple((axis.pixel(value), value) for _, value in even)
    return replace(bar, ticks=ticks, logarithmic=axis.logarithmic, error=axis.error / 2)


def _common_factor(canvas: Canvas, bar: Box, side: Side, depth: int, obstacles: Sequence[Box]) -> float:
    """The power of ten that matplotlib takes out of the ticks and prints once, above the bar or after its ticks."""
    where, beyond = (Side.TOP, 0) if side.vertical else (side, depth)
    above = paragraphs_beside(canvas, bar, where, obstacles, beyond, reach=2)
    match = COMMON_FACTOR.match(tidy(" ".join(canvas.read(above[:1]))).translate(LOWERED))
    return 10.0 ** int(match[1]) if match else 1


def _uneven_ticks(labels: Sequence[tuple[float, str]], even: Sequence[Tick]) -> tuple[Tick, ...]:
    """Ticks in order but on no one line, as on a bar with two slopes or with unequal steps of equal length."""
    ticks = tick_values(labels)
    signs = {np.sign(b[1] - a[1]) for a, b in itertools.pairwise(ticks)}
    ordered = len(ticks) == len(labels) >= 4 and signs in ({1}, {-1})
    # One tick off a line of many is a misreading.
    return tuple(ticks) if ordered and (len(ticks) - len(even) >= 2 or len(even) <= 3) else ()
