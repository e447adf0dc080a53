"""What a superlative ranks: cells, their means, their changes, their distances from their mirror images."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from figaudit.claims.algebra import Axis, Operation, Term, difference, magnitude, ratio, reduced
from figaudit.claims.context import Clause
from figaudit.claims.rules.changes import Course, courses
from figaudit.claims.rules.measures import Direction, Measure, directions
from figaudit.claims.scopes import ANY_PART, DIAGONAL, LOWER, OFF, Scope, group, varying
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
    layout, pool = clause.layout, scope.without(subject)
    if scope.part == LOWER and len(subject) == 1 and pool.keys(Axis.ROW) != pool.keys(Axis.COLUMN):
        return
    if not subject and scope.part == DIAGONAL and not clause.first(Tag.NUMBER):
        pool = replace(pool, part=ANY_PART)  # the diagonal itself is said to be highest
    ways = directions(
        replace(word, sense="good") if word.tag is Tag.ORDINAL else word, layout, pool.labels or scope.labels
    )
    ways += [Direction(True)] * (word.tag is Tag.ORDINAL and not ways[0].upwards and word.word != "runner up")
    asymmetry = clause.all(Tag.SYMMETRY) or (measure.tokens if measure.name == "gap" and layout.square else [])
    if change := clause.first(Tag.CHANGE, "high", "low", "good", "bad", "any"):
        yield from _of_changes(word, change, scope, subject)
    elif (
        asymmetry
        and len(layout.keys[Axis.PANEL]) >= 1
        and not any(m.is_list and Axis.PANEL in m.keys for m, _ in scope.placed)
    ):
        yield Contest(
            replace(pool, part=OFF), _asymmetries, ways[0], tokens=[*asymmetry, *clause.all(Tag.MEASURE, "mutual")]
        )
    elif measure.name == "gap":
        yield from _of_gaps(pool, subject, ways[0], measure.tokens)
    elif measure.name == "mutual":
        yield Contest(replace(pool, part=OFF), _mutual_means, ways[0])
    else:
        for way in [Direction(ways[0].upwards, by_magnitude=True)] if measure.name == "magnitude" else ways:
            if not layout.square or pool.part:
                variants = [pool]
            else:
                variants = (
                    [replace(pool, part=OFF), pool]
                    if len(scope.cells) == 1 and scope.cells[0].row != scope.cells[0].column
                    else [pool]
                )
            for variant in variants:
                yield from (
                    Contest(variant, _cells(way), way, name) for name in _reducers(word, scope, subject, measure)
                )


def _reducers(word: Token, scope: Scope, subject: list[Mention], measure: Measure) -> list[str]:
    name = "" if measure.name == "magnitude" else measure.name
    is_one_class = (
        scope.layout.confusion and sum(axis is not Axis.PANEL for m, axis in scope.placed if m in subject) == 1
    )
    if (
        not name
        and is_one_class
        and len(scope.placed) - len(subject) <= (Axis.PANEL in dict(map(reversed, scope.placed)))
    ):
        if word.sense.startswith(("good", "bad", "strong", "weak")) and scope.part != OFF:
            return ["recall", "precision", "true positives"]
        return ["", "sum"] if scope.part != DIAGONAL else [""]
    return [name, ""] if name and measure.optional else [name]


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
    joined = pool.joined()
    layout = pool.layout
    for across in varying(layout, joined.cells):
        if any(across in mention.keys for mention in subject):
            continue

        def gaps(scope: Scope, across: Axis = across) -> Terms:
            lines = group(layout, scope.cells, [axis for axis in Axis if axis is not across]).values()
            ends = (Operation.HIGHEST, Operation.LOWEST)
            return {line[0]: difference(*(reduced(end, line) for end in ends)) for line in lines if len(line) > 1}

        yield Contest(joined, gaps, way, tokens=tokens)


def _of_changes(word: Token, change: Token, scope: Scope, subject: list[Mention]) -> Iterator[Contest]:
    """From end to end of a course; or step by step, where the winner is itself a stop on it."""
    layout, pool = scope.layout, scope.without(subject)
    is_greatest = not word.sense.startswith(("low", "weak", "slow"))
    ways = (
        [Direction(True, by_magnitude=True)] if change.sense == "any" else directions(change, layout, scope.labels)[:1]
    )
    if layout.of_changes:
        yield Contest(pool, _cells(ways[0]), Direction(ways[0].upwards == is_greatest), tokens=[change])
    for course, free in courses(pool):
        is_stepwise = any(course.axis in mention.keys for mention in subject)
        for relative in (False, True):

            def moves(
                member: Scope, course: Course = course, steps: bool = is_stepwise, relative: bool = relative
            ) -> Terms:
                spans = [
                    s for line in course.series(member) for s in (pairwise(line) if steps else [(line[0], line[-1])])
                ]
                terms = {
                    last: ratio(difference(last, first), first) if relative else difference(last, first)
                    for first, last in spans
                }
                return {cell: ways[0].of(term) for cell, term in terms.items()}

            yield Contest(free, moves, Direction(ways[0].upwards == is_greatest), tokens=[change])
