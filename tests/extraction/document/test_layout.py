import pytest

from figaudit.extraction.boxes import scaled
from figaudit.extraction.document.captions import label_of
from figaudit.extraction.document.floats import floats_of
from figaudit.extraction.document.layout import lay_out
from figaudit.extraction.document.pages import SHEET, open_pages
from figaudit.extraction.document.prose import passages_of, running_text, vocabulary
from figaudit.extraction.document.sheets import sheet_of
from figaudit.settings import Limits
from tests.extraction.document.typesetting import FILLER, Page, pdf_of


def layouts(*pages):
    with open_pages(pdf_of(*pages), Limits()) as loaders:
        return lay_out([sheet_of(page, page.tokens, Limits()) for page in (load() for load in loaders)])


def passages(*pages):
    laid_out = layouts(*pages)
    prose = list(map(running_text, laid_out, floats_of(laid_out)))
    return passages_of(prose, vocabulary(block for blocks in prose for block in blocks))


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Figure 3: Accuracy by task", "Figure 3"),
        ("Fig. 3. Accuracy by task", "Figure 3"),
        ("FIG. 12. Accuracy by task", "Figure 12"),
        ("Fig. 3 | Accuracy by task", "Figure 3"),
        ("Fig. 3 Accuracy by task", "Figure 3"),
        ("Fig. 3 (a) Accuracy by task", "Figure 3"),
        ("Figure 2.10 Accuracy by task", "Figure 2.10"),
        ("Figure S1. Accuracy by task", "Figure S1"),
        ("Supplementary Table 2: Sizes", "Supplementary Table 2"),
        ("TABLE IV", "Table IV"),
        ("Abbildung 4: Genauigkeit", "Figure 4"),
        ("Figure 3 shows the accuracy", None),
        ("Figure 3, like the others, shows", None),
        ("Figure 3(a) shows the accuracy", None),
        ("Figure 3 (left) shows the accuracy", None),
        ("Table 2.1 lists the sizes", None),
        ("Figures 3 and 4 show", None),
        ("Table Tennis", None),
        ("GRAPHS-20", None),
    ],
)
def test_a_caption_is_told_from_a_sentence(line, name):
    label = label_of(line)
    assert (label and label.name) == name


