"""The one judge: whether a claim holds of a figure."""

import math
from dataclasses import dataclass
from enum import IntEnum
from itertools import combinations, pairwise

from figaudit.claims.algebra import (
    Amount,
    Blank,
    Claim,
    Compare,
    Count,
    Formula,
    Interval,
    Operation,
    Pace,
    Rank,
    Relation,
    Shows,
    Term,
    Trend,
)
from figaudit.model import Status
from figaudit.verify.intervals import Arithmetic

SMALL_DIP = 0.25  # of a series' range: a step back this small leaves "steadily" a matter of taste
EPSILON = 1e-9  # relative; intervals that only touch do not meet, whatever floating point makes of their ends


class Truth(IntEnum):
    """What is barely so would change with a kinder or harsher rounding. Only FALSE accuses."""

    FALSE = -2
    BARELY_FALSE = -1
    UNKNOWN = 0
    BARELY_TRUE = 1
    TRUE = 2


@dataclass(frozen=True, slots=True)
class Outcome:
    claim: Claim
    truth: Truth
    parts: tuple["Outcome", ...] = ()

    @property
    def holds(self) -> bool:
        return self.truth > Truth.UNKNOWN

    @property
    def fails(self) -> bool:
        return self.truth < Truth.UNKNOWN


def judge(claim: Claim, arithmetic: Arithmetic) -> Outcome:
    match claim:
        case Count():
            parts = tuple(judge(part, arithmetic) for part in claim.claims)
            return Outcome(claim, _count(claim, [part.truth for part in parts]), parts)
        case Compare(left, Relation.EQUAL, right):
            truth = _equal(left, right, arithmetic)
        case Compare():
            truth = _ordered(claim, arithmetic)
        case Rank():
            truth = _rank(claim, arithmetic)
        case Trend():
            truth = _trend(claim, arithmetic)
        case Blank(address):
            cell = arithmetic.layout.figure[address]
            truth = Truth.UNKNOWN if cell.doubtful else _truth(cell.status is Status.BLANK)
        case Shows(_, stated, drawn):
            truth = _truth(stated == drawn)
    return Outcome(claim, truth)


def _truth(holds: bool) -> Truth:
    return Truth.TRUE if holds else Truth.FALSE


def _count(claim: Count, truths: list[Truth]) -> Truth:
    literal = Interval(sum(truth > Truth.UNKNOWN for truth in truths), sum(truth >= Truth.UNKNOWN for truth in truths))
    stretched = Interval(truths.count(Truth.TRUE), len(truths) - truths.count(Truth.FALSE))
    if claim.least <= literal.low and literal.high <= claim.most:
        return Truth.TRUE if claim.least <= stretched.low and stretched.high <= claim.most else Truth.BARELY_TRUE
    if stretched.high < claim.least - claim.leeway or stretched.low > claim.most + claim.leeway:
        return Truth.FALSE
    if literal.low == literal.high and claim.least == claim.most and not claim.leeway and claim.least not in stretched:
        return Truth.FALSE  # the cells on the line are all counted, or none is
    return Truth.BARELY_FALSE if literal.high < claim.least or literal.low > claim.most else Truth.UNKNOWN


def _meet(one: Interval, other: Interval) -> bool:
    overlap = min(one.high, other.high) - max(one.low, other.low)
    noise = EPSILON * abs(max(one.low, other.low))
    return overlap >= -noise if one.low == one.high or other.low == other.high else overlap > noise


def _equal(left: Term, right: Term, arithmetic: Arithmetic) -> Truth:
    possible = arithmetic.possible(left)
    if isinstance(right, Amount):
        if not _meet(possible, right.meant):
            return Truth.BARELY_FALSE if _meet(possible, right.excused) else Truth.FALSE
        if math.isinf(possible.high - possible.low):
            return Truth.UNKNOWN
        return Truth.TRUE if _meet(arithmetic.printed(left), right.meant) else Truth.BARELY_TRUE
    one, other = arithmetic.printed(left), arithmetic.printed(right)
    if one.low == one.high == other.low == other.high:
        return Truth.TRUE
    return Truth.UNKNOWN if _meet(one, other) else Truth.FALSE


def _ordered(claim: Compare, arithmetic: Arithmetic) -> Truth:
    left, right = arithmetic.printed(claim.left), arithmetic.printed(claim.right)
    upper, lower = (left, right) if claim.relation in (Relation.ABOVE, Relation.AT_LEAST) else (right, left)
    strict = claim.relation in (Relation.ABOVE, Relation.BELOW)
    if upper.low > lower.high or (upper.low == lower.high and not strict):
        truth = Truth.TRUE
    elif upper.high < lower.low or (upper.high == lower.low and strict):
        truth = Truth.FALSE
    else:
        return Truth.UNKNOWN
    on_the_line = isinstance(claim.right, Amount) and _meet(left, claim.right.excused)
    on_the_line &= not arithmetic.layout.counts
    return Truth(truth // 2) if on_the_line else truth


def _rank(claim: Rank, arithmetic: Arithmetic) -> Truth:
    subject, *rivals = (_upwards(arithmetic.printed(term), claim.highest) for term in (claim.subject, *claim.rivals))
    ahead = [rival for rival in rivals if rival.low > subject.high]
    tied = sum(rival.low == rival.high == subject.low == subject.high for rival in rivals)
    unsettled = sum(rival.high >= subject.low for rival in rivals) - len(ahead) - tied
    # Rivals that tie with each other may be counted as one place or as several.
    best, worst = len(set(ahead)) + 1, len(ahead) + tied + 1
    if best > claim.last or worst + unsettled < claim.first:
        return Truth.BARELY_FALSE if _is_lost_to_rounding(claim, ahead, arithmetic) else Truth.FALSE
    return Truth.TRUE if best + unsettled <= claim.last and worst >= claim.first else Truth.UNKNOWN


def _is_lost_to_rounding(claim: Rank, ahead: list[Interval], arithmetic: Arithmetic) -> bool:
    """Printed numbers are ordered as they stand, but their means are no more exact than they are."""
    if not isinstance(claim.subject, Formula) or claim.subject.operation is not Operation.MEAN:
        return False
    reach = _upwards(arithmetic.possible(claim.subject), claim.highest).high
    return sum(rival.low > reach for rival in ahead) < claim.last <= len(ahead)


def _upwards(interval: Interval, keep: bool) -> Interval:
    return interval if keep else Interval(-interval.high, -interval.low)


def _trend(claim: Trend, arithmetic: Arithmetic) -> Truth:
    points = [_upwards(arithmetic.printed(term), claim.rising) for term in claim.terms]
    overall = _overall_rise(points)
    if claim.pace is Pace.OVERALL or overall is Truth.FALSE:
        return overall
    dip = max(before.low - after.high for before, after in pairwise(points))
    if dip > 0:
        extent = max(point.low for point in points) - min(point.high for point in points)
        return Truth.BARELY_FALSE if claim.pace is Pace.STEADY and dip <= SMALL_DIP * extent else Truth.FALSE
    return overall if all(before.high <= after.low for before, after in pairwise(points)) else Truth.UNKNOWN


def _overall_rise(points: list[Interval]) -> Truth:
    """Decided where the two ends and the balance of all pairs of points tell the same story."""
    first, last = points[0], points[-1]
    balance = sum((after.low > before.high) - (after.high < before.low) for before, after in combinations(points, 2))
    if last.low > first.high and balance >= 0:
        return Truth.TRUE
    return Truth.FALSE if last.high <= first.low and balance <= 0 else Truth.UNKNOWN
