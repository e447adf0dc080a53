"""Finding the plotting areas that belong to each value axis."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from figaudit.extraction.boxes import clipped, grown
from figaudit.extraction.ink import FAINTEST_INK, Mask, Pixels, crop, distance, extent, runs, usual_colour
from figaudit.extraction.plots.areas import PALE, Area, page_colour
from figaudit.extraction.plots.axes import FAINTEST_RULE, TWINNED, ValueAxis, snapped
from figaudit.extraction.plots.shapes import (
    ACROSS,
    DOWN,
    Counts,
    bridged,
    components,
    filled,
    gap_across,
    gap_down,
    long_runs,
    solid,
)
from figaudit.extraction.plots.view import View
from figaudit.model import Box

# Panels that share an axis are of similar widths: at least this share of the widest.
NARROWEST_PANEL = 0.45
# No plot is narrower or lower than this many text heights.
SMALLEST_PLOT = 5


@dataclass(frozen=True, eq=False)
class _Page:
    """What a view shows on paper of one colour. A picture has many would-be axes, but few papers."""

    view: View
    colour: tuple[float, ...]

    @cached_property
    def away(self) -> Pixels:
        return distance(self.view.pixels, np.array(self.colour))

    @cached_property
    def drawn(self) -> Mask:
        return self.away > FAINTEST_RULE

    @cached_property
    def drawing(self) -> Mask:
        """What is drawn, text aside."""
        return self.drawn & ~self.view.lettered

    @cached_property
    def blocks(self) -> Mask:
        """Solid colour that runs up a long way, as bars do."""
        return long_runs(solid(self.away > PALE, self.view.em / 2), 3 * self.view.em, DOWN)

    @cached_property
    def sheets(self) -> tuple[Counts, Counts]:
        return components(~self.drawn, connectivity=4)


def whole_area(view: View) -> Area:
    """Where to look for bars that have no axis: on a large pale backdrop if there is one, else everywhere."""
    away = distance(view.pixels, usual_colour(view.pixels[[0, -1]]))
    backdrop = solid((away > FAINTEST_INK) & (away <= PALE), view.em)
    box = extent(backdrop) if backdrop.mean() > 0.2 else None
    return Area(view, box or view.box, None)


def find_areas(view: View, axes: Sequence[ValueAxis]) -> list[Area]:
    """The areas that the axes calibrate: several for one axis where panels share it."""
    colours = {axis: tuple(page_colour(view, axis).tolist()) for axis in axes}
    pages = {colour: _Page(view, colour) for colour in colours.values()}
    rightwards = {axis: _faces_right(pages[colours[axis]], axis) for axis in axes}
    found = []
    for axis in axes:
        page = pages[colours[axis]]
        beside = [other for other in axes if other is not axis and _are_level(axis, other)]
        left, right = _room(view, axis, beside, rightwards[axis])
        sheet = _sheet(page, axis)
        left, right = max(left, sheet.left), min(right, sheet.right)
        areas = _areas_between(page, axis, left, right, rightwards[axis])
        areas = [area if area.closed else replace(area, box=clipped(area.box, sheet)) for area in areas]
        if not areas:
            continue
        inner = round(2 * view.em)
        strip = (left, areas[0].box.left + inner) if rightwards[axis] else (areas[-1].box.right - inner, right)
        exact = snapped(axis, view, Box(strip[0], 0, strip[1], view.box.height))
        if exact is None:
            continue
        opposite = [other for other in beside if rightwards[other] != rightwards[axis]]
        if any(_is_twin(axis, other, area) for other in opposite for area in areas):
            exact = replace(exact, trouble=TWINNED)
        found += [replace(area, axis=exact) for area in areas]
    return found


def _sheet(page: _Page, axis: ValueAxis) -> Box:
    """The paper that the axis is printed on. In a screenshot, that is a card among other things."""
    parts, stats = page.sheets
    beside = crop(parts, grown(axis.box, 2))
    left, top, width, height, _ = stats[np.bincount(beside[beside > 0], minlength=1).argmax()].tolist()
    roomy = width > 4 * axis.box.width and height >= axis.box.height
    return Box(left, top, left + width, top + height) if roomy else page.view.box


def _are_level(one: ValueAxis, other: ValueAxis) -> bool:
    shared = -gap_down(one.box, other.box)
    return shared > 0.5 * min(one.box.height, other.box.height) and _is_plain(other, one)


def _is_plain(axis: ValueAxis, beside: ValueAxis) -> bool:
    """Two numbers may be chance, unless they are powers or the axis beside them has no more."""
    return len(axis.labels) >= min(3, len(beside.labels)) or all(label.is_power for label in axis.labels)


def _faces_right(page: _Page, axis: ValueAxis) -> bool:
    """The plot is on the side where a long line comes nearest to the labels."""
    view, band = page.view, page.drawing[axis.box.top : axis.box.bottom]
    lines = _rules(band, SMALLEST_PLOT * view.em, ACROSS) | _rules(band, 0.7 * np.ptp(axis.span), DOWN)
    (columns,) = np.nonzero(lines.any(axis=0))
    to_right = np.min(columns[columns >= axis.box.right] - axis.box.right, initial=view.box.width)
    to_left = np.min(axis.box.left - columns[columns < axis.box.left], initial=view.box.width)
    # Labels usually stand on the left, which in a turned view is the right.
    bias = -view.em if view.turned else view.em
    room = SMALLEST_PLOT * view.em
    if axis.box.left < room or view.box.width - axis.box.right < room:
        return axis.box.left < room
    return bool(to_right < to_left + bias)


def _rules(drawn: Mask, length: float, axis: int) -> Mask:
    return long_runs(bridged(drawn, 3, axis), length, axis)


def _room(view: View, axis: ValueAxis, beside: Sequence[ValueAxis], rightwards: bool) -> tuple[int, int]:
    """The columns from the axis's labels to those of the next axis, or to the edge."""
    walls = [other.box for other in beside if other.box.height > 0.5 * axis.box.height]
    walls = [wall for wall in walls if gap_across(wall, axis.box) > SMALLEST_PLOT * view.em]
    if rightwards:
        ends = [wall.left for wall in walls if wall.left > axis.box.right]
        return min(label.box.right for label in axis.labels if label.box.right > axis.box.right - view.em) + 1, min(
            ends, default=view.box.width
        )
    return max((wall.right for wall in walls if wall.right < axis.box.left), default=0), axis.box.left - 1


