"""A lattice of cells with the colour of each."""

import itertools
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from figaudit.extraction.heatmap.surface import Surface
from figaudit.extraction.ink import Floats, Integers, Mask
from figaudit.model import Box

# Levels by which two colours differ at a glance, and by which the channels of a grey, such as a mask's, do not.
DISTINCT, GREY = 20, 18
# A cell's colour is judged from this many points each way.
SAMPLES = 12
# The share of those points that has the cell's colour, even where small print fills the cell.
FLAT = 0.25


@dataclass(frozen=True, eq=False)
class Grid:
    """`rows` and `columns` hold the start and end of each, in pixels. The other arrays are rows by columns.

    A cell is `flawed` if an edge crosses it or it is of no one colour. Where `discs` is set, the colour is that of
    a disc in the middle of the cell, as corrplot draws it.
    """

    rows: Floats
    columns: Floats
    colours: Floats
    printed: Mask
    flawed: Mask
    papers: Floats
    discs: bool

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.columns)

    @cached_property
    def box(self) -> Box:
        return Box(*map(round, (self.columns[0, 0], self.rows[0, 0], self.columns[-1, 1], self.rows[-1, 1])))

    @property
    def boxes(self) -> list[Box]:
        """Every cell, row by row."""
        pairs = itertools.product(self.rows.round().astype(int).tolist(), self.columns.round().astype(int).tolist())
        return [Box(left, top, right, bottom) for (top, bottom), (left, right) in pairs]

    @cached_property
    def bare(self) -> Mask:
        """The cells that have the colour of the paper."""
        return np.asarray(np.abs(self.colours[:, :, None] - self.papers).max(axis=3).min(axis=2) <= 2)

    @property
    def masked_triangle(self) -> Mask:
        """The cells of a corner triangle that is bare throughout, as in half a correlation matrix."""
        rows, columns = np.indices(self.shape)
        side, bare = max(self.shape), self.bare
        corners = (columns - rows, rows - columns, rows + columns - side + 1, side - 1 - rows - columns)
        if min(self.shape) >= 3 and bare.mean() < 0.65:
            for beyond in corners:
                if bare[beyond > 0].all() and bare[beyond < 0].mean() < 0.3:
                    return np.asarray((beyond > 0) | ((beyond == 0) & bare[beyond == 0].all()))
        return np.zeros(self.shape, bool)

    def spans(self, vertical: bool) -> Floats:
        return self.rows if vertical else self.columns

    def part(self, rows: slice = slice(None), columns: slice = slice(None)) -> "Grid":
        colours, printed, flawed = self.colours[rows, columns], self.printed[rows, columns], self.flawed[rows, columns]
        return Grid(self.rows[rows], self.columns[columns], colours, printed, flawed, self.papers, self.discs)

    def lines(self, vertical: bool, start: int, end: int) -> "Grid":
        """Some of the rows, or some of the columns."""
        return self.part(rows=slice(start, end)) if vertical else self.part(columns=slice(start, end))


def inspect(surface: Surface, rows: Floats, columns: Floats, papers: Floats) -> Grid:
    """Look into each cell of a proposed lattice."""
    height, width = surface.printed.shape
    ys, xs = _sample_points(rows, height), _sample_points(columns, width)
    samples = surface.pixels[ys[:, None, :, None], xs[None, :, None, :]].astype(np.int16)
    tolerance = 4 + 2 * surface.noise
    colours, flat = _commonest(samples.reshape(len(rows), len(columns), -1, 3), tolerance)

    strong_steps = [
        steps & (edges > 3 * surface.noise - 2) for steps, edges in zip(surface.steps, surface.edges, strict=True)
    ]
    crossed = np.zeros(flat.shape, bool)
    printed = np.zeros(flat.shape, bool)
    for (r, y), (c, x) in itertools.product(enumerate(ys), enumerate(xs)):
        inside = slice(y[1], y[-2] + 1), slice(x[1], x[-2] + 1)
        vertical, horizontal = (steps[inside] for steps in strong_steps)
        crossed[r, c] = vertical.any(axis=1).mean() > 0.5 or horizontal.any(axis=0).mean() > 0.5
        printed[r, c] = np.count_nonzero(surface.printed[inside]) > 0.8 * surface.unit

    disc_colours = _disc_colours(samples, papers, tolerance)
    if disc_colours is not None:
        return Grid(rows, columns, disc_colours, printed, np.zeros_like(crossed), papers, discs=True)
    roomy = np.minimum(np.diff(rows), np.diff(columns).T) > 2 * SAMPLES
    patchy = _patchy(samples, colours, tolerance) if roomy.any() else roomy
    return Grid(rows, columns, colours, printed, crossed | (flat < FLAT) | (patchy & roomy), papers, discs=False)


