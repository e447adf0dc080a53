"""Pixels -> the words and rules of a table, whatever its shading. Lengths are in heights of a digit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from figaudit.extraction.boxes import components, grown, holds, shifted
from figaudit.extraction.ink import Ink, Mask, Pixels, crop, runs, trim, upright
from figaudit.model import Box

# Levels of colour: within a flat area, from a pale rule to its ground, and from pale text to its ground.
FLAT, FAINT_RULE, FAINT_TEXT = 28, 14, 48
# Text is not looked for below this height in pixels, nor with fewer letters than this.
SMALLEST_TEXT, FEWEST_LETTERS = 5, 6
# Rules are longer than a dash and taller than a bracket, with no more than this share of their side touched by ink.
RULE_LENGTH, RULE_HEIGHT, RULE_TOUCHED = 2.2, 1.65, 0.3
# A run of ink this long is a rule even if its colour changes along the way.
SURE_RULE = 10
# A rule is thinner than this, or than a blurred hairline is in pixels, and nowhere paler than this share of its ink.
RULE_WIDTH, HAIRLINE, EVEN = 0.6, 5, 0.6
# Tables stand side by side if this share of all words lies under separate sets of rules.
UNDER_RULES = 0.9
# A | is taller than this, and an l is not. It is this many times as tall as wide, and unlike a bracket fills its box.
BAR_PIECE, SLENDER, SOLID = 1.2, 5, 0.85
# An underline is longer than this, and the bar of ± or ≤ is not.
UNDERLINE = 1.2
# A label that runs upwards is narrower than this, and its letters lie no further apart than this.
TURNED_WIDTH, TURNED_GAP = 1.6, 0.7
# A level character is between these heights. Letters on their side are lower or, run together, taller.
LEVEL_HEIGHTS = 0.9, 1.7
# Even a bold letter covers less than this, in square heights.
LETTER_AREA = 0.6
# Letters closer than this make a word. It is about a space, so a word may well be several.
LETTER_GAP = 0.5
# Ink taller than this is not a line of text, and lower than this it is a dot or a stroke.
TALLEST_WORD, THIN = 2.4, 0.3


@dataclass(frozen=True, eq=False)
class Marks:
    """`contrast` is each pixel's distance from its own ground, rules removed."""

    contrast: Pixels
    height: float
    words: Sequence[Box]
    turned_words: Sequence[Box]
    blots: Sequence[Box]
    rules: Sequence[Box]
    bars: Sequence[Box]
    """The vertical rules."""

    def ink(self, box: Box) -> Ink:
        """Scaled to a typical stroke, not the darkest: a thin minus sign would fade out and be trimmed away."""
        levels = crop(self.contrast, grown(box, 1))
        strokes = levels[levels > FAINT_TEXT]
        ink = np.minimum(levels / np.percentile(strokes, 75) if strokes.size else levels * 0, 1).astype(np.float32)
        return trim(upright(ink, 90 if box in self.turned_words else 0))

    def is_dash(self, box: Box) -> bool:
        return box.height <= THIN * self.height + 1

    def bar_between(self, x: float, other_x: float, y: float) -> bool:
        left, right = sorted((x, other_x))
        return any(left <= bar.centre[0] <= right and bar.top <= y <= bar.bottom for bar in self.bars)

    def side_by_side(self) -> list["Marks"]:
        """The marks of each table, if the rules show that several stand side by side."""
        ruled = np.zeros(self.contrast.shape[1], int)
        for rule in self.rules:
            ruled[rule.left : rule.right] += 1
        spans = runs(ruled > 1, bridge=self.height)
        parts = [[word for word in self.words if left <= word.centre[0] < right] for left, right in spans]
        if len(parts) < 2 or sum(map(len, parts)) < UNDER_RULES * len(self.words):
            return [self]
        return [replace(self, words=words) for words in parts]

    def rules_between(self, top: float, bottom: float) -> list[Box]:
        return [rule for rule in self.rules if top < rule.centre[1] < bottom]


def marks_of(pixels: Pixels) -> Marks | None:
    """None if the picture has next to no text."""
    rough = _largest_channel(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))) > FLAT
    # The first guess is rough: letters may merge with each other, and with the rules of a tight grid.
    contrast = _contrast(pixels, rough, _text_height(rough) or SMALLEST_TEXT)
    height = _text_height(_strokes(contrast))
    if height is None:
        return None
    rules = _rules(contrast, height, RULE_LENGTH)
    bars = _bars(contrast, height)
    for rule in (*rules, *bars):
        crop(contrast, grown(rule, 1))[:] = 0
    strokes = _strokes(contrast)
    for underline in _underlines(strokes, height):
        crop(strokes, underline)[:] = crop(contrast, grown(underline, 1))[:] = 0
    words = _words(strokes, height, bars)
    turned = _turned_words(words, strokes.shape, height)
    level = [word for word in words if not any(holds(box, word.centre) for box in turned)]
    blots = [word for word in level if word.height > TALLEST_WORD * height]
    return Marks(contrast, height, [word for word in level if word not in blots], turned, blots, rules, bars)


def _largest_channel(pixels: np.ndarray) -> Pixels:
    return np.asarray(np.maximum.reduce(cv2.split(pixels)))


def _text_height(mask: Mask) -> float | None:
    """The height of digits and capitals: most other letters are lower, and a few are taller."""
    heights = [box.height for box in components(mask) if box.width > 1]
    heights = [height for height in heights if height >= SMALLEST_TEXT]
    return float(np.percentile(heights, 75)) if len(heights) >= FEWEST_LETTERS else None


