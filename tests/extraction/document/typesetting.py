"""Small PDFs, set with matplotlib. Places are in points from the top left of a letter page."""

import io
import textwrap

import numpy as np
import pypdfium2 as pdfium
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

WIDTH, HEIGHT, SIZE, LEADING = 612, 792, 9, 11
FILLER = "The runs were repeated on other machines and gave much the same results as those that are shown here. "
SCORES = [[61.9, 48.2, 77.5], [35.4, 90.1, 52.8], [84.6, 27.3, 69.7]]
MODELS, TASKS = ("Alder", "Birch", "Cedar"), ("Parse", "Rank", "Count")


class Page:
    def __init__(self):
        self.figure = Figure(figsize=(WIDTH / 72, HEIGHT / 72))

    def text(self, x, y, *lines, size=SIZE, **style):
        for index, line in enumerate(lines):
            self.figure.text(x / WIDTH, 1 - (y + index * LEADING) / HEIGHT, line, size=size, **style)
        return self

    def prose(self, x, y, text=FILLER * 4, letters=100):
        return self.text(x, y, *textwrap.wrap(text, letters))

    def drawing(self, left, top, right, bottom, **style):
        corner = left / WIDTH, 1 - bottom / HEIGHT
        self.figure.add_artist(Rectangle(corner, (right - left) / WIDTH, (bottom - top) / HEIGHT, **style))
        return self

    def table(self, x, y):
        """200 points wide and 60 high."""
        rows = [("Model", *TASKS), *((model, *map(str, row)) for model, row in zip(MODELS, SCORES, strict=True))]
        for r, row in enumerate(rows):
            for c, cell in enumerate(row):
                self.text(x + 5 + 50 * c, y + 12 + 14 * r, cell)
        for depth in (0, 16, 60):
            self.figure.add_artist(
                Line2D([x / WIDTH, (x + 200) / WIDTH], [1 - (y + depth) / HEIGHT] * 2, color="k", lw=0.6)
            )
        return self

    def heatmap(self, x, y):
        draw_heatmap(self.figure.add_axes((x / WIDTH, 1 - (y + 120) / HEIGHT, 160 / WIDTH, 120 / HEIGHT)))
        return self


def draw_heatmap(axes):
    axes.pcolormesh(SCORES, cmap="Blues", vmin=0, vmax=160)
    axes.invert_yaxis()
    axes.set_xticks(np.arange(3) + 0.5, TASKS)
    axes.set_yticks(np.arange(3) + 0.5, MODELS)
    for (row, column), score in np.ndenumerate(SCORES):
        axes.text(column + 0.5, row + 0.5, score, ha="center", va="center")


def pdf_of(*figures):
    file = io.BytesIO()
    with PdfPages(file) as pdf:
        for figure in figures:
            pdf.savefig(figure.figure)
    return file.getvalue()


def scan_of(data, form, degrees=0.7):
    """Every page as a slightly skewed picture."""
    pages = [page.render(scale=2.5).to_pil() for page in pdfium.PdfDocument(data)]
    first, *others = (page.rotate(degrees, resample=3, fillcolor="white") for page in pages)
    file = io.BytesIO()
    first.save(file, form, save_all=bool(others), append_images=others, resolution=180)
    return file.getvalue()
