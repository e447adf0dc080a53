"""Figures and findings in, plain JSON out. docs/statistics.md defines every number.

The imports are lazy because only a figure's own statistics need pandas.
"""

from collections.abc import Iterable

from figaudit.model import Audit, Json

__all__ = ["summarise", "summarise_collection"]


def summarise(audit: Audit) -> Json:
    """The statistics that fit one figure, and the counts of its cells and findings."""
    from figaudit.stats.figure import describe_audit

    return describe_audit(audit)


def summarise_collection(records: Iterable[tuple[Audit, Json]]) -> Json:
    """Totals, the describers' leaderboard and the groups of figures with the same axes, in one pass."""
    from figaudit.stats.collection import describe_collection

    return describe_collection(records)
