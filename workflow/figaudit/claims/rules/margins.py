"""By how much one term passes another: in the figure's unit, in points, in per cent, or as a multiple."""

from dataclasses import replace

from figaudit.claims.algebra import Claim, Compare, Relation, Term, cells_in, difference, every, magnitude, ratio
from figaudit.claims.amounts import amount_of, in_figure_units
from figaudit.claims.context import Clause
from figaudit.claims.layout import Layout
from figaudit.claims.rules.levels import RELATIONS
from figaudit.claims.tokens import BOUNDS, RANGE, Token
from figaudit.claims.vocabulary import Tag

_DIRECTED = (Tag.MORE, Tag.BEATS, Tag.BOUND, Tag.CHANGE)


def margin_in(clause: Clause) -> Token | None:
    """The number that is a difference: "by 5", "5 points higher", "a gain of 5", "twice"."""
    for number in clause.all(Tag.NUMBER, "", RANGE, *BOUNDS):
        written, before = number.numbers[0], clause.leading(number)
        following = [t for t in clause.after(number)[:3] if not t.is_noun and t.tag is not Tag.FILLER][:1]
        is_sized = before.word == "of" and clause.beside(number, -2).tag in (Tag.CHANGE, Tag.MEASURE)
        is_sized &= clause.beside(number, -2).sense not in ("mean", "sum", "median")
        is_sized |= before.is_a(Tag.VERB, "be") and any(
            t.word.endswith(" over") and t.tag is Tag.BEATS for t in clause.before(number)
        )
        is_object = before.tag is Tag.CHANGE and not number.sense and before.word.startswith(_TAKE_AN_AMOUNT)
        is_signed = (
            written.text.startswith("+")
            or written.unit == "points"
            or (written.unit == "times" and (written.step >= 1 or not written.digits))
        )
        modifies = any(token.tag in _DIRECTED and token.word not in ("over", "under") for token in following)
        if (
            before.word == "by"
            or is_sized
            or is_object
            or is_signed
            or (modifies and before.word not in ("to", "from", "at"))
        ):
            return number
        if written.unit == "times" and following and following[0].word == "as":
            return number
    return None


_TAKE_AN_AMOUNT = (
    "gain",
    "los",
    "add",
    "cost",
    "up",
    "down",
    "ris",
    "rose",
    "f",
    "drop",
    "gr",
    "inc",
    "dec",
    "jump",
    "imp",
)


def margin_claims(
    margin: Token, upper: Term, lower: Term, base: Term, layout: Layout, signed: bool = True
) -> list[Claim]:
    """The ways in which `upper` may pass `lower` by the margin; a relative one is measured against `base`.

    Unless `signed`, either of the two may be the higher.
    """
    if margin.sense == RANGE:
        ends = [
            replace(margin, sense=sense, numbers=(n,))
            for sense, n in zip(("at least", "at most"), margin.numbers, strict=True)
        ]
        least, most = (margin_claims(end, upper, lower, base, layout, signed) for end in ends)
        return [every(both) for both in zip(least, most, strict=False)]
    written = replace(margin.numbers[0], value=abs(margin.numbers[0].value))
    relation = RELATIONS[margin.sense]
    gap = difference(upper, lower) if signed else magnitude(difference(upper, lower))
    if written.unit == "times":
        return [Compare(ratio(upper, lower), relation, amount_of(written))]
    claims: list[Claim] = []
    is_rate = layout.counts and written.unit in ("percent", "points")
    amount = (
        amount_of(written, 0.01) if is_rate else in_figure_units(written, list(cells_in(base))[:9], layout, step=True)
    )
    if amount and (written.unit != "percent" or is_rate or layout.may_be_percent):
        claims.append(Compare(gap, relation, amount))
    if written.unit == "percent":
        claims.append(Compare(ratio(gap, magnitude(base)), relation, amount_of(written, 0.01)))
    if signed and relation in (Relation.BELOW, Relation.AT_MOST):
        return [every([Compare(upper, Relation.AT_LEAST, lower), claim]) for claim in claims]
    return claims
