"""What the parser hands to the judge."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from figaudit.claims.algebra import Assertion, Span

NO_CLAIM = "It makes no claim that could be checked against the numbers."


class Edit(NamedTuple):
    span: Span
    text: str


@dataclass(frozen=True, slots=True)
class Statement:
    """A sentence or a table's row. `unchecked` says why it cannot be supported, whatever its assertions come to.

    `reread` parses it again after some edits, in the same context, so that a repair can be put to the same test.
    """

    span: Span
    assertions: tuple[Assertion, ...] = ()
    unchecked: str | None = None
    names_a_label: bool = False
    reread: Callable[[Sequence[Edit]], "Statement"] | None = None
    missed: tuple[Span, ...] = ()  # the numbers and superlatives that no assertion checks
    is_a_tail: bool = False  # the guess at the end of the sentence before


def edited(text: str, span: Span, edits: Sequence[Edit]) -> str:
    """A span of the text, with the edits that lie in it made."""
    pieces, position = [], span.start
    for (start, end), replacement in sorted(edits):
        if position <= start and end <= span.end:
            pieces += [text[position:start], replacement]
            position = end
    return "".join([*pieces, text[position : span.end]])
