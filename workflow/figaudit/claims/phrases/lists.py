"""Several labels as one mention (a stretch or a list), and the preposition that governs each mention."""

from collections.abc import Sequence
from dataclasses import replace

from figaudit.claims.algebra import Axis, Span
from figaudit.claims.atoms import DASH, POSSESSIVE
from figaudit.claims.layout import Layout
from figaudit.claims.phrases.spot import Rewrite, Spot, series
from figaudit.claims.tokens import NOTHING, SOURCE, TARGET, Mention, Token, at, hull, label_token
from figaudit.claims.vocabulary import Tag

CUE_REACH = 3  # words between a preposition and its label

_OPENINGS = {
    "after": "above",
    "from": "at least",
    "since": "at least",
    "before": "below",
    "until": "at most",
    "up to": "at most",
}
_PREDICATES = (Tag.VERB, Tag.BEATS, Tag.CHANGE, Tag.MOST, Tag.NUMBER, Tag.ORDINAL)
_IN_A_NOUN_PHRASE = (Tag.ARTICLE, Tag.AXIS, Tag.NOUN, Tag.UNKNOWN, Tag.QUANTIFIER, Tag.COUNT, Tag.OTHERS, Tag.SIDE)
_TOWARDS = ("to", "into", "onto", "as", "vs", "versus", "against", "over")


def stretch(spot: Spot) -> Rewrite:
    """A run of lines: "from 2012 to 2015", "lengths 0-19", "after 2015", "32 and above"."""
    first = spot[0]
    if first.tag in (Tag.BOUND, Tag.VEIL, Tag.BREAK):
        offset = 1 + (spot[1].tag is Tag.AXIS)
        return _open_stretch(spot, first, spot[offset], offset + 1)
    if first.word == "from" and _has_no_end(spot):
        return _open_stretch(spot, first, spot[1], 2)
    if first.tag is not Tag.LABEL:
        return None
    link = 1 + spot[1].is_noun
    if spot[link].is_a(Tag.BOUND, "or more", "or less"):
        return _open_stretch(spot, spot[link], first, link + 1)
    end = spot.past(link + 1, lambda token: token.tag is Tag.AXIS or token.word in ("the", "="))
    last = spot[end]
    axes = [axis for axis in first.mention.keys if axis in last.mention.keys]
    if len(axes) != 1 or not _makes_a_run(spot, spot[link], axes[0] in spot.layout.ordered, is_tight=end == 2):
        return None
    order = spot.layout.keys[axes[0]]
    places = [order.index(key) for token in (first, last) for key in token.mention.keys[axes[0]]]
    keys = {axes[0]: frozenset(order[min(places) : max(places) + 1])}
    return end + 1, [label_token(Mention(keys, hull(first, last), (first.mention, last.mention), stretch=True))]


def _has_no_end(spot: Spot) -> bool:
    """ "From 2011 it grows every year"."""
    axes = spot[1].mention.keys.keys()
    others = (token for token in spot.tokens if token is not spot[1])
    is_alone = not any(token.mention.keys.keys() & axes or token.word == "to" for token in others)
    return spot[-1].tag in (Tag.MARK, Tag.AND, Tag.BREAK) and spot.layout.time in axes and is_alone


def _makes_a_run(spot: Spot, link: Token, is_ordered: bool, is_tight: bool) -> bool:
    opener = next((t.word for t in reversed(spot.before[-3:]) if t.tag in (Tag.PREPOSITION, Tag.VERB)), "")
    if link.word == "to":
        return is_ordered or opener.endswith("from") or (is_tight and not opener)
    is_between = link.word == DASH or (link.word == "and" and opener == "between")
    return link.word in ("through", "up to", "until") or link.tag is Tag.ARROW or (is_between and is_ordered)


def _open_stretch(spot: Spot, bound: Token, label: Token, taken: int) -> Rewrite:
    layout = spot.layout
    sense = _OPENINGS.get(bound.word, bound.sense if bound.tag is Tag.BOUND and bound.word != "under" else "")
    axis = next((axis for axis in label.mention.keys if axis in layout.ordered), None)
    if (
        axis is None
        or label.mention.is_two_way
        or sense in ("", "within")
        or (bound.word == "over" and axis is not layout.time)
    ):
        return None
    if bound.word == "after" and axis is not layout.time and any(t.is_a(Tag.NUMBER, "") for t in spot.tokens):
        return 1, [replace(bound, tag=Tag.PREPOSITION, sense="", word="at")]  # 93% after 400 cycles
    upwards = sense in ("above", "at least", "or more")
    order = layout.ordered[axis][:: 1 if upwards else -1]
    places = [order.index(key) for key in label.mention.keys[axis]]
    # What "falls after 2015" starts from is 2015.
    inside = order[max(places) + 1 if sense in ("above", "below") and not spot.has(Tag.CHANGE) else min(places) :]
    if not inside:
        return None
    span = Span(min(bound.span.start, label.span.start), max(bound.span.end, label.span.end))
    far = Mention({axis: frozenset(order[-1:])}, span)
    ends = (label.mention, far) if upwards else (far, label.mention)
    return taken, [label_token(Mention({axis: frozenset(inside)}, span, ends, stretch=True))]


