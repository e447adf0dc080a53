"""Choosing among readings of one place. Any column of numbers may be an axis, so a chart is often found twice."""

from collections.abc import Sequence

from figaudit.extraction.boxes import overlap
from figaudit.extraction.plots.areas import Area
from figaudit.extraction.plots.plot import Plot
from figaudit.model import Box, Kind

# Shares of a box. Plots that overlap by the first are rivals, and a plot that covers the second has taken the place.
RIVALS, TAKEN = 0.3, 0.7
# An axis with this many labels is no coincidence, and more say no more.
PLAIN_AXIS = 4


def likeliest(plots: Sequence[Plot]) -> list[Plot]:
    """Of rivals, keeps bars before lines, and then the one with the most labels."""
    kept: list[Plot] = []
    for plot in sorted(plots, key=_merit, reverse=True):
        if all(_shared(plot.picture_box, other.picture_box) < RIVALS for other in kept):
            kept.append(plot)
    return kept


def is_settled(area: Area, plots: Sequence[Plot]) -> bool:
    """Whether a chart that leaves no doubt, with a label for each of three or more columns, covers the area or axis."""
    places = [area.view.to_picture(place) for place in (area.box, *([area.axis.box] if area.axis else []))]
    sure = [plot.picture_box for plot in plots if len(plot.columns) > 2 and all(plot.columns)]
    return any(overlap(box, place) > TAKEN * place.width * place.height for box in sure for place in places)


def has_bars(area: Area, plots: Sequence[Plot]) -> bool:
    place = area.view.to_picture(area.box)
    return any(plot.kind is Kind.BAR and _shared(plot.picture_box, place) > TAKEN for plot in plots)


def _merit(plot: Plot) -> tuple[bool, float]:
    labelled = sum(map(bool, plot.columns)) / len(plot.columns)
    return plot.kind is Kind.BAR, min(plot.area.tick_count, PLAIN_AXIS) + labelled + len(plot.drawn) / 100


def _shared(one: Box, other: Box) -> float:
    """As a share of the smaller box."""
    return overlap(one, other) / max(1, min(one.width * one.height, other.width * other.height))
