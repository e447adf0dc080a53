"""Telling heatmaps from other things that fall into rows and columns: shaded tables, bars, diagrams, photographs."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from figaudit.extraction.boxes import area_of, overlap
from figaudit.extraction.cells import holds_number
from figaudit.extraction.heatmap.colourbar import ColourBar
from figaudit.extraction.heatmap.grid import GREY, Grid, shades_among
from figaudit.extraction.heatmap.panels import Draft
from figaudit.extraction.ink import Mask
from figaudit.model import Box

# The share of a heatmap's coloured cells whose colours are on its bar.
ON_BAR = 0.7
# More cells than this, with labels that do not fall on their rows and columns, are a field such as a 2D histogram.
FIELD = 400
# Fewer tiles than this without numbers are bars or a legend, beside a colour bar and without one.
FEWEST_COLOURS, FEWEST_WITHOUT_BAR = 4, 6
# OCR takes the points of a scatter plot for 0 and 8, but is sure of hardly any. Most numbers must be otherwise.
_RINGS = re.compile(r"[^1-79]*(?:\s|$)")
SURE, FEWEST_CREDIBLE = 0.8, 0.6


def bar_for(grid: Grid, bars: Sequence[ColourBar]) -> ColourBar | None:
    """The nearest bar that has the grid's colours. A bar follows its panel more often than it precedes it."""
    colours = grid.colours[~grid.bare]
    vivid = colours[np.ptp(colours, axis=1) > GREY]
    colours = vivid if len(vivid) > 0.3 * len(colours) else colours
    fitting = [bar for bar in bars if len(colours) and bar.holds(colours).mean() >= ON_BAR]
    return min(fitting, key=lambda bar: (not bar.ticks, _remoteness(grid.box, bar.box)), default=None)


def looks_like_heatmap(grid: Grid, printed: Mask, bar: ColourBar | None, noise: int) -> bool:
    """What can be told before any text is read."""
    if not printed.any() and not _even(grid, tolerance=0.15):
        return False
    if bar:
        varied = shades_among(grid.colours, noise) >= 2 or printed.mean() > 0.8
        return bool(varied and grid.flawed.mean() <= (0.2 if printed.any() else 0.1))
    if grid.discs:
        return False
    if printed.sum() < 0.6 * (~grid.bare).sum():
        return _is_mosaic(grid, noise)
    if min(grid.shape) == 1:
        return _is_strip(grid, noise)
    return grid.ticked or _is_shaded_by_cell(grid, noise)


def without_marginalia(draft: Draft) -> Draft:
    """The empty half of a matrix is a handy place for its labels and its legend, which are not cells' text."""
    grid, empty = draft.grid, draft.grid.masked_triangle
    heard = draft.heard[empty]
    words = {testimony[0].text for testimony in heard if testimony and not holds_number(testimony)}
    legend = draft.bar is not None and overlap(draft.bar.box, grid.box) > 0
    if (len(words) < 2 and not legend) or sum(map(holds_number, heard)) > 0.5 * len(heard):
        return draft
    silenced = draft.heard.copy()
    for row, column in np.argwhere(empty):
        silenced[row, column] = ()
    return replace(draft, heard=silenced)


def without_headers(draft: Draft) -> Draft:
    """In a spreadsheet, the lattice takes in the names of the rows and columns, and perhaps their totals."""
    for vertical in (False, True):
        count = len(draft.grid.spans(vertical))
        start = next((line for line in range(count) if not _is_header(draft, vertical, line)), 0)
        totals = count - start > 2 and _is_unshaded(draft, vertical, count - 1)
        draft = draft.lines(vertical, start, count - totals)
    return draft


def is_heatmap(draft: Draft) -> bool:
    """The last word, once text is read. Tiles need numbers in them, or labels and either a bar or more labels."""
    return _is_printed_heatmap(draft) if draft.printed else _is_coloured_heatmap(draft)


def _is_printed_heatmap(draft: Draft) -> bool:
    if draft.bar and draft.labelled_axes == 2:
        return True
    texts = [heard[0] for heard in draft.testimonies if holds_number(heard)]
    credible = sum(text.confidence > SURE or not _RINGS.match(text.text) for text in texts)
    if credible < max(2, FEWEST_CREDIBLE * len(texts)):
        return False
    return bool(draft.bar or (_is_full_of_numbers(draft) and (min(draft.grid.shape) > 1 or _is_one_strip(draft))))


def _is_coloured_heatmap(draft: Draft) -> bool:
    size, worded = draft.heard.size, sum(map(bool, draft.testimonies))
    if size < FEWEST_COLOURS or worded > size / 2 or not _evenly_spaced(draft.grid):
        return False
    if not draft.bar or draft.bar.stepped:
        return draft.labelled_axes == 2 and size >= FEWEST_WITHOUT_BAR and not worded
    if size > FIELD:
        return draft.labelled_axes == 2 or _names_each_line(draft, True) or _names_each_line(draft, False)
    return draft.labelled_axes > 0 or min(draft.grid.shape) > 2


