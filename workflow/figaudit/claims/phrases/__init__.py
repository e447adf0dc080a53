"""Joining tokens into phrases: a number with its unit, hedge and bound; a label with its list, stretch and cue.

Each step looks at one spot of a sentence, and says how many tokens it takes there and what replaces them.
"""

from figaudit.claims.linking import Linker
from figaudit.claims.phrases import idioms, lists, names, numbers
from figaudit.claims.phrases.spot import Spot, Step
from figaudit.claims.tokens import Token
from figaudit.claims.vocabulary import Tag

_NUMBERS = (Tag.NUMBER, Tag.COUNT)
_LABELS = (Tag.LABEL,)
_ANY = tuple(Tag)

# The steps, with the tags that they can start at. What is a label is settled before what is a count, and numbers
# are whole before idioms look at them.
_STEPS: tuple[tuple[Step, tuple[Tag, ...]], ...] = (
    (idioms.superlative, (Tag.QUANTIFIER, Tag.MOST)),
    (numbers.proportion, (Tag.NUMBER, Tag.BOUND)),
    (numbers.unit, (Tag.NUMBER, Tag.UNIT, Tag.NOUN)),
    (numbers.grid_size, _NUMBERS),
    (names.enumerated, _NUMBERS),
    (names.coordinates, (Tag.COUNT, Tag.MARK)),
    (names.numbered, _NUMBERS),
    (names.positioned, (Tag.POSITION, Tag.ORDINAL, Tag.MARK, Tag.AXIS, Tag.MOST, Tag.MORE)),
    (names.along_an_edge, (Tag.FILLER,)),
    (names.at_an_end, (Tag.MOST, Tag.POSITION)),
    (names.placed_at_an_end, (Tag.VERB,)),
    (names.outcome, (Tag.MEASURE,)),
    (names.facets, _LABELS),
    (names.titled, _LABELS),
    (names.directed, _LABELS),
    (numbers.hedged, (Tag.HEDGE, Tag.ONLY, Tag.NOUN)),
    (numbers.count, _NUMBERS),
    (numbers.pair, _NUMBERS),
    (numbers.bounded, (*_NUMBERS, Tag.BOUND, Tag.MORE, Tag.BEATS, Tag.MOST)),
    (idioms.retagged, _ANY),
    (idioms.reworded, (Tag.NUMBER, Tag.CHANGE, Tag.LABEL, Tag.MOST, Tag.MORE, Tag.UNKNOWN, Tag.FILLER)),
    (names.titled, _LABELS),  # again, for the words that idioms have made the end of a pair
    (numbers.listed, _NUMBERS),
    (numbers.attached, _LABELS),
    (lists.stretch, (Tag.LABEL, Tag.BOUND, Tag.VEIL, Tag.BREAK, Tag.PREPOSITION)),
    (lists.listed, _LABELS),
)


def phrases_of(text: str, offset: int, linker: Linker) -> list[Token]:
    tokens = linker.link(text, offset)
    spot = Spot(tokens, linker)
    for step, tags in _STEPS:
        index = 0
        while index < len(tokens):
            spot.index = index
            if tokens[index].tag in tags and (rewrite := step(spot)):
                taken, replacement = rewrite
                tokens[index : index + taken] = replacement
                index += len(replacement)
            else:
                index += 1
    return lists.with_cues(tokens, linker.layout)
