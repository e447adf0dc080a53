"""Gather all shards into the output folder. The one record it leaves is what the gate reads."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from figaudit import __version__
from figaudit.gate.baseline import Baseline, read_baseline
from figaudit.gate.decision import decide
from figaudit.gate.junit import junit_xml
from figaudit.gate.sarif import sarif_json
from figaudit.model import Audit, Json
from figaudit.pipeline.activity import Event
from figaudit.pipeline.jobs.pages import context_of, files_of
from figaudit.pipeline.jobs.task import Task
from figaudit.pipeline.plan import Plan
from figaudit.pipeline.publishing import Publication
from figaudit.pipeline.records import read_records
from figaudit.report import collection_files
from figaudit.stats import summarise_collection

# So many figures fit in a few hundred MB. More are read from disk again for each pass.
HELD_FIGURES = 2000


@dataclass(frozen=True, slots=True)
class Collection:
    """Every figure with its statistics, in an order that does not depend on the shards."""

    plan: Plan

    def __iter__(self) -> Iterator[tuple[Audit, Json]]:
        shards = map(read_records, self.plan.inputs(self.plan.report))
        for record in heapq.merge(*shards, key=lambda record: record["source"]["id"]):
            yield Audit.from_dict(record["audit"]), record["summary"]


def records(task: Task) -> Iterator[Json]:
    plan, collection = task.plan, Collection(task.plan)
    few = sum(plan.jobs[name].files for name in task.job.after) <= HELD_FIGURES
    figures: Iterable[tuple[Audit, Json]] = list(collection) if few else collection
    baseline = read_baseline(plan.settings.baseline) if plan.settings.baseline else None
    decision = decide((audit for audit, _ in figures), plan.settings, baseline)
    notices = tuple(_baseline_notices(plan, baseline)) if baseline else ()

    def files() -> Iterator[tuple[str, bytes]]:
        yield from collection_files(figures, summarise_collection(figures), replace(context_of(plan), notices=notices))
        yield "ci/junit.xml", junit_xml(decision, plan.base, plan.root)
        yield "ci/findings.sarif", sarif_json(decision, plan.base, plan.root)
        for record in task.inputs():
            yield from files_of(plan, record)

    publication = Publication(plan.settings.out)
    stamps = publication.publish(files())
    task.note(Event.COMPUTED)
    yield {
        "files": stamps,
        "alerts": [alert.to_dict() for alert in decision.alerts],
        "counts": decision.counts,
        "notices": [*notices, *publication.notices, *decision.warnings],
    }


def _baseline_notices(plan: Plan, baseline: Baseline) -> Iterator[str]:
    if others := sorted(baseline.checkers - {__version__}):
        yield f"The baseline was made by checker version {others[0]} and this is {__version__}, so verdicts may differ."
    if plan.settings.baseline and plan.settings.baseline.is_relative_to(plan.settings.out / "data"):
        yield "The baseline is in the output folder, so this run replaced it. Keep a copy elsewhere."
