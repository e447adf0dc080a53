"""Highest and lowest, and places in between: "A is best on T", "the second largest error", "the three lowest"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from figaudit.claims.algebra import (
    Axis,
    Claim,
    Compare,
    Formula,
    Operation,
    Rank,
    Reading,
    Relation,
    Term,
    every,
    reduced,
    some,
)
from figaudit.claims.context import Clause, Said
from figaudit.claims.rules.contests import Contest, contests
from figaudit.claims.rules.levels import RELATIONS
from figaudit.claims.rules.measures import amount_for, is_timed, measure_of, measured
from figaudit.claims.rules.quantifiers import Cases, Quantifier, quantified, quantifier_of
from figaudit.claims.rules.roles import subjects
from figaudit.claims.scopes import DIAGONAL, Scope, group, varying
from figaudit.claims.tokens import Mention, Token
from figaudit.claims.vocabulary import Tag
from figaudit.model import Address


class Places(NamedTuple):
    first: int
    last: int
    tokens: Sequence[Token] = ()


def ranks(clause: Clause) -> Said | None:
    word = _superlative(clause)
    if word is None:
        return None
    places, measure = _places(clause, word), measure_of(clause)
    quantifier = quantifier_of(clause, taken=places.tokens)
    if all(token.sense == "any" or clause.beside(token, -1).word in ("of", "among") for token in quantifier.tokens):
        quantifier = quantifier._replace(name="")  # "the best of all six" ranges over the rivals
    if quantifier.name == "usual" and not any(token.word == "consistently" for token in quantifier.tokens):
        quantifier = quantifier._replace(name="")  # "remains the best"
    numbers = [n for n in clause.all(Tag.NUMBER, *RELATIONS) if n.numbers[0].unit != "times" or n.numbers[0].step < 1]
    number = numbers[0] if len(numbers) == 1 else None
    readings: list[Reading] = []
    used = [word, *places.tokens, *quantifier.tokens, *measure.tokens, *clause.all(Tag.SAME), *clause.all(Tag.ONLY)]
    is_diagonal = clause.first(Tag.PART, DIAGONAL) is not None
    for scope in clause.scopes(part=measure.part):
        if places.first > 1 and clause.layout.has_trivial_diagonal and len(scope.cells) > 1 and not scope.part:
            continue
        for subject, is_remote in subjects(clause, word, scope):
            if not subject and not number and not is_diagonal:
                continue
            for contest in contests(clause, word, scope, subject, measure):
                ranking = _Ranking(
                    scope, subject, contest, places, number if contest.is_derived or not subject else None
                )
                own = list(ranking.readings(quantifier._replace(only=None), is_remote))
                readings += own
                used += (
                    [*contest.tokens, *filter(None, [ranking.number])]
                    if own and (not subject or contest.tokens)
                    else []
                )
    is_loose = "spread" in word.sense or (
        ("perhaps" in word.sense or word.sense == "any") and len(clause.piece.mentions) + len(clause.referents) < 2
    )
    is_loose |= word.sense in ("fast", "slow") and not is_timed(clause.layout)
    is_loose |= (
        measure.name == "gap"
        and not clause.layout.square
        and not any(m.is_list for m in clause.piece.mentions)
        and 2 not in map(len, clause.layout.keys)
    )
    is_loose |= (
        bool(clause.first(Tag.CHANGE))
        and any(m.stretch for m in clause.piece.mentions)
        and len(clause.piece.mentions) == 1
    )
    is_loose |= bool(quantifier.count or measure.tokens) and not clause.piece.mentions and not clause.referents
    doubt = f'"{word.word}" may be meant in another sense' if is_loose else None
    return Said("extreme" if places.last == 1 else "rank", readings, used, doubt)


def _superlative(clause: Clause) -> Token | None:
    words = clause.all(Tag.MOST)
    if words:
        is_one = all(word.sense.split()[0] in ("high", "good") for word in words) or len(words) == 1
        return words[-1] if is_one and words[-1].sense != "other" else None
    for ordinal in clause.all(Tag.ORDINAL):
        is_ranked = clause.first(Tag.VERB, "rank") or clause.beside(ordinal, 1).word in ("place", "position", "spot")
        is_predicate = clause.beside(ordinal, 1).tag in (Tag.MARK, Tag.PREPOSITION, Tag.WHOLE) and clause.beside(
            ordinal, 1
        ).word not in ("of", ",")
        is_predicate &= clause.leading(ordinal).tag is not Tag.UNKNOWN
        if is_ranked or is_predicate or ordinal.word in ("runner up", "close second"):
            return ordinal
    return None


def _places(clause: Clause, word: Token) -> Places:
    near = [*clause.before(word)[-2:], word, *clause.after(word)[:1]]
    ordinal = next(
        (token for token in near[:-1] or near if token.tag is Tag.ORDINAL), word if word.tag is Tag.ORDINAL else None
    )
    count = next((token for token in near if token.is_a(Tag.COUNT, "")), None)
    tokens = list(filter(None, [ordinal, count]))
    if count and not (
        (clause.piece.places
        and clause.piece.places[0] == clause.piece.places[1])
        or (clause.piece.places
        and clause.piece.places[0] > 1)
    ):
        return (
            Places(2, 1 + int(count.numbers[0].value), tokens)
            if ordinal
            else Places(1, int(count.numbers[0].value), tokens)
        )
    if clause.piece.places:
        return Places(*clause.piece.places, tokens)
    if ordinal and ordinal.word == "next":
        return Places(2, 4, tokens)  # next after however many were named before
    return Places(int(ordinal.sense), int(ordinal.sense), tokens) if ordinal else Places(1, 1)


class _Ranking(NamedTuple):
    """One reading of who competes for what. `number` is the winning value, where no other rule will check it."""

    scope: Scope
    subject: list[Mention]
    contest: Contest
    places: Places
    number: Token | None

    def readings(self, quantifier: Quantifier, remote: bool) -> Iterator[Reading]:
        pool = self.contest.pool
        axes = [axis for mention, axis in self.scope.placed if mention in self.subject]
        sample = next(iter(pool.each()))
        open_axes = [axis for axis in varying(pool.layout, list(self.contest.terms(sample))) if axis not in axes]
        if quantifier.name and quantifier.name != "none" and quantifier.axis in axes:
            quantifier = quantifier._replace(name="")
        if quantifier.name not in ("", "none") and open_axes:
            named = [axis for axis in open_axes if axis is quantifier.axis]
            is_double = sum(token.tag is Tag.QUANTIFIER for token in quantifier.tokens) > 1 and len(open_axes) > 1
            splits = (
                [named]
                if named and not is_double
                else [open_axes, *([axis] for axis in open_axes if len(open_axes) > 1 and not is_double)]
            )
            splits += [[Axis.PANEL, *named]] * (bool(named) and Axis.PANEL in open_axes and Axis.PANEL not in named)
            ways = [(split, (("all", False),)) for split in splits]
        else:
            ways = [([], (("all", False),))]
            if self.subject and open_axes and not self.contest.reducer:
                ways.append((open_axes, (("most", False),) if quantifier.name == "" else (("all", False),)))
            if Axis.PANEL in open_axes:
                ways.append(([Axis.PANEL], (("all", False), ("some", bool(self.subject)))))
        for (split, unsaid), by_mean in product(ways, (True, False)):
            if by_mean and (not self.subject or self.contest.reducer or set(open_axes) <= set(split)):
                continue

            def cases(member: Scope, split: list[Axis] = split, by_mean: bool = by_mean) -> Cases:
                terms = self.contest.terms(member)
                heats = group(member.layout, terms, split).values()
                claims = {heat[0]: self._claim({cell: terms[cell] for cell in heat}, axes, by_mean) for heat in heats}
                return {cell: claim for cell, claim in claims.items() if claim}

            for reading in quantified(quantifier, pool, cases, unsaid, remote or self.contest.direction.remote):
                yield replace(
                    reading, named=self.scope.reading(reading.claim, subject=self.subject).named if self.subject else ()
                )

    def _claim(self, terms: dict[Address, Term], axes: list[Axis], by_mean: bool) -> Claim | None:
        """The claim about one heat: these cells, each standing for a term."""
        layout, contest = self.scope.layout, self.contest
        reducer = contest.reducer or "mean" * by_mean
        if reducer and (axes := axes or varying(layout, terms)[-1:]):
            lines = group(layout, terms, axes).values()
            reduce = (
                (lambda line: measured(layout, reducer, line)[:1])
                if reducer != "mean"
                else (lambda line: [reduced(Operation.MEAN, [terms[cell] for cell in line])])
            )
            terms = {line[0]: term for line in lines for term in reduce(line)}
        if len(terms) < 2:
            return None
        if not self.subject and self.number:
            return self._value(self._best(list(terms.values()), self.places.first), list(terms))
        entrants = self._entrants(terms)
        if not entrants or not all(entrants):
            return None
        first, last = self.places.first, max(self.places.last, self.places.first + len(entrants) - 1)
        claims: list[Claim] = []
        for cells in entrants:
            rivals = tuple(term for cell, term in terms.items() if cell not in cells)
            if not rivals:
                return None
            best = self._best([terms[cell] for cell in cells])
            claims.append(Rank(best, rivals, contest.direction.upwards, first, last))
            claims += filter(None, [self._value(best, cells)] if self.number and len(entrants) == 1 else [])
        return every(claims)

    def _entrants(self, terms: dict[Address, Term]) -> list[list[Address]]:
        """The cells of each member of the subject. With none named, the subject is the diagonal."""
        layout = self.scope.layout
        placed = tuple((mention, axis) for mention, axis in self.scope.placed if mention in self.subject)
        if not placed:
            return [[cell for cell in terms if cell.row == cell.column]]
        entrants = []
        for member in Scope(layout, placed).each():
            keys = [(axis, member.keys(axis)) for axis in Axis if member.keys(axis) is not None]
            entrants.append([cell for cell in terms if self._is_on(cell, keys)])
        return entrants

    def _is_on(self, cell: Address, keys: list[tuple[Axis, frozenset[str] | None]]) -> bool:
        layout = self.scope.layout
        is_mirrored = layout.symmetric and self.contest.pool.keys(Axis.ROW) == self.contest.pool.keys(Axis.COLUMN)
        places = [cell, Address(cell.panel, cell.column, cell.row)][: 1 + is_mirrored]
        return any(all(layout.key(place, axis) in (own or ()) for axis, own in keys) for place in places)

    def _best(self, terms: list[Term], place: int = 1) -> Term:
        operation = Operation.HIGHEST if self.contest.direction.upwards else Operation.LOWEST
        return terms[0] if len(terms) == 1 else Formula(operation, tuple(terms), place=place)

    def _value(self, term: Term, cells: list[Address]) -> Claim | None:
        assert self.number
        written = self.number.numbers[0]
        is_size = self.contest.direction.by_magnitude or self.contest.is_derived
        amount = amount_for(
            term, replace(written, value=abs(written.value)) if is_size else written, cells, self.scope.layout
        )
        sized = Formula(Operation.MAGNITUDE, (term,)) if self.contest.tokens else term
        return amount and some([Compare(sized, RELATIONS.get(self.number.sense, Relation.EQUAL), amount)])
