"""The pattern of a matrix, whatever its numbers: where it is blank, and whether it is symmetric."""

from functools import partial

from figaudit.claims.algebra import Axis, Blank, Compare, Count, Reading, Relation, every, none
from figaudit.claims.amounts import ZERO
from figaudit.claims.context import Clause, Said
from figaudit.claims.rules.quantifiers import Cases, Quantifier, quantified, quantifier_of
from figaudit.claims.scopes import ANY_PART, LOWER, UPPER, Scope, group
from figaudit.claims.vocabulary import Tag
from figaudit.model import Address

_LOOSELY = ("fairly", "relatively", "somewhat", "quite", "rather", "highly", "very", "slight", "slightly", "little")


def blanks(clause: Clause) -> Said | None:
    word = clause.first(Tag.BLANK)
    if word is None or clause.has(Tag.NUMBER):
        return None
    noun = clause.beside(word, 1)
    if noun.tag in (Tag.UNKNOWN, Tag.LABEL) or noun.is_a(Tag.NOUN, "", "entity"):
        return None  # "missing content" says nothing of cells
    quantifier, is_filled = quantifier_of(clause), word.sense == "filled"
    used = [word, *quantifier.tokens, *clause.all(Tag.ONLY)]
    if clause.has(Tag.ONLY):  # "only the lower triangle is filled"
        others = [UPPER if part.sense == LOWER else LOWER for part in clause.all(Tag.PART, UPPER, LOWER)]
        if not is_filled or len(others) != 1:
            return None
        return Said("blank", [Reading(every(map(Blank, Scope(clause.layout, part=others[0]).places)))], used)
    scopes = clause.value_scopes(clause.tokens, ())
    if not quantifier.name and not any(scope.placed or scope.part for scope in scopes):
        return None
    ways = [partial(_emptiness, is_filled), *[partial(_zeros, is_filled)] * (0 in clause.layout.values)]
    unsaid = [("all", False), ("some", clause.has(Tag.PART))]
    readings = [r for cases in ways for scope in scopes for r in quantified(quantifier, scope, cases, unsaid)]
    return Said("blank", readings, used)


def _zeros(is_filled: bool, scope: Scope) -> Cases:
    """A cell that counts nothing is called empty as well."""
    zeros = {cell: Compare(cell, Relation.EQUAL, ZERO) for cell in scope.cells}
    return {cell: none([zero]) if is_filled else zero for cell, zero in zeros.items()}


def _emptiness(is_filled: bool, scope: Scope) -> Cases:
    return {place: none([Blank(place)]) if is_filled else Blank(place) for place in scope.places}


def symmetry(clause: Clause) -> Said | None:
    word, layout = clause.first(Tag.SYMMETRY), clause.layout
    if word is None or not layout.square or clause.has(Tag.MOST) or any(m.is_two_way for m in clause.mentions):
        return None
    quantifier, denials = quantifier_of(clause), clause.all(Tag.NOT) + clause.all(Tag.QUANTIFIER, "none")
    cases = partial(_mirroring, (word.sense == "same") != bool(denials))
    scopes = clause.value_scopes(clause.tokens, (), ANY_PART)
    panels = [scope for scope in scopes if all(axis is Axis.PANEL for _, axis in scope.placed)] or [Scope(layout)]
    unsaid = [("all", False), ("some", True)]
    readings = [reading for scope in panels for reading in quantified(Quantifier("", ()), scope, cases, unsaid)]
    before = clause.beside(word, -1)
    is_hedged = before.tag is Tag.HEDGE or before.word in _LOOSELY or quantifier.name in ("most", "some")
    used = [word, *quantifier.tokens, *denials, *clause.all(Tag.HEDGE)]
    return Said("symmetry", readings, used, "it claims no exact symmetry" if is_hedged else None, exact=True)


def _mirroring(is_symmetric: bool, scope: Scope) -> Cases:
    """A claim for each panel."""
    layout, cases = scope.layout, {}
    for cells in group(layout, scope.cells, [Axis.PANEL]).values():
        mirrors = {cell: Address(cell.panel, cell.column, cell.row) for cell in cells if cell.row < cell.column}
        alike = tuple(
            Compare(cell, Relation.EQUAL, mirror) for cell, mirror in mirrors.items() if layout.is_filled(mirror)
        )
        if alike:
            cases[cells[0]] = every(alike) if is_symmetric else Count(alike, 0, len(alike) - 1)
    return cases
