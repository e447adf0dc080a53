"""The margin on one side of a panel, turned so that every side can be treated like the bottom."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

import cv2
import numpy as np
from numpy.typing import NDArray

from figaudit.extraction.canvas import Canvas
from figaudit.extraction.ink import Floats, Ink, Mask, T, crop, distance, runs, usual_colour
from figaudit.model import Box

# All lengths are in text heights.
DEEPEST_MARGIN = 60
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
    """Row 0 touches the panel, and column 0 lies at pixel `origin`. Lines and tick marks have been taken out."""

    side: Side
    panel: Box
    origin: int
    ink: Ink
    text: Mask
    ticks: tuple[float, ...]
    unit: float

    @property
    def span(self) -> Span:
        """The columns that face the panel."""
        start, end = self.side.span(self.panel)
        return start - self.origin, end - self.origin

    def bands(self, along: Span) -> list[Span]:
        """The ranges of depth that hold text between two columns."""
        found = runs(self.text[:, max(along[0], 0) : along[1]].any(axis=1), bridge=0.12 * self.unit)
        return [(start, end) for start, end in found if end - start > max(1, 0.15 * self.unit) or start > self.unit]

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
        left, top = other.left - region.left, other.top - region.top
        crop(levels, Box(left - 2, top - 2, left + other.width + 2, top + other.height + 2))[:] = 0
    levels = np.ascontiguousarray(side.to_strip(levels))
    across, outward = _straight(levels, round(LONGEST_STROKE * unit))
    ink = (levels - np.maximum(across, outward)).astype(np.float32)
    facing_columns = slice(max(start, 0) - along[0], end - along[0])
    rim = _rim(across[:, facing_columns], unit)
    ink[:rim] = 0
    ticks = _take_ticks(ink, rim, unit)
    strong = ink[:, facing_columns][ink[:, facing_columns] > FAINTEST_TEXT]
    threshold = max(FAINTEST_TEXT, 0.27 * float(np.percentile(strong, 90))) if strong.size else FAINTEST_TEXT
    inside = tuple(tick + along[0] for tick in ticks if start - 2 <= tick + along[0] <= end + 2)
    return Strip(side, panel, along[0], ink, ink > threshold, inside, unit)


def centre_of(profile: Floats, run: Span) -> float:
    """The centre of mass of a run, to a fraction of a pixel."""
    start, end = max(run[0] - 1, 0), min(run[1] + 1, len(profile))
    return float(np.average(np.arange(start, end) + 0.5, weights=profile[start:end]))


def _straight(levels: NDArray[np.uint8], length: int) -> list[NDArray[np.uint8]]:
    """What runs on for `length` pixels along the panel, and what does so away from it."""
    kernels = (np.ones((1, length | 1), np.uint8), np.ones((length | 1, 1), np.uint8))
    return [
        np.asarray(cv2.morphologyEx(levels, cv2.MORPH_OPEN, kernel, borderValue=(0,)), np.uint8) for kernel in kernels
    ]


def _rim(across: NDArray[np.uint8], unit: float) -> int:
    """The depth of the frame, backdrop and annotation strips that lie between the cells and the labels."""
    solid = runs((across > 6).mean(axis=1) > 0.8, bridge=0.5 * unit)
    return solid[0][1] if solid and solid[0][0] <= 0.7 * unit and solid[0][1] - solid[0][0] < 1.5 * unit else 0


def _take_ticks(ink: Ink, rim: int, unit: float) -> list[float]:
    """Erase the thin marks that stick out from the rim, all equally far, and return their positions."""
    thin = max(3, 0.35 * unit)
    for first in range(rim, min(rim + 3, len(ink) - 1)):
        profile = ink[first : first + 2].min(axis=0)
        marks = runs(profile > max(10, 0.3 * profile.max()))
        spots = [mark for mark in marks if mark[1] - mark[0] <= thin]
        if spots and len(spots) >= 0.7 * len(marks):
            break
    else:
        return []
    positions = [centre_of(profile, spot) for spot in spots]
    columns = np.array([spot[0] + int(profile[spot[0] : spot[1]].argmax()) for spot in spots])
    present = ink[first:, columns] > 0.4 * profile[columns]
    lengths = np.where(present.all(axis=0), len(present), present.argmin(axis=0))
    # A logarithmic axis has long and short ticks; a tick that runs into its label seems longer than any.
    longest = max(round(0.6 * unit), int(np.median(lengths)))
    for (start, end), length in zip(spots, lengths.tolist(), strict=True):
        ink[: first + (length if length <= longest else int(np.median(lengths))) + 1, max(start - 1, 0) : end + 1] = 0
    return positions
