"""The examples, and what the manual says about them.

`./run && .venv/bin/python -m tests.workflow.test_examples` renews the report in docs/example.
"""

import json
import re
import shutil
import sys

import pytest

from tests.project import CHECKOUT, MANUAL

EXAMPLE = CHECKOUT / "docs/example"

pytestmark = pytest.mark.xdist_group("examples")


def pages(folder):
    """Without the lines that name this machine's engines."""
    texts = {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*.md")}
    return {name: re.sub(r"(?m)^.*(rapidocr|tesseract).*\n", "", text) for name, text in texts.items()}


def test_the_three_mistakes_are_found_and_nothing_else_is_accused(examples):
    findings = map(json.loads, (examples / "results/data/findings.jsonl").read_text().splitlines())
    repairs = {row["description"]: row["repair"] for row in findings if row["verdict"] == "contradicted"}
    assert sum(int(row["contradicted"]) for row in examples.rows("data/descriptions.csv")) == 3
    assert repairs["coverage.md"].startswith("DeepSeek-R1-70B covers QwQ-32B")
    assert "46.1" in repairs["transfer.md"]
    assert "49.7" in repairs["paper.pdf"]


@pytest.mark.tesseract
def test_the_committed_report_is_current(examples):
    assert pages(examples / "results") == pages(EXAMPLE)


def test_a_new_row_changes_the_users_own_report(examples, project):
    shutil.copytree(examples.folder, project.folder, dirs_exist_ok=True)
    table = project / "resources/examples/leaderboard.csv"
    table.write_text(table.read_text() + "Swift-9B,90.0,91.0,92.0,93.0\n")
    project.figaudit("run", "--config", "config/config.yaml")
    assert "1. Kestrel-32B, 75.80" in (examples / "results/leaderboard.md").read_text()
    assert "1. Swift-9B, 91.50\n2. Kestrel-32B" in (project / "results/leaderboard.md").read_text()
    assert project.record["extracted"] == 0


def test_the_python_in_the_manual_runs(examples):
    blocks = [block for page in MANUAL for block in re.findall(r"(?s)```python\n(import .*?)```", page.read_text())]
    assert "contradicted" in examples.execute(sys.executable, "-c", "\n".join(blocks)).stdout


if __name__ == "__main__":
    shutil.rmtree(EXAMPLE, ignore_errors=True)
    shutil.copytree(CHECKOUT / "results", EXAMPLE, ignore=shutil.ignore_patterns(".*", "README.md", "run.json", "ci"))
