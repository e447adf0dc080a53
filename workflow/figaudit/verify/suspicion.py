"""Signs that a failure is the parser's rather than the writer's.

Someone who is looking at a figure is seldom wildly wrong about it, and seldom wrong about everything at once. So
unless the wording is plain, such a failure is reported as unverifiable.
"""

from collections.abc import Sequence
from dataclasses import replace

from figaudit.claims.algebra import Amount, Compare, Count, Rank, Relation
from figaudit.model import Verdict
from figaudit.verify.intervals import Arithmetic
from figaudit.verify.judge import Outcome
from figaudit.verify.slips import likely_slip
from figaudit.verify.verdicts import Ruling

WILD_FACTOR = 1.8  # between a number and its cell
WILD_PLACES = 0.25  # of the field, between the place claimed and the place held; two places are never wild
SEVERAL = 3  # cases, from which it is telling that all of them fail


def reviewed(rulings: Sequence[Ruling], arithmetic: Arithmetic) -> list[Ruling]:
    """The rulings on one statement, with the suspect accusations withheld."""
    return [_withheld(ruling, _suspicion(ruling, rulings, arithmetic)) for ruling in rulings]


def _withheld(ruling: Ruling, doubt: str | None) -> Ruling:
    return (
        ruling._replace(verdict=Verdict.UNVERIFIABLE, assertion=replace(ruling.assertion, doubt=doubt))
        if doubt
        else ruling
    )


def _suspicion(ruling: Ruling, rulings: Sequence[Ruling], arithmetic: Arithmetic) -> str | None:
    assertion = ruling.assertion
    if ruling.verdict is not Verdict.CONTRADICTED or assertion.kind in ("transcription", "structure"):
        return None
    if assertion.kind != "value" and any(
        other.verdict is Verdict.UNVERIFIABLE and other.outcome.fails for other in rulings
    ):
        return "other words of the sentence were not understood"
    if assertion.plain or likely_slip([ruling], arithmetic):
        return None
    values = [other for other in rulings if other.assertion.kind == "value" and other.assertion.span == assertion.span]
    is_all_wrong = (
        len(values) > 1 and all(other.outcome.fails for other in values) and not likely_slip(values, arithmetic)
    )
    if is_all_wrong or _is_wild(ruling.outcome, arithmetic):
        return "it is so far off that it is more likely to mean something else"
    return None


def _is_wild(outcome: Outcome, arithmetic: Arithmetic) -> bool:
    match outcome.claim:
        case Count(_, least, most):
            holding, total = sum(part.holds for part in outcome.parts), len(outcome.parts)
            if total >= SEVERAL and (least, most) != (1, total) and (holding == total if most == 0 else holding == 0):
                return True
            failing = [part for part in outcome.parts if part.fails]
            return least > 0 and bool(failing) and all(_is_wild(part, arithmetic) for part in failing)
        case Rank(subject, rivals, highest, _, last):
            sign, own = (1 if highest else -1), arithmetic.value(subject)
            ahead = sum(sign * arithmetic.value(rival) > sign * own for rival in rivals)
            return ahead + 1 - last > max(2, WILD_PLACES * len(rivals))
        case Compare(term, Relation.EQUAL, Amount() as amount):
            smaller, larger = sorted([abs(arithmetic.value(term)), abs(amount.value)])
            return larger > WILD_FACTOR * smaller
    return False
