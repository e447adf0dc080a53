import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from figaudit.extraction.canvas import Canvas
from figaudit.extraction.ocr import Word, load_ocr
from figaudit.extraction.table import read_panels
from figaudit.model import Box
from figaudit.settings import Engine, Reader

FONT = ImageFont.truetype(findfont("DejaVu Serif"), 18)
COLUMN, ROW, MARGIN = 140, 28, 20


def drawn(text, ground="white", ink="black", shading=(), grid=False):
    """`|` parts cells, and a `>` widens the cell before it. A line of `-` cells rules those columns."""
    lines = [[cell.strip() for cell in line.split("|")] for line in text.strip("\n").splitlines()]
    width = COLUMN * max(map(len, lines))
    picture = Image.new("RGB", (width + 2 * MARGIN, ROW * len(lines) + 2 * MARGIN), ground)
    draw, y, fills = ImageDraw.Draw(picture), MARGIN, iter(shading)
    for cells in lines:
        is_rule = "-" in cells
        fill, colour = (None, ink) if is_rule else next(fills, (None, ink))
        if fill:
            draw.rectangle((MARGIN, y, MARGIN + width, y + ROW), fill)
        for index, cell in enumerate(cells):
            left = MARGIN + index * COLUMN
            span = next(n for n, after in enumerate([*cells[index + 1 :], ""], 1) if after != ">")
            if is_rule and cell:
                draw.line((left, y, left + COLUMN, y), ink)
            elif cell != ">":
                draw.text((left + span * COLUMN / 2, y + ROW / 2), cell, colour, FONT, "mm")
                if grid:
                    draw.rectangle((left, y, left + span * COLUMN, y + ROW), outline=ink)
        y += 0 if is_rule else ROW
    return np.asarray(picture)


def read(pixels, layer=()):
    panels = read_panels(Canvas(pixels, load_ocr(Reader(engines=(Engine.RAPIDOCR,))), layer))
    return [(panel.rows, panel.columns, panel.to_dict()["values"]) for panel in panels]


PLAIN = """
Model | Speed | Loss
Alder | 61.9  | −0.25
Birch | 4.0   | 1.50
"""
PLAIN_READ = [(("Alder", "Birch"), ("Speed", "Loss"), [[61.9, -0.25], [4.0, 1.5]])]


@pytest.mark.parametrize(
    "style",
    [
        {},
        {"grid": True},
        {"ground": "#181818", "ink": "#ddd"},
        {"shading": [("navy", "white"), ("#e4e4f4", "black")]},
    ],
    ids=["bare", "ruled", "dark", "shaded"],
)
def test_a_table_reads_the_same_in_every_style(style):
    assert read(drawn(PLAIN, **style)) == PLAIN_READ


