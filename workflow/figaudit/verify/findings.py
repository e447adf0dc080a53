"""Statements to findings: a verdict for each, with its reason, cells, slip and repair."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby

from figaudit.claims.algebra import Span, cells_of
from figaudit.claims.layout import Layout
from figaudit.claims.statement import NO_CLAIM, Statement, edited
from figaudit.model import Address, Finding, Status, Verdict
from figaudit.verify.intervals import Arithmetic
from figaudit.verify.judge import Truth
from figaudit.verify.reasons import SPELT_OUT, Proof, Prover
from figaudit.verify.slips import Slip, candidate_edits, likely_slip, renaming_edits
from figaudit.verify.suspicion import reviewed
from figaudit.verify.verdicts import Bench, Ruling

IGNORE = re.compile(r"<!--\s*figaudit:\s*ignore\s*-->")

_DOUBTS = {Status.UNREADABLE: "could not be read", Status.CONFLICT: "disagrees with its own colour or bar"}


def findings_of(text: str, statements: Sequence[Statement], layout: Layout) -> list[Finding]:
    ignored = _ignored(text, statements)
    heeded = [statement for index, statement in enumerate(statements) if index not in ignored]
    reporter = _Reporter(text, Bench(Arithmetic(layout), (a for statement in heeded for a in statement.assertions)))
    findings: list[Finding] = []
    for index, statement in enumerate(statements):
        if index in ignored:
            silenced = reporter.finding(
                Verdict.UNVERIFIABLE, "ignored", statement.span, Proof("a comment says to ignore it")
            )
            findings.append(replace(silenced, ignored=True))
        else:
            findings += reporter.findings(statement)
    return findings


def _ignored(text: str, statements: Sequence[Statement]) -> set[int]:
    """A comment silences the statement that it is in, or that ends on its line before it; else the next one."""
    ignored = set()
    for comment in IGNORE.finditer(text):
        following = bisect_right(statements, comment.start(), key=lambda statement: statement.span.start)
        is_after = following > 0 and text.find("\n", statements[following - 1].span.end, comment.start()) < 0
        is_guess = (
            following > 1 and statements[following - 1].reread is None and not statements[following - 1].assertions
        )
        ignored.add(
            following - 1 - (is_guess and statements[following - 1].span.start - statements[following - 2].span.end < 4)
            if is_after
            else following
        )
    return ignored


class _Reporter:
    def __init__(self, text: str, bench: Bench) -> None:
        self.text, self.bench = text, bench
        self.layout = bench.arithmetic.layout
        self.prover = Prover(bench.arithmetic)
        self._lines = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", text))]

    def findings(self, statement: Statement) -> Iterator[Finding]:
        """One finding for a statement; where it is wrong, one for each wrong clause."""
        rulings = [self.bench.rule(assertion) for assertion in statement.assertions]
        rulings = reviewed(rulings, self.bench.arithmetic)
        wrong = [ruling for ruling in rulings if ruling.verdict is Verdict.CONTRADICTED]
        undecided = next((ruling for ruling in rulings if ruling.verdict is Verdict.UNVERIFIABLE), None)
        kind = rulings[0].assertion.kind if rulings else "other"
        if wrong:
            for _, alike in groupby(wrong, key=lambda ruling: kind == "transcription" or ruling.assertion.span):
                yield self._accusation(statement, list(alike), rulings)
        elif undecided:
            yield self.finding(Verdict.UNVERIFIABLE, kind, statement.span, self._indecision(undecided))
        elif statement.unchecked or not rulings:
            why = (statement.unchecked or NO_CLAIM).removesuffix(".")
            yield self.finding(
                Verdict.UNVERIFIABLE, kind, statement.span, Proof(f"{why}; the rest holds" if rulings else why)
            )
        else:
            yield self.finding(Verdict.SUPPORTED, kind, statement.span, self._proof(rulings))

    def finding(self, verdict: Verdict, kind: str, span: Span, proof: Proof) -> Finding:
        line = bisect_right(self._lines, span.start)
        words = " ".join(proof.words.split())
        # A label keeps its own case.
        reason = words[0].upper() + words[1:] if re.match(r"(?:the|it|none|a|all) ", words) else words
        cells = tuple(dict.fromkeys(map(self.layout.drawn, proof.cells)))
        column = span.start - self._lines[line - 1] + 1
        return Finding(verdict, kind, self.text[span.start : span.end], *span, line, column, f"{reason}.", cells)

    def _proof(self, rulings: Sequence[Ruling]) -> Proof:
        proofs = [self.prover.prove(ruling.outcome) for ruling in rulings]
        words = list(dict.fromkeys(proof.words for proof in proofs))
        more = f", and likewise for {len(words) - 1} more"
        return Proof(
            "; ".join(words) if len(words) <= SPELT_OUT else words[0] + more, tuple(c for p in proofs for c in p.cells)
        )

    def _accusation(self, statement: Statement, wrong: list[Ruling], rulings: list[Ruling]) -> Finding:
        span = Span(wrong[0].assertion.span.start, wrong[-1].assertion.span.end)
        proof = self._proof(wrong)
        if any(self.layout.cell(cell).status is Status.READ for cell in proof.cells):
            proof = proof._replace(words=f"{proof.words} (this rests on a single reading of the figure)")
        slip = likely_slip(wrong, self.bench.arithmetic)
        proof = proof._replace(cells=proof.cells + (slip.cells if slip else ()))
        finding = self.finding(Verdict.CONTRADICTED, wrong[0].assertion.kind, span, proof)
        return replace(
            finding, slip=slip.words if slip else None, repair=self._repair(statement, span, wrong, rulings, slip)
        )

    def _repair(
        self, statement: Statement, span: Span, wrong: list[Ruling], rulings: list[Ruling], slip: Slip | None
    ) -> str | None:
        """The first edit after which the whole statement, in its context, is supported."""
        arithmetic = self.bench.arithmetic
        beside = [
            ruling for ruling in rulings if ruling.assertion.span == wrong[0].assertion.span and ruling is not wrong[0]
        ]
        renamings = renaming_edits(wrong[0], beside, self.text, arithmetic)
        for edits in chain(candidate_edits(wrong, self.text, arithmetic, slip), renamings):
            if (
                statement.reread
                and edits
                and all(span.start <= edit.span.start and edit.span.end <= span.end for edit in edits)
            ):
                mended = statement.reread(edits)
                verdicts = {self.bench.rule(assertion).verdict for assertion in mended.assertions}
                if verdicts == {Verdict.SUPPORTED} and not mended.unchecked:
                    return edited(self.text, span, edits)
        return None

    def _indecision(self, ruling: Ruling) -> Proof:
        proof = self.prover.prove(ruling.outcome)
        truth = ruling.outcome.truth
        if truth is Truth.UNKNOWN and (doubtful := self._doubtful(ruling)):
            cell = self.layout.cell(doubtful)
            fault = (
                _DOUBTS[cell.status] if cell.box or not cell.note else cell.note.removesuffix(".").lower().join("()")
            )
            return Proof(
                f"it turns on {self.prover.name(doubtful)}, which {fault}".replace("which (", "not known ("),
                (doubtful,),
            )
        if truth is Truth.FALSE:
            why = ruling.assertion.doubt or "it may be meant otherwise"
        else:
            why = "that may not be what it means" if ruling.outcome.holds else "that is too close to call"
        return proof._replace(words=f"{proof.words}, but {why}")

    def _doubtful(self, ruling: Ruling) -> Address | None:
        return next((cell for cell in cells_of(ruling.outcome.claim) if self.layout.cell(cell).doubtful), None)
