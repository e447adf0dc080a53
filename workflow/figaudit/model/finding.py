"""A verdict on some words of a text, with its proof."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any

from figaudit.model.figure import Address, Json


class Verdict(StrEnum):
    SUPPORTED = "supported"
    CONTRADICTED = "contradicted"
    UNVERIFIABLE = "unverifiable"


@dataclass(frozen=True, slots=True)
class Finding:
    """`quote` is `text[start:end]`; `line` and `column` count from 1.

    `slip` names the likely mistake, and `repair` is the quote as it would be supported. A statement silenced by an
    ignore comment is `ignored` and unverifiable.
    """

    verdict: Verdict
    kind: str
    quote: str
    start: int
    end: int
    line: int
    column: int
    reason: str
    cells: tuple[Address, ...] = ()
    slip: str | None = None
    repair: str | None = None
    ignored: bool = False

    def to_dict(self) -> Json:
        plain = {field.name: getattr(self, field.name) for field in fields(self)}
        return plain | {"verdict": self.verdict.value, "cells": [list(cell) for cell in self.cells]}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Finding:
        known = {field.name: data[field.name] for field in fields(cls) if field.name in data}
        known.update(verdict=Verdict(data["verdict"]), cells=tuple(Address(*cell) for cell in data["cells"]))
        return cls(**known)
