"""Small audits for the tests of statistics and reports."""

from dataclasses import replace

from figaudit.model import (
    Address,
    Audit,
    Basis,
    Check,
    CheckStatus,
    Description,
    Figure,
    Finding,
    Panel,
    SourceKind,
    Verdict,
)


def panel(values, rows=None, columns=None, **more):
    return Panel.from_dict({"values": values, "rows": rows and list(rows), "columns": columns and list(columns)} | more)


def with_cell(panel, row, column, **changes):
    cells = [list(line) for line in panel.cells]
    cells[row][column] = replace(cells[row][column], **changes)
    return replace(panel, cells=tuple(map(tuple, cells)))


def audit(*panels, id="x.png", kind=SourceKind.PICTURE, title=None, size=None, **more):
    return Audit(id, kind, id, "d1", Figure(panels, title, size) if panels else None, **more)


def finding(verdict="contradicted", quote="A is best.", cells=((0, 0, 0),), kind="extreme", start=0, **more):
    more = {"reason": "B is higher."} | more
    addresses = tuple(Address(*cell) for cell in cells)
    return Finding(Verdict(verdict), kind, quote, start, start + len(quote), 1, 1, cells=addresses, **more)


def check(*findings, path="x.md", text="A is best.", against="image", mentioned=0.5, remark=None, **description):
    verdicts = {finding.verdict for finding in findings}
    status = CheckStatus.CONSISTENT if Verdict.SUPPORTED in verdicts else CheckStatus.UNCHECKED
    status = CheckStatus.CONTRADICTED if Verdict.CONTRADICTED in verdicts else status
    return Check(Description(path, text, **description), findings, Basis(against), status, mentioned, remark)
