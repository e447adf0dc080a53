"""What changed since an earlier run."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from figaudit.model import Json, Verdict
from figaudit.report.layout import Layout
from figaudit.report.listings import Listing
from figaudit.report.markup import Link
from figaudit.report.snapshots import CellState, EarlierRun, Snapshot

FRONT_ROWS = 25
ABSENT = "absent"


class Comparison:
    def __init__(self, folder: Path) -> None:
        self._earlier = EarlierRun(folder)
        self._figures = _listing("figures", "Figures added or removed", "Change")
        self._ranks = _listing("ranks", "Ranks", "Entrant", "Before", "After", "Places", align="llr")
        self._cells = _listing("cells", "Cells", "Cell", "Before", "After", "Change", align="llr")
        self._findings = _listing("findings", "Findings", "Text", "Statement", "Before", "After")

    def add(self, layout: Layout, summary: Json) -> None:
        audit = layout.audit
        link = Link(audit.id, layout.page)
        after = Snapshot.of(audit, summary)
        if (before := self._earlier.pop(audit.id)) is None:
            self._figures.rows.append([link, "added"])
            before = after._replace(statements={})
        self._compare(link, before, after)

    def listings(self) -> list[Listing]:
        """The lists that have anything in them, once every figure has been added."""
        for figure in self._earlier.remaining():
            self._figures.rows.append([figure, "removed"])
            if before := self._earlier.pop(figure):
                self._compare(Link(figure, None), before, before._replace(statements={}))
        return [listing for listing in (self._figures, self._ranks, self._cells, self._findings) if listing]

    def _compare(self, link: Link, before: Snapshot, after: Snapshot) -> None:
        for old_cell, new_cell in _changed(before.cells, after.cells):
            self._cells.rows.append([link, *_cell_change(old_cell, new_cell)])
        for old_rank, new_rank in _changed(before.ranks, after.ranks):
            places = f"{old_rank.rank - new_rank.rank:+}" if old_rank and new_rank else ""
            ranks = [standing.rank if standing else ABSENT for standing in (old_rank, new_rank)]
            self._ranks.rows.append([link, (new_rank or old_rank).name, *ranks, places])
        for old, new in _changed(before.statements, after.statements):
            verdicts = [statement.verdict if statement else ABSENT for statement in (old, new)]
            # A harmless sentence that was written or deleted is an edit, not a finding.
            if ABSENT not in verdicts or Verdict.CONTRADICTED in verdicts:
                self._findings.rows.append([link, (new or old).description, (new or old).quote, *verdicts])


def _listing(name: str, title: str, *header: str, align: str = "l") -> Listing:
    return Listing(f"changed-{name}", title, ("Figure", *header), align=align, front_rows=FRONT_ROWS)


def _changed(before: dict[str, Any], after: dict[str, Any]) -> Iterator[tuple[Any, Any]]:
    return ((before.get(key), after.get(key)) for key in after | before if before.get(key) != after.get(key))


def _cell_change(before: CellState | None, after: CellState | None) -> list[str]:
    both = [cell for cell in (before, after) if cell]
    restated = len({cell.status for cell in both}) > 1
    shown = [
        ABSENT if cell is None else f"{cell.shown} ({cell.status})".strip() if restated else cell.shown
        for cell in (before, after)
    ]
    values = [cell.value for cell in both if cell.value is not None]
    change = f"{values[1] - values[0]:+.6g}" if len(set(values)) == 2 else ""
    return [both[0].name, *shown, change]
