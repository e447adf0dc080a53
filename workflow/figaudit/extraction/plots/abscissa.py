"""The horizontal axis of a line chart: where its labels point, and what to call a place between them."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

import numpy as np

from figaudit.extraction.ink import Floats, crop
from figaudit.extraction.plots.areas import Area
from figaudit.extraction.plots.axes import fit_ticks, rule_positions, snap
from figaudit.extraction.plots.label import Label
from figaudit.extraction.plots.margins import Categories
from figaudit.extraction.plots.shapes import clusters
from figaudit.extraction.scale import Axis
from figaudit.model import Box, Labels

# Columns closer than this many pixels cannot be told apart.
FINEST_PITCH = 5
YEARS = range(1500, 2200)
DAY_FORMATS = ("%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%b %d", "%d %b")
MONTH_FORMATS = ("%Y-%m", "%Y/%m", "%b %Y", "%B %Y", "%b '%y", "%b-%y", "%m/%Y", "%b", "%B")


@dataclass(frozen=True, eq=False)
class Abscissa:
    """`ticks` are columns of the view. With a date format, the scale counts days or months."""

    categories: Categories
    ticks: Floats
    scale: Axis | None
    date_format: str | None = None

    @property
    def is_years(self) -> bool:
        numbers = [value for _, value in self.scale.ticks] if self.scale and not self.date_format else []
        return bool(numbers) and all(value in YEARS for value in numbers) and np.ptp(numbers) < 50 * len(numbers)

    def lattices(self, left: float, right: float) -> list[Floats]:
        """The regular sets of columns between `left` and `right` on which data may lie."""
        if len(self.ticks) < 2:
            return []
        step = np.diff(self.ticks)
        found = [self.ticks]
        if self.scale:
            found += self._round_values(self.scale, left, right)
        elif np.ptp(step) < 0.2 * np.median(step):
            pitch, first = np.polyfit(range(len(self.ticks)), self.ticks, 1)
            ends = (-2, len(self.ticks) + 1)
            found += [
                first + pitch * np.arange(*ends, 1 / parts) for parts in range(1, 13) if pitch / parts >= FINEST_PITCH
            ]
        within = [lattice[(left <= lattice) & (lattice <= right)] for lattice in found]
        return sorted((lattice for lattice in within if len(lattice) > 1), key=len)

    def names(self, columns: Sequence[float]) -> Labels:
        """The label drawn for each column, or else its calibrated place."""
        pitch = float(np.diff(columns).min())
        em = self.categories.view.em
        if self.scale is None:
            if len(columns) <= 1.3 * len(self.ticks) + 1 and np.ptp(np.diff(columns)) < 0.2 * pitch:
                return self.categories.one_each(columns)
            return self.categories.at(columns, max(0.5 * pitch, 0.5 * em))
        drawn = self.categories.at(columns, min(max(0.5 * pitch, 2 * em), 0.6 * float(np.median(np.diff(self.ticks)))))
        names = []
        for column, text in zip(columns, drawn, strict=True):
            low, high = sorted(
                self.scale.value(column + miss) for miss in (-2.5 - self.scale.error, 2.5 + self.scale.error)
            )
            labelled = [a.text for a in self.categories.labels if (n := a.number) is not None and low <= n <= high]
            on_tick = np.abs(self.ticks - column).min() <= 2.5 and text and len(self.scale.ticks) == len(self.ticks)
            names.append(
                text if on_tick else labelled[0] if labelled else self._spelled(self.scale.value(column), low, high)
            )
        return tuple(names)

    def _round_values(self, scale: Axis, left: float, right: float) -> list[Floats]:
        low, high = sorted((scale.value(left), scale.value(right)))
        if scale.logarithmic:
            decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
            series = [[digit * 10.0**d for d in decades for digit in digits] for digits in ((1,), (1, 3), (1, 2, 5))]
            series.append([2.0**power for power in range(math.floor(math.log2(low)), math.ceil(math.log2(high)) + 1)])
        else:
            labelled = np.array([value for _, value in scale.ticks])
            power = math.floor(math.log10(high - low))
            steps = [digit * 10.0**p for p in range(power - 2, power + 1) for digit in (1, 2, 2.5, 5)]
            steps += [abs(np.median(np.diff(labelled))) / parts for parts in (1, 2, 3, 4)]
            # Dates and years have no fractions.
            steps = [
                s
                for s in steps
                if s / abs(scale.slope) >= FINEST_PITCH and (s % 1 == 0 or not (self.is_years or self.date_format))
            ]
            steps = [s for s in steps if math.isclose(s, float(f"{s:.3g}"))]
            series = [
                (origin + step * np.arange(math.ceil((low - origin) / step), (high - origin) / step)).tolist()
                for step, origin in itertools.product(steps, {0.0, labelled[0]})
            ]
        return [np.sort([scale.pixel(value) for value in values]) for values in series]

    def _spelled(self, value: float, low: float, high: float) -> str:
        """The shortest number between `low` and `high`, or the date."""
        if self.date_format in DAY_FORMATS:
            return date.fromordinal(round(value)).strftime(self.date_format)
        if self.date_format:
            year, month = divmod(round(value), 12)
            return date(year, month + 1, 1).strftime(self.date_format)
        coarsest = -math.ceil(math.log10(high - low))
        digits = next((d for d in range(coarsest, coarsest + 3) if low <= round(value, d) <= high), coarsest + 2)
        return f"{round(value, digits) + 0.0:.12g}"


def read_abscissa(area: Area, categories: Categories) -> Abscissa:
    view, em = area.view, area.view.em
    top = min(min(label.box.top for label in categories.labels), area.box.bottom + round(em))
    strip = Box(max(top - round(2.5 * em), 0), 0, top, view.box.width)
    marks = rule_positions(
        np.ascontiguousarray(crop(view.pixels.swapaxes(0, 1), strip)), view.worded.T, strip, 0.5 * em
    )

    def placed(anchors: Floats) -> tuple[float, Floats]:
        met = snap(anchors, marks, 0.6 * em)
        found = np.isfinite(met)
        if found.mean() < 0.6:
            return 0, anchors
        return float(found.mean()), np.where(found, met, anchors + np.median((met - anchors)[found]))

    _, anchors = max(map(placed, categories.anchors()), key=lambda option: option[0])
    groups = clusters(anchors.tolist(), 0.5 * em)
    ticks = np.array([anchors[group].mean() for group in groups])
    firsts = [min((categories.labels[index] for index in group), key=lambda label: label.box.top) for group in groups]
    date_format, numbers = _numbers(firsts)
    ticks = _with_flush_ends(ticks, firsts, numbers, em)
    pairs = [(tick, number) for tick, number in zip(ticks, numbers, strict=True) if number is not None]
    scale = fit_ticks(pairs, 1.5 + 0.1 * em) if len(pairs) >= 0.8 * len(ticks) else None
    # Uneven years at even distances are categories, though a run of them may fit a scale.
    if scale and len(scale.ticks) < len(ticks) - max(1, 0.15 * len(ticks)):
        scale = None
    return Abscissa(categories, ticks, scale, date_format if scale else None)


def _with_flush_ends(ticks: Floats, labels: Sequence[Label], numbers: Sequence[float | None], em: float) -> Floats:
    """The first and the last label may end at their ticks, so as to stay within the plot."""
    inner = [(tick, number) for tick, number in zip(ticks[1:-1], numbers[1:-1], strict=True) if number is not None]
    scale = fit_ticks(inner, 1.5 + 0.1 * em) if len(inner) > 1 else None
    moved = ticks.copy()
    for end, edge in ((0, labels[0].box.left), (-1, labels[-1].box.right)):
        number = numbers[end]
        if scale and number is not None and (number > 0 or not scale.logarithmic):
            expected = scale.pixel(number)
            moved[end] = expected if abs(expected - edge) < min(0.3 * em, abs(expected - ticks[end])) else ticks[end]
    return moved


def _numbers(labels: Sequence[Label]) -> tuple[str | None, list[float | None]]:
    """The format in which all labels are dates, and their days or months; or else their plain numbers."""
    for pattern in (*DAY_FORMATS, *MONTH_FORMATS):
        try:
            # The leap year lets a date without a year be 29 February.
            dates = [
                datetime.strptime(f"2000 {a.text}", f"%Y {pattern}")
                if "%y" not in pattern.lower()
                else datetime.strptime(a.text, pattern)
                for a in labels
            ]
        except ValueError:
            continue
        return pattern, [day.toordinal() if pattern in DAY_FORMATS else 12 * day.year + day.month - 1 for day in dates]
    return None, [label.number for label in labels]
