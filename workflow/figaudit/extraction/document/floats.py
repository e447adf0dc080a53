"""Which part of a page belongs to which caption.

A region starts at the piece nearest to its caption and takes in its neighbours, the nearest first, for as long as it
stays clear of running text, captions and other regions. Distances are in ems of the body's type.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from figaudit.extraction.boxes import around, grown, holds, overlap
from figaudit.extraction.document.blocks import Block
from figaudit.extraction.document.layout import Layout, is_rule
from figaudit.model import Box

# A graphic this large both ways is a drawing. It joins a region from far away, and a word or a rule only from near by.
DRAWING, DRAWING_REACH, SCRAP_REACH = 2.5, 7, 1.5
# Sideways, words are reached from further: the columns of a table without rules.
SIDEWAYS_REACH = 12
# With no graphic at all, it takes this many scraps of text to make a table.
FEWEST_CELLS = 6
# A caption with something on both sides takes the unusual side only if that is this many times nearer.
HABIT = 4
# A picture without a caption is at least this large both ways. Logos and formulas are smaller.
SMALLEST_UNCAPTIONED = 8
# A page with fewer lines of running text than this, and no caption, is one picture with its titles and notes.
PAGE_OF_PROSE = 6


class Side(Enum):
    """Where a region lies, seen from its caption."""

    ABOVE = auto()
    BELOW = auto()
    BESIDE = auto()


class Float(NamedTuple):
    box: Box
    caption: Block | None


class _Seed(NamedTuple):
    box: Box
    gap: int


def floats_of(layouts: Sequence[Layout]) -> list[list[Float]]:
    """The figures and tables of each page, top to bottom."""
    pages = [_Pieces(layout) for layout in layouts]
    options = [{caption: page.seeds(caption) for caption in page.layout.captions} for page in pages]
    votes = Counter(
        (_is_table(caption), *seeds) for page in options for caption, seeds in page.items() if len(seeds) == 1
    )
    votes[False, Side.ABOVE] += 1  # nearly every publisher sets a figure above its caption

    def choose(caption: Block, seeds: dict[Side, _Seed]) -> Box:
        def cost(side: Side) -> int:
            usual = all(votes[_is_table(caption), side] >= votes[_is_table(caption), other] for other in seeds)
            return seeds[side].gap * (1 if usual else HABIT)

        return seeds[min(seeds, key=cost)].box

    found = []
    for page, seeds in zip(pages, options, strict=True):
        chosen = {caption: choose(caption, sides) for caption, sides in seeds.items() if sides}
        floats = list(map(Float, page.grow(list(chosen.values())), chosen))
        floats += [Float(box, None) for box in page.uncaptioned([box for box, _ in floats], alone=len(pages) == 1)]
        found.append(sorted(floats, key=lambda one: (one.box.top // (4 * page.layout.em), one.box.left)))
    return found


def _is_table(caption: Block) -> bool:
    return caption.label is not None and caption.label.is_table


class _Pieces:
    """The graphics and scraps of text on one page."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._walls = [grown(block.box, -2) for block in (*layout.prose, *layout.captions)]
        # Underlines, fraction bars and the frames of boxed text are part of that text.
        self._graphics = [box for box in layout.graphics if self._is_clear(box)]
        self._boxes = [*self._graphics, *(line.box for line in layout.scraps)]
        self._edges = np.array(self._boxes, dtype=int).reshape(-1, 4)
        self._is_drawing = np.array(
            [self._is_large(box, DRAWING) for box in self._graphics] + [False] * len(layout.scraps), bool
        )

    def seeds(self, caption: Block) -> dict[Side, _Seed]:
        """For each side on which something worth the caption lies, where its region starts."""
        for sides in ((Side.ABOVE, Side.BELOW), (Side.BESIDE,)):
            seeds = {side: seed for side in sides if (seed := self._seed(caption.box, side))}
            regions = {side: self.grow([seed.box])[0] for side, seed in seeds.items()}
            worth = {side: self._worth(region, _is_table(caption)) for side, region in regions.items()}
            if best := max(worth.values(), default=0):
                return {side: seed for side, seed in seeds.items() if worth[side] == best}
        return {}

    def grow(self, seeds: Sequence[Box], taken: Sequence[Box] = ()) -> list[Box]:
        """Grow all regions at once, so that two that meet part at the widest gap between them."""
        regions = list(seeds)
        refused = np.zeros((len(regions), len(self._boxes)), bool)
        while refused.size:
            costs = np.where(refused, np.inf, [self._costs(region) for region in regions])
            index, piece = np.unravel_index(costs.argmin(), costs.shape)
            if np.isinf(costs[index, piece]):
                break
            wider = around((regions[index], self._boxes[piece]))
            if self._is_clear(wider, (*taken, *regions[:index], *regions[index + 1 :])):
                regions[index] = wider
            refused[index, piece] = True
        return regions

    def uncaptioned(self, taken: Sequence[Box], alone: bool) -> list[Box]:
        """The pictures that no caption claims. `alone` says that this is the document's only page."""
        drawings = [box for box in self._graphics if self._is_large(box, SMALLEST_UNCAPTIONED)]
        if not taken and (alone or drawings) and sum(len(block.lines) for block in self.layout.prose) < PAGE_OF_PROSE:
            everything = [*self.layout.graphics, *self._boxes, *self._walls]
            return [around(everything)] if everything else []
        found: list[Box] = []
        for drawing in drawings:
            if self._is_clear(drawing, (*taken, *found)):
                found += self.grow([drawing], (*taken, *found))
        return found

    def _seed(self, caption: Box, side: Side) -> _Seed | None:
        """The nearest piece on that side, with nothing in between."""
        left, top, right, bottom = self._edges.T
        across, down = self._gaps(caption)
        reach = DRAWING_REACH * self.layout.em
        if side is Side.BESIDE:
            facing, gaps = (down == 0) & self._is_drawing, across
        else:
            # A short caption at the margin may face nothing but the white beside a centred figure.
            facing = bottom <= caption.top + 2 if side is Side.ABOVE else top >= caption.bottom - 2
            gaps = down + across / 4
        for piece in sorted(np.flatnonzero(facing & (gaps < reach)), key=lambda piece: gaps[piece]):
            between = around((caption, self._boxes[piece]))
            if not any(overlap(between, wall) for wall in self._walls if not holds(caption, wall.centre)):
                return _Seed(self._boxes[piece], max(int(gaps[piece]), 1))
        return None

    def _worth(self, region: Box, is_table: bool) -> int:
        """2 if the region looks like what its caption promises, 1 if like any figure or table, else 0."""
        graphics = [box for box in self._graphics if holds(region, box.centre)]
        cells = sum(len(line.tokens) for line in self.layout.scraps if holds(region, line.box.centre))
        drawn = any(self._is_large(box, DRAWING) for box in graphics)
        ruled = sum(is_rule(box) and 2 * box.width > region.width for box in graphics) > 1
        if (is_table and cells >= FEWEST_CELLS and (ruled or drawn)) or (not is_table and drawn):
            return 2
        return int(drawn or (cells >= FEWEST_CELLS and region.height > DRAWING * self.layout.em))

    def _costs(self, region: Box) -> NDArray[np.floating]:
        """How readily each piece joins the region; infinite if it is out of reach or inside already."""
        across, down = (gap / self.layout.em for gap in self._gaps(region))
        near = np.where(down == 0, across < SIDEWAYS_REACH, np.maximum(across, down) < SCRAP_REACH)
        near |= self._is_drawing & (np.maximum(across, down) < DRAWING_REACH)
        inside = (self._edges[:, :2] >= region[:2]).all(axis=1) & (self._edges[:, 2:] <= region[2:]).all(axis=1)
        # What lies straight above or below comes first: a neighbouring column has a caption of its own.
        return np.where(near & ~inside, down + np.where(across > 0, DRAWING_REACH + across, 0), np.inf)

    def _gaps(self, box: Box) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
        left, top, right, bottom = self._edges.T
        return np.maximum(left - box.right, box.left - right).clip(0), np.maximum(
            top - box.bottom, box.top - bottom
        ).clip(0)

    def _is_clear(self, box: Box, others: Iterable[Box] = ()) -> bool:
        return not any(overlap(box, wall) for wall in (*self._walls, *others))

    def _is_large(self, box: Box, ems: float) -> bool:
        return min(box.width, box.height) >= ems * self.layout.em
