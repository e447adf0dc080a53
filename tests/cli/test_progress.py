import time
from pathlib import Path

from figaudit.cache import Stage
from figaudit.cli import progress
from figaudit.model import Inventory, Source, SourceKind
from figaudit.pipeline.activity import Event, note
from figaudit.pipeline.planning import make_plan
from figaudit.settings import Settings


def test_a_long_run_tells_the_figures_done_and_the_time_left(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(progress, "LOG_SECONDS", 0.01)
    sources = tuple(Source(f"{n}.png", SourceKind.PICTURE, f"{n}.png", f"{n}") for n in range(3))
    plan, _ = make_plan(Settings(cache=tmp_path, cores=1), Inventory(Path(), sources))
    plan.save()

    def finish_one(*stages, until_shown):
        for stage in stages:
            note(plan, plan.jobs_of(stage)[0], Event.DONE)
        shown, deadline = "", time.monotonic() + 60
        while until_shown not in shown:
            assert time.monotonic() < deadline, shown
            time.sleep(0.01)
            shown += capsys.readouterr().err

    with progress.progress_bar(plan, list(plan.jobs.values())):
        finish_one(Stage.EXTRACT, until_shown="Reading: 1 of 3")
        finish_one(Stage.EXTRACT, until_shown="Reading: 2 of 3, about 1 min left.")
        finish_one(Stage.EXTRACT, until_shown="Checking: 0 of 3")
        finish_one(Stage.VALIDATE, Stage.SUMMARISE, Stage.PAGES, until_shown="Checking: 1 of 3")
