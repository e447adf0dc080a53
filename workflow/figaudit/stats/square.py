"""Panels with the same labels on both axes."""

import numpy as np

from figaudit.model import Cell, Json, Panel, Status
from figaudit.stats.grid import Grid, cell_at, denoised, largest, plain

# What a thing scores against itself: as a distance, a win rate or a similarity.
SELF_SCORES = (0.0, 0.5, 1.0, 50.0, 100.0)


def trivial_diagonal(panel: Panel, columns: list[int]) -> float | None:
    """The one value that the diagonal holds by construction, if it does."""
    cells = [row[column] for row, column in zip(panel.cells, columns, strict=True) if row[column].value is not None]
    if len(cells) < 2:
        return None
    return next((score for score in SELF_SCORES if all(_could_be(cell, score) for cell in cells)), None)


def describe_pairs(panel: Panel, grid: Grid, columns: list[int]) -> Json | None:
    """Compares each cell with its mirror image. A matrix drawn as one triangle is symmetric."""
    square = grid[:, columns]
    above = np.triu(np.ones_like(square, dtype=bool), 1)
    gaps = denoised(np.where(above, np.abs(square - square.T), np.nan))
    both = np.isfinite(gaps)
    strength = np.where(above, np.fmin(np.abs(square), np.abs(square.T)), np.nan)
    if not np.isfinite(strength).any():
        return None

    def pair(a: int, b: int) -> list[Json]:
        return [cell_at(panel, i, columns[j]) for i, j in ((a, b), (b, a)) if np.isfinite(square[i, j])]

    symmetric = all(_agree(panel.cells[a][columns[b]], panel.cells[b][columns[a]]) for a, b in np.argwhere(both))
    return {
        "symmetric": symmetric,
        "compared": int(both.sum()),
        "mean_gap": plain(gaps[both].mean()) if both.any() else None,
        "most_unequal": [] if symmetric else [{"cells": pair(*at), "gap": plain(gaps[at])} for at in largest(gaps)],
        "strongest": [{"cells": pair(*at)} for at in largest(strength if symmetric else strength * both)],
    }


def _could_be(cell: Cell, value: float) -> bool:
    low, high = _reach(cell)
    return low <= value <= high


def _agree(cell: Cell, other: Cell) -> bool:
    (low, high), (other_low, other_high) = _reach(cell), _reach(other)
    return low <= other_high and other_low <= high


def _reach(cell: Cell) -> tuple[float, float]:
    """A printed number is taken as it stands, and an estimate as its interval."""
    if cell.status is not Status.ESTIMATED and cell.value is not None:
        return cell.value, cell.value
    return -np.inf if cell.low is None else cell.low, np.inf if cell.high is None else cell.high
