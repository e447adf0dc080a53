"""Turn the inputs and the settings into jobs."""

import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from figaudit.cache import Stage, key_of
from figaudit.corrections import assign, read_corrections
from figaudit.errors import UsageError
from figaudit.extraction.engines import engine_versions, missing_engines
from figaudit.gate.baseline import read_baseline
from figaudit.model import Inventory, Json, Source
from figaudit.outputs import CELLS
from figaudit.pipeline.plan import Job, Plan
from figaudit.pipeline.readings import require_engines
from figaudit.pipeline.sharding import divide
from figaudit.pipeline.versions import stage_versions
from figaudit.settings import Pages, Settings

# 80 bits: no two jobs will share them, and a log stays legible.
NAME_LENGTH = 20

Shards = dict[str, list[Json]]


def make_plan(settings: Settings, inventory: Inventory) -> tuple[Plan, Shards]:
    """The plan, and the sources of each shard that it names. Nothing is written."""
    _check(settings, inventory)
    reading = any(source.needs_reader for source in inventory.sources)
    engines = engine_versions(settings.reader) if reading else {}
    missing = tuple(missing_engines(settings.reader)) if reading else ()
    require_engines(settings.reader, missing, strict=settings.gated or bool(settings.profile))

    corrections = assign(read_corrections(settings.corrections), inventory.sources) if settings.corrections else {}
    versions = stage_versions(settings, engines)
    shards: Shards = {}
    jobs: dict[str, Job] = {}
    last_jobs = []
    for sources in divide(inventory.sources, settings):
        records = [{"source": source.to_dict(), "corrections": corrections.get(source.id, [])} for source in sources]
        shards[shard := _name(records)] = records
        chain = _shard_jobs(shard, sources, versions, settings.pages)
        jobs |= {job.name: job for job in chain}
        last_jobs.append(chain[-1].name)

    report = _name(versions[Stage.REPORT], last_jobs, inventory.skipped, inventory.base, Path.cwd())
    jobs[report] = Job(stage=Stage.REPORT, name=report, after=tuple(last_jobs))
    plan = Plan(
        settings=_absolute(settings),
        cwd=Path.cwd(),
        base=inventory.base.absolute(),
        started=time.time(),
        skipped=inventory.skipped,
        engines=engines,
        missing_engines=missing,
        versions=versions,
        jobs=jobs,
    )
    return plan, shards


def _check(settings: Settings, inventory: Inventory) -> None:
    """Refuse now what would otherwise fail after hours of reading."""
    if not inventory.sources:
        paths = ", ".join(map(str, settings.paths))
        raise UsageError(f"{paths}: no figure, table or description was found. --dry-run lists what was skipped.")
    if settings.out.exists() and not settings.out.is_dir():
        raise UsageError(f"{settings.out}: this is a file, and --out needs a folder.")
    if settings.templates:
        from figaudit.report.rendering import users_reports

        users_reports(settings.templates)
    if settings.compare and not (settings.compare / CELLS).is_file():
        raise UsageError(f"{settings.compare}: --compare needs an earlier run's folder, with {CELLS} in it.")
    if settings.baseline:
        read_baseline(settings.baseline)


def _shard_jobs(shard: str, sources: Sequence[Source], versions: Mapping[Stage, str], pages: Pages) -> list[Job]:
    jobs = []
    if pictures := sorted(source.digest for source in sources if source.needs_reader):
        name = _name(versions[Stage.EXTRACT], pictures)
        jobs.append(Job(stage=Stage.EXTRACT, name=name, shard=shard, files=len(pictures)))
    drawing = [] if pages is Pages.NONE else [Stage.PAGES]
    for stage in (Stage.VALIDATE, Stage.SUMMARISE, *drawing):
        after = tuple(job.name for job in jobs[-1:])
        name = _name(versions[stage], shard, after)
        jobs.append(Job(stage=stage, name=name, after=after, shard=shard, files=len(sources)))
    return jobs


def _name(*inputs: object) -> str:
    return key_of(inputs)[:NAME_LENGTH]


def _absolute(settings: Settings) -> Settings:
    paths = {name: value.absolute() for name, value in settings if isinstance(value, Path)}
    models = settings.reader.models and settings.reader.models.absolute()
    return settings.model_copy(update=paths | {"reader": settings.reader.model_copy(update={"models": models})})
