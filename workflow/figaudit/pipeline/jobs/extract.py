"""Read a shard's pictures."""

import os
from collections.abc import Iterator

from figaudit.errors import PassingError, UsageError
from figaudit.extraction.engines import engine_versions
from figaudit.model import Json, Source
from figaudit.pipeline.activity import Event
from figaudit.pipeline.jobs.task import Task, picture_bytes
from figaudit.pipeline.plan import RETRIES, Plan
from figaudit.pipeline.readings import Readings, require_engines
from figaudit.pipeline.worker import Worker


def records(task: Task) -> Iterator[Json]:
    plan, settings = task.plan, task.plan.settings
    _check_engines(plan)
    readings = Readings(plan.cache, plan.versions[task.job.stage], settings.reader, settings.limits)
    with Worker(settings.limits) as worker:
        for source in (Source.from_dict(record["source"]) for record in task.shard()):
            if not source.needs_reader:
                continue
            try:
                entry = readings.stored(source.digest) or _read(task, source, readings, worker)
            except Exception as error:
                entry = {"problem": task.excuse(error)}
                task.note(Event.FAILED)
            yield {"digest": source.digest, **entry}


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
