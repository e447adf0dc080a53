"""A clause in its context: which cells it may be speaking of, and what speaks against being sure."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, takewhile
from typing import NamedTuple

from figaudit.claims.algebra import Axis, Reading, Span
from figaudit.claims.atoms import POSSESSIVE
from figaudit.claims.clauses import Piece, mentions_in
from figaudit.claims.layout import Layout
from figaudit.claims.naming import axis_of
from figaudit.claims.scopes import ANY_PART, DIAGONAL, OFF, Scope, scopes_of, varying, with_variants
from figaudit.claims.tokens import NOTHING, SOURCE, TARGET, Mention, Token, at
from figaudit.claims.vocabulary import Tag
from figaudit.model import Address

_PARTS = {"correct": DIAGONAL, "wrong": OFF}
_NOUN_PHRASE = (Tag.UNKNOWN, Tag.NOUN, Tag.AXIS, Tag.FILLER, Tag.LABEL, Tag.ARTICLE, Tag.MEASURE, Tag.PART, Tag.SIDE)
_TAKE_A_HEAD = (Tag.QUANTIFIER, Tag.MOST, Tag.COUNT, Tag.OTHERS, Tag.ONLY, Tag.SIGN, Tag.MORE, Tag.PRONOUN)


@dataclass(frozen=True, slots=True)
class Context:
    """What the text before has set up. Mentions are nearest first.

    `given` comes from headings and parent items, `carried` from earlier clauses of the sentence, and `recent` from
    earlier sentences. `topic` is the wording of the nearest heading, `entries` the number of items under it, and
    `place` this item's number: 0 for a bullet, and None outside a list.
    """

    given: tuple[Mention, ...] = ()
    carried: tuple[Mention, ...] = ()
    recent: tuple[Mention, ...] = ()
    subject: Mention | None = None
    topic: tuple[Token, ...] = ()
    entries: int = 0
    place: int | None = None
    doubt: str | None = None
    foreign: str | None = None  # a name in a heading that is none of the figure's


class Said(NamedTuple):
    """What a rule made of a clause, and the tokens that this explains. `exact` is a number for one named cell."""

    kind: str
    readings: list[Reading]
    used: Sequence[Token]
    doubt: str | None = None
    exact: bool = False


@dataclass(frozen=True)
class Clause:
    piece: Piece
    context: Context
    layout: Layout

    @property
    def tokens(self) -> list[Token]:
        return self.piece.tokens

    @property
    def span(self) -> Span:
        return self.piece.span

    def all(self, tag: Tag, *senses: str) -> list[Token]:
        return [token for token in self.tokens if token.is_a(tag, *senses)]

    def first(self, tag: Tag, *senses: str) -> Token | None:
        return next(iter(self.all(tag, *senses)), None)

    def beside(self, token: Token, offset: int) -> Token:
        return at(self.tokens, self.tokens.index(token) + offset)

    def leading(self, token: Token) -> Token:
        """The word before a token, fillers aside: the "by" of "by only 5"."""
        return next((word for word in reversed(self.before(token)) if word.tag is not Tag.FILLER), NOTHING)

    def before(self, token: Token) -> list[Token]:
        return self.tokens[: self.tokens.index(token)]

    def after(self, token: Token) -> list[Token]:
        return self.tokens[self.tokens.index(token) + 1 :]

    @cached_property
    def referents(self) -> list[Mention]:
        """What the clause's pronouns stand for."""
        context = self.context
        earlier = [*context.carried, *context.recent]
        if pair := self.first(Tag.PRONOUN, "former", "latter"):
            two = sorted((member for mention in earlier for member in mention.each), key=lambda member: member.span)
            two = next((list(m.members) for m in earlier if len(m.each) == 2), two[-2:])
            return two[:1] if pair.sense == "former" else two[-1:]
        if self.first(Tag.PRONOUN, "reverse") and not any(mention.is_two_way for mention in self.piece.mentions):
            ends = sorted(
                [mention for mention in earlier if mention.is_two_way][:2], key=lambda end: end.side == TARGET
            )
            return [replace(end, side=side) for end, side in zip(ends, (TARGET, SOURCE), strict=False)]
        pronoun = self.first(Tag.PRONOUN, "it", "its")
        if (
            not pronoun
            or not context.subject
            or any(m.cue in ("", POSSESSIVE) for m in mentions_in(self.before(pronoun)))
        ):
            return []
        is_headed = any(mention.keys.keys() & context.subject.keys.keys() for mention in context.given)
        return [] if is_headed and not context.carried else [replace(context.subject, cue="")]

    @property
    def around(self) -> list[Mention]:
        """The clause's own mentions, and those that it inherits."""
        return [*self.piece.mentions, *self._inherited(())]

    @cached_property
    def objects(self) -> list[Mention]:
        """What "it" may stand for in "A is closest to it": anything named lately."""
        pronoun = self.first(Tag.PRONOUN, "it")
        is_object = pronoun and self.beside(pronoun, -1).tag in (Tag.PREPOSITION, Tag.THAN, Tag.BEATS, Tag.VERB)
        is_object = is_object and not self.referents and self.piece.mentions
        return [*self.context.carried, *self.context.recent] if is_object else []

    def scopes(
        self, tokens: Sequence[Token] | None = None, shared: Sequence[Mention] = (), part: str = ""
    ) -> list[Scope]:
        """The readings of a claim about many cells, made by these tokens; `shared` is from the rest of the clause."""
        tokens = self.tokens if tokens is None else tokens
        context, inherited = self.context, self._inherited(shared)
        firm = [m for m in inherited if m.fronted or m in shared or m in self.referents]
        settings = [([mention, *inherited], False) for mention in self.objects] or [(inherited, False)]
        is_whole, is_bare = self.first(Tag.WHOLE) is not None, not mentions_in(tokens)
        if not self.objects:
            subject_only = [m for m in inherited if m not in context.carried or m.fronted or not m.cue]
            headings_only = [m for m in inherited if m in firm or m in context.given]
            settings += [
                (subject_only, self.piece.is_elliptical),
                (headings_only, self.piece.is_elliptical or is_bare),
                (firm, True),
            ]
        if self.first(Tag.PRONOUN, "it", "its") and self.referents:
            settings += [
                ([*shared, m, *context.given], True)
                for m in context.recent
                if m.keys.keys() == self.referents[0].keys.keys()
            ]
        if is_whole:
            panels = [mention for mention in inherited if Axis.PANEL in mention.keys]
            settings += [([*shared, *self.referents, *panels], False), ([*shared, *self.referents], False)]
        scopes = self._resolved(tokens, settings, part)
        # An earlier sentence may have set the scene, unless this one says that it means everything.
        open_axes = len(varying(self.layout, scopes[0].cells)) if scopes else 0
        is_general = is_whole or self.piece.has(Tag.COUNT) or (self.piece.has(Tag.QUANTIFIER) and open_axes < 2)
        is_general |= self.layout.confusion and self.piece.has(Tag.MEASURE)
        is_general |= self.piece.has(Tag.CHANGE) and self.piece.has(Tag.QUANTIFIER)
        scene = [m for m in context.recent if Axis.PANEL in m.keys or (not is_general and (m.cue or not self.referents))]
        if scene and open_axes + self.piece.has(Tag.MOST):
            is_pointed = self.first(Tag.PRONOUN, "there") is not None
            settings += [([*inherited, m], not (is_pointed or m.cue or Axis.PANEL in m.keys)) for m in scene]
            scopes = self._resolved(tokens, [*settings, ([*inherited, *scene], not is_pointed)], part)
        if (
            not part
            and self.part_in(tokens)
            and not self.piece.is_elliptical
            and self.tokens[-1].tag is not Tag.MOST
            and not self.piece.has(Tag.PART, Tag.OTHERS)
        ):
            scopes += self._resolved(tokens, settings, ANY_PART)  # the heading's part may not reach this far
        if self.piece.has(Tag.OTHERS):
            scopes += [replace(scope, excluded=named) for scope in scopes[:2] for named in self._lately_named()]
        return [variant for scope in scopes for variant in with_variants(scope)]

    def _lately_named(self) -> Iterator[frozenset[Address]]:
        """What "the others" may leave out: a line that was just named, or the cell where two such lines meet."""
        earlier = list(self.context.carried or self.context.recent or self.context.given)
        for mentions in [earlier[:2], *([mention] for mention in earlier)] if earlier else ():
            cells = {cell for scope in scopes_of(self.layout, mentions, ()) for cell in scope.places}
            yield frozenset(cells | {Address(p, c, r) for p, r, c in cells if self.layout.symmetric})

    def value_scopes(self, tokens: Sequence[Token], shared: Sequence[Mention], part: str = "") -> list[Scope]:
        """The readings of a number's cell. Earlier clauses hold firmly, unless a word may be an unknown name."""
        inherited = self._inherited(shared)
        settings = [([*shared, mention, *inherited], False) for mention in self.objects] or [(inherited, False)]
        own = [axis for mention in mentions_in(tokens) for axis in mention.keys]
        scene = [m for m in self.context.recent if m.fronted and Axis.PANEL in m.keys][:1]
        if scene and Axis.PANEL not in own and not self.objects:  # "In panel A, ... . B scores 5."
            settings = [([*inherited, *scene], False), (inherited, True)]
        if (
            not any(axis in mention.keys for mention in self.context.carried for axis in own)
            and not self.piece.is_elliptical
        ):
            # A clause that is not parallel to the one before keeps its subject and its scene, but maybe no more.
            settings.append(([m for m in inherited if m not in self.context.carried or m.fronted or not m.cue], False))
        if self.first(Tag.WHOLE) or any(
            token.sense == "name" or self.beside(token, 1).tag is not Tag.LABEL for token in self.strays
        ):
            settings.append((list(shared), not self.first(Tag.WHOLE)))
        if self.referents:
            settings += [
                ([*shared, mention, *self.context.given], True) for mention in self.context.recent if not mention.cue
            ]
        return self._resolved(tokens, settings, part)

    def part_in(self, tokens: Sequence[Token]) -> str:
        """The part of a square matrix that these tokens speak of; bare labels and numbers take their heading's."""
        is_headed = (
            (self.piece.is_elliptical and not self.context.carried)
            or bool(self.piece.places)
            or not self.piece.has(Tag.LABEL, Tag.OTHERS, Tag.WHOLE)
        )
        is_headed |= bool(self.context.carried) and self.tokens[-1].tag is Tag.MOST  # "... and B has the fewest"
        is_pair = sum(mention.is_two_way for mention in mentions_in(tokens)) > 1
        for source in (tokens, self.context.topic if is_headed and not is_pair else ()):
            if parts := {_PARTS.get(token.sense, token.sense) for token in source if token.tag is Tag.PART}:
                return parts.pop() if len(parts) == 1 else ""
        return OFF if self.layout.square and any(token.tag is Tag.OTHERS for token in tokens) else ""

    @cached_property
    def strays(self) -> list[Token]:
        """Unknown words that stand where a name for some of the cells could: "the best *open* model", "on *maths*"."""
        strays: list[Token] = []
        runs = [list(run) for _, run in groupby(self.tokens, key=lambda token: token.tag in _NOUN_PHRASE)]
        for index, run in enumerate(runs):
            governors = runs[index - 1] if index else []
            governor = at(governors, len(governors) - 1)
            if governor.word == "of":
                governor = at(governors, len(governors) - 2)
            unknown = [token for token in run if token.tag is Tag.UNKNOWN]
            is_head = len(unknown) == 1 and not any(
                t.is_noun and t.sense != "value" for t in run[run.index(unknown[0]) + 1 :][:2]
            )
            is_harmless = governor.tag is Tag.NUMBER or (
                is_head and (governor.tag in _TAKE_A_HEAD or governor.word == POSSESSIVE)
            )
            for token in unknown:
                before, after = self.beside(token, -1), self.beside(token, 1)
                is_verb = (
                    before.tag in (Tag.LABEL, Tag.PRONOUN)
                    and not before.mention.cue
                    and token.word.endswith(("s", "ed"))
                )
                is_noun_or_verb = is_verb or (
                    before.tag in (Tag.LABEL, Tag.AXIS) and not after.is_noun and after.tag is not Tag.LABEL
                )
                is_gerund = token.word.endswith("ing") and after.word == "from"
                strays += [token] * (token.sense == "name" or not (is_harmless or is_noun_or_verb or is_gerund))
        return [
            *strays,
            *(token for token in self.tokens if token.word in ("among", "amongst") and self._is_subset(token)),
        ]

    def _is_subset(self, among: Token) -> bool:
        """Whether "among ..." may leave out some of the rows or columns without naming them."""
        phrase = list(takewhile(lambda token: token.word != "," and token.tag is not Tag.VERB, self.after(among)[:4]))
        sizes = [len(keys) for keys in self.layout.keys]
        is_fewer = any(token.tag is Tag.COUNT and token.numbers[0].value not in sizes for token in phrase)
        return is_fewer or not any(
            t.tag in (Tag.LABEL, Tag.AXIS, Tag.QUANTIFIER, Tag.PART) or t.sense == "entity" for t in phrase
        )

    def _inherited(self, shared: Sequence[Mention]) -> list[Mention]:
        # In "A is first and B is next", B takes the place of A rather than pairing with it.
        roles = {mention.cue for mention in self.piece.mentions if mention.is_two_way}
        carried = [
            m
            for m in self.context.carried
            if not (m.is_two_way and m.cue in roles and not m.side) or (self.piece.is_elliptical and not m.cue)
        ]
        # "On every task" overrides a heading's one task.
        general = {axis_of(self.beside(token, 1)) for token in self.all(Tag.QUANTIFIER, "all")} - {None}
        around = [
            m
            for m in (*carried, *self.context.given)
            if not any(len(m.keys.get(axis, ())) == 1 for axis in general if axis is not None) or m.is_two_way
        ]
        return [*self.referents, *shared, *around]

    def _resolved(self, tokens: Sequence[Token], settings: list[tuple[list[Mention], bool]], part: str) -> list[Scope]:
        own, part = mentions_in(tokens), part or self.part_in(tokens)
        sure = [m for m in own if not m.vague]
        if len(sure) < len(own) and not scopes_of(self.layout, own, (), part):
            own = sure
        attempts = [(own, inherited, remote) for inherited, remote in settings]
        attempts.append((sure, [m for m in settings[0][0] if not m.vague], True))
        found: dict[object, Scope] = {}
        for named, inherited, remote in attempts:
            for scope in scopes_of(self.layout, named, inherited, part):
                identity = frozenset((mention.span, axis) for mention, axis in scope.placed)
                if identity not in found or (found[identity].remote and not (remote or scope.remote)):
                    found[identity] = replace(scope, remote=scope.remote or remote, excluded=self._excluded)
        return list(found.values())

    @cached_property
    def _excluded(self) -> frozenset[Address]:
        return frozenset(self._excepted_cells())

    def _excepted_cells(self) -> Iterator[Address]:
        mentions = mentions_in(self.piece.excepted)
        part = DIAGONAL if any(token.is_a(Tag.PART, DIAGONAL) for token in self.piece.excepted) else ""
        if not mentions and not part:
            return
        for named in [mentions] if scopes_of(self.layout, mentions, ()) else [[mention] for mention in mentions]:
            yield from (cell for scope in scopes_of(self.layout, named, (), part) for cell in scope.places)

    @property
    def excepts_unknown(self) -> bool:
        return bool(self.piece.excepted) and not self._excluded
