"""The smallest pieces of a text or a label: runs of letters, numbers, and marks."""

import re
import unicodedata
from enum import IntEnum
from typing import NamedTuple

DASH, POSSESSIVE = "-", "'s"

_ATOM = re.compile(
    r"""
    (?<!\d,)(?<![\d.])\d{1,3}(?:[,\u202f\u2009]\d{3})+(?:\.\d+)?(?!\d|,\d)
    | (?<![\d(\[,.])\d+,\d{1,2}(?![\d)\]]|[,.]\d)                  # a decimal comma, but no pair such as (3,5)
    | (?:\d+(?:\.\d+)*|(?<![\w.])\.\d+)(?:[eE][-−+]?\d{1,2}\b)?
    | n['’]t\b | (?<=\w)['’]s\b | (?<=s)['’](?=\s\w)
    | (?:(?!n['’]t\b)[^\W\d_][\u0300-\u036f]*)+
    | [-−–—‐‑,;:()\[\]=<>≤≥≈≠~∼±+%×→⇒⟶➔↔&/|?]
    """,
    re.VERBOSE,
)
_SPELLINGS = {"’s": POSSESSIVE, "n't": "not", "n’t": "not", "[": "(", "]": ")", "|": ","} | dict.fromkeys("−–‐‑", DASH)
_QUOTES = frozenset("`\"“”'‘’*")
_OPENING_QUOTE = re.compile(r"(?<!\w)['‘]\w")
_JOINERS = frozenset("-‐‑_./@")


class Join(IntEnum):
    """How an atom meets the word or number before it."""

    APART = 0
    LINKED = 1  # GPT-4
    TOUCHING = 2  # GPT4


class Atom(NamedTuple):
    word: str
    written: str
    start: int
    end: int
    join: Join
    is_quoted: bool = False

    @property
    def is_number(self) -> bool:
        return self.written[-1].isdecimal()

    @property
    def is_word(self) -> bool:
        return self.word.isalpha()


def atoms_of(text: str, offset: int = 0) -> list[Atom]:
    """Emphasis, quotes and full stops are dropped, and so is a hyphen inside a name."""
    atoms: list[Atom] = []
    last_end, has_quotes = None, _OPENING_QUOTE.search(text)
    for match in _ATOM.finditer(text):
        written, (start, end) = match[0], match.span()
        before, after = text[start - 1 : start], text[end : end + 1]
        before = "a" if before and unicodedata.combining(before) else before  # an accent that is written apart
        written = "×" if written == "x" and before.isdecimal() and after.isdecimal() else written
        if written in _JOINERS and before.isalnum() and after.isalnum() and (before.isalpha() or after.isalpha()):
            continue
        if written in ("'", "’"):  # a plural's possessive, unless it closes a quotation
            if has_quotes:
                continue
            written = POSSESSIVE
        is_mark = not (written[0].isalnum() or written[-1].isalnum()) or written[0] in "'’"
        gap = text[last_end:start] if last_end is not None and not is_mark else " "
        join = Join.TOUCHING if not gap else Join.LINKED if gap in _JOINERS else Join.APART
        atoms.append(
            Atom(
                _plain(written),
                written,
                offset + start,
                offset + end,
                join,
                bool(before and after) and {before, after} <= _QUOTES,
            )
        )
        last_end = None if is_mark else end
    return atoms


def _plain(written: str) -> str:
    word = _SPELLINGS.get(written, written).casefold()
    if word.isascii() or not word[0].isalpha():
        return word
    return "".join(letter for letter in unicodedata.normalize("NFKD", word) if letter.isalpha()) or word


def singular(word: str) -> str:
    if word.endswith("ies") and len(word) > 4:
        return f"{word[:-3]}y"
    if word.endswith(("sses", "ches", "xes")):
        return word[:-2]
    return word[:-1] if word.endswith("s") and not word.endswith("ss") and len(word) > 3 else word


def words_of(*texts: str | None) -> set[str]:
    return {singular(atom.word) for text in texts if text for atom in atoms_of(text) if atom.is_word}
