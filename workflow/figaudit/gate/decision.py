"""Decide whether a run passes."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from figaudit.gate.alerts import Alert, Rule
from figaudit.gate.baseline import Baseline, Comparison
from figaudit.model import Address, Audit, Basis, Check, CheckStatus, Figure, Finding, Form, Place, Verdict
from figaudit.prose import shorten
from figaudit.settings import Gate, Settings

# Enough to recognise a sentence; the report has all of it.
QUOTE_CHARACTERS = 160


class Case(NamedTuple):
    """One figure or one description. `skipped` says why nothing can be said about it."""

    figure: str
    path: str
    alerts: tuple[Alert, ...]
    skipped: str | None = None


@dataclass(frozen=True, slots=True)
class Decision:
    cases: tuple[Case, ...]
    counts: Counter[str]
    warnings: tuple[str, ...]

    @property
    def alerts(self) -> list[Alert]:
        return [alert for case in self.cases for alert in case.alerts]


class Gatekeeper:
    """Takes one figure at a time, and keeps only what is wrong with it."""

    def __init__(self, settings: Settings, baseline: Baseline | None = None) -> None:
        self._settings, self._baseline = settings, baseline
        self._cases: list[Case] = []
        self._counts: Counter[str] = Counter()
        self._warnings: list[str] = []

    def add(self, audit: Audit) -> None:
        self._warnings += (f"{audit.id}: {warning}" for warning in audit.warnings)
        self._counts.update(figures=int(audit.figure is not None), descriptions=len(audit.checks))
        if audit.problem:
            self._cases.append(Case(audit.id, audit.path, (_not_processed(audit.path, audit.problem),)))
            return
        if audit.figure:
            self._cases.append(Case(audit.id, audit.path, tuple(_cell_alerts(audit, audit.figure, self._settings))))
        for check in audit.checks:
            self._counts.update(finding.verdict.value for finding in check.findings)
            since = self._baseline.compare(audit, check) if self._baseline else None
            alerts = tuple(_text_alerts(check, self._settings, since))
            skipped = check.remark if check.status is CheckStatus.UNCHECKED else None
            self._cases.append(Case(audit.id, check.description.path, alerts, skipped))

    def decision(self) -> Decision:
        cases, counts = list(self._cases), self._counts
        if Gate.CONTRADICTED in self._settings.fail_on and not counts[Verdict.SUPPORTED] + counts[Verdict.CONTRADICTED]:
            cases.append(_nothing_checked(cases, counts))
        return Decision(tuple(cases), counts, tuple(self._warnings))


def _not_processed(path: str, problem: str) -> Alert:
    line = re.match(rf"{re.escape(path)}:(\d+):", problem)
    return Alert(Rule.NOT_PROCESSED, Place(path, int(line[1]) if line else 1), problem)


def _text_alerts(check: Check, settings: Settings, since: Comparison | None) -> Iterator[Alert]:
    gated = Gate.CONTRADICTED in settings.fail_on
    for finding in check.findings:
        if finding.verdict is Verdict.CONTRADICTED:
            known = since is not None and finding not in since.new
            advice = f' Repair: "{_short(finding.repair)}"' if finding.repair else ""
            yield _quoting(check, finding, Rule.CONTRADICTED, finding.reason + advice, gated and not known, known)
        elif since and finding in since.lapsed:
            reason = f"It was decided in the baseline and is not any more. {finding.reason}"
            yield _quoting(check, finding, Rule.LAPSED, reason, gated, known=False)
    # The words beside a document's logo or photograph describe no chart, and an ignored statement is the user's choice.
    spared = check.description.form is Form.EXCERPT and (check.checked_against is Basis.ITSELF or not check.findings)
    spared |= bool(check.findings) and all(finding.ignored for finding in check.findings)
    if settings.min_coverage is not None and check.coverage < settings.min_coverage and not spared:
        known = since is not None and bool(check.findings) and not since.new
        share = f"{check.coverage:.0%} of its statements could be checked"
        message = f"{share}, and --min-coverage asks for {settings.min_coverage:.0%}. {check.remark or ''}"
        yield Alert(Rule.LOW_COVERAGE, check.description.locate(0), message.strip(), fails=not known, known=known)


def _quoting(check: Check, finding: Finding, rule: Rule, reason: str, fails: bool, known: bool) -> Alert:
    start, end = check.description.locate(finding.start), check.description.locate(finding.end - 1)
    after = end._replace(column=end.column + 1) if end.path == start.path and end[1:3] >= start[1:3] else None
    if start.page:  # a PDF has no lines that an editor could go to
        start, after = Place(start.path, page=start.page), None
    return Alert(rule, start, f'"{_short(finding.quote)}": {reason}', after, fails, known)


def _short(quote: str) -> str:
    return shorten(" ".join(quote.split()), QUOTE_CHARACTERS)


def _cell_alerts(audit: Audit, figure: Figure, settings: Settings) -> Iterator[Alert]:
    for address, cell in figure.cells():
        if cell.doubtful:
            message = f"{_name(figure, address)}: {cell.status}. {cell.note or ''}".strip()
            place = Place(audit.path, page=figure.page)
            yield Alert(Rule(cell.status), place, message, fails=Gate(cell.status) in settings.fail_on)


def _name(figure: Figure, address: Address) -> str:
    panel = figure.panels[address.panel]
    labels = filter(None, (panel.title, panel.row_label(address.row), panel.column_label(address.column)))
    return f"Cell {list(address)} {' / '.join(labels)}".strip()


def _nothing_checked(cases: list[Case], counts: Counter[str]) -> Case:
    unchecked = next((case for case in cases if case.skipped), None)
    if unchecked:
        why = unchecked.skipped
    elif counts["descriptions"]:
        why = "No description could be checked."
    else:
        why = "No description was paired with a figure; --dry-run shows the pairing."
    path = (unchecked or cases[0]).path if cases else "."
    alert = Alert(Rule.NOTHING_CHECKED, Place(path), f"No statement was decided, so the gate fails. {why}", fails=True)
    return Case("the whole run", path, (alert,))
