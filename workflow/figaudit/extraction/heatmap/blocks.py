"""Where a heatmap or a colour bar might be: the areas that are not paper."""

from collections.abc import Sequence

import cv2
import numpy as np

from figaudit.extraction.heatmap.surface import Surface, opened
from figaudit.extraction.ink import Floats, Pixels, crop, distance, usual_colour
from figaudit.model import Box

# In text heights. No stroke of a character is as thick as THICKEST_STROKE, and no block as small as SPECK.
THICKEST_STROKE = 0.45
SPECK = 1.4
# Cells parted by drawn lines, and cards, circles or groups of cells that stand apart.
NARROW_GAP, WIDE_GAP = 0.3, 1.7

WHITE = np.full(3, 255, np.float32)


def papers(surface: Surface, border: Floats) -> list[Floats]:
    """The colours that a figure may be drawn on. In a screenshot, the sheet lies within a border of another colour."""
    found = [border]
    for colour in (WHITE, usual_colour(surface.pixels)):
        new = all(np.abs(colour - known).max() > surface.noise + 1 for known in found)
        neutral = np.ptp(colour) < 24 and not 70 < colour.mean() < 225
        if new and neutral and _surrounds_a_figure(surface, colour):
            found.append(colour)
    return found


def areas(surface: Surface, paper: Floats) -> list[Pixels]:
    """Two masks: what is coloured, and that with everything that lines enclose, since cells may be as white as paper."""
    side = max(4, round(THICKEST_STROKE * surface.unit)) | 1
    coloured = (distance(surface.pixels, paper) > surface.noise + 1).astype(np.uint8)
    lines = cv2.morphologyEx((np.maximum(*surface.edges) > 0).astype(np.uint8), cv2.MORPH_CLOSE, _square(3))
    solid = _filled(opened(coloured, _square(side)), SPECK * surface.unit)
    return [solid, opened(_filled(solid | lines, 0), _square(side))]


def blocks(area: Pixels, gap: float, without: Sequence[Box] = ()) -> list[Box]:
    """The boxes around the parts of `area`, taking parts less than `gap` pixels apart as one."""
    area = area.copy()
    for box in without:
        crop(area, Box(box.left - 1, box.top - 1, box.right + 1, box.bottom + 1))[:] = 0
    margin = max(1, round(gap / 2))
    grown = cv2.dilate(np.pad(area, margin), _square(2 * margin + 1))
    outlines, _ = cv2.findContours(grown, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    rectangles = map(cv2.boundingRect, outlines)
    return _merged([Box(x, y, x + width - 2 * margin, y + height - 2 * margin) for x, y, width, height in rectangles])


def overlap(a: Box, b: Box) -> int:
    """The area that two boxes share."""
    return max(0, min(a.right, b.right) - max(a.left, b.left)) * max(0, min(a.bottom, b.bottom) - max(a.top, b.top))


def area_of(box: Box) -> int:
    return box.width * box.height


def _surrounds_a_figure(surface: Surface, colour: Floats) -> bool:
    """Whether the colour forms a large sheet with a large hole, which the palest cells of a heatmap do not."""
    sheet = (distance(surface.pixels, colour) <= surface.noise + 1).astype(np.uint8)
    outlines, family = cv2.findContours(sheet, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    sizes = [cv2.contourArea(outline) for outline in outlines]
    holes = (
        (size, sizes[parent])
        for size, parent in zip(sizes, family[0, :, 3] if sizes else (), strict=True)
        if parent >= 0
    )
    return any(whole > 0.15 * sheet.size and hole > max(0.04 * whole, (8 * surface.unit) ** 2) for hole, whole in holes)


def _square(side: int) -> Pixels:
    return np.ones((side, side), np.uint8)


def _filled(mask: Pixels, smallest: float) -> Pixels:
    """`mask` without its holes, and without parts that are `smallest` pixels or less both ways."""
    outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    kept = [outline for outline in outlines if max(cv2.boundingRect(outline)[2:]) > smallest]
    return np.asarray(cv2.drawContours(np.zeros_like(mask), kept, -1, (1,), cv2.FILLED), np.uint8)


def _merged(boxes: Sequence[Box]) -> list[Box]:
    """Islands of cells among blank ones belong to the block that surrounds them."""
    merged: list[Box] = []
    for box in sorted(boxes, key=area_of, reverse=True):
        host = next((i for i, other in enumerate(merged) if overlap(box, other) > 0.5 * area_of(box)), None)
        if host is None:
            merged.append(box)
        else:
            lefts, tops, rights, bottoms = zip(box, merged[host], strict=True)
            merged[host] = Box(min(lefts), min(tops), max(rights), max(bottoms))
    return merged
