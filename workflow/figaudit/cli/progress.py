"""One progress bar for a long run: figures done, and time left."""

import contextlib
import sys
import threading
from collections.abc import Iterator, Sequence

from figaudit.cache import Stage
from figaudit.cli.console import say
from figaudit.pipeline.activity import files_done
from figaudit.pipeline.plan import Job, Plan

REFRESH_SECONDS = 0.5
# A log has no bar to redraw, so it gets a line now and then.
LOG_SECONDS = 30
# Figures differ a lot in cost, so the time left comes from a long stretch.
PACE_SECONDS = 300
PHASES = {"Reading": {Stage.EXTRACT}, "Checking": {Stage.VALIDATE, Stage.SUMMARISE, Stage.PAGES}}


@contextlib.contextmanager
def progress_bar(plan: Plan, due: Sequence[Job]) -> Iterator[None]:
    finished = threading.Event()
    thread = threading.Thread(target=_show, args=(plan, due, finished), daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


def _show(plan: Plan, due: Sequence[Job], finished: threading.Event) -> None:
    pause = REFRESH_SECONDS if sys.stderr.isatty() else LOG_SECONDS
    phases = {title: jobs for title, stages in PHASES.items() if (jobs := [job for job in due if job.stage in stages])}
    if not phases or finished.wait(pause):
        return
    from rich import progress as rich
    from rich.console import Console

    columns = "{task.description}", rich.BarColumn(), rich.MofNCompleteColumn(), rich.TimeRemainingColumn(), "left"
    bar = rich.Progress(*columns, console=Console(stderr=True), transient=True, speed_estimate_period=PACE_SECONDS)
    with bar if sys.stderr.isatty() else contextlib.nullcontext():
        for title, jobs in phases.items():
            total = sum({job.shard: job.files for job in jobs}.values())
            task = bar.add_task(title, total=total)
            while (done := int(total * _share_done(plan, jobs))) < total:
                bar.update(task, completed=done)
                if not sys.stderr.isatty():
                    say(_log_line(title, done, total, bar.tasks[0].time_remaining), sys.stderr)
                if finished.wait(pause):
                    return
            bar.remove_task(task)


def _share_done(plan: Plan, jobs: Sequence[Job]) -> float:
    return sum(files_done(plan, job) for job in jobs) / sum(job.files for job in jobs)


def _log_line(title: str, done: int, total: int, seconds_left: float | None) -> str:
    left = f", about {max(1, round(seconds_left / 60))} min left" if seconds_left else ""
    return f"{title}: {done:,} of {total:,}{left}."
