"""Unknown words that stand where a name for some of the cells could: "the best *open* model", "on *maths*"."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from figaudit.claims.atoms import POSSESSIVE
from figaudit.claims.layout import Layout
from figaudit.claims.tokens import Token, at
from figaudit.claims.vocabulary import Tag

_NOUN_PHRASE = (Tag.UNKNOWN, Tag.NOUN, Tag.AXIS, Tag.FILLER, Tag.LABEL, Tag.ARTICLE, Tag.MEASURE, Tag.PART, Tag.SIDE)
_TAKE_A_HEAD = (Tag.QUANTIFIER, Tag.MOST, Tag.COUNT, Tag.OTHERS, Tag.ONLY, Tag.SIGN, Tag.MORE, Tag.PRONOUN)


def strays_in(tokens: Sequence[Token], layout: Layout) -> list[Token]:
    strays = []
    for phrase in _noun_phrases(tokens):
        unknown = [index for index in phrase if tokens[index].tag is Tag.UNKNOWN]
        is_governed = unknown and _is_governed(tokens, phrase, unknown)
        strays += [tokens[i] for i in unknown if _is_a_name(tokens, i) or not (is_governed or _has_a_role(tokens, i))]
    subsets = (i for i, token in enumerate(tokens) if token.word in ("among", "amongst"))
    return strays + [tokens[i] for i in subsets if _is_a_subset(tokens[i + 1 : i + 5], layout)]


def _is_a_name(tokens: Sequence[Token], index: int) -> bool:
    return tokens[index].sense == "name" and at(tokens, index + 1).word != "="


def _noun_phrases(tokens: Sequence[Token]) -> Iterator[list[int]]:
    runs = groupby(range(len(tokens)), key=lambda index: tokens[index].tag in _NOUN_PHRASE)
    return (list(run) for is_nominal, run in runs if is_nominal)


def _is_governed(tokens: Sequence[Token], phrase: list[int], unknown: list[int]) -> bool:
    """Whether the words only say what is counted or ranked: "5% of *clips*", "every *crop*", "the best *spot*"."""
    governor = at(tokens, phrase[0] - 1)
    governor = at(tokens, phrase[0] - 2) if governor.word == "of" else governor
    if governor.word in ("pair", "pairs"):
        return len(unknown) == 1
    later = [tokens[index] for index in phrase if unknown[0] < index <= unknown[0] + 2]
    is_the_head = len(unknown) == 1 and not any(t.tag is Tag.UNKNOWN or t.is_a(Tag.NOUN, "", "entity") for t in later)
    is_the_head &= not any(token.tag is Tag.AXIS for token in later)
    return governor.tag is Tag.NUMBER or (is_the_head and (governor.tag in _TAKE_A_HEAD or governor.word == POSSESSIVE))


def _has_a_role(tokens: Sequence[Token], index: int) -> bool:
    """Whether it is the noun or the verb of a label, which then says which cells are meant: "A *excels*"."""
    word, before, after = tokens[index].word, at(tokens, index - 1), at(tokens, index + 1)
    is_a_verb = before.tag in (Tag.LABEL, Tag.PRONOUN) and not before.mention.cue and word.endswith(("s", "ed"))
    is_a_verb |= before.is_a(Tag.VERB, "be") and word.endswith("ed")
    is_a_noun = before.tag in (Tag.LABEL, Tag.AXIS) and not after.is_noun and after.tag is not Tag.LABEL
    named = at(tokens, index + 1 + (after.word == "="))
    is_an_axis = named.is_a(Tag.LABEL, "number")  # at step 400, with T = 0.5
    return is_a_verb or is_a_noun or is_an_axis or (word.endswith("ing") and after.word == "from")


def _is_a_subset(following: Sequence[Token], layout: Layout) -> bool:
    """Whether "among ..." may leave out some of the rows or columns without naming them."""
    phrase = list(takewhile(lambda token: token.word != "," and token.tag is not Tag.VERB, following))
    sizes = [len(keys) for keys in layout.keys]
    if any(token.tag is Tag.FILLER for token in phrase) or any(
        token.tag is Tag.COUNT and token.numbers[0].value not in sizes for token in phrase
    ):
        return True
    return not any(t.tag in (Tag.LABEL, Tag.AXIS, Tag.QUANTIFIER, Tag.PART) or t.sense == "entity" for t in phrase)
