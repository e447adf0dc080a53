"""What is written around a plot: the labels of its categories, and its titles."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from figaudit.extraction.boxes import around
from figaudit.extraction.ink import Floats
from figaudit.extraction.labels import Side, read_margin
from figaudit.extraction.plots.label import LEGIBLE, SURELY_READ, Label
from figaudit.extraction.plots.shapes import gap_across, gap_down
from figaudit.extraction.plots.view import View
from figaudit.model import Box, Labels

# In text heights: the furthest that labels stand from their own plot, and a title from the labels.
FURTHEST_LABELS, FURTHEST_TITLE = 4, 5


@dataclass(frozen=True, slots=True)
class Categories:
    """The labels below a plot in a view, left to right; a label on two lines is two of them."""

    view: View
    plot: Box
    labels: tuple[Label, ...]

    @property
    def box(self) -> Box:
        return around([self.plot, *(label.box for label in self.labels)])

    @property
    def pitch(self) -> float | None:
        """The usual distance between neighbours."""
        steps = np.diff(np.sort(self.anchors()[0]))
        steps = steps[steps > max(self.view.em, 0.45 * float(np.quantile(steps, 0.8)))] if len(steps) else steps
        pitch = float(np.median(steps)) if len(steps) else 0
        # A level label that is wider than the pitch is several that were detected as one.
        fused = any(not self.view.slant(label) and label.box.width > 1.2 * pitch for label in self.labels)
        return None if fused else pitch or None

    def anchors(self) -> list[Floats]:
        """The columns that the labels point at: slanted ones do so by their upper ends or by their middles."""
        middles = np.array([label.box.centre[0] for label in self.labels])
        slants = [self.view.slant(label) for label in self.labels]
        slanted = [slant for slant in slants if 10 < abs(slant) < 80]
        if len(slanted) <= 0.3 * len(slants):
            return [middles]
        inset = 0.5 * self.view.em * abs(np.sin(np.radians(np.median(slanted))))
        rising = np.median(slanted) > 0
        return [np.array([a.box.right - inset if rising else a.box.left + inset for a in self.labels]), middles]

    def at(self, positions: Sequence[float], reach: float) -> Labels:
        """The text that points at each position, within `reach`."""
        if not self.labels:
            return (None,) * len(positions)
        options = [np.abs(anchors[:, None] - np.array(positions)) for anchors in self.anchors()]
        misses = min(options, key=lambda misses: misses.min(axis=1).std() + 0.5 * misses.min(axis=1).mean())
        texts = []
        for index in range(len(positions)):
            own = [
                a
                for a, miss in zip(self.labels, misses, strict=True)
                if miss.argmin() == index and miss[index] <= reach
            ]
            texts.append(joined(self.view, own))
        return tuple(texts)

    def one_each(self, positions: Sequence[float]) -> Labels:
        """A label for each of evenly spaced positions. Those that the detector lost or fused are read by place."""
        pitch = float(np.median(np.diff(positions))) if len(positions) > 1 else self.plot.width
        texts = self.at(positions, 0.6 * pitch)
        steps = set(np.diff([index for index, text in enumerate(texts) if text]).tolist())
        fused = any(not self.view.slant(label) and label.box.width > 1.6 * pitch for label in self.labels)
        if all(texts) or (len(steps) == 1 and steps != {1} and not fused and len(self.labels) > 2):
            return texts
        top = min((label.box.top for label in self.labels), default=self.plot.bottom)
        plot = self.view.to_picture(self.plot._replace(bottom=max(self.plot.bottom, top - round(self.view.em))))
        side = Side.LEFT if self.view.turned else Side.BOTTOM
        by_place = read_margin(self.view.canvas, plot, side, list(positions))
        if by_place.quality < 0.6:
            return texts
        return by_place.labels if fused else tuple(a or b for a, b in zip(texts, by_place.labels, strict=True))


def categories_below(view: View, plot: Box, taken: Collection[Box], shared: bool = False) -> Categories:
    """The first row of labels under `plot`, and the rows that continue it. If `shared`, it may be another panel's."""
    em = view.em
    below = [
        label
        for label in view.labels
        if label.box.centre[1] > plot.bottom
        and label.box not in taken
        and gap_across(label.box, plot) < 0.5 * em
        and (label.confidence > LEGIBLE or len(label.text) > 2)
    ]
    while below:
        top = min(label.box.top for label in below)
        row = [label for label in below if label.box.top <= top + 0.9 * em]
        below = [label for label in below if label not in row]
        row = [a for a in row if len(a.text) > 1 or a.size > 0.65 * np.median([other.size for other in row])]
        near = top - plot.bottom < FURTHEST_LABELS * em
        if (len(row) > 1 and (near or shared)) or (near and not shared and row[0].box.width > 0.6 * plot.width):
            return Categories(view, plot, tuple(sorted(_continued(view, plot, row, below), key=lambda a: a.box.centre)))
    return Categories(view, plot, ())


