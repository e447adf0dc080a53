"""Numbers in prose, in digits or in words."""

from collections.abc import Sequence

from figaudit.claims.algebra import Span
from figaudit.claims.atoms import Atom, singular
from figaudit.claims.tokens import Written
from figaudit.numerals import parse_number

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = dict(
    zip(("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"), range(20, 100, 10), strict=True)
)
NUMBER_WORDS = {word: value for value, word in enumerate(_SMALL.split())} | _TENS
NUMBER_WORDS |= {"zeros": 0, "zeroes": 0, "unity": 1, "once": 1, "dozen": 12}
_FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_TIMES = {"twice": 2, "double": 2, "triple": 3, "thrice": 3, "twofold": 2, "threefold": 3, "fourfold": 4, "tenfold": 10}

DIGIT_PLURALS = {word + ("es" if word == "six" else "s"): digit for digit, word in enumerate(_SMALL.split()[:10])}


def in_digits(atoms: Sequence[Atom]) -> Written | None:
    """A number with its sign. A version such as 1.2.3 is none."""
    text = "".join(atom.word for atom in atoms)
    number = parse_number(text) if atoms[-1].is_number and text.count(".") < 2 else None
    if number is None or number.low is None or number.high is None:
        return None
    return Written(number.value, float(f"{number.high - number.low:.3g}"), text, Span(atoms[0].start, atoms[-1].end))


def in_words(atoms: Sequence[Atom]) -> tuple[int, Written] | None:
    """The number with which these words begin, and how many of them it takes."""
    first, second = atoms[0].word, atoms[1].word if len(atoms) > 1 else ""
    count, parts = 1 if first == "a" else NUMBER_WORDS.get(first, 0), _FRACTIONS.get(singular(second), 0)
    if 0 < count < parts:
        return 2, Written(100 * count / parts, 1, f"{first} {second}", unit="percent", hedge="about")
    if (first, second) == ("half", "a"):
        return 2, Written(0.5, 0.1, "half a")
    if first == "half":
        return 1, Written(50, 1, first, unit="percent", hedge="about")
    if first in _TIMES:
        return 1, Written(_TIMES[first], 1, first, unit="times")
    if first in _TENS and 0 < NUMBER_WORDS.get(second, 0) < 10:
        return 2, Written(_TENS[first] + NUMBER_WORDS[second], 1, f"{first}-{second}")
    return (1, Written(NUMBER_WORDS[first], 1, first)) if first in NUMBER_WORDS else None
