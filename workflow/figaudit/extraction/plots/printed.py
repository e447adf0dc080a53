"""From marks to cells: estimates from the axis, and printed values checked against them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import linear_sum_assignment

from figaudit.extraction.cells import gather, settle
from figaudit.extraction.ocr import Text
from figaudit.extraction.plots.lettering import Label, read_box, ungrouped
from figaudit.extraction.plots.shapes import gap_down
from figaudit.extraction.plots.view import View
from figaudit.extraction.scale import Axis, fit_axis
from figaudit.model import Box, Cell, Status
from figaudit.numerals import parse_number

GEOMETRY = "geometry"
NO_AXIS = "No value is printed here, and there is no axis to measure it by."
# A printed value is in conflict only if it misses its mark by this many pixels more than the estimate's own doubt.
LENIENCE = 1.5
# The cost, in text heights, of giving a mark a label that disagrees with it, and of giving it none.
DISAGREEING, UNLABELLED = 4, 8


@dataclass(frozen=True, slots=True)
class Mark:
    """A bar, a segment or a point in a view. Its value lies at the row `end`, give or take `doubt` pixels.

    A segment's value is its length from `start`. `room` is how wide a label can be without reaching the next mark.
    """

    box: Box
    end: float
    doubt: float
    room: float
    start: float | None = None
    is_point: bool = False

    def measure(self, scale: Axis, more: float = 0) -> tuple[float, float, float]:
        """The value, and the least and the most that it can be."""
        doubt = (self.doubt + scale.error + more) * (1 if self.start is None else 1.3)
        below = 0.0
        if self.start is not None:
            # Segments above and below zero both count from the end that is nearer to it.
            below = scale.value(self.start)
        low, high = sorted(scale.value(self.end + miss) - below for miss in (-doubt, doubt))
        return scale.value(self.end) - below, low, high


def read_marks(
    view: View, marks: Sequence[Mark], labels: Sequence[Label], scale: Axis | None, trouble: str | None
) -> tuple[list[Cell], list[Box]]:
    """A cell for each mark, and the boxes of those `labels` that turned out to be values."""
    scale = None if trouble else scale
    numeric = [label for label in labels if _value(label) is not None and not _is_total(label, marks, scale)]
    own = _assign(view, marks, numeric, scale)
    gauge = _gauge(marks, own, scale)
    if gauge is None and (scale or not trouble):
        own = {}
    elif gauge:
        own = _reread(view, marks, _assign(view, marks, numeric, gauge), gauge)
    estimates = [_estimate(view, mark, gauge or scale, trouble) for mark in marks]
    printed = _printed(view, marks, own, gauge, estimates)
    return [printed.get(index, cell) for index, cell in enumerate(estimates)], [label.box for label in own.values()]


def _value(label: Label) -> float | None:
    """The number that a label starts with, as in `0.91 ± 0.02` or `12 (40%)`."""
    text = ungrouped(label.text)
    number = parse_number(text) if text[0] in "0123456789-−–+.$€£<>" and label.confidence > 0.2 else None
    return number.value if number else None


def _agrees(mark: Mark, scale: Axis, text: str) -> bool:
    number = parse_number(ungrouped(text))
    _, low, high = mark.measure(scale, LENIENCE)
    return bool(number and (number.low is None or number.low <= high) and (number.high is None or number.high >= low))


def _is_total(label: Label, marks: Sequence[Mark], scale: Axis | None) -> bool:
    """A number beyond the end of a stack that tells the whole stack's length."""
    stack = [mark for mark in marks if mark.start is not None and mark.box.left <= label.box.centre[0] <= mark.box.right]
    if len(stack) < 2 or any(gap_down(label.box, mark.box) < 0 for mark in stack):
        return False
    outermost = min(stack, key=lambda mark: gap_down(label.box, mark.box))
    return scale is None or _agrees(replace(outermost, start=None), scale, label.text)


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


def _assign(view: View, marks: Sequence[Mark], labels: Sequence[Label], scale: Axis | None) -> dict[int, Label]:
    costs = np.array([[_distance(mark, label.box, view.em) for label in labels] for mark in marks])
    if scale:
        for m, n in np.argwhere(np.isfinite(costs)):
            costs[m, n] += 0 if _agrees(marks[m], scale, labels[n].text) else DISAGREEING
    pairs = zip(*linear_sum_assignment(np.minimum(costs, UNLABELLED)), strict=True)
    return {int(m): labels[n] for m, n in pairs if costs[m, n] < UNLABELLED}


def _gauge(marks: Sequence[Mark], own: dict[int, Label], scale: Axis | None) -> Axis | None:
    """The scale that most of the printed numbers follow; None if they are something else, such as sample sizes."""
    if scale is None:
        lengths = [(marks[i].end - (marks[i].start or 0), f"{_value(label):.12f}") for i, label in own.items()]
        roughest = max((_rounding(label) for label in own.values()), default=0)
        exact = fit_axis(lengths, 2.0) if len(lengths) >= max(2, 0.5 * len(marks)) else None
        candidates = [replace(exact, error=max(exact.error, min(3, roughest / abs(exact.slope))))] if exact else []
        candidates = [axis for axis in candidates if axis.slope < 0]
    else:
        # Percentages are often printed on an axis of fractions.
        percent = replace(scale, slope=100 * scale.slope, offset=100 * scale.offset)
        candidates = [scale] + [percent] * (not scale.logarithmic)
    for candidate in candidates:
        agreeing = sum(_agrees(marks[index], candidate, label.text) for index, label in own.items())
        if agreeing >= max(min(2, len(marks)), 0.4 * len(own)):
            return candidate
    return None


