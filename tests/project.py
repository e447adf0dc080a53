"""A small user's project, and the installed command run in it."""

import csv
import io
import json
import os
import shutil
import signal
import subprocess
import sys
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from matplotlib.figure import Figure

CHECKOUT = Path(__file__).parents[1]
MANUAL = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("[cr]*/README.md")), *sorted(CHECKOUT.glob("docs/*.md"))]
FIGAUDIT = str(Path(sys.executable).with_name("figaudit"))
SNAKEMAKE = str(Path(sys.executable).with_name("snakemake"))
# Without bytecode, each job would compile a copy of the package anew.
NOT_INHERITED = "GITHUB_", "FIGAUDIT_", "PYTHONDONTWRITEBYTECODE"

ROWS, COLUMNS = ("Alder", "Birch", "Cedar"), ("Maths", "Code", "Trivia")
SCORES = ((61.9, 40.2, 75.3), (55.0, 48.7, 80.1), (32.4, 29.8, 66.6))
TRUE = "Alder scores 61.9 on Maths. The highest value is 80.1.\n"
FALSE = "Birch scores 12.3 on Code.\n"


def table(scores=SCORES):
    rows = [("model", *COLUMNS), *((name, *map(str, row)) for name, row in zip(ROWS, scores, strict=True))]
    return "".join(",".join(row) + "\n" for row in rows)


def shifted(amount):
    return tuple(tuple(round(score + amount, 1) for score in row) for row in SCORES)


@cache
def heatmap(scores=SCORES, printed=None):
    """`printed` are numbers to print in place of those that give the colours."""
    figure = Figure(figsize=(4.2, 3), layout="constrained")
    axes = figure.subplots()
    figure.colorbar(axes.imshow(scores, cmap="Blues", vmin=0, vmax=100, aspect="auto"))
    axes.set_xticks(range(3), COLUMNS)
    axes.set_yticks(range(3), ROWS)
    for r, row in enumerate(printed or scores):
        for c, score in enumerate(row):
            axes.text(c, r, f"{score:.1f}", ha="center", va="center", color="white" if scores[r][c] > 58 else "black")
    figure.savefig(png := io.BytesIO(), format="png", dpi=100)
    return png.getvalue()


@dataclass
class Project:
    folder: Path
    variables: dict[str, str] = field(default_factory=dict)

    def __truediv__(self, name):
        return self.folder / name

    def write(self, files):
        for name, content in files.items():
            (self / name).parent.mkdir(parents=True, exist_ok=True)
            (self / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return self

    def copy(self, *folders):
        for folder in folders:
            shutil.copytree(CHECKOUT / folder, self / folder)
        return self

    @property
    def environment(self):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
        return inherited | self.variables

    def execute(self, *command, code=0):
        done = subprocess.run(
            list(map(str, command)), cwd=self.folder, env=self.environment, capture_output=True, text=True, timeout=500
        )
        assert code is None or done.returncode == code, done.stdout + done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def figaudit(self, *arguments, code=0):
        return self.execute(FIGAUDIT, *arguments, code=code)

    def run(self, *arguments, code=0, pages="none"):
        """Pages are a fifth of a small run, so only the tests that look at them ask for them."""
        return self.figaudit("run", ".", "--cores", "1", "--pages", pages, *arguments, code=code)

    def start(self, *arguments):
        """In a process group of its own, as a shell would."""
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        # Tests that were started in the background would pass on that Ctrl-C is ignored.
        job = {"process_group": 0, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
        command = [FIGAUDIT, "run", "--pages", "none", *arguments]
        return subprocess.Popen(command, cwd=self.folder, env=self.environment, text=True, **pipes, **job)

    def commit(self):
        self.execute("git", "init", "--quiet")
        self.execute("git", "add", ".")
        self.execute(
            "git", "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "--quiet", "-m", "Add"
        )
        return self

    @property
    def record(self):
        return json.loads((self / "results/run.json").read_text())

    def rows(self, name):
        with (self / "results" / name).open(newline="", encoding="utf-8") as stream:
            return list(csv.DictReader(stream))

    def results(self, out="results"):
        """Every file that has to come out the same in each run."""
        files = (path for path in (self / out).rglob("*") if path.is_file() and path.name != "run.json")
        return {path.relative_to(self / out).as_posix(): path.read_bytes() for path in files}

    def readings(self):
        return list((self / ".figaudit-cache/extract").glob("*/" + "?" * 64))
