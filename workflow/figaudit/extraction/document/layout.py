"""What stands where on each page: running text, captions, and the pieces that figures and tables are made of."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from figaudit.extraction.boxes import around, holds
from figaudit.extraction.document.blocks import INDENT, SENTENCE_END, Block, Body, Line, blocks_of, body_of, lines_of
from figaudit.extraction.document.captions import label_of
from figaudit.extraction.document.sheets import Sheet, frames_of
from figaudit.model import Box

# A long graphic thinner than this many pixels is a rule.
RULE_WIDTH = 8
# Running text is at least this wide, as a share of the body's lines: so it is beside a wrapped figure.
NARROWEST_PROSE = 0.4
# Type sizes as shares of the body's: the smallest of footnotes and captions, and the slack of the body's own.
SMALLEST_TYPE, BODY_SLACK = 0.64, 0.07
# A line that starts this many ems from a margin starts at it.
FLUSH = 0.6
HEADING = re.compile(r"(?:Appendix )?(?:[A-Z]|\d{1,2}|[IVX]+)(?:\.\d+)*\.? [A-Z0-9][\w-]*\b.*")
SUBCAPTION = re.compile(r"\(? ?[a-zA-Z] ?\) ")


@dataclass(frozen=True)
class Layout:
    """Of all `blocks`, `prose` is surely running text. `scraps` are the lines of those that may be part of a figure."""

    em: float
    blocks: Sequence[Block]
    prose: Sequence[Block]
    captions: Sequence[Block]
    scraps: Sequence[Line]
    graphics: Sequence[Box]


def lay_out(sheets: Sequence[Sheet]) -> list[Layout]:
    pages = [lines_of(sheet.tokens) for sheet in sheets]
    body = body_of([line for lines in pages for line in lines])
    layouts = []
    for sheet, lines, frame in zip(sheets, pages, frames_of(sheets, pages, body.size), strict=True):
        graphics = [box for box in sheet.graphics if holds(frame, box.centre)]
        layouts.append(_layout(frame, [line for line in lines if holds(frame, line.box.centre)], graphics, body))
    return layouts


def is_rule(box: Box) -> bool:
    return box.height < RULE_WIDTH < box.width / 4


def _layout(frame: Box, lines: Sequence[Line], graphics: Sequence[Box], body: Body) -> Layout:
    prose, captions = [], []
    scraps: list[Line] = []
    rules = [box for box in graphics if is_rule(box)]
    blocks = blocks_of(lines, body, rules)
    for block in blocks:
        if _is_caption(block, body):
            captions.append(block)
        elif (
            _is_prose(block, body) and not _is_drawn_over(block, graphics) and not _is_cell(block, lines, rules, frame)
        ):
            prose.append(block)
        else:
            scraps.extend(block.lines)
    return Layout(body.size, blocks, prose, captions, scraps, graphics)


def _is_prose(block: Block, body: Body) -> bool:
    """Erring towards no: running text stops a figure's region, and a figure may have sentences of its own."""
    first, scale = block.lines[0], block.size / body.size
    indents = [(block.box.left - margin) / body.size for margin in body.margins]
    is_flush = any(abs(indent) < FLUSH for indent in indents)
    if HEADING.fullmatch(first.text) and len(block.lines) <= 2 and not first.wordy:
        return is_flush and scale > 1 - BODY_SLACK
    if SUBCAPTION.match(first.text) or block.box.width < NARROWEST_PROSE * body.measure or scale < SMALLEST_TYPE:
        return False
    wordy = sum(line.wordy for line in block.lines)
    if len(block.lines) < 3:
        is_indented = abs(scale - 1) < BODY_SLACK and any(0 < indent < INDENT for indent in indents)
        # A title that happens to start there has neither a second line nor a full stop.
        is_paragraph = len(block.lines) > 1 or SENTENCE_END.search(first.text) is not None
        return wordy > 0 and (is_flush or is_indented) and is_paragraph
    return 2 * wordy >= len(block.lines)


def _is_caption(block: Block, body: Body) -> bool:
    """A chart may call one of its own categories "Graph 2": in small type, or in a file with no running text."""
    is_bare = sum(len(line.tokens) for line in block.lines) <= 2
    return block.label is not None and block.size > SMALLEST_TYPE * body.size and (bool(body.margins) or not is_bare)


def _is_drawn_over(block: Block, graphics: Sequence[Box]) -> bool:
    """Whether a line or two lie inside a picture. Longer text in a box is still running text."""
    return len(block.lines) < 3 and any(holds(box, block.box.centre) for box in graphics)


def _is_cell(block: Block, lines: Sequence[Line], rules: Sequence[Box], frame: Box) -> bool:
    """Whether the text lies between two rules of one table, as a row of its own or among other cells."""
    box = block.box
    spanning = [rule for rule in rules if rule.left <= box.left and box.right <= rule.right]
    above = max((rule for rule in spanning if rule.top < box.top), key=lambda rule: rule.top, default=None)
    below = min((rule for rule in spanning if rule.top > box.top), key=lambda rule: rule.top, default=None)
    if (
        not above
        or not below
        or abs(above.width - below.width) > block.size
        or below.top - above.top > frame.height / 2
    ):
        return False
    between = [line for line in lines if holds(around((above, below)), line.box.centre)]
    others = [line for line in between if line not in block.lines]
    among_cells = 2 * sum(line.wordy for line in others) < len(others) or len(between) == 1
    return among_cells and not any(label_of(line.text) for line in between)
