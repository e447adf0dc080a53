import os
import time

import pytest

from figaudit.cache import Cache, Stage, key_of
from figaudit.pipeline.locking import locked
from figaudit.pipeline.upkeep import items_of, prune


@pytest.fixture
def cache(project):
    cache = Cache(project.folder)
    for stage, days in ((Stage.EXTRACT, 40), (Stage.VALIDATE, 10), (Stage.PAGES, 1)):
        cache.put(stage, key_of(stage), bytes(400_000))
        os.utime(cache.entries(stage)[0], (time.time() - days * 86_400,) * 2)
    return cache


@pytest.mark.parametrize(
    ("days", "megabytes", "left"),
    [(30, None, ["validate", "pages"]), (0, None, []), (None, 0.9, ["extract", "pages"]), (None, 0.5, ["extract"])],
)
def test_age_takes_any_entry_and_size_takes_readings_last(cache, days, megabytes, left):
    prune(cache, days, megabytes)
    assert [item.part for item in items_of(cache)] == left


def test_using_an_entry_keeps_it(cache):
    cache.get(Stage.EXTRACT, key_of(Stage.EXTRACT))
    assert prune(cache, 30, None) == []


def test_other_peoples_files_and_a_running_workflow_are_left(cache, project):
    kept = {"extract/ab/notes.txt": "", "work/thesis/plan.json": "", f"work/{'a' * 16}/plan.json": ""}
    project.write(kept | {f"work/{'b' * 16}/plan.json": ""})
    with locked(project / "work" / ("a" * 16), on_wait=pytest.fail):
        prune(cache, 0, None)
    assert all((project / name).exists() for name in kept)
    assert not (project / "work" / ("b" * 16)).exists()
