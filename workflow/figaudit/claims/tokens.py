"""Words with their meaning: what the linker hands to the grammar."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from figaudit.claims.algebra import Axis, Span
from figaudit.claims.vocabulary import Tag

SOURCE, TARGET = "source", "target"
# The senses of a NUMBER or COUNT token: how its numbers go together, or which bound its one number sets.
RANGE, MOVE, LIST, SIZE, OUT_OF = "range", "move", "list", "size", "out of"
BOUNDS = ("above", "below", "at least", "at most", "up to", "within")
YEARS = range(1900, 2101)
RIVAL = "rival"  # the cue of a label that an earlier clause compared its subject with


@dataclass(frozen=True, slots=True)
class Written:
    """A number as the text gives it. `step` is the worth of its last digit; `digits` is None when it is in words."""

    value: float
    step: float
    text: str
    digits: Span | None = None
    unit: str = ""
    hedge: str = ""

    @property
    def is_whole(self) -> bool:
        return self.step == 1 and not self.unit and self.value >= 0

    @property
    def is_year(self) -> bool:
        return self.is_whole and self.value in YEARS and self.digits is not None and "," not in self.text


@dataclass(frozen=True, slots=True, eq=False)
class Mention:
    """Words that name some lines of the figure. `keys` has them for each axis that they could be on.

    A list has `members`; a `stretch` has its two ends as members, and all between them as keys. `cue` is the
    preposition before it, and `side` its end of a directed pair. A `vague` mention may be no label at all, and
    a `fronted` one sets the scene for its whole sentence: "On MMLU, ...".
    """

    keys: Mapping[Axis, frozenset[str]]
    span: Span
    members: tuple[Mention, ...] = ()
    stretch: bool = False
    cue: str = ""
    side: str = ""
    vague: bool = False
    fronted: bool = False
    value: Written | None = None

    @property
    def is_list(self) -> bool:
        return bool(self.members) and not self.stretch

    @property
    def is_two_way(self) -> bool:
        return Axis.ROW in self.keys and Axis.COLUMN in self.keys

    def excludes(self, other: Mention) -> bool:
        """Whether the two name different lines of one axis."""
        return any(axis in other.keys and not keys & other.keys[axis] for axis, keys in self.keys.items())

    @property
    def each(self) -> tuple[Mention, ...]:
        return self.members if self.is_list else (self,)


@dataclass(frozen=True, slots=True, eq=False)
class Token:
    """A word or phrase. `sense` narrows its tag: which way a superlative points, which measure a noun names."""

    tag: Tag
    sense: str
    word: str
    span: Span
    numbers: tuple[Written, ...] = ()
    mention: Mention = field(default=Mention({}, Span(0, 0)))

    def is_a(self, tag: Tag, *senses: str) -> bool:
        return self.tag is tag and (not senses or self.sense in senses)

    @property
    def axis(self) -> Axis | None:
        """The axis that a word such as "row" or "model" names."""
        return Axis.__members__.get(self.sense.upper()) if self.tag is Tag.AXIS else None

    @property
    def is_noun(self) -> bool:
        return self.tag in (Tag.NOUN, Tag.AXIS, Tag.UNKNOWN)


NOTHING = Token(Tag.MARK, "", "", Span(0, 0))


def at(tokens: Sequence[Token], index: int) -> Token:
    """The token at `index`, or NOTHING beyond either end."""
    return tokens[index] if 0 <= index < len(tokens) else NOTHING


def hull(first: Token, last: Token) -> Span:
    return Span(first.span.start, last.span.end)


def label_token(mention: Mention, word: str = "") -> Token:
    return Token(Tag.LABEL, "", word, mention.span, mention=mention)
