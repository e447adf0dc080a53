"""What a heading, a parent item or a lead-in before a colon does to the words under it."""

from collections.abc import Sequence
from dataclasses import replace

from figaudit.claims.algebra import UNDER_A_HEADING, Axis
from figaudit.claims.clauses import PREDICATES, Piece, mentions_in, split_clauses
from figaudit.claims.context import Context
from figaudit.claims.ellipsis import completed
from figaudit.claims.layout import Layout
from figaudit.claims.tokens import NOTHING, Mention, Token
from figaudit.claims.vocabulary import Tag

LONGEST_LEAD = 10  # tokens before a colon that still make a title
LONGEST_TOPIC = 4  # tokens of a heading that may still confine what is under it to the diagonal, or keep it off

_QUANTITY_ENDINGS = ("bility", "ness", "tion", "ance", "ence", "cy", "ment", "age")
_OTHER_QUANTITIES = (Tag.CHANGE, Tag.VEIL, Tag.SYMMETRY, Tag.MORE, Tag.DRAWING)
_TELLING = (Tag.MOST, Tag.PART, Tag.MEASURE, Tag.DRAWING)


def under(heading: Sequence[Token], context: Context, layout: Layout) -> Context:
    """The context of whatever stands under these words."""
    topic = [token for token in heading if len(heading) <= LONGEST_TOPIC or token.tag is not Tag.PART]
    if not any(token.tag in _TELLING or "axis" in token.word for token in heading):
        topic = [token for token in context.topic if token.tag is Tag.MEASURE]
    odd = [t for t in heading if t.tag in _OTHER_QUANTITIES or t.is_a(Tag.MEASURE, "gap", "ratio", "spread")]
    odd = [token for token in odd if token.tag is not Tag.CHANGE or not layout.of_changes]
    return Context(
        given=(*_given_by(heading, layout), *context.given),
        topic=tuple(topic),
        doubt=f'{UNDER_A_HEADING} "{odd[0].word}"' if odd else context.doubt,
        foreign=next((token.word for token in heading if token.is_a(Tag.UNKNOWN, "name")), context.foreign),
    )


def _given_by(heading: Sequence[Token], layout: Layout) -> list[Mention]:
    """The labels that narrow what follows: not a whole axis, nor the two sides of "A against B"."""
    is_plain = not any(token.tag in (Tag.UNKNOWN, Tag.VERB, *PREDICATES) for token in heading)
    mentions = [mention for mention in mentions_in(heading) if is_plain or not mention.vague]

    def narrows(mention: Mention) -> bool:
        is_all = any(len(keys) == len(layout.keys[axis]) for axis, keys in mention.keys.items())
        return not is_all and (mention.is_two_way or not any(mention.excludes(other) for other in mentions))

    return [replace(m, value=None, fronted=is_plain or Axis.PANEL in m.keys) for m in mentions if narrows(m)]


def clauses_under(tokens: list[Token], context: Context, layout: Layout) -> tuple[list[Piece], Context]:
    """A sentence's clauses, and their context. Bare labels and numbers complete the phrase of their heading."""
    colon = next((index for index, token in enumerate(tokens[: LONGEST_LEAD + 1]) if token.word == ":"), 0)
    lead, rest = Piece(NOTHING, tokens[:colon]), tokens[colon + 1 :]
    inner, pieces = context, split_clauses(tokens)
    if colon and rest and _is_a_title(lead):
        subject = next((mention for mention in lead.mentions if not mention.cue), context.subject)
        inner = replace(
            under(lead.tokens, context, layout), recent=context.recent, subject=subject, place=context.place
        )
        own = split_clauses(rest)
        pieces = pieces if own and _completes(own[0], lead) else own
        if all(token.tag is Tag.UNKNOWN for token in lead.tokens) and own and not _names_a_cell(own[0], inner, layout):
            inner = replace(inner, doubt=f'"{lead.tokens[0].word}" is not one of the figure\'s labels')
    if (
        context.entries
        and _ranks_its_items(context.topic)
        and pieces
        and pieces[0].is_elliptical
        and pieces[0].mentions
    ):
        heading = [token for token in context.topic if token.tag is not Tag.LABEL and token.word != ":"]
        pieces[0].tokens = [*heading, replace(NOTHING, word=":"), *pieces[0].tokens]
        pieces[0].places = (context.place, context.place) if context.place else (1, context.entries)
    return completed(pieces), inner


def _names_a_cell(piece: Piece, context: Context, layout: Layout) -> bool:
    mentions = [*piece.mentions, *context.given]
    axes = {axis for mention in mentions for axis in mention.keys}
    return min(len(mentions), len(axes)) >= layout.labels_needed


def _is_a_title(lead: Piece) -> bool:
    """Whether the words before a colon only name a topic, and are no statement of their own."""
    if lead.has_value:
        return False
    most = next((index for index, token in enumerate(lead.tokens) if token.tag is Tag.MOST), None)
    if most is None:
        return len(lead.tokens) <= 2 or not lead.has(Tag.VERB, Tag.BEATS, Tag.COUNT)
    has_a_verb = lead.has(Tag.BEATS) or any(token.is_a(Tag.VERB, "be") for token in lead.tokens)
    return not has_a_verb and not mentions_in(lead.tokens[:most])


def _completes(first: Piece, lead: Piece) -> bool:
    """Whether the words after the colon need those before it: "English: 72.5", "Highest: A on T"."""
    if _ranks_its_items(lead.tokens):
        is_an_entry = first.has_value and not first.has(Tag.QUANTIFIER, Tag.COUNT, Tag.MEASURE, Tag.NOT, *PREDICATES)
        return first.is_elliptical or is_an_entry
    return not lead.has(Tag.QUANTIFIER, *PREDICATES) and (first.is_elliptical or not first.has(Tag.LABEL, Tag.VERB))


def _ranks_its_items(heading: Sequence[Token]) -> bool:
    """Whether a heading is a plain superlative, such as "Lowest values", with no principle of its own."""
    words = [token for token in heading if token.word != ":"]
    is_counted = any(token.tag is Tag.COUNT for token in words)
    if is_counted or (len(words) == 2 and words[1].word.endswith(_QUANTITY_ENDINGS)):
        words = [token for token in words if token is not words[-1] or token.tag is not Tag.UNKNOWN]
    has_a_principle = any(
        t.tag in (Tag.UNKNOWN, Tag.QUANTIFIER, Tag.AND, Tag.THAN) or t.word in ("per", "by") for t in words
    )
    return sum(token.tag is Tag.MOST for token in words) == 1 and not has_a_principle
