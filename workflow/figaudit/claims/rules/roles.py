"""In a superlative, which labels name the winner, and which only say where the contest is held."""

from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import product, takewhile

from figaudit.claims.algebra import Axis
from figaudit.claims.atoms import DASH, POSSESSIVE
from figaudit.claims.clauses import mentions_in
from figaudit.claims.context import Clause
from figaudit.claims.rules.quantifiers import means_a_cell
from figaudit.claims.scopes import Scope
from figaudit.claims.tokens import NOTHING, Mention, Token, at
from figaudit.claims.vocabulary import Tag

_IN_THE_HEAD = (Tag.FILLER, Tag.PART, Tag.SIDE, Tag.MEASURE, Tag.COUNT, Tag.LABEL, Tag.WHOLE)
_OF_A_WINNER = ("lead", "led", "win", "won", "dominat", "rank", "come", "came", "first", "last", "top")


class Role(Enum):
    """Each is the ways to take a mention: whether as a part of the winner, and whether that is far-fetched."""

    SUBJECT = ((True, False),)
    POOL = ((False, False),)
    EITHER = ((True, False), (False, False))
    LIKELY_SUBJECT = ((True, False), (False, True))


def subjects(clause: Clause, word: Token, scope: Scope) -> Iterator[tuple[list[Mention], bool]]:
    """Each set of the scope's mentions that may be the winner, the largest first, and whether it is far-fetched."""
    shape = _Shape(clause, word)
    own = {token.mention.span: token for token in clause.all(Tag.LABEL)}
    roles = {mention: shape.role(own[mention.span], axis) for mention, axis in scope.placed if mention.span in own}
    has_a_subject = Role.SUBJECT in roles.values()
    roles |= {m: shape.inherited_role(m, axis, has_a_subject) for m, axis in scope.placed if m.span not in own}
    for ways in product(*(role.value for role in roles.values())):
        subject = [mention for mention, (is_subject, _) in zip(roles, ways, strict=True) if is_subject]
        yield subject, any(is_remote for _, is_remote in ways)


