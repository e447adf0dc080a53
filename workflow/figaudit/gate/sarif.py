"""SARIF 2.1.0, with the fields that GitHub code scanning asks for."""

import json
import os
from collections import Counter
from pathlib import Path
from urllib.parse import quote

from figaudit import __version__
from figaudit.cache import key_of
from figaudit.escaping import printable
from figaudit.gate.alerts import MEANINGS, Alert, Rule, relative
from figaudit.gate.decision import Decision
from figaudit.model import Json

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
# GitHub refuses a run with more.
MOST_RESULTS = 25_000


def sarif_json(decision: Decision, base: Path, root: Path) -> bytes:
    results = []
    seen: Counter[str] = Counter()
    for alert in sorted(decision.alerts, key=lambda alert: not alert.fails)[:MOST_RESULTS]:
        # It leaves the line out, so an alert keeps its identity when its text moves.
        seen[identity := key_of(alert.rule, alert.place.path, alert.message)[:16]] += 1
        results.append(_result(alert, base, root, f"{identity}:{seen[identity]}"))
    driver = {"name": "figaudit", "version": __version__, "rules": [_rule(rule) for rule in Rule]}
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    return json.dumps({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}).encode() + b"\n"


def _rule(rule: Rule) -> Json:
    meaning = {"text": MEANINGS[rule]}
    advice = {"text": f"{MEANINGS[rule]} figaudit's report.md shows the proof."}
    return {"id": rule, "shortDescription": meaning, "fullDescription": meaning, "help": advice}


def _result(alert: Alert, base: Path, root: Path, fingerprint: str) -> Json:
    region = {"startLine": alert.place.line, "startColumn": alert.place.column}
    if alert.end:
        region |= {"endLine": alert.end.line, "endColumn": alert.end.column}
    uri = quote(os.fsencode(relative(base / alert.place.path, root)))
    page = f"Page {alert.place.page}: " if alert.place.page else ""
    return {
        "ruleId": alert.rule,
        "level": "error" if alert.is_error else "note" if alert.known else "warning",
        "message": {"text": page + _literal(alert.message)},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
    }


def _literal(text: str) -> str:
    """In SARIF's plain text, braces open a placeholder and `[a](b)` is a link."""
    return printable(text).replace("{", "{{").replace("}", "}}").replace("](", "\\](")
