"""Edits that might make a wrong statement true. Each has yet to be put to the same test as the statement."""

import math
import re
from collections.abc import Iterator, Sequence

from figaudit.claims.algebra import Amount, Axis, Compare, Rank, Term, cells_in
from figaudit.claims.statement import Edit
from figaudit.model import Address, Status
from figaudit.verify.intervals import Arithmetic
from figaudit.verify.slips import SWAPPED, Slip, failing, misquotes
from figaudit.verify.verdicts import Ruling


def candidate_edits(
    wrong: Sequence[Ruling], clause: Sequence[Ruling], slip: Slip | None, text: str, arithmetic: Arithmetic
) -> Iterator[list[Edit]]:
    """Likeliest first: swap the two labels, put the right numbers, name the true winner."""
    named = [span for span, axis in wrong[0].reading.named if axis is not Axis.PANEL]
    if slip and slip.words.startswith(SWAPPED) and len(named) == 2:
        yield [Edit(span, text[other.start : other.end]) for span, other in zip(named, named[::-1], strict=True)]
    quotes = [quote for ruling in wrong for quote in misquotes(ruling.outcome)]
    yield [edit for term, amount in quotes for edit in _renumbered(term, amount, text, arithmetic)]
    for leaf in failing(wrong[0].outcome):
        if isinstance(leaf.claim, Rank):
            yield list(_renamed(leaf.claim, wrong[0], clause, text, arithmetic))
            return


def _renamed(
    claim: Rank, ruling: Ruling, clause: Sequence[Ruling], text: str, arithmetic: Arithmetic
) -> Iterator[Edit]:
    """Put the true holder of a place, and its number, in place of the one named."""
    known = [term for term in (claim.subject, *claim.rivals) if math.isfinite(arithmetic.value(term))]
    order = sorted(known, key=arithmetic.value, reverse=claim.highest)
    layout = arithmetic.layout
    for holder in order[claim.last - 1 : claim.last]:
        cell = next(cells_in(holder))
        yield from (Edit(span, layout.name(axis, layout.key(cell, axis))) for span, axis in ruling.reading.named)
        claims = (other.outcome.claim for other in clause)
        amounts = [each.right for each in claims if isinstance(each, Compare) and isinstance(each.right, Amount)]
        yield from (edit for amount in amounts[:1] for edit in _renumbered(holder, amount, text, arithmetic))


def _renumbered(term: Term, amount: Amount, text: str, arithmetic: Arithmetic) -> Iterator[Edit]:
    """The term's value, written as the wrong number was, and no less exactly than the figure prints it."""
    value = arithmetic.value(term) / amount.scale
    if amount.digits is None or not math.isfinite(value):
        return
    old = text[amount.digits.start : amount.digits.end]
    cell = arithmetic.layout.cell(term) if isinstance(term, Address) and amount.scale == 1 else None
    printed = cell.text if cell and cell.status is not Status.ESTIMATED else None
    decimals = max(
        len(digits) for number in (old, printed or "") for digits in ("", *re.findall(r"\.(\d+)", number)[:1])
    )
    new = f"{value:{',' if ',' in old else ''}.{decimals}f}"
    yield Edit(amount.digits, new.replace("-", "−") if "−" in old else new)
