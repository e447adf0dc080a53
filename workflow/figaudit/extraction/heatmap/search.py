"""The search for the lattices that best explain a picture."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from figaudit.extraction.boxes import around, overlap, scaled
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.heatmap.blocks import NARROW_GAP, WIDE_GAP, area_of, blocks
from figaudit.extraction.heatmap.grid import DISTINCT, Grid, inspect
from figaudit.extraction.heatmap.lattice import divide
from figaudit.extraction.heatmap.surface import Surface
from figaudit.extraction.ink import Floats, Pixels, crop, runs
from figaudit.extraction.labels.strip import Side, Strip, strip_beside
from figaudit.model import Box

# The share of cells that may be crossed by an edge or be of no one colour.
MOST_FLAWED = 0.2
# In text heights: a block that holds two cells is at least this thick, and its area at least this large.
THINNEST_BLOCK, SMALLEST_BLOCK = 1.2, 14
# Candidates are compared in pairs, so a picture of very many blocks keeps only its largest.
MOST_CANDIDATES = 200
MOST_BLANK_LINES = 3


def find_grids(
    canvas: Canvas, surface: Surface, areas: Sequence[Pixels], papers: Sequence[Floats], bars: Sequence[Box]
) -> list[Grid]:
    """Fit a lattice to every block of every area and keep the best that do not overlap."""
    tried: list[Box] = []
    grids: list[Grid] = []
    for gap, area in itertools.product((NARROW_GAP, WIDE_GAP), areas):
        for block in blocks(area, gap * surface.unit, bars):
            thick = min(block.width, block.height) > THINNEST_BLOCK * surface.unit
            large = thick and area_of(block) > SMALLEST_BLOCK * surface.unit**2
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
    whole = _rejoined(canvas, surface, _apart(best))
    return [replace(g, rows=g.rows * surface.factor, columns=g.columns * surface.factor) for g in whole]


def _rejoined(canvas: Canvas, surface: Surface, grids: list[Grid]) -> list[Grid]:
    """A labelled row or column that is blank throughout parts a heatmap's block, but not its lattice."""
    for a, b in itertools.permutations(grids, 2):
        for side in (Side.LEFT, Side.TOP):
            spans, others = a.spans(side.vertical), b.spans(side.vertical)
            pitch, gap = float(np.median(np.diff(spans))), others[0, 0] - spans[-1, 1]
            across = Side.TOP if side.vertical else Side.LEFT
            aligned = np.abs(np.subtract(across.span(a.box), across.span(b.box))).max() <= 3
            if aligned and 1 <= round(gap / pitch) <= MOST_BLANK_LINES and abs(gap - round(gap / pitch) * pitch) <= 3:
                block = around((a.box, b.box))
                labels = np.array(_label_positions(canvas, surface, around(grid.box for grid in grids), side.vertical))
                if (np.abs(labels - spans[-1, 1] - pitch / 2) < 0.2 * pitch).any():
                    fitted = _fit(canvas, surface, block, a.papers)
                    if len(fitted) == 1 and overlap(fitted[0].box, block) > 0.95 * area_of(block):
                        return _rejoined(canvas, surface, [*fitted, *(g for g in grids if g not in (a, b))])
    return grids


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
    labels = [_label_positions(canvas, surface, block, vertical) for vertical in (False, True)]
    columns, rows = (divide(surface, block, axis, positions) for axis, positions in enumerate(labels))
    whole = inspect(surface, rows, columns, papers)
    if not whole.discs and (shapes := _shapes_at_labels(surface, labels, papers)):
        return [shapes]
    bands = _pieces(whole, surface, vertical=True)
    pieces = [piece for band in bands for piece in _pieces(band, surface, vertical=False)]
    pieces = [_with_half_rows(piece, block, surface) for piece in pieces]
    # Scraps of a lattice that fits badly, as on a photograph, are not panels.
    scraps = len(pieces) > 1 and sum(piece.flawed.size for piece in pieces) < 0.6 * whole.flawed.size
    return [] if scraps or whole.flawed.mean() > 2 * MOST_FLAWED else pieces


