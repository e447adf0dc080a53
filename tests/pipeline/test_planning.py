from pathlib import Path

import pytest

from figaudit.cache import Stage, key_of
from figaudit.model import Inventory, Source, SourceKind
from figaudit.pipeline.planning import make_plan
from figaudit.pipeline.sharding import divide
from figaudit.settings import Settings


def sources_of(contents):
    return tuple(Source(f"{n}.png", SourceKind.PICTURE, f"{n}.png", key_of(it)) for n, it in enumerate(contents))


def plan_for(contents, **settings):
    return make_plan(Settings(**settings), Inventory(Path(), sources_of(contents)))[0]


@pytest.mark.parametrize(
    ("contents", "settings", "sizes"),
    [
        (range(2), {"cores": 8}, [2]),
        (range(9), {"cores": 2}, [5, 4]),
        (range(9), {"cores": 2, "shards": 3}, [3, 3, 3]),
        (range(2), {"shards": 50}, [1, 1]),
        ([0, 0, 0, 0, 0], {"shards": 2}, [5]),
    ],
)
def test_a_few_files_are_dealt_evenly_and_copies_stay_together(contents, settings, sizes):
    assert [job.files for job in plan_for(contents, **settings).jobs_of(Stage.EXTRACT)] == sizes


def test_in_a_large_collection_a_new_file_disturbs_one_shard():
    before, after = plan_for(range(1500), cores=2), plan_for(range(1501), cores=2)
    assert len(before.jobs_of(Stage.EXTRACT)) == 8
    assert [job.stage for name, job in after.jobs.items() if name not in before.jobs] == list(Stage)


@pytest.mark.parametrize(
    ("files", "settings", "shards"),
    [
        (1000, {"cores": 2}, 4),
        (10_000, {"cores": 2}, 16),
        (10_000, {"cores": 12}, 24),
        (10_000, {"profile": "slurm"}, 64),
    ],
)
def test_local_jobs_grow_slower_than_the_input_and_cluster_jobs_stay_short(files, settings, shards):
    assert len(divide(sources_of(range(files)), Settings(**settings))) == shards


def test_no_job_draws_pages_that_nobody_asked_for():
    assert not plan_for(range(2), pages="none").jobs_of(Stage.PAGES)
