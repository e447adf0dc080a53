"""Pixels: fonts, PNG encoding, and numbers drawn as a shaded table."""

import importlib.util
import io
import textwrap
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from figaudit.escaping import one_line
from figaudit.model import Box
from figaudit.prose import shorten

Colour = tuple[int, int, int]

WHITE: Colour = (255, 255, 255)
INK: Colour = (31, 35, 40)
BLUE: Colour = (9, 105, 218)
ORANGE: Colour = (219, 109, 0)
EMPTY: Colour = (246, 248, 250)

QUICK_COMPRESSION = 4
TEXT_SIZE = 14
MARGIN = 12
ROW_HEIGHT = 30
LABEL_CHARACTERS = 36
HEADER_LINE_CHARACTERS = 14
DEEPEST_SHADE = 0.55  # dark text stays legible up to here
MOST_WRITTEN_CELLS = 1000  # a larger table is drawn as colour alone: nobody reads it, and text is the cost
MOSAIC_SIDE = 1200


class Sheet(NamedTuple):
    """A table to draw. A shade runs from -1 (orange) through 0 (white) to 1 (blue); None is an empty cell."""

    title: str
    rows: Sequence[str]
    columns: Sequence[str]
    texts: Sequence[Sequence[str]]
    shades: Sequence[Sequence[float | None]]


def png(image: Image.Image) -> bytes:
    """In full colour, since colour is evidence, and without whatever metadata the source had."""
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=QUICK_COMPRESSION, icc_profile=None, transparency=None)
    return buffer.getvalue()


@cache
def font(size: int = TEXT_SIZE, bold: bool = False) -> ImageFont.FreeTypeFont:
    """Matplotlib's copy of DejaVu, which is the same on every machine, found without importing Matplotlib."""
    package = importlib.util.find_spec("matplotlib")
    assert package and package.origin
    path = Path(package.origin).parent / "mpl-data/fonts/ttf" / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def draw_sheets(sheets: Sequence[Sheet]) -> tuple[Image.Image, list[list[list[Box]]]]:
    """The sheets one below the other, and the box of each cell."""
    drawn = [_draw_sheet(sheet) for sheet in sheets]
    size = max(image.width for image, _ in drawn), sum(image.height for image, _ in drawn)
    whole, top, boxes = Image.new("RGB", size, WHITE), 0, []
    for image, grid in drawn:
        whole.paste(image, (0, top))
        boxes.append([[box._replace(top=box.top + top, bottom=box.bottom + top) for box in row] for row in grid])
        top += image.height
    return whole, boxes


def _draw_sheet(sheet: Sheet) -> tuple[Image.Image, list[list[Box]]]:
    if len(sheet.rows) * len(sheet.columns) > MOST_WRITTEN_CELLS:
        return _draw_mosaic(sheet)
    title = _drawable(sheet.title, "", 3 * LABEL_CHARACTERS)
    rows = [_drawable(label, f"row {number}") for number, label in enumerate(sheet.rows, 1)]
    headers = [_wrapped(_drawable(label, f"column {number}")) for number, label in enumerate(sheet.columns, 1)]
    texts = [[_drawable(text, "…") for text in row] for row in sheet.texts]

    edges = [2 * MARGIN + _width(rows)]
    for column, header in enumerate(headers):
        edges.append(edges[-1] + 2 * MARGIN + _width([*header, *(row[column] for row in texts)]))
    line_height = TEXT_SIZE + 4
    top = MARGIN + ROW_HEIGHT * bool(title) + line_height * max(map(len, headers), default=0) + MARGIN // 2
    width = max(edges[-1], MARGIN + round(font(bold=True).getlength(title))) + MARGIN
    image = Image.new("RGB", (width, top + ROW_HEIGHT * len(rows) + MARGIN), WHITE)
    pen = ImageDraw.Draw(image)

    pen.text((MARGIN, MARGIN), title, INK, font(bold=True))
    for column, header in enumerate(headers):
        for height, line in enumerate(reversed(header)):
            foot = (edges[column] + edges[column + 1]) / 2, top - MARGIN // 2 - height * line_height
            pen.text(foot, line, INK, font(), "md")
    boxes = []
    for row, label in enumerate(rows):
        y = top + row * ROW_HEIGHT
        pen.text((edges[0] - MARGIN, y + ROW_HEIGHT / 2), label, INK, font(), "rm")
        boxes.append([Box(edges[column], y, edges[column + 1], y + ROW_HEIGHT) for column in range(len(headers))])
        for box, text, shade in zip(boxes[-1], texts[row], sheet.shades[row], strict=True):
            pen.rectangle(box, _shaded(shade), WHITE)
            pen.text(box.centre, text, INK, font(), "mm")
    return image, boxes


def _draw_mosaic(sheet: Sheet) -> tuple[Image.Image, list[list[Box]]]:
    shape = len(sheet.columns), len(sheet.rows)
    width, height = (max(1, min(ROW_HEIGHT, MOSAIC_SIDE // cells)) for cells in shape)
    pixels = bytes(channel for row in sheet.shades for shade in row for channel in _shaded(shade))
    image = Image.frombytes("RGB", shape, pixels).resize(
        (shape[0] * width, shape[1] * height), Image.Resampling.NEAREST
    )
    xs, ys = range(0, image.width, width), range(0, image.height, height)
    return image, [[Box(x, y, x + width, y + height) for x in xs] for y in ys]


def _shaded(shade: float | None) -> Colour:
    if shade is None:
        return EMPTY
    depth = abs(shade) * DEEPEST_SHADE
    red, green, blue = (round(255 + (channel - 255) * depth) for channel in (BLUE if shade > 0 else ORANGE))
    return red, green, blue


def _width(texts: Sequence[str]) -> int:
    return round(max(map(font().getlength, texts), default=0))


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, HEADER_LINE_CHARACTERS, break_long_words=False)


def _drawable(text: str, stand_in: str, length: int = LABEL_CHARACTERS) -> str:
    """The font lacks some scripts, and a row of empty boxes would tell nothing apart."""
    text = shorten(one_line(text), length)
    return text if text.isascii() or all(map(_has_glyph, text)) else stand_in


@lru_cache(maxsize=1024)
def _has_glyph(character: str) -> bool:
    return bytes(font().getmask(character)) != bytes(font().getmask("\U0010ffff"))
