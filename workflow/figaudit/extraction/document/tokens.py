"""The words of a page, from a PDF's text layer or from OCR, in the order in which they are read."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from figaudit.extraction.boxes import around
from figaudit.extraction.ocr import Word
from figaudit.model import Box

# The parts of a letter's height, as shares of the type size.
X_HEIGHT, ASCENT, DESCENT = 0.46, 0.24, 0.22
# A character this much smaller than the word's first, and lifted this far, is an exponent or a footnote mark.
SCRIPT_SIZE, SCRIPT_LIFT = 0.85, 0.2
RAISED = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")
# PDFium reports a hyphen at the end of a line as a control code.
HYPHENS = {0x02: "-", 0xAD: "-", 0xFFFE: "-"}

ToSheet = Callable[[float, float], tuple[float, float]]


class Token(NamedTuple):
    """A word on a sheet. `size` is that of its type, and `baseline` has a meaning only where `angle` is 0."""

    text: str
    box: Box
    angle: float
    baseline: float
    size: float


def token_of(word: Word) -> Token:
    """A recognised word, its size and baseline told from the kinds of letter in it."""
    ascent = ASCENT if re.search(r"[^acegm-su-z.,:;-]", word.text) else 0
    descent = DESCENT if re.search(r"[gjpqy()\[\]]", word.text) else 0
    size = (word.box.width if word.angle else word.box.height) / (X_HEIGHT + ascent + descent)
    return Token(word.text, word.box, word.angle, word.box.bottom - descent * size, size)


def layer_tokens(page: pdfium.PdfPage, to_sheet: ToSheet) -> list[Token]:
    words: list[list[Token]] = []
    for glyph, spaced in _glyphs(page.get_textpage(), to_sheet):
        if words and not spaced and _touches(words[-1][-1], glyph):
            words[-1].append(glyph)
        else:
            words.append([glyph])
    return [
        word[0]._replace(text="".join(_spelt(glyph, word[0]) for glyph in word), box=around(g.box for g in word))
        for word in words
    ]


def _glyphs(text: pdfium.PdfTextPage, to_sheet: ToSheet) -> Iterator[tuple[Token, bool]]:
    """Each printed character, and whether white space comes before it."""
    spaced, last = True, ""
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text, index)
        character = HYPHENS.get(code) or (chr(code) if code < 0xD800 or 0xE000 <= code <= 0x10FFFF else "\0")
        if character.isspace():
            # PDFium invents line breaks, also between a minus sign and its number.
            spaced |= character not in "\r\n" or last != "−"
        else:
            last = character if character.isprintable() else "\ufffd"
            yield _glyph(text, index, last, to_sheet), spaced
            spaced = False


def _glyph(text: pdfium.PdfTextPage, index: int, character: str, to_sheet: ToSheet) -> Token:
    left, bottom, right, top = text.get_charbox(index)
    xs, ys = zip(to_sheet(left, bottom), to_sheet(right, top), strict=True)
    box = Box(math.floor(min(xs)), math.floor(min(ys)), math.ceil(max(xs)), math.ceil(max(ys)))

    x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
    raw.FPDFText_GetCharOrigin(text, index, x, y)
    raw.FPDFText_GetMatrix(text, index, matrix)
    origin, ahead = to_sheet(x.value, y.value), to_sheet(x.value + matrix.a, y.value + matrix.b)
    angle = round(math.degrees(math.atan2(origin[1] - ahead[1], ahead[0] - origin[0])))
    size = abs(raw.FPDFText_GetFontSize(text, index)) * math.dist(origin, ahead)
    if size < min(box.width, box.height) / 2:  # bitmap fonts state no true size
        size = token_of(Word(character, box, angle)).size
    return Token(character, box, angle, origin[1], max(size, 1))


def _touches(last: Token, glyph: Token) -> bool:
    return last.angle == glyph.angle and math.dist(last.box.centre, glyph.box.centre) < 1.3 * max(last.size, glyph.size)


def _spelt(glyph: Token, first: Token) -> str:
    if not first.angle and glyph.size < SCRIPT_SIZE * first.size:
        lifted = first.baseline - glyph.baseline > SCRIPT_LIFT * first.size
        return glyph.text.translate(RAISED) if lifted else glyph.text
    return unicodedata.normalize("NFKC", glyph.text) if "ﬀ" <= glyph.text <= "ﬆ" else glyph.text
