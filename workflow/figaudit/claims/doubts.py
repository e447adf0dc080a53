"""Why a claim that fails should still not be accused: some sign that its words were not wholly understood."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from figaudit.claims.algebra import Axis
from figaudit.claims.atoms import DASH
from figaudit.claims.context import Clause, Said
from figaudit.claims.layout import GRID_AXES
from figaudit.claims.tokens import NOTHING, Token
from figaudit.claims.vocabulary import Tag

# Left unexplained anywhere in a clause, these may narrow or shift a claim about many cells.
_QUALIFYING = (
    *(Tag.MOST, Tag.ORDINAL, Tag.MORE, Tag.BEATS, Tag.SAME, Tag.CHANGE, Tag.SIGN, Tag.SYMMETRY, Tag.BLANK, Tag.NEXT),
    *(Tag.THAN, Tag.BOUND, Tag.ONLY, Tag.POSITION, Tag.VEIL, Tag.GUESS, Tag.HEDGE, Tag.DRAWING, Tag.COUNT, Tag.NUMBER),
)
# Left unexplained beside a number, these may make it a difference or a threshold.
_SHIFTING = (Tag.MOST, Tag.MORE, Tag.BEATS, Tag.BOUND, Tag.THAN, Tag.CHANGE, Tag.ORDINAL, Tag.SYMMETRY, Tag.POSITION)
_BESIDE = 3  # tokens
_MANY = 3  # unknown nouns, from which a clause is more likely to be about something else

NO_QUANTITY = "it does not say which of the table's quantities it means"


def doubt_of(clause: Clause, said: Said, unused: Sequence[Token]) -> str | None:
    """`unused` are the clause's tokens that no rule explained."""
    if said.doubt or said.kind == "structure":
        return said.doubt
    context = clause.context
    if context.doubt and (clause.piece.is_elliptical or (said.kind == "value" and not clause.mentions)):
        return context.doubt
    named = (*clause.mentions, *clause.inherited)
    is_half_named = len({axis for mention in named for axis in mention.keys}) < clause.layout.labels_needed
    if context.doubt and said.kind == "value" and is_half_named:
        return context.doubt
    if clause.layout.mixed and not any(Axis.COLUMN in mention.keys and not mention.vague for mention in named):
        return NO_QUANTITY
    if not said.exact and _lacks_a_subject(clause):
        return "it takes its subject from the words before it"
    unexplained = _around_a_number(clause, said, unused) if said.exact else _around_a_claim(clause, said, unused)
    word = next(unexplained, None)
    return f'"{word.word}" may change what it means' if word else None


def _around_a_number(clause: Clause, said: Said, unused: Sequence[Token]) -> Iterator[Token]:
    number = said.used[0]
    after = takewhile(lambda token: token.word != ",", clause.after(number)[:_BESIDE])
    nearby = clause.tokens if len(number.numbers) == 2 else [*clause.before(number)[-_BESIDE:], *after]
    is_a_match = clause.layout.square and len(clause.mentions) == 2  # A beats B in 59% of games
    for token in (token for token in unused if token.tag is not Tag.BEATS or not is_a_match):
        is_reversed = token.is_a(Tag.PRONOUN, "reverse") and not clause.referents
        is_shifted = token in nearby and token.tag in _SHIFTING and not _is_a_preposition(clause, token)
        is_shifted |= token.word == "than" and number.tag is Tag.NUMBER and token.span > number.span
        if is_reversed or is_shifted or token.is_a(Tag.VEIL, "year"):
            yield token
    yield from _scoreline(clause, number)
    if len(clause.strays) >= _MANY:
        yield from clause.strays
    if min(map(len, clause.layout.keys[1:])) == 1:  # beside a lone series, an unknown subject may be another series
        yield from (token for token in clause.strays if token.sense == "name" or clause.beside(token, 1).is_noun)


def _scoreline(clause: Clause, number: Token) -> Iterator[Token]:
    """The link in a comparison's "5 against 3" or "two to one", where the number is a rival's or part of a ratio."""
    if number.tag is not Tag.NUMBER or not clause.has(Tag.MORE, Tag.BEATS):
        return
    link, following = clause.leading(number), clause.after(number)
    if link.word in ("to", "against") and not any(token.tag is Tag.LABEL for token in following):
        yield from [link] if any(token.tag is Tag.NUMBER for token in clause.before(link)[-2:]) else []
    if [token.word for token in following[:2]] == ["to", "one"]:
        yield following[0]


