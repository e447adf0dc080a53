"""What stands where on each page: running text, captions, and the pieces that figures and tables are made of."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from figaudit.extraction.boxes import around, grown, holds, scaled
from figaudit.extraction.document.blocks import INDENT, SENTENCE_END, Block, Body, Line, blocks_of, body_of, lines_of
from figaudit.extraction.document.captions import label_of
from figaudit.extraction.document.pages import SHEET, Page, draw
from figaudit.extraction.document.tokens import Token
from figaudit.extraction.ink import crop, distance, usual_colour
from figaudit.model import Box
from figaudit.settings import Limits

# A pixel this many levels from the paper's colour is printed. Pale cells and hairlines count.
PRINTED = 16
# Marks closer than this many pixels are one graphic, and one thinner than this is a rule.
GRAPHIC_GAP, RULE_WIDTH = 3, 8
# Running heads and page numbers lie within this share of the page from its top or bottom.
MARGIN_SHARE = 0.13
# Running text is at least this wide, as a share of the body's lines: so it is beside a wrapped figure.
NARROWEST_PROSE = 0.4
# Type sizes as shares of the body's: the smallest of footnotes and captions, and the slack of the body's own.
SMALLEST_TYPE, BODY_SLACK = 0.64, 0.07
# A line that starts this many ems from a margin starts at it.
FLUSH = 0.6
# This many numbers that count up at the page's edge number its lines.
LINE_NUMBERS = 12
HEADING = re.compile(r"(?:Appendix )?(?:[A-Z]|\d{1,2}|[IVX]+)(?:\.\d+)*\.? [A-Z0-9][\w-]*\b.*")
SUBCAPTION = re.compile(r"\(? ?[a-zA-Z] ?\) ")


class Sheet(NamedTuple):
    """A page's visible words, and the boxes around whatever else is printed on it."""

    box: Box
    tokens: Sequence[Token]
    graphics: Sequence[Box]


@dataclass(frozen=True)
class Layout:
    """Of all `blocks`, `prose` is surely running text. `scraps` are the lines of those that may be part of a figure."""

    em: float
    blocks: Sequence[Block]
    prose: Sequence[Block]
    captions: Sequence[Block]
    scraps: Sequence[Line]
    graphics: Sequence[Box]


def sheet_of(page: Page, tokens: Sequence[Token], limits: Limits) -> Sheet:
    box, pixels = scaled(page.box, SHEET), np.asarray(draw(page, page.box, SHEET, limits))
    zoom = pixels.shape[1] / box.width  # 1, unless the page is huge
    printed = (distance(pixels, usual_colour(pixels)) > PRINTED).astype(np.uint8)
    # A cropped figure keeps, unseen, the text of the page that it was cut from.
    visible = [token for token in tokens if crop(printed, scaled(token.box, zoom)).any()]
    for token in visible:
        crop(printed, grown(scaled(token.box, zoom), 1))[:] = 0
    joined = cv2.morphologyEx(printed, cv2.MORPH_CLOSE, np.ones((GRAPHIC_GAP, GRAPHIC_GAP), np.uint8))
    marks = (
        cv2.boundingRect(outline) for outline in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    )
    graphics = [scaled(Box(x, y, x + w, y + h), 1 / zoom) for x, y, w, h in marks if max(w, h) > GRAPHIC_GAP]
    return Sheet(box, _without_line_numbers(visible), graphics)


def lay_out(sheets: Sequence[Sheet]) -> list[Layout]:
    pages = [lines_of(sheet.tokens) for sheet in sheets]
    body = body_of([line for lines in pages for line in lines])
    seen = Counter(
        key
        for sheet, lines in zip(sheets, pages, strict=True)
        for key in {_as_furniture(line, sheet) for line in lines}
    )
    recurring = {key for key, count in seen.items() if key and count >= max(2, len(sheets) / 4)}
    layouts = []
    for sheet, lines in zip(sheets, pages, strict=True):
        frame = _frame(sheet, [line.box for line in lines if _as_furniture(line, sheet) in recurring], body.size)
        lines = [line for line in lines if holds(frame, line.box.centre)]
        layouts.append(_layout(frame, lines, [box for box in sheet.graphics if holds(frame, box.centre)], body))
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
    """Whether the text is inside a picture. A box that holds little but text is not one."""
    return len(block.lines) < 3 and any(
        holds(box, block.box.centre) and box.width >= block.box.width for box in graphics
    )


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


def _as_furniture(line: Line, sheet: Sheet) -> tuple[str, int] | None:
    """What a running head or page number has in common with those of other pages."""
    place = line.baseline / sheet.box.height
    if MARGIN_SHARE < place < 1 - MARGIN_SHARE or line.tokens[0].angle or label_of(line.text):
        return None
    return re.sub(r"\d+", "0", line.text), round(place * 100)


def _frame(sheet: Sheet, furniture: Sequence[Box], em: float) -> Box:
    """Only the outermost row can be furniture: tables and figures may also repeat from page to page."""
    boxes = [token.box for token in sheet.tokens if not token.angle]
    top, bottom = sheet.box.top, sheet.box.bottom
    for box in furniture:
        if all(other.bottom > box.top - em for other in boxes) and not any(
            g.top < box.top - 2 * em < g.bottom for g in sheet.graphics
        ):
            top = max(top, box.bottom + round(0.8 * em))  # with the rule beneath it
        elif all(other.top < box.bottom + em for other in boxes) and not any(
            g.top < box.top - em < g.bottom for g in sheet.graphics
        ):
            bottom = min(bottom, box.top - round(0.8 * em))
    return sheet.box._replace(top=top, bottom=bottom)


def _without_line_numbers(tokens: Sequence[Token]) -> list[Token]:
    """A manuscript under review counts its lines in the margin."""
    words = [token.box for token in tokens if not token.text.isdecimal() and not token.angle]
    left, right = min((box.left for box in words), default=0), max((box.right for box in words), default=0)
    kept = list(tokens)
    for outside in ([t for t in tokens if t.box.right < left], [t for t in tokens if t.box.left > right]):
        numbers = [token for token in outside if token.text.isdecimal() and len(token.text) < 6]
        counting = sum(int(b.text) - int(a.text) == 1 for a, b in pairwise(numbers))
        if counting >= LINE_NUMBERS and len(words) > 4 * len(numbers):
            kept = [token for token in kept if token not in numbers]
    return kept
