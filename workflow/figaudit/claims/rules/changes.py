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
from figaudit.claims.rules.equalities import equal_readings
from figaudit.claims.rules.margins import margin_claims, margin_in
from figaudit.claims.rules.measures import Direction, Measure, directions, measure_of
from figaudit.claims.rules.quantifiers import ON_THE_WHOLE, SOME, Cases, Quantifier, quantified, quantifier_of
from figaudit.claims.scopes import Scope, group, varying
from figaudit.claims.tokens import MOVE, Mention, Token, label_token
from figaudit.claims.vocabulary import Tag
from figaudit.model import Address

LONGEST_SEARCHED = 30  # stops of a line among which every pair is tried
_DIRECTED = ("high", "low", "good", "bad")


class Course(NamedTuple):
    """The way along which something moves. It is `stated`, or else merely the figure's likeliest."""

    axis: Axis
    stops: tuple[frozenset[str], ...]
    stated: bool

    def series(self, scope: Scope) -> list[list[Address]]:
        """The cells of each line that runs this course."""
        layout, lines = scope.layout, []
        for cells in group(layout, scope.cells, [axis for axis in Axis if axis is not self.axis]).values():
            stops = [[cell for cell in cells if layout.key(cell, self.axis) in stop] for stop in self.stops]
            lines += [list(line) for line in zip(*filter(None, stops), strict=False)]
        return [line for line in lines if len(line) > 1]


class _Change(NamedTuple):
    """What a clause says of a movement: its word, the numbers it goes from and to, and by how much."""

    word: Token | None
    move: Token | None
    margin: Token | None

    def ways(self, scope: Scope) -> Sequence[Direction | None]:
        is_directed = self.word is not None and self.word.sense in _DIRECTED
        return directions(self.word, scope.layout, scope.labels) if self.word and is_directed else [None]


