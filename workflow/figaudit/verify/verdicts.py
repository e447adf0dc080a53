"""From the readings of some words to one verdict: they are contradicted only if every reading fails."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from figaudit.claims.algebra import Assertion, Reading
from figaudit.model import Verdict
from figaudit.verify.intervals import Arithmetic
from figaudit.verify.judge import Outcome, Truth, judge

SETTLED = 2  # statements, or their worth in titles and custom, that it takes to settle a convention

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
        favours = set()
        for assertion in assertions:
            readings = [reading for reading in assertion.readings if reading.convention and not reading.remote]
            conventions = {reading.convention for reading in readings if reading.convention}
            favours |= conventions
            if len(conventions) > 1:
                upheld = {r.convention for r in readings if r.convention and judge(r.claim, arithmetic).holds}
                for question, answer, _ in upheld if upheld != conventions else ():
                    self._votes[question][answer] += 1
        for question, answer, favour in favours:
            self._votes[question][answer] += favour

    def rule(self, assertion: Assertion) -> Ruling:
        readings = [reading for reading in assertion.readings if self._is_open(reading)] or list(assertion.readings)
        tried: Tried = []
        for reading in sorted(readings, key=lambda reading: reading.remote):
            outcome = judge(reading.claim, self.arithmetic)
            if outcome.holds and not reading.remote:
                return Ruling(assertion, Verdict.SUPPORTED, reading, outcome)
            tried.append((reading, outcome))
        if open_ended := next((pair for pair in tried if pair[1].truth is not Truth.FALSE), None):
            return Ruling(assertion, Verdict.UNVERIFIABLE, *open_ended)
        is_accused = not assertion.doubt and not tried[0][0].remote
        return Ruling(assertion, Verdict.CONTRADICTED if is_accused else Verdict.UNVERIFIABLE, *tried[0])

    def _is_open(self, reading: Reading) -> bool:
        if reading.convention is None:
            return True
        votes = self._votes[reading.convention.question]
        best = max(votes.values(), default=0)
        return best < SETTLED or votes[reading.convention.answer] == best
