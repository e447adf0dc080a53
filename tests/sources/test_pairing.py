from dataclasses import replace

import pytest

from figaudit.model import Description, Figure, Kind, Panel, Passage, Reading, Source, SourceKind, UnreadPicture
from figaudit.sources import Paired, pair

PDF = Source("p.pdf", SourceKind.PICTURE, "p.pdf")
TEXT = Description("p.md", "Ada leads.")
LABELS = ("Figure 2", "Figure 3", "Fig. 4", "Figure S3", "TABLE II")


def captioned(label, page=1):
    return Figure((), page=page, label=label, caption=f"{label}: Caption.")


@pytest.mark.parametrize("figures", [(), (Figure(()),)])
def test_an_image_is_one_row_with_the_texts_it_came_with(figures):
    paired = pair(replace(PDF, descriptions=(TEXT,)), Reading(figures))
    assert paired == [Paired("p.pdf", next(iter(figures), None), (TEXT,))]


@pytest.mark.parametrize(
    ("sentence", "cited"),
    [
        ("Ada leads (Fig. 3).", ["Figure 3"]),
        ("Figure 3b has Ada ahead.", ["Figure 3"]),
        ("In Figure 3(a), 4 models lead.", ["Figure 3"]),
        ("In Figure 2, 3 models lead.", ["Figure 2"]),
        ("Figs. 2–4 agree.", ["Figure 2", "Figure 3", "Fig. 4"]),
        ("Figures 2 and 4 agree.", ["Figure 2", "Fig. 4"]),
        ("Ada leads (Figure 2 and Table 2).", ["Figure 2", "TABLE II"]),
        ("Table II has Ada ahead.", ["TABLE II"]),
        ("See Supplementary Figure 3.", ["Figure S3"]),
        ("See Figure 30, Figure 3.1 and Table 3.", []),
        ("We configure 3 models.", []),
        ("Unlike in Figure 3, Bo leads here.", []),
    ],
)
def test_a_sentence_goes_to_the_figures_it_cites(sentence, cited):
    paired = pair(PDF, Reading(tuple(map(captioned, LABELS)), (Passage(1, f"We trained it. {sentence}"),)))
    texts = {item.figure.label: item.descriptions[0].text for item in paired}
    assert texts == {label: f"Caption.\n\n{sentence}" if label in cited else "Caption." for label in LABELS}


def test_each_figure_has_its_own_row_and_each_sentence_its_page():
    reading = Reading(
        (captioned("Figure 2", page=3),),
        (Passage(3, "This stands next to it."), Passage(5, "Figure 2 has 61.9.")),
        (UnreadPicture(1, "Figure 1", "Figure 1: A robot."),),
    )
    photograph, chart = pair(PDF, reading)
    assert (photograph.id, photograph.figure, chart.id) == ("p.pdf#page-1-figure-1", None, "p.pdf#page-3-figure-2")
    (excerpt,) = chart.descriptions
    assert excerpt.text == "Caption.\n\nFigure 2 has 61.9."
    assert [excerpt.locate(offset).page for offset in (0, excerpt.text.index("61.9"))] == [3, 5]


def test_where_numbering_starts_again_the_nearer_figure_is_meant():
    reading = Reading((captioned("Figure 1", 2), captioned("Figure 1", 12)), (Passage(11, "Figure 1 has 9."),))
    assert ["has 9" in item.descriptions[0].text for item in pair(PDF, reading)] == [False, True]


def test_a_text_paired_with_a_document_is_checked_only_if_that_has_one_chart():
    source = replace(PDF, descriptions=(TEXT,))
    assert pair(source, Reading((captioned("Figure 1"),)))[0].descriptions[0] == TEXT
    unsure, *_ = pair(source, Reading((captioned("Figure 1"), captioned("Figure 2"))))
    assert (unsure.figure, unsure.descriptions, len(unsure.warnings)) == (None, (TEXT,), 1)


@pytest.mark.parametrize(("titles", "tied"), [([None], "a"), ([None, None], "ab"), (["(a) Old", "(c) New"], "ac")])
def test_words_about_a_panel_that_was_not_read_are_not_held_against_the_others(titles, tied):
    figure = replace(captioned("Figure 1"), panels=tuple(Panel(Kind.BAR, (), title=title) for title in titles))
    (paired,) = pair(PDF, Reading((figure,), tuple(Passage(1, f"See Figure 1{letter}.") for letter in "abc")))
    assert paired.descriptions[0].text.split("\n\n")[1:] == [f"See Figure 1{letter}." for letter in tied]
