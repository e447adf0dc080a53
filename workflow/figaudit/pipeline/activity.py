"""A tally of this run's work that jobs on any host add to: one character an item, one file a job."""

from collections import Counter
from enum import StrEnum

from figaudit.cache import Stage
from figaudit.pipeline.plan import Job, Plan

ACTIVITY = "activity"


class Event(StrEnum):
    COMPUTED = "c"
    FAILED = "f"
    DONE = "."  # one of the job's files is finished, whether by work or from the cache


def note(plan: Plan, job: Job, event: Event) -> None:
    path = plan.work / ACTIVITY / f"{job.stage}-{job.name}"
    path.parent.mkdir(exist_ok=True)
    with path.open("a") as stream:
        stream.write(event)


def tally(plan: Plan, stage: Stage) -> Counter[str]:
    return Counter("".join(path.read_text() for path in (plan.work / ACTIVITY).glob(f"{stage}-*")))
