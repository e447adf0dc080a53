"""The search for the lattices that best explain a picture."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from figaudit.extraction.boxes import area_of, around, overlap
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.heatmap.axes import extended, is_ticked, label_positions, lattice_at_labels
from figaudit.extraction.heatmap.blocks import NARROW_GAP, WIDE_GAP, blocks
from figaudit.extraction.heatmap.grid import Grid
from figaudit.extraction.heatmap.lattice import divide, fitted_columns
from figaudit.extraction.heatmap.parts import parts_of
from figaudit.extraction.heatmap.sampling import NEARLY_ALL, inspect
from figaudit.extraction.heatmap.surface import Surface
from figaudit.extraction.ink import Floats, Pixels
from figaudit.extraction.labels.strip import Side
from figaudit.model import Box

# The share of cells that may be crossed by an edge or be of no one colour.
MOST_FLAWED = 0.2
# In text heights: a block that holds two cells is at least this thick, and its area at least this large.
THINNEST_BLOCK, SMALLEST_BLOCK = 1.2, 14
# Candidates are compared in pairs, so a picture of very many blocks keeps only its largest.
MOST_CANDIDATES = 200
# More blank rows or columns than this in a run are the space between two panels.
MOST_BLANK_LINES = 3
# Half a matrix leaves about this share of its cells bare. With more, shapes are the points of a scatter plot.
MOST_BARE = 0.6
# What a cell adds to a lattice's worth, where a coloured one adds its area.
FLAWED_WORTH, BARE_WORTH = -3, 0.02
# Smaller lattices take the place of a larger one only if they explain this many times as much.
CLEARLY_MORE = 1.03
# In pixels: edges this near are one, seen with and without its frame.
SAME_EDGE = 3


def find_grids(
    canvas: Canvas, surface: Surface, areas: Sequence[Pixels], papers: Sequence[Floats], bars: Sequence[Box]
) -> list[Grid]:
    """Fit a lattice to every block of every area and keep the best that do not overlap, in pixels of the canvas."""
    sheets = np.array(papers)
    fitted = [grid for block in _blocks(surface, areas, bars) for grid in _fit(canvas, surface, block, sheets)]
    # Among counts that are nearly all small, a lone cell may be all that differs from the paper.
    lone = [grid for grid in fitted if grid.shape == (1, 1) and grid.printed.all()]
    chosen = _rejoined(canvas, surface, _best(fitted)) or lone[:1]
    grids = _apart(_ranked([max(grid, extended(surface, grid), key=_explained) for grid in chosen]))
    factor = surface.factor
    return [replace(g, rows=g.rows * factor, columns=g.columns * factor, ticked=is_ticked(surface, g)) for g in grids]


def _blocks(surface: Surface, areas: Sequence[Pixels], bars: Sequence[Box]) -> list[Box]:
    """Each block that has room for two cells, once."""
    found: list[Box] = []
    for gap, area in itertools.product((NARROW_GAP, WIDE_GAP), areas):
        for block in blocks(area, gap * surface.unit, bars):
            thick = min(block.width, block.height) > THINNEST_BLOCK * surface.unit
            large = thick and area_of(block) > SMALLEST_BLOCK * surface.unit**2
            if large and not any(np.abs(np.subtract(block, other)).max() <= SAME_EDGE for other in found):
                found.append(block)
    return found


def _ranked(grids: Sequence[Grid]) -> list[Grid]:
    return sorted(filter(_plausible, grids), key=_explained, reverse=True)[:MOST_CANDIDATES]


def _best(grids: Sequence[Grid]) -> list[Grid]:
    """A lattice over one panel and a part of the next is larger than either, but explains less than the two."""
    ranked, unbeaten = _ranked(grids), []
    for index, grid in enumerate(ranked):
        rivals = _apart([other for other in ranked[index + 1 :] if _clash(grid, other)])
        if sum(map(_explained, rivals)) <= CLEARLY_MORE * _explained(grid):
            unbeaten.append(grid)
    return _apart(unbeaten)


def _rejoined(canvas: Canvas, surface: Surface, grids: list[Grid]) -> list[Grid]:
    """A labelled row or column that is blank throughout parts a block. Many themes have no ticks to show it."""
    for a, b in itertools.permutations(grids, 2):
        for side in (Side.LEFT, Side.TOP):
            spans, others = a.spans(side.vertical), b.spans(side.vertical)
            pitch, gap = float(np.median(np.diff(spans))), others[0, 0] - spans[-1, 1]
            across = Side.TOP if side.vertical else Side.LEFT
            aligned = np.abs(np.subtract(across.span(a.box), across.span(b.box))).max() <= 3
            if aligned and 1 <= round(gap / pitch) <= MOST_BLANK_LINES and abs(gap - round(gap / pitch) * pitch) <= 3:
                block = around((a.box, b.box))
                labels = np.array(label_positions(canvas, surface, around(grid.box for grid in grids), side.vertical))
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
    """The lattices that a block may hold. They may overlap."""
    labels = [label_positions(canvas, surface, block, vertical) for vertical in (False, True)]
    columns, rows = (divide(surface, block, axis, positions) for axis, positions in enumerate(labels))
    whole = inspect(surface, rows, columns, papers)
    agreed = whole.shape == (len(labels[1]), len(labels[0])) and not whole.flawed.any()
    labelled = None if agreed else lattice_at_labels(surface, labels, papers)
    if labelled and labelled.discs and labelled.bare.mean() < MOST_BARE:
        return [labelled]
    if not agreed and len(rows) > 1 and (fitted := fitted_columns(surface, block)) is not None:
        sheet = inspect(surface, rows, fitted, papers)
        whole = sheet if _is_filled(sheet) else whole
    return parts_of(whole, block, surface) + ([labelled] if labelled and _is_filled(labelled) else [])


def _is_filled(grid: Grid) -> bool:
    """Whether nearly every cell is sound and has print, and every line but the first, which may be names, colour."""
    coloured = ~grid.bare[1:, 1:]
    shaded = coloured.any(axis=0).all() and coloured.any(axis=1).all()
    return bool(shaded and (grid.printed & ~grid.flawed).mean() > NEARLY_ALL)


def _plausible(grid: Grid) -> bool:
    return grid.flawed.size >= 2 and grid.flawed.mean() <= MOST_FLAWED and not grid.bare.all()


def _explained(grid: Grid) -> float:
    """The area of the cells that hold something, less that of the flawed ones."""
    worth = np.where(grid.flawed, FLAWED_WORTH, np.where(grid.bare, BARE_WORTH, 1))
    return float((np.diff(grid.rows) * np.diff(grid.columns).T * worth).sum())
