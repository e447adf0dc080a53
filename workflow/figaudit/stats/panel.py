"""Chooses the statistics that fit a panel."""

import numpy as np

from figaudit.model import Json, Kind, Panel
from figaudit.stats import matrix, square
from figaudit.stats.confusion import describe_confusion
from figaudit.stats.grid import diagonal_columns, grid_of
from figaudit.stats.meaning import aggregates, descriptors
from figaudit.stats.ranking import Contest, describe_ranking
from figaudit.stats.trends import describe_trends

# Every panel has every key, so that a template or a script can ask without testing first.
_NOTHING_FITS: Json = {
    "lower_is_better": False,
    "overall": None,
    "rows": [],
    "columns": [],
    "outliers": None,
    "pairs": None,
    "confusion": None,
    "trends": [],
    "ranking": None,
}


def describe_panel(panel: Panel, figure_title: str | None = None) -> Json:
    columns = diagonal_columns(panel)
    confusion = describe_confusion(panel, figure_title)
    diagonal = square.trivial_diagonal(panel, columns) if columns and not confusion else None
    grid = grid_of(panel, without_diagonal=diagonal is not None)
    summary = {"title": panel.title} | matrix.count_cells(panel, grid) | _NOTHING_FITS
    summary["diagonal"] = diagonal
    summary["aggregates"] = {"rows": aggregates(panel.rows), "columns": aggregates(panel.columns)}
    if not np.isfinite(grid).any():
        return summary

    contest = Contest.of(panel, grid, figure_title)
    summary["lower_is_better"] = all(contest.lower)
    one_scale = (contest.one_scale and not contest.unscored) or len(contest.measures) == 1 or bool(columns)
    if one_scale:
        summary["overall"] = matrix.describe_values(panel, grid)
    if min(panel.shape) > 1:
        for axis, lines, labels in (("rows", grid, panel.rows), ("columns", grid.T, panel.columns)):
            if one_scale or axis != contest.axis:
                summary[axis] = matrix.describe_rows(lines, labels, ranked=one_scale)
    pairs = summary["pairs"] = square.describe_pairs(panel, grid, columns) if columns else None
    if confusion:
        return summary | {"confusion": confusion}

    summary["outliers"] = matrix.find_outliers(panel, grid) if one_scale else None
    if pairs and pairs["symmetric"]:
        return summary
    trends = summary["trends"] = describe_trends(panel, grid)
    # The years of a lone series do not compete with each other, and nobody wins by a standard error.
    if not (trends and len(grid) == 1) and not (panel.kind is Kind.TABLE and descriptors((panel.value_title,))):
        self_gap = bool(columns) and np.isnan(grid[:, columns].diagonal()).all()
        summary["ranking"] = describe_ranking(contest, gaps_allowed=int(self_gap))
    return summary
