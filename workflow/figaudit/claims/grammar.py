"""One clause to its assertions: which rule applies, and whether it explained enough to be trusted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from figaudit.claims.algebra import Assertion, Axis
from figaudit.claims.context import Clause, Said
from figaudit.claims.rules.changes import changes
from figaudit.claims.rules.comparisons import comparisons
from figaudit.claims.rules.levels import blanks, levels
from figaudit.claims.rules.margins import margin_in
from figaudit.claims.rules.ranks import ranks
from figaudit.claims.rules.structure import scale, structure, symmetry
from figaudit.claims.rules.values import values
from figaudit.claims.tokens import Token
from figaudit.claims.vocabulary import Tag

# Left unexplained, these can turn a claim into its opposite, so no claim is made.
_REVERSING = (Tag.NOT, Tag.MEASURE)
# These may narrow or shift a claim about many cells, so it is not accused. They do not touch a named cell's value.
_QUALIFYING = (
    *(Tag.MOST, Tag.ORDINAL, Tag.MORE, Tag.BEATS, Tag.SAME, Tag.CHANGE, Tag.SIGN, Tag.SYMMETRY, Tag.BLANK),
    *(Tag.THAN, Tag.BOUND, Tag.ONLY, Tag.POSITION, Tag.COUNT, Tag.VEIL, Tag.GUESS, Tag.HEDGE, Tag.DRAWING, Tag.NEXT),
)
# Beside a number, these may make it a difference or a threshold.
_SHIFTING = (Tag.MORE, Tag.BEATS, Tag.BOUND, Tag.THAN, Tag.CHANGE, Tag.ORDINAL, Tag.SYMMETRY)
_MUST_BE_CHECKED = (Tag.NUMBER, Tag.COUNT, Tag.MOST)


def parse(clause: Clause) -> tuple[list[Assertion], list[Token]]:
    """The clause's assertions, and its numbers, superlatives and comparisons that none of them checks."""
    saids = [] if _is_hypothetical(clause) else list(_saids(clause))
    used = {token for said in saids for token in said.used}
    left = [token for token in clause.tokens if token not in used]
    if _has_unknown_winner(clause) or any(token.sense == "name" for token in clause.strays):
        saids = [said for said in saids if said.exact]
        used = {token for said in saids for token in said.used}
    if any(token.tag in _REVERSING or token.is_a(Tag.QUANTIFIER, "none") for token in left):
        saids = [said for said in saids if said.kind == "structure" or (said.exact and _is_bracketed(said))]
        used = {token for said in saids for token in said.used}
    assertions = [Assertion(s.kind, clause.span, tuple(s.readings), s.doubt or _doubt(clause, s, left)) for s in saids]
    return assertions, [token for token in clause.tokens if token not in used and _must_be_checked(clause, token)]


def _is_hypothetical(clause: Clause) -> bool:
    return any(token.is_a(Tag.GUESS, "modal") or token.is_a(Tag.VEIL, "") for token in clause.tokens)


def _has_unknown_winner(clause: Clause) -> bool:
    """ "Driving is the most common mode in Berlin" is not about Berlin's rank, whatever driving may be."""
    most = clause.first(Tag.MOST)
    before = clause.before(most) if most else []
    is_named = any(token.tag is Tag.PRONOUN or (token.tag is Tag.LABEL and not token.mention.cue) for token in before)
    return (
        [token.word for token in before[-2:]] in (["is", "the"], ["has", "the"])
        and not is_named
        and any(t in clause.strays for t in before)
    )


def _is_bracketed(said: Said) -> bool:
    return said.used[0].tag is Tag.LABEL


def _saids(clause: Clause) -> Iterator[Said]:
    numbers = clause.all(Tag.NUMBER)
    if _is_about_the_scale(clause) and numbers:
        drawing = [said for said in structure(clause) if not said.doubt]
        yield from drawing or filter(None, [scale(clause, numbers)])
        return
    main = _main_claim(clause)
    used = list(main.used) if main else []
    drawing = [
        said for said in structure(clause) if said.used[0] not in used and not (main and said.used[0].tag is Tag.LABEL)
    ]
    if drawing and any(said.used[0].tag is Tag.NUMBER for said in drawing):
        main = None
    yield from filter(None, [main])
    yield from drawing
    used += [said.used[0] for said in drawing]
    is_directed = clause.piece.has(Tag.MORE, Tag.BEATS, Tag.CHANGE)
    if is_directed and (margin := margin_in(clause)):
        used.append(margin)
    if clause.first(Tag.CHANGE):  # only where it starts or ends is a value: "drops to 63.7"
        used += [n for n in numbers if clause.beside(n, -1).word not in ("to", "from", "at", "only", "just", "of", ",")]
    yield from values(clause, used)