def listed(spot: Spot) -> Rewrite:
    """Labels of one axis, joined by commas and "and"."""
    first = spot[0]

    def is_item(token: Token) -> bool:
        return token.is_a(Tag.LABEL, "", "number") and bool(token.mention.keys.keys() & first.mention.keys.keys())

    if not is_item(first):
        return None
    rest = spot.tokens[spot.index :]
    untitled = [token for k, token in enumerate(rest) if token.axis is None or not is_item(at(rest, k + 1))]
    is_compared = any(token.tag in (Tag.MORE, Tag.CHANGE) for token in spot.before)
    items, _ = series(untitled, is_item, (",", "/") if is_compared else (",", "/", "vs", "versus"))
    if len(items) > 1 and _last_starts_a_clause(spot, items, at(rest, rest.index(items[-1]) + 1)):
        items = items[:-1]
    axes = [axis for axis in first.mention.keys if all(axis in item.mention.keys for item in items)]
    if len(items) < 2 or not axes:
        return None
    members = tuple(item.mention for item in items)
    keys = {axis: frozenset().union(*(member.keys[axis] for member in members)) for axis in axes}
    mention = Mention(keys, hull(first, items[-1]), members, side=members[0].side or members[-1].side)
    return rest.index(items[-1]) + 1, [label_token(mention)]


def _last_starts_a_clause(spot: Spot, items: Sequence[Token], following: Token) -> bool:
    """As in "the best is A, and B is the worst" and in "for A, B is best"."""
    leading = (token for token in reversed(spot.before) if token.tag not in (Tag.ARTICLE, Tag.AXIS, Tag.NOUN))
    opener = next(leading, NOTHING)
    is_said = any(token.tag in (*_PREDICATES, Tag.NEXT) and token.word != "=" for token in spot.before)
    is_said &= opener.tag not in (Tag.AND, Tag.BREAK, Tag.GUESS) or opener.sense == "example"
    goes_on = following.tag in _PREDICATES or following.word in ("scores", POSSESSIVE, "at", "with", ":")
    is_a_pair = opener.word in ("both", "between") or any(t.word == "both" for t in spot.after[2:4])
    if is_said and goes_on and not is_a_pair:
        return True
    is_fronted = opener.tag in (Tag.PREPOSITION, Tag.SIDE, Tag.THAN, Tag.EXCEPT)
    return is_fronted and len(items) == 2 and spot[1].word == ","


def with_cues(tokens: Sequence[Token], layout: Layout) -> list[Token]:
    """Give each label the preposition that governs it, and the end of a pair that this implies."""
    cued, cue, distance = [], "", 0
    is_mutual = any(token.is_a(Tag.MEASURE, "mutual") for token in tokens)
    for index, token in enumerate(tokens):
        if token.tag is Tag.LABEL:
            following = at(tokens, index + 1)
            own = (
                "between" if is_mutual and token.mention.is_list else cue or POSSESSIVE * (following.word == POSSESSIVE)
            )
            side = token.mention.side or _side(own, layout, tokens[:index])
            token = replace(token, mention=replace(token.mention, cue=own, side=side))
            is_before_the_subject = index < CUE_REACH and at(tokens, index + 2).tag in _PREDICATES  # on T A is best
            cue = cue if following.tag is Tag.LABEL and token.sense != "end" and not is_before_the_subject else ""
        elif preposition := _preposition(token):
            cue, distance = preposition, 0
        elif (token.tag in _IN_A_NOUN_PHRASE or token.word == "=") and token.word != "scores" and distance < CUE_REACH:
            distance += 1
        else:
            cue = ""
        cued.append(token)
    return cued


def _preposition(token: Token) -> str:
    if token.tag in (Tag.PREPOSITION, Tag.THAN) or token.word in ("against", "under", "over", "within"):
        return token.word
    return (
        token.word.rpartition(" ")[2]
        if token.tag is Tag.VERB and " " in token.word and not token.word.startswith("belong")
        else ""
    )


def _side(cue: str, layout: Layout, before: Sequence[Token]) -> str:
    if cue == "from":
        return SOURCE
    is_directed = layout.confusion or layout.titled_source is not None
    if cue == "for" and is_directed and any(Axis.ROW in token.mention.keys for token in before):
        return TARGET if not layout.confusion or any(token.is_a(Tag.PART, "wrong") for token in before) else ""
    is_tested_on = cue == "on" and layout.titled_source is not None and not layout.confusion
    return TARGET if cue in _TOWARDS or is_tested_on else ""
