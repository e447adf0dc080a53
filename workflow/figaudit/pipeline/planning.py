"""Turn the inputs into shards, and the shards into jobs."""

import math
import os
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from figaudit.cache import Stage, key_of
from figaudit.corrections import assign, read_corrections
from figaudit.errors import UsageError
from figaudit.extraction.engines import engine_versions, missing_engines
from figaudit.gate.baseline import read_baseline
from figaudit.model import Inventory, Json, Source, SourceKind
from figaudit.outputs import CELLS
from figaudit.pipeline.plan import Job, Plan
from figaudit.pipeline.readings import require_engines
from figaudit.pipeline.versions import contents, reader_version, stage_version
from figaudit.settings import Settings

# Enough files that starting a job on a cluster costs under 5% of it.
SHARD_FILES = 250
# Below this, a job's start costs more than a second core saves.
FEWEST_SHARD_FILES = 2
# The report reads all shards side by side, and 256 open files is the least that systems allow.
MOST_SHARDS = 200
# 80 bits: no two jobs will share them, and a log stays legible.
NAME_LENGTH = 20

Shards = dict[str, list[Json]]


def make_plan(settings: Settings, inventory: Inventory) -> tuple[Plan, Shards]:
    """The plan, and the sources of each shard that it names. Nothing is written."""
    _check(settings, inventory)
    reading = any(map(is_read, inventory.sources))
    engines = engine_versions(settings.reader) if reading else {}
    missing = tuple(missing_engines(settings.reader)) if reading else ()
    require_engines(settings.reader, missing, strict=settings.gated or bool(settings.profile))

    corrections = assign(read_corrections(settings.corrections), inventory.sources) if settings.corrections else {}
    versions = _versions(settings, engines)
    shards: Shards = {}
    jobs: dict[str, Job] = {}
    last_jobs = []
    for sources in _divide(inventory.sources, settings):
        records = [{"source": source.to_dict(), "corrections": corrections.get(source.id, [])} for source in sources]
        shards[shard := _name(records)] = records
        chain = _shard_jobs(shard, sources, versions)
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


def is_read(source: Source) -> bool:
    return source.kind is SourceKind.PICTURE and not source.problem


def cores_of(settings: Settings) -> int:
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return settings.cores or available or 1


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


def _versions(settings: Settings, engines: Mapping[str, str]) -> dict[Stage, str]:
    reader = reader_version(engines, settings.limits)
    shown = settings.model_dump(include={"pages", "reader", "consistent_coverage"})
    templates = contents(settings.templates)
    # A report of the user's own leaves the figures' pages alone. An override or a part may not.
    page_templates = templates if any(name.startswith(("_", "figure.")) for name in templates) else {}
    gate = settings.model_dump(include={"fail_on", "min_coverage", "baseline"}), contents(settings.baseline)
    earlier = contents(settings.compare and settings.compare / "data")
    return {
        Stage.EXTRACT: reader,
        Stage.VALIDATE: stage_version(Stage.VALIDATE, settings.consistent_coverage, settings.limits.model_dump()),
        Stage.SUMMARISE: stage_version(Stage.SUMMARISE),
        Stage.PAGES: stage_version(Stage.PAGES, reader, shown, page_templates),
        Stage.REPORT: stage_version(Stage.REPORT, templates, gate, earlier),
    }


def _divide(sources: Sequence[Source], settings: Settings) -> list[list[Source]]:
    """Copies of one file share a shard, so it is read once."""
    units = sorted({source.digest or key_of(source.id) for source in sources})
    # A power of two changes seldom as a collection grows.
    needed = min(MOST_SHARDS, 2 ** max(0, math.ceil(math.log2(len(units) / SHARD_FILES))))
    busy = 1 if settings.profile else min(cores_of(settings), math.ceil(len(units) / FEWEST_SHARD_FILES))
    count = settings.shards or max(needed, busy)
    # Among many files chance evens the shards out, and a new file disturbs only its own. A few must be dealt in turn.
    number = {unit: int(unit, 16) if needed > 1 else turn for turn, unit in enumerate(units)}
    shards: list[list[Source]] = [[] for _ in range(min(count, len(units)))]
    for source in sources:
        shards[number[source.digest or key_of(source.id)] % len(shards)].append(source)
    return [shard for shard in shards if shard]


def _shard_jobs(shard: str, sources: Sequence[Source], versions: Mapping[Stage, str]) -> list[Job]:
    jobs = []
    if pictures := sorted(source.digest for source in sources if is_read(source)):
        name = _name(versions[Stage.EXTRACT], pictures)
        jobs.append(Job(stage=Stage.EXTRACT, name=name, shard=shard, files=len(pictures)))
    for stage in (Stage.VALIDATE, Stage.SUMMARISE, Stage.PAGES):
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
