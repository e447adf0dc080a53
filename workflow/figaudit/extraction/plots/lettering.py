"""The text of a chart, freed of the ticks, lines, bars and legend keys that crowd it."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from figaudit.extraction.boxes import around, clipped, grown, holds, overlap, shifted
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.ink import (
    FAINTEST_INK,
    STROKE,
    Floats,
    Ink,
    Mask,
    crop,
    distance,
    extent,
    runs,
    text_lines,
    trim,
    upright,
    usual_colour,
)
from figaudit.extraction.ocr import Region, Text
from figaudit.extraction.plots.shapes import (
    ACROSS,
    bridged,
    cosine,
    long_runs,
    painted,
    solid,
    touching_border,
    widened,
)
from figaudit.model import Box
from figaudit.numerals import parse_number

# A reading this sure is not tried at other angles; one below the second is a marker or a piece of a line.
CONVINCING, NONSENSE = 0.9, 0.15
# Two inks are of one colour if their offsets from the background point this nearly the same way (15 degrees).
SAME_INK = 0.966
# A gap of this many text heights is wider than any space.
WIDE_GAP = 1.15
# Numbers are no longer than this many heights of their region. Sentences take far longer to read.
SHORT = 4.5
MOST_OVERLOOKED = 40
_RAISE = str.maketrans("-−0123456789", "⁻⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOOKALIKES = str.maketrans("oil–−×", "011--x", " ")
_RAISED = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]")
_NUMBER = re.compile(r"[-−–+]? ?[$€£¥]?[\d.,]*\d(e[-−+]?\d+|([×x]10)?⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)? ?(%|[×kKMB]|[a-z]{1,2})?")
_STRAY_TICK = re.compile(r"(?<=\S) ?[-–—·|]$")
_POWER = re.compile(r"((?:\d[×x])?10|2)([-−]?\d{1,2})")


@dataclass(frozen=True, eq=False)
class Label:
    """A line of text. It runs `angle` degrees anticlockwise in the picture, and `ink` is that line upright."""

    text: str
    box: Box
    angle: float
    ink: Ink
    confidence: float = 0

    @property
    def number(self) -> float | None:
        """The value, if the text is one number with at most a short unit."""
        text = ungrouped(self.text)
        if power := re.fullmatch(f"2({_RAISED.pattern}+)", text):
            return float(2 ** int(unicodedata.normalize("NFKC", power[1])))
        number = parse_number(text) if _NUMBER.fullmatch(text) else None
        return number.value if number else None

    @property
    def size(self) -> float:
        """The height of the letters, in pixels of the picture."""
        return self.ink.shape[0] / (2 if self.angle % 90 else 1)


def ungrouped(text: str) -> str:
    """Within one label, a space before three digits separates thousands."""
    return re.sub(r"(?<=\d) (?=\d{3}(?!\d))", "", text)


def find_labels(canvas: Canvas) -> list[Label]:
    """Every line of text in the picture, top to bottom; none if too few are numbers for it to be a chart."""
    regions = canvas.ocr.detect(canvas.pixels)
    long = [region for region in regions if region.length > SHORT * region.height]
    labels = [label for region in regions if region not in long for label in read_region(canvas, region)]
    for box in _overlooked(canvas, [a for a in labels if a.confidence > 0.5], long):
        labels += [label for label in read_box(canvas, box) if label.confidence > 0.7]
    if sum(label.number is not None and label.confidence > 0.5 for label in labels) < 2:
        return []
    labels += [label for region in long for label in read_region(canvas, region)]
    distinct: list[Label] = []
    # Neighbouring regions overlap, and both may hold a word.
    for label in sorted(labels, key=_merit, reverse=True):
        area = label.box.width * label.box.height
        if label.angle % 90 or all(overlap(label.box, a.box) < 0.7 * area or a.angle % 90 for a in distinct):
            distinct.append(label)
    return sorted(distinct, key=lambda label: label.box.centre[::-1])


def _overlooked(canvas: Canvas, labels: Sequence[Label], unread: Sequence[Region]) -> list[Box]:
    """Blots as high as a label and in line with it. The detector misses lone digits, and now and then a word."""
    level = [label.box for label in labels if not label.angle]
    if not level:
        return []
    size = float(np.median([box.height for box in level]))
    paper = np.median([usual_colour(crop(canvas.pixels, grown(box, 2))) for box in level], axis=0)
    words = bridged(distance(canvas.pixels, paper) > 4 * FAINTEST_INK, 0.3 * size, ACROSS)
    _, _, stats, _ = cv2.connectedComponentsWithStats(words.astype(np.uint8))
    sized = stats[(np.abs(stats[:, cv2.CC_STAT_HEIGHT] / size - 1) < 0.5) & (stats[:, cv2.CC_STAT_WIDTH] < 15 * size)]
    blots = [Box(left, top, left + width, top + height) for left, top, width, height, _ in sized.tolist()]

    def in_line(blot: Box, box: Box) -> bool:
        flush = blot.top == box.top or abs(blot.right - box.right) <= 1 or abs(blot.left - box.left) <= 1
        return flush and abs(blot.height - box.height) <= 1

    known = [label.box for label in labels] + [_window(canvas.box, a)[0] for a in unread if a.height < 4 * size]
    missed = [b for b in blots if not any(overlap(b, box) for box in known) and any(in_line(b, box) for box in level)]
    return [grown(box, 2) for box in missed[:MOST_OVERLOOKED]]


def read_box(canvas: Canvas, box: Box, angle: float = 0) -> list[Label]:
    """The text in a place where the chart's geometry expects some."""
    length, height = (box.height, box.width) if abs(angle) == 90 else (box.width, box.height)
    return read_region(canvas, Region(*box.centre, length, height, angle))


