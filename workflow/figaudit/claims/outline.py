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
from figaudit.claims.headings import under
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
SHORT_ITEM = 50  # characters of an item that, with no claim of its own, only names its children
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
        self.linker, self.layout = sentences.linker, sentences.layout
        spans = [Span(table.start, table.end) for table in tables]
        self.tables = dict(zip(spans, tables, strict=True))
        self.prose = without_markup(text, spans)
        labels = " | ".join(key for keys in self.layout.keys for key in keys)
        self.abbreviations = tuple(re.findall(r"[^\W\d]+\.(?= \w)", labels))
        blocks = [*split_blocks(self.prose), *(Block(span, PARAGRAPH) for span in spans)]
        self.blocks = sorted(blocks, key=lambda block: block.span)

    def statements(self) -> Iterator[Statement]:
        parents = [_Parent(0, Context())]
        previous = Context()
        for index, block in enumerate(self.blocks):
            if table := self.tables.get(block.span):
                yield from self._table(table, parents[-1].context)
                continue
            _close(parents, block)
            context = _entering(block, parents[-1].context, previous)
            statements, previous, heading = self._block(block, context, self._has_children(index))
            yield from statements
            if block.depth != PARAGRAPH:
                inner = under(heading, replace(previous, doubt=context.doubt), self.layout)
                parents.append(_Parent(block.depth, replace(inner, entries=self._entries(index, heading))))

    def _table(self, table: Table, context: Context) -> Iterator[Statement]:
        """Numbers are a transcription. In a table of words, each cell is a sentence under its two headings."""
        transcription = Transcription(table, self.text, context, self.linker)
        if transcription.values or len(table.header) < 2:
            yield from transcription.statements()
            return
        headers = [self._tokens(entry.text, entry.start) for entry in table.header[1:]]
        for first, *entries in table.rows:
            row = under(self._tokens(first.text, first.start), context, self.layout)
            for header, entry in zip(headers, entries, strict=True):
                if entry.text and entry.start >= first.end:
                    inner = replace(under(header, row, self.layout), entries=1)
                    yield from self.sentences.read(
                        self.text[entry.start : entry.end][:LONGEST_HEADING], entry.start, inner
                    )[0]

    def _block(
        self, block: Block, context: Context, has_children: bool
    ) -> tuple[list[Statement], Context, list[Token]]:
        """The block's statements, the context after them, and the words that head its children."""
        spans = list(split_sentences(self.prose, block.span, self.abbreviations))
        sentences = [(self.prose[start:end], start) for start, end in spans]
        if not sentences or (block.is_heading and len(spans) == 1 and not sentences[0][0].rstrip("*_").endswith(".")):
            return [], context, self._tokens(*sentences[0]) if sentences else []
        heading = self._tokens(*sentences[-1]) if has_children else []
        if len(sentences) > 1 and self._is_a_run_in_title(*sentences[0]):
            context = under(self._tokens(*sentences.pop(0)), context, self.layout)
        statements: list[Statement] = []
        for sentence, start in sentences:
            read, context = self.sentences.read(sentence, start, context)
            statements += read
        only_introduces = sentence.rstrip("*_").endswith(":") or len(sentence) < SHORT_ITEM
        if has_children and only_introduces and not read[0].assertions:
            statements.pop()
        return statements, context, heading

    def _is_a_run_in_title(self, sentence: str, offset: int) -> bool:
        """As in "**Hardest task.** Scores on it ...". One that gives a number is a statement."""
        return is_title(sentence) and not any(token.tag is Tag.NUMBER for token in self._tokens(sentence, offset))

    def _tokens(self, text: str, offset: int) -> list[Token]:
        return phrases_of(text[:LONGEST_HEADING], offset, self.linker)

    def _has_children(self, index: int) -> bool:
        block = self.blocks[index]
        following = self.blocks[index + 1 : index + 2] if block.depth != PARAGRAPH else []
        return any(child.depth > block.depth or child.span in self.tables for child in following)

    def _entries(self, index: int, heading: Sequence[Token]) -> int:
        """How many cells are listed under a superlative."""
        if not any(token.tag is Tag.MOST for token in heading):
            return 0
        count = 0
        for block in self.blocks[index + 1 : index + 1 + MOST_ENTRIES]:
            if block.depth <= self.blocks[index].depth or not block.is_item:
                break
            tokens = self._tokens(self.prose[block.span.start : block.span.end], block.span.start)
            numbers = sum(token.tag is Tag.NUMBER for token in tokens)
            numbers += sum(member.value is not None for token in tokens for member in token.mention.each)
            count += max(numbers, max((len(token.mention.each) for token in tokens), default=1))
        return count


def _entering(block: Block, context: Context, previous: Context) -> Context:
    """Of the block before, only its panel lingers, and what "it" would stand for."""
    if block.is_heading:
        return context
    panels = tuple(replace(mention, fronted=False) for mention in previous.recent if Axis.PANEL in mention.keys)
    context = replace(context, recent=panels, subject=previous.subject, former_subject=previous.former_subject)
    return replace(context, place=block.number or 0) if block.is_item else context


def _close(parents: list[_Parent], block: Block) -> None:
    """Leave the headings and items that do not govern this block."""
    depth = min(block.depth, INTRODUCTION) if not block.is_item else block.depth
    while len(parents) > 1 and (
        parents[-1].depth >= depth or (parents[-1].has_nested and parents[-1].depth + 1 == depth)
    ):
        parents.pop()
    # An item with indented children does not also govern the items level with it.
    parents[-1].has_nested |= parents[-1].depth > PARAGRAPH and depth > parents[-1].depth + 1