def _is_twin(axis: ValueAxis, other: ValueAxis, area: Area) -> bool:
    """Whether `other` stands on the area's far side, with another scale."""
    opposite = (other.box.left < area.box.centre[0]) != (axis.box.left < area.box.centre[0])
    if not opposite or gap_across(other.box, area.box) > 3 * area.view.em or len(other.labels) < 3:
        return False
    values = [value for _, value in axis.scale.ticks if value > 0 or not other.scale.logarithmic]
    return not values or any(abs(other.scale.pixel(v) - axis.scale.pixel(v)) > 0.5 * area.view.em for v in values)


def _areas_between(page: _Page, axis: ValueAxis, left: int, right: int, rightwards: bool) -> list[Area]:
    view = page.view
    if right - left < SMALLEST_PLOT * view.em:
        return []
    drawn, blocks = page.drawing[:, left:right], page.blocks[:, left:right]
    # Where blocks cover most of the room, they are the plot's own dark backdrop.
    backdrop = drawn & ~blocks if np.count_nonzero(blocks) < 0.7 * blocks.size else drawn
    top, bottom, closed = _rows(view, axis, backdrop if rightwards else backdrop[:, ::-1])
    first, last = axis.span
    band = drawn[max(top, round(first) - 3) : bottom + 3] if not closed else drawn[max(top - 3, 0) : bottom + 3]
    lines = filled(_rules(band, SMALLEST_PLOT * view.em, ACROSS), DOWN)
    backed = page.drawn[top + 3 : bottom - 3, left:right].mean(axis=0) > 0.8
    tinted = closed and backed.sum() > 0.7 * lines.sum()
    spans = runs(lines & bridged(backed[None], 0.4 * view.em, ACROSS)[0] if tinted else lines)
    widest = max((end - start for start, end in spans), default=0)
    spans = [(start, end) for start, end in spans if end - start > NARROWEST_PANEL * widest]
    if closed and len(spans) == 1:
        # A legend may touch the frame, but the frame's foot ends where the plot does.
        foot = runs(filled(_rules(drawn[max(bottom - round(view.em), 0) : bottom], 0.6 * widest, ACROSS), DOWN))
        spans = foot or spans
    whole = [(0, right - left)]
    if spans and len(spans) > 1 and not all(_has_own_categories(view, left + a, left + b, last) for a, b in spans):
        spans = whole
    if len(spans) == 1 and not closed:
        # A rule that is short, or far from the axis, is a level stretch of the data.
        aloof = (spans[0][0] if rightwards else right - left - spans[0][1]) > SMALLEST_PLOT * view.em
        spans = whole if aloof or widest < 0.3 * (right - left) else spans
    return [
        Area(view, _without_strips(view, box) if closed else box, axis, closed)
        for box in (clipped(Box(left + a, top, left + b, bottom), view.box) for a, b in spans or whole)
    ]


