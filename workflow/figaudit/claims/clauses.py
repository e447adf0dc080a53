"""Splitting a sentence's tokens into clauses, each of which makes at most one claim besides its values."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from figaudit.claims.algebra import Span
from figaudit.claims.atoms import DASH
from figaudit.claims.tokens import MOVE, NOTHING, RANGE, Mention, Token
from figaudit.claims.vocabulary import Tag

PREDICATES = frozenset({Tag.MOST, Tag.ORDINAL, Tag.MORE, Tag.BEATS, Tag.SAME, Tag.CHANGE, Tag.SYMMETRY, Tag.BLANK})
_PAUSES = (",", ":", DASH, "—")


@dataclass(slots=True)
class Piece:
    """The tokens of one clause. `opener` is the word or mark before it, and `places` its places in a ranking."""

    opener: Token
    tokens: list[Token]
    excepted: list[Token] = field(default_factory=list)
    places: tuple[int, int] | None = None
    span: Span = NOTHING.span
    is_completed: bool = False
    is_a_phase: bool = False  # another change follows it: "rises, then falls"

    def has(self, *tags: Tag) -> bool:
        return any(token.tag in tags for token in self.tokens)

    @property
    def mentions(self) -> list[Mention]:
        return mentions_in(self.tokens)

    @property
    def has_value(self) -> bool:
        return self.has(Tag.NUMBER) or any(member.value for mention in self.mentions for member in mention.each)

    @property
    def says_something(self) -> bool:
        return self.has(Tag.VERB, Tag.SIGN, *PREDICATES) or self.has_value

    @property
    def is_likewise(self) -> bool:
        """Whether it only adds a case to the clause before: "... and on U as well"."""
        is_added = any(token.word in ("also", "too", "as well", "likewise") for token in self.tokens)
        return is_added and self.has(Tag.LABEL) and self.is_elliptical and not self.has_value

    @property
    def is_elliptical(self) -> bool:
        """Whether it has only labels and numbers, and so leans on the clause before: "... and B on U (80)"."""
        opens_with_a_verb = self.tokens[0].is_a(Tag.UNKNOWN, "")
        is_active = opens_with_a_verb or any(token.word == "scores" for token in self.tokens)
        return not (is_active or self.has(Tag.VERB, Tag.SIGN, Tag.MEASURE, Tag.QUANTIFIER, *PREDICATES))


def mentions_in(tokens: Sequence[Token]) -> list[Mention]:
    return [token.mention for token in tokens if token.tag is Tag.LABEL]


def split_clauses(tokens: Sequence[Token]) -> list[Piece]:
    main, asides = _without_asides(tokens)
    pieces = _merged(list(_segments(_with_the_rival_last(main))))
    for aside in asides:
        host = sum(piece.tokens[0].span.start < aside[0].span.start for piece in pieces)
        if aside[0].tag is Tag.EXCEPT and host:
            pieces[host - 1].excepted += aside
        elif inner := split_clauses(aside):
            inner[0].opener = inner[0].opener if inner[0].opener.sense else replace(NOTHING, word="(")
            pieces[host:host] = inner
    for piece, following in pairwise(pieces):
        piece.is_a_phase = following.opener.word == "then" and following.has(Tag.CHANGE)
    for piece in pieces:
        piece.span = Span(
            min(token.span.start for token in piece.tokens), max(token.span.end for token in piece.tokens)
        )
    return pieces


def _with_the_rival_last(tokens: list[Token]) -> list[Token]:
    """ "Compared with B, A gains 5" is "A gains 5 compared with B"."""
    ends = [index for index, token in enumerate(tokens) if token.word == "," or token.tag is Tag.BREAK]
    if not ends or tokens[0].tag is not Tag.THAN or tokens[ends[0]].word != ",":
        return tokens
    comma, end = [*ends, len(tokens)][:2]
    return [*tokens[comma + 1 : end], *tokens[:comma], *tokens[end:]]


def _merged(segments: list[Piece]) -> list[Piece]:
    pieces = [Piece(NOTHING, [])]
    for index, segment in enumerate(segments):
        current = pieces[-1]
        if segment.opener.tag is Tag.EXCEPT:
            pieces += _except(current, segment)
        elif not current.tokens and not current.excepted:
            pieces[-1] = segment
        elif _starts_clause(current, segment, segments[index + 1 : index + 2]):
            pieces.append(segment)
        else:
            current.tokens += [segment.opener, *segment.tokens]
    return [piece for piece in pieces if piece.tokens]


def _except(current: Piece, segment: Piece) -> list[Piece]:
    """Note an exception on its clause. If it has numbers, it is a clause too."""
    labelled = [index + 1 for index, token in enumerate(segment.tokens[:-1]) if token.tag is Tag.LABEL]
    if labelled and current.tokens and segment.says_something and not current.says_something:  # all but A exceed 5
        current.excepted += [segment.opener, *segment.tokens[: labelled[0]]]
        current.tokens += segment.tokens[labelled[0] :]
        return []
    current.excepted += [segment.opener, *segment.tokens]
    return [segment] if segment.has_value and current.tokens else []


def _without_asides(tokens: Sequence[Token]) -> tuple[list[Token], list[list[Token]]]:
    """Brackets that hold a statement of their own are taken out; those of only labels or only numbers stay."""
    main: list[Token] = []
    asides, openings = [], []
    for token in tokens:
        if token.word == "(":
            openings.append(len(main))
        if token.word != ")" or not openings:
            main.append(token)
            continue
        opening, *inside = main[openings[-1] :]
        del main[openings.pop() :]
        aside = Piece(NOTHING, inside)
        is_a_value = aside.has(Tag.LABEL) and aside.has_value
        if is_a_value or aside.has(Tag.BREAK, Tag.EXCEPT, Tag.VEIL, Tag.GUESS, *PREDICATES):
            asides.append(inside)
        else:
            main += [replace(opening, word="["), *map(_bracketed, inside), replace(token, word="]")]
    return main, asides


def _bracketed(token: Token) -> Token:
    return replace(token, tag=Tag.FILLER, word="") if token.word in _PAUSES or token.tag is Tag.AND else token


def _segments(tokens: Sequence[Token]) -> Iterator[Piece]:
    segment = Piece(NOTHING, [])
    for token in tokens:
        contrasts = token.tag is Tag.THAN and segment.has_value and not segment.has(Tag.MORE, Tag.CHANGE)
        contrasts &= token.word != "than" and not token.word.startswith("as ")  # three times as much as
        infers = token.tag is Tag.GUESS and (not segment.tokens or " " in token.word or token.word == "because")
        parts = token.word in _PAUSES or token.tag in (Tag.BREAK, Tag.AND, Tag.NEXT, Tag.EXCEPT) or contrasts or infers
        if not parts:
            segment.tokens.append(token)
            continue
        if segment.tokens:
            yield segment
        elif segment.opener.tag in (Tag.BREAK, Tag.NEXT, Tag.GUESS) and token.tag in (Tag.MARK, Tag.AND, Tag.GUESS):
            continue
        segment = Piece(token, [])
    if segment.tokens:
        yield segment


def _starts_clause(current: Piece, segment: Piece, following: list[Piece]) -> bool:
    opener, first = segment.opener, segment.tokens[0]
    if not current.says_something:
        is_more_than_a_scene = current.has(Tag.QUANTIFIER, Tag.NOT, Tag.PART, Tag.UNKNOWN)
        breaks = opener.tag is Tag.BREAK and opener.word not in ("however", "meanwhile")
        return opener.word == ";" or (breaks and is_more_than_a_scene) or "own" in first.sense
    if _denies(first):
        return opener.word != ":" and (current.has_value or current.has(*PREDICATES))
    if opener.tag in (Tag.BREAK, Tag.NEXT, Tag.GUESS, Tag.THAN) or segment.has(Tag.GUESS):
        return True
    goes_on = any(piece.says_something for piece in (segment, *following))
    if (opener.tag is Tag.AND and goes_on) or _says_it_twice(current, segment):
        return True
    if opener.tag is Tag.AND and segment.is_likewise:
        return True
    if (first.is_a(Tag.PRONOUN, "it") and opener.word in ("and", ":")) or first.word.startswith("there "):
        return True
    if opener.word == ":" and current.has(Tag.VERB) and any(map(_has_a_verb, (segment, *following))):
        return True
    if current.has(Tag.MOST, Tag.ORDINAL) and _elaborates(current, segment):
        return True
    if opener.word in (",", ":") and any(map(_denies, current.tokens)) and segment.says_something:
        return True
    if opener.word == ":" and current.has(Tag.NUMBER) and (goes_on or first.tag is Tag.PREPOSITION):
        return True
    if current.has(Tag.QUANTIFIER, Tag.COUNT, Tag.NOT) and segment.has_value and segment.has(Tag.LABEL, Tag.VERB):
        return current.has(*PREDICATES) or (current.has(Tag.VERB) and segment.has(Tag.VERB))
    if current.has(Tag.CHANGE) and segment.has_value and first.word.endswith("ing"):
        return True  # it falls least, ending at 5
    if current.has_value and first.tag is Tag.BEATS and first.word.endswith(("s", "ed")):
        return True  # it starts at 5, overtakes B in May
    if current.has(Tag.MORE, Tag.BEATS) and segment.has(Tag.MEASURE):
        return segment.has_value
    return not segment.has(Tag.THAN, Tag.BEATS) and _clashes(current.mentions, segment.mentions)


def _has_a_verb(piece: Piece) -> bool:
    return any(token.tag is Tag.VERB and not token.word.endswith("ing") for token in piece.tokens)


def _elaborates(ranking: Piece, segment: Piece) -> bool:
    """Whether the numbers after a superlative are not the winning one: "A is last everywhere, between 62 and 130"."""
    is_a_range = any(token.is_a(Tag.NUMBER, RANGE, MOVE) for token in segment.tokens) and not ranking.has(Tag.CHANGE)
    return ranking.has(Tag.LABEL) and is_a_range


def _denies(token: Token) -> bool:
    return token.tag is Tag.NOT or token.is_a(Tag.QUANTIFIER, "none")


def _says_it_twice(current: Piece, segment: Piece) -> bool:
    return any(current.has(*tags) and segment.has(*tags) for tags in ([Tag.NUMBER], PREDICATES))


def _clashes(earlier: list[Mention], later: list[Mention]) -> bool:
    """Whether no one cell has all of these labels."""
    if any(m.is_two_way for m in later) and sum(mention.is_two_way for mention in (*earlier, *later)) > 2:
        return True
    return any(one.excludes(other) for one in earlier for other in later if len(one.keys) == len(other.keys) == 1)
