"""A number said to be in a cell, or to be a measure of some cells: "A scores 61.9 on T", "the mean is about 50"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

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
from figaudit.claims.amounts import in_figure_units, is_outside
from figaudit.claims.clauses import mentions_in
from figaudit.claims.context import Clause, Said
from figaudit.claims.layout import Layout
from figaudit.claims.phrases import LIST, OUT_OF
from figaudit.claims.rules.excuses import excuses
from figaudit.claims.rules.measures import AGGREGATES, Measure, amount_for, measure_of, measured, shares
from figaudit.claims.scopes import Scope, group, varying, with_variants
from figaudit.claims.tokens import Mention, Token, Written, label_token
from figaudit.claims.vocabulary import Tag
from figaudit.model import Address

OTHER_UNIT = 20  # a number this many times larger or smaller than its cell may be in seconds, not milliseconds

_PIVOTS = (Tag.THAN, Tag.BEATS, Tag.AND, Tag.ARROW)


def values(clause: Clause, taken: Sequence[Token] = ()) -> Iterator[Said]:
    """A claim for each number that no other rule has `taken`."""
    numbers = [
        t
        for t in clause.all(Tag.NUMBER, "", LIST, OUT_OF)
        if t not in taken and (clause.leading(t).word != "by" or clause.first(Tag.MEASURE))
    ]
    for number, window in zip(numbers, _windows(clause, numbers), strict=True):
        yield from _free_value(clause, number, window)
    for token in clause.all(Tag.LABEL):
        yield from _attached_values(clause, token)


def equal_readings(scope: Scope, written: Written, measure: Measure) -> Iterator[Reading]:
    """That the cells of a scope, or their measure, come to a number: each member of a list by itself."""
    whole = measure.name in ("sum", "spread")
    ways = (
        [[scope]]
        if measure.name in ("gap", "ratio")
        else [[scope], scope.each()]
        if whole
        else [scope.each(), [scope]][: 1 + (measure.name in AGGREGATES)]
    )
    for members in ways[: 1 + (len(scope.each()) > 1)]:
        options = [list(_equalities(member, written, measure)) for member in members]
        for alternatives in zip(*options, strict=False):
            yield scope.reading(every(claim for claim, _ in alternatives), any(remote for _, remote in alternatives))


def _equalities(scope: Scope, written: Written, measure: Measure) -> Iterator[tuple[Claim, bool]]:
    """The ways in which a number can be true of these cells, and whether each is remote."""
    layout, cells = scope.layout, scope.cells

    def equal(terms: Sequence[Term], remote: bool = False) -> Iterator[tuple[Claim, bool]]:
        if terms and (amount := amount_for(terms[0], written, cells, layout)):
            yield some(Compare(term, Relation.EQUAL, amount) for term in terms), remote

    if not cells:
        if len(scope.places) == 1 and written.value != 0 and not scope.part:
            yield none([Blank(scope.places[0])]), False
        return
    by_panel = list(
        group(layout, cells, varying(layout, cells)[:1] if cells[0].panel != cells[-1].panel else []).values()
    )
    if measure.name == "magnitude" and written.value < 0:
        measure = Measure()
    if measure.name == "sum" and layout.counts and written.unit == "percent":
        measure = Measure()
    if measure.name in ("gap", "ratio") and len(cells) > 2:
        listed = [axis for mention, axis in scope.placed if len(mention.members) == 2]
        for across in listed or varying(layout, cells):
            pairs = group(layout, cells, [axis for axis in Axis if axis is not across]).values()
            yield from equal([term for pair in pairs for term in measured(layout, measure.name, pair)])
    elif measure.name and measure.name != "mutual":
        for term in measured(layout, measure.name, cells):
            yield from equal([term])
        # What is left open may be settled by words that were not understood: some panel, some row.
        for axis in varying(layout, cells):
            lines = group(layout, cells, [axis]).values()
            terms = [term for line in lines if len(line) > 1 for term in measured(layout, measure.name, line)]
            yield from equal(terms, remote=axis is not Axis.PANEL)
    if measure.name not in ("", "mutual") and not measure.optional:
        return
    if layout.counts and written.unit == "percent":
        for terms in zip(*(shares(layout, panel) for panel in by_panel), strict=False):
            yield from equal(terms)
    yield from equal(cells)
    if len(cells) > 1:
        yield from equal([reduced(Operation.MEAN, panel) for panel in (cells, *by_panel)], remote=not written.hedge)
        yield from equal([reduced(Operation.SUM, panel) for panel in by_panel], remote=not layout.counts)


def _windows(clause: Clause, numbers: list[Token]) -> list[list[Token]]:
    """The words that belong to each number."""
    tokens = clause.tokens
    places = [tokens.index(number) for number in numbers]
    labels_follow = bool(places) and bool(mentions_in(tokens[places[-1] :]))
    cuts = [0]
    for here, there in pairwise(places):
        pivots = (i for i in range(here + 1, there) if tokens[i].tag in _PIVOTS or tokens[i].word in ("]", ","))
        towards = (i for i in range(there - 1, here, -1) if tokens[i].word == "to")
        cuts.append(next(pivots, next(towards, there if labels_follow else here + 1)))
    windows = [tokens[start:end] for start, end in pairwise([*cuts, len(tokens)])][: len(numbers)]
    return [_own_side(number, window) for number, window in zip(numbers, windows, strict=True)]


def _own_side(number: Token, window: list[Token]) -> list[Token]:
    """In a comparison, a number belongs to its own side; after a label in brackets, to what came before."""
    place = window.index(number)
    is_pivot = [token.tag in (Tag.THAN, Tag.BEATS, Tag.SAME) and token.word not in ("vs", "versus") for token in window]
    if not any(is_pivot) or sum(mention.is_two_way for mention in mentions_in(window)) == 2:
        return window
    pivot = is_pivot.index(True)
    return window[:pivot] if place < pivot else window[pivot + 1 :]


def _shared(clause: Clause, window: Sequence[Token]) -> list[Mention]:
    """The clause's other labels: those before the window, nearest first, then those after it."""
    start = clause.tokens.index(window[0])
    after = clause.tokens[start + len(window) :]
    pivot = next((i for i, token in enumerate(after) if token.tag in (Tag.THAN, Tag.BEATS, Tag.BOUND)), len(after))
    return [*reversed(mentions_in(clause.tokens[:start])), *mentions_in(after[:pivot]), *mentions_in(after[pivot:])[1:]]


