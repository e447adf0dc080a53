"""One module a stage. Each turns its job's input records into output records."""

import importlib
from collections.abc import Iterator

from figaudit.model import Json
from figaudit.pipeline.activity import Event
from figaudit.pipeline.jobs.task import Task
from figaudit.pipeline.records import write_records


def run_job(task: Task) -> None:
    write_records(task.plan.output(task.job), _records(task))


def _records(task: Task) -> Iterator[Json]:
    # Importing only this stage spares a job the others' libraries.
    for record in importlib.import_module(f"{__name__}.{task.job.stage}").records(task):
        task.note(Event.DONE)
        yield record
