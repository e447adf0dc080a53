"""Lifting the print out of a cell: off its colour, and clear of borders, grid lines and its neighbours' text."""

import cv2
import numpy as np

from figaudit.extraction.heatmap.grid import Grid
from figaudit.extraction.ink import FAINTEST_INK, STROKE, Floats, Ink, Pixels, crop, distance, runs, trim, upright

NO_INK: Ink = np.zeros((0, 0), np.float32)
# In pixels. Anything smaller is a speck.
SMALLEST_PRINT = 4


def cell_inks(pixels: Pixels, grid: Grid, noise: int, text_height: float) -> list[Ink]:
    """The trimmed ink of every cell, row by row."""
    inks = []
    for box, colour in zip(grid.boxes, grid.colours.reshape(-1, 3), strict=True):
        cell = np.ascontiguousarray(crop(pixels, box))
        if min(cell.shape[:2]) < 2 * SMALLEST_PRINT:
            inks.append(NO_INK)
        elif grid.discs:
            ink = _print_of(_off_disc(cell, colour, noise), noise)
            inks.append(NO_INK if _is_dot(ink) else ink)
        else:
            inks.append(_print_of(cell.astype(np.float32) - colour, noise))
    inks = [_without_halo(ink, text_height) for ink in inks]
    if grid.discs and sum(map(_has_several_glyphs, inks)) < 0.2 * (~grid.bare).sum():
        return [NO_INK] * len(inks)  # small discs and the rims of large ones, not numbers
    if sum(map(_runs_upwards, inks)) > 0.6 * sum(ink.size > 0 for ink in inks):
        return [upright(ink, 90) for ink in inks]
    return inks


def _runs_upwards(ink: Ink) -> bool:
    """Numbers are turned to fit narrow cells. Their glyphs then stand one above the other, and none side by side."""
    strokes = ink > STROKE
    stacked = len(runs(np.any(ink > 0.5, axis=1))) >= 2 and len(runs(np.any(strokes, axis=0))) == 1
    return stacked and len(ink) > 1.4 * ink.shape[1]


def _off_disc(cell: Pixels, colour: Floats, noise: int) -> Floats:
    """How each pixel differs from a disc of this colour on the cell's backdrop."""
    backdrop = np.median(cell[[3, 3, -4, -4], [3, -4, 3, -4]], axis=0).astype(np.float32)
    offsets: Floats = cell - backdrop
    tint = colour - backdrop
    filled = (distance(cell, colour) <= 2 + 2 * noise).astype(np.uint8)
    filled[:2] = filled[-2:] = filled[:, :2] = filled[:, -2:] = 0
    if not filled.any() or not tint.any():
        return offsets
    disc = cv2.fillConvexPoly(np.zeros_like(filled), cv2.convexHull(cv2.findNonZero(filled)), (1,))
    if filled.sum() < 0.4 * disc.sum():
        return offsets  # coloured print, and no disc
    # Along its rim, a pixel may have any share of the disc's colour.
    near = np.ones((5, 5), np.uint8)
    share = np.clip(offsets @ tint / (tint @ tint), cv2.erode(disc, near), cv2.dilate(disc, near))
    return np.asarray(offsets - share[..., None] * tint, np.float32)


def _is_dot(ink: Ink) -> bool:
    return bool(ink.size and abs(ink.shape[0] - ink.shape[1]) <= 2 and ink.mean() > 0.55)