LAYOUTS = {
    "a figure above its caption": (
        Page().prose(60, 80).drawing(200, 150, 400, 250).text(220, 270, "Figure 1: A box.").prose(60, 300),
        {"Figure 1": (200, 150, 400, 250)},
    ),
    "a page with a border": (
        Page()
        .drawing(20, 20, 590, 770, fill=False)
        .prose(60, 80)
        .drawing(200, 150, 400, 250)
        .text(220, 270, "Figure 1: A box."),
        {"Figure 1": (200, 150, 400, 250)},
    ),
    "a figure below its caption": (
        Page().prose(60, 80).text(60, 150, "Figure 1", "A box").drawing(60, 175, 400, 250).prose(60, 300),
        {"Figure 1": (60, 175, 400, 250)},
    ),
    "a figure beside its caption": (
        Page().prose(60, 80).text(60, 160, "Fig. 1 A box").drawing(160, 150, 400, 250).prose(60, 300),
        {"Figure 1": (160, 150, 400, 250)},
    ),
    "panels under one short caption": (
        Page().drawing(60, 60, 250, 150).drawing(330, 60, 520, 150).text(60, 170, "Fig. 1. Two.").prose(60, 200),
        {"Figure 1": (60, 60, 520, 150)},
    ),
    "figures side by side": (
        Page()
        .drawing(60, 60, 280, 150)
        .text(120, 170, "Figure 1: Left.")
        .drawing(300, 60, 520, 220)
        .text(360, 240, "Figure 2: Right.")
        .prose(60, 280),
        {"Figure 1": (60, 60, 280, 150), "Figure 2": (300, 60, 520, 220)},
    ),
    "tables under their captions": (
        Page()
        .text(200, 70, "Table 1: One.")
        .table(200, 80)
        .text(200, 156, "Table 2: Two.")
        .table(200, 166)
        .prose(60, 270),
        {"Table 1": (200, 80, 400, 140), "Table 2": (200, 166, 400, 226)},
    ),
    "a table meeting a figure": (
        Page()
        .text(200, 70, "Table 1: One.")
        .table(200, 80)
        .drawing(200, 165, 400, 250)
        .text(200, 270, "Figure 1: Two.")
        .prose(60, 300),
        {"Table 1": (200, 80, 400, 140), "Figure 1": (200, 165, 400, 250)},
    ),
    "text wrapped around a figure": (
        Page().prose(60, 80).prose(60, 135, letters=50).drawing(340, 135, 520, 200).text(360, 215, "Figure 1: A box."),
        {"Figure 1": (340, 135, 520, 200)},
    ),
    "a panel's title that reads like a sentence": (
        Page()
        .prose(60, 80)
        .drawing(80, 140, 500, 180)
        .text(80, 195, FILLER[:70], size=7.5)
        .drawing(80, 200, 500, 250)
        .text(220, 270, "Figure 1: Two boxes."),
        {"Figure 1": (80, 140, 500, 250)},
    ),
    "a lone chart with a category named like a caption": (
        Page().drawing(120, 100, 400, 250).text(70, 120, "Graph 1").text(70, 200, "Graph 2"),
        {None: (70, 100, 400, 250)},
    ),
    "a picture without a caption": (
        Page().prose(60, 80).drawing(200, 150, 400, 250).prose(60, 300),
        {None: (200, 150, 400, 250)},
    ),
    "a sentence that breaks before a figure's name": (
        Page().prose(60, 80).text(60, 200, f"{FILLER[:80]} as is drawn in", "Figure 1. The rest is left out here."),
        {},
    ),
}


@pytest.mark.parametrize("case", LAYOUTS)
def test_each_caption_gets_its_own_part_of_the_page(case):
    page, expected = LAYOUTS[case]
    [floats] = floats_of(layouts(page))
    found = {caption and caption.label.name: scaled(box, 1 / SHEET) for box, caption in floats}
    assert found == {name: pytest.approx(box, abs=6) for name, box in expected.items()}


def test_text_runs_on_across_columns_and_pages_without_heads_or_page_numbers():
    first = Page().text(250, 40, "A Study of Small Trees in Winter").text(300, 760, "1")
    first.text(
        60, 80, "We measured the growth of each of the trees in", "winter, and all the well-known kinds were mea-"
    )
    first.text(
        320, 80, "sured twice by us. The best of them are the well-", "known birches, whose mean height in the north"
    )
    second = Page().text(250, 40, "A Study of Small Trees in Winter").text(300, 760, "2")
    second.text(
        60, 80, "is 4.5 m after a year. Cedars are the lowest of", "all the trees that we have looked at this winter."
    )
    assert passages(first, second) == (
        (
            1,
            "We measured the growth of each of the trees in winter, and all the well-known kinds were measured twice "
            "by us. The best of them are the well-known birches, whose mean height in the north is 4.5 m after a year.",
        ),
        (2, "Cedars are the lowest of all the trees that we have looked at this winter."),
    )


def test_line_numbers_and_unseen_text_are_left_out():
    page = Page().prose(60, 80, FILLER * 15).text(30, 80, *map(str, range(101, 116)))
    page.text(60, 400, FILLER, FILLER, FILLER, color="white")
    assert " ".join(text for _, text in passages(page)) == (FILLER * 15).strip()


def test_a_footnote_mark_does_not_become_a_digit():
    sentence = "In the end it reached 0.85"
    page = (
        Page()
        .prose(60, 200, FILLER * 7)
        .text(60, 80, sentence, family="monospace")
        .text(60 + 5.42 * len(sentence), 77, "2", size=6)
    )
    assert passages(page)[-1].text == f"{sentence}²"
