"""The ways in which a written number can be true of some cells: of one of them, or of their mean, sum or share."""

from collections.abc import Iterator, Sequence

from figaudit.claims.algebra import (
    Axis,
    Blank,
    Claim,
    Compare,
    Operation,
    Reading,
    Relation,
    Term,
    every,
    none,
    reduced,
    some,
)
from figaudit.claims.amounts import in_figure_units
from figaudit.claims.rules.measures import AGGREGATES, Measure, amount_for, measured, shares
from figaudit.claims.scopes import OFF, Scope, group, varying, with_variants
from figaudit.claims.tokens import Written

_Candidates = Iterator[
    tuple[Sequence[Term], bool]
]  # terms of which one is to be the number, and whether that is remote


def equal_readings(scope: Scope, written: Written, measure: Measure) -> Iterator[Reading]:
    """The members of a list each have the number; or, of a measure, they may have it together."""
    members = scope.each()
    if len(members) == 1 or measure.name in ("gap", "ratio"):
        ways = [[scope]]
    elif measure.name in ("sum", "spread"):
        ways = [[scope], members]
    else:
        ways = [members, [scope]] if measure.name in AGGREGATES else [members]
    for way in ways:
        for alike in zip(*(_equalities(member, written, measure) for member in way), strict=False):
            yield scope.reading(every(claim for claim, _ in alike), any(remote for _, remote in alike))


def run_readings(scope: Scope, numbers: Sequence[Written], measure: Measure) -> Iterator[Reading]:
    """Several numbers: one for each member of a list, one for each cell of a line, or each somewhere in the scope."""
    layout, members = scope.layout, scope.each()
    if len(members) == len(numbers) ** 2 and sum(mention.is_list for mention, _ in scope.placed) == 2:
        members = members[:: len(numbers) + 1]  # "A and B score 1 and 2 on T and U, respectively"
    if len(members) == len(numbers):
        yield from _one_each(scope, members, numbers, measure)
        return
    lines = [variant.cells for variant in with_variants(scope)]
    lines += group(layout, scope.cells, varying(layout, scope.cells)[:1]).values()
    fitting = [] if measure.name else [line for line in lines if len(line) == len(numbers)]
    for line in fitting:
        amounts = [amount for number in numbers if (amount := in_figure_units(number, line, layout))]
        if len(amounts) == len(line):
            yield scope.reading(every(Compare(c, Relation.EQUAL, a) for c, a in zip(line, amounts, strict=True)))
    if len(scope.cells) > 1 and (not fitting or len(numbers) == 2):
        yield from _one_each(scope, [scope.joined()] * len(numbers), numbers, measure)


def _one_each(
    scope: Scope, members: Sequence[Scope], numbers: Sequence[Written], measure: Measure
) -> Iterator[Reading]:
    options = [equal_readings(member, number, measure) for member, number in zip(members, numbers, strict=True)]
    for alike in zip(*options, strict=False):
        yield scope.reading(every(reading.claim for reading in alike), any(reading.remote for reading in alike))


def _equalities(scope: Scope, written: Written, measure: Measure) -> Iterator[tuple[Claim, bool]]:
    if not scope.cells:
        if len(scope.places) == 1 and written.value != 0 and not scope.part:
            yield none([Blank(scope.places[0])]), False
        return
    is_a_share = scope.layout.counts and written.unit == "percent"
    is_idle = {"": True, "mutual": True, "magnitude": written.value < 0, "sum": is_a_share}.get(measure.name, False)
    candidates = [] if is_idle else list(_of_a_measure(scope, measure.name))
    if is_idle or measure.optional:
        candidates += _of_the_cells(scope, written, is_a_share)
    for terms, remote in candidates:
        if terms and (amount := amount_for(terms[0], written, scope.cells, scope.layout)):
            yield some(Compare(term, Relation.EQUAL, amount) for term in terms), remote


def _of_a_measure(scope: Scope, name: str) -> _Candidates:
    layout, cells = scope.layout, scope.cells
    if name in ("gap", "ratio") and len(cells) > 2:
        listed = [axis for mention, axis in scope.placed if len(mention.members) == 2]
        for across in listed or varying(layout, cells):
            pairs = group(layout, cells, [axis for axis in Axis if axis is not across]).values()
            yield [term for pair in pairs for term in measured(layout, name, pair)], False
        return
    yield from (([term], False) for term in measured(layout, name, cells))
    # What is left open may be settled by words that were not understood: some panel, some row.
    for axis in varying(layout, cells):
        if axis is not Axis.PANEL and name == "accuracy":
            continue
        lines = (line for line in group(layout, cells, [axis]).values() if len(line) > 1)
        yield [term for line in lines for term in measured(layout, name, line)], axis is not Axis.PANEL


def _of_the_cells(scope: Scope, written: Written, is_a_share: bool) -> _Candidates:
    layout, cells = scope.layout, scope.cells
    panels = list(group(layout, cells, [Axis.PANEL]).values())
    if is_a_share:
        yield from ((terms, False) for terms in zip(*(shares(layout, panel) for panel in panels), strict=False))
    yield cells, False
    if len(cells) > 1:
        wholes = panels if len(panels) == 1 else [cells, *panels]
        yield [reduced(Operation.MEAN, whole) for whole in wholes], not written.hedge
        if layout.counts or not layout.confusion or scope.part:
            yield (
                [reduced(Operation.SUM, panel) for panel in panels],
                not (layout.confusion and (layout.counts or scope.part == OFF)),
            )
