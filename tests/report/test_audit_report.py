import hashlib
import io
import json
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from figaudit.model import Anchor, Box, Cell, Kind, Panel, Place, Skipped, SourceKind, Status
from figaudit.numerals import cell_from_text
from figaudit.report import Context, needs_picture
from figaudit.report.layout import OWN_PROOFS, safe_name
from figaudit.report.overlays import RED
from figaudit.report.wording import reading_of
from figaudit.settings import Pages
from tests.project import CHECKOUT
from tests.report.building import build, links, records, tables, visible_text
from tests.stats.audits import audit, check, finding, panel, with_cell

BOXES = [[[x, y, x + 50, y + 50] for x in (20, 70)] for y in (20, 70)]
SCORES = panel([[1, 2], [3, 4]], "AB", "xy", boxes=BOXES)
PICTURE = Image.new("RGB", (140, 140), "teal")
DOUBTED = with_cell(SCORES, 1, 0, status=Status.CONFLICT, note="The colour says 9.")
WRONG = check(finding(cells=[(0, 1, 1)], repair="B is best.", slip="The rows are swapped."))

MIXED = (
    audit(SCORES, id="fine.png", checks=(check(finding("supported"), finding("unverifiable", "Hush.", ignored=True)),)),
    audit(SCORES, id="wrong.png", checks=(WRONG,)),
    audit(DOUBTED, id="doubt.png", warnings=("A correction is stale.",)),
    audit(with_cell(SCORES, 0, 0, witnesses=("correction",)), id="fixed.png", corrections=("A / x is 1, was 7.",)),
    audit(SCORES, id="vague.png", checks=(check(remark="It is filler."),)),
    audit(id="photo.png"),
    audit(id="cut.png", problem="cut.png: the file is cut short.", checks=(check(path="cut.md"),)),
    audit(id="alone.txt", kind=SourceKind.TEXT, checks=(check(finding(), against="itself"),)),
    audit(SCORES, id="table.csv", kind=SourceKind.TABLE),
)


@pytest.fixture(scope="module")
def mixed():
    return build(*MIXED, picture=PICTURE, skipped=(Skipped("notes.docx", "not read"),), missing_engines=("tesseract",))


def section(page, title):
    return page.split(f"# {title}\n".encode())[1].split(b"\n#")[0]


def test_the_first_screen_says_how_many_what_is_wrong_and_what_needs_a_look(mixed):
    first = visible_text(mixed["report.md"].split(b"## What is wrong")[0])
    assert "2 statements are contradicted" in first
    assert tables(mixed["report.md"])[1] == ["6", "2", "1", "1", "1"]
    assert "1 input that could not be processed; 1 warning; 1 cell in doubt" in first
    assert "1 ignored statement" in first
    assert "OCR engine missing: tesseract" in first


@pytest.mark.parametrize(
    ("title", "first_column"),
    [
        ("Inputs that could not be processed", ["cut.png"]),
        ("Warnings", ["doubt.png"]),
        ("Cells in doubt", ["doubt.png"]),
        ("Texts left unchecked", ["x.md:1"]),
        ("No chart read", ["photo.png"]),
        ("Texts with no figure", ["alone.txt"]),
        ("Figures with no text", ["doubt.png", "fixed.png"]),
        ("Corrections applied", ["fixed.png"]),
        ("Ignored statements", ["x.md:1"]),
        ("Skipped files", ["notes.docx"]),
    ],
)
def test_nothing_is_dropped_silently(mixed, title, first_column):
    assert [row[0] for row in tables(section(mixed["report.md"], title))[1:]] == first_column


def test_a_run_that_decided_nothing_does_not_sound_like_a_pass():
    assert "No statement was checked." in visible_text(build(MIXED[4], pages=Pages.NONE)["report.md"])


def test_a_contradiction_shows_its_quote_reason_repair_and_outlined_cells(mixed):
    for words in ("A is best.", "B is higher.", "Repair: B is best.", "The rows are swapped."):
        assert words in visible_text(mixed["report.md"])
    proof = Image.open(io.BytesIO(mixed["figures/wrong.png.proof-1.png"])).convert("RGB")
    edge, inside, elsewhere = map(proof.getpixel, [(120, 95), (95, 95), (20, 45)])
    assert (edge, inside) == (RED, PICTURE.getpixel((95, 95)))
    assert sum(elsewhere) > sum(inside)
    assert b"**B** is best." in mixed["report.md"]