def changes(clause: Clause) -> Said | None:
    clause, driver, backwards = _without_driver(clause)
    words = clause.all(Tag.CHANGE) or (clause.all(Tag.MORE) if driver else [])
    change, measure = _change_in(clause, words), measure_of(clause)
    if change is None or (measure.name not in ("", "mean") and not measure.optional):
        return None
    clause = _with_joined_ends(clause)
    quantifier = quantifier_of(clause)
    found = [pair for scope in clause.scopes() for pair in courses(scope, driver[0].axis if driver else None)]
    is_in_the_cells = clause.layout.of_changes and not change.move and not any(course.stated for course, _ in found)
    readings = list(_as_cells(clause, change, quantifier)) if is_in_the_cells else []
    for course, scope in found:
        course = course._replace(stops=course.stops[::-1]) if backwards else course
        for way in change.ways(scope):
            movement = _Movement(clause, course, way, change.move, change.margin)
            readings += movement.readings(scope, quantifier, measure.name == "mean" and not measure.optional)
    numbers = [token for token in (change.move, change.margin) if token]
    used = [
        *words,
        *numbers,
        *driver,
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
    for way in change.ways(Scope(clause.layout)):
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


def courses(scope: Scope, axis: Axis | None = None) -> Iterator[tuple[Course, Scope]]:
    """Each course that a change in this scope may run, and the scope that holds its lines."""
    layout = scope.layout
    for mention, on in scope.placed:
        if mention.stretch and axis in (None, on):
            first, last = (end.keys[on] for end in mention.members)
            between = [frozenset([key]) for key in layout.keys[on] if key in mention.keys[on] - first - last]
            forwards = layout.keys[on].index(min(first)) < layout.keys[on].index(min(last))
            inner = between[:: 1 if forwards else -1] if len(first) == 1 else []
            yield Course(on, (first, *inner, last), True), scope
            return
    open_axes = varying(layout, scope.cells)
    for on, order in layout.ordered.items():
        if axis not in (None, on):
            continue
        named = [mention for mention, placed in scope.placed if placed is on]
        if on in open_axes:
            yield Course(on, tuple(frozenset([key]) for key in order), axis is on or on is layout.time), scope
        elif on is layout.time and named and (place := order.index(min(named[0].keys[on]))):
            start = 0 if named[0].cue in ("by", "to") else place - 1
            yield Course(on, (frozenset([order[start]]), frozenset([order[place]])), True), scope.without(named)
    is_stepped = any(on in layout.ordered and len(layout.keys[on]) == 2 for on in open_axes)
    for on in (open_axes * (not is_stepped)) if axis is None else [axis]:
        keys = [key for key in layout.keys[on] if key in (scope.keys(on) or layout.keys[on])]
        if on not in layout.ordered and (len(keys) == 2 or axis is on):
            yield Course(on, tuple(frozenset([key]) for key in keys), False), scope
    is_open = any(on in layout.ordered or len(layout.keys[on]) == 2 for on in open_axes)
    for mention, on in scope.placed if axis is None and not is_open else ():
        rest = frozenset(layout.keys[on]) - mention.keys[on]
        if (
            len(layout.keys[on]) == 2 and len(rest) == 1 and on is not layout.time
        ):  # "AugMix doubles it": against the other
            yield Course(on, (rest, mention.keys[on]), False), scope.without([mention])
            if layout.keys[on][1] in rest:
                yield Course(on, (mention.keys[on], rest), False), scope.without([mention])


def _without_driver(clause: Clause) -> tuple[Clause, list[Token], bool]:
    """Take out "as length increases" or "with larger k": its words, the axis first, and whether it runs backwards."""
    for token in clause.all(Tag.AXIS, "row", "column"):
        earlier = clause.before(token)[-4:]
        links = {word.word for word in earlier} & {"as", "with", "over", "across", "along", "when"}
        moves = [word for word in earlier[-2:] if word.tag in (Tag.CHANGE, Tag.MORE) and word.sense in ("high", "low")]
        moves = [word for word in moves if word is earlier[-1] or earlier[-1].word == "in"]
        is_averaged_over = clause.has(Tag.MEASURE) and links & {"over", "across"}
        is_driver = links or token.word == "over time" or any(word.tag is Tag.MORE for word in moves)
        if is_averaged_over or not is_driver:
            continue
        if links & {"as", "when"}:
            moves += [word for word in clause.after(token)[:3] if word.tag in (Tag.CHANGE, Tag.MORE)][:1]
        rest = clause.with_tokens([word for word in clause.tokens if word not in moves])
        return rest, [token, *moves], any(word.sense == "low" for word in moves)
    return clause, [], False


def _with_joined_ends(clause: Clause) -> Clause:
    """Make one stretch of two labels on one axis that are the ends of the change: "in 2020 ... from 2019"."""
    labels = [token for token in clause.all(Tag.LABEL) if len(token.mention.keys) == 1]
    for one, two in combinations(labels, 2):
        start, end = (two.mention, one.mention) if two.mention.cue == "from" else (one.mention, two.mention)
        ((axis, keys),) = start.keys.items()
        if axis in end.keys and not keys & end.keys[axis] and (start.cue == "from" or end.cue == "to"):
            both = label_token(Mention({axis: keys | end.keys[axis]}, one.span, (start, end), stretch=True))
            return clause.with_tokens([both if token is one else token for token in clause.tokens if token is not two])
    return clause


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
        remote = self.way is not None and self.way.remote
        unsaid = SOME if self.move or self.margin else ON_THE_WHOLE
        for option in range(len(self._claims(lines[0], pace))):
            if not on_average or len(lines) == 1:
                yield from quantified(quantifier, scope, partial(self._each_line, pace, option), unsaid, remote)
            if len(lines) > 1 and quantifier.name in ("", "most", "usual"):
                yield from quantified(Quantifier("", ()), scope, partial(self._mean_line, pace, option), unsaid, remote)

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