def _without_halo(ink: Ink, text_height: float) -> Ink:
    """Where text is set on an outline or a box of another colour, that is what was lifted: the text is its holes."""
    if len(ink) < max(1.3 * text_height, 11) or ink.mean() < 0.4:
        return ink
    outlines, _ = cv2.findContours((ink > 0.5).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    halo = cv2.drawContours(np.zeros(ink.shape, np.uint8), outlines, -1, (1,), cv2.FILLED)
    if len(outlines) > 1 or halo.mean() < 0.7 or ink.shape[1] < len(ink):
        return ink
    inside = cv2.erode(halo, np.ones((3, 3), np.uint8), borderValue=(0,)) > 0
    holes = np.clip(1 - ink / np.percentile(ink[inside], 75), 0, 1) * inside
    return trim(holes.astype(np.float32)) if (holes > 0.5).any() else ink


def _has_several_glyphs(ink: Ink) -> bool:
    return len(runs(np.any(ink > 0.5, axis=0))) >= 3 and ink.mean() > 0.2


def _print_of(offsets: Floats, noise: int) -> Ink:
    """The ink in a cell, given how each pixel differs from the cell's colour. Its middle shows the ink's colour."""
    height, width = offsets.shape[:2]
    middle = slice(height // 5, height - height // 5), slice(width // 8 + 1, width - width // 8 - 1)
    faintest = FAINTEST_INK + 3 * (noise - 1)
    if np.abs(offsets[middle]).max() < faintest:
        return NO_INK
    _remove_lines(offsets, noise)
    _remove_lines(offsets.swapaxes(0, 1), noise)
    if noise > 1:
        offsets = _by_brightness(offsets, middle)
    lengths = np.sqrt(np.einsum("yxc,yxc->yx", offsets[middle], offsets[middle]))
    if lengths.max() < faintest:
        return NO_INK
    direction = offsets[middle][lengths >= 0.6 * lengths.max()].mean(axis=0)
    cover = offsets @ direction
    ink = _without_intruders(np.clip(cover / max(float(cover[middle].max()), 1), 0, 1).astype(np.float32))
    return ink if max(ink.shape) >= SMALLEST_PRINT else NO_INK


def _by_brightness(offsets: Floats, middle: tuple[slice, slice]) -> Floats:
    """Lossy formats keep brightness sharp and smear hue, so hue counts only where brightness shows nothing."""
    brightness = offsets @ np.array([0.299, 0.587, 0.114], np.float32)
    visible = np.abs(brightness[middle]).max() > 0.3 * np.abs(offsets[middle]).max()
    return np.repeat(brightness[..., None], 3, axis=2) if visible else offsets


def _remove_lines(offsets: Floats, noise: int) -> None:
    """Subtract the rows that have one colour from end to end, but for any text that crosses them."""
    inset = max(2, offsets.shape[1] // 12)
    left, right = offsets[:, inset], offsets[:, -1 - inset]
    tolerance = 4 + 2 * noise + 0.15 * np.abs(left).max(axis=1)
    candidates = (np.abs(left - right).max(axis=1) <= tolerance) & (np.abs(left).max(axis=1) > 2 + noise)
    for row in np.flatnonzero(candidates):
        alike = np.abs(offsets[row] - left[row]).max(axis=1) <= tolerance[row]
        if alike.mean() > 0.45:
            # Text on the line hides it, and is left as it is.
            offsets[row, alike] = 0


def _without_intruders(ink: Ink) -> Ink:
    """Drop what only reaches in from the cell's rim: corners, dashed outlines, the tail of a neighbour's number."""
    height, width = ink.shape
    count, owners, stats, _ = cv2.connectedComponentsWithStats((ink > STROKE).astype(np.uint8))
    left, top, wide, high, _ = stats.T
    right, bottom = left + wide, top + high
    rim = max(2, round(0.07 * min(height, width)))
    at_side = (left < 1) | (right > width - 1)
    beside = (right <= rim + 1) | (left >= width - rim - 1)
    above = (bottom <= 0.16 * height) & (top < rim) | (top >= 0.84 * height) & (bottom > height - rim)
    cornered = ((top < 1) | (bottom > height - 1)) & (at_side | (high > 0.9 * height))
    # Ticks may point inwards.
    hanging = (top <= 2) & (bottom < 0.35 * height) | (bottom >= height - 2) & (top > 0.65 * height)
    intruder = above | cornered | (hanging & (high > 1.5 * wide)) | (beside & (at_side | (rim > 2)) & (wide <= high))
    intruder[0] = False
    if count - 1 == intruder.sum():
        return NO_INK
    if intruder.any():
        halo = cv2.dilate(intruder[owners].astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
        ink[halo & (intruder[owners] | (owners == 0))] = 0
    return _central_phrase(ink, int(high[1:][~intruder[1:]].max()))


def _central_phrase(ink: Ink, tallest: int) -> Ink:
    """Without what stands apart at the sides: ticks, scraps of a neighbour's number, notes in the margin."""
    width = ink.shape[1]
    words = runs(np.any(ink > STROKE, axis=0), bridge=0.45 * tallest)
    scraps = [(start, end) for start, end in words if (start <= 2 or end >= width - 2) and end - start < 0.3 * width]
    if len(scraps) == len(words) and tallest >= SMALLEST_PRINT:
        scraps = []  # a short number that is set flush with the side, as in a spreadsheet
    inked = np.any(ink > STROKE, axis=0)
    for start, end in scraps:
        inked[start:end] = False
    phrases = runs(inked, bridge=1.2 * tallest)
    start, end = min(phrases, key=lambda phrase: max(phrase[0] - width / 2, width / 2 - phrase[1]), default=(0, 0))
    return trim(ink[:, start:end])
