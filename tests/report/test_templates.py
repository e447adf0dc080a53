import pytest

from figaudit import FigauditError
from figaudit.model import SourceKind, Status
from figaudit.settings import Pages
from tests.report.building import build, tables, visible_text
from tests.stats.audits import audit, panel, with_cell

SCORES = panel(
    [[70.0, 30.5], [80.5, 12.0], [80.5, None]], ["Heron", "Wren", "Ibis|2"], ["Maths", "Latency"], kind="table"
)
AUDITS = (
    audit(SCORES, id="runs/scores.csv", kind=SourceKind.TABLE),
    audit(with_cell(SCORES, 0, 0, status=Status.CONFLICT), id="doubt.png"),
    audit(panel([[1, 3]], None, "xy", title="Base"), panel([[5, 2]], None, "xy", title="Tuned"), id="a/bars.png"),
    audit(SCORES, id="b/bars.png"),
    audit(panel([[1, 0.2, 0.3], [0.4, 1, 0.5], [0.6, 0.7, 1]], "ABC", "ABC"), id="overlap.png"),
    audit(panel([[5, 3, 4, 12]], None, ["1", "2", "3", "Total"], title="Error"), id="errors.png"),
)


@pytest.fixture(scope="module")
def render(tmp_path_factory):
    """One folder serves all cases, so that the shipped templates are compiled once."""
    folder = tmp_path_factory.mktemp("templates")

    def render(source, name="mine.md.j2", pages=Pages.NONE, page=None):
        for earlier in folder.iterdir():
            earlier.unlink()
        (folder / name).write_text(source)
        return build(*AUDITS, templates=folder, pages=pages)[page or name.removesuffix(".j2")]

    return render


@pytest.mark.parametrize(
    ("expression", "printed"),
    [
        ('value("scores", "Heron", "Maths")', "70.0"),
        ('value("runs/scores.csv", "heron", "MATHS") / 3 * 0.3', "7"),
        ('value("a/bars", "y", panel="Tuned")', "2"),
        ('value("doubt", "Wren", "Maths")', "80.5"),
        ('delta("scores", "Wren", "Heron", "Maths")', "+10.5"),
        ('delta("scores", "Wren", "Ibis|2", "Maths")', "0.0"),
        ('delta("a/bars", "y", "x", panel=1)', "-3"),
        ('best("scores", "Maths")', "Wren and Ibis|2"),
        ('best("scores", "Latency")', "Wren"),
        ('best("scores", "Latency", lower=false).value', "30.5"),
        ('best("a/bars", panel=0)', "y"),
        ('best("scores")', "Wren"),
        ('best("overlap", "A")', "C"),
        ('best("errors")', "2"),
        ('best("errors", lower=false)', "1"),
        ('ranking("scores", "Maths") | map(attribute="rank") | join(" ")', "1 1 3"),
    ],
)
def test_the_vocabulary_addresses_cells_by_label(render, expression, printed):
    assert visible_text(render("{{ " + expression + " }}")) == printed


def test_a_table_can_be_cut_and_sorted_and_has_its_best_in_bold(render):
    page = render('{{ table("scores", rows=ranking("scores", "Latency"), columns=["Latency"]) }}')
    assert tables(page) == [["", "Latency"], ["Wren", "12.0"], ["Heron", "30.5"]]
    assert b"**12.0**" in page


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ('value("scores", "Herron", "Maths")', 'runs/scores.csv has no row "Herron". Nearest: "Heron"'),
        ('best("scores", "Math")', 'no column or row "Math". Nearest: "Maths"'),
        ('table("score")', 'no figure or table "score" was read. Nearest: "runs/scores.csv"'),
        ('table("bars")', 'could be "a/bars.png" and "b/bars.png"'),
        ('table("a/bars")', 'Choose with panel=: "Base" and "Tuned"'),
        ('value("scores", "Heron")', "needs a column too"),
        ('value("scores", "Ibis|2", "Latency")', "holds no number"),
        ('value("doubt", "Heron", "Maths")', '"Heron / Maths" of doubt.png is in doubt (conflict)'),
        ('best("doubt", "Maths")', "is in doubt"),
        ('best("doubt")', "is in doubt"),
        ('table("doubt")', "is in doubt"),
        ("totls", "'totls' is undefined"),
        ("none", "no value to print"),
        ("best", "is a function"),
        ("1 +", "unexpected"),
        ("value.__self__", "unsafe"),
        ("results[0]._layout", "unsafe"),
        ("lists.figures.rows.clear()", "unsafe"),
    ],
)
def test_a_template_fails_with_its_line_instead_of_printing_nothing(render, expression, cause):
    with pytest.raises(FigauditError, match=r"^mine\.md\.j2:3: ") as error:
        render("# Title\n\n{{ " + expression + " }}")
    assert cause in str(error.value)


@pytest.mark.parametrize("name", ["../outside.txt", "_link.j2"])
def test_a_template_includes_nothing_from_outside_its_folder(tmp_path, name):
    (tmp_path / "outside.txt").write_text("private")
    (folder := tmp_path / "templates").mkdir()
    (folder / "_link.j2").symlink_to(tmp_path / "outside.txt")
    (folder / "mine.md.j2").write_text(f'{{% include "{name}" %}}')
    with pytest.raises(FigauditError, match=r"mine\.md\.j2:1: there is no template"):
        build(templates=folder)


def test_an_override_replaces_a_shipped_template_and_may_include_it(render):
    page = render(
        'Draft\n\n{% include "figaudit/figure.md.j2" %}', "figure.md.j2", Pages.PROBLEMS, "figures/doubt.png.md"
    )
    assert visible_text(page).startswith("Draft\ndoubt.png")


def test_an_edited_template_is_read_again(render):
    assert [render("one"), render("two")] == [b"one\n", b"two\n"]


@pytest.mark.parametrize("name", ["review.csv.j2", "Report.md.j2", "README.md.j2", "mine.md"])
def test_a_template_that_cannot_be_a_report_is_refused(render, name):
    with pytest.raises(FigauditError, match=r"Name|Rename"):
        render("text", name)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_template_may_be_saved_in_any_usual_way(tmp_path, encoding):
    (tmp_path / "mine.md.j2").write_bytes("# Café\r\n{{ totals.figures }}\r\n".encode(encoding))
    assert build(templates=tmp_path)["mine.md"].decode() == "# Café\n0\n"
