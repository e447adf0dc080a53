"""What "it", "its", "the former" and "the reverse" stand for."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from figaudit.claims.atoms import POSSESSIVE
from figaudit.claims.clauses import mentions_in
from figaudit.claims.tokens import SOURCE, TARGET, Mention, Token
from figaudit.claims.vocabulary import Tag

if TYPE_CHECKING:
    from figaudit.claims.context import Clause

_TAKE_AN_OBJECT = (Tag.PREPOSITION, Tag.THAN, Tag.BEATS, Tag.VERB)


def referents(clause: Clause) -> list[Mention]:
    """What the clause's subject stands for, if it is a pronoun."""
    context = clause.context
    earlier = [*context.carried, *context.recent]
    if which := clause.first(Tag.PRONOUN, "former", "latter"):
        named = sorted((member for mention in earlier for member in mention.each), key=lambda member: member.span)
        two = next((mention.each for mention in earlier if len(mention.each) == 2), named[-2:])
        return list(two[:1] if which.sense == "former" else two[-1:])
    if clause.first(Tag.PRONOUN, "reverse") and not any(mention.is_two_way for mention in clause.mentions):
        ends = sorted([m for m in earlier if m.is_two_way][:2], key=lambda end: end.side == TARGET)
        return [replace(end, side=side) for end, side in zip(ends, (TARGET, SOURCE), strict=False)]
    pronoun, subject = clause.first(Tag.PRONOUN, "it", "its"), context.subject
    if pronoun and pronoun.sense == "its" and any(map(_binds, clause.before(pronoun)[:-2])):
        return []  # each row has its maximum
    if not pronoun or not subject or any(m.cue in ("", POSSESSIVE) for m in mentions_in(clause.before(pronoun))):
        return []
    if _is_a_setting(clause, subject) and context.former_subject:
        subject = context.former_subject
    is_headed = any(mention.keys.keys() & subject.keys.keys() for mention in context.given)
    return [] if (is_headed and not context.carried) or _is_a_setting(clause, subject) else [replace(subject, cue="")]


def _is_a_setting(clause: Clause, mention: Mention) -> bool:
    """In "it scores 5 on T" and "it wins on two tasks", "it" is no task."""
    settings = [own for own in clause.mentions if own.cue in ("on", "at", "in") and len(own.keys) == 1]
    counts = [count for count in clause.all(Tag.COUNT) if clause.leading(count).word in ("on", "in")]
    axes = {clause.beside(count, 1).axis for count in counts} | {axis for own in settings for axis in own.keys}
    return clause.overrides(mention) or (len(mention.keys) == 1 and mention.keys.keys() <= axes)


def objects(clause: Clause) -> list[Mention]:
    """What "it" may stand for in "A is closest to it": anything named lately."""
    pronoun = clause.first(Tag.PRONOUN, "it")
    if not pronoun or clause.referents or not clause.mentions:
        return []
    is_object = pronoun.word == "it" and clause.beside(pronoun, -1).tag in _TAKE_AN_OBJECT
    lately = (*clause.context.carried, *clause.context.recent) if is_object else ()
    return [mention for mention in lately if mention.cue != "at" and not clause.overrides(mention)]


def _binds(token: Token) -> bool:
    return token.tag is Tag.COUNT or token.word in ("each", "every", "all")
