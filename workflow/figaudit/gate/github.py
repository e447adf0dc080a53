"""Annotations and a step summary for GitHub Actions."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from figaudit.escaping import printable
from figaudit.gate.alerts import Alert, relative

# GitHub drops a step's further annotations of one level, and a summary of over 1 MiB.
MOST_ANNOTATIONS = 10
SUMMARY_BYTES = 500_000


def annotations(alerts: Sequence[Alert], base: Path, root: Path) -> Iterator[str]:
    for level, fails in (("error", True), ("warning", False)):
        shown = [alert for alert in alerts if alert.fails is fails and not alert.known]
        for alert in shown[:MOST_ANNOTATIONS]:
            yield _annotation(level, alert, relative(base / alert.place.path, root))


def step_summary(headline: str, lines: Sequence[str]) -> str:
    """The lines stand in a code block, which no Markdown or HTML in them can leave."""
    whole = "".join(f"{line}\n" for line in lines).encode()
    body = whole[:SUMMARY_BYTES].rpartition(b"\n")[0].decode()
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", body)))
    block = f"{fence}text\n{body}\n{fence}\n\n" if body else ""
    rest = "The report lists the rest.\n\n" if len(whole) > SUMMARY_BYTES else ""
    return f"### figaudit\n\n{headline}\n\n{block}{rest}"


def _annotation(level: str, alert: Alert, file: str) -> str:
    properties: dict[str, object] = {"file": file, "line": alert.place.line}
    # Columns are refused on an annotation of several lines.
    if alert.end and alert.end.line > alert.place.line:
        properties["endLine"] = alert.end.line
    else:
        properties["col"] = alert.place.column
        properties |= {"endColumn": alert.end.column} if alert.end else {}
    properties["title"] = f"figaudit: {alert.rule}" + (f", page {alert.place.page}" if alert.place.page else "")
    listed = ",".join(f"{name}={_encoded(str(value), ':,')}" for name, value in properties.items())
    return f"::{level} {listed}::{_encoded(printable(alert.message))}"


def _encoded(text: str, also: str = "") -> str:
    return re.sub(f"[%\r\n{also}]", lambda match: f"%{ord(match[0]):02X}", text)
