"""The jobs of one run, and where their files are."""

from __future__ import annotations

from pathlib import Path

from pydantic import BaseModel

from figaudit.cache import Cache, Stage, key_of, write_atomically
from figaudit.model import Skipped
from figaudit.settings import Engine, Settings

WORK = "work"
# A stopped shard is tried again once. A last attempt then only collects what those two finished.
RETRIES = 2


class Job(BaseModel, frozen=True):
    """`name` is a digest of all that the output depends on, so an output that exists is never stale."""

    stage: Stage
    name: str
    after: tuple[str, ...] = ()
    shard: str | None = None
    files: int = 0


class Plan(BaseModel, frozen=True):
    """Jobs run in other folders and on other hosts, so every path here is absolute."""

    settings: Settings
    cwd: Path
    base: Path
    started: float
    skipped: tuple[Skipped, ...]
    engines: dict[str, str]
    missing_engines: tuple[Engine, ...]
    versions: dict[Stage, str]
    jobs: dict[str, Job]

    @property
    def cache(self) -> Cache:
        return Cache(self.settings.cache)

    @property
    def work(self) -> Path:
        return work_folder(self.settings)

    @property
    def root(self) -> Path:
        """What CI takes paths to be relative to: the repository that holds the inputs, or else the working folder."""
        return next((folder for folder in (self.base, *self.base.parents) if (folder / ".git").exists()), self.cwd)

    @property
    def report(self) -> Job:
        return self.jobs_of(Stage.REPORT)[0]

    def jobs_of(self, stage: Stage) -> list[Job]:
        return [job for job in self.jobs.values() if job.stage is stage]

    def output(self, job: Job) -> Path:
        return self.work / job.stage / f"{job.name}.jsonl.gz"

    def inputs(self, job: Job) -> list[Path]:
        return [self.output(self.jobs[name]) for name in job.after]

    def provisional_mark(self, job: Job) -> Path:
        """Where this exists, the output holds a passing failure and serves this run only."""
        return self.output(job).with_suffix(".provisional")

    def shard_list(self, job: Job) -> Path:
        return self.work / "discover" / f"{job.shard}.jsonl.gz"

    def save(self) -> None:
        write_atomically(self.work / "plan.json", self.model_dump_json().encode())

    @classmethod
    def load(cls, work: Path) -> Plan:
        return cls.model_validate_json((work / "plan.json").read_bytes())


def work_folder(settings: Settings) -> Path:
    """Each output folder has its own, so runs that share a cache stay out of each other's way."""
    return settings.cache.resolve() / WORK / key_of(settings.out.resolve())[:16]
