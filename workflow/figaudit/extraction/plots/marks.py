"""Marks, and measuring them against a scale."""

import math
from dataclasses import dataclass

from figaudit.extraction.scale import Axis
from figaudit.model import Box, Cell, Status

GEOMETRY = "geometry"
# A printed value disagrees only if it misses its mark by this many text heights more than the estimate's own doubt.
# Less is within what a rule, an error bar or a blurred outline does to the end of a bar.
LENIENCE = 0.35


@dataclass(frozen=True, slots=True)
class Mark:
    """A bar, a segment or a point in a view. Its value lies at the row `end`, give or take `doubt` pixels.

    A segment's value is its length from `start`. `room` is how wide a label can be without reaching the next mark.
    A bar that is not `seen` is blank, unless a value of about zero is printed in its place.
    """

    box: Box
    end: float
    doubt: float
    room: float = math.inf
    start: float | None = None
    is_point: bool = False
    seen: bool = True


@dataclass(frozen=True, slots=True)
class Gauge:
    """A scale, and the half unit to which the chart rounds the values that it prints, and the height of its text."""

    scale: Axis
    rounding: float
    em: float

    def measure(self, mark: Mark, lenience: float = 0) -> tuple[float, float, float]:
        """The value, and the least and the most that it can be."""
        below = 0.0 if mark.start is None else self.scale.value(mark.start)
        # A length has two uncertain ends, but an offset of the whole scale does not change it.
        doubt = mark.doubt + lenience + (self.scale.error if mark.start is None else 0.6 * mark.doubt)
        low, high = sorted(float(self.scale.value(mark.end + miss) - below) for miss in (-doubt, doubt))
        return float(self.scale.value(mark.end) - below), low, high

    def agrees(self, mark: Mark, value: float) -> bool:
        _, low, high = self.measure(mark, LENIENCE * self.em)
        return low - self.rounding <= value <= high + self.rounding

    def estimate(self, mark: Mark, box: Box) -> Cell:
        value, low, high = self.measure(mark)
        # One digit more than the interval can tell, and the interval is rounded outwards.
        digits = 1 - math.floor(math.log10(high - low))
        half = 10.0**-digits / 2
        ends = round(low - half, digits), round(high + half, digits)
        return Cell(Status.ESTIMATED, round(value, digits) + 0.0, None, *ends, box, (GEOMETRY,))
