"""Cutting a line of text loose from the ticks, lines, bars and legend keys that crowd it."""

import cv2
import numpy as np

from figaudit.extraction.ink import FAINTEST_INK, STROKE, Floats, Ink, Mask, extent, runs, trim
from figaudit.extraction.ocr import Region
from figaudit.extraction.plots.shapes import (
    ACROSS,
    DOWN,
    components,
    cosine,
    filled,
    long_runs,
    painted,
    solid,
    touching_border,
    widened,
)
from figaudit.model import Box

# Two inks are of one colour if their offsets from the background point this nearly the same way (15 degrees).
SAME_INK = 0.966
# A gap of this many text heights is wider than any space.
WIDE_GAP = 1.15


def window_around(picture: Box, region: Region) -> tuple[Box, Mask]:
    """The region with enough of its surroundings to see what only passes through it, and its own pixels."""
    corners = cv2.boxPoints(((region.x, region.y), (region.length, region.height), -region.angle))
    margin = 2 + 0.2 * min(region.height, region.length)
    left, top = np.maximum(corners.min(axis=0) - margin, 0).astype(int).tolist()
    right, bottom = np.minimum(corners.max(axis=0) + margin + 1, picture[2:]).astype(int).tolist()
    inside = np.zeros((max(bottom - top, 1), max(right - left, 1)), np.uint8)
    if right > left and bottom > top:
        cv2.fillConvexPoly(inside, (corners - (left, top)).round().astype(np.int32), 1)
    return Box(left, top, right, bottom), inside > 0


def inks_within(offsets: Floats, inside: Mask) -> list[Ink]:
    """The cover of the glyphs that are darker than the background, and of those that are lighter."""
    strength = np.linalg.norm(offsets, axis=2)
    darker = offsets @ np.array([0.3, 0.6, 0.1], np.float32) < 0
    sides = [strength * side for side in (darker, ~darker)]
    least = max(2 * FAINTEST_INK, 0.3 * float(strength[inside].max()))
    inks = [_glyphs(side, offsets, inside) for side in sides if side[inside].max() >= least]
    most = max((float(ink.sum()) for ink in inks), default=0)
    return [ink for ink in inks if ink.sum() > 0.25 * most]


def _glyphs(strength: Floats, offsets: Floats, inside: Mask) -> Ink:
    """What lies wholly in the region. A glyph that touches an intruder is cut loose by colour or by shape."""
    strokes = strength > STROKE * strength[inside].max()
    own = _within(strokes, inside)
    tangled = strokes & ~own
    if tangled.any():
        if own.any():
            tangled &= cosine(offsets, offsets[own].mean(axis=0)) > SAME_INK
            tangled &= strength > 0.4 * strength[own].max()
        reach = max(4, round(0.4 * min(inside.shape)))
        for axis in (DOWN, ACROSS):
            tangled &= ~touching_border(long_runs(tangled, reach, axis))
        loose = _within(tangled, inside)
        own |= _in_line_with(loose, own)
    line = extent(own)
    if line is None:
        return np.zeros(inside.shape, np.float32)
    # In small print a decimal point is too faint to count as a stroke.
    fringe = (widened(own, 1) | (painted(own.shape, [line]) & inside & ~widened(strokes, 1))) & ~strokes
    return np.asarray(np.clip(strength * (own | fringe) / strength[own].max(), 0, 1), np.float32)


def _within(mask: Mask, inside: Mask) -> Mask:
    """The connected parts of `mask` that lie in the region, nearly all of each."""
    parts, stats = components(mask)
    share = np.bincount(parts[inside], minlength=len(stats)) / np.maximum(stats[:, cv2.CC_STAT_AREA], 1)
    return np.asarray((share > 0.75)[parts] & mask)


def _in_line_with(loose: Mask, own: Mask) -> Mask:
    """The parts of `loose` that are large enough to be glyphs like those of `own`, not crumbs of an intruder."""
    line = extent(own)
    parts, stats = components(loose)
    least = 0.5 * min(line.width, line.height) if line else 3
    sides = stats[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]]
    return np.asarray(((sides.max(axis=1) >= least) & (sides.min(axis=1) >= 0.5 * least))[parts] & loose)


def _main_line(ink: Ink) -> Ink:
    """Level ink without the slivers of other things above and below its line."""
    strokes = ink > STROKE
    parts, stats = components(strokes)
    if len(stats) < 2:
        return ink
    tops, heights, areas = (stats[1:, column] for column in (cv2.CC_STAT_TOP, cv2.CC_STAT_HEIGHT, cv2.CC_STAT_AREA))
    glyphs = areas >= 0.4 * areas.max()
    top, bottom = tops[glyphs].min(), (tops + heights)[glyphs].max()
    slack = 0.35 * (bottom - top)
    stray = np.r_[False, (tops + heights / 2 < top - slack) | (tops + heights / 2 > bottom + slack)]
    return ink * ~widened(stray[parts], 1)


def phrases(ink: Ink, offsets: Floats) -> list[Ink]:
    """A level line cut at legend keys, changes of colour and wide gaps: the detector runs on across all three."""
    ink = _main_line(ink)
    strokes = ink > STROKE
    height = int(strokes.any(axis=1).sum())
    columns = np.arange(ink.shape[1])
    for start, end in runs(filled(strokes, DOWN), bridge=0.2 * height):
        if _is_key(ink[:, start:end], height):
            ink = ink * ((columns < start - 1) | (columns > end))
    cuts, last_end, last_colour = [0], None, None
    for start, end in runs(filled(ink > STROKE, DOWN)):
        glyph = offsets[:, start:end][strokes[:, start:end]]
        colour = glyph.mean(axis=0) if len(glyph) >= 0.6 * height else last_colour
        recoloured = colour is not None and last_colour is not None and cosine(colour, last_colour) < SAME_INK
        if last_end is not None and (recoloured or start - last_end > WIDE_GAP * height):
            cuts.append((last_end + start) // 2)
        last_end, last_colour = end, colour
    return [ink * ((a <= columns) & (columns < b)) for a, b in zip(cuts, [*cuts[1:], ink.shape[1]], strict=True)]


def _is_key(ink: Ink, height: int) -> bool:
    """A solid blot, a long stroke through the middle, or a box: no word looks like these."""
    own = trim(ink)
    strokes = own > (0.6 if height < 12 else STROKE) * own.max()
    full = strokes.mean(axis=1) > 0.93
    middle = slice(len(own) // 3, len(own) - len(own) // 3)
    if own.shape[1] >= 1.4 * height and (full[middle].any() or (full[:2].any() and full[-2:].any())):
        return True
    return bool(solid(own > 0.8 * own.max(), max(5, 0.5 * height)).any())
