"""The margin on one side of a panel, turned so that every side can be treated like the bottom."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

import cv2
import numpy as np
from numpy.typing import NDArray

from figaudit.extraction.boxes import grown, shifted
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.ink import Floats, Ink, Mask, T, crop, distance, opened, runs, usual_colour
from figaudit.model import Box

# All lengths are in text heights.
DEEPEST_MARGIN, DEEPEST_RIM = 60, 8
# Slanted labels and shared titles reach this far beyond the ends of a panel.
OVERHANG = 30
# Anything that runs straight for this long is a frame, a grid line or a coloured surface.
LONGEST_STROKE = 4.5
# Levels by which text differs from its background, at the least.
FAINTEST_TEXT = 35

Span = tuple[int, int]


class Side(Enum):
    """The value is the direction away from the panel, as (x, y)."""

    LEFT = (-1, 0)
    RIGHT = (1, 0)
    TOP = (0, -1)
    BOTTOM = (0, 1)

    @property
    def vertical(self) -> bool:
        return self in (Side.LEFT, Side.RIGHT)

    def span(self, box: Box) -> Span:
        """The extent of `box` along this side."""
        return (box.top, box.bottom) if self.vertical else (box.left, box.right)

    def edge(self, box: Box) -> int:
        return {Side.LEFT: box.left, Side.RIGHT: box.right, Side.TOP: box.top, Side.BOTTOM: box.bottom}[self]

    def beside(self, box: Box, along: Span, depths: Span) -> Box:
        """The rectangle outside this side of `box`."""
        near, far = sorted(self.edge(box) + sum(self.value) * depth for depth in depths)
        return Box(near, along[0], far, along[1]) if self.vertical else Box(along[0], near, along[1], far)

    def gap(self, box: Box, other: Box) -> int:
        """How far outside this side of `box` the other begins; negative if it does not lie outside."""
        facing = Side((-self.value[0], -self.value[1]))
        return sum(self.value) * (facing.edge(other) - self.edge(box))

    def to_strip(self, array: NDArray[T]) -> NDArray[T]:
        return (array.swapaxes(0, 1) if self.vertical else array)[:: sum(self.value)]

    def from_strip(self, array: NDArray[T]) -> NDArray[T]:
        array = array[:: sum(self.value)]
        return array.swapaxes(0, 1) if self.vertical else array


@dataclass(frozen=True, eq=False)
class Strip:
    """Row 0 touches the panel, and column 0 lies at pixel `origin`. Lines and tick marks have been taken out.

    The first `rim` rows are a frame or annotation strips. A `bounded` strip ends at another panel.
    """

    side: Side
    panel: Box
    origin: int
    ink: Ink
    text: Mask
    ticks: tuple[float, ...]
    unit: float
    rim: int = 0
    bounded: bool = False

    @property
    def span(self) -> Span:
        """The columns that face the panel."""
        start, end = self.side.span(self.panel)
        return start - self.origin, end - self.origin

    def bands(self, along: Span) -> list[Span]:
        """The ranges of depth that hold text between two columns."""
        found = runs(np.any(self.text[:, max(along[0], 0) : along[1]], axis=1), bridge=0.12 * self.unit)
        # A sliver is the rest of a line or of a tick, unless text is close by, as beside an I or a bracket.
        thick = [(start, end) for start, end in found if end - start > 0.3 * self.unit]
        found = [
            (start, end)
            for start, end in found
            if (start, end) in thick or (start > 1 and any(max(start - b, a - end) < 0.5 * self.unit for a, b in thick))
        ]
        if self.bounded and found and not self.ticks and found[0][0] > len(self.ink) - found[0][1] + 0.3 * self.unit:
            return []  # it is nearer to the next panel, whose text it is
        return found

    def box(self, along: Span, depths: Span) -> Box:
        return self.side.beside(self.panel, (along[0] + self.origin, along[1] + self.origin), depths)


def strip_beside(
    canvas: Canvas, panel: Box, side: Side, obstacles: Sequence[Box] = (), depth: float = DEEPEST_MARGIN
) -> Strip:
    """The margin up to `depth` text heights, or up to the first of the `obstacles` that faces the panel."""
    unit = canvas.text_height
    start, end = side.span(panel)
    ahead = [other for other in obstacles if side.gap(panel, other) >= 0]
    facing = [side.gap(panel, other) for other in ahead if side.span(other)[0] < end and side.span(other)[1] > start]
    room = abs(side.edge(canvas.box) - side.edge(panel))
    overhang = round(min(OVERHANG, depth) * unit)
    along = max(0, start - overhang), min(side.span(canvas.box)[1], end + overhang)
    region = side.beside(panel, along, (0, min(room, round(depth * unit), *facing)))
    pixels = crop(canvas.pixels, region)
    if not pixels.size:
        empty = np.zeros((0, along[1] - along[0]), np.float32)
        return Strip(side, panel, along[0], empty, empty > 0, (), unit)

    near = side.to_strip(pixels)[: round(6 * unit), max(start, 0) - along[0] : end - along[0]]
    levels = distance(pixels, usual_colour(near))
    for other in obstacles:
        crop(levels, grown(shifted(other, -region.left, -region.top), 2))[:] = 0
    levels = np.ascontiguousarray(side.to_strip(levels))
    length = round(LONGEST_STROKE * unit) | 1
    ink = (levels - np.maximum(_opened(levels, 1, length), _opened(levels, length, 1))).astype(np.float32)
    facing_columns = slice(max(start, 0) - along[0], end - along[0])
    rim = _rim(levels[:, facing_columns], ink[:, facing_columns], unit)
    if rim:
        # Of the rim, only text is kept, as on a facet's title strip.
        side_length = max(3, round(0.45 * unit)) | 1
        thick = _opened(levels[:rim], side_length, side_length)
        ink[:rim] = np.minimum(ink[:rim], levels[:rim] - thick) if rim > unit else 0
    ticks = _take_ticks(ink, rim, facing_columns, unit)
    strong = ink[:, facing_columns][ink[:, facing_columns] > FAINTEST_TEXT]
    threshold = max(FAINTEST_TEXT, 0.27 * float(np.percentile(strong, 90))) if strong.size else FAINTEST_TEXT
    inside = tuple(tick + along[0] for tick in ticks if start - 2 <= tick + along[0] <= end + 2)
    return Strip(side, panel, along[0], ink, ink > threshold, inside, unit, rim, bounded=len(ink) in facing)


def _centre_of(profile: Floats, run: Span) -> float:
    """The centre of mass of a run, to a fraction of a pixel."""
    start, end = max(run[0] - 1, 0), min(run[1] + 1, len(profile))
    return float(np.average(np.arange(start, end) + 0.5, weights=profile[start:end]))


def _opened(levels: NDArray[np.uint8], height: int, width: int) -> NDArray[np.uint8]:
    return opened(levels, np.ones((height, width), np.uint8))


def _rim(levels: NDArray[np.uint8], ink: Ink, unit: float) -> int:
    """The depth of the frame, backdrop, annotation strips and axis line that lie between the cells and the labels."""
    levels = levels[: round(DEEPEST_RIM * unit)]
    solid = (levels > np.maximum(8, 0.25 * np.median(levels, axis=1, keepdims=True))).mean(axis=1) > 0.85
    ruled = (levels - ink[: len(levels)] > FAINTEST_TEXT).mean(axis=1) > 0.7
    rim = 0
    for start, end in runs(solid | ruled, bridge=0.5 * unit):
        nothing_between = (ink[rim + 2 : start] > FAINTEST_TEXT).sum() < 2 * unit
        if not ((rim == 0 and start <= 0.7 * unit) or (end - start < 0.5 * unit and nothing_between)):
            break
        rim = end
    return rim


def _take_ticks(ink: Ink, rim: int, facing: slice, unit: float) -> list[float]:
    """Erase the thin marks that stick out from the rim, and return their positions."""
    near = ink[rim : rim + round(2.5 * unit)]
    # Cells with borders in the colour of the paper end short of their ticks.
    reach = round(2 + 0.2 * unit)
    if not near[:reach, facing].any():
        return []
    marks = near > max(10, 0.3 * float(near[:reach, facing].max()))
    left, top, width, height, _ = cv2.connectedComponentsWithStats(marks.astype(np.uint8))[2][1:].T
    thin = max(3, 0.35 * unit)
    first = (top < reach) & (left + width >= facing.start - 2) & (left <= facing.stop + 2) & (height > 1)
    free = first & (width <= thin)
    if not free.any() or free.sum() < 0.4 * first.sum() or np.median(top[free]) > np.median(top[first]) + 1:
        return []
    start, end = int(np.median(top[free])), int(np.median((top + height)[free]))
    # Ticks that run into their labels are as thin and as long as the free ones.
    profile = near[start : start + 2].min(axis=0)
    spots = [spot for spot in runs(np.all(marks[start : start + 2], axis=0)) if spot[1] - spot[0] <= thin]
    for a, b in spots:
        near[: end + 1, max(a - 1, 0) : b + 1] = 0
    for x, wide, bottom in zip(left[free], width[free], (top + height)[free], strict=True):
        near[: bottom + 1, max(x - 1, 0) : x + wide + 1] = 0
    return [_centre_of(profile, spot) for spot in spots]
