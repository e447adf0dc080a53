"""Words that mean more, or less, for the figure at hand: "error" in a confusion matrix, "task" where an axis is."""

from dataclasses import replace

from figaudit.claims.algebra import Axis
from figaudit.claims.atoms import singular, words_of
from figaudit.claims.layout import Layout
from figaudit.claims.tokens import Token
from figaudit.claims.vocabulary import Tag
from figaudit.model import Kind

RATES = ("accuracy", "recall", "precision", "f1", "specificity")
OUTCOMES = ("true positives", "true negatives", "false positives", "false negatives")
OPTIONAL = "?"  # ends the sense of a measure that may be just what each cell holds

_Meaning = tuple[Tag, str]
_VALUE, _UNKNOWN = (Tag.NOUN, "value"), (Tag.UNKNOWN, "")
_DISTANCES = ("closest", "nearest", "farthest", "furthest")  # of gaps between cells, and not of the cells
_NO_SUPERLATIVES = ("interest", "forest", "request", "contest", "harvest", "protest", "invest", "digest", "honest")


def in_this_figure(token: Token, layout: Layout) -> Token:
    for lookup in (_by_sort, _by_titles):
        if meaning := lookup(token, layout):
            token = replace(token, tag=meaning[0], sense=meaning[1])
    return token


def _by_sort(token: Token, layout: Layout) -> _Meaning | None:
    """What a word is where the figure is not of the sort that it belongs to."""
    of_classes = token.is_a(Tag.PART, "correct", "wrong") or token.is_a(Tag.MEASURE, *RATES, *OUTCOMES)
    if (of_classes or token.word == "support") and not layout.confusion:
        return _VALUE if token.sense in ("accuracy", "correct", "f1") else _UNKNOWN
    if token.word in ("closer", "nearer") and layout.symmetric and (own := layout.figure[0, 0, 0].value) is not None:
        return Tag.MORE, "high" if own >= max(layout.values) else "low"  # nothing is closer to a thing than itself
    if token.tag is Tag.PART and not layout.square:
        if "diagonal" in token.word:
            return Tag.VEIL, ""
        return (Tag.FILLER, "") if token.word in ("distinct", "different") else _UNKNOWN
    if token.tag is Tag.SIDE:
        if token.word.startswith(("belong", "go", "went")) and not layout.confusion:
            return Tag.VERB, ""
        # "The baselines" are some of the rows, and the text does not say which.
        return _UNKNOWN if token.word.startswith("baseline") and not layout.square else None
    return _of_an_axis(token, layout) if token.tag is Tag.AXIS else None


def _of_an_axis(token: Token, layout: Layout) -> _Meaning | None:
    has_series = all(panel.kind in (Kind.BAR, Kind.LINE) for panel in layout.panels)
    if token.sense == "time" and (titled := layout.axis_words.get(singular(token.word))):
        return Tag.AXIS, titled.name.lower()  # years may run one way and months the other
    if token.sense in ("series", "time"):
        axis = layout.time if token.sense == "time" else Axis.ROW if has_series else None
        return (Tag.AXIS, axis.name.lower()) if axis else (Tag.NOUN, "")
    return (Tag.DRAWING, "scale") if has_series and token.word.endswith("axis") else None  # bars point either way


def _by_titles(token: Token, layout: Layout) -> _Meaning | None:
    word = singular(token.word)
    is_ordinary = token.tag in (Tag.UNKNOWN, Tag.NOUN, Tag.VERB, Tag.FILLER) or (
        token.tag is Tag.SIDE and not layout.square
    )
    if is_ordinary and word in layout.axis_words:
        return Tag.AXIS, layout.axis_words[word].name.lower()
    is_titled = word in layout.title_words or word.replace(" ", "") in layout.title_names
    if token.is_a(Tag.VEIL, "") and words_of(token.word) <= layout.title_words:
        return _VALUE  # a figure of p-values
    if is_titled and token.tag in (Tag.UNKNOWN, Tag.CHANGE, Tag.BLANK) and not word.endswith("ed"):
        return _VALUE
    is_a_verb = token.word in ("averages", "averaging", "averaged")
    if ((is_titled and not is_a_verb) or token.word == "totals") and token.is_a(
        Tag.MEASURE, "mean", "sum", "gap", "ratio", "median"
    ):
        return Tag.MEASURE, token.sense + OPTIONAL
    is_a_superlative = len(word) > 5 and word.endswith("est") and word not in _NO_SUPERLATIVES
    sense = "other" if word in _DISTANCES and not layout.square else "any"
    return (Tag.MOST, sense) if token.is_a(*_UNKNOWN) and is_a_superlative else None
