"""Giving a clause the words that it leaves out: "A beats B by 5 on T, *and by 3 on U*"."""

from collections.abc import Sequence
from dataclasses import replace

from figaudit.claims.clauses import Piece, mentions_in
from figaudit.claims.tokens import Token, at, label_token
from figaudit.claims.vocabulary import Tag


def completed(pieces: Sequence[Piece]) -> list[Piece]:
    """The clauses, each modelled on the one before where it needs to be; those of a ranking get their places."""
    done: list[Piece] = []
    for piece in pieces:
        model = next((earlier for earlier in reversed(done) if earlier.opener.word != "("), None)
        if model is None or not _is_parallel(piece):
            done.append(piece)
        elif piece.is_likewise:
            done.append(replace(piece, tokens=_modelled(piece, model), is_completed=True))
        elif model.has(Tag.MOST):
            done.append(_in_a_ranking(piece, model, done))
        elif _repeats_a_number(piece, model):
            done.append(replace(piece, tokens=_modelled(piece, model), is_completed=True))
        else:
            done.append(piece)
    return done


def _is_parallel(piece: Piece) -> bool:
    opener = piece.opener
    if opener.tag is Tag.NEXT:
        is_next = opener.word != "then" or (piece.is_elliptical and piece.tokens[0].tag is Tag.LABEL)
        return is_next and bool(piece.mentions)
    is_joined = opener.tag is Tag.AND or opener.word in (",", ";", "while", "but")
    return is_joined and piece.is_elliptical and bool(piece.mentions)


def _in_a_ranking(piece: Piece, model: Piece, done: Sequence[Piece]) -> Piece:
    size = max(len(mention.each) for mention in piece.mentions)
    last = model.places[1] if model.places else max((len(mention.each) for mention in model.mentions), default=1)
    modelled = replace(piece, tokens=_modelled(piece, model))
    if piece.opener.tag is Tag.NEXT or (model.places and model.places[0] > 1):
        return replace(modelled, places=(last + 1, last + size))
    if _is_plural(model):  # "the lowest are A, B and C": each is among the lowest three
        for earlier in done:
            if earlier is model or earlier.places == (1, last):
                earlier.places = (1, last + size)
        return replace(modelled, places=(1, last + size))
    # "A is best on T and B on U" is two contests; "A is best at 90, B at 80" is one.
    return modelled if len(piece.mentions) > 1 and not model.has_value else piece


def _is_plural(piece: Piece) -> bool:
    tokens = piece.tokens
    most = next(index for index, token in enumerate(tokens) if token.tag is Tag.MOST)
    if piece.places or Tag.COUNT in (at(tokens, most - 1).tag, at(tokens, most + 1).tag):
        return True
    nouns = [token for token in tokens[most + 1 : most + 4] if token.is_noun]
    return not mentions_in(tokens[:most]) and any(noun.word.endswith("s") for noun in nouns[:2])


def _repeats_a_number(piece: Piece, model: Piece) -> bool:
    """Whether the model's one number is more than a cell's value, and the piece has one like it."""
    own, theirs = (_numbers(each.tokens) for each in (piece, model))
    if len(own) != 1 or len(theirs) != 1 or len(own[0].numbers) != len(theirs[0].numbers):
        return False
    is_more = bool(theirs[0].sense) or model.has(Tag.MEASURE, Tag.MORE, Tag.BEATS, Tag.CHANGE, Tag.NOT)
    return is_more and own[0].numbers[0].unit in ("", theirs[0].numbers[0].unit)


def _numbers(tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if token.tag is Tag.NUMBER]


def _modelled(piece: Piece, model: Piece) -> list[Token]:
    """The model's words, with the piece's labels and number in place of their counterparts."""
    swaps: dict[Token, Token] = {}
    for token in reversed([token for token in piece.tokens if token.tag is Tag.LABEL]):
        alike = [
            t for t in reversed(model.tokens) if t not in swaps and t.mention.keys.keys() & token.mention.keys.keys()
        ]
        if old := next((t for t in alike if t.mention.cue == token.mention.cue), next(iter(alike), None)):
            swaps[old] = token
    swaps |= dict(zip(_numbers(model.tokens)[:1], _numbers(piece.tokens), strict=False))
    kept = [token for token in model.tokens if token in swaps or token.tag is not Tag.NUMBER]
    telling = (Tag.LABEL, Tag.NUMBER, Tag.VEIL, Tag.GUESS, Tag.UNKNOWN)
    added = [token for token in piece.tokens if token.tag in telling and token not in swaps.values()]
    return [
        *(_in_place_of(token, swaps[token]) if token in swaps else _without_values(token) for token in kept),
        *added,
    ]


def _in_place_of(old: Token, new: Token) -> Token:
    if new.tag is Tag.LABEL:
        return label_token(replace(new.mention, cue=old.mention.cue, side=new.mention.side or old.mention.side))
    numbers = tuple(replace(number, unit=number.unit or old.numbers[0].unit) for number in new.numbers)
    return replace(new, sense=new.sense or (old.sense if len(old.numbers) == 1 else ""), numbers=numbers)


def _without_values(token: Token) -> Token:
    if token.tag is not Tag.LABEL:
        return token
    members = tuple(replace(member, value=None) for member in token.mention.members)
    return replace(token, mention=replace(token.mention, value=None, members=members))
