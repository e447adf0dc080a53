"""The row of an input that could not be processed."""

from dataclasses import replace

from figaudit.model import Audit, Basis, Check, CheckStatus, Description, Json


def failed(audit: Audit, descriptions: tuple[Description, ...], problem: str) -> Audit:
    """Its descriptions stay listed, as unchecked."""
    checks = tuple(
        Check(text, (), Basis.of(audit.kind), CheckStatus.UNCHECKED, remark=problem) for text in descriptions
    )
    return replace(audit, figure=None, checks=checks, problem=problem)


def broken(record: Json, cause: str) -> Json:
    """The record of a figure on which a later stage failed."""
    audit = Audit.from_dict(record["audit"])
    descriptions = tuple(check.description for check in audit.checks)
    return record | {"audit": failed(audit, descriptions, f"{audit.path}: {cause}").to_dict()}