def test_one_very_wrong_text_does_not_crowd_out_the_others():
    noisy = audit(SCORES, id="a.png", checks=(check(*[finding()] * 20, path="a.md"),))
    assert "10. x.md:1, about wrong.png" in visible_text(build(noisy, MIXED[1], pages=Pages.NONE)["report.md"])


def test_the_pictures_of_a_very_wrong_text_are_bounded():
    wide = panel([list(range(30))], None, None)
    files = build(audit(wide, checks=(check(*(finding(cells=[(0, 0, n)]) for n in range(30))),)))
    assert sum(".proof-" in path for path in files) == OWN_PROOFS + 1
    assert files["figures/x.png.md"].count(b".proof-") == 30


def test_doubtful_and_corrected_cells_are_marked_in_the_matrix(mixed):
    assert ["B", "3⚠", "4"] in tables(mixed["figures/doubt.png.md"])
    assert ["A", "1✎", "2"] in tables(mixed["figures/fixed.png.md"])


def test_review_lists_each_doubtful_cell_with_its_crop(mixed):
    (row,) = records(mixed["review.csv"])
    assert list(row.values())[:6] == ["doubt.png", "0", "1", "0", "", "The colour says 9."]
    assert (row["read"], row["digest"], row["version"]) == ("3", "d1", "1")
    assert mixed[row["crop"]].startswith(b"\x89PNG")


def test_a_description_keeps_its_row_when_its_figure_failed(mixed):
    row = next(row for row in records(mixed["data/descriptions.csv"]) if row["figure"] == "cut.png")
    assert (row["description"], row["status"], row["remark"]) == ("cut.md", "unchecked", MIXED[6].problem)


def test_a_sheets_columns_are_carried_through_without_shadowing():
    checks = check(finding("supported"), extra=(("id", "007"), ("status", "draft"))), check(extra=(("split", "a\nb"),))
    rows = records(build(audit(SCORES, checks=checks), pages=Pages.NONE)["data/descriptions.csv"])
    assert [[row[name] for name in ("status", "id", "input_status", "split")] for row in rows] == [
        ["consistent", "007", "draft", ""],
        ["unchecked", "", "", "a\nb"],
    ]


def test_a_finding_points_into_the_users_file():
    excerpt = check(finding(start=4), text="One\nA is best.", anchors=(Anchor(0, Place("part.tex", 40, 7)),))
    stored = json.loads(build(audit(SCORES, checks=(excerpt,)), pages=Pages.NONE, version="9")["data/findings.jsonl"])
    expected = {"figure": "x.png", "file": "part.tex", "line": 41, "column": 1, "format": 1, "checker": "9"}
    assert expected.items() <= stored.items()


def test_every_data_file_has_a_version(mixed):
    summary = json.loads(mixed["data/summary.json"])
    assert summary["formats"].keys() == {path for path in mixed if path.endswith((".csv", ".json", ".jsonl"))}
    assert [figure["id"] for figure in summary["figures"]] == [one.id for one in MIXED]


@pytest.mark.parametrize("picture", [PICTURE, None])
@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        (Pages.ALL, {one.id for one in MIXED}),
        (Pages.PROBLEMS, {"wrong.png", "doubt.png", "cut.png", "alone.txt"}),
        (Pages.NONE, set()),
    ],
)
def test_no_link_dangles_and_no_file_is_orphaned(pages, expected, picture):
    files = build(*MIXED, picture=picture, pages=pages)
    assert {path[8:-3] for path in files if path.startswith("figures/") and path.endswith(".md")} == expected
    assert links(files) == files.keys()
    pictured = {one.id for one in MIXED if needs_picture(one, Context(pages=pages))}
    assert pictured == expected - {"cut.png", "alone.txt", "table.csv"}


def test_a_long_report_stays_short_and_links_to_paged_lists():
    many = [audit(id=f"{n:04}.txt", kind=SourceKind.TEXT, checks=MIXED[7].checks) for n in range(260)]
    files = build(*many, pages=Pages.NONE)
    assert len(files["report.md"].splitlines()) < 200
    assert [len(tables(files[f"lists/contradictions-{n}.md"])) - 1 for n in (1, 2)] == [250, 10]
    assert links(files) == files.keys()


