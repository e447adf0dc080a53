"""A picture turned so that values run upwards. Horizontal bars are then read just as vertical ones are."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from figaudit.extraction.canvas import Canvas
from figaudit.extraction.ink import Pixels
from figaudit.extraction.plots.lettering import Label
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
