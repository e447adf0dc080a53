"""Words -> lines of phrases. Lengths are in heights of a digit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple

from figaudit.extraction.boxes import around
from figaudit.extraction.table.lettering import Lettering, is_value, is_word
from figaudit.extraction.table.marks import Marks
from figaudit.model import Box

# Words closer than this make a phrase: it is more than a space, and less than the gap between most columns.
PHRASE_GAP = 0.85
# Centres of one line's words lie this close. A label centred between two rows lies further from both.
SAME_LINE = 0.55
# A terminal draws rules with characters, some of which OCR takes for Chinese ones.
TYPED_RULE = re.compile(r"[-=_—+:| 十二一]{8,}")


class Phrase(NamedTuple):
    box: Box
    words: tuple[Box, ...]
    text: str


@dataclass(frozen=True, eq=False)
class Line:
    phrases: tuple[Phrase, ...]
    y: float

    @cached_property
    def box(self) -> Box:
        return around(phrase.box for phrase in self.phrases)

    @cached_property
    def values(self) -> list[str]:
        return [phrase.text for phrase in self.phrases if is_value(phrase.text)]

    @cached_property
    def words(self) -> list[str]:
        return [phrase.text for phrase in self.phrases if is_word(phrase.text)]


def group_words(marks: Marks) -> list[list[tuple[Box, ...]]]:
    """The words by line, top to bottom, and within a line by phrase. A dashed rule makes no line."""
    phrases: list[list[Box]] = []
    for word in sorted(marks.words):
        phrase = next((phrase for phrase in reversed(phrases) if _adjoins(phrase[-1], word, marks)), None)
        if phrase:
            phrase.append(word)
        else:
            phrases.append([word])
    feet = [word.bottom for word in marks.turned_words]
    phrases += [
        [word] for word in marks.turned_words if sum(abs(foot - word.bottom) < marks.height for foot in feet) > 1
    ]
    middle = partial(_middle, marks=marks)
    lines: list[list[list[Box]]] = []
    for phrase in sorted(phrases, key=middle):
        if lines and middle(phrase) - fmean(map(middle, lines[-1])) < SAME_LINE * marks.height:
            lines[-1].append(phrase)
        else:
            lines.append([phrase])
    return [
        sorted(map(tuple, line)) for line in lines if not all(marks.is_dash(word) for phrase in line for word in phrase)
    ]


def read_lines(groups: Sequence[Sequence[tuple[Box, ...]]], marks: Marks, lettering: Lettering) -> list[Line]:
    lines = []
    for group in groups:
        boxes = [around(words) for words in group]
        texts = lettering.read(boxes)
        if not TYPED_RULE.fullmatch("".join(texts)):
            y = median(_middle(words, marks) for words in group)
            lines.append(Line(tuple(map(Phrase, boxes, group, texts)), y))
    return _without_spreadsheet_frame(lines)


def _without_spreadsheet_frame(lines: list[Line]) -> list[Line]:
    """A screenshot of a spreadsheet has A, B, C over its columns and numbers beside all its rows, the header too."""
    for index, (letters, first) in enumerate(pairwise(lines)):
        lettered = "".join(phrase.text for phrase in letters.phrases).upper().startswith("ABC")
        if lettered and first.phrases[0].text == "1":
            edge = first.phrases[0].box.right
            inside = [Line(tuple(p for p in line.phrases if p.box.left > edge), line.y) for line in lines[index + 1 :]]
            return [line for line in inside if line.phrases]
    return lines


def _middle(words: Sequence[Box], marks: Marks) -> float:
    """A turned label counts where it stands, at its foot."""
    word = max(words, key=lambda word: word.width)
    return word.bottom - marks.height / 2 if word in marks.turned_words else word.centre[1]


def _adjoins(last: Box, word: Box, marks: Marks) -> bool:
    return (
        word.left - last.right < PHRASE_GAP * marks.height
        and abs(word.centre[1] - last.centre[1]) < SAME_LINE * marks.height
        and not marks.bar_between(last.right, word.left, word.centre[1])
    )
