"""Reading heatmaps: find the lattice first, then read inside and around it."""

import itertools
import statistics
from collections.abc import Sequence

import numpy as np

from figaudit.extraction.canvas import Canvas
from figaudit.extraction.cells import gather
from figaudit.extraction.heatmap.bar_labels import calibrate
from figaudit.extraction.heatmap.bar_search import find_bars, sample_bar
from figaudit.extraction.heatmap.blocks import areas, papers
from figaudit.extraction.heatmap.colourbar import ColourBar
from figaudit.extraction.heatmap.grid import Grid
from figaudit.extraction.heatmap.lifting import NO_INK, cell_inks
from figaudit.extraction.heatmap.panels import Draft, label_panels
from figaudit.extraction.heatmap.recognition import (
    bar_for,
    is_heatmap,
    looks_like_heatmap,
    without_headers,
    without_marginalia,
)
from figaudit.extraction.heatmap.search import find_grids
from figaudit.extraction.heatmap.surface import surface_of
from figaudit.extraction.heatmap.titles import Titles, read_titles
from figaudit.extraction.heatmap.values import coloured_cells, printed_cells
from figaudit.extraction.ink import text_lines
from figaudit.model import Figure, Kind, Panel

# With print in fewer than this share of its coloured cells, a heatmap is read by colour alone.
PRINTED = 0.15


def read_heatmaps(canvas: Canvas) -> Figure | None:
    """The heatmaps in a picture, or None."""
    surface = surface_of(canvas)
    sheets = papers(surface, canvas.background)
    masks = [area for paper in sheets for area in areas(surface, paper)]
    bar_blocks = find_bars(surface, masks)
    grids = find_grids(canvas, surface, masks, sheets, bar_blocks)
    if not grids:
        return None
    grid_boxes = [grid.box for grid in grids]
    bars = [calibrate(canvas, sample_bar(canvas, surface, block), grid_boxes) for block in bar_blocks]
    # Blocks of colour without numbers are a legend or an annotation strip.
    bars = [bar for bar in bars if bar.ticks or not bar.stepped]
    drafts = _hear_cells(canvas, grids, bars, surface.noise)
    if not drafts:
        return None
    # Labels may be much smaller or larger than the numbers in the cells, so they are measured without those.
    margins = canvas.without([draft.grid.box for draft in drafts])
    bar_boxes = [bar.box for bar in bars if bar.ticks or any(draft.bar is bar for draft in drafts)]
    drafts = [draft for draft in label_panels(margins, drafts, bar_boxes) if is_heatmap(draft)]
    if not drafts:
        return None
    title, titles = read_titles(margins, drafts, bar_boxes)
    return Figure(tuple(_panel(*pair, surface.noise) for pair in zip(drafts, titles, strict=True)), title)


def _hear_cells(canvas: Canvas, grids: Sequence[Grid], bars: Sequence[ColourBar], noise: int) -> list[Draft]:
    """The grids that look like heatmaps, with what the witnesses read in their cells."""
    candidates, inks = [], []
    for grid in grids:
        bar = bar_for(grid, bars)
        own = cell_inks(canvas.pixels, grid, noise, canvas.text_height)
        printed = np.array([ink.size > 0 for ink in own]).reshape(grid.shape)
        if looks_like_heatmap(grid, printed, bar, noise):
            heights = [len(line) for ink in own[:50] for line in text_lines(ink)]
            candidates.append((grid, bar, statistics.median(heights or [0])))
            inks += own if printed.sum() >= PRINTED * (~grid.bare).sum() else [NO_INK] * len(own)
    testimonies = iter(gather(canvas, inks, [box for grid, _, _ in candidates for box in grid.boxes]))
    drafts = []
    for grid, bar, print_height in candidates:
        heard = np.fromiter(itertools.islice(testimonies, grid.flawed.size), object).reshape(grid.shape)
        drafts.append(without_headers(without_marginalia(Draft(grid, heard, bar, print_height))))
    return drafts


def _panel(draft: Draft, titles: Titles, noise: int) -> Panel:
    grid, bar = draft.grid, draft.bar
    cells = printed_cells(draft, noise) if draft.printed else coloured_cells(grid, bar)
    width = grid.shape[1]
    return Panel(
        kind=Kind.HEATMAP,
        cells=tuple(tuple(cells[start : start + width]) for start in range(0, len(cells), width)),
        rows=draft.rows.labels,
        columns=draft.columns.labels,
        title=titles.panel,
        row_title=titles.rows,
        column_title=titles.columns,
        value_title=titles.values,
        scale=bar.scale if bar else None,
        box=grid.box,
    )
