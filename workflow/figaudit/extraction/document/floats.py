"""Which part of a page belongs to which caption.

A region starts at the piece nearest to its caption and takes in its neighbours, the nearest first, for as long as it
stays clear of running text, captions and other regions. Distances are in ems of the body's type.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from itertools import filterfalse, zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from figaudit.extraction.boxes import around, grown, holds, overlap
from figaudit.extraction.document.blocks import Block
from figaudit.extraction.document.layout import Layout, is_rule
from figaudit.model import Box

# A graphic joins a region from far away; a word or a rule only from near by, lest a formula or a footnote does.
GRAPHIC_REACH, SCRAP_REACH = 7, 1.8
# Sideways, anything is reached from further: the columns of a table without rules.
SIDEWAYS_REACH = 12
# Graphics that spread this far both ways make a drawing.
DRAWING = 2.5
# It takes this many words to make a table.
FEWEST_CELLS = 6
# A caption with something on both sides takes the less likely side only if that is this many times nearer.
HABIT = 4
# A gap to the side counts this many times less than one straight above. None counts as less than this, or 0 would
# outweigh every habit.
ASIDE, NEAREST = 4, 0.1
# A picture without a caption is at least this large both ways. Logos and formulas are smaller.
SMALLEST_UNCAPTIONED = 8
# A page with fewer lines of running text than this, and no caption, is one picture with its titles and notes.
PAGE_OF_PROSE = 6
# Boxes of neighbouring lines may overlap by this many pixels.
TOUCH = 2
# Pixels of paper around a region.
MARGIN = 8

Edges = NDArray[np.int_]
"""Boxes as rows of an array."""


class Side(Enum):
    """Where a region lies, seen from its caption."""

    ABOVE = auto()
    BELOW = auto()
    BESIDE = auto()


class Float(NamedTuple):
    """A figure or table. It has no box if nothing but running text lies next to its caption."""

    box: Box | None
    caption: Block | None


class _Option(NamedTuple):
    """A side that a caption may belong to: the nearest piece, its distance, and what it would grow into alone."""

    seed: Box
    gap: float
    region: Box


Options = Mapping[Block, Mapping[Side, _Option]]


def floats_of(layouts: Sequence[Layout]) -> list[list[Float]]:
    """The figures and tables of each page."""
    pages = [_Pieces(layout) for layout in layouts]
    options = [{caption: page.options(caption) for caption in page.layout.captions} for page in pages]
    habits = Counter(
        (caption.of_table, next(iter(sides))) for page in options for caption, sides in page.items() if len(sides) == 1
    )
    habits[False, Side.ABOVE] += 2  # nearly every publisher sets a figure above its caption
    found = []
    for page, choices in zip(pages, options, strict=True):
        seeds = {caption: _choose(caption, choices, habits).seed for caption, sides in choices.items() if sides}
        regions = dict(zip(seeds, page.grow(list(seeds.values())), strict=True))
        others = page.uncaptioned(list(regions.values()), alone=len(pages) == 1)
        boxes = [*map(regions.get, choices), *others]
        found.append([Float(box and page.padded(box), caption) for box, caption in zip_longest(boxes, choices)])
    return found


def _choose(caption: Block, options: Options, habits: Counter[tuple[bool, Side]]) -> _Option:
    """The nearer side, leaning to the document's habit and away from what another caption cannot do without."""
    sides = options[caption]
    needed = [option.seed for other in options.values() if len(other) == 1 for option in other.values()]

    def cost(side: Side) -> float:
        unusual = any(habits[caption.of_table, side] < habits[caption.of_table, other] for other in sides)
        contested = any(overlap(sides[side].region, seed) for seed in needed)
        return sides[side].gap * (HABIT if unusual else 1) * (HABIT if contested else 1)

    return sides[min(sides, key=cost)]


