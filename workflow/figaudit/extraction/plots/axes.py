"""Finding value axes: columns of numbers that lie on one linear or logarithmic scale."""

import itertools
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from figaudit.extraction.boxes import around, clipped
from figaudit.extraction.ink import Floats, Pixels, crop, runs
from figaudit.extraction.plots.label import Label, as_power
from figaudit.extraction.plots.shapes import ACROSS, gap_across, gap_down, long_runs, ridges
from figaudit.extraction.plots.view import View
from figaudit.extraction.scale import Axis, Tick, fit_axis
from figaudit.model import Box

BROKEN = "The value axis is broken, so positions cannot be turned into values."
TWINNED = "There are two value axes, and nothing certain tells which one this series uses."

# Tick marks and grid lines can be very pale: this many levels off their background.
FAINTEST_RULE = 7
# A label that was read this surely and is off the scale is a break in the axis, not a misreading.
SURE = 0.97
_FACTOR = re.compile(r"(?:1e|[×x·] ?10)([-−⁻]?[\d⁰¹²³⁴⁵⁶⁷⁸⁹]{1,2})")
_LOWER = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")


@dataclass(frozen=True, eq=False)
class ValueAxis:
    """A vertical scale in a view. `trouble` says why positions along it do not give values."""

    scale: Axis
    labels: tuple[Label, ...]
    trouble: str | None = None

    @property
    def box(self) -> Box:
        return around(label.box for label in self.labels)

    @property
    def span(self) -> tuple[float, float]:
        """The rows of the highest and the lowest tick."""
        rows = [self.scale.pixel(value) for _, value in self.scale.ticks]
        return min(rows), max(rows)

    @property
    def step(self) -> float:
        return float(np.median(np.diff([row for row, _ in self.scale.ticks])))


def find_axes(view: View) -> list[ValueAxis]:
    """Every candidate, calibrated by its labels alone. Most columns of years or of sorted values pass, too."""
    axes = []
    for column in _columns([label for label in view.labels if label.number is not None], view.em):
        readings = [column, _with_points(column)]
        if any(re.fullmatch(r"0\d+", label.text) for label in column):
            readings.reverse()
        if 2 * sum(label.is_power for label in column) >= len(column):
            readings.insert(0, [as_power(label) or label for label in column])
        chained = [(each, _chains(each, view.em)) for each in readings]
        column, chains = max(chained, key=lambda reading: max(map(len, reading[1]), default=0))
        found = [ValueAxis(scale, chain) for chain in chains if (scale := fit_labels(chain, view.em))]
        axes += _with_breaks([axis for axis in found if _is_regular(axis, view.em)], column, view)
    return [_with_factor(axis, view) for axis in axes]


def fit_labels(labels: Sequence[Label], em: float) -> Axis | None:
    return fit_ticks([(label.box.centre[1], label.number or 0) for label in labels], _tolerance(em))


def fit_ticks(ticks: Sequence[Tick], tolerance: float) -> Axis | None:
    """Any two ticks fit a linear scale, but powers of ten are meant as a logarithmic one."""
    powers = all(value > 0 and math.log10(value) % 1 == 0 for _, value in ticks)
    return fit_axis(
        [(at, f"10^{math.log10(value):.0f}" if powers else f"{value:.12f}") for at, value in ticks], tolerance
    )


def snapped(axis: ValueAxis, view: View, strip: Box) -> ValueAxis | None:
    """The axis calibrated by the tick marks or grid lines in `strip`, which are exact where labels are not."""
    step = round(axis.step)
    strip = clipped(strip._replace(top=axis.box.top - step, bottom=axis.box.bottom + step), view.box)
    marks = rule_positions(crop(view.pixels, strip), view.lettered, strip, view.em)
    rows = np.array([row for row, _ in axis.scale.ticks])
    # Slanted labels hang from their ticks by one end.
    reach = min(0.45 * axis.step, max(0.6 * view.em, 0.6 * np.median([label.box.height for label in axis.labels])))
    met = snap(rows, marks, reach)
    ticks = [(row, value) for row, (_, value) in zip(met, axis.scale.ticks, strict=True) if np.isfinite(row)]
    scale = fit_ticks(ticks, 1.2) if len(ticks) >= max(2, len(rows) / 2) else None
    if scale is None or scale.logarithmic != axis.scale.logarithmic:
        # Any two numbers fit a scale. Unless they are powers, it takes their marks to make them an axis.
        if len(rows) == 2 and not all(label.is_power for label in axis.labels):
            return None
        return replace(axis, scale=replace(axis.scale, error=axis.scale.error + 0.15 * view.em))
    return replace(axis, scale=replace(scale, ticks=tuple((scale.pixel(v), v) for _, v in axis.scale.ticks)))


