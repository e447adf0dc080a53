"""What a written number stands for: its rounding, its hedge, and its unit against the figure's."""

import math
from collections.abc import Sequence
from dataclasses import replace

from figaudit.claims.algebra import Amount, Interval
from figaudit.claims.layout import Layout
from figaudit.claims.tokens import Written
from figaudit.model import Address

ABOUT = 0.04  # "about 50" supports 48 to 52,
ABOUT_AT_MOST = 0.06  # and is not accused of 47 to 53
JUST = 0.12  # "just over 100" and "nearly 100" are not accused this far from it
ROUND = 0.1  # a round number's zeros widen it by at most this share: "about 10,000" is not 14,000
ROUNDED_FROM = 1000  # with no hedge, only numbers this large are taken to be rounded to their zeros
NEAR_ZERO = 0.1  # of the largest number in question
FAR_OFF = 0.5  # of the figure's range
FRACTION_STEP = 0.01  # among fractions, "1" is 1.00
TIMES_STEP = 0.5  # "twice" is 1.75 to 2.25

ZERO = Amount(0.0, Interval(0.0, 0.0), Interval(0.0, 0.0), "zero")


def amount_of(written: Written, scale: float = 1.0, extent: float = 1.0) -> Amount:
    """`scale` turns the written unit into the figure's; `extent` is the size that "about zero" is measured by."""
    size = abs(written.value)
    step = min(written.step, TIMES_STEP) if written.unit == "times" else written.step
    exact = step / 2
    rounded = max(exact, min(_last_place(size) / 2, ROUND * size)) if step >= 1 else exact
    if not written.hedge:
        meant, excused = exact, rounded if size >= ROUNDED_FROM else max(exact, written.step / 2)
    elif size == 0:
        meant, excused = NEAR_ZERO * extent / scale, 2 * NEAR_ZERO * extent / scale
    else:
        latitude = size if round(size / written.step) % 5 == 0 else size / 2  # "about 93" promises more than "about 95"
        meant, excused = max(rounded, ABOUT * latitude), max(rounded, step, ABOUT_AT_MOST * latitude)
    if size == 0 and not written.hedge and written.digits is None:
        meant, excused = 0.0, min(exact, NEAR_ZERO * extent / scale / 10)
    if scale != 1 and not written.hedge:
        excused = max(excused, step)  # who converts a unit may cut digits off rather than round
    below, above = meant, meant
    if written.hedge in ("almost", "over") and size:
        short = min(exact, ABOUT * size / 2)  # "just over 3" is not 2.86
        below, above = (excused, short) if (written.hedge == "almost") == (written.value > 0) else (short, excused)
        excused = max(excused, JUST * size)
    value = written.value
    return Amount(
        _tidy(value * scale),
        Interval(_tidy((value - below) * scale), _tidy((value + above) * scale)),
        Interval(_tidy((value - excused) * scale), _tidy((value + excused) * scale)),
        written.text,
        scale,
        written.digits,
    )


def in_figure_units(written: Written, cells: Sequence[Address], layout: Layout, step: bool = False) -> Amount | None:
    """The amount that `written` is among these cells, or None if it cannot be in their unit.

    A `step` is a difference between cells, and so may be much smaller than any of them.
    """
    sizes = [abs(value) for cell in cells if (value := layout.cell(cell).value) is not None]
    extent = max(sizes or map(abs, layout.values), default=1.0)
    largest = max(map(abs, layout.values), default=1.0)
    size, unit = abs(written.value), written.unit
    stand_apart = size > 2 and 0 < extent < 1  # fractions among larger quantities; a 0 or a 1 is no sign of that
    fractions = extent <= 1 and not layout.percent and (largest <= 2 or stand_apart)
    if unit == "percent":
        if extent > 200 or (layout.multiple > 1 and not layout.percent):
            return None
        is_as_printed = written.step <= 0.01 and size <= 2 * largest
        scale = 0.01 if (fractions and not is_as_printed) or (largest <= 1 and size > 2) else 1.0
    elif unit == "points":
        scale = 0.01 if fractions and size >= 1 else 1.0
    elif unit.startswith("1e"):
        unsaid = [float(unit) / multiple for multiple in (1e3, 1e6)] if layout.multiple == 1 else []
        scale = _nearest([float(unit) / layout.multiple, 1.0, *unsaid], size, extent)
    elif layout.multiple > 1:
        scale = _nearest([1.0, 1 / layout.multiple], size, extent)
    elif (
        0 < size <= 1 and written.step <= 0.01 and 5 < largest <= 100 and not step and _is_finer(written, cells, layout)
    ):
        scale = 100.0 if layout.percent or all(size > 1 or size == 0 for size in sizes) else 1.0
    else:
        scale = 0.01 if largest <= 1 and 2 < size <= 100 and written.step < 1 else 1.0
    if largest <= 1 and scale == 1 and written.step == 1 and not step:
        written = replace(written, step=FRACTION_STEP)
    return amount_of(written, scale, max(extent, largest))


def as_a_threshold(amount: Amount) -> Amount:
    """A bound is a round number by choice, not by rounding: only a cell that prints just that number is in doubt."""
    return replace(amount, excused=Interval(amount.value, amount.value))


def is_outside(written: Written, layout: Layout) -> bool:
    """Whether a number lies so far from all of the figure's that it is likelier another quantity than a slip."""
    amount = in_figure_units(written, [], layout)
    low, high = min(layout.values, default=0), max(layout.values, default=0)
    return amount is None or not min(
        low - FAR_OFF * (high - low) * (low < 0), low / 2
    ) <= amount.value <= high + FAR_OFF * (high - low)


def _is_finer(written: Written, cells: Sequence[Address], layout: Layout) -> bool:
    """Whether it has more decimals than the cells print, as 0.62 has beside 61.9."""
    printed = (layout.cell(cell) for cell in cells or filter(layout.is_filled, layout.select()))
    return all((cell.high or 0) - (cell.low or 0) > 1.5 * written.step or (cell.value or 0) > 5 for cell in printed)


def _nearest(scales: list[float], size: float, extent: float) -> float:
    return min(scales, key=lambda scale: abs(math.log(size * scale / extent)) if size and extent else 0)


def _last_place(size: float) -> float:
    digits = f"{size:.0f}"
    return float(10 ** (len(digits) - len(digits.rstrip("0")))) if size else 1.0


def _tidy(number: float) -> float:
    return float(f"{number:.12g}")