class _Pieces:
    """The graphics and scraps of text on one page."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._text = [*(line.box for block in layout.prose for line in block.lines), *(c.box for c in layout.captions)]
        self._walls = _edges(grown(box, -TOUCH) for box in self._text)
        # Underlines, fraction bars and the frames of boxed text are part of that text.
        self._graphics = [box for box in layout.graphics if self._is_clear(box)]
        self._boxes = [*self._graphics, *(line.box for line in layout.scraps)]
        self._edges = _edges(self._boxes)
        far = [not is_rule(box) and max(box.width, box.height) >= layout.em for box in self._graphics]
        self._is_far_reached = np.array(far + [False] * len(layout.scraps), bool)

    def options(self, caption: Block) -> dict[Side, _Option]:
        """The sides on which lies whatever looks most like the caption's subject."""
        for sides in ((Side.ABOVE, Side.BELOW), (Side.BESIDE,)):
            options = {side: option for side in sides if (option := self._option(caption.box, side))}
            worth = {side: self._worth(option.region, caption.of_table) for side, option in options.items()}
            if best := max(worth.values(), default=0):
                return {side: option for side, option in options.items() if worth[side] == best}
        return {}

    def grow(self, seeds: Sequence[Box], taken: Sequence[Box] = ()) -> list[Box]:
        """Grow all regions at once, so that two that meet part at the widest gap between them."""
        regions = list(seeds)
        tried = np.zeros((len(regions), len(self._boxes)), bool)
        costs = np.array([self._costs(region) for region in regions])
        while tried.size and np.isfinite(costs).any():
            index, piece = divmod(int(costs.argmin()), len(self._boxes))
            tried[index, piece], costs[index, piece] = True, np.inf
            wider = around((regions[index], self._boxes[piece]))
            if self._is_clear(wider, (*taken, *regions[:index], *regions[index + 1 :])):
                regions[index] = wider
                costs[index] = np.where(tried[index], np.inf, self._costs(wider))
        return regions

    def uncaptioned(self, taken: Sequence[Box], alone: bool) -> list[Box]:
        """The pictures that no caption claims. `alone` says that this is the document's only page."""
        drawings = [box for box in self._graphics if self._is_large(box, SMALLEST_UNCAPTIONED)]
        is_one_picture = len(self._text) < PAGE_OF_PROSE if drawings else alone and len(self._boxes) >= FEWEST_CELLS
        if is_one_picture and not taken:
            return [around([*self.layout.graphics, *self._boxes, *self._text])]
        found: list[Box] = []
        for drawing in sorted(drawings, key=lambda box: (box.top, box.left)):
            if self._is_clear(drawing, (*taken, *found)):
                found += self.grow([drawing], (*taken, *found))
        return found

    def padded(self, region: Box) -> Box:
        """With a margin of paper, on each side as wide as the text beyond it allows."""
        for side, outwards in zip(Box._fields, (-1, -1, 1, 1), strict=True):
            for _ in range(MARGIN):
                wider = region._replace(**{side: getattr(region, side) + outwards})
                if not _overlapping(self._walls, grown(wider, 2 * TOUCH)).any():
                    region = wider
        return region

    def _option(self, caption: Box, side: Side) -> _Option | None:
        """Start from the nearest piece on that side, with no text in between."""
        across, down = self._gaps(caption)
        if side is Side.BESIDE:
            facing, gaps = (down == 0) & (across > 0), across
        else:
            above, below = self._edges[:, 3] <= caption.top + TOUCH, self._edges[:, 1] >= caption.bottom - TOUCH
            # A short caption at the margin may face nothing but the white beside a centred figure.
            facing, gaps = above if side is Side.ABOVE else below, down + across / ASIDE
        walls = self._walls[~_overlapping(self._walls, caption)]
        for piece in sorted(
            np.flatnonzero(facing & (gaps < GRAPHIC_REACH)), key=lambda piece: (across[piece] > 0, gaps[piece])
        ):
            seed = self._boxes[piece]
            if not _overlapping(walls, around((_nearest_part(caption, seed), seed))).any():
                return _Option(seed, max(float(gaps[piece]), NEAREST), self.grow([seed])[0])
        return None

    def _worth(self, region: Box, of_table: bool) -> int:
        """2 if the region looks like what its caption promises, 1 if like any figure or table, else 0."""
        graphics = [box for box in self._graphics if holds(region, box.centre)]
        rules, marks = list(filter(is_rule, graphics)), list(filterfalse(is_rule, graphics))
        words = [token for line in self.layout.scraps if holds(region, line.box.centre) for token in line.tokens]
        drawn = bool(marks) and self._is_large(around(marks), DRAWING)
        ruled = sum(3 * rule.width > region.width for rule in rules) > 1
        numeric = 3 * sum(word.is_number for word in words) > len(words)
        has_cells = len(words) >= FEWEST_CELLS
        if (has_cells and (ruled or drawn or numeric)) if of_table else drawn:
            return 2
        return int(drawn or (has_cells and self._is_large(region, DRAWING)))

    def _costs(self, region: Box) -> NDArray[np.floating]:
        """How readily each piece joins the region; infinite if it is out of reach or inside already."""
        across, down = self._gaps(region)
        reach = np.where(self._is_far_reached, GRAPHIC_REACH, SCRAP_REACH)
        near = np.where(down == 0, across < SIDEWAYS_REACH, np.maximum(across, down) < reach)
        inside = (self._edges[:, :2] >= region[:2]).all(axis=1) & (self._edges[:, 2:] <= region[2:]).all(axis=1)
        # What lies straight above or below comes first: a neighbouring column has a caption of its own.
        return np.where(near & ~inside, down + np.where(across > 0, GRAPHIC_REACH + across, 0), np.inf)

    def _gaps(self, box: Box) -> tuple[NDArray[np.floating], NDArray[np.floating]]:
        """From the box to each piece, across and down."""
        gaps = np.maximum(self._edges[:, :2] - box[2:], box[:2] - self._edges[:, 2:]).clip(0) / self.layout.em
        return gaps[:, 0], gaps[:, 1]

    def _is_clear(self, box: Box, others: Iterable[Box] = ()) -> bool:
        return not _overlapping(self._walls, box).any() and not any(overlap(box, other) for other in others)

    def _is_large(self, box: Box, ems: float) -> bool:
        return min(box.width, box.height) >= ems * self.layout.em


def _edges(boxes: Iterable[Box]) -> Edges:
    return np.array(list(boxes), dtype=int).reshape(-1, 4)


def _overlapping(edges: Edges, box: Box) -> NDArray[np.bool_]:
    return np.asarray((edges[:, :2] < box[2:]).all(axis=1) & (edges[:, 2:] > box[:2]).all(axis=1))


def _nearest_part(box: Box, other: Box) -> Box:
    """The point of `box` nearest to the centre of `other`."""
    x, y = np.clip(other.centre, box[:2], box[2:]).astype(int).tolist()
    return Box(x, y, x, y)
