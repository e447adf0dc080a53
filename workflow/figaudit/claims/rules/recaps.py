"""A step between numbers that were just quoted: "A has 80 and B 68. That is a gap of 12 points"."""

from itertools import permutations

from figaudit.claims.algebra import Reading, some
from figaudit.claims.amounts import in_figure_units
from figaudit.claims.context import Clause, Said
from figaudit.claims.layout import Layout
from figaudit.claims.rules.margins import margin_claims, margin_in
from figaudit.claims.tokens import Token, Written
from figaudit.claims.vocabulary import Tag
from figaudit.model import Address

# With any of these, the clause says for itself which cells it means.
_SELECTING = (Tag.LABEL, Tag.QUANTIFIER, Tag.MOST, Tag.NOT, Tag.THAN, Tag.PART)


def recap(clause: Clause) -> Said | None:
    """The clause names no cells, so they are found by the numbers that they hold."""
    margin, quoted, layout = _step_in(clause), clause.context.quoted, clause.layout
    if margin is None or clause.has(*_SELECTING):
        return None
    cells = [cell for written in quoted if (cell := _cell_with(written, layout))]
    claims = [
        claim
        for one, other in permutations(cells, 2)
        for claim in margin_claims(margin, one, other, other, layout, signed=False)
    ]
    if not claims:
        return None
    words = [*clause.all(Tag.MEASURE, "gap", "spread"), *clause.all(Tag.MORE), *clause.all(Tag.CHANGE)]
    is_clear = len(quoted) == 2 and bool(words) and not clause.has(Tag.PRONOUN, Tag.BEATS)
    doubt = None if is_clear else "it does not say between what"
    return Said("difference", [Reading(some(claims))], [margin, *words], doubt, exact=True)


def _step_in(clause: Clause) -> Token | None:
    numbers = clause.all(Tag.NUMBER)
    if len(numbers) != 1 or len(numbers[0].numbers) != 1:
        return None
    return numbers[0] if clause.first(Tag.MEASURE, "gap", "spread") else margin_in(clause)


def _cell_with(written: Written, layout: Layout) -> Address | None:
    """The cell that is nearest to a number, if it rounds to it."""
    amount = in_figure_units(written, [], layout)
    if amount is None:
        return None
    values = {cell: value for cell in layout.select() if (value := layout.cell(cell).value) is not None}
    nearest = min(values, key=lambda cell: abs(values[cell] - amount.value))
    return nearest if amount.meant.low <= values[nearest] <= amount.meant.high else None
