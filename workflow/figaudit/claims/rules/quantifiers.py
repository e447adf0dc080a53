"""For how many cases a claim is made: all, none, most, four of six, only this one."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from figaudit.claims.algebra import Axis, Claim, Count, Reading, every, none, some
from figaudit.claims.atoms import POSSESSIVE, singular
from figaudit.claims.clauses import PREDICATES, mentions_in
from figaudit.claims.context import Clause
from figaudit.claims.layout import GRID_AXES, Layout
from figaudit.claims.scopes import OFF, Scope, group, varying
from figaudit.claims.tokens import OUT_OF, SIZE, Mention, Token
from figaudit.claims.vocabulary import Tag
from figaudit.model import Address

NEARLY_ALL = 0.75
MANY = 8  # cases, from which "stays" and "consistently" may overlook one
LOOSELY = 0.15  # of the cases: by this much "most" and "nearly all" may fall short without being accused

Cases = dict[Address, Claim]  # a claim for each case, under one of its cells
Unsaid = Sequence[tuple[str, bool]]  # the quantifiers to try where the text gives none, and whether each is remote
ALL: Unsaid = (("all", False),)
SOME: Unsaid = (("some", False),)
ON_THE_WHOLE: Unsaid = (("all", False), ("most", False))
_Units = list[list[Claim]]  # lists of claims, of each of which the quantifier is to hold
_UNIVERSAL = ("", "all", "usual")
_STRENGTH = ("count", "nearly all", "most", "some", "not all", "none", "all", "usual", "")
_AFTER_THE_NOUN = (Tag.VERB, Tag.MARK, Tag.LABEL, Tag.NUMBER, Tag.MOST, Tag.BEATS, Tag.QUANTIFIER)
_FRONTING = ("in", "on", "for", "at", "all")
_SETTINGS = ("configuration", "config", "setting", "setup", "run")
_CARDINAL = ("all", "the", "these", "those", "both", "its", "their", "other", "across", "of", "of all")


class Quantifier(NamedTuple):
    name: str
    tokens: Sequence[Token]
    axis: Axis | None = None  # what it ranges over, where a noun says so
    of_cells: bool = False  # its noun is "cells" or the like
    number: Token | None = None  # the count, if it is one
    twice: bool = False  # there is an "all" besides it
    only: Mention | None = None  # the label that "only" or "first" singles out
    is_first: bool = False


def quantifier_of(clause: Clause, taken: Sequence[Token] = ()) -> Quantifier:
    """The clause's most particular quantifier. The `taken` counts are something else."""
    counts = [token for token in clause.all(Tag.COUNT) if token not in taken and token.sense != SIZE]
    cardinals = [token for token in counts if not token.sense and clause.beside(token, -1).word in _CARDINAL]
    counts = [token for token in counts if token in cardinals or not _is_set_apart(clause, token)]
    words = [token for token in clause.all(Tag.QUANTIFIER) if clause.beside(token, 1).word != POSSESSIVE]
    candidates = [*words, *(token for token in counts if token not in cardinals)]
    token = min(candidates, key=lambda candidate: _STRENGTH.index(_name(candidate)), default=None)
    name = _name(token) if token else ""
    used = [word for word in words if word is token or word.sense != "none"] + ([token] if token in counts else [])
    used += [cardinal for cardinal in cardinals if _is_a_size(clause, cardinal)]
    only = _singled_out(clause) if name in _UNIVERSAL else None
    used += clause.all(Tag.ONLY)[:1] if only else []
    if name in _UNIVERSAL and (denial := _denial(clause)):
        is_partial = token is not None and token.sense != "any" and token in clause.after(denial)
        name, used, only = "not all" if is_partial else "none", [*used, denial], None
    sole = clause.first(Tag.ONLY)
    head = sole if only and sole and clause.beside(sole, -1).word == "the" else token or sole
    following = clause.after(head)[:4] if head else []
    noun = list(takewhile(lambda word: word.tag not in _AFTER_THE_NOUN and word.word != "to", following))
    sized = [
        axis for axis in Axis for c in noun if c in cardinals and len(clause.layout.keys[axis]) == c.numbers[0].value
    ]
    axes = [word.axis for word in noun if token and word.axis is not None] or (
        sized if len(sized) == 1 and name != "count" else []
    )
    return Quantifier(
        name,
        [each for each in used if each],
        axis=next(iter(axes), None),
        of_cells=any(means_a_cell(word, clause.layout) for word in noun[:3]),
        number=token if name == "count" else None,
        twice=name not in _UNIVERSAL and any(word.sense == "all" for word in words),
        only=only,
        is_first=clause.first(Tag.ONLY, "first") is not None,
    )