def _around_a_claim(clause: Clause, said: Said, unused: Sequence[Token]) -> Iterator[Token]:
    for token in unused:
        if (token.tag in _QUALIFYING and not _is_a_preposition(clause, token)) or _points_elsewhere(clause, token):
            yield token
    yield from (token for token in clause.strays if not _only_describes_a_label(clause, said, token))
    yield from (count for count in clause.all(Tag.COUNT, "") if _may_be_a_label(clause, count))
    if clause.layout.square:  # "model-model" pairs are some of the pairs, and the text does not say which
        kinds = clause.all(Tag.NOUN, "entity")
        yield from (kind for kind in kinds if clause.beside(kind, 1).word == DASH and clause.beside(kind, 2) in kinds)
    if clause.referents:
        yield from clause.all(Tag.ONLY, "")  # what it is the only one of hangs on the pronoun
    if not clause.excluded:
        yield from clause.piece.excepted[:1]
    opener = clause.piece.opener
    if opener.tag is Tag.GUESS or (opener.sense == "example" and clause.piece.is_elliptical):
        yield opener
    if not (clause.referents or clause.objects or clause.context.given):
        yield from clause.all(Tag.PRONOUN, "it", "former", "latter")


def _may_be_a_label(clause: Clause, count: Token) -> bool:
    """ "Four layers" may be four of the rows, or the row labelled 4."""
    noun = next((token for token in clause.after(count) if token.tag is not Tag.FILLER), NOTHING)
    is_counting = clause.leading(count).word in ("all", "the", "of") or noun.word.startswith(("row", "column"))
    if noun.axis not in GRID_AXES or noun.axis is None or is_counting:
        return False
    return f"{count.numbers[0].value:g}" in clause.layout.keys[noun.axis]


def _only_describes_a_label(clause: Clause, said: Said, stray: Token) -> bool:
    """Where every cell is named, "*adults aged* 65+" can pick no others."""
    is_before_a_label = any(token.tag is Tag.LABEL for token in clause.after(stray)[:2])
    is_named = len(clause.mentions) > 2 if said.kind in ("comparison", "difference") else clause.names_a_cell
    is_of_cells = said.kind in ("comparison", "difference") or any("own" in token.sense for token in clause.tokens)
    return is_before_a_label and is_named and is_of_cells and stray.tag is Tag.UNKNOWN


def _lacks_a_subject(clause: Clause) -> bool:
    """Whether a later clause of a sentence says something of many cells without naming whose: "..., then declines"."""
    piece, first = clause.piece, clause.tokens[0]
    if first.word == "none" and clause.beside(first, 1).tag is Tag.VERB and clause.context.recent:
        return True  # none of those just spoken of
    if not clause.context.carried and piece.opener.word != "then":
        is_whole = clause.has(Tag.COUNT, Tag.QUANTIFIER, Tag.PRONOUN) or clause.first(Tag.MEASURE, "accuracy")
        return bool(piece.opener.word) and not (clause.mentions or is_whole)
    if piece.places:
        own = [mention for mention in clause.mentions if mention.span.start >= clause.span.start]
        return not clause.names_a_cell or (piece.places[0] > 1 and len(own) > 1)
    is_named = any(not mention.cue for mention in clause.mentions)
    is_named |= bool(clause.referents) and clause.has(Tag.LABEL, Tag.COUNT)
    subjects = [mention for mention in clause.context.carried if not mention.cue]
    goes_on = piece.opener.word == "and" and len(subjects) == 1 and not (piece.is_elliptical or clause.has(Tag.CHANGE))
    is_named |= goes_on and clause.has(Tag.QUANTIFIER) and not clause.has(Tag.PRONOUN)
    return piece.opener.word == "then" or not (clause.names_a_cell or is_named)


def _is_a_preposition(clause: Clause, token: Token) -> bool:
    """ "Under zero-shot prompting", "over all tasks", "vs. B"."""
    if token.word not in ("under", "over", "within", "vs", "versus") or clause.beside(token, 1).tag is Tag.NUMBER:
        return False
    return clause.leading(token).tag is not Tag.NUMBER or clause.layout.square or token.word == "under"


def _points_elsewhere(clause: Clause, token: Token) -> bool:
    """Whether a word stands for something said before, which may have been misunderstood: "the others", "that is"."""
    if token.tag is Tag.OTHERS:
        return not (clause.layout.square and clause.mentions) and not clause.has(Tag.THAN, Tag.BEATS, Tag.MOST)
    if token.word in ("this", "that", "these", "those", "they", "them") and token.tag is not Tag.FILLER:
        return token is clause.tokens[0] or token.word in ("these", "those")
    if token.word == "it":
        return clause.has(Tag.QUANTIFIER) and clause.leading(token).tag in (Tag.PREPOSITION, Tag.SIDE, Tag.BEATS)
    return token.is_a(Tag.PRONOUN, "reverse") and not clause.referents and not clause.has(Tag.THAN)
