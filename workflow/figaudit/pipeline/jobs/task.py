"""What every stage's job is given."""

import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from figaudit.cache import key_of, write_atomically
from figaudit.errors import FigauditError, InputError, UsageError
from figaudit.model import Audit, Basis, Check, CheckStatus, Description, Json
from figaudit.pipeline.activity import Event, note
from figaudit.pipeline.plan import Job, Plan
from figaudit.pipeline.records import read_records


@dataclass(frozen=True, slots=True)
class Task:
    plan: Plan
    job: Job
    attempt: int = 1

    def inputs(self) -> Iterator[Json]:
        for path in self.plan.inputs(self.job):
            yield from read_records(path)

    def shard(self) -> Iterator[Json]:
        return read_records(self.plan.shard_list(self.job))

    def note(self, event: Event) -> None:
        note(self.plan, self.job, event)

    def key(self, *inputs: object) -> str:
        return key_of(self.plan.versions[self.job.stage], inputs)

    def cached(self, key: str, compute: Callable[[], bytes]) -> bytes:
        content = self.plan.cache.get(self.job.stage, key)
        if content is None:
            self.plan.cache.put(self.job.stage, key, content := compute())
            self.note(Event.COMPUTED)
        return content

    def excuse(self, error: Exception) -> str:
        """The cause to show in one file's row. An error that concerns the whole run is raised again."""
        if isinstance(error, UsageError | OSError):
            raise error
        if not isinstance(error, InputError):
            write_atomically(self.plan.provisional_mark(self.job), b"")
        if isinstance(error, FigauditError):
            return str(error)
        traceback.print_exception(error)
        return f"figaudit failed on it in the {self.job.stage} stage with {error!r}."


def failed(audit: Audit, descriptions: tuple[Description, ...], problem: str) -> Audit:
    """Its descriptions stay listed, as unchecked."""
    checks = tuple(
        Check(text, (), Basis.of(audit.kind), CheckStatus.UNCHECKED, remark=problem) for text in descriptions
    )
    return replace(audit, figure=None, checks=checks, problem=problem)


def broken(record: Json, cause: str) -> Json:
    """The record of a figure on which a later stage failed."""
    audit = Audit.from_dict(record["audit"])
    descriptions = tuple(check.description for check in audit.checks)
    return record | {"audit": failed(audit, descriptions, f"{audit.path}: {cause}").to_dict()}
