"""One thing that is wrong, at its place in the user's files."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from figaudit.errors import ExitCode
from figaudit.escaping import printable
from figaudit.model import Json, Place


class Rule(StrEnum):
    CONTRADICTED = "contradicted"
    CONFLICT = "conflict"
    UNREADABLE = "unreadable"
    LAPSED = "lapsed"
    LOW_COVERAGE = "low-coverage"
    NOTHING_CHECKED = "nothing-checked"
    NOT_PROCESSED = "not-processed"


MEANINGS = {
    Rule.CONTRADICTED: "A statement disagrees with the numbers of its figure.",
    Rule.CONFLICT: "A printed number disagrees with its own colour or bar length.",
    Rule.UNREADABLE: "A number in a figure could not be read.",
    Rule.LAPSED: "A statement that was decided in the baseline cannot be decided any more.",
    Rule.LOW_COVERAGE: "Too little of a text could be checked.",
    Rule.NOTHING_CHECKED: "No statement at all could be decided.",
    Rule.NOT_PROCESSED: "An input could not be processed.",
}


@dataclass(frozen=True, slots=True)
class Alert:
    """It `fails` the gate, or is only shown. A `known` one is in the baseline."""

    rule: Rule
    place: Place
    message: str
    end: Place | None = None
    fails: bool = False
    known: bool = False

    @property
    def is_error(self) -> bool:
        """How CI shows it: a new contradiction is an error in a run without a gate too."""
        return self.fails or (self.rule is Rule.CONTRADICTED and not self.known)

    def line(self, base: Path, seen_from: Path) -> str:
        """The form of a compiler's message, which editors and terminals turn into a link."""
        path = relative(base / self.place.path, seen_from)
        page = f"page {self.place.page}: " if self.place.page else ""
        return printable(f"{path}:{self.place.line}:{self.place.column}: {page}{self.message}")

    def to_dict(self) -> Json:
        return asdict(self)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Alert:
        end = data["end"] and Place(*data["end"])
        return cls(Rule(data["rule"]), Place(*data["place"]), data["message"], end, data["fails"], data["known"])


def relative(path: Path, folder: Path) -> str:
    return Path(os.path.relpath(path, folder)).as_posix()


def exit_code(alerts: Sequence[Alert]) -> ExitCode:
    if any(alert.fails for alert in alerts):
        return ExitCode.GATE_FAILED
    return ExitCode.INCOMPLETE if any(alert.rule is Rule.NOT_PROCESSED for alert in alerts) else ExitCode.OK
