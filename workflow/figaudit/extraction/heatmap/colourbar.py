"""A colour bar, and looking colours up in it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from figaudit.extraction.ink import Floats, Mask, runs
from figaudit.extraction.labels import Side
from figaudit.extraction.scale import Tick
from figaudit.model import Box, Scale

# A colour within this many levels of the bar, noise apart, is on it.
ON_THE_BAR = 9
# Pixels by which ticks and colours may be displaced against each other, since both are snapped to whole pixels.
SNAPPING = 1.0
# Colour maps are tables of 256 colours.
TABLE_STEP = 1 / 256


class Estimate(NamedTuple):
    """None is an open end: the colour at the end of a bar also stands for everything beyond it."""

    value: float
    low: float | None
    high: float | None


@dataclass(frozen=True, eq=False)
class ColourBar:
    """`colours[i]` lies at pixel `start + i` along the bar. `ticks` is empty unless the labels could be read.

    `error` is how far the ticks may be off, in pixels. The labels are on `side`, and end `depth` pixels from the bar.
    """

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
        return not is_gradual(self.colours)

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
        return ON_THE_BAR + 2 * self.noise + float(np.percentile(changes_along(self.colours), 75))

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


def is_gradual(colours: Floats) -> bool:
    """Whether most of the change of colour comes in many small steps. On a short bar they are larger."""
    changes = changes_along(colours)
    return bool(changes[changes <= 8 + 600 / len(colours)].sum() > 0.6 * changes.sum() and (changes > 0).sum() > 12)


def changes_along(colours: Floats) -> Floats:
    return np.asarray(np.abs(np.diff(colours, axis=0)).max(axis=1))
