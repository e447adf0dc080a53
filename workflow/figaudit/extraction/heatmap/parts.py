"""Parting a block's lattice where it runs over titles, labels, dendrograms and annotation strips."""

from collections.abc import Iterator

import numpy as np

from figaudit.extraction.heatmap.grid import DISTINCT, Grid
from figaudit.extraction.heatmap.sampling import inspect
from figaudit.extraction.heatmap.surface import Surface
from figaudit.extraction.ink import crop
from figaudit.model import Box

# The share of flawed cells at which a whole lattice is given up, and at which one row or column is not cells.
HOPELESS, FOREIGN = 0.4, 0.6
# Pieces that keep less than this share of a lattice's cells are scraps, not panels.
LEAST_KEPT = 0.6


def parts_of(whole: Grid, block: Box, surface: Surface) -> list[Grid]:
    """The parts of a block's lattice that are cells; none if it fits badly, as on a photograph."""
    bands = _pieces(whole, surface, vertical=True)
    pieces = [piece for band in bands for piece in _pieces(band, surface, vertical=False)]
    pieces = [_with_half_rows(piece, block, surface) for piece in pieces]
    scraps = len(pieces) > 1 and sum(piece.flawed.size for piece in pieces) < LEAST_KEPT * whole.flawed.size
    return [] if scraps or whole.flawed.mean() > HOPELESS else pieces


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
    varied = np.ptp(whole.colours[[0, -1]], axis=(0, 1)).max() > DISTINCT
    return whole if varied and not whole.flawed[[0, -1]].any() else grid


def _pieces(grid: Grid, surface: Surface, vertical: bool) -> Iterator[Grid]:
    """The grid without the lines at its ends that hold no cells, and parted wherever there is a title within it."""
    spans = grid.spans(vertical)
    across = 1 if vertical else 0
    sizes = np.diff(spans)[:, 0]
    one_colour = np.ptp(grid.colours, axis=across).max(axis=1) <= 2 + 2 * surface.noise
    with_print = grid.printed.mean(axis=across)
    odd = np.abs(sizes - np.median(sizes)) > max(2, 0.1 * float(np.median(sizes)))
    foreign = (grid.flawed.mean(axis=across) > FOREIGN) | (odd & one_colour & (with_print < 0.9))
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