def read_plainly(canvas: Canvas, box: Box, angle: float = 0) -> list[Label]:
    """The dark and the light ink in a box that fits its text closely, with whatever crosses it left in.

    Cleaning can cost a crossed glyph, and the recogniser often sees through what it cannot remove.
    """
    box = clipped(box, canvas.box)
    if min(box.width, box.height) < 5:
        return []
    offsets = crop(canvas.pixels, box).astype(np.float32) - usual_colour(crop(canvas.pixels, box))
    # Black and white differ from their background in every channel, and a coloured line does not.
    sides = [np.maximum(side.min(axis=2), 0) for side in (-offsets, offsets)]
    inks = [np.asarray(side / side.max(), np.float32) for side in sides if side.max() > 2 * FAINTEST_INK]
    return [label for ink in inks for label in _read_at(canvas, ink, box, [angle])]


def read_region(canvas: Canvas, region: Region) -> list[Label]:
    """The lines of text in a region. Outlined text is tried as dark and as light ink."""
    window, inside = _window(canvas.box, region)
    if not inside.any():
        return []
    pixels = crop(canvas.pixels, window)
    offsets = pixels.astype(np.float32) - usual_colour(pixels[inside])
    readings = []
    for ink in _inks(offsets, inside):
        pieces = [ink] if region.angle else _split(_main_line(ink), offsets)
        labels = [label for piece in pieces for label in _read(canvas, piece, window, region.angle)]
        readings.append([label for label in labels if _is_text(label)])
    return max(readings, key=lambda labels: sum(map(_merit, labels)), default=[])


def _window(picture: Box, region: Region) -> tuple[Box, Mask]:
    """The region with enough of its surroundings to see what only passes through it, and its own pixels."""
    corners = cv2.boxPoints(((region.x, region.y), (region.length, region.height), -region.angle))
    margin = 2 + 0.2 * min(region.height, region.length)
    left, top = np.maximum(corners.min(axis=0) - margin, 0).astype(int).tolist()
    right, bottom = np.minimum(corners.max(axis=0) + margin + 1, picture[2:]).astype(int).tolist()
    inside = np.zeros((max(bottom - top, 1), max(right - left, 1)), np.uint8)
    if right > left and bottom > top:
        cv2.fillConvexPoly(inside, (corners - (left, top)).round().astype(np.int32), 1)
    return Box(left, top, right, bottom), inside > 0


