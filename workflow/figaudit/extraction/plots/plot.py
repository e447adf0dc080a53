"""A bar or line chart's geometry, and the panel that it makes once its numbers and titles are read."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import compress

from figaudit.extraction.boxes import around
from figaudit.extraction.labels import Side
from figaudit.extraction.plots.areas import Area
from figaudit.extraction.plots.label import Label
from figaudit.extraction.plots.legend import Legend
from figaudit.extraction.plots.margins import Categories, title_beside
from figaudit.extraction.plots.marks import Mark
from figaudit.extraction.plots.values import read_marks
from figaudit.extraction.plots.view import View
from figaudit.model import Box, Cell, Kind, Labels, Panel, Scale, Status


@dataclass(frozen=True, eq=False)
class Plot:
    """`marks` are series by categories, and `labels` is the text that may be their values."""

    kind: Kind
    area: Area
    categories: Categories
    legend: Legend | None
    rows: Labels
    columns: Labels
    marks: Sequence[Sequence[Mark | None]]
    labels: Sequence[Label]

    @property
    def drawn(self) -> list[Mark]:
        return [mark for row in self.marks for mark in row if mark]

    @property
    def box(self) -> Box:
        """The plot without its labels, in the view."""
        area, axis = self.area, self.area.axis
        if area.closed:
            return area.box
        box = around(mark.box for mark in self.drawn)
        if axis is None:
            return box
        ticks = Box(box.left, round(axis.span[0]), box.right, round(axis.span[1]))
        return around([box, ticks])

    @property
    def picture_box(self) -> Box:
        return self.area.view.to_picture(self.box)


def to_panel(plot: Plot, upright: View, taken: Collection[Box]) -> Panel | None:
    """None if there is neither an axis nor a printed value. `taken` are picture boxes that are no title."""
    view, axis = plot.area.view, plot.area.axis
    values, printed = read_marks(view, plot.drawn, plot.labels, axis)
    if axis is None and not printed:
        return None
    cells = iter(values)
    grid = [tuple(next(cells) if mark else Cell() for mark in row) for row in plot.marks]
    shown = [any(cell.status is not Status.BLANK for cell in row) for row in grid]
    box = plot.picture_box
    taken = {*taken, *map(view.to_picture, printed)}
    margins = [plot.box, *([axis.box] if axis else []), *(label.box for label in plot.categories.labels)]
    labelled = view.to_picture(around(margins))
    left, bottom = (title_beside(upright, labelled, box, side, taken) for side in (Side.LEFT, Side.BOTTOM))
    return Panel(
        kind=plot.kind,
        cells=tuple(compress(grid, shown)),
        rows=tuple(compress(plot.rows, shown)) if any(plot.rows) else None,
        columns=plot.columns if any(plot.columns) else None,
        title=_title(upright, box, plot.legend, taken),
        row_title=plot.legend.title.text if plot.legend and plot.legend.title else None,
        column_title=left if view.turned else bottom,
        value_title=bottom if view.turned else left,
        scale=_scale(plot),
        box=box,
    )


def _title(upright: View, box: Box, legend: Legend | None, taken: Collection[Box]) -> str | None:
    """The text above the plot, or above a legend that is. A facet's title may lie within the plot's frame."""
    below = box._replace(top=box.top + round(2 * upright.em))
    inside = [
        a.box
        for a in upright.labels
        if box.top < a.box.centre[1] < below.top and abs(a.box.centre[0] - box.centre[0]) > upright.em
    ]
    title = title_beside(upright, below, box, Side.TOP, {*taken, *inside})
    if title is None and legend and legend.box.bottom <= below.top:
        return title_beside(upright, around([box, legend.box]), box, Side.TOP, taken)
    return title or title_beside(upright, box, box, Side.TOP, taken)


def _scale(plot: Plot) -> Scale | None:
    axis = plot.area.axis
    if axis is None or axis.trouble:
        return None
    ticks = sorted(value for _, value in axis.scale.ticks)
    ends = [float(f"{axis.scale.value(row):.3g}") for row in (plot.box.top, plot.box.bottom)]
    return Scale(min(*ends, ticks[0]), max(*ends, ticks[-1]), tuple(ticks))
