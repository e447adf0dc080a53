"""By how much one term passes another: in the figure's unit, in points, in per cent, or as a multiple."""

from dataclasses import replace

from figaudit.claims.algebra import Axis, Claim, Compare, Relation, Term, cells_in, difference, every, magnitude, ratio
from figaudit.claims.amounts import amount_of, as_a_threshold, in_figure_units
from figaudit.claims.context import Clause
from figaudit.claims.layout import Layout
from figaudit.claims.rules.levels import RELATIONS
from figaudit.claims.rules.measures import AGGREGATES
from figaudit.claims.tokens import BOUNDS, NOTHING, RANGE, Token
from figaudit.claims.vocabulary import Tag

_DIRECTED = (Tag.MORE, Tag.BEATS, Tag.BOUND, Tag.CHANGE)


def margin_in(clause: Clause) -> Token | None:
    """The number that is a difference: "by 5", "5 points higher", "a gain of 5", "twice"."""
    numbers = clause.all(Tag.NUMBER, "", RANGE, *BOUNDS)
    return next(
        (n for n in numbers if _is_announced(clause, n) or _is_a_step(clause, n) or _qualifies(clause, n)), None
    )


def _is_announced(clause: Clause, number: Token) -> bool:
    """ "By 5", "gains 5", "a drop of 5", "its lead over B is 5"."""
    before, noun = clause.leading(number), clause.beside(number, -2)
    if number.sense == "within":
        return any(token.tag is Tag.LABEL for token in clause.after(number)[:4])
    if before.word == "of":
        return noun.tag is Tag.CHANGE or (noun.tag is Tag.MEASURE and noun.sense not in AGGREGATES)
    if before.is_a(Tag.VERB, "be"):
        return any(token.tag is Tag.BEATS and token.word.endswith(" over") for token in clause.before(number))
    return before.word == "by" or (before.tag is Tag.CHANGE and not number.sense)


def _is_a_step(clause: Clause, number: Token) -> bool:
    """ "+5", "5 points", "twice", "2.5 times its"."""
    written, is_of_another = number.numbers[0], clause.beside(number, 1).tag in (Tag.PRONOUN, Tag.ARTICLE)
    is_a_multiple = written.unit == "times" and (written.step >= 1 or not written.digits or is_of_another)
    return is_a_multiple or written.unit == "points" or written.text.startswith("+")


def _qualifies(clause: Clause, number: Token) -> bool:
    """ "5 higher", "1.5 times as"."""
    following = next((t for t in clause.after(number)[:3] if not _may_be_a_unit(t, clause)), NOTHING)
    if following.word == "as":
        return number.numbers[0].unit == "times"
    is_directed = following.tag in _DIRECTED and following.word not in ("over", "under")
    return is_directed and clause.leading(number).word not in ("to", "from", "at")


def _may_be_a_unit(token: Token, clause: Clause) -> bool:
    return token.is_noun or token.tag is Tag.FILLER or (clause.layout.mixed and Axis.COLUMN in token.mention.keys)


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
        multiple = amount_of(written)
        is_a_bound = relation is not Relation.EQUAL and not written.hedge
        return [Compare(ratio(upper, lower), relation, as_a_threshold(multiple) if is_a_bound else multiple)]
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
