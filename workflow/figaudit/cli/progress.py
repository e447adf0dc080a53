"""One progress bar for a long run: figures done, and time left."""

import contextlib
import sys
import threading
from collections.abc import Iterator, Sequence

from figaudit.cache import Stage
from figaudit.cli.console import say
from figaudit.pipeline.activity import Event, tally
from figaudit.pipeline.plan import Job, Plan

REFRESH_SECONDS = 0.5
# A log has no bar to redraw, so it gets a line now and then.
LOG_SECONDS = 30
# Figures differ a lot in cost, so the time left comes from a long stretch.
PACE_SECONDS = 300
TITLES = {Stage.EXTRACT: "Reading", Stage.PAGES: "Checking and reporting"}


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
    totals = {stage: total for stage in TITLES if (total := sum(job.files for job in due if job.stage is stage))}
    if not totals or finished.wait(pause):
        return
    from rich import progress as rich
    from rich.console import Console

    columns = "{task.description}", rich.BarColumn(), rich.MofNCompleteColumn(), rich.TimeRemainingColumn(), "left"
    bar = rich.Progress(*columns, console=Console(stderr=True), transient=True, speed_estimate_period=PACE_SECONDS)
    with bar if sys.stderr.isatty() else contextlib.nullcontext():
        for stage, total in totals.items():
            task = bar.add_task(TITLES[stage], total=total)
            while (done := tally(plan, stage)[Event.DONE]) < total:
                bar.update(task, completed=done)
                if not sys.stderr.isatty():
                    say(_log_line(TITLES[stage], done, total, bar.tasks[0].time_remaining), sys.stderr)
                if finished.wait(pause):
                    return
            bar.remove_task(task)


def _log_line(title: str, done: int, total: int, seconds_left: float | None) -> str:
    left = f", about {max(1, round(seconds_left / 60))} min left" if seconds_left else ""
    return f"{title}: {done:,} of {total:,}{left}."
