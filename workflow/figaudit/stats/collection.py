"""The statistics that span figures."""

from collections import Counter
from collections.abc import Iterable

from figaudit.model import Audit, CheckStatus, Json, Status, Verdict
from figaudit.stats.describers import Describers
from figaudit.stats.groups import Groups

_TOTALS = ("inputs", "figures", "failed", "with_contradictions", "corrected", "ignored")


def describe_collection(records: Iterable[tuple[Audit, Json]]) -> Json:
    totals: Counter[str] = Counter()
    cells: Counter[str] = Counter()
    findings: Counter[str] = Counter()
    descriptions: Counter[str] = Counter()
    describers, groups = Describers(), Groups()
    for audit, summary in records:
        totals.update(
            inputs=1,
            figures=audit.figure is not None,
            failed=audit.problem is not None,
            with_contradictions=summary["findings"][Verdict.CONTRADICTED] > 0,
            corrected=summary["corrected"],
            ignored=summary["ignored"],
        )
        cells.update(summary["cells"])
        findings.update(summary["findings"])
        descriptions.update(check.status for check in audit.checks)
        if audit.figure:
            for check in audit.checks:
                describers.add(audit.id, check)
            for index, panel in enumerate(audit.figure.panels):
                groups.add(audit.id, index, panel, summary["panels"][index])
    return {
        "totals": {name: int(totals[name]) for name in _TOTALS}
        | {
            "cells": {status.value: cells[status] for status in Status},
            "findings": {verdict.value: findings[verdict] for verdict in Verdict},
            "descriptions": {status.value: descriptions[status] for status in CheckStatus},
        },
        "describers": describers.leaderboard(),
        "groups": groups.shared(),
    }
