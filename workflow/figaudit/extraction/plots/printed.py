"""Finding the value that is printed for each mark."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from figaudit.extraction.boxes import grown, holds
from figaudit.extraction.canvas import CONVINCING
from figaudit.extraction.ink import STROKE, runs, trim
from figaudit.extraction.plots.axes import ValueAxis, fit_ticks
from figaudit.extraction.plots.label import LEGIBLE, Label, ungrouped
from figaudit.extraction.plots.lettering import read_box, read_plainly
from figaudit.extraction.plots.marks import Gauge, Mark
from figaudit.extraction.plots.shapes import DOWN, cheapest_pairs, filled, gap, gap_down
from figaudit.extraction.plots.view import View
from figaudit.model import Box
from figaudit.numerals import Number, parse_number

# The cost, in text heights, of giving a mark a label that disagrees with it, and of giving it none.
DISAGREEING, UNLABELLED = 4, 8
# Numbers beside the marks are their values if this share of them fit.
AGREEING = 0.4
# A number may be followed by a unit or by a spread, but not by its neighbour's number.
_ONE_VALUE = re.compile(r"[-−–+<>~]? ?[$€£¥]?(\d[\d,]*(\.\d+)?|\.\d+)(e[-+]?\d+)?\D*([±+(↑↓].*)?")


@dataclass(frozen=True, slots=True)
class Printed:
    """A mark's label. It is `disputed` if reading its place in another way gave another number."""

    label: Label
    disputed: bool = False


def numbers_among(view: View, labels: Sequence[Label], marks: Sequence[Mark]) -> list[Label]:
    """The labels that may be values."""
    numeric = [label for label in labels if _number(label) and 0.4 < label.size / view.em < 3]
    # A hollow marker reads as 0.
    markers = [mark.box for mark in marks if mark.is_point]
    return [a for a in numeric if len(a.text) > 1 or not any(holds(box, a.box.centre) for box in markers)]


def find_printed(
    view: View, marks: Sequence[Mark], numeric: Sequence[Label], axis: ValueAxis | None
) -> tuple[dict[int, Printed], Gauge | None]:
    """The label of each mark that has one, by the mark's index, and the scale to measure the marks by."""
    by_axis = Gauge(axis.scale, _usual_rounding(numeric), view.em) if axis and not axis.trouble else None
    numeric = [label for label in numeric if not _is_total(label, marks, by_axis)]
    own = _assign(view, marks, numeric, by_axis)
    if axis and axis.trouble:
        return {index: Printed(label) for index, label in own.items() if len(own) > len(marks) / 2}, None
    if gauge := _gauge(marks, own, by_axis, view.em):
        return _reread(view, marks, _assign(view, marks, numeric, gauge), gauge), gauge
    return {}, by_axis


def _number(label: Label) -> Number | None:
    text = ungrouped(label.text)
    return parse_number(text) if label.confidence > 0.2 and _ONE_VALUE.fullmatch(text) else None


def _value(label: Label) -> float:
    number = _number(label)
    return number.value if number else math.nan


def _rounding(label: Label) -> float:
    number = _number(label)
    return round(number.high - number.value, 12) if number and number.high is not None else 0


def _usual_rounding(labels: Sequence[Label]) -> float:
    """Among numbers with decimals, a whole number has dropped its zeros or lost its decimals to the reader."""
    return float(np.quantile([_rounding(label) for label in labels] or [0], 0.4, method="lower"))


def _is_total(label: Label, marks: Sequence[Mark], gauge: Gauge | None) -> bool:
    """A number beyond the end of a stack that tells the whole stack's length."""
    stack = [
        mark for mark in marks if mark.start is not None and mark.box.left <= label.box.centre[0] <= mark.box.right
    ]
    if len(stack) < 2 or any(gap_down(label.box, mark.box) < -label.box.height / 4 for mark in stack):
        return False
    outermost = min(stack, key=lambda mark: gap_down(label.box, mark.box))
    return gauge is None or gauge.agrees(replace(outermost, start=None), _value(label))


def _distance(mark: Mark, box: Box, em: float) -> float:
    """How far, in text heights, a label stands from where this mark's value would be printed."""
    (x, y), (middle, _) = box.centre, mark.box.centre
    if mark.is_point:
        away = math.hypot(max(0, abs(x - middle) - 0.3 * box.width), max(0, abs(y - mark.end) - box.height / 2)) / em
        return away if away < 2.5 else math.inf
    if abs(x - middle) > 0.5 * mark.box.width + 0.2 * em:
        return math.inf
    beyond = max(mark.box.top - y, y - mark.box.bottom, 0) / em
    # An error bar may come between a bar and its value, but a segment's value is on it or right beside it.
    return abs(x - middle) / mark.box.width + (min(beyond / 4, 3.5) if mark.start is None else 2 * beyond)


def _assign(view: View, marks: Sequence[Mark], labels: Sequence[Label], gauge: Gauge | None) -> dict[int, Label]:
    costs = np.array([[_distance(mark, label.box, view.em) for label in labels] for mark in marks])
    if gauge:
        for m, n in np.argwhere(np.isfinite(costs)):
            costs[m, n] += 0 if gauge.agrees(marks[m], _value(labels[n])) else DISAGREEING
    pairs = cheapest_pairs(np.minimum(costs, UNLABELLED))
    return {int(m): labels[n] for m, n in pairs if costs[m, n] < UNLABELLED}