def _contrast(pixels: Pixels, rough: Mask, height: float) -> Pixels:
    """A pixel's ground is the nearest flat area that is too large to be part of a letter."""
    _, areas, stats, _ = cv2.connectedComponentsWithStats((~rough).astype(np.uint8), connectivity=4)
    is_ground = np.take(stats[:, cv2.CC_STAT_AREA] > LETTER_AREA * height**2, np.asarray(areas, int)) & ~rough
    if not is_ground.any():
        return np.zeros(rough.shape, np.uint8)
    _, nearest = cv2.distanceTransformWithLabels(
        (~is_ground).astype(np.uint8), cv2.DIST_L1, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    contrast = _largest_channel(cv2.absdiff(pixels, pixels[is_ground][np.asarray(nearest, int) - 1]))
    # A pale rule is flat enough to pass for ground, but it vanishes under a median.
    pale = _largest_channel(cv2.absdiff(pixels, cv2.medianBlur(pixels, 5)))
    return np.where(is_ground, np.minimum(pale, FLAT), contrast)


def _strokes(contrast: Pixels) -> Mask:
    """Pixels that are printed, and not just the blur around a darker neighbour."""
    darkest = cv2.dilate(contrast, np.ones((5, 5), np.uint8))
    return np.asarray((contrast > FAINT_TEXT) & (contrast > darkest // 3))


def _rules(contrast: Pixels, height: float, length: float) -> list[Box]:
    """Long, thin, level runs of ink that stand free, as the joined feet of a word's letters do not."""
    printed = np.ascontiguousarray(contrast > FAINT_RULE, np.uint8)
    long = cv2.morphologyEx(printed, cv2.MORPH_OPEN, np.ones((1, round(length * height) | 1), np.uint8), borderValue=0)

    def is_free(box: Box) -> bool:
        sides = (box._replace(top=y, bottom=y + 1) for y in (box.top - 2, box.bottom + 1))
        return all((crop(contrast, side) > FAINT_TEXT).sum() < RULE_TOUCHED * box.width for side in sides)

    def is_even(box: Box) -> bool:
        along = crop(contrast, box).max(axis=0)
        return box.width > SURE_RULE * height or bool(np.percentile(along, 10) > EVEN * np.median(along))

    thickest = max(RULE_WIDTH * height, HAIRLINE)
    return [box for box in components(long) if box.height < thickest and is_free(box) and is_even(box)]


def _bars(contrast: Pixels, height: float) -> list[Box]:
    """Vertical rules: long ones, and strokes a row high that line up, as the | of a terminal does."""
    long = [Box(top, left, bottom, right) for left, top, right, bottom in _rules(contrast.T, height, RULE_HEIGHT)]
    mask = _strokes(contrast)
    thin = [box for box in components(mask) if box.height > max(BAR_PIECE * height, SLENDER * box.width)]
    strokes = [box for box in thin if crop(mask, box).mean() > SOLID]
    lefts = np.array([box.left for box in (*long, *strokes)])
    return long + [box for box in strokes if (abs(lefts - box.left) <= 1).sum() > 2]


def _underlines(strokes: Mask, height: float) -> Iterable[Box]:
    """Those too short to be rules. A dash has nothing just above it."""
    for box in components(strokes):
        above = box._replace(top=box.top - round(height / 2), bottom=box.top)
        if box.height < THIN * height and box.width > UNDERLINE * height and crop(strokes, above).any():
            yield box


def _words(strokes: Mask, height: float, bars: Sequence[Box]) -> list[Box]:
    spread = strokes.astype(np.uint8)
    for box in components(strokes):
        if box.height < TALLEST_WORD * height:
            crop(spread, _tied_to_line(box, strokes, height))[:] = 1
    joined = cv2.morphologyEx(spread, cv2.MORPH_CLOSE, np.ones((1, round(LETTER_GAP * height) | 1), np.uint8))
    for bar in bars:
        crop(joined, bar)[:] = 0
    return [box for box in components(joined) if max(box.width, box.height) > THIN * height]


def _tied_to_line(box: Box, strokes: Mask, height: float) -> Box:
    """The dot of an i is stretched down to its stem, and an underscore up to the letters beside it."""
    reach = round(THIN * height) + 1
    if box.height > reach:
        return box
    # A decimal point may be as near to the next line, but the digits beside it rise above it.
    over = Box(box.left - reach, box.top - reach, box.right + reach, box.top - reach // 2)
    if box.width <= reach and crop(strokes, shifted(box, 0, reach)).any() and not crop(strokes, over).any():
        return box._replace(bottom=box.bottom + reach)
    beside = (shifted(grown(box, reach // 2), step, -reach) for step in (-box.width, box.width))
    is_underscore = box.width > reach and all(crop(strokes, side).any() for side in beside)
    return box._replace(top=box.top - reach) if is_underscore else box


def _turned_words(words: Sequence[Box], shape: tuple[int, ...], height: float) -> list[Box]:
    """Labels that run upwards: stacks of letters that are wider than high, or that have merged."""
    narrow = [word for word in words if word.width < TURNED_WIDTH * height]
    mask = np.zeros(shape, np.uint8)
    for word in narrow:
        crop(mask, word)[:] = 1
    gap = np.ones((round(TURNED_GAP * height) | 1, 1), np.uint8)
    stacks = components(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, gap))
    lowest, tallest = LEVEL_HEIGHTS

    def is_turned(stack: Box) -> bool:
        heights = [word.height / height for word in narrow if holds(stack, word.centre)]
        return max(heights, default=0) > tallest or (len(heights) > 2 and min(heights) < lowest)

    return [box for box in stacks if box.height > TALLEST_WORD * height > box.width > height / 2 and is_turned(box)]
