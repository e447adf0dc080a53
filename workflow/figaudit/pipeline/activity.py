"""A tally of this run's work that jobs on any host add to: one character an item, one file a job."""

from collections import Counter
from enum import StrEnum
from pathlib import Path

from figaudit.cache import Stage
from figaudit.pipeline.plan import Job, Plan

ACTIVITY = "activity"


class Event(StrEnum):
    COMPUTED = "c"
    FAILED = "f"
    DONE = "."  # a file or one of its figures is finished, whether by work or from the cache


def note(plan: Plan, job: Job, event: Event) -> None:
    path = _path(plan, job)
    path.parent.mkdir(exist_ok=True)
    with path.open("a") as stream:
        stream.write(event)


def tally(plan: Plan, stage: Stage) -> Counter[str]:
    return Counter("".join(path.read_text() for path in (plan.work / ACTIVITY).glob(f"{stage}-*")))


def files_done(plan: Plan, job: Job) -> int:
    """Runs ahead where a file has many figures, and stops at the job's count."""
    path = _path(plan, job)
    return min(job.files, path.read_text().count(Event.DONE)) if path.exists() else 0


def _path(plan: Plan, job: Job) -> Path:
    return plan.work / ACTIVITY / f"{job.stage}-{job.name}"
