"""A plotting area, and its pixels without grid lines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from figaudit.extraction.boxes import grown, holds, overlap, shifted
from figaudit.extraction.ink import FAINTEST_INK, Floats, Mask, Pixels, crop, distance, runs, usual_colour
from figaudit.extraction.plots.axes import FAINTEST_RULE, ValueAxis
from figaudit.extraction.plots.label import Label
from figaudit.extraction.plots.shapes import (
    painted,
    ridges,
)
from figaudit.extraction.plots.view import View
from figaudit.model import Box

# A grid line is grey: its channels differ by no more than this. A reference line may be of any colour.
NEUTRAL = 45
# A label's halo may interrupt a grid line, but for no more than this share of its length.
INTERRUPTED = 0.07
# A colour that covers this share of an area can be its background.
BACKGROUND_SHARE = 0.1
# Backdrops and grid lines are within this many levels of the page.
PALE = 40
# A shaded band is within this many.
TINT = 70
# This many pixels within an area's edge, its frame has ended.
FRAME = 7


@dataclass(frozen=True, eq=False)
class Area:
    """Where one panel's marks lie in a view. An edge that nothing draws is generous, and `closed` is then False.

    `hidden` are the entries of legends.
    """

    view: View
    box: Box
    axis: ValueAxis | None
    closed: bool = False
    hidden: tuple[Box, ...] = ()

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
        """The area without its grid, its frame, its shaded bands and any legend."""
        pixels = crop(self.view.pixels, self.box).copy()
        if self.axis:
            ends = (self.box.top, self.box.bottom) if self.closed else self.axis.span
            top, foot = np.clip(np.add(ends, (FRAME, -FRAME)).astype(int) - self.box.top, 0, len(pixels) - 1)
            _clear_bands(pixels, top, foot, self.background, self.view.em)
        for _ in range(2):
            margin = self.view.em if self.closed else 0.3 * pixels.shape[1]
            pixels = _without_rules(pixels, self.background, self.view.em, margin).swapaxes(0, 1).copy()
        pixels[self.mask_of(self.hidden)] = self.background
        return pixels

    @cached_property
    def labels(self) -> list[Label]:
        """The text within the area, legends aside."""
        inside = [label for label in self.view.labels if overlap(self.box, label.box)]
        return [label for label in inside if not any(holds(box, label.box.centre) for box in self.hidden)]

    @property
    def tick_count(self) -> int:
        return len(self.axis.labels) if self.axis else 0

    def down_to(self, row: int) -> "Area":
        return replace(self, box=self.box._replace(bottom=max(self.box.top + 1, min(self.box.bottom, row))))

    def mask_of(self, boxes: Sequence[Box]) -> Mask:
        """Boxes of the view as a mask of the area."""
        return painted((self.box.height, self.box.width), (shifted(b, -self.box.left, -self.box.top) for b in boxes))


@dataclass(frozen=True, eq=False, kw_only=True)
class MeltedArea(Area):
    """An area in which patterns have run together into solid colour."""

    whole: Area

    @classmethod
    def of(cls, area: Area) -> "MeltedArea":
        return cls(area.view, area.box, area.axis, area.closed, area.hidden, whole=area)

    @cached_property
    def pixels(self) -> Pixels:
        closing = cv2.MORPH_OPEN if self.background.mean() > 128 else cv2.MORPH_CLOSE
        kernel = np.ones((round(self.view.em) | 1,) * 2)
        return np.asarray(cv2.morphologyEx(self.whole.pixels, closing, kernel), np.uint8)


def page_colour(view: View, axis: ValueAxis) -> Floats:
    return usual_colour(crop(view.pixels, grown(axis.box, 1)))


def _clear_bands(pixels: Pixels, top: int, foot: int, background: Floats, em: float) -> None:
    """Paints over the tint behind a highlighted group. It reaches the top, and at the foot shows between bars."""
    away = distance(pixels[top : top + 1], background)[0]
    for start, end in runs((away > FAINTEST_INK) & (away < TINT), bridge=0.3 * em):
        if end - start > 2 * em:
            band = pixels[:, start:end]
            tinted = distance(band, usual_colour(band[top])) <= FAINTEST_RULE
            if tinted[top].mean() > 0.8 and 0.08 < tinted[foot].mean() < 0.55:
                band[tinted] = background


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
        if sum(b - a for a, b in gaps if b - a > (margin if a == 0 or b == width else em)) > INTERRUPTED * width:
            continue
        shades = pixels[row].astype(np.float32) - background
        tint = np.ptp(np.median(shades[lined[row]], axis=0))
        # An outline may lie along part of a grid line, so the line's own shade is that of its palest stretch.
        shade = min(np.quantile(part, 0.8) for part in np.array_split(away[row, lined[row]], min(6, lined[row].sum())))
        of_rule = (away[row] <= 1.15 * shade + 14) & (np.ptp(shades, axis=1) <= tint + 14)
        if tint <= NEUTRAL:
            cleaned[row, of_rule & (free[row] | ((above[row] | below[row]) & (away[row] <= PALE)))] = background
    return cleaned