def _free_value(clause: Clause, number: Token, window: list[Token]) -> Iterator[Said]:
    measure = measure_of(clause, window if clause.first(Tag.MEASURE) in window else None)
    shared = _shared(clause, window)
    scopes = _scopes(clause, window, shared, measure)
    if clause.beside(number, -1).word == "[" or not mentions_in(window) or len(window) < len(clause.tokens):
        # It may be the number of another label than the nearest: "A beats B on T (90)".
        is_bare = not any(token.word in ("'s", "for", "at", "of") for token in window[: window.index(number)][-1:])
        others = [*shared, *clause.context.carried] if not mentions_in(window) else shared
        if is_bare and (not mentions_in(window) or clause.first(Tag.THAN) or clause.first(Tag.BEATS)):
            for rival in others if window[0] is not clause.tokens[0] or not mentions_in(window) else ():
                scopes += _scopes(clause, [label_token(rival)], [*mentions_in(window), *shared], measure)
    signs = clause.all(Tag.SIGN)
    used = [number, *measure.tokens, *signs]
    numbers = [_signed(written, signs) for written in number.numbers]
    if number.sense == LIST:
        readings = [reading for scope in scopes for reading in _run(scope, numbers, measure)]
    elif number.sense == OUT_OF:
        total = Measure("sum")
        readings = [reading for scope in scopes for reading in equal_readings(scope, numbers[0], measure)]
        wholes = [whole for m in mentions_in(window) for whole in clause.value_scopes([label_token(m)], [], "any")]
        totals = [r for whole in wholes or [Scope(clause.layout)] for r in equal_readings(whole, numbers[1], total)]
        yield Said("value", totals, used, doubt="the total may be of other cells")
    else:
        readings = [reading for scope in scopes for reading in equal_readings(scope, numbers[0], measure)]
    yield from _said(clause, number, readings, scopes, used, measure)


def _signed(written: Written, signs: Sequence[Token]) -> Written:
    is_negative = [sign.sense for sign in signs] == ["low"] and written.value > 0
    return replace(written, value=-written.value, digits=None) if is_negative else written


def _scopes(clause: Clause, window: Sequence[Token], shared: Sequence[Mention], measure: Measure) -> list[Scope]:
    part = (
        measure.part
        or clause.part_in(window)
        or (clause.part_in(clause.tokens) if len(mentions_in(window)) < 2 else "")
    )
    if measure.name and not measure.optional:
        return clause.scopes(window, shared, part)
    scopes = clause.value_scopes(window, shared, part)
    return [variant for scope in scopes for variant in with_variants(scope)] if measure.name else scopes


def _run(scope: Scope, numbers: Sequence[Written], measure: Measure) -> Iterator[Reading]:
    """Several numbers: one for each member of a list, one for each cell of a line, or each somewhere in the scope."""

    def matched(members: Sequence[Scope]) -> Iterator[Reading]:
        options = [list(equal_readings(member, n, measure)) for member, n in zip(members, numbers, strict=True)]
        for readings in zip(*options, strict=False):
            yield scope.reading(every(r.claim for r in readings), any(r.remote for r in readings))

    layout, members = scope.layout, scope.each()
    if len(members) == len(numbers) ** 2 and sum(mention.is_list for mention, _ in scope.placed) == 2:
        members = members[:: len(numbers) + 1]
    if len(members) == len(numbers):
        yield from matched(members)
        return
    lines = [list(line) for variant in with_variants(scope) for line in group(layout, variant.cells, []).values()]
    lines += [line for line in group(layout, scope.cells, varying(layout, scope.cells)[:1]).values() if len(line) > 1]
    fitting = [line for line in lines if len(line) == len(numbers) and not measure.name]
    for line in fitting:
        amounts = [in_figure_units(number, line, layout) for number in numbers]
        if all(amounts):
            yield scope.reading(every(Compare(c, Relation.EQUAL, a) for c, a in zip(line, amounts, strict=True) if a))
    if len(scope.cells) > 1 and (not fitting or len(numbers) == 2):
        yield from matched([scope.joined()] * len(numbers))


