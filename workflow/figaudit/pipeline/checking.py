"""The validate stage: one description against its figure."""

from figaudit.model import Basis, Check, CheckStatus, Description, Figure, Finding, Form, Verdict
from figaudit.verify.findings import findings_of


def check_text(figure: Figure | None, text: str, form: Form = Form.DESCRIPTION) -> list[Finding]:
    """A verdict on each statement of `text`. With no figure, the text is checked against its own table or list."""
    return findings_of(figure, text)


def check_description(
    figure: Figure | None, description: Description, basis: Basis, consistent_coverage: float
) -> Check:
    findings = tuple(check_text(figure, description.text, description.form))
    verdicts = [finding.verdict for finding in findings]
    if Verdict.CONTRADICTED in verdicts:
        return Check(description, findings, basis, CheckStatus.CONTRADICTED)
    if (
        verdicts
        and basis is not Basis.ITSELF
        and verdicts.count(Verdict.SUPPORTED) / len(verdicts) >= consistent_coverage
    ):
        return Check(description, findings, basis, CheckStatus.CONSISTENT)
    return Check(description, findings, basis, CheckStatus.UNCHECKED, remark="Too little of it could be decided.")
