"""Paired differences between two panels. Cells are not independent samples, so there are no p-values."""

import numpy as np

from figaudit.model import Json, Labels, Panel
from figaudit.stats.grid import Grid, grid_of, is_estimated, largest, matching, plain

DIFFERENCE_DECIMALS = 12  # 0.3 - 0.2 and 0.2 - 0.1 are the same change


def compare_panels(panels: tuple[Panel, ...], summaries: list[Json]) -> list[Json]:
    """Each panel against the first one that has its shape, labels and unit."""
    grids = [grid_of(panel, summary["diagonal"] is not None) for panel, summary in zip(panels, summaries, strict=True)]
    comparisons = []
    for index, panel in enumerate(panels):
        for first, earlier in enumerate(panels[:index]):
            after = _aligned(earlier, panel, grids[index])
            if after is None:
                continue
            one_scale = summaries[first]["overall"] is not None
            if changes := describe_changes(grids[first], after, earlier.rows, earlier.columns, one_scale):
                approximate = is_estimated(earlier) or is_estimated(panel)
                values = [list(map(plain, row)) for row in _subtract(after, grids[first])]
                comparisons.append({"from": first, "to": index, "approximate": approximate, "values": values} | changes)
                break
    return comparisons


def describe_changes(
    before: Grid, after: Grid, rows: Labels | None, columns: Labels | None, one_scale: bool
) -> Json | None:
    changes = _subtract(after, before)
    paired = changes[np.isfinite(changes)]
    if not len(paired):
        return None
    return {
        "paired": len(paired),
        "rose": int((paired > 0).sum()),
        "fell": int((paired < 0).sum()),
        "same": int((paired == 0).sum()),
        "mean": plain(paired.mean()) if one_scale else None,
        "median": plain(np.median(paired)) if one_scale else None,
        "largest": [
            {
                "row": row,
                "column": column,
                "row_label": rows[row] if rows else None,
                "column_label": columns[column] if columns else None,
                "before": plain(before[row, column]),
                "after": plain(after[row, column]),
                "change": plain(changes[row, column]),
            }
            for row, column in largest(np.abs(changes))
        ],
    }


def _subtract(after: Grid, before: Grid) -> Grid:
    return np.round(after - before, DIFFERENCE_DECIMALS)


def _aligned(first: Panel, second: Panel, grid: Grid) -> Grid | None:
    """The second panel's `grid` in the order of the first, if their cells pair up."""
    units = {panel.value_title for panel in (first, second)} - {None}
    if first.shape != second.shape or len(units) > 1:
        return None
    rows = _pairing(first.rows, second.rows, first.shape[0])
    columns = _pairing(first.columns, second.columns, first.shape[1])
    return grid[np.ix_(rows, columns)] if rows and columns else None


def _pairing(labels: Labels | None, others: Labels | None, count: int) -> list[int] | None:
    """By label, or by position when most labels agree, so that one misread label does not part two panels."""
    if by_label := matching(labels, others):
        return by_label
    differing = sum(a != b for a, b in zip(labels or (), others or (), strict=False) if a and b)
    return list(range(count)) if 2 * differing < count else None
