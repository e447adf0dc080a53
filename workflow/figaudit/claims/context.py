"""A clause in its context, and the cells that it may be speaking of."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from figaudit.claims import pronouns
from figaudit.claims.algebra import Axis, Reading, Span
from figaudit.claims.clauses import Piece, mentions_in
from figaudit.claims.layout import Layout
from figaudit.claims.scopes import ANY_PART, DIAGONAL, OFF, Scope, scopes_of, varying, with_variants
from figaudit.claims.strays import strays_in
from figaudit.claims.tokens import NOTHING, Mention, Token, Written, at
from figaudit.claims.vocabulary import Tag
from figaudit.model import Address

_PARTS = {"correct": DIAGONAL, "wrong": OFF}


@dataclass(frozen=True, slots=True)
class Context:
    """What the text before has set up. Mentions are nearest first."""

    given: tuple[Mention, ...] = ()  # by headings and parent items
    carried: tuple[Mention, ...] = ()  # from earlier clauses of the sentence
    recent: tuple[Mention, ...] = ()  # from the sentence before
    quoted: tuple[Written, ...] = ()  # the last numbers given, in this sentence or the one before
    subject: Mention | None = None  # what "it" would stand for
    former_subject: Mention | None = None  # the last one before it that was on another axis
    topic: tuple[Token, ...] = ()  # the words of the nearest heading
    entries: int = 0  # how many cells are listed under that heading
    place: int | None = None  # this item's number; 0 for a bullet, and None outside a list
    doubt: str | None = None  # why bare numbers here may not be the figure's
    foreign: str | None = None  # a name in a heading that is none of the figure's

    def about(self, subject: Mention | None) -> Context:
        is_another_sort = subject and self.subject and subject.keys.keys() != self.subject.keys.keys()
        return replace(self, subject=subject, former_subject=self.subject if is_another_sort else self.former_subject)


class Said(NamedTuple):
    """What a rule made of a clause, and the tokens that this explains.

    An `exact` claim is one that no narrowing of its cells could make true, such as a number that none of them has.
    """

    kind: str
    readings: list[Reading]
    used: Sequence[Token]
    doubt: str | None = None
    exact: bool = False


class _Setting(NamedTuple):
    """The mentions that a clause may inherit, nearest first, and whether that is far-fetched."""

    mentions: Sequence[Mention]
    remote: bool = False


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

    @property
    def mentions(self) -> list[Mention]:
        return self.piece.mentions

    def has(self, *tags: Tag) -> bool:
        return self.piece.has(*tags)

    def all(self, tag: Tag, *senses: str) -> list[Token]:
        return [token for token in self.tokens if token.tag is tag and (not senses or token.sense in senses)]

    def first(self, tag: Tag, *senses: str) -> Token | None:
        return next(iter(self.all(tag, *senses)), None)

    def beside(self, token: Token, offset: int) -> Token:
        return at(self.tokens, self.tokens.index(token) + offset)

    def before(self, token: Token) -> list[Token]:
        return self.tokens[: self.tokens.index(token)]

    def after(self, token: Token) -> list[Token]:
        return self.tokens[self.tokens.index(token) + 1 :]

    def leading(self, token: Token) -> Token:
        """The word before a token, fillers aside: the "by" of "by only 5"."""
        return next((word for word in reversed(self.before(token)) if word.tag is not Tag.FILLER), NOTHING)

    def with_tokens(self, tokens: list[Token]) -> Clause:
        return replace(self, piece=replace(self.piece, tokens=tokens))

    @cached_property
    def strays(self) -> list[Token]:
        return strays_in(self.tokens, self.layout)

    @property
    def names_a_cell(self) -> bool:
        """Whether it has a label of its own for each axis of the grid that needs one."""
        return len(self.mentions) >= self.layout.labels_needed

    @cached_property
    def referents(self) -> list[Mention]:
        return pronouns.referents(self)

    @cached_property
    def objects(self) -> list[Mention]:
        return pronouns.objects(self)

    @cached_property
    def inherited(self) -> list[Mention]:
        """The mentions of earlier clauses and of headings that still hold."""
        if not self.mentions and self.tokens[0].word in ("rows", "columns"):  # "Rows add up to 1": the whole of each
            return [mention for mention in (*self.context.carried, *self.context.given) if Axis.PANEL in mention.keys]
        roles = {mention.cue for mention in self.mentions if mention.is_two_way}
        is_of_a_class = self.layout.confusion and self.has(Tag.MEASURE)
        on_diagonal = self.part_in(self.tokens) == DIAGONAL

        def is_replaced(mention: Mention) -> bool:
            """In "A is first and B is next", B takes the place of A rather than pairing with it."""
            was_paired = sum(earlier.is_two_way for earlier in self.context.carried) > 1
            is_a_partner = mention.side or (
                self.piece.is_elliptical and not mention.cue and was_paired and not on_diagonal
            )
            return mention.is_two_way and bool(roles) and (is_of_a_class or (mention.cue in roles and not is_a_partner))

        carried = [mention for mention in self.context.carried if not is_replaced(mention)]
        return [mention for mention in (*carried, *self.context.given) if not self.overrides(mention)]

    def overrides(self, mention: Mention) -> bool:
        """ "On every task" overrides the one task that was spoken of before."""
        words = self.all(Tag.QUANTIFIER, "all", "none")
        axes = (self.beside(word, 2 if self.beside(word, 1).tag is Tag.COUNT else 1).axis for word in words)
        return not mention.is_two_way and any(len(mention.keys.get(axis, ())) == 1 for axis in axes if axis is not None)

    def scopes(
        self, tokens: Sequence[Token] | None = None, shared: Sequence[Mention] = (), part: str = ""
    ) -> list[Scope]:
        """The readings of a claim about many cells, made by these tokens; `shared` is from the rest of the clause."""
        tokens = self.tokens if tokens is None else tokens
        settings = list(self._settings(shared, is_bare=not mentions_in(tokens)))
        scopes = self._resolved(tokens, settings, part)
        if scopes and (scenes := list(self._scenes(settings[0].mentions, scopes[0]))):
            scopes = self._resolved(tokens, settings + scenes, part)
        is_headed = not part and not self.has(Tag.PART, Tag.OTHERS) and self.part_in(tokens)
        if is_headed and not self._leans_on_the_topic:
            scopes += self._resolved(tokens, settings, ANY_PART)
        if self.has(Tag.OTHERS):
            scopes += [replace(scope, excluded=named) for scope in scopes[:2] for named in self._lately_named()]
        return [variant for scope in scopes for variant in with_variants(scope)]

    def _settings(self, shared: Sequence[Mention], is_bare: bool) -> Iterator[_Setting]:
        """All of the context, and then less and less of it."""
        context, own = self.context, [*self.referents, *shared]
        if self.objects:
            yield from (_Setting([mention, *own, *self.inherited]) for mention in self.objects)
            return
        firm = [mention for mention in self.inherited if mention.fronted]
        yield _Setting([*own, *self.inherited])
        yield _Setting([*own, *self._subject_and_scene], remote=self.piece.is_elliptical)
        headings = [mention for mention in self.inherited if mention in firm or mention in context.given]
        yield _Setting([*own, *headings], remote=self.piece.is_elliptical or is_bare)
        yield _Setting([*own, *firm], remote=True)
        if self.has(Tag.WHOLE):
            yield _Setting([*own, *(mention for mention in self.inherited if Axis.PANEL in mention.keys)])
            yield _Setting(own)
        if self.referents:  # "it" may be anything else of its sort that was just named
            rivals = (m for m in (*context.carried, *context.recent) if m.keys.keys() == self.referents[0].keys.keys())
            yield from (_Setting([*shared, rival, *context.given], remote=True) for rival in rivals)

    def _scenes(self, mentions: Sequence[Mention], plain: Scope) -> Iterator[_Setting]:
        """The sentence before may have set the scene, unless this one says that it means everything."""
        open_axes = len(varying(self.layout, plain.cells))
        is_general = self.has(Tag.WHOLE, Tag.COUNT) or (self.layout.confusion and self.has(Tag.MEASURE))
        if self.has(Tag.QUANTIFIER):
            is_general |= open_axes < 2 or self.has(Tag.CHANGE, Tag.PART) or self.first(Tag.AXIS, "cell") is not None

        is_general &= not self.first(Tag.PRONOUN, "there")

        def may_be_the_subject(mention: Mention) -> bool:
            return not self.referents and (mention.is_two_way or self.has(Tag.PRONOUN) or not self.has(Tag.MOST))

        scene = [
            mention
            for mention in self.context.recent
            if Axis.PANEL in mention.keys or (not is_general and (mention.cue or may_be_the_subject(mention)))
            if not self.overrides(mention)
        ]
        if scene and (open_axes or self.has(Tag.MOST)):
            is_pointed_at = self.first(Tag.PRONOUN, "there") is not None
            is_sweeping = self.first(Tag.QUANTIFIER, "all") is not None and not self.mentions
            for mention in scene:
                is_passing = is_sweeping or mention.is_two_way
                holds_on = Axis.PANEL in mention.keys or (mention.fronted if is_passing else mention.cue)
                yield _Setting([*mentions, mention], not (is_pointed_at or holds_on))
            yield _Setting([*mentions, *scene], remote=not is_pointed_at)

    def _lately_named(self) -> Iterator[frozenset[Address]]:
        """What "the others" may leave out: a line that was just named, or the cell where two such lines meet."""
        earlier = list(self.context.carried or self.context.recent or self.context.given)
        for mentions in [earlier[:2], *([mention] for mention in earlier)] if earlier else ():
            cells = {cell for scope in scopes_of(self.layout, mentions, ()) for cell in scope.places}
            yield frozenset(cells | {Address(p, c, r) for p, r, c in cells if self.layout.symmetric})

    def value_scopes(self, tokens: Sequence[Token], shared: Sequence[Mention], part: str = "") -> list[Scope]:
        """The readings of a number's cell."""
        context, own = self.context, [*self.referents, *shared]
        named = {axis for mention in mentions_in(tokens) for axis in mention.keys}
        whole = [*own, *self.inherited]
        settings = [_Setting([*shared, mention, *whole]) for mention in self.objects] or [_Setting(whole)]
        scene = [mention for mention in context.recent if mention.fronted and Axis.PANEL in mention.keys]
        if scene and Axis.PANEL not in named and not self.objects:  # "In panel A, ... . B scores 5."
            settings = [_Setting([*whole, scene[0]]), _Setting(whole, remote=True)]
        is_parallel = any(named & mention.keys.keys() for mention in context.carried)
        if context.carried and not is_parallel and not self.piece.is_elliptical:
            settings.append(_Setting([*own, *self._subject_and_scene]))
        lately = [mention.span for mention in (*context.carried, *context.recent)]
        is_stale = any(referent.span not in lately for referent in self.referents)
        if is_stale or (context.carried and (not is_parallel or any(m.is_two_way for m in context.carried))):
            # What is taken from earlier words may be the wrong thing to take.
            settings.append(_Setting([*shared, *context.given], remote=True))
        if self.has(Tag.WHOLE) or any(self.beside(token, 1).tag is not Tag.LABEL for token in self.strays):
            settings.append(_Setting(shared, remote=not self.has(Tag.WHOLE)))
        return self._resolved(tokens, settings, part)

    @property
    def _subject_and_scene(self) -> list[Mention]:
        """What a new clause keeps of the one before, even if it is not parallel to it."""
        return [m for m in self.inherited if m not in self.context.carried or m.fronted or not m.cue]

    @property
    def leaves_out_its_noun(self) -> bool:
        """As in "A has the highest mean, and B the lowest"."""
        most = self.first(Tag.MOST)
        following = self.beside(most, 1) if most and self.context.carried else None
        return following is not None and (following.tag is Tag.MARK or following.word == "at")

    @property
    def _leans_on_the_topic(self) -> bool:
        """Whether it is only an entry under its heading, or ends like "... and B has the fewest"."""
        if self.context.carried:
            return self.leaves_out_its_noun or bool(self.piece.places)
        return self.piece.is_elliptical or bool(self.piece.places)

    def part_in(self, tokens: Sequence[Token]) -> str:
        """The part of a square matrix that these tokens speak of, or else their heading."""
        is_headed = self._leans_on_the_topic or not self.has(Tag.LABEL, Tag.OTHERS, Tag.WHOLE)
        is_a_pair = sum(mention.is_two_way for mention in mentions_in(tokens)) > 1
        for source in (tokens, self.context.topic if is_headed and not is_a_pair else ()):
            if parts := {_PARTS.get(token.sense, token.sense) for token in source if token.tag is Tag.PART}:
                return parts.pop() if len(parts) == 1 else ""
        return OFF if self.layout.square and any(token.tag is Tag.OTHERS for token in tokens) else ""

    def _resolved(self, tokens: Sequence[Token], settings: list[_Setting], part: str) -> list[Scope]:
        own, part = mentions_in(tokens), part or self.part_in(tokens)
        sure = [mention for mention in own if not mention.vague]
        if len(sure) < len(own) and not scopes_of(self.layout, own, (), part):
            own = sure
        without_the_vague = _Setting([mention for mention in settings[0].mentions if not mention.vague], remote=True)
        attempts = [*((own, setting) for setting in settings), (sure, without_the_vague)]
        tried: set[tuple[object, ...]] = set()
        found: dict[object, Scope] = {}
        for named, (inherited, remote) in attempts:
            if (len(named), False, *inherited) in tried or (len(named), remote, *inherited) in tried:
                continue
            tried.add((len(named), remote, *inherited))
            for scope in scopes_of(self.layout, named, inherited, part):
                identity = frozenset((mention.span, axis) for mention, axis in scope.placed)
                if identity not in found or (found[identity].remote and not (remote or scope.remote)):
                    is_as_it_is = not self.excluded and (scope.remote or not remote)
                    found[identity] = (
                        scope if is_as_it_is else replace(scope, remote=scope.remote or remote, excluded=self.excluded)
                    )
        return list(found.values())

    @cached_property
    def excluded(self) -> frozenset[Address]:
        """The cells that follow "except"."""
        mentions = mentions_in(self.piece.excepted)
        part = DIAGONAL if any(token.is_a(Tag.PART, DIAGONAL) for token in self.piece.excepted) else ""
        if not mentions and not part:
            return frozenset()
        scopes = scopes_of(self.layout, mentions, (), part)
        scopes = scopes or [scope for mention in mentions for scope in scopes_of(self.layout, [mention], (), part)]
        return frozenset(cell for scope in scopes for cell in scope.places)
