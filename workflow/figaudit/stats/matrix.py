"""What can be said of any matrix."""

import math
from collections import Counter

import numpy as np
import pandas as pd

from figaudit.model import Cell, Json, Labels, Panel, Status
from figaudit.model.figure import decimals_in
from figaudit.stats.grid import LISTED, Grid, cell_at, denoised, is_estimated, largest, plain

TUKEY_FENCE = 1.5  # interquartile ranges beyond the quartiles
MIN_FOR_OUTLIERS = 8  # with fewer values a quartile rests on one of them
PRINTED_DIGITS = 4


def count_cells(panel: Panel, grid: Grid) -> Json:
    cells = [cell for row in panel.cells for cell in row]
    statuses = Counter(cell.status for cell in cells)
    return {
        "shape": list(panel.shape),
        "filled": plain(sum(cell.value is not None for cell in cells) / max(len(cells), 1)),
        "counted": int(np.isfinite(grid).sum()),
        "blank": statuses[Status.BLANK],
        "unreadable": statuses[Status.UNREADABLE],
        "conflict": statuses[Status.CONFLICT],
        "approximate": is_estimated(panel),
        "decimals": _decimals(grid[np.isfinite(grid)], cells),
    }


def describe_values(panel: Panel, grid: Grid) -> Json:
    values = pd.Series(grid[np.isfinite(grid)])
    return {
        "mean": plain(values.mean()),
        "median": plain(values.median()),
        "std": plain(values.std()),
        "quartiles": [plain(value) for value in np.quantile(values.to_numpy(), [0.25, 0.75])],
        "lowest": _cells_equal_to(panel, grid, values.min()),
        "highest": _cells_equal_to(panel, grid, values.max()),
    }


def describe_rows(grid: Grid, labels: Labels | None, ranked: bool) -> list[Json]:
    """Rank 1 has the highest mean, and ties share the better rank."""
    counts = np.isfinite(grid).sum(axis=1)
    means = denoised(np.nansum(grid, axis=1) / np.where(counts, counts, np.nan))
    ranks = pd.Series(means).rank(ascending=False, method="min")
    lines = zip(counts.tolist(), means, np.fmin.reduce(grid, axis=1), np.fmax.reduce(grid, axis=1), ranks, strict=True)
    return [
        {
            "index": index,
            "label": labels[index] if labels else None,
            "count": count,
            "mean": plain(mean),
            "min": plain(low),
            "max": plain(high),
            "rank": int(rank) if count and ranked else None,
        }
        for index, (count, mean, low, high, rank) in enumerate(lines)
    ]


def find_outliers(panel: Panel, grid: Grid) -> Json | None:
    values = grid[np.isfinite(grid)]
    if len(values) < MIN_FOR_OUTLIERS:
        return None
    first, third = np.quantile(values, [0.25, 0.75])
    low, high = denoised(np.array([first, third]) + TUKEY_FENCE * (third - first) * np.array([-1, 1]))
    beyond = np.maximum(low - grid, grid - high)
    if first == third or not (count := int((beyond > 0).sum())):
        return None
    return {
        "count": count,
        "fences": [plain(low), plain(high)],
        "cells": [cell_at(panel, *at) for at in largest(beyond)],
    }


def _cells_equal_to(panel: Panel, grid: Grid, value: float) -> Json:
    places = np.argwhere(grid == value)
    return {"value": float(value), "count": len(places), "cells": [cell_at(panel, *at) for at in places[:LISTED]]}


def _decimals(values: Grid, cells: list[Cell]) -> int:
    """How many decimals it takes to show numbers like these."""
    sizes = np.abs(values[values != 0])
    if not len(sizes):
        return 0
    estimates = [cell for cell in cells if cell.status is Status.ESTIMATED]
    if widths := [cell.high - cell.low for cell in estimates if cell.low and cell.high and cell.low < cell.high]:
        return max(0, math.ceil(-math.log10(np.median(widths))))
    used = max(map(decimals_in, set(sizes.tolist())))
    return max(0, min(used, PRINTED_DIGITS - 1 - math.floor(math.log10(np.median(sizes)))))
