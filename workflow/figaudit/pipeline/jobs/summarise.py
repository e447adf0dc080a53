"""Work out the statistics of a shard's figures."""

import json
from collections.abc import Iterator

from figaudit.model import Audit, Json
from figaudit.pipeline.jobs.failure import broken
from figaudit.pipeline.jobs.task import Task
from figaudit.stats import count_audit, summarise_figure


def records(task: Task) -> Iterator[Json]:
    for record in task.inputs():
        try:
            yield _summarised(task, record)
        except Exception as error:
            yield _summarised(task, broken(record, task.excuse(error)))


def _summarised(task: Task, record: Json) -> Json:
    """Statistics are filed under the figure alone, so neither a new text nor a new name redoes them."""
    audit = Audit.from_dict(record["audit"])
    stored = task.cached(
        task.key(record["audit"]["figure"]), lambda: json.dumps(summarise_figure(audit.figure)).encode()
    )
    return record | {"summary": count_audit(audit) | json.loads(stored)}
