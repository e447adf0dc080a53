import io

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

from figaudit.extraction.canvas import Canvas
from figaudit.extraction.ocr import Word, load_ocr
from figaudit.extraction.plots.embedded import embedded_regions
from figaudit.extraction.plots.lettering import find_labels
from figaudit.model import Box
from tests.extraction.heatmap.sketches import QUICK

# Letters that no recogniser tells apart, so only the layer can supply them.
TEXTS = ("0.25", "0.50", "IlI-7B")


@pytest.fixture(scope="module")
def page():
    figure, file = Figure(figsize=(4, 1)), io.BytesIO()
    for index, text in enumerate(TEXTS):
        figure.text(0.1 + index / 4, 0.5, text, size=14)
    figure.savefig(file, dpi=100)
    pixels = np.asarray(Image.open(file).convert("RGB"))
    rows, columns = np.nonzero(pixels[..., 0] < 128)
    spans = [columns[(columns - 30) // 100 == index] for index in range(len(TEXTS))]
    boxes = [Box(int(span.min()), int(rows.min()), int(span.max()) + 1, int(rows.max()) + 1) for span in spans]
    return pixels, tuple(map(Word, TEXTS, boxes))


def test_a_whole_text_layer_supplies_the_labels(page):
    pixels, layer = page
    labels = find_labels(Canvas(pixels, load_ocr(QUICK), layer))
    assert {(label.text, label.confidence) for label in labels} == {(text, 1) for text in TEXTS}


@pytest.mark.parametrize(("words", "regions"), [(3, 3), (2, 0)])
def test_a_layer_that_lacks_some_lettering_does_not_replace_the_detector(page, words, regions):
    pixels, layer = page
    assert len(embedded_regions(Canvas(pixels, load_ocr(QUICK), layer[:words]))) == regions
