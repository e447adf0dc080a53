"""Some cells against others: "A beats B on every task", "5 points higher than", "twice as accurate as"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from figaudit.claims.algebra import (
    Axis,
    Claim,
    Compare,
    Operation,
    Reading,
    Relation,
    Term,
    every,
    magnitude,
    reduced,
    some,
)
from figaudit.claims.amounts import in_figure_units
from figaudit.claims.clauses import mentions_in
from figaudit.claims.context import Clause, Said
from figaudit.claims.layout import Layout, other
from figaudit.claims.phrases import LIST, MOVE, RANGE
from figaudit.claims.rules.margins import margin_claims, margin_in
from figaudit.claims.rules.measures import Direction, Measure, directions, measure_of, measured
from figaudit.claims.rules.quantifiers import Cases, quantified, quantifier_of
from figaudit.claims.scopes import DIAGONAL, Scope, group, varying
from figaudit.claims.tokens import RIVAL, Mention, Token
from figaudit.claims.vocabulary import Tag
from figaudit.model import Address

_ON_THE_WHOLE = (("all", False), ("most", False))
_Pairs = dict[Address, list[tuple[Term, Term]]]


def comparisons(clause: Clause) -> Said | None:
    margin = margin_in(clause)
    found = _pivot(clause, margin)
    if found is None:
        return None
    word, pivot = found
    quantifier, measure = quantifier_of(clause), measure_of(clause)
    if measure.name in ("gap", "ratio", "mutual"):
        measure = Measure("", measure.tokens if margin else ())
    sides = list(_sides(clause, pivot, measure))
    readings: list[Reading] = []
    for left, right in sides:
        ways = [Direction(True)] if word.tag in (Tag.SAME, Tag.NUMBER) else directions(word, clause.layout, left.labels)
        for direction, name in product(ways, _measures(clause, left, measure, bool(quantifier.name))):
            for test in range(len(_claims(clause, word, margin, direction, (left.cells[0], right.cells[0])))):

                def cases(
                    member: Scope,
                    at: tuple[Scope, Direction, str, int] = (right, direction, name, test),
                    left: Scope = left,
                ) -> Cases:
                    pairs = _pairs(member, _counterpart(member, left, at[0]), at[2], bool(quantifier.name))
                    return {
                        cell: every(_claims(clause, word, margin, at[1], pair)[at[3]] for pair in own)
                        for cell, own in pairs.items()
                    }

                unsaid = (("some", False),) if margin and not margin.sense else _ON_THE_WHOLE
                remote = direction.remote or right.remote
                readings += quantified(quantifier, left, cases, unsaid, remote)
    is_loose = word.tag is Tag.SAME and any(len(left.cells) > 1 for left, _ in sides[:1]) and not quantifier.name
    is_loose |= word.sense in ("strong", "weak") and not (clause.layout.has_polarity or clause.layout.signed)
    is_loose |= measure.name == "sum"
    used = [word, pivot, *quantifier.tokens, *measure.tokens, *filter(None, [margin])]
    if both := next(
        (
            t
            for t in clause.all(Tag.NUMBER, LIST, RANGE)
            if len(t.numbers) == 2 and t is not margin and clause.leading(t).word in ("[", ",", ":", "at")
        ),
        None,
    ):
        readings = list(_with_values(readings, sides, both))
        used.append(both)
    return Said(
        "difference" if margin else "comparison", readings, used, "it may be meant loosely" if is_loose else None
    )


def _pivot(clause: Clause, margin: Token | None) -> tuple[Token, Token] | None:
    """The word that gives the direction, and the one after which the other side is named."""
    than, change = clause.first(Tag.THAN), clause.first(Tag.CHANGE, "high", "low", "good", "bad")
    more = next((token for token in reversed(clause.before(than)) if token.tag is Tag.MORE), None) if than else None
    over = next((token for token in clause.all(Tag.BOUND, "above", "below") if token.word != "under"), None)
    if than and (word := more or change):
        return word, than
    if beats := clause.first(Tag.BEATS):
        is_win_rate = clause.layout.square and not margin and clause.piece.has_value and len(clause.piece.mentions) <= 2
        return None if is_win_rate else (beats, beats)
    if margin and margin.numbers[0].unit == "times" and not clause.first(Tag.CHANGE):
        words = [token for token in clause.after(margin) if token.word == "as"]
        is_adjective = len(words) > 1 and clause.beside(words[0], 1).tag is not Tag.LABEL
        return margin, words[1] if is_adjective else than or margin
    if over and over.word == "over" and (word := change or clause.first(Tag.MOST, "good") or clause.first(Tag.MORE)):
        return (word, over) if word in clause.before(over) and clause.beside(over, 1).tag is not Tag.AXIS else None
    if over and over.word != "over" and not clause.first(Tag.MOST):
        return replace(over, sense="high" if over.sense == "above" else "low"), over
    if (
        (alone := clause.first(Tag.MORE))
        and not than
        and not clause.beside(alone, 1).is_noun
        and not clause.first(Tag.CHANGE)
    ):
        return alone, alone
    same = clause.first(Tag.SAME)
    is_exact = same and not clause.first(Tag.HEDGE) and clause.beside(same, -1).tag is not Tag.QUANTIFIER
    return (same, same) if same and is_exact and not clause.layout.square and not clause.first(Tag.MOST) else None


def _sides(clause: Clause, pivot: Token, measure: Measure) -> Iterator[tuple[Scope, Scope]]:
    before, after = clause.before(pivot), clause.after(pivot)
    later, earlier = mentions_in(after), mentions_in(before)
    against_rest = any(token.tag is Tag.OTHERS for token in after[:3]) or (
        any(token.is_a(Tag.QUANTIFIER, "all", "any") for token in after[:1]) and not mentions_in(after[:3])
    )
    parts = [clause.part_in(side) if any(t.tag is Tag.PART for t in side) else "" for side in (before, after)]
    if earlier and later and not all(parts) and not clause.first(Tag.PART, DIAGONAL):
        parts = [max(parts)] * 2  # "more A than B are classified correctly"
    if against_rest:
        yield from (
            () if any(token.is_a(Tag.AXIS, "cell") for token in after[:4]) else _against_rest(clause, before, later)
        )
        return
    is_named = any(token.tag in (Tag.LABEL, Tag.PART) or token.is_a(Tag.PRONOUN, "reverse") for token in after[:8])
    if pivot.tag is Tag.SAME and any(len(mention.each) == 2 for mention in earlier):
        yield from _within_list(clause, earlier)
        return
    if pivot.tag is Tag.MORE:
        yield from _against_the_other(clause)
        return
    if not is_named:
        return
    lefts = clause.scopes(before, later[1:], measure.part or parts[0])
    shared = [*(replace(mention, value=None) for mention in earlier)]
    for left in lefts:
        if any(mention.cue == RIVAL for mention, _ in left.placed):
            continue
        kept = [mention for mention, _ in left.placed if mention not in later]
        if any(token.is_a(Tag.PRONOUN, "reverse") for token in after) and not later:
            rights = [
                replace(left, placed=tuple((m, other(axis) if m.is_two_way else axis) for m, axis in left.placed))
            ]
        else:
            rights = clause.scopes(after, kept or shared, measure.part or parts[1] or left.part * (not parts[0]))
        for right in rights:
            if _are_counterparts(left, right):
                yield left, right
    if (
        clause.layout.square
        and len(earlier) == len(later) == 1
        and earlier[0].is_two_way
        and not clause.layout.confusion
    ):
        for cell in clause.value_scopes([*before, *after], ()):  # "A beats B" in a matrix of A against B
            mirror = tuple((m, other(axis) if m.is_two_way else axis) for m, axis in cell.placed)
            if cell.cells and replace(cell, placed=mirror).cells and not cell.layout.symmetric:
                yield cell, replace(cell, placed=mirror)


def _counterpart(member: Scope, left: Scope, right: Scope) -> Scope:
    """The right side for one member of the left: what the two sides share is narrowed in both alike."""
    shared = [axis for mention, axis in left.placed if (mention, axis) in right.placed]
    own = tuple(
        (mention, axis) for mention, axis in right.placed if axis not in shared or (mention, axis) not in left.placed
    )
    narrowed = tuple(
        (mention, axis) for mention, axis in member.placed if axis in shared and all(axis is not a for _, a in own)
    )
    return right if member is left else replace(right, placed=(*narrowed, *own) if narrowed else right.placed)


def _are_counterparts(left: Scope, right: Scope) -> bool:
    same_axes = {axis for _, axis in left.placed} == {axis for _, axis in right.placed}
    conventions = [scope.convention for scope in (left, right) if scope.convention]
    agree = len({convention.answer for convention in conventions}) <= 1
    return bool(left.cells and right.cells) and same_axes and agree and not set(left.cells) & set(right.cells)


def _against_the_other(clause: Clause) -> Iterator[tuple[Scope, Scope]]:
    """Of two panels or two series, "B is higher" needs no "than A"."""
    named = [mention.span for mention in (*clause.piece.mentions, *clause.referents)]
    for left in clause.scopes():
        pairs = [
            (m, axis)
            for m, axis in left.placed
            if m.span in named and len(clause.layout.keys[axis]) == 2 and not m.members
        ]
        for mention, axis in pairs[:1]:
            rest = Mention({axis: frozenset(clause.layout.keys[axis]) - mention.keys[axis]}, mention.span)
            right = replace(left, placed=(*left.without([mention]).placed, (rest, axis)))
            yield from [(left, right)] * bool(left.cells and right.cells)


def _within_list(clause: Clause, named: list[Mention]) -> Iterator[tuple[Scope, Scope]]:
    """ "A and B are tied"."""
    pair = next((mention for mention in named if len(mention.each) == 2), None)
    for scope in clause.scopes() if pair else ():
        members = scope.each(together=[mention.span for mention, _ in scope.placed if mention is not pair])
        if len(members) == 2 and all(member.cells for member in members):
            yield members[0], members[1]


def _against_rest(clause: Clause, before: list[Token], later: list[Mention]) -> Iterator[tuple[Scope, Scope]]:
    for left in clause.scopes(before, later):
        subjects = [(m, axis) for m, axis in left.placed if not m.cue and m not in later] or left.placed
        if clause.layout.square and sum(mention.is_two_way for mention, _ in left.placed) != 1:
            continue
        for mention, axis in subjects:
            named = (m.keys.get(axis, frozenset()) for m in (mention, *mentions_in(before)))
            rest = Mention({axis: frozenset(clause.layout.keys[axis]).difference(*named)}, mention.span)
            right = replace(left, placed=(*left.without([mention]).placed, (rest, axis)))
            if left.cells and right.cells:
                yield left, right


def _measures(clause: Clause, left: Scope, measure: Measure, is_quantified: bool) -> list[str]:
    """How to compare: "" is cell by cell."""
    if measure.name and not measure.optional:
        return [measure.name]
    if clause.layout.confusion and len(left.cells) > 1 and left.part != DIAGONAL:
        return ["sum"] if left.part else ["recall", "precision", "sum"]
    rate = ["recall"] * (clause.layout.counts and left.part == DIAGONAL and not clause.first(Tag.MORE, "high", "low"))
    return ["", *rate] if is_quantified or len(left.cells) == 1 else ["mean", ""]


def _pairs(left: Scope, right: Scope, measure: str, is_quantified: bool) -> _Pairs:
    """The terms to compare, paired on the axes along which the two sides do not differ."""
    layout = left.layout
    cells = [cell for member in [right] for cell in member.cells]
    common = [axis for axis in Axis if _keys(layout, left.cells, axis) & _keys(layout, cells, axis)]
    if DIAGONAL in (left.part, right.part):
        common = common[:1] if left.part == right.part else common[:2]
    if measure:
        common = (
            common[:1] if is_quantified and common[:1] == [Axis.PANEL] and len(varying(layout, left.cells)) > 1 else []
        )
    ours, theirs = group(layout, left.cells, common), group(layout, cells, common)
    is_listed = any(mention.is_list for mention, _ in right.placed)
    pairs: _Pairs = {}
    for key in (key for key in ours if key in theirs):
        own, others = ours[key], theirs[key]
        if measure:
            rivals = [[c for c in member.cells if c in others] for member in right.each()]
            terms = [measured(layout, measure, side)[:1] for side in (own, *rivals) if side]
            if all(terms):
                pairs[own[0]] = [(terms[0][0], term[0]) for term in terms[1:]]
        elif len(own) == len(others) > 1 and not is_listed:
            pairs |= {cell: [(cell, rival)] for cell, rival in zip(own, others, strict=True)}
        else:
            pairs |= {cell: [(cell, rival) for rival in others] for cell in own}
    return pairs


def _keys(layout: Layout, cells: Sequence[Address], axis: Axis) -> set[str]:
    return {layout.key(cell, axis) for cell in cells}


def _claims(clause: Clause, word: Token, margin: Token | None, way: Direction, pair: tuple[Term, Term]) -> list[Claim]:
    left, right = map(way.of, pair)
    if margin:
        return margin_claims(margin, *((left, right) if way.upwards else (right, left)), right, clause.layout)
    if word.tag is Tag.SAME:
        return [Compare(left, Relation.EQUAL, right)]
    relations = (Relation.AT_MOST, Relation.AT_LEAST) if "same" in word.sense else (Relation.BELOW, Relation.ABOVE)
    return [Compare(left, relations[way.upwards], right)]


def _with_values(readings: list[Reading], sides: list[tuple[Scope, Scope]], both: Token) -> Iterator[Reading]:
    """Add to each reading the two sides' numbers, as in "A beats B (90 vs. 85)"."""
    options = []
    for left, right in sides:
        layout = left.layout
        amounts = [in_figure_units(written, left.cells, layout) for written in both.numbers]
        for order in (amounts, amounts[::-1]):
            terms = (
                [*side.cells, reduced(Operation.MEAN, side.cells)][: 1 if len(side.cells) == 1 else None]
                for side in (left, right)
            )
            terms = ([*own, *map(magnitude, own if layout.signed else [])] for own in terms)
            if all(order):
                options.append(
                    every(
                        some(Compare(t, Relation.EQUAL, a) for t in own)
                        for own, a in zip(terms, order, strict=True)
                        if a
                    )
                )
    if options and both.sense != MOVE:
        yield from (replace(reading, claim=every([reading.claim, some(options)])) for reading in readings)