def _without_strips(view: View, box: Box) -> Box:
    """Cuts off the coloured band that holds a facet's title, above the plot or beside it."""
    pixels, depths = crop(view.pixels, box), []
    inner = round(0.4 * view.em) + 3
    for side in (pixels, pixels.swapaxes(0, 1), pixels.swapaxes(0, 1)[::-1]):
        band = side[: round(5 * view.em), inner:-inner]
        depth = 0
        if len(band) > inner and band.size:
            alike = (distance(band, usual_colour(band[inner])) < FAINTEST_INK).mean(axis=1)
            start, end = next((run for run in runs(alike > 0.4) if run[0] <= inner < run[1]), (0, 0))
            lettered = alike[start + 2 : end - 2].min(initial=1) < 0.99 and alike.max() > 0.97
            if (
                lettered
                and 1.3 * view.em < end - start
                and end + inner < len(band)
                and alike[end + 2 : end + inner].max() < 0.2
            ):
                depth = end
        depths.append(depth)
    return Box(box.left + depths[1], box.top + depths[0], box.right - depths[2], box.bottom)


def _has_own_categories(view: View, left: int, right: int, lowest_tick: float) -> bool:
    """Groups of bars without a common base line look like panels, but have one label each."""
    below = [a.box for a in view.labels if a.box.top > lowest_tick and left <= a.box.centre[0] <= right]
    return any(gap_down(one, other) < 0 < gap_across(one, other) for one in below for other in below)


def _rows(view: View, axis: ValueAxis, drawn: Mask) -> tuple[int, int, bool]:
    """The top and bottom of the plot: the ends of its spine or background, else a step beyond the outer ticks."""
    first, last = axis.box.top + axis.labels[0].box.height / 2, axis.box.bottom - axis.labels[-1].box.height / 2
    slack = 0.6 * view.em
    spines = []
    for column in bridged(drawn[:, : round(5 * view.em)], 3, DOWN).T:
        spines += [(a, b) for a, b in runs(column) if a <= first + slack and b >= last - slack]
    step = axis.step if len(axis.labels) > 2 else min(axis.step, last - first)
    top, bottom = round(first - step), round(last + step)
    if not spines:
        return max(top, 0), bottom, False
    # Grid lines run on into their tick marks, and the spine into the labels', so neither extreme is the plot's.
    longest = max(end - start for start, end in spines)
    whole = sorted((spine for spine in spines if spine[1] - spine[0] > longest - view.em), key=lambda s: s[1] - s[0])
    start, end = whole[len(whole) // 2]
    # A spine that runs just from tick to tick says nothing of where the marks end.
    trimmed = start > first - 3 and end < last + 3 and len(whole) < view.em
    far = drawn[:, round(SMALLEST_PLOT * view.em) :]
    beyond = far[max(start - 4, 0)] | far[min(end + 4, len(far) - 1)]
    # Unless its like stands opposite, as in a frame.
    trimmed &= not (far[start + 2 : end - 2].all(axis=0) & ~beyond)[far.shape[1] // 2 :].any()
    return (max(top, 0), bottom, False) if trimmed else (max(start - 2, 0), end + 2, True)
