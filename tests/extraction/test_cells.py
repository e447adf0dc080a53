import pytest

from figaudit.extraction.cells import settle
from figaudit.extraction.ocr import Text
from figaudit.model import Box, Status

SHARES = "0.12 0.57 0.33 0.90 0.48 0.71 0.05"
COUNTS = "12 1,570 33 9,004 48 710"


def settled(rapid, tesseract, others=SHARES, confidence=0.95, **options):
    heard = [(rapid, tesseract), *((text, text) for text in others.split())]
    testimonies = [(Text(a, confidence, "rapidocr"), Text(b, confidence, "tesseract")) for a, b in heard]
    return settle(testimonies, [Box(0, 0, 9, 9)] * len(heard), **options)[0]


@pytest.mark.parametrize(
    ("rapid", "tesseract", "others", "value", "status"),
    [
        ("0.85", "0.85", SHARES, 0.85, Status.CONFIRMED),
        ("−0.85", "—0.85", SHARES, -0.85, Status.CONFIRMED),
        ("0.85", "085", SHARES, 0.85, Status.CONFIRMED),
        ("0:85", "O.85", SHARES, 0.85, Status.CONFIRMED),
        ("0.85", "0.65", SHARES, 0.85, Status.READ),
        ("-0.85", "0.85", SHARES, -0.85, Status.READ),
        (").07.", ").07.", SHARES, 0.07, Status.READ),
        ("0,85", "0,85", SHARES.replace(".", ","), 0.85, Status.CONFIRMED),
        ("8.029", "8.029", COUNTS, 8029, Status.CONFIRMED),
        ("46", "46", "41.5 52.3 60.1 38.8 47.2", 46, Status.CONFIRMED),
        ("4.4c+03", "4.4 e+03", "1.2e+02 3.0e+03", 4400, Status.CONFIRMED),
        ("a", "0", COUNTS, 0, Status.READ),
        ("n/a", "1/4", SHARES, None, Status.BLANK),
        ("", "", SHARES, None, Status.UNREADABLE),
    ],
)
def test_witnesses_and_the_panels_format_settle_a_cell(rapid, tesseract, others, value, status):
    cell = settled(rapid, tesseract, others, confidence=0.85)
    assert (cell.value, cell.status) == (value, status)


def test_an_unsure_lone_reading_is_no_value():
    cell = settled("0.85", "", confidence=0.1)
    assert (cell.status, cell.value, cell.text) == (Status.UNREADABLE, None, "0.85")


@pytest.mark.parametrize(("small_print", "value"), [(True, -0.85), (False, 0.85)])
def test_colour_restores_a_sign_in_small_print_only(small_print, value):
    cell = settled(
        "0.85", "0.85", f"{SHARES} -0.4", opinion=lambda index, value: index > 0 or value < 0, small_print=small_print
    )
    assert cell.value == value
    assert (cell.status is Status.READ) == small_print
