"""Finding colour bars, calibrating them from their labels, and looking colours up in them."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from figaudit.extraction.boxes import overlap, scaled
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.heatmap.blocks import NARROW_GAP, WIDE_GAP, area_of, blocks
from figaudit.extraction.heatmap.surface import Surface
from figaudit.extraction.ink import Floats, Mask, Pixels, crop, runs
from figaudit.extraction.labels import Side, paragraphs_beside, read_margin
from figaudit.extraction.notation import tidy
from figaudit.extraction.scale import TICK_TOLERANCE, Tick, fit_axis, tick_values
from figaudit.model import Box, Scale

# In text heights.
SHORTEST_BAR, THICKEST_STEPPED_BAR = 3, 4.5
# As a share of the bar's length.
LONGEST_TIP = 0.12
# A colour within this many levels of the bar, noise apart, is on it.
ON_THE_BAR = 9
# Pixels by which ticks and colours may be displaced against each other, since both are snapped to whole pixels.
SNAPPING = 1.0
# Colour maps are tables of 256 colours.
TABLE_STEP = 1 / 256
COMMON_FACTOR = re.compile(r"(?:[1l]e|[x×] ?10\^?) ?(-?\d{1,2})(?![\d.])")
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")


class Estimate(NamedTuple):
    """None is an open end: the colour at the end of a bar also stands for everything beyond it."""

    value: float
    low: float | None
    high: float | None


@dataclass(frozen=True, eq=False)
class ColourBar:
    """`colours[i]` lies at pixel `start + i` along the bar. `ticks` is empty unless the labels could be read."""

    box: Box
    start: int
    colours: Floats
    noise: int
    ticks: tuple[Tick, ...] = ()
    logarithmic: bool = False
    error: float = 0
    side: Side | None = None
    depth: int = 0

    @property
    def stepped(self) -> bool:
        return not _gradual(self.colours)

    @property
    def scale(self) -> Scale | None:
        if not self.ticks:
            return None
        values = sorted(value for _, value in self.ticks)
        low, high = sorted(self._end(index) for index in (0, len(self.colours)))
        return Scale(float(f"{low:.4g}"), float(f"{high:.4g}"), tuple(values))

    def holds(self, colours: Floats, exactly: bool = False) -> Mask:
        """Whether each of n colours is on the bar: roughly, or so exactly that it cannot be a backdrop."""
        stride = 1 + len(self.colours) // 600
        misses = np.abs(colours[:, None] - self.colours[::stride]).max(axis=2).min(axis=1)
        return np.asarray(misses <= self._tolerance - (ON_THE_BAR - 1 if exactly else 0))

    def estimate(self, colour: Floats) -> Estimate | None:
        """The values that a colour can stand for; None if it is not on the bar or the bar has no numbers."""
        misses = np.linalg.norm(self.colours - colour, axis=1)
        if not self.ticks or np.abs(self.colours[misses.argmin()] - colour).max() > self._tolerance:
            return None
        best = runs(misses <= misses.min() + 0.5 * self.noise)
        start, end = next(run for run in best if run[0] <= misses.argmin() < run[1])
        possible = np.flatnonzero(misses <= 1.3 * misses.min() + 1.5 * self.noise)
        slack = SNAPPING + self.error + TABLE_STEP * len(self.colours)
        first = None if possible[0] <= 1 else self._value(possible[0] - slack)
        last = None if possible[-1] >= len(self.colours) - 2 else self._value(possible[-1] + 1 + slack)
        low, high = (first, last) if self.ticks[0][1] < self.ticks[-1][1] else (last, first)
        narrow = end - start <= 0.02 * len(self.colours) + 2
        at_end = 0 if start == 0 else end if end == len(self.colours) else None
        value = self._end(at_end) if narrow and at_end is not None else self._value((start + end) / 2)
        return Estimate(value, low, high)

    @cached_property
    def _tolerance(self) -> float:
        return ON_THE_BAR + 2 * self.noise + float(np.percentile(_changes(self.colours), 75))

    def _value(self, index: float) -> float:
        """Linear from tick to tick, and beyond the outermost ones."""
        pixels, values = np.array(self.ticks).T
        levels = np.log10(values) if self.logarithmic else values
        at = int(np.clip(np.searchsorted(pixels, self.start + index), 1, len(pixels) - 1))
        slope = (levels[at] - levels[at - 1]) / (pixels[at] - pixels[at - 1])
        level = float(levels[at] + slope * (self.start + index - pixels[at]))
        return 10**level if self.logarithmic else level

    def _end(self, index: int) -> float:
        """The value at an end of the bar, which is that of a tick if one lies there."""
        pixel, value = min(self.ticks, key=lambda tick: abs(tick[0] - self.start - index))
        return value if abs(pixel - self.start - index) <= 1.5 * SNAPPING + self.error else self._value(index)


def find_bars(surface: Surface, areas: Sequence[Pixels]) -> list[Box]:
    """The blocks whose colour changes along one direction only, in pixels of the surface."""
    found: list[Box] = []
    largest = max((area_of(box) for area in areas for box in blocks(area, WIDE_GAP * surface.unit)), default=0)
    # A gap must be bridged where a bar passes through white, and must not be where it stands close to its panel.
    for gap, area in itertools.product((NARROW_GAP, 0), reversed(areas)):
        for box in blocks(area, gap * surface.unit):
            if area_of(box) < 0.4 * largest and not any(overlap(box, bar) for bar in found) and _is_bar(surface, box):
                found.append(box)
    return found


def read_bar(canvas: Canvas, surface: Surface, found: Box, obstacles: Sequence[Box]) -> ColourBar:
    """Sample the bar's own colours, and calibrate them from the labels on whichever side has numbers."""
    box = _tightened(canvas.pixels, scaled(found, surface.factor))
    vertical = box.height > box.width
    pixels = _lengthwise(canvas.pixels, box)
    first, last = _body(pixels, surface)
    colours = _without_frame(_middle_colours(pixels[first:last]), surface.factor)
    bar = ColourBar(box, (box.top if vertical else box.left) + first, colours, surface.noise)
    for side in (Side.RIGHT, Side.LEFT) if vertical else (Side.BOTTOM, Side.TOP):
        margin = read_margin(canvas, box, side, obstacles=obstacles)
        labels = [(pixel, text) for pixel, text in margin.ticks if pixel > bar.start - canvas.text_height]
        if (calibrated := _calibrated(bar, labels, max(TICK_TOLERANCE, 0.25 * canvas.text_height))).ticks:
            factor = _common_factor(canvas, box, side, margin.depth, obstacles)
            ticks = tuple((pixel, float(f"{value * factor:.12g}")) for pixel, value in calibrated.ticks)
            return replace(calibrated, ticks=ticks, side=side, depth=margin.depth)
    return bar


