import pytest

import figaudit
from figaudit import Figure, Verdict, check

NAMES = ["Ash", "Elm", "Oak"]
AXES = {"rows": NAMES, "columns": NAMES, "row_title": "Source", "column_title": "Target"}
BEFORE = {**AXES, "title": "Before", "values": [[0.0, 61.9, 49.7], [64.1, 0.0, 46.1], [45.7, 46.5, 0.0]]}
AFTER = {**AXES, "title": "After", "values": [[0.0, 71.2, 58.3], [77.4, 0.0, 52.8], [50.6, 55.9, 0.0]]}


def accusation(text, *panels):
    findings = check(Figure.from_dict({"panels": panels or [BEFORE]}), text)
    (finding,) = [finding for finding in findings if finding.verdict is Verdict.CONTRADICTED]
    return finding


def test_an_accusation_carries_its_words_place_cells_and_arithmetic():
    text = "Fine.\nThe two lowest values are 45.7 (Oak → Ash) and 46.5 (Oak → Elm)."
    finding = accusation(text)
    assert (finding.quote, finding.line, finding.column) == ("46.5 (Oak → Elm)", 2, 48)
    assert finding.reason == "(Oak, Elm) at 46.5 is the 3rd lowest of 6; the 2nd lowest is (Elm, Oak) at 46.1."
    assert finding.cells == ((0, 2, 1), (0, 1, 2))
    assert finding.repair == "46.1 (Elm → Oak)"


@pytest.mark.parametrize(
    ("text", "slip", "repair"),
    [
        ("## Before\nAsh → Elm: 64.1", "Row and column are swapped", "Elm → Ash: 64.1"),
        ("## Before\nAsh → Elm: 71.2", "It is taken from another panel", "Ash → Elm: 61.9"),
        ("## Before\nAsh → Elm: 49.7", "It is a neighbouring cell", "Ash → Elm: 61.9"),
        ("## Before\nAsh → Elm: 69.1", None, "Ash → Elm: 61.9"),
        (
            "## Before\n|S|Elm|Oak|\n|-|-|-|\n|Ash|49.7|61.9|\n|Elm|0|46.1|\n|Oak|46.5|0|",
            "The two numbers",
            "61.9|49.7",
        ),
    ],
)
def test_the_likely_slip_is_named_and_repaired(text, slip, repair):
    finding = accusation(text, BEFORE, AFTER)
    assert finding.slip.startswith(slip) if slip else finding.slip is None
    assert finding.repair == repair


def test_no_repair_is_offered_that_its_heading_would_contradict():
    finding = accusation("Highest value:\n- Ash → Elm: 69.1")
    assert finding.repair in (None, "Elm → Ash: 64.1")
    assert "61.9" in finding.reason


def test_a_difference_is_shown_with_its_sum():
    finding = accusation("For Ash → Elm, After is 12.3 points higher than Before.", BEFORE, AFTER)
    assert "71.2 − 61.9 = 9.3, not 12.3 points" in finding.reason


def test_the_right_clause_of_a_wrong_sentence_is_still_supported():
    findings = check(Figure.from_dict({"panels": [BEFORE]}), "Ash → Elm is 61.9, while Ash → Oak is 47.9.")
    assert [(finding.verdict, finding.quote) for finding in findings] == [
        (Verdict.SUPPORTED, "Ash → Elm is 61.9"),
        (Verdict.CONTRADICTED, "Ash → Oak is 47.9"),
    ]


@pytest.mark.parametrize(
    ("status", "verdict", "words"),
    [
        ("conflict", Verdict.UNVERIFIABLE, "disagrees with its own colour"),
        ("unreadable", Verdict.UNVERIFIABLE, "is not known"),
        ("read", Verdict.CONTRADICTED, "rests on a single reading"),
    ],
)
def test_a_cell_is_trusted_as_far_as_its_status_goes(status, verdict, words):
    statuses = [["confirmed", status, "confirmed"], *[["confirmed"] * 3] * 2]
    (finding,) = check(Figure.from_dict({"panels": [{**BEFORE, "status": statuses}]}), "Ash → Elm: 69.1")
    assert finding.verdict is verdict
    assert words in finding.reason


@pytest.mark.parametrize(
    "text",
    [
        "Ash → Elm is 16.9. <!-- figaudit: ignore --> Ash → Oak is 47.9.",
        "<!-- figaudit: ignore -->\nAsh → Elm is 16.9. Ash → Oak is 47.9.",
        "- Ash → Elm is 16.9 <!--figaudit:ignore-->\n- Ash → Oak is 47.9",
    ],
)
def test_an_ignore_comment_silences_one_statement(text):
    findings = check(Figure.from_dict({"panels": [BEFORE]}), text)
    assert [(f.ignored, f.verdict) for f in findings] == [(True, Verdict.UNVERIFIABLE), (False, Verdict.CONTRADICTED)]


def test_a_ranking_of_unlike_quantities_is_supported_only_when_it_names_one():
    panel = {"kind": "table", "rows": ["Ada", "Bo", "Cy"], "columns": ["Accuracy", "Latency (ms)"]}
    figure = figaudit.Figure.from_dict({"panels": [panel | {"values": [[0.9, 120], [0.8, 300], [0.7, 200]]}]})
    findings = figaudit.check(figure, "Bo beats Ada.\n\nBo has the highest latency.")
    assert [finding.verdict for finding in findings] == ["unverifiable", "supported"]
