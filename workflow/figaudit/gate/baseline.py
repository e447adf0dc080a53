"""An earlier run's findings, against which only new trouble counts."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from figaudit.configuration import read_named_text
from figaudit.errors import UsageError
from figaudit.model import Audit, Check, Finding, Verdict
from figaudit.outputs import FINDINGS, FORMATS


class Statement(NamedTuple):
    """What makes a finding the same one after its lines have moved or been wrapped anew."""

    verdict: Verdict
    words: str
    cells: tuple[tuple[int, ...], ...]

    @classmethod
    def of(cls, verdict: Verdict, quote: str, cells: Iterable[Iterable[int]]) -> "Statement":
        # The quote of a table's cell is a bare number, so only its address tells one mistake from another.
        address = tuple(map(tuple, cells)) if verdict is Verdict.CONTRADICTED and len(quote.split()) == 1 else ()
        return cls(verdict, " ".join(quote.split()), address)


class Comparison(NamedTuple):
    """`new` findings were not there before. The `lapsed` among them were decided then, and are not any more."""

    new: frozenset[Finding]
    lapsed: frozenset[Finding]


@dataclass(frozen=True, slots=True)
class Baseline:
    statements: Mapping[str, Mapping[str, Counter[Statement]]]  # by description, then by figure
    checkers: frozenset[str]

    def compare(self, audit: Audit, check: Check) -> Comparison:
        unmatched = self._earlier(audit, check)
        new = []
        for finding in check.findings:
            statement = Statement.of(finding.verdict, finding.quote, finding.cells)
            if unmatched[statement] > 0:
                unmatched[statement] -= 1
            else:
                new.append(finding)
        gone = [statement.words for statement in +unmatched if statement.verdict is not Verdict.UNVERIFIABLE]
        undecided = (finding for finding in new if finding.verdict is Verdict.UNVERIFIABLE and not finding.ignored)
        lapsed = (finding for finding in undecided if _overlaps(" ".join(finding.quote.split()), gone))
        return Comparison(frozenset(new), frozenset(lapsed))

    def _earlier(self, audit: Audit, check: Check) -> Counter[Statement]:
        by_figure = self.statements.get(check.description.path, {})
        if audit.id in by_figure:
            return by_figure[audit.id].copy()
        # A text whose figure was renamed or deleted is still that text. A sheet holds many texts, so it is not.
        return sum(by_figure.values(), Counter()) if len(by_figure) == 1 else Counter()


def _overlaps(words: str, others: Iterable[str]) -> bool:
    """An undecided statement may be quoted in a larger or a smaller piece than a decided one."""
    pairs = (sorted((words, other), key=len) for other in others)
    return any(re.search(rf"(?<![\w.]){re.escape(short)}(?!\.?\w)", long) for short, long in pairs if short in long)


def read_baseline(path: Path) -> Baseline:
    statements: dict[str, dict[str, Counter[Statement]]] = defaultdict(lambda: defaultdict(Counter))
    checkers = set()
    for number, line in enumerate(read_named_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            if row.get("format", FORMATS[FINDINGS]) > FORMATS[FINDINGS]:
                raise UsageError(
                    f"{path}:{number}: format {row['format']} is from a newer figaudit. Upgrade to use it."
                )
            statement = Statement.of(Verdict(row["verdict"]), row["quote"], row["cells"])
            statements[row["description"]][row["figure"]][statement] += 1
        except (ValueError, KeyError, TypeError, AttributeError):
            raise UsageError(
                f"{path}:{number}: this is not a finding. A baseline is a copy of an earlier data/findings.jsonl."
            ) from None
        checkers.add(str(row.get("checker", "unknown")))
    return Baseline(statements, frozenset(checkers))