def _continued(view: View, plot: Box, labels: list[Label], below: Sequence[Label]) -> list[Label]:
    """Adds second lines, and labels that are centred or left-aligned rather than flush with the axis."""
    bottom = max(label.box.bottom for label in labels)
    upended = [a for a in below if abs(view.slant(a)) >= 80 and max(a.box.centre[1], a.box.top + view.em) < bottom]
    slanted = [a for a in below if 10 < abs(view.slant(a)) < 80 and a.box.top < bottom]
    labels = labels + upended + slanted
    row = [a for a in below if a not in labels and not view.slant(a) and a.box.top - bottom < 0.9 * view.em]
    if not row or any(abs(view.slant(label)) > 10 and len(label.text) > 2 for label in labels):
        return labels
    if len(row) == 1:
        above = min(labels, key=lambda label: abs(label.box.centre[0] - row[0].box.centre[0]))
        centred = abs(row[0].box.centre[0] - plot.centre[0]) < 2 * view.em
        astray = abs(above.box.centre[0] - row[0].box.centre[0]) > 0.4 * view.em
        # A label is wrapped only if it would not fit on one line.
        room = plot.width / len(labels)
        wrapped = above.box.width + row[0].box.width > room
        if (
            astray
            or (centred and row[0].box.width > room)
            or (centred and not (wrapped and gap_down(above.box, row[0].box) < 0.5 * view.em))
        ):
            return labels
    return _continued(view, plot, labels + row, [label for label in below if label not in labels + row])


def joined(view: View, labels: Sequence[Label]) -> str | None:
    """The labels as one text, in reading order."""

    def place(label: Label) -> tuple[float, float]:
        x, y = view.to_picture(label.box).centre
        angle = np.radians(max(labels, key=lambda label: len(label.text)).angle)
        across, along = x * np.sin(angle) + y * np.cos(angle), x * np.cos(angle) - y * np.sin(angle)
        return float(across), float(along)

    ordered = sorted(labels, key=place)
    lines = np.cumsum([0, *(np.diff([place(label)[0] for label in ordered]) > 0.6 * view.em)])
    words = sorted(zip(lines, (place(label)[1] for label in ordered), (label.text for label in ordered), strict=False))
    return " ".join(text for *_, text in words) or None


def title_beside(upright: View, box: Box, plot: Box, side: Side, taken: Collection[Box]) -> str | None:
    """The lines of text that run along one side of `box`, which is `plot` with its labels. All in the picture."""
    start, end = side.span(plot)
    lines = [
        label
        for label in upright.labels
        if label.box not in taken
        and label.number is None
        and (abs(label.angle) == 90) == side.vertical
        and (label.confidence > SURELY_READ or len(label.text) > 3)
        and side.gap(box, label.box) > -0.3 * upright.em
        and side.span(label.box)[0] < end
        and side.span(label.box)[1] > start
    ]
    title: list[Label] = []
    for label in sorted(lines, key=lambda label: side.gap(box, label.box)):
        reach = 0.8 * title[-1].size if title else FURTHEST_TITLE * upright.em
        if side.gap(title[-1].box if title else box, label.box) > reach:
            break
        title.append(label)
    return joined(upright, title)
