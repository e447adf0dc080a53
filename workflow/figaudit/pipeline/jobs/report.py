"""Gather all shards into the output folder. The one record it leaves is what the gate reads."""

import heapq
from collections.abc import Iterator, Sequence

from figaudit import __version__
from figaudit.gate.baseline import Baseline, read_baseline
from figaudit.gate.decision import Gatekeeper
from figaudit.gate.junit import junit_xml
from figaudit.gate.sarif import sarif_json
from figaudit.model import Audit, Json
from figaudit.pipeline.activity import Event
from figaudit.pipeline.jobs.pages import context_of, files_of
from figaudit.pipeline.jobs.task import Task
from figaudit.pipeline.plan import Plan
from figaudit.pipeline.publishing import Publication
from figaudit.pipeline.records import read_records
from figaudit.report import CollectionReport
from figaudit.stats.collection import CollectionStatistics


def records(task: Task) -> Iterator[Json]:
    plan = task.plan
    baseline = read_baseline(plan.settings.baseline) if plan.settings.baseline else None
    notices = list(_baseline_notices(plan, baseline)) if baseline else []
    gatekeeper, publication = Gatekeeper(plan.settings, baseline), Publication(plan.settings.out)
    statistics = CollectionStatistics()
    stamps = publication.publish(_files(plan, gatekeeper, statistics, notices))
    task.note(Event.COMPUTED)
    decision = gatekeeper.decision()
    yield {
        "files": stamps,
        "alerts": [alert.to_dict() for alert in decision.alerts],
        "counts": decision.counts,
        "error_rates": {row["author"]: row["error_rate"] for row in statistics.describers.leaderboard()},
        "notices": [*notices, *publication.notices, *decision.warnings],
    }


def _files(
    plan: Plan, gatekeeper: Gatekeeper, statistics: CollectionStatistics, notices: Sequence[str]
) -> Iterator[tuple[str, bytes]]:
    """Each figure is loaded once and let go, in an order that does not depend on the shards."""
    report = CollectionReport(context_of(plan))
    shards = map(read_records, plan.inputs(plan.report))
    for record in heapq.merge(*shards, key=lambda record: record["source"]["id"]):
        audit = Audit.from_dict(record["audit"])
        gatekeeper.add(audit)
        statistics.add(audit, record["summary"])
        report.add(audit, record["summary"])
        yield from files_of(plan, record)
    yield from report.files(statistics.summary(), notices)
    decision = gatekeeper.decision()
    yield "ci/junit.xml", junit_xml(decision, plan.base, plan.root)
    yield "ci/findings.sarif", sarif_json(decision, plan.base, plan.root)


def _baseline_notices(plan: Plan, baseline: Baseline) -> Iterator[str]:
    if others := sorted(baseline.checkers - {__version__}):
        yield f"The baseline was made by checker version {others[0]} and this is {__version__}, so verdicts may differ."
    if plan.settings.baseline and plan.settings.baseline.is_relative_to(plan.settings.out / "data"):
        yield "The baseline is in the output folder, so this run replaced it. Keep a copy elsewhere."
