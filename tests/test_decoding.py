import zlib

import pytest

from figaudit.decoding import decode_text
from figaudit.errors import InputError

TEXT = "Café – 61.9\u00a0%\nsecond line\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_text_is_the_same_however_it_was_saved(encoding, line_end):
    assert decode_text(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


def test_a_text_edited_on_two_systems_keeps_both_parts():
    assert decode_text("−5 ".encode() + "café".encode("cp1252")) == "−5 café"


def test_accents_are_composed_and_colour_codes_dropped():
    assert decode_text("\x1b[1;32mCafe\u0301\x1b[0m 61.9".encode()) == "Café 61.9"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(zlib.compress(bytes(range(256)) * 9), "not a text file"), (TEXT.encode("utf-16")[:-1], "cut short")],
)
def test_what_is_not_text_is_refused_with_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        decode_text(data)
