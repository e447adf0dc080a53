"""What one clause leaves for the next, and one sentence for the next: its subject, its scene, and its doubts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from figaudit.claims.algebra import Axis
from figaudit.claims.atoms import POSSESSIVE
from figaudit.claims.clauses import Piece, mentions_in
from figaudit.claims.context import Clause, Context
from figaudit.claims.layout import Layout
from figaudit.claims.senses import OPTIONAL, RATES
from figaudit.claims.tokens import RIVAL, Mention, Token, Written
from figaudit.claims.vocabulary import Tag

REMEMBERED = 5  # mentions kept from earlier clauses and sentences


def in_turn(pieces: Sequence[Piece], context: Context, layout: Layout) -> Iterator[Clause]:
    """Each clause of a sentence, in the context of those before it."""
    first_doubt, earlier = context.doubt, context.quoted
    quoted: list[Written] = []
    for piece in pieces:
        # A clause that was given the words of the one before is no longer a bare number after it.
        clause = Clause(piece, replace(context, doubt=first_doubt) if piece.is_completed else context, layout)
        yield clause
        named = [*mentions_in(piece.excepted), *reversed(_scene(piece)), *clause.referents]
        obscuring = next((token for token in piece.tokens if _obscures(token, piece)), None)
        quoted += _quoted(piece)
        context = replace(
            context.about(_subject(piece) or context.subject),
            quoted=_latest_numbers(earlier, quoted),
            carried=_latest([*named, *context.carried, *_rival(piece)]),
            topic=tuple(token for token in piece.tokens if token.tag is Tag.PART or _is_carried(token))
            or context.topic,
            doubt=f'it follows "{obscuring.word}"' if obscuring else context.doubt,
        )


def after_sentence(pieces: Sequence[Piece], context: Context) -> Context:
    said = [mention for piece in pieces for mention in reversed([*_rival(piece), *_scene(piece)])]
    panels = [mention for mention in context.recent if Axis.PANEL in mention.keys][:1]
    main = (piece for piece in pieces if piece.opener.tag is not Tag.EXCEPT)
    subject = next((_subject(piece) for piece in main if piece.has(Tag.LABEL, Tag.PRONOUN)), None)
    is_about_something_else = pieces and pieces[0].tokens[0].tag is Tag.UNKNOWN and not pieces[0].has(Tag.PRONOUN)
    return replace(
        context.about(subject or (None if is_about_something_else else context.subject)),
        recent=_latest([*said[: REMEMBERED - 1], *panels]) if said else context.recent,
        quoted=tuple(written for piece in pieces for written in _quoted(piece))[-REMEMBERED:],
        entries=0,
    )


def _latest_numbers(earlier: tuple[Written, ...], own: list[Written]) -> tuple[Written, ...]:
    """A sentence's own numbers, with as many of the sentence before as it takes to make two."""
    borrowed = earlier if not own else earlier[-1:] if len(own) == 1 else ()
    return (*borrowed, *own)[-REMEMBERED:]


def _quoted(piece: Piece) -> list[Written]:
    bracketed = [member.value for mention in piece.mentions for member in mention.each if member.value]
    return [*bracketed, *(written for token in piece.tokens if token.tag is Tag.NUMBER for written in token.numbers)]


def _is_carried(token: Token) -> bool:
    """After "the highest mean", the next number may be a mean as well."""
    return token.is_a(Tag.MEASURE, "mean", "median", *RATES)


def _obscures(token: Token, piece: Piece) -> bool:
    """Whether, after this word, a bare number may be something else than a cell's: a mean, a gain, a guess."""
    if token.tag in (Tag.CHANGE, Tag.MORE, Tag.BEATS):
        return piece.has(Tag.NUMBER)
    is_derived = token.tag is Tag.MEASURE and not (token.sense.endswith(OPTIONAL) or _is_carried(token))
    return is_derived or token.tag in (Tag.NOT, Tag.DRAWING) or token.is_a(Tag.VEIL, "") or token.sense == "modal"


def _scene(piece: Piece) -> list[Mention]:
    """The clause's mentions but for its rival, with those marked that open it: "In panel A, ..."."""
    opening = list(takewhile(lambda token: token.word != "," and token.tag is not Tag.VERB, piece.tokens))
    opens = piece.tokens[0].tag in (Tag.PREPOSITION, Tag.BOUND, Tag.SIDE) and len(opening) < len(piece.tokens)
    fronted = mentions_in(opening) if opens else []
    rivals = [rival.span for rival in _rival(piece)]
    return [replace(mention, fronted=mention in fronted) for mention in piece.mentions if mention.span not in rivals]


def _rival(piece: Piece) -> list[Mention]:
    """What the subject was compared with. The next clause goes on about the subject, and not about this."""
    for index, token in enumerate(piece.tokens):
        if token.tag in (Tag.THAN, Tag.BEATS) or token.word in ("above", "below"):
            return [replace(m, cue=RIVAL) for m in mentions_in(piece.tokens[index : index + 4])[:1] if not m.is_two_way]
    return []


def _subject(piece: Piece) -> Mention | None:
    """What a later "it" would stand for: the first label that no preposition or comparison governs."""
    for token in piece.tokens:
        if token.tag in (Tag.BEATS, Tag.THAN) or token.is_a(Tag.PRONOUN, "it", "its"):
            return None
        if token.tag is Tag.LABEL and token.mention.cue in ("", POSSESSIVE):
            return replace(token.mention, value=None)
    return None


def _latest(mentions: Sequence[Mention]) -> tuple[Mention, ...]:
    return tuple({mention.span: mention for mention in mentions}.values())[:REMEMBERED]
