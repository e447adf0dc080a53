import pytest
from hypothesis import given
from hypothesis import strategies as st

from figaudit.model import Status
from figaudit.numerals import cell_from_text, parse_number


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("61.9%", (61.9, 61.85, 61.95)),
        ("0.50", (0.5, 0.495, 0.505)),
        (".5", (0.5, 0.45, 0.55)),
        ("−0.25", (-0.25, -0.255, -0.245)),
        ("- 3", (-3, -3.5, -2.5)),
        ("-$4", (-4, -4.5, -3.5)),
        ("0.91 ± 0.02", (0.91, 0.905, 0.915)),
        ("12 (34%)", (12, 11.5, 12.5)),
        ("n=12", (12, 11.5, 12.5)),
        ("1.2k", (1200, 1150, 1250)),
        ("3M", (3e6, 2.5e6, 3.5e6)),
        ("3MB", (3, 2.5, 3.5)),
        ("1.2e+02", (120, 115, 125)),
        ("2×10⁻³", (0.002, 0.0015, 0.0025)),
        ("10^3", (1000, 500, 1500)),
        ("7.5²", (7.5, 7.45, 7.55)),
        ("1,234.5", (1234.5, 1234.45, 1234.55)),
        ("1\u202f234", (1234, 1233.5, 1234.5)),
        ("61,9", (61.9, 61.85, 61.95)),
        ("0,125", (0.125, 0.1245, 0.1255)),
        ("<0.01", (0.01, 0, 0.01)),
        ("≥ 99", (99, 99, None)),
    ],
)
def test_a_number_stands_for_its_rounding_interval(text, expected):
    assert parse_number(text) == expected


@pytest.mark.parametrize(("text", "expected"), [("1,234", 1.234), ("1.234", 1234), ("1.234,5", 1234.5), ("0.5", 0.5)])
def test_a_decimal_comma_swaps_the_separators(text, expected):
    assert parse_number(text, decimal_comma=True).value == expected


@pytest.mark.parametrize("text", ["", "–", "N/A", "nan", "F1", "GPT-4", "v1.5", "OOM¹", "9e999"])
def test_a_word_or_a_dash_is_a_blank_cell_that_keeps_its_text(text):
    cell = cell_from_text(text, Status.READ, ("ocr",))
    assert (cell.status, cell.value, cell.text) == (Status.BLANK, None, text or None)


@given(st.text("0123456789.,-+eEk<>^×⁻² %", max_size=12))
def test_a_value_lies_within_its_interval(text):
    if number := parse_number(text):
        assert number.low is None or number.low <= number.value
        assert number.high is None or number.value <= number.high
