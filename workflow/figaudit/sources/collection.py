"""The sources found so far. A picture that several texts refer to is one source."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from figaudit.errors import InputError
from figaudit.model import Description, Figure, Form, Inventory, Place, Skipped, Source, SourceKind
from figaudit.sources.documents import Embedded
from figaudit.sources.files import FileKind, Files, kind_of, message


class Collection:
    """Each method that adds a source returns its id."""

    def __init__(self, files: Files, skipped: Iterable[Skipped]) -> None:
        self._files = files
        self._skipped = set(skipped)
        self._sources: dict[str, Source] = {}
        self._descriptions: dict[str, list[Description]] = defaultdict(list)
        self._excerpts: set[tuple[str, Description]] = set()
        self._repeats: Counter[tuple[str, str]] = Counter()
        self._members: dict[tuple[str, str], str] = {}

    def has(self, name: str) -> bool:
        return _id(name) in self._sources

    def file(self, name: str) -> str:
        """A picture or a results table."""
        if self.has(name):
            return _id(name)
        kind = SourceKind.TABLE if kind_of(name) is FileKind.DELIMITED else SourceKind.PICTURE
        try:
            return self._add(Source(_id(name), kind, name, self._files.digest(name)))
        except InputError as error:
            return self._add(Source(_id(name), kind, name, problem=message(name, error)))

    def embedded(self, name: str, picture: Embedded) -> str:
        return self._add_once(SourceKind.PICTURE, name, picture.member, picture.data)

    def table(self, name: str, member: str, figure: Figure) -> str:
        return self._add_once(SourceKind.TABLE, name, member, json.dumps(figure.to_dict()).encode(), figure)

    def text(self, description: Description, member: str | None = None) -> str:
        """A description with no figure."""
        name, digest = description.path, hashlib.sha256(description.text.encode()).hexdigest()
        member = member and self._unused(name, member)
        return self._add(Source(_id(name, member), SourceKind.TEXT, name, digest, member))

    def failed(self, name: str, error: InputError) -> str:
        return self._add(Source(_id(name), SourceKind.TEXT, name, problem=message(name, error)))

    def failed_at(self, place: Place, cause: str) -> str:
        member = self._unused(place.path, f"line-{place.line}")
        problem = f"{place.path}:{place.line}: {cause}"
        return self._add(Source(_id(place.path, member), SourceKind.TEXT, place.path, member=member, problem=problem))

    def describe(self, source: str, descriptions: Iterable[Description]) -> None:
        """Two versions of a paper may share a section, which is checked once."""
        for description in descriptions:
            if (source, description) not in self._excerpts:
                self._descriptions[source].append(description)
            if description.form is Form.EXCERPT:
                self._excerpts.add((source, description))

    def skip(self, path: str, reason: str) -> None:
        self._skipped.add(Skipped(path, reason))

    def inventory(self) -> Inventory:
        sources = (
            replace(source, descriptions=tuple(self._descriptions[name]))
            for name, source in sorted(self._sources.items())
        )
        return Inventory(self._files.base, tuple(sources), tuple(sorted(self._skipped)))

    def _add(self, source: Source) -> str:
        self._sources[source.id] = source
        return source.id

    def _add_once(self, kind: SourceKind, name: str, member: str, content: bytes, figure: Figure | None = None) -> str:
        digest = hashlib.sha256(content).hexdigest()
        if (name, digest) not in self._members:
            member = self._unused(name, member)
            self._members[name, digest] = self._add(
                Source(_id(name, member), kind, name, digest, member, figure=figure)
            )
        return self._members[name, digest]

    def _unused(self, name: str, member: str) -> str:
        """`table`, then `table-2`. A numbered table may have taken that name already."""
        candidate = member
        while _id(name, candidate) in self._sources:
            self._repeats[name, member] += 1
            candidate = f"{member}-{self._repeats[name, member] + 1}"
        return candidate


def _id(name: str, member: str | None = None) -> str:
    """An id names a page of the report, so a picture from above the base must not lead out of that folder."""
    below = "/".join("__" if part == ".." else part for part in name.split("/"))
    return f"{below}#{member}" if member else below