def _calibrated(bar: ColourBar, labels: Sequence[tuple[float, str]], tolerance: float) -> ColourBar:
    axis = fit_axis(labels, tolerance)
    even = axis.ticks if axis else ()
    if len(even) < len(labels) and (uneven := _uneven_ticks(labels, even)):
        return replace(bar, ticks=uneven, error=SNAPPING / 2)
    if axis is None:
        return bar
    ticks = tuple((axis.pixel(value), value) for _, value in even)
    return replace(bar, ticks=ticks, logarithmic=axis.logarithmic, error=axis.error / 2)


def _common_factor(canvas: Canvas, bar: Box, side: Side, depth: int, obstacles: Sequence[Box]) -> float:
    """The power of ten that matplotlib takes out of the ticks and prints once, above the bar or after its ticks."""
    where, beyond = (Side.TOP, 0) if side.vertical else (side, depth)
    above = paragraphs_beside(canvas, bar, where, obstacles, beyond, reach=2)
    match = COMMON_FACTOR.match(tidy(" ".join(canvas.read(above[:1]))).translate(_LOWERED))
    return 10.0 ** int(match[1]) if match else 1


def _is_bar(surface: Surface, box: Box) -> bool:
    length, thickness = max(box.width, box.height), min(box.width, box.height)
    if length < max(SHORTEST_BAR * surface.unit, 1.5 * thickness):
        return False
    pixels = _lengthwise(surface.pixels, box)
    colours = _middle_colours(pixels)
    middle = pixels[:, thickness // 4 : thickness - thickness // 4]
    off_colour = (np.abs(middle - colours[:, None]).max(axis=2) > 12 + 3 * surface.noise)[2:-2].mean()
    inner = colours[3:-3]
    if off_colour > 0.15 or np.ptp(inner, axis=0).max() < 30:
        return False
    slender = thickness <= min(THICKEST_STEPPED_BAR * surface.unit, length / 2.5)
    return _gradual(inner) or (slender and off_colour < 0.03 and _in_steps(inner, surface.noise))


def _in_steps(colours: Floats, noise: int) -> bool:
    """Whether most plateaus are nearest in colour to the next or the last, unlike the cells in a row of a heatmap."""
    plateaus = runs(_changes(colours) <= 4 + noise)
    steps = np.array([colours[(start + end) // 2] for start, end in plateaus if end - start >= 4]).reshape(-1, 3)
    if len(steps) < 3:
        return False
    apart = np.linalg.norm(steps[:, None] - steps, axis=2) + np.diag(np.full(len(steps), np.inf))
    strays = (np.abs(apart.argmin(axis=1) - np.arange(len(steps))) > 1).sum()
    # The two halves of a diverging map may come closer to each other than to its middle.
    return bool(strays <= 2 + 0.15 * len(steps))


def _gradual(colours: Floats) -> bool:
    changes = _changes(colours)
    return bool(changes[changes <= 8 + 600 / len(colours)].sum() > 0.6 * changes.sum() and (changes > 0).sum() > 12)


def _tightened(pixels: Pixels, box: Box) -> Box:
    """The box without the frame, ticks and compression fringe on its long sides."""
    lengthwise = _lengthwise(pixels, box)
    misses = np.abs(lengthwise - _middle_colours(lengthwise)[:, None]).max(axis=2).mean(axis=0)
    first, last = max(runs(misses <= misses.min() + 30, bridge=2), key=lambda run: run[1] - run[0])
    if box.height > box.width:
        return box._replace(left=box.left + first, right=box.left + last)
    return box._replace(top=box.top + first, bottom=box.top + last)


def _lengthwise(pixels: Pixels, box: Box) -> Floats:
    cropped = crop(pixels, box).astype(np.float32)
    return cropped if box.height > box.width else cropped.swapaxes(0, 1)


def _middle_colours(pixels: Floats) -> Floats:
    thickness = pixels.shape[1]
    return np.asarray(np.median(pixels[:, thickness // 3 : thickness - thickness // 3], axis=1))


def _changes(colours: Floats) -> Floats:
    return np.asarray(np.abs(np.diff(colours, axis=0)).max(axis=1))


def _body(pixels: Floats, surface: Surface) -> tuple[int, int]:
    """The part of a bar between its pointed ends, and inside its frame."""
    length, thickness = pixels.shape[:2]
    colours = _middle_colours(pixels)
    alike = (np.abs(pixels - colours[:, None]).max(axis=2) <= 12 + 3 * surface.noise).mean(axis=1)
    centred = np.abs(pixels[:, thickness // 2] - colours).max(axis=1) <= 12 + 3 * surface.noise
    full = runs((alike >= np.median(alike) - 0.12) & centred, bridge=3 * surface.factor + 1)
    first, last = max(full, key=lambda run: run[1] - run[0], default=(0, length))
    first, last = (
        first if first <= LONGEST_TIP * length else 0,
        last if length - last <= LONGEST_TIP * length else length,
    )
    changes = _changes(colours)
    jumps = np.flatnonzero(changes > 10 + 2 * surface.noise + 3 * np.percentile(changes, 80)) + 1
    reach = 4 * surface.factor
    # The bar ends in the middle of its frame, which may show as two jumps: into the frame and out of it.
    before, after = jumps[np.abs(jumps - first) <= reach], jumps[np.abs(jumps - last) <= reach]
    return (int(before.max()) if before.size else first), (int(after.min()) if after.size else last)


def _without_frame(colours: Floats, factor: int) -> Floats:
    """The outermost pixels are tinted by the frame or the paper, so the bar's own trend takes their place."""
    colours = colours.copy()
    for end in (colours, colours[::-1]):
        if len(end) > 8 * factor:
            trend = np.median(np.diff(end[factor : 5 * factor], axis=0), axis=0)
            end[:factor] = end[factor] - trend * np.arange(factor, 0, -1)[:, None]
    return colours


def _uneven_ticks(labels: Sequence[tuple[float, str]], even: Sequence[Tick]) -> tuple[Tick, ...]:
    """Ticks in order but on no one line, as on a bar with two slopes or with unequal steps of equal length."""
    ticks = tick_values(labels)
    signs = {np.sign(b[1] - a[1]) for a, b in itertools.pairwise(ticks)}
    ordered = len(ticks) == len(labels) >= 4 and signs in ({1}, {-1})
    # One tick off a line of many is a misreading.
    return tuple(ticks) if ordered and (len(ticks) - len(even) >= 2 or len(even) <= 3) else ()
