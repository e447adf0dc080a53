"""A figure in the form in which two runs are compared, from this run or from an earlier one's data files."""

from __future__ import annotations

import csv
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from figaudit import outputs
from figaudit.errors import UsageError
from figaudit.escaping import guarded, unguarded
from figaudit.model import Audit, Json, Status
from figaudit.report import exports, wording
from figaudit.report.packing import pack, unpack


class CellState(NamedTuple):
    name: str
    value: float | None
    shown: str
    status: str


class Standing(NamedTuple):
    name: str
    rank: int


class StatementState(NamedTuple):
    description: str
    quote: str
    verdict: str


class Snapshot(NamedTuple):
    """Cells and entrants are keyed by label and statements by their words, so that moving is not changing."""

    cells: dict[str, CellState]
    ranks: dict[str, Standing]
    statements: dict[str, StatementState]

    @classmethod
    def of(cls, audit: Audit, summary: Json) -> Snapshot:
        """By way of the rows that the data files would hold, so that both runs are seen alike."""
        rows = (["" if field is None else str(field) for field in row] for row in exports.cell_rows(audit))
        return cls(_cells(rows), _ranks(summary), _statements(exports.finding_rows(audit, version="")))


class EarlierRun:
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
                self._statements = {key: pack(_statements(found)) for key, found in by_figure}
        except OSError as error:
            raise UsageError(f"compare: {folder / name}: {error.strerror}. Name an earlier results folder.") from error
        except (ValueError, LookupError, TypeError, AttributeError, csv.Error) as error:
            raise UsageError(f"compare: {folder / name} is not as figaudit wrote it ({error}).") from error

    def remaining(self) -> list[str]:
        return list(self._ranks)

    def pop(self, figure: str) -> Snapshot | None:
        if figure not in self._ranks:
            return None
        cells = unpack(self._cells.pop(guarded(figure), None))
        statements = unpack(self._statements.pop(figure, None))
        return Snapshot(
            {key: CellState(*cell) for key, cell in cells.items()},
            self._ranks.pop(figure),
            {key: StatementState(*statement) for key, statement in statements.items()},
        )


def _cells(rows: Iterable[Sequence[str]]) -> dict[str, CellState]:
    """From rows of cells.csv."""
    cells = []
    for _, panel, row, column, row_label, column_label, value, _, _, text, status, _ in rows:
        labels = row_label or f"row {int(row) + 1}", column_label or f"column {int(column) + 1}"
        name = _within(int(panel), *map(unguarded, labels))
        number = float(value) if value else None
        estimate = number is not None and status == Status.ESTIMATED
        cells.append(
            (name, CellState(name, number, f"≈{number:.4g}" if estimate else unguarded(text) or value, status))
        )
    return _keyed(cells)


def _ranks(summary: Json) -> dict[str, Standing]:
    return _keyed(
        (name := _within(index, entry["label"] or f"number {entry['index'] + 1}"), Standing(name, entry["rank"]))
        for index, panel in enumerate(summary["panels"])
        for entry in (panel["ranking"]["entries"] if panel["ranking"] else ())
    )


def _only_ranks(part: Json) -> object:
    """Drops each figure's other statistics as soon as they are parsed."""
    return (part["id"], _ranks(part)) if "id" in part and "panels" in part else part


def _statements(findings: Iterable[Json]) -> dict[str, StatementState]:
    statements = (
        StatementState(it["description"], " ".join(it["quote"].split()), "ignored" if it["ignored"] else it["verdict"])
        for it in findings
    )
    return _keyed((f"{statement.description}\n{statement.quote}", statement) for statement in statements)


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
