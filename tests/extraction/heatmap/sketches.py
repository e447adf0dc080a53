"""Small heatmaps for tests, and a short way to read them."""

import io

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from figaudit.extraction.canvas import Canvas
from figaudit.extraction.heatmap import read_heatmaps
from figaudit.extraction.ocr import load_ocr
from figaudit.settings import Engine, Reader

VALUES = np.array([[0.91, 0.35, -0.62, 0.08], [-0.17, 0.74, 0.5, -0.88], [0.26, -0.43, 0.0, 0.67]])
ROWS = ("GPT-4o", "Mistral 7B", "BERT")
COLUMNS = ("MMLU", "GSM8K", "BoolQ", "DROP")
# One engine is twice as quick, and enough wherever a test is not about witnesses.
QUICK = Reader(engines=(Engine.RAPIDOCR,))


def heatmap(ax, values=VALUES, template="{:.2f}", rows=ROWS, columns=COLUMNS, printed=None, **style):
    """`printed` are the numbers to print, where they are not those that are coloured."""
    image = ax.imshow(values, aspect="auto", **{"cmap": "coolwarm"} | style)
    for (row, column), value in np.ndenumerate(values if printed is None else printed):
        if template and not np.isnan(value):
            dark = np.dot(image.to_rgba(values[row, column])[:3], (0.3, 0.6, 0.1)) < 0.45
            ax.text(column, row, template.format(value), ha="center", va="center", color="white" if dark else "black")
    ax.set_xticks(range(len(columns)), columns)
    ax.set_yticks(range(len(rows)), rows)
    return image


def blank(width=4.6, height=2.6, panels=1):
    figure = Figure((width, height), dpi=110, layout="constrained")
    return figure, figure.subplots(1, panels)


def picture_of(figure):
    file = io.BytesIO()
    figure.savefig(file, format="png")
    return Image.open(file).convert("RGB")


def read(drawing, reader=QUICK, layer=()):
    picture = drawing if isinstance(drawing, Image.Image) else picture_of(drawing)
    return read_heatmaps(Canvas(np.asarray(picture), load_ocr(reader), layer))


def numbers(panel):
    return np.array([[cell.value for cell in row] for row in panel.cells], float)
