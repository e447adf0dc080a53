"""The markers and error bars along a line."""

import cv2
import numpy as np

from figaudit.extraction.ink import Floats
from figaudit.extraction.plots.pens import Pen
from figaudit.extraction.plots.shapes import DOWN, components, long_runs

# A marker makes its line at least this many times as bulky. A corner adds less.
BULGE = 1.55
# Peaks below this share of the plainest ones are dashes and crossings.
FAINTEST_MARKER = 0.35


def find_markers(pen: Pen, em: float) -> Floats:
    """The (x, y, prominence) of each marker or error bar of a pen, from left to right."""
    blots, bars = _thick_places(pen, em), _error_bars(pen, em)
    if len(bars) < 3:
        return blots
    # A line is also thick just beside an error bar that crosses it.
    apart = np.abs(blots[:, :1] - bars[:, 0]).min(axis=1) > 0.6 * em
    found = np.r_[blots[apart], np.c_[bars, np.full(len(bars), blots[:, 2].max(initial=1))]]
    return np.asarray(found[found[:, 0].argsort()])


def _error_bars(pen: Pen, em: float) -> Floats:
    """The middle of each upright stroke. A steep stretch of the line has such runs too, but side by side."""
    _, stats = components(long_runs(pen.mask, 1.5 * em + 2 * pen.width, DOWN))
    left, top, width, height, area = stats[1:].T
    upright = (width <= pen.width + 2) & (area > 0.9 * width * height)
    return np.asarray(np.c_[left + width / 2, top + height / 2][upright])


def _thick_places(pen: Pen, em: float) -> Floats:
    """The (x, y, prominence) of each place where a line is thick in every direction, as dashes and slopes are not."""
    from scipy.signal import find_peaks  # slow to import, and only lines need it

    sigma = max(0.28 * em, 0.9 * pen.width)
    columns, rows = np.meshgrid(*(np.arange(side, dtype=float) for side in pen.cover.shape[::-1]))
    cover = pen.cover.astype(np.float64) * (pen.cover > 0.25)

    def near(values: Floats) -> Floats:
        return np.asarray(cv2.GaussianBlur(cover * values, (0, 0), sigma, borderType=cv2.BORDER_CONSTANT))

    mass = np.maximum(near(np.ones(1)), 1e-9)
    x, y = near(columns) / mass, near(rows) / mass
    xx, yy, xy = near(columns**2) / mass - x**2, near(rows**2) / mass - y**2, near(columns * rows) / mass - x * y
    across = np.sqrt(12 * np.maximum((xx + yy) / 2 - np.hypot((xx - yy) / 2, xy), 0))
    centred = np.hypot(x - columns, y - rows) < 0.5 * sigma
    bulk = across * mass * centred
    profile = bulk.max(axis=0)
    line = float(np.quantile(profile[pen.mask.any(axis=0)], 0.3))
    peaks, _ = find_peaks(
        np.pad(profile, 1), height=max(BULGE * line, 0.6), prominence=0.4 * line, distance=max(3, 1.5 * sigma)
    )
    peaks -= 1
    heights = bulk[:, peaks].argmax(axis=0)
    found = np.c_[x[heights, peaks] + 0.5, y[heights, peaks] + 0.5, profile[peaks] - line]
    return np.asarray(found[found[:, 2] >= FAINTEST_MARKER * np.quantile(found[:, 2], 0.85)] if len(found) else found)


def has_markers(pen: Pen, markers: Floats, em: float) -> bool:
    """Corners and crossings are thick too, but only a marker thickens the end of a line."""
    if len(markers) < 2:
        return False
    reach = 0.7 * em + pen.width
    ends = markers[0, 0] - pen.span[0] < reach, pen.span[1] - markers[-1, 0] < reach
    # Curves often start from one point, where only the top marker shows.
    return all(ends) or (any(ends) and len(markers) > 4)
