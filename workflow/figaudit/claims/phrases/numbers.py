"""A number with what belongs to it: unit, hedge, bound, partner, or the label that it follows in brackets."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from figaudit.claims.atoms import DASH, POSSESSIVE
from figaudit.claims.phrases.spot import Rewrite, Spot, series
from figaudit.claims.tokens import BOUNDS, LIST, MOVE, OUT_OF, RANGE, SIZE, Token, Written, at, hull, label_token
from figaudit.claims.vocabulary import Tag

FEW = 30  # among decimals, a smaller whole number before a plural counts things

_BOUND_OF = {"high": "above", "good": "above", "low": "below", "bad": "below"}
_PASSING = ("pass", "br", "cross", "clear")
_DESCRIBING = (Tag.MOST, Tag.MORE, Tag.SIGN, Tag.UNKNOWN, Tag.LABEL, Tag.ARTICLE, Tag.POSITION, Tag.OTHERS)


def _is_plain(token: Token) -> bool:
    return token.is_a(Tag.NUMBER, "")


def _is_whole(token: Token) -> bool:
    return _is_plain(token) and token.numbers[0].is_whole


def _number(token: Token, written: Written, sense: str = "") -> Token:
    return Token(Tag.NUMBER, sense, token.word, token.span, (written,))


def multiple_of(word: Token, before: Token) -> Token:
    """ "Nearly doubles" or "more than halves" as a number."""
    qualifier, factor = before.sense if before.tag is Tag.HEDGE else "", float(word.sense)
    written = Written(factor, 0.1 if factor < 1 else 1, f"{word.sense} times", unit="times")
    if qualifier not in BOUNDS:
        return _number(word, replace(written, hedge=qualifier))
    mirrored = {"above": "below", "at least": "at most"}
    return _number(word, written, mirrored.get(qualifier, qualifier) if factor < 1 else qualifier)


def proportion(spot: Spot) -> Rewrite:
    """Numbers in idioms: "single digits", "half of B's", "one in five"."""
    token = spot[0]
    if token.is_a(Tag.BOUND, "digits"):
        sense = "below" if token.word.startswith("single") else "at least"
        return 1, [_number(token, Written(10, 0.001, "10"), sense)]
    if token.is_a(Tag.BOUND, "zero") and min(spot.layout.values) >= 0:
        return 1, [_number(token, Written(0, 0.001, "zero"), "above")]
    if _is_plain(token) and token.numbers[0].digits is None and token.numbers[0].unit == "percent":
        return _fraction(spot)
    if not _is_whole(token):
        return None
    link = spot.past(1, lambda word: word.is_noun or word.tag is Tag.LABEL)
    things, whole = spot.after[: link - 1], spot[link + 1]
    if not _is_whole(whole) or whole.numbers[0].value <= token.numbers[0].value:
        return None
    if spot[link].word == "in" and whole.numbers[0].digits is None:
        share = round(100 * token.numbers[0].value / whole.numbers[0].value)
        written = Written(share, 1, f"{token.word} in {whole.word}", unit="percent", hedge="about")
        return link + 2, [_number(token, written), *things]
    return None


def _fraction(spot: Spot) -> Rewrite:
    token, number = spot[0], spot[0].numbers[0]
    if (spot[1].word == "of" and _are_lines(spot, 3)) or (spot[1].word == "the" and _are_lines(spot, 2)):
        return 1, [replace(token, tag=Tag.VEIL)]  # half of the models
    is_of_another = spot[1].word == "of" and spot[2].tag is Tag.LABEL and any(t.tag is Tag.LABEL for t in spot.before)
    if (
        is_of_another
        or spot[1].word in ("as", "what", "its", "their")
        or any(t.word in (POSSESSIVE, "that") for t in spot.after[:4])
    ):
        return 1, [_number(token, Written(number.value / 100, 0.1, number.text, unit="times"))]
    return None


def unit(spot: Spot) -> Rewrite:
    token, following = spot[0], spot[1]
    if token.word == "ones" and any(word.is_a(Tag.PART, "diagonal") for word in spot.tokens):
        return 1, [_number(token, Written(1, 0.01, "1"))]
    if token.tag is Tag.UNIT:
        return 1, [replace(token, tag=Tag.NOUN, sense="value")]
    if not _is_plain(token):
        return None
    number = token.numbers[0]
    if following.tag is not Tag.UNIT or (following.word == "×" and _is_plain(spot[2])):
        is_own = number.unit == "times" and number.digits and spot.layout.of_multiples
        return (1, [_number(token, replace(number, unit=""))]) if is_own else None
    are_events = spot[-1].word == "the" or spot[2].word == "of" or spot.layout.counts
    if following.word == "times" and are_events and spot[2].word not in ("as", "more", "the"):
        return 2, [token, replace(following, tag=Tag.NOUN, sense="")]  # it happens 40 times
    text = number.text + ("" if len(following.word) == 1 else " ") + following.word
    name = "" if following.word == "×" and spot.layout.of_multiples else following.sense
    return 2, [replace(token, span=hull(token, following), numbers=(replace(number, unit=name, text=text),))]


def grid_size(spot: Spot) -> Rewrite:
    first, second = spot[0], spot[2]
    if spot[1].word in ("×", "x", "by") and _is_whole(first) and _is_whole(second) and not second.numbers[0].is_year:
        return 3, [Token(Tag.COUNT, SIZE, "", hull(first, second), first.numbers + second.numbers)]
    return None


def hedged(spot: Spot) -> Rewrite:
    hedge, number = spot[0], spot[1]
    if hedge.word == "only" and number.tag in (Tag.NUMBER, Tag.HEDGE):
        return 1, [replace(hedge, tag=Tag.FILLER)]
    if hedge.word == "approaches":  # elsewhere a noun
        hedge = replace(hedge, tag=Tag.HEDGE, sense="almost")
    if hedge.tag is not Tag.HEDGE or not _is_plain(number):
        return None
    text = f"{hedge.word}{' ' if hedge.word[-1].isalpha() else ''}{number.numbers[0].text}"
    written = replace(number.numbers[0], hedge=hedge.sense, text=text)
    return 2, [replace(number, span=hull(hedge, number), numbers=(written,))]


def count(spot: Spot) -> Rewrite:
    """Tell a number of things from a number in a cell."""
    token = spot[0]
    if not _is_whole(token) or token.word.startswith("zero"):
        return None
    if _is_the_size_of_an_axis(spot):
        return 1, [replace(token, tag=Tag.COUNT)]
    if spot[1].is_a(Tag.NOUN, "unit") and spot[1].word != "days":
        return None
    as_a_noun = 1, [replace(token, tag=Tag.NOUN, numbers=())]
    noun = 1
    if spot[1].word in ("of", "out of", "/"):
        noun = 2 + (spot[2].tag in (Tag.ARTICLE, Tag.PRONOUN, Tag.QUANTIFIER))
        if _is_whole(whole := spot[noun]):
            if token.word == "one" and noun == 2 and spot[1].word == "of":
                return as_a_noun  # one of five levels
            tag = Tag.NUMBER if spot.layout.counts and not _are_lines(spot, noun + 1) else Tag.COUNT
            return noun + 1, [Token(tag, OUT_OF, token.word, hull(token, whole), token.numbers + whole.numbers)]
    elif token.word == "one" and spot.layout.counts and spot[1].tag is Tag.LABEL:
        return None
    elif token.word == "one" and (spot[-1].tag in _DESCRIBING or not spot[1].is_noun):
        return as_a_noun
    return (1, [replace(token, tag=Tag.COUNT)]) if _counts_things(spot, noun) else None


def _is_the_size_of_an_axis(spot: Spot) -> bool:
    """ "Five stages", where there are five rows."""
    number, nouns = spot[0].numbers[0], list(takewhile(lambda token: token.is_noun, spot.after))
    fits = number.digits is None and number.value > 2 and spot.layout.has_an_axis_of(number.value)
    is_presented = not spot.layout.counts or not any(token.tag is Tag.LABEL for token in (*spot.before, spot[2]))
    return fits and is_presented and any(noun.word.endswith(("s", "people")) for noun in nouns)


def _counts_things(spot: Spot, noun: int) -> bool:
    number, before = spot[0].numbers[0], spot[-1]
    in_words = number.digits is None
    if before.word == "all" and spot[-2].is_a(Tag.VERB, "be") and not in_words:
        return False  # they are all 50
    if before.word in ("top", "bottom", "all", "these", "first", "last", "other") or spot[noun].tag is Tag.MOST:
        return True
    if _are_lines(spot, noun) or (in_words and (before.word == "the" or before.tag is Tag.MOST)):
        return True
    is_a_unit = spot[noun].word == "s" or (before.tag is Tag.BOUND and spot[noun].sense == "value")
    is_plural = spot[noun].is_noun and spot[noun].word.endswith("s") and not is_a_unit
    return not spot.layout.counts and (in_words or (is_plural and number.value < FEW and spot.layout.has_decimals))


def _are_lines(spot: Spot, offset: int) -> bool:
    """Whether the noun phrase there is about cells, rows or the things that they stand for."""
    modifiers = (Tag.FILLER, Tag.PART, Tag.UNKNOWN, Tag.OTHERS, Tag.COUNT)
    place = spot.past(offset, lambda token: token.tag in modifiers, most=2)
    is_compound = spot[place].is_noun and not spot[place].word.endswith("s") and spot[place + 1].is_noun
    noun = spot[place + (is_compound and spot[offset - 1].word != "one")]
    is_plural = noun.word.endswith(("s", "cell", "row", "column")) or spot[offset - 1].word == "one"
    return is_plural and (noun.tag is Tag.AXIS or noun.is_a(Tag.NOUN, "entity"))


def pair(spot: Spot) -> Rewrite:
    """Two numbers as a range, or as a move from one to the other."""
    if not _is_plain(first := spot[0]):
        return None
    offset = 1 + (spot[1].word in ("up", "down") or spot[1].is_a(Tag.NOUN, "unit"))
    opener, link, second = spot[-1].word, spot[offset], spot[offset + 1]
    if not _is_plain(second):
        return None
    if link.tag is Tag.ARROW or (opener.endswith("from") and link.word in ("to", "up to")):
        sense = MOVE
    elif link.word in (DASH, "to") or (link.word == "and" and opener.endswith("between")):
        sense = RANGE
    else:
        return None
    numbers = _sharing_unit(first.numbers + second.numbers)
    return offset + 2, [Token(Tag.NUMBER, sense, sense, hull(first, second), numbers)]


def _sharing_unit(numbers: Sequence[Written]) -> tuple[Written, ...]:
    return tuple(replace(n, unit=n.unit or numbers[-1].unit, hedge=n.hedge or numbers[0].hedge) for n in numbers)


def bounded(spot: Spot) -> Rewrite:
    """ "Above 5", "more than 5", "exceeds 5", "5 or more"."""
    first = spot[0]
    if first.tag in (Tag.NUMBER, Tag.COUNT) and spot[1].is_a(Tag.BOUND, "or more", "or less"):
        sense = "at least" if spot[1].sense == "or more" else "at most"
        return 2, [replace(first, sense=sense, span=hull(first, spot[1]))]
    sense, offset = _bound_at(spot)
    offset += spot[offset].word in ("the", "±") or (spot[offset].word == "a" and spot[offset + 1].tag is Tag.NUMBER)
    if spot[offset].word in ("a", "an") and spot[offset + 1].is_noun and spot[offset + 2].word == "of":
        offset += 3  # exceeds an accuracy of 80
    number, as_a_verb = spot[offset], replace(first, tag=Tag.VERB, sense="")
    if sense and number.tag is Tag.CHANGE and number.sense[0].isdigit():
        return offset, [replace(first, tag=Tag.HEDGE, sense=sense)]  # more than doubles
    if not sense or number.tag not in (Tag.NUMBER, Tag.COUNT) or number.sense:
        return None
    if number.tag is Tag.COUNT and first.word in ("under", "over") and number.numbers[0].digits is None:
        return 1, [replace(first, tag=Tag.PREPOSITION, word="across")]  # under seven conditions
    if spot[offset - 1].word == "the" and spot[offset + 1].tag not in (Tag.NOUN, Tag.VEIL):
        return None  # "above the 5.5% of B" compares with B
    if first.word.startswith(_PASSING) and spot[offset + 1].word in ("of", "of the time"):
        return 1, [as_a_verb]  # passes 60% of the tests
    verb = [as_a_verb] if first.tag is Tag.BEATS or first.word.startswith(_PASSING) else []
    exact = tuple(written if written.digits else replace(written, hedge="") for written in number.numbers)  # over half
    return offset + 1, [*verb, replace(number, sense=sense, span=hull(first, number), numbers=exact)]


def _bound_at(spot: Spot) -> tuple[str, int]:
    """The bound that begins here, if any, and how many tokens say it."""
    token = spot[0]
    if token.tag is Tag.MORE and spot[1].word == "than":
        return _BOUND_OF.get(token.sense, ""), 2
    exceeds = token.is_a(Tag.BEATS, "high")
    if exceeds or (token.word == "top" and spot[1].tag is Tag.NUMBER):
        return "above", 1
    return token.sense if token.is_a(Tag.BOUND, *BOUNDS) else "", 1


def listed(spot: Spot) -> Rewrite:
    if not _is_plain(spot[0]):
        return None
    if _is_plain(spot[1]):  # a row of a matrix, set out with spaces
        run = list(takewhile(_is_plain, spot.tokens[spot.index :]))
        return len(run), [Token(Tag.NUMBER, LIST, "", hull(run[0], run[-1]), tuple(token.numbers[0] for token in run))]
    items, length = series(spot.tokens[spot.index :], _is_plain, (",", "/", "vs", "versus"))
    # In "A scores 5, 3 more than B" the last number starts a phrase of its own.
    is_apposed = len(items) == 2 and spot[1].word == "," and spot[length].tag is not Tag.MARK
    if spot[length].tag in (Tag.MORE, Tag.BEATS, Tag.BOUND) or (is_apposed and spot.has(Tag.LABEL)):
        return None
    if len(items) < 2 or len({item.numbers[0].unit for item in items} - {""}) > 1:
        return None
    numbers = _sharing_unit([item.numbers[0] for item in items])
    return length, [Token(Tag.NUMBER, LIST, "", hull(items[0], items[-1]), numbers)]


def attached(spot: Spot) -> Rewrite:
    """A number in brackets after a label is that label's: "GPT-4 (86.4)", "price (r = 0.8)"."""
    label = spot[0]
    opening = spot.past(1, lambda token: token.is_noun, most=2)
    closing = spot.past(opening + 1, lambda token: token.word != ")", most=6)
    inside = [spot[offset] for offset in range(opening + 1, closing)]
    telling = [t for t in inside if t.tag not in (Tag.NOUN, Tag.FILLER) and t.word not in ("of", "=", ":", "at")]
    if (spot[opening].word, spot[closing].word) != ("(", ")") or len(telling) != 1 or not _is_plain(at(telling, 0)):
        return None
    mention = replace(label.mention, value=telling[0].numbers[0])
    return closing + 1, [replace(label_token(mention), sense=label.sense, span=hull(label, spot[closing]))]