def _attached_values(clause: Clause, token: Token) -> Iterator[Said]:
    mention, measure = token.mention, measure_of(clause)
    if measure.name in ("gap", "ratio", "spread") or (clause.first(Tag.CHANGE) and clause.first(Tag.MOST)):
        return
    members, shared = mention.members or (mention,), _shared(clause, [token])
    is_joint = len(members) > 1 and [member.value is not None for member in members].count(True) == 1
    for member in members:
        if member.value is None:
            continue
        own = replace(
            member, cue=mention.cue, side=member.side or mention.side, keys={a: member.keys[a] for a in mention.keys}
        )
        partner = [clause.beside(token, -1)] * (token.sense == "end" and clause.beside(token, -1).sense == "end")
        scopes = _scopes(clause, [*partner, label_token(own)], shared, measure)
        if is_joint and mention.is_two_way:
            scopes = [*_scopes(clause, [label_token(mention)], shared, measure), *scopes]
        for rival in shared[1:] if clause.first(Tag.THAN) or clause.first(Tag.BEATS) else ():
            scopes += _scopes(clause, [label_token(own)], [rival, *shared], measure)
        readings = [reading for scope in scopes for reading in equal_readings(scope, member.value, measure)]
        number = Token(Tag.NUMBER, "", "", member.value.digits or member.span, (member.value,))
        yield from _said(clause, number, readings, scopes, [token, *measure.tokens, *clause.all(Tag.SIGN)], measure)


def _said(
    clause: Clause, number: Token, readings: list[Reading], scopes: list[Scope], used: list[Token], measure: Measure
) -> Iterator[Said]:
    if not readings:
        return
    layout, written = clause.layout, number.numbers[0]
    is_anchored = bool(scopes[0].placed or scopes[0].part or (measure.name and not measure.optional))
    if not is_anchored and written.step >= 1 and not layout.counts and len(layout.values) > 1:
        return
    is_exact = all(len(member.places) == 1 for member in scopes[0].each()) and (not measure.name or measure.optional)
    following = clause.beside(number, 1) if number in clause.tokens else number
    is_named_in_full = len(scopes[0].cells) == 2 and (
        written.unit or not following.is_noun or following.sense == "value"
    )
    if not is_anchored:
        doubt: str | None = "it names no row or column"
    elif (
        number in clause.tokens
        and clause.beside(number, -1).word in ("the", "a")
        and written.step >= 1
        and following.is_noun
        and not layout.counts
    ):
        doubt = f"{written.text} may be a threshold or a name"
    elif measure.name in ("gap", "spread") and not is_named_in_full:
        doubt = "it does not say between what"
    elif (
        len(number.numbers) < 3
        and measure.name in ("", "mean", "median")
        and _is_unlike_a_cell(written, following, scopes[0].cells, layout, is_exact)
    ):
        doubt = f"{written.text} may not be a number of the figure"
    else:
        doubt = None
    if len(number.numbers) == 1 and (not measure.name or measure.optional):
        readings = [*readings, *excuses(clause, written, scopes[0])]
    kind = measure.name if measure.name and not measure.optional else "value"
    yield Said(kind, readings, used, doubt, exact=is_exact or not measure.name)


def _is_unlike_a_cell(written: Written, following: Token, cells: list[Address], layout: Layout, is_exact: bool) -> bool:
    low, high = min(layout.values, default=0), max(layout.values, default=0)
    sizes = [abs(layout.cell(cell).value or 0) for cell in cells]
    is_tiny_or_huge = not min(sizes, default=0) / OTHER_UNIT < abs(written.value) < OTHER_UNIT * max(sizes, default=0)
    if (
        not written.unit
        and not layout.counts
        and is_tiny_or_huge
        and (following.sense == "unit" or following.tag is Tag.UNKNOWN)
    ):
        return True
    if (
        not is_exact
        and not written.unit
        and any(written.text in re.findall(r"[\d.]+", key) for keys in layout.keys[1:] for key in keys)
    ):
        return True
    if (
        written.is_whole
        and following.is_noun
        and following.word != "times"
        and any(len(keys) == written.value for keys in layout.keys[1:])
    ):
        return True
    if written.unit == "points" or (written.text.startswith("+") and low >= 0):
        return True
    if written.unit == "times":
        return written.step >= 1 or high > 100
    if written.unit == "percent":
        return not (
            layout.counts or layout.percent or high <= 1 or (layout.may_be_percent and (is_exact or written.step < 1))
        )
    if not written.is_whole or layout.counts:
        return not is_exact and not layout.counts and is_outside(written, layout)
    has_decimals = any(not (layout.cell(cell).value or 0.0).is_integer() for cell in cells)
    is_counting = following.tag is Tag.UNKNOWN and (has_decimals or not is_exact)
    return is_counting or is_outside(written, layout) or (has_decimals and not is_exact and not written.hedge)
