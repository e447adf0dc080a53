"""Audits with the verdicts that a test asks for."""

from figaudit.gate.decision import Gatekeeper
from figaudit.model import Address, Audit, Basis, Check, CheckStatus, Description, Finding, SourceKind, Verdict

VERDICTS = {"+": Verdict.SUPPORTED, "-": Verdict.CONTRADICTED, "?": Verdict.UNVERIFIABLE, "#": Verdict.UNVERIFIABLE}


def audit(*statements, path="a.md", figure="a.png", reason="Because."):
    """A statement is a mark for its verdict ("#" is ignored), its words, and optionally "@" and the row of its cell."""
    text, findings = "", []
    for line, statement in enumerate(statements, 1):
        quote, _, row = statement[1:].partition("@")
        span, cells = (len(text), len(text) + len(quote)), (Address(0, int(row or 0), 0),)
        findings.append(
            Finding(VERDICTS[statement[0]], "value", quote, *span, line, 1, reason, cells, ignored=statement[0] == "#")
        )
        text += quote + "\n"
    check = Check(Description(path, text), tuple(findings), Basis.IMAGE, CheckStatus.CONSISTENT)
    return Audit(figure, SourceKind.PICTURE, figure, "", checks=(check,))


def decide(audits, settings, baseline=None):
    gatekeeper = Gatekeeper(settings, baseline)
    for one in audits:
        gatekeeper.add(one)
    return gatekeeper.decision()
