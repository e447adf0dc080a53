"""How each series moves along an ordered axis."""

import numpy as np
import pandas as pd

from figaudit.model import Json, Kind, Labels, Panel
from figaudit.stats.grid import Grid, diagonal_columns, plain
from figaudit.stats.meaning import MIN_STEPS, Order, names_kinds, order_of

CLEAR_CORRELATION = 0.7  # about half the variance of the ranks


def describe_trends(panel: Panel, grid: Grid) -> list[Json]:
    """One entry for each ordered axis."""
    if _numbers_its_classes(panel):
        return []
    height, width = panel.shape
    along_columns = order_of(panel.columns, width, joined=panel.kind is Kind.LINE)
    along_rows = order_of(panel.rows, height)
    if names_kinds(panel.column_title):
        along_columns = None
    if names_kinds(panel.row_title):
        along_rows = None
    axes = (("columns", along_columns, grid, panel.rows), ("rows", along_rows, grid.T, panel.columns))
    return [
        {"along": axis, "numeric": order.numeric, "positions": order.positions, "series": series}
        for axis, order, lines, labels in axes
        if order and (series := _series(lines, labels, order))
    ]


def _numbers_its_classes(panel: Panel) -> bool:
    """Plotting libraries label a square matrix 0, 1, 2 when they are given no names."""
    counted = set(map(str, range(panel.shape[0])))
    return bool(diagonal_columns(panel)) and set(panel.rows or ()) == counted


def _series(lines: Grid, labels: Labels | None, order: Order) -> list[Json]:
    ascending = np.argsort(order.positions)
    positions = np.array(order.positions)[ascending]
    return [
        {"index": index, "label": labels[index] if labels else None} | _trend(positions[known], values[known])
        for index, values in enumerate(lines[:, ascending])
        if (known := np.isfinite(values)).sum() >= MIN_STEPS
    ]


def _trend(x: Grid, y: Grid) -> Json:
    steps = np.diff(y)
    spearman = plain(np.corrcoef(np.arange(len(y)), pd.Series(y).rank())[0, 1]) if steps.any() else None
    centred = x - x.mean()
    return {
        "direction": _direction(steps, spearman),
        "spearman": spearman,
        "slope": plain(centred @ (y - y[0]) / (centred @ centred)),
        "first": plain(y[0]),
        "last": plain(y[-1]),
        "count": len(y),
    }


def _direction(steps: Grid, spearman: float | None) -> str:
    if spearman is None:
        return "flat"
    if (steps >= 0).all():
        return "rises"
    if (steps <= 0).all():
        return "falls"
    if abs(spearman) < CLEAR_CORRELATION:
        return "no clear trend"
    return "mostly rises" if spearman > 0 else "mostly falls"
