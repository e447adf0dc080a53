"""What is measured of some cells (their mean, a class's recall), and which way is up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from figaudit.claims.algebra import (
    Amount,
    Axis,
    Convention,
    Formula,
    Operation,
    Reading,
    Term,
    difference,
    magnitude,
    ratio,
    reduced,
)
from figaudit.claims.amounts import amount_of, in_figure_units
from figaudit.claims.context import Clause
from figaudit.claims.layout import GRID_AXES, Layout, other
from figaudit.claims.polarity import Evidence
from figaudit.claims.scopes import ANY_PART, CUSTOMARY, varying
from figaudit.claims.senses import OPTIONAL, OUTCOMES, RATES
from figaudit.claims.tokens import Token, Written
from figaudit.claims.vocabulary import Tag
from figaudit.model import Address

AGGREGATES = ("mean", "median", "sum")

USUAL = 2  # statements that it is worth that higher is usually better: as many that say otherwise leave it open
_TIME = re.compile(r"time|latency|\b(?:ms|s|sec|seconds|minutes|hours)\b|duration", re.IGNORECASE)
_SIGNED = re.compile("negativ|positiv|anti|inverse")
_PROFITS = ("gain", "lose", "losing", "lost")  # where lower is better, a gain may be a fall
_SPEED = re.compile(r"speed|throughput|/s\b|per sec|fps", re.IGNORECASE)


class Measure(NamedTuple):
    """`optional` is a word such as "mean" that the figure's own title has, and so may describe each cell."""

    name: str = ""
    tokens: Sequence[Token] = ()
    optional: bool = False

    @property
    def part(self) -> str:
        """A class's rates take its whole row and column, whatever else the clause says of right and wrong."""
        return ANY_PART if self.name in (*RATES, *OUTCOMES) else ""


class Direction(NamedTuple):
    upwards: bool
    by_magnitude: bool = False
    remote: bool = False
    convention: Convention | None = None  # which end is the good one, where only the text can tell

    def of(self, term: Term) -> Term:
        return magnitude(term) if self.by_magnitude else term

    def mark(self, reading: Reading) -> Reading:
        """A reading has room for one convention. Beside another, an unusual sense of "better" is merely remote."""
        if self.convention and not reading.convention:
            return replace(reading, convention=self.convention, remote=reading.remote or self.remote)
        is_unusual = self.convention is not None and self.convention.needs_proof
        return replace(reading, remote=True) if self.remote or is_unusual else reading


def measure_of(clause: Clause, tokens: Sequence[Token] | None = None) -> Measure:
    """The one measure that these tokens, or else their heading, name. Any other is left unexplained."""
    own = [token for token in (clause.tokens if tokens is None else tokens) if token.tag is Tag.MEASURE]
    if any("spread" in token.sense for token in clause.all(Tag.MOST)):
        return Measure("spread", own, optional=tokens is not None or clause.has(Tag.NUMBER))
    named = own or [token for token in clause.context.topic if token.is_a(Tag.MEASURE, *AGGREGATES, *RATES, *OUTCOMES)]
    if not named:
        return Measure()
    # Of "mean recall", it is the recall that is measured.
    chosen = max(named, key=lambda t: (t.sense in RATES[1:], t.sense in RATES, not t.sense.endswith(OPTIONAL)))
    name = chosen.sense.removesuffix(OPTIONAL)
    implied = (name, "accuracy", "mean") if name in RATES else (name,)
    used = [token for token in own if token.sense in implied or token.sense.endswith(OPTIONAL)]
    return Measure(name, used, optional=name != chosen.sense or not (own or clause.leaves_out_its_noun))


def measured(layout: Layout, name: str, cells: Sequence[Address]) -> list[Term]:
    """The terms that a measure of these cells may be."""
    if name in (*RATES, *OUTCOMES):
        return list(_of_classifier(layout, name, cells)) if len({cell.panel for cell in cells}) == 1 else []
    if name in AGGREGATES:
        return [reduced(Operation(name), cells)]
    if name == "spread" and len(cells) > 1:
        ends = (reduced(Operation.HIGHEST, cells), reduced(Operation.LOWEST, cells))
        return [Formula(Operation.DIFFERENCE, ends)]
    if name == "gap" and len(cells) == 2:
        return [magnitude(difference(*cells))]
    if name == "ratio" and len(cells) == 2:
        return [ratio(cells[0], cells[1]), ratio(cells[1], cells[0])]
    if name == "magnitude" and len(cells) == 1:
        return [magnitude(cells[0])]
    return []


def amount_for(term: Term, written: Written, cells: Sequence[Address], layout: Layout) -> Amount | None:
    """What `written` is in the unit of `term`, which is a share, a step between cells, or in the cells' own unit."""
    while isinstance(term, Formula) and term.operation in (Operation.MEAN, Operation.HIGHEST, Operation.LOWEST):
        term = term.terms[0]
    operation = term.operation if isinstance(term, Formula) else None
    if operation is Operation.RATIO:
        is_percent = written.unit == "percent" or (layout.confusion and written.value > 1)
        return amount_of(written, 0.01 if is_percent else 1.0)
    return in_figure_units(written, cells, layout, step=operation in (Operation.DIFFERENCE, Operation.MAGNITUDE))


