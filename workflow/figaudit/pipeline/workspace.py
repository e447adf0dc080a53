"""Get the work folder ready, so that the outputs Snakemake finds there are exactly those that may be reused."""

import shutil
from collections.abc import Iterator

from figaudit.cache import Stage
from figaudit.pipeline.activity import ACTIVITY
from figaudit.pipeline.plan import Job, Plan
from figaudit.pipeline.planning import Shards
from figaudit.pipeline.publishing import is_untouched
from figaudit.pipeline.records import is_intact, read_records, write_records

LOGS = "logs"


def prepare(plan: Plan, shards: Shards) -> list[Job]:
    """Returns the jobs that have to run."""
    due = list(_due(plan, plan.report))
    kept = set(map(plan.output, set(plan.jobs.values()).difference(due)))
    for stage in Stage:
        for path in set((plan.work / stage).glob("*")) - kept:
            path.unlink(missing_ok=True)
    for folder in ("discover", ACTIVITY, LOGS):
        shutil.rmtree(plan.work / folder, ignore_errors=True)
    for shard, job in {job.shard: job for job in due if job.shard}.items():
        write_records(plan.shard_list(job), shards[shard])
    plan.save()
    return due


def _due(plan: Plan, job: Job) -> Iterator[Job]:
    """Only an output that is about to be read is searched for damage, which keeps an idle run short."""
    if _is_final(plan, job) and is_intact(plan.output(job)) and (job is not plan.report or _is_published(plan)):
        return
    for name in job.after:
        yield from _due(plan, plan.jobs[name])
    yield job


def _is_final(plan: Plan, job: Job) -> bool:
    if not plan.output(job).exists() or plan.provisional_mark(job).exists():
        return False
    return all(_is_final(plan, plan.jobs[name]) for name in job.after)


def _is_published(plan: Plan) -> bool:
    (receipt,) = read_records(plan.output(plan.report))
    return is_untouched(plan.settings.out, receipt["files"])
