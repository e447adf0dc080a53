"""The words with which a template addresses cells by label. Each gives a sure answer or fails the build."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from figaudit.model import Cell, Figure, Json, Panel, Status
from figaudit.prose import listed
from figaudit.report import wording
from figaudit.report.lookup import find_figure, find_label, in_quotes, matches
from figaudit.report.markup import Bold, Table
from figaudit.report.packing import pack, unpack
from figaudit.report.views import SUFFIXES, PanelView, other_axis

Name = str | int | float


class Number(float):
    """Prints as the figure printed it, and calculates as a float."""

    text: str

    def __new__(cls, value: float, text: str) -> Number:
        number = super().__new__(cls, value)
        number.text = text
        return number

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Entrant:
    """Prints as its label. In `best`, the label of a tie names all who share it, and `labels` lists them."""

    labels: list[str]
    value: Number
    rank: int = 1

    @property
    def label(self) -> str:
        return listed(self.labels, most=len(self.labels))

    def __str__(self) -> str:
        return self.label


class Vocabulary:
    def __init__(self) -> None:
        self._packed: dict[str, bytes] = {}
        self._loaded: dict[str, tuple[str, Figure, Json]] = {}

    def add(self, figure_id: str, figure: Figure, summary: Json) -> None:
        self._packed[figure_id] = pack({"figure": figure.to_dict(), "summary": summary})

    def functions(self) -> dict[str, Callable[..., object]]:
        return {word.__name__: word for word in (self.value, self.delta, self.best, self.ranking, self.table)}

    def value(self, source: str, row: Name, column: Name | None = None, *, panel: Name | None = None) -> Number:
        results = self._results(source, panel)
        return _number(results.sure(*results.address(row, column)))

    def delta(
        self, source: str, row: Name, minus: Name, column: Name | None = None, *, panel: Name | None = None
    ) -> Number:
        results = self._results(source, panel)
        first, second = (results.sure(*results.address(label, column)) for label in (row, minus))
        decimals = max(map(wording.decimals_of, (first, second)))
        change = round(_number(first) - _number(second), decimals)
        estimated = Status.ESTIMATED in (first.status, second.status)
        return Number(change, wording.amount(change, decimals, estimated, signed=True))

    def ranking(
        self, source: str, by: Name | None = None, *, lower: bool | None = None, panel: Name | None = None
    ) -> list[Entrant]:
        results = self._results(source, panel)
        return results.overall_ranking(lower) if by is None else results.ranking_by(by, lower)

    def best(
        self, source: str, by: Name | None = None, *, lower: bool | None = None, panel: Name | None = None
    ) -> Entrant:
        first = [entrant for entrant in self.ranking(source, by, lower=lower, panel=panel) if entrant.rank == 1]
        return Entrant([entrant.label for entrant in first], first[0].value)

    def table(
        self,
        source: str,
        *,
        rows: Iterable[Name | Entrant] | None = None,
        columns: Iterable[Name | Entrant] | None = None,
        panel: Name | None = None,
    ) -> Table:
        return self._results(source, panel).table(rows, columns)

    def _results(self, source: str, panel: Name | None) -> _Results:
        if source not in self._loaded:
            stored = unpack(self._packed[found := find_figure(source, list(self._packed))])
            self._loaded[source] = found, Figure.from_dict(stored["figure"]), stored["summary"]
        figure_id, figure, summary = self._loaded[source]
        names = [wording.panel_name(figure, index) for index in range(len(figure.panels))]
        if isinstance(panel, int) and 0 <= panel < len(names):
            index = panel
        elif panel is not None:
            index = find_label(panel, names, f"{figure_id} has no panel")
        elif len(names) == 1:
            index = 0
        else:
            raise ValueError(f"{figure_id} has {len(names)} panels. Choose with panel=: {in_quotes(names)}.")
        return _Results(figure_id, figure.panels[index], PanelView(figure, index, summary))


@dataclass(frozen=True, slots=True)
class _Results:
    id: str
    panel: Panel
    view: PanelView

    def find(self, axis: str, label: object) -> int:
        return find_label(label, self.view.labels[axis], f"{self.id} has no {axis.removesuffix('s')}")

    def address(self, row: Name, column: Name | None) -> tuple[int, int]:
        """A lone series needs only one label."""
        height, width = self.panel.shape
        if column is not None:
            return self.find("rows", row), self.find("columns", column)
        if width == 1:
            return self.find("rows", row), 0
        if height == 1:
            return 0, self.find("columns", row)
        raise ValueError(f"{self.id} needs a column too: {in_quotes(self.view.labels['columns'])}.")

    def undoubted(self, row: int, column: int) -> Cell:
        cell = self.panel.cells[row][column]
        if cell.doubtful:
            raise ValueError(
                f"{self._name(row, column)} is in doubt ({cell.status}). {wording.doubt_about(cell)} "
                "Settle it in a copy of review.csv and pass that as --corrections."
            )
        return cell

    def sure(self, row: int, column: int) -> Cell:
        if (cell := self.undoubted(row, column)).value is None:
            raise ValueError(f"{self._name(row, column)} holds no number.")
        return cell

    def overall_ranking(self, lower: bool | None) -> list[Entrant]:
        if 1 in self.panel.shape:
            return self._ranked("rows" if self.panel.shape[1] == 1 else "columns", 0, lower)
        ranking = self.view.stats["ranking"]
        if not ranking or lower is not None:
            raise ValueError(f"name the column of {self.id} to rank by: {in_quotes(self.view.labels['columns'])}.")
        self.table(None, None)  # every cell has a say in this ranking, so none may be in doubt
        return [
            Entrant([self.view.entrant(entry["index"])], Number(entry["score"], self._standing(entry)), entry["rank"])
            for entry in ranking["entries"]
        ]

    def ranking_by(self, label: Name, lower: bool | None) -> list[Entrant]:
        """The rows by one column, or the columns by one row."""
        rows, columns = self.view.labels["rows"], self.view.labels["columns"]
        if matches(label, columns):
            return self._ranked("rows", self.find("columns", label), lower)
        return self._ranked(
            "columns", find_label(label, rows, f"{self.id} has no column or row", [*columns, *rows]), lower
        )

    def table(self, rows: Iterable[object] | None, columns: Iterable[object] | None) -> Table:
        """The best of each measure is bold if it is the best of the whole panel."""
        labels = self.view.labels
        shown_rows, shown_columns = self._chosen("rows", rows), self._chosen("columns", columns)
        ranking = self.view.stats["ranking"]
        best = {(winner, it["index"]) for it in ranking["best"] for winner in it["winners"]} if ranking else set()
        if ranking and ranking["axis"] == "columns":
            best = {(row, column) for column, row in best}

        def entry(row: int, column: int) -> object:
            text = wording.reading_of(self.undoubted(row, column)) or wording.NOTHING
            return Bold(text) if (row, column) in best else text

        header = [self.panel.row_title or "", *(labels["columns"][column] for column in shown_columns)]
        body = [[labels["rows"][row], *(entry(row, column) for column in shown_columns)] for row in shown_rows]
        return Table(header, body, "lr")

    def _chosen(self, axis: str, labels: Iterable[object] | None) -> list[int]:
        if labels is None:
            return list(range(len(self.view.labels[axis])))
        return [self.find(axis, label) for label in ([labels] if isinstance(labels, str) else labels)]

    def _ranked(self, axis: str, measure: int, lower: bool | None) -> list[Entrant]:
        labels = self.view.labels[axis]
        cells = {
            index: self.undoubted(index, measure) if axis == "rows" else self.undoubted(measure, index)
            for index in self._entrants(axis, measure)
        }
        scores = {index: _number(cell) for index, cell in cells.items() if cell.value is not None}
        if not scores:
            raise ValueError(f"{self.id} holds no number there to rank by.")
        sign = 1 if (self._lower_is_better(axis, measure) if lower is None else lower) else -1
        ordered = sorted(sign * score for score in scores.values())
        return [
            Entrant([labels[index]], score, bisect_left(ordered, sign * score) + 1)
            for index, score in sorted(scores.items(), key=lambda item: sign * item[1])
        ]

    def _entrants(self, axis: str, measure: int) -> list[int]:
        """All along `axis` but an average of the others, and a thing's trivial score against itself."""
        stats, labels = self.view.stats, self.view.labels
        left_out = set(stats["aggregates"][axis])
        if stats["diagonal"] is not None:
            left_out |= set(matches(labels[other_axis(axis)][measure], labels[axis]))
        return [index for index in range(len(labels[axis])) if index not in left_out]

    def _lower_is_better(self, axis: str, measure: int) -> bool:
        ranking = self.view.stats["ranking"]
        if ranking and ranking["axis"] == axis:
            return any(best["lower_is_better"] for best in ranking["best"] if best["index"] == measure)
        return bool(self.view.stats["lower_is_better"])

    def _standing(self, entry: Json) -> str:
        return self.view.standing(entry).rstrip("".join(SUFFIXES.values()))

    def _name(self, row: int, column: int) -> str:
        return f'"{self.view.where({"row": row, "column": column})}" of {self.id}'


def _number(cell: Cell) -> Number:
    assert cell.value is not None
    return Number(cell.value, wording.reading_of(cell))
