"""A sentence to its statements, and to the context that it leaves for what follows."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from figaudit.claims.algebra import Assertion, Axis, Span
from figaudit.claims.context import Clause, Context
from figaudit.claims.discourse import after_sentence, in_turn
from figaudit.claims.excerpts import untied
from figaudit.claims.grammar import parse
from figaudit.claims.headings import clauses_under
from figaudit.claims.linking import Linker
from figaudit.claims.phrases import phrases_of
from figaudit.claims.rules.structure import title
from figaudit.claims.statement import NO_CLAIM, Edit, Statement, edited
from figaudit.claims.tokens import Token
from figaudit.claims.vocabulary import Tag
from figaudit.model import Form

MOST_TOKENS = 200  # in a sentence; more is not prose
TITLE_CUE = 80  # characters before a quotation that may say what it is the title of

_QUOTED = re.compile(r'["“`]([^"“”`\n]{1,150})["”`]')


class _Parsed(NamedTuple):
    clause: Clause
    assertions: list[Assertion]
    unchecked: list[Token]

    @property
    def is_obscure(self) -> bool:
        is_unknown = bool(self.clause.strays) and not self.assertions
        return is_unknown or bool(self.unchecked) or any(assertion.doubt for assertion in self.assertions)


class Sentences:
    """Parses the sentences of one text about one figure. `partial` is a figure that may lack some rows."""

    def __init__(self, linker: Linker, form: Form, partial: bool) -> None:
        self.linker, self.layout = linker, linker.layout
        self.form, self.partial = form, partial

    def read(self, text: str, offset: int, context: Context) -> tuple[list[Statement], Context]:
        """One statement, or two where a guess about causes is tacked on to it."""
        whole = Span(offset, offset + len(text))
        titles, unquoted = self._titles(text, whole)
        tokens = phrases_of(unquoted, offset, self.linker)
        if len(tokens) > MOST_TOKENS:
            return [Statement(whole, unchecked="It is too long to be followed.")], context
        pieces, inner = clauses_under(tokens, context, self.layout)
        parsed = [_Parsed(clause, *parse(clause)) for clause in in_turn(pieces, inner, self.layout)]
        guess = _start_of_a_guess(parsed)
        span = Span(offset, offset + len(text[: guess - offset].rstrip(" ,;—-"))) if guess else whole
        assertions = [*titles, *(self._tempered(a, each, parsed, text) for each in parsed for a in each.assertions)]
        if len(pieces) == 1:
            assertions = [replace(assertion, span=span) for assertion in assertions]
        missed = [token.span for each in parsed for token in each.unchecked if offset <= token.span.start < span.end]
        unchecked = (
            f'"{text[missed[0].start - offset : missed[0].end - offset]}" could not be checked.' if missed else None
        )

        def reread(edits: Sequence[Edit]) -> Statement:
            shifted = [Edit(Span(start - offset, end - offset), new) for (start, end), new in edits]
            return self.read(edited(text, Span(0, len(text)), shifted), offset, context)[0][0]

        names_a_label = any(token.tag is Tag.LABEL and not token.mention.vague for token in tokens)
        statements = [Statement(span, tuple(assertions), unchecked, names_a_label, reread, tuple(missed))]
        statements += [Statement(Span(guess, whole.end), unchecked=NO_CLAIM, is_a_tail=True)] if guess else []
        # A lead-in governs the rest of its item or, if it is in bold, of its paragraph.
        leads_on = context.place is not None or text.startswith(("*", "_"))
        return statements, after_sentence(pieces, inner if leads_on else context)

    def _titles(self, text: str, span: Span) -> tuple[list[Assertion], str]:
        """Quoted titles, and the text without them, so that their words and numbers are not taken for claims."""
        assertions, start = [], 0
        for quoted in _QUOTED.finditer(text):
            words = self.linker.link(text[max(start, quoted.start() - TITLE_CUE) : quoted.start()])
            start = quoted.end()
            if said := title(self.layout, quoted[1].strip(" ,."), words):
                is_loose = self.form is Form.EXCERPT or self.partial
                doubt = said.doubt or ("it may be the title of something else" if is_loose else None)
                assertions.append(Assertion(said.kind, span, tuple(said.readings), doubt))
                is_a_panel = len(self.layout.panels) > 1 and quoted[1] in self.layout.titles(Axis.PANEL)
                if not is_a_panel and " " in quoted[1]:
                    text = text[: quoted.start()] + " " * len(quoted[0]) + text[quoted.end() :]
        return assertions, text

    def _tempered(self, assertion: Assertion, own: _Parsed, parsed: list[_Parsed], sentence: str) -> Assertion:
        """The assertion, with what its sentence and the sort of text add to its doubts."""
        clause = own.clause
        doubt = assertion.doubt or _from_other_clauses(assertion, own, parsed)
        if self.partial and (assertion.kind == "structure" or clause.context.foreign or clause.strays):
            doubt = doubt or "the text's own table may not hold all that it speaks of"
        if self.form is Form.EXCERPT and (why := untied(assertion, clause, sentence)):
            doubt = why
            if assertion.kind not in ("value", "structure") and (clause.strays or not clause.mentions):
                assertion = replace(assertion, readings=tuple(replace(r, remote=True) for r in assertion.readings))
        is_one_number = assertion.kind == "value" and len(clause.all(Tag.NUMBER)) < 2 and not clause.piece.places
        is_one_number &= not (clause.piece.is_elliptical and _follows_obscure_words(own, parsed))
        is_plain = (is_one_number and clause.names_a_cell) or (len(parsed) == 1 and not clause.has(Tag.UNKNOWN))
        return replace(assertion, doubt=doubt, plain=is_plain and not (clause.strays or clause.referents))


def _from_other_clauses(assertion: Assertion, own: _Parsed, parsed: list[_Parsed]) -> str | None:
    """A claim about many cells may take its scope from a clause that was misread, and a pair one of its ends."""
    clause, follows = own.clause, _follows_obscure_words(own, parsed)
    if assertion.kind == "structure" or len(parsed) == 1 or _stands_alone(clause):
        return None
    if assertion.kind == "value":
        is_safe = not follows or clause.names_a_cell or not clause.layout.square
    else:
        is_safe = not follows and not any(each.unchecked for each in parsed)
    return None if is_safe else "other words of the sentence were not understood"


def _follows_obscure_words(own: _Parsed, parsed: list[_Parsed]) -> bool:
    return any(each.is_obscure for each in parsed[: parsed.index(own)])


def _stands_alone(clause: Clause) -> bool:
    is_joined = clause.piece.opener.tag in (Tag.AND, Tag.BREAK) and not clause.piece.opener.sense
    return is_joined and clause.names_a_cell and clause.has(Tag.VERB) and not clause.has(Tag.PRONOUN, Tag.OTHERS)


def _start_of_a_guess(parsed: Sequence[_Parsed]) -> int | None:
    """Where the last claims are followed by "..., suggesting that"."""
    last = max((index for index, each in enumerate(parsed) if each.assertions), default=len(parsed))
    openers = (each.clause.piece.opener for each in parsed[last + 1 :])
    return next((opener.span.start for opener in openers if opener.tag is Tag.GUESS), None)
