"""Where along a line its data lie: at its markers, or else on the lattice at which it bends."""

import itertools
from collections.abc import Sequence
from statistics import median_high, median_low

import cv2
import numpy as np

from figaudit.extraction.ink import Floats
from figaudit.extraction.plots.abscissa import Abscissa
from figaudit.extraction.plots.pens import Pen
from figaudit.extraction.plots.shapes import clusters

# How well a lattice must fit the markers. Lines of one colour are also thick where they cross, so theirs fit less.
LEAST_FIT, LEAST_FIT_WITH_CROSSINGS = 0.72, 0.45
# A line that misses its chord by this many pixels has a corner.
CORNER = 1.2
# A curve with no corners is sampled at no more than this many places.
MOST_SAMPLES = 60
# The middle of a straight line, as drawn in pixels, strays from it by less than this.
STRAIGHT = 0.22

Course = tuple[Floats, Floats]
"""The x and y of the middle of a line."""


def find_columns(pens: Sequence[Pen], markers: Sequence[Floats], abscissa: Abscissa, origin: int, em: float) -> Floats:
    """Columns of the area, whose left edge is the column `origin` of the view."""
    curves = [pen for pen in pens if not pen.is_level] or pens
    left, right = min(pen.span[0] for pen in curves), max(pen.span[1] for pen in curves)
    marked = _with_ends(np.concatenate(markers), curves, em) if markers else None
    if marked is not None:
        left, right = marked[:, 0].min(), marked[:, 0].max()
    reach = 0.35 * em + max(pen.width for pen in pens)
    lattices = [lattice - origin for lattice in abscissa.lattices(origin + left - reach, origin + right + reach)]
    spanning = [lattice for lattice in lattices if max(lattice[0] - left, right - lattice[-1]) < reach + 0.5 * em]
    if marked is not None:
        least_fit = LEAST_FIT_WITH_CROSSINGS if any(len(pen.entries) > 1 for pen in pens) else LEAST_FIT
        return _at_markers(marked, spanning, _courses(pens), least_fit, em)
    if abscissa.is_years and abscissa.scale:
        yearly = [a for a in spanning if np.allclose(np.diff(a) * abs(abscissa.scale.slope), 1, atol=0.05)]
        spanning = yearly or spanning
    return _at_corners(pens, spanning, abscissa, np.array([left + 1, right - 1], float))


def _with_ends(markers: Floats, curves: Sequence[Pen], em: float) -> Floats:
    """Where most lines begin and end there are data too, though the frame may hide their markers."""
    starts, ends = zip(*(pen.span for pen in curves), strict=True)
    left, right = median_low(starts) + 1, median_high(ends) - 1
    beyond = [x for x in (left, right) if not markers[:, 0].min() - 2 * em < x < markers[:, 0].max() + 2 * em]
    return np.vstack([markers, *(np.array([x, 0, np.median(markers[:, 2])]) for x in beyond)])


def _at_markers(
    markers: Floats, lattices: Sequence[Floats], courses: Sequence[Course], least_fit: float, em: float
) -> Floats:
    """The lattice that the markers lie on and mostly fill, which restores hidden ones; or else the markers."""
    play = max(2.5, 0.3 * em)
    groups = [markers[group] for group in clusters(markers[:, 0].tolist(), play)]
    columns = np.array([np.average(group[:, 0], weights=group[:, 2]) for group in groups])
    weights = np.array([group[:, 2].sum() for group in groups])

    def fit(lattice: Floats) -> float:
        misses = np.abs(columns[:, None] - lattice)
        slack = min(1.5 * play, 0.25 * float(np.diff(lattice).min()))
        # Squared, as the peaks that crossings and dashes make are many but weak.
        held = (weights[misses.min(axis=1) <= slack] ** 2).sum() / (weights**2).sum()
        return float(held * (misses.min(axis=0) <= slack).mean() ** 0.7)

    kept = weights >= 0.25 * np.median(weights)
    # Lines may begin or end at one point, where only the top marker shows.
    kept[[0, -1]] |= weights[[0, -1]] >= 0.7 * np.median(markers[:, 2])
    own = np.asarray(columns[kept])
    best = max(lattices, key=fit, default=None)
    if best is None:
        return own
    if fit(best) < least_fit:
        # Text that touches a line passes for more markers, at which the line does not bend.
        filled = len(best) > 0.6 * len(own) and np.abs(own[:, None] - best).min(axis=0).max() <= play
        crowded = len(own) > len(best) and np.diff(own).min() < 1.5 * em
        return best if filled and crowded and courses and _miss(courses, best) < 2 * STRAIGHT else own
    if not courses or len(own) < 2 or np.diff(own).min() < 2 * em:
        return best
    # Markers this far apart are all seen, and the line shows whether it bends just at them.
    by_markers, by_lattice = _miss(courses, own), _miss(courses, best)
    if len(own) < len(best):
        return own if by_markers < 1.1 * by_lattice + 0.03 else best
    return own if by_lattice > by_markers + 2 * STRAIGHT else best


