"""A place among a sentence's tokens, with the means to look around it."""

from collections.abc import Callable, Sequence

from figaudit.claims.linking import Linker
from figaudit.claims.tokens import NOTHING, Token, at
from figaudit.claims.vocabulary import Tag

Rewrite = tuple[int, list[Token]] | None  # how many tokens are taken, and what replaces them
NEARBY = 5  # tokens


class Spot:
    """`spot[0]` is the token here, `spot[-1]` the one before, and `spot[1]` the one after."""

    def __init__(self, tokens: list[Token], linker: Linker) -> None:
        self.tokens, self.index = tokens, 0
        self.labels, self.layout = linker.labels, linker.layout

    def __getitem__(self, offset: int) -> Token:
        index = self.index + offset
        return self.tokens[index] if 0 <= index < len(self.tokens) else NOTHING

    @property
    def before(self) -> list[Token]:
        return self.tokens[: self.index]

    @property
    def after(self) -> list[Token]:
        """The next few tokens."""
        return self.tokens[self.index + 1 : self.index + 1 + NEARBY]

    def ahead(self, count: int = 1) -> Token:
        """The next token that says something, or the next but one."""
        return at([token for token in self.after if token.tag not in (Tag.FILLER, Tag.ARTICLE)], count - 1)

    def has(self, *tags: Tag) -> bool:
        return any(token.tag in tags for token in self.tokens)

    def has_word(self, *words: str) -> bool:
        return any(token.word in words for token in self.tokens)

    def past(self, offset: int, is_skipped: Callable[[Token], bool], most: int = 3) -> int:
        """The first offset, from this one on, that is not skipped."""
        return next((k for k in range(offset, offset + most) if not is_skipped(self[k])), offset + most)


Step = Callable[[Spot], Rewrite]


def series(tokens: Sequence[Token], is_item: Callable[[Token], bool], links: Sequence[str]) -> tuple[list[Token], int]:
    """The items of the list with which these tokens begin, and its length in tokens. "And" comes before the last."""
    items, end = [tokens[0]], 1
    while True:
        link = end
        while link < end + 2 and (at(tokens, link).word in links or at(tokens, link).tag is Tag.AND):
            link += 1
        item = link + (at(tokens, link).word == "the")
        if link == end or not is_item(at(tokens, item)):
            return items, end
        items.append(tokens[item])
        end = item + 1
        if tokens[link - 1].tag is Tag.AND:
            return items, end
