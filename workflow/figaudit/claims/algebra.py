"""The small algebra that all wording is parsed into: terms select and reduce cells, and claims compare them.

Everything here is frozen data that `dataclasses.asdict` turns into JSON. Nothing here knows a verdict.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import NamedTuple

from figaudit.model import Address

UNDER_A_HEADING = "it stands under"  # begins a doubt that is lifted where other numbers under that heading are right


class Span(NamedTuple):
    start: int
    end: int


class Axis(IntEnum):
    """The place of each coordinate in an address."""

    PANEL = 0
    ROW = 1
    COLUMN = 2


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Amount:
    """A written number, in the figure's units: `value` is what was written times `scale`.

    It stands for anything in `meant`. What lies in `excused` but not in `meant` is too close to call.
    """

    value: float
    meant: Interval
    excused: Interval
    text: str
    scale: float = 1.0
    digits: Span | None = None


class Operation(StrEnum):
    MEAN = "mean"
    MEDIAN = "median"
    SUM = "sum"
    HIGHEST = "highest"
    LOWEST = "lowest"
    MAGNITUDE = "magnitude"
    DIFFERENCE = "difference"
    RATIO = "ratio"


@dataclass(frozen=True, slots=True)
class Formula:
    """An operation on terms. `place` 2 makes the highest the second highest; `name` is what a reason calls it."""

    operation: Operation
    terms: tuple[Term, ...]
    name: str | None = None
    place: int = 1


Term = Address | Amount | Formula


class Relation(StrEnum):
    EQUAL = "equal to"
    ABOVE = "above"
    BELOW = "below"
    AT_LEAST = "at least"
    AT_MOST = "at most"


@dataclass(frozen=True, slots=True)
class Compare:
    left: Term
    relation: Relation
    right: Term


@dataclass(frozen=True, slots=True)
class Rank:
    """Among its rivals, the subject takes one of the places `first` to `last`, counted from the highest or lowest."""

    subject: Term
    rivals: tuple[Term, ...]
    highest: bool
    first: int = 1
    last: int = 1


class Pace(StrEnum):
    OVERALL = "overall"
    STEADY = "steady"
    EVERY_STEP = "every step"


@dataclass(frozen=True, slots=True)
class Trend:
    terms: tuple[Term, ...]
    rising: bool
    pace: Pace = Pace.OVERALL


@dataclass(frozen=True, slots=True)
class Blank:
    cell: Address


@dataclass(frozen=True, slots=True)
class Shows:
    """Some `aspect` of the drawing, such as its size or its row labels, is `stated` to be what is `drawn`."""

    aspect: str
    stated: tuple[str, ...]
    drawn: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Count:
    """From `least` to `most` of the claims hold, which covers every quantifier. Missing by `leeway` is excused."""

    claims: tuple[Claim, ...]
    least: int
    most: int
    leeway: int = 0


Claim = Compare | Rank | Trend | Blank | Shows | Count


class Convention(NamedTuple):
    """One way to settle a `question` that the whole text answers alike, such as which way `A → B` points.

    `favour` is the number of statements that the axis titles, or custom, are worth for this `answer`.
    """

    question: str
    answer: str
    favour: int = 0
    needs_proof: bool = False  # until the text settles on it, it is far-fetched


@dataclass(frozen=True, slots=True)
class Reading:
    """One thing that some words may mean. A `remote` reading can excuse them, but cannot support them.

    `named` says where the labels of the subject stand, for a repair.
    """

    claim: Claim
    remote: bool = False
    convention: Convention | None = None
    named: tuple[tuple[Span, Axis], ...] = ()


@dataclass(frozen=True, slots=True)
class Assertion:
    """Words with all their readings, likeliest first.

    With a `doubt`, which says why, they are never accused. `plain` words leave little room to be misread.
    `focus` is the number within the span that is asserted.
    """

    kind: str
    span: Span
    readings: tuple[Reading, ...]
    doubt: str | None = None
    plain: bool = False
    focus: Span | None = None


def every(claims: Iterable[Claim]) -> Claim:
    parts = tuple(claims)
    return parts[0] if len(parts) == 1 else Count(parts, len(parts), len(parts))


def some(claims: Iterable[Claim]) -> Claim:
    parts = tuple(claims)
    return parts[0] if len(parts) == 1 else Count(parts, 1, len(parts))


def none(claims: Iterable[Claim]) -> Claim:
    return Count(tuple(claims), 0, 0)


def reduced(operation: Operation, terms: Iterable[Term], name: str | None = None) -> Term:
    """The mean, sum or extreme of some terms; of one term, that term."""
    parts = tuple(terms)
    return parts[0] if len(parts) == 1 else Formula(operation, parts, name)


def magnitude(term: Term) -> Term:
    return Formula(Operation.MAGNITUDE, (term,))


def difference(left: Term, right: Term) -> Term:
    return Formula(Operation.DIFFERENCE, (left, right))


def ratio(left: Term, right: Term, name: str | None = None) -> Term:
    return Formula(Operation.RATIO, (left, right), name)


def cells_in(term: Term) -> Iterator[Address]:
    if isinstance(term, Address):
        yield term
    elif isinstance(term, Formula):
        for part in term.terms:
            yield from cells_in(part)


def cells_of(claim: Claim) -> Iterator[Address]:
    """Every cell that a claim reads."""
    match claim:
        case Count(claims):
            yield from (cell for part in claims for cell in cells_of(part))
        case Compare(left, _, right):
            yield from (*cells_in(left), *cells_in(right))
        case Rank(subject, rivals):
            yield from (cell for term in (subject, *rivals) for cell in cells_in(term))
        case Trend(terms):
            yield from (cell for term in terms for cell in cells_in(term))
        case Blank(cell):
            yield cell
