"""A sentence to its statements, and to the context that it leaves for what follows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from figaudit.claims.algebra import Assertion, Axis, Span
from figaudit.claims.atoms import POSSESSIVE
from figaudit.claims.clauses import PREDICATES, Piece, completed, mentions_in, split_clauses
from figaudit.claims.context import Clause, Context
from figaudit.claims.excerpts import untied
from figaudit.claims.grammar import parse
from figaudit.claims.linking import Linker
from figaudit.claims.phrases import phrases_of
from figaudit.claims.rules.structure import title
from figaudit.claims.statement import NO_CLAIM, Edit, Statement, edited
from figaudit.claims.tokens import NOTHING, RIVAL, Mention, Token
from figaudit.claims.vocabulary import Tag
from figaudit.model import Form

LONGEST_LEAD = 10  # tokens before a colon that still make a title
LONGEST_TOPIC = 4  # tokens of a heading that may still confine what is under it to the diagonal, or keep it off
REMEMBERED = 5  # mentions kept from earlier clauses and sentences
MOST_TOKENS = 200  # in a sentence; more is not prose

_QUOTED = re.compile(r'["“`]([^"“”`\n]{1,150})["”`]')
_QUANTITY_ENDINGS = ("bility", "ness", "tion", "ance", "ence", "cy", "ment", "age")
_COLON = replace(NOTHING, word=":")
_OTHER_QUANTITIES = (Tag.CHANGE, Tag.VEIL, Tag.SYMMETRY, Tag.MORE, Tag.DRAWING)


class Sentences:
    """Parses the sentences of one text about one figure. `partial` is a figure that may lack some rows."""

    def __init__(self, linker: Linker, form: Form, partial: bool) -> None:
        self.linker, self.layout = linker, linker.layout
        self.form, self.partial = form, partial

    def under(self, context: Context, heading: Sequence[Token]) -> Context:
        """The context of whatever stands under a heading, a parent item or a lead-in."""
        is_plain = not any(token.tag in (Tag.UNKNOWN, Tag.VERB, *PREDICATES) for token in heading)
        mentions = [
            m for m in mentions_in(heading) if not any(len(k) == len(self.layout.keys[a]) for a, k in m.keys.items())
        ]
        rivals = [m for m in mentions if not m.is_two_way and any(_are_rivals(m, other) for other in mentions)]
        given = [
            replace(m, value=None, fronted=is_plain or Axis.PANEL in m.keys)
            for m in mentions
            if m not in rivals and (is_plain or not m.vague)
        ]
        odd = [t for t in heading if t.tag in _OTHER_QUANTITIES or t.is_a(Tag.MEASURE, "gap", "ratio", "spread")]
        doubt = f'it stands under "{odd[0].word}"' if odd else context.doubt
        foreign = next((token.word for token in heading if token.is_a(Tag.UNKNOWN, "name")), context.foreign)
        is_telling = any(t.tag in (Tag.MOST, Tag.PART, Tag.MEASURE, Tag.DRAWING) or "axis" in t.word for t in heading)
        inherited = tuple(token for token in context.topic if token.tag is Tag.MEASURE)
        if len(heading) > LONGEST_TOPIC:
            heading = [token for token in heading if token.tag is not Tag.PART]
        return Context(
            (*given, *context.given), topic=tuple(heading) if is_telling else inherited, doubt=doubt, foreign=foreign
        )

    def read(self, text: str, offset: int, context: Context) -> tuple[list[Statement], Context]:
        """One statement, or two where a guess about causes is tacked on to it."""
        span = Span(offset, offset + len(text))
        titles, unquoted = self._titles(text, span)
        tokens = phrases_of(unquoted, offset, self.linker)
        if len(tokens) > MOST_TOKENS:
            return [Statement(span, unchecked="It is too long to be followed.")], context
        pieces, inner = self._clauses(tokens, context)
        assertions, unchecked = list(titles), []
        guess, obscure = None, None
        for clause in self._in_turn(pieces, inner):
            own, left = parse(clause)
            if not own and assertions and guess is None and clause.piece.opener.tag is Tag.GUESS:
                guess = clause.piece.opener.span.start
            guess = None if own else guess
            assertions += [self._tempered(assertion, clause, text, obscure, len(pieces) == 1) for assertion in own]
            if left or (clause.strays and not own) or any(assertion.doubt for assertion in own):
                obscure = clause
            unchecked += left
        if unchecked and len(pieces) > 1:
            assertions = [
                a
                if a.kind in ("value", "structure")
                else replace(a, doubt=a.doubt or "other words of the sentence were not understood")
                for a in assertions
            ]
        claimed = Span(offset, offset + len(text[: guess - offset].rstrip(" ,;—-"))) if guess else span
        missed = [
            text[t.span.start - offset : t.span.end - offset] for t in unchecked if offset <= t.span.start < claimed.end
        ]
        why = f'"{missed[0]}" could not be checked.' if missed else None if assertions else NO_CLAIM

        def reread(edits: Sequence[Edit]) -> Statement:
            shifted = [Edit(Span(start - offset, end - offset), new) for (start, end), new in edits]
            return self.read(edited(text, Span(0, len(text)), shifted), offset, context)[0][0]

        if len(pieces) == 1:
            assertions = [replace(assertion, span=claimed) for assertion in assertions]
        statement = Statement(claimed, tuple(assertions), why, any(not m.vague for m in mentions_in(tokens)), reread)
        return [statement, *([Statement(Span(guess, span.end), unchecked=NO_CLAIM)] if guess else [])], _after(
            inner if text.startswith(("*", "_")) or context.place is not None else context, pieces
        )

    def _titles(self, text: str, span: Span) -> tuple[list[Assertion], str]:
        """Quoted titles, and the text without them, so that their words and numbers are not taken for claims."""
        assertions, start = [], 0
        for quoted in _QUOTED.finditer(text):
            words = self.linker.link(text[max(start, quoted.start() - 80) : quoted.start()])
            start = quoted.end()
            if said := title(self.layout, quoted[1].strip(" ,."), words):
                doubt = said.doubt or ("a paper may word it differently" if self.form is Form.EXCERPT else None)
                assertions.append(Assertion(said.kind, span, tuple(said.readings), doubt))
                is_panel = len(self.layout.panels) > 1 and quoted[1] in self.layout.titles(Axis.PANEL)
                if not is_panel and len(quoted[1].split()) > 1:
                    text = text[: quoted.start()] + " " * len(quoted[0]) + text[quoted.end() :]
        return assertions, text

    def _clauses(self, tokens: list[Token], context: Context) -> tuple[list[Piece], Context]:
        """A lead-in before a colon is a heading. Bare labels and numbers under a heading complete its phrase."""
        colon = next((i for i, token in enumerate(tokens[: LONGEST_LEAD + 1]) if token.word == ":"), None)
        lead = Piece(NOTHING, tokens[:colon] if colon else [])
        inner, body, entries = context, tokens, context.entries
        if colon is not None and not lead.has_value and _is_a_title(lead) and tokens[colon + 1 :]:
            body = tokens[colon + 1 :]
            inner = replace(
                self.under(context, lead.tokens), recent=context.recent, subject=context.subject, place=context.place
            )
            first = next(iter(split_clauses(body)), lead)
            is_fragment = not first.mentions and not first.has(Tag.VERB) and not lead.has(*PREDICATES)
            if first.is_elliptical or is_fragment or (_ranks_its_items(lead.tokens) and _is_entry(first)):
                body = tokens if not lead.has(*PREDICATES) or _ranks_its_items(lead.tokens) else body
        pieces = split_clauses(body)
        if entries and pieces and _ranks_its_items(context.topic) and pieces[0].is_elliptical and pieces[0].mentions:
            heading = [token for token in context.topic if token.tag is not Tag.LABEL and token.word != ":"]
            pieces[0].tokens = [*heading, _COLON, *pieces[0].tokens]
            pieces[0].places = (context.place, context.place) if context.place else (1, entries)
        return completed(pieces), inner

    def _in_turn(self, pieces: list[Piece], context: Context) -> Iterator[Clause]:
        doubt = context.doubt
        for piece in pieces:
            clause = Clause(piece, context if not piece.is_completed else replace(context, doubt=doubt), self.layout)
            yield clause
            hides = [
                t
                for t in piece.tokens
                if t.is_a(Tag.VEIL, "")
                or (t.tag in (Tag.CHANGE, Tag.MORE, Tag.BEATS) and piece.has(Tag.NUMBER))
                or t.is_a(Tag.GUESS, "modal")
                or t.tag is Tag.DRAWING
            ]
            hides += [t for t in piece.tokens if t.tag in (Tag.MEASURE, Tag.NOT) and not t.sense.endswith("?")]
            context = replace(
                context,
                carried=_latest(
                    [
                        *mentions_in(piece.excepted),
                        *reversed(_scene(piece)),
                        *clause.referents,
                        *context.carried,
                        *_rival(piece),
                    ]
                ),
                subject=_subject(piece) or context.subject,
                topic=tuple(token for token in piece.tokens if token.tag is Tag.PART) or context.topic,
                doubt=f'it follows "{hides[0].word}"' if hides else context.doubt,
            )

    def _tempered(
        self, assertion: Assertion, clause: Clause, sentence: str, obscure: Clause | None, is_alone: bool
    ) -> Assertion:
        """`obscure` is an earlier clause of the sentence that was not fully understood."""
        doubt = assertion.doubt
        if obscure and _leans_on(clause, obscure, assertion):
            doubt = doubt or "it goes on from words that were not understood"
        if self.partial and (assertion.kind == "structure" or clause.context.foreign or clause.strays):
            doubt = doubt or "the text's own table may not hold all that it speaks of"
        if self.form is Form.EXCERPT:
            doubt = doubt or untied(assertion, clause, sentence)
        is_named = (
            assertion.kind == "value"
            and clause.names_a_cell
            and len(clause.all(Tag.NUMBER)) < 2
            and not clause.piece.places
        )
        return replace(
            assertion,
            doubt=doubt,
            plain=(is_alone or is_named) and not clause.strays and (is_named or not clause.piece.has(Tag.UNKNOWN)),
        )


def _leans_on(clause: Clause, earlier: Clause, assertion: Assertion) -> bool:
    is_complete = clause.names_a_cell
    if assertion.kind == "structure" or (is_complete and assertion.kind == "value" and not clause.piece.is_elliptical):
        return False
    return not (is_complete and assertion.kind == "value" and earlier.piece.has(Tag.MOST))


def _are_rivals(one: Mention, other: Mention) -> bool:
    return any(axis in other.keys and not keys & other.keys[axis] for axis, keys in one.keys.items())


def _is_a_title(lead: Piece) -> bool:
    """Whether the words before a colon only name a topic, and are no statement of their own."""
    if lead.has(Tag.MOST):
        most = next(i for i, token in enumerate(lead.tokens) if token.tag is Tag.MOST)
        return (
            not lead.has(Tag.BEATS)
            and not mentions_in(lead.tokens[:most])
            and not any(t.is_a(Tag.VERB, "be") for t in lead.tokens)
        )
    return not lead.has(Tag.VERB, Tag.BEATS, Tag.COUNT) or len(lead.tokens) <= 2


def _ranks_its_items(heading: Sequence[Token]) -> bool:
    """Whether a heading is a plain superlative, such as "Lowest values", with no principle of its own."""
    is_counted = any(token.tag is Tag.COUNT for token in heading)
    is_a_quantity = any(token.tag is Tag.UNKNOWN and token.word.endswith(_QUANTITY_ENDINGS) for token in heading[1:2])
    words = [token for token in heading if token.word != ":"][: -1 if is_counted or is_a_quantity else None]
    is_qualified = any(
        t.tag in (Tag.UNKNOWN, Tag.QUANTIFIER, Tag.AND, Tag.THAN) or t.word in ("per", "by") for t in words
    )
    return sum(token.tag is Tag.MOST for token in heading) == 1 and not is_qualified


def _is_entry(piece: Piece) -> bool:
    return piece.has_value and not piece.has(Tag.QUANTIFIER, Tag.MEASURE, Tag.NOT, *PREDICATES)


def _scene(piece: Piece) -> list[Mention]:
    """The clause's mentions, with those marked that open it: "In panel A, ..."."""
    mentions = piece.mentions
    opens = piece.tokens[0].tag in (Tag.PREPOSITION, Tag.BOUND, Tag.SIDE)
    first_subject = next((i for i, token in enumerate(piece.tokens) if token.word == "," or token.tag is Tag.VERB), 0)
    fronted = mentions_in(piece.tokens[:first_subject]) if opens else []
    rivals = [rival.span for rival in _rival(piece)]
    return [replace(mention, fronted=mention in fronted) for mention in mentions if mention.span not in rivals]


