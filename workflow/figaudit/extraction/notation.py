"""How a panel writes its numbers. Its cells usually share a format, which shows up what OCR lost or mistook."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from figaudit.numerals import parse_number

# The share of a panel's numbers that makes a format the panel's own.
HOUSE_STYLE = 0.75
# The odds of a reading in a format that no other cell has.
ODD_FORMAT = 0.05

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
LOWERED = str.maketrans(_RAISED, "0123456789-")
_PUNCTUATION = str.maketrans("−–—‐‑一~。·•，'’", "-------...,,,")
_LOOKALIKES = str.maketrans("OoQDØøΘθ@lI|!i]SBZ", "000000000111111582")
_NUMBER = re.compile(r"(\d[\d,]*)?(\.\d+)?(e[-+]?\d+)?(?<=\d) ?(%?)", re.IGNORECASE)
_GROUPED = re.compile(r"(?<![\d.])[1-9]\d{0,2}([.,]\d{3})+(?!\d)")
_SWAPPED = str.maketrans(",.", ".,")


class Format(NamedTuple):
    decimals: int = 0
    odd_lead: bool = False
    """No digit before the point, or a needless zero before the first."""
    exponent: bool = False
    percent: bool = False


@dataclass(frozen=True, slots=True)
class Style:
    """The formats of a panel's numbers, and the range in which a number of that panel is no surprise."""

    decimal_comma: bool
    formats: Counter[Format]
    largest: float
    whole_numbers: bool
    signed: bool

    @property
    def usual(self) -> Format | None:
        return next((f for f, count in self.formats.items() if count >= HOUSE_STYLE * self.formats.total()), None)

    def odds(self, text: str) -> float:
        """1 for a format that many cells have. The cell's own first reading does not count."""
        others = self.formats[_format(text, self.decimal_comma)] - 1
        return max(ODD_FORMAT, min(1, 4 * others / max(self.formats.values(), default=1)))

    def is_usual(self, text: str) -> bool:
        return _format(text, self.decimal_comma) == self.usual

    def is_strange(self, text: str) -> bool:
        """Whether a number is out of the panel's format and far out of its range too, as one without its point is."""
        number = parse_number(text, self.decimal_comma)
        return bool(self.usual and number and not self.is_usual(text) and abs(number.value) > self.largest)

    def regrouped(self, text: str) -> str:
        """Among whole numbers, the point of 1.234 is a thousands' comma that lost its tail."""
        return _with_commas(text) if self.whole_numbers else text

    def with_sign_or_point(self, text: str) -> list[str]:
        """What the text would be had it lost a minus sign, a point, or both."""
        point = "," if self.decimal_comma else "."
        digits = re.match(r"-?(\d+)(?![.,\d])", text)
        pointed = [text[:at] + point + text[at:] for at in range(digits.start(1) + 1, digits.end())] if digits else []
        return pointed + [f"-{unsigned}" for unsigned in (text, *pointed) if self.signed and unsigned[0] not in "+-"]

    def mended(self, text: str) -> str:
        """The text with the point that the panel's other numbers call for."""
        usual = self.usual
        if usual is None or not usual.decimals or self.is_usual(text):
            return text
        point = "," if self.decimal_comma else "."
        if self.is_strange(text) or re.match(r"[-+]?(0\d|\d+[ :]\d)", text):
            return re.sub(rf"^([-+]?\d*)[ ,:.]?(\d{{{usual.decimals}}})(?![\d.,])", rf"\1{point}\2", text)
        return text


def style_of(texts: Sequence[str]) -> Style:
    commas = sum(bool(re.search(r"\d,(\d{1,2}|\d{4,})(?!\d)|(?<!\d)0,\d", text)) for text in texts)
    comma = commas > sum("." in text for text in texts) and commas >= 0.3 * len(texts)
    firsts = [match[0] for text in texts if (match := _NUMBER.search(text))]
    pointed = [first for first in firsts if "." in first]
    whole = not comma and all(map(_GROUPED.fullmatch, pointed)) and len(pointed) <= 0.9 * len(firsts)
    if whole:
        texts = [_with_commas(text) for text in texts]
    numbers = [(_format(text, comma), number.value) for text in texts if (number := parse_number(text, comma))]
    formats = Counter(found for found, _ in numbers)
    sizes = [abs(value) for found, value in numbers if formats[found] == max(formats.values())]
    return Style(comma, formats, 2 * float(np.max(sizes, initial=0)), whole, any(value < 0 for _, value in numbers))


@lru_cache(4096)
def tidy(text: str) -> str:
    """Undo what OCR does to numbers: other scripts' punctuation, stray spaces, letters in the place of digits."""
    text = "".join(c if c in _RAISED else unicodedata.normalize("NFKC", c) for c in text).translate(_PUNCTUATION)
    text = re.sub(r"(?<=\d) ?([.,]) ?(?=\d)", r"\1", re.sub(r"-+ ?", "-", re.sub(r"\.+", ".", text)))
    text = re.sub(r"(?<=\d) ?[ec€¢]{1,2} ?([-+]) ?(?=[\dO@]{2}\b)", r"e\1", text)
    text = re.sub(r"^(-?\d):(?=\d{2})", r"\1.", text)
    head, space, tail = text.partition(" ")
    mended = head.translate(_LOOKALIKES)
    numeric = re.fullmatch(r"[-+<>]?[\d.,]+(e[-+]\d+)?[%*]*", mended) and (len(head) == 1 or re.search(r"\d", head))
    # A final B is a billion, not an 8.
    return (mended if numeric and not re.fullmatch(r"[\d.]+B", head) else head) + space + tail


def is_frayed(text: str) -> bool:
    """Whether scraps cling to a number, as when its first or last digit is cut off."""
    return bool(re.search(r"^[)\]:;,]|^\.\d+\.|\d\.\d+[.:,](?!\s*\d)|\d[a-z][-+]\d(?<!e[-+]\d)", text))


def _with_commas(text: str) -> str:
    return _GROUPED.sub(lambda match: match[0].replace(".", ","), text)


@lru_cache(4096)
def _format(text: str, comma: bool) -> Format:
    match = _NUMBER.search(text.translate(_SWAPPED) if comma else text)
    whole, fraction, exponent, percent = match.groups("") if match else ("", "", "", "")
    return Format(max(0, len(fraction) - 1), not whole or bool(re.match(r"0\d", whole)), bool(exponent), bool(percent))