def _is_set_apart(clause: Clause, count: Token) -> bool:
    """Whether it belongs to another phrase than what is said: "two matrices are shown, with empty diagonals"."""
    between = list(takewhile(lambda token: token.tag not in (Tag.NUMBER, Tag.SIGN, *PREDICATES), clause.after(count)))
    if clause.leading(count).word in _FRONTING:
        return False
    if between == clause.after(count) or any(token.tag in PREDICATES for token in clause.before(count)):
        return False
    is_listed = any(token.mention.is_list and len(token.mention.each) == count.numbers[0].value for token in between)
    is_the_subject = is_listed and any(token.tag is Tag.VERB for token in between[-2:])  # "two, A and B, exceed 5"
    return not is_the_subject and any(token.tag is Tag.AND or token.word in (",", ":") for token in between)


def means_a_cell(noun: Token, layout: Layout) -> bool:
    """Where both axes have titles, a "configuration" is neither of them but one of each."""
    is_a_setting = singular(noun.word) in _SETTINGS and all(layout.titles(axis) for axis in GRID_AXES)
    is_a_value = singular(noun.word) in ("value", "score", "result", "correlation", "coefficient")
    return noun.is_a(Tag.AXIS, "cell") or (noun.tag is Tag.NOUN and (is_a_value or is_a_setting))


def _name(token: Token) -> str:
    return "count" if token.tag is Tag.COUNT else "all" if token.sense == "any" else token.sense


def _denial(clause: Clause) -> Token | None:
    """The clause's one "not", if it comes before what is said."""
    denials = clause.all(Tag.NOT)
    said = [token for token in clause.tokens if token.tag in (Tag.NUMBER, Tag.SIGN, *PREDICATES)]
    return denials[0] if len(denials) == 1 and (not said or denials[0] in clause.before(said[-1])) else None


