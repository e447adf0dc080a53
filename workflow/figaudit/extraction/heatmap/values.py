"""A heatmap's cells: printed numbers checked against their colours, and estimates where nothing is printed."""

import math
import statistics
from dataclasses import replace

import numpy as np

from figaudit.extraction.cells import settle
from figaudit.extraction.heatmap.colourbar import ColourBar, Estimate
from figaudit.extraction.heatmap.grid import DISTINCT, GREY, Grid
from figaudit.extraction.heatmap.palette import FAITHFUL, ColourWitness, colour_witness, is_relative
from figaudit.extraction.heatmap.panels import Draft
from figaudit.extraction.ink import Floats
from figaudit.model import Box, Cell, Status

COLOUR = "colour"
# In digits this many pixels high, a point or a minus sign may be a single pixel that touches them.
SMALL_PRINT = 7


def printed_cells(draft: Draft, noise: int) -> list[Cell]:
    grid, bar, testimonies = draft.grid, draft.bar, draft.testimonies
    colours = grid.colours.reshape(-1, 3)
    cells = settle(testimonies, grid.boxes)
    slacks = [cell.high - cell.value for cell in cells if cell.high is not None and cell.value is not None]
    if witness := colour_witness([cell.value for cell in cells], colours, statistics.median(slacks or [0]), bar, noise):
        checked = settle(
            testimonies, grid.boxes, witness.opinion, small_print=draft.print_height <= SMALL_PRINT + noise
        )
        values = [cell.value for cell in checked]
        opposed = False in witness.opinions(values)
        excused = opposed and is_relative(np.array(values, float).reshape(grid.shape), colours, noise)
        if witness.agreement(values) >= FAITHFUL and not excused:
            cells = [_with_colour(cell, index, witness) for index, cell in enumerate(checked)]
    numbered = colours[[cell.value is not None for cell in cells]]
    return [
        _from_colour(colour, box, bar) if not heard and _stands_for_a_value(colour, grid, numbered, bar) else cell
        for cell, heard, colour, box in zip(cells, testimonies, colours, grid.boxes, strict=True)
    ]


def coloured_cells(grid: Grid, bar: ColourBar | None) -> list[Cell]:
    """The cells of a heatmap that prints no numbers."""
    colours = grid.colours.reshape(-1, 3)
    masked = grid.masked_triangle.ravel()
    if not grid.discs:
        # Paper or a backdrop shows through masked cells, but white or grey may also be a colour of the bar.
        pale = grid.bare.ravel() | (np.ptp(colours, axis=1) <= GREY)
        masked |= pale & ~bar.holds(colours, exactly=True) if bar else grid.bare.ravel()
    return [
        Cell(box=box) if blank else _from_colour(colour, box, bar)
        for colour, box, blank in zip(colours, grid.boxes, masked, strict=True)
    ]


def _with_colour(cell: Cell, index: int, witness: ColourWitness) -> Cell:
    agrees = None if cell.value is None else witness.opinion(index, cell.value)
    if agrees is False:
        note = f"The cell prints {cell.text}, but its colour stands for {witness.describe(index)}."
        return replace(cell, status=Status.CONFLICT, note=note)
    return replace(cell, witnesses=(*cell.witnesses, COLOUR)) if agrees else cell


def _stands_for_a_value(colour: Floats, grid: Grid, numbered: Floats, bar: ColourBar | None) -> bool:
    """Whether a cell without print, among cells with print, is coloured like them."""
    contrast = np.abs(colour - grid.papers).max(axis=1).min()
    if contrast <= 2 or (not grid.discs and (np.ptp(colour) <= GREY or contrast <= DISTINCT)):
        return False
    if bar:
        return bool(bar.holds(colour[None], exactly=True)[0])
    return bool(np.abs(numbered - colour).max(axis=1).min(initial=255) <= DISTINCT)


def _from_colour(colour: Floats, box: Box, bar: ColourBar | None) -> Cell:
    if bar is None or not bar.ticks:
        return Cell(Status.UNREADABLE, box=box, note="No number is printed, and there is no colour bar with numbers.")
    estimate = bar.estimate(colour)
    if estimate is None:
        return Cell(Status.UNREADABLE, box=box, note="No number is printed, and the colour is not on the colour bar.")
    value, low, high = _rounded(estimate)
    return Cell(Status.ESTIMATED, value, None, low, high, box, (COLOUR,))


def _rounded(estimate: Estimate) -> Estimate:
    """One digit more than the interval is wide, with its ends rounded outwards."""
    value, low, high = estimate
    width = min((abs(end - value) for end in (low, high) if end is not None and end != value), default=abs(value) or 1)
    digits = 1 - math.floor(math.log10(width))
    step = 10.0**-digits
    return Estimate(
        round(value, digits) + 0.0,
        None if low is None else round(math.floor(min(low, value) / step) * step, digits),
        None if high is None else round(math.ceil(max(high, value) / step) * step, digits),
    )
