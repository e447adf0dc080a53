import csv
import json

import pytest

import figaudit
from tests.project import COLUMNS, FALSE, ROWS, SCORES, TRUE, heatmap, shifted, table


def test_extract_prints_a_table_csv_or_json(project):
    project.write({"a.png": heatmap()})
    assert ["Birch", "55.0", "48.7", "80.1"] in (
        line.replace("*", "").split() for line in project.figaudit("extract", "a.png").stdout.splitlines()
    )
    first = next(csv.DictReader(project.figaudit("extract", "a.png", "--format", "csv").stdout.splitlines()))
    assert [first[name] for name in ("figure", "row_label", "column_label", "value")] == [
        "a.png",
        "Alder",
        "Maths",
        "61.9",
    ]
    (figure,) = json.loads(project.figaudit("extract", "a.png", "--format", "json").stdout)
    assert figure["panels"][0]["values"] == [list(row) for row in SCORES]


@pytest.mark.parametrize(
    ("name", "text", "code", "said"),
    [
        ("a.md", TRUE, 0, "0 contradicted, 2 supported"),
        ("a.md", TRUE + FALSE, 1, 'a.md:2:1: "Birch scores 12.3 on Code'),
        ("a.md", "What a nice figure.", 1, "No statement was decided"),
        ("a.csv", table(shifted(1)), 1, 'a.csv:2:7: "62.9,41.2,76.3"'),
    ],
)
def test_check_is_a_linter(project, name, text, code, said):
    project.write({"scores.csv": table(), name: text})
    assert said in project.figaudit("check", "scores.csv", name, code=code).stdout


def test_a_table_with_no_numbers_holds_no_figure(project):
    assert figaudit.extract(project.write({"notes.csv": "name,note\nAlder,tall\n"}) / "notes.csv") == []


def test_check_prints_findings_as_json(project):
    project.write({"scores.csv": table(), "a.md": FALSE})
    (finding,) = json.loads(project.figaudit("check", "scores.csv", "a.md", "--format", "json", code=1).stdout)
    assert (finding["verdict"], finding["cells"][0]) == ("contradicted", [0, 1, 1])


def test_a_dry_run_lists_pairs_and_writes_nothing(project):
    project.write({"a.png": b"not opened", "a.ann.md": TRUE, "a.csv": table(), "old/b.png": b""})
    lines = project.run("--dry-run", "--exclude", "old").stdout.splitlines()
    assert {"a.png", "    described by a.ann.md (author ann)", "    drawn from a.csv"} <= set(lines)
    assert any(line.startswith("skipped old") for line in lines)
    assert not (project / "results").exists()
    assert not (project / ".figaudit-cache").exists()


@pytest.mark.parametrize(
    ("command", "code", "said"),
    [
        ("extract scores.cvs", 2, 'scores.cvs: there is no such file. Did you mean "scores.csv"?'),
        ("extract cut.png", 3, "cut.png: "),
        ("extract in/ragged.csv", 3, "in/ragged.csv:3: this row has 4 fields"),
        ("run in", 3, "in/ragged.csv:3: this row has 4 fields"),
        ("check scores.csv cut.png", 3, "cut.png: It is not a text file."),
        ("run", 2, "There is nothing to read."),
        ("run nowhere", 2, "nowhere"),
        ("run . --config nowhere.yaml", 2, "nowhere.yaml: No such file"),
        ("run . --fail-on wrong", 2, "command line: fail_on is 'wrong'."),
        ("run . --baseline scores.csv", 2, "scores.csv:1: this is not a finding."),
        ("run . --out cut.png", 2, "cut.png: this is a file"),
        ("run scores.csv -- --no-such-flag", 2, "Snakemake refused the call: unrecognized arguments: --no-such-flag"),
    ],
)
def test_bad_input_gets_one_line(project, command, code, said):
    project.write({"scores.csv": table(), "cut.png": heatmap()[:300], "in/ragged.csv": "x,a,b\nA,1,2\nB,2,3,4\n"})
    (line,) = project.figaudit(*command.split(), code=code).stderr.splitlines()
    assert line.startswith(said)


def test_the_cache_is_shown_and_pruned(project):
    project.write({"a.png": heatmap()}).figaudit("extract", "a.png")
    assert project.figaudit("cache", "--prune").stdout.split()[-4:-2] == ["total", "1"]
    assert project.figaudit("cache", "--older-than", "0").stdout.split()[-4:-2] == ["total", "0"]


def test_the_python_functions_use_a_cache_only_when_given_one(project, monkeypatch):
    monkeypatch.chdir(project.write({"a.png": heatmap()}).folder)
    (figure,) = figaudit.extract("a.png")
    assert [path.name for path in project.folder.iterdir()] == ["a.png"]
    assert figaudit.extract("a.png", cache=".figaudit-cache") == [figure]
    assert len(project.readings()) == 1
    frame = figure.panels[0].to_frame()
    assert (tuple(frame.index), tuple(frame.columns), frame.loc["Birch", "Code"]) == (ROWS, COLUMNS, 48.7)
    assert [finding.verdict for finding in figaudit.check(figure, FALSE)] == ["contradicted"]
    with pytest.raises(figaudit.FigauditError, match=r"^b\.png: No such file"):
        figaudit.extract("b.png")
