"""A first reading of a table's text, which its structure and labels rest on. The values get more witnesses later."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from rapidfuzz.fuzz import ratio

from figaudit.extraction.boxes import grown
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.table.marks import Marks
from figaudit.model import Box
from figaudit.tables import Entry

# A text layer is believed if OCR reads this many of its words about as it spells them (percent).
SAMPLE, ALIKE = 6, 70
# The recogniser also knows Chinese, where two characters look like ±.
MISREAD = str.maketrans("士土（）", "±±()")
LIST_ITEM = re.compile(r"\d\d?[.):](?!\s?\d)")


class Lettering:
    def __init__(self, canvas: Canvas, marks: Marks) -> None:
        self._canvas, self._marks = canvas, marks
        self._texts: dict[Box, str] = {}

    def read(self, boxes: Iterable[Box]) -> list[str]:
        boxes = list(boxes)
        new = [box for box in dict.fromkeys(boxes) if box not in self._texts]
        self._texts |= {box: "-" for box in new if self._marks.is_dash(box)}
        if self._has_sound_layer:
            self._texts |= {box: text for box in new if (text := self._from_layer(box))}
        rest = [box for box in new if box not in self._texts]
        self._texts.update(zip(rest, self._recognise(rest), strict=True))
        return [self._texts[box] for box in boxes]

    @cached_property
    def _has_sound_layer(self) -> bool:
        """Some fonts map their letters to nonsense."""
        words = [box for box in self._marks.words if box.width > 2 * box.height and self._from_layer(box)]
        sample = words[:: len(words) // SAMPLE + 1]
        alike = [ratio(self._from_layer(box), text) for box, text in zip(sample, self._recognise(sample), strict=True)]
        return sum(alike) > ALIKE * len(alike)

    def _from_layer(self, box: Box) -> str:
        found = self._canvas.layer_text(grown(box, 1))
        return found.text if found and "\ufffd" not in found.text else ""

    def _recognise(self, boxes: Sequence[Box]) -> list[str]:
        return [text.text.translate(MISREAD) for text in self._canvas.ocr.read([self._marks.ink(box) for box in boxes])]


def joined(*parts: str) -> str:
    """One label out of its levels or lines."""
    return re.sub(r"(?<=\w-) (?=\w)", "", " ".join(filter(None, parts)))


def is_value(text: str) -> bool:
    """Whether a cell holds a number, by the rule for tables that are written as text. A list's "1." is none."""
    return Entry(text, 0, 0).is_value and not LIST_ITEM.match(text)


def decimals(text: str) -> int:
    """How many digits follow the point of the first number."""
    match = re.match(r"\D*?\d*\.(\d+)", text)
    return len(match[1]) if match else 0


def is_word(text: str) -> bool:
    """Neither a number nor a mark for a missing one."""
    return not is_value(text) and not Entry(text, 0, 0).is_missing
