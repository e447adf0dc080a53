"""Where a heatmap or a colour bar might be: the areas that are not paper."""

from collections.abc import Sequence

import cv2
import numpy as np

from figaudit.extraction.boxes import area_of, around, grown, overlap
from figaudit.extraction.heatmap.surface import Surface
from figaudit.extraction.ink import Floats, Pixels, crop, distance, opened, usual_colour
from figaudit.model import Box

# In text heights. No stroke of a character is as thick as THICKEST_STROKE, and no block as small as SPECK.
THICKEST_STROKE = 0.45
SPECK = 1.4
# Cells parted by drawn lines, and cards, circles or groups of cells that stand apart.
NARROW_GAP, WIDE_GAP = 0.3, 1.7

# In levels. Paper is nearly grey, and either dark or light.
PAPER_TINT, DARK_PAPER, LIGHT_PAPER = 24, 70, 225
WHITE = np.full(3, 255, np.float32)


def papers(surface: Surface, border: Floats) -> list[Floats]:
    """The colours that a figure may be drawn on. In a screenshot, the sheet lies within a border of another colour."""
    if np.abs(border - WHITE).max() > surface.noise + 1 and _surrounds_a_figure(surface, WHITE):
        return [WHITE]
    colour = usual_colour(surface.pixels)
    neutral = np.ptp(colour) < PAPER_TINT and not DARK_PAPER < colour.mean() < LIGHT_PAPER
    nested = np.abs(colour - border).max() > surface.noise + 1 and neutral and _surrounds_a_figure(surface, colour)
    return [border, colour] if nested else [border]


def areas(surface: Surface, paper: Floats) -> list[Pixels]:
    """Two masks: what is coloured, and that with all that lines enclose, since cells may be as white as paper."""
    side = max(4, round(THICKEST_STROKE * surface.unit)) | 1
    coloured = (distance(surface.pixels, paper) > surface.noise + 1).astype(np.uint8)
    lines = cv2.morphologyEx((np.maximum(*surface.edges) > 0).astype(np.uint8), cv2.MORPH_CLOSE, _square(3))
    if np.abs(surface.pixels[[0, 0, -1, -1], [0, -1, 0, -1]] - paper).max(axis=1).min() > surface.noise + 1:
        # Around a sheet lies the rest of a screenshot.
        _, parts = cv2.connectedComponents(coloured)
        outside = cv2.dilate((parts == parts[0, 0]).astype(np.uint8), _square(5)) > 0
        coloured[outside] = lines[outside] = 0
    solid = _filled(opened(coloured, _square(side)), SPECK * surface.unit)
    return [solid, opened(_filled(solid | np.asarray(lines, np.uint8), 0), _square(side))]


def blocks(area: Pixels, gap: float, without: Sequence[Box] = ()) -> list[Box]:
    """The boxes around the parts of `area`, taking parts less than `gap` pixels apart as one."""
    area = area.copy()
    for box in without:
        crop(area, grown(box, 1))[:] = 0
    margin = max(1, round(gap / 2)) if gap else 0
    joined = cv2.dilate(np.pad(area, margin), _square(2 * margin + 1))
    outlines, _ = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    rectangles = map(cv2.boundingRect, outlines)
    return _merged([Box(x, y, x + width - 2 * margin, y + height - 2 * margin) for x, y, width, height in rectangles])


def _surrounds_a_figure(surface: Surface, colour: Floats) -> bool:
    """Whether the colour forms a large sheet with a large hole, which the palest cells of a heatmap do not."""
    sheet = (distance(surface.pixels, colour) <= surface.noise + 1).astype(np.uint8)
    if sheet.mean() < 0.15:
        return False
    outlines, family = cv2.findContours(sheet, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    sizes = [cv2.contourArea(outline) for outline in outlines]
    holes = ((size, sizes[parent]) for size, parent in zip(sizes, family[0, :, 3], strict=True) if parent >= 0)
    return any(hole > max(0.04 * whole, (8 * surface.unit) ** 2) for hole, whole in holes)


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
        half = area_of(box) / 2
        host = next((i for i, other in enumerate(merged) if overlap(box, other) > half), None)
        if host is None:
            merged.append(box)
        else:
            merged[host] = around((box, merged[host]))
    return merged
