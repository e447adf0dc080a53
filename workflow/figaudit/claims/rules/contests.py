"""What a superlative ranks: cells, their means, their changes, their distances from their mirror images."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple

from figaudit.claims.algebra import Axis, Operation, Term, difference, magnitude, ratio, reduced
from figaudit.claims.context import Clause
from figaudit.claims.rules.courses import Course, courses
from figaudit.claims.rules.measures import Direction, Measure, directions, measured
from figaudit.claims.scopes import ANY_PART, DIAGONAL, OFF, Scope, group, varying
from figaudit.claims.tokens import Mention, Token
from figaudit.claims.vocabulary import Tag
from figaudit.model import Address

Terms = dict[Address, Term]


class Contest(NamedTuple):
    """`terms` gives what each cell of the pool stands for, and `reducer` the measure that makes one entrant of a line.

    `tokens` are the words that made the terms something other than the cells themselves.
    """

    pool: Scope
    terms: Callable[[Scope], Terms]
    direction: Direction
    reducer: str = ""
    tokens: Sequence[Token] = ()


def contests(clause: Clause, word: Token, scope: Scope, subject: list[Mention], measure: Measure) -> Iterator[Contest]:
    pool = scope.without(subject)
    if not subject and scope.part == DIAGONAL and not clause.has(Tag.NUMBER):
        pool = replace(pool, part=ANY_PART)  # the diagonal itself is said to be highest
    ways = _ways(word, scope, pool)
    is_across_panels = any(mention.is_list and axis is Axis.PANEL for mention, axis in scope.placed)
    is_reciprocal = measure.name == "gap" and clause.layout.square and not is_across_panels
    if change := clause.first(Tag.CHANGE, "high", "low", "good", "bad", "any"):
        for way in _ways_of_change(change, scope):
            yield from _of_changes(word, change, way, scope, subject)
    elif is_reciprocal or clause.has(Tag.SYMMETRY):
        words = [*clause.all(Tag.SYMMETRY), *clause.all(Tag.MEASURE, "gap", "mutual")]
        yield Contest(replace(pool, part=OFF), _asymmetries, ways[0], tokens=words)
    elif measure.name == "gap":
        yield from _of_gaps(pool.joined(), subject, ways[0], measure.tokens)
    elif measure.name == "mutual":
        yield Contest(replace(pool, part=OFF), _mutual_means, ways[0])
    elif measure.name == "magnitude":
        by_size = ways[0]._replace(by_magnitude=True)
        yield from (Contest(field, _cells(by_size), by_size) for field in _fields(scope, pool))
    else:
        for way, field, reducer in product(ways, _fields(scope, pool), _reducers(word, scope, subject, measure)):
            yield Contest(field, _cells(way), way, reducer)


def _ways(word: Token, scope: Scope, pool: Scope) -> list[Direction]:
    labels = pool.labels or scope.labels
    if (
        scope.layout.confusion
        and _fields(scope, pool)[0].part == OFF
        and word.sense in ("good", "bad")
        and word.word != "top"
    ):
        return [Direction(word.sense == "bad"), Direction(word.sense == "good", remote=True)]  # errors are costs
    if word.tag is not Tag.ORDINAL:
        return directions(word, scope.layout, labels)
    # A bare "second" is the second best or, where lower is better, may still be the second highest.
    ways = directions(replace(word, sense="good"), scope.layout, labels)
    return ways if ways[0].upwards or word.word == "runner up" else [*ways, Direction(True)]


def _fields(scope: Scope, pool: Scope) -> list[Scope]:
    """A cell off the diagonal competes first of all with its like."""
    is_off = scope.layout.square and not pool.part and [cell.row != cell.column for cell in scope.cells] == [True]
    return [replace(pool, part=OFF), pool] if is_off else [pool]


def _reducers(word: Token, scope: Scope, subject: list[Mention], measure: Measure) -> list[str]:
    """The measures that may make one entrant of a line; "" leaves its cells to compete."""
    if measure.name:
        return [measure.name, ""] if measure.optional else [measure.name]
    classes = [mention for mention, axis in scope.placed if axis is not Axis.PANEL]
    if not scope.layout.confusion or len(classes) != 1 or classes[0] not in subject:
        return [""]
    if word.sense.startswith(("good", "bad", "strong", "weak")):
        return ["sum"] if scope.part == OFF else ["recall", "precision", "true positives"]
    return [""] if scope.part == DIAGONAL else ["", "sum"]


def _cells(way: Direction) -> Callable[[Scope], Terms]:
    return lambda scope: {cell: way.of(cell) for cell in scope.cells}


def _mirrored(scope: Scope) -> dict[Address, Address]:
    mirrors = {cell: Address(cell.panel, cell.column, cell.row) for cell in scope.cells if scope.layout.square}
    return {cell: mirror for cell, mirror in mirrors.items() if scope.layout.is_filled(mirror)}


def _asymmetries(scope: Scope) -> Terms:
    return {cell: magnitude(difference(cell, mirror)) for cell, mirror in _mirrored(scope).items()}


def _mutual_means(scope: Scope) -> Terms:
    return {cell: reduced(Operation.MEAN, [cell, mirror]) for cell, mirror in _mirrored(scope).items()}


def _of_gaps(pool: Scope, subject: list[Mention], way: Direction, tokens: Sequence[Token]) -> Iterator[Contest]:
    """The distance between two named lines, or between the highest and lowest of all."""
    for across in varying(pool.layout, pool.cells):
        if not any(across in mention.keys for mention in subject):
            yield Contest(pool, partial(_gaps, across), way, tokens=tokens)


def _gaps(across: Axis, scope: Scope) -> Terms:
    lines = group(scope.layout, scope.cells, [axis for axis in Axis if axis is not across]).values()
    return {line[0]: spread for line in lines for spread in measured(scope.layout, "spread", line)}


def _ways_of_change(change: Token, scope: Scope) -> list[Direction]:
    if change.sense == "any":
        return [Direction(True, by_magnitude=True)]
    likeliest, *rest = directions(change, scope.layout, scope.labels)
    return [likeliest, *(way for way in rest if way.convention)]


def _of_changes(word: Token, change: Token, way: Direction, scope: Scope, subject: list[Mention]) -> Iterator[Contest]:
    """From end to end of a course; or step by step, where the winner is itself a stop on it."""
    layout, pool = scope.layout, scope.without(subject)
    is_greatest = not word.sense.startswith(("low", "weak", "slow"))
    winning = Direction(way.upwards == is_greatest, convention=way.convention)
    if layout.of_changes:
        yield Contest(pool, _cells(way), winning, tokens=[change])
    for (course, free), is_relative in product(courses(pool), (False, True)):
        is_stepwise = any(course.axis in mention.keys for mention in subject)
        yield Contest(free, partial(_moves, course, way, is_stepwise, is_relative), winning, tokens=[change])
        if not is_stepwise:
            by_step = partial(_moves, course, way, True, is_relative)
            yield Contest(free, by_step, winning._replace(remote=True), tokens=[change])


def _moves(course: Course, way: Direction, is_stepwise: bool, is_relative: bool, scope: Scope) -> Terms:
    terms = {}
    for line in course.series(scope):
        for first, last in pairwise(line) if is_stepwise else [(line[0], line[-1])]:
            move = difference(last, first)
            terms[last] = way.of(ratio(move, first) if is_relative else move)
    return terms
