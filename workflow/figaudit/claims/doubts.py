"""Why a claim that fails should still not be accused: some sign that its words were not wholly understood."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from figaudit.claims.algebra import Axis, cells_of
from figaudit.claims.atoms import DASH
from figaudit.claims.context import Clause, Said
from figaudit.claims.layout import GRID_AXES, Layout
from figaudit.claims.tokens import BOUNDS, NOTHING, Mention, Token
from figaudit.claims.vocabulary import Tag

# Left unexplained anywhere in a clause, these may narrow or shift a claim about many cells.
_QUALIFYING = (
    *(Tag.MOST, Tag.ORDINAL, Tag.MORE, Tag.BEATS, Tag.SAME, Tag.CHANGE, Tag.SIGN, Tag.SYMMETRY, Tag.BLANK, Tag.NEXT),
    *(Tag.THAN, Tag.BOUND, Tag.ONLY, Tag.POSITION, Tag.VEIL, Tag.GUESS, Tag.HEDGE, Tag.DRAWING, Tag.COUNT, Tag.NUMBER),
)
# Left unexplained beside a number, these may make it a difference or a threshold.
_SHIFTING = (Tag.MOST, Tag.MORE, Tag.BEATS, Tag.BOUND, Tag.THAN, Tag.CHANGE, Tag.ORDINAL, Tag.SYMMETRY, Tag.POSITION)
# These pick a line by its relation to another.
_RELATIVE = ("later", "earlier", "before", "after", "previous", "following", "next", "without", "non")
_BESIDE = 3  # tokens
_MANY = 3  # unknown nouns, from which a clause is more likely to be about something else

PICKS_A_ROW = "one of its quantities may only say which row is meant"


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
    if clause.layout.mixed and not _names_its_quantity(said, named, clause.layout):
        return "it does not say which of the table's quantities it means"
    if clause.layout.mixed and _has_a_condition(clause, named):
        return PICKS_A_ROW
    if not said.exact and _lacks_a_subject(clause):
        return "it takes its subject from the words before it"
    unexplained = _around_a_number(clause, said, unused) if said.exact else _around_a_claim(clause, said, unused)
    word = next(unexplained, None)
    return f'"{word.word}" may change what it means' if word else None


def _names_its_quantity(said: Said, named: Sequence[Mention], layout: Layout) -> bool:
    """Unlike quantities cannot be ranked together, though "on every metric" compares each by itself."""
    if said.kind == "comparison" and any(token.is_a(Tag.QUANTIFIER, "all") for token in said.used):
        return len({layout.lower_is_better([key]).is_a_cost for key in layout.keys[Axis.COLUMN]}) == 1
    columns = ({cell.column for cell in cells_of(reading.claim)} for reading in said.readings)
    is_in_one_column = said.kind not in ("extreme", "rank") or any(len(own) == 1 for own in columns)
    return is_in_one_column and any(Axis.COLUMN in mention.keys and not mention.vague for mention in named)


def _has_a_condition(clause: Clause, named: Sequence[Mention]) -> bool:
    """In a table of records, "the one with 5 wins has 7 draws" picks its row by one column and speaks of another."""
    columns = {mention.keys[Axis.COLUMN] for mention in clause.mentions if Axis.COLUMN in mention.keys}
    has_a_row = any(Axis.ROW in mention.keys for mention in named)
    numbers = len(clause.all(Tag.NUMBER))
    return len(columns) > max(1, numbers) or (numbers > 1 and not has_a_row)


def _around_a_number(clause: Clause, said: Said, unused: Sequence[Token]) -> Iterator[Token]:
    number = said.used[0]
    after = takewhile(lambda token: token.word != ",", clause.after(number)[:_BESIDE])
    nearby = clause.tokens if len(number.numbers) == 2 else [*clause.before(number)[-_BESIDE:], *after]
    is_a_match = clause.layout.square and len(clause.mentions) == 2  # A beats B in 59% of games
    for token in (token for token in unused if token.tag is not Tag.BEATS or not is_a_match):
        is_reversed = token.is_a(Tag.PRONOUN, "reverse") and not clause.referents
        is_shifted = token in nearby and token.tag in _SHIFTING and not _is_a_preposition(clause, token)
        is_shifted &= token.tag is not Tag.CHANGE or clause.leading(number).word not in ("to", "at")
        is_shifted |= token.word == "than" and number.tag is Tag.NUMBER and token.span > number.span
        is_elsewhere = token.word in _RELATIVE and (token.word == "non" or not clause.names_a_cell)
        if is_reversed or is_shifted or is_elsewhere or token.is_a(Tag.VEIL, "year"):
            yield token
    yield from _scoreline(clause, number)
    if not clause.names_a_cell:  # "these two make up 89%"
        yield from (token for token in clause.before(number) if token.word in ("these", "those"))
    if len(clause.strays) >= _MANY:
        yield from clause.strays
    if min(map(len, clause.layout.keys[1:])) == 1:  # beside a lone series, an unknown subject may be another series
        yield from (token for token in clause.strays if token.sense == "name" or clause.beside(token, 1).is_noun)


def _scoreline(clause: Clause, number: Token) -> Iterator[Token]:
    """The link in a comparison's "5 against 3" or "two to one", where the number is a rival's or part of a ratio."""
    if number.tag is not Tag.NUMBER:
        return
    link, following = clause.leading(number), clause.after(number)
    if link.word != "against" and not clause.has(Tag.MORE, Tag.BEATS):
        return
    if link.word in ("to", "against") and not any(token.tag is Tag.LABEL for token in following):
        yield from [link] if any(token.tag is Tag.NUMBER for token in clause.before(link)[-2:]) else []
    if [token.word for token in following[:2]] == ["to", "one"]:
        yield following[0]


def _around_a_claim(clause: Clause, said: Said, unused: Sequence[Token]) -> Iterator[Token]:
    is_pinned = _is_between_two_named_cells(clause, said)
    for token in unused:
        if is_pinned and token.is_a(Tag.VEIL, "narrows") and token.word not in ("without", "non"):
            continue
        if (token.tag in _QUALIFYING and not _is_a_preposition(clause, token)) or _points_elsewhere(clause, token):
            yield token
    if not is_pinned:
        yield from (t for t in clause.strays if t in unused and not _only_describes_a_label(clause, said, t))
    yield from (count for count in clause.all(Tag.COUNT, "") if _may_be_a_label(clause, count))
    if clause.layout.square:  # "model-model" pairs are some of the pairs, and the text does not say which
        kinds = clause.all(Tag.NOUN, "entity")
        yield from (kind for kind in kinds if clause.beside(kind, 1).word == DASH and clause.beside(kind, 2) in kinds)
    yield from _restrictions(clause)
    if said.kind == "difference" and clause.first(Tag.QUANTIFIER, "none"):  # "none moves by as much as 1" is no limit
        yield from clause.all(Tag.NUMBER, "up to")
    if not (clause.context.recent or clause.inherited):
        yield from (token for token in clause.all(Tag.PRONOUN, "there") if " " in token.word)  # "that column"
    if not clause.layout.has_an_axis_of(2) and not any(mention.is_list for mention in clause.mentions):
        yield from (token for token in clause.all(Tag.QUANTIFIER) if token.word == "both")
    if clause.referents:
        yield from clause.all(Tag.ONLY, "")  # what it is the only one of hangs on the pronoun
    if not clause.excluded:
        yield from clause.piece.excepted[:1]
    opener = clause.piece.opener
    if opener.tag in (Tag.GUESS, Tag.EXCEPT) or (opener.sense == "example" and clause.piece.is_elliptical):
        yield opener
    if not (clause.referents or clause.objects or clause.context.given or clause.layout.is_one_series):
        yield from clause.all(Tag.PRONOUN, "it", "former", "latter")


def _restrictions(clause: Clause) -> Iterator[Token]:
    """In "every value *below 0.5* involves A", the bound picks the cells and is not said of them."""
    quantifier, verb = clause.first(Tag.QUANTIFIER, "all", "most"), clause.first(Tag.VERB)
    if quantifier and verb and quantifier in clause.before(verb):
        subject = [token for token in clause.after(quantifier) if token in clause.before(verb)]
        yield from (token for token in subject if token.tag is Tag.SIGN or token.is_a(Tag.NUMBER, *BOUNDS))


def _is_between_two_named_cells(clause: Clause, said: Said) -> bool:
    """No word can narrow such a claim."""
    is_named = len(clause.mentions) > clause.layout.labels_needed and said.kind in ("comparison", "difference")
    return is_named and len(set(cells_of(said.readings[0].claim))) == 2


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
    is_named |= first.word == "the" and all(map(clause.has, (Tag.MOST, Tag.VERB, Tag.LABEL)))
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
        is_of_the_whole = clause.first(Tag.MEASURE, "accuracy") is not None
        is_a_margin = clause.has(Tag.THAN) and clause.beside(token, 1).is_a(Tag.VERB, "be")
        is_of_a_number = clause.has(Tag.NUMBER) and not clause.has(Tag.MOST)
        sums_up = token.word in ("this", "that") and is_of_a_number and (is_of_the_whole or is_a_margin)
        return (token is clause.tokens[0] and not sums_up) or token.word in ("these", "those")
    if token.word == "it":
        return clause.has(Tag.QUANTIFIER) and clause.leading(token).tag in (Tag.PREPOSITION, Tag.SIDE, Tag.BEATS)
    return token.is_a(Tag.PRONOUN, "reverse") and not clause.referents and not clause.has(Tag.THAN)
