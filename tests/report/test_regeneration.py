from tests.project import CHECKOUT
from tests.report.building import tables, visible_text


def test_one_command_brings_every_report_up_to_date_with_a_new_row(project):
    table = (CHECKOUT / "resources/examples/leaderboard.csv").read_text()
    templates = "--templates", CHECKOUT / "resources/templates"
    project.write({"leaderboard.csv": table}).run(*templates)
    drawn = (project / "results/figures/leaderboard.csv.reading.png").read_bytes()

    project.write({"leaderboard.csv": table + "Swift-1B,90.0,90.0,90.0,91.0\n"}).run(*templates, "--compare", "results")
    assert "Of 6 models, Swift-1B has the best" in visible_text((project / "results/leaderboard.md").read_bytes())
    assert ["leaderboard.csv", "Kestrel-32B", "1", "2", "-1"] in tables((project / "results/benchmark.md").read_bytes())
    assert (project / "results/figures/leaderboard.csv.reading.png").read_bytes() != drawn