def _rounding(label: Label) -> float:
    number = parse_number(ungrouped(label.text))
    return number.high - number.value if number and number.high is not None else 0


def _reread(view: View, marks: Sequence[Mark], own: dict[int, Label], scale: Axis) -> dict[int, Label]:
    """Looks again where a value is missing or wrong, in the place where the other marks have theirs."""
    good = {i: label for i, label in own.items() if _agrees(marks[i], scale, label.text) and label.confidence > 0.8}
    if len(good) < 0.25 * len(marks):
        return own
    width = 1.25 * max(label.box.width for label in good.values())
    height = float(np.quantile([label.box.height for label in good.values()], 0.9 if view.turned else 0.5))
    angle = float(np.median([label.angle for label in good.values()]))
    from_end = float(np.median([label.box.centre[1] - marks[i].end for i, label in good.items()]))
    from_middle = float(np.median([label.box.centre[1] - marks[i].box.centre[1] for i, label in good.items()]))
    found = dict(own)
    for index, mark in enumerate(marks):
        if index in good:
            continue
        rows = [mark.end + from_end, mark.box.centre[1] + from_middle if abs(from_middle) < view.em else mark.end - from_end]
        x, half = mark.box.centre[0], (width + view.em / 2 if mark.is_point else min(width + view.em / 2, mark.room)) / 2
        tall = height / 2 + 0.45 * view.em
        for row in [own[index].box.centre[1], *rows] if index in own else rows:
            box = view.to_picture(Box(round(x - half), round(row - tall), round(x + half), round(row + tall)))
            again = [view.placed(label) for label in read_box(view.canvas, box, angle if angle % 90 == 0 else 0)]
            fitting = [label for label in again if _value(label) is not None and _agrees(mark, scale, label.text)]
            fitting = [a for a in fitting if not any(a.box == other.box for other in good.values())]
            if fitting and not (index in own and _agrees(mark, scale, own[index].text) and own[index].confidence >= fitting[0].confidence):
                found[index] = fitting[0]
                break
    return found


def _estimate(view: View, mark: Mark, scale: Axis | None, trouble: str | None) -> Cell:
    box = view.to_picture(mark.box)
    if scale is None:
        return Cell(Status.UNREADABLE, box=box, note=trouble or NO_AXIS)
    value, low, high = mark.measure(scale)
    # One digit more than the interval can tell, so that rounding adds nothing to the error.
    digits = 1 - math.floor(math.log10(high - low))
    unit = 10.0**-digits
    low, high = round(low - unit / 2, digits), round(high + unit / 2, digits)
    return Cell(Status.ESTIMATED, round(value, digits) + 0.0, None, low, high, box, (GEOMETRY,))


def _printed(
    view: View, marks: Sequence[Mark], own: dict[int, Label], scale: Axis | None, estimates: Sequence[Cell]
) -> dict[int, Cell]:
    indices = list(own)
    places = [view.to_picture(own[index].box) for index in indices]
    testimonies = [tuple(map(_ungrouped, texts)) for texts in gather(view.canvas, [own[i].ink for i in indices], places)]

    def opinion(position: int, value: float) -> bool | None:
        if scale is None:
            return None
        _, low, high = marks[indices[position]].measure(scale, LENIENCE)
        slack = min(_rounding(own[indices[position]]), 0.5)
        return low - slack <= value <= high + slack

    cells = settle(testimonies, [view.to_picture(marks[index].box) for index in indices], opinion)
    return {index: _checked(cell, marks[index], scale, estimates[index]) for index, cell in zip(indices, cells, strict=True)}


def _ungrouped(text: Text) -> Text:
    return text._replace(text=ungrouped(text.text), rivals=tuple((ungrouped(rival), odds) for rival, odds in text.rivals))


def _checked(cell: Cell, mark: Mark, scale: Axis | None, estimate: Cell) -> Cell:
    """Only a sure reading can be in conflict with its mark; an unsure one gives way to the estimate."""
    if cell.value is None or cell.text is None:
        return estimate
    if scale is None:
        return cell
    if not _agrees(mark, scale, cell.text):
        if cell.status is not Status.CONFIRMED:
            return replace(estimate, note=f"The printed value was not legible; the best guess, {cell.text}, does not fit.")
        note = f"{cell.text} is printed, but the {'point' if mark.is_point else 'bar'} shows about {estimate.value:g}."
        return replace(cell, status=Status.CONFLICT, note=note)
    _, low, high = mark.measure(scale)
    pinned = cell.low is not None and cell.high is not None and cell.low <= low and high <= cell.high
    status = Status.CONFIRMED if pinned else cell.status
    return replace(cell, status=status, witnesses=(*cell.witnesses, GEOMETRY), note=None if pinned else cell.note)
