"""Splitting a text by its Markdown structure into blocks, and those into sentences."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from figaudit.claims.algebra import Span

# Depths in the outline, below the six levels of heading.
BOLD_LINE, INTRODUCTION, PARAGRAPH, NUMBERED, BULLET = 7, 8, 9, 10, 12
INDENT = 4  # depths that a space of indentation adds: room for numbered items, bullets, and those that end in a colon
LONGEST_SENTENCE = 1500  # characters; a longer run is cut, so that no text costs more than linear time

_MARKUP = re.compile(
    r"<!--(?:(?!<!--).){0,5000}?-->|</?(?:[a-z]{1,6}|h\d|details|summary|figcaption)(?: [^<>\n]{0,300})?/?>"
    r"|(?<=\])\([^()\s]{1,2000}\)|https?://\S+|^[ \t]*(?:```|~~~)[^\n]*|^[ \t]*(?:>[ \t]+)+(?!\d)|\ufeff",
    re.DOTALL | re.MULTILINE,
)
_LINE = re.compile(
    r"(?P<indent>[ \t]*)(?:(?P<hashes>#{1,6})[ \t]+|(?P<bullet>[-*+•◦▪–])[ \t]+|(?P<number>\d{1,2})[.)][ \t]+)?"
)
_BOLD = re.compile(r"[^\w*]{0,4}(\*\*|__)(?:(?!\1).)+\1:?")
_KEYED = re.compile(r"[^.:]{1,60}:\W")
_ROW_OF_NUMBERS = re.compile(r"\d%?[ \t]+[-−]?[\d.,]*\d%?$")
_WORD = re.compile(r"[^\W_]")
_STOP = re.compile(r"[.!?](?:\",|[\"”’')*_`]{0,4})(?=\s+(\S{1,12}))")
_ABBREVIATION = re.compile(
    r"(?:\b(?:vs|e\.g|i\.e|cf|figs?|tab|eq|sec|approx|ca|resp|al|avg|incl|excl|inc|(?-i:St|Dr|Mr))|\b[a-z]\.[a-z])$",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Block:
    """A heading, a list item, a paragraph or a table. It is the context of the deeper blocks that follow it."""

    span: Span
    depth: int
    number: int | None = None

    @property
    def is_heading(self) -> bool:
        return self.depth <= BOLD_LINE

    @property
    def is_item(self) -> bool:
        return self.depth >= NUMBERED


def without_markup(text: str, tables: Iterable[Span] = ()) -> str:
    """The text with its comments, tags, link targets and tables blanked out, so that offsets stay as they are."""
    characters = list(_MARKUP.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), text))
    for start, end in tables:
        characters[start:end] = "\n" * (end - start)
    return "".join(characters)


def split_blocks(text: str) -> list[Block]:
    blocks: list[Block] = []
    open_ended = False
    for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n|\Z)", text):
        marker = _LINE.match(text, line.start())
        assert marker
        body = text[marker.end() : line.end()].rstrip()
        if not _WORD.search(body):
            open_ended = False
            continue
        block = Block(Span(marker.end(), marker.end() + len(body)), _depth(marker, body), _number(marker))
        is_a_row = _ROW_OF_NUMBERS.search(body[-80:])
        if open_ended and block.depth in (PARAGRAPH, INTRODUCTION) and not (_KEYED.match(body) or is_a_row):
            depth = blocks[-1].depth if blocks[-1].is_item else block.depth
            blocks[-1] = replace(blocks[-1], span=Span(blocks[-1].span.start, block.span.end), depth=depth)
        else:
            blocks.append(block)
        open_ended = not block.is_heading and not (_introduces(body) or _is_record(body) or is_a_row)
    return blocks


def split_sentences(text: str, span: Span, abbreviations: tuple[str, ...] = ()) -> Iterator[Span]:
    """`abbreviations` are more words, with their full stops, that end no sentence."""
    start = span.start
    stops = [stop.end() for stop in _STOP.finditer(text, *span) if _ends_sentence(text, stop, abbreviations)]
    for stop in [*stops, span.end]:
        for cut in range(start, stop, LONGEST_SENTENCE):
            piece = text[cut : min(stop, cut + LONGEST_SENTENCE)]
            if _WORD.search(piece):
                yield Span(cut + len(piece) - len(piece.lstrip()), cut + len(piece.rstrip()))
        start = stop


def _ends_sentence(text: str, stop: re.Match[str], abbreviations: tuple[str, ...]) -> bool:
    before, after = text[max(0, stop.start() - 8) : stop.start()], stop[1]
    is_initial = after[0].islower() and re.search(r"\b[A-Z]$", before)
    is_short_label = re.split(r"[^\w]", before)[-1] + "." in abbreviations
    return not (_ABBREVIATION.search(before) or is_initial or is_short_label)


def _depth(marker: re.Match[str], body: str) -> int:
    if marker["hashes"]:
        return len(marker["hashes"])
    if marker["bullet"] or marker["number"]:
        depth = (BULLET if marker["bullet"] else NUMBERED) + INDENT * len(marker["indent"].expandtabs(4))
        # Models often flatten a nested list; an item that ends in a colon still governs the items after it.
        return depth if _introduces(body) or marker["number"] else depth + 1
    if is_title(body):
        return BOLD_LINE
    return INTRODUCTION if _introduces(body) else PARAGRAPH


def _number(marker: re.Match[str]) -> int | None:
    return int(marker["number"]) if marker["number"] else None


def _introduces(body: str) -> bool:
    return body.rstrip("*_ ").endswith(":")


def _is_record(body: str) -> bool:
    """Whether a line is complete without a full stop, as in `A → B: 5`, rather than wrapped."""
    return bool(re.search(r"[:=]\s[^a-z]{0,200}[\d%\])]$", body[-220:]))


def is_title(text: str) -> bool:
    """Whether some words are all in bold."""
    return _BOLD.fullmatch(text.removesuffix(".")) is not None
