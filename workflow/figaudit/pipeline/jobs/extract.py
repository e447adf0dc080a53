"""Read a shard's pictures."""

import os
from collections.abc import Iterator

from figaudit.cache import digest_of
from figaudit.errors import PassingError, UsageError
from figaudit.extraction.engines import engine_versions
from figaudit.model import Json, Source
from figaudit.pipeline.activity import Event
from figaudit.pipeline.jobs.task import Task
from figaudit.pipeline.plan import RETRIES, Plan
from figaudit.pipeline.planning import is_read
from figaudit.pipeline.readings import Readings, require_engines
from figaudit.pipeline.worker import Worker
from figaudit.sources import content_of


def records(task: Task) -> Iterator[Json]:
    plan, settings = task.plan, task.plan.settings
    _check_engines(plan)
    readings = Readings(plan.cache, plan.versions[task.job.stage], settings.reader, settings.limits)
    with Worker(settings.limits) as worker:
        for source in filter(is_read, (Source.from_dict(record["source"]) for record in task.shard())):
            try:
                entry = readings.stored(source.digest) or _read(task, source, readings, worker)
            except Exception as error:
                entry = {"problem": task.excuse(error)}
                task.note(Event.FAILED)
            task.note(Event.DONE)
            yield {"digest": source.digest, **entry}


def picture_bytes(plan: Plan, source: Source) -> bytes:
    try:
        data = content_of(plan.base, source, plan.settings.limits)
    except OSError as error:
        raise PassingError(f"{error.strerror}.") from None
    if digest_of(data) != source.digest:
        raise PassingError("It changed during the run. Run again.")
    return data


def _read(task: Task, source: Source, readings: Readings, worker: Worker) -> Json:
    # The last attempt reads nothing, so that it is sure to end and the report gets what the others finished.
    if task.attempt > RETRIES:
        raise PassingError("It is unfinished: its job was stopped twice. Give rule extract more time or memory.")
    entry = readings.read(picture_bytes(task.plan, source), worker)
    task.note(Event.COMPUTED)
    return entry


def _check_engines(plan: Plan) -> None:
    """Readings are filed under the engines of the host that planned the run."""
    require_engines(plan.settings.reader, plan.missing_engines, strict="SLURM_JOB_ID" in os.environ)
    if (here := engine_versions(plan.settings.reader)) != plan.engines:
        raise UsageError(
            f"This node has the OCR engines {here}, and the run began with {plan.engines}. Install the same on both."
        )
