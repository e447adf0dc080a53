"""Everything the reader gets out of one file."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from figaudit.model.figure import Figure, Json


class Passage(NamedTuple):
    """A paragraph of a document's running text, in reading order. Captions belong to their figures instead."""

    page: int
    text: str


class UnreadPicture(NamedTuple):
    """A captioned picture in a document that holds no chart of a kind that is read."""

    page: int
    label: str | None
    caption: str | None


@dataclass(frozen=True, slots=True)
class Reading:
    figures: tuple[Figure, ...] = ()
    passages: tuple[Passage, ...] = ()
    unread: tuple[UnreadPicture, ...] = ()

    def to_dict(self) -> Json:
        return {
            "figures": [figure.to_dict() for figure in self.figures],
            "passages": self.passages,
            "unread": self.unread,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Reading:
        return cls(
            tuple(map(Figure.from_dict, data["figures"])),
            tuple(map(Passage._make, data["passages"])),
            tuple(map(UnreadPicture._make, data["unread"])),
        )
