"""Many cells held to one level: "all are above 0.9", "ranges from 30 to 48", "three are negative"."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from figaudit.claims.algebra import (
    Axis,
    Claim,
    Compare,
    Operation,
    Reading,
    Relation,
    Term,
    difference,
    every,
    magnitude,
    reduced,
)
from figaudit.claims.amounts import ZERO, as_a_threshold, is_outside
from figaudit.claims.context import Clause, Said
from figaudit.claims.rules.measures import AGGREGATES, Measure, amount_for, measure_of, measured
from figaudit.claims.rules.quantifiers import Cases, Quantifier, quantified, quantifier_of
from figaudit.claims.scopes import DIAGONAL, LOWER, Scope, group, varying
from figaudit.claims.senses import RATES
from figaudit.claims.tokens import BOUNDS, MOVE, RANGE, Token, Written
from figaudit.claims.vocabulary import Tag
from figaudit.model import Address

RELATIONS = {
    "": Relation.EQUAL,
    "above": Relation.ABOVE,
    "below": Relation.BELOW,
    "at least": Relation.AT_LEAST,
    "at most": Relation.AT_MOST,
    "up to": Relation.AT_MOST,
    "within": Relation.AT_MOST,
}

_ALL_OR_SOME = (("all", False), ("some", True))
# Given one of the terms and all of the cells, which settle the unit: the claim to make of each term.
_Test = Callable[[Term, Sequence[Address]], Callable[[Term], Claim] | None]


def levels(clause: Clause) -> Said | None:
    numbers, quantifier = clause.all(Tag.NUMBER), quantifier_of(clause)
    if not numbers:
        return _sign(clause, quantifier) or _never(clause, quantifier)
    number = numbers[0]
    is_centred = number.sense == "within" and len(numbers) == 2  # within 0.1 of zero
    if len(numbers) > 1 + is_centred or (clause.leading(number).word == "by" and not clause.has(Tag.MEASURE)):
        return None
    if number.sense in (RANGE, MOVE):
        return _range(clause, number, quantifier)
    if number.sense not in BOUNDS and (number.sense or not _is_general(clause, quantifier)):
        return None
    measure = measure_of(clause)
    if number.sense == "within" and not is_centred and (measure.name == "mutual" or min(clause.layout.values) >= 0):
        measure = Measure("gap", measure.tokens)  # within 5 points of each other
    readings = list(_bound(clause, numbers, quantifier, measure))
    signs = clause.all(Tag.SIGN, "high") if number.sense in ("above", "at least") else []
    used = [*numbers, *quantifier.tokens, *measure.tokens, *signs]
    return Said("quantifier", readings, used, _doubt(clause, number))


def _is_general(clause: Clause, quantifier: Quantifier) -> bool:
    """Whether a plain number is said of many cells, and not of one of them or of their mean."""
    if clause.first(Tag.MEASURE, *AGGREGATES):
        is_averaged_over = any(clause.leading(token).word in ("over", "across", "of") for token in quantifier.tokens)
        return bool(quantifier.name or quantifier.only) and not is_averaged_over
    is_named = any(Axis.PANEL not in mention.keys for mention in (*clause.mentions, *clause.context.given))
    is_narrowed = is_named or clause.has(Tag.MEASURE) or clause.strays or clause.layout.counts
    return bool(quantifier.name or quantifier.only or (clause.first(Tag.PART, DIAGONAL) and not is_narrowed))


def _bound(clause: Clause, numbers: Sequence[Token], quantifier: Quantifier, measure: Measure) -> Iterator[Reading]:
    layout, sense, written = clause.layout, numbers[0].sense, numbers[0].numbers[0]
    reaches = not sense and clause.first(Tag.VERB, "reach") and quantifier.name in ("none", "count")
    is_reached = reaches or (quantifier.name == "none" and sense == "up to")
    relation = Relation.AT_LEAST if is_reached else RELATIONS[sense]

    def test(sample: Term, cells: Sequence[Address]) -> Callable[[Term], Claim] | None:
        amount, *centre = (amount_for(sample, number.numbers[0], cells, layout) for number in numbers)
        if amount is None:
            return None
        level = as_a_threshold(amount) if relation is not Relation.EQUAL and not written.hedge else amount
        if sense != "within":
            return lambda term: Compare(term, relation, level)
        middle = next(filter(None, centre), None)
        return lambda term: Compare(magnitude(difference(term, middle) if middle else term), relation, level)

    yield from _readings(clause, quantifier, measure, test)
    if sense == "up to" and not is_reached:
        yield from _ends(clause, measure, [(Operation.HIGHEST, written)])
    elif layout.signed and sense and written.value > 0 and not (measure.name or clause.first(Tag.SIGN, "high")):
        by_strength = _readings(clause, quantifier, Measure("magnitude"), test)
        yield from (replace(r, remote=r.remote or quantifier.name != "count") for r in by_strength)


def _range(clause: Clause, number: Token, quantifier: Quantifier) -> Said:
    """Said with a verb such as "ranges", the two numbers are the extremes; else the cells only lie between them."""
    low, high = sorted(number.numbers, key=lambda written: written.value)
    measure, verb = measure_of(clause), clause.first(Tag.VERB, "range")
    measure = Measure("", measure.tokens) if measure.name == "spread" else measure

    def between(sample: Term, cells: Sequence[Address]) -> Callable[[Term], Claim] | None:
        least, most = (amount_for(sample, end, cells, clause.layout) for end in (low, high))
        if least is None or most is None:
            return None
        # An end may be rounded inwards: 36.6 lies "between 37 and 67".
        floor, ceiling = replace(least, value=least.meant.low), replace(most, value=most.meant.high)
        return lambda term: every([Compare(term, Relation.AT_LEAST, floor), Compare(term, Relation.AT_MOST, ceiling)])

    inside = [r for r in _readings(clause, quantifier, measure, between) if quantifier.name or not r.remote]
    is_stated = clause.has(Tag.VERB) or quantifier.name or clause.beside(number, -1).word == "between"
    if (verb or number.sense == MOVE) and quantifier.name in ("", "all", "usual"):
        readings = list(_ends(clause, measure, [(Operation.LOWEST, low), (Operation.HIGHEST, high)]))
        excuses = inside if _is_round(low, clause) and _is_round(high, clause) else []
    else:
        is_loose = not quantifier.name and (low.hedge or not is_stated)
        readings = inside
        excuses = list(_readings(clause, quantifier._replace(name="most"), measure, between)) if is_loose else []
    readings += [replace(reading, remote=True) for reading in excuses]
    is_a_change = number.sense == MOVE and (verb is None or verb.word.startswith("go"))
    doubt = "it may not be a range of cells" if is_a_change or not is_stated else _doubt(clause, number)
    return Said("range", readings, [number, *quantifier.tokens, *measure.tokens], doubt)


def _is_round(end: Written, clause: Clause) -> bool:
    return bool(end.hedge) or round(end.value / end.step) % 5 == 0 or (end.step >= 1 and clause.layout.has_decimals)


def _sign(clause: Clause, quantifier: Quantifier) -> Said | None:
    signs, layout = clause.all(Tag.SIGN), clause.layout
    is_anchored = clause.mentions or clause.referents or quantifier.name
    if (
        len(signs) != 1
        or clause.beside(signs[0], -1).word == "both"
        or not is_anchored
        or not (layout.signed or min(layout.values) < 0)
    ):
        return None
    test = _against_zero(Relation.ABOVE if signs[0].sense == "high" else Relation.BELOW)
    return Said("sign", list(_readings(clause, quantifier, Measure(), test)), [*signs, *quantifier.tokens])


def _never(clause: Clause, quantifier: Quantifier) -> Said | None:
    """In a confusion matrix, what never happens is a count of zero: "no cat is predicted as dog"."""
    either_way = clause.all(Tag.MEASURE, "mutual", "magnitude")
    is_directed = clause.has(Tag.PART, Tag.SIDE) or any(mention.side for mention in clause.mentions)
    is_an_event = is_directed and clause.mentions and clause.all(Tag.MEASURE) == either_way
    if not clause.layout.confusion or not is_an_event or not any(t.sense == "none" for t in quantifier.tokens):
        return None
    readings = _readings(clause, quantifier, Measure(), _against_zero(Relation.ABOVE))
    return Said("quantifier", list(readings), [*quantifier.tokens, *either_way])


def _against_zero(relation: Relation) -> _Test:
    return lambda *_: partial(Compare, relation=relation, right=ZERO)


def _doubt(clause: Clause, number: Token) -> str | None:
    written, layout = number.numbers[-1], clause.layout
    if not clause.has(Tag.MEASURE) and all(is_outside(each, layout) for each in number.numbers):
        return f"{written.text} may be of another quantity"
    is_denied = clause.has(Tag.NOT) or clause.first(Tag.QUANTIFIER, "none")
    is_unreached = is_denied and written.value and not clause.first(Tag.VERB, "reach")
    if not number.sense and (clause.leading(number).word == "the" or is_unreached):
        return f"{written.text} may be a threshold"
    is_a_step = written.unit == "times" or (written.unit == "points" and not layout.of_changes)
    if is_a_step and not clause.first(Tag.MEASURE, "gap", "spread"):
        return f"{written.text} may be a difference"
    is_a_share = layout.counts or (written.digits is None and not layout.percent and max(layout.values) > 1)
    if is_a_share and written.unit == "percent" and not clause.first(Tag.MEASURE, *RATES):
        return "it does not say what the share is of"
    if layout.counts and not number.sense and written.value not in layout.values:
        return f"{written.text} may be a total"
    if written.is_whole and not layout.counts and clause.beside(number, 1).tag is Tag.UNKNOWN:
        return f"{written.text} may not be a number of the figure"
    return None


def _readings(clause: Clause, quantifier: Quantifier, measure: Measure, test: _Test) -> Iterator[Reading]:
    is_general = bool(quantifier.name or quantifier.only)
    for scope in clause.scopes(part=DIAGONAL if _is_of_classes(clause, quantifier, measure) else measure.part):
        is_whole = clause.layout.symmetric and scope.part != LOWER and scope.keys(Axis.ROW) == scope.keys(Axis.COLUMN)
        if is_whole and any(token.word == "pairs" for token in clause.tokens):
            continue  # both halves would count each pair twice
        whole = scope.joined() if measure.name == "gap" else scope
        for name, kept in _groupings(whole, measure, is_general):
            yield from quantified(quantifier, whole, partial(_cases, test, name, kept), _ALL_OR_SOME)
        if not is_general and not measure.name:
            yield from quantified(quantifier, whole, partial(_cases, test, "mean", []), (), remote=True)


def _is_of_classes(clause: Clause, quantifier: Quantifier, measure: Measure) -> bool:
    """In a confusion matrix, "five classes are above 0.9" speaks of how often each is right."""
    is_general = (quantifier.name or quantifier.only) and not quantifier.of_cells and clause.first(Tag.NOUN, "entity")
    is_bare = not (measure.name or clause.part_in(clause.tokens) or clause.has(Tag.SIDE, Tag.AXIS))
    return clause.layout.confusion and bool(is_general) and is_bare and len(clause.mentions) < 2


def _cases(test: _Test, measure: str, kept: list[Axis], scope: Scope) -> Cases:
    terms = _terms(scope, measure, kept)
    claim = test(next(iter(terms.values())), scope.cells) if terms else None
    return {cell: claim(term) for cell, term in terms.items()} if claim else {}


def _ends(clause: Clause, measure: Measure, ends: Sequence[tuple[Operation, Written]]) -> Iterator[Reading]:
    for scope in clause.scopes(part=measure.part):
        for name, kept in _groupings(scope, measure, is_general=True):
            terms = list(_terms(scope, name, kept).values())
            claims = [
                Compare(reduced(end, terms), Relation.EQUAL, amount)
                for end, written in ends
                if len(terms) > 1 and (amount := amount_for(terms[0], written, scope.cells, clause.layout))
            ]
            if len(claims) == len(ends):
                yield scope.reading(every(claims))


def _groupings(scope: Scope, measure: Measure, is_general: bool) -> Iterator[tuple[str, list[Axis]]]:
    """What may be held to the level: a measure, and the axes that tell its cases apart. No measure is each cell."""
    if measure.optional or measure.name in ("", "mutual"):
        yield "", list(Axis)
    if measure.name in ("", "mutual"):
        return
    axes = varying(scope.layout, scope.cells)
    if measure.name == "magnitude":
        yield measure.name, list(Axis)
    elif len(axes) > 1 and measure.name == "gap":
        yield from ((measure.name, [axis for axis in Axis if axis is not across]) for across in axes)
    elif len(axes) > 1 and is_general:
        yield from ((measure.name, sorted({Axis.PANEL, along})) for along in axes)
    else:
        yield measure.name, []


def _terms(scope: Scope, measure: str, kept: list[Axis]) -> dict[Address, Term]:
    if not measure:
        return {cell: cell for cell in scope.cells}
    lines = group(scope.layout, scope.cells, kept).values()
    return {line[0]: term for line in lines for term in measured(scope.layout, measure, line)[:1]}