def _is_a_size(clause: Clause, cardinal: Token) -> bool:
    """Whether "all six" counts anything that there are six of."""
    layout, stated = clause.layout, cardinal.numbers[0].value
    sizes = {len(keys) for keys in layout.keys} | {len(keys) for m in clause.mentions for keys in m.keys.values()}
    sizes |= {len(layout.values) // len(layout.panels)}
    sizes |= {size - 1 for size in sizes if size > 1 and (clause.has(Tag.OTHERS) or layout.square)}
    if stated in sizes or (layout.faceted and stated > 1 and any(size % stated == 0 for size in sizes)):
        return True
    return any(len(scope.cells) == stated for scope in clause.scopes() if scope.excluded == clause.excluded)


def _singled_out(clause: Clause) -> Mention | None:
    """The next label in "only on T", the subject in "A is the only", the year in "first in 2020"."""
    token = clause.first(Tag.ONLY)
    if token is None:
        return None
    earlier, later = mentions_in(clause.before(token)), mentions_in(clause.after(token))
    if token.sense == "first":
        candidates = [
            m for m in (*later, *earlier) if m.cue and not m.members and m.keys.keys() & clause.layout.ordered
        ]
    elif clause.beside(token, -1).word == "the" or token.word in ("alone", "the one"):
        candidates = [m for m in earlier if not m.cue] or later[-1:] or [*clause.referents, *clause.context.carried]
    else:
        candidates = later[-1:] if clause.beside(token, -1).word == "its" else later
    return next(iter(candidates), None)


def quantified(
    quantifier: Quantifier, scope: Scope, cases_in: Callable[[Scope], Cases], unsaid: Unsaid, remote: bool = False
) -> Iterator[Reading]:
    """The readings of a claim over the cases of a scope. Each member of a list is quantified by itself."""
    members = [cases for member in scope.each() if (cases := cases_in(member))]
    if not members:
        return
    if quantifier.only:
        own = {cell for cases in members for cell in cases}
        rivals = (
            _other_cells(scope, cases_in, own) if quantifier.of_cells else _other_lines(quantifier, scope, cases_in)
        )
        if rivals:
            join = every if any(token.word in ("all", "every", "each") for token in quantifier.tokens) else some
            yield scope.reading(every([*(join(cases.values()) for cases in members), none(rivals)]), remote)
        return
    if quantifier.name == "usual":
        names = (*ALL, ("nearly all", True)) if len(members[0]) >= MANY else ALL
    elif quantifier.name:
        names = ((quantifier.name, False),)
    else:
        names = unsaid if any(len(cases) > 1 for cases in members) else ALL
    for name, is_remote in names:
        for units in _units(quantifier, name, scope.layout, members):
            yield scope.reading(every(_counted(name, quantifier, unit) for unit in units), remote or is_remote)


def _other_cells(scope: Scope, cases_in: Callable[[Scope], Cases], own: set[Address]) -> list[Claim]:
    layout = scope.layout
    own = own | {Address(p, c, r) for p, r, c in own if layout.symmetric}
    rest = cases_in(scope.without(mention for mention, axis in scope.placed if axis and not mention.fronted))
    return [
        claim for cell, claim in rest.items() if cell not in own and not (layout.square and cell.row == cell.column)
    ]


def _other_lines(quantifier: Quantifier, scope: Scope, cases_in: Callable[[Scope], Cases]) -> list[Claim]:
    """That the claim holds of another line than the one singled out: a claim for each such line."""
    placed = [
        (mention, axis) for mention, axis in scope.placed if quantifier.only and mention.span == quantifier.only.span
    ]
    if not placed:
        return []
    (only, axis), layout = placed[0], scope.layout
    keys = [key for key in layout.keys[axis] if key not in only.keys[axis]]
    if quantifier.is_first:
        keys = list(takewhile(keys.__contains__, layout.ordered.get(axis, layout.keys[axis])))
    rest = scope.without([only])
    if layout.has_trivial_diagonal:  # a line is no rival for what it has with itself
        rest = replace(rest, part=rest.part or OFF)
    lines = (replace(rest, placed=(*rest.placed, (Mention({axis: frozenset([key])}, only.span), axis))) for key in keys)
    return [every(cases.values()) for line in lines if (cases := cases_in(line))]


def _units(quantifier: Quantifier, name: str, layout: Layout, members: list[Cases]) -> list[_Units]:
    """Each thing that may be being counted."""
    by_case = [list(cases.values()) for cases in members]
    if name in ("all", "none", "not all") or not quantifier.name:
        return [by_case]
    axes = varying(layout, members[0])
    is_of_lines = quantifier.axis in axes and len(axes) > 1 and not quantifier.of_cells
    # "Five groups" may be cells, though the rows are called groups.
    options = [] if is_of_lines and (name != "count" or quantifier.twice) else [by_case]
    for axis in axes if len(axes) > 1 else ():
        options += _by_line(quantifier, name, layout, members, axis, is_named=quantifier.axis in axes)
    if len(members) > 1:
        options.append([[claim for claims in by_case for claim in claims]])
    count = quantifier.number
    if count and count.sense == OUT_OF:
        return [option for option in options if len(option[0]) == count.numbers[1].value]
    return [option for option in options if not count or len(option[0]) > 1]


def _by_line(
    quantifier: Quantifier, name: str, layout: Layout, members: list[Cases], axis: Axis, is_named: bool
) -> Iterator[_Units]:
    lines = [[[cases[cell] for cell in line] for line in group(layout, cases, [axis]).values()] for cases in members]
    if not quantifier.of_cells and (quantifier.axis is axis or not is_named):
        # A line counts if all of its cases hold or, for a number of lines, perhaps if any does.
        for join in (every, some) if name in ("count", "some") and not quantifier.twice else (every,):
            yield [[join(line) for line in member] for member in lines]
    if quantifier.twice and quantifier.axis is not axis:  # in every panel, most rows ...
        yield [line for member in lines for line in member]


def _counted(name: str, quantifier: Quantifier, claims: list[Claim]) -> Claim:
    total, parts = len(claims), tuple(claims)
    if name == "all":
        return every(claims)
    if quantifier.number:
        number = quantifier.number.numbers[0]
        stated = int(number.value)
        bounds = {"above": (stated + 1, total), "at least": (stated, total), "below": (0, stated - 1)}
        bounds |= {"at most": (0, stated), "up to": (0, stated)}
        return Count(parts, *bounds.get(quantifier.number.sense, (stated, stated)), leeway=bool(number.hedge))
    leeway = math.ceil(LOOSELY * total)
    return {
        "none": Count(parts, 0, 0),
        "not all": Count(parts, 0, total - 1),
        "some": Count(parts, 1, total),
        "most": Count(parts, total // 2 + 1, total, leeway),
        "nearly all": Count(parts, math.ceil(NEARLY_ALL * total), total, leeway),
    }[name]
