"""Accuracy, precision, recall and F1, as far as a confusion matrix determines them."""

import re
from enum import StrEnum

import numpy as np

from figaudit.model import Json, Kind, Panel, Status
from figaudit.stats.grid import Grid, diagonal_columns, grid_of, is_estimated, plain

_CONFUSION = re.compile(r"confusion", re.I)
_PREDICTED = re.compile(r"\bpred(?:ict\w*)?\b|output class", re.I)
_TRUE = re.compile(r"\b(?:true|truth|actual|gold|reference|target|observed)\b", re.I)

SUM_TOLERANCE = 0.05  # rounded shares seldom add up to exactly one
# Without a word to go by, it takes a diagonal this heavy to tell counts of classes from a table of scores.
UNNAMED_DIAGONAL_SHARE = 0.7


class Holds(StrEnum):
    COUNTS = "counts"
    SHARES_OF_TRUE = "shares of each true class"
    SHARES_OF_PREDICTED = "shares of each predicted class"


def describe_confusion(panel: Panel, figure_title: str | None) -> Json | None:
    """None unless the panel is a confusion matrix. Blank cells count as zero; one unread cell withholds the scores."""
    named = _is_named(panel, figure_title)
    size = panel.shape[0]
    columns = diagonal_columns(panel)
    if columns is None and named and panel.shape == (size, size):
        columns = list(range(size))
    if columns is None or panel.kind not in (Kind.HEATMAP, Kind.TABLE):
        return None
    matrix = np.nan_to_num(grid_of(panel))[:, columns]
    if is_estimated(panel):
        matrix = matrix.clip(min=0)
    if (matrix < 0).any() or not matrix.trace() or not (named or _looks_like_counts(panel, matrix)):
        return None

    rows_true = _says(_TRUE, panel.row_title) or _says(_PREDICTED, panel.column_title)
    columns_true = _says(_TRUE, panel.column_title) or _says(_PREDICTED, panel.row_title)
    transposed = columns_true and not rows_true
    matrix = matrix.T if transposed else matrix
    if (holds := _holds(panel, matrix)) is None:
        return None
    complete = all(cell.status is not Status.UNREADABLE for row in panel.cells for cell in row)
    return {
        "named": named,
        "true_axis": "columns" if transposed else "rows",
        "axis_stated": rows_true != columns_true,
        "holds": holds.value,
        "scores": _scores(panel, matrix, holds) if complete else None,
    }


def _scores(panel: Panel, matrix: Grid, holds: Holds) -> Json:
    """`matrix` has the true classes as its rows. Normalising it one way loses the scores that run the other way."""
    hits, true, predicted = matrix.diagonal(), matrix.sum(axis=1), matrix.sum(axis=0)
    unknown = np.full(len(hits), np.nan)
    counts = holds is Holds.COUNTS
    with np.errstate(invalid="ignore"):
        recall = hits / true if counts else unknown
        precision = hits / predicted if counts else unknown
        f1 = 2 * hits / (true + predicted) if counts else unknown
    if holds is Holds.SHARES_OF_TRUE:
        recall = np.where(true > 0, hits / _whole(true), np.nan)
    elif holds is Holds.SHARES_OF_PREDICTED:
        precision = np.where(predicted > 0, hits / _whole(predicted), np.nan)
    by_class = {"precision": precision, "recall": recall, "f1": f1}
    return {
        "accuracy": plain(hits.sum() / matrix.sum()) if counts else None,
        "known": [name for name, scores in by_class.items() if np.isfinite(scores).any()],
        "macro": {name: _mean(scores) for name, scores in by_class.items()},
        "classes": [
            {"index": index, "label": panel.row_label(index)}
            | {name: plain(scores[index]) for name, scores in by_class.items()}
            for index in range(len(hits))
        ],
    }


def _mean(scores: Grid) -> float | None:
    return plain(np.nanmean(scores)) if np.isfinite(scores).any() else None


def _holds(panel: Panel, matrix: Grid) -> Holds | None:
    if _are_integers(panel, matrix):
        return Holds.COUNTS
    if _whole(matrix.sum(axis=1)):
        return Holds.SHARES_OF_TRUE
    if _whole(matrix.sum(axis=0)):
        return Holds.SHARES_OF_PREDICTED
    # Shares of the grand total are counts in another unit, and estimates of counts are not whole numbers.
    if _whole(matrix.sum(keepdims=True)) or (is_estimated(panel) and matrix.max() > 1 + SUM_TOLERANCE):
        return Holds.COUNTS
    return None


def _whole(sums: Grid) -> int:
    """1 or 100 if that is what every sum comes to, and otherwise 0."""
    return next((whole for whole in (1, 100) if np.allclose(sums[sums > 0], whole, rtol=SUM_TOLERANCE)), 0)


def _are_integers(panel: Panel, matrix: Grid) -> bool:
    # A percent sign after the first number belongs to a second one, as in "12 (5%)".
    percent = any(re.match(r"[\d.]+\s*%", cell.text or "") for row in panel.cells for cell in row)
    return bool((matrix == matrix.round()).all()) and not percent and "%" not in (panel.value_title or "")


def _looks_like_counts(panel: Panel, matrix: Grid) -> bool:
    untitled = not (panel.row_title or panel.column_title)
    heavy = matrix.trace() >= UNNAMED_DIAGONAL_SHARE * matrix.sum()
    return untitled and heavy and len(set(matrix.diagonal())) > 1 and _are_integers(panel, matrix)


def _is_named(panel: Panel, figure_title: str | None) -> bool:
    titles = " ".join(filter(None, (figure_title, panel.title, panel.row_title, panel.column_title)))
    on_axis = _says(_PREDICTED, panel.row_title) or _says(_PREDICTED, panel.column_title)
    return on_axis or _says(_CONFUSION, titles) or (_says(_PREDICTED, titles) and _says(_TRUE, titles))


def _says(pattern: re.Pattern[str], title: str | None) -> bool:
    return bool(pattern.search((title or "").replace("_", " ")))
