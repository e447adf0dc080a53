"""What was found among the inputs: things to read, and the texts written about them."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from figaudit.model.figure import Figure, Json


class Place(NamedTuple):
    """A spot in an input file. `path` is below the inventory's base; the numbers count from 1."""

    path: str
    line: int = 1
    column: int = 1
    page: int | None = None


class Anchor(NamedTuple):
    """From `offset` to the next anchor, a description's text runs as its file does from `place`."""

    offset: int
    place: Place


class Form(StrEnum):
    DESCRIPTION = "description"  # all of it is about the figure
    EXCERPT = "excerpt"  # a document's caption and citing sentences, which may also speak of other things
    DATA = "data"  # the CSV or TSV that the figure was drawn from


@dataclass(frozen=True, slots=True)
class Description:
    """A text about one figure. `extra` holds the other columns of its row in a sample sheet."""

    path: str
    text: str
    form: Form = Form.DESCRIPTION
    author: str | None = None
    anchors: tuple[Anchor, ...] = ()
    extra: tuple[tuple[str, str], ...] = ()

    def locate(self, offset: int) -> Place:
        """Where the character at `offset` of the text stands in the user's files."""
        index = bisect_right(self.anchors, offset, key=lambda anchor: anchor.offset)
        start, place = self.anchors[index - 1] if index else (0, Place(self.path))
        if breaks := self.text.count("\n", start, offset):
            return place._replace(line=place.line + breaks, column=offset - self.text.rindex("\n", start, offset))
        return place._replace(column=place.column + offset - start)

    def to_dict(self) -> Json:
        return {
            "path": self.path,
            "text": self.text,
            "form": self.form.value,
            "author": self.author,
            "anchors": self.anchors,
            "extra": self.extra,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Description:
        anchors = tuple(Anchor(offset, Place(*place)) for offset, place in data["anchors"])
        extra = tuple((name, value) for name, value in data["extra"])
        return cls(data["path"], data["text"], Form(data["form"]), data["author"], anchors, extra)


class SourceKind(StrEnum):
    PICTURE = "picture"  # bytes for the reader: an image, a PDF or a scan
    TABLE = "table"  # numbers that are text already: a results file, or a table in a document
    TEXT = "text"  # descriptions with no figure


@dataclass(frozen=True, slots=True)
class Source:
    """One thing to read, with the texts paired with it.

    `member` says which part of the file at `path` is meant: a notebook's output, a document's table. `digest` is the
    SHA-256 of that content. With a `problem`, a message naming the file and the cause, it cannot be processed.
    A table in a document is read along with that document, and comes as `figure`.
    """

    id: str
    kind: SourceKind
    path: str
    digest: str = ""
    member: str | None = None
    descriptions: tuple[Description, ...] = ()
    problem: str | None = None
    figure: Figure | None = None

    @property
    def needs_reader(self) -> bool:
        return self.kind is SourceKind.PICTURE and not self.problem

    def to_dict(self) -> Json:
        return {
            "id": self.id,
            "kind": self.kind.value,
            "path": self.path,
            "digest": self.digest,
            "member": self.member,
            "descriptions": [description.to_dict() for description in self.descriptions],
            "problem": self.problem,
            "figure": self.figure.to_dict() if self.figure else None,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Source:
        descriptions = tuple(map(Description.from_dict, data["descriptions"]))
        figure = Figure.from_dict(data["figure"]) if data.get("figure") else None
        return cls(**{**data, "kind": SourceKind(data["kind"]), "descriptions": descriptions, "figure": figure})


class Skipped(NamedTuple):
    path: str
    reason: str


@dataclass(frozen=True, slots=True)
class Inventory:
    """The inputs of a run, sorted by id. `base` is the input folder, or the folder that holds all inputs."""

    base: Path
    sources: tuple[Source, ...]
    skipped: tuple[Skipped, ...] = ()
