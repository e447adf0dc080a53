"""Drawing small charts with matplotlib and reading them back."""

import io

import numpy as np
from matplotlib import style
from matplotlib.figure import Figure
from PIL import Image

from figaudit.extraction.canvas import Canvas
from figaudit.extraction.ocr import load_ocr
from figaudit.extraction.plots import read_panels
from figaudit.model import Status
from tests.extraction.heatmap.sketches import QUICK


def picture(draw, panels=1, theme="default", **sharing):
    with style.context(theme):
        figure = Figure(figsize=(3 + 2.6 * panels, 3.4), layout="constrained")
        draw(figure.subplots(1, panels, **sharing))
        file = io.BytesIO()
        figure.savefig(file, dpi=100)
    return Image.open(file).convert("RGB")


def read_picture(image, reader=QUICK):
    return read_panels(Canvas(np.asarray(image), load_ocr(reader)))


def read(draw, **options):
    return read_picture(picture(draw, **options))


def values(panel):
    return [[cell.value for cell in row] for row in panel.cells]


def assert_estimates(panel, truth):
    """Each interval holds its true value and is narrower than a twentieth of the axis."""
    assert panel.shape == np.shape(truth)
    for cells, row in zip(panel.cells, truth, strict=True):
        for cell, true in zip(cells, row, strict=True):
            assert cell.status is Status.ESTIMATED
            assert cell.low <= true <= cell.high
            assert cell.high - cell.low < 0.05 * (panel.scale.high - panel.scale.low) or cell.high < 1.15 * cell.low