def shares(layout: Layout, cells: Sequence[Address]) -> Iterator[Term]:
    """Some counts of a confusion matrix as a share of their true class, their predicted class, or everything."""
    fixed = [axis for axis in (layout.source, other(layout.source)) if axis not in varying(layout, cells)]
    everything = layout.select({str(cells[0].panel)})
    for whole in [*([c for c in everything if c[axis] == cells[0][axis]] for axis in fixed), everything]:
        yield ratio(_total(layout, cells), _total(layout, whole))


def directions(token: Token, layout: Layout, labels: Sequence[str] = ()) -> list[Direction]:
    """Which end of the numbers a word such as "best", "weaker" or "declines" points to, likeliest first."""
    sense = token.sense.split()[0]
    upwards = sense in ("high", "good", "strong", "fast")
    as_said, by_size = Direction(upwards), Direction(upwards, by_magnitude=True)
    if sense in ("fast", "slow"):
        words = " ".join([layout.value_titles, *layout.lone_labels, *labels])
        if _SPEED.search(words):
            return [as_said]
        return [Direction(not upwards)] if _TIME.search(words) else _either_way(not upwards)
    if sense == "any":
        return [Direction(True), Direction(False)]
    if layout.signed and not _SIGNED.search(token.word):
        if token.tag is Tag.MOST and sense in ("good", "bad"):  # for some purposes the most negative is best
            return [as_said, by_size, Direction(not upwards, remote=True)]
        return [by_size] if sense in ("strong", "weak") else [as_said, by_size]
    if "perhaps" in token.sense:
        return _either_way(upwards)
    if token.word.startswith(_PROFITS) and layout.lower_is_better(()).is_a_cost:
        return _either_way(upwards)
    if sense in ("high", "low"):
        is_a_size = (
            token.tag is not Tag.CHANGE and not _SIGNED.search(token.word) and token.word[:3] not in ("hig", "low")
        )
        return [as_said, by_size] if is_a_size and layout.of_changes else [as_said]
    is_a_cost, evidence = layout.lower_is_better(labels)
    if is_a_cost and token.word.startswith(("top", "lead", "led", "bottom", "ahead")):
        return _either_way(not upwards)  # the top emitter emits most
    if evidence is Evidence.PLAIN:
        return [Direction(upwards != is_a_cost)]
    question = "is lower better"
    # Who calls the very worst of several "the best" more likely knows something that the titles do not say.
    is_unsaid = token.tag is Tag.MOST and evidence is Evidence.NONE and min(map(len, layout.keys[1:])) != 2
    favour = CUSTOMARY if is_unsaid or evidence is Evidence.MIXED else USUAL
    return [
        Direction(upwards != is_a_cost, convention=Convention(question, str(is_a_cost), favour)),
        Direction(upwards == is_a_cost, convention=Convention(question, str(not is_a_cost), needs_proof=True)),
    ]


def _either_way(upwards: bool) -> list[Direction]:
    return [Direction(upwards), Direction(not upwards, remote=True)]


def is_timed(layout: Layout) -> bool:
    titles = " ".join([layout.value_titles, *layout.lone_labels])
    return bool(_SPEED.search(titles) or _TIME.search(titles))


def _total(layout: Layout, cells: Sequence[Address]) -> Term:
    return reduced(Operation.SUM, [cell for cell in cells if layout.is_filled(cell)] or cells)


def _of_classifier(layout: Layout, name: str, cells: Sequence[Address]) -> Iterator[Term]:
    everything = layout.select({str(cells[0].panel)})
    diagonal = [cell for cell in everything if cell.row == cell.column]
    classes = [cells[0][axis] for axis in GRID_AXES if axis not in varying(layout, cells)][:1]
    if len(cells) == 1 and name in OUTCOMES and len(diagonal) == 2:
        yield cells[0]
    elif name == "accuracy" and not classes:
        yield ratio(_total(layout, diagonal), _total(layout, everything), "the accuracy")
    elif classes or len(diagonal) == 2:
        for index in classes or ((1, 0) if layout.positive is None else [layout.positive]):
            yield from _of_class(layout, name, diagonal[index], everything)
    is_macro = name in RATES and not classes and len(diagonal) > 2
    if is_macro and (rates := [term for hit in diagonal for term in _of_class(layout, name, hit, everything)]):
        yield reduced(Operation.MEAN, rates, f"the mean {name}")


def _of_class(layout: Layout, name: str, hit: Address, everything: list[Address]) -> Iterator[Term]:
    actual, predicted = (
        [c for c in everything if c[axis] == hit[axis]] for axis in (layout.source, other(layout.source))
    )
    negatives = [cell for cell in everything if cell not in actual]
    outcomes = {
        "true positives": [hit],
        "true negatives": [cell for cell in negatives if cell not in predicted],
        "false positives": [cell for cell in predicted if cell != hit],
        "false negatives": [cell for cell in actual if cell != hit],
    }
    title = f"the {'F1' if name == 'f1' else name} of {layout.name(Axis.ROW, layout.key(hit, Axis.ROW))}"
    if name in outcomes:
        yield _total(layout, outcomes[name])
    elif not layout.counts:
        yield from [hit] * (name in ("recall", "accuracy"))  # a normalised matrix has lost the class sizes
    elif name == "f1":
        yield ratio(hit, reduced(Operation.MEAN, [_total(layout, actual), _total(layout, predicted)]), title)
    elif name == "specificity":
        yield ratio(_total(layout, outcomes["true negatives"]), _total(layout, negatives), title)
    else:
        yield ratio(hit, _total(layout, predicted if name == "precision" else actual), title)
