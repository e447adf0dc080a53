"""Looking into each cell of a proposed lattice: its colour, and whether it is one cell at all."""

import itertools

import numpy as np

from figaudit.extraction.heatmap.grid import DISTINCT, Grid
from figaudit.extraction.heatmap.surface import Surface
from figaudit.extraction.ink import Floats, Integers, Mask

# A cell's colour is judged from this many points each way.
SAMPLES = 12
# The share of those points that has the cell's colour, even where small print fills the cell.
FLAT = 0.25
# What counts as all, of cells or of points, where a few may be spoilt by a neighbour or a line.
NEARLY_ALL = 0.9
# A backdrop may differ from the paper by this many levels, as ggplot2's grey does.
BACKDROP = 1.5 * DISTINCT
# A shape covers this share of the middle of its cell, which print does not.
SOLID = 0.45
# The share of cells that must hold such a shape: where the backdrop shows all round, and where large squares hide it.
FEWEST_DISCS, FEWEST_SQUARES = 0.08, 0.15


def inspect(surface: Surface, rows: Floats, columns: Floats, papers: Floats) -> Grid:
    height, width = surface.printed.shape
    ys, xs = _sample_points(rows, height), _sample_points(columns, width)
    samples = surface.pixels[ys[:, None, :, None], xs[None, :, None, :]].astype(np.int16)
    tolerance = 4 + 2 * surface.noise
    crossed, printed = _marks(surface, ys, xs)
    if (colours := _disc_colours(samples, papers, tolerance)) is not None:
        return Grid(rows, columns, colours, printed, np.zeros_like(crossed), papers, discs=True)

    colours, flat = _commonest(samples, tolerance)
    flawed = crossed | (flat < FLAT)
    roomy = np.minimum(np.diff(rows), np.diff(columns).T) > 2 * SAMPLES
    if roomy.any():
        flawed |= roomy & _patchy(samples, colours, tolerance)
    if (flawed & printed).mean() > 0.5:
        # Each number may be set in a box of its own, which leaves the cell's colour only around it.
        rim = np.concatenate([samples[:, :, [0, -1]], samples.swapaxes(2, 3)[:, :, [0, -1]]], axis=2)
        rim_colours, share = _commonest(rim, tolerance)
        if (printed & (share > NEARLY_ALL)).mean() > NEARLY_ALL:
            colours, flawed = rim_colours, share <= NEARLY_ALL
    return Grid(rows, columns, colours, printed, flawed, papers, discs=False)


def _sample_points(spans: Floats, size: int) -> Integers:
    """Pixels spread over each span, clear of its borders."""
    inset = np.minimum(1.5 + 0.06 * np.diff(spans), 0.4 * np.diff(spans))
    points = spans[:, :1] + inset + (np.diff(spans) - 2 * inset) * np.linspace(0, 1, SAMPLES)
    return np.asarray(points.astype(int).clip(0, size - 1))


def _marks(surface: Surface, ys: Integers, xs: Integers) -> tuple[Mask, Mask]:
    """The cells that a step of colour runs through, and those that hold print."""
    crossed, printed = np.zeros((2, len(ys), len(xs)), bool)
    for (r, y), (c, x) in itertools.product(enumerate(ys), enumerate(xs)):
        inside = slice(y[1], y[-2] + 1), slice(x[1], x[-2] + 1)
        vertical, horizontal = (steps[inside] for steps in surface.strong_steps)
        crossed[r, c] = vertical.any(axis=1).mean() > 0.5 or horizontal.any(axis=0).mean() > 0.5
        printed[r, c] = np.count_nonzero(surface.printed[inside]) > 0.8 * surface.unit
    return crossed, printed


