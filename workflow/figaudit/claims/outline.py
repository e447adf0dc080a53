"""A whole text to its statements: each block is read under its headings and parent items."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from figaudit.claims.algebra import Axis, Span
from figaudit.claims.blocks import (
    INTRODUCTION,
    PARAGRAPH,
    Block,
    is_title,
    split_blocks,
    split_sentences,
    without_markup,
)
from figaudit.claims.context import Context
from figaudit.claims.layout import Layout
from figaudit.claims.linking import Linker
from figaudit.claims.phrases import phrases_of
from figaudit.claims.sentences import Sentences
from figaudit.claims.statement import Statement
from figaudit.claims.tokens import Token
from figaudit.claims.transcription import Transcription
from figaudit.claims.vocabulary import Tag
from figaudit.model import Form
from figaudit.tables import Table

LONGEST_HEADING = 300  # characters that are read as context
MOST_ENTRIES = 30  # items under "Highest" that are counted


@dataclass(slots=True)
class _Parent:
    depth: int
    context: Context
    has_nested: bool = False


def statements_of(
    text: str, layout: Layout, tables: Sequence[Table], form: Form, partial: bool = False
) -> list[Statement]:
    """`partial` says that the layout is the text's own table, which may lack some of the figure's rows."""
    if not layout.values:
        return list(_unparsed(text, tables))
    linker = Linker(layout)
    if form is Form.DATA:
        return [row for table in tables for row in Transcription(table, text, Context(), linker).statements()]
    return list(_Outline(text, tables, Sentences(linker, form, partial)).statements())


def _unparsed(text: str, tables: Sequence[Table]) -> Iterator[Statement]:
    prose = without_markup(text, [Span(table.start, table.end) for table in tables])
    for block in split_blocks(prose):
        for span in () if block.is_heading else split_sentences(prose, block.span):
            yield Statement(span, unchecked="There are no numbers, in a figure or in the text, to check it against.")


class _Outline:
    def __init__(self, text: str, tables: Sequence[Table], sentences: Sentences) -> None:
        self.text, self.sentences = text, sentences
        spans = [Span(table.start, table.end) for table in tables]
        self.tables = dict(zip(spans, tables, strict=True))
        self.prose = without_markup(text, spans)
        blocks = [*split_blocks(self.prose), *(Block(span, PARAGRAPH) for span in spans)]
        labels = " | ".join(key for keys in sentences.layout.keys for key in keys)
        self.abbreviations = tuple(set(re.findall(r"[^\W\d]+\.(?= \w)", labels)))
        self.blocks = sorted(blocks, key=lambda block: block.span)

    def statements(self) -> Iterator[Statement]:
        parents = [_Parent(0, Context())]
        previous = Context()
        for index, block in enumerate(self.blocks):
            if table := self.tables.get(block.span):
                parents = [parent for parent in parents if parent.depth <= INTRODUCTION or parent is parents[-1]]
                yield from self._table(table, parents[-1].context)
                continue
            _close(parents, block)
            context = parents[-1].context
            if not block.is_heading:
                panels = tuple(
                    replace(mention, fronted=False) for mention in previous.recent if Axis.PANEL in mention.keys
                )
                context = replace(context, recent=panels, subject=None if block.is_item else previous.subject)
            context = replace(context, place=(block.number or 0) if block.is_item else None)
            statements, previous, heading = self._read(block, context, self._has_children(index))
            yield from statements
            if block.depth != PARAGRAPH:
                inner = self.sentences.under(replace(previous, doubt=context.doubt), heading)
                parents.append(_Parent(block.depth, replace(inner, entries=self._entries(index, heading))))

    def _table(self, table: Table, context: Context) -> Iterator[Statement]:
        """Numbers are a transcription. In a table of words, each cell is a sentence under its row and column heading."""
        transcription = Transcription(table, self.text, context, self.sentences.linker)
        if transcription.values or len(table.header) < 2:
            yield from transcription.statements()
            return
        for first, *entries in table.rows:
            row = self.sentences.under(
                context, phrases_of(first.text[:LONGEST_HEADING], first.start, self.sentences.linker)
            )
            for header, entry in zip(table.header[1:], entries, strict=True):
                inner = self.sentences.under(
                    row, phrases_of(header.text[:LONGEST_HEADING], header.start, self.sentences.linker)
                )
                if entry.text and entry.start >= first.end:
                    yield from self.sentences.read(
                        self.text[entry.start : entry.end][:LONGEST_HEADING], entry.start, replace(inner, entries=1)
                    )[0]

    def _read(self, block: Block, context: Context, has_children: bool) -> tuple[list[Statement], Context, list[Token]]:
        """The block's statements, the context after them, and the words that head its children."""
        spans = list(split_sentences(self.prose, block.span, self.abbreviations))
        if block.is_heading and not (
            len(spans) > 1 or self.prose[block.span.end - 3 : block.span.end].rstrip("*_").endswith(".")
        ):
            return [], context, self._tokens(block.span)
        statements: list[Statement] = []
        for span in spans:
            sentence = self.prose[span.start : span.end]
            if (
                span is spans[0]
                and len(spans) > 1
                and is_title(sentence)
                and not any(map(str.isdecimal, sentence.split(":")[-1]))
            ):
                context = self.sentences.under(context, self._tokens(span))
                continue
            read, context = self.sentences.read(sentence, span.start, context)
            is_lead = (
                span is spans[-1]
                and has_children
                and not read[0].assertions
                and (sentence.rstrip("*_").endswith(":") or len(sentence) < 50)
            )
            statements += [] if is_lead else read
        return statements, context, self._tokens(spans[-1]) if spans and has_children else []

    def _tokens(self, span: Span) -> list[Token]:
        return phrases_of(self.prose[span.start : span.end][:LONGEST_HEADING], span.start, self.sentences.linker)

    def _has_children(self, index: int) -> bool:
        block, following = self.blocks[index], self.blocks[index + 1 : index + 2]
        return (
            bool(following)
            and block.depth != PARAGRAPH
            and (following[0].depth > block.depth or following[0].span in self.tables)
        )

    def _entries(self, index: int, heading: Sequence[Token]) -> int:
        """How many cells are listed under a superlative."""
        if not any(token.tag is Tag.MOST for token in heading):
            return 0
        count = 0
        for block in self.blocks[index + 1 : index + 1 + MOST_ENTRIES]:
            if block.depth <= self.blocks[index].depth or not block.is_item:
                break
            tokens = self._tokens(block.span)
            labels = [member for token in tokens if token.tag is Tag.LABEL for member in token.mention.each]
            listed = max((len(token.mention.each) for token in tokens), default=1)
            count += max(listed, sum(token.tag is Tag.NUMBER for token in tokens) + sum(bool(m.value) for m in labels))
        return count


def _close(parents: list[_Parent], block: Block) -> None:
    """Leave the headings and items that do not govern this block."""
    depth = min(block.depth, INTRODUCTION) if not block.is_item else block.depth
    while len(parents) > 1 and (
        parents[-1].depth >= depth or (parents[-1].has_nested and parents[-1].depth + 1 == depth)
    ):
        parents.pop()
    # An item with indented children does not also govern the items level with it.
    parents[-1].has_nested |= parents[-1].depth > PARAGRAPH and depth > parents[-1].depth + 1
