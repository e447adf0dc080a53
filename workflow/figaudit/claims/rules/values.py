"""Which labels a number belongs to: "A scores 61.9 on T", "A (61.9) beats B (58.0)", "the mean is about 50"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from figaudit.claims.algebra import Reading
from figaudit.claims.clauses import PREDICATES, mentions_in
from figaudit.claims.context import Clause, Said
from figaudit.claims.rules.equalities import equal_readings, run_readings
from figaudit.claims.rules.excuses import excuses, unlike_a_cell
from figaudit.claims.rules.measures import Measure, measure_of
from figaudit.claims.scopes import ANY_PART, Scope, with_variants
from figaudit.claims.senses import RATES
from figaudit.claims.tokens import LIST, OUT_OF, Mention, Token, Written, label_token
from figaudit.claims.vocabulary import Tag

_BETWEEN_NUMBERS = (Tag.THAN, Tag.BEATS, Tag.AND, Tag.ARROW)


def values(clause: Clause, taken: Sequence[Token] = ()) -> Iterator[Said]:
    """A claim for each number that no other rule has `taken`."""
    numbers = [number for number in clause.all(Tag.NUMBER, "", LIST, OUT_OF) if number not in taken]
    if not clause.has(Tag.MEASURE):
        numbers = [number for number in numbers if not _may_be_a_margin(clause, number)]
    for number, window in zip(numbers, _windows(clause.tokens, numbers), strict=False):
        yield from _free(clause, number, _own_side(number, window))
    for token in clause.all(Tag.LABEL):
        yield from _attached(clause, token)


def _may_be_a_margin(clause: Clause, number: Token) -> bool:
    """ "By 5" is one, except in "A and B overlap by 5%" and "A is used by 5%"."""
    by = clause.leading(number)
    if by.word != "by":
        return False
    is_passive = (
        clause.first(Tag.VERB, "be")
        and number.numbers[0].unit == "percent"
        and clause.leading(by).word.endswith(("ed", "en"))
    )
    return clause.has(*PREDICATES) or not (is_passive or clause.leading(by).is_a(Tag.NOUN, "value"))


def _windows(tokens: list[Token], numbers: Sequence[Token]) -> list[list[Token]]:
    """The words that belong to each number."""
    places = [tokens.index(number) for number in numbers]
    labels_follow = bool(places and mentions_in(tokens[places[-1] :]))
    cuts = [0]
    for here, there in pairwise(places):
        breaks = [
            i for i in range(here + 1, there) if tokens[i].tag in _BETWEEN_NUMBERS or tokens[i].word in ("]", ",")
        ]
        breaks += [i for i in range(there - 1, here, -1) if tokens[i].word == "to"]
        cuts.append(breaks[0] if breaks else there if labels_follow else here + 1)
    return [tokens[start:end] for start, end in pairwise([*cuts, len(tokens)])]


def _own_side(number: Token, window: list[Token]) -> list[Token]:
    """In a comparison, a number belongs to its own side. In "A beats B 60% of the time" it belongs to both."""
    pivots = (Tag.THAN, Tag.BEATS, Tag.SAME)
    pivot = next((i for i, t in enumerate(window) if t.tag in pivots and t.word not in ("vs", "versus")), None)
    if pivot is None or (window[pivot].tag is not Tag.THAN and sum(m.is_two_way for m in mentions_in(window)) == 2):
        return window
    return window[:pivot] if window.index(number) < pivot else window[pivot + 1 :]


def _shared(clause: Clause, window: Sequence[Token]) -> list[Mention]:
    """The clause's other labels: those before the window, nearest first, then those after it but for a rival."""
    after = clause.after(window[-1])
    pivot = next((i for i, token in enumerate(after) if token.tag in (Tag.THAN, Tag.BEATS, Tag.BOUND)), len(after))
    roles = {mention.cue for mention in mentions_in(window) if mention.is_two_way and mention.cue}
    return [
        # In "1 for A to 5 for B", B takes the place of A rather than pairing with it.
        *(m for m in reversed(mentions_in(clause.before(window[0]))) if not (m.is_two_way and m.cue in roles)),
        *mentions_in(after[:pivot]),
        *mentions_in(after[pivot:])[1:],
    ]


def _scopes(clause: Clause, window: Sequence[Token], shared: Sequence[Mention], measure: Measure) -> list[Scope]:
    part = measure.part or clause.part_in(window)
    if not part and len(mentions_in(window)) < 2 and not any(token.word == "itself" for token in clause.tokens):
        part = clause.part_in(clause.tokens)
    if measure.name and not measure.optional:
        return clause.scopes(window, shared, part)
    scopes = clause.value_scopes(window, shared, part)
    return [variant for scope in scopes for variant in with_variants(scope)] if measure.name else scopes


