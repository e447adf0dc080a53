"""The gate and corrections, from the installed command in a git repository."""

import csv
import shutil
import sys

import yaml

from tests.project import CHECKOUT, FALSE, SCORES, TRUE, Project, heatmap, shifted, table

GATE = "--fail-on", "contradicted"


def test_a_wrong_number_fails_with_its_line_until_it_is_fixed_or_known(project):
    project.write({"docs/scores.png": heatmap(), "docs/scores.md": f"{TRUE}\n{FALSE}"}).commit()
    assert project.run(*GATE, code=1).stdout.startswith('docs/scores.md:3:1: "Birch scores 12.3 on Code')
    shutil.copy(project / "results/data/findings.jsonl", project / "known.jsonl")

    project.write({"docs/scores.md": f"# Scores\n\n{TRUE}\n{FALSE}"})
    assert "1 known from the baseline" in project.run(*GATE, "--baseline", "known.jsonl").stdout

    project.write({"docs/scores.md": f"Cedar scores 99.9 on Maths.\n\n{TRUE}\n{FALSE}"})
    failed = project.run(*GATE, "--baseline", "known.jsonl", code=1).stdout
    assert "docs/scores.md:1:1: " in failed
    assert "Birch scores" not in failed

    (project / "known.jsonl").unlink()
    project.write({"docs/scores.md": f"{TRUE}\n{FALSE.replace('12.3', '48.7')}"})
    assert "The gate passed" in project.run(*GATE).stdout
    assert project.record["extracted"] == 0


def test_only_a_true_description_is_consistent(project):
    texts = {
        "true": TRUE,
        "false": FALSE,
        "empty": "",
        "filler": "This is an informative figure. It shows some interesting results in several colours.",
        "elsewhere": "Rainfall in Oslo peaks at 95 mm in October, while Lisbon gets 4 mm in July.",
    }
    project.write({"scores.csv": table()} | {f"scores.{author}.md": text for author, text in texts.items()}).commit()
    failed = project.run("--min-coverage", "0.5", code=1).stdout
    statuses = {row["author"]: row["status"] for row in project.rows("data/descriptions.csv")}
    assert statuses == {"true": "consistent", "false": "contradicted"} | dict.fromkeys(list(texts)[2:], "unchecked")
    assert "Describers' error rates, in rank order: true 0.0% and false 100.0%." in failed
    assert [author for author in texts if f"scores.{author}.md:1:1: 0% of its" in failed] == list(texts)[2:]


def test_a_reviewed_cell_changes_the_verdict_until_its_figure_changes(project):
    misprinted = (SCORES[0], SCORES[1], (92.4, *SCORES[2][1:]))
    project.write({"scores.png": heatmap(SCORES, misprinted), "scores.md": "Cedar scores 32.4 on Maths.\n"}).commit()
    failed = project.run("--fail-on", "conflict", code=1, pages="problems").stdout
    assert "scores.png:1:1: Cell [0, 2, 0] Cedar / Maths: conflict" in failed
    assert project.rows("data/descriptions.csv")[0]["status"] == "unchecked"
    (doubt,) = project.rows("review.csv")
    assert (project / "results" / doubt["crop"]).is_file()

    with (project / "results/review.csv").open("w", encoding="utf-8-sig", newline="") as saved_by_a_spreadsheet:
        csv.writer(saved_by_a_spreadsheet, delimiter=";").writerows([doubt, (doubt | {"value": "32,4"}).values()])
    edited = shutil.copy(project / "results/review.csv", project / "fixes.csv").read_bytes()
    project.run("--fail-on", "conflict,contradicted", "--corrections", "fixes.csv")
    assert project.rows("data/descriptions.csv")[0]["status"] == "consistent"
    assert project.record["extracted"] == 0
    assert (project / "results/review.csv").read_bytes() == edited

    project.write({"scores.png": heatmap(shifted(1))})
    assert "the figure has changed" in project.run("--corrections", "fixes.csv").stderr
    assert project.rows("data/descriptions.csv")[0]["status"] == "contradicted"


def test_the_github_action_annotates_the_line_and_writes_a_summary(project, tmp_path):
    action = yaml.safe_load((CHECKOUT / "action.yml").read_text())
    (step,) = (step for step in action["runs"]["steps"] if step.get("name") == "Check")
    inputs = {f"${{{{ inputs.{name} }}}}": given.get("default", "") for name, given in action["inputs"].items()}
    (tmp_path / "figaudit").symlink_to(sys.prefix)
    project.write({"my docs/scores.csv": table(), "my docs/scores.md": FALSE}).commit()
    project.variables = {name: inputs.get(value, "") for name, value in step["env"].items()} | {
        "PATHS": "my docs\n",
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_ACTIONS": "true",
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md"),
    }
    assert (
        "\n::error file=my docs/scores.md,line=1,col=1," in project.execute("bash", "-ec", step["run"], code=1).stdout
    )
    assert "my docs/scores.md:1:1: " in (tmp_path / "summary.md").read_text()


def test_the_pre_commit_hook_stops_a_wrong_number(project, tmp_path):
    # The hook runs the figaudit under test, where a user's pre-commit would install it first.
    (hook,) = yaml.safe_load((CHECKOUT / ".pre-commit-hooks.yaml").read_text())
    hooks = Project(tmp_path / "hooks").write({".pre-commit-hooks.yaml": yaml.dump([hook | {"language": "system"}])})
    revision = hooks.commit().execute("git", "rev-parse", "HEAD").stdout.strip()
    config = {"repos": [{"repo": str(hooks.folder), "rev": revision, "hooks": [{"id": "figaudit"}]}]}
    project.write({".pre-commit-config.yaml": yaml.dump(config), "scores.csv": table(), "scores.md": FALSE}).commit()
    project.variables = {
        "PRE_COMMIT_HOME": str(tmp_path / "home"),
        "PATH": f"{sys.prefix}/bin:{project.environment['PATH']}",
    }
    assert "scores.md:1:1: " in project.execute("pre-commit", "run", "--all-files", code=1).stdout
    project.write({"scores.md": TRUE}).execute("pre-commit", "run", "--all-files")
    assert project.execute("git", "status", "--short").stdout == " M scores.md\n"
