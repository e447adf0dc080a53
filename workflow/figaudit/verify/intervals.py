"""The value of a term, by interval arithmetic."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import replace

from figaudit.claims.algebra import Amount, Formula, Interval, Operation, Term
from figaudit.claims.layout import Layout
from figaudit.model import Address, Cell, Status

ANYTHING = Interval(-math.inf, math.inf)
FRACTION_SLACK = 0.005
DIGITS = 12  # significant digits kept, so that 0.3 - 0.1 ties with 0.2


class Arithmetic:
    """Evaluates terms on one figure. The counts of a confusion matrix are exact."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        cells = {address: layout.cell(address) for address in layout.select()}
        if all(abs(value) <= 1 for value in layout.values) and not all(map(float.is_integer, layout.values)):
            cells = {address: _as_a_fraction(cell) for address, cell in cells.items()}
        self._printed = {address: _printed(cell) for address, cell in cells.items()}
        self._possible = self._printed if layout.counts else {place: _possible(cell) for place, cell in cells.items()}

    def printed(self, term: Term) -> Interval:
        """With printed numbers taken as they stand, which is how they are ordered. Only an estimate has a width."""
        return _evaluate(term, self._printed)

    def possible(self, term: Term) -> Interval:
        """With each number standing for all that rounds to it, which is how a written number is matched."""
        return _evaluate(term, self._possible)

    def value(self, term: Term) -> float:
        """The one number to show for a term; NaN where there is none."""
        if isinstance(term, Address) and (value := self.layout.cell(term).value) is not None:
            return value
        low, high = self.printed(term)
        return (low + high) / 2


def _as_a_fraction(cell: Cell) -> Cell:
    """Among fractions, a printed 0 or 1 has only lost its zeros, and does not stand for anything up to a half."""
    if cell.value is None or cell.status is Status.ESTIMATED or (cell.high or 0) - (cell.low or 0) < 1:
        return cell
    return replace(cell, low=cell.value - FRACTION_SLACK, high=cell.value + FRACTION_SLACK)


def _possible(cell: Cell) -> Interval:
    if cell.value is None or cell.doubtful:
        return ANYTHING
    if cell.low is None and cell.high is None:
        return ANYTHING if cell.status is Status.ESTIMATED else Interval(cell.value, cell.value)
    return Interval(-math.inf if cell.low is None else cell.low, math.inf if cell.high is None else cell.high)


def _printed(cell: Cell) -> Interval:
    is_bound = cell.low != cell.high and cell.value in (cell.low, cell.high)  # printed as "<0.01"
    if cell.value is None or cell.doubtful or is_bound or cell.status is Status.ESTIMATED:
        return _possible(cell)
    return Interval(cell.value, cell.value)


def _evaluate(term: Term, cells: dict[Address, Interval]) -> Interval:
    if isinstance(term, Address):
        return cells[term]
    if isinstance(term, Amount):
        return Interval(term.value, term.value)
    low, high = _apply(term, [_evaluate(part, cells) for part in term.terms])
    if math.isnan(low) or math.isnan(high):
        return ANYTHING
    return Interval(float(f"{low:.{DIGITS}g}"), float(f"{high:.{DIGITS}g}"))


def _apply(formula: Formula, parts: Sequence[Interval]) -> tuple[float, float]:
    first, last = parts[0], parts[-1]
    match formula.operation:
        case Operation.MAGNITUDE:
            return max(first.low, -first.high, 0.0), max(-first.low, first.high)
        case Operation.DIFFERENCE:
            return first.low - last.high, first.high - last.low
        case Operation.RATIO:
            if last.low <= 0 <= last.high:
                return ANYTHING
            corners = [top / bottom for top in first for bottom in last]
            return ANYTHING if any(map(math.isnan, corners)) else (min(corners), max(corners))
        case _:
            # The rest never fall when one of their terms rises, so the ends go to the ends.
            lows, highs = zip(*parts, strict=True)
            return _reduce(formula, lows), _reduce(formula, highs)


def _reduce(formula: Formula, values: Sequence[float]) -> float:
    match formula.operation:
        case Operation.SUM:
            return sum(values)
        case Operation.MEAN:
            return sum(values) / len(values)
        case Operation.MEDIAN:
            return statistics.median(values)
        case _:
            return sorted(values, reverse=formula.operation is Operation.HIGHEST)[min(formula.place, len(values)) - 1]