def _gauge(marks: Sequence[Mark], own: dict[int, Label], by_axis: Gauge | None, em: float) -> Gauge | None:
    """The scale that most of the printed numbers follow; None if they are something else, such as sample sizes."""
    rounding = _usual_rounding(list(own.values()))
    scales = [by_axis.scale] if by_axis else []
    if by_axis and not by_axis.scale.logarithmic:
        # Percentages are often printed on an axis of fractions.
        scales.append(replace(by_axis.scale, slope=100 * by_axis.scale.slope, offset=100 * by_axis.scale.offset))
    if not by_axis and len(own) >= max(3, sum(mark.seen for mark in marks) / 2):
        lengths = [(marks[index].end - (marks[index].start or 0), _value(label)) for index, label in own.items()]
        values = [value for _, value in lengths]
        pixels_a_unit = np.ptp([length for length, _ in lengths]) / max(np.ptp(values), 1e-12)
        fitted = fit_ticks(lengths, 2 + min(6, rounding * pixels_a_unit))
        scales = [fitted] if fitted and fitted.slope < 0 else []
    for gauge in (Gauge(scale, rounding, em) for scale in scales):
        agreeing = sum(gauge.agrees(marks[index], _value(label)) for index, label in own.items())
        if agreeing >= max(2, AGREEING * len(own)) and any(map(_value, own.values())):
            return gauge
    return None


def _reread(view: View, marks: Sequence[Mark], own: dict[int, Label], gauge: Gauge) -> dict[int, Printed]:
    """Looks again where a value is missing, unsure or off its mark, in the place where the others have theirs."""

    def merit(mark: Mark, label: Label) -> tuple[bool, float]:
        whole = _rounding(label) <= gauge.rounding
        return gauge.agrees(mark, _value(label)), label.confidence * (1 if whole else 0.4)

    good = {index: label for index, label in own.items() if merit(marks[index], label) >= (True, CONVINCING)}
    found = {index: Printed(label) for index, label in own.items()}
    if len(own) < 0.25 * len(marks) or not good:
        return found
    for index, mark in enumerate(marks):
        if index in good:
            continue
        first = [own[index]] if index in own else []
        others = [label.box for other, label in good.items() if other != index]
        again = [
            view.placed(label)
            for box, angle in _places(view, mark, first, [(marks[i], label) for i, label in good.items()])
            for label in (
                *read_box(view.canvas, grown(box, round(0.35 * view.em)), angle),
                *read_plainly(view.canvas, box, angle),
            )
        ]
        again = [label for label in again if _number(label) and all(gap(label.box, box) > -3 for box in others)]
        again += [rest for label in first if (rest := _without_cap(view, mark, label))]
        fitting = [
            label for label in again if gauge.agrees(mark, _value(label)) and (first or label.confidence > LEGIBLE)
        ]
        if fitting or first:
            best = max([*first, *fitting], key=lambda label: merit(mark, label))
            rivals = [label for label in (*first, *again) if label.confidence > 0.5 * best.confidence]
            backed = sum(_value(label) == _value(best) for label in (*first, *again)) > 1
            whole_rivals = [label for label in rivals if _rounding(label) <= _rounding(best)]
            found[index] = Printed(best, not backed or any(_value(label) != _value(best) for label in whole_rivals))
    return found


def _without_cap(view: View, mark: Mark, label: Label) -> Label | None:
    """Where a value runs on from an error bar, the bar's cap passes for a 1 at the nearer end."""
    glyphs = runs(filled(label.ink > STROKE, DOWN))
    if abs(view.slant(label)) != 90 or len(glyphs) < 2:
        return None
    leads = label.box.centre[1] < mark.end
    text, ink = (
        (label.text[1:], label.ink[:, glyphs[1][0] :]) if leads else (label.text[:-1], label.ink[:, : glyphs[-2][1]])
    )
    return replace(label, text=text, ink=trim(ink)) if label.text[0 if leads else -1] == "1" else None


def _places(
    view: View, mark: Mark, fragments: Sequence[Label], models: Sequence[tuple[Mark, Label]]
) -> list[tuple[Box, float]]:
    """Picture boxes, with their text's angle, in which `mark` would have a label placed like those of the models."""
    width, height = np.max([(label.box.width, label.box.height) for _, label in models], axis=0)
    angle = float(np.median([label.angle for _, label in models]))
    if view.slant(models[0][1]):
        width = np.median([label.box.width for _, label in models])
    else:
        height, width = np.median([label.box.height for _, label in models]), min(width + 0.3 * view.em, mark.room)
    aside = np.median([label.box.centre[0] - model.box.centre[0] for model, label in models])
    from_end = np.median([label.box.centre[1] - model.end for model, label in models])
    from_middle = np.median([label.box.centre[1] - model.box.centre[1] for model, label in models])
    centred = not mark.is_point and abs(from_middle) < view.em / 2
    rows = [mark.box.centre[1] + from_middle] if centred else [mark.end + from_end, mark.end - from_end]
    seen = [label.box.centre[1] for label in fragments]
    rows = seen + [row for row in rows if all(abs(row - other) > 2 for other in seen)]
    x, half = mark.box.centre[0] + aside, height / 2 + 1
    boxes = [Box(round(x - width / 2), round(row - half), round(x + width / 2), round(row + half)) for row in rows]
    return [(view.to_picture(box), angle if angle % 90 == 0 else 0) for box in boxes]
