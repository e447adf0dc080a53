"""The validate stage: one description against its figure."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from figaudit.claims.algebra import Span
from figaudit.claims.layout import Layout
from figaudit.claims.outline import statements_of
from figaudit.claims.own_table import own_figure
from figaudit.claims.statement import Statement
from figaudit.errors import InputError
from figaudit.model import Basis, Check, CheckStatus, Description, Figure, Finding, Form, Verdict
from figaudit.tables import delimited_table, find_tables
from figaudit.verify.findings import findings_of

FEW_CELLS = 4  # a claim that rests on more cells than this sums them up, and does not mention them


def check_text(figure: Figure | None, text: str, form: Form = Form.DESCRIPTION) -> list[Finding]:
    """A verdict on each statement of `text`. With no figure, the text is checked against its own table or list."""
    return _checked(figure, text, form)[0]


def check_description(
    figure: Figure | None, description: Description, basis: Basis, consistent_coverage: float
) -> Check:
    """The findings, and what they make of the description as a whole."""
    try:
        findings, statements = _checked(figure, description.text, description.form)
    except InputError as error:
        return Check(description, (), basis, CheckStatus.UNCHECKED, remark=f"It could not be read as a table. {error}")
    check = Check(description, tuple(findings), basis, CheckStatus.UNCHECKED, _share_mentioned(figure, findings))
    if check.count(Verdict.CONTRADICTED):
        return replace(check, status=CheckStatus.CONTRADICTED, remark=_off_topic(figure, check, statements))
    remark = _shortfall(figure, check, statements, consistent_coverage)
    return replace(check, remark=remark) if remark else replace(check, status=CheckStatus.CONSISTENT)


def _checked(figure: Figure | None, text: str, form: Form) -> tuple[list[Finding], list[Statement]]:
    tables = find_tables(text) if form is not Form.DATA else [delimited_table(text)] if text.strip() else []
    own, listed = own_figure(text, tables) if figure is None else (figure, [])
    layout = Layout(own, text)
    statements = statements_of(text, layout, tables, form, partial=figure is None)
    if figure is None:
        statements = _against_itself(statements, sorted(listed))
    findings = findings_of(text, statements, layout)
    # With no figure, there is nothing for an address to point into.
    return (findings if figure else [replace(finding, cells=()) for finding in findings]), statements


def _against_itself(statements: Sequence[Statement], listed: Sequence[Span]) -> list[Statement]:
    """A table is never evidence for itself."""

    def is_listed(span: Span) -> bool:
        index = bisect_right(listed, span.start, key=lambda own: own.start)
        return index > 0 and span.start < listed[index - 1].end

    itself = "It is part of the text's own table, and there is no figure to check that against."
    return [Statement(s.span, unchecked=itself) if is_listed(s.span) else s for s in statements]


def _share_mentioned(figure: Figure | None, findings: Sequence[Finding]) -> float:
    numbers = {address for address, cell in figure.cells() if cell.value is not None} if figure else set()
    decided = (finding for finding in findings if finding.verdict is not Verdict.UNVERIFIABLE)
    quoting = (f for f in decided if f.kind in ("value", "transcription") or len(f.cells) <= FEW_CELLS)
    return (
        len(numbers.intersection(cell for finding in quoting for cell in finding.cells)) / len(numbers)
        if numbers
        else 0.0
    )


def _off_topic(figure: Figure | None, check: Check, statements: Sequence[Statement]) -> str | None:
    is_labelled = figure is not None and any(panel.rows or panel.columns for panel in figure.panels)
    is_specific = any(character.isdecimal() for finding in check.findings for character in finding.quote)
    is_related = any(statement.names_a_label for statement in statements) or _holds_of_cells(check)
    if is_labelled and is_specific and not is_related:
        return "It names none of the figure's labels, and may be about another figure."
    return None


def _holds_of_cells(check: Check) -> bool:
    return any(finding.verdict is Verdict.SUPPORTED and finding.cells for finding in check.findings)


def _shortfall(figure: Figure | None, check: Check, statements: Sequence[Statement], needed: float) -> str | None:
    """Why a description with no contradiction is still not consistent."""
    if not check.findings:
        return "It is empty."
    if off_topic := _off_topic(figure, check, statements):
        return off_topic
    if figure is None or check.checked_against is Basis.ITSELF:
        return "It has no figure or data, and was checked only against its own table or list."
    if not _holds_of_cells(check):
        return "It says nothing about the figure's numbers that could be checked."
    if check.coverage < needed:
        return f"Only {check.coverage:.0%} of its statements could be decided, where {needed:.0%} are needed."
    return None
