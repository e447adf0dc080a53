"""Work out the statistics of a shard's figures."""

import json
from collections.abc import Iterator

from figaudit.model import Audit, Json
from figaudit.pipeline.jobs.task import Task, broken
from figaudit.stats import summarise


def records(task: Task) -> Iterator[Json]:
    for record in task.inputs():
        try:
            yield summarised(task, record)
        except Exception as error:
            yield summarised(task, broken(record, task.excuse(error)))


def summarised(task: Task, record: Json) -> Json:
    def compute() -> bytes:
        return json.dumps(summarise(Audit.from_dict(record["audit"]))).encode()

    return record | {"summary": json.loads(task.cached(task.key(record["audit"]), compute))}
