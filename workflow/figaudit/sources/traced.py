"""Text that remembers where in the user's files it came from, however it is cut, edited and joined."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from figaudit.model import Anchor, Description, Form, Place

_OFFSET = attrgetter("offset")


@dataclass(frozen=True, eq=False)
class Origin:
    """A file's text. A binary file has none, only pages, or rows that count as lines."""

    path: str
    text: str = ""
    first_line: int = 1

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def place(self, position: int, page: int | None = None) -> Place:
        index = bisect_right(self._line_starts, position) - 1
        return Place(self.path, self.first_line + index, position - self._line_starts[index] + 1, page)


class _Run(NamedTuple):
    """From `offset` on, the text copies its origin from `position`; or, if not `copied`, stands in for it."""

    offset: int
    origin: Origin
    position: int
    copied: bool = True
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Traced:
    text: str
    _runs: tuple[_Run, ...]

    @classmethod
    def of(cls, path: str, text: str) -> Traced:
        return cls(text, (_Run(0, Origin(path, text), 0),))

    @classmethod
    def at(cls, place: Place, text: str) -> Traced:
        """Text out of a binary file, all of which stands at one place."""
        return cls(text, (_Run(0, Origin(place.path, first_line=place.line), 0, False, place.page),))

    @classmethod
    def join(cls, pieces: Iterable[Traced], separator: str = "") -> Traced:
        texts, runs, offset = [], [], 0
        for piece in pieces:
            texts.append(piece.text)
            runs += [run._replace(offset=run.offset + offset) for run in piece._runs]
            offset += len(piece.text) + len(separator)
        return cls(separator.join(texts), tuple(runs))

    def __getitem__(self, part: slice) -> Traced:
        start, end, _ = part.indices(len(self.text))
        later = self._runs[bisect_right(self._runs, start, key=_OFFSET) : bisect_left(self._runs, end, key=_OFFSET)]
        runs = (self._run_at(start), *later)
        return Traced(self.text[start:end], tuple(run._replace(offset=run.offset - start) for run in runs))

    def strip(self, characters: str | None = None) -> Traced:
        start = len(self.text) - len(self.text.lstrip(characters))
        return self[start : start + len(self.text.strip(characters))]

    def replaced(self, text: str) -> Traced:
        """Other words that stand where this text begins."""
        return Traced(text, (self._run_at(0)._replace(copied=False),))

    def on_page(self, page: int | None) -> Traced:
        return Traced(self.text, tuple(run._replace(page=page) for run in self._runs))

    def edited(self, edits: Iterable[tuple[int, int, str]]) -> Traced:
        """With each (start, end, replacement) applied. They come in order and do not overlap."""
        pieces, position = [], 0
        for start, end, replacement in edits:
            pieces.append(self[position:start])
            pieces += [self[start:start].replaced(replacement)] if replacement else []
            position = end
        return Traced.join([*pieces, self[position:]]) if pieces else self

    def sub(self, pattern: re.Pattern[str], replacement: Callable[[re.Match[str]], str] = lambda _: "") -> Traced:
        return self.edited((*match.span(), replacement(match)) for match in pattern.finditer(self.text))

    def place_at(self, offset: int) -> Place:
        run = self._run_at(offset)
        return run.origin.place(run.position, run.page)

    @property
    def place(self) -> Place:
        return self.place_at(0)

    def described(self, form: Form, author: str | None = None) -> Description:
        places = {run.offset: self.place_at(run.offset) for run in self._runs}
        # A line break that the file does not have must not move the text after it to another line.
        breaks = (match.end() for match in re.finditer("\n", self.text))
        places |= {offset: self.place_at(offset) for offset in breaks if not self._run_at(offset).copied}
        anchors = tuple(Anchor(offset, place) for offset, place in sorted(places.items()))
        return Description(self.place.path, self.text, form, author, anchors)

    def _run_at(self, offset: int) -> _Run:
        """The rest of the run that holds `offset`."""
        run = self._runs[bisect_right(self._runs, offset, key=_OFFSET) - 1]
        return _Run(offset, run.origin, run.position + run.copied * (offset - run.offset), run.copied, run.page)
