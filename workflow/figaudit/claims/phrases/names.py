"""The ways of naming a line other than by its label: by number, by position, by parts, as the end of a pair."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from figaudit.claims.algebra import Axis, Span
from figaudit.claims.amounts import is_outside
from figaudit.claims.atoms import DASH
from figaudit.claims.layout import GRID_AXES, Layout, other
from figaudit.claims.phrases.numbers import FEW
from figaudit.claims.phrases.spot import Rewrite, Spot, series
from figaudit.claims.senses import OUTCOMES
from figaudit.claims.tokens import SIZE, SOURCE, TARGET, Mention, Token, hull, label_token
from figaudit.claims.vocabulary import Tag

Keys = Mapping[Axis, frozenset[str]]

YEAR_LIKE = 0.2  # a year is taken for a value only if the figure has one within this share of it

_AFTER_A_TITLE = ("=", "from", "between", "of", "is", "≥", "≤", ">", "<")
_BEFORE_A_NAME = ("in", "for", "on", "as", "a", "an", "under", "with", "when", "at")
_BEFORE_A_CLASS = ("as", "a", "an", "for", "and", "no", "other than", "except")
_GRIDS = ("grid", "grids", "matrix", "matrices", "heatmap", "heatmaps", "table", "confusion matrix")
_ENDS_OF_A_SCALE = (
    *("highest", "largest", "greatest", "biggest", "longest", "maximum", "max", "heaviest", "widest"),
    *("lowest", "smallest", "shortest", "minimum", "min", "narrowest"),
)
_PANELS = ("heatmap", "matrix", "chart", "plot", "half", "side")


def _named(keys: Keys, span: Span, sense: str = "number", side: str = "") -> Token:
    return replace(label_token(Mention(keys, span, side=side)), sense=sense)


def _is_number(token: Token) -> bool:
    return token.is_a(Tag.NUMBER, "")


def enumerated(spot: Spot) -> Rewrite:
    """Three or more numbers that are labels of one axis, in its order: "k (1, 5, 10)"."""
    if not _is_number(spot[0]) or spot[-2].tag is Tag.NUMBER:
        return None
    items, length = series(spot.tokens[spot.index :], _is_number, (",",))
    known = {item: spot.labels.numbered(item.numbers[0]) for item in items}
    axes = [axis for axis in GRID_AXES if all(axis in keys for keys in known.values())]
    if len(items) < 3 or not axes or any(a.numbers[0].value >= b.numbers[0].value for a, b in pairwise(items)):
        return None
    labels = {item: _named({axis: keys[axis] for axis in axes}, item.span) for item, keys in known.items()}
    return length, [labels.get(spot[offset], spot[offset]) for offset in range(length)]


def coordinates(spot: Spot) -> Rewrite:
    """Two numbers that are a row and a column: "(10, 8)", "the 32×32 tile"."""
    if spot[0].is_a(Tag.COUNT, SIZE) and not any(token.word in _GRIDS for token in spot.after[:3]):
        taken, numbers = 1, spot[0].numbers
    elif spot[0].word == "(" and (spot[2].word, spot[4].word) == (",", ")"):
        taken, numbers = 5, spot[1].numbers + spot[3].numbers
    else:
        return None
    known = [spot.labels.numbered(number) for number in numbers if not number.unit]
    if len(known) != 2 or not any(a in known[0] and b in known[1] for a, b in (GRID_AXES, GRID_AXES[::-1])):
        return None
    ends = zip(known, numbers, (SOURCE, TARGET), strict=True)
    return taken, [_named(keys, number.digits or spot[0].span, "end", side) for keys, number, side in ends]


def numbered(spot: Spot) -> Rewrite:
    """A number that is a label: "length 3", "k = 10", "in 2019", "predicted as 7"."""
    token = spot[0]
    if not _is_number(token):
        return None
    number = token.numbers[0]
    bare = spot.labels.numbered(number)
    keys = bare or (spot.labels.indexed.get(number.value, {}) if number.digits else {})
    if not keys:
        is_a_value = any(abs(value - number.value) < YEAR_LIKE * number.value for value in spot.layout.values)
        is_placed = spot[1].is_noun or spot[-1].word == "in"
        is_a_date = number.is_year and (not is_a_value or (spot.layout.has_decimals and is_placed))
        return (1, [replace(token, tag=Tag.VEIL, sense="year", numbers=())]) if is_a_date else None
    if number.unit and spot[1].axis is None and not any("%" in key for own in keys.values() for key in own):
        return None
    may_count = spot[1].axis is None or number.value <= len(spot.layout.keys[spot[1].axis]) or spot[-1].word != "at"
    if number.digits is None and spot[1].word.endswith("s") and may_count:
        return None  # in two releases
    chosen = _by_its_title(spot, keys) or _like_its_neighbour(spot, keys)
    if not chosen and bare and (number.is_year or _stands_as_a_name(spot)):
        chosen = bare
    if not chosen and is_outside(number, spot.layout) and number.value >= FEW:
        chosen = keys  # "at 260", where a label is 260 °C and no cell is anywhere near
    return (1 + (spot[1].word == "s"), [_named(chosen, token.span)]) if chosen else None


def _by_its_title(spot: Spot, keys: Keys) -> Keys:
    """The keys on the axis that a word beside the number names."""
    before, after = spot[-1], spot[1]
    is_linked = before.word in _AFTER_A_TITLE or (before.word == "(" and after.word in (DASH, "to"))
    is_counting = after.word.endswith("s") and (
        spot.index == 0 or before.tag in (Tag.QUANTIFIER, Tag.VERB, Tag.ARTICLE)
    )
    axes = [(spot[-2] if is_linked else before).axis, None if is_counting else after.axis]
    if after.word in ("to", "and", DASH, "or"):  # the title may follow the second of two: "from 16 to 32 threads"
        axes.append(spot[3].axis if spot[2].numbers else None)
        if before.word in ("from", "between", "at"):
            is_change = spot[2].numbers and not spot[2].numbers[0].unit and spot.has(Tag.CHANGE)
            second = spot.labels.numbered(spot[2].numbers[0]) if is_change else spot[2].mention.keys
            axes += [axis for axis in keys if axis in second]
    return next(({axis: keys[axis]} for axis in axes if axis is not None and axis in keys), {})


def _like_its_neighbour(spot: Spot, keys: Keys) -> Keys:
    """The keys on the axis of the label that the number is listed after: "lengths 17 and 19"."""
    neighbour = next((t for t in (spot[-2], spot[-3]) if t.tag is Tag.LABEL and not t.mention.vague), None)
    if neighbour is None or spot[-1].word not in (",", "and", "or", DASH, "to", "through", "vs", "versus"):
        return {}
    goes_on = spot[1].word in (",", ")") or spot[1].tag is Tag.AND or spot[0].numbers[0].is_year
    return {
        axis: own for axis, own in keys.items() if axis in neighbour.mention.keys and (goes_on or spot[-1].word != ",")
    }


def _stands_as_a_name(spot: Spot) -> bool:
    before, after, number, layout = spot[-1], spot[1], spot[0].numbers[0], spot.layout
    if number.digits is None:
        return before.word in ("a", "an") if layout.confusion else before.word == "at" and number.value > 0
    opens = (spot.index == 0 and after.word in (":", "")) or (spot.index == 1 and before.word in _BEFORE_A_NAME)
    governor = spot[-2] if before.word in ("of", "is") else before
    is_set = before.word == "=" and spot[-2].tag is Tag.UNKNOWN  # T = 0.5
    if opens or is_set or after.word == "s" or Tag.ARROW in (before.tag, after.tag) or governor.tag is Tag.SIDE:
        return True
    if after.is_a(Tag.UNKNOWN, "") and spot[2].tag is Tag.VERB and not layout.counts:
        return True  # 32 connections is fastest
    if before.is_a(Tag.NOUN, "entity") or before.word in ("level", "rating", "numbered", "labeled", "labelled"):
        return True
    has_a_value = any(token.tag is Tag.NUMBER for token in spot.tokens if token is not spot[0])
    if before.word == "at" and (
        spot[-2].tag is Tag.NUMBER or after.is_a(Tag.VERB, "be") or (number.unit and has_a_value)
    ):
        return True  # the value is elsewhere: "7 at 2", "the mean at 2 is 7"
    if layout.confusion:
        is_counted = layout.counts and after.is_noun and after.word.endswith("s")  # in 8 cases
        return not is_counted and (
            before.word in _BEFORE_A_CLASS or after.tag is Tag.SIDE or after.word in ("is", "as")
        )
    if not min(layout.values) <= number.value <= max(layout.values):
        return before.word != "by"
    return number.is_whole and layout.has_decimals and before.word in _BEFORE_A_NAME and before.tag is not Tag.BOUND


def positioned(spot: Spot) -> Rewrite:
    """Lines named by where they are: "the top row", "the left panel", "(b)", "the bottom-right cell"."""
    token, noun, layout = spot[0], spot[1], spot.layout
    panels = len(layout.panels)
    if token.is_a(Tag.POSITION, "corner") and (noun.word in ("cell", "entry") or spot[-2].word in ("cell", "is")):
        down, across = token.word.split()
        row = _nth(layout, Axis.ROW, -1 if down in ("bottom", "lower") else 0, token.span)
        return 1, [row, _nth(layout, Axis.COLUMN, -1 if across == "right" else 0, token.span)]
    if token.word in ("(", "panel") and len(noun.word) == 1 and 0 <= ord(noun.word) - ord("a") < panels > 1:
        last = 2 if token.word == "(" else 1
        lettered = _nth(layout, Axis.PANEL, ord(noun.word) - ord("a"), hull(token, spot[last]))
        return (last + 1, [lettered]) if last == 1 or spot[2].word == ")" else None
    place, axis = _place(token), Axis.PANEL if noun.word in _PANELS else noun.axis
    if place is None or spot[-1].tag is Tag.MOST:
        return None
    if noun.word == "quarter":
        keys = {on: frozenset([f"Q{place + 1}"]) for on in GRID_AXES if f"Q{place + 1}" in layout.keys[on]}
        return (2, [_named(keys, hull(token, noun), sense="")]) if keys else None
    if axis is not None and not noun.word.endswith("s") and place < len(layout.keys[axis]) > 1:
        is_a_rank = token.word in ("top", "bottom", "lower") and noun.word not in ("row", "panel", "heatmap")
        return None if is_a_rank else (2, [_nth(layout, axis, place, hull(token, noun))])
    if token.word in ("left", "right") and panels > 1 and (spot[-1].word == "(" or spot[-2].word == "on"):
        return 1, [_nth(layout, Axis.PANEL, place, token.span)]
    return None


def along_an_edge(spot: Spot) -> Rewrite:
    """ "Across the top" says nothing, but "across the top row" names a row."""
    token, noun = spot[0], spot[1]
    if noun.word != "row" or not token.word.endswith(("the top", "the bottom")):
        return None
    row = _nth(spot.layout, Axis.ROW, 0 if token.word.endswith("top") else -1, noun.span)
    return 2, [replace(token, tag=Tag.PREPOSITION, word="in"), row]


def _place(token: Token) -> int | None:
    if token.tag is Tag.ORDINAL and token.word != "next":
        return int(token.sense) - 1
    if token.is_a(Tag.POSITION, "first") or token.word == "top":
        return 0
    return -1 if token.is_a(Tag.POSITION, "last") or token.word in ("bottom", "lower") else None


def _nth(layout: Layout, axis: Axis, place: int, span: Span) -> Token:
    keys = layout.ordered.get(axis, layout.keys[axis]) if axis is layout.time else layout.keys[axis]
    return _named({axis: frozenset([keys[place]])}, span, sense="")


def at_an_end(spot: Spot) -> Rewrite:
    """The ends of an ordered axis: "at the highest severity", "starts at 5", "the final gap"."""
    token, ordered = spot[0], spot.layout.ordered
    if token.word in _ENDS_OF_A_SCALE and token.tag is Tag.MOST and not spot[1].word.endswith("s"):
        is_setting = spot[-2].tag is Tag.PREPOSITION or sum(word.tag is Tag.MOST for word in spot.tokens) > 1
        axis, is_last = spot[1].axis if is_setting else None, token.sense == "high"
    elif token.is_a(Tag.POSITION, "start", "end") or token.word == "final":
        axis, is_last = next(iter(ordered), None), token.sense != "start"
        if any(axis in word.mention.keys or word.axis is axis for word in spot.after):
            return 1, [replace(token, tag=Tag.VERB, sense="")]
    else:
        return None
    if axis is None or axis not in ordered:
        return None
    axes = ordered if spot.layout.square and token.tag is not Tag.MOST else [axis]
    keys = {each: frozenset([ordered[each][-1 if is_last else 0]]) for each in axes}
    return 1, [label_token(Mention(keys, token.span, vague=token.word == "final"))]


def placed_at_an_end(spot: Spot) -> Rewrite:
    """ "Starts second" is "at the first stop, ranks second", and "ends above 5" is "at the last, is above 5"."""
    verb, ordered = spot[0], spot.layout.ordered
    is_a_place = spot[1].tag is Tag.ORDINAL and spot[2].tag in (Tag.MARK, Tag.AND, Tag.BREAK)
    is_a_level = spot[1].is_a(Tag.BOUND, "above", "below") and spot[2].tag is Tag.NUMBER
    is_last = verb.word.startswith(("end", "finish"))
    if not (ordered and (is_a_place or is_a_level) and (is_last or verb.word.startswith(("start", "beg")))):
        return None
    axis, keys = next(iter(ordered.items()))
    if any(axis in token.mention.keys for token in spot.tokens) or (
        is_a_level and len(ordered) > 1 and not spot.layout.time
    ):
        return None
    stop = _named({axis: frozenset([keys[-1 if is_last else 0]])}, verb.span, sense="")
    said = [replace(verb, sense="rank" if is_a_place else ""), *spot.after[: 1 + is_a_level]]
    return len(said), [*said, replace(verb, tag=Tag.PREPOSITION, word="in"), stop]


def outcome(spot: Spot) -> Rewrite:
    """Where one of two classes is plainly the positive one, "false positives" names a cell."""
    token, layout = spot[0], spot.layout
    if token.sense not in OUTCOMES or layout.positive is None or token.word.startswith("miss"):
        return None
    is_predicted = token.sense.endswith("positives")
    is_actual = is_predicted == token.sense.startswith("true")
    axes = (layout.source, is_actual), (other(layout.source), is_predicted)
    start, end = token.span
    return 1, [
        _nth(layout, axis, layout.positive if is_positive else 1 - layout.positive, Span(start + turn, end))
        for turn, (axis, is_positive) in enumerate(axes)
    ]


def facets(spot: Spot) -> Rewrite:
    """Words that each name part of one label: "the vision variant of GPT-4o", "GPT-4 (top row)"."""
    offset = spot.past(1, lambda token: token.is_noun or token.word in ("(", "of", "with", "only", "the"))
    one, two = spot[0].mention, spot[offset].mention
    keys = {axis: shared for axis, own in one.keys.items() if (shared := own & two.keys.get(axis, frozenset()))}
    if not keys:
        return None
    if any(spot[between].word == "(" for between in range(offset)):
        if spot[offset + 1].word != ")":
            return None
        offset, keys = offset + 1, {**one.keys, **keys} if one.is_two_way else keys
    elif not (offset == 1 and Axis.PANEL in keys) and not (one.is_two_way and one.keys != two.keys):
        return None
    return offset + 1, [label_token(Mention(keys, hull(spot[0], spot[offset]), vague=one.vague and two.vague))]


def titled(spot: Spot) -> Rewrite:
    """A label takes its axis, or its end of a pair, from the word beside it: "the GPT-4 row", "true cat"."""
    token, after = spot[0], spot[1]
    links = ("the", "=", ":", "as", "of", "on", "class", "label", "a", "an", "be", "to")
    before = next((word for word in reversed(spot.before[-4:]) if word.word not in links), token)
    is_verb = after.tag is Tag.SIDE and after.word.endswith(("ed", "s", "st", " to", " on", " in"))
    is_for_the_next = spot[2].tag is Tag.LABEL or spot[2].word in ("=", "as")
    for word in [before] if is_verb or is_for_the_next else [before, after]:
        axis = None if word is before and spot[-1].word in ("on", "to") else word.axis
        if axis is not None and axis in token.mention.keys:
            return 1, [replace(token, mention=replace(token.mention, keys={axis: token.mention.keys[axis]}))]
        if word.tag is Tag.SIDE:
            return 1, [replace(token, mention=replace(token.mention, side=word.sense))]
    return None


def directed(spot: Spot) -> Rewrite:
    """The two ends of "A → B", "A vs. B", "A–B" and "(A, B)" in a matrix with the same labels on both axes."""
    first, link, second = spot[0], spot[1], spot[2]
    if not (first.tag is second.tag is Tag.LABEL and (first.mention.is_two_way or second.mention.is_two_way)):
        return None
    is_bracketed = (spot[-1].word, link.word, spot[3].word) == ("(", ",", ")")
    if not (link.tag is Tag.ARROW or is_bracketed or link.word in ("vs", "versus", DASH, "/", "×")):
        return None
    ends = ((first, first.mention.side or SOURCE), (second, second.mention.side or TARGET))
    return 3, [replace(end, sense="end", mention=replace(end.mention, side=side)) for end, side in ends]
