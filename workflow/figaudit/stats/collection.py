"""The statistics that span figures."""

from collections import Counter

from figaudit.model import Audit, CheckStatus, Json, Status, Verdict
from figaudit.stats.describers import Describers
from figaudit.stats.groups import Groups

_TOTALS = ("inputs", "figures", "failed", "with_contradictions", "corrected", "ignored")


class CollectionStatistics:
    """Totals, the describers' leaderboard and the groups of figures with the same axes, from one figure at a time."""

    def __init__(self) -> None:
        self._totals: Counter[str] = Counter()
        self._cells: Counter[str] = Counter()
        self._findings: Counter[str] = Counter()
        self._descriptions: Counter[str] = Counter()
        self.describers, self._groups = Describers(), Groups()

    def add(self, audit: Audit, summary: Json) -> None:
        self._totals.update(
            inputs=1,
            figures=audit.figure is not None,
            failed=audit.problem is not None,
            with_contradictions=summary["findings"][Verdict.CONTRADICTED] > 0,
            corrected=summary["corrected"],
            ignored=summary["ignored"],
        )
        self._cells.update(summary["cells"])
        self._findings.update(summary["findings"])
        self._descriptions.update(check.status for check in audit.checks)
        if audit.figure:
            for check in audit.checks:
                self.describers.add(audit.id, check)
            for index, panel in enumerate(audit.figure.panels):
                self._groups.add(audit.id, index, panel, summary["panels"][index])

    def summary(self) -> Json:
        totals: Json = {name: int(self._totals[name]) for name in _TOTALS}
        totals["cells"] = {status.value: self._cells[status] for status in Status}
        totals["findings"] = {verdict.value: self._findings[verdict] for verdict in Verdict}
        totals["descriptions"] = {status.value: self._descriptions[status] for status in CheckStatus}
        return {"totals": totals, "describers": self.describers.leaderboard(), "groups": self._groups.shared()}
