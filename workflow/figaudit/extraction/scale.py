"""Calibrating a value axis or a colour bar from the numbers printed along it."""

import itertools
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from figaudit.extraction.notation import LOWERED, tidy
from figaudit.numerals import parse_number

# How far, in pixels, a tick may lie from the fitted line. Labels are centred on their ticks only roughly.
TICK_TOLERANCE = 2.5
# OCR reads the raised exponent of 10² as one more digit.
_FLAT_POWER = re.compile(r"(?:(\d(?:\.\d+)?) ?[x×] ?)?10\^? ?(-?\d{1,2})")
_LOOKALIKES = str.maketrans("−–—°", "---0")

Tick = tuple[float, float]
"""A pixel and its value."""


@dataclass(frozen=True, slots=True)
class Axis:
    """Pixels to values. `ticks` are those that fit, by pixel; `error` is the largest miss among them, in pixels."""

    ticks: tuple[Tick, ...]
    slope: float
    offset: float
    logarithmic: bool
    error: float

    def value(self, pixel: float) -> float:
        level = self.slope * pixel + self.offset
        return 10 ** min(level, 300) if self.logarithmic else level

    def pixel(self, value: float) -> float:
        return ((math.log10(value) if self.logarithmic else value) - self.offset) / self.slope


def fit_axis(labels: Sequence[tuple[float, str]], tolerance: float = TICK_TOLERANCE) -> Axis | None:
    """The linear or logarithmic axis that most of the (pixel, text) labels lie on; None unless most do."""
    plain = tick_values(labels)
    powers = [(pixel, power) for pixel, text in labels if (power := _power_of_ten(text))]
    readings = [(plain, False), ([tick for tick in plain if tick[1] > 0], True)]
    if _are_powers([text for _, text in labels]):
        readings.insert(0, (powers, True))
    fits = [axis for ticks, logarithmic in readings if (axis := _fit(ticks, logarithmic, tolerance))]
    best = max(fits, key=lambda axis: len(axis.ticks), default=None)
    return best if best and len(best.ticks) >= max(min(3, len(plain)), 0.6 * len(plain)) else None


def tick_values(labels: Sequence[tuple[float, str]]) -> list[Tick]:
    """The labels that are numbers, by pixel."""
    numbers = ((pixel, parse_number(tidy(text))) for pixel, text in sorted(labels))
    return [(pixel, number.value) for pixel, number in numbers if number]


def _power_of_ten(text: str) -> float | None:
    plain = text.translate(LOWERED).translate(_LOOKALIKES)
    match = _FLAT_POWER.fullmatch(plain)
    return float(f"{match[1] or 1}e{match[2]}") if match else None


def _are_powers(texts: Sequence[str]) -> bool:
    """100, 101, 102 is far likelier to be 1, 10, 100 than three neighbouring integers; 100, 1000 is not."""
    powers = [text for text in texts if _power_of_ten(text)]
    return len(powers) >= max(2, 0.7 * len(texts)) and "1000" not in texts


def _fit(ticks: Sequence[Tick], logarithmic: bool, tolerance: float) -> Axis | None:
    """Least squares on the largest set of ticks that a line through two of them passes."""
    ticks = sorted(ticks)
    pixels = np.array([pixel for pixel, _ in ticks])
    levels = np.array([math.log10(value) if logarithmic else value for _, value in ticks])
    fitting = np.zeros(len(ticks), bool)
    for a, b in itertools.combinations(range(len(ticks)), 2):
        if levels[a] != levels[b] and pixels[b] - pixels[a] > 2 * tolerance:
            expected = pixels[a] + (levels - levels[a]) * (pixels[b] - pixels[a]) / (levels[b] - levels[a])
            fitting = max(fitting, np.abs(expected - pixels) <= tolerance, key=np.count_nonzero)
    if not fitting.any():
        return None
    slope, offset = map(float, np.polyfit(pixels[fitting], levels[fitting], 1))
    error = float(np.abs((levels[fitting] - offset) / slope - pixels[fitting]).max())
    return Axis(tuple(itertools.compress(ticks, fitting)), slope, offset, logarithmic, error)
