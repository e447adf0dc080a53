import io

import numpy as np
import pypdfium2 as pdfium
import pytest
from matplotlib.figure import Figure

from figaudit.errors import InputError
from figaudit.extraction import picture_of, read_file
from figaudit.extraction.ink import crop
from figaudit.model import Kind
from figaudit.settings import Engine, Limits, Reader
from tests.extraction.document.typesetting import FILLER, MODELS, SCORES, TASKS, Page, draw_heatmap, pdf_of, scan_of

CITATION = "Figure 1 shows that Birch is best at the second task, with a score of 90.1 in the end."
HEATMAP_PAGE = (
    Page().prose(60, 80, f"{CITATION} {FILLER * 2}").heatmap(240, 140).text(220, 300, "Figure 1: Scores by task.")
)
TABLE_PAGE = Page().text(220, 70, "Table 1: The same scores.").table(200, 80).prose(60, 180)
PAPER = pdf_of(HEATMAP_PAGE, TABLE_PAGE)


def read(data, reader=None, **limits):
    return read_file(data, reader or Reader(), Limits(**limits))


def contents(figure):
    [panel] = figure.panels
    return panel.kind, panel.rows, panel.columns, panel.to_dict()["values"]


def edited(data, edit):
    document, file = pdfium.PdfDocument(data), io.BytesIO()
    for page in document:
        edit(page)
    document.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "make",
    [
        pytest.param(lambda: PAPER, id="PDF"),
        pytest.param(lambda: edited(PAPER, lambda page: page.set_cropbox(30, 400, 590, 770)), id="cropped"),
        pytest.param(lambda: edited(PAPER, lambda page: page.set_rotation(90)), id="sideways"),
        pytest.param(lambda: scan_of(PAPER, "PDF"), id="scanned PDF", marks=pytest.mark.tesseract),
        pytest.param(lambda: scan_of(PAPER, "TIFF"), id="TIFF", marks=pytest.mark.tesseract),
    ],
)
def test_a_paper_gives_its_figures_captions_and_text(make):
    data = make()
    reading = read(data)
    assert [(figure.page, figure.label, figure.caption, *contents(figure)) for figure in reading.figures] == [
        (1, "Figure 1", "Figure 1: Scores by task.", Kind.HEATMAP, MODELS, TASKS, SCORES),
        (2, "Table 1", "Table 1: The same scores.", Kind.TABLE, MODELS, TASKS, SCORES),
    ]
    assert reading.passages[0].page == 1
    assert reading.passages[0].text.startswith(CITATION)

    heatmap = reading.figures[0]
    picture = np.asarray(picture_of(data, heatmap, Limits()))
    darkest = min(heatmap.cells(), key=lambda item: crop(picture, item[1].box).mean())
    assert darkest[1].value == 90.1


def test_an_image_of_a_page_is_a_document_also_without_tesseract():
    reading = read(scan_of(pdf_of(HEATMAP_PAGE), "PNG", degrees=0), Reader(engines=(Engine.RAPIDOCR,)))
    assert [(figure.label, contents(figure)[3]) for figure in reading.figures] == [("Figure 1", SCORES)]
    assert reading.passages[0].text.startswith(CITATION)


def test_a_pdf_of_one_figure_needs_no_caption_and_its_text_layer_is_a_witness():
    figure = Figure(figsize=(4, 3))
    draw_heatmap(figure.subplots())
    [found] = read(pdf_of(figure)).figures
    assert (found.label, *contents(found)) == (None, Kind.HEATMAP, MODELS, TASKS, SCORES)
    assert all("text layer" in cell.witnesses and len(cell.witnesses) > 1 for _, cell in found.cells())


def test_a_captioned_picture_without_a_chart_is_listed():
    reading = read(pdf_of(Page().prose(60, 80).drawing(200, 150, 400, 250).text(220, 270, "Figure 7: A pond.")))
    assert (reading.figures, reading.unread) == ((), ((1, "Figure 7", "Figure 7: A pond."),))


def test_blank_pages_give_nothing():
    assert read(pdf_of(Page(), Page())).figures == ()


LOCK = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O (%b) /U (%b) >> /Root" % (b"o" * 32, b"u" * 32)


@pytest.mark.parametrize(
    ("data", "limits", "cause"),
    [
        (PAPER[: len(PAPER) // 2], {}, "cut short"),
        (b"%PDF-1.7\nnothing of use\n%%EOF", {}, "damaged"),
        (PAPER.replace(b"/Root", LOCK), {}, "encrypted"),
        (PAPER, {"pages": 1}, r"limits\.pages"),
    ],
    ids=["truncated", "damaged", "encrypted", "too long"],
)
def test_a_bad_pdf_is_refused_with_its_cause(data, limits, cause):
    with pytest.raises(InputError, match=cause):
        read(data, **limits)
