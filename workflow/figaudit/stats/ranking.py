"""A panel read as a contest: entrants along one axis, measures along the other."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from figaudit.model import Json, Kind, Labels, Panel
from figaudit.stats.grid import Grid, denoised, plain
from figaudit.stats.meaning import aggregates, arrows_in, columns_compete, descriptors, lower_is_better, unit_of

SCALE_RATIO = 10  # a table's columns that differ in size by more than this are taken to have different units


@dataclass(frozen=True, slots=True)
class Contest:
    """`scores` is entrants by measures, whichever way the panel was drawn, and NaN in the `unscored` measures."""

    axis: str
    entrants: Labels
    measures: Labels
    scores: Grid
    lower: list[bool]
    one_scale: bool
    unscored: list[int]

    @classmethod
    def of(cls, panel: Panel, grid: Grid, figure_title: str | None) -> Contest:
        rows, columns = panel.rows or (None,) * len(grid), panel.columns or (None,) * len(grid.T)
        across = len(grid) == 1 or columns_compete(panel)
        entrants, measures, scores = (columns, rows, grid.T) if across else (rows, columns, grid)
        # Only a table's headers name what is measured. A chart's categories, such as "Memory", name what is tested.
        is_table = panel.kind is Kind.TABLE
        headers = measures if is_table else map(arrows_in, measures)
        lower = [lower_is_better(header, panel.value_title, panel.title, figure_title) for header in headers]
        unscored = descriptors(measures) if is_table else []
        scored = [measure for measure in range(len(measures)) if measure not in unscored]
        one_direction = len({lower[measure] for measure in scored}) < 2
        one_unit = not is_table or _share_a_unit([measures[measure] for measure in scored], scores[:, scored])
        scores = np.where(np.isin(range(len(measures)), scored), scores, np.nan)
        axis = "columns" if across else "rows"
        return cls(axis, entrants, measures, scores, lower, one_direction and one_unit, unscored)


def describe_ranking(contest: Contest, gaps_allowed: int = 0) -> Json | None:
    """Ranks by the panel's own average, else by the mean, else, where a mean would mislead, by the mean rank.

    `gaps_allowed` is how many measures an entrant may lack and still be given a mean: one, when it cannot meet itself.
    """
    known = np.isfinite(contest.scores)
    known[aggregates(contest.entrants)] = False
    entrants, measures = np.flatnonzero(known.any(axis=1)), np.flatnonzero(known.any(axis=0)).tolist()
    if len(entrants) < 2 or not any(contest.entrants):
        return None
    gaps = len(measures) - known[entrants].sum(axis=1)
    merits = (contest.scores * np.where(contest.lower, -1, 1))[entrants][:, measures]
    complete = (measure for measure in measures if known[entrants, measure].all())
    deciding = next((m for m in complete if m in aggregates(contest.measures) or len(measures) == 1), None)
    if deciding is not None:
        method, scores, ascending = "value", contest.scores[entrants, deciding], contest.lower[deciding]
    elif contest.one_scale and gaps.max() <= gaps_allowed:
        method, scores, ascending = "mean", np.nanmean(contest.scores[entrants], axis=1), contest.lower[measures[0]]
    else:
        # A gap counts as last, or an entrant would win by reporting only what it is best at.
        places = pd.DataFrame(merits).rank(ascending=False, na_option="bottom")
        method, scores, ascending = "mean rank", places.to_numpy().mean(axis=1), True
    ranks = pd.Series(denoised(scores)).rank(ascending=ascending, method="min")
    return {
        "axis": contest.axis,
        "method": method,
        "measure": deciding,
        "ascending": ascending,
        "one_scale": contest.one_scale,
        "unscored": [contest.measures[measure] for measure in contest.unscored],
        "entries": [
            {"index": int(index), "label": contest.entrants[index], "rank": int(rank), "score": plain(score)}
            for rank, index, score in sorted(zip(ranks, entrants, scores, strict=True))
        ],
        "best": [
            {
                "index": measure,
                "label": contest.measures[measure],
                "lower_is_better": contest.lower[measure],
                "winners": entrants[merit == np.nanmax(merit)].tolist(),
                "lead": _lead(merit),
            }
            for measure, merit in zip(measures, merits.T, strict=True)
        ],
    }


def _lead(merits: Grid) -> float | None:
    ordered = np.sort(merits[np.isfinite(merits)])
    return plain(ordered[-1] - ordered[-2]) if len(ordered) > 1 else None


def _share_a_unit(measures: list[str | None], scores: Grid) -> bool:
    sizes = [size for size in np.nan_to_num(np.abs(scores)).max(axis=0) if size] or [0]
    return len(set(map(unit_of, measures))) < 2 and bool(max(sizes) <= SCALE_RATIO * min(sizes))
