"""What words mean. Most new wording needs only an entry in `telling` or `plain`.

An entry is a tag, perhaps a sense, a colon, and phrases parted by commas. `a/b` stands for either word, and a `*`
adds the regular endings. The longest phrase wins; of equals, the one listed first.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import product

from figaudit.claims.vocabulary.plain import PLAIN
from figaudit.claims.vocabulary.telling import GRADED, GRAMMAR, MODIFIERS, PREDICATES, SUBJECTS

Phrase = tuple[str, ...]


class Tag(Enum):
    # What is spoken of
    LABEL = auto()
    NUMBER = auto()
    COUNT = auto()  # a number of cells or labels, rather than a number in a cell
    AXIS = auto()
    SIDE = auto()  # which end of a directed pair
    PART = auto()
    POSITION = auto()
    WHOLE = auto()
    OTHERS = auto()
    PRONOUN = auto()
    MEASURE = auto()
    DRAWING = auto()
    # What is said of it
    MOST = auto()
    ORDINAL = auto()
    NEXT = auto()
    MORE = auto()
    BEATS = auto()
    SAME = auto()
    CHANGE = auto()
    SIGN = auto()
    SYMMETRY = auto()
    BLANK = auto()
    # How it is said
    THAN = auto()
    BOUND = auto()
    HEDGE = auto()
    UNIT = auto()
    PACE = auto()
    QUANTIFIER = auto()
    NOT = auto()
    ONLY = auto()
    EXCEPT = auto()
    GUESS = auto()  # what follows is inferred, not read off
    VEIL = auto()  # changes the meaning in a way that is not followed
    # Grammar
    BREAK = auto()
    AND = auto()
    MARK = auto()
    ARROW = auto()
    PREPOSITION = auto()
    ARTICLE = auto()
    VERB = auto()
    NOUN = auto()
    FILLER = auto()
    UNKNOWN = auto()


def _entries(listing: str) -> Iterator[tuple[Phrase, tuple[Tag, str]]]:
    for entry in re.split(r"\n+(?=[A-Z])", listing.strip()):
        heading, _, phrases = entry.partition(":")
        tag, _, sense = heading.partition(" ")
        for phrase in phrases.split(","):
            words = ([form for word in part.split("/") for form in _inflections(word)] for part in phrase.split())
            yield from ((spelling, (Tag[tag], sense)) for spelling in product(*words))


def _inflections(word: str) -> list[str]:
    if not word.endswith("*"):
        return [word]
    stem = word[:-1]
    if stem.endswith("e"):
        return [stem, f"{stem}s", f"{stem}d", f"{stem[:-1]}ing"]
    plural = "es" if stem.endswith(("s", "x", "h")) else "s"
    return [stem + ending for ending in ("", plural, "ed", "ing", f"{stem[-1]}ed", f"{stem[-1]}ing")]


def _degrees() -> str:
    opposites = {"high": "low", "good": "bad", "strong": "weak"}
    opposites |= {low: high for high, low in opposites.items()}
    return "".join(
        f"MOST {sense}: most {words}\nMOST {opposites[sense]}: least {words}\n"
        f"MORE {sense}: more {words}\nMORE {opposites[sense]}: less {words}\n"
        for sense, words in GRADED.items()
    )


PHRASES = dict(reversed(list(_entries(PREDICATES + _degrees() + MODIFIERS + SUBJECTS + GRAMMAR + PLAIN))))
BEGINNINGS = {phrase[:length] for phrase in PHRASES for length in range(1, len(phrase) + 1)}
