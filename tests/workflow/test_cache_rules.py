"""What a change redoes, through the real workflow. Each test changes one project in place and runs it again."""

import os
import shutil
import sys

import pytest

from tests.project import CHECKOUT, FALSE, TRUE, Project, heatmap, shifted, table

pytestmark = pytest.mark.xdist_group("cache rules")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """It runs on a copy of the code, which the tests may edit."""
    home = tmp_path_factory.mktemp("cache-rules")
    shutil.copytree(CHECKOUT / "workflow", home / "workflow")
    project = Project(home / "project", {"PYTHONPATH": str(home / "workflow")})
    project.write({"a.png": heatmap(), "a.md": TRUE, "a.csv": table(), "b.png": heatmap(shifted(1)), "b.md": FALSE})
    project.write({".own/fixes.csv": "figure,panel,row,column,value\n", ".own/templates/mine.md.j2": "Mine\n"})
    project.write({".own/config.yaml": "corrections: .own/fixes.csv\ntemplates: .own/templates\n"})
    assert redone(project)["extract"] == 2
    return project


def redone(project, *options):
    project.run("--config", ".own/config.yaml", *options, pages="all")
    assert project.record["extracted"] == project.record["computed"]["extract"]
    return {stage: count for stage, count in project.record["computed"].items() if count}


def append(path, text):
    path.write_text(path.read_text() + text)


def test_touching_every_file_redoes_nothing(built):
    before = built.results()
    for path in built.folder.glob("*.*"):
        os.utime(path)
    assert redone(built) == {}
    assert built.record["cached"] == 2
    assert built.results() == before


def test_a_fresh_clone_needs_only_the_cache_whatever_its_shards(built, project):
    shutil.copytree(built.folder, project.folder, ignore=shutil.ignore_patterns("results", "work"), dirs_exist_ok=True)
    project.variables = built.variables
    assert redone(project, "--shards", "2") == {"report": 1}
    assert project.results() == built.results()


def test_a_copied_or_renamed_figure_is_not_read_and_a_removed_one_disappears(built):
    before = built.results()
    built.write({"sub/copy.png": (built / "a.png").read_bytes()})
    (built / "b.png").rename(built / "b.PNG")
    assert redone(built) == {"pages": 2, "report": 1}
    assert {row["figure"] for row in built.rows("data/cells.csv")} == {"a.png", "b.PNG", "sub/copy.png"}
    assert (built / "results/figures/sub/copy.png.md").exists()
    shutil.rmtree(built / "sub")
    (built / "b.PNG").rename(built / "b.png")
    assert redone(built) == {"report": 1}
    assert built.results() == before
    assert not (built / "results/figures/sub").exists()


def test_a_description_redoes_its_own_check(built):
    append(built / "a.md", "Cedar scores 29.8 on Code.\n")
    assert redone(built) == {"validate": 1, "pages": 1, "report": 1}
    assert b"Cedar scores 29.8" in built.results()["data/findings.jsonl"]


def test_an_image_redoes_its_own_figure_even_with_an_old_time(built):
    built.write({"b.png": heatmap(shifted(2))})
    os.utime(built / "b.png", (0, 0))
    assert redone(built) == {"extract": 1, "validate": 1, "summarise": 1, "pages": 1, "report": 1}
    assert "63.9" in {row["value"] for row in built.rows("data/cells.csv")}


def test_a_source_table_redoes_its_own_check(built):
    built.write({"a.csv": table(shifted(3))})
    assert redone(built) == {"validate": 1, "pages": 1, "report": 1}
    assert {row["description"]: row["status"] for row in built.rows("data/descriptions.csv")}["a.csv"] == "contradicted"


def test_a_correction_redoes_its_figures_checks_and_statistics(built):
    append(built / ".own/fixes.csv", "b.png,0,1,1,12.3\n")
    assert redone(built) == {"validate": 1, "summarise": 1, "pages": 1, "report": 1}
    assert {row["description"]: row["status"] for row in built.rows("data/descriptions.csv")}["b.md"] == "consistent"


def test_a_template_redoes_the_report(built):
    append(built / ".own/templates/mine.md.j2", "More\n")
    assert redone(built) == {"report": 1}
    assert b"More" in built.results()["mine.md"]


@pytest.mark.parametrize(
    ("package", "expected"),
    [
        ("verify", {"validate": 3, "report": 1}),
        ("stats", {"summarise": 2, "report": 1}),
        ("extraction", {"extract": 2, "pages": 2, "report": 1}),
    ],
)
def test_code_redoes_its_own_stage(built, package, expected):
    append(built.folder.parent / "workflow/figaudit" / package / "__init__.py", "\n# edited\n")
    assert redone(built) == expected


@pytest.mark.tesseract
def test_another_engine_redoes_every_reading(built):
    append(built / ".own/config.yaml", "reader: {engines: [rapidocr]}\n")
    assert redone(built)["extract"] == 2


def test_damage_to_every_cached_file_is_recomputed(built):
    before = built.results()
    for path in (built / ".figaudit-cache").rglob("*"):
        if path.is_file():
            path.write_bytes(path.read_bytes()[:-9])
    assert redone(built)["extract"] == 2
    assert built.results() == before


def test_a_deleted_report_comes_back_and_a_file_of_the_users_stays(built):
    before = built.results()
    (built / "results/report.md").rename(built / "results/.mine.md")
    assert redone(built) == {"report": 1}
    assert built.results() == before | {".mine.md": before["report.md"]}


def test_help_and_a_check_of_a_cached_figure_load_no_ocr(built):
    built.write({".own/text.md": TRUE})
    for arguments in (["--help"], ["check", "a.png", ".own/text.md", "--config", ".own/config.yaml"]):
        imports = built.execute(sys.executable, "-X", "importtime", "-m", "figaudit", *arguments).stderr
        assert "typer" in imports
        assert not [name for name in ("onnxruntime", "pytesseract", "cv2") if name in imports]
