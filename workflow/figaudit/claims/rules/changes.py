"""Movement along an axis: "rises steadily", "falls from 35 to 23", "gained 12 points between 2012 and 2015"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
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
from figaudit.claims.amounts import in_figure_units
from figaudit.claims.clauses import Piece, mentions_in
from figaudit.claims.context import Clause, Said
from figaudit.claims.naming import axis_of
from figaudit.claims.phrases import MOVE, multiple_of
from figaudit.claims.rules.levels import ZERO
from figaudit.claims.rules.margins import margin_claims, margin_in
from figaudit.claims.rules.measures import Direction, Measure, directions, measure_of
from figaudit.claims.rules.quantifiers import Cases, Quantifier, quantified, quantifier_of
from figaudit.claims.rules.values import equal_readings
from figaudit.claims.scopes import Scope, group, varying
from figaudit.claims.tokens import Mention, Token, label_token
from figaudit.claims.vocabulary import Tag
from figaudit.model import Address

_ON_THE_WHOLE = (("all", False), ("most", False))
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


def changes(clause: Clause) -> Said | None:
    clause, driver, against = _without_driver(clause)
    words, move, margin = (
        clause.all(Tag.CHANGE) or (clause.all(Tag.MORE) if driver else []),
        clause.first(Tag.NUMBER, MOVE),
        margin_in(clause),
    )
    is_step = (
        margin and margin.numbers[0].unit == "points" and any(mention.stretch for mention in clause.piece.mentions)
    )
    if (
        len({word.sense for word in words}) > 1
        or not (words or move or is_step)
        or (not words and clause.first(Tag.VERB, "range"))
    ):
        return None
    word = words[0] if words else None
    if word and word.sense[0].isdigit():
        margin = multiple_of(word, clause.beside(word, -1))
    if not (move or margin) and (word is None or word.sense not in _DIRECTED or clause.first(Tag.NUMBER)):
        return None
    clause = _with_joined_ends(clause)
    quantifier, measure = quantifier_of(clause), measure_of(clause)
    if measure.name not in ("", "mean") and not measure.optional:
        return None
    readings, is_stated, ways_to_move = [], False, set()
    for scope in clause.scopes():
        for course, free in courses(scope, axis_of(driver[0]) if driver else None):
            is_stated |= course.stated
            ways_to_move.add((course.axis, len(course.stops)))
            stops = course.stops[::-1] if against else course.stops
            for way in directions(word, clause.layout, scope.labels) if word and word.sense in _DIRECTED else [None]:
                movement = _Movement(clause, course._replace(stops=stops), way, move, margin)
                readings += movement.readings(free, quantifier, measure.name == "mean" and not measure.optional)
    is_in_the_cells = (
        word is not None and word.sense in _DIRECTED and clause.layout.of_changes and not (is_stated or move)
    )
    if word and is_in_the_cells:
        readings = [*_as_cells(clause, word, margin, quantifier), *readings]
    used = [
        *words,
        *quantifier.tokens,
        *measure.tokens,
        *clause.all(Tag.PACE),
        *clause.all(Tag.HEDGE),
        *filter(None, [move, margin]),
        *driver,
    ]
    is_plain = bool(driver) and not margin
    is_plain |= (
        ([stops for _, stops in ways_to_move] == [2]
        and bool(margin)
        and not clause.first(Tag.THAN))
        or (not margin and bool(clause.layout.ordered) and not clause.piece.mentions[1:])
    )
    is_spanned = any(mention.stretch for mention in clause.piece.mentions)
    is_safe = (
        is_spanned
        or (is_in_the_cells and not ways_to_move)
        or (is_stated and not clause.first(Tag.THAN))
        or (move and not margin)
        or is_plain
    )
    return Said(
        "difference" if move or margin else "trend",
        readings,
        used,
        None if is_safe else "it does not say from what to what",
    )


def _as_cells(clause: Clause, word: Token, margin: Token | None, quantifier: Quantifier) -> Iterator[Reading]:
    """In a figure of changes, "falls by 6.4" is the cell -6.4."""
    for way in directions(word, clause.layout):
        if margin is None:
            relation = Relation.ABOVE if way.upwards else Relation.BELOW

            def signs(member: Scope, relation: Relation = relation) -> Cases:
                return {cell: Compare(cell, relation, ZERO) for cell in member.cells}

            yield from (
                r
                for scope in clause.scopes()
                if scope.placed
                for r in quantified(quantifier, scope, signs, _ON_THE_WHOLE)
            )
            continue
        written = replace(
            margin.numbers[0], value=abs(margin.numbers[0].value) * (1 if way.upwards else -1), digits=None
        )
        for scope in clause.value_scopes(clause.tokens, ()) if not margin.sense else ():
            yield from equal_readings(scope, written, Measure())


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
    """Take out "as length increases" or "with larger k": the axis word first, and whether it runs backwards."""
    for token in clause.all(Tag.AXIS, "row", "column"):
        earlier, later = clause.before(token)[-4:], clause.after(token)[:3]
        if (
            not any(word.word in ("as", "with", "over", "across", "along", "when") for word in earlier)
            and token.word != "over time"
        ):
            if not (earlier and earlier[-1].is_a(Tag.MORE, "high", "low")):
                continue
        if clause.first(Tag.MEASURE) and any(word.word in ("over", "across") for word in earlier):
            continue  # what the mean is taken over
        moves = [
            word for word in earlier[-1:] if word.is_a(Tag.CHANGE, "high", "low") or word.is_a(Tag.MORE, "high", "low")
        ]
        if [word.tag for word in earlier[-2:]] == [Tag.CHANGE, Tag.PREPOSITION] and earlier[-1].word == "in":
            moves = [earlier[-2]]  # "with every increase in k"
        if any(word.word in ("as", "when") for word in earlier):
            moves += [word for word in later if word.tag in (Tag.CHANGE, Tag.MORE)][:1]
        rest = [word for word in clause.tokens if word not in moves]
        piece = replace(clause.piece, tokens=rest)
        return replace(clause, piece=piece), [token, *moves], any(word.sense == "low" for word in moves)
    return clause, [], False


def _with_joined_ends(clause: Clause) -> Clause:
    """Make one stretch of two labels on one axis that are the ends of the change: "in 2020 ... from 2019"."""
    labels = [token for token in clause.all(Tag.LABEL) if len(token.mention.keys) == 1]
    for one, two in combinations(labels, 2):
        ((axis, keys),) = one.mention.keys.items()
        if (
            axis in two.mention.keys
            and not keys & two.mention.keys[axis]
            and {one.mention.cue, two.mention.cue} & {"from", "to"}
        ):
            ends = (two, one) if two.mention.cue == "from" else (one, two)
            both = Mention(
                {axis: keys | two.mention.keys[axis]}, one.span, (ends[0].mention, ends[1].mention), stretch=True
            )
            tokens = [label_token(both) if token is one else token for token in clause.tokens if token is not two]
            return replace(clause, piece=Piece(clause.piece.opener, tokens, clause.piece.excepted, span=clause.span))
    return clause


class _Movement(NamedTuple):
    clause: Clause
    course: Course
    way: Direction | None
    move: Token | None
    margin: Token | None

    def readings(self, scope: Scope, quantifier: Quantifier, on_average: bool) -> Iterator[Reading]:
        is_stepwise = quantifier.name == "all" and (
            quantifier.axis is self.course.axis or any(token.word == "always" for token in quantifier.tokens)
        )
        paces = self.clause.all(Tag.PACE)
        pace = Pace.EVERY_STEP if is_stepwise else Pace(paces[0].sense) if paces else Pace.OVERALL
        if pace is Pace.OVERALL and any(token.word == "consistently" for token in quantifier.tokens):
            pace = Pace.STEADY
        remote = self.way is not None and self.way.remote
        lines = self.course.series(scope)
        for test in range(len(self._claims(lines[0], pace)) if lines else 0):

            def each_line(member: Scope, test: int = test) -> Cases:
                return {
                    line[0]: claims[test]
                    for line in self.course.series(member)
                    if (claims := self._claims(line, pace))[test:]
                }

            def mean_line(member: Scope, test: int = test) -> Cases:
                own = self.course.series(member)
                means = [reduced(Operation.MEAN, stop) for stop in zip(*own, strict=False)]
                is_even = len(set(map(len, own))) == 1
                return {own[0][0]: claims[test]} if is_even and (claims := self._claims(means, pace))[test:] else {}

            unsaid = (("some", False),) if self.move or self.margin else _ON_THE_WHOLE
            if not on_average or len(lines) == 1:
                yield from quantified(quantifier, scope, each_line, unsaid, remote)
            if len(lines) > 1 and quantifier.name in ("", "most", "usual"):
                yield from quantified(Quantifier("", ()), scope, mean_line, unsaid, remote)

    def _claims(self, line: Sequence[Term], pace: Pace) -> list[Claim]:
        """What the words may claim of one line."""
        rising = self.way is None or self.way.upwards
        spans = [(line[0], line[-1])]
        if not self.course.stated or not any(mention.stretch for mention in mentions_in(self.clause.tokens)):
            spans += [pair for pair in (combinations(line, 2) if self.move else pairwise(line)) if pair != spans[0]]
        if not (self.move or self.margin):
            return [Trend(tuple(line), rising, pace)]
        options = [self._between(first, last, rising) for first, last in spans]
        claims = [some(alike) for alike in zip(*options, strict=False)]
        return (
            claims
            if pace is Pace.OVERALL or self.way is None
            else [every([c, Trend(tuple(line), rising, pace)]) for c in claims]
        )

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
