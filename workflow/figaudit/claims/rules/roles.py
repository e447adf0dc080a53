"""In a superlative, which labels name the winner, and which only say where the contest is held."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import product

from figaudit.claims.algebra import Axis
from figaudit.claims.atoms import POSSESSIVE
from figaudit.claims.clauses import mentions_in
from figaudit.claims.context import Clause
from figaudit.claims.naming import axis_of
from figaudit.claims.scopes import Scope
from figaudit.claims.tokens import Mention, Token
from figaudit.claims.vocabulary import Tag


class Role(Enum):
    SUBJECT = auto()
    POOL = auto()
    EITHER = auto()


def subjects(clause: Clause, word: Token, scope: Scope) -> Iterator[tuple[list[Mention], bool]]:
    """Each set of the scope's mentions that may be the winner, the largest first, and whether it is far-fetched."""
    grammar = _Grammar(clause, word)
    mentions = list(dict.fromkeys(mention for mention, _ in scope.placed))
    own = {token.mention.span: token for token in clause.all(Tag.LABEL)}
    roles = {
        m: grammar.role(own[m.span], next(a for n, a in scope.placed if n is m)) for m in mentions if m.span in own
    }
    for mention, axis in scope.placed:
        if mention not in roles:
            roles[mention] = grammar.inherited_role(mention, axis, Role.SUBJECT in roles.values())
    if any(token.word not in ("overall", "single") for token in clause.all(Tag.WHOLE)) and not grammar.is_owned:
        roles = {m: Role.SUBJECT if role is Role.EITHER and m.span in own else role for m, role in roles.items()}
    choices = [(True, False) if roles[m] is Role.EITHER else (roles[m] is Role.SUBJECT,) for m in mentions]
    for chosen in product(*choices):
        subject = [mention for mention, is_subject in zip(mentions, chosen, strict=True) if is_subject]
        if subject or Role.SUBJECT not in roles.values():
            yield subject, False