IDS = [
    "a b.png",
    "a_b.png",
    "A_b.png",
    "a#1.png",
    "{a}.png",
    "图.png",
    "表.png",
    "../a.png",
    "/a.png",
    "a.png",
    "é.png",
]
IDS += ["e\u0301.png", "a.png.md/b.png", "con.png", "x" * 300, "\udcff.png", "dir/a.png", "a%20b.png", "a).png"]


def test_any_id_gets_a_file_of_its_own_inside_the_folder():
    files = build(*(audit(id=id) for id in IDS))
    pages = [path for path in files if path.startswith("figures/")]
    assert len(pages) == len(IDS)
    assert all(".." not in path.split("/") and "//" not in path and len(path.encode()) < 200 for path in pages)
    assert links(files) == files.keys()


@pytest.mark.parametrize("id", ["dir/A.png", "a.pdf#page-1", "README.md#table"])
def test_a_plain_id_is_its_own_file_name(id):
    assert safe_name(id) == id.replace("#", "~")


@pytest.mark.parametrize(
    ("written", "shown"),
    [("0.6190000000000001", "0.6190"), ("1234.56789012", "1235"), ("0.123456", "0.123456"), ("1.234,5", "1234.5")],
)
def test_a_number_is_shown_as_written_unless_it_was_never_rounded(written, shown):
    assert reading_of(cell_from_text(written, Status.CONFIRMED, decimal_comma="," in written)) == shown


def test_the_same_inputs_give_the_same_bytes_in_another_process():
    script = (
        "import hashlib; from tests.report.test_audit_report import everything;"
        "print(hashlib.sha256(everything()).hexdigest())"
    )
    other = subprocess.run([sys.executable, "-c", script], cwd=CHECKOUT, capture_output=True, text=True, check=True)
    assert other.stdout.strip() == hashlib.sha256(everything()).hexdigest()


def everything():
    plotted = audit(panel([[1, 2, 3]] * 4, "ABCD", "123"), panel([[1, 5, 3]] * 4, "ABCD", "xyz"), id="plots.png")
    return repr(build(*MIXED, plotted, picture=PICTURE)).encode()


def test_the_collection_step_imports_nothing_heavy():
    script = (
        "import sys; from figaudit.pipeline.jobs.report import CollectionReport, CollectionStatistics;"
        "from figaudit.report import Context;"
        "dict(CollectionReport(Context()).files(CollectionStatistics().summary()));"
        "print(*{'cv2', 'scipy', 'pandas', 'matplotlib', 'PIL'} & sys.modules.keys())"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b""


@st.composite
def odd_panels(draw):
    height, width = draw(st.integers(0, 4)), draw(st.integers(0, 4))
    numbers = st.sampled_from([0.0, 1.0, 0.5, -3.25, 100.0, 1e-9, 2e15])
    boxes = st.sampled_from([None, Box(10, 10, 60, 60), Box(30, 30, 30, 30), Box(-9, 100, 400, 101)])
    statuses = st.sampled_from([Status.CONFIRMED, Status.ESTIMATED, Status.CONFLICT])
    cell = st.builds(Cell, statuses, numbers, box=boxes) | st.builds(
        Cell, st.sampled_from([Status.UNREADABLE, Status.BLANK])
    )
    cells = tuple(tuple(draw(cell) for _ in range(width)) for _ in range(height))
    labels = st.sampled_from([None, ("1", "2", "3", "4"), ("a", None, "a", "Mean"), ("x ↓", "y", "z", "图")])
    rows, columns = (
        names and names[:count] for names, count in ((draw(labels), height), (draw(labels), width * bool(height)))
    )
    title = draw(st.sampled_from([None, "Confusion", "Latency"]))
    return Panel(draw(st.sampled_from(Kind)), cells, rows, columns, title)


@settings(max_examples=25)
@given(odd_panels())
def test_any_panel_can_be_reported(odd):
    files = build(audit(odd, replace(odd, title="Again")), audit(odd, id="y.png"), picture=PICTURE)
    assert links(files) == files.keys()
    build(audit(odd, kind=SourceKind.TABLE))
