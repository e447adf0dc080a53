"""The ways to start the workflow all build the same report."""

import re
import shutil
import sys

import pytest

from tests.project import CHECKOUT, FALSE, SNAKEMAKE, TRUE, Project, heatmap, table

FILES = {
    "in/scores.csv": table(),
    "in/scores.md": TRUE + FALSE,
    'in/résumé {x} "1" 表.txt': table().replace(",", " | "),
}


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("a {braced} folder's name")).write(FILES)
    project.figaudit("run", "in")
    return project.results()


pytestmark = pytest.mark.xdist_group("entry points")


def test_snakemake_in_a_checkout_builds_it_and_gates_on_every_run(project, expected):
    for folder in ("workflow", "profiles"):
        shutil.copytree(CHECKOUT / folder, project / folder, ignore=shutil.ignore_patterns("figaudit"))
    for file in ("Snakefile", "environment.yml"):
        shutil.copy(CHECKOUT / file, project.folder)
    project.write(FILES | {"config/config.yaml": "paths: [in]\n"}).execute(SNAKEMAKE, "--cores", "2")
    assert project.results() == expected
    project.execute(SNAKEMAKE, "--cores", "2")
    assert not any(project.record["computed"].values())
    assert "in/scores.md:2:1: " in project.execute(SNAKEMAKE, "-c1", "--config", "fail_on=contradicted", code=1).stdout
    assert (project / "results/report.md").exists()


def test_a_misspelt_key_stops_snakemake_with_its_file(project):
    project.write({"mine.yaml": "paths: [in]\npgaes: none\n"})
    done = project.execute(SNAKEMAKE, "-s", CHECKOUT / "workflow/Snakefile", "--configfile", "mine.yaml", "-c1", code=1)
    assert 'mine.yaml: "pgaes" is not a setting. Did you mean "pages"?' in done.stdout + done.stderr


def test_it_is_a_snakemake_module(project, expected):
    snakefile = f"""
module figaudit:
    snakefile: "{CHECKOUT}/workflow/Snakefile"
    config: {{"paths": ["in"]}}

use rule * from figaudit as figaudit_*
"""
    project.write(FILES | {"Snakefile": snakefile}).execute(SNAKEMAKE, "--cores", "2", "figaudit_all")
    assert project.results() == expected


def test_the_wheel_carries_the_workflow(project, expected, tmp_path):
    project.execute(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, CHECKOUT)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "site", "zip")
    project.variables["PYTHONPATH"] = str(tmp_path / "site")
    assert str(tmp_path / "site") in project.execute(sys.executable, "-c", "import figaudit; print(figaudit)").stdout
    done = project.write(FILES).figaudit("run", "in")
    assert project.results() == expected
    assert "localrule" not in done.stdout + done.stderr
    assert "localrule" in (project / project.record["logs"] / "snakemake.log").read_text()


@pytest.mark.tesseract
def test_a_sites_profile_and_flags_reach_snakemake_and_each_job_states_its_needs(project):
    project.write({"a.png": heatmap(), "site/config.yaml": "default-resources: {slurm_account: ours}\n"})
    shown = project.figaudit("run", "a.png", "--profile", "site", "--verbose", "--", "--dry-run").stderr
    needs = re.findall(r"resources: (.*)", shown)
    assert len(needs) == 5
    assert all(word in job for job in needs for word in ("mem_mb=", "runtime=", "slurm_account=ours"))
    assert not (project / "results").exists()


def test_a_broken_template_ends_the_run_with_its_line(project):
    project.write(FILES | {"templates/mine.md.j2": "Mine\n{{ missing }}\n"})
    done = project.figaudit("run", "in", "--pages", "none", "--templates", "templates", code=2)
    assert done.stderr.startswith("mine.md.j2:2: ")
    assert len(done.stderr.splitlines()) == 1
