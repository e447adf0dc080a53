"""An outcome in words: what the figure has, with the arithmetic, and the cells that this rests on."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from figaudit.claims.algebra import (
    Amount,
    Axis,
    Blank,
    Compare,
    Count,
    Formula,
    Operation,
    Pace,
    Rank,
    Relation,
    Shows,
    Term,
    Trend,
    cells_in,
)
from figaudit.claims.layout import UNNAMED
from figaudit.claims.scopes import varying
from figaudit.model import Address, Status
from figaudit.verify.intervals import Arithmetic
from figaudit.verify.judge import Outcome

SPELT_OUT = 3  # parts of a claim that a reason gives one by one
_SIGNS = {Operation.DIFFERENCE: "−", Operation.RATIO: "/"}


class Proof(NamedTuple):
    """A statement of fact, in lower case and without its full stop."""

    words: str
    cells: tuple[Address, ...] = ()


class Prover:
    def __init__(self, arithmetic: Arithmetic) -> None:
        self.arithmetic, self.layout = arithmetic, arithmetic.layout

    def prove(self, outcome: Outcome) -> Proof:
        match claim := outcome.claim:
            case Count():
                return self._count(claim, outcome)
            case Compare():
                return self._compare(claim, outcome)
            case Rank():
                return self._rank(claim, outcome)
            case Trend():
                return self._trend(claim)
            case Blank(cell):
                is_blank = self.layout.figure[cell].status is Status.BLANK
                return Proof(
                    f"{self.name(cell)} is {'blank' if is_blank else f'{self.shown(cell)}, not blank'}", (cell,)
                )
            case Shows(aspect, stated, drawn):
                denial = f", not {', '.join(stated)}" * (stated != drawn)
                return Proof(f"{aspect} {'are' if len(drawn) > 1 else 'is'} {', '.join(drawn)}{denial}")

    def name(self, term: Term) -> str:
        if isinstance(term, Amount):
            return term.text
        if isinstance(term, Address):
            return self._cell_name(term)
        first = term.terms[0]
        if term.name:
            return term.name
        if term.operation is Operation.MAGNITUDE:
            is_gap = isinstance(first, Formula) and first.operation is Operation.DIFFERENCE
            return (
                self.name(first).replace("the difference", "the gap", 1)
                if is_gap
                else f"the magnitude of {self.name(first)}"
            )
        if term.operation is Operation.DIFFERENCE:
            return f"the difference between {self.name(first)} and {self.name(term.terms[1])}"
        if term.operation is Operation.RATIO:
            return f"the ratio of {self.name(first)} to {self.name(term.terms[1])}"
        place = f"{_ordinal(term.place)} " * (term.place > 1)
        return f"the {place}{term.operation} of {self._several(list(cells_in(term)))}"

    def shown(self, term: Term) -> str:
        """A term's value: as it is printed, if it is."""
        if isinstance(term, Amount):
            return term.text
        low, high = self.arithmetic.printed(term)
        if isinstance(term, Address) and (cell := self.layout.cell(term)).status is not Status.ESTIMATED:
            return (cell.text or "unread").split(" ")[0] if cell.value is None or cell.text else _number(cell.value)
        if low == high:
            return _number(low)
        return f"between {_number(low)} and {_number(high)}" if math.isfinite(high - low) else "not known"

    def _worked(self, term: Term, scale: float = 1.0) -> str:
        """A term's value with its arithmetic: "0.88 − 0.81 = 0.07"."""
        inner = term.terms[0] if isinstance(term, Formula) and term.operation is Operation.MAGNITUDE else term
        if not isinstance(inner, Formula) or inner.operation not in _SIGNS:
            return self.shown(term)
        left, right = map(self.shown, inner.terms)
        sum_ = f"{left} {_SIGNS[inner.operation]} {f'({right})' if right.startswith(('-', '−')) else right}"
        value = self.arithmetic.value(term)
        if "between" in sum_ or not math.isfinite(value):
            return self.shown(term)
        result = f"{_number(100 * value)}%" if inner.operation is Operation.RATIO and scale == 0.01 else _number(value)
        return f"{sum_ if inner is term else f'|{sum_}|'} = {result}"

    def _cell_name(self, cell: Address) -> str:
        layout = self.layout
        axes = [axis for axis in (Axis.ROW, Axis.COLUMN) if len(layout.lines[cell.panel][axis]) > 1] or [Axis.COLUMN]
        names = [self._line_name(axis, layout.key(cell, axis), bare=True) for axis in axes]
        return (f"({', '.join(names)})" if len(names) > 1 else names[0]) + self._panel_name(cell)

    def _line_name(self, axis: Axis, key: str, bare: bool = False) -> str:
        name, titles = self.layout.name(axis, key), self.layout.titles(axis)
        if name.replace(".", "").isdecimal() and titles and axis is not self.layout.time:
            return f"{titles[0]} {name}"
        return name if bare or key.startswith(UNNAMED) or axis is Axis.PANEL else f"{axis.name.lower()} {name}"

    def _panel_name(self, cell: Address) -> str:
        return f" in {self.layout.name(Axis.PANEL, str(cell.panel)).rstrip('.')}" * (len(self.layout.panels) > 1)

    def _several(self, cells: Sequence[Address]) -> str:
        open_axes = varying(self.layout, cells)
        fixed = [axis for axis in (Axis.ROW, Axis.COLUMN) if axis not in open_axes and len(self.layout.keys[axis]) > 1]
        lines = "".join(f" in {self._line_name(axis, self.layout.key(cells[0], axis))}" for axis in fixed)
        return f"the {len(set(cells))} values{lines}{self._panel_name(cells[0]) * (Axis.PANEL not in open_axes)}"

    def _cells(self, *terms: Term) -> tuple[Address, ...]:
        """The cells behind some terms; of an extreme, the one that attains it."""
        return tuple(dict.fromkeys(cell for term in terms for cell in cells_in(self._attained(term))))

    def _attained(self, term: Term) -> Term:
        if not isinstance(term, Formula) or term.operation not in (Operation.HIGHEST, Operation.LOWEST):
            return term
        value = self.arithmetic.printed(term)
        return next((part for part in term.terms if self.arithmetic.printed(part) == value), term)

    def _compare(self, claim: Compare, outcome: Outcome) -> Proof:
        left, right = claim.left, claim.right
        is_amount = isinstance(right, Amount)
        fact = f"{self.name(left)} is {self._worked(left, right.scale if isinstance(right, Amount) else 1.0)}"
        if (attained := self._attained(left)) is not left:
            fact += f" at {self.name(attained)}"
        other = self.name(right) if is_amount else f"{self.name(right)} at {self._worked(right)}"
        relation = "" if claim.relation is Relation.EQUAL and is_amount else f"{claim.relation} "
        if outcome.fails:
            fact += f", not {relation}{other}"
        elif not outcome.holds:
            fact += f", against {other}"
        elif relation:
            fact += f", which is {relation}{other}"
        return Proof(fact, self._cells(left, right))

    def _rank(self, claim: Rank, outcome: Outcome) -> Proof:
        sign, end = (1, "highest") if claim.highest else (-1, "lowest")
        subject = self._attained(claim.subject)
        known = [rival for rival in claim.rivals if math.isfinite(self.arithmetic.value(rival))]
        order = sorted(known, key=lambda rival: -sign * self.arithmetic.value(rival))
        ahead = sum(sign * self.arithmetic.value(rival) > sign * self.arithmetic.value(subject) for rival in order)
        place = f"{_ordinal(ahead + 1)} " * bool(ahead)
        fact = f"{self.name(subject)} at {self._worked(subject)} is the {place}{end} of {len(order) + 1}"
        if outcome.holds or not order:
            return Proof(fact, self._cells(subject))
        witness = (
            order[min(claim.last, len(order)) - 1]
            if ahead >= claim.last
            else order[max(0, min(claim.first - 2, len(order) - 1))]
        )
        rank = f"the {_ordinal(claim.last if ahead >= claim.last else claim.first)} {end}".replace(
            "1st ", "", claim.last == 1
        )
        return Proof(
            f"{fact}; {rank} is {self.name(witness)} at {self._worked(witness)}", self._cells(subject, witness)
        )

    def _trend(self, claim: Trend) -> Proof:
        sign = 1 if claim.rising else -1
        steps = pairwise(claim.terms) if claim.pace is not Pace.OVERALL else ()
        backwards = [(a, b) for a, b in steps if sign * self.arithmetic.value(b) < sign * self.arithmetic.value(a)]
        first, last = backwards[0] if backwards else (claim.terms[0], claim.terms[-1])
        change = self.arithmetic.value(last) - self.arithmetic.value(first)
        verb = "rises" if change > 0 else "falls" if change < 0 else "goes"
        ends = [f"{self.shown(term)} at {self.name(term)}" for term in (first, last)]
        return Proof(f"it {verb} from {ends[0]} to {ends[1]}", self._cells(first, last))

    def _count(self, claim: Count, outcome: Outcome) -> Proof:
        parts, total = outcome.parts, len(outcome.parts)
        holding, failing = [part for part in parts if part.holds], [part for part in parts if part.fails]
        if not outcome.holds and not outcome.fails:
            return self.prove(next((part for part in parts if not part.holds and not part.fails), parts[0]))
        if claim.least == total or claim.most == 0:
            upholding, spoiling = (holding, failing) if claim.least == total else (failing, holding)
            return self._joined(spoiling, total) if outcome.fails else self._joined(upholding, total)
        if (claim.least, claim.most) == (1, total):
            return self.prove(holding[0]) if holding else self._nearest(parts)
        if (claim.least, claim.most) == (0, total - 1) and failing:
            return self.prove(failing[0])
        examples = holding if len(holding) <= claim.most or not failing or len(holding) <= SPELT_OUT else failing
        example = self.prove((examples or parts)[0])
        wanted = f", not {claim.least}" * (claim.least == claim.most and outcome.fails)
        cells = tuple(cell for part in holding for cell in self.prove(part).cells) or example.cells
        return Proof(f"it holds for {len(holding)} of {total}{wanted}; for example, {example.words}", cells)

    def _joined(self, parts: Sequence[Outcome], total: int) -> Proof:
        proofs = [self.prove(part) for part in parts]
        cells = tuple(dict.fromkeys(cell for proof in proofs for cell in proof.cells))
        words = list(dict.fromkeys(proof.words for proof in proofs))
        if len(words) <= SPELT_OUT:
            return Proof("; ".join(words), cells)
        return Proof(f"{words[0]}, and likewise for {len(parts) - 1} more of the {total}", cells)

    def _nearest(self, parts: Sequence[Outcome]) -> Proof:
        """Of several places where a number might have been, the one that comes closest."""
        claims = [part.claim for part in parts]
        equal = [
            c for c in claims if isinstance(c, Compare) and c.relation is Relation.EQUAL and isinstance(c.right, Amount)
        ]
        if len(equal) < len(parts) or len(parts) <= SPELT_OUT:
            return self._joined(parts, len(parts))
        nearest = min(equal, key=lambda c: abs(self.arithmetic.value(c.left) - self.arithmetic.value(c.right)))
        among = self._several([cell for claim in equal for cell in cells_in(claim.left)])
        closest = f"{self.name(nearest.left)} at {self._worked(nearest.left)}"
        return Proof(
            f"none of {among} gives {self.name(nearest.right)}; the nearest is {closest}", self._cells(nearest.left)
        )


def _ordinal(place: int) -> str:
    return f"{place}{'th' if 10 < place % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"


def _number(value: float) -> str:
    return f"{value:,.1f}".removesuffix(".0") if abs(value) >= 1000 else f"{value:.4g}"
