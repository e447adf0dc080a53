"""Words -> lines -> paragraphs and captions. Distances are in ems: multiples of the type size."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, zip_longest
from statistics import median
from typing import NamedTuple

from figaudit.extraction.boxes import around
from figaudit.extraction.document.captions import Label, label_of
from figaudit.extraction.document.tokens import Token
from figaudit.model import Box

# The loosest space in a justified line, and the usual one; the cells of a table lie further apart.
WIDEST_SPACE, WORD_SPACE = 1.5, 0.8
# Sub- and superscripts leave the baseline by less than this.
SAME_ROW = 0.55
# Lines of one paragraph differ no more than this in size, and lie no further apart than the body's by this factor.
SIZE_SLACK, LEADING_SLACK = 0.16, 1.2
SINGLE_SPACING = 1.2
# A step between these is one from a line to the next, and not to a script or across a formula.
TIGHTEST, LOOSEST = 0.9, 3
# The shallowest and the deepest indent of a paragraph's first line.
SHALLOW_INDENT, INDENT = 0.7, 4
# A margin is where this share of the lines begin, and at least this many.
MARGIN_SHARE, MARGIN_LINES = 1 / 30, 3
# The size of 10 pt type on a sheet, for a document without a word.
USUAL_SIZE = 20
# A line with this many words, most of them made of letters, is taken for running text.
SENTENCE_WORDS = 5
SENTENCE_END = re.compile(r"[.!?:。][\"'’”)\]⁰¹²³⁴⁵⁶⁷⁸⁹]*$")


@dataclass(frozen=True, eq=False)
class Line:
    tokens: tuple[Token, ...]

    @cached_property
    def text(self) -> str:
        return " ".join(token.text for token in self.tokens)

    @cached_property
    def box(self) -> Box:
        return around(token.box for token in self.tokens)

    @cached_property
    def size(self) -> float:
        return median(token.size for token in self.tokens for _ in token.text)

    @cached_property
    def baseline(self) -> float:
        return median(token.baseline for token in self.tokens for _ in token.text)

    @cached_property
    def wordy(self) -> bool:
        """Whether it looks like part of a sentence, rather than a row of cells or ticks."""
        if len(self.tokens) < SENTENCE_WORDS:
            return sum(character >= "\u3000" for character in self.text) >= 2 * SENTENCE_WORDS  # no spaces in CJK
        spaces = [(after.box.left - before.box.right) / self.size for before, after in pairwise(self.tokens)]
        gutters = sum(space > max(WORD_SPACE, 2 * median(spaces)) for space in spaces)
        return median(spaces) < WORD_SPACE and gutters < 2 and 2 * sum(map(str.isalpha, self.text)) > len(self.text)


@dataclass(frozen=True, eq=False)
class Block:
    lines: tuple[Line, ...]

    @cached_property
    def box(self) -> Box:
        return around(line.box for line in self.lines)

    @cached_property
    def size(self) -> float:
        return median(line.size for line in self.lines)

    @cached_property
    def label(self) -> Label | None:
        return label_of(self.lines[0].text)

    @property
    def of_table(self) -> bool:
        return self.label is not None and self.label.is_table


class Body(NamedTuple):
    """How a document sets its running text: type size, line width, spacing in ems, and where lines begin."""

    size: float
    measure: float
    leading: float
    margins: tuple[int, ...]


def lines_of(tokens: Iterable[Token]) -> list[Line]:
    """Words that follow each other on one baseline. Order does the work: columns never alternate word by word."""
    rows: list[list[Token]] = []
    for token in tokens:
        if rows and _extends(rows[-1], token):
            rows[-1].append(token)
        else:
            rows.append([token])
    return [Line(tuple(row)) for row in rows]


def body_of(lines: Sequence[Line]) -> Body:
    wordy = [line for line in lines if line.wordy]
    if not wordy:
        return Body(median(line.size for line in lines) if lines else USUAL_SIZE, float("inf"), SINGLE_SPACING, ())
    size = median(line.size for line in wordy for _ in line.tokens)
    steps = [(below.baseline - above.baseline) / size for above, below in pairwise(wordy)]
    leading = median([step for step in steps if TIGHTEST < step < LOOSEST] or [SINGLE_SPACING])
    starts = Counter(round(line.box.left / size * 2) for line in wordy)
    fewest = max(MARGIN_LINES, MARGIN_SHARE * len(wordy))
    margins = tuple(round(start * size / 2) for start, count in starts.items() if count >= fewest)
    return Body(size, median(line.box.width for line in wordy), max(leading, SINGLE_SPACING), margins)


def blocks_of(lines: Sequence[Line], body: Body, rules: Sequence[Box]) -> list[Block]:
    blocks: list[list[Line]] = []
    for line, following in zip_longest(lines, lines[1:]):
        in_a_row = following is not None and _same_row(line, following) and not line.wordy
        # OCR may read two captions that stand side by side line by line.
        for block in [*blocks[-1:], *(earlier for earlier in blocks[-2:-1] if label_of(earlier[0].text))]:
            if _continues(block, line, body, in_a_row) and not _ruled_off(block[-1], line, rules):
                block.append(line)
                break
        else:
            blocks.append([line])
    return [Block(tuple(block)) for block in blocks]


def _extends(row: Sequence[Token], token: Token) -> bool:
    if token.angle or row[0].angle or token.box.left < row[0].box.left:
        return False
    recent = row[-3:]
    em = max(word.size for word in (token, *recent))
    if min(abs(token.baseline - word.baseline) for word in recent) > SAME_ROW * em:
        return False
    gap = (token.box.left - row[-1].box.right) / em
    if gap < WORD_SPACE or not label_of(" ".join(word.text for word in row[:4])):
        return gap < WIDEST_SPACE
    # A wide space may follow a caption's label. Further on, one before another label parts captions side by side.
    return gap < INDENT if len(row) <= 2 else gap < WIDEST_SPACE and not label_of(f"{token.text} 1")


def _same_row(line: Line, other: Line) -> bool:
    return abs(line.baseline - other.baseline) < SAME_ROW * max(line.size, other.size)


def _continues(block: Sequence[Line], line: Line, body: Body, in_a_row: bool) -> bool:
    last, box = block[-1], around(line.box for line in block)
    em = max(last.size, line.size)
    if line.tokens[0].angle or last.tokens[0].angle or line.box.left > box.right or line.box.right < box.left:
        return False
    if _same_row(last, line):  # a formula, or a very loose space, has split the line
        return len(block) > 1 and line.box.right < box.right + em
    if len(block) == 1 and _is_bare_label(last):
        # The title follows the label on a line of its own, in small capitals or after an empty line.
        return (
            0 < line.baseline - last.baseline < 2 * body.leading * em and not in_a_row and _aligned(box, line.box, em)
        )
    if not 0 < line.baseline - last.baseline < LEADING_SLACK * body.leading * em:
        return False
    if in_a_row and label_of(block[0].text):
        return False
    return (
        abs(last.size - line.size) <= (2 if last.text.isupper() else 1) * SIZE_SLACK * em
        and _aligned(box, line.box, em)
        and not _ends_paragraph(block, line, em)
    )


def _is_bare_label(line: Line) -> bool:
    return len(line.tokens) <= 3 and bool(label_of(line.text) and re.search(r"[\dIVXL][.:]?$", line.text))


def _aligned(block: Box, line: Box, em: float) -> bool:
    """Flush left but for an indent, hanging under a label, or centred."""
    return -INDENT * em < line.left - block.left < 2 * INDENT * em or abs(line.centre[0] - block.centre[0]) < em


def _ends_paragraph(block: Sequence[Line], line: Line, em: float) -> bool:
    last = block[-1]
    room = max(line.box.right, *(earlier.box.right for earlier in block)) - last.box.right
    if SENTENCE_END.search(last.text):
        indented = (
            len(block) > 1 and line.box.left - last.box.left > SHALLOW_INDENT * em and not label_of(block[0].text)
        )
        return indented or room > line.tokens[0].box.width + em
    return room > line.tokens[0].box.width + INDENT * em and not last.text.isupper()


def _ruled_off(above: Line, below: Line, rules: Sequence[Box]) -> bool:
    return any(
        above.baseline + above.size / 4 < rule.top < below.box.top
        and rule.left <= below.box.left + 2
        and rule.right >= below.box.right - 2
        for rule in rules
    )
