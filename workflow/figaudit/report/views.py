"""What templates are given. Public attributes are plain data, so a template can reach no file and no DataFrame."""

from __future__ import annotations

from dataclasses import dataclass

from figaudit.model import Basis, Cell, Check, Figure, Finding, Json, SourceKind, Status
from figaudit.prose import listed
from figaudit.report import wording
from figaudit.report.context import Context
from figaudit.report.layout import Layout
from figaudit.report.markup import Bold, Link, Picture, Table

# An estimate and an unreadable cell bear their marks in place, as "≈62" and "?". These follow the number.
SUFFIXES = {Status.READ: "†", Status.CONFLICT: "⚠", wording.CORRECTED: "✎"}
_KEY = {
    Status.READ: "† one reading, unopposed",
    Status.ESTIMATED: "≈ estimated from colour or position",
    Status.CONFLICT: "⚠ in conflict with its colour or length",
    Status.UNREADABLE: "? unreadable",
    wording.CORRECTED: "✎ corrected",
}


@dataclass(frozen=True, slots=True)
class Statement:
    place: str
    figure: Link
    verdict: str
    quote: str
    line: str | None
    reason: str
    slip: str | None
    repair: str | None
    proof: str | None
    against_itself: bool

    @classmethod
    def of(cls, layout: Layout, check: Check, finding: Finding) -> Statement:
        return cls(
            place=wording.place_name(check.description.locate(finding.start)),
            figure=Link(layout.audit.id, layout.page),
            verdict="ignored" if finding.ignored else finding.verdict.value,
            quote=wording.quoted(finding.quote),
            line=wording.line_around(check.description.text, finding),
            reason=finding.reason,
            slip=finding.slip,
            repair=finding.repair and wording.quoted(finding.repair),
            proof=layout.proof(check, finding),
            against_itself=check.checked_against is Basis.ITSELF,
        )


