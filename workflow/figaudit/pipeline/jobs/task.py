"""What every stage's job is given."""

import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from figaudit.cache import digest_of, key_of, write_atomically
from figaudit.errors import FigauditError, InputError, PassingError, UsageError
from figaudit.model import Json, Source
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


def picture_bytes(plan: Plan, source: Source) -> bytes:
    from figaudit.sources import content_of  # a job that finds everything in the cache does without

    try:
        data = content_of(plan.base, source, plan.settings.limits)
    except OSError as error:
        raise PassingError(f"{error.strerror}.") from None
    if digest_of(data) != source.digest:
        raise PassingError("It changed during the run. Run again.")
    return data
