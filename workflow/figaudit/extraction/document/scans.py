"""The words of a page that has no text layer."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from figaudit.extraction.boxes import scaled
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.document.pages import SHEET, Page, draw
from figaudit.extraction.document.tokens import Token, token_of
from figaudit.extraction.ocr import Ocr, Word
from figaudit.settings import Limits

# Pixels a point: at 216 dpi, small letters of 10 pt type are some 14 pixels high.
OCR_SCALE = 3
# What is read less surely than this is more often a piece of a drawing than a word.
LEGIBLE = 0.2


def recognised_tokens(page: Page, ocr: Ocr, limits: Limits) -> list[Token]:
    pixels = np.asarray(draw(page, page.box, OCR_SCALE, limits))
    zoom = SHEET * page.box.width / pixels.shape[1]
    words = ocr.read_page(pixels)
    if words is None:
        words = [word for line in _by_column(Canvas(pixels, ocr).words, pixels.shape[1] / 2) for word in _split(line)]
    return [token_of(word._replace(box=scaled(word.box, zoom))) for word in words if word.confidence >= LEGIBLE]


def _by_column(lines: Sequence[Word], gutter: float) -> list[Word]:
    """Between the lines that cross the middle of the page, the left column comes before the right."""
    ordered: list[Word] = []
    right: list[Word] = []
    for line in lines:
        if line.box.left < gutter < line.box.right:
            ordered += right
            right = []
        (right if line.box.left >= gutter else ordered).append(line)
    return ordered + right


def _split(line: Word) -> Iterator[Word]:
    """The words of a line, placed as if its letters were all equally wide."""
    if line.angle:
        yield line
        return
    letter = line.box.width / len(line.text)
    for match in re.finditer(r"\S+", line.text):
        left, right = (line.box.left + round(letter * index) for index in match.span())
        yield line._replace(text=match[0], box=line.box._replace(left=left, right=right))