def _inks(offsets: Floats, inside: Mask) -> list[Ink]:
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
        for axis in (0, 1):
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
    count, parts = cv2.connectedComponents(mask.astype(np.uint8))
    share = np.bincount(parts[inside], minlength=count) / np.maximum(np.bincount(parts.ravel(), minlength=count), 1)
    return np.asarray((share > 0.75)[parts] & mask)


def _in_line_with(loose: Mask, own: Mask) -> Mask:
    """The parts of `loose` that are large enough to be glyphs like those of `own`, not crumbs of an intruder."""
    line = extent(own)
    _, parts, stats, _ = cv2.connectedComponentsWithStats(loose.astype(np.uint8))
    least = 0.5 * min(line.width, line.height) if line else 3
    sides = stats[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]]
    return np.asarray(((sides.max(axis=1) >= least) & (sides.min(axis=1) >= 0.5 * least))[parts] & loose)


def _main_line(ink: Ink) -> Ink:
    """Level ink without the slivers of other things above and below its line."""
    strokes = ink > STROKE
    _, parts, stats, _ = cv2.connectedComponentsWithStats(strokes.astype(np.uint8))
    if len(stats) < 2:
        return ink
    tops, heights, areas = (stats[1:, column] for column in (cv2.CC_STAT_TOP, cv2.CC_STAT_HEIGHT, cv2.CC_STAT_AREA))
    glyphs = areas >= 0.4 * areas.max()
    top, bottom = tops[glyphs].min(), (tops + heights)[glyphs].max()
    slack = 0.35 * (bottom - top)
    stray = np.r_[False, (tops + heights / 2 < top - slack) | (tops + heights / 2 > bottom + slack)]
    return ink * ~widened(stray[parts], 1)


