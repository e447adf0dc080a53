"""Joining tokens into phrases: a number with its unit, hedge and bound; a label with its list, stretch and cue.

Each step looks at one position and returns how many tokens it takes there and what replaces them.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from figaudit.claims.algebra import Axis
from figaudit.claims.atoms import DASH, POSSESSIVE
from figaudit.claims.linking import Linker
from figaudit.claims.naming import NAMING_STEPS, YEARS, Rewrite, grouped, lists, stretches, with_cues
from figaudit.claims.tokens import NOTHING, Token, Written, at, hull, label_token
from figaudit.claims.vocabulary import Tag

RANGE, MOVE, LIST, SIZE, OUT_OF = "range", "move", "list", "size", "out of"
BOUNDS = ("above", "below", "at least", "at most", "up to", "within")

_Step = Callable[[Sequence[Token], int, Linker], Rewrite]
_LINKING = ("of", "=", ":", "at", "is", "was")


def phrases_of(text: str, offset: int, linker: Linker) -> list[Token]:
    tokens = linker.link(text, offset)
    steps: list[_Step] = [_superlative, _odds, _unit, _grid_size, *NAMING_STEPS, _hedge, _count, _pair, _bound]
    steps += [_in_context, _chain, _number_list, _attached_value]
    for step in (*steps, stretches, lists):
        tokens = _rewritten(tokens, step, linker)
    return with_cues(tokens, linker.layout)


def _rewritten(tokens: list[Token], step: _Step, linker: Linker) -> list[Token]:
    position = 0
    while position < len(tokens):
        taken, replacement = step(tokens, position, linker) or (0, [])
        tokens[position : position + taken] = replacement
        position += max(len(replacement), taken == 0)
    return tokens


def _plain(token: Token) -> bool:
    return token.is_a(Tag.NUMBER, "")


def _amended(token: Token, first: Token, last: Token, **changes: str) -> Token:
    number = replace(token.numbers[0], **changes)  # type: ignore[arg-type]
    return replace(token, span=hull(first, last), numbers=(number,))


def _superlative(tokens: Sequence[Token], i: int, _: Linker) -> Rewrite:
    """ "The most" is a superlative, but of something unknown in "the most elegant"."""
    token, following = tokens[i], at(tokens, i + 1)
    is_most = token.word == "most" and (
        at(tokens, i - 1).word
        in ("the", "its", "second", "third", "two", "three", "four", "five", "is", "are", "was", "were")
        or following.tag in (Tag.CHANGE, Tag.SYMMETRY)
    )
    if not is_most and token.word != "least":
        return None
    is_adjective = following.tag in (Tag.UNKNOWN, Tag.FILLER, Tag.VERB) and not following.word.endswith("s")
    return 1, [replace(token, tag=Tag.MOST, sense=("high" if is_most else "low") + " perhaps" * is_adjective)]


def _in_context(tokens: Sequence[Token], i: int, linker: Linker) -> Rewrite:
    """Words that, beside certain others, do not have their usual force."""
    token, before = tokens[i], at(tokens, i - 1)
    later = [*(word for word in tokens[i + 1 : i + 6] if word.tag not in (Tag.FILLER, Tag.ARTICLE)), NOTHING, NOTHING]
    if (
        token.word == "but"
        and any(t.is_a(Tag.QUANTIFIER, "all", "none") for t in tokens[max(0, i - 3) : i])
        and later[0].tag in (Tag.LABEL, Tag.COUNT)
    ):
        return 1, [replace(token, tag=Tag.EXCEPT)]
    if (
        token.word in ("leads", "led", "leading", "dominates")
        and at(tokens, i + 1).tag is Tag.LABEL
        and later[1].word in ("by", "on", "in")
    ):
        return 1, [replace(token, tag=Tag.BEATS)]
    if (
        token.is_a(Tag.CHANGE, "high", "low")
        and linker.layout.signed
        and linker.layout.symmetric
        and later[0].word == "with"
    ):
        return 1, [replace(token, tag=Tag.SIGN)]
    if token.is_a(Tag.NUMBER, "up to") and before.tag in (Tag.UNKNOWN, Tag.CHANGE, Tag.FILLER):
        return 1, [
            replace(token, tag=Tag.PREPOSITION, word="to", numbers=()),
            replace(token, sense=""),
        ]  # "ticks up to 11"
    if (
        linker.layout.confusion
        and token.word.startswith(("label", "classif", "identif"))
        and token.word.endswith("ed")
        and later[0].tag is Tag.LABEL
    ):
        return 1, [replace(token, tag=Tag.SIDE, sense="target")]
    if token.is_a(Tag.CHANGE, "high", "low", "good", "bad"):
        arrives = later[0].word == "to" and later[1].tag is Tag.NUMBER and not any(t.word == "from" for t in tokens)
        if (
            ((later[0].is_a(Tag.NUMBER, *BOUNDS[:2]) or later[0].word in ("above", "below"))
            and not token.word.startswith(("gain", "los", "add")))
            or (later[0].word in ("between", "within") and later[1].tag is Tag.NUMBER)
        ):
            return 1, [replace(token, tag=Tag.VERB, sense="")]  # "drops below 5"
        if arrives and not any(t.tag in (Tag.PACE, Tag.THAN) or t.word == "by" for t in tokens):
            return 1, [replace(token, tag=Tag.VERB, sense="")]
    is_idle = (
        (token.word == "both" and later[0].tag is Tag.MOST)
        or (
            token.word == "only"
            and later[0].tag in (Tag.VERB, Tag.CHANGE)
            and before.word != "the"
            and any(t.tag is Tag.NUMBER for t in later)
        )
        or (token.word in ("up", "down") and later[0].tag is Tag.AXIS and at(tokens, i + 1).word == "the")
        or (token.word == "only" and (later[0].is_a(Tag.LABEL, "number") and before.tag is Tag.PREPOSITION))
        or (token.tag is Tag.COUNT and token.word == "two" and before.word in ("no", "any", "between"))
        or (token.tag is Tag.UNKNOWN and before.word == later[0].word == "as" and token.word not in ("fast", "quickly"))
    )
    if is_idle:
        return 1, [replace(token, tag=Tag.FILLER, numbers=())]
    if token.word == "since" or (token.word in ("as", "where") and before.word == ","):
        is_clause = token.word != "as" or later[0].tag in (Tag.QUANTIFIER, Tag.PRONOUN)
        return (
            (1, [replace(token, tag=Tag.BREAK, sense="")])
            if is_clause and later[0].sense not in ("number", "year")
            else None
        )
    if (before.word, token.word) == ("in", "all") and at(tokens, i + 1).word in (",", "", ")"):
        return 1, [replace(token, tag=Tag.MEASURE, sense="sum")]
    if token.mention.vague and token.mention.is_two_way and before.tag is Tag.LABEL:
        return 1, [replace(token, tag=Tag.NOUN, sense="")]
    if token.tag is Tag.LABEL and token.mention.vague and before.tag is Tag.UNKNOWN and not token.mention.members:
        return 1, [replace(token, tag=Tag.UNKNOWN)]  # "basement area" is not "living area"
    if token.word == "last" and later[0].tag in (Tag.PREPOSITION, Tag.MARK, Tag.WHOLE) and later[0].word != "of":
        return 1, [replace(token, tag=Tag.MOST, sense="bad")]
    if (before.word, token.word) == ("at", "all") and at(tokens, i + 1).tag in (Tag.MARK, Tag.PREPOSITION, Tag.BREAK):
        return 1, [replace(token, tag=Tag.FILLER)]
    if (
        token.word in ("wins", "won", "win")
        and not linker.layout.square
        and at(tokens, i + 1).word in ("on", "at", "in", "everywhere")
    ):
        return 1, [replace(token, tag=Tag.MOST, sense="good", word="leads")]
    if token.word == "first" and (
        later[0].tag in (Tag.VERB, Tag.BEATS, Tag.CHANGE) or later[0].is_a(Tag.NUMBER, *BOUNDS)
    ):
        return 1, [replace(token, tag=Tag.ONLY, sense="first")]
    if token.tag is Tag.CHANGE and token.sense[0].isdigit() and later[0].tag is Tag.LABEL:
        if any(
            earlier.mention.keys.keys() & later[0].mention.keys.keys() for earlier in tokens[:i]
        ):  # "A doubles B's score"
            return 1, [multiple_of(token, before)]
    if token.tag is Tag.BOUND and token.word.startswith(("pass", "br", "cross", "clear")):
        return 1, [replace(token, tag=Tag.VERB, sense="")]
    if token.word.endswith(("exception is", "exception being")) and i == 0:
        return 1, [replace(token, tag=Tag.PREPOSITION, word="in")]
    if token.word in ("reported", "available") and any(t.word == "no" for t in tokens[:i]):
        return 1, [replace(token, tag=Tag.BLANK, sense="filled")]
    mores = [t for t in tokens if t.is_a(Tag.MORE, "high", "low")]
    if (
        token in mores
        and len(mores) == 2
        and linker.layout.signed
        and later[0].tag is Tag.LABEL
        and not any(t.tag is Tag.THAN for t in tokens)
    ):
        sign = replace(token, tag=Tag.SIGN, sense="high" if mores[0].sense == mores[1].sense else "low")
        return (
            mores and (tokens.index(mores[1]) - i + 1, [sign, *tokens[i + 1 : tokens.index(mores[1])]])
            if token is mores[0]
            else None
        )
    if token.word == "without" and later[0].tag is Tag.LABEL:
        return 1, [replace(token, sense="")]
    return None


def multiple_of(word: Token, before: Token) -> Token:
    """ "Nearly doubles" or "more than halves" as a number."""
    qualifier = before.sense if before.tag is Tag.HEDGE else ""
    bound = {"above": "below", "at least": "at most"}.get(qualifier, qualifier) if word.sense == "0.5" else qualifier
    is_bound = qualifier in BOUNDS
    written = Written(
        float(word.sense),
        0.1 if word.sense == "0.5" else 1,
        f"{word.sense} times",
        None,
        "times",
        qualifier * (not is_bound),
    )
    return Token(Tag.NUMBER, bound * is_bound, word.word, word.span, (written,))


def _chain(tokens: Sequence[Token], i: int, _: Linker) -> Rewrite:
    """ "A > B > C" is "A > B; B > C"."""
    if tokens[i].tag is Tag.LABEL and at(tokens, i - 1).word in ("<", ">") and at(tokens, i + 1).word in ("<", ">"):
        return 1, [tokens[i], replace(tokens[i + 1], tag=Tag.BREAK, sense="", word=";"), replace(tokens[i])]
    return None


def _odds(tokens: Sequence[Token], i: int, linker: Linker) -> Rewrite:
    """Numbers in idioms: "one in five", "three files out of four", "half of B's", "single digits"."""
    token = tokens[i]
    if token.is_a(Tag.BOUND, "digits"):
        sense = "below" if token.word.startswith("single") else "at least"
        return 1, [Token(Tag.NUMBER, sense, token.word, token.span, (Written(10, 0.001, "10"),))]
    if not _plain(token):
        return None
    number, later = token.numbers[0], tokens[i + 1 : i + 6]
    if number.digits is None and number.unit == "percent" and later:
        is_compared = later[0].word in ("as", "that", "what") or any(
            t.word == POSSESSIVE or t.word == "that" for t in later[:4]
        )
        if later[0].word == "of" and _counts_lines(tokens, i + 3):
            return 1, [replace(token, tag=Tag.VEIL)]
        return (
            (1, [replace(token, numbers=(Written(number.value / 100, 0.1, number.text, None, "times"),))])
            if is_compared
            else None
        )
    link = next((k for k, word in enumerate(later) if not (word.is_noun or word.tag is Tag.LABEL)), len(later))
    whole = at(later, link + 1)
    if not (number.is_whole and _plain(whole) and whole.numbers[0].is_whole and whole.numbers[0].value > number.value):
        return None
    if later[link].word == "out of" and link:
        return link + 3, [token, later[link], whole, *later[:link]]
    if later[link].word == "in" and whole.numbers[0].digits is None:
        share = Written(
            round(100 * number.value / whole.numbers[0].value),
            1,
            f"{number.text} in {whole.word}",
            None,
            "percent",
            "about",
        )
        return link + 3, [replace(token, numbers=(share,)), *later[:link]]
    return None


def _unit(tokens: Sequence[Token], i: int, linker: Linker) -> Rewrite:
    token, unit = tokens[i], at(tokens, i + 1)
    if token.word in ("perfect", "perfectly") and not any(t.tag in (Tag.NUMBER, Tag.SYMMETRY) for t in tokens):
        return 1, [Token(Tag.NUMBER, "", token.word, token.span, (Written(100, 1, "100%", None, "percent"),))]
    if token.word == "ones" and any(t.is_a(Tag.PART, "diagonal") for t in tokens):
        return 1, [Token(Tag.NUMBER, "", token.word, token.span, (Written(1, 0.01, "1"),))]
    if _plain(token) and token.numbers[0].unit == "times" and token.numbers[0].digits and linker.layout.of_multiples:
        return 1, [_amended(token, token, token, unit="")]
    if token.tag is Tag.UNIT:
        return 1, [replace(token, tag=Tag.NOUN, sense="value")]
    if not _plain(token) or unit.tag is not Tag.UNIT or (unit.word == "×" and _plain(at(tokens, i + 2))):
        return None
    number = token.numbers[0]
    if (
        unit.word == "times"
        and linker.layout.counts
        and not any(t.word in ("as", "more", "the") for t in tokens[i:][2:3])
    ):
        return 2, [replace(token, span=hull(token, unit)), replace(unit, tag=Tag.NOUN, sense="")]
    text = number.text + ("" if len(unit.word) == 1 else " ") + unit.word
    is_own = unit.word == "×" and linker.layout.of_multiples
    return 2, [_amended(token, token, unit, unit="" if is_own else unit.sense, text=text)]


def _grid_size(tokens: Sequence[Token], i: int, _: Linker) -> Rewrite:
    first, by, second = (at(tokens, i + k) for k in range(3))
    if by.word in ("×", "x", "by") and all(
        _plain(t) and t.numbers[0].is_whole and t.numbers[0].value not in YEARS for t in (first, second)
    ):
        return 3, [Token(Tag.COUNT, SIZE, "", hull(first, second), first.numbers + second.numbers)]
    return None


def _hedge(tokens: Sequence[Token], i: int, _: Linker) -> Rewrite:
    hedge, following = tokens[i], at(tokens, i + 1)
    if hedge.word in ("only", "just", "exactly", "merely", "mere") and following.tag in (Tag.NUMBER, Tag.HEDGE):
        return 1, [replace(hedge, tag=Tag.FILLER)]
    if hedge.tag is not Tag.HEDGE or not _plain(following):
        return None
    text = f"{hedge.word}{' ' * hedge.word[-1].isalpha()}{following.numbers[0].text}"
    return 2, [_amended(following, hedge, following, hedge=hedge.sense, text=text)]


def _count(tokens: Sequence[Token], i: int, linker: Linker) -> Rewrite:
    """Tell a number of things from a number in a cell."""
    token, before = tokens[i], at(tokens, i - 1)
    if not _plain(token) or not token.numbers[0].is_whole or token.word.startswith("zero"):
        return None
    j = i + 1
    if at(tokens, j).word in ("of", "out of", "/"):
        j += 1 + (at(tokens, j + 1).tag in (Tag.ARTICLE, Tag.PRONOUN, Tag.QUANTIFIER))
        if _plain(whole := at(tokens, j)) and whole.numbers[0].is_whole:
            if token.word == "one" and at(tokens, j - 1).word == "of":
                return 1, [replace(token, tag=Tag.NOUN, numbers=())]
            tag = Tag.NUMBER if linker.layout.counts and not _counts_lines(tokens, j + 1) else Tag.COUNT
            return j + 1 - i, [Token(tag, OUT_OF, token.word, hull(token, whole), token.numbers + whole.numbers)]
    if at(tokens, j).is_a(Tag.NOUN, "unit"):
        return None
    in_words = token.numbers[0].digits is None
    if token.word == "one" and not (j > i + 1 or (at(tokens, j).is_noun and before.tag not in _DESCRIBING)):
        return 1, [replace(token, tag=Tag.NOUN, numbers=())]
    is_rank = before.word in ("top", "bottom") or at(tokens, j).tag is Tag.MOST or (before.tag is Tag.MOST and in_words)
    is_cardinal = before.word in ("all", "these", "first", "last", "other") or (before.word == "the" and in_words)
    decimals = not all(value.is_integer() for value in linker.layout.values)
    before_plural = any(t.is_noun and t.word.endswith("s") and t.word != "ms" for t in tokens[j : j + 1])
    unlike_a_cell = not linker.layout.counts and (
        in_words or (decimals and before_plural and token.numbers[0].value < 30)
    )
    if is_rank or is_cardinal or _counts_lines(tokens, j) or unlike_a_cell:
        return 1, [replace(token, tag=Tag.COUNT)]
    return None


_DESCRIBING = (Tag.MOST, Tag.MORE, Tag.SIGN, Tag.UNKNOWN, Tag.LABEL, Tag.ARTICLE, Tag.POSITION, Tag.OTHERS)


def _counts_lines(tokens: Sequence[Token], start: int) -> bool:
    """Whether the noun phrase at `start` is about cells, rows or the things they stand for."""
    for token in tokens[start : start + 3]:
        if token.tag is Tag.AXIS or token.is_a(Tag.NOUN, "entity"):
            return token.word.endswith(("s", "cell", "row", "column")) or at(tokens, start - 1).word == "one"
        if token.tag not in (Tag.FILLER, Tag.PART, Tag.UNKNOWN, Tag.OTHERS, Tag.COUNT):
            break
    return False


def _pair(tokens: Sequence[Token], i: int, _: Linker) -> Rewrite:
    """Two numbers as a range, or as a move from one to the other."""
    first, before = tokens[i], at(tokens, i - 1)
    j = i + 1 + (at(tokens, i + 1).word in ("up", "down"))
    link, second = at(tokens, j), at(tokens, j + 1)
    if not (_plain(first) and _plain(second)):
        return None
    if link.tag is Tag.ARROW or (before.word.endswith("from") and link.word in ("to", "up to")):
        sense = MOVE
    elif link.word in (DASH, "to") or (link.word == "and" and before.word.endswith("between")):
        sense = RANGE
    else:
        return None
    numbers = _sharing_unit(first.numbers + second.numbers)
    return j + 2 - i, [Token(Tag.NUMBER, sense, sense, hull(first, second), numbers)]


def _sharing_unit(numbers: tuple[Written, ...]) -> tuple[Written, ...]:
    return tuple(replace(n, unit=n.unit or numbers[-1].unit, hedge=n.hedge or numbers[0].hedge) for n in numbers)


def _bound(tokens: Sequence[Token], i: int, _: Linker) -> Rewrite:
    first, j = tokens[i], i + 1
    if first.tag in (Tag.NUMBER, Tag.COUNT) and at(tokens, j).is_a(Tag.BOUND, "or more", "or less"):
        sense = "at least" if tokens[j].sense == "or more" else "at most"
        return 2, [replace(first, sense=sense, span=hull(first, tokens[j]))]
    if first.tag is Tag.MORE and at(tokens, j).word == "than" and first.sense in _BOUND_OF:
        sense, j = _BOUND_OF[first.sense], j + 1
    elif (first.is_a(Tag.BEATS, "high", "good") and not first.word.startswith(("beat", "outperform"))) or (first.word == "top" and at(tokens, j).tag is Tag.NUMBER):
        sense = "above"
    elif first.is_a(Tag.BOUND, *BOUNDS):
        sense = first.sense
    else:
        return None
    j += at(tokens, j).word in ("the", "±")
    number = at(tokens, j)
    if number.tag is Tag.CHANGE and number.sense[0].isdigit():  # "more than doubles"
        return j - i, [replace(first, tag=Tag.HEDGE, sense=sense)]
    if number.tag not in (Tag.NUMBER, Tag.COUNT) or number.sense:
        return None
    if number.tag is Tag.COUNT and first.word in ("under", "over") and number.numbers[0].digits is None:
        return 1, [replace(first, tag=Tag.PREPOSITION, word="across")]
    if tokens[j - 1].word == "the" and at(tokens, j + 1).tag not in (Tag.NOUN, Tag.VEIL):
        return None  # "above the 5.5% of B" compares with B
    is_verb = first.word.startswith(("pass", "br", "cross", "clear"))
    if is_verb and at(tokens, j + 1).word in ("of", "of the time"):
        return 1, [replace(first, tag=Tag.VERB, sense="")]  # "passes 60% of the tests"
    verb = [replace(first, tag=Tag.VERB, sense="")] * (first.tag is Tag.BEATS or is_verb)
    return j + 1 - i, [*verb, replace(number, sense=sense, span=hull(first, number))]


_BOUND_OF = {"high": "above", "good": "above", "low": "below", "bad": "below"}


def _number_list(tokens: Sequence[Token], i: int, _: Linker) -> Rewrite:
    if not _plain(tokens[i]):
        return None
    items, end = grouped(tokens, i, _plain, (",", "and", "/", "vs", "versus", "or"))
    after = at(tokens, end)
    # In "A scores 5, 3 more than B" and "... 5, and 6 on T" the last number starts a phrase of its own.
    labelled_before = at(tokens, i - 1).tag is Tag.LABEL or any(t.tag is Tag.LABEL for t in tokens[:i])
    starts_phrase = after.tag in (Tag.MORE, Tag.BEATS, Tag.BOUND) or (
        len(items) == 2 and tokens[i + 1].word == "," and labelled_before and after.tag is not Tag.MARK
    )
    if len(items) < 2 or starts_phrase or len({item.numbers[0].unit for item in items} - {""}) > 1:
        return None
    numbers = _sharing_unit(tuple(item.numbers[0] for item in items))
    return end - i, [Token(Tag.NUMBER, LIST, "", hull(items[0], items[-1]), numbers)]


def _attached_value(tokens: Sequence[Token], i: int, _: Linker) -> Rewrite:
    """A number in brackets after a label is that label's: "GPT-4 (86.4)"."""
    label, j = tokens[i], i + 1
    if label.tag is not Tag.LABEL:
        return None
    while j < i + 3 and at(tokens, j).is_noun:
        j += 1
    if at(tokens, j).word != "(":
        return None
    inside = tokens[j + 1 : j + 7]
    close = next((k for k, token in enumerate(inside) if token.word == ")"), 0)
    telling = [t for t in inside[:close] if t.tag not in (Tag.NOUN, Tag.FILLER) and t.word not in _LINKING] or [NOTHING]
    if (
        len(telling) > 1
        or not _plain(telling[0])
        or (Axis.PANEL in label.mention.keys
        and telling[0].word.startswith("+"))
    ):
        return None
    mention = replace(label.mention, value=telling[0].numbers[0])
    return j + close + 2 - i, [replace(label_token(mention), span=hull(label, inside[close]))]
