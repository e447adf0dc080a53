"""The way along which something changes: through the years, from one panel to the other, "as depth increases"."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from figaudit.claims.algebra import Axis
from figaudit.claims.context import Clause
from figaudit.claims.layout import GRID_AXES
from figaudit.claims.scopes import Scope, group, varying
from figaudit.claims.tokens import Mention, Token, label_token
from figaudit.claims.vocabulary import Tag
from figaudit.model import Address

_ALONG = {"left to right": Axis.COLUMN, "top to bottom": Axis.ROW}
_MOVING = (Tag.CHANGE, Tag.MORE)


class Course(NamedTuple):
    """The way along which something moves. It is `stated`, or else merely the figure's likeliest."""

    axis: Axis
    stops: tuple[frozenset[str], ...]
    stated: bool

    def series(self, scope: Scope) -> list[list[Address]]:
        """The cells of each line that runs this course."""
        layout, lines = scope.layout, []
        for cells in group(layout, scope.cells, [axis for axis in Axis if axis is not self.axis]).values():
            stops = [[cell for cell in cells if layout.key(cell, self.axis) in stop] for stop in self.stops]
            lines += [list(line) for line in zip(*filter(None, stops), strict=False)]
        return [line for line in lines if len(line) > 1]


class Driver(NamedTuple):
    """What a change goes with, as in "with larger k": an axis, the word for it, and those for its own movement."""

    axis: Axis
    noun: Token
    moves: Sequence[Token] = ()

    @property
    def runs_backwards(self) -> bool:
        return any(word.sense == "low" for word in self.moves)


def courses(scope: Scope, axis: Axis | None = None) -> Iterator[tuple[Course, Scope]]:
    """Each course that a change in this scope may run, and the scope that holds its lines."""
    layout = scope.layout
    for mention, on in scope.placed:
        if mention.stretch and axis in (None, on):
            first, last = (end.keys[on] for end in mention.members)
            between = [frozenset([key]) for key in layout.keys[on] if key in mention.keys[on] - first - last]
            forwards = layout.keys[on].index(min(first)) < layout.keys[on].index(min(last))
            inner = between[:: 1 if forwards else -1] if len(first) == 1 else []
            yield Course(on, (first, *inner, last), True), scope
            return
    open_axes = varying(layout, scope.cells)
    for on, order in layout.ordered.items():
        if axis not in (None, on):
            continue
        named = [mention for mention, placed in scope.placed if placed is on]
        if on in open_axes:
            yield Course(on, tuple(frozenset([key]) for key in order), axis is on or on is layout.time), scope
        elif on is layout.time and named and (place := order.index(min(named[0].keys[on]))):
            start = 0 if named[0].cue in ("by", "to") else place - 1
            yield Course(on, (frozenset([order[start]]), frozenset([order[place]])), True), scope.without(named)
    is_stepped = any(on in layout.ordered and len(layout.keys[on]) == 2 for on in open_axes)
    for on in (open_axes * (not is_stepped)) if axis is None else [axis]:
        keys = [key for key in layout.keys[on] if key in (scope.keys(on) or layout.keys[on])]
        if on not in layout.ordered and (len(keys) == 2 or axis is on):
            yield Course(on, tuple(frozenset([key]) for key in keys), False), scope
    is_open = any(on in layout.ordered or len(layout.keys[on]) == 2 for on in open_axes)
    for mention, on in scope.placed if axis is None and not is_open else ():
        rest = frozenset(layout.keys[on]) - mention.keys[on]
        if (
            len(layout.keys[on]) == 2 and len(rest) == 1 and on is not layout.time
        ):  # "AugMix doubles it": against the other
            yield Course(on, (rest, mention.keys[on]), False), scope.without([mention])
            if layout.keys[on][1] in rest:
                yield Course(on, (mention.keys[on], rest), False), scope.without([mention])


def driver_of(clause: Clause) -> Driver | None:
    single = (mention for mention in clause.mentions if not (mention.members or mention.is_two_way))
    fixed = {axis for mention in single for axis in mention.keys}
    for token in clause.tokens:
        if token.word in _ALONG:
            return Driver(_ALONG[token.word], token)
        axis = token.axis or _unnamed_axis(clause, token)
        is_free = axis in GRID_AXES and axis not in fixed and clause.beside(token, -1).tag is not Tag.QUANTIFIER
        if axis and is_free and (driver := _driving(clause, token, axis)):
            return driver
    return None


def _unnamed_axis(clause: Clause, noun: Token) -> Axis | None:
    """In "as the collection grows", the noun can only be the figure's one ordered axis."""
    follows_as = noun.is_noun and any(word.word == "as" for word in clause.before(noun)[-2:])
    moves = any(word.tag in _MOVING for word in clause.after(noun)[:2])
    return next(iter(clause.layout.ordered)) if follows_as and moves and len(clause.layout.ordered) == 1 else None


def _driving(clause: Clause, noun: Token, axis: Axis) -> Driver | None:
    earlier = clause.before(noun)[-4:]
    links = {word.word for word in earlier} & {"as", "with", "over", "across", "along", "when"}
    moves = [word for word in earlier[-2:] if word.tag in _MOVING and word.sense in ("high", "low")]
    moves = [word for word in moves if word is earlier[-1] or earlier[-1].word == "in"]
    is_averaged_over = clause.has(Tag.MEASURE) and links & {"over", "across"}
    if is_averaged_over or not (links or noun.word == "over time" or any(word.tag is Tag.MORE for word in moves)):
        return None
    if links & {"as", "when"}:
        moves += [word for word in clause.after(noun)[:3] if word.tag in _MOVING][:1]
    return Driver(axis, noun, moves)


def with_joined_ends(clause: Clause) -> Clause:
    """Make one stretch of two labels on one axis that are the ends of the change: "in 2020 ... from 2019"."""
    labels = [token for token in clause.all(Tag.LABEL) if len(token.mention.keys) == 1]
    for one, two in combinations(labels, 2):
        start, end = (two.mention, one.mention) if two.mention.cue == "from" else (one.mention, two.mention)
        ((axis, keys),) = start.keys.items()
        if axis in end.keys and not keys & end.keys[axis] and (start.cue == "from" or end.cue == "to"):
            both = label_token(Mention({axis: keys | end.keys[axis]}, one.span, (start, end), stretch=True))
            return clause.with_tokens([both if token is one else token for token in clause.tokens if token is not two])
    return clause
