"""The drawing itself: its size, panels, labels, titles and colour bar, and whether a matrix is symmetric."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from rapidfuzz import fuzz

from figaudit.claims.algebra import Axis, Reading, Shows
from figaudit.claims.amounts import amount_of
from figaudit.claims.atoms import singular
from figaudit.claims.context import Clause, Said
from figaudit.claims.layout import GRID_AXES, Layout, other
from figaudit.claims.tokens import SIZE, SOURCE, Mention, Token
from figaudit.claims.vocabulary import Tag
from figaudit.model import Kind, Scale

SAME_TITLE, OTHER_TITLE = 85, 50  # likeness, of 100, from which a title is the one drawn, and below which it is not
NEAR_MISS = 2  # a count of things that name no axis is accused only this close to the size of one
SCALE_END = 0.1  # of a scale's length: its stated end may be this far from its end or its last tick

_PRESENTING = re.compile(
    r"show|compar|contain|consist|compris|there|display|depict|present|list|evaluat|summari|plot|cover"
)
_PLACE = re.compile(r"axis|^rows$|^columns$")
_SUBSETS = ("top", "bottom", "first", "last", "other", "these", "those", "only", "remaining")


def structure(clause: Clause) -> Iterator[Said]:
    layout = clause.layout
    for size in clause.all(Tag.COUNT, SIZE):
        stated = [f"{number.value:g}" for number in size.numbers]
        drawn = dict.fromkeys("×".join(map(str, panel.shape)) for panel in (*layout.as_drawn.panels, *layout.panels))
        readings = [
            Reading(Shows("the grid", ("×".join(order),), (shape,)))
            for shape in drawn
            for order in (stated, stated[::-1])
        ]
        is_arrangement = size.numbers[0].value * size.numbers[1].value == len(layout.panels)
        is_part = clause.beside(size, 1).tag is Tag.UNKNOWN or clause.first(Tag.POSITION) or is_arrangement
        yield Said("structure", readings, [size], "it may be the size of a part" if is_part else None, exact=True)
    if not clause.has(Tag.MOST, Tag.MORE, Tag.BEATS, Tag.CHANGE, Tag.SIGN, Tag.BLANK, Tag.NOT):
        yield from _axis_titles(clause)
        for count in clause.all(Tag.COUNT, ""):
            yield from _cardinality(clause, count)
        for token in clause.all(Tag.LABEL) if not clause.piece.has_value else ():
            yield from _labels(clause, token)
        for token in clause.all(Tag.NUMBER):
            yield from _numbered_labels(clause, token)


def _named_axis(clause: Clause) -> Axis | None:
    """The one axis that the clause, or its heading, calls x, y, rows or columns."""
    for tokens in (clause.tokens, clause.context.topic):
        axes = {token.axis for token in tokens if _PLACE.search(token.word)} - {None}
        if axes:
            return axes.pop() if len(axes) == 1 else None
    return None


def _axis_titles(clause: Clause) -> Iterator[Said]:
    """What runs along which axis: "the rows are source tasks", "models on the x-axis"."""
    layout = clause.layout
    places = [token for token in clause.all(Tag.AXIS, "row", "column") if _PLACE.search(token.word)]
    titled = [(token, axis) for token in clause.tokens if token not in places and (axis := _titled_axis(layout, token))]
    things = [next(alike) for _, alike in groupby(titled, key=lambda pair: pair[1])]
    is_drawn_so = all(panel.kind is Kind.HEATMAP for panel in layout.panels)
    if not is_drawn_so or len(places) != len(things) or clause.has(Tag.NUMBER, Tag.QUANTIFIER, Tag.MEASURE, Tag.GUESS):
        return
    for place, (thing, axis) in zip(places, things, strict=True):
        claim = Shows(f'the axis of "{thing.word}"', (f"the {place.sense}s",), (f"the {axis.name.lower()}s",))
        doubt = "it may say more than where that is drawn" if clause.has(Tag.UNKNOWN, Tag.LABEL) else None
        yield Said("structure", [Reading(claim)], [place], doubt, exact=True)


def _titled_axis(layout: Layout, token: Token) -> Axis | None:
    if token.tag is Tag.SIDE and (layout.titles(Axis.ROW) or layout.titles(Axis.COLUMN)) and layout.titled_source:
        return layout.source if token.sense == SOURCE else other(layout.source)
    return token.axis if singular(token.word) in layout.axis_words else None


def _cardinality(clause: Clause, count: Token) -> Iterator[Said]:
    """How many rows, columns, panels or cells there are. A count that fits none is often of just some of them."""
    layout, stated = clause.layout, int(count.numbers[0].value)
    phrase = list(takewhile(_is_nominal, clause.after(count)[:4]))
    nouns = [token for token in phrase if token.is_noun]
    if (
        not nouns
        or clause.beside(nouns[-1], 1).word == "apart"
        or (clause.has(Tag.NUMBER) and clause.beside(count, -1).word not in ("all", "the", "across", "of"))
    ):
        return
    axis = next((noun.axis for noun in reversed(nouns) if noun.axis is not None), None)
    axis = layout.time if layout.time and nouns[-1].word == "years" else axis
    sizes = sorted(_sizes(layout, axis, nouns), key=lambda size: abs(size[1] - stated))
    is_beside_a_size = any(_is_a_size(layout, other) for other in clause.all(Tag.COUNT, "") if other is not count)
    is_placed = any(_PLACE.search(token.word) for token in clause.after(count)[1:7])
    is_known = nouns[-1].sense == "entity" or singular(nouns[-1].word) in layout.title_words or is_placed
    is_known |= is_beside_a_size and not clause.mentions
    is_near = is_known and stated > NEAR_MISS and abs(sizes[0][1] - stated) <= NEAR_MISS and not layout.faceted
    is_near &= sizes[0][0] != "panel"  # things that name no axis are seldom the panels
    is_plain = not any(token.tag is Tag.UNKNOWN for token in phrase[:-1]) and not clause.has(Tag.NUMBER)
    is_of_the_whole = _is_of_the_whole(clause, count) or (
        (is_beside_a_size or is_placed) and clause.beside(count, -1).word not in _SUBSETS and not clause.has(Tag.ONLY)
    )
    is_plain &= stated > 1 and not any(axis in m.keys and not m.members for m in clause.mentions)  # "four and a human"
    if sizes[0][1] == stated or (is_plain and (axis is not None or is_near) and is_of_the_whole):
        readings = [Reading(Shows(f"the number of {name}s", (str(stated),), (str(size),))) for name, size in sizes]
        yield Said("structure", readings, [count], exact=True)


def _is_a_size(layout: Layout, count: Token) -> bool:
    return count.numbers[0].value > 2 and layout.has_an_axis_of(count.numbers[0].value)


def _sizes(layout: Layout, named: Axis | None, nouns: Sequence[Token]) -> Iterator[tuple[str, int]]:
    for axis in GRID_AXES:
        if named in (axis, None):
            yield from (
                (axis.name.lower(), panel.shape[axis - 1]) for panel in (*layout.panels, *layout.as_drawn.panels)
            )
    if named in (Axis.PANEL, None):
        yield "panel", len(layout.panels)
    if named is None or any(noun.is_a(Tag.AXIS, "cell") for noun in nouns):
        yield from (("cell", len(layout.values) // panels) for panels in (1, len(layout.panels)))


def _is_of_the_whole(clause: Clause, count: Token) -> bool:
    """ "All six models" and "compares six models", but not "six models stand out"."""
    before = [token.word for token in clause.before(count)]
    if not before:
        return any(_PRESENTING.match(token.word) for token in clause.after(count)[:5]) and not clause.mentions
    is_presented = (
        before[-1] in ("all", "across")
        or before[-2:] == ["between", "the"]
        or any(_PRESENTING.match(word) or word in ("has", "have") for word in before[-3:])
    )
    return is_presented and not set(before[-2:]) & set(_SUBSETS)


def _is_nominal(token: Token) -> bool:
    is_a_modifier = token.tag in (Tag.FILLER, Tag.PART, Tag.SIDE) or token.sense == SIZE or token.word in ("test", "-")
    return token.is_noun or token.mention.vague or is_a_modifier


def _labels(clause: Clause, token: Token) -> Iterator[Said]:
    """A list, or a stretch, that gives all the labels of an axis."""
    layout, mention = clause.layout, token.mention
    whole = [axis for axis, keys in mention.keys.items() if mention.members and len(keys) == len(layout.keys[axis])]
    is_list = len(mention.each) > 2 or not clause.has(Tag.UNKNOWN, Tag.MEASURE) or _named_axis(clause) is not None
    if not whole or not is_list or clause.first(Tag.QUANTIFIER, "none"):
        return
    axis = _named_axis(clause) if len(clause.all(Tag.LABEL)) == 1 else None
    if axis is None or whole[0] is Axis.PANEL or any(panel.kind is not Kind.HEATMAP for panel in layout.panels):
        axis = whole[0]
    drawn = tuple(layout.name(axis, key) for key in layout.keys[axis])
    stated = tuple(_listed(layout, mention, axis if axis in whole else whole[0]))
    aspect = f"the {axis.name.lower()} labels"
    is_ordered = any(word.word in ("order", "top to bottom", "left to right") for word in clause.tokens)
    if (is_ordered and len(clause.mentions) > 1) or any(word.word.startswith("rank") for word in clause.tokens):
        return  # it may be the order of their values
    orders = [stated] if is_ordered else [stated, tuple(sorted(stated, key=lambda name: (*drawn, name).index(name)))]
    yield Said("structure", [Reading(Shows(aspect, order, drawn)) for order in orders], [token], exact=True)


def _listed(layout: Layout, mention: Mention, axis: Axis) -> Iterator[str]:
    for member in mention.each:
        yield from (layout.name(axis, key) for key in layout.keys[axis] if key in member.keys[axis])


def _numbered_labels(clause: Clause, token: Token) -> Iterator[Said]:
    """Numbers that are an axis's labels, or its two ends: "k (1, 5, 10)", "values 0-19"."""
    stated = tuple(f"{number.value:g}" for number in token.numbers)
    for axis in GRID_AXES:
        keys = clause.layout.keys[axis]
        if len(stated) > 1 and stated in (keys, (keys[0], keys[-1])):
            yield Said(
                "structure", [Reading(Shows(f"the {axis.name.lower()} labels", keys, keys))], [token], exact=True
            )
            return