def _at_corners(pens: Sequence[Pen], spanning: Sequence[Floats], abscissa: Abscissa, ends: Floats) -> Floats:
    """The coarsest set of columns between which the lines are straight. A smooth curve has none, and is sampled."""
    courses = _courses(pens)
    usable = [lattice for lattice in spanning if 2 < len(lattice) <= MOST_SAMPLES] or [
        *spanning,
        np.linspace(ends[0], ends[1], 11),
    ]
    if not courses:
        return usable[0]
    # Corners found one by one always fit, so they must be far fewer than a lattice's to be preferred.
    vertices = _vertices(courses, ends)
    candidates = [a for a in spanning if len(a) <= 2.5 * len(vertices)] + [vertices] * (abscissa.scale is not None)
    candidates += [a for a in spanning if len(a) > 2.5 * len(vertices)]
    misses = [_miss(courses, lattice) for lattice in candidates]
    floor = min((miss for a, miss in zip(candidates, misses, strict=True) if np.median(np.diff(a)) > 12), default=0)
    # Names stand for all the data unless the line plainly bends between them.
    straight = max(1.3 * floor + 0.06, STRAIGHT if abscissa.scale else 3 * STRAIGHT)
    if abscissa.scale is None:
        straight = max(straight, 2.5 * floor)
    for lattice, miss in zip(candidates, misses, strict=True):
        between = np.r_[lattice[0], (lattice[1:] + lattice[:-1]) / 2, lattice[-1]]
        if len(lattice) > 2 and miss <= straight and (miss < 0.8 * _miss(courses, between) or miss < STRAIGHT):
            return lattice
    return usable[0]


def _courses(pens: Sequence[Pen]) -> list[Course]:
    return [course for pen in pens if len(pen.entries) < 2 and len((course := _course(pen))[0]) > 20]


def _course(pen: Pen) -> Course:
    """The middle of the line, to a fraction of a pixel, in each column that crosses nothing else."""
    near = cv2.dilate(pen.mask.astype(np.uint8), np.ones((3, 1), np.uint8)) * pen.cover
    weights = near.sum(axis=0)
    usual = cv2.medianBlur(weights.astype(np.float32)[None], 5)[0]
    whole = cv2.erode((pen.strands == 1).astype(np.uint8)[None], np.ones((1, 3), np.uint8))[0] > 0
    (columns,) = np.nonzero(whole & (np.abs(weights - usual) <= 0.25 * usual))
    return columns + 0.5, (np.arange(len(near)) + 0.5) @ near[:, columns] / weights[columns]


def _miss(courses: Sequence[Course], columns: Floats) -> float:
    """How far the courses stray, in pixels, from lines that are straight between `columns`."""
    misses = [np.zeros(1)]
    for x, y in courses:
        for left, right in itertools.pairwise(columns):
            within = (left + 2 < x) & (x < right - 2)
            if within.sum() > 3:
                slope, offset = np.polyfit(x[within], y[within], 1)
                misses.append(np.abs(slope * x[within] + offset - y[within]) / np.hypot(1, slope))
    return float(np.quantile(np.concatenate(misses), 0.85))


def _vertices(courses: Sequence[Course], ends: Floats) -> Floats:
    """The corners themselves, for data at irregular places."""
    corners = [cv2.approxPolyDP(np.c_[x, y].astype(np.float32), CORNER, closed=False)[1:-1, 0, 0] for x, y in courses]
    places = np.concatenate([ends, *corners])
    return np.array([np.median(places[group]) for group in clusters(places.tolist(), 6)])
