"""One clause to its assertions: which rule applies, and what it leaves unchecked."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from figaudit.claims.algebra import Assertion, Axis
from figaudit.claims.context import Clause, Said
from figaudit.claims.doubts import PICKS_A_ROW, doubt_of
from figaudit.claims.rules.changes import changes
from figaudit.claims.rules.comparisons import comparisons
from figaudit.claims.rules.levels import levels
from figaudit.claims.rules.margins import margin_in
from figaudit.claims.rules.patterns import blanks, symmetry
from figaudit.claims.rules.ranks import ranks
from figaudit.claims.rules.recaps import recap
from figaudit.claims.rules.structure import scale, structure
from figaudit.claims.rules.values import values
from figaudit.claims.tokens import Token
from figaudit.claims.vocabulary import Tag

_BEFORE_AN_END = ("to", "from", "at", "only", "just", "of", ",")


def parse(clause: Clause) -> tuple[list[Assertion], list[Token]]:
    """The clause's assertions, and its numbers, superlatives and comparisons that none of them checks."""
    is_hypothetical = clause.first(Tag.GUESS, "modal") or clause.first(Tag.VEIL, "")
    saids = [] if is_hypothetical else list(_saids(clause))
    unused = _unused(clause, saids)
    if _has_an_unknown_subject(clause):
        saids = [said for said in saids if said.exact]
    if any(token.tag in (Tag.NOT, Tag.MEASURE) or token.is_a(Tag.QUANTIFIER, "none") for token in unused):
        # These could turn a claim into its opposite. A number in brackets after its label is safe from them.
        saids = [said for said in saids if said.kind == "structure" or (said.exact and said.used[0].tag is Tag.LABEL)]
    assertions = [_assertion(clause, said, unused) for said in saids]
    return assertions, [token for token in _unused(clause, saids) if _must_be_checked(clause, token)]


def _assertion(clause: Clause, said: Said, unused: Sequence[Token]) -> Assertion:
    is_of_a_number = said.exact or said.kind in ("value", "structure")
    focus = said.used[0].span if is_of_a_number and said.used[0].span.start >= clause.span.start else None
    doubt = doubt_of(clause, said, unused)
    # A table's columns may be unlike quantities. Almost any loose claim holds of one, so that it holds is no support.
    is_open = doubt == PICKS_A_ROW or (doubt is not None and clause.layout.is_a_table and not is_of_a_number)
    readings = tuple(replace(reading, remote=True) if is_open else reading for reading in said.readings)
    return Assertion(said.kind, clause.span, readings, doubt, focus=focus)


def _unused(clause: Clause, saids: Sequence[Said]) -> list[Token]:
    used = {token for said in saids for token in said.used}
    return [token for token in clause.tokens if token not in used]


def _saids(clause: Clause) -> Iterator[Said]:
    """The clause's main claim, what it says of the drawing, and a claim for each number that is left."""
    numbers, drawing = clause.all(Tag.NUMBER), list(structure(clause))
    if numbers and _is_about_the_scale(clause):
        yield from [said for said in drawing if not said.doubt] or filter(None, [scale(clause, numbers)])
        return
    taken: list[Token] = []
    if not any(said.used[0].tag is Tag.NUMBER for said in drawing) and (main := _main_claim(clause)):
        yield main
        taken += main.used
        drawing = [said for said in drawing if said.used[0] not in taken and said.used[0].tag is not Tag.LABEL]
    yield from drawing
    taken += [said.used[0] for said in drawing]
    if clause.has(Tag.MORE, Tag.BEATS, Tag.CHANGE) and (margin := margin_in(clause)):
        taken.append(margin)
    if clause.has(Tag.CHANGE):  # only where it starts or ends is a value: "drops to 63.7"
        taken += [number for number in numbers if clause.beside(number, -1).word not in _BEFORE_AN_END]
    yield from values(clause, taken)


def _main_claim(clause: Clause) -> Said | None:
    return next((said for rule in _rules(clause) if (said := rule(clause)) and said.readings), None)


def _rules(clause: Clause) -> Iterator[Callable[[Clause], Said | None]]:
    yield from (symmetry, blanks, recap)
    if clause.has(Tag.MOST, Tag.ORDINAL):
        if clause.has(Tag.THAN) or clause.first(Tag.BOUND, "above"):
            yield comparisons
        yield ranks
    if clause.has(Tag.MOST):
        return
    yield comparisons
    if clause.has(Tag.CHANGE, Tag.NUMBER) or (clause.has(Tag.MORE) and not clause.has(Tag.THAN)):
        yield changes
    is_a_level = any(number.sense for number in clause.all(Tag.NUMBER)) or clause.first(Tag.VERB, "reach")
    if not clause.has(Tag.BEATS, Tag.THAN) and (is_a_level or not margin_in(clause)):
        yield levels
    yield _improvement


def _improvement(clause: Clause) -> Said | None:
    """Where "on" is followed by no rival, "improves on T" is a change."""
    verb = next((token for token in clause.all(Tag.BEATS) if token.word.startswith("improv")), None)
    if verb is None:
        return None
    said = changes(clause.with_tokens([replace(t, tag=Tag.CHANGE) if t is verb else t for t in clause.tokens]))
    return said._replace(used=[*said.used, verb]) if said else None


def _is_about_the_scale(clause: Clause) -> bool:
    if clause.first(Tag.DRAWING, "scale"):
        return all(mention.vague or mention.members or Axis.PANEL in mention.keys for mention in clause.mentions)
    return not clause.mentions and any(token.is_a(Tag.DRAWING, "scale") for token in clause.context.topic)


def _has_an_unknown_subject(clause: Clause) -> bool:
    """ "Driving is the most common mode in Berlin" is not about Berlin's rank, whatever driving may be."""
    if any(token.sense == "name" and not clause.beside(token, 1).is_a(Tag.NOUN, "entity") for token in clause.strays):
        return True
    most = clause.first(Tag.MOST)
    before = clause.before(most) if most else []
    is_named = any(token.tag is Tag.PRONOUN or (token.tag is Tag.LABEL and not token.mention.cue) for token in before)
    is_predicate = [token.word for token in before[-2:]] in (["is", "the"], ["has", "the"])
    return is_predicate and not is_named and any(token in clause.strays for token in before)


def _must_be_checked(clause: Clause, token: Token) -> bool:
    if token.tag is Tag.LABEL:
        return any(mention.value for mention in (token.mention, *token.mention.members))
    if token.tag is Tag.COUNT and not token.sense and token.numbers[0].digits is None:
        return clause.beside(token, -1).word not in ("the", "these", "those", "all") and token.word != "one"
    if token.tag is Tag.BEATS or token.word == "than":
        return bool(clause.mentions) and not clause.piece.has_value
    return token.tag in (Tag.NUMBER, Tag.COUNT, Tag.MOST)
