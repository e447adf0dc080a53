"""A lattice of cells with the colour of each, and the search for the lattices that best explain a picture."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from figaudit.extraction.boxes import overlap, scaled
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.heatmap.blocks import NARROW_GAP, WIDE_GAP, area_of, blocks
from figaudit.extraction.heatmap.lattice import divide
from figaudit.extraction.heatmap.surface import Surface
from figaudit.extraction.ink import Floats, Mask, Pixels, crop, runs
from figaudit.extraction.labels.strip import Side, strip_beside
from figaudit.model import Box

# A cell's colour is judged from this many points each way.
SAMPLES = 12
# The share of those points that has the cell's colour, even where small print fills the cell.
FLAT = 0.25
# The share of cells that may be crossed by an edge or be of no one colour.
MOST_FLAWED = 0.2
MOST_CANDIDATES = 200


@dataclass(frozen=True, eq=False)
class Grid:
    """`rows` and `columns` hold the start and end of each, in pixels. The other arrays are rows by columns.

    Where `discs` is set, the colour is that of a disc in the middle of the cell, as corrplot draws it.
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
        colours, printed, flawed = (cells[rows, columns] for cells in (self.colours, self.printed, self.flawed))
        return Grid(self.rows[rows], self.columns[columns], colours, printed, flawed, self.papers, self.discs)

    def lines(self, vertical: bool, start: int, end: int) -> "Grid":
        """Some of the rows, or some of the columns."""
        return self.part(rows=slice(start, end)) if vertical else self.part(columns=slice(start, end))


def find_grids(
    canvas: Canvas, surface: Surface, areas: Sequence[Pixels], papers: Sequence[Floats], bars: Sequence[Box]
) -> list[Grid]:
    """Fit a lattice to every block of every area and keep the best that do not overlap."""
    tried: list[Box] = []
    grids: list[Grid] = []
    for gap, area in itertools.product((NARROW_GAP, WIDE_GAP), areas):
        for block in blocks(area, gap * surface.unit, bars):
            large = min(block.width, block.height) > 1.2 * surface.unit and area_of(block) > 14 * surface.unit**2
            if large and not any(np.abs(np.subtract(block, other)).max() <= 3 for other in tried):
                tried.append(block)
                grids += _fit(canvas, surface, block, np.array(papers))
    ranked = sorted(filter(_plausible, grids), key=_explained, reverse=True)[:MOST_CANDIDATES]
    # A lattice over one panel and a part of the next is larger than either, but explains less than the two.
    best = [
        grid
        for index, grid in enumerate(ranked)
        if sum(map(_explained, _apart([other for other in ranked[index + 1 :] if _clash(grid, other)])))
        <= 1.03 * _explained(grid)
    ]
    return [replace(g, rows=g.rows * surface.factor, columns=g.columns * surface.factor) for g in _apart(best)]


def _apart(ranked: Sequence[Grid]) -> list[Grid]:
    """Each grid that does not clash with a better one that is kept."""
    kept: list[Grid] = []
    for grid in ranked:
        if not any(_clash(grid, other) for other in kept):
            kept.append(grid)
    return kept


def _clash(a: Grid, b: Grid) -> bool:
    return overlap(a.box, b.box) > 0.1 * min(area_of(a.box), area_of(b.box))


def _fit(canvas: Canvas, surface: Surface, block: Box, papers: Floats) -> list[Grid]:
    columns = divide(surface, block, 0, _label_positions(canvas, surface, block, (Side.BOTTOM, Side.TOP)))
    rows = divide(surface, block, 1, _label_positions(canvas, surface, block, (Side.LEFT, Side.RIGHT)))
    whole = _inspect(surface, rows, columns, papers)
    bands = _pieces(whole, surface, vertical=True)
    pieces = [piece for band in bands for piece in _pieces(band, surface, vertical=False)]
    # Scraps of a lattice that fits badly, as on a photograph, are not panels.
    scraps = len(pieces) > 1 and sum(piece.flawed.size for piece in pieces) < 0.6 * whole.flawed.size
    return [] if scraps or whole.flawed.mean() > 2 * MOST_FLAWED else pieces


