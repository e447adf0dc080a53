"""The two sides of a comparison, and how their cells pair off."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from figaudit.claims.algebra import Axis, Term
from figaudit.claims.clauses import mentions_in
from figaudit.claims.context import Clause
from figaudit.claims.rules.measures import measured
from figaudit.claims.scopes import DIAGONAL, OFF, Scope, as_the_source, group, varying
from figaudit.claims.tokens import RIVAL, Mention, Token, at
from figaudit.claims.vocabulary import Tag
from figaudit.model import Address

Sides = Iterator[tuple[Scope, Scope]]


def sides_of(clause: Clause, pivot: Token, part: str) -> list[tuple[Scope, Scope]]:
    """Each reading of what is compared with what. The `pivot` is the word after which the other side is named."""
    before, after = clause.before(pivot), clause.after(pivot)
    is_any = any(token.is_a(Tag.QUANTIFIER, "all", "any") for token in after[:1]) and not mentions_in(after[:3])
    if (
        clause.layout.of_matches
        and pivot.tag is Tag.BEATS
        and not mentions_in(after)
        and clause.has(Tag.COUNT, Tag.QUANTIFIER)
    ):
        sides = _against_opponents(clause, before)
    elif (is_any and not pivot.word.startswith("improv")) or any(token.tag is Tag.OTHERS for token in after[:3]):
        sides = _against_the_rest(clause, before, after)
    elif _is_of_nobody(clause, before) and mentions_in(after[:2]):
        sides = _the_rest_against(clause, before, after)
    elif pivot.tag is Tag.SAME and any(len(mention.each) == 2 for mention in mentions_in(before)):
        sides = _within_a_list(clause, before)
    elif pivot.tag is Tag.MORE or (pivot.tag is Tag.NUMBER and at(after, 0).word == "as" and not mentions_in(after)):
        sides = _against_the_other(clause, clause.beside(pivot, -1).word == "the")
    elif pivot.tag is Tag.BEATS and clause.beside(pivot, 1).is_a(Tag.PRONOUN, "it"):
        return []  # "A beats it on T" names no rival
    else:
        sides = _as_named(clause, before, after, part)
    return [(left, right) for left, right in sides if left.cells and right.cells]


def _as_named(clause: Clause, before: list[Token], after: list[Token], part: str) -> Sides:
    """The right side is the left with some labels replaced: "A beats B on T"."""
    earlier, later = mentions_in(before), mentions_in(after)
    is_reversed = not later and any(token.is_a(Tag.PRONOUN, "reverse") for token in after)
    if not is_reversed and not any(token.tag in (Tag.LABEL, Tag.PART) for token in after[:8]):
        return
    parts = [clause.part_in(side) if any(token.tag is Tag.PART for token in side) else "" for side in (before, after)]
    are_alike = not clause.first(Tag.PART, DIAGONAL) or (len(earlier) == len(later) == 1 and earlier[0].cue != "on")
    are_alike &= not any(token.is_a(Tag.PART, DIAGONAL) for token in after)
    if earlier and later and not all(parts) and are_alike:
        parts = [max(parts)] * 2  # "more A than B are classified correctly"
    for left in clause.scopes(before, later[1:], part or parts[0]):
        if any(mention.cue == RIVAL for mention, _ in left.placed):
            continue
        kept = [m for m, _ in left.placed if m not in later and not _is_replaced(m, left, after)]
        kept.sort(key=lambda mention: mention.is_two_way)  # a label that fits only one axis has first claim on it
        right_part = part or parts[1] or ("" if parts[0] else left.part)
        for right in [left.mirrored()] if is_reversed else clause.scopes(after, kept, right_part):
            completed = _completed(left, right)
            if _are_counterparts(completed, right):
                yield completed, right
    layout = clause.layout
    if layout.square and not (layout.confusion or layout.symmetric) and len(earlier) == len(later) == 1:
        # In a matrix of A against B, "A beats B" compares one cell with its mirror image.
        cells = clause.value_scopes([*before, *after], ()) if earlier[0].is_two_way else []
        yield from ((cell, cell.mirrored()) for cell in cells)


def _is_replaced(end: Mention, left: Scope, after: list[Token]) -> bool:
    """Which end of a pair the rival stands for: "more with B than *with* C", "more with B than C *is*"."""
    ends = [mention for mention, _ in left.placed if mention.is_two_way]
    rivals = [index for index, token in enumerate(after) if token.mention.is_two_way]
    if len(ends) == len(rivals) == 1:
        return end in ends and not left.layout.of_matches
    if len(ends) != 2 or len(rivals) != 1 or end not in ends or ends[0].cue == ends[1].cue:
        return False
    is_a_subject = at(after, rivals[0] + 1).word in ("is", "are", "was", "does", "do", "did")
    return end.cue == ("" if is_a_subject else after[rivals[0]].mention.cue or None)


def _against_opponents(clause: Clause, before: list[Token]) -> Sides:
    """ "A beats six of its opponents": its share of each match is larger than theirs."""
    for scope in clause.scopes(before, part=OFF):
        ends = [(mention, axis) for mention, axis in scope.placed if mention.is_two_way]
        if len(ends) == 1 and not ends[0][0].members:
            own = replace(scope, convention=as_the_source(clause.layout, ends[0][1]))
            yield own, own.mirrored()


def _completed(left: Scope, right: Scope) -> Scope:
    """Of two years, "more than in 2022" speaks of the other."""
    for mention, axis in right.placed:
        if left.keys(axis) is None and len(left.layout.keys[axis]) == 2 and not mention.is_two_way:
            return replace(left, placed=(*left.placed, (_the_rest(left, [mention], axis), axis)))
    return left


def _are_counterparts(left: Scope, right: Scope) -> bool:
    same_axes = {axis for _, axis in left.placed} == {axis for _, axis in right.placed}
    directions = {scope.convention.answer for scope in (left, right) if scope.convention}
    return same_axes and len(directions) <= 1 and not set(left.cells) & set(right.cells)


def _the_rest(scope: Scope, mentions: Sequence[Mention], axis: Axis) -> Mention:
    keys = frozenset(scope.layout.keys[axis]).difference(*(mention.keys.get(axis, ()) for mention in mentions))
    return Mention({axis: keys}, mentions[0].span)


def _with_the_rest(scope: Scope, mentions: Sequence[Mention], axis: Axis) -> Scope:
    return replace(scope, placed=(*scope.without(mentions[:1]).placed, (_the_rest(scope, mentions, axis), axis)))


def _is_of_nobody(clause: Clause, before: list[Token]) -> bool:
    denial = next((index for index, token in enumerate(before) if token.is_a(Tag.QUANTIFIER, "none")), None)
    is_unnamed = all(mention.cue for mention in mentions_in(before)) and not clause.has(Tag.PRONOUN)
    return denial is not None and is_unnamed and not (clause.layout.square or mentions_in(before[denial:]))


def _the_rest_against(clause: Clause, before: list[Token], after: list[Token]) -> Sides:
    """ "No model beats A on T". Over several tasks, it would be open whether one win or all of them are denied."""
    rival = mentions_in(after)[0]
    for right in clause.scopes(after, mentions_in(before)):
        axes = [axis for mention, axis in right.placed if mention == rival and len(right.cells) == 1]
        yield from ((_with_the_rest(right, [rival], axis), right) for axis in axes)


def _against_the_rest(clause: Clause, before: list[Token], after: list[Token]) -> Sides:
    """ "A beats all other models"."""
    later = mentions_in(after)
    for left in clause.scopes(before, later):
        if clause.layout.square and sum(mention.is_two_way for mention, _ in left.placed) != 1:
            continue
        # "Than on any other" varies what has a preposition; "than any other", the subject.
        is_placed = after[0].tag is Tag.PREPOSITION
        subjects = [(m, axis) for m, axis in left.placed if bool(m.cue) == is_placed and m not in later]
        if not is_placed and any(token.is_a(Tag.NOUN, "entity") for token in after[:4]):
            subjects = subjects[:1]
        for mention, axis in subjects or left.placed:
            yield left, _with_the_rest(left, [mention, *mentions_in(before)], axis)


def _against_the_other(clause: Clause, is_definite: bool) -> Sides:
    """Of two panels or two series, "B is higher" needs no "than A". "The higher" is said of the subject."""
    named = [
        mention.span for mention in (*clause.mentions, *clause.referents) if not mention.members and not mention.fronted
    ]
    for left in clause.scopes():
        pairs = [(m, axis) for m, axis in left.placed if m.span in named and len(clause.layout.keys[axis]) == 2]
        pairs = [(mention, axis) for mention, axis in pairs if not (is_definite and mention.cue)]
        yield from ((left, _with_the_rest(left, [mention], axis)) for mention, axis in pairs[:1])


def _within_a_list(clause: Clause, before: list[Token]) -> Sides:
    """ "A and B are tied"."""
    pair = next(mention for mention in mentions_in(before) if len(mention.each) == 2)
    for scope in clause.scopes():
        members = scope.each(together=[mention.span for mention, _ in scope.placed if mention is not pair])
        if len(members) == 2:
            yield members[0], members[1]


def counterpart(member: Scope, left: Scope, right: Scope) -> Scope:
    """The right side for one member of the left: what the two sides share is narrowed in both alike."""
    own = [placed for placed in right.placed if placed not in left.placed]
    shared = {axis for mention, axis in right.placed if (mention, axis) in left.placed} - {axis for _, axis in own}
    if member is left or not shared:
        return right
    kept = [(mention, axis) for mention, axis in right.placed if axis not in shared]
    return replace(right, placed=(*((mention, axis) for mention, axis in member.placed if axis in shared), *kept))


def paired(left: Scope, right: Scope, measure: str, by_panel: bool) -> dict[Address, list[tuple[Term, Term]]]:
    """For each case, the terms to compare: cells, paired on the axes that the sides share, or else their measures."""
    layout = left.layout
    shared = [
        axis for axis in Axis if group(layout, left.cells, [axis]).keys() & group(layout, right.cells, [axis]).keys()
    ]
    if measure:
        shared = [Axis.PANEL] if by_panel and Axis.PANEL in shared and len(varying(layout, left.cells)) > 1 else []
    elif DIAGONAL in (left.part, right.part):
        shared = shared[:1] if left.part == right.part else shared[:2]
    theirs = group(layout, right.cells, shared)
    pairs: dict[Address, list[tuple[Term, Term]]] = {}
    for key, own in group(layout, left.cells, shared).items():
        others = theirs.get(key, [])
        if measure:
            rivals = [cells for member in right.each() if (cells := [cell for cell in member.cells if cell in others])]
            terms = [term for cells in (own, *rivals) for term in measured(layout, measure, cells)[:1]]
            pairs[own[0]] = [(terms[0], term) for term in terms[1:] if len(terms) == len(rivals) + 1]
        elif len(own) == len(others) > 1 and len(right.each()) == 1:
            pairs |= {cell: [(cell, rival)] for cell, rival in zip(own, others, strict=True)}
        else:
            pairs |= {cell: [(cell, rival) for rival in others] for cell in own}
    return {cell: own for cell, own in pairs.items() if own}