def rule_positions(pixels: Pixels, lettered: np.ndarray, strip: Box, em: float) -> Floats:
    """The rows, to a fraction of a pixel, of the thin horizontal lines in `pixels`, which show `strip`."""
    if not pixels.size:
        return np.empty(0)
    # The gap between two close ticks is a ridge too, but has the colour of the rest of its column.
    unusual = np.abs(pixels - np.median(pixels, axis=0)).max(axis=2) > FAINTEST_RULE
    strength = ridges(pixels, max(2, round(em / 8))) * (unusual & ~crop(lettered, strip))
    profile = (strength * long_runs(strength > FAINTEST_RULE, 3, ACROSS)).sum(axis=1, dtype=float)
    # The edges of a small mark blur into their neighbours; a row counts if it holds its own among them.
    nearby = np.lib.stride_tricks.sliding_window_view(np.pad(profile, 3), 7).max(axis=1)
    bands = runs(profile > 0.4 * nearby)
    centres = np.array([np.average(np.arange(start, end), weights=profile[start:end]) for start, end in bands])
    weights = np.array([profile[start:end].sum() for start, end in bands])
    # The minor ticks of a logarithmic axis crowd the major ones, but are shorter.
    rivals = (weights * (np.abs(centres[:, None] - centres) < em)).max(axis=1, initial=0)
    return np.asarray(centres[weights > 0.75 * rivals] + max(strip.top, 0) + 0.5)


def snap(positions: Floats, marks: Floats, reach: float) -> Floats:
    """The mark that belongs to each position, or NaN. Labels may all be off their marks, but by the same amount."""
    if not len(marks):
        return np.full(len(positions), np.nan)
    misses = marks[None, :] - positions[:, None]
    shifts = np.r_[0.0, misses[np.abs(misses) <= reach]]
    play = max(1.6, 0.25 * reach)
    shift = max(shifts, key=lambda by: ((np.abs(misses - by).min(axis=1) <= play).sum(), -abs(by)))
    nearest = np.abs(misses - shift).argmin(axis=1)
    return np.where(np.abs(marks[nearest] - positions - shift) <= play, marks[nearest], np.nan)


def _is_regular(axis: ValueAxis, em: float) -> bool:
    """Ticks are round numbers at regular steps. Values printed beside their marks fit a scale too, but are not."""
    values = np.array([value for _, value in axis.scale.ticks])
    if len(values) == 2:
        round_values = all(value == float(f"{value:.2g}") for value in values)
        legible = all(label.confidence > 0.6 and 0.6 < label.size / em < 2 for label in axis.labels)
        return round_values and legible and axis.step > 4 * em and axis.scale.slope < 0
    if axis.scale.logarithmic:
        # Nearly any three numbers fit some logarithmic scale, so these must be round or grow by one factor.
        ratios = values[1:] / values[:-1]
        digits = 1 if len(values) < 5 else 2
        return bool(np.ptp(ratios) < 0.05 * ratios.min()) or all(v == float(f"{v:.{digits}g}") for v in values)
    steps = np.abs(np.diff(values)) / np.abs(np.diff(values)).min()
    return bool(np.abs(steps - steps.round()).max() < 0.2 and np.median(steps) < 2.2)


def _tolerance(em: float) -> float:
    return 1.2 + 0.15 * em


def _columns(labels: Sequence[Label], em: float) -> list[list[Label]]:
    """Labels that share a left edge, a right edge or a centre line, top to bottom."""
    lefts, _, rights, _ = np.array([label.box for label in labels]).reshape(-1, 4).T
    misses = [np.abs(np.subtract.outer(edges, edges)) for edges in (lefts, rights, (lefts + rights) / 2)]
    overlapping = np.maximum.outer(lefts, lefts) < np.minimum.outer(rights, rights)
    aligned = overlapping & (np.min(misses, axis=0) <= 0.4 * em)
    columns = []
    while aligned.sum(axis=1).max(initial=0) > 1:
        (members,) = np.nonzero(aligned[aligned.sum(axis=1).argmax()])
        columns.append(sorted((labels[index] for index in members.tolist()), key=lambda label: label.box.top))
        aligned[members] = aligned[:, members] = False
    return columns


