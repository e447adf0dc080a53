"""From the readings of some words to one verdict: they are contradicted only if every reading fails."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from figaudit.claims.algebra import UNDER_A_HEADING, Amount, Assertion, Compare, Count, Rank, Reading, Relation
from figaudit.model import Verdict
from figaudit.verify.intervals import Arithmetic
from figaudit.verify.judge import Outcome, Truth, judge

SETTLED = 2  # statements, or their worth in titles and custom, that it takes to settle a convention

WILD_FACTOR = 1.8  # between a number and its cell
WILD_PLACES = 0.25  # of the field, between the place claimed and the place held; two places are never wild
SEVERAL = 3  # cases, from which it is telling that all of them fail

Tried = list[tuple[Reading, Outcome]]


class Ruling(NamedTuple):
    """A verdict, with the reading that decided it and how that came out."""

    assertion: Assertion
    verdict: Verdict
    reading: Reading
    outcome: Outcome


class Bench:
    """Rules on the assertions of one text, whose conventions it learns from all of them together."""

    def __init__(self, arithmetic: Arithmetic, assertions: Iterable[Assertion]) -> None:
        self.arithmetic = arithmetic
        self._votes: dict[str, Counter[str]] = defaultdict(Counter)
        self._right_despite: Counter[str | None] = Counter()
        favours = set()
        for assertion in assertions:
            if (assertion.doubt or "").startswith(UNDER_A_HEADING):
                self._right_despite[assertion.doubt] += judge(assertion.readings[0].claim, arithmetic).holds
            readings = [reading for reading in assertion.readings if reading.convention and not reading.remote]
            conventions = {reading.convention for reading in readings if reading.convention}
            favours |= conventions
            if len(conventions) > 1:
                upheld = {r.convention for r in readings if r.convention and judge(r.claim, arithmetic).holds}
                for convention in upheld if upheld != conventions else ():
                    self._votes[convention.question][convention.answer] += 1
        for convention in favours:
            self._votes[convention.question][convention.answer] += convention.favour

    def rule(self, assertion: Assertion) -> Ruling:
        readings = [reading for reading in assertion.readings if self._is_open(reading)] or list(assertion.readings)
        readings = [replace(reading, remote=True) if self._is_unproven(reading) else reading for reading in readings]
        tried: Tried = []
        for reading in sorted(readings, key=lambda reading: reading.remote):
            outcome = judge(reading.claim, self.arithmetic)
            if outcome.holds and not reading.remote:
                return Ruling(assertion, Verdict.SUPPORTED, reading, outcome)
            tried.append((reading, outcome))
        if open_ended := next((pair for pair in tried if pair[1].truth is not Truth.FALSE), None):
            return Ruling(assertion, Verdict.UNVERIFIABLE, *open_ended)
        is_clear = not assertion.doubt or self._right_despite[assertion.doubt] >= SETTLED
        is_accused = is_clear and not tried[0][0].remote
        mildest = next(
            (pair for pair in tried if not pair[0].remote and not is_wild(pair[1], self.arithmetic)), tried[0]
        )
        return Ruling(assertion, Verdict.CONTRADICTED if is_accused else Verdict.UNVERIFIABLE, *mildest)

    def _is_unproven(self, reading: Reading) -> bool:
        convention = reading.convention
        if convention is None or not convention.needs_proof:
            return False
        votes = self._votes[convention.question]
        return any(count >= votes[convention.answer] for answer, count in votes.items() if answer != convention.answer)

    def _is_open(self, reading: Reading) -> bool:
        if reading.convention is None:
            return True
        votes = self._votes[reading.convention.question]
        best = max(votes.values(), default=0)
        return best < SETTLED or votes[reading.convention.answer] == best


def is_near(outcome: Outcome, arithmetic: Arithmetic) -> bool:
    """Whether a claim about many cells fails by one place or one case, as most slips do."""
    match outcome.claim:
        case Count(_, least, most):
            failing = [part for part in outcome.parts if part.fails]
            holding, total = sum(part.holds for part in outcome.parts), len(outcome.parts)
            if least == total < SEVERAL or (least, most) == (1, total):
                return any(is_near(part, arithmetic) for part in failing)
            return max(least - holding, holding - most) <= 1
        case Rank(_, _, _, first, last) as rank:
            return first - 1 <= _place(rank, arithmetic) <= last + 1
    return not is_wild(outcome, arithmetic)


def _place(rank: Rank, arithmetic: Arithmetic) -> int:
    sign, own = (1 if rank.highest else -1), arithmetic.value(rank.subject)
    return 1 + sum(sign * arithmetic.value(rival) > sign * own for rival in rank.rivals)


def is_wild(outcome: Outcome, arithmetic: Arithmetic) -> bool:
    """Whether a claim fails by far more than a slip of the eye or the pen would explain."""
    match outcome.claim:
        case Count(_, least, most):
            holding, total = sum(part.holds for part in outcome.parts), len(outcome.parts)
            if total >= SEVERAL and (least, most) != (1, total) and (holding == total if most == 0 else holding == 0):
                return True
            failing = [part for part in outcome.parts if part.fails]
            return least > 0 and bool(failing) and all(is_wild(part, arithmetic) for part in failing)
        case Rank(_, rivals, _, _, last) as rank:
            return _place(rank, arithmetic) - last > max(2, WILD_PLACES * len(rivals))
        case Compare(term, Relation.EQUAL, Amount() as amount):
            smaller, larger = sorted([abs(arithmetic.value(term)), abs(amount.value)])
            return larger > WILD_FACTOR * smaller
    return False
