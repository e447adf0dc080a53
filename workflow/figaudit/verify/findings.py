"""Statements to findings: a verdict for each, with its reason, cells, slip and repair."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from figaudit.claims.algebra import Span, cells_of
from figaudit.claims.layout import Layout
from figaudit.claims.statement import NO_CLAIM, Statement, edited
from figaudit.model import Finding, Status, Verdict
from figaudit.verify.intervals import Arithmetic
from figaudit.verify.judge import Truth
from figaudit.verify.reasons import SPELT_OUT, Proof, Prover
from figaudit.verify.repairs import candidate_edits
from figaudit.verify.slips import Slip, likely_slip
from figaudit.verify.suspicion import reviewed
from figaudit.verify.verdicts import Bench, Ruling

_IGNORE = re.compile(r"<!--\s*figaudit:\s*ignore\s*-->")
_OWN_WORDS = re.compile(r"(?:the|it|none|one|a) ")


def findings_of(text: str, statements: Sequence[Statement], layout: Layout) -> list[Finding]:
    ignored = _ignored(text, statements)
    heeded = [statement for index, statement in enumerate(statements) if index not in ignored]
    reporter = _Reporter(text, Bench(Arithmetic(layout), (a for statement in heeded for a in statement.assertions)))
    findings: list[Finding] = []
    for index, statement in enumerate(statements):
        if index in ignored:
            proof = Proof("a comment says to ignore it")
            findings.append(
                replace(reporter.finding(Verdict.UNVERIFIABLE, "ignored", statement.span, proof), ignored=True)
            )
        else:
            findings += reporter.findings(statement)
    return findings


def _ignored(text: str, statements: Sequence[Statement]) -> set[int]:
    """A comment silences the statement that it is in, or that ends on its line before it; else the next one."""
    ignored = set()
    for comment in _IGNORE.finditer(text):
        previous = bisect_right(statements, comment.start(), key=lambda statement: statement.span.start) - 1
        if previous < 0 or text.find("\n", statements[previous].span.end, comment.start()) >= 0:
            ignored.add(previous + 1)
        else:
            ignored.add(previous - 1 if statements[previous].is_a_tail else previous)
    return ignored


class _Reporter:
    def __init__(self, text: str, bench: Bench) -> None:
        self.text, self.bench = text, bench
        self.layout = bench.arithmetic.layout
        self.prover = Prover(bench.arithmetic)
        self._lines = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", text))]

    def findings(self, statement: Statement) -> list[Finding]:
        """One finding for a statement; where it is wrong, one for each of its clauses that could be decided."""
        rulings = reviewed([self.bench.rule(assertion) for assertion in statement.assertions], self.bench.arithmetic)
        kind = rulings[0].assertion.kind if rulings else "other"
        if any(ruling.verdict is Verdict.CONTRADICTED for ruling in rulings):
            return list(self._by_clause(statement, rulings))
        if undecided := next((ruling for ruling in rulings if ruling.verdict is Verdict.UNVERIFIABLE), None):
            return [self.finding(Verdict.UNVERIFIABLE, kind, statement.span, self._indecision(undecided))]
        if statement.unchecked or not rulings:
            why = (statement.unchecked or NO_CLAIM).removesuffix(".") + ("; the rest holds" if rulings else "")
            return [self.finding(Verdict.UNVERIFIABLE, kind, statement.span, Proof(why))]
        return [self.finding(Verdict.SUPPORTED, kind, statement.span, self._proof(rulings))]

    def finding(self, verdict: Verdict, kind: str, span: Span, proof: Proof) -> Finding:
        line = bisect_right(self._lines, span.start)
        column = span.start - self._lines[line - 1] + 1
        words = " ".join(proof.words.split())
        reason = words[0].upper() + words[1:] if _OWN_WORDS.match(words) else words  # a label keeps its own case
        cells = tuple(dict.fromkeys(filter(None, map(self.layout.drawn, proof.cells))))
        return Finding(verdict, kind, self.text[span.start : span.end], *span, line, column, f"{reason}.", cells)

    def _by_clause(self, statement: Statement, rulings: list[Ruling]) -> Iterator[Finding]:
        is_a_row = rulings[0].assertion.kind == "transcription"
        for span, alike in groupby(rulings, key=lambda ruling: statement.span if is_a_row else ruling.assertion.span):
            clause = list(alike)
            is_whole = span != statement.span and not any(
                span.start <= start < span.end for start, _ in statement.missed
            )
            if wrong := [ruling for ruling in clause if ruling.verdict is Verdict.CONTRADICTED]:
                yield self._accusation(statement, wrong, clause)
            elif is_whole and all(ruling.verdict is Verdict.SUPPORTED for ruling in clause):
                yield self.finding(Verdict.SUPPORTED, clause[0].assertion.kind, span, self._proof(clause))

    def _proof(self, rulings: Sequence[Ruling]) -> Proof:
        proofs = [self.prover.prove(ruling.outcome) for ruling in rulings]
        words = list(dict.fromkeys(proof.words for proof in proofs))
        said = "; ".join(words) if len(words) <= SPELT_OUT else f"{words[0]}, and likewise for {len(words) - 1} more"
        return Proof(said, tuple(cell for proof in proofs for cell in proof.cells))

    def _accusation(self, statement: Statement, wrong: list[Ruling], clause: list[Ruling]) -> Finding:
        # Where the rest of the clause holds, only its wrong numbers are accused.
        is_partly_right = len(wrong) < len(clause) and all(ruling.assertion.focus for ruling in wrong)
        spans = [(is_partly_right and ruling.assertion.focus) or ruling.assertion.span for ruling in wrong]
        span = Span(min(start for start, _ in spans), max(end for _, end in spans))
        words, cells = self._proof(wrong)
        if any(self.layout.cell(cell).status is Status.READ for cell in cells):
            words += " (this rests on a single reading of the figure)"
        slip = likely_slip(wrong, self.bench.arithmetic)
        proof = Proof(words, cells + (slip.cells if slip else ()))
        finding = self.finding(Verdict.CONTRADICTED, wrong[0].assertion.kind, span, proof)
        return replace(
            finding, slip=slip.words if slip else None, repair=self._repair(statement, span, wrong, clause, slip)
        )

    def _repair(
        self, statement: Statement, span: Span, wrong: list[Ruling], clause: list[Ruling], slip: Slip | None
    ) -> str | None:
        """The first edit after which the whole statement, in its context, is supported."""
        for edits in candidate_edits(wrong, clause, slip, self.text, self.bench.arithmetic):
            is_inside = all(span.start <= start and end <= span.end for (start, end), _ in edits)
            if statement.reread and edits and is_inside:
                mended = statement.reread(edits)
                verdicts = {self.bench.rule(assertion).verdict for assertion in mended.assertions}
                if verdicts == {Verdict.SUPPORTED} and not mended.unchecked:
                    return edited(self.text, span, edits)
        return None

    def _indecision(self, ruling: Ruling) -> Proof:
        outcome = ruling.outcome
        doubtful = next((cell for cell in cells_of(outcome.claim) if self.layout.cell(cell).doubtful), None)
        if outcome.truth is Truth.UNKNOWN and doubtful:
            is_unread = self.layout.cell(doubtful).status is Status.UNREADABLE
            fault = "is not known" if is_unread else "disagrees with its own colour or bar"
            return Proof(f"it turns on {self.prover.name(doubtful)}, whose number {fault}", (doubtful,))
        if outcome.truth is Truth.FALSE:
            why = ruling.assertion.doubt or "it may be meant otherwise"
        else:
            why = "that may not be what it means" if outcome.holds else "that is too close to call"
        words, cells = self.prover.prove(outcome)
        return Proof(f"{words}, but {why}", cells)
