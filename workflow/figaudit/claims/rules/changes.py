"""Movement along an axis: "rises steadily", "falls from 35 to 23", "gained 12 points between 2012 and 2015"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, pairwise
from typing import NamedTuple

from figaudit.claims.algebra import (
    Axis,
    Claim,
    Compare,
    Operation,
    Pace,
    Reading,
    Relation,
    Term,
    Trend,
    every,
    reduced,
    some,
)
from figaudit.claims.amounts import ZERO, in_figure_units
from figaudit.claims.context import Clause, Said
from figaudit.claims.phrases.numbers import multiple_of
from figaudit.claims.rules.courses import Course, courses, driver_of, with_joined_ends
from figaudit.claims.rules.equalities import equal_readings
from figaudit.claims.rules.margins import margin_claims, margin_in
from figaudit.claims.rules.measures import Direction, Measure, directions, measure_of
from figaudit.claims.rules.quantifiers import ON_THE_WHOLE, SOME, Cases, Quantifier, quantified, quantifier_of
from figaudit.claims.scopes import Scope
from figaudit.claims.tokens import MOVE, Token
from figaudit.claims.vocabulary import Tag
from figaudit.model import Address

LONGEST_SEARCHED = 30  # stops of a line among which every pair is tried
_DIRECTED = ("high", "low", "good", "bad")


class _Change(NamedTuple):
    """What a clause says of a movement: its word, the numbers it goes from and to, and by how much."""

    word: Token | None
    move: Token | None
    margin: Token | None

    def ways(self, scope: Scope) -> Sequence[Direction | None]:
        is_directed = self.word is not None and self.word.sense in _DIRECTED
        return directions(self.word, scope.layout, scope.labels) if self.word and is_directed else [None]


def changes(clause: Clause) -> Said | None:
    if driver := driver_of(clause):
        clause = clause.with_tokens([token for token in clause.tokens if token not in driver.moves])
    words = clause.all(Tag.CHANGE) or (clause.all(Tag.MORE) if driver else [])
    change, measure = _change_in(clause, words), measure_of(clause)
    # A total rises where the mean does.
    followed = ("", "mean") if clause.has(Tag.NUMBER) else ("", "mean", "sum")
    if change is None or (measure.name not in followed and not measure.optional):
        return None
    clause = with_joined_ends(clause)
    quantifier = quantifier_of(clause)
    found = [pair for scope in clause.scopes() for pair in courses(scope, driver.axis if driver else None)]
    if clause.has(Tag.PACE):  # a single step has no pace
        found = [(course, scope) for course, scope in found if len(course.stops) > 2] or found
    is_in_the_cells = clause.layout.of_changes and not change.move and not any(course.stated for course, _ in found)
    readings = list(_as_cells(clause, change, quantifier)) if is_in_the_cells else []
    if not readings and change.margin and change.word and not change.move:  # the cells may be rates of growth
        readings = [replace(reading, remote=True) for reading in _as_cells(clause, change, quantifier)]
    for course, scope in found:
        course = course._replace(stops=course.stops[::-1]) if driver and driver.runs_backwards else course
        for way in change.ways(scope):
            movement = _Movement(clause, course, way, change.move, change.margin)
            own = movement.readings(scope, quantifier, bool(measure.name) and not measure.optional)
            readings += map(way.mark, own) if way else own
    readings.sort(key=lambda reading: reading.remote)
    numbers = [token for token in (change.move, change.margin) if token]
    used = [
        *words,
        *numbers,
        *((driver.noun, *driver.moves) if driver else ()),
        *quantifier.tokens,
        *measure.tokens,
        *clause.all(Tag.PACE),
        *clause.all(Tag.HEDGE),
    ]
    is_clear = _has_a_clear_course(clause, change, [course for course, _ in found], bool(driver))
    return Said(
        "difference" if numbers else "trend", readings, used, None if is_clear else "it does not say from what to what"
    )


def _change_in(clause: Clause, words: Sequence[Token]) -> _Change | None:
    word, move, margin = next(iter(words), None), clause.first(Tag.NUMBER, MOVE), margin_in(clause)
    if len({each.sense for each in words}) > 1:
        return None
    if word is None:
        # With any verb, "5 points from 2019 to 2020" is a change; "ranges from 5 to 9" is none.
        is_a_step = margin and margin.numbers[0].unit == "points" and any(m.stretch for m in clause.mentions)
        verb = clause.first(Tag.VERB, "range")
        is_a_range = verb is not None and not verb.word.startswith("go")
        return _Change(None, move, margin) if (move or is_a_step) and not is_a_range else None
    if word.sense[0].isdigit():
        return _Change(word, move, multiple_of(word, clause.beside(word, -1)))
    is_a_trend = word.sense in _DIRECTED and not clause.has(Tag.NUMBER)
    return _Change(word, move, margin) if move or margin or is_a_trend else None


def _has_a_clear_course(clause: Clause, change: _Change, found: Sequence[Course], is_driven: bool) -> bool:
    if not found or any(mention.stretch for mention in clause.mentions):
        return True
    if any(clause.beside(word, -1).word == "from" for word in clause.all(Tag.PRONOUN, "there")):
        return False
    if clause.piece.is_a_phase and not change.move:
        return False
    is_stated = any(course.stated for course in found)
    is_between_two = len({course.axis for course in found}) == 1 and all(len(course.stops) == 2 for course in found)
    if change.margin:
        return not clause.has(Tag.THAN) and (is_between_two or is_stated)
    is_ordered = all(course.axis in clause.layout.ordered for course in found)
    is_across_panels = is_between_two and found[0].axis is Axis.PANEL
    return (
        bool(change.move) or is_stated or is_across_panels or (is_ordered and (is_driven or len(clause.mentions) < 2))
    )


def _as_cells(clause: Clause, change: _Change, quantifier: Quantifier) -> Iterator[Reading]:
    """In a figure of changes, "falls by 6.4" is the cell -6.4, and "helps" is a cell above zero."""
    for way in change.ways(Scope(clause.layout))[:1]:
        if change.margin and not change.margin.sense:
            written = change.margin.numbers[0]
            if way:
                written = replace(written, value=abs(written.value) * (1 if way.upwards else -1), digits=None)
            for scope in clause.value_scopes(clause.tokens, ()):
                yield from equal_readings(scope, written, Measure())
        elif way and not change.margin:
            signs = partial(_signs, relation=Relation.ABOVE if way.upwards else Relation.BELOW)
            for scope in clause.scopes():
                yield from quantified(quantifier, scope, signs, ON_THE_WHOLE) if scope.placed else ()


def _signs(scope: Scope, relation: Relation) -> Cases:
    return {cell: Compare(cell, relation, ZERO) for cell in scope.cells}


class _Movement(NamedTuple):
    clause: Clause
    course: Course
    way: Direction | None
    move: Token | None
    margin: Token | None

    def readings(self, scope: Scope, quantifier: Quantifier, on_average: bool) -> Iterator[Reading]:
        lines = self.course.series(scope)
        if not lines:
            return
        pace = self._pace(quantifier, len(lines))
        unsaid = SOME if self.move or self.margin else ON_THE_WHOLE
        for option in range(len(self._claims(lines[0], pace))):
            if not on_average or len(lines) == 1:
                yield from quantified(quantifier, scope, partial(self._each_line, pace, option), unsaid)
            if len(lines) > 1 and quantifier.name in ("", "most", "usual"):
                yield from quantified(Quantifier("", ()), scope, partial(self._mean_line, pace, option), unsaid)

    def _pace(self, quantifier: Quantifier, lines: int) -> Pace:
        words = {token.word for token in quantifier.tokens}
        is_of_steps = (
            quantifier.axis is self.course.axis or "always" in words or (lines == 1 and bool(words & {"every", "each"}))
        )
        if quantifier.name == "all" and is_of_steps:
            return Pace.EVERY_STEP
        stated = self.clause.first(Tag.PACE)
        return Pace(stated.sense) if stated else Pace.STEADY if "consistently" in words else Pace.OVERALL

    def _each_line(self, pace: Pace, option: int, scope: Scope) -> Cases:
        lines = self.course.series(scope)
        return {line[0]: claim for line in lines for claim in self._claims(line, pace)[option : option + 1]}

    def _mean_line(self, pace: Pace, option: int, scope: Scope) -> Cases:
        lines = self.course.series(scope)
        if len(set(map(len, lines))) != 1:
            return {}
        means = [reduced(Operation.MEAN, stop) for stop in zip(*lines, strict=True)]
        return dict(zip(lines[0], self._claims(means, pace)[option : option + 1], strict=False))

    def _claims(self, line: Sequence[Term], pace: Pace) -> list[Claim]:
        """What the words may claim of one line. Unless they name its ends, the numbers may be of any part of it."""
        rising = self.way is None or self.way.upwards
        trend = Trend(tuple(line), rising, pace)
        if not (self.move or self.margin):
            is_of_any_step = any(self.clause.leading(word).word == "never" for word in self.clause.all(Tag.CHANGE))
            counts = self.clause.all(Tag.QUANTIFIER, "some")  # "in some years"
            is_of_any_step |= any(self.clause.beside(word, 1).axis is self.course.axis for word in counts)
            return [some(Trend(step, rising) for step in pairwise(line)) if is_of_any_step else trend]
        spans = [(line[0], line[-1])]
        if not any(mention.stretch for mention in self.clause.mentions):
            spans += combinations(line, 2) if self.move and len(line) <= LONGEST_SEARCHED else pairwise(line)
        options = [self._between(first, last, rising) for first, last in dict.fromkeys(spans)]
        claims = [some(alike) for alike in zip(*options, strict=False)]
        return claims if pace is Pace.OVERALL or self.way is None else [every([claim, trend]) for claim in claims]

    def _between(self, first: Term, last: Term, rising: bool) -> list[Claim]:
        layout, ends = self.clause.layout, []
        for term, written in zip((first, last), self.move.numbers if self.move else (), strict=False):
            amount = in_figure_units(written, [term] if isinstance(term, Address) else [], layout)
            if amount is None:
                return []
            ends.append(Compare(term, Relation.EQUAL, amount))
        if self.margin is None:
            return [every(ends)]
        is_signed = self.way is not None or self.margin.numbers[0].unit == "times"
        margins = margin_claims(self.margin, *((last, first) if rising else (first, last)), first, layout, is_signed)
        return [every([*ends, margin]) for margin in margins]
