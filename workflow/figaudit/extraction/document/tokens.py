"""The words of a page, from a PDF's text layer or from OCR, in the order in which they are read."""

import ctypes
import math
import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from figaudit.extraction.boxes import around
from figaudit.extraction.ocr import Word
from figaudit.model import Box

# The height of an x, and how far other characters reach above and below it, as shares of the type size.
X_HEIGHT = 0.46
ASCENTS = {r"[^acegm-z.,:;-]": 0.24, "t": 0.14}
DESCENTS = {r"[gjpqy()\[\]]": 0.22, "[,;]": 0.14}
# A character this much smaller than the word's first, and lifted this far, is an exponent or a footnote mark.
SCRIPT_SIZE, SCRIPT_LIFT = 0.85, 0.2
RAISED = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")
# PDFium reports a hyphen at the end of a line as a control code.
HYPHENS = {0x02: "-", 0xAD: "-", 0xFFFE: "-"}
# The centres of a word's neighbouring letters lie no further apart than this many ems.
LETTER_PITCH = 1.3


class Token(NamedTuple):
    """A word on a sheet. `size` is that of its type, and `baseline` has a meaning only where `angle` is 0."""

    text: str
    box: Box
    angle: float
    baseline: float
    size: float

    @property
    def is_number(self) -> bool:
        return self.text.lstrip("-−.$<")[:1].isdigit()


class _Character(NamedTuple):
    """A printed character, its number in the page's text, and whether white space comes before it."""

    number: int
    text: str
    spaced: bool


def token_of(word: Word) -> Token:
    """A recognised word, its size and baseline told from the kinds of letter in it."""
    ascent, descent = (
        max((reach for kind, reach in reaches.items() if re.search(kind, word.text)), default=0)
        for reaches in (ASCENTS, DESCENTS)
    )
    size = (word.box.width if word.angle else word.box.height) / (X_HEIGHT + ascent + descent)
    return Token(word.text, word.box, word.angle, word.box.bottom - descent * size, size)


def layer_tokens(page: pdfium.PdfPage, to_sheet: pdfium.PdfMatrix) -> list[Token]:
    text = page.get_textpage()
    printed = list(_characters(text))
    words: list[list[Token]] = []
    for character, glyph in zip(printed, _glyphs(text, printed, to_sheet), strict=True):
        if words and not character.spaced and _touches(words[-1][-1], glyph):
            words[-1].append(glyph)
        else:
            words.append([glyph])
    return [
        word[0]._replace(text="".join(_spelt(glyph, word[0]) for glyph in word), box=around(g.box for g in word))
        for word in words
    ]


def _characters(text: pdfium.PdfTextPage) -> Iterator[_Character]:
    spaced, last = True, ""
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text.raw, index)
        character = HYPHENS.get(code) or chr(min(code, sys.maxunicode))
        if character.isspace():
            # PDFium invents line breaks, also between a minus sign and its number.
            spaced |= character not in "\r\n" or last != "−"
        else:
            last = character if character.isprintable() else "\ufffd"
            yield _Character(index, last, spaced)
            spaced = False


def _glyphs(text: pdfium.PdfTextPage, printed: Sequence[_Character], to_sheet: pdfium.PdfMatrix) -> Iterator[Token]:
    """Each character on the sheet. A page has thousands, so they are placed all at once."""
    measures = np.array(list(_measures(text, printed))).reshape(-1, 9)
    extents, origins, directions, font_sizes = np.hsplit(measures, [4, 6, 8])
    turn, shift = np.split(np.reshape(to_sheet.get(), (3, 2)), [2])
    corners = extents.reshape(-1, 2, 2) @ turn + shift
    boxes = np.hstack([np.floor(corners.min(axis=1)), np.ceil(corners.max(axis=1))]).astype(int)
    baselines = (origins @ turn + shift)[:, 1]
    across, down = (directions @ turn).T
    angles = np.rint(np.degrees(np.arctan2(-down, across))).astype(int)
    sizes = np.abs(font_sizes[:, 0]) * np.hypot(across, down)
    placed = zip(
        printed, map(Box._make, boxes.tolist()), angles.tolist(), baselines.tolist(), sizes.tolist(), strict=True
    )
    for character, box, angle, baseline, size in placed:
        if size < min(box.width, box.height) / 2:  # bitmap fonts state no true size
            size = token_of(Word(character.text, box, angle)).size
        yield Token(character.text, box, angle, baseline, max(size, 1))


def _measures(text: pdfium.PdfTextPage, printed: Sequence[_Character]) -> Iterator[tuple[float, ...]]:
    """In the PDF's own coordinates: two corners, the origin, the direction of writing, and the font's size."""
    left, right, bottom, top, x, y = (ctypes.c_double() for _ in range(6))
    matrix = raw.FS_MATRIX()
    for character in printed:
        raw.FPDFText_GetCharBox(text.raw, character.number, left, right, bottom, top)
        raw.FPDFText_GetCharOrigin(text.raw, character.number, x, y)
        raw.FPDFText_GetMatrix(text.raw, character.number, matrix)
        size = raw.FPDFText_GetFontSize(text.raw, character.number)
        yield left.value, bottom.value, right.value, top.value, x.value, y.value, matrix.a, matrix.b, size


def _touches(last: Token, glyph: Token) -> bool:
    reach = LETTER_PITCH * max(last.size, glyph.size)
    return last.angle == glyph.angle and math.dist(last.box.centre, glyph.box.centre) < reach


def _spelt(glyph: Token, first: Token) -> str:
    if not first.angle and glyph.size < SCRIPT_SIZE * first.size:
        lifted = first.baseline - glyph.baseline > SCRIPT_LIFT * first.size
        return glyph.text.translate(RAISED) if lifted else glyph.text
    return unicodedata.normalize("NFKC", glyph.text) if "ﬀ" <= glyph.text <= "ﬆ" else glyph.text
