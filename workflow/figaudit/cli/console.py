"""What the commands print."""

import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TextIO

from figaudit.escaping import printable
from figaudit.gate import github
from figaudit.gate.alerts import Alert, Rule, relative
from figaudit.model import Verdict

# Of what does not fail the gate, a screenful is enough; the report has it all.
MOST_LINES = 10


def say(line: str, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    print(printable(line).encode(stream.encoding, "backslashreplace").decode(stream.encoding), file=stream, flush=True)


def complain(message: str) -> None:
    for line in message.split("\n"):
        say(line, sys.stderr)


def verdict_counts(counts: Mapping[str, int]) -> str:
    order = Verdict.CONTRADICTED, Verdict.SUPPORTED, Verdict.UNVERIFIABLE
    return ", ".join(f"{counts.get(verdict, 0):,} {verdict}" for verdict in order)


def say_some(lines: Sequence[str], stream: TextIO | None = None) -> None:
    for line in lines[:MOST_LINES]:
        say(line, stream)
    if len(lines) > MOST_LINES:
        say(f"... and {len(lines) - MOST_LINES:,} more in the report.", stream)


def show_alerts(alerts: Sequence[Alert], base: Path) -> None:
    here = Path.cwd()
    for alert in alerts:
        if alert.fails:
            say(alert.line(base, here))
    others = [alert for alert in alerts if not alert.fails and not alert.known]
    say_some([alert.line(base, here) for alert in others if alert.rule is Rule.CONTRADICTED])
    # A problem's message starts with its file's path below the base.
    folder = "" if base == here else f"{relative(base, here)}/"
    say_some([folder + alert.message for alert in others if alert.rule is Rule.NOT_PROCESSED], sys.stderr)


def tell_github(headline: str, alerts: Sequence[Alert], base: Path, root: Path) -> None:
    if os.environ.get("GITHUB_ACTIONS") != "true":
        return
    root = Path(os.environ.get("GITHUB_WORKSPACE") or root)
    for annotation in github.annotations(alerts, base, root):
        print(annotation, flush=True)
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        lines = [
            alert.line(base, root) for alert in sorted(alerts, key=lambda alert: not alert.fails) if not alert.known
        ]
        with Path(summary).open("a", encoding="utf-8") as stream:
            stream.write(github.step_summary(headline, lines))