class PanelView:
    """One panel with its statistics. A reference is any part of `stats` that has a `row` and a `column`."""

    def __init__(self, figure: Figure, index: int, summary: Json) -> None:
        self._panel = panel = figure.panels[index]
        self.index = index
        self.stats: Json = summary["panels"][index]
        self.name = wording.panel_name(figure, index)
        self.title = panel.title
        self.value_title = panel.value_title
        self.axis_titles = {"rows": panel.row_title, "columns": panel.column_title}
        self.labels = {
            "rows": [wording.row_name(panel, row) for row in range(panel.shape[0])],
            "columns": [wording.column_name(panel, column) for column in range(panel.shape[1])],
        }

    def where(self, reference: Json) -> str:
        return wording.crossing(self.labels["rows"][reference["row"]], self.labels["columns"][reference["column"]])

    def printed(self, reference: Json) -> str:
        return wording.reading_of(self._panel.cells[reference["row"]][reference["column"]], self.stats["decimals"])

    def number(self, value: float | None, extra: int = 0, signed: bool = False) -> str:
        """At the panel's precision, with `extra` decimals for a mean."""
        text = wording.amount(value, self.stats["decimals"] + extra, self.stats["approximate"], signed)
        # Where units are mixed, one column's decimals are only padding in another.
        return text.rstrip("0").rstrip(".") if "." in text and not self.stats["overall"] else text

    def matrix(self) -> Table:
        corner = " \\ ".join(filter(None, self.axis_titles.values()))
        rows = [
            [Bold(label), *map(self._marked, cells)]
            for label, cells in zip(self.labels["rows"], self._panel.cells, strict=True)
        ]
        return Table([corner, *self.labels["columns"]], rows, "lr")

    def key(self) -> str:
        """What the marks in this panel's tables mean."""
        used = {wording.trust_in(cell) for row in self._panel.cells for cell in row}
        return "; ".join(meaning for trust, meaning in _KEY.items() if trust in used)

    def entrant(self, index: int) -> str:
        return self._spelt_out(self.stats["ranking"]["axis"], index)

    def entrants(self, indexes: list[int]) -> str:
        return listed(list(map(self.entrant, indexes)))

    def measure(self, index: int) -> str:
        return self.labels[other_axis(self.stats["ranking"]["axis"])][index] or self.value_title or "value"

    def score(self, entrant: int, measure: int) -> str:
        row, column = (entrant, measure) if self.stats["ranking"]["axis"] == "rows" else (measure, entrant)
        return self._marked(self._panel.cells[row][column])

    def standings(self, most_measures: int, most_entrants: int) -> Table:
        """The ranking. Up to `most_measures` measures are shown with it, the best of each in bold."""
        ranking = self.stats["ranking"]
        shown = ranking["best"] if len(ranking["best"]) <= most_measures else []
        by_value = ranking["method"] == "value"
        summed_up = not (shown and by_value)
        header = ["Rank", self.axis_titles[ranking["axis"]] or ""]
        header += [self.measure(ranking["measure"]) if by_value else ranking["method"].capitalize()] * summed_up
        header += [self.measure(best["index"]) for best in shown]
        rows = []
        for entry in ranking["entries"][:most_entrants]:
            index = entry["index"]
            scores = [(self.score(index, best["index"]), index in best["winners"]) for best in shown]
            overall = [self.standing(entry)] * summed_up
            rows.append([entry["rank"], self.entrant(index), *overall, *(Bold(s) if won else s for s, won in scores)])
        return Table(header, rows, "rlr")

    def standing(self, entry: Json) -> str:
        """The number that an entry of the ranking was ranked by."""
        ranking = self.stats["ranking"]
        if ranking["method"] == "value":
            return self.score(entry["index"], ranking["measure"])
        if ranking["method"] == "mean":
            return self.number(entry["score"], extra=1)
        return wording.amount(entry["score"], 2, self.stats["approximate"])

    def _marked(self, cell: Cell) -> str:
        return wording.reading_of(cell, self.stats["decimals"]) + SUFFIXES.get(wording.trust_in(cell), "")

    def _spelt_out(self, axis: str, index: int) -> str:
        """A bare number would pass for a score, so it takes the axis title along: "Type 2"."""
        label, title = self.labels[axis][index], self.axis_titles[axis]
        return f"{title} {label}" if title and label.isdigit() else label


class FigureView:
    def __init__(self, layout: Layout, summary: Json) -> None:
        audit, figure = layout.audit, layout.audit.figure
        self._layout = layout
        self.id = audit.id
        self.link = Link(audit.id, layout.page)
        self.title = figure and figure.title
        self.drawn = audit.kind is SourceKind.TABLE
        self.summary = summary
        self.panels = [PanelView(figure, index, summary) for index in range(len(figure.panels))] if figure else []

    def picture(self, name: str, text: str) -> Picture:
        return Picture(text, self._layout.beside_page(name))


def other_axis(axis: str) -> str:
    return "columns" if axis == "rows" else "rows"


def provenance(context: Context) -> Json:
    models = context.reader.models
    return {
        "version": context.version,
        "engines": [f"{name} {version}" for name, version in sorted(context.engines.items())],
        "missing_engines": [str(engine) for engine in context.missing_engines],
        "settings": [
            f"reader.engines: {', '.join(context.reader.engines)}",
            *([f"reader.models: {models.name}"] if models else []),
            f"consistent_coverage: {context.consistent_coverage:g}",
        ],
    }


def doubt_rows(layout: Layout) -> list[list[object]]:
    """The cell, its picture, what was read and why that is in doubt."""
    if not (figure := layout.audit.figure):
        return []
    return [
        [
            wording.cell_name(figure, address),
            Picture("The cell", layout.crop(address)),
            figure[address].text or "",
            f"{figure[address].status.capitalize()}: {wording.doubt_about(figure[address])}",
        ]
        for address in layout.doubtful
    ]
