"""The ways of naming lines other than by one label: by number, by position, as a list, as a stretch."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from figaudit.claims.algebra import Axis, Span
from figaudit.claims.atoms import DASH, POSSESSIVE
from figaudit.claims.layout import GRID_AXES, Layout
from figaudit.claims.linking import Linker
from figaudit.claims.tokens import NOTHING, SOURCE, TARGET, Mention, Token, at, hull, label_token
from figaudit.claims.vocabulary import Tag

Rewrite = tuple[int, list[Token]] | None

YEARS = range(1900, 2101)
_BEFORE_A_NAME = ("in", "for", "on", "as", "a", "an", "under", "with", "when", "at")
_TOWARDS = ("to", "into", "onto", "as", "vs", "versus")


def axis_of(token: Token) -> Axis | None:
    return Axis.__members__.get(token.sense.upper()) if token.tag is Tag.AXIS else None


def grouped(
    tokens: Sequence[Token], start: int, is_item: Callable[[Token], bool], links: Sequence[str]
) -> tuple[list[Token], int]:
    """The items of the list that begins at `start`, and where it ends. "and" comes before the last."""
    items, end = [tokens[start]], start + 1
    while True:
        j = end
        while j < end + 2 and (at(tokens, j).word in links or at(tokens, j).tag is Tag.AND):
            j += 1
        item = j + (at(tokens, j).word == "the")
        if j == end or not is_item(at(tokens, item)):
            return items, end
        items.append(tokens[item])
        is_last, end = tokens[j - 1].tag is Tag.AND, item + 1
        if is_last:
            return items, end


def _numbered(tokens: Sequence[Token], i: int, linker: Linker) -> Rewrite:
    """A number that is a label: "length 3", "k = 10", "in 2019", "predicted as 7"."""
    token, layout = tokens[i], linker.layout
    if not token.is_a(Tag.NUMBER, ""):
        return None
    number = token.numbers[0]
    bare = linker.labels.numeric.get(number.value, {})
    keys = bare or (linker.labels.indexed.get(number.value, {}) if number.digits else {})
    before, after = at(tokens, i - 1), at(tokens, i + 1)
    is_year = number.is_whole and number.value in YEARS and "," not in number.text
    if is_year and not keys and not any(abs(value - number.value) < 0.2 * number.value for value in layout.values):
        return 1, [replace(token, tag=Tag.VEIL, sense="year", numbers=())]
    if not keys or (number.unit and not any("%" in key for own in keys.values() for key in own) and not axis_of(after)):
        return None
    title = (
        at(tokens, i - 2) if before.word in ("=", "(", "from", "between", "of", "is", "≥", "≤", ">", "<") else before
    )
    is_counting = after.word.endswith("s") and (i == 0 or before.tag in (Tag.QUANTIFIER, Tag.VERB, Tag.ARTICLE))
    named = axis_of(title) or (None if is_counting else axis_of(after))
    sibling = next(
        (t for t in (at(tokens, i - 2), at(tokens, i - 3)) if t.tag is Tag.LABEL and not t.mention.vague), None
    )
    linked = before.word in (",", "and", "or", DASH, "to", "through", "vs", "versus") and sibling is not None
    if before.word == "(" and after.word not in (DASH, "to"):
        named = None
    is_from_a_value = any(a.word == "from" and b.tag is Tag.NUMBER for a, b in pairwise(tokens[:i]))
    if before.word == "to" and is_from_a_value and not is_year:
        return None  # "from 37 at length 0 to 1 at length 9"
    ahead = at(tokens, i + 2) if after.word in ("to", "and", DASH, "or") else NOTHING
    if named is None and ahead.numbers:  # "from 16 to 32 threads"
        both = [
            axis
            for axis in bare
            if axis in linker.labels.numeric.get(ahead.numbers[0].value, {}) and not ahead.numbers[0].unit
        ]
        is_run = before.word in ("from", "between") and len(both) == 1 and any(t.tag is Tag.CHANGE for t in tokens)
        named = both[0] if is_run else axis_of(at(tokens, i + 3))
    elif named is None and ahead.tag is Tag.LABEL and before.word in ("from", "between", "at"):
        named = next((axis for axis in keys if axis in ahead.mention.keys), None)
    if named in keys and named is not None:
        keys = {named: keys[named]}
    elif linked and sibling and (shared := {axis: own for axis, own in keys.items() if axis in sibling.mention.keys}):
        if before.word == "," and not (is_year or after.word in (",", "and", ")") or after.tag is Tag.AND):
            return None
        keys = shared
    elif not (bare and (is_year or _stands_as_name(tokens, i, layout))):
        return None
    mention = Mention(keys, token.span)
    return 1 + (after.word == "s"), [replace(label_token(mention), sense="number")]


def _stands_as_name(tokens: Sequence[Token], i: int, layout: Layout) -> bool:
    before, after, number = at(tokens, i - 1), at(tokens, i + 1), tokens[i].numbers[0]
    if number.digits is None:
        return False
    if re.search(r"\de", number.text) and not min(layout.values, default=0) <= number.value <= max(
        layout.values, default=0
    ):
        return True
    if after.word == "s" or Tag.ARROW in (before.tag, after.tag) or (i == 0 and after.word in (":", "")):
        return True
    if (
        at(tokens, i - 1 - (before.word in ("of", "is"))).tag is Tag.SIDE
        or before.is_a(Tag.NOUN, "entity")
        or before.word in ("level", "rating", "numbered", "labeled", "labelled")
    ):
        return True
    if after.is_noun and after.word.endswith("s") and layout.counts:
        return False  # "in 8 cases"
    low, high = min(layout.values, default=0), max(layout.values, default=0)
    unlike_a_cell = not low <= number.value <= high or not all(value.is_integer() for value in layout.values)
    if layout.confusion:
        return (
            before.word in ("as", "a", "an", "for", "and", "no", "other than", "except")
            or after.tag is Tag.SIDE
            or after.word in ("is", "as")
        )
    return (number.is_whole and unlike_a_cell and before.word in _BEFORE_A_NAME) or not (
        low <= number.value <= high or before.word == "by"
    )


def _enumerated(tokens: Sequence[Token], i: int, linker: Linker) -> Rewrite:
    """Three or more numbers that are labels of one axis, in its order: "k (1, 5, 10)"."""
    if not tokens[i].is_a(Tag.NUMBER, "") or at(tokens, i - 2).tag is Tag.NUMBER:
        return None
    items, end = grouped(tokens, i, lambda token: token.is_a(Tag.NUMBER, ""), (",",))
    known = [linker.labels.numeric.get(item.numbers[0].value, {}) for item in items]
    axes = [axis for axis in GRID_AXES if len(items) > 2 and all(axis in keys for keys in known)]
    if not axes or not all(a.numbers[0].value < b.numbers[0].value for a, b in pairwise(items)):
        return None
    mentions = {item: Mention({a: keys[a] for a in axes}, item.span) for item, keys in zip(items, known, strict=True)}
    return end - i, [replace(label_token(mentions[t]), sense="number") if t in mentions else t for t in tokens[i:end]]


def _coordinates(tokens: Sequence[Token], i: int, linker: Linker) -> Rewrite:
    """Two numbers that are a row and a column: "(10, 8)", "the 32×32 tile"."""
    token = tokens[i]
    if token.is_a(Tag.COUNT, "size") and not any(t.word in _GRIDS for t in tokens[i + 1 : i + 4]):
        taken, numbers = 1, token.numbers
    elif [t.word for t in tokens[i : i + 5 : 2]] == ["(", ",", ")"]:
        taken, numbers = 5, tokens[i + 1].numbers + tokens[i + 3].numbers
    else:
        return None
    known = [linker.labels.numeric.get(number.value, {}) for number in numbers if not number.unit]
    if len(known) != 2 or not any(a in known[0] and b in known[1] for a, b in (GRID_AXES, GRID_AXES[::-1])):
        return None
    sides = zip(known, numbers, (SOURCE, TARGET), strict=True)
    return taken, [
        replace(label_token(Mention(keys, n.digits or token.span, side=side)), sense="end") for keys, n, side in sides
    ]


_GRIDS = ("grid", "grids", "matrix", "matrices", "heatmap", "heatmaps", "table", "confusion matrix")


def _positioned(tokens: Sequence[Token], i: int, linker: Linker) -> Rewrite:
    """Lines named by where they are: "the top row", "the left panel", "(b)", "the bottom-right cell"."""
    token, noun, layout = tokens[i], at(tokens, i + 1), linker.layout
    before, panels = at(tokens, i - 1), layout.keys[Axis.PANEL]

    def named(axis: Axis, place: int, last: Token) -> Token:
        keys = layout.ordered[axis] if axis is layout.time and axis in layout.ordered else layout.keys[axis]
        return label_token(Mention({axis: frozenset(keys[place:][:1])}, hull(token, last)))

    if token.is_a(Tag.POSITION, "corner") and (noun.word in ("cell", "entry") or at(tokens, i - 2).word == "cell"):
        down, across = token.word.split()
        return 1, [
            named(Axis.ROW, -(down in ("bottom", "lower")), token),
            named(Axis.COLUMN, -(across == "right"), token),
        ]
    letter = at(tokens, i + 1) if token.word in ("(", "panel") else before
    if letter is not before and len(letter.word) == 1 and 0 <= ord(letter.word) - ord("a") < len(panels) > 1:
        closed = at(tokens, i + 2).word == ")" and token.word == "("
        if closed or token.word == "panel":
            return 2 + closed, [named(Axis.PANEL, ord(letter.word) - ord("a"), tokens[i + 1 + closed])]
    place = {"top": 0, "bottom": -1, "lower": -1}.get(token.word)
    if token.is_a(Tag.POSITION, "first", "last") or (token.tag is Tag.ORDINAL and token.word != "next"):
        place = int(token.sense) - 1 if token.tag is Tag.ORDINAL else -(token.sense == "last")
    axis = Axis.PANEL if noun.word in ("heatmap", "matrix", "chart", "plot", "half", "side") else axis_of(noun)
    if place is None or before.tag is Tag.MOST:
        return None
    if axis is not None and not noun.word.endswith("s") and place < len(layout.keys[axis]) > 1:
        if token.word not in ("top", "bottom", "lower") or noun.word in ("row", "panel", "heatmap"):
            return 2, [named(axis, place, noun)]
    elif token.word in ("left", "right") and len(panels) > 1 and (before.word == "(" or at(tokens, i - 2).word == "on"):
        return None if noun.word == "side" else (1, [named(Axis.PANEL, place, token)])
    return None


def _at_an_end(tokens: Sequence[Token], i: int, linker: Linker) -> Rewrite:
    """The ends of an ordered axis: "at the highest severity", "starts at 5", "the final gap"."""
    token, layout = tokens[i], linker.layout
    nouns = [
        axis
        for noun in tokens[i + 1 : i + 3]
        if (axis := axis_of(noun)) in layout.ordered and not noun.word.endswith("s")
    ]
    if token.is_a(Tag.MOST, "high", "low") and nouns and axis_of(tokens[i + 1]):
        is_setting = at(tokens, i - 2).tag is Tag.PREPOSITION or sum(other.tag is Tag.MOST for other in tokens) > 1
        axis, is_last = nouns[0] if is_setting else None, token.sense == "high"
    elif token.is_a(Tag.POSITION, "start", "end") or token.word == "final":
        axis, is_last = next(iter(layout.ordered), None), token.sense != "start"
        if any(
            axis in other.mention.keys or (other.is_a(Tag.NUMBER, "") and axis_of(at(tokens, k - 1)))
            for k, other in enumerate(tokens)
        ):
            return 1, [replace(token, tag=Tag.VERB, sense="")]
    else:
        return None
    if axis is None:
        return None
    mention = Mention({axis: frozenset([layout.ordered[axis][-is_last]])}, token.span, vague=token.tag is Tag.POSITION)
    return 1, [label_token(mention)]


def _titled(tokens: Sequence[Token], i: int, linker: Linker) -> Rewrite:
    """A label takes its axis, or its end of a pair, from the word beside it: "the GPT-4 row", "true cat"."""
    token = tokens[i]
    if token.tag is not Tag.LABEL:
        return None
    mention = token.mention
    j = i - 1
    while j > i - 4 and at(tokens, j).word in (
        "the",
        "=",
        ":",
        "as",
        "of",
        "on",
        "class",
        "label",
        "a",
        "an",
        "be",
        "to",
    ):
        j -= 1
    after = at(tokens, i + 1)
    is_own = at(tokens, i + 2).tag is not Tag.LABEL and at(tokens, i + 2).word not in ("=", "as")
    is_own = is_own and not (after.tag is Tag.SIDE and after.word.endswith(("ed", "s", "st", " to", " on", " in")))
    for word in (at(tokens, j), *[after] * is_own):
        axis = axis_of(word)
        if axis in mention.keys and axis is not None and not (word is not after and tokens[i - 1].word in ("on", "to")):
            return 1, [replace(token, mention=replace(mention, keys={axis: mention.keys[axis]}))]
        if word.tag is Tag.SIDE:
            return 1, [replace(token, mention=replace(mention, side=word.sense))]
    return None


def _directed(tokens: Sequence[Token], i: int, _: Linker) -> Rewrite:
    """The two ends of "A → B", "A vs. B", "A–B" and "(A, B)" in a matrix with the same labels on both axes."""
    first, link, second = (at(tokens, i + k) for k in range(3))
    if not (first.tag is second.tag is Tag.LABEL and (first.mention.is_two_way or second.mention.is_two_way)):
        return None
    bracketed = link.word == "," and (at(tokens, i - 1).word, at(tokens, i + 3).word) == ("(", ")")
    if not (link.tag is Tag.ARROW or bracketed or link.word in ("vs", "versus", DASH, "/", "×")):
        return None
    ends = ((first, SOURCE), (second, TARGET))
    return 3, [replace(end, sense="end", mention=replace(end.mention, side=end.mention.side or s)) for end, s in ends]


def _facets(tokens: Sequence[Token], i: int, _: Linker) -> Rewrite:
    """Words that each name part of a label: "the vision variant of GPT-4o", "GPT-4 (top row)"."""
    first, j = tokens[i], i + 1
    if first.tag is not Tag.LABEL:
        return None
    while j < i + 4 and (at(tokens, j).is_noun or at(tokens, j).word in ("(", "of", "with", "only", "the")):
        j += 1
    one, two = first.mention, at(tokens, j).mention
    keys = {axis: shared for axis, own in one.keys.items() if (shared := own & two.keys.get(axis, frozenset()))}
    bracketed = tokens[j - 1].word == "(" and at(tokens, j + 1).word == ")"
    if not keys or any(token.word == "(" for token in tokens[i:j]) != bracketed:
        return None
    if not bracketed and (j > i + 1 or Axis.PANEL not in keys) and not (one.is_two_way and one.keys != two.keys):
        return None
    both = {axis: own for axis, own in one.keys.items() if axis in keys or (bracketed and one.is_two_way)} | keys
    span = hull(first, tokens[j + bracketed])
    return j + 1 + bracketed - i, [label_token(Mention(both, span, vague=one.vague and two.vague))]


NAMING_STEPS = (_enumerated, _coordinates, _numbered, _positioned, _at_an_end, _facets, _titled, _directed)


def stretches(tokens: Sequence[Token], i: int, linker: Linker) -> Rewrite:
    """A run of lines: "from 2012 to 2015", "lengths 0-19", "after 2015", "32 and above"."""
    first, layout = tokens[i], linker.layout
    j = i + 1
    if first.tag is not Tag.LABEL:
        is_change = first.word in ("after", "before") and any(token.tag is Tag.CHANGE for token in tokens)
        first = replace(first, word={"after": "since", "before": "until"}[first.word]) if is_change else first
        return _open_stretch(
            first, at(tokens, j + (at(tokens, j).tag is Tag.AXIS)), 2 + (at(tokens, j).tag is Tag.AXIS), layout
        )
    if at(tokens, j).is_a(Tag.BOUND, "or more", "or less"):
        return _open_stretch(tokens[j], first, 2, layout)
    j += at(tokens, j).is_noun
    link, k = at(tokens, j), j + 1
    while k < j + 4 and (at(tokens, k).tag is Tag.AXIS or at(tokens, k).word in ("the", "=")):
        k += 1
    last = at(tokens, k)
    axes = [axis for axis in first.mention.keys if axis in last.mention.keys]
    opener = next((t.word for t in reversed(tokens[max(0, i - 3) : i]) if t.tag in (Tag.PREPOSITION, Tag.VERB)), "")
    if len(axes) != 1:
        return None
    is_run = link.word in ("through", "up to", "until") or link.tag is Tag.ARROW
    is_run |= link.word == "to" and (
        opener.endswith("from") or axes[0] in layout.ordered or (j == i + 1 and k == j + 1 and not opener)
    )
    is_run |= axes[0] in layout.ordered and (link.word == DASH or (link.word == "and" and opener == "between"))
    if not is_run:
        return None
    order = layout.keys[axes[0]]
    places = [order.index(key) for end in (first, last) for key in end.mention.keys[axes[0]]]
    keys = {axes[0]: frozenset(order[min(places) : max(places) + 1])}
    return k + 1 - i, [label_token(Mention(keys, hull(first, last), (first.mention, last.mention), stretch=True))]


_OPENINGS = {"after": "above", "since": "at least", "before": "below", "until": "at most", "up to": "at most"}


def _open_stretch(bound: Token, label: Token, taken: int, layout: Layout) -> Rewrite:
    sense = _OPENINGS.get(bound.word, bound.sense if bound.tag is Tag.BOUND and bound.word != "under" else "")
    axis = next((axis for axis in label.mention.keys if axis in layout.ordered), None)
    if axis is None or sense in ("", "within") or (bound.word == "over" and axis is not layout.time):
        return None
    order = layout.ordered[axis]
    places = [order.index(key) for key in label.mention.keys[axis]]
    upwards = sense in ("above", "at least", "or more")
    strict = sense in ("above", "below")
    inside = (
        order[max(places) + 1 if strict else min(places) :]
        if upwards
        else order[: min(places) if strict else max(places) + 1]
    )
    if not inside:
        return None
    span = Span(min(bound.span.start, label.span.start), max(bound.span.end, label.span.end))
    far = Mention({axis: frozenset([order[-1 if upwards else 0]])}, span)
    ends = (label.mention, far) if upwards else (far, label.mention)
    return taken, [label_token(Mention({axis: frozenset(inside)}, span, ends, stretch=True))]


def lists(tokens: Sequence[Token], i: int, _: Linker) -> Rewrite:
    """Labels of one axis, joined by commas and "and"."""
    first = tokens[i]
    if not first.is_a(Tag.LABEL, "", "number"):
        return None

    def is_item(token: Token) -> bool:
        return token.is_a(Tag.LABEL, "", "number") and bool(token.mention.keys.keys() & first.mention.keys.keys())

    is_compared = any(token.tag in (Tag.MORE, Tag.CHANGE) for token in tokens[:i])
    links = (",", "/") if is_compared else (",", "/", "vs", "versus")
    titled = [k for k in range(i + 1, len(tokens)) if not (axis_of(tokens[k]) and is_item(at(tokens, k + 1)))]
    items, length = grouped([first, *(tokens[k] for k in titled)], 0, is_item, links)
    if len(items) < 2:
        return None
    end = titled[length - 2] + 1
    opened = next((t for t in reversed(tokens[:i]) if t.tag not in (Tag.ARTICLE, Tag.AXIS)), None)
    after, comma = at(tokens, end), tokens[titled[length - 3]] if length > 2 else first
    # "..., and B is the worst" and "For A, B is best" begin a new clause.
    starts_clause = after.tag in _PREDICATES or after.word in ("scores", POSSESSIVE, "at", "with", ":")
    if starts_clause and opened and opened.word not in ("both", "between") and any(map(_is_predicate, tokens[:i])):
        items, end = items[:-1], tokens.index(items[-2]) + 1
    elif len(items) == 2 and comma.word == "," and opened and opened.tag in (Tag.PREPOSITION, Tag.SIDE, Tag.THAN):
        return None
    axes = [axis for axis in first.mention.keys if all(axis in item.mention.keys for item in items)]
    if len(items) < 2 or not axes:
        return None
    keys = {axis: frozenset().union(*(item.mention.keys[axis] for item in items)) for axis in axes}
    members = tuple(item.mention for item in items)
    mention = Mention(keys, hull(first, items[-1]), members, side=members[0].side or members[-1].side)
    return end - i, [label_token(mention)]


_PREDICATES = (Tag.VERB, Tag.BEATS, Tag.CHANGE, Tag.MOST, Tag.NUMBER, Tag.ORDINAL)


def _is_predicate(token: Token) -> bool:
    return token.tag in (*_PREDICATES, Tag.NEXT) and token.word != "="


_SKIPPED = (Tag.ARTICLE, Tag.AXIS, Tag.NOUN, Tag.UNKNOWN, Tag.QUANTIFIER, Tag.COUNT, Tag.OTHERS)


def with_cues(tokens: Sequence[Token], layout: Layout) -> list[Token]:
    """Give each label the preposition that governs it, and the end of a pair that this implies."""
    cued, cue, reach = [], "", 0
    for i, token in enumerate(tokens):
        if token.tag is Tag.LABEL:
            is_mistaken = any(t.is_a(Tag.PART, "wrong") for t in tokens[:i]) and any(
                t.tag is Tag.LABEL for t in tokens[:i]
            )
            own = POSSESSIVE if at(tokens, i + 1).word == POSSESSIVE and not cue else cue
            own = "between" if token.mention.is_list and any(t.is_a(Tag.MEASURE, "mutual") for t in tokens) else own
            mention = replace(token.mention, cue=own, side=token.mention.side or _side(own, layout, is_mistaken))
            cued.append(replace(token, mention=mention))
            cue = cue if at(tokens, i + 1).tag is Tag.LABEL and token.sense != "end" else ""
            continue
        cued.append(token)
        if token.tag in (Tag.PREPOSITION, Tag.THAN) or token.word in ("against", "under", "over", "within"):
            cue, reach = token.word, 0
        elif token.tag is Tag.VERB and " " in token.word:
            cue, reach = token.word.split()[-1], 0
        elif (token.tag not in _SKIPPED and token.word != "=" and token.tag is not Tag.SIDE) or reach > 2 or token.word == "scores":
            cue = ""
        reach += 1
    return cued


def _side(cue: str, layout: Layout, is_mistaken: bool) -> str:
    if cue == "from":
        return SOURCE
    if layout.confusion and cue == "for" and is_mistaken:
        return TARGET
    is_towards = (
        cue in _TOWARDS
        or cue == "against"
        or (cue == "on" and layout.titled_source is not None and not layout.confusion)
    )
    return TARGET if is_towards else ""