def _split(ink: Ink, offsets: Floats) -> list[Ink]:
    """A level line cut at legend keys, changes of colour and wide gaps: the detector runs on across all three."""
    strokes = ink > STROKE
    height = int(strokes.any(axis=1).sum())
    columns = np.arange(ink.shape[1])
    for start, end in runs(strokes.any(axis=0), bridge=0.2 * height):
        if _is_key(ink[:, start:end], height):
            ink = ink * ((columns < start - 1) | (columns > end))
    cuts, last_end, last_colour = [0], None, None
    for start, end in runs((ink > STROKE).any(axis=0)):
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
    strokes = own > 0.6 * own.max()
    full = strokes.mean(axis=1) > 0.93
    middle = slice(len(own) // 3, len(own) - len(own) // 3)
    if own.shape[1] >= 1.4 * height and (full[middle].any() or (full[:2].any() and full[-2:].any())):
        return True
    return bool(solid(own > 0.8 * own.max(), max(5, 0.5 * height)).any())


def _read(canvas: Canvas, ink: Ink, window: Box, angle: float) -> list[Label]:
    """The best reading of `ink`, at the detector's angle or at another that its shape allows."""
    box = extent(ink > STROKE)
    if box is None or max(box.width, box.height) < 5:
        return []
    if max(box.width, box.height) > 3 * min(box.width, box.height) and (crop(ink, box) > STROKE).mean() > 0.9:
        return []  # a tick mark or a dash, which would be read as 1
    if embedded := _from_layer(canvas, ink, window):
        return [embedded]
    first = _read_at(canvas, ink, window, [angle])
    readings = [*first, *_read_at(canvas, ink, window, _other_angles(box, angle, first))]
    return sorted(readings, key=_merit)[-1:]


def _from_layer(canvas: Canvas, ink: Ink, window: Box) -> Label | None:
    """A PDF's own words, where they fill just the place of this ink. Numbers are left to be read from the pixels."""
    box = shifted(extent(ink > STROKE) or Box(0, 0, 0, 0), window.left, window.top)
    words = [word for word in canvas.layer if holds(box, word.box.centre) and word.angle % 90 == 0]
    text = " ".join(word.text for word in words)
    if not re.search(r"[^\W\d]{3}", text) or not text.isprintable():
        return None
    if np.abs(np.subtract(around(word.box for word in words), box)).max() > 1 + 0.3 * min(box.width, box.height):
        return None
    return Label(text, box, words[0].angle, trim(upright(ink, words[0].angle)), 1)


def _other_angles(box: Box, angle: float, first: Sequence[Label]) -> list[float]:
    sure = bool(first) and first[0].confidence >= CONVINCING
    if angle == 90:
        return [0] * (box.height < 3.5 * box.width and not (sure and len(first[0].text) > 1)) + [-90] * (not sure)
    if angle:
        return [] if sure else [0]
    if box.width > 2 * box.height or (first and _RAISED.search(first[0].text)):
        return []
    # Two or three turned characters make a blot that shows no direction.
    upended = [90.0] * (box.height > 1.15 * box.width or not sure)
    return upended + [45.0, -45.0] * (not sure and box.height < 1.5 * box.width)


def _read_at(canvas: Canvas, ink: Ink, window: Box, angles: Sequence[float]) -> list[Label]:
    box = shifted(extent(ink > STROKE) or Box(0, 0, 0, 0), window.left, window.top)
    lines = [max(text_lines(upright(ink, angle)), key=np.size, default=ink[:0, :0]) for angle in angles]
    texts = canvas.ocr.read(lines)
    return [
        _raised(_lowered(Label(_STRAY_TICK.sub("", text.text), box, angle, line, _sureness(text))))
        for angle, line, text in zip(angles, lines, texts, strict=True)
        if text.text
    ]


def _sureness(text: Text) -> float:
    """Doubt between spellings that look the same is no doubt about the ink or its angle."""

    def shape(spelling: str) -> str:
        return unicodedata.normalize("NFKC", spelling).lower().translate(_LOOKALIKES)

    return min(1.0, text.confidence + sum(odds for rival, odds in text.rivals if shape(rival) == shape(text.text)))


def _lowered(label: Label) -> Label:
    """In a name such as GPT-4o, only its height tells the letter o from a zero."""
    if "0" not in label.text or not re.search(r"[^\W\d]{2}", label.text):
        return label
    strokes = label.ink > 1.5 * STROKE
    glyphs = runs(strokes.any(axis=0))
    places = [match.start() for match in re.finditer(r"\S", label.text)]
    # Where glyphs touch, only the first and the last are known.
    pairs = zip(places, glyphs, strict=True) if len(places) == len(glyphs) else ((0, glyphs[0]), (-1, glyphs[-1]))
    characters = list(label.text)
    for place, (start, end) in pairs:
        box = extent(strokes[:, start:end])
        if characters[place] == "0" and box and box.top > 0.18 * box.bottom + 0.4 and box.width > 0.7 * box.height:
            characters[place] = "o"
    return replace(label, text="".join(characters))


def _raised(label: Label) -> Label:
    """The recogniser reads 10² as 102 more often than not; the ink shows that the last glyph is raised."""
    power = _POWER.fullmatch(label.text)
    last = extent(label.ink[:, -max(2, label.ink.shape[0] // 3) :] > STROKE)
    if power and last and last.bottom < 0.8 * label.ink.shape[0] and last.top < 0.15 * label.ink.shape[0]:
        return replace(label, text=power[1] + power[2].translate(_RAISE))
    return label


def _is_text(label: Label) -> bool:
    sure_enough = label.confidence >= NONSENSE or len(label.text) > 5
    return (
        sure_enough
        and any(character.isalnum() and ord(character) < 0x2E80 for character in label.text)
        or (len(label.text) > 1 and label.confidence >= CONVINCING and label.text.isalnum())
    )


def _merit(label: Label) -> float:
    """A wrong angle or ink gives few characters, or doubtful ones."""
    characters = sum(character.isalnum() for character in label.text)
    return float(
        math.sqrt(characters) * label.confidence ** (1 / max(1, characters / 3)) * (1.1 - bool(label.angle) / 10)
    )
