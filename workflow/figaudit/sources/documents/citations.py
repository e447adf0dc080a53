"""How prose names figures and tables: "Fig. 3", "Figure 3b", "Figs. 2–4", "Table II", "the plot below"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from figaudit.sources.documents.outline import FIGURE, TABLE, Name
from figaudit.sources.traced import Traced

_KIND = r"(?P<supplement>(?i:supplementary|suppl?\.|extended\s+data)\s+)?\b(?P<kind>(?i:fig(?:ure)?|tab(?:le)?))"
_NUMBER = r"(?:(?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,2})?(?![\d%]|\.\d)|[IVX]{1,6}\b)"
_LETTERS = r"(?:[a-hA-H]\b(?:\s?[,–-]\s?[a-h]\b(?!\s\w))*|\s?\([a-hA-H](?:\s?[,–-]\s?[a-hA-H])*\))"
_ITEM = rf"{_NUMBER}{_LETTERS}?"
_AND = r"\s*(?:,?\s*(?:and|&)|,)\s*"
_TO = r"\s*(?:[-–—]+|to|through)\s*"
# After a singular, "Figure 2, 10 models..." goes on with something else; only "and" or a range continues it.
_CITATION = re.compile(
    rf"{_KIND}(?:(?i:s)\.?\s*(?P<several>{_ITEM}(?:(?:{_AND}|{_TO}){_ITEM})*)"
    rf"|\.?\s*(?P<one>{_ITEM}(?:(?:\s+(?:and|&)\s+|[-–]){_ITEM}(?=\s*[).,;]|\s+show))?))"
)
_LISTED = re.compile(rf"(?P<to>{_TO})?(?P<number>{_NUMBER})(?P<letters>{_LETTERS})?")
_CAPTION = re.compile(
    rf"[\s*_]*{_KIND}\.?\s*(?P<number>{_NUMBER})(?:[*_]*\s*[:.|–—-]|\*\*|\s*\Z|(?=\s+[A-Z(]))[\s*_]*",
)
_PICTURE_WORDS = r"figure|plot|chart|graph|heat\s?map|matrix|image|picture"
_POINTER = re.compile(
    rf"\b(?P<noun>{_PICTURE_WORDS}|table)s?\s+(?:shown\s+)?(?P<side>above|below)\b(?!\s+(?:\d|the\s+diagonal))"
    rf"|\b(?P<side_first>above|following|preceding)\s+(?P<noun_last>{_PICTURE_WORDS}|table)\b",
    re.I,
)
_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV", "XVI"]


class Citation(NamedTuple):
    """Each name comes with the letter of the part that is meant, if it is just one."""

    start: int
    end: int
    names: tuple[tuple[Name, str | None], ...]


class Pointer(NamedTuple):
    """ "The table below" is the next table: `step` is 1 for that, and -1 for one above."""

    start: int
    end: int
    kind: str
    step: int


class Caption(NamedTuple):
    name: Name
    text: Traced


def citations(sentence: str) -> Iterator[Citation]:
    for match in _CITATION.finditer(sentence):
        names: list[tuple[Name, str | None]] = []
        for item in _LISTED.finditer(match["several"] or match["one"]):
            name = _name(match, item["number"])
            if item["to"] and names:
                names += [(between, None) for between in _between(names[-1][0], name)]
            letters = re.findall("[a-h]", (item["letters"] or "").lower())
            names.append((name, letters[0] if len(letters) == 1 else None))
        yield Citation(*match.span(), tuple(names))


def pointers(sentence: str) -> Iterator[Pointer]:
    for match in _POINTER.finditer(sentence):
        noun, side = (match["noun"] or match["noun_last"]).lower(), (match["side"] or match["side_first"]).lower()
        yield Pointer(*match.span(), TABLE if noun == "table" else FIGURE, 1 if side in ("below", "following") else -1)


def split_caption(text: Traced) -> Caption | None:
    """ "Figure 3: Win rates" is a caption. "Figure 3 shows win rates" is not."""
    match = _CAPTION.match(text.text)
    return Caption(_name(match, match["number"]), text[match.end() :].strip(" \n*_")) if match else None


def _name(match: re.Match[str], number: str) -> Name:
    number = str(_ROMAN.index(number) + 1) if number in _ROMAN else re.sub(r"(?<=[A-Z])\.", "", number)
    if match["supplement"] and number[0].isdigit():
        number = f"S{number}"
    return Name(FIGURE if match["kind"][0] in "Ff" else TABLE, number)


def _between(first: Name, last: Name) -> list[Name]:
    series = first.number.rstrip("0123456789")
    start, end = first.number.removeprefix(series), last.number.removeprefix(series)
    if not (start.isdigit() and end.isdigit()):
        return []
    return [Name(first.kind, f"{series}{number}") for number in range(int(start) + 1, int(end))]
