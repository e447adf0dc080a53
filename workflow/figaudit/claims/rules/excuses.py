"""Other things that a number may be, when the words around it were not all understood."""

from collections.abc import Iterator
from dataclasses import replace

from figaudit.claims.algebra import Axis, Compare, Reading, Relation, Term, difference, magnitude, some
from figaudit.claims.amounts import in_figure_units, is_outside
from figaudit.claims.atoms import DASH
from figaudit.claims.context import Clause
from figaudit.claims.rules.measures import measured
from figaudit.claims.scopes import Scope, group
from figaudit.claims.tokens import NOTHING, Token, Written
from figaudit.claims.vocabulary import Tag
from figaudit.model import Address

MOST_CELLS = 12  # of a selection, whose differences from their neighbours are tried
NEARBY = 25  # characters before a number, within which an unknown word may say what the number is
OTHER_UNIT = 20  # a number this many times larger or smaller than its cell may be in seconds, not milliseconds


def excuses(clause: Clause, written: Written, scope: Scope, kind: str) -> Iterator[Reading]:
    """Remote readings: they support nothing, but a number that fits one of them is not accused."""
    layout, cells = clause.layout, scope.cells
    amount = in_figure_units(written, cells, layout)
    if not cells or amount is None:
        return
    has_a_dash = any(token.word == DASH for token in clause.tokens)  # it may be a minus that has come loose
    terms: list[Term] = [*_named_lately(clause, scope)]
    if kind == "value" and not layout.signed and (layout.of_changes or has_a_dash or clause.has(Tag.UNKNOWN, Tag.MORE)):
        terms += [magnitude(cell) for cell in cells if (layout.cell(cell).value or 0) < 0]  # 4.7% short
    if kind == "value" and any(mention.is_list for mention, _ in scope.placed):
        terms += measured(layout, "sum", cells)  # 60% choose A or B
    claims = [Compare(term, Relation.EQUAL, amount) for term in terms]
    if kind == "value" and len(cells) <= MOST_CELLS and _may_be_derived(clause, written, amount.value, cells):
        claims += [Compare(term, Relation.EQUAL, amount) for term in _derived(scope)]
        rest = in_figure_units(replace(written, value=100 - written.value), cells, layout)
        claims += [Compare(cells[0], Relation.EQUAL, rest)] if rest and written.unit == "percent" else []
    if claims:
        yield Reading(some(claims), remote=True)


def _named_lately(clause: Clause, scope: Scope) -> list[Address]:
    """Where a label is borrowed from earlier words, the cells of any other label that might have been."""
    context, layout = clause.context, clause.layout
    borrowed = {axis for m, axis in scope.placed if m in context.carried or m in clause.referents}
    if not borrowed:
        return []
    earlier = [*context.carried, *context.given, *(context.recent if clause.referents else ())]
    keys = [scope.keys(axis) for axis in Axis]
    for axis in borrowed:
        keys[axis] = frozenset().union(*(m.keys.get(axis, ()) for m in earlier))
    return list(filter(layout.is_filled, layout.select(*keys)))


def _may_be_derived(clause: Clause, written: Written, value: float, cells: list[Address]) -> bool:
    start = written.digits.start if written.digits else clause.span.end
    if any(0 <= start - token.span.end <= NEARBY for token in clause.all(Tag.UNKNOWN)):
        return True
    if clause.has(Tag.CHANGE, Tag.MORE, Tag.BEATS, Tag.THAN, Tag.VEIL) and len(clause.mentions) < 2:
        return True
    is_small = abs(value) < min(abs(clause.layout.cell(cell).value or 0) for cell in cells) / 2
    is_involved = bool(clause.context.carried) or clause.has(Tag.UNKNOWN) or len(cells) > 1
    return is_small and is_involved and not clause.layout.square


def _derived(scope: Scope) -> Iterator[Term]:
    """The distance of each cell from the others on its lines, and the spread, mean and sum of the scope's lines."""
    layout = scope.layout
    for free in Axis:
        for cell in scope.cells:
            line = layout.select(*(None if axis is free else {layout.key(cell, axis)} for axis in Axis))
            yield from (
                magnitude(difference(cell, other)) for other in line if other != cell and layout.is_filled(other)
            )
        lines = [line for line in group(layout, scope.cells, [free]).values() if len(line) > 1]
        yield from (
            term for line in lines for name in ("spread", "mean", "sum") for term in measured(layout, name, line)
        )


def unlike_a_cell(clause: Clause, number: Token, scope: Scope, kind: str) -> str | None:
    """Why a number may be something else than what it is taken for, such as a count, a threshold or a label."""
    written = number.numbers[0]
    before, after = (clause.beside(number, step) if number in clause.tokens else NOTHING for step in (-1, 1))
    if before.word in ("the", "a") and after.is_noun and written.step >= 1 and not clause.layout.counts:
        return f"{written.text} may be a threshold or a name"
    if kind in ("gap", "spread"):
        is_clear = len(scope.cells) == 2 if kind == "gap" else len(clause.mentions) == 1 and not clause.context.carried
        is_in_the_unit = written.unit or not after.is_noun or after.sense == "value" or kind == "spread"
        return None if is_clear and is_in_the_unit else "it does not say between what"
    if kind not in ("value", "mean", "median") or len(number.numbers) > 2:
        return None
    is_odd = _has_another_unit(written, scope) if written.unit else _may_count_or_name(written, after, scope)
    return f"{written.text} may not be a number of the figure" if is_odd else None


def _has_another_unit(written: Written, scope: Scope) -> bool:
    layout, highest = scope.layout, max(scope.layout.values)
    if written.unit == "percent":
        if layout.has_decimals and any(written.text in keys for keys in layout.keys):
            return True  # it is a label
        is_precise = len(scope.cells) == 1 or written.step < 1
        return not (layout.counts or layout.percent or highest <= 1 or (layout.may_be_percent and is_precise))
    if written.unit == "times":
        return written.step >= 1 or highest > 100
    return written.unit == "points" or (len(scope.cells) > 1 and is_outside(written, layout))


def _may_count_or_name(written: Written, after: Token, scope: Scope) -> bool:
    layout = scope.layout
    sizes = [abs(layout.cell(cell).value or 0) for cell in scope.cells] or [0]
    is_one_cell = all(len(member.places) == 1 for member in scope.each())
    is_a_size = (
        written.is_whole and after.is_noun and after.word != "times" and int(written.value) in map(len, layout.keys[1:])
    )
    if (
        is_a_size
        or (layout.is_in_a_label(written.text) and (not is_one_cell or (written.is_whole and layout.has_decimals)))
        or (written.text.startswith("+") and min(layout.values) >= 0)
    ):
        return True
    if layout.counts:
        return False
    is_out_of_scale = not min(sizes) / OTHER_UNIT < abs(written.value) < OTHER_UNIT * max(sizes)
    if is_out_of_scale and (after.sense == "unit" or after.tag is Tag.UNKNOWN):
        return True
    if not written.is_whole:
        return not is_one_cell and is_outside(written, layout)
    is_coarse = not all(size.is_integer() for size in map(float, sizes))
    is_counting = after.tag is Tag.UNKNOWN and (is_coarse or not is_one_cell)
    return is_counting or is_outside(written, layout) or (is_coarse and not is_one_cell and not written.hedge)
