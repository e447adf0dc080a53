"""A PDF's own text. Where it has all of a chart's lettering, it spares the detector and most of the recogniser."""

from collections.abc import Sequence

import numpy as np

from figaudit.extraction.boxes import around, grown, holds
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.ink import distance
from figaudit.extraction.ocr import Region, Word
from figaudit.extraction.plots.label import PRINT
from figaudit.extraction.plots.shapes import components, gap_across, gap_down, painted
from figaudit.model import Box

# The layer is whole if it leaves at most this many glyph-like shapes for each character that it has.
STRAY_GLYPHS = 0.04
# In heights of a word: the widest space, and the margin that the detector leaves around a line.
SPACE, MARGIN = 0.5, 0.2


def embedded_regions(canvas: Canvas) -> list[Region]:
    """The lines of the text layer; none if the picture shows lettering that the layer lacks."""
    words = [word for word in canvas.layer if word.angle % 90 == 0]
    if not words or _stray_glyphs(canvas, words) > STRAY_GLYPHS * sum(len(word.text) for word in words):
        return []
    lines = [[words[0]]]
    for word in words[1:]:
        if _follows(lines[-1][-1], word):
            lines[-1].append(word)
        else:
            lines.append([word])
    return [_region(line) for line in lines]


def embedded_word(canvas: Canvas, box: Box) -> Word | None:
    """The layer's words as one, if they fill just this box."""
    words = [word for word in canvas.layer if word.angle % 90 == 0 and holds(box, word.box.centre)]
    text = " ".join(word.text for word in words)
    if not text or not text.isprintable() or "\ufffd" in text:
        return None
    misfit = np.abs(np.subtract(around(word.box for word in words), box)).max()
    return Word(text, box, words[0].angle) if misfit <= 1 + 0.3 * max(map(_height, words)) else None


def _height(word: Word) -> int:
    return word.box.width if word.angle % 180 else word.box.height


def _stray_glyphs(canvas: Canvas, words: Sequence[Word]) -> int:
    """Shapes of a letter's size outside the words. Ticks, dashes and keys fill their boxes, and letters do not."""
    known = painted(canvas.pixels.shape, (grown(word.box, 1) for word in words))
    _, stats = components((distance(canvas.pixels, canvas.background) > PRINT) & ~known)
    _, _, widths, heights, areas = stats[1:].T
    sizes = np.maximum(widths, heights) / np.median([_height(word) for word in words])
    return int(((sizes > 0.3) & (sizes < 3) & (areas < 0.7 * widths * heights)).sum())


def _follows(last: Word, word: Word) -> bool:
    """Whether two words are of one line. Numbers side by side are each their own label."""
    along, across = (gap_down, gap_across) if word.angle % 180 else (gap_across, gap_down)
    near = along(last.box, word.box) < SPACE * max(_height(last), _height(word))
    level = -across(last.box, word.box) > min(_height(last), _height(word)) / 2
    numbers = last.text[0].isdigit() and word.text[0].isdigit() and not (len(word.text) == 3 and word.text.isdigit())
    return last.angle == word.angle and near and level and not numbers


def _region(line: Sequence[Word]) -> Region:
    box = grown(around(word.box for word in line), round(MARGIN * _height(line[0])))
    return region_of(box, line[0].angle)


def region_of(box: Box, angle: float) -> Region:
    length, height = (box.height, box.width) if abs(angle) == 90 else (box.width, box.height)
    return Region(*box.centre, length, height, angle)
