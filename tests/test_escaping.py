import pytest

from figaudit.escaping import guarded, one_line, printable, unguarded


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ("=SUM(A1)", "'=SUM(A1)"),
        ("@cmd", "'@cmd"),
        ("- a bullet", "'- a bullet"),
        ("-1+2", "'-1+2"),
        (" =1", "' =1"),
        ("\tx", "'\tx"),
        ("-0.5", "-0.5"),
        ("+3%", "+3%"),
        ("'90s", "'90s"),
    ],
)
def test_a_spreadsheet_takes_no_text_for_a_formula(text, stored):
    assert guarded(text) == stored
    assert unguarded(stored) == text


@pytest.mark.parametrize("escaped", [guarded, one_line, printable])
def test_control_characters_are_spelt_out(escaped):
    assert escaped("a\x00\x1b[31m\u202e") == "a⟨U+0000⟩⟨U+001B⟩[31m⟨U+202E⟩"


def test_a_printed_line_keeps_its_columns():
    assert (printable("a   b \r\n c"), one_line("a   b \r\n c")) == ("a   b c", "a b c")
