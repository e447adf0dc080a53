from figaudit.model import SourceKind
from figaudit.settings import Pages
from figaudit.tables import delimited_table, to_panels
from tests.project import CHECKOUT
from tests.report.building import build, tables, visible_text, write
from tests.stats.audits import audit

TABLE = (CHECKOUT / "resources/examples/leaderboard.csv").read_text()
NEW_ROW = "Swift-1B,90.0,90.0,90.0,91.0\n"
TEMPLATES = CHECKOUT / "resources/templates"


def results(text, pages=Pages.NONE):
    table = audit(*to_panels(delimited_table(text)), id="leaderboard.csv", kind=SourceKind.TABLE)
    return build(table, templates=TEMPLATES, pages=pages)


def test_a_new_row_changes_every_report_and_picture():
    before, after = results(TABLE, Pages.ALL), results(TABLE + NEW_ROW, Pages.ALL)
    assert "Of 5 models, Kestrel-32B has the best mean score: 75.80." in visible_text(before["leaderboard.md"])
    assert "Of 6 models, Swift-1B has the best mean score: 90.25." in visible_text(after["leaderboard.md"])
    assert "Swift-1B ranks first by mean, with 90.25; Kestrel-32B follows" in visible_text(after["benchmark.md"])
    assert all(after[path] != content for path, content in before.items() if path.startswith("figures/"))


def test_the_command_tells_what_changed_since_an_earlier_run(project):
    write(results(TABLE), project / "earlier")
    project.write({"leaderboard.csv": TABLE + NEW_ROW}).run("--compare", "earlier", "--pages", "none")
    assert ["leaderboard.csv", "Kestrel-32B", "1", "2", "-1"] in tables((project / "results/benchmark.md").read_bytes())


def test_a_table_saved_with_decimal_commas_gives_the_same_reports():
    saved = results(TABLE.replace(",", ";").replace(".", ","))
    assert [saved[page] for page in ("benchmark.md", "leaderboard.md")] == [
        results(TABLE)[page] for page in ("benchmark.md", "leaderboard.md")
    ]
