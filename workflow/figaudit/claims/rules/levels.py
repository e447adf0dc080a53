"""Many cells held to one level: "all are above 0.9", "ranges from 30 to 48", "three are negative", "is blank"."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from figaudit.claims.algebra import (
    Amount,
    Axis,
    Blank,
    Claim,
    Compare,
    Interval,
    Operation,
    Reading,
    Relation,
    Term,
    difference,
    every,
    magnitude,
    none,
    reduced,
)
from figaudit.claims.amounts import is_outside
from figaudit.claims.context import Clause, Said
from figaudit.claims.phrases import BOUNDS, MOVE, RANGE
from figaudit.claims.rules.measures import AGGREGATES, RATES, Measure, amount_for, measure_of, measured
from figaudit.claims.rules.quantifiers import Cases, Quantifier, quantified, quantifier_of
from figaudit.claims.scopes import DIAGONAL, LOWER, UPPER, Scope, group, varying
from figaudit.claims.tokens import Token, Written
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
ZERO = Amount(0.0, Interval(0.0, 0.0), Interval(0.0, 0.0), "zero")

THRESHOLD = 0.02  # a bound is a round number by choice, and is excused by its rounding only up to this share

_ALL_OR_SOME = (("all", False), ("some", True))
_Test = Callable[[Term, Sequence[Address]], Claim | None]


def levels(clause: Clause) -> Said | None:
    numbers, signs = clause.all(Tag.NUMBER), clause.all(Tag.SIGN)
    quantifier = quantifier_of(clause)
    if not numbers:
        return _signs(clause, signs[0], quantifier) if len(signs) == 1 else _never(clause, quantifier)
    number = numbers[0]
    centre = numbers[1] if number.sense == "within" and len(numbers) == 2 else None
    if len(numbers) > 1 + bool(centre) or (clause.leading(number).word == "by" and not clause.first(Tag.MEASURE)):
        return None
    if number.sense in (RANGE, MOVE):
        return _range(clause, number, quantifier)
    is_general = bool(quantifier.name or quantifier.only) or _is_whole_diagonal(clause)
    is_general &= not (
        clause.first(Tag.MEASURE, *AGGREGATES)
        and any(clause.leading(t).word in ("over", "across", "of") for t in quantifier.tokens)
    )
    if number.sense not in BOUNDS and (number.sense or not is_general):
        return None
    is_step = not any(value < 0 for value in clause.layout.values)
    if number.sense == "within" and not centre and any(token.tag is Tag.LABEL for token in clause.after(number)[:3]):
        return None
    relation = RELATIONS[number.sense]
    if not number.sense and quantifier.name == "none" and clause.first(Tag.VERB, "reach"):
        relation = Relation.AT_LEAST
    measure = measure_of(clause)
    if number.sense == "within" and not centre and (measure.name == "mutual" or is_step):
        measure = Measure("gap", measure.tokens)  # "within 5 points of each other"

    def test(term: Term, cells: Sequence[Address]) -> Claim | None:
        amount = amount_for(term, number.numbers[0], cells, clause.layout)
        if amount and number.sense and not number.numbers[0].hedge:
            near = THRESHOLD * abs(amount.value)
            amount = replace(
                amount,
                excused=Interval(
                    max(amount.meant.low, amount.value - near), min(amount.meant.high, amount.value + near)
                ),
            )
        if centre and (middle := amount_for(term, centre.numbers[0], cells, clause.layout)):
            term = difference(term, middle)
        return amount and Compare(magnitude(term) if number.sense == "within" else term, relation, amount)

    readings = list(_readings(clause, quantifier, measure, test))
    if number.sense == "up to":
        readings += _ends(clause, measure, [(Operation.HIGHEST, number.numbers[0])])
    elif clause.layout.signed and number.sense and number.numbers[0].value > 0 and not measure.name:
        by_strength = _readings(clause, quantifier, Measure("magnitude"), test)
        readings += [replace(reading, remote=reading.remote or quantifier.name != "count") for reading in by_strength]
    return Said("quantifier", readings, [*numbers, *quantifier.tokens, *measure.tokens], _doubt(clause, number))


def _is_whole_diagonal(clause: Clause) -> bool:
    is_named = any(Axis.PANEL not in mention.keys for mention in (*clause.piece.mentions, *clause.context.given))
    return clause.first(Tag.PART, DIAGONAL) is not None and not (
        is_named or clause.first(Tag.MEASURE) or clause.strays or clause.layout.counts
    )


def _doubt(clause: Clause, number: Token) -> str | None:
    written, layout = number.numbers[-1], clause.layout
    if not clause.first(Tag.MEASURE) and all(is_outside(n, layout) for n in number.numbers):
        return f"{written.text} may be of another quantity"
    if not number.sense and clause.leading(number).word == "the":
        return f"{written.text} may be a threshold"
    if written.unit in ("points", "times") and not clause.first(Tag.MEASURE, "gap", "spread"):
        return f"{written.text} may be a difference"
    if layout.counts and written.unit == "percent" and not clause.first(Tag.MEASURE, *RATES):
        return "it does not say what the share is of"
    if written.is_whole and not layout.counts and clause.beside(number, 1).tag is Tag.UNKNOWN:
        return f"{written.text} may not be a number of the figure"
    return None


def _terms(scope: Scope, measure: Measure, along: Axis | None) -> dict[Address, Term]:
    """Each cell; with a measure, its value for each line `along` an axis, or for the whole scope."""
    layout = scope.layout
    if not measure.name or measure.name == "mutual":
        return {cell: cell for cell in scope.cells}
    if measure.name == "magnitude":
        return {cell: magnitude(cell) for cell in scope.cells}
    kept = (
        []
        if along is None
        else [a for a in Axis if a is not along]
        if measure.name == "gap"
        else sorted({Axis.PANEL, along})
    )
    lines = group(layout, scope.cells, kept).values()
    return {line[0]: term for line in lines for term in measured(layout, measure.name, line)[:1]}


def _groupings(scope: Scope, measure: Measure, is_general: bool) -> list[tuple[Measure, Axis | None]]:
    if measure.name in ("", "magnitude", "mutual"):
        return [(measure, None)]
    axes = varying(scope.layout, scope.cells)
    ways: list[tuple[Measure, Axis | None]] = [
        (measure, a) for a in axes if (is_general or measure.name == "gap") and len(axes) > 1
    ]
    return [*[(Measure(), None)] * measure.optional, *(ways or [(measure, None)])]


def _readings(clause: Clause, quantifier: Quantifier, measure: Measure, test: _Test) -> Iterator[Reading]:
    for scope in clause.scopes(part=measure.part):
        scope = scope.joined() if measure.name == "gap" else scope
        for way, along in _groupings(scope, measure, bool(quantifier.name or quantifier.only)):

            def cases(member: Scope, way: Measure = way, along: Axis | None = along) -> Cases:
                tested = {cell: test(term, scope.cells[:50]) for cell, term in _terms(member, way, along).items()}
                return {cell: claim for cell, claim in tested.items() if claim}

            yield from quantified(quantifier, scope, cases, _ALL_OR_SOME)
            if not quantifier.name and not quantifier.only and not way.name:
                yield from quantified(quantifier, scope, lambda member: cases(member, Measure("mean")), (), remote=True)


def _range(clause: Clause, number: Token, quantifier: Quantifier) -> Said:
    """Said with a verb such as "ranges", the two numbers are the extremes; else the cells only lie between them."""
    low, high = sorted(number.numbers, key=lambda written: written.value)
    measure = measure_of(clause)
    measure = Measure("", measure.tokens) if measure.name == "spread" else measure

    def between(term: Term, cells: Sequence[Address]) -> Claim | None:
        least, most = (amount_for(term, end, cells, clause.layout) for end in (low, high))
        if least is None or most is None:
            return None
        # An end may be rounded inwards: 37.4 to 66.6 lies "between 37 and 67", and so does 36.6.
        ends = ((Relation.AT_LEAST, least, least.meant.low), (Relation.AT_MOST, most, most.meant.high))
        return every(Compare(term, relation, replace(end, value=edge)) for relation, end, edge in ends)

    inside = list(_readings(clause, quantifier, measure, between))
    is_exact = clause.first(Tag.VERB, "range") is not None or number.sense == MOVE
    is_stated = clause.first(Tag.VERB) or quantifier.name or clause.beside(number, -1).word == "between"
    if is_exact and quantifier.name in ("", "all", "usual"):
        is_round = all(end.hedge or end.value / end.step % 5 == 0 or end.step >= 1 for end in (low, high))
        ends = _ends(clause, measure, [(Operation.LOWEST, low), (Operation.HIGHEST, high)])
        covering = [reading for reading in inside if not reading.remote]
        readings = [*ends, *(replace(reading, remote=True) for reading in covering if is_round)]
    else:
        mostly = _readings(clause, quantifier._replace(name="most"), measure, between) if not quantifier.name else ()
        readings = [reading for reading in inside if not reading.remote or quantifier.name]
        readings += [replace(reading, remote=True) for reading in mostly if low.hedge or not is_stated]
    return Said(
        "range",
        readings,
        [number, *quantifier.tokens, *measure.tokens],
        _doubt(clause, number) or (None if is_stated else "it may not be a range of cells"),
    )


def _ends(clause: Clause, measure: Measure, ends: list[tuple[Operation, Written]]) -> list[Reading]:
    readings = []
    for scope in clause.scopes(part=measure.part):
        for way, along in _groupings(scope, measure, is_general=True):
            terms = list(_terms(scope, way, along).values())
            amounts = [
                amount_for(terms[0], written, scope.cells, clause.layout) for _, written in ends if len(terms) > 1
            ]
            if amounts and all(amounts):
                pairs = zip(ends, amounts, strict=True)
                claims = (Compare(reduced(end, terms), Relation.EQUAL, amount) for (end, _), amount in pairs if amount)
                readings.append(scope.reading(every(claims)))
    return readings


def _signs(clause: Clause, sign: Token, quantifier: Quantifier) -> Said | None:
    is_anchored = clause.piece.mentions or clause.referents or quantifier.name
    if not is_anchored or not (clause.layout.signed or any(value < 0 for value in clause.layout.values)):
        return None
    relation = Relation.ABOVE if sign.sense == "high" else Relation.BELOW
    readings = list(_readings(clause, quantifier, Measure(), lambda term, _: Compare(term, relation, ZERO)))
    return Said("sign", readings, [sign, *quantifier.tokens])


def _never(clause: Clause, quantifier: Quantifier) -> Said | None:
    """In a confusion matrix, what never happens is a count of zero: "no cat is predicted as dog"."""
    is_event = clause.piece.has(Tag.PART, Tag.SIDE) and clause.piece.mentions and not clause.first(Tag.MEASURE)
    if not clause.layout.confusion or not is_event or not any(token.sense == "none" for token in quantifier.tokens):
        return None
    readings = list(_readings(clause, quantifier, Measure(), lambda term, _: Compare(term, Relation.ABOVE, ZERO)))
    return Said("quantifier", readings, quantifier.tokens)


def blanks(clause: Clause) -> Said | None:
    """Where cells are empty, or filled."""
    word, quantifier = clause.first(Tag.BLANK), quantifier_of(clause)
    if word is None or clause.first(Tag.NUMBER):
        return None
    if (noun := clause.beside(word, 1)).tag in (Tag.UNKNOWN, Tag.LABEL) or noun.is_a(Tag.NOUN, "", "entity"):
        return None  # "missing content"
    used, scopes = [word, *quantifier.tokens], clause.value_scopes(clause.tokens, ())
    if only := clause.first(Tag.ONLY):
        triangles = [{UPPER: LOWER, LOWER: UPPER}[part.sense] for part in clause.all(Tag.PART, UPPER, LOWER)]
        if word.sense != "filled" or len(triangles) != 1:
            return None
        return Said(
            "blank", [Reading(every(map(Blank, Scope(clause.layout, part=triangles[0]).places)))], [*used, only]
        )
    if not quantifier.name and not any(scope.placed or scope.part for scope in scopes):
        return None

    def cases(scope: Scope) -> Cases:
        return {place: none([Blank(place)]) if word.sense == "filled" else Blank(place) for place in scope.places}

    unsaid = [("all", False), ("some", bool(clause.first(Tag.PART)))]
    return Said(
        "blank", [reading for scope in scopes for reading in quantified(quantifier, scope, cases, unsaid)], used
    )