def _commonest(samples: Integers, tolerance: float) -> tuple[Floats, Floats]:
    """The commonest colour among each cell's samples, and the share that has it."""
    samples = samples.reshape(*samples.shape[:2], -1, 3)
    # Print leaves some of these points alone, and one of them has the colour.
    guesses = [samples[:, :, point] for point in np.linspace(0, samples.shape[2] - 1, 10).astype(int)]
    alike = np.stack([_apart(samples, guess[:, :, None]) <= tolerance for guess in guesses], axis=2)
    best = np.take_along_axis(alike, alike.sum(axis=3).argmax(axis=2)[..., None, None], axis=2)[:, :, 0]
    ordered = np.sort(np.where(best[..., None], samples, 999), axis=2)
    medians = np.take_along_axis(ordered, (best.sum(axis=2) // 2)[..., None, None], axis=2)[:, :, 0]
    return medians.astype(np.float32), best.mean(axis=2)


def _apart(colours: Integers | Floats, others: Integers | Floats) -> Floats:
    """In levels of the channel that differs most. This is several times as fast as `max` along the last axis."""
    red, green, blue = np.moveaxis(np.abs(colours - others), -1, 0)
    return np.asarray(np.maximum(np.maximum(red, green), blue))


def _patchy(samples: Integers, colours: Floats, tolerance: float) -> Mask:
    """The cells with a patch of a second colour, too wide for a stroke of print: a slice of a pie, the end of a bar."""
    around = [samples[:, :, y : SAMPLES - 2 + y, x : SAMPLES - 2 + x] for y, x in np.ndindex(3, 3)]
    even = _apart(np.max(around, axis=0), np.min(around, axis=0)) <= tolerance
    other = _apart(samples[:, :, 1:-1, 1:-1], colours[:, :, None, None]) > 12 + 2 * tolerance
    return np.asarray((even & other).sum(axis=(2, 3)) >= 2)


def _disc_colours(samples: Integers, papers: Floats, tolerance: float) -> Floats | None:
    """The colour in the middle of each cell, if the cells are shapes or coloured print on a common backdrop."""
    rows, columns = samples.shape[:2]
    corners = samples[:, :, :: SAMPLES - 1, :: SAMPLES - 1].reshape(rows, columns, 4, 3)
    pale = _apart(corners[..., None, :], papers).min(axis=3) <= BACKDROP
    if pale.mean() < FEWEST_SQUARES:
        return None
    backdrop = np.median(corners[pale], axis=0)
    on_backdrop = _apart(corners, backdrop) <= tolerance
    contrasts = _apart(samples, backdrop)
    # The points of a scatter plot lie anywhere in the mesh of its grid lines.
    in_middle = contrasts[:, :, 4:-4, 4:-4].max(axis=(2, 3)) > tolerance
    if in_middle.sum() < 0.85 * (contrasts.max(axis=(2, 3)) > DISTINCT).sum():
        return None

    inner = samples[:, :, 2:-2, 2:-2].reshape(rows, columns, -1, 3)
    strengths = contrasts[:, :, 2:-2, 2:-2].reshape(rows, columns, -1)
    drawn = strengths > tolerance
    strongest = np.take_along_axis(inner, strengths.argmax(axis=2)[..., None, None], axis=2)[:, :, 0]
    # Points of the backdrop are given colours that match nothing.
    unlike = (1000 + 50 * np.arange(inner.shape[2]))[:, None]
    colours, share = _commonest(np.where(drawn[..., None], inner, unlike), tolerance)
    fewest = (FEWEST_DISCS if on_backdrop.mean() >= 0.8 else FEWEST_SQUARES) * rows * columns
    shapes = ((on_backdrop.sum(axis=2) >= 3) & (share > SOLID)).sum() >= max(3, fewest)
    coloured_print = on_backdrop.mean() > 0.98 and (np.ptp(strongest, axis=2) > DISTINCT).mean() > 0.3
    if not (shapes or coloured_print):
        return None
    # Most points of a small shape may lie on its rim, where its colour is thinned by the backdrop's.
    tints, fullest = colours - backdrop, strongest - backdrop
    thinned = (tints * fullest).sum(axis=2) > 0.995 * np.linalg.norm(tints, axis=2) * np.linalg.norm(fullest, axis=2)
    colours = np.where(((share > 0.3) | ((share > 0.08) & ~thinned))[..., None], colours, strongest)
    return np.asarray(colours, np.float32)
