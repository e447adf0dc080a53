"""A cell for each mark: its printed value, checked against the mark, or else an estimate."""

from collections.abc import Sequence
from dataclasses import replace

from figaudit.extraction.boxes import grown
from figaudit.extraction.cells import gather, settle
from figaudit.extraction.ink import crop, distance, usual_colour
from figaudit.extraction.ocr import Text
from figaudit.extraction.plots.axes import ValueAxis
from figaudit.extraction.plots.label import PRINT, Label, ungrouped
from figaudit.extraction.plots.marks import GEOMETRY, Gauge, Mark
from figaudit.extraction.plots.printed import Printed, find_printed, numbers_among
from figaudit.extraction.plots.view import View
from figaudit.model import Box, Cell, Status

NO_AXIS = "No value is printed here, and there is no axis to measure it by."


def read_marks(
    view: View, marks: Sequence[Mark], labels: Sequence[Label], axis: ValueAxis | None
) -> tuple[list[Cell], list[Box]]:
    """A cell for each mark, and the boxes of those `labels` that turned out to be values."""
    numeric = numbers_among(view, labels, marks)
    marks = [_obscured(mark, numeric) for mark in marks]
    printed, gauge = find_printed(view, marks, numeric, axis)
    cells = [_estimate(view, mark, gauge, axis.trouble if axis else None) for mark in marks]
    for index, cell in _settled(view, marks, printed, gauge).items():
        cells[index] = _checked(view, cell, printed[index], marks[index], gauge, cells[index])
    return cells, [each.label.box for each in printed.values()]


def _obscured(mark: Mark, labels: Sequence[Label]) -> Mark:
    """The mark with more doubt, if a number is printed across one of its ends."""
    ends = [row for row in (mark.start, mark.end) if row is not None and not mark.is_point]
    boxes = [label.box for label in labels if mark.box.left < label.box.centre[0] < mark.box.right]
    across = [box.height for box in boxes if any(box.top - 1 <= row <= box.bottom - 2 for row in ends)]
    return replace(mark, doubt=mark.doubt + min(max(across) / 2, mark.box.width)) if across else mark


def _estimate(view: View, mark: Mark, gauge: Gauge | None, trouble: str | None) -> Cell:
    if not mark.seen:
        return Cell()
    box = view.to_picture(mark.box)
    return gauge.estimate(mark, box) if gauge else Cell(Status.UNREADABLE, box=box, note=trouble or NO_AXIS)


def _settled(view: View, marks: Sequence[Mark], printed: dict[int, Printed], gauge: Gauge | None) -> dict[int, Cell]:
    """What the witnesses make of the labels."""

    def opinion(position: int, value: float) -> bool | None:
        return gauge.agrees(labelled[position], value) if gauge else None

    def without_spaces(text: Text) -> Text:
        rivals = tuple((ungrouped(rival), odds) for rival, odds in text.rivals)
        return text._replace(text=ungrouped(text.text), rivals=rivals)

    labelled, labels = [marks[index] for index in printed], [each.label for each in printed.values()]
    heard = gather(view.canvas, [label.ink for label in labels], [view.to_picture(label.box) for label in labels])
    testimonies = [tuple(map(without_spaces, texts)) for texts in heard]
    return dict(zip(printed, settle(testimonies, [view.to_picture(m.box) for m in labelled], opinion), strict=True))


def _is_crossed(view: View, label: Label) -> bool:
    """Whether a stroke, such as an error bar, runs into the label. Both engines then misread it in the same way."""
    pixels = crop(view.pixels, grown(label.box, 1))
    inked = distance(pixels, usual_colour(pixels)) > PRINT
    # The end of a bar may lie along one whole side.
    return any(0 < side.mean() < 0.8 for side in (inked[0, 1:-1], inked[-1, 1:-1]))


def _checked(view: View, cell: Cell, printed: Printed, mark: Mark, gauge: Gauge | None, estimate: Cell) -> Cell:
    """Only a sure reading can be in conflict with its mark; an unsure one gives way to the estimate."""
    if cell.value is None or not (mark.seen or (gauge and gauge.agrees(mark, cell.value))):
        return estimate
    if gauge is None:
        return cell
    sure = cell.status is Status.CONFIRMED and not printed.disputed
    if not gauge.agrees(mark, cell.value):
        if not sure or _is_crossed(view, printed.label):
            return replace(
                estimate, note=f"The printed value is not legible. The best guess, {cell.text}, does not fit."
            )
        note = f"{cell.text} is printed, but the {'point' if mark.is_point else 'bar'} shows about {estimate.value:g}."
        return replace(cell, status=Status.CONFLICT, note=note)
    # A mark is a second witness only where it is exact enough to tell the last digit.
    _, low, high = gauge.measure(mark)
    pinned = cell.value - gauge.rounding <= low and high <= cell.value + gauge.rounding
    status = Status.CONFIRMED if sure or pinned else Status.READ
    return replace(cell, status=status, witnesses=(*cell.witnesses, GEOMETRY), note=None if pinned else cell.note)
