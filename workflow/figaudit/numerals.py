"""The number that a cell's text stands for, and how exactly."""

import math
import re
from decimal import Decimal
from typing import NamedTuple

from figaudit.model import Box, Cell, Status

_MULTIPLES = {"k": 3, "K": 3, "M": 6, "B": 9, "bn": 9}
_PLAIN = str.maketrans("−‐‑‒–—﹣－＋．，⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹０１２３４５６７８９", "--------+.,-+01234567890123456789")
_RAISED = re.compile("[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_THIN_SEPARATORS = "'’\u00a0\u2009\u202f"


def _pattern(thousands: str) -> re.Pattern[str]:
    return re.compile(
        rf"""
        (?:(?P<bound>[<>≤≥])=?\s*)?
        (?<![\w.^])(?<![^\W\d]-)(?<!\^[-+])     # not the tail of a name (F1, GPT-4), nor a footnote mark
        (?:(?P<sign>[-+])\s?)?[$€£¥]?
        (?P<digits>
            (?P<grouped>[1-9]\d{{0,2}}(?:[{thousands}{_THIN_SEPARATORS}]\d{{3}})+(?!\d))(?P<fraction>[.,]\d+)?
            | \d+(?:[.,]\d+)?
            | \.\d+
        )
        (?:(?:[eE]|\s*[x×·*]\s*10\^)(?P<exponent>[-+]?\d{{1,3}})(?!\d) | \^(?P<power>[-+]?\d{{1,3}})(?!\d))?
        (?:[ \u00a0]?(?P<multiple>{"|".join(_MULTIPLES)})(?![^\W\d]))?
        """,
        re.VERBOSE,
    )


_WITH_POINT, _WITH_COMMA = _pattern(thousands=","), _pattern(thousands=".")


class Number(NamedTuple):
    """A printed value and the interval it stands for; None is an open end."""

    value: float
    low: float | None
    high: float | None


def parse_number(text: str, decimal_comma: bool = False) -> Number | None:
    """The first number in `text`: `61.9%` is 61.9, `1.2k` is 1200, and `<0.01` is 0.01, standing for 0 to 0.01.

    `decimal_comma` settles what `1,234` and `1.234` mean; `61,9` is 61.9 either way.
    """
    plain = _RAISED.sub(r"^\g<0>", text).translate(_PLAIN)
    match = (_WITH_COMMA if decimal_comma else _WITH_POINT).search(plain)
    if not match:
        return None
    value = _value_of(match)
    if not math.isfinite(value):
        return None
    if match["bound"] in ("<", "≤"):
        return Number(float(value), 0.0 if value > 0 else None, float(value))
    if match["bound"]:
        return Number(float(value), float(value), None)
    slack = Decimal("0.5").scaleb(int(value.as_tuple().exponent))
    return Number(float(value) + 0.0, float(value - slack), float(value + slack))  # adding 0.0 turns -0.0 into 0.0


def cell_from_text(
    text: str,
    status: Status,
    witnesses: tuple[str, ...] = (),
    box: Box | None = None,
    note: str | None = None,
    decimal_comma: bool = False,
) -> Cell:
    """A cell that prints `text`. With no number in it, it is blank, or stays unreadable, and keeps the text."""
    printed = " ".join(text.split()) or None
    if status is Status.UNREADABLE:
        return Cell(status, text=printed, box=box, witnesses=witnesses, note=note)
    number = parse_number(text, decimal_comma)
    if number is None:
        return Cell(Status.BLANK, text=printed, box=box, note=note)
    return Cell(status, number.value, printed, number.low, number.high, box, witnesses, note)


def _value_of(match: re.Match[str]) -> Decimal:
    digits = re.sub(r"\D", "", match["grouped"]) + (match["fraction"] or "") if match["grouped"] else match["digits"]
    exponent = int(match["exponent"] or 0) + _MULTIPLES.get(match["multiple"], 0)
    if match["power"] and digits == "10":  # on any other number, a raised digit is a footnote mark
        digits, exponent = "1", int(match["power"])
    return Decimal(f"{match['sign'] or ''}{digits.replace(',', '.')}e{exponent}")