def _rival(piece: Piece) -> list[Mention]:
    """What the subject was compared with. The next clause goes on about the subject, and not about this."""
    pivot = next(
        (i for i, token in enumerate(piece.tokens) if token.tag in (Tag.THAN, Tag.BEATS, Tag.BOUND)), len(piece.tokens)
    )
    return [
        replace(mention, cue=RIVAL)
        for mention in mentions_in(piece.tokens[pivot : pivot + 4])[:1]
        if not mention.is_two_way
    ]


def _subject(piece: Piece) -> Mention | None:
    """What a later "it" would stand for: the first label that no preposition or comparison governs."""
    for token in piece.tokens:
        if token.tag in (Tag.BEATS, Tag.THAN) or token.is_a(Tag.PRONOUN, "it", "its"):
            return None
        if token.tag is Tag.LABEL and token.mention.cue in ("", POSSESSIVE):
            return replace(token.mention, value=None)
    return None


def _latest(mentions: Sequence[Mention]) -> tuple[Mention, ...]:
    return tuple({mention.span: mention for mention in mentions}.values())[:REMEMBERED]


def _after(context: Context, pieces: list[Piece]) -> Context:
    said = [mention for piece in pieces for mention in reversed([*_rival(piece), *_scene(piece)])]
    subject = next((_subject(piece) for piece in pieces if piece.has(Tag.LABEL, Tag.PRONOUN)), None)
    panels = [mention for mention in context.recent if Axis.PANEL in mention.keys][:1]
    recent = _latest([*said[: REMEMBERED - 1], *panels] if said else context.recent)
    is_new = bool(pieces) and pieces[0].tokens[0].tag is Tag.UNKNOWN and not pieces[0].has(Tag.PRONOUN)
    return replace(context, recent=recent, subject=subject or (None if is_new else context.subject), entries=0)