def _shapes_at_labels(surface: Surface, labels: Sequence[Sequence[float]], papers: Floats) -> Grid | None:
    """Squares of different sizes have edges everywhere, so only their labels show the lattice."""
    steps = [np.diff(positions) for positions in labels]
    if any(len(step) < 2 or np.ptp(step) > 0.15 * step.mean() for step in steps):
        return None
    columns, rows = (
        np.linspace(positions[0], positions[-1], len(positions))[:, None] + np.array([-0.5, 0.5]) * step.mean()
        for positions, step in zip(labels, steps, strict=True)
    )
    grid = inspect(surface, rows, columns, papers)
    return grid if grid.discs and grid.bare.mean() < 0.6 else None


def _with_half_rows(grid: Grid, block: Box, surface: Surface) -> Grid:
    """matplotlib 3.1.1 cut the first and the last row in half. Left out, they would shift every other row."""
    top, bottom = grid.rows[0, 0], grid.rows[-1, 1]
    halves = np.array([top - block.top, block.bottom - bottom]) / np.median(np.diff(grid.rows))
    if np.abs(halves - 0.5).max() > 0.08 or grid.discs:
        return grid
    whole = inspect(
        surface, np.vstack([(block.top, top), grid.rows, (bottom, block.bottom)]), grid.columns, grid.papers
    )
    # A backdrop's margins are half a cell high too, but of one colour.
    return (
        whole
        if np.ptp(whole.colours[[0, -1]], axis=(0, 1)).max() > DISTINCT and not whole.flawed[[0, -1]].any()
        else grid
    )


def _label_positions(canvas: Canvas, surface: Surface, block: Box, vertical: bool) -> list[float]:
    """The ticks along one of two opposite sides or, failing those, the middles of the words there."""
    found: list[float] = []
    for side in (Side.LEFT, Side.RIGHT) if vertical else (Side.BOTTOM, Side.TOP):
        if len(found) < 2:
            strip = strip_beside(canvas, scaled(block, surface.factor), side, depth=3)
            found = max(found, list(strip.ticks) if len(strip.ticks) >= 2 else _word_middles(strip), key=len)
    return [position / surface.factor for position in found]


def _word_middles(strip: Strip) -> list[float]:
    """Words are taken as widely as leaves them evenly spaced: a label may have several, or two lines."""
    if not (bands := strip.bands(strip.span)):
        return []
    inked = np.any(strip.text[bands[0][0] : bands[0][1]], axis=0)
    for bridge in (0.7, 0.4, 0.15):
        words = [word for word in runs(inked, bridge * strip.unit) if strip.span[0] < sum(word) / 2 < strip.span[1]]
        middles = [strip.origin + sum(word) / 2 for word in words]
        lone = len(words) == 1 and words[0][1] - words[0][0] < 6 * strip.unit
        if lone or (len(words) >= 2 and np.ptp(np.diff(middles)) < 0.25 * np.median(np.diff(middles))):
            break
    return middles


def _pieces(grid: Grid, surface: Surface, vertical: bool) -> Iterator[Grid]:
    """The grid without the lines at its ends that hold no cells, and parted wherever there is a title within it."""
    spans = grid.spans(vertical)
    across = 1 if vertical else 0
    sizes = np.diff(spans)[:, 0]
    one_colour = np.ptp(grid.colours, axis=across).max(axis=1) <= 2 + 2 * surface.noise
    with_print = grid.printed.mean(axis=across)
    odd = np.abs(sizes - np.median(sizes)) > max(2, 0.1 * float(np.median(sizes)))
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
    return end - start > 0.6 * surface.unit and int(np.count_nonzero(crop(surface.printed, box))) > 3 * surface.unit


def _plausible(grid: Grid) -> bool:
    return grid.flawed.size >= 2 and grid.flawed.mean() <= MOST_FLAWED and not grid.bare.all()


def _explained(grid: Grid) -> float:
    """The area of the cells that hold something, less that of the flawed ones."""
    worth = np.where(grid.flawed, -3, np.where(grid.bare, 0.02, 1))
    return float((np.diff(grid.rows) * np.diff(grid.columns).T * worth).sum())
