"""Joining tokens into phrases: a number with its unit, hedge and bound; a label with its list, stretch and cue.

Each step looks at one spot of a sentence, and says how many tokens it takes there and what replaces them.
"""

from figaudit.claims.linking import Linker
from figaudit.claims.phrases import idioms, lists, names, numbers
from figaudit.claims.phrases.spot import Spot, Step
from figaudit.claims.tokens import Token

# In order: what is a label is settled before what is a count, and numbers are whole before idioms look at them.
_STEPS: tuple[Step, ...] = (
    idioms.superlative,
    numbers.proportion,
    numbers.unit,
    numbers.grid_size,
    names.enumerated,
    names.coordinates,
    names.numbered,
    names.positioned,
    names.at_an_end,
    names.facets,
    names.titled,
    names.directed,
    numbers.hedged,
    numbers.count,
    numbers.pair,
    numbers.bounded,
    idioms.retagged,
    idioms.reworded,
    numbers.listed,
    numbers.attached,
    lists.stretch,
    lists.listed,
)


def phrases_of(text: str, offset: int, linker: Linker) -> list[Token]:
    tokens = linker.link(text, offset)
    for step in _STEPS:
        spot = Spot(tokens, linker)
        while spot.index < len(tokens):
            taken, replacement = step(spot) or (0, [])
            tokens[spot.index : spot.index + taken] = replacement
            spot.index += len(replacement) if taken else 1
    return lists.with_cues(tokens, linker.layout)
