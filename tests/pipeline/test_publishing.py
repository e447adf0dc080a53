import json

import pytest

from figaudit.errors import UsageError
from figaudit.outputs import MANIFEST
from figaudit.pipeline.publishing import Publication, is_untouched


def publish(out, files):
    return Publication(out).publish((name, text.encode()) for name, text in files.items())


def listing(out):
    return {str(path.relative_to(out)): path.read_text() for path in out.rglob("[!.]*") if path.is_file()}


def test_our_old_files_go_and_other_peoples_stay(project):
    publish(project.folder, {"report.md": "1", "figures/a/page.md": "a", "figures/b/page.md": "b"})
    project.write({"notes.md": "mine", "figures/a/sketch.md": "mine"})
    publish(project.folder, {"report.md": "2"})
    assert listing(project.folder) == {"report.md": "2", "notes.md": "mine", "figures/a/sketch.md": "mine"}
    assert not (project / "figures/b").exists()


@pytest.mark.parametrize("name", ["report.md", "run.json", "data"])
def test_a_file_in_the_way_stops_the_run_before_anything_changes(project, name):
    project.write({name: "mine"})
    with pytest.raises(UsageError, match=f"{name}.*did not write this"):
        publish(project.folder, {"benchmark.md": "1", "report.md": "1", "data/cells.csv": "1"})
    assert [path.name for path in project.folder.iterdir()] == [name]


def test_an_edited_review_stays_where_it_is_run_after_run(project):
    publish(project.folder, {"review.csv": "1"})
    project.write({"review.csv": "filled in"})
    for content in "123":
        publish(project.folder, {"review.csv": content})
        assert listing(project.folder) == {"review.csv": "filled in", "review.new.csv": content}
    (project / "review.csv").unlink()
    publish(project.folder, {"review.csv": "4"})
    assert listing(project.folder) == {"review.csv": "4"}


def test_edits_to_other_files_are_set_aside_or_left(project):
    publish(project.folder, {"report.md": "1", "gone.md": "1"})
    project.write({"report.md": "edited", "gone.md": "edited"})
    publish(project.folder, {"report.md": "2"})
    assert listing(project.folder) == {"report.md": "2", "report.edited-1.md": "edited", "gone.md": "edited"}


def test_a_failure_while_files_are_made_leaves_the_last_report(project):
    def files():
        yield "report.md", b"2"
        raise UsageError

    stamps = publish(project.folder, {"report.md": "1"})
    with pytest.raises(UsageError):
        Publication(project.folder).publish(files())
    assert is_untouched(project.folder, stamps)
    assert listing(project.folder) == {"report.md": "1"}


def test_a_manifest_has_no_say_outside_its_folder(project):
    publish(project.folder, {"victim": "1"})
    digests = json.loads((project / MANIFEST).read_text())["files"]["victim"]
    project.write({f"out/{MANIFEST}": json.dumps({"files": {"../victim": digests, str(project / "victim"): digests}})})
    publish(project / "out", {})
    assert (project / "victim").exists()
