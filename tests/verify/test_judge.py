import dataclasses
import json

import pytest

from figaudit import Figure
from figaudit.claims.algebra import Compare, Count, Pace, Rank, Relation, Trend, difference
from figaudit.claims.amounts import amount_of
from figaudit.claims.layout import Layout
from figaudit.claims.tokens import Written
from figaudit.model import Address
from figaudit.verify.intervals import Arithmetic
from figaudit.verify.judge import Truth, judge

LOW, HIGH, TIED, DIP, UNREAD, GUESSED = (Address(0, 0, column) for column in range(6))
PANEL = {
    "values": [[46.1, 46.5, 46.5, 20.0, None, 30.0]],
    "low": [[46.05, 46.45, 46.45, 19.95, None, 28.0]],
    "high": [[46.15, 46.55, 46.55, 20.05, None, 32.0]],
    "status": [["confirmed", "read", "confirmed", "confirmed", "unreadable", "estimated"]],
}


def equal(term, value, step, hedge=""):
    return Compare(term, Relation.EQUAL, amount_of(Written(value, step, str(value), hedge=hedge)))


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        (equal(LOW, 46, 1), Truth.TRUE),
        (equal(LOW, 46.0, 0.1), Truth.FALSE),
        (equal(LOW, 45, 1, "about"), Truth.TRUE),
        (equal(LOW, 40, 1, "about"), Truth.FALSE),
        (equal(difference(HIGH, LOW), 0.5, 0.1), Truth.BARELY_TRUE),
        (equal(difference(HIGH, LOW), 0.6, 0.1), Truth.FALSE),
        (equal(UNREAD, 5, 1), Truth.UNKNOWN),
        (equal(GUESSED, 31.5, 0.1), Truth.TRUE),
        (equal(GUESSED, 33, 1), Truth.FALSE),
        (Compare(LOW, Relation.BELOW, HIGH), Truth.TRUE),
        (Compare(HIGH, Relation.ABOVE, TIED), Truth.FALSE),
        (Rank(HIGH, (LOW, TIED), highest=True), Truth.TRUE),
        (Rank(LOW, (HIGH, TIED), highest=True, first=2, last=2), Truth.TRUE),
        (Rank(LOW, (HIGH, TIED), highest=True, first=3, last=3), Truth.TRUE),
        (Rank(HIGH, (LOW, UNREAD), highest=True), Truth.UNKNOWN),
        (Rank(LOW, (HIGH, UNREAD), highest=True), Truth.FALSE),
        (Trend((LOW, DIP, HIGH), rising=True), Truth.TRUE),
        (Trend((LOW, DIP, HIGH), rising=True, pace=Pace.EVERY_STEP), Truth.FALSE),
        (Count((equal(LOW, 46, 1), equal(UNREAD, 5, 1)), 1, 2), Truth.TRUE),
        (Count((equal(LOW, 46, 1), equal(UNREAD, 5, 1)), 2, 2), Truth.UNKNOWN),
    ],
)
def test_a_claim_is_judged_by_intervals_and_is_plain_data(claim, expected):
    assert judge(claim, Arithmetic(Layout(Figure.from_dict({"panels": [PANEL]})))).truth is expected
    assert json.loads(json.dumps(dataclasses.asdict(claim)))
