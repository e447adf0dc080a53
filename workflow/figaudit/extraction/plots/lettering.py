"""Finding and reading all the text of a chart, at any angle."""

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
    Ink,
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
from figaudit.extraction.plots.glyphs import inks_within, phrases, window_around
from figaudit.extraction.plots.shapes import (
    ACROSS,
    DOWN,
    bridged,
    components,
    filled,
)
from figaudit.model import Box
from figaudit.numerals import parse_number

# A reading this sure is not tried at other angles; one below the second is a marker or a piece of a line.
CONVINCING, NONSENSE = 0.9, 0.15
# Numbers are no longer than this many heights of their region. Sentences take far longer to read.
SHORT = 4.5
MOST_OVERLOOKED = 40
_RAISE = str.maketrans("-−0123456789", "⁻⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_FIRST_IDEOGRAPH = "\u2e80"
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
        return len(self.ink) / (2 if self.angle % 90 else 1)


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
    _, stats = components(words)
    sized = stats[(np.abs(stats[:, cv2.CC_STAT_HEIGHT] / size - 1) < 0.5) & (stats[:, cv2.CC_STAT_WIDTH] < 15 * size)]
    blots = [Box(left, top, left + width, top + height) for left, top, width, height, _ in sized.tolist()]

    def in_line(blot: Box, box: Box) -> bool:
        flush = blot.top == box.top or abs(blot.right - box.right) <= 1 or abs(blot.left - box.left) <= 1
        return flush and abs(blot.height - box.height) <= 1

    known = [label.box for label in labels] + [window_around(canvas.box, a)[0] for a in unread if a.height < 4 * size]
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
    window, inside = window_around(canvas.box, region)
    if not inside.any():
        return []
    pixels = crop(canvas.pixels, window)
    offsets = pixels.astype(np.float32) - usual_colour(pixels[inside])
    readings = []
    for ink in inks_within(offsets, inside):
        pieces = [ink] if region.angle else phrases(ink, offsets)
        labels = [label for piece in pieces for label in _read(canvas, piece, window, region.angle)]
        readings.append([label for label in labels if _is_text(label)])
    return max(readings, key=lambda labels: sum(map(_merit, labels)), default=[])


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
    # A raised exponent makes a level number look slanted.
    powers = [label for label in readings if not label.angle and _RAISED.search(label.text)]
    return sorted(powers or readings, key=_merit)[-1:]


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
        return [0.0] * (box.height < 3.5 * box.width and not (sure and len(first[0].text) > 1)) + [-90.0] * (not sure)
    if angle:
        return [] if sure and not _POWER.fullmatch(first[0].text) else [0]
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
    glyphs = runs(filled(strokes, DOWN))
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
    power = _POWER.fullmatch(label.text.replace("°", "0").replace("º", "0"))
    last = extent(label.ink[:, -max(2, label.ink.shape[0] // 3) :] > STROKE)
    if power and last and last.bottom < 0.8 * label.ink.shape[0] and last.top < 0.15 * label.ink.shape[0]:
        return replace(label, text=power[1] + power[2].translate(_RAISE))
    return label


def _is_text(label: Label) -> bool:
    """Markers are read as lone Chinese characters, or with no confidence at all."""
    if any(character.isalnum() and character < _FIRST_IDEOGRAPH for character in label.text):
        return label.confidence >= NONSENSE or len(label.text) > 5
    return len(label.text) > 1 and label.confidence >= CONVINCING and label.text.isalnum()


def _merit(label: Label) -> float:
    """A wrong angle or ink gives few characters, or doubtful ones."""
    characters = sum(character.isalnum() for character in label.text)
    return float(
        math.sqrt(characters) * label.confidence ** (1 / max(1, characters / 3)) * (1.1 - bool(label.angle) / 10)
    )
