"""Figures and findings in, plain JSON out. docs/statistics.md defines every number."""

from collections import Counter

from figaudit.model import Audit, Figure, Json, Status, Verdict

__all__ = ["count_audit", "summarise", "summarise_figure"]


def summarise(audit: Audit) -> Json:
    return count_audit(audit) | summarise_figure(audit.figure)


def count_audit(audit: Audit) -> Json:
    cells = [cell for _, cell in audit.figure.cells()] if audit.figure else []
    statuses = Counter(cell.status for cell in cells)
    findings = [finding for check in audit.checks for finding in check.findings]
    verdicts = Counter(finding.verdict for finding in findings)
    return {
        "id": audit.id,
        "cells": {status.value: statuses[status] for status in Status},
        "corrected": sum(cell.corrected for cell in cells),
        "findings": {verdict.value: verdicts[verdict] for verdict in Verdict},
        "ignored": sum(finding.ignored for finding in findings),
    }


def summarise_figure(figure: Figure | None) -> Json:
    """The statistics that fit its panels. Only these need pandas, so it is imported late."""
    if figure is None:
        return {"panels": [], "differences": []}
    from figaudit.stats.differences import compare_panels
    from figaudit.stats.panel import describe_panel

    panels = [describe_panel(panel, figure.title) for panel in figure.panels]
    return {"panels": panels, "differences": compare_panels(figure.panels, panels)}
