"""Markdown in which users' text stays text: whatever is not one of these types is escaped."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from urllib.parse import quote

from figaudit.escaping import one_line

_ACTIVE = re.compile(
    r"""
      [\\`*\[\]|~${}]
    | &(?=\#?\w+;)                      # an entity
    | (?<![^\W_])_ | _(?![^\W_])        # an underscore inside a word is harmless
    | (?<!\S)\#                         # opens or closes a heading
    | (?:^|(?<=^\ ))(?:>|[-+=](?=[-+=\ ]|$))  # opens a quote or a list, or underlines a heading
    """,
    re.VERBOSE,
)
_NUMBERED = re.compile(r"^( ?\d+)([.)](?: |$))")


@dataclass(frozen=True, slots=True)
class Link:
    """`target` is a path in the results folder. Without one, only the text is shown, so no link dangles."""

    text: str
    target: str | None


@dataclass(frozen=True, slots=True)
class Picture:
    text: str
    target: str | None


@dataclass(frozen=True, slots=True)
class Bold:
    text: str


@dataclass(frozen=True, slots=True)
class Quote:
    """A block quotation that keeps its line breaks."""

    text: str


@dataclass(frozen=True, slots=True)
class Revision:
    """`text`, with the words that `original` does not have there in bold."""

    text: str
    original: str


@dataclass(frozen=True, slots=True)
class Table:
    """`align` has an `l` or `r` for each column; its last letter serves for the rest."""

    header: Sequence[object]
    rows: Sequence[Sequence[object]]
    align: str = "l"


def markdown(value: object, page: str = "") -> str:
    """`value` as it is written on `page`, a path in the results folder."""
    match value:
        case str():
            return escape(value)
        case Link(text, target):
            return f"[{escape(text)}]({_href(target, page)})" if target else escape(text)
        case Picture(text, target):
            return f"![{escape(text)}]({_href(target, page)})" if target else ""
        case Bold(text):
            return f"**{escape(text.strip())}**" if text.strip() else ""
        case Quote(text):
            return "\\\n".join(f"> {escape(line.strip())}" for line in text.split("\n") if line.strip())
        case Revision(text, original):
            return _revision(text.split(), original.split())
        case Table():
            return _table(value, page)
        case float():
            return escape(f"{value:.12g}" if type(value) is float else str(value))
    return escape(str(value))


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    escaped = _ACTIVE.sub(r"\\\g<0>", one_line(text))
    return _NUMBERED.sub(r"\1\\\2", escaped).replace("<", "&lt;")


def _href(target: str, page: str) -> str:
    folder, name = posixpath.split(target)
    return quote(name if folder == posixpath.dirname(page) else "../" * page.count("/") + target)


def _revision(words: list[str], original: list[str]) -> str:
    runs = SequenceMatcher(None, original, words, autojunk=False).get_opcodes()
    pieces = [(" ".join(words[start:end]), change == "equal") for change, _, _, start, end in runs if end > start]
    return " ".join(markdown(text if kept else Bold(text)) for text, kept in pieces)


def _table(table: Table, page: str) -> str:
    width = len(table.header)
    rule = ["--:" if letter == "r" else "---" for letter in table.align.ljust(width, table.align[-1])[:width]]
    header, *rows = ([markdown(cell, page) for cell in row] for row in (table.header, *table.rows))
    return "\n".join(f"| {' | '.join(line)} |" for line in (header, rule, *rows))
