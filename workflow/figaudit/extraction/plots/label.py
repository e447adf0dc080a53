"""A line of a chart's text, and the number that it stands for."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property

from figaudit.extraction.canvas import CONVINCING
from figaudit.extraction.ink import STROKE, Ink, extent
from figaudit.model import Box
from figaudit.numerals import parse_number

# Print is at least this many levels off its ground. Grid lines and backdrops are not.
PRINT = 90
# Below the first confidence a reading is a guess. Up to the second, a character or two may be a marker or a key.
LEGIBLE, SURELY_READ = 0.5, 0.8

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISE = str.maketrans("-0123456789", f"⁻{_RAISED}")
_NUMBER = re.compile(rf"[-−–+]? ?[$€£¥]?[\d.,]*\d(e[-−+]?\d+|([×x]10)?⁻?[{_RAISED}]+)? ?(%|[×kKMB]|[a-z]{{1,2}})?")
_FLAT_POWER = re.compile(r"((?:\d×)?10|2(?=-?[12]?\d$))(-?\d{1,2})")
_FLATTEN = str.maketrans("−x°º", "-×00", " ")


@dataclass(frozen=True, eq=False)
class Label:
    """A line of text. It runs `angle` degrees anticlockwise in the picture, and `ink` is that line upright."""

    text: str
    box: Box
    angle: float
    ink: Ink
    confidence: float = 0

    @cached_property
    def number(self) -> float | None:
        """The value, if the text is one number with at most a short unit."""
        text = ungrouped(self.text)
        if power := re.fullmatch(f"2(⁻?[{_RAISED}]+)", text):
            return float(2 ** int(_flat(power[1])))
        number = parse_number(text) if _NUMBER.fullmatch(text) else None
        return number.value if number else None

    @property
    def is_power(self) -> bool:
        return any(character in _RAISED for character in self.text)

    @property
    def size(self) -> float:
        """The height of the letters, in pixels of the picture."""
        return len(self.ink) / (2 if self.angle % 90 else 1)


def ungrouped(text: str) -> str:
    """Within one label, a space before three digits separates thousands."""
    return re.sub(r"(?<=\d) (?=\d{3}(?!\d))", "", text)


def as_power(label: Label) -> Label | None:
    """The label with its last digits as an exponent, if it can be read so: 102 may be 10²."""
    power = _FLAT_POWER.fullmatch(_flat(label.text))
    return replace(label, text=power[1] + power[2].translate(_RAISE)) if power else None


def raised(label: Label) -> Label:
    """The recogniser reads 10² as 102 more often than not; the ink shows that the last glyph is raised."""
    height = len(label.ink)
    last = extent(label.ink[:, -max(2, height // 3) :] > STROKE)
    lifted = last is not None and last.bottom < 0.8 * height and last.top < 0.15 * height
    if (power := as_power(label)) and (lifted or label.is_power or "×" in power.text):
        # Its doubt was between the flat and the raised spelling.
        return replace(power, confidence=max(label.confidence, CONVINCING))
    return label


def _flat(text: str) -> str:
    return unicodedata.normalize("NFKC", text.translate(_FLATTEN)).translate(_FLATTEN)
