"""What is printed on a page, less its furniture: line numbers, running heads and page numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from figaudit.extraction.boxes import components, grown, scaled
from figaudit.extraction.document.blocks import Line
from figaudit.extraction.document.captions import label_of
from figaudit.extraction.document.pages import SHEET, Page, draw
from figaudit.extraction.document.tokens import Token
from figaudit.extraction.ink import crop, distance, usual_colour
from figaudit.model import Box
from figaudit.settings import Limits

# A pixel this many levels from the paper's colour is printed. Pale cells and hairlines count.
PRINTED = 16
# Marks closer than this many pixels are one graphic, and a smaller one is a speck.
GRAPHIC_GAP = 3
# Running heads and page numbers lie within this share of the page from its edge, on this share of the pages.
MARGIN_SHARE, RECURRING = 0.13, 0.25
# The rule of a running head lies within this many ems of it.
HEAD_RULE = 0.8
# This many numbers that count up at the page's edge number its lines, if each line has this many words.
LINE_NUMBERS, WORDS_A_LINE = 12, 4


class Sheet(NamedTuple):
    """A page's visible words, and the boxes around whatever else is printed on it."""

    box: Box
    tokens: Sequence[Token]
    graphics: Sequence[Box]


def sheet_of(page: Page, tokens: Sequence[Token], limits: Limits) -> Sheet:
    box, pixels = scaled(page.box, SHEET), np.asarray(draw(page, page.box, SHEET, limits))
    zoom = pixels.shape[1] / box.width  # 1, unless the page is huge
    printed = (distance(pixels, usual_colour(pixels)) > PRINTED).astype(np.uint8)
    # A cropped figure keeps, unseen, the text of the page that it was cut from.
    visible = [token for token in tokens if crop(printed, scaled(token.box, zoom)).any()]
    for token in visible:
        crop(printed, grown(scaled(token.box, zoom), 1))[:] = 0
    marks = components(cv2.morphologyEx(printed, cv2.MORPH_CLOSE, np.ones((GRAPHIC_GAP, GRAPHIC_GAP), np.uint8)))
    graphics = [scaled(mark, 1 / zoom) for mark in marks if max(mark.width, mark.height) > GRAPHIC_GAP]
    return Sheet(box, _without_line_numbers(visible), graphics)


def frames_of(sheets: Sequence[Sheet], pages: Sequence[Sequence[Line]], em: float) -> list[Box]:
    """Each sheet without the lines that recur at the top and bottom of the pages."""
    marginal = [
        {line.box: key for line in lines if (key := _likeness(line, sheet))}
        for sheet, lines in zip(sheets, pages, strict=True)
    ]
    seen = Counter(key for keys in marginal for key in set(keys.values()))
    often = max(2, RECURRING * len(sheets))
    return [
        _frame(sheet, [box for box, key in keys.items() if seen[key] >= often], round(em))
        for sheet, keys in zip(sheets, marginal, strict=True)
    ]


def _likeness(line: Line, sheet: Sheet) -> tuple[str, int] | None:
    """What a running head or page number has in common with those of other pages: its letters and its height.

    A publisher's stamp that runs up the side recurs too, but says nothing of where the page's text begins.
    """
    place = line.baseline / sheet.box.height
    if MARGIN_SHARE < place < 1 - MARGIN_SHARE or line.tokens[0].angle or label_of(line.text):
        return None
    return re.sub(r"\d+", "0", line.text), round(place * 100)


def _frame(sheet: Sheet, recurring: Sequence[Box], em: int) -> Box:
    """Only the outermost row, clear of graphics, is furniture: tables and figures may also repeat from page to page."""
    words = [token.box for token in sheet.tokens if not token.angle]
    top, bottom = sheet.box.top, sheet.box.bottom
    for box in recurring:
        if any(graphic.top < box.top - em < graphic.bottom for graphic in sheet.graphics):
            continue
        if all(word.bottom > box.top - em for word in words):
            top = max(top, box.bottom + round(HEAD_RULE * em))
        elif all(word.top < box.bottom + em for word in words):
            bottom = min(bottom, box.top - round(HEAD_RULE * em))
    return sheet.box._replace(top=top, bottom=bottom)


def _without_line_numbers(tokens: Sequence[Token]) -> list[Token]:
    """A manuscript under review counts its lines in the margin."""
    words = [token.box for token in tokens if not token.text.isdecimal() and not token.angle]
    left, right = min((box.left for box in words), default=0), max((box.right for box in words), default=0)
    dropped: set[Token] = set()
    for outside in ([t for t in tokens if t.box.right < left], [t for t in tokens if t.box.left > right]):
        numbers = [token for token in outside if re.fullmatch(r"\d{1,5}", token.text)]
        counting = sum(int(b.text) - int(a.text) == 1 for a, b in pairwise(numbers))
        if counting >= LINE_NUMBERS and len(words) > WORDS_A_LINE * len(numbers):
            dropped.update(numbers)
    return [token for token in tokens if token not in dropped]
