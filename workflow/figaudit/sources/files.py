"""The kinds of input file, and reading them within the limits and the folders that were given."""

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
from pathlib import Path
from typing import BinaryIO

from figaudit.decoding import decode_text
from figaudit.errors import InputError
from figaudit.settings import Limits
from figaudit.sources.traced import Traced
from figaudit.tables import LineError

MEGABYTE = 1_000_000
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
    return posixpath.splitext(name)[1].lower()


def kind_of(name: str) -> FileKind | None:
    return _KINDS.get(suffix_of(name))


def message(name: str, error: InputError) -> str:
    return f"{name}:{error.line}: {error.cause}" if isinstance(error, LineError) else f"{name}: {error}"


def suggestion(path: Path) -> str | None:
    """The name in the same folder that a missing path most likely meant."""
    try:
        names = {other.name.casefold(): other.name for other in sorted(path.parent.iterdir())}
    except (OSError, ValueError):
        return None
    wanted = path.name.casefold()
    renamed = [name for name in names if name.rpartition(".")[0] == path.stem.casefold()]
    close = difflib.get_close_matches(wanted, renamed or names, n=1, cutoff=0 if renamed else 0.7)
    return names[close[0]] if close else None


def repository_of(folder: Path) -> Path:
    """The checkout that holds `folder`, or else the folder itself."""
    return next((place for place in (folder, *folder.parents) if os.path.lexists(place / ".git")), folder)


@dataclass(frozen=True, slots=True)
class Files:
    """The input files, by their names below `base`. Nothing outside `roots` may be referred to."""

    base: Path
    limits: Limits
    roots: tuple[Path, ...] = ()

    def name_of(self, path: Path) -> str:
        return Path(os.path.relpath(path, self.base)).as_posix()

    def allows(self, name: str) -> bool:
        real = Path(os.path.realpath(self.base / name))
        return any(real.is_relative_to(root) for root in self.roots)

    def find(self, reference: str, folder: str) -> str | None:
        """The file that a document in `folder` means by `reference`, if there is one."""
        if not reference.isprintable() and any(unicodedata.category(letter) in ("Cc", "Cs") for letter in reference):
            return None
        written = reference.replace("\\", "/")
        paths = [self.base / folder / written]
        if written.startswith("/"):  # on GitHub, that is the repository's top
            paths += [root / written.lstrip("/") for root in self.roots]
        names = [name for name in map(self.name_of, paths) if self.allows(name)]
        if not names:
            raise InputError(f"{reference} lies outside the folders that were given, so it is not read.")
        spellings = (
            spelt
            for name in names
            for spelt in (name, unicodedata.normalize("NFC", name), unicodedata.normalize("NFD", name))
        )
        return next((name for name in spellings if os.path.isfile(self.base / name) and self.allows(name)), None)  # noqa: PTH113

    def missing(self, reference: str, folder: str) -> InputError:
        meant = suggestion(self.base / folder / reference)
        hint = f" Did you mean {posixpath.join(posixpath.dirname(reference), meant)}?" if meant else ""
        return InputError(f"{reference} does not exist. Paths are relative to this file.{hint}")

    @contextmanager
    def open(self, name: str) -> Iterator[BinaryIO]:
        path = self.base / name
        try:
            status = path.stat()
            if not stat.S_ISREG(status.st_mode):
                raise InputError("It is not a regular file.")
            if status.st_size > self.limits.file_mb * MEGABYTE:
                raise InputError(f"It is larger than limits.file_mb ({self.limits.file_mb:,} MB).")
            with path.open("rb") as stream:
                yield stream
        except OSError as error:
            raise InputError(f"It cannot be read: {error.strerror or error}.") from None

    def read(self, name: str, size: int = -1) -> bytes:
        with self.open(name) as stream:
            return stream.read(size)

    def digest(self, name: str) -> str:
        digest = hashlib.sha256()
        with self.open(name) as stream:
            while block := stream.read(MEGABYTE):
                digest.update(block)
        return digest.hexdigest()

    def traced(self, name: str) -> Traced:
        """A file that may hold pictures or many texts, and so be longer than one text may."""
        return Traced.of(name, decode_text(self.read(name)))

    def text(self, name: str) -> str:
        return self.bounded(decode_text(self.read(name)))

    def bounded(self, text: str) -> str:
        self.check_length(len(text))
        return text

    def check_length(self, characters: int) -> None:
        if characters > self.limits.text_characters:
            raise InputError(f"Its text is longer than limits.text_characters ({self.limits.text_characters:,}).")