TABLES = {
    "headers over several columns": (
        """
        -     | -     | -    | -    | -
              | Dev   | >    | >    | Test
              | -     | -    | -    |
        Model | Small | Mid  | Big  | All
        -     | -     | -    | -    | -
        Alder | 61.9  | 48.2 | 77.5 | 12.5
        Birch | 35.4  | 90.1 | 52.8 | 13.5
        """,
        [
            (
                ("Alder", "Birch"),
                ("Dev Small", "Dev Mid", "Dev Big", "Test All"),
                [[61.9, 48.2, 77.5, 12.5], [35.4, 90.1, 52.8, 13.5]],
            )
        ],
    ),
    "spreads, dashes and powers of ten": (
        """
        Model | Mean       | Median    | Error
        Alder | 61.9 ± 0.4 | 4.5 (0.2) | 2×10⁻³
        Birch | 35.4 ± 1.2 | –         | 5×10⁻⁴
        """,
        [(("Alder", "Birch"), ("Mean", "Median", "Error"), [[61.9, 4.5, 0.002], [35.4, None, 0.0005]])],
    ),
    "standard errors on lines of their own": (
        """
        Term | Men    | Women
        Age  | 0.41   | 0.12
             | (0.05) | (0.07)
        Pay  | 1.25   | 0.33
             | (0.51) | (0.41)
        """,
        [(("Age", "Pay"), ("Men", "Women"), [[0.41, 0.12], [1.25, 0.33]])],
    ),
    "numbers as labels, under a title": (
        """
        Sales by year | >    | >
        Size          | 2023 | 2024
        16            | 310  | 1,204
        32            | 275  | 998
        """,
        [(("16", "32"), ("2023", "2024"), [[310, 1204], [275, 998]])],
    ),
    "groups of rows": (
        """
        Size  | Model | Score
        Small | Alder | 61.9
              | Birch | 35.4
        Large | Alder | 84.6
              | Birch | 27.3
        """,
        [(("Small Alder", "Small Birch", "Large Alder", "Large Birch"), ("Score",), [[61.9], [35.4], [84.6], [27.3]])],
    ),
    "results that happen to repeat": (
        "Model | Dev | Test\nAlder | 94.6 | 1.5\nBirch | 94.1 | 2.5\nAlder | 100 | 3.5\nBirch | 100 | 4.5\n"
        "Alder | 100 | 5.5\nBirch | 100 | 6.5",
        [(("Alder", "Birch") * 3, ("Dev", "Test"), [[94.6, 1.5], [94.1, 2.5], *([100, n + 0.5] for n in range(3, 7))])],
    ),
    "headings between rows": (
        """
        Model | Speed | Loss
        -     | -     | -
        Small | >     | >
        Alder | 61.9  | 0.25
        Large | >     | >
        Alder | 84.6  | 0.15
        """,
        [(("Small Alder", "Large Alder"), ("Speed", "Loss"), [[61.9, 0.25], [84.6, 0.15]])],
    ),
    "two tables": (
        PLAIN + "\nTree | Height | Age\nCedar | 12.5 | 80\nMaple | 9.5 | 35",
        [*PLAIN_READ, (("Cedar", "Maple"), ("Height", "Age"), [[12.5, 80], [9.5, 35]])],
    ),
    "a header that comes again": (
        PLAIN + "Tree | Speed | Loss\nCedar | 12.5 | 0.75\nMaple | 9.5 | 0.35",
        [*PLAIN_READ, (("Cedar", "Maple"), ("Speed", "Loss"), [[12.5, 0.75], [9.5, 0.35]])],
    ),
    "numbered columns over results without labels": (
        "Speed | Loss\n(1) | (2)\n61.9 | 0.25\n12.5 | 0.75\n35.4 | 1.50",
        [(None, ("Speed (1)", "Loss (2)"), [[61.9, 0.25], [12.5, 0.75], [35.4, 1.5]])],
    ),
    "a spreadsheet's own letters and numbers": (
        """
          | A     | B     | C
        1 | Model | Speed | Loss
        2 | Alder | 61.9  | −0.25
        3 | Birch | 4.0   | 1.50
        """,
        PLAIN_READ,
    ),
    "a numbered list": ("Step | Choices\nSow | 1. In May\nWater | 2. By day\nCut | 3. At dusk", []),
    "words only": ("Tree | Leaf | Bark\nCedar | needle | red\nMaple | broad | grey", []),
    "a paragraph": (
        "We ran 12 models on 3 tasks | > | >\n40 of the 200 runs failed | > | >\nin 2024 and 2025 | > | >",
        [],
    ),
}


@pytest.mark.parametrize("case", TABLES)
def test_structure(case):
    text, expected = TABLES[case]
    assert read(drawn(text.rstrip())) == expected


def test_a_text_layer_does_not_overrule_what_is_printed():
    def word(text, row, column):
        x, y = MARGIN + column * COLUMN + COLUMN // 2, MARGIN + row * ROW + ROW // 2
        return Word(text, Box(x - 5, y - 5, x + 5, y + 5))

    cells = [line.replace("−", "2").split("|") for line in PLAIN.strip().splitlines()]
    layer = tuple(word(cell.strip(), r, c) for r, row in enumerate(cells) for c, cell in enumerate(row))
    assert read(drawn(PLAIN), layer) == PLAIN_READ


def test_the_ticks_and_labels_of_charts_make_no_table():
    figure = Figure(figsize=(7, 3))
    bars, points = figure.subplots(1, 2)
    bars.bar_label(bars.barh(["Alder", "Birch", "Cedar"], [12, 30, 21]))
    points.scatter([1, 2, 3], [2, 1, 3])
    bars.set_title("Height")
    points.set_title("Age")
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    assert read(np.asarray(canvas.buffer_rgba())[..., :3].copy()) == []
