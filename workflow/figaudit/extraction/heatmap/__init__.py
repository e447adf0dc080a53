"""Reading heatmaps: find the lattice first, then read inside and around it."""

import itertools
from collections.abc import Sequence

import numpy as np

from figaudit.extraction.canvas import Canvas
from figaudit.extraction.cells import Testimony, gather, holds_number
from figaudit.extraction.heatmap.blocks import areas, papers
from figaudit.extraction.heatmap.colourbar import ColourBar, find_bars, read_bar
from figaudit.extraction.heatmap.grid import Grid, find_grids
from figaudit.extraction.heatmap.lifting import NO_INK, cell_inks
from figaudit.extraction.heatmap.panels import Draft, label_panels
from figaudit.extraction.heatmap.recognition import bar_for, looks_like_heatmap
from figaudit.extraction.heatmap.surface import surface_of
from figaudit.extraction.heatmap.titles import Titles, read_titles
from figaudit.extraction.heatmap.values import coloured_cells, printed_cells
from figaudit.model import Figure, Kind, Panel

# A heatmap is a printed one if this share of its coloured cells has print, and that share of the print is numbers.
PRINTED, NUMERIC = 0.15, 0.5
# More cells than this, with no label at any row or column, are a continuous field such as a 2D histogram.
FIELD = 400


def read_heatmaps(canvas: Canvas) -> Figure | None:
    """The heatmaps in a picture, or None."""
    surface = surface_of(canvas)
    sheets = papers(surface, canvas.background)
    masks = [area for paper in sheets for area in areas(surface, paper)]
    bar_blocks = find_bars(surface, masks)
    grids = find_grids(canvas, surface, masks, sheets, bar_blocks)
    if not grids:
        return None
    bars = [read_bar(canvas, surface, block, [grid.box for grid in grids]) for block in bar_blocks]
    drafts = _hear_cells(canvas, grids, bars, surface.noise)
    bar_boxes = [bar.box for bar in bars if bar.ticks or any(draft.bar is bar for draft in drafts)]
    drafts = [draft for draft in label_panels(canvas, drafts, bar_boxes) if _has_grounds(draft)]
    if not drafts:
        return None
    title, titles = read_titles(canvas, drafts, bar_boxes)
    return Figure(tuple(_panel(*pair, surface.noise) for pair in zip(drafts, titles, strict=True)), title)


def _hear_cells(canvas: Canvas, grids: Sequence[Grid], bars: Sequence[ColourBar], noise: int) -> list[Draft]:
    """The grids that look like heatmaps, with what the witnesses read in their cells."""
    candidates, inks = [], []
    for grid in grids:
        bar = bar_for(grid, bars)
        own = cell_inks(canvas.pixels, grid, noise, canvas.text_height)
        printed = np.array([ink.size > 0 for ink in own]).reshape(grid.shape)
        if looks_like_heatmap(grid, printed, bar, noise):
            candidates.append((grid, bar))
            inks += own if printed.sum() >= PRINTED * (~grid.bare).sum() else [NO_INK] * len(own)
    testimonies = iter(gather(canvas, inks, [box for grid, _ in candidates for box in grid.boxes]))
    drafts = []
    for grid, bar in candidates:
        heard = np.fromiter(itertools.islice(testimonies, grid.flawed.size), object).reshape(grid.shape)
        drafts.append(_without_headers(Draft(grid, heard, bar)))
    return drafts


def _without_headers(draft: Draft) -> Draft:
    """In a shaded table, the lattice takes in the header rows and the column of names."""
    for vertical in (True, False):
        lines = draft.heard if vertical else draft.heard.T
        body = next((index for index, line in enumerate(lines) if not _is_header(line)), 0)
        draft = draft.lines(vertical, body, len(lines))
    return draft


def _is_header(line: Sequence[Testimony]) -> bool:
    words = {testimony[0].text for testimony in line if testimony and not holds_number(testimony)}
    return len(words) >= max(2, 0.5 * sum(map(bool, line)))


def _is_printed(draft: Draft) -> bool:
    heard = [testimony for testimony in draft.heard.flat if testimony]
    return bool(heard) and sum(map(holds_number, heard)) >= NUMERIC * len(heard)


def _has_grounds(draft: Draft) -> bool:
    """Coloured tiles make a heatmap with numbers in them, or with labels and either a bar or more labels."""
    labelled = bool(draft.rows.labels) + bool(draft.columns.labels)
    if _is_printed(draft):
        return bool(labelled or draft.bar or min(draft.grid.shape) > 1)
    if draft.bar:
        small = min(draft.grid.shape) > 2 and draft.heard.size <= FIELD
        return bool(labelled or small) and sum(map(bool, draft.heard.flat)) < 0.5 * draft.heard.size
    return labelled == 2 and not any(draft.heard.flat)


def _panel(draft: Draft, titles: Titles, noise: int) -> Panel:
    grid, bar = draft.grid, draft.bar
    cells = printed_cells(grid, list(draft.heard.flat), bar, noise) if _is_printed(draft) else coloured_cells(grid, bar)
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