class _Grammar:
    """The shape of the clause around its superlative."""

    def __init__(self, clause: Clause, word: Token) -> None:
        self.clause = clause
        self.before, self.after = clause.before(word), clause.after(word)
        leading = [token for token in self.before if token.tag not in (Tag.ORDINAL, Tag.FILLER, Tag.COUNT, Tag.WHOLE)]
        previous = leading[-1] if leading else word
        head = self._head()
        self.head_axis = next((axis for axis in map(axis_of, head) if axis is not None), None)
        self.is_of_cells = any(t.is_a(Tag.NOUN, "value") or t.is_a(Tag.AXIS, "cell") or t.tag is Tag.PART for t in head)
        self.is_of_cells |= (
            not head and clause.piece.has_value and previous.word == "the" and not mentions_in(self.before)
        )
        self.is_of_cells &= not any(token.is_a(Tag.NOUN, "entity") for token in head)
        self.is_owned = "own" in word.sense or previous.word == POSSESSIVE or previous.is_a(Tag.PRONOUN, "its")
        self.is_owned |= (
            clause.layout.confusion
            and word.word in ("most often", "most frequently", "most commonly")
            and previous.word != "the"
        )
        is_copular = any(token.is_a(Tag.VERB, "be") for token in leading[-2:])
        self.is_adverb = (
            not head
            and (previous.tag is Tag.VERB or previous.word == "scores" or (previous.word == "the" and not is_copular))
            and word.tag is Tag.MOST
        )
        self.is_adverb &= not word.word.startswith(
            ("lead", "led", "win", "dominat", "rank", "come", "came", "first", "last")
        )
        self.named_before = [m for m in mentions_in(self.before) if not self._is_fronted(m)]

    def role(self, token: Token, axis: Axis) -> Role:
        mention = token.mention
        if self.head_axis is not None and not mention.is_two_way:
            return Role.SUBJECT if axis is self.head_axis else Role.POOL
        if token in self.before:
            return self._role_before(mention, axis)
        between = self.after[: self.after.index(token)]
        if (
            self.is_owned
            and not self.named_before
            and not self.clause.first(Tag.PRONOUN)
            and not self.clause.context.given
        ):
            return Role.EITHER
        if self.is_owned:
            return (
                Role.EITHER
                if mention.is_list or axis is Axis.PANEL or len(mentions_in(self.after)) > 1
                else Role.SUBJECT
            )
        if self.named_before or self.clause.referents:
            return Role.EITHER if self.is_adverb or token.sense == "end" or self._has_link(between) else Role.POOL
        if not self._has_link(between):
            later = self.after[len(between) + 1 :]
            is_followed = self._has_link(later) and mentions_in(
                later[next(i for i, t in enumerate(later) if _links(t)) :]
            )
            return Role.POOL if is_followed else Role.EITHER
        is_first = not mentions_in(between[next(i for i, t in enumerate(between) if _links(t)) :])
        is_pair = mention.is_two_way and (token.sense == "end" or self.is_of_cells)
        if mention.is_two_way and is_first and not is_pair and len(mentions_in(self.after)) > 1:
            return Role.EITHER
        return (
            Role.SUBJECT
            if is_first or is_pair or not mention.cue or (self.is_of_cells and axis is not Axis.PANEL)
            else Role.EITHER
        )

    def inherited_role(self, mention: Mention, axis: Axis, has_subject: bool) -> Role:
        if self.head_axis is not None and not mention.is_two_way:
            return Role.SUBJECT if axis is self.head_axis else Role.POOL
        if self.is_owned or mention in self.clause.context.recent:
            return Role.POOL
        return Role.POOL if has_subject and mention not in self.clause.referents else Role.EITHER

    def _role_before(self, mention: Mention, axis: Axis) -> Role:
        if self._is_fronted(mention):
            return Role.POOL
        if self.is_owned:
            return Role.POOL if mention is self.named_before[0] or mention.cue == POSSESSIVE else Role.EITHER
        if mention.cue == POSSESSIVE or (axis is Axis.PANEL and mention.cue):
            return Role.EITHER
        if self.is_adverb and (mentions_in(self.after) or len(self.named_before) > 1):
            return Role.EITHER
        verb = next((i for i, token in enumerate(self.before) if token.tag in (Tag.VERB, Tag.NUMBER)), len(self.before))
        is_object = mention.cue and mention not in mentions_in(self.before[:verb])
        is_pair = self.is_of_cells and mention.is_two_way and mention.side
        return Role.EITHER if is_object and not is_pair else Role.SUBJECT

    def _is_fronted(self, mention: Mention) -> bool:
        """Whether it sets the scene before the subject is named: "On T, A is best"."""
        mentions = mentions_in(self.before)
        opening = next((i for i, token in enumerate(self.before) if token.mention is mention), 0)
        has_subject = any(not m.cue for m in mentions[: mentions.index(mention)])
        is_early = not any(token.tag in (Tag.VERB, Tag.PRONOUN, Tag.NUMBER) for token in self.before[:opening])
        if self._opens_with_preposition() and any(token.word == "," for token in self.before[opening : opening + 4]):
            return not any(token.word == "," for token in self.before[:opening])
        return mention.cue not in ("", POSSESSIVE) and not has_subject and is_early and self._opens_with_preposition()

    def _opens_with_preposition(self) -> bool:
        first = next((token for token in self.before if token.tag is not Tag.FILLER), None)
        return first is not None and (first.tag in (Tag.PREPOSITION, Tag.BOUND, Tag.SIDE, Tag.MEASURE, Tag.VERB))

    def _head(self) -> list[Token]:
        """The noun phrase after the superlative: "the best *source dataset* for T"."""
        head = []
        for token in self.after[:4]:
            if not (
                token.is_noun
                or token.tag in (Tag.FILLER, Tag.PART, Tag.SIDE, Tag.MEASURE, Tag.COUNT, Tag.LABEL, Tag.WHOLE)
            ):
                if token.word != "performing":
                    break
            head.append(token)
        return [token for token in head if token.tag not in (Tag.FILLER, Tag.WHOLE, Tag.LABEL)]

    def _has_link(self, tokens: list[Token]) -> bool:
        return any(map(_links, tokens))


def _links(token: Token) -> bool:
    return (token.tag is Tag.VERB and token.word != "performing" and token.word != "=") or token.word == ":"
