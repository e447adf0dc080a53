"""Words that, beside certain others, do not have their usual force."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from figaudit.claims.atoms import POSSESSIVE
from figaudit.claims.phrases.numbers import multiple_of
from figaudit.claims.phrases.spot import Rewrite, Spot
from figaudit.claims.tokens import BOUNDS, TARGET, Written
from figaudit.claims.vocabulary import Tag

STEM = 5  # letters that an adjective shares with its noun

_ADJECTIVES = ("ly", "ed", "ive", "ous", "ic", "al", "ble", "ful", "ant", "ent")
_BEFORE_A_SUPERLATIVE = ("the", "its", "second", "third", "two", "three", "four", "five", "is", "are", "was", "were")
_ENDS = (Tag.MARK, Tag.PREPOSITION, Tag.WHOLE, Tag.BREAK)
_VERBS = (Tag.VERB, Tag.BEATS, Tag.CHANGE)

# Words, what must hold around them, and what they then are. The comment is an example.
_IDIOMS: tuple[tuple[str, Callable[[Spot], bool], Tag, str], ...] = (
    # every year but 2021
    ("but", lambda s: _is_quantified(s) and s.ahead().tag in (Tag.LABEL, Tag.COUNT), Tag.EXCEPT, ""),
    # The exception is T, where B wins
    ("the exception is|the only exception is", lambda s: s.index == 0, Tag.PREPOSITION, ""),
    # A leads B by 5
    (
        "lead|leads|led|leading|dominates",
        lambda s: s[1].tag is Tag.LABEL and s[2].tag is Tag.PREPOSITION,
        Tag.BEATS,
        "good",
    ),
    # A wins on T
    ("wins|won|win", lambda s: not s.layout.square and s[1].word in ("on", "at", "in"), Tag.MOST, "good"),
    # A wins five of the six
    ("wins|won|takes", lambda s: not s.layout.square and _counts_contests(s), Tag.MOST, "good"),
    # more closely tied to B
    ("tied", lambda s: s[-1].tag in (Tag.MORE, Tag.MOST, Tag.FILLER) and s[1].word == "to", Tag.VERB, ""),
    # top-p, top-k
    ("top", lambda s: s[1].word in ("p", "k", "n"), Tag.FILLER, ""),
    # A is last on T
    ("last", lambda s: s.ahead().tag in _ENDS and s.ahead().word != "of", Tag.MOST, "bad"),
    # it first exceeds 5 in 2020
    ("first", lambda s: s.ahead().tag in _VERBS or s.ahead().is_a(Tag.NUMBER, *BOUNDS), Tag.ONLY, "first"),
    # it gets 70 of the cats right
    ("right", lambda s: s.layout.confusion and s[-1].word != "the" and s[1].tag in _ENDS, Tag.PART, "correct"),
    # without retrieval: the opposite of the label that follows
    ("without", lambda s: _is_at_label(s) and not s.layout.of_changes, Tag.VEIL, ""),
    # without retrieval, in a figure of what each removal changes
    ("without", lambda s: _is_at_label(s), Tag.PREPOSITION, ""),
    # in all, 268 are right
    ("all", lambda s: s[-1].word == "in" and s[1].word in (",", "", ")") and not s.has(Tag.COUNT), Tag.MEASURE, "sum"),
    # since only errors count
    ("since", lambda s: s.ahead().sense not in ("number", "year"), Tag.BREAK, ""),
    # ..., where B wins
    ("where", lambda s: s[-1].word == ",", Tag.BREAK, ""),
    # ..., as every cell is low
    ("as", lambda s: s[-1].word == "," and s.ahead().tag in (Tag.QUANTIFIER, Tag.PRONOUN, Tag.PART), Tag.BREAK, ""),
    # no change at all
    ("all", lambda s: s[-1].word == "at" and s[1].tag in _ENDS, Tag.FILLER, ""),
    # both the highest and the lowest
    ("both", lambda s: s.ahead().tag is Tag.MOST, Tag.FILLER, ""),
    # only manages 0.58
    ("only", lambda s: s[-1].word != "the" and s.ahead().tag in _VERBS and _is_at_number(s), Tag.FILLER, ""),
    # with only 2 shots
    ("only", lambda s: s[-1].tag is Tag.PREPOSITION and s.ahead().is_a(Tag.LABEL, "number"), Tag.FILLER, ""),
    # down the rows
    ("up|down", lambda s: s[1].word == "the" and s[2].tag is Tag.AXIS, Tag.FILLER, ""),
    # it's last
    ("'s", lambda s: s[-1].word in ("it", "that", "there", "here", "what"), Tag.VERB, "be"),
    # it is 1 of the tasks
    ("1", lambda s: s[1].word == "of" and s[2].word == "the" and s[-1].is_a(Tag.VERB, "be"), Tag.FILLER, ""),
    # the shares add to 100
    ("add|adds", lambda s: s[1].word == "to" and s[2].tag is Tag.NUMBER, Tag.MEASURE, "sum"),
    # both have the same four rows
    ("the same", lambda s: s[1].tag in (Tag.COUNT, Tag.DRAWING), Tag.ARTICLE, ""),
    # 40% remains
    ("remain|remains|remained", lambda s: s[-1].tag is Tag.NUMBER and s[1].tag in _ENDS, Tag.VERB, ""),
    # no two models
    ("two", lambda s: s[-1].word in ("no", "any", "between"), Tag.FILLER, ""),
    ("one", lambda s: s[-1].word == "any", Tag.FILLER, ""),
    # a mere 0.3
    ("a|an", lambda s: s[1].tag is Tag.FILLER and s[2].tag is Tag.NUMBER, Tag.FILLER, ""),
    # slightly above B
    ("slightly above|just above|barely above|a little above", lambda s: True, Tag.BOUND, "above"),
    ("slightly below|just below|a little below|just short of", lambda s: True, Tag.BOUND, "below"),
    # it keeps rising
    ("keep|keeps|kept", lambda s: s[1].tag is Tag.CHANGE, Tag.PACE, "steady"),
    # A is ahead on T
    ("ahead|in front", lambda s: s[1].word in ("on", "in", "at", "for", ""), Tag.MOST, "good"),
    # A wins 60% versus B
    ("vs|versus", lambda s: s[-1].tag is Tag.NUMBER and _is_at_an_opponent(s), Tag.SIDE, TARGET),
    # A wins four of its matchups
    ("wins|won|win", lambda s: s.layout.of_matches and s[1].tag in (Tag.COUNT, Tag.QUANTIFIER), Tag.BEATS, "good"),
    # A and B both score 5
    ("both|each", lambda s: _sums_up_a_list(s) and (s[1].word == "score" or not s.ahead().is_noun), Tag.FILLER, ""),
    # A and B score 5 each
    ("each", lambda s: s[-1].tag is Tag.NUMBER and s[1].tag in _ENDS, Tag.FILLER, ""),
    # everywhere outside T
    ("outside", lambda s: _is_at_label(s), Tag.EXCEPT, ""),
    # After A, B is the best
    ("after|behind", lambda s: _is_at_label(s) and s.has(Tag.MOST) and _names_the_winner(s), Tag.EXCEPT, ""),
    # from 7B upward
    ("upward|upwards", lambda s: s[-1].tag is Tag.LABEL or s[-2].tag is Tag.LABEL, Tag.BOUND, "or more"),
    # the largest loss, where it is not the loss that is drawn
    ("loss|losses", lambda s: s[0].tag is Tag.UNKNOWN and s[-1].tag is Tag.MOST, Tag.CHANGE, "low"),
    # No, every cell is filled
    ("no", lambda s: s[1].word == ",", Tag.FILLER, ""),
    # five cells are negative in total
    ("total|all", lambda s: s[-1].word == "in" and s[1].tag in _ENDS and s.has(Tag.COUNT), Tag.FILLER, ""),
    # two of its matches
    ("matches", lambda s: s[-1].tag in (Tag.PRONOUN, Tag.COUNT, Tag.QUANTIFIER) and s[-1].word != "it", Tag.NOUN, ""),
    # class A is right 33% of the time
    ("right", lambda s: s.layout.confusion and s[-1].is_a(Tag.VERB, "be"), Tag.PART, "correct"),
    # it then peaks in May
    ("then", lambda s: s[-1].tag in (Tag.LABEL, Tag.PRONOUN) and s.has(Tag.MOST, Tag.NUMBER), Tag.FILLER, ""),
    # December marks the low
    ("low", lambda s: s[-1].word in ("the", "its") and s[1].tag in _ENDS, Tag.MOST, "low"),
    # higher than those of B
    ("those", lambda s: s[-1].tag in (Tag.THAN, Tag.BOUND, Tag.BEATS), Tag.FILLER, ""),
    # three times as much as B
    ("as much as|as many as|as high as|as large as", lambda s: s[0].tag is Tag.BOUND, Tag.THAN, ""),
)
_BY_WORD: dict[str, list[tuple[Callable[[Spot], bool], Tag, str]]] = {}
for _words, _holds, _tag, _sense in _IDIOMS:
    for _word in _words.split("|"):
        _BY_WORD.setdefault(_word, []).append((_holds, _tag, _sense))


def superlative(spot: Spot) -> Rewrite:
    """ "The most" is a superlative, though perhaps not of size: "the most elegant"."""
    token, following = spot[0], spot[1]
    if token.word == "most":
        if spot[-1].word not in _BEFORE_A_SUPERLATIVE and following.tag not in (Tag.CHANGE, Tag.SYMMETRY):
            return None
    elif token.word != "least":
        return None
    sense = "high" if token.word == "most" else "low"
    is_adjective = following.tag in (Tag.UNKNOWN, Tag.FILLER, Tag.VERB) and not following.word.endswith("s")
    is_open = is_adjective and not _is_what_is_drawn(spot, following.word)
    return 1, [replace(token, tag=Tag.MOST, sense=f"{sense} perhaps" if is_open else sense)]


def _is_what_is_drawn(spot: Spot, adjective: str) -> bool:
    """ "Contaminated", in a figure of contamination."""
    return len(adjective) >= STEM and any(word.startswith(adjective[:STEM]) for word in spot.layout.title_words)


def retagged(spot: Spot) -> Rewrite:
    token = spot[0]
    idioms = _BY_WORD.get(token.word, ()) if token.tag is not Tag.LABEL else ()
    meaning = next(((tag, sense) for holds, tag, sense in idioms if holds(spot)), None) or _by_tag(spot)
    return (1, [replace(token, tag=meaning[0], sense=meaning[1], numbers=())]) if meaning else None


def _by_tag(spot: Spot) -> tuple[Tag, str] | None:
    token = spot[0]
    if token.is_a(Tag.CHANGE, "high", "low", "good", "bad"):
        if spot.layout.signed and spot.layout.symmetric and spot.ahead().word == "with":
            return Tag.SIGN, token.sense  # price rises with size
        if spot[1].word == "to" and spot.ahead(2).mention.is_two_way and not spot.layout.ordered:
            return Tag.VERB, ""  # 5% slip to grade B
        if _changes_a_rival(spot):
            return Tag.BEATS, token.sense
        return (Tag.VERB, "") if _only_says_where(spot) else None
    if (
        token.tag is Tag.MORE
        and spot[-1].word in ("got", "gets", "get", "became", "becomes")
        and not spot.has(Tag.THAN)
    ):
        return (Tag.CHANGE, token.sense) if token.sense in ("good", "bad") else None
    is_graded = token.word in ("more", "less") and spot[1].tag is Tag.UNKNOWN and spot[1].word.endswith(_ADJECTIVES)
    if is_graded and not _is_what_is_drawn(spot, spot[1].word):
        return Tag.MORE, f"{token.sense} perhaps"
    if token.tag in (Tag.UNKNOWN, Tag.VERB) and token.word.endswith("ed") and spot.layout.confusion:
        is_passive = any(word.is_a(Tag.VERB, "be") or word.tag is Tag.LABEL for word in spot.before[-2:])
        return (Tag.SIDE, TARGET) if is_passive and _is_at_label(spot) else None  # a cat is labelled a dog
    if token.tag is Tag.BOUND and token.word.startswith("pass") and _is_at_a_rival(spot):
        return Tag.BEATS, "high"
    if token.tag is Tag.BOUND and token.word.startswith(("pass", "br", "cross", "clear")):
        return Tag.VERB, ""  # with no number to pass
    if token.tag in (Tag.UNKNOWN, Tag.QUANTIFIER) and spot[-1].word == spot[1].word == "as":
        return Tag.FILLER, ""  # twice as accurate as
    if spot[-1].word == "of" and not token.mention.is_two_way and spot[-2].mention.excludes(token.mention):
        return Tag.NOUN, ""  # "the North West of England" does not also name the East of England
    if token.mention.vague and spot[-1].tag is Tag.UNKNOWN:
        return Tag.UNKNOWN, ""  # "garden area" is not "living area"
    return None


def _changes_a_rival(spot: Spot) -> bool:
    """Whether a verb of change compares two labels of one axis: "A cuts the error of B by 40%"."""
    subject, later = spot[-1], spot.after
    rival = next((index for index, token in enumerate(later) if token.mention.keys.keys() & subject.mention.keys), None)
    if rival is None or spot.layout.square:
        return False
    links = [token.word for token in later[max(0, rival - 2) : rival]]
    return "to" in links if spot[0].word.startswith("add") else "of" in links and spot.has_word("by")


def _only_says_where(spot: Spot) -> bool:
    """Whether a verb of change just leads to a level: "drops below 5", "falls to 3"."""
    following, then = spot.ahead(), spot.ahead(2)
    if following.is_a(Tag.NUMBER, "above", "below") or following.word in ("above", "below"):
        return not spot[0].word.startswith(("gain", "los", "add"))
    has_a_margin = any(word.word == "by" and after.tag is not Tag.LABEL for word, after in pairwise(spot.tokens))
    if following.word == "to" and (has_a_margin or spot.has_word("from") or spot.has(Tag.PACE, Tag.THAN)):
        return False
    return following.word in ("to", "between", "within") and then.tag is Tag.NUMBER


def reworded(spot: Spot) -> Rewrite:
    """Idioms that stand for other tokens than their own."""
    token = spot[0]
    if token.word in ("perfect", "perfectly") and not spot.has(Tag.NUMBER, Tag.SYMMETRY):
        return 1, [replace(token, tag=Tag.NUMBER, sense="", numbers=(Written(100, 1, "100%", unit="percent"),))]
    if token.is_a(Tag.NUMBER, "up to") and spot[-1].tag in (Tag.UNKNOWN, Tag.CHANGE, Tag.FILLER):
        # "Ticks up to 11" reaches 11.
        return 1, [replace(token, tag=Tag.PREPOSITION, word="to", numbers=()), replace(token, sense="")]
    if token.tag is Tag.CHANGE and token.sense[0].isdigit():
        # "A doubles B's score" compares two labels of one axis.
        rival = spot.ahead().mention.keys.keys()
        is_compared = any(rival & earlier.mention.keys.keys() for earlier in spot.before)
        return (1, [multiple_of(token, spot[-1])]) if is_compared else None
    if token.tag is Tag.LABEL and spot[-1].word in ("<", ">") and spot[1].word in ("<", ">"):
        # "A > B > C" is "A > B; B > C".
        return 1, [token, replace(spot[1], tag=Tag.BREAK, sense="", word=";"), replace(token)]
    if token.tag is Tag.MOST and spot[1].tag is Tag.AND and spot.ahead(2).tag is Tag.MOST:
        return _extremes(spot)
    return _association(spot) if token.is_a(Tag.MORE, "high", "low") and spot.layout.signed else None


def _extremes(spot: Spot) -> Rewrite:
    """The gap between "the best and the worst" is the spread."""
    measure = next((token for token in spot.tokens if token.is_a(Tag.MEASURE, "gap", "spread")), None)
    if measure is None:
        return None
    spot.tokens[spot.tokens.index(measure)] = replace(measure, sense="spread")
    return spot.after.index(spot.ahead(2)) + 2, [replace(spot[0], tag=Tag.FILLER, sense="")]


def _association(spot: Spot) -> Rewrite:
    """ "Higher A goes with lower B" is a negative correlation."""
    later = spot.tokens[spot.index + 1 :]
    second = next((k for k, token in enumerate(later) if token.is_a(Tag.MORE, "high", "low")), None)
    if second is None or not _is_at_label(spot) or spot.has(Tag.THAN):
        return None
    sign = replace(spot[0], tag=Tag.SIGN, sense="high" if later[second].sense == spot[0].sense else "low")
    return second + 2, [sign, *later[:second]]


def _counts_contests(spot: Spot) -> bool:
    return spot[1].tag is Tag.COUNT and spot[2].tag is not Tag.LABEL  # and not "won five silvers"


def _is_quantified(spot: Spot) -> bool:
    return any(token.is_a(Tag.QUANTIFIER, "all", "none") for token in spot.before[-3:])


def _is_at_label(spot: Spot) -> bool:
    return spot.ahead().tag is Tag.LABEL


def _is_at_an_opponent(spot: Spot) -> bool:
    """Whether a label follows that has no number of its own, as a rival would."""
    has_a_number = spot[2].tag is Tag.NUMBER or spot[2].word in (POSSESSIVE, "at", "(")
    return spot[1].mention.is_two_way and not has_a_number


def _names_the_winner(spot: Spot) -> bool:
    axes = spot.ahead().mention.keys.keys()
    has_a_rival = sum(bool(token.mention.keys.keys() & axes) for token in spot.tokens) == 2
    return spot.index == 0 and has_a_rival and not axes & spot.layout.ordered.keys()


def _sums_up_a_list(spot: Spot) -> bool:
    last = -2 if spot[-1].is_a(Tag.VERB, "be") else -1
    return spot[last].tag is Tag.LABEL and spot[last - 1].tag is Tag.AND


def _is_at_a_rival(spot: Spot) -> bool:
    """Whether the next word is a label on the same axis as the first label before."""
    subject = next((token.mention for token in spot.before if token.tag is Tag.LABEL), None)
    return subject is not None and subject.excludes(spot[1].mention)


def _is_at_number(spot: Spot) -> bool:
    return any(token.tag is Tag.NUMBER for token in spot.after)
