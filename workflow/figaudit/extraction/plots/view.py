"""A picture turned so that values run upwards. Horizontal bars are then read just as vertical ones are."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from figaudit.extraction.boxes import grown
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.ink import Mask, Pixels
from figaudit.extraction.plots.label import LEGIBLE, SURELY_READ, Label
from figaudit.extraction.plots.shapes import painted
from figaudit.model import Box


@dataclass(frozen=True, eq=False)
class View:
    """`turned` is a quarter turn anticlockwise: the picture's left edge is at the bottom, its bottom on the right."""

    canvas: Canvas
    picture_labels: Sequence[Label]
    turned: bool = False

    @cached_property
    def pixels(self) -> Pixels:
        return np.ascontiguousarray(np.rot90(self.canvas.pixels, int(self.turned)))

    @property
    def box(self) -> Box:
        return self.from_picture(self.canvas.box)

    @cached_property
    def labels(self) -> tuple[Label, ...]:
        """The picture's labels, with their boxes in this view."""
        return tuple(map(self.placed, self.picture_labels))

    @cached_property
    def em(self) -> float:
        """The usual height of the letters, which most distances in a chart follow."""
        sizes = [label.size for label in self.picture_labels if len(label.text) > 1]
        return max(6.0, float(np.quantile(sizes or [0], 0.4)))

    @cached_property
    def lettered(self) -> Mask:
        """Where text was read surely. A lone character may well be a tick mark or a marker."""
        sure = [
            a for a in self.labels if a.confidence > (LEGIBLE if len(a.text) > 1 else 0.95) and a.size < 3 * self.em
        ]
        return painted(self.pixels.shape, (label.box for label in sure))

    @cached_property
    def worded(self) -> Mask:
        """Where there are words or numbers of several digits, with a pixel to spare."""
        long = [label for label in self.labels if len(label.text) > 1]
        words = [label for label in long if label.confidence > (LEGIBLE if len(label.text) > 2 else SURELY_READ)]
        return painted(self.pixels.shape, (grown(label.box, 1) for label in words))

    def placed(self, label: Label) -> Label:
        return replace(label, box=self.from_picture(label.box))

    def slant(self, label: Label) -> float:
        """The label's angle in this view, from -90 up to 90."""
        return (label.angle + 90 * self.turned + 90) % 180 - 90

    def from_picture(self, box: Box) -> Box:
        width = self.canvas.box.width
        return Box(box.top, width - box.right, box.bottom, width - box.left) if self.turned else box

    def to_picture(self, box: Box) -> Box:
        width = self.canvas.box.width
        return Box(width - box.bottom, box.left, width - box.top, box.right) if self.turned else box
