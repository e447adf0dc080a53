import pytest

from figaudit import Figure, Verdict
from figaudit.model import Basis, CheckStatus, Description, Form
from figaudit.pipeline.checking import check_description, check_text

TRUE, FALSE, OPEN = Verdict.SUPPORTED, Verdict.CONTRADICTED, Verdict.UNVERIFIABLE
PANEL = {
    "rows": ["Ada", "Bolt"],
    "columns": ["Maths", "Code", "Law"],
    "values": [[61.9, 40.0, 55.2], [50.1, 45.5, None]],
}
FIGURE = Figure.from_dict({"label": "Figure 2", "panels": [PANEL]})
TABLE = "| Model | Maths | Code |\n|---|---|---|\n| Ada | 61.9 | 40.0 |\n| Bolt | 50.1 | 45.5 |\n\n"


def verdicts(text, form=Form.DESCRIPTION, figure=FIGURE):
    return [finding.verdict for finding in check_text(figure, text, form)]


@pytest.mark.parametrize(
    ("text", "status", "remark"),
    [
        ("Ada scores 61.9 on Maths. Bolt is best on Code.", CheckStatus.CONSISTENT, None),
        ("Ada scores 69.1 on Maths.", CheckStatus.CONTRADICTED, None),
        (" \n", CheckStatus.UNCHECKED, "empty"),
        ("This 2×3 grid is informative and colourful.", CheckStatus.UNCHECKED, "another figure"),
        ("A colourful chart. It shows results.", CheckStatus.UNCHECKED, "says nothing"),
        ("Rainfall in Oslo was 763 mm in 2019.", CheckStatus.UNCHECKED, "another figure"),
        ("Ada scores 61.9 on Maths. Nice. Neat. Good.", CheckStatus.UNCHECKED, "Only 25%"),
    ],
)
def test_only_a_true_description_is_consistent(text, status, remark):
    check = check_description(FIGURE, Description("x.md", text), Basis.IMAGE, consistent_coverage=0.5)
    assert check.status is status
    assert remark in check.remark if remark else check.remark is None


def test_cells_mentioned_is_the_share_of_numbers_quoted():
    description = Description("x.md", "Ada scores 61.9 on Maths. Every score is above 30.")
    assert check_description(FIGURE, description, Basis.IMAGE, 0.5).cells_mentioned == pytest.approx(1 / 5)


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("|Model|Maths|Law|\n|-|-|-|\n|Ada|61.9|55.2|\n|Bolt|50.1|N/A|", [TRUE, TRUE]),
        ("|Task|Ada|Bolt|\n|-|-|-|\n|Maths|61.9|50.1|\n|Code|45.5|40.0|", [TRUE, FALSE]),
        ("|Model|Task|Score|\n|-|-|-|\n|Ada|Law|55.2%|\n|Bolt|Law|48.0%|", [TRUE, FALSE]),
        ("|Model|Maths|Average|\n|-|-|-|\n|Ada|61.9|52.4|\n|Bolt|50.1|57.8|", [TRUE, FALSE]),
        ("|Model|Maths|\n|-|-|\n|Ada|61.9|\n|Zed|12.0|", [TRUE, OPEN]),
        ("|Model|Best task|\n|-|-|\n|Ada|Maths (61.9)|\n|Bolt|Code (45.5)|", [TRUE, FALSE]),
    ],
)
def test_a_table_is_checked_row_by_row_however_it_is_laid_out(table, expected):
    assert verdicts(table) == expected


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("model,Maths,Code\nAda,61.9371,39.9812\nBolt,50.0625,45.4545\n", [TRUE, TRUE]),
        ("model;Maths;Code\r\nAda;0,619;0,4\r\nBolt;0,501;0,455\r\n", [TRUE, TRUE]),
        ("model,task,accuracy\nAda,Maths,61.94\nBolt,Code,45.61\n", [TRUE, FALSE]),
        ("model,Maths,Code\nAda,62,39.98\n", [FALSE]),
    ],
)
def test_source_data_must_round_to_the_printed_cells(data, expected):
    assert verdicts(data, Form.DATA) == expected


def test_a_stale_number_is_pointed_at_in_the_data_file():
    (finding,) = check_text(FIGURE, "model,Maths,Code\nAda,61.9,43.7\n", Form.DATA)
    assert (finding.quote, finding.line, finding.column) == ("43.7", 2, 10)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Ada reaches 57.5 on Maths (Figure 2).", FALSE),
        ("As Figure 2 shows, the highest score is 69.1.", FALSE),
        ("Ada reaches 61.9 on Maths [7].", TRUE),
        ("Ada reaches 57.5 on Maths in Table 4.", OPEN),
        ("The pruned Ada network reaches 57.5.", OPEN),
        ("Our highest score is 69.1.", OPEN),
        ("We trained Ada on Maths for 12 epochs.", OPEN),
    ],
)
def test_a_papers_sentence_is_accused_only_when_tied_to_the_figure(sentence, expected):
    assert verdicts(sentence, Form.EXCERPT) == [expected]


@pytest.mark.parametrize(
    "listing",
    [
        TABLE,
        "- Ada: Maths 61.9, Code 40.0\n- Bolt: Maths 50.1, Code 45.5\n\n",
        "- Ada\n  - Maths: 61.9\n  - Code: 40.0\n- Bolt\n  - Maths: 50.1\n  - Code: 45.5\n\n",
    ],
)
def test_a_text_with_no_figure_is_checked_against_its_own_numbers_but_these_are_no_evidence(listing):
    *listed, right, wrong = verdicts(f"{listing}Bolt is best on Code. The highest value is 50.1.", figure=None)
    assert (set(listed), right, wrong) == ({OPEN}, TRUE, FALSE)


def test_a_text_with_no_figure_is_never_consistent():
    description = Description("x.md", TABLE + "Bolt is best on Code. Ada is best on Maths. Ada gets 40.0 on Code.")
    assert check_description(None, description, Basis.ITSELF, 0.1).status is CheckStatus.UNCHECKED
