"""The plotting areas that belong to a value axis, and their pixels without grid lines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from figaudit.extraction.boxes import clipped, grown, holds, overlap, shifted
from figaudit.extraction.ink import FAINTEST_INK, Floats, Mask, Pixels, crop, distance, extent, runs, usual_colour
from figaudit.extraction.plots.axes import FAINTEST_RULE, TWINNED, ValueAxis, snapped
from figaudit.extraction.plots.lettering import Label
from figaudit.extraction.plots.shapes import (
    ACROSS,
    DOWN,
    bridged,
    components,
    filled,
    gap_across,
    gap_down,
    long_runs,
    painted,
    ridges,
    solid,
)
from figaudit.extraction.plots.view import View
from figaudit.model import Box

# No plot is narrower or lower than this many text heights.
SMALLEST_PLOT = 5
# A colour that covers this share of an area can be its background.
BACKGROUND_SHARE = 0.1
# Backdrops and grid lines are within this many levels of the page.
PALE = 40


@dataclass(frozen=True, eq=False)
class Area:
    """Where one panel's marks lie in a view. An edge that nothing draws is generous, and `closed` is then False.

    `hidden` are the entries of legends. In a `melted` area, patterns have run together into solid colour.
    """

    view: View
    box: Box
    axis: ValueAxis | None
    closed: bool = False
    hidden: tuple[Box, ...] = ()
    melted: bool = False

    @cached_property
    def background(self) -> Floats:
        """Of the area's large colours, the one most like the page: bars may cover more than it does."""
        smooth = cv2.medianBlur(np.ascontiguousarray(crop(self.view.pixels, self.box)[::2, ::2]), 5)
        pixels = np.asarray(smooth, np.uint8)[::2, ::2].reshape(-1, 1, 3)
        least = BACKGROUND_SHARE * len(pixels)
        colours: list[Floats] = []
        while len(pixels) > least and len(colours) < 4:
            colour = usual_colour(pixels)
            alike = distance(pixels, colour)[:, 0] <= 8
            if alike.sum() >= least or not colours:
                colours.append(colour)
            if alike.sum() < least:
                break
            pixels = pixels[~alike]
        page = page_colour(self.view, self.axis) if self.axis else colours[0]
        return min(colours, key=lambda colour: float(np.abs(colour - page).max()))

    @cached_property
    def pixels(self) -> Pixels:
        """The area without its grid, its frame and any legend."""
        pixels = crop(self.view.pixels, self.box).copy()
        for _ in range(2):
            margin = self.view.em if self.closed else 0.3 * pixels.shape[1]
            pixels = _without_rules(pixels, self.background, self.view.em, margin).swapaxes(0, 1).copy()
        pixels[self.mask_of(self.hidden)] = self.background
        if self.melted:
            closing = cv2.MORPH_OPEN if self.background.mean() > 128 else cv2.MORPH_CLOSE
            return np.asarray(cv2.morphologyEx(pixels, closing, np.ones((round(self.view.em) | 1,) * 2)), np.uint8)
        return pixels

    @cached_property
    def labels(self) -> list[Label]:
        """The text within the area, legends aside."""
        inside = [label for label in self.view.labels if overlap(self.box, label.box)]
        return [label for label in inside if not any(holds(box, label.box.centre) for box in self.hidden)]

    def down_to(self, row: int) -> "Area":
        return replace(self, box=self.box._replace(bottom=max(self.box.top + 1, min(self.box.bottom, row))))

    def mask_of(self, boxes: Sequence[Box]) -> Mask:
        """Boxes of the view as a mask of the area."""
        return painted((self.box.height, self.box.width), (shifted(b, -self.box.left, -self.box.top) for b in boxes))


def whole_area(view: View) -> Area:
    """Where to look for bars that have no axis: on a large pale backdrop if there is one, else everywhere."""
    away = distance(view.pixels, usual_colour(view.pixels[[0, -1]]))
    backdrop = solid((away > FAINTEST_INK) & (away <= PALE), view.em)
    box = extent(backdrop) if backdrop.mean() > 0.2 else None
    return Area(view, box or view.box, None)


def page_colour(view: View, axis: ValueAxis) -> Floats:
    return usual_colour(crop(view.pixels, grown(axis.box, 1)))


def find_areas(view: View, axes: Sequence[ValueAxis]) -> list[Area]:
    """The areas that the axes calibrate: several for one axis where panels share it."""
    drawn = {axis: _drawn(view, axis) for axis in axes}
    rightwards = {axis: _faces_right(view, axis, drawn[axis]) for axis in axes}
    found = []
    for axis in axes:
        beside = [other for other in axes if other is not axis and _are_level(axis, other)]
        left, right = _room(view, axis, beside, rightwards[axis])
        sheet = _sheet(axis, drawn[axis], view.box)
        left, right = max(left, sheet.left), min(right, sheet.right)
        areas = _areas_between(view, axis, drawn[axis], left, right, rightwards[axis])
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


def _drawn(view: View, axis: ValueAxis) -> Mask:
    return distance(view.pixels, page_colour(view, axis)) > FAINTEST_RULE


