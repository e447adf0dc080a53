"""A figure's picture with cells marked on it: the reading, the proof of a contradiction, the crop of a doubt."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import median

from PIL import Image, ImageDraw

from figaudit.model import Address, Box, Cell, Figure, Json, Kind, Panel, Status
from figaudit.report import wording
from figaudit.report.drawing import BLUE, INK, MARGIN, ORANGE, WHITE, Colour, Sheet, draw_sheets, font

RED: Colour = (229, 0, 43)
COLOURS: dict[str, Colour] = {
    Status.CONFIRMED: (26, 127, 55),
    Status.READ: BLUE,
    Status.ESTIMATED: (110, 119, 129),
    Status.CONFLICT: RED,
    Status.UNREADABLE: ORANGE,
    wording.CORRECTED: (130, 80, 223),
}

USUAL_SIZE = (800, 520)  # fits a page of GitHub, and a screen together with the words it proves
LARGEST_SIDE = 1600
LEGIBLE_CELL = 26  # pixels; a dense figure is kept larger than usual for this
TAG_SIZE = 10
LEGEND_HEIGHT = 28
PALEST_SHADE = 0.08  # the worst cell is still a cell
FADE = 0.35  # leaves the other numbers legible, which a reader wants to compare
CROP_HEIGHT = 56
LARGEST_CROP = 160
SMALLEST_MARK = 10  # a line's vertex or a bar of length zero has next to no area
# These boxes hug a marker or a number, which an outline must not cover.
OUTLINE_MARGINS = {Kind.HEATMAP: 0, Kind.BAR: 0, Kind.LINE: 5, Kind.TABLE: 3}


@dataclass(frozen=True, slots=True)
class Backdrop:
    """A picture at the size it is shown in, and where the cells are on it."""

    image: Image.Image
    boxes: Mapping[Address, Box]
    drawn: bool = False

    @classmethod
    def of(cls, figure: Figure, summary: Json, picture: Image.Image | None) -> Backdrop:
        """Numbers that came without a picture are drawn."""
        if picture is None:
            image, grids = draw_sheets([_sheet(*pair) for pair in zip(figure.panels, summary["panels"], strict=True)])
            return cls(image, {at: grids[at.panel][at.row][at.column] for at, _ in figure.cells()}, drawn=True)
        boxes = {address: cell.box for address, cell in figure.cells() if cell.box}
        width = figure.size[0] if figure.size else picture.width
        cell_side = median(max(box.width, box.height) for box in boxes.values()) if boxes else 0
        image = fitted(picture, least=LEGIBLE_CELL / cell_side * width / picture.width if cell_side else 0)
        margins = [OUTLINE_MARGINS[panel.kind] for panel in figure.panels]
        factor = image.width / width
        return cls(image, {at: _grown(_scaled(box, factor), margins[at.panel]) for at, box in boxes.items()})


def fitted(picture: Image.Image, least: float = 0) -> Image.Image:
    """Shrunk to the usual size, but by no smaller a factor than `least`."""
    usual = min(USUAL_SIZE[0] / picture.width, USUAL_SIZE[1] / picture.height)
    factor = min(1, max(usual, least), LARGEST_SIDE / max(picture.size))
    size = max(1, round(picture.width * factor)), max(1, round(picture.height * factor))
    return picture.convert("RGB").resize(size, Image.Resampling.BICUBIC, reducing_gap=2)


def draw_reading(backdrop: Backdrop, figure: Figure) -> Image.Image:
    """Each cell outlined in the colour of its status, with what was read in its corner where there is room."""
    cells = [(box, figure[address]) for address, box in backdrop.boxes.items()]
    cells = [(box, cell) for box, cell in cells if cell.status is not Status.BLANK]
    if backdrop.drawn:
        cells = [(box, cell) for box, cell in cells if cell.doubtful or cell.corrected]
    if not cells:
        return backdrop.image
    image = _with_legend(backdrop.image, {wording.trust_in(cell) for _, cell in cells})
    pen = ImageDraw.Draw(image)
    for box, cell in sorted(cells, key=lambda pair: pair[1].doubtful):  # doubts are drawn on top
        colour = COLOURS[wording.trust_in(cell)]
        if cell.doubtful or cell.corrected:
            _outline(pen, box, colour)
        else:
            pen.rectangle(_grown(box, -1), outline=colour, width=2 if box.height >= LEGIBLE_CELL else 1)
        if not backdrop.drawn:
            _tag(pen, box, cell, colour)
    return image


def draw_proof(backdrop: Backdrop, cells: Iterable[Address]) -> Image.Image:
    """The rest is faded, since an outline alone is lost on a colour map of its own hue."""
    boxes = [box for address in sorted(cells) if (box := backdrop.boxes.get(address))]
    image = Image.blend(backdrop.image, Image.new("RGB", backdrop.image.size, WHITE), FADE if boxes else 0)
    for box in boxes:
        image.paste(backdrop.image.crop(box), box[:2])
    pen = ImageDraw.Draw(image)
    for box in boxes:
        _outline(pen, box, RED)
    return image


def crop_cell(backdrop: Backdrop, figure: Figure, picture: Image.Image | None, address: Address) -> Image.Image:
    """From the full-size picture, with a rim, since a digit may be cut by the cell's edge."""
    if picture and (box := figure[address].box):
        source, box = picture, _scaled(box, picture.width / figure.size[0] if figure.size else 1)
    else:
        source = backdrop.image
        box = backdrop.boxes.get(address, Box(0, 0, *source.size))
    crop = source.crop(_grown(box, max(2, min(box.width, box.height) // 8)))
    factor = min(max(1, CROP_HEIGHT / crop.height), LARGEST_CROP / max(crop.size))
    return crop.resize((max(1, round(crop.width * factor)), max(1, round(crop.height * factor))))


def _sheet(panel: Panel, stats: Json) -> Sheet:
    """Each measure is shaded on its own scale, deepest at its best."""
    ranking = stats["ranking"]
    across = bool(ranking) and ranking["axis"] == "columns"
    lower = {best["index"] for best in ranking["best"] if best["lower_is_better"]} if ranking else set()
    values = [[cell.value for cell in row] for row in panel.cells]
    measures = values if across else list(map(list, zip(*values, strict=True)))
    shades = [_shades(measure, index in lower) for index, measure in enumerate(measures)]
    return Sheet(
        panel.title or "",
        [wording.row_name(panel, row) for row in range(panel.shape[0])],
        [wording.column_name(panel, column) for column in range(panel.shape[1])],
        [[wording.reading_of(cell) for cell in row] for row in panel.cells],
        shades if across else [[measure[row] for measure in shades] for row in range(panel.shape[0])],
    )


def _shades(values: list[float | None], lower_is_better: bool) -> list[float | None]:
    known = [value for value in values if value is not None] or [0.0]
    worst, spread = max(known) if lower_is_better else min(known), max(known) - min(known)
    return [None if value is None else max(PALEST_SHADE, abs(value - worst) / (spread or 1)) for value in values]


def _with_legend(picture: Image.Image, shown: set[str]) -> Image.Image:
    entries = [(name, colour, round(font().getlength(name))) for name, colour in COLOURS.items() if name in shown]
    width = max(picture.width, MARGIN + sum(length + 3 * MARGIN for *_, length in entries))
    image = Image.new("RGB", (width, picture.height + LEGEND_HEIGHT), WHITE)
    image.paste(picture)
    pen = ImageDraw.Draw(image)
    x, y = MARGIN, picture.height + LEGEND_HEIGHT // 2
    for name, colour, length in entries:
        pen.rectangle((x, y - MARGIN // 2, x + MARGIN, y + MARGIN // 2), colour)
        pen.text((x + 1.5 * MARGIN, y), name, INK, font(), "lm")
        x += length + 3 * MARGIN
    return image


def _outline(pen: ImageDraw.ImageDraw, box: Box, colour: Colour) -> None:
    """Edged in white, to stand out on any colour map."""
    pen.rectangle(_grown(box, 4), outline=WHITE, width=7)
    pen.rectangle(_grown(box, 2), outline=colour, width=4)


def _tag(pen: ImageDraw.ImageDraw, box: Box, cell: Cell, colour: Colour) -> None:
    """Left out where it would hide the printed number."""
    text = wording.reading_of(cell).partition("\n")[0]
    lines_needed = 1.5 if cell.status is Status.ESTIMATED else 4.5
    if box.height < lines_needed * TAG_SIZE or (width := font(TAG_SIZE).getlength(text) + 4) > box.width:
        return
    pen.rectangle((box.left + 1, box.top + 1, box.left + width, box.top + TAG_SIZE + 3), colour)
    pen.text((box.left + 3, box.top + 1), text, WHITE, font(TAG_SIZE))


def _scaled(box: Box, factor: float) -> Box:
    left, top, right, bottom = (round(edge * factor) for edge in box)
    x, y = (max(0, SMALLEST_MARK - side) // 2 if side < 4 else 0 for side in (right - left, bottom - top))
    return Box(left - x, top - y, right + x, bottom + y)


def _grown(box: Box, by: int) -> Box:
    return Box(box.left - by, box.top - by, box.right + by, box.bottom + by)
