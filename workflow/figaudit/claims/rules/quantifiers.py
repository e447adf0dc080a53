"""For how many cases a claim is made: all, none, most, four of six, only this one."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from figaudit.claims.algebra import Axis, Claim, Count, Reading, every, none, some
from figaudit.claims.atoms import POSSESSIVE
from figaudit.claims.clauses import PREDICATES, mentions_in
from figaudit.claims.context import Clause
from figaudit.claims.layout import Layout
from figaudit.claims.scopes import Scope, group, varying
from figaudit.claims.tokens import OUT_OF, SIZE, Mention, Token
from figaudit.claims.vocabulary import Tag
from figaudit.model import Address

NEARLY_ALL = 0.75
LOOSELY = 0.15  # of the cases: by this much "most" and "nearly all" may fall short without being accused

Cases = dict[Address, Claim]  # a claim for each case, under one of its cells
Unsaid = Sequence[tuple[str, bool]]  # the quantifiers to try where the text gives none, and whether each is remote
ALL: Unsaid = (("all", False),)
SOME: Unsaid = (("some", False),)
ON_THE_WHOLE: Unsaid = (("all", False), ("most", False))
_STRENGTH = ("count", "nearly all", "most", "some", "not all", "none", "all", "usual", "")
_AFTER_THE_NOUN = (Tag.VERB, Tag.MARK, Tag.LABEL, Tag.NUMBER, Tag.MOST, Tag.BEATS)
_CARDINAL = ("all", "the", "these", "those", "both", "its", "their", "other", "across", "of")


class Quantifier(NamedTuple):
    """`axis` is what it ranges over, where a noun says so. With `twice`, there is an "all" besides it."""

    name: str
    tokens: Sequence[Token]
    axis: Axis | None = None
    count: Token | None = None
    twice: bool = False
    only: Mention | None = None
    of_cells: bool = False
    is_first: bool = False


def quantifier_of(clause: Clause, taken: Sequence[Token] = ()) -> Quantifier:
    counts = [token for token in clause.all(Tag.COUNT) if token not in taken and token.sense != SIZE]
    cardinals = [token for token in counts if not token.sense and clause.beside(token, -1).word in _CARDINAL]
    named = [("all" if t.sense == "any" else t.sense, t) for t in clause.all(Tag.QUANTIFIER)]
    named = [(name, token) for name, token in named if clause.beside(token, 1).word != POSSESSIVE]
    named += [("count", token) for token in counts if token not in cardinals]
    named.sort(key=lambda pair: _STRENGTH.index(pair[0]))
    name, token = named[0] if named else ("", None)
    used = [t for _, t in named if t.tag is Tag.QUANTIFIER or t is token]
    used += [cardinal for cardinal in cardinals if _is_a_size(clause, cardinal)]
    denials = [*clause.all(Tag.NOT), *(t for n, t in named if n == "none" and t is not token)]
    said = [i for i, t in enumerate(clause.tokens) if t.tag in (Tag.NUMBER, Tag.SIGN, *PREDICATES)] or [
        len(clause.tokens)
    ]
    if len(denials) == 1 and clause.tokens.index(denials[0]) < said[-1] and name in ("", "all", "usual"):
        is_partial = (
            token is not None and token.sense != "any" and clause.tokens.index(denials[0]) < clause.tokens.index(token)
        )
        name, used = "not all" if is_partial else "none", [*used, *denials]
    elif denials:
        used = [t for t in used if t not in denials]
    only, only_tokens = _only(clause) if name in ("", "all", "usual") else (None, [])
    phrase = takewhile(lambda word: word.tag not in _AFTER_THE_NOUN, clause.after(token)[:4] if token else ())
    axes = (word.axis for word in phrase)
    sized = [a for a in Axis for cardinal in cardinals[:1] if len(clause.layout.keys[a]) == cardinal.numbers[0].value]
    axis = next((axis for axis in axes if axis is not None), sized[0] if len(sized) == 1 and name != "count" else None)
    counted = clause.after(token or only_tokens[0])[:3] if token or only_tokens else []
    of_cells = any(word.is_a(Tag.AXIS, "cell") or word.word in ("value", "values") for word in counted)
    twice = name not in ("all", "usual") and any(t.sense == "all" for _, t in named)
    count = token if name == "count" else None
    return Quantifier(
        name, [*used, *only_tokens], axis, count, twice, only, of_cells, is_first=bool(clause.first(Tag.ONLY, "first"))
    )


def _is_a_size(clause: Clause, cardinal: Token) -> bool:
    """Whether "all six" counts anything that there are six of."""
    layout, stated = clause.layout, cardinal.numbers[0].value
    sizes = {len(keys) for keys in layout.keys} | {len(keys) for m in clause.piece.mentions for keys in m.keys.values()}
    sizes |= {size - 1 for size in sizes if clause.first(Tag.OTHERS) or layout.square}
    sizes |= {len(scope.cells) for scope in clause.scopes()}
    return stated in sizes or any(size % stated == 0 for size in sizes if stated > 1 and layout.faceted)


def _only(clause: Clause) -> tuple[Mention | None, list[Token]]:
    """The label that "only" singles out: the next one in "only on T", else the subject."""
    token = clause.first(Tag.ONLY)
    if token is None:
        return None, []
    earlier, later = mentions_in(clause.before(token)), mentions_in(clause.after(token))
    if token.sense == "first":
        candidates = [
            m
            for m in (*later, *earlier)
            if not m.members and m.cue and any(axis in clause.layout.ordered for axis in m.keys)
        ]
    elif clause.beside(token, -1).word == "the" or token.word in ("alone", "the one"):
        candidates = [m for m in earlier if not m.cue][:1] or later[-1:] or [*clause.referents, *clause.context.carried]
    else:
        candidates = later[-1:] if clause.beside(token, -1).word == "its" else later[:1]
    return (candidates[0], [token]) if candidates else (None, [])


def quantified(
    quantifier: Quantifier,
    scope: Scope,
    cases_in: Callable[[Scope], Cases],
    unsaid: Unsaid,
    remote: bool = False,
) -> Iterator[Reading]:
    """The readings of a claim over the cases of a scope. Each member of a list is quantified by itself."""
    layout = scope.layout
    members = [cases for member in scope.each() if (cases := cases_in(member))]
    if not members:
        return
    if quantifier.only:
        own = {cell for cases in members for cell in cases}
        own |= {Address(p, c, r) for p, r, c in own if layout.symmetric}
        if quantifier.of_cells:
            rest = cases_in(scope.without(mention for mention, axis in scope.placed if axis and not mention.fronted))
            rivals = [
                claim
                for cell, claim in rest.items()
                if cell not in own and not (layout.square and cell.row == cell.column)
            ]
        else:
            rivals = _rivals(quantifier.only, scope, cases_in, quantifier.is_first)
        if rivals:
            yield scope.reading(every([*(some(cases.values()) for cases in members), none(rivals)]), remote)
        return
    names = [(quantifier.name, False)] if quantifier.name else unsaid
    if quantifier.name == "usual":
        names = [("all", False), ("nearly all", True)][: 1 + (len(members[0]) > 2)]
    for name, is_remote in names if any(len(cases) > 1 for cases in members) or quantifier.name else [("all", False)]:
        for units in _units(quantifier, name, layout, members):
            yield scope.reading(every(_counted(name, quantifier, unit) for unit in units), remote or is_remote)


def _rivals(only: Mention, scope: Scope, cases_in: Callable[[Scope], Cases], is_first: bool) -> list[Claim]:
    """That the claim holds of another line than the one singled out: a claim for each such line."""
    axis = next((axis for mention, axis in scope.placed if mention.span == only.span), None)
    if axis is None:
        return []
    rest = scope.without([only])
    keys = scope.layout.keys[axis]
    if is_first:
        keys = tuple(takewhile(lambda key: key not in only.keys[axis], scope.layout.ordered.get(axis, keys)))
    lines = (Mention({axis: frozenset([key])}, only.span) for key in keys if key not in only.keys[axis])
    cases = (cases_in(replace(rest, placed=(*rest.placed, (line, axis)))) for line in lines)
    return [every(line.values()) for line in cases if line]


def _units(quantifier: Quantifier, name: str, layout: Layout, members: list[Cases]) -> Iterator[list[list[Claim]]]:
    """Each thing that may be being counted, as a list of claims for each member: cases, or whole lines of them."""
    by_case = [list(cases.values()) for cases in members]
    if name in ("all", "none", "not all") or not quantifier.name:
        yield by_case
        return
    axes = varying(layout, members[0])
    options = (
        [by_case]
        if quantifier.axis not in axes
        or len(axes) == 1
        or quantifier.of_cells
        or (name == "count" and not quantifier.twice)
        else []
    )
    for axis in axes if len(axes) > 1 else ():
        if not quantifier.of_cells and (quantifier.axis in (None, axis) or quantifier.axis not in axes):
            lines = [[[cases[c] for c in line] for line in group(layout, cases, [axis]).values()] for cases in members]
            joins = (every, some) if name in ("count", "some") and not quantifier.twice else (every,)
            options += [[[join(line) for line in member] for member in lines] for join in joins]
        if quantifier.twice and quantifier.axis is not axis:  # "in every panel, most rows ..."
            options.append([[cs[c] for c in line] for cs in members for line in group(layout, cs, [axis]).values()])
    if len(members) > 1:
        options.append([[claim for claims in by_case for claim in claims]])
    count = quantifier.count
    if count and count.sense == OUT_OF:
        options = [option for option in options if len(option[0]) == count.numbers[1].value]
    yield from (option for option in options if not count or len(option[0]) > 1)


def _counted(name: str, quantifier: Quantifier, claims: list[Claim]) -> Claim:
    total, parts = len(claims), tuple(claims)
    if name == "all":
        return every(claims)
    if quantifier.count:
        number = quantifier.count.numbers[0]
        stated = int(number.value)
        bounds = {"above": (stated + 1, total), "at least": (stated, total), "below": (0, stated - 1)}
        bounds |= {"at most": (0, stated), "up to": (0, stated)}
        return Count(parts, *bounds.get(quantifier.count.sense, (stated, stated)), leeway=bool(number.hedge))
    leeway = math.ceil(LOOSELY * total)
    return {
        "none": Count(parts, 0, 0),
        "not all": Count(parts, 0, total - 1),
        "some": Count(parts, 1, total),
        "most": Count(parts, total // 2 + 1, total, leeway),
        "nearly all": Count(parts, math.ceil(NEARLY_ALL * total), total, leeway),
    }[name]
