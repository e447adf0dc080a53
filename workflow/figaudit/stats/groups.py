"""Figures with the same axes, each compared with the first of its group."""

from dataclasses import dataclass, field

import numpy as np

from figaudit.model import Json, Labels, Panel
from figaudit.stats.differences import describe_changes
from figaudit.stats.grid import Grid, distinct_names, grid_of, matching


@dataclass(slots=True)
class _Group:
    rows: Labels | None
    columns: Labels | None
    first: Grid
    members: list[Json] = field(default_factory=list)


class Groups:
    """Keeps the values of each group's first member only, so that a collection can stream through."""

    def __init__(self) -> None:
        self._groups: dict[tuple[str, str, str], _Group] = {}

    def add(self, figure: str, index: int, panel: Panel, summary: Json) -> None:
        rows, columns = distinct_names(panel.rows), distinct_names(panel.columns)
        labelled = columns and (rows or panel.shape[0] == 1)
        if not labelled or not summary["counted"]:
            return
        grid = grid_of(panel, summary["diagonal"] is not None)
        key = (" ".join(sorted(rows)), " ".join(sorted(columns)), (panel.value_title or "").casefold())
        group = self._groups.setdefault(key, _Group(panel.rows, panel.columns, grid))
        changes = None
        if group.members:
            order = np.ix_(matching(group.rows, panel.rows) or [0], matching(group.columns, panel.columns) or [0])
            changes = describe_changes(group.first, grid[order], group.rows, group.columns, bool(summary["overall"]))
        group.members.append(
            {
                "figure": figure,
                "panel": index,
                "title": panel.title,
                "mean": summary["overall"] and summary["overall"]["mean"],
                "decimals": summary["decimals"],
                "approximate": summary["approximate"],
                "changes": changes,
            }
        )

    def shared(self) -> list[Json]:
        """The groups that span more than one figure, largest first."""
        groups = [
            {"rows": list(group.rows or ()), "columns": list(group.columns or ()), "members": group.members}
            for group in self._groups.values()
            if len({member["figure"] for member in group.members}) > 1
        ]
        return sorted(groups, key=lambda group: -len(group["members"]))
