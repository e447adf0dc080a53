"""Highest and lowest, and places in between: "A is best on T", "the second largest error", "the three lowest"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from figaudit.claims.algebra import (
    Axis,
    Claim,
    Compare,
    Formula,
    Operation,
    Rank,
    Reading,
    Term,
    every,
    reduced,
)
from figaudit.claims.context import Clause, Said
from figaudit.claims.rules.contests import Contest, contests
from figaudit.claims.rules.levels import RELATIONS
from figaudit.claims.rules.measures import AGGREGATES, Measure, amount_for, is_timed, measure_of, measured
from figaudit.claims.rules.quantifiers import ALL, Cases, Quantifier, Unsaid, quantified, quantifier_of
from figaudit.claims.rules.roles import subjects
from figaudit.claims.scopes import DIAGONAL, Scope, group, varying
from figaudit.claims.tokens import Mention, Token
from figaudit.claims.vocabulary import Tag
from figaudit.model import Address

NEXT_AT_MOST = 4  # the place of "the next best", after however many were named before


class Places(NamedTuple):
    first: int
    last: int
    tokens: Sequence[Token] = ()


def ranks(clause: Clause) -> Said | None:
    word = _superlative(clause)
    if word is None:
        return None
    places, measure = _places(clause, word), measure_of(clause)
    quantifier = _quantifier(clause, places)
    numbers = [n for n in clause.all(Tag.NUMBER, *RELATIONS) if n.numbers[0].unit != "times" or n.numbers[0].step < 1]
    number = numbers[0] if len(numbers) == 1 else None
    readings: list[Reading] = []
    used = [word, *places.tokens, *quantifier.tokens, *measure.tokens, *clause.all(Tag.SAME), *clause.all(Tag.ONLY)]
    for scope in clause.scopes(part=measure.part):
        if places.first > 1 and clause.layout.has_trivial_diagonal and len(scope.cells) > 1 and not scope.part:
            continue
        for subject, is_remote in subjects(clause, word, scope):
            if not (subject or number or clause.first(Tag.PART, DIAGONAL)):
                continue
            for contest in contests(clause, word, scope, subject, measure):
                # The number of a named cell is left to the rule for values.
                value = number if contest.tokens or not subject else None
                if own := list(_Ranking(scope, subject, contest, places, value).readings(quantifier, is_remote)):
                    readings += own
                    used += [*contest.tokens, *filter(None, [value])]
    doubt = f'"{word.word}" may be meant in another sense' if _is_loose(clause, word, quantifier, measure) else None
    return Said("extreme" if places.last == 1 else "rank", readings, used, doubt)


def _superlative(clause: Clause) -> Token | None:
    words = clause.all(Tag.MOST)
    if not words:
        return next((ordinal for ordinal in clause.all(Tag.ORDINAL) if _is_a_place(clause, ordinal)), None)
    word = words[-1]
    is_a_setting = clause.tokens[-1] is word and clause.beside(word, -2).word in ("at", "on", "for")  # at the longest
    is_alone = len(words) == 1 or all(each.sense.split()[0] in ("high", "good") for each in words)
    return word if is_alone and not is_a_setting and word.sense != "other" else None


def _is_a_place(clause: Clause, ordinal: Token) -> bool:
    """ "Ranks second" and "is second on T", but not "the second run"."""
    following = clause.beside(ordinal, 1)
    if clause.first(Tag.VERB, "rank") or following.word in ("place", "position", "spot") or " " in ordinal.word:
        return True
    stands_alone = following.tag in (Tag.MARK, Tag.PREPOSITION, Tag.WHOLE) and following.word not in ("of", ",")
    stands_alone |= following.word == "on average" or (following.word == "," and clause.leading(ordinal).sense == "be")
    is_an_object = clause.beside(ordinal, -1).word == "the" and not clause.beside(ordinal, -2).is_a(Tag.VERB, "be")
    return stands_alone and not is_an_object and clause.leading(ordinal).tag is not Tag.UNKNOWN


def _places(clause: Clause, word: Token) -> Places:
    leading, listed = [*clause.before(word)[-2:], word], clause.piece.places
    ordinal = next((token for token in leading if token.tag is Tag.ORDINAL), None)
    count = next((token for token in (*leading, clause.beside(word, 1)) if token.is_a(Tag.COUNT, "")), None)
    tokens = [token for token in (ordinal, count) if token]
    if listed and (not count or listed[0] > 1 or listed[0] == listed[1]):
        return Places(*listed, tokens)
    if count:
        first = 2 if ordinal else 1
        return Places(first, first + int(count.numbers[0].value) - 1, tokens)
    if ordinal and ordinal.word == "next":
        return Places(2, NEXT_AT_MOST, tokens)
    place = int(ordinal.sense) if ordinal else 1
    return Places(place, place, tokens)


def _quantifier(clause: Clause, places: Places) -> Quantifier:
    """In "the best of all six" and "remains the best", no quantifier ranges over contests."""
    quantifier = quantifier_of(clause, taken=places.tokens)._replace(only=None)
    links = ("of", "among", "over", "across") if clause.first(Tag.MEASURE, *AGGREGATES) else ("of", "among")
    words = [token for token in quantifier.tokens if token.tag is not Tag.COUNT or token is quantifier.number]
    is_of_rivals = all(token.sense == "any" or clause.beside(token, -1).word in links for token in words)
    is_of_rivals &= not any(token.word in ("each", "every") for token in words)
    is_idle = quantifier.name == "usual" and not any(token.word == "consistently" for token in quantifier.tokens)
    return quantifier._replace(name="") if is_of_rivals or is_idle else quantifier


def _is_loose(clause: Clause, word: Token, quantifier: Quantifier, measure: Measure) -> bool:
    """Whether the words leave open what is ranked, beyond what the readings cover."""
    layout, mentions = clause.layout, [*clause.mentions, *clause.referents]
    is_unknown = "perhaps" in word.sense or word.sense == "any"
    is_between_two = layout.square or layout.has_an_axis_of(2) or any(mention.is_list for mention in mentions)
    signs = (
        "spread" in word.sense,
        word.word == "ahead" and not layout.has_an_axis_of(2),  # perhaps only of the last one named
        word.word.startswith("shar") and not any(mention.is_list for mention in mentions),
        is_unknown and (len(mentions) < 2 or layout.square),
        word.sense in ("fast", "slow") and not is_timed(layout),
        measure.name == "gap" and not is_between_two,
        clause.has(Tag.CHANGE) and len(mentions) == 1 and _is_more_than_a_step(mentions[0]),
        len(mentions) < 2 and any(layout.is_in_a_label(number.word) for number in clause.all(Tag.NUMBER)),  # a name
        clause.has(Tag.CHANGE) and any(t.word in ("from", "to") for t in clause.before(word)[-2:]),  # one end of it
        clause.beside(word, 1).word.startswith("baseline"),  # the text does not say which rows those are
        clause.beside(word, 1).tag is Tag.UNKNOWN and any(mention.stretch for mention in mentions),  # may be a change
        (quantifier.name or measure.tokens) and not (mentions or clause.context.given or clause.has(Tag.PART)),
    )
    return any(signs)


def _without_its_start(mention: Mention) -> Mention:
    if not mention.stretch:
        return mention
    start = mention.members[0].keys
    return replace(mention, keys={axis: keys - start.get(axis, set()) for axis, keys in mention.keys.items()})


def _is_more_than_a_step(mention: Mention) -> bool:
    if mention.stretch:
        return any(len(keys) > 2 for keys in mention.keys.values())
    return mention.cue == "between"


class _Ranking(NamedTuple):
    """One reading of who competes for what. `number` is the winning value, where no other rule will check it."""

    scope: Scope
    subject: list[Mention]
    contest: Contest
    places: Places
    number: Token | None

    def readings(self, quantifier: Quantifier, remote: bool) -> Iterator[Reading]:
        pool, mark = self.contest.pool, self.contest.direction.mark
        axes = [axis for mention, axis in self.scope.placed if mention in self.subject]
        open_axes = [axis for axis in varying(pool.layout, self.contest.terms(pool.each()[0])) if axis not in axes]
        if quantifier.name != "none" and quantifier.axis in axes:
            quantifier = quantifier._replace(name="")
        if quantifier.number and not open_axes:
            return
        named = self.scope.reading(every([]), subject=self.subject).named if self.subject else ()
        for split, unsaid in self._heats(quantifier, open_axes):
            can_average = self.subject and not self.contest.reducer and not set(open_axes) <= set(split)
            can_average = can_average and not pool.layout.confusion
            for by_mean in (True, False) if can_average else (False,):
                cases = partial(self._cases, axes=axes, split=split, by_mean=by_mean)
                yield from (mark(replace(r, named=named)) for r in quantified(quantifier, pool, cases, unsaid, remote))

    def _heats(self, quantifier: Quantifier, open_axes: list[Axis]) -> Iterator[tuple[list[Axis], Unsaid]]:
        """The axes along which the contest may be held again and again, and in how many heats it must be won."""
        if quantifier.name in ("", "none") or not open_axes:
            yield [], ALL
            if self.subject and open_axes and not self.contest.reducer:
                yield open_axes, ALL if quantifier.name else (("most", False),)
            if Axis.PANEL in open_axes:
                yield [Axis.PANEL], (*ALL, ("some", bool(self.subject)))
            return
        words = [token.word for token in quantifier.tokens if token.tag is Tag.QUANTIFIER]
        if not self.subject and len(words) > 1:  # the diagonal is highest in each row of every panel
            yield from (([Axis.PANEL, axis], ALL) for axis in (Axis.ROW, Axis.COLUMN))
        elif len(words) > 1 or len(open_axes) == 1:
            yield open_axes, ALL
        elif quantifier.axis in open_axes and quantifier.axis is not None:
            yield [quantifier.axis], ALL
            yield open_axes, ALL
        else:
            yield open_axes, ALL
            sizes = self.scope.layout.keys
            for axis in open_axes:
                may_be_meant = len(sizes[axis]) == 2 if "both" in words else quantifier.number or not self.subject
                if may_be_meant:
                    yield [axis], ALL

    def _cases(self, pool: Scope, axes: list[Axis], split: list[Axis], by_mean: bool) -> Cases:
        terms = self.contest.terms(pool)
        heats = group(pool.layout, terms, split).values()
        claims = {heat[0]: self._claim({cell: terms[cell] for cell in heat}, axes, by_mean) for heat in heats}
        return {cell: claim for cell, claim in claims.items() if claim}

    def _claim(self, terms: dict[Address, Term], axes: list[Axis], by_mean: bool) -> Claim | None:
        """The claim about one heat: these cells, each standing for a term."""
        layout, contest = self.scope.layout, self.contest
        reducer = contest.reducer or "mean" * by_mean
        if reducer and (axes := axes or varying(layout, terms)[-1:]):
            lines = group(layout, terms, axes).values()
            if reducer == "mean":
                terms = {line[0]: reduced(Operation.MEAN, [terms[cell] for cell in line]) for line in lines}
            else:
                terms = {line[0]: term for line in lines for term in measured(layout, reducer, line)[:1]}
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
        if any(token.tag is Tag.CHANGE for token in self.contest.tokens):  # a step goes by the stop at which it ends
            placed = tuple((_without_its_start(mention), axis) for mention, axis in placed)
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
        is_size = self.contest.direction.by_magnitude or bool(self.contest.tokens)
        amount = amount_for(
            term, replace(written, value=abs(written.value)) if is_size else written, cells, self.scope.layout
        )
        sized = Formula(Operation.MAGNITUDE, (term,)) if self.contest.tokens else term
        return Compare(sized, RELATIONS[self.number.sense], amount) if amount else None
