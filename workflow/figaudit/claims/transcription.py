"""A table in a text, or a figure's source data, as claims: one for each cell, whichever way the table is laid out."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from figaudit.claims.algebra import Assertion, Axis, Blank, Claim, Compare, Convention, Reading, Relation, Span, none
from figaudit.claims.amounts import amount_of, in_figure_units
from figaudit.claims.clauses import mentions_in
from figaudit.claims.context import Context
from figaudit.claims.layout import UNNAMED
from figaudit.claims.linking import Linker
from figaudit.claims.phrases import phrases_of
from figaudit.claims.rules.measures import AGGREGATES, amount_for, measured
from figaudit.claims.scopes import CUSTOMARY, Scope, group, scopes_of, with_variants
from figaudit.claims.senses import OPTIONAL, RATES
from figaudit.claims.statement import Edit, Statement, edited
from figaudit.claims.tokens import Mention, Written
from figaudit.claims.vocabulary import Tag
from figaudit.model import Address
from figaudit.numerals import parse_number
from figaudit.tables import Entry, Table

_PLACES = ("#", "rank", "no", "no.", "index", "id", "place")


@dataclass(frozen=True, slots=True)
class Heading:
    """What a row's or a column's words name. With `unknown` words, its numbers may be of something else."""

    mentions: tuple[Mention, ...] = ()
    measure: str = ""
    unknown: bool = False


class Transcription:
    def __init__(self, table: Table, text: str, context: Context, linker: Linker) -> None:
        self.table, self.text, self.context, self.linker = table, text, context, linker
        self.layout = linker.layout
        self._headings: dict[tuple[str, int], Heading] = {}
        columns = [
            c for c, entry in enumerate(table.header) if entry.text.lower() not in _PLACES or len(table.header) < 3
        ]
        self.keys = [column for column in columns if self._is_key(column, columns)]
        self.values = [column for column in columns if column not in self.keys]
        numbers = [n for row in table.rows for c in self.values if (n := self._written(row[c])) and not n.unit]
        self.finest = min((number.step for number in numbers), default=1.0)
        self.scale = self._scale(numbers)

    def statements(self) -> Iterator[Statement]:
        for index, row in enumerate(self.table.rows):
            if any(entry.text for entry in row):
                yield self._row(index, ())

    def _row(self, index: int, edits: Sequence[Edit]) -> Statement:
        row = self.table.rows[index]
        filled = [entry for entry in row if entry.text]
        names = [self._heading(row[column], column) for column in self.keys]
        mentions = tuple(mention for name in names for mention in name.mentions) or self._by_position(Axis.ROW, index)
        measure = next((name.measure for name in names if name.measure), "")
        own = Heading(mentions, measure, unknown=any(name.unknown for name in names[:1]) and not mentions)
        assertions, missed = [], []
        for place, column in enumerate(self.values):
            entry, span = row[column], Span(row[column].start, row[column].end)
            if any(span.start <= edit.span.start < span.end for edit in edits):
                entry = entry._replace(text=edited(self.text, span, edits).strip("*_` "))
            above = self._heading(self.table.header[column], column)
            above = above if above.mentions else replace(above, mentions=self._by_position(Axis.COLUMN, place))
            if readings := tuple(self._readings(entry, own, above)):
                assertions.append(Assertion("transcription", span, readings, self._doubt(entry, own, above)))
            elif entry.is_value and not self.table.delimited:
                missed.append(entry.text)
        why = f'"{missed[0]}" could not be checked.' if missed else None
        why = why if assertions else "It could not be matched to the rows and columns of the figure."
        span = Span(min(entry.start for entry in filled), max(entry.end for entry in filled))
        return Statement(span, tuple(assertions), why, bool(mentions), partial(self._row, index))

    def _readings(self, entry: Entry, own: Heading, above: Heading) -> Iterator[Reading]:
        written, measure = self._written(entry), own.measure or above.measure
        if own.unknown or (written is None and not entry.is_missing) or not (own.mentions or above.mentions):
            return
        mentions = [*own.mentions, *above.mentions]
        given = [mention for mention in self.context.given if not (measure and mention.is_two_way)]
        for scope in scopes_of(self.layout, mentions, given):
            axes = [axis for mention, axis in scope.placed if mention in mentions]
            for (panel,), places in group(self.layout, scope.places, [Axis.PANEL]).items():
                # The whole table is turned one way and is of one panel: its other cells say which.
                turned = [axis.name for m, axis in scope.placed if m in mentions and m.is_two_way]
                is_upright = not turned or axes[0] is Axis.ROW
                answer = " ".join([panel * (scope.keys(Axis.PANEL) is None), "upright" if is_upright else "turned"])
                convention = Convention(f"table at {self.table.start}", answer, CUSTOMARY * is_upright)
                if len(places) == 1 and (claim := self._cell_claim(written, places[0])):
                    yield Reading(claim, convention=convention)
                elif written and measure:
                    yield from (
                        Reading(c, convention=convention) for c in self._summaries(written, measure, scope, panel)
                    )

    def _cell_claim(self, written: Written | None, place: Address) -> Claim | None:
        if written is None:
            return Blank(place)
        if not self.layout.is_filled(place):
            return none([Blank(place)])
        if self.table.delimited:  # data is exact: 0.5 beside 0.125 is 0.500
            written = replace(written, step=min(written.step, self.finest))
        amount = in_figure_units(written, [place], self.layout) if written.unit else amount_of(written, self.scale)
        return Compare(place, Relation.EQUAL, amount) if amount else None

    def _summaries(self, written: Written, measure: str, scope: Scope, panel: str) -> Iterator[Claim]:
        for variant in with_variants(scope):
            cells = [cell for cell in variant.cells if str(cell.panel) == panel]
            for term in measured(self.layout, measure, cells) if cells else ():
                if amount := amount_for(term, written, cells, self.layout):
                    yield Compare(term, Relation.EQUAL, amount)

    def _doubt(self, entry: Entry, own: Heading, above: Heading) -> str | None:
        if not entry.is_value:
            return (
                None
                if entry.text and not self.table.delimited and entry.text != "..." and entry.text != "…"
                else "the cell may just be left out"
            )
        if not above.mentions and not above.measure and len(self.values) > 1:
            return "its column is not one of the figure's"
        if above.unknown and (not above.mentions or len(self.values) > len({self._named(c) for c in self.values})):
            return None if len(self.values) == 1 and self.table.delimited else "its column may hold another quantity"
        if self.layout.counts and "%" in entry.text and not (own.measure or above.measure):
            return "it may be a share rather than a count"
        if any(mention.vague for mention in (*own.mentions, *above.mentions)):
            return "its labels are not quite the figure's"
        return self.context.doubt

    def _named(self, column: int) -> frozenset[str]:
        mentions = self._heading(self.table.header[column], column).mentions
        return frozenset(key for mention in mentions for keys in mention.keys.values() for key in keys)

    def _heading(self, entry: Entry, column: int) -> Heading:
        """Spans here only tell one column's mentions from another's, so that each text is linked once."""
        if (entry.text, column) not in self._headings:
            self._headings[entry.text, column] = self._linked(entry.text, -1000 * (len(self.table.header) - column))
        return self._headings[entry.text, column]

    def _linked(self, text: str, offset: int) -> Heading:
        span = Span(offset, offset + 1)
        exact = {axis: frozenset([text]) for axis in (Axis.ROW, Axis.COLUMN) if text in self.layout.keys[axis]}
        if exact:
            return Heading((Mention(exact, span),))
        tokens = phrases_of(text[:200], offset, self.linker)
        numeric = self.linker.labels.numeric
        numbered = [
            Mention(numeric[t.numbers[0].value], t.span) for t in tokens if t.numbers and t.numbers[0].value in numeric
        ]
        mentions = [replace(mention, value=None) for mention in mentions_in(tokens)] or numbered[:1]
        measures = [token.sense for token in tokens if token.is_a(Tag.MEASURE, *AGGREGATES, *RATES)]
        measures += ["true positives" for token in tokens[:1] if token.is_a(Tag.PART, "correct")]
        odd = (Tag.UNKNOWN, Tag.VEIL, Tag.CHANGE, Tag.MOST, Tag.THAN, Tag.MEASURE)
        unknown = any(t.tag in odd and t.sense not in measures and not t.sense.endswith(OPTIONAL) for t in tokens)
        return Heading(tuple(mentions), next(iter(measures), ""), unknown)

    def _by_position(self, axis: Axis, index: int) -> tuple[Mention, ...]:
        """Where the figure draws no labels, a table of the same size is read by position."""
        keys, size = self.layout.keys[axis], len(self.table.rows if axis is Axis.ROW else self.values)
        is_unlabelled = len(keys) == size > 1 and keys[index].startswith(UNNAMED)
        return (Mention({axis: frozenset([keys[index]])}, Span(-axis, -axis)),) if is_unlabelled else ()

    def _is_key(self, column: int, columns: list[int]) -> bool:
        entries = [row[column] for row in self.table.rows if not row[column].is_missing]
        if 2 * sum(entry.is_value for entry in entries) < len(entries):
            return True
        is_headed = bool(self._heading(self.table.header[column], column).mentions)
        are_labels = 2 * sum(bool(self._heading(entry, column).mentions) for entry in entries) > len(entries)
        return column != columns[-1] and are_labels and not is_headed

    def _written(self, entry: Entry) -> Written | None:
        number = parse_number(entry.text, self.table.decimal_comma) if entry.is_value else None
        if number is None or number.low is None or number.high is None or number.value in (number.low, number.high):
            return None
        start = self.text.find(entry.text, entry.start, entry.end)
        is_bare = start >= 0 and entry.text.rstrip("% ").lstrip("-−+").replace(".", "").replace(",", "").isdecimal()
        digits = Span(start, start + len(entry.text.rstrip("% "))) if is_bare else None
        step = float(f"{number.high - number.low:.3g}")
        unit = "percent" if "%" in entry.text.partition("(")[0] else ""
        return Written(number.value, step, entry.text, digits, unit, "about" * entry.text.startswith(("~", "≈")))

    def _scale(self, numbers: Sequence[Written]) -> float:
        """Fractions may be drawn as percentages and the reverse, and units as millions."""
        ours, theirs = (max(map(abs, values), default=0) for values in ([n.value for n in numbers], self.layout.values))
        scales = [
            1.0,
            1 / self.layout.multiple,
            *[100.0] * (ours <= 1 and 5 < theirs <= 100),
            *[0.01] * (theirs <= 1 and 5 < ours <= 100),
        ]
        return min(scales, key=lambda scale: abs(math.log(ours * scale / theirs))) if ours and theirs else 1.0
