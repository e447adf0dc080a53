"""Signs that a failure is the parser's rather than the writer's.

Someone who is looking at a figure is seldom wildly wrong about it, and seldom wrong about everything at once. So
unless the wording is plain, such a failure is reported as unverifiable.
"""

from collections.abc import Sequence
from dataclasses import replace

from figaudit.model import Verdict
from figaudit.verify.intervals import Arithmetic
from figaudit.verify.slips import likely_slip
from figaudit.verify.verdicts import Ruling, is_near, is_wild

_FAR_OFF = "it is so far off that it is more likely to mean something else"
_SWEEPING = ("extreme", "rank", "quantifier", "comparison", "sign", "range")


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
    if ruling.verdict is not Verdict.CONTRADICTED or assertion.kind in ("transcription", "structure", "symmetry"):
        return None
    if assertion.kind != "value" and any(
        other.verdict is Verdict.UNVERIFIABLE and other.outcome.fails for other in rulings
    ):
        return "other words of the sentence were not understood"
    is_beside_right_words = not all(other.outcome.fails for other in rulings)
    if assertion.kind in _SWEEPING and is_beside_right_words and not is_near(ruling.outcome, arithmetic):
        return _FAR_OFF
    if assertion.plain or likely_slip([ruling], arithmetic):
        return None
    values = [other for other in rulings if other.assertion.kind == "value" and other.assertion.span == assertion.span]
    is_all_wrong = len(values) > 1 and all(other.outcome.fails for other in values)
    if (is_all_wrong and not likely_slip(values, arithmetic)) or is_wild(ruling.outcome, arithmetic):
        return _FAR_OFF
    return None