class _Shape:
    """The shape of a clause around its superlative."""

    def __init__(self, clause: Clause, word: Token) -> None:
        self.clause = clause
        self.before, self.after = clause.before(word), clause.after(word)
        self.named_before = [mention for mention in mentions_in(self.before) if not self._is_fronted(mention)]
        *_, verb, previous = [
            NOTHING,
            NOTHING,
            *(t for t in self.before if t.tag not in (Tag.ORDINAL, Tag.FILLER, Tag.COUNT, Tag.WHOLE)),
        ]
        head = _head(self.after)

        # "The best *model*" says on which axis the winner lies; "the highest *value*", that it is a cell.
        self.head_axis = next((token.axis for token in head if token.axis is not None), None)
        names_cells = any(means_a_cell(token, clause.layout) for token in head)
        self.is_of_lines = any(token.is_a(Tag.NOUN, "entity") for token in head) and not names_cells
        is_a_noun = (
            not head
            and previous.word == "the"
            and not self.named_before
            and (clause.piece.has_value or clause.layout.confusion)
        )
        is_of_values = names_cells or any(t.is_a(Tag.NOUN, "value") or t.tag is Tag.PART for t in head)
        self.is_of_cells = (is_a_noun or is_of_values) and not self.is_of_lines
        self.is_of_everything = any(token.word not in ("overall", "single") for token in clause.all(Tag.WHOLE))

        # "A peaks", "its best", "A is most often taken for": the contest is within A.
        is_habit = clause.layout.confusion and word.word in ("most often", "most frequently", "most commonly")
        is_habit &= len(clause.mentions) > 1 or bool(mentions_in(self.after))
        is_possessed = (previous.word == POSSESSIVE and previous.tag is Tag.MARK) or previous.is_a(Tag.PRONOUN, "its")
        self.is_owned = "own" in word.sense or is_possessed or (is_habit and previous.word != "the")

        # "A does best on T" may compare A with other rows, or T with other columns.
        is_bare = previous.word != "the" or not verb.is_a(Tag.VERB, "be")
        is_an_adjective = "perhaps" in word.sense and previous.word != "the" and len(head) == 1  # "is most alert on T"
        is_at_a_label = previous.word == "the" and at(self.after, 0).tag is Tag.LABEL  # "has the best *recall*"
        has_a_noun = (bool(head) and not is_an_adjective) or is_at_a_label
        self.is_adverb = not has_a_noun and is_bare and word.tag is Tag.MOST and not word.word.startswith(_OF_A_WINNER)

    def role(self, token: Token, axis: Axis) -> Role:
        if self.head_axis is not None and not token.mention.is_two_way:
            return Role.SUBJECT if axis is self.head_axis else Role.POOL
        role = self._role_before(token.mention, axis) if token in self.before else self._role_after(token, axis)
        is_open = role in (Role.EITHER, Role.LIKELY_SUBJECT)
        return Role.SUBJECT if is_open and self.is_of_everything and not self.is_owned else role

    def inherited_role(self, mention: Mention, axis: Axis, has_a_subject: bool) -> Role:
        if self.head_axis is not None and not mention.is_two_way:
            return Role.SUBJECT if axis is self.head_axis else Role.POOL
        if self.is_owned or mention in self.clause.context.recent:
            return Role.POOL
        has_a_subject |= axis is Axis.PANEL and bool(self.named_before)
        return Role.POOL if has_a_subject and mention not in self.clause.referents else Role.EITHER

    def _role_before(self, mention: Mention, axis: Axis) -> Role:
        if mention not in self.named_before:
            return Role.POOL
        if self.is_owned:
            return Role.POOL if mention is self.named_before[0] or mention.cue == POSSESSIVE else Role.EITHER
        is_a_topic = mention is self.before[0].mention and at(self.before, 1).word in (DASH, "—")  # "T - A leads"
        if is_a_topic or mention.cue == POSSESSIVE or (axis is Axis.PANEL and mention.cue):
            return Role.EITHER
        if self.is_adverb and (mentions_in(self.after) or len(self.named_before) > 1):
            return Role.EITHER
        subject = takewhile(lambda token: token.tag not in (Tag.VERB, Tag.NUMBER), self.before)
        is_an_object = mention.cue and mention not in mentions_in(list(subject))
        is_an_end = self.is_of_cells and mention.is_two_way and mention.side
        return Role.EITHER if is_an_object and not is_an_end else Role.SUBJECT

    def _role_after(self, token: Token, axis: Axis) -> Role:
        mention, place = token.mention, self.after.index(token)
        link = next((index for index, word in enumerate(self.after) if _is_a_link(word)), len(self.after))
        several = len(mentions_in(self.after)) > 1
        if self.is_owned:
            has_an_owner = self.named_before or self.clause.has(Tag.PRONOUN) or self.clause.context.given
            if several and not has_an_owner and not (mention.is_list or axis is Axis.PANEL):
                return Role.SUBJECT  # throughput peaks at 4k with batch 4
            is_clear = has_an_owner and not (several or mention.is_list or axis is Axis.PANEL)
            return Role.SUBJECT if is_clear else Role.EITHER
        if self.named_before or self.clause.referents:  # "A has the best score on T"
            return Role.EITHER if self.is_adverb or token.sense == "end" or link < place else Role.POOL
        if place < link:  # "The best on T is A"
            return Role.POOL if mentions_in(self.after[link:]) else Role.EITHER
        if mention.is_two_way and (token.sense == "end" or self.is_of_cells):
            return Role.SUBJECT
        if not mentions_in(self.after[link:place]):
            return Role.EITHER if mention.is_two_way and several else Role.SUBJECT
        if not mention.cue or (self.is_of_cells and axis is not Axis.PANEL):
            return Role.SUBJECT
        return Role.EITHER if self.is_of_lines or axis is Axis.PANEL else Role.LIKELY_SUBJECT

    def _is_fronted(self, mention: Mention) -> bool:
        """Whether it sets the scene before the subject is named: "On T, A is best"."""
        opener = next((token for token in self.before if token.tag is not Tag.FILLER), NOTHING)
        if opener.tag not in (Tag.PREPOSITION, Tag.BOUND, Tag.SIDE, Tag.MEASURE, Tag.VERB):
            return False
        place = next(index for index, token in enumerate(self.before) if token.mention is mention)
        earlier = self.before[:place]
        if any(token.word == "," for token in self.before[place : place + 4]):
            return not any(token.word == "," for token in earlier)
        is_first = not any(t.tag in (Tag.VERB, Tag.PRONOUN, Tag.NUMBER) for t in earlier)
        return is_first and mention.cue not in ("", POSSESSIVE) and all(m.cue for m in mentions_in(earlier))


def _head(after: Sequence[Token]) -> list[Token]:
    """The nouns after the superlative: "the best *source dataset* for T"."""
    phrase = takewhile(_is_nominal, after[:4])
    return [token for token in phrase if token.tag not in (Tag.FILLER, Tag.WHOLE, Tag.LABEL)]


def _is_nominal(token: Token) -> bool:
    is_a_preposition = token.word == "against" or (token.tag is Tag.SIDE and " " in token.word)
    return token.is_noun or token.word == "performing" or (token.tag in _IN_THE_HEAD and not is_a_preposition)


def _is_a_link(token: Token) -> bool:
    return (token.tag is Tag.VERB and token.word not in ("performing", "=")) or token.word == ":"
