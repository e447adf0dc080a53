"""What a run concludes about one figure."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from figaudit.model.figure import Figure, Json
from figaudit.model.finding import Finding, Verdict
from figaudit.model.source import Description, SourceKind


class Basis(StrEnum):
    """What a description was checked against."""

    IMAGE = "image"
    DATA = "data"
    ITSELF = "itself"

    @classmethod
    def of(cls, kind: SourceKind) -> Basis:
        return {SourceKind.PICTURE: cls.IMAGE, SourceKind.TABLE: cls.DATA, SourceKind.TEXT: cls.ITSELF}[kind]


class CheckStatus(StrEnum):
    CONTRADICTED = "contradicted"
    CONSISTENT = "consistent"
    UNCHECKED = "unchecked"


@dataclass(frozen=True, slots=True)
class Check:
    """One description, judged.

    `cells_mentioned` is the share of the figure's numbers that it speaks of. `remark` says in one sentence why it is
    unchecked: empty, filler, about another figure, too little decided.
    """

    description: Description
    findings: tuple[Finding, ...]
    checked_against: Basis
    status: CheckStatus
    cells_mentioned: float = 0.0
    remark: str | None = None

    def count(self, verdict: Verdict) -> int:
        return sum(finding.verdict is verdict for finding in self.findings)

    @property
    def coverage(self) -> float:
        """The share of statements decided, of those not ignored."""
        heeded = sum(not finding.ignored for finding in self.findings)
        return (self.count(Verdict.SUPPORTED) + self.count(Verdict.CONTRADICTED)) / heeded if heeded else 0.0

    def to_dict(self) -> Json:
        return {
            "description": self.description.to_dict(),
            "findings": [finding.to_dict() for finding in self.findings],
            "checked_against": self.checked_against.value,
            "status": self.status.value,
            "cells_mentioned": self.cells_mentioned,
            "remark": self.remark,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Check:
        return cls(
            Description.from_dict(data["description"]),
            tuple(map(Finding.from_dict, data["findings"])),
            Basis(data["checked_against"]),
            CheckStatus(data["status"]),
            data["cells_mentioned"],
            data["remark"],
        )


@dataclass(frozen=True, slots=True)
class Audit:
    """One row of the report.

    With no `figure`, it is a picture in which no chart was read, a text that came alone, or, with a `problem`, an
    input that could not be processed. `corrections` says what a user's corrections changed, and `warnings` what
    needs a look, a sentence each.
    """

    id: str
    kind: SourceKind
    path: str
    digest: str
    figure: Figure | None = None
    checks: tuple[Check, ...] = ()
    problem: str | None = None
    corrections: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    def to_dict(self) -> Json:
        return {
            "id": self.id,
            "kind": self.kind.value,
            "path": self.path,
            "digest": self.digest,
            "figure": self.figure.to_dict() if self.figure else None,
            "checks": [check.to_dict() for check in self.checks],
            "problem": self.problem,
            "corrections": self.corrections,
            "warnings": self.warnings,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Audit:
        return cls(
            data["id"],
            SourceKind(data["kind"]),
            data["path"],
            data["digest"],
            Figure.from_dict(data["figure"]) if data["figure"] else None,
            tuple(map(Check.from_dict, data["checks"])),
            data["problem"],
            tuple(data["corrections"]),
            tuple(data["warnings"]),
        )
