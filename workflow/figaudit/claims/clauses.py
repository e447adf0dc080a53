"""Splitting a sentence's tokens into clauses, each of which makes at most one claim besides its values."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from figaudit.claims.algebra import Axis, Span
from figaudit.claims.atoms import DASH
from figaudit.claims.tokens import NOTHING, Mention, Token, at, hull, label_token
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
    span: Span = Span(0, 0)
    is_completed: bool = False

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
    def is_elliptical(self) -> bool:
        """Whether it has only labels and numbers, and so leans on the clause before: "... and B on U (80)"."""
        is_active = any(token.word == "scores" for token in self.tokens) or (
            self.tokens[0].tag is Tag.UNKNOWN and not self.tokens[0].sense
        )
        return not (is_active or self.has(Tag.VERB, Tag.SIGN, Tag.MEASURE, Tag.QUANTIFIER, *PREDICATES))


def mentions_in(tokens: Sequence[Token]) -> list[Mention]:
    return [token.mention for token in tokens if token.tag is Tag.LABEL]


def split_clauses(tokens: Sequence[Token]) -> list[Piece]:
    main, asides = _without_asides(tokens)
    comma = next((i for i, token in enumerate(main[:6]) if token.word == ","), 0)
    if comma and main[0].tag is Tag.THAN:  # "Compared with B, A gains 5" is "A gains 5 compared with B"
        end = next(
            (i for i in range(comma + 1, len(main)) if main[i].tag is Tag.BREAK or main[i].word == ","), len(main)
        )
        main = [*main[comma + 1 : end], *main[:comma], *main[end:]]
    segments = list(_segments(main))
    pieces: list[Piece] = []
    for index, segment in enumerate(segments):
        verb = next(
            (i + 1 for i, token in enumerate(segment.tokens[:-1]) if token.tag is Tag.LABEL and segment.says_something),
            0,
        )
        if (
            segment.opener.tag is Tag.EXCEPT and pieces and verb and not pieces[-1].says_something
        ):  # "all but A exceed 5"
            pieces[-1].excepted += [segment.opener, *segment.tokens[:verb]]
            pieces[-1].tokens += segment.tokens[verb:]
        elif segment.opener.tag is Tag.EXCEPT and pieces:
            pieces[-1].excepted += [segment.opener, *segment.tokens]
            pieces += [segment] * segment.has_value
        elif segment.opener.tag is Tag.EXCEPT:
            pieces.append(Piece(NOTHING, [], [segment.opener, *segment.tokens]))
        elif pieces and not _starts_clause(pieces[-1], segment, segments[index + 1 : index + 2]):
            pieces[-1].tokens += [segment.opener, *segment.tokens]
        else:
            pieces.append(segment)
    pieces = [piece for piece in pieces if piece.tokens]
    for aside in asides:
        host = sum(piece.tokens[0].span.start < aside[0].span.start for piece in pieces)
        inner = split_clauses(aside)
        if aside[0].tag is Tag.EXCEPT and host:
            pieces[host - 1].excepted += aside
        elif inner:
            inner[0].opener = inner[0].opener if inner[0].opener.sense else replace(NOTHING, word="(")
            pieces[host:host] = inner
    for piece in pieces:
        piece.span = hull(min(piece.tokens, key=lambda t: t.span.start), max(piece.tokens, key=lambda t: t.span.end))
    return pieces


def _without_asides(tokens: Sequence[Token]) -> tuple[list[Token], list[list[Token]]]:
    """Brackets that hold a statement of their own are taken out; those of only labels or only numbers stay."""
    main: list[Token] = []
    asides = []
    for token in tokens:
        main.append(token)
        opening = (
            next((i for i in reversed(range(len(main))) if main[i].word == "("), None) if token.word == ")" else None
        )
        if opening is None:
            continue
        inside = Piece(NOTHING, main[opening + 1 : -1])
        if inside.has(Tag.BREAK, Tag.EXCEPT, Tag.VEIL, Tag.GUESS, *PREDICATES) or (
            inside.has(Tag.LABEL) and inside.has_value
        ):
            asides.append(inside.tokens)
            del main[opening:]
        else:
            main[opening:] = [
                replace(main[opening], word="["),
                *map(_bracketed, inside.tokens),
                replace(token, word="]"),
            ]
    return main, asides


def _bracketed(token: Token) -> Token:
    return replace(token, tag=Tag.FILLER, word="") if token.word in _PAUSES or token.tag is Tag.AND else token


def _segments(tokens: Sequence[Token]) -> Iterator[Piece]:
    segment = Piece(NOTHING, [])
    for token in tokens:
        contrasts = token.tag is Tag.THAN and segment.has_value and not segment.has(Tag.MORE, Tag.CHANGE)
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
    opener = segment.opener
    if not current.says_something:
        is_scene = not current.has(Tag.QUANTIFIER, Tag.NOT, Tag.PART, Tag.UNKNOWN) or opener.word in (
            "however",
            "meanwhile",
        )
        return opener.word == ";" or (opener.tag is Tag.BREAK and not is_scene) or "own" in segment.tokens[0].sense
    if segment.tokens[0].tag is Tag.NOT or segment.tokens[0].is_a(Tag.QUANTIFIER, "none"):
        return opener.word != ":" and (current.has_value or current.has(*PREDICATES))
    if (
        opener.word in (",", ":")
        and (current.has(Tag.NOT) or any(t.sense == "none" for t in current.tokens))
        and segment.says_something
    ):
        return True
    if opener.tag in (Tag.BREAK, Tag.NEXT, Tag.GUESS, Tag.THAN) or segment.has(Tag.GUESS):
        return True
    if (
        opener.word == ":"
        and current.has(Tag.NUMBER)
        and (any(p.has_value for p in following) or segment.says_something or segment.tokens[0].tag is Tag.PREPOSITION)
    ):
        return True
    if (current.has(Tag.NUMBER) and segment.has(Tag.NUMBER)) or (current.has(*PREDICATES) and segment.has(*PREDICATES)):
        return True
    if opener.tag is Tag.AND and any(piece.says_something for piece in (segment, *following)):
        return True
    if current.has(Tag.QUANTIFIER, Tag.COUNT, Tag.NOT) and segment.has_value and (segment.has(Tag.LABEL, Tag.VERB)):
        return current.has(Tag.VERB, *PREDICATES) and (current.has(*PREDICATES) or segment.has(Tag.VERB))
    if current.has(Tag.MORE, Tag.BEATS) and segment.has(Tag.MEASURE):
        return segment.has_value
    return not segment.has(Tag.THAN, Tag.BEATS) and _clashes(current.mentions, segment.mentions)


def _clashes(earlier: list[Mention], later: list[Mention]) -> bool:
    if sum(mention.is_two_way for mention in (*earlier, *later)) > 2 and any(m.is_two_way for m in later):
        return True
    single = [[(axis, m.keys[axis]) for m in side for axis in m.keys if len(m.keys) == 1] for side in (earlier, later)]
    return any(axis is same and not keys & others for axis, keys in single[0] for same, others in single[1])


def completed(pieces: list[Piece]) -> list[Piece]:
    """Give elliptical clauses the words that they leave out, and the clauses of a ranking their places."""
    done: list[Piece] = []
    for piece in pieces:
        model = next((earlier for earlier in reversed(done) if earlier.opener.word != "("), None)
        is_parallel = piece.opener.tag in (Tag.AND, Tag.NEXT) or piece.opener.word in (",", ";", "while", "but")
        is_parallel &= (
            piece.opener.word != "then"
            or not model
            or bool(model.places)
            or not model.has(Tag.MOST)
            or piece.tokens[0].tag is Tag.LABEL
        )
        follows = piece.opener.tag is Tag.NEXT and piece.opener.word != "then"
        if model and is_parallel and (piece.is_elliptical or follows) and (piece.mentions or piece.has_value):
            piece = _gapped(piece, model, done)
        done.append(piece)
    return done


def _gapped(piece: Piece, model: Piece, done: list[Piece]) -> Piece:
    if model.has(Tag.MOST) and piece.mentions:
        size = max(len(mention.each) for mention in piece.mentions)
        last = model.places[1] if model.places else max((len(m.each) for m in model.mentions), default=1)
        if piece.opener.tag is Tag.NEXT or (model.places and model.places[0] > 1):
            return replace(piece, tokens=_substituted(model, piece), places=(last + 1, last + size))
        if _is_plural(model):
            for earlier in done:
                earlier.places = (1, last + size) if earlier is model or earlier.places == (1, last) else earlier.places
            return replace(piece, tokens=_substituted(model, piece), places=(1, last + size))
        return (
            replace(piece, tokens=_substituted(model, piece))
            if len(piece.mentions) > 1 and not model.has_value
            else piece
        )
    numbers = [(i, token) for i, token in enumerate(model.tokens) if token.tag is Tag.NUMBER]
    own = [token for token in piece.tokens if token.tag is Tag.NUMBER]
    if (
        len(numbers) != 1
        or len(own) != 1
        or not piece.mentions
        or own[0].numbers[0].unit not in ("", numbers[0][1].numbers[0].unit)
    ):
        return piece
    is_special = model.has(Tag.MEASURE, Tag.MORE, Tag.BEATS, Tag.CHANGE, Tag.NOT) or numbers[0][1].sense
    same_shape = len(own[0].numbers) == len(numbers[0][1].numbers)
    return replace(piece, tokens=_substituted(model, piece), is_completed=True) if is_special and same_shape else piece


def _is_plural(piece: Piece) -> bool:
    start = next(i for i, token in enumerate(piece.tokens) if token.tag is Tag.MOST)
    nouns = [token for token in piece.tokens[start + 1 : start + 4] if token.is_noun]
    is_counted = Tag.COUNT in (at(piece.tokens, start - 1).tag, at(piece.tokens, start + 1).tag)
    is_subject = not mentions_in(piece.tokens[:start]) or is_counted
    return piece.places is not None or is_counted or (is_subject and any(noun.word.endswith("s") for noun in nouns[:2]))


def _substituted(model: Piece, piece: Piece) -> list[Token]:
    """The model's words, with the piece's labels and number in place of their counterparts."""
    tokens = [_bare(token) for token in model.tokens]
    open_slots = [i for i, token in enumerate(tokens) if token.tag is Tag.LABEL]
    added = []
    for token in reversed(piece.tokens):
        if token.tag is Tag.LABEL:
            alike = [i for i in reversed(open_slots) if _axes(tokens[i]) & _axes(token)]
            slot = next((i for i in alike if tokens[i].mention.cue == token.mention.cue), next(iter(alike), None))
            if slot is not None:
                old = tokens[slot].mention
                tokens[slot] = label_token(replace(token.mention, cue=old.cue, side=token.mention.side or old.side))
                open_slots.remove(slot)
                continue
        if token.tag in (Tag.LABEL, Tag.VEIL, Tag.GUESS, Tag.UNKNOWN):
            added.append(token)
    own = [token for token in piece.tokens if token.tag is Tag.NUMBER]
    slot = next((i for i, token in enumerate(tokens) if token.tag is Tag.NUMBER), None)
    if slot is not None and own:
        unit = tokens[slot].numbers[0].unit
        numbers = tuple(replace(number, unit=number.unit or unit) for number in own[0].numbers)
        tokens[slot] = replace(
            own[0], sense=own[0].sense or tokens[slot].sense * (len(tokens[slot].numbers) == 1), numbers=numbers
        )
        own = own[1:]
    else:
        slot = None
    kept = [token for i, token in enumerate(tokens) if token.tag is not Tag.NUMBER or i == slot]
    return [*kept, *reversed(added), *own]


def _axes(token: Token) -> set[Axis]:
    return set(token.mention.keys)


def _bare(token: Token) -> Token:
    if token.tag is not Tag.LABEL:
        return token
    members = tuple(replace(member, value=None) for member in token.mention.members)
    return replace(token, mention=replace(token.mention, value=None, members=members))