def _label_positions(canvas: Canvas, surface: Surface, block: Box, sides: Sequence[Side]) -> list[float]:
    """The ticks along one of two opposite sides or, failing those, the middles of the words there."""
    found = []
    for side in sides:
        strip = strip_beside(canvas, scaled(block, surface.factor), side, depth=3)
        positions = list(strip.ticks)
        if len(positions) < 2 and (bands := strip.bands(strip.span)):
            inked = strip.text[bands[0][0] : bands[0][1]].any(axis=0)
            # Words are taken as widely as leaves them evenly spaced: a label may have several, or two lines.
            for bridge in (0.7, 0.4, 0.15):
                middles = [(start + end) / 2 for start, end in runs(inked, bridge * strip.unit)]
                positions = [strip.origin + middle for middle in middles if strip.span[0] < middle < strip.span[1]]
                if len(positions) >= 2 and np.ptp(np.diff(positions)) < 0.25 * np.median(np.diff(positions)):
                    break
        found.append([position / surface.factor for position in positions])
        if len(positions) >= 2:
            break
    return max(found, key=len)


def _inspect(surface: Surface, rows: Floats, columns: Floats, papers: Floats) -> Grid:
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


def _sample_points(spans: Floats, size: int) -> Floats:
    """Pixels spread over each span, clear of its borders."""
    inset = np.minimum(1.5 + 0.06 * np.diff(spans), 0.4 * np.diff(spans))
    points = spans[:, :1] + inset + (np.diff(spans) - 2 * inset) * np.linspace(0, 1, SAMPLES)
    return np.asarray(points.astype(int).clip(0, size - 1))