def _free(clause: Clause, number: Token, window: list[Token]) -> Iterator[Said]:
    measure = measure_of(clause, window if clause.first(Tag.MEASURE) in window else None)
    is_a_count = measure.name in RATES and number.numbers[0].is_whole and clause.beside(number, 1).is_noun
    if number.sense == OUT_OF or is_a_count:
        measure = Measure()  # the counts behind a rate
    own, shared = mentions_in(window), _shared(clause, window)
    scopes = _scopes(clause, window, shared, measure)
    for rival in _rivals(clause, number, window, shared):
        scopes += _scopes(clause, [label_token(rival)], [*own, *shared], measure)
    signs = clause.all(Tag.SIGN)
    used = [number, *measure.tokens, *signs]
    numbers = [_signed(written, signs) for written in number.numbers]
    if number.sense == LIST:
        readings = [reading for scope in scopes for reading in run_readings(scope, numbers, measure)]
    else:
        readings = [reading for scope in scopes for reading in equal_readings(scope, numbers[0], measure)]
    if readings and number.sense == OUT_OF:  # "48 of the 251"
        lines = [line for mention in own for line in clause.value_scopes([label_token(mention)], [], ANY_PART)]
        wholes = lines or [Scope(clause.layout)]
        if totals := [reading for whole in wholes for reading in equal_readings(whole, numbers[1], Measure("sum"))]:
            yield Said("value", totals, used, doubt="the total may be of other cells")
    yield from _said(clause, number, readings, scopes, used, measure)


def _rivals(clause: Clause, number: Token, window: list[Token], shared: list[Mention]) -> list[Mention]:
    """Labels besides the nearest that a bare number may be for: the A of "A beats B on T (90)"."""
    if clause.beside(number, -1).word in ("'s", "for", "at", "of"):
        return []
    if not mentions_in(window):
        return [*shared, *clause.context.carried]
    return shared if clause.has(Tag.THAN, Tag.BEATS) and window[0] is not clause.tokens[0] else []


def _signed(written: Written, signs: Sequence[Token]) -> Written:
    """ "A negative correlation of 0.4" is -0.4."""
    is_negative = [sign.sense for sign in signs] == ["low"] and written.value > 0
    return replace(written, value=-written.value, digits=None) if is_negative else written


def _attached(clause: Clause, token: Token) -> Iterator[Said]:
    """The numbers in brackets after a label, or after the members of a list."""
    mention, measure = token.mention, measure_of(clause)
    valued = [(member, member.value) for member in mention.members or (mention,) if member.value]
    if not valued or measure.name in ("gap", "ratio", "spread") or (clause.has(Tag.CHANGE) and clause.has(Tag.MOST)):
        return
    shared, previous = _shared(clause, [token]), clause.beside(token, -1)
    partner = [previous] if token.sense == previous.sense == "end" else []
    for member, written in valued:
        keys = {axis: member.keys[axis] for axis in mention.keys}
        own = label_token(replace(member, keys=keys, cue=mention.cue, side=member.side or mention.side))
        scopes = _scopes(clause, [*partner, own], shared, measure)
        if mention.members and mention.is_two_way and len(valued) == 1:  # "between A and B (0.8)"
            scopes = _scopes(clause, [token], shared, measure) + scopes
        for rival in shared[1:] if clause.has(Tag.THAN, Tag.BEATS) else ():
            scopes += _scopes(clause, [own], [rival, *shared], measure)
        readings = [reading for scope in scopes for reading in equal_readings(scope, written, measure)]
        number = Token(Tag.NUMBER, "", "", written.digits or member.span, (written,))
        yield from _said(clause, number, readings, scopes, [token, *measure.tokens, *clause.all(Tag.SIGN)], measure)


def _said(
    clause: Clause, number: Token, readings: list[Reading], scopes: list[Scope], used: list[Token], measure: Measure
) -> Iterator[Said]:
    if not readings:
        return
    scope, written = scopes[0], number.numbers[0]
    kind = measure.name if measure.name and not measure.optional else "value"
    if measure.tokens and not (scope.placed or scope.part):
        kind = measure.name  # a word of the title describes no cell unless one is named
    if kind == "value" and not (scope.placed or scope.part):
        # A whole number that names nothing is too easily found somewhere.
        if written.step < 1 or clause.layout.counts:
            yield Said(kind, readings, used, "it names no row or column", exact=True)
        return
    if len(number.numbers) == 1:
        readings = [*readings, *excuses(clause, written, scope, kind)]
    is_one_cell = all(len(member.places) == 1 for member in scope.each())
    is_exact = not measure.name or (kind == "value" and is_one_cell)
    yield Said(kind, readings, used, unlike_a_cell(clause, number, scope, kind), is_exact)
