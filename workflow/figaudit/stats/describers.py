"""Error rates by author, with intervals that allow for mistakes coming in clusters."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from figaudit.model import Basis, Check, CheckStatus, Json, Verdict
from figaudit.stats.grid import plain

TAIL = 0.025  # on each side of a 95% interval


@dataclass(slots=True)
class _Statements:
    """Counts by figure."""

    decided: Counter[str] = field(default_factory=Counter)
    wrong: Counter[str] = field(default_factory=Counter)


@dataclass(slots=True)
class _Record:
    checks: Counter[CheckStatus] = field(default_factory=Counter)
    heeded: int = 0
    cells_mentioned: float = 0.0
    statements: _Statements = field(default_factory=_Statements)
    by_kind: defaultdict[str, _Statements] = field(default_factory=lambda: defaultdict(_Statements))


class Describers:
    def __init__(self) -> None:
        self._records: defaultdict[str, _Record] = defaultdict(_Record)

    def add(self, figure: str, check: Check) -> None:
        """A text checked only against itself says nothing of how well its author reads figures."""
        if not check.description.author or check.checked_against is Basis.ITSELF:
            return
        record = self._records[check.description.author]
        record.checks[check.status] += 1
        record.cells_mentioned += check.cells_mentioned
        for finding in check.findings:
            record.heeded += not finding.ignored
            if finding.verdict is not Verdict.UNVERIFIABLE:
                for statements in (record.statements, record.by_kind[finding.kind]):
                    statements.decided[figure] += 1
                    statements.wrong[figure] += finding.verdict is Verdict.CONTRADICTED

    def leaderboard(self) -> list[Json]:
        """Best first by the upper end of the interval, which an author who says little cannot bring down."""
        rows = [_row(author, record) for author, record in sorted(self._records.items())]
        standings = sorted(map(_standing, rows))
        return [{"rank": standings.index(_standing(row)) + 1} | row for row in sorted(rows, key=_standing)]


def clustered_interval(wrong: Mapping[str, int], decided: Mapping[str, int]) -> tuple[float, float] | None:
    """Korn and Graubard's: the exact binomial interval, of a sample shrunk for clustering and for having few figures.

    One figure gives no interval, since it shows nothing of how figures differ.
    """
    from scipy.special import betaincinv, stdtrit

    figures, total = len(decided), sum(decided.values())
    if figures < 2:
        return None
    rate = sum(wrong.values()) / total
    residuals = sum((wrong[figure] - rate * count) ** 2 for figure, count in decided.items())
    variance = figures / (figures - 1) * residuals / total**2
    effective = min(total, rate * (1 - rate) / variance) if variance else total
    effective *= (stdtrit(total - 1, 1 - TAIL) / stdtrit(figures - 1, 1 - TAIL)) ** 2
    errors, others = rate * effective, (1 - rate) * effective
    low = float(betaincinv(errors, others + 1, TAIL)) if errors else 0.0
    high = float(betaincinv(errors + 1, others, 1 - TAIL)) if others else 1.0
    return low, high


def _row(author: str, record: _Record) -> Json:
    descriptions = record.checks.total()
    return {
        "author": author,
        "descriptions": descriptions,
        "descriptions_contradicted": record.checks[CheckStatus.CONTRADICTED],
        **_error_rate(record.statements),
        "coverage": plain(record.statements.decided.total() / max(record.heeded, 1)),
        "completeness": plain(record.cells_mentioned / descriptions),
        "kinds": {kind: _error_rate(statements) for kind, statements in sorted(record.by_kind.items())},
    }


def _error_rate(statements: _Statements) -> Json:
    decided, wrong = statements.decided.total(), statements.wrong.total()
    interval = clustered_interval(statements.wrong, statements.decided)
    return {
        "figures": len(statements.decided),
        "decided": decided,
        "contradicted": wrong,
        "error_rate": plain(wrong / decided) if decided else None,
        "interval": interval and [round(end, 6) for end in interval],
    }


def _standing(row: Json) -> tuple[float, float, int]:
    worst = row["interval"][1] if row["interval"] else 1.0
    return worst, row["error_rate"] if row["decided"] else math.inf, -row["decided"]