def scale(clause: Clause, numbers: Sequence[Token]) -> Said | None:
    """The ends of the colour bar or value axis."""
    scales = list(dict.fromkeys(panel.scale for panel in clause.layout.panels if panel.scale))
    written = sorted((number for token in numbers for number in token.numbers), key=lambda number: number.value)
    if len(written) < 2 or not scales or written[0].value == written[-1].value:
        return None
    readings = []
    for drawn in scales:
        factor = 0.01 if written[-1].unit == "percent" and drawn.high <= 1 else 1.0
        stated = [amount_of(number, factor).value for number in (written[0], written[-1])]
        ends = [_scale_end(drawn, value, is_low) for value, is_low in zip(stated, (True, False), strict=True)]
        readings.append(
            Reading(Shows("the scale", (f"{stated[0]:g} to {stated[1]:g}",), (f"{ends[0]:g} to {ends[1]:g}",)))
        )
    is_whole = len(written) == 2 and (len(numbers) == 1 or any(token.word.endswith("from") for token in clause.tokens))
    is_bar = any(re.search("bar|scale", token.word) for token in (*clause.all(Tag.DRAWING), *clause.context.topic))
    return Said(
        "structure", readings, numbers, None if is_whole and is_bar else "these may not be its ends", exact=True
    )