def _sheet(axis: ValueAxis, drawn: Mask, picture: Box) -> Box:
    """The paper that the axis is printed on. In a screenshot, that is a card among other things."""
    parts, _ = components(~drawn, connectivity=4)
    beside = crop(parts, grown(axis.box, 2))
    sheet = extent(parts == np.bincount(beside[beside > 0], minlength=1).argmax())
    return sheet if sheet and sheet.width > 4 * axis.box.width and sheet.height >= axis.box.height else picture


def _text(view: View, besides: Sequence[Label] = ()) -> Mask:
    sure = [a for a in view.labels if a.confidence > (0.5 if len(a.text) > 1 else 0.95) and a.size < 3 * view.em]
    return painted(view.pixels.shape, (label.box for label in sure if label not in besides))


def _are_level(one: ValueAxis, other: ValueAxis) -> bool:
    shared = -gap_down(one.box, other.box)
    return shared > 0.5 * min(one.box.height, other.box.height) and len(other.labels) >= min(3, len(one.labels))


def _faces_right(view: View, axis: ValueAxis, drawn: Mask) -> bool:
    """The plot is on the side where a long line comes nearest to the labels."""
    band = (drawn & ~_text(view))[axis.box.top : axis.box.bottom]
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


def _areas_between(view: View, axis: ValueAxis, drawn: Mask, left: int, right: int, rightwards: bool) -> list[Area]:
    if right - left < SMALLEST_PLOT * view.em:
        return []
    drawn = drawn[:, left:right]
    blocks = solid(distance(view.pixels[:, left:right], page_colour(view, axis)) > PALE, view.em / 2)
    blocks = long_runs(blocks, 3 * view.em, DOWN)
    backdrop = drawn & ~_text(view, axis.labels)[:, left:right] & ~(blocks & (blocks.mean() < 0.7))
    top, bottom, closed = _rows(view, axis, backdrop if rightwards else backdrop[:, ::-1])
    drawn = drawn & ~_text(view)[:, left:right]
    first, last = axis.span
    band = drawn[max(top, round(first) - 3) : bottom + 3] if not closed else drawn[max(top - 3, 0) : bottom + 3]
    lines = filled(_rules(band, SMALLEST_PLOT * view.em, ACROSS), DOWN)
    backed = drawn[top + 3 : bottom - 3].mean(axis=0) > 0.8
    tinted = closed and backed.sum() > 0.7 * lines.sum()
    spans = runs(lines & bridged(backed[None], 0.4 * view.em, ACROSS)[0] if tinted else lines)
    widest = max((end - start for start, end in spans), default=0)
    spans = [(start, end) for start, end in spans if end - start > 0.45 * widest]
    if closed and len(spans) == 1:
        # A legend may touch the frame, but the frame's foot ends where the plot does.
        foot = runs(filled(_rules(drawn[max(bottom - round(view.em), 0) : bottom], 0.6 * widest, ACROSS), DOWN))
        spans = foot or spans
    whole = [(0, right - left)]
    if spans and len(spans) > 1 and not all(_has_own_categories(view, left + a, left + b, last) for a, b in spans):
        spans = whole
    if len(spans) == 1 and widest < 0.3 * (right - left) and not closed:
        spans = whole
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
    return (max(top, 0), bottom, False) if trimmed else (max(start - 2, 0), end + 2, True)


def _without_rules(pixels: Pixels, background: Floats, em: float, margin: float) -> Pixels:
    """Paints over the neutral lines that cross the area to within `margin` of its sides, but not what crosses them."""
    reach, (height, width) = max(2, round(em / 5)) + 1, pixels.shape[:2]
    away = distance(pixels, background)
    clear = np.pad(away <= FAINTEST_INK, ((reach, reach), (0, 0)), constant_values=True)
    above, below = clear[:height], clear[2 * reach :]
    free = (above & below) | ((ridges(pixels, reach - 1) > FAINTEST_RULE) & (above | below))
    lined = free & (away > FAINTEST_RULE)
    cleaned = pixels.copy()
    for row in np.flatnonzero(lined.sum(axis=1) > np.maximum(0.25 * free.sum(axis=1), 0.04 * width)):
        gaps = runs((away[row] <= FAINTEST_RULE) & free[row])
        # A label's halo may interrupt a grid line, but not for long.
        if sum(b - a for a, b in gaps if b - a > (margin if a == 0 or b == width else em)) > 0.07 * width:
            continue
        shades = pixels[row].astype(np.float32) - background
        tint = np.ptp(np.median(shades[lined[row]], axis=0))
        # An outline may lie along part of a grid line, so the line's own shade is that of its palest stretch.
        shade = min(np.quantile(part, 0.8) for part in np.array_split(away[row, lined[row]], min(6, lined[row].sum())))
        of_rule = (away[row] <= 1.15 * shade + 14) & (np.ptp(shades, axis=1) <= tint + 14)
        if tint <= 45:
            cleaned[row, of_rule & (free[row] | ((above[row] | below[row]) & (away[row] <= PALE)))] = background
    return cleaned