def _sample_points(spans: Floats, size: int) -> Integers:
    """Pixels spread over each span, clear of its borders."""
    inset = np.minimum(1.5 + 0.06 * np.diff(spans), 0.4 * np.diff(spans))
    points = spans[:, :1] + inset + (np.diff(spans) - 2 * inset) * np.linspace(0, 1, SAMPLES)
    return np.asarray(points.astype(int).clip(0, size - 1))


def _commonest(samples: Integers, tolerance: float) -> tuple[Floats, Floats]:
    """The commonest colour among each cell's samples, and the share that has it."""
    # Print leaves some of these points alone, and one of them has the colour.
    count = samples.shape[2]
    guesses = [samples[:, :, point] for point in np.linspace(0, count - 1, 10).astype(int)]
    alike = np.stack([np.abs(samples - guess[:, :, None]).max(axis=3) <= tolerance for guess in guesses], axis=2)
    best = np.take_along_axis(alike, alike.sum(axis=3).argmax(axis=2)[..., None, None], axis=2)[:, :, 0]
    ordered = np.sort(np.where(best[..., None], samples, 999), axis=2)
    medians = np.take_along_axis(ordered, (best.sum(axis=2) // 2)[..., None, None], axis=2)[:, :, 0]
    return medians.astype(np.float32), best.mean(axis=2)


def _patchy(samples: Integers, colours: Floats, tolerance: float) -> Mask:
    """The cells with a patch of a second colour, too wide for a stroke of print: a slice of a pie, the end of a bar."""
    windows = np.lib.stride_tricks.sliding_window_view(samples, (3, 3), axis=(2, 3))
    even = (windows.max(axis=(5, 6)) - windows.min(axis=(5, 6))).max(axis=4) <= tolerance
    other = np.abs(samples[:, :, 1:-1, 1:-1] - colours[:, :, None, None]).max(axis=4) > 12 + 2 * tolerance
    return np.asarray((even & other).sum(axis=(2, 3)) >= 2)


def _disc_colours(samples: Integers, papers: Floats, tolerance: float) -> Floats | None:
    """The colour in the middle of each cell, if the cells are shapes or coloured print on a common backdrop."""
    rows, columns = samples.shape[:2]
    corners = samples[:, :, :: SAMPLES - 1, :: SAMPLES - 1].reshape(rows, columns, 4, 3)
    backdrop = np.median(corners, axis=(0, 1, 2))
    on_backdrop = np.abs(corners - backdrop).max(axis=3) <= tolerance
    if np.abs(backdrop - papers).max(axis=1).min() > 1.5 * DISTINCT or on_backdrop.mean() < 0.8:
        return None
    inner = samples[:, :, 2:-2, 2:-2].reshape(rows, columns, -1, 3)
    strengths = np.abs(inner - backdrop).max(axis=3)
    strongest = np.take_along_axis(inner, strengths.argmax(axis=2)[..., None, None], axis=2)[:, :, 0]
    # Points of the backdrop are given colours that match nothing.
    unlike = (1000 + 50 * np.arange(inner.shape[2]))[:, None]
    colours, share = _commonest(np.where(strengths[..., None] > tolerance, inner, unlike), tolerance)
    shapes = ((on_backdrop.sum(axis=2) >= 3) & (share > 0.45)).sum() >= max(3, 0.08 * rows * columns)
    coloured_print = on_backdrop.mean() > 0.98 and (np.ptp(strongest, axis=2) > DISTINCT).mean() > 0.3
    # The points of a scatter plot lie anywhere in the mesh of its grid lines.
    middles = np.abs(samples[:, :, 4:-4, 4:-4] - backdrop).max(axis=(2, 3, 4)) > tolerance
    centred = middles.sum() >= 0.85 * (np.abs(samples - backdrop).max(axis=(2, 3, 4)) > DISTINCT).sum()
    if not (centred and (shapes or coloured_print)):
        return None
    # Most points of a small shape may lie on its rim, where its colour is thinned by the backdrop's.
    tints, fullest = colours - backdrop, strongest - backdrop
    thinned = (tints * fullest).sum(axis=2) > 0.995 * np.linalg.norm(tints, axis=2) * np.linalg.norm(fullest, axis=2)
    return np.where(((share > 0.3) | ((share > 0.08) & ~thinned))[..., None], colours, strongest).astype(np.float32)
