"""Other things that a number may be, when the words around it were not all understood.

These readings are remote: they support nothing, but a number that fits one of them is not accused.
"""

from collections.abc import Iterator
from dataclasses import replace

from figaudit.claims.algebra import Axis, Compare, Reading, Relation, Term, difference, magnitude, some
from figaudit.claims.amounts import in_figure_units
from figaudit.claims.context import Clause
from figaudit.claims.rules.measures import measured
from figaudit.claims.scopes import Scope, group
from figaudit.claims.tokens import Written
from figaudit.claims.vocabulary import Tag
from figaudit.model import Address

MOST_CELLS = 12  # of a selection, whose differences from their neighbours are tried
NEARBY = 25  # characters before a number, within which an unknown word may say what the number is


def excuses(clause: Clause, written: Written, scope: Scope) -> Iterator[Reading]:
    layout, cells = clause.layout, scope.cells
    amount = in_figure_units(written, cells, layout)
    if not cells or amount is None:
        return
    start = written.digits.start if written.digits else clause.span.end
    borrowed = [m for m, _ in scope.placed if m in clause.context.carried or m in clause.referents]
    if borrowed and (named := _named_lately(clause, scope)):
        yield Reading(some(Compare(cell, Relation.EQUAL, amount) for cell in named), remote=True)
    is_murky = any(token.tag is Tag.UNKNOWN for token in clause.tokens if 0 <= start - token.span.end <= NEARBY)
    is_murky |= clause.piece.has(Tag.CHANGE, Tag.MORE, Tag.BEATS, Tag.THAN, Tag.VEIL) and len(clause.piece.mentions) < 2
    is_below_all = (
        abs(amount.value) < min(abs(layout.cell(cell).value or 0) for cell in cells) / 2 and not layout.square
    )
    if not (is_murky or (is_below_all and (clause.context.carried or clause.piece.has(Tag.UNKNOWN) or len(cells) > 1))):
        return
    derived = [*map(magnitude, cells * (not layout.signed)), *_steps(scope)]
    for line in (line for axis in Axis for line in group(layout, cells, [axis]).values() if len(line) > 1):
        derived += [term for name in ("spread", "mean", "sum") for term in measured(layout, name, line)] * (
            len(cells) <= MOST_CELLS
        )
    claims = [Compare(term, Relation.EQUAL, amount) for term in derived]
    if written.unit == "percent" and len(cells) == 1:
        rest = in_figure_units(replace(written, value=100 - written.value), cells, layout)
        claims += [Compare(cells[0], Relation.EQUAL, rest)] if rest else []
    if claims:
        yield Reading(some(claims), remote=True)


def _named_lately(clause: Clause, scope: Scope) -> list[Address]:
    """The cells where the labels of this sentence meet, but for those that the clause's own labels rule out."""
    context, layout = clause.context, clause.layout
    mentions = [*clause.piece.mentions, *context.carried, *context.given, *clause.referents]
    keys = [frozenset().union(*(mention.keys.get(axis, ()) for mention in mentions)) or None for axis in Axis]
    for mention, axis in scope.placed:
        if any(mention.span == own.span for named in clause.piece.mentions for own in (named, *named.members)):
            keys[axis] = mention.keys[axis]
    return list(filter(layout.is_filled, layout.select(*keys)))


def _steps(scope: Scope) -> Iterator[Term]:
    """The distance of each cell from the others on its lines."""
    layout = scope.layout
    for cell in scope.cells if len(scope.cells) <= MOST_CELLS else ():
        for free in Axis:
            line = layout.select(*(None if axis is free else {layout.key(cell, axis)} for axis in Axis))
            yield from (
                magnitude(difference(cell, other)) for other in line if other != cell and layout.is_filled(other)
            )
