"""What changed since an earlier run, worked out from that run's data files."""

import csv
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from figaudit import outputs
from figaudit.errors import UsageError
from figaudit.escaping import guarded, unguarded
from figaudit.model import Json, Status, Verdict
from figaudit.report import exports, wording
from figaudit.report.layout import Layout
from figaudit.report.listings import Listing
from figaudit.report.markup import Link
from figaudit.report.packing import pack, unpack

FRONT_ROWS = 25
ABSENT = "absent"


class _Cell(NamedTuple):
    name: str
    value: float | None
    shown: str
    status: str


class _Figure(NamedTuple):
    """Cells and entrants are keyed by label and statements by their words, so that moving is not changing."""

    cells: dict[str, _Cell]
    ranks: dict[str, tuple[str, int]]
    statements: dict[str, tuple[str, str, str]]


class Comparison:
    def __init__(self, folder: Path) -> None:
        self._earlier = _Earlier(folder)
        self._figures = _listing("figures", "Figures added or removed", "Change")
        self._ranks = _listing("ranks", "Ranks", "Entrant", "Before", "After", "Places", align="llr")
        self._cells = _listing("cells", "Cells", "Cell", "Before", "After", "Change", align="llr")
        self._findings = _listing("findings", "Findings", "Text", "Statement", "Before", "After")

    def add(self, layout: Layout, summary: Json) -> None:
        audit = layout.audit
        link = Link(audit.id, layout.page)
        cells = [["" if field is None else str(field) for field in row] for row in exports.cell_rows(audit)]
        after = _Figure(_cells(cells), _ranks(summary), _statements(map(_statement, exports.finding_rows(audit, ""))))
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

    def _compare(self, link: Link, before: _Figure, after: _Figure) -> None:
        for old_cell, new_cell in _changed(before.cells, after.cells):
            self._cells.rows.append([link, *_cell_change(old_cell, new_cell)])
        for old_rank, new_rank in _changed(before.ranks, after.ranks):
            places = f"{old_rank[1] - new_rank[1]:+}" if old_rank and new_rank else ""
            ranks = [rank[1] if rank else ABSENT for rank in (old_rank, new_rank)]
            self._ranks.rows.append([link, (new_rank or old_rank)[0], *ranks, places])
        for old, new in _changed(before.statements, after.statements):
            verdicts = [statement[2] if statement else ABSENT for statement in (old, new)]
            # A harmless sentence that was written or deleted is an edit, not a finding.
            if ABSENT not in verdicts or Verdict.CONTRADICTED in verdicts:
                self._findings.rows.append([link, *(new or old)[:2], *verdicts])


class _Earlier:
    """The earlier run's figures, kept compressed until each is asked for."""

    def __init__(self, folder: Path) -> None:
        name = outputs.SUMMARY
        try:
            summary = json.loads((folder / name).read_bytes(), object_hook=_only_ranks)
            if any(version > outputs.FORMATS.get(file, version) for file, version in summary["formats"].items()):
                raise UsageError(f"compare: {folder} was written by a newer figaudit. Upgrade to compare with it.")
            self._ranks = dict(summary["figures"])
            with (folder / (name := outputs.CELLS)).open(encoding="utf-8-sig", newline="") as file:
                rows = map(itemgetter(*exports.CELL_COLUMNS), csv.DictReader(file))
                self._cells = {figure: pack(_cells(cells)) for figure, cells in groupby(rows, itemgetter(0))}
            with (folder / (name := outputs.FINDINGS)).open("rb") as lines:
                by_figure = groupby(map(json.loads, lines), itemgetter("figure"))
                self._statements = {key: pack(_statements(map(_statement, found))) for key, found in by_figure}
        except OSError as error:
            raise UsageError(f"compare: {folder / name}: {error.strerror}. Name an earlier results folder.") from error
        except (ValueError, LookupError, TypeError, AttributeError, csv.Error) as error:
            raise UsageError(f"compare: {folder / name} is not as figaudit wrote it ({error}).") from error

    def remaining(self) -> list[str]:
        return list(self._ranks)

    def pop(self, figure: str) -> _Figure | None:
        if figure not in self._ranks:
            return None
        cells = unpack(self._cells.pop(guarded(figure), None))
        statements = unpack(self._statements.pop(figure, None))
        return _Figure(
            {key: _Cell(*cell) for key, cell in cells.items()},
            self._ranks.pop(figure),
            {key: tuple(statement) for key, statement in statements.items()},
        )


def _listing(name: str, title: str, *header: str, align: str = "l") -> Listing:
    return Listing(f"changed-{name}", title, ("Figure", *header), align=align, front_rows=FRONT_ROWS)


def _cells(rows: Iterable[Sequence[str]]) -> dict[str, _Cell]:
    """From rows of cells.csv."""
    cells = []
    for _, panel, row, column, row_label, column_label, value, _, _, text, status, _ in rows:
        labels = row_label or f"row {int(row) + 1}", column_label or f"column {int(column) + 1}"
        name = _within(int(panel), *map(unguarded, labels))
        number = float(value) if value else None
        estimate = number is not None and status == Status.ESTIMATED
        cells.append((name, _Cell(name, number, f"≈{number:.4g}" if estimate else unguarded(text) or value, status)))
    return _keyed(cells)


def _ranks(summary: Json) -> dict[str, tuple[str, int]]:
    return _keyed(
        (name := _within(index, entry["label"] or f"number {entry['index'] + 1}"), (name, entry["rank"]))
        for index, panel in enumerate(summary["panels"])
        for entry in (panel["ranking"]["entries"] if panel["ranking"] else ())
    )


def _only_ranks(part: Json) -> object:
    """Drops each figure's other statistics as soon as they are parsed."""
    return (part["id"], _ranks(part)) if "id" in part and "panels" in part else part


def _statement(finding: Json) -> tuple[str, str, str]:
    verdict = "ignored" if finding["ignored"] else finding["verdict"]
    return finding["description"], " ".join(finding["quote"].split()), verdict


def _statements(statements: Iterable[tuple[str, str, str]]) -> dict[str, tuple[str, str, str]]:
    return _keyed((f"{statement[0]}\n{statement[1]}", statement) for statement in statements)


def _within(panel: int, *labels: str) -> str:
    return wording.crossing(f"Panel {panel + 1}" if panel else None, *labels)


def _keyed(items: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated name is told apart by its turn."""
    turns: Counter[str] = Counter()
    keyed = {}
    for name, item in items:
        turns[name] += 1
        keyed[f"{turns[name]} {name}"] = item
    return keyed


def _changed(before: dict[str, Any], after: dict[str, Any]) -> Iterator[tuple[Any, Any]]:
    return ((before.get(key), after.get(key)) for key in after | before if before.get(key) != after.get(key))


def _cell_change(before: _Cell | None, after: _Cell | None) -> list[str]:
    both = [cell for cell in (before, after) if cell]
    restated = len({cell.status for cell in both}) > 1
    shown = [
        ABSENT if cell is None else f"{cell.shown} ({cell.status})".strip() if restated else cell.shown
        for cell in (before, after)
    ]
    values = [cell.value for cell in both if cell.value is not None]
    change = f"{values[1] - values[0]:+.6g}" if len(set(values)) == 2 else ""
    return [both[0].name, *shown, change]
