"""Pairing by name: `x.png` with `x.md`, `x.<author>.md` and `x.csv`."""

import posixpath
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from figaudit.sources.files import PICTURE_SUFFIXES, FileKind, kind_of, suffix_of

_GENERAL_STEMS = ("description", "caption")
_GENERAL_ENDING = re.compile(rf"(?<=.)[._ -](?:{'|'.join(_GENERAL_STEMS)})(?=\.|$)", re.I)
_TEXT_FOLDERS = tuple(f"{stem}s" for stem in _GENERAL_STEMS)


@dataclass
class Family:
    """The files of one stem. Pictures come best form first; `texts` maps each description to its author."""

    pictures: list[str] = field(default_factory=list)
    tables: list[str] = field(default_factory=list)
    texts: dict[str, str | None] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return [*self.pictures, *self.tables, *self.texts]


def families(names: Iterable[str]) -> list[Family]:
    """Every picture, results table and text among `names` is in exactly one family."""
    folders: dict[str, list[str]] = defaultdict(list)
    for name in sorted(names):
        folders[posixpath.dirname(name)].append(name)
    for folder, pictured in _text_folders(folders):
        folders[pictured] += folders.pop(folder)
    return [family for folder in folders.values() for family in _families_in(folder)]


def _text_folders(folders: dict[str, list[str]]) -> list[tuple[str, str]]:
    """Each `captions/` that holds only texts, with the one folder of pictures that lies beside it."""
    kinds = {folder: set(map(kind_of, names)) for folder, names in folders.items() if folder}
    pictured: dict[str, list[str]] = defaultdict(list)
    for folder in kinds:
        if FileKind.PICTURE in kinds[folder]:
            pictured[posixpath.dirname(folder)].append(folder)
    return [
        (folder, beside[0])
        for folder in kinds
        if posixpath.basename(folder).lower() in _TEXT_FOLDERS and kinds[folder] <= {FileKind.TEXT, None}
        if len(beside := pictured[posixpath.dirname(folder)]) == 1
    ]


def _families_in(names: list[str]) -> Iterator[Family]:
    by_stem: dict[str, Family] = defaultdict(Family)
    texts = []
    for name in names:
        match kind_of(name):
            case FileKind.PICTURE:
                by_stem[_stem(name)].pictures.append(name)
            case FileKind.DELIMITED:
                by_stem[_stem(name)].tables.append(name)
            case FileKind.TEXT:
                texts.append(name)
    for family in by_stem.values():
        family.pictures.sort(key=lambda name: PICTURE_SUFFIXES.index(suffix_of(name)))
    figures = [family for family in by_stem.values() if family.pictures] or list(by_stem.values())
    general = dict.fromkeys(_GENERAL_STEMS, figures[0]) if len(figures) == 1 else {}

    cases = Counter(map(str.lower, by_stem))
    any_case = general | {stem.lower(): family for stem, family in by_stem.items() if cases[stem.lower()] == 1}

    alone = []
    for name in texts:
        for stem, author in _readings(name):
            if owner := by_stem.get(stem) or any_case.get(stem.lower()):
                owner.texts[name] = author
                break
        else:
            alone.append(name)
    yield from by_stem.values()
    # With no picture to show where the stem ends, a second text of that stem has to.
    shared = Counter(stem for name in alone for stem, _ in _readings(name))
    for name in alone:
        authors = (author for stem, author in _readings(name) if shared[stem] > 1)
        yield Family(texts={name: next((author for author in authors if not _is_number(author)), None)})


def _stem(name: str) -> str:
    """Accents are composed, since macOS writes them apart in some names and not in others."""
    return unicodedata.normalize("NFC", posixpath.basename(name).rpartition(".")[0])


def _readings(name: str) -> Iterator[tuple[str, str | None]]:
    """Each way to split a text's name into a stem and an author, longest stem first."""
    if (bare := _GENERAL_ENDING.sub("", whole := _stem(name))) != whole:  # x_caption.txt
        yield whole, None
    parts = bare.split(".")
    for length in range(len(parts), 0, -1):
        author = parts[length:]
        if author and f".{author[0].lower()}" in PICTURE_SUFFIXES:  # x.png.md
            author = author[1:]
        yield ".".join(parts[:length]), ".".join(author) or None


def _is_number(author: str | None) -> bool:
    return author is not None and author[0].isdigit()
