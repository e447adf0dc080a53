"""Some cells against others: "A beats B on every task", "5 points higher than", "twice as accurate as"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

from figaudit.claims.algebra import Claim, Compare, Operation, Reading, Relation, Term, every, magnitude, reduced, some
from figaudit.claims.amounts import in_figure_units
from figaudit.claims.context import Clause, Said
from figaudit.claims.rules.margins import margin_claims, margin_in
from figaudit.claims.rules.measures import Direction, Measure, directions, measure_of
from figaudit.claims.rules.quantifiers import ON_THE_WHOLE, SOME, Cases, Quantifier, quantified, quantifier_of
from figaudit.claims.rules.sides import counterpart, paired, sides_of
from figaudit.claims.scopes import DIAGONAL, Scope
from figaudit.claims.tokens import LIST, RANGE, Token, Written
from figaudit.claims.vocabulary import Tag


def comparisons(clause: Clause) -> Said | None:
    margin = margin_in(clause)
    found = _pivot(clause, margin)
    if found is None:
        return None
    word, pivot = found
    quantifier, measure = quantifier_of(clause), measure_of(clause)
    if measure.name in ("gap", "ratio", "mutual"):
        measure = Measure("", measure.tokens if margin else ())
    sides = sides_of(clause, pivot, measure.part)
    is_of_changes = clause.layout.of_changes and word.is_a(Tag.MORE, "high", "low")
    change = clause.first(Tag.CHANGE, "high", "low", "good", "bad") if is_of_changes else None
    readings: list[Reading] = []
    for left, right in sides:
        ways = [Direction(True)] if word.tag in (Tag.SAME, Tag.NUMBER) else directions(word, clause.layout, left.labels)
        if change:  # "A loses less than B"
            ways = [Direction(ways[0].upwards == directions(change, clause.layout, left.labels)[0].upwards)]
        if word is margin and any(token.word in ("fast", "quickly") for token in clause.tokens):
            ways = directions(replace(word, sense="fast"), clause.layout, left.labels)
        for way, name in product(ways, _measures(clause, left, measure, bool(quantifier.name))):
            readings += _Comparison(left, right, word, margin, way, name, quantifier).readings()
    used = [word, pivot, *quantifier.tokens, *measure.tokens, *filter(None, [margin, change])]
    for both in clause.all(Tag.NUMBER, LIST, RANGE):  # "A beats B (90 vs. 85)"
        if len(both.numbers) == 2 and both is not margin and clause.leading(both).word in ("[", ",", ":", "at"):
            values = [claim for side in sides for claim in _both_values(side, both.numbers)]
            readings = [replace(reading, claim=every([reading.claim, some(values)])) for reading in readings if values]
            used.append(both)
    is_loose = (
        measure.name == "sum",
        word.tag is Tag.SAME and not quantifier.name and any(len(left.cells) > 1 for left, _ in sides[:1]),
        word.sense in ("strong", "weak") and not clause.layout.signed and clause.beside(word, 1).tag is Tag.UNKNOWN,
    )
    return Said(
        "difference" if margin else "comparison", readings, used, "it may be meant loosely" if any(is_loose) else None
    )


def _pivot(clause: Clause, margin: Token | None) -> tuple[Token, Token] | None:
    """The word that gives the direction, and the one after which the other side is named."""
    than, change = clause.first(Tag.THAN), clause.first(Tag.CHANGE, "high", "low", "good", "bad")
    if margin and margin.sense == "within":
        return margin, margin
    if than and (word := next((t for t in reversed(clause.before(than)) if t.tag is Tag.MORE), change)):
        return word, than
    if beats := clause.first(Tag.BEATS):
        is_a_win_rate = clause.layout.square and not margin and clause.piece.has_value and len(clause.mentions) <= 2
        return None if is_a_win_rate else (beats, beats)
    if margin and margin.numbers[0].unit == "times" and not clause.has(Tag.CHANGE):
        words = [token for token in clause.after(margin) if token.word == "as"]
        is_twice_as = len(words) > 1 and clause.beside(words[0], 1).tag is not Tag.LABEL
        return margin, words[1] if is_twice_as else than or margin
    bound = next((token for token in clause.all(Tag.BOUND, "above", "below") if token.word != "under"), None)
    if bound and bound.word == "over" and (word := change or clause.first(Tag.MOST, "good") or clause.first(Tag.MORE)):
        is_a_gain_over = word in clause.before(bound) and clause.beside(bound, 1).tag is not Tag.AXIS
        return (word, bound) if is_a_gain_over else None
    if clause.has(Tag.MOST):
        return None
    if bound and bound.word != "over":
        return replace(bound, sense="high" if bound.sense == "above" else "low"), bound
    if (more := clause.first(Tag.MORE)) and not than and not clause.has(Tag.CHANGE):
        is_alone = clause.beside(more, -1).word == "the" or not clause.beside(more, 1).is_noun
        return (more, more) if is_alone else None
    same = (
        None
        if clause.has(Tag.HEDGE) or clause.first(Tag.NUMBER, "") or clause.layout.square
        else clause.first(Tag.SAME)
    )
    return (same, same) if same and clause.beside(same, -1).tag is not Tag.QUANTIFIER else None


def _measures(clause: Clause, left: Scope, measure: Measure, is_quantified: bool) -> list[str]:
    """How to compare: "" is cell by cell."""
    layout = clause.layout
    if measure.name and not measure.optional:
        return [measure.name]
    if layout.confusion and len(left.cells) > 1 and left.part != DIAGONAL:
        return ["sum"] if left.part else ["recall", "precision", "sum"]
    if layout.counts and left.part == DIAGONAL and not clause.first(Tag.MORE, "high", "low"):
        return ["", "recall"]
    return [""] if is_quantified or len(left.cells) == 1 else ["mean", ""]


class _Comparison(NamedTuple):
    """One reading of the sides, of which way is up, and of what is measured."""

    left: Scope
    right: Scope
    word: Token
    margin: Token | None
    way: Direction
    measure: str
    quantifier: Quantifier

    def readings(self) -> Iterator[Reading]:
        unsaid = SOME if self.margin and not self.margin.sense else ON_THE_WHOLE
        for option in range(len(self._claims(self.left.cells[0], self.right.cells[0]))):
            readings = quantified(self.quantifier, self.left, partial(self._cases, option), unsaid, self.right.remote)
            yield from map(self.way.mark, readings)

    def _cases(self, option: int, member: Scope) -> Cases:
        pairs = paired(member, counterpart(member, self.left, self.right), self.measure, bool(self.quantifier.name))
        claims = {
            cell: [c for pair in own for c in self._claims(*pair)[option : option + 1]] for cell, own in pairs.items()
        }
        return {cell: every(own) for cell, own in claims.items() if own}

    def _claims(self, one: Term, other: Term) -> list[Claim]:
        left, right = self.way.of(one), self.way.of(other)
        if self.margin:
            upper, lower = (left, right) if self.way.upwards else (right, left)
            return margin_claims(self.margin, upper, lower, right, self.left.layout, self.margin.sense != "within")
        if self.word.tag is Tag.SAME:
            return [Compare(left, Relation.EQUAL, right)]
        if "same" in self.word.sense:
            return [Compare(left, Relation.AT_LEAST if self.way.upwards else Relation.AT_MOST, right)]
        return [Compare(left, Relation.ABOVE if self.way.upwards else Relation.BELOW, right)]


def _both_values(sides: tuple[Scope, Scope], numbers: Sequence[Written]) -> Iterator[Claim]:
    """That the two sides have these two numbers, in either order."""
    layout = sides[0].layout
    amounts = [amount for written in numbers if (amount := in_figure_units(written, sides[0].cells, layout))]
    terms = [list(dict.fromkeys([*side.cells, reduced(Operation.MEAN, side.cells)])) for side in sides]
    if layout.signed:
        terms = [[*own, *map(magnitude, own)] for own in terms]
    for order in (amounts, amounts[::-1]) if len(amounts) == 2 else ():
        yield every(
            some(Compare(t, Relation.EQUAL, amount) for t in own) for own, amount in zip(terms, order, strict=True)
        )
