"""What every kind of document is reduced to: prose, figures and tables, in reading order."""

import base64
import binascii
import re
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from figaudit.model import Description, Figure, Place
from figaudit.sources.traced import Traced
from figaudit.tables import Table, to_panels

FIGURE, TABLE = "Figure", "Table"


class Name(NamedTuple):
    """What a text calls an exhibit: ("Figure", "3")."""

    kind: str
    number: str

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"


class Link(NamedTuple):
    """A picture in a file of its own: the paths it may have, relative to `folder`, the likeliest first.

    A converter may describe a picture that it did not keep; that one is `optional`. In LaTeX, paths start at the
    `main` file and not at the one that holds them.
    """

    spellings: tuple[str, ...]
    folder: str
    optional: bool = False
    main: str | None = None

    @property
    def is_remote(self) -> bool:
        return bool(re.match(r"[a-z][a-z\d+.-]+:|//", self.spellings[0], re.I))


class Embedded(NamedTuple):
    """A picture stored inside another file, of which it is `member`."""

    member: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Part:
    """One picture or table. `absence` says why it has no content.

    `own` are words that are about this part alone: alt text, a subcaption. A sentence that holds one of its `aliases`
    (a file name, an anchor) cites it. `descriptions` are what a converter's model wrote about it.
    """

    place: Place
    content: Link | Embedded | Figure | None = None
    own: tuple[Traced, ...] = ()
    aliases: tuple[str, ...] = ()
    descriptions: tuple[Description, ...] = ()
    absence: str | None = None


@dataclass(frozen=True, slots=True)
class Exhibit:
    """Everything under one caption. Once its picture is read, `letters` are those of the panels that were found."""

    parts: tuple[Part, ...]
    name: Name | None = None
    caption: Traced | None = None
    kind: str = FIGURE
    letters: str | None = None


class Prose(NamedTuple):
    """A paragraph, with the list that it introduces."""

    text: Traced


class Break(NamedTuple):
    """A heading or a listing: what stands on one side of it is not next to what stands on the other."""


Block = Exhibit | Prose | Break


class Document(NamedTuple):
    """`included` are the other files that it is made of, and `faults` the places where one could not be read.

    Where it is `typeset` its figures float, so their position says nothing about the words around them.
    """

    blocks: list[Block]
    typeset: bool = False
    included: tuple[str, ...] = ()
    faults: tuple[tuple[Place, str], ...] = ()


def table_part(table: Table, place: Place) -> Part | None:
    """None for a table without numbers."""
    panels = to_panels(table)
    return Part(place, Figure(tuple(panels), table.title, page=place.page)) if panels else None


def from_base64(member: str, encoded: str) -> Embedded:
    """What cannot be decoded is handed on as it is, for the reader to refuse like any damaged picture."""
    try:
        return Embedded(member, base64.b64decode(encoded + "=="))
    except (binascii.Error, ValueError):
        return Embedded(member, encoded.encode())


def from_data_uri(member: str, uri: str) -> Embedded | None:
    header, comma, payload = uri.partition(",")
    if not comma or not header.lower().startswith("data:"):
        return None
    return from_base64(member, payload) if header.endswith("base64") else Embedded(member, unquote_to_bytes(payload))