def _with_points(column: Sequence[Label]) -> list[Label]:
    """The column as it reads if some labels lost their decimal points. A leading zero betrays one, too."""
    shown = [match for label in column if (match := re.fullmatch(r"[-−]?(?:\d+\.|0)(\d+)", label.text))]
    if not shown:
        return list(column)
    lost = re.compile(rf"^([-−]?\d+)(\d{{{len(shown[0][1])}}})$")
    return [replace(label, text=lost.sub(r"\1.\2", label.text)) for label in column]


def _chains(column: Sequence[Label], em: float) -> list[tuple[Label, ...]]:
    """The runs of a column that each lie on a scale, longest first. A run may pass over misread labels."""
    rows = np.array([label.box.centre[1] for label in column])
    values = np.array([label.number for label in column], float)
    found: set[tuple[int, ...]] = set()
    for levels in (values, np.log10(np.where(values > 0, values, np.nan))):
        for first, last in itertools.combinations(range(len(column)), 2):
            if last - first <= 6 and abs(levels[last] - levels[first]) > 0:
                along = (levels - levels[first]) / (levels[last] - levels[first])
                (on,) = np.nonzero(np.abs(rows[first] + along * (rows[last] - rows[first]) - rows) <= _tolerance(em))
                on = on[np.diff(levels[on], prepend=np.inf) != 0]  # a label may have been found twice
                found |= {tuple(run.tolist()) for run in np.split(on, np.flatnonzero(np.diff(on) > 3) + 1)}
    kept: list[tuple[int, ...]] = []
    # Of two runs with as many labels, the likelier axis rises upwards and skips less.
    for chain in sorted(found, key=lambda c: (-len(c), values[c[0]] < values[c[-1]], c[-1] - c[0], c)):
        if len(chain) > 1 and all(chain[0] > other[-1] or chain[-1] < other[0] for other in kept):
            kept.append(chain)
    return [tuple(column[index] for index in chain) for chain in kept]


def _with_breaks(axes: Sequence[ValueAxis], column: Sequence[Label], view: View) -> list[ValueAxis]:
    """Joins to an axis the labels just above or below it that go on counting, but on another scale."""
    joined: list[ValueAxis] = []
    for axis in axes:
        beyond = [label for label in column if label not in axis.labels and _continues(axis, label, view)]
        parts = [label for other in axes if set(other.labels) & set(beyond) for label in other.labels]
        labels = tuple(dict.fromkeys([*axis.labels, *beyond, *parts]))
        joined.append(ValueAxis(axis.scale, labels, BROKEN) if beyond else axis)
    return joined


def _continues(axis: ValueAxis, label: Label, view: View) -> bool:
    above = label.box.top < axis.box.top
    end = axis.labels[0 if above else -1]
    value, last = label.number or 0, end.number or 0
    if label.confidence < SURE or not 0 < gap_down(label.box, axis.box) < 1.6 * axis.step or axis.scale.slope > 0:
        return False
    if (value <= last if above else value >= last) or (axis.scale.logarithmic and value <= 0):
        return False
    # A panel above another has a title or category labels between them.
    low, high = sorted((label.box.centre[1], end.box.centre[1]))
    between = [other for other in view.labels if low < other.box.top and other.box.bottom < high]
    parted = any(gap_across(other.box, axis.box) > 0 and other.number is None and not other.angle for other in between)
    return not parted and abs(axis.scale.pixel(value) - label.box.centre[1]) > view.em + label.box.height / 2


def _with_factor(axis: ValueAxis, view: View) -> ValueAxis:
    """Applies the 1e6 or ×10⁶ that is printed once at the end of an axis."""
    for label in view.labels:
        factor = _FACTOR.fullmatch(label.text)
        near = gap_across(label.box, axis.box) < 3 * view.em and gap_down(label.box, axis.box) < axis.step + 3 * view.em
        if factor and near and label.box.centre[1] < axis.span[0] + view.em and not axis.scale.logarithmic:
            by, scale = 10.0 ** int(factor[1].translate(_LOWER)), axis.scale
            ticks = tuple((row, value * by) for row, value in scale.ticks)
            scale = replace(scale, ticks=ticks, slope=scale.slope * by, offset=scale.offset * by)
            return replace(axis, scale=scale)
    return axis
