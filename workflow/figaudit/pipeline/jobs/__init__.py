"""One module a stage. Each turns its job's input records into output records."""

import importlib

from figaudit.pipeline.jobs.task import Task
from figaudit.pipeline.records import write_records


def run_job(task: Task) -> None:
    # Importing only this stage spares a job the others' libraries.
    stage = importlib.import_module(f"{__name__}.{task.job.stage}")
    write_records(task.plan.output(task.job), stage.records(task))
