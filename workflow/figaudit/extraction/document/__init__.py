"""A PDF or a scan -> its figures and tables, with their captions, and its running text."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from statistics import median

import numpy as np
from PIL import Image

from figaudit.extraction import table
from figaudit.extraction.boxes import clipped, holds, scaled, shifted
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.chart import read_chart
from figaudit.extraction.document.floats import floats_of
from figaudit.extraction.document.layout import lay_out
from figaudit.extraction.document.pages import SHEET, Page, draw, open_pages
from figaudit.extraction.document.prose import passages_of, running_text, text_of, vocabulary
from figaudit.extraction.document.scans import recognised_tokens
from figaudit.extraction.document.sheets import Sheet, sheet_of
from figaudit.extraction.document.tokens import Token
from figaudit.extraction.ocr import Ocr, Word
from figaudit.model import Box, Figure, Reading, UnreadPicture
from figaudit.settings import Limits

# A figure is drawn so that its type is this many pixels large, within these bounds on the picture.
TYPE_PIXELS, SHORTEST_SIDE, MOST_PIXELS = 22, 900, 3_500_000
# With fewer words than this in its text layer, a figure's type is in a bitmap or drawn as outlines.
LAYER_WORDS = 12
# With more than this, they are not just subcaptions under a bitmap, and its own resolution does not matter.
OVERLAID_WORDS = 48
# Pixels a point: for a figure that says nothing of its own scale, and for a bitmap that has more (4 pt type is 20 px).
USUAL_SCALE, FINEST_BITMAP = 4, 5
# A region is text if words cover this share of it, and fewer than this share of them are numbers.
WORDY_COVER, FEW_NUMBERS = 0.15, 0.04


def read_document(data: bytes, ocr: Ocr, limits: Limits) -> Reading:
    figures, unread = [], []
    with open_pages(data, limits) as pages:
        sheets = [_sheet(load(), ocr, limits) for load in pages]
        layouts = lay_out(sheets)
        known = vocabulary(block for layout in layouts for block in layout.blocks)
        found = floats_of(layouts)
        for number, floats in enumerate(found, 1):
            load = cache(pages[number - 1])
            for box, block in floats:
                label, caption = (block.label.name, text_of(block, known)) if block and block.label else (None, None)
                read = _read_table if block and block.of_table else read_chart
                if box and (figure := _read_region(load(), sheets[number - 1], box, read, ocr, limits)):
                    figures.append(replace(figure, page=number, label=label, caption=caption))
                elif caption:
                    unread.append(UnreadPicture(number, label, caption))
    return Reading(tuple(figures), passages_of(map(running_text, layouts, found), known), tuple(unread))


def picture_in(data: bytes, figure: Figure | None, limits: Limits) -> Image.Image:
    with open_pages(data, limits) as pages:
        if figure and figure.page and figure.region and figure.size:
            return pages[figure.page - 1]().render(figure.region, figure.size)
        page = pages[0]()
        return draw(page, page.box, SHEET, limits)


def _sheet(page: Page, ocr: Ocr, limits: Limits) -> Sheet:
    return sheet_of(page, page.tokens or recognised_tokens(page, ocr, limits), limits)


def _read_region(
    page: Page, sheet: Sheet, box: Box, read: Callable[[Canvas], Figure | None], ocr: Ocr, limits: Limits
) -> Figure | None:
    region = clipped(scaled(box, 1 / SHEET), page.box)
    tokens = [token for token in sheet.tokens if holds(box, token.box.centre)] if page.tokens else []
    if _is_all_words(box, tokens):
        return None
    picture = draw(page, region, _scale(page, region, tokens), limits)
    zoom, corner = picture.width / region.width / SHEET, scaled(region, SHEET)
    layer = tuple(Word(t.text, scaled(shifted(t.box, -corner.left, -corner.top), zoom), t.angle) for t in tokens)
    figure = read(Canvas(np.asarray(picture), ocr, layer))
    return figure and replace(figure, size=picture.size, region=region)


def _is_all_words(box: Box, tokens: Sequence[Token]) -> bool:
    """A prompt or a listing set as a figure holds no chart, and OCR of its sentences would take many seconds."""
    numbers = sum(token.is_number for token in tokens)
    covered = sum(token.box.width * token.box.height for token in tokens)
    return covered > WORDY_COVER * box.width * box.height and numbers < FEW_NUMBERS * len(tokens)


def _read_table(canvas: Canvas) -> Figure | None:
    """Shaded cells do not make a heatmap of what its caption calls a table."""
    panels = table.read_panels(canvas)
    return Figure(tuple(panels)) if panels else None


def _scale(page: Page, region: Box, tokens: Sequence[Token]) -> float:
    """Pixels a point at which the region's text is easy to read, and no more: reading costs by the pixel."""
    by_type = TYPE_PIXELS * SHEET / median(token.size for token in tokens) if len(tokens) >= LAYER_WORDS else 0
    by_bitmap = min(page.resolution(region) or 0, FINEST_BITMAP) if len(tokens) < OVERLAID_WORDS else 0
    smallest = SHORTEST_SIDE / max(region.width, region.height)
    largest = math.sqrt(MOST_PIXELS / (region.width * region.height))
    return min(max(max(by_type, by_bitmap) or USUAL_SCALE, smallest), largest)