def _scale_end(drawn: Scale, stated: float, is_low: bool) -> float:
    """The stated end if it is a fair account of the drawn one, which lies between the last tick and the next."""
    ticks = sorted(drawn.ticks)
    step = ticks[1] - ticks[0] if len(ticks) > 1 else 0.0
    end, tick = (drawn.low, min(ticks, default=drawn.low)) if is_low else (drawn.high, max(ticks, default=drawn.high))
    is_round = abs(stated - end) < step and abs(abs(stated - tick) - step) < 1e-9
    is_fair = is_round or min(abs(stated - end), abs(stated - tick)) <= SCALE_END * abs(drawn.high - drawn.low)
    return stated if is_fair else float(f"{end:.3g}")


def title(layout: Layout, quoted: str, words: Sequence[Token]) -> Said | None:
    """Quoted words as a title of the figure or of an axis; `words` are those that lead up to them."""
    axis = next((t.axis for t in reversed(words) if re.search("axis", t.word) and t.axis is not None), None)
    is_heatmap = all(panel.kind is Kind.HEATMAP for panel in layout.panels)
    own = [*filter(None, [layout.figure.title]), *layout.titles(Axis.PANEL)]
    every_title = [
        *own,
        *layout.titles(Axis.ROW),
        *layout.titles(Axis.COLUMN),
        *(p.value_title or "" for p in layout.panels),
    ]
    is_titled = any(token.is_a(Tag.DRAWING, "title") for token in words[-3:])
    is_labelled = (
        is_titled
        or any(token.word.startswith("label") for token in words[-3:])
        or (words[-1:] and words[-1].word in (":", "(", "is"))
    )
    if axis is not None and is_heatmap and is_labelled and layout.titles(axis):
        aspect, drawn = f"the title of the {axis.name.lower()}s", layout.titles(axis)
    elif is_titled and axis is None and layout.figure.title and not any(t.is_a(Tag.DRAWING, "scale") for t in words):
        aspect, drawn = "the title", own
    else:
        aspect, drawn = (
            "one of the titles",
            [known for known in every_title if known and _likeness(quoted, known) >= SAME_TITLE],
        )
    if not drawn:
        return None
    nearest = max(drawn, key=lambda known: _likeness(quoted, known))
    likeness = _likeness(quoted, nearest)
    claim = Shows(aspect, (f'"{nearest if likeness >= SAME_TITLE else quoted}"',), (f'"{nearest}"',))
    is_close = likeness >= OTHER_TITLE or fuzz.partial_ratio(quoted.lower(), nearest.lower()) >= SAME_TITLE
    is_label = any(quoted == key for keys in layout.keys for key in keys)
    return Said(
        "structure",
        [Reading(claim)],
        [],
        "the title may have been misread" if is_close or is_label else None,
        exact=True,
    )


def _likeness(one: str, other: str) -> float:
    return fuzz.ratio(*(re.sub(r"[\W_]+", "", text.lower()) for text in (one, other)))
