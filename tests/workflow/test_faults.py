"""Bad files, kills and full disks cost as little as they can."""

import os
import shutil
import signal
import subprocess
import time

import pytest

from tests.project import FALSE, FIGAUDIT, TRUE, heatmap, shifted, table


def with_tesseract_that(project, first_does):
    """Puts a wrapper round the real program. It misbehaves on reading a picture, while the file "armed" exists."""
    script = f"""#!/bin/sh
case "$1" in --*) ;; *) if rm '{project / ".bin/armed"}' 2>/dev/null; then {first_does}; fi ;; esac
exec '{shutil.which("tesseract")}' "$@"
"""
    project.write({".bin/tesseract": script, ".bin/armed": ""})
    (project / ".bin/tesseract").chmod(0o755)
    project.variables["PATH"] = f"{project / '.bin'}:{os.environ['PATH']}"


def test_a_corrupt_file_costs_its_own_row_and_a_failed_gate_wins_over_it(project):
    project.write({"good.png": heatmap(), "good.md": FALSE, "bad.png": heatmap()[:300], "bad.md": TRUE})
    done = project.run(code=3, pages="problems")
    assert done.stderr.startswith("bad.png: ")
    statuses = {row["description"]: row["status"] for row in project.rows("data/descriptions.csv")}
    assert statuses == {"bad.md": "unchecked", "good.md": "contradicted"}
    assert "bad.png" in (project / "results/report.md").read_text()
    project.run("--fail-on", "contradicted", code=1, pages="problems")
    assert project.record["extracted"] == 0


@pytest.mark.tesseract
def test_a_crash_costs_one_row_and_is_not_cached(project):
    project.write({"a.png": heatmap(), "b.png": heatmap(shifted(1))})
    with_tesseract_that(project, "kill -SEGV $PPID")
    assert "crashed" in project.run(code=3).stderr
    assert (project.record["extracted"], project.record["unfinished"]) == (1, 1)
    project.run()
    assert (project.record["extracted"], project.record["cached"]) == (1, 1)


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGINT], ids=["kill -9", "Ctrl-C"])
def test_the_same_command_finishes_an_interrupted_run(project, blow):
    project.write({f"{number}.png": heatmap(shifted(number)) for number in range(3)})
    with project.start(".", "--cores", "1") as first:
        while not project.readings():
            assert first.poll() is None, first.stdout.read()
            time.sleep(0.02)
        os.killpg(first.pid, blow)
        assert "Traceback" not in first.communicate(timeout=60)[0]
    assert first.returncode != 0
    finished = len(project.readings())
    project.run()
    assert project.record["extracted"] <= 3 - finished
    assert len({row["figure"] for row in project.rows("data/cells.csv")}) == 3


def test_runs_may_share_a_cache_and_an_output_folder(project):
    project.write({"in/a.png": heatmap(), "in/a.md": TRUE})
    runs = [project.start("in", "--out", out) for out in ("one", "one", "two")]
    for run in runs:
        output, _ = run.communicate(timeout=300)
        assert run.returncode == 0, output
    assert project.results("one") == project.results("two")


def test_a_missing_engine_is_said_in_the_report_and_refused_by_a_gate(project):
    project.write({"a.png": heatmap(), "a.md": TRUE, ".bin/.keep": ""})
    for program in ("bash", "which"):
        (project / ".bin" / program).symlink_to(shutil.which(program))
    project.variables["PATH"] = str(project / ".bin")
    assert "apt-get install tesseract-ocr" in project.run().stderr
    assert "tesseract" in (project / "results/report.md").read_text().lower()
    assert project.rows("data/descriptions.csv")[0]["status"] == "consistent"
    for strict in (["--fail-on", "contradicted"], ["--profile", "slurm"]):
        assert "tesseract, which is missing" in project.run(*strict, code=2).stderr


def test_a_full_disk_is_named(project):
    small_disk = "mount -t tmpfs -o size=8k none disk"
    project.write({"in/scores.csv": table(), "disk/.keep": ""})
    probe = ["unshare", "--mount", "sh", "-c", small_disk]
    if not shutil.which("unshare") or subprocess.run(probe, cwd=project.folder, capture_output=True).returncode:
        pytest.skip("mounting a small disk takes root on Linux")
    done = project.execute(*probe[:-1], f"{small_disk} && '{FIGAUDIT}' run in --pages none --out disk/results", code=3)
    assert done.stderr.startswith(str(project / "disk"))
    assert "No space left on device" in done.stderr
