"""Finding and reading all the text of a chart, at any angle."""

import itertools
import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from figaudit.extraction.boxes import clipped, grown, shifted
from figaudit.extraction.canvas import CONVINCING, Canvas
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
from figaudit.extraction.plots.embedded import embedded_regions, embedded_word, region_of
from figaudit.extraction.plots.glyphs import inks_within, phrases, window_around
from figaudit.extraction.plots.label import LEGIBLE, Label, as_power, raised
from figaudit.extraction.plots.shapes import (
    ACROSS,
    DOWN,
    bridged,
    components,
    filled,
    painted,
)
from figaudit.model import Box

# A reading less sure than this is a marker or a piece of a line.
NONSENSE = 0.15
# Numbers are no longer than this many heights of their region. Sentences take far longer to read.
SHORT = 4.5
# More blots than this are markers or dashes, and each costs a reading.
MOST_OVERLOOKED = 40
_FIRST_IDEOGRAPH = "\u2e80"
_LOOKALIKES = str.maketrans("oil–−×", "011--x", " ")
_STRAY_TICK = re.compile(r"(?<=\S) ?[-–—·|]$")


def find_labels(canvas: Canvas) -> list[Label]:
    """Every line of text in the picture, top to bottom; none if too few are numbers for it to be a chart."""
    regions = embedded_regions(canvas) or canvas.ocr.detect(canvas.pixels)
    long = [region for region in regions if region.length > SHORT * region.height]
    labels = [label for region in regions if region not in long for label in read_region(canvas, region)]
    for box in _overlooked(canvas, [a for a in labels if a.confidence > LEGIBLE], long):
        labels += [label for label in read_box(canvas, box) if label.confidence > 0.7]
    if sum(label.number is not None and label.confidence > LEGIBLE for label in labels) < 2:
        return []
    labels += [label for region in long for label in read_region(canvas, region)]
    return _distinct([part for label in labels for part in _numbers_apart(label)])


def _numbers_apart(label: Label) -> list[Label]:
    """Crowded ticks or values are detected as one line. It is cut at its widest gaps."""
    parts = [replace(label, text=text) for text in label.text.split()]
    if label.angle or label.number is not None or len(parts) < 2 or any(part.number is None for part in parts):
        return [label]
    glyphs = runs(filled(label.ink > STROKE, DOWN))
    gaps = sorted(sorted(itertools.pairwise(glyphs), key=lambda pair: pair[0][1] - pair[1][0])[: len(parts) - 1])
    if len(gaps) < len(parts) - 1:
        return [label]
    starts, ends = [0, *(after[0] for _, after in gaps)], [*(before[1] for before, _ in gaps), label.ink.shape[1]]
    box = label.box
    return [
        replace(part, box=box._replace(left=box.left + start, right=box.left + end), ink=trim(label.ink[:, start:end]))
        for part, start, end in zip(parts, starts, ends, strict=True)
    ]


def _distinct(labels: Sequence[Label]) -> list[Label]:
    """Neighbouring regions overlap, and both may hold a word. The boxes of slanted labels overlap anyway."""
    distinct: list[Label] = []
    taken = np.zeros(np.max([(label.box.bottom, label.box.right) for label in labels], axis=0), bool)
    for label in sorted(labels, key=_merit, reverse=True):
        if label.angle % 90:
            distinct.append(label)
        elif crop(taken, label.box).mean() < 0.7:
            distinct.append(label)
            crop(taken, label.box)[:] = True
    return sorted(distinct, key=lambda label: label.box.centre[::-1])


def _overlooked(canvas: Canvas, labels: Sequence[Label], unread: Sequence[Region]) -> list[Box]:
    """Blots as high as a label and in line with it. The detector misses lone digits, and parts of faint words."""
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
    covered = painted(words.shape, known)
    missed = [b for b in blots if crop(covered, b).any(axis=0).mean() < 0.6 and any(in_line(b, box) for box in level)]
    return [grown(box, 2) for box in missed[:MOST_OVERLOOKED]]


def read_box(canvas: Canvas, box: Box, angle: float = 0) -> list[Label]:
    """The text in a place where the chart's geometry expects some."""
    return read_region(canvas, region_of(box, angle))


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
    if word := embedded_word(canvas, shifted(box, window.left, window.top)):
        return [raised(Label(word.text, word.box, word.angle, trim(upright(ink, word.angle)), 1))]
    first = _read_at(canvas, ink, window, [angle])
    readings = [*first, *_read_at(canvas, ink, window, _other_angles(box, angle, first))]
    # A raised exponent makes a level number look slanted.
    powers = [label for label in readings if not label.angle and label.is_power]
    worded = abs(angle) > 20 and any(label.number is None and len(label.text) > 3 for label in first)
    return sorted(first if worded and powers else powers or readings, key=_merit)[-1:]


def _other_angles(box: Box, angle: float, first: Sequence[Label]) -> list[float]:
    sure = bool(first) and first[0].confidence >= CONVINCING
    if angle == 90:
        return [0.0] * (box.height < 3.5 * box.width and not (sure and len(first[0].text) > 1)) + [-90.0] * (not sure)
    if angle:
        return [] if sure and not as_power(first[0]) else [0]
    if box.width > 2 * box.height or (first and first[0].is_power):
        return []
    # Two or three turned characters make a blot that shows no direction.
    upended = [90.0] * (box.height > 1.15 * box.width or not sure)
    return upended + [45.0, -45.0] * (not sure and box.height < 1.5 * box.width)


def _read_at(canvas: Canvas, ink: Ink, window: Box, angles: Sequence[float]) -> list[Label]:
    box = shifted(extent(ink > STROKE) or Box(0, 0, 0, 0), window.left, window.top)
    lines = [max(text_lines(upright(ink, angle)), key=np.size, default=ink[:0, :0]) for angle in angles]
    texts = canvas.ocr.read(lines)
    return [
        raised(Label(_STRAY_TICK.sub("", text.text), box, angle, line, _sureness(text)))
        for angle, line, text in zip(angles, lines, texts, strict=True)
        if text.text
    ]


def _sureness(text: Text) -> float:
    """Doubt between spellings that look the same is no doubt about the ink or its angle."""

    def shape(spelling: str) -> str:
        return unicodedata.normalize("NFKC", spelling).lower().translate(_LOOKALIKES)

    return min(1.0, text.confidence + sum(odds for rival, odds in text.rivals if shape(rival) == shape(text.text)))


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
