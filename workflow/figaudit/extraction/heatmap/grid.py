"""A lattice of cells with the colour of each."""

import itertools
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from figaudit.extraction.ink import Floats, Mask
from figaudit.model import Box

# Levels by which two colours differ at a glance, and by which the channels of a grey, such as a mask's, do not.
DISTINCT, GREY = 20, 18


@dataclass(frozen=True, eq=False)
class Grid:
    """`rows` and `columns` hold the start and end of each, in pixels. The other arrays are rows by columns.

    A cell is `flawed` if an edge crosses it or it is of no one colour. Where `discs` is set, the colour is that of
    a disc in the middle of the cell, as corrplot draws it. A `ticked` grid has a tick at every row and column.
    """

    rows: Floats
    columns: Floats
    colours: Floats
    printed: Mask
    flawed: Mask
    papers: Floats
    discs: bool
    ticked: bool = False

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
                # Labels on the diagonal pass for small discs.
                empty = bare[beyond > 1].mean() > 0.8 if self.discs else bare[beyond > 0].all()
                if empty and bare[beyond < 0].mean() < 0.3:
                    return np.asarray((beyond > 0) | ((beyond == 0) & bare[beyond == 0].all()))
        return np.zeros(self.shape, bool)

    def spans(self, vertical: bool) -> Floats:
        return self.rows if vertical else self.columns

    def part(self, rows: slice = slice(None), columns: slice = slice(None)) -> "Grid":
        cells = {name: getattr(self, name)[rows, columns] for name in ("colours", "printed", "flawed")}
        return replace(self, rows=self.rows[rows], columns=self.columns[columns], **cells)

    def lines(self, vertical: bool, start: int, end: int) -> "Grid":
        """Some of the rows, or some of the columns."""
        return self.part(rows=slice(start, end)) if vertical else self.part(columns=slice(start, end))


def shades_among(colours: Floats, noise: int) -> int:
    """How many colours there are that differ by more than noise."""
    return len(np.unique(colours.reshape(-1, 3) // (2 * noise), axis=0))
