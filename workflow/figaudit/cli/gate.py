"""The last step of a run: say how it went, and choose the exit code."""

import sys
from collections import Counter
from pathlib import Path

from figaudit.cli.console import say, say_some, show_alerts, tell_github, verdict_counts
from figaudit.errors import ExitCode
from figaudit.gate.alerts import Rule, exit_code
from figaudit.outputs import REVIEW
from figaudit.pipeline.outcome import Outcome, conclude
from figaudit.pipeline.plan import Plan
from figaudit.prose import counted, listed

REPORT = "report.md"


def pass_gate(plan: Plan) -> ExitCode:
    outcome = conclude(plan)
    show_alerts(outcome.alerts, plan.base)
    say_some(outcome.notices, sys.stderr)
    summary = _summary(plan, outcome)
    tell_github(" ".join(summary), outcome.alerts, plan.base, plan.root)
    for line in summary:
        say(line)
    rates = [f"{author} {rate:.1%}" for author, rate in outcome.error_rates.items() if rate is not None]
    if len(rates) > 1:
        say(f"Describers' error rates, in rank order: {listed(rates)}.")
    out = plan.settings.out
    folder = out.relative_to(Path.cwd()) if out.is_relative_to(Path.cwd()) else out
    say(f"Report: {folder / REPORT} (also {', '.join(name for name in outcome.reports if name != REPORT)})")
    return exit_code(outcome.alerts)


def _summary(plan: Plan, outcome: Outcome) -> list[str]:
    counts, rules = outcome.counts, Counter(alert.rule for alert in outcome.alerts)
    files = f" ({counted(counts['extracted'], 'file')} read, {counts['cached']:,} cached)"
    inputs = f"{counted(counts['figures'], 'figure')} and {counted(counts['descriptions'], 'description')}"
    lines = [f"{inputs}{files if plan.engines else ''}."]
    if counts["descriptions"]:
        lines.append(f"Statements: {verdict_counts(counts)}.")
    if doubtful := rules[Rule.CONFLICT] + rules[Rule.UNREADABLE]:
        lines.append(f"{counted(doubtful, 'doubtful cell')} to look at in {REVIEW}, beside the report.")
    if failed := rules[Rule.NOT_PROCESSED]:
        lines.append(f"{counted(failed, 'input')} could not be processed.")
    if plan.settings.gated:
        failures, known = sum(alert.fails for alert in outcome.alerts), sum(alert.known for alert in outcome.alerts)
        verdict = f"failed with {counted(failures, 'problem')}" if failures else "passed"
        lines.append(f"The gate {verdict}" + (f"; {known:,} known from the baseline." if known else "."))
    return lines