def _main_claim(clause: Clause) -> Said | None:
    piece = clause.piece
    rules = [symmetry, blanks]
    if piece.has(Tag.MOST, Tag.ORDINAL):
        rules += [comparisons, ranks] if piece.has(Tag.THAN) or clause.first(Tag.BOUND, "above") else [ranks]
    if not piece.has(Tag.MOST):
        rules.append(comparisons)
        if piece.has(Tag.CHANGE, Tag.NUMBER) or (piece.has(Tag.MORE) and not piece.has(Tag.THAN)):
            rules.append(changes)
        is_bounded = any(number.sense for number in clause.all(Tag.NUMBER))
        if not piece.has(Tag.BEATS, Tag.THAN) and (
            is_bounded or not margin_in(clause) or clause.first(Tag.VERB, "reach")
        ):
            rules.append(levels)
    main = next((said for rule in rules if (said := rule(clause)) and said.readings), None)
    if main is None and (verb := next((t for t in clause.all(Tag.BEATS) if t.word.startswith("improv")), None)):
        # Where "on" is followed by no rival, "improves on T" is a change.
        tokens = [replace(token, tag=Tag.CHANGE) if token is verb else token for token in clause.tokens]
        said = changes(replace(clause, piece=replace(piece, tokens=tokens)))
        main = said._replace(used=[*said.used, verb]) if said and said.readings else None
    return main


def _is_about_the_scale(clause: Clause) -> bool:
    if clause.first(Tag.DRAWING, "scale"):
        return all(m.vague or m.members or Axis.PANEL in m.keys for m in clause.piece.mentions)
    return not clause.piece.mentions and any(token.is_a(Tag.DRAWING, "scale") for token in clause.context.topic)


def _doubt(clause: Clause, said: Said, left: Sequence[Token]) -> str | None:
    """Why a claim that fails should still not be accused."""
    if said.kind == "structure":
        return None
    if clause.context.doubt and (clause.piece.is_elliptical or (said.exact and not clause.piece.mentions)):
        return clause.context.doubt
    if clause.layout.mixed and not any(Axis.COLUMN in m.keys and not m.vague for m in clause.around):
        return "it does not say which of the table's quantities it means"
    if said.exact:
        unexplained = [token for token in left if token.is_a(Tag.VEIL, "year") or token.is_a(Tag.PRONOUN, "reverse")]
        unexplained = [token for token in unexplained if token.tag is Tag.VEIL or not clause.referents]
        if min(map(len, clause.layout.keys[1:])) == 1:  # of one series, an unknown subject may be another series
            unexplained += [
                token for token in clause.strays if token.sense == "name" or clause.beside(token, 1).is_noun
            ]
        number = said.used[0]
        nearby = [*clause.before(number)[-3:], *takewhile(lambda token: token.word != ",", clause.after(number)[:3])]
        nearby = clause.tokens if len(number.numbers) == 2 else nearby
        unexplained += [t for t in left if t in nearby and t.tag in _SHIFTING and not _is_preposition(clause, t)]
    else:
        unexplained = [token for token in left if token.tag in _QUALIFYING and not _is_preposition(clause, token)]
        unexplained += [token for token in left if token.tag is Tag.NUMBER or _points_elsewhere(clause, token)]
        unexplained += [*clause.strays, *clause.piece.excepted[:1] * clause.excepts_unknown]
        opener = clause.piece.opener
        unexplained += [opener] * (
            opener.tag is Tag.GUESS or (opener.sense == "example" and clause.piece.is_elliptical)
        )
        if clause.first(Tag.PRONOUN, "it", "former", "latter") and not (
            clause.referents or clause.objects or clause.context.given
        ):
            unexplained += clause.all(Tag.PRONOUN)
    return f'"{unexplained[0].word}" may change what it means' if unexplained else None


def _is_preposition(clause: Clause, token: Token) -> bool:
    """ "Under zero-shot prompting", "over all tasks", "vs. B"."""
    following = clause.beside(token, 1)
    is_placing = token.word in ("under", "over", "within", "vs", "versus") and following.tag is not Tag.NUMBER
    return is_placing and (clause.leading(token).tag is not Tag.NUMBER or clause.layout.square or token.word == "under")


def _points_elsewhere(clause: Clause, token: Token) -> bool:
    """Whether a word stands for something said before, which may have been misunderstood: "the others", "that is"."""
    if token.tag is Tag.OTHERS:
        return not (clause.layout.square and clause.piece.mentions) and not clause.piece.has(
            Tag.THAN, Tag.BEATS, Tag.MOST
        )
    if token.word in ("this", "that", "these", "those", "they", "them"):
        return token is clause.tokens[0] or token.word in ("these", "those")
    if token.word == "it":
        return clause.piece.has(Tag.QUANTIFIER) and clause.leading(token).tag in (Tag.PREPOSITION, Tag.SIDE, Tag.BEATS)
    return token.is_a(Tag.PRONOUN, "reverse") and not clause.referents and not clause.piece.has(Tag.THAN)


def _must_be_checked(clause: Clause, token: Token) -> bool:
    if token.tag is Tag.LABEL:
        return any(member.value for member in (token.mention, *token.mention.members))
    if token.tag is Tag.COUNT and not token.sense and token.numbers[0].digits is None:
        return clause.beside(token, -1).word not in ("the", "these", "those", "all") and token.word != "one"
    is_comparison = token.tag is Tag.BEATS or token.word == "than"
    return token.tag in _MUST_BE_CHECKED or (
        is_comparison and bool(clause.piece.mentions) and not clause.piece.has_value
    )
