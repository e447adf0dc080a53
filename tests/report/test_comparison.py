import pytest

from figaudit import FigauditError
from figaudit.settings import Pages
from tests.report.building import build, tables, visible_text, write
from tests.stats.audits import audit, check, finding, panel

EARLIER = (
    audit(panel([[5, 6], [3, 4]], ["=A", "B"], "xy"), id="-s.png", checks=(check(finding("supported")),)),
    audit(panel([[1]]), id="gone.png", checks=(check(finding(), path="gone.md"),)),
)


@pytest.fixture
def earlier(tmp_path):
    return write(build(*EARLIER, pages=Pages.NONE), tmp_path)


def changes(folder, *audits):
    page = build(*audits, compare=folder, pages=Pages.NONE)["benchmark.md"]
    return page.split(b"## What changed")[1].split(b"\n## ")[0]


def test_moving_is_not_changing(earlier):
    moved = audit(
        panel([[4, 3], [6, 5]], ["B", "=A"], "yx"), id="-s.png", checks=(check(finding("supported", start=9)),)
    )
    assert visible_text(changes(earlier, moved, EARLIER[1])).startswith("No cell, rank or finding has changed")


def test_cells_ranks_findings_and_figures_that_changed_are_listed(earlier):
    later = audit(panel([[5, 6], [9, 4], [0, 1]], ["=A", "B", "C"], "xy"), id="-s.png", checks=(check(finding()),))
    rows = tables(changes(earlier, later, audit(panel([[2]]), id="new.png")))
    assert [row for row in rows if row[0] != "Figure"] == [
        ["new.png", "added"],
        ["gone.png", "removed"],
        ["-s.png", "B", "2", "1", "+1"],
        ["-s.png", "=A", "1", "2", "-1"],
        ["-s.png", "C", "absent", "3", ""],
        ["-s.png", "B / x", "3", "9", "+6"],
        ["-s.png", "C / x", "absent", "0", ""],
        ["-s.png", "C / y", "absent", "1", ""],
        ["-s.png", "x.md", "A is best.", "supported", "contradicted"],
        ["gone.png", "gone.md", "A is best.", "contradicted", "absent"],
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("summary.json", None, "Name an earlier results folder"),
        ("summary.json", '{"formats": {"data/cells.csv": 2}}', "newer figaudit"),
        ("summary.json", "[]", r"summary\.json is not as figaudit wrote it"),
        ("cells.csv", "a;b\n1;2\n", r"cells\.csv is not as figaudit wrote it"),
        ("findings.jsonl", "{", r"findings\.jsonl is not as figaudit wrote it"),
    ],
)
def test_a_folder_that_cannot_be_compared_with_is_named(earlier, name, content, cause):
    (path := earlier / "data" / name).unlink()
    if content:
        path.write_text(content)
    with pytest.raises(FigauditError, match=cause):
        changes(earlier, *EARLIER)
