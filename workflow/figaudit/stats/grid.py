"""A panel's values as an array, and the JSON that points back into it."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from figaudit.model import Json, Labels, Panel, Status

Grid = NDArray[np.float64]

LISTED = 5  # examples given of outliers, pairs and changes
SIGNIFICANT_DIGITS = 12  # sheds the noise of binary arithmetic, so that equal means tie


def grid_of(panel: Panel, without_diagonal: bool = False) -> Grid:
    """NaN stands for a cell that is left out."""
    grid = np.array([[cell.value for cell in row] for row in panel.cells], dtype=float).reshape(panel.shape)
    grid[~np.isfinite(grid)] = np.nan
    if without_diagonal:
        grid[np.arange(len(grid)), diagonal_columns(panel)] = np.nan
    return grid


def diagonal_columns(panel: Panel) -> list[int] | None:
    """For each row, the column with the same label; None unless both axes list the same labels."""
    return matching(panel.rows, panel.columns) if panel.shape[0] > 1 else None


def matching(labels: Labels | None, others: Labels | None) -> list[int] | None:
    """Where each of `labels` stands in `others`, if these are the same distinct labels in any order."""
    names, other_names = distinct_names(labels), distinct_names(others)
    if not names or set(names) != set(other_names):
        return None
    position = {name: index for index, name in enumerate(other_names)}
    return [position[name] for name in names]


def distinct_names(labels: Labels | None) -> list[str]:
    """The labels without case and spaces, or nothing if one is missing or repeated."""
    names = ["".join(label.casefold().split()) for label in labels or () if label]
    return names if len(set(names)) == len(labels or ()) else []


def is_estimated(panel: Panel) -> bool:
    return any(cell.status is Status.ESTIMATED for row in panel.cells for cell in row)


def plain(number: float | np.floating) -> float | None:
    """A float that JSON accepts."""
    return float(f"{number:.{SIGNIFICANT_DIGITS}g}") + 0.0 if math.isfinite(number) else None


def denoised(values: Grid) -> Grid:
    return np.array([plain(value) for value in values.flat], dtype=float).reshape(values.shape)


def cell_at(panel: Panel, row: int, column: int) -> Json:
    return {
        "row": int(row),
        "column": int(column),
        "row_label": panel.row_label(row),
        "column_label": panel.column_label(column),
        "value": panel.cells[row][column].value,
    }


def largest(scores: Grid) -> Iterable[tuple[int, int]]:
    """The places of the largest scores above zero; ties go in reading order."""
    order = np.argsort(-np.nan_to_num(scores), axis=None, kind="stable")[:LISTED]
    return [divmod(int(index), scores.shape[1]) for index in order if scores.flat[index] > 0]