def _commonest(samples: Floats, tolerance: float) -> tuple[Floats, Floats]:
    """The commonest colour among each cell's samples, and the share that has it."""
    # Print leaves some of these points alone, and one of them has the colour.
    count = samples.shape[2]
    guesses = [samples[:, :, point] for point in np.linspace(0, count - 1, 10).astype(int)]
    alike = np.stack([np.abs(samples - guess[:, :, None]).max(axis=3) <= tolerance for guess in guesses], axis=2)
    best = np.take_along_axis(alike, alike.sum(axis=3).argmax(axis=2)[..., None, None], axis=2)[:, :, 0]
    ordered = np.sort(np.where(best[..., None], samples, 999), axis=2)
    medians = np.take_along_axis(ordered, (best.sum(axis=2) // 2)[..., None, None], axis=2)[:, :, 0]
    return medians.astype(np.float32), best.mean(axis=2)


def _patchy(samples: Floats, colours: Floats, tolerance: float) -> Mask:
    """The cells with a patch of a second colour, too wide for a stroke of print: a slice of a pie, the end of a bar."""
    windows = np.lib.stride_tricks.sliding_window_view(samples, (3, 3), axis=(2, 3))
    even = (windows.max(axis=(5, 6)) - windows.min(axis=(5, 6))).max(axis=4) <= tolerance
    other = np.abs(samples[:, :, 1:-1, 1:-1] - colours[:, :, None, None]).max(axis=4) > 12 + 2 * tolerance
    return np.asarray((even & other).sum(axis=(2, 3)) >= 2)


def _disc_colours(samples: Floats, papers: Floats, tolerance: float) -> Floats | None:
    """The colour in the middle of each cell, if the cells are shapes on a common backdrop."""
    rows, columns = samples.shape[:2]
    corners = samples[:, :, :: SAMPLES - 1, :: SAMPLES - 1].reshape(rows, columns, 4, 3)
    backdrop = np.median(corners, axis=(0, 1, 2))
    if (
        np.abs(backdrop - papers).max(axis=1).min() > 30
        or (np.abs(corners - backdrop).max(axis=3) <= tolerance).mean() < 0.8
    ):
        return None
    middle = slice(SAMPLES // 2 - 1, SAMPLES // 2 + 1)
    centres = np.median(samples[:, :, middle, middle], axis=(2, 3))
    everywhere = samples.reshape(rows, columns, -1, 3)
    shaped = np.abs(everywhere - backdrop).max(axis=3) > tolerance
    # Points of the backdrop are given colours that match nothing.
    unlike = (1000 + 50 * np.arange(SAMPLES**2))[:, None]
    inner = np.where(shaped[..., None], everywhere, unlike).reshape(samples.shape)[:, :, 2:-2, 2:-2]
    colours, share = _commonest(inner.reshape(rows, columns, -1, 3), tolerance)
    on_backdrop = (np.abs(corners - backdrop).max(axis=3) <= tolerance).sum(axis=2) >= 3
    if (on_backdrop & (share > 0.45)).sum() < max(3, 0.08 * rows * columns):
        return None
    return np.where((share > 0.3)[..., None], colours, centres).astype(np.float32)


def _pieces(grid: Grid, surface: Surface, vertical: bool) -> Iterator[Grid]:
    """The grid without the lines at its ends that hold no cells, and parted wherever there is a title within it."""
    spans = grid.spans(vertical)
    across = 1 if vertical else 0
    sizes = np.diff(spans)[:, 0]
    one_colour = np.ptp(grid.colours, axis=across).max(axis=1) <= 2 + 2 * surface.noise
    with_print = grid.printed.mean(axis=across)
    odd = np.abs(sizes / np.median(sizes) - 1) > 0.1
    foreign = (grid.flawed.mean(axis=across) > 0.6) | (odd & one_colour & (with_print < 0.9))
    foreign |= odd & (sizes < np.median(sizes)) & grid.bare.all(axis=across)
    # An annotation strip is narrower than the cells and has no numbers.
    foreign |= odd & (with_print == 0) & (grid.printed.mean() > 0.4 or sizes < 0.85 * np.median(sizes))
    # Beyond the cells lie labels and dendrograms. A line of white cells differs from them by being ruled off.
    ruled = [_ruled(grid, surface, vertical, start) and _ruled(grid, surface, vertical, end) for start, end in spans]
    empty = grid.bare.all(axis=across) & ~np.array(ruled)

    start = 0
    for end in range(1, len(spans) + 1):
        if end == len(spans) or foreign[end] or foreign[end - 1] or _print_between(grid, surface, vertical, end):
            if (filled := np.flatnonzero(~(empty | foreign)[start:end])).size:
                yield grid.lines(vertical, start + filled[0], start + filled[-1] + 1)
            start = end


def _ruled(grid: Grid, surface: Surface, vertical: bool, at: float) -> bool:
    """Whether an edge runs all the way across the grid there."""
    start, end = round(at) - 3, round(at) + 4
    box = grid.box._replace(top=start, bottom=end) if vertical else grid.box._replace(left=start, right=end)
    edges = crop(surface.edges[vertical], box)
    return bool(edges.size) and edges.any(axis=0 if vertical else 1).mean() > 0.9


def _print_between(grid: Grid, surface: Surface, vertical: bool, line: int) -> bool:
    start, end = round(grid.spans(vertical)[line - 1, 1]) + 2, round(grid.spans(vertical)[line, 0]) - 2
    box = grid.box._replace(top=start, bottom=end) if vertical else grid.box._replace(left=start, right=end)
    return end - start > 0.6 * surface.unit and np.count_nonzero(crop(surface.printed, box)) > 3 * surface.unit


def _plausible(grid: Grid) -> bool:
    return grid.flawed.size >= 2 and grid.flawed.mean() <= MOST_FLAWED and not grid.bare.all()


def _explained(grid: Grid) -> float:
    """The area of the cells that hold something, less that of the flawed ones."""
    worth = np.where(grid.flawed, -3, np.where(grid.bare, 0.02, 1))
    return float((np.diff(grid.rows) * np.diff(grid.columns).T * worth).sum())
