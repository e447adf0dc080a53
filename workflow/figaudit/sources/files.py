"""The kinds of input file, and reading them within the limits and the folders that were given."""
# Path objects would double the time that listing a large collection takes.
# ruff: noqa: PTH113, PTH116, PTH120, PTH123

import difflib
import hashlib
import os
import posixpath
import stat
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from figaudit.decoding import decode_text
from figaudit.errors import InputError
from figaudit.settings import Limits
from figaudit.sources.traced import Traced
from figaudit.tables import LineError

_BLOCK_BYTES = 1_000_000
# Enough of a data file to tell what it is. Some are huge, and every run looks at them.
_START_BYTES = 100_000
# Every row of a sheet may miss its file, and comparing each with thousands of names would take hours.
_MOST_NAMES_COMPARED = 200
_SITE_ASSETS = ("", "/static", "/public")
# Of several forms of one figure the earliest is read: vector before bitmap, lossless before lossy.
PICTURE_SUFFIXES = (".pdf", ".svg", ".png", ".tif", ".tiff", ".bmp", ".webp", ".jpg", ".jpeg", ".gif")


class FileKind(Enum):
    PICTURE = auto()
    TEXT = auto()
    LATEX = auto()
    NOTEBOOK = auto()
    JSON = auto()
    DELIMITED = auto()
    RECORDS = auto()


_KINDS = {
    **dict.fromkeys(PICTURE_SUFFIXES, FileKind.PICTURE),
    **dict.fromkeys((".md", ".markdown", ".mdx", ".qmd", ".rmd", ".txt"), FileKind.TEXT),
    **dict.fromkeys((".csv", ".tsv"), FileKind.DELIMITED),
    **dict.fromkeys((".jsonl", ".ndjson", ".parquet"), FileKind.RECORDS),
    ".tex": FileKind.LATEX,
    ".ipynb": FileKind.NOTEBOOK,
    ".json": FileKind.JSON,
}


def suffix_of(name: str) -> str:
    return name[name.rfind(".") :].lower() if "." in name.rpartition("/")[2] else ""


def kind_of(name: str) -> FileKind | None:
    return _KINDS.get(suffix_of(name))


def message(name: str, error: InputError) -> str:
    """As `name: cause`, or `name:line: cause` where the line is known."""
    return f"{name}:{error.line}: {error.cause}" if isinstance(error, LineError) else f"{name}: {error}"


def suggestion(path: Path) -> str | None:
    """The name in the same folder that a missing path most likely meant."""
    try:
        names = _names_by_stem(path.parent, path.parent.stat().st_mtime_ns)
    except (OSError, ValueError):
        return None
    stem = path.stem.casefold()
    if stem not in names and len(names) <= _MOST_NAMES_COMPARED:
        stem = "".join(difflib.get_close_matches(stem, names, n=1, cutoff=0.7))
    return max(names.get(stem, ()), key=lambda name: suffix_of(name) == suffix_of(path.name), default=None)


@lru_cache(maxsize=8)
def _names_by_stem(folder: Path, version: int) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for path in sorted(folder.iterdir(), key=lambda path: (kind_of(path.name) is not FileKind.PICTURE, path)):
        names.setdefault(path.stem.casefold(), []).append(path.name)
    return names


def repository_of(folder: Path) -> Path:
    """The checkout that holds `folder`, or else the folder itself."""
    return next((place for place in (folder, *folder.parents) if os.path.lexists(place / ".git")), folder)


@dataclass(frozen=True, slots=True)
class Files:
    """The input files, by their names below `base`. Nothing outside `roots` may be referred to."""

    base: Path
    limits: Limits
    roots: frozenset[str] = frozenset()

    def name_of(self, path: str | Path) -> str:
        return os.path.relpath(path, self.base).replace(os.sep, "/")

    def allows(self, name: str) -> bool:
        place = os.path.realpath(f"{self.base}/{name}")
        while place not in self.roots and place != (parent := os.path.dirname(place)):
            place = parent
        return place in self.roots

    def find(self, reference: str, folder: str) -> str | None:
        """The file that a document in `folder` means by `reference`, if there is one that may be read."""
        written = reference.replace("\\", "/")
        paths = [posixpath.join(self.base, folder, written)]
        if written.startswith("/"):  # the top of the repository, or of a site within it
            tops = [*sorted(self.roots), *map(str, (self.base / folder / "_").parents)]
            paths += [top + assets + written for top in tops for assets in _SITE_ASSETS]
        for path in paths:
            for spelt in dict.fromkeys((path, unicodedata.normalize("NFC", path), unicodedata.normalize("NFD", path))):
                if os.path.isfile(spelt) and self.allows(name := self.name_of(spelt)):
                    return name
        return None

    def missing(self, reference: str, folder: str, relative_to: str | None = None) -> InputError:
        """Why `find` found nothing."""
        path = self.base / folder / reference.replace("\\", "/").replace("\0", "")
        if not self.allows(self.name_of(path)):
            return InputError(f"{reference} lies outside the folders that were given, so it is not read.")
        meant = suggestion(path)
        hint = f" Did you mean {posixpath.join(posixpath.dirname(reference), meant)}?" if meant else ""
        return InputError(f"{reference} does not exist. Paths are relative to {relative_to or 'this file'}.{hint}")

    @contextmanager
    def open(self, name: str) -> Iterator[BinaryIO]:
        path = f"{self.base}/{name}"
        try:
            status = os.stat(path)
            if not stat.S_ISREG(status.st_mode):
                raise InputError("It is not a regular file.")
            self.limits.check_file(status.st_size)
            with open(path, "rb") as stream:
                yield stream
        except OSError as error:
            raise InputError(f"It cannot be read: {error.strerror or error}.") from None

    def read(self, name: str) -> bytes:
        with self.open(name) as stream:
            return stream.read()

    def start(self, name: str) -> str:
        """The first whole lines of a text file; nothing if it cannot be read, which reading all of it will report."""
        try:
            with self.open(name) as stream:
                text = decode_text(data := stream.read(_START_BYTES))
        except InputError:
            return ""
        return text if len(data) < _START_BYTES else text[: text.rfind("\n") + 1 or None]

    def digest(self, name: str) -> str:
        digest = hashlib.sha256()
        with self.open(name) as stream:
            while block := stream.read(_BLOCK_BYTES):
                digest.update(block)
        return digest.hexdigest()

    def traced(self, name: str) -> Traced:
        """A file that may hold pictures or many texts, and so be longer than one text may."""
        return Traced.of(name, decode_text(self.read(name)))

    def text(self, name: str) -> str:
        text = decode_text(self.read(name))
        self.limits.check_text(len(text))
        return text
