"""The likely slip behind a contradiction: where in the figure its numbers really are."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from figaudit.claims.algebra import Amount, Compare, Count, Relation, Term
from figaudit.model import Address
from figaudit.verify.intervals import Arithmetic
from figaudit.verify.judge import Outcome, judge
from figaudit.verify.reasons import Prover
from figaudit.verify.verdicts import Ruling

SWAPPED = "Row and column are swapped"
_NEIGHBOURS = ((0, -1), (0, 1), (-1, 0), (1, 0))


class Misquote(NamedTuple):
    """A number that is not that of its term."""

    term: Term
    amount: Amount


class Slip(NamedTuple):
    """One sentence, and the cells that the wrong numbers came from."""

    words: str
    cells: tuple[Address, ...] = ()


def likely_slip(rulings: Sequence[Ruling], arithmetic: Arithmetic) -> Slip | None:
    """Where the wrong numbers stand in the figure, if they all stand in one telling place."""
    wrong = [quote for ruling in rulings for quote in misquotes(ruling.outcome)]
    cells = [quote.term for quote in wrong if isinstance(quote.term, Address)]
    if not wrong or len(cells) < len(wrong):
        return None
    layout, prover = arithmetic.layout, Prover(arithmetic)

    def fit(places: Sequence[Address]) -> bool:
        exist = all(
            0 <= at < size for p in places for at, size in zip(p[1:], layout.panels[p.panel].shape, strict=True)
        )
        claims = (Compare(place, Relation.EQUAL, quote.amount) for place, quote in zip(places, wrong, strict=True))
        return exist and all(map(layout.is_filled, places)) and all(judge(claim, arithmetic).holds for claim in claims)

    def slip(words: str, places: Sequence[Address]) -> Slip:
        return Slip(f"{words}: {wrong[0].amount.text} is at {prover.name(places[0])}.", tuple(places))

    if layout.square and fit(mirrors := [Address(p, c, r) for p, r, c in cells]):
        return slip(SWAPPED, mirrors)
    for panel in range(len(layout.panels)):
        if fit(twins := [cell._replace(panel=panel) for cell in cells]):
            return slip("It is taken from another panel", twins)
    if len(cells) == 2 and fit(cells[::-1]):
        return Slip("The two numbers have changed places.")
    for down, across in _NEIGHBOURS:
        if fit(beside := [Address(p, r + down, c + across) for p, r, c in cells]):
            return slip("It is a neighbouring cell" if len(cells) == 1 else "The numbers are shifted by one", beside)
    return _shift(wrong, arithmetic)


def _shift(wrong: Sequence[Misquote], arithmetic: Arithmetic) -> Slip | None:
    """A row shifted by one has lost a number at one end, and has a stray one at the other."""
    cells = [quote.term for quote in wrong]
    for sources, quotes in ((cells[1:], wrong), (cells, wrong[1:])):
        claims = [Compare(cell, Relation.EQUAL, quote.amount) for cell, quote in zip(sources, quotes, strict=False)]
        if len(claims) > 1 and all(judge(claim, arithmetic).holds for claim in claims):
            return Slip("The numbers are shifted by one.")
    return None


def failing(outcome: Outcome) -> Iterator[Outcome]:
    """The simple claims that fail where all were to hold."""
    if not isinstance(outcome.claim, Count):
        yield from [outcome] * outcome.fails
    elif outcome.claim.least == len(outcome.parts):
        yield from (leaf for part in outcome.parts for leaf in failing(part))


def misquotes(outcome: Outcome) -> Iterator[Misquote]:
    for leaf in failing(outcome):
        match leaf.claim:
            case Compare(term, Relation.EQUAL, Amount() as amount):
                yield Misquote(term, amount)
