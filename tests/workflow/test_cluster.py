"""The workflow on a real one-node SLURM."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.project import CHECKOUT, FIGAUDIT, SNAKEMAKE, heatmap, shifted

NAMESPACES = "unshare", "--net", "--uts", "--pid", "--fork", "--kill-child", "--mount-proc"
# This cluster keeps no accounts, and answers at once.
POLLING = "--slurm-status-command squeue --slurm-init-seconds-before-status-checks 2"
CANCEL = """
readings() { find .figaudit-cache/extract -type f ! -name '*.part' 2>/dev/null | wc -l; }
cancel_after_a_reading() {
    before=$(readings)
    until [ "$(readings)" -gt "$before" ]; do sleep 0.05; done
    scancel "$(squeue -h -t running -o %i)"
    until [ -z "$(squeue -h)" ]; do sleep 0.05; done
}
"""

pytestmark = pytest.mark.tesseract


@pytest.fixture
def on_cluster(project, tmp_path_factory):
    if not os.environ.get("CI"):
        if not all(map(shutil.which, ("slurmctld", "slurmd", "munged", "ip", "unshare"))):
            pytest.skip("SLURM is not installed: apt-get install slurm-wlm munge iproute2")
        if subprocess.run([*NAMESPACES, "true"], capture_output=True).returncode:
            pytest.skip("a private network for SLURM takes root")
    cluster = "sh", Path(__file__).with_name("cluster.sh"), tmp_path_factory.mktemp("slurm")
    return lambda script, code: project.execute(*NAMESPACES, *cluster, "sh", "-c", CANCEL + script, code=code).stdout


@pytest.mark.xdist_group("examples")
def test_a_cancelled_job_is_retried_and_the_report_is_that_of_a_local_run(project, on_cluster, examples):
    project.copy("resources", "config")
    run = f"'{FIGAUDIT}' run --config config/config.yaml --profile slurm -- {POLLING}"
    jobs = on_cluster(f"cancel_after_a_reading & {run} && squeue -h -t all -S i -o %T", code=0)
    assert jobs.split()[-2:] == ["CANCELLED", "COMPLETED"]
    assert (project.record["extracted"], project.record["unfinished"]) == (len(project.readings()), 0)
    assert project.results() == examples.results()


def test_a_job_that_is_killed_twice_leaves_its_files_unfinished_and_the_rest_reported(project, on_cluster):
    project.write({f"in/{number}.png": heatmap(shifted(number)) for number in range(12)})
    run = f"'{SNAKEMAKE}' -s '{CHECKOUT}/Snakefile' --profile '{CHECKOUT}/workflow/profiles/slurm' {POLLING}"
    cancel_twice = "(cancel_after_a_reading; cancel_after_a_reading)"
    assert "unfinished" in on_cluster(f"{cancel_twice} & {run} --config paths=in shards=1 pages=none", code=1)
    read = {row["figure"] for row in project.rows("data/cells.csv")}
    assert 2 <= len(read) == 12 - project.record["unfinished"] < 12
    assert "unfinished" in (project / "results/report.md").read_text()