def _is_mosaic(grid: Grid, noise: int) -> bool:
    """With neither numbers nor a bar, it takes flawless equal tiles in more colours than a bar chart has."""
    tiled = min(grid.shape) >= 3 and grid.bare.mean() < 0.55 and grid.flawed.mean() < 0.03 and _even(grid, 0.1)
    return bool(
        tiled and shades_among(grid.colours, noise) >= max(6, max(grid.shape) + 2) and _mottled(grid, noise) >= 0.6
    )


def _is_strip(grid: Grid, noise: int) -> bool:
    """One row or column of equal cells that abut. Bars differ in length and leave a fifth of their room free."""
    abutting = np.diff(grid.rows).sum() * np.diff(grid.columns).sum() > 0.88 * area_of(grid.box)
    tiled = abutting and _even(grid, 0.08) and grid.bare.mean() < 0.3 and not grid.flawed.any()
    return bool(tiled and shades_among(grid.colours, noise) >= min(4, max(3, grid.bare.size)))


def _is_shaded_by_cell(grid: Grid, noise: int) -> bool:
    """A table shades whole rows or columns, or a few cells in one colour."""
    diagonal = grid.shape[0] == grid.shape[1] and not grid.bare.diagonal().any()
    fewest_shades = 2 if diagonal or grid.bare.mean() < 0.4 else 4
    return _mottled(grid, noise) >= 0.3 and shades_among(grid.colours, noise) >= fewest_shades


def _is_full_of_numbers(draft: Draft) -> bool:
    grid, heights = draft.grid, np.diff(draft.grid.rows)
    # Boxes in two or three colours, named Step 1 and Step 2, are a diagram.
    named = sum(heard[0].text[:2].isalpha() for heard in draft.testimonies if heard) > 0.5 * draft.numbered
    # A confusion matrix may name its cells too, but each differently, and it labels both axes.
    distinct = len({heard[0].text for heard in draft.testimonies if heard}) == draft.heard.size
    diagram = named and shades_among(grid.colours, noise=1) <= 3 and not (distinct and draft.labelled_axes == 2)
    return bool(draft.numbered >= 0.5 * (~grid.bare).sum() and heights.max() < 2 * heights.min() and not diagram)


def _is_one_strip(draft: Draft) -> bool:
    """Unlike a group of bars, a lone row or column has a number in nearly every cell, and a label for each."""
    return draft.numbered >= 0.8 * draft.heard.size and _names_each_line(draft, vertical=draft.grid.shape[0] > 1)


def _names_each_line(draft: Draft, vertical: bool) -> bool:
    """Nearly: a label may be missed."""
    return sum(map(bool, draft.labelling(vertical).labels or ())) >= 0.8 * len(draft.grid.spans(vertical))


def _is_header(draft: Draft, vertical: bool, line: int) -> bool:
    heard = [testimony for testimony in draft.lines(vertical, line, line + 1).testimonies if testimony]
    words = {testimony[0].text for testimony in heard if not holds_number(testimony)}
    return len(words) >= max(2, 0.5 * len(heard)) or _is_unshaded(draft, vertical, line)


def _is_unshaded(draft: Draft, vertical: bool, line: int) -> bool:
    """Whether a line's numbers all differ while its colour, unlike that of the other cells, says nothing of them."""
    own = draft.lines(vertical, line, line + 1)
    texts = [testimony[0].text for testimony in own.testimonies if testimony]
    if draft.bar or min(draft.grid.shape) < 3 or len(set(texts)) < max(3, own.heard.size - 1):
        return False
    colours = own.grid.colours.reshape(-1, 3)
    others = np.delete(draft.grid.colours, line, axis=0 if vertical else 1).reshape(-1, 3)
    striped = np.ptp(colours, axis=1).max() <= 3 and np.median(np.ptp(others, axis=1)) > GREY
    shared = (np.abs(others - colours[-1]).max(axis=1) <= 4).mean()
    return bool(striped or (np.ptp(colours, axis=0).max() <= 1 and shared == 0))


def _evenly_spaced(grid: Grid) -> bool:
    """But for a few gaps between groups."""
    steps = [np.diff(spans.mean(axis=1)) for spans in (grid.rows, grid.columns) if len(spans) > 2]
    return all((np.abs(step - np.median(step)) <= 1.5 + 0.04 * step).mean() >= 0.65 for step in steps)


def _remoteness(panel: Box, bar: Box) -> float:
    across = max(bar.left - panel.right, 3 * (panel.left - bar.right), 0)
    down = max(bar.top - panel.bottom, 3 * (panel.top - bar.bottom), 0)
    # A bar stands beside its own panel, not beside the one above or the next.
    return float(across + 5 * down if bar.height > bar.width else 5 * across + down)


def _mottled(grid: Grid, noise: int) -> float:
    """The share of rows whose cells differ in colour, or that of columns, whichever is less."""
    return min(float((np.ptp(grid.colours, axis=axis).max(axis=1) > 2 * noise).mean()) for axis in (0, 1))


def _even(grid: Grid, tolerance: float) -> bool:
    """Whether the cells are of one size, to within that share of it."""
    sizes = (np.diff(spans) for spans in (grid.rows, grid.columns))
    return all(np.ptp(size) <= 2 + tolerance * size.mean() for size in sizes)
