"""List the files under the given paths, and say which are left out."""

import fnmatch
import json
import os
import posixpath
import re
from dataclasses import dataclass, field
from pathlib import Path

from figaudit.errors import UsageError
from figaudit.model import Skipped
from figaudit.outputs import MANIFEST
from figaudit.settings import Settings
from figaudit.sources.files import Files, repository_of, suggestion

_ENVIRONMENT_MARKS = frozenset(("pyvenv.cfg", "conda-meta"))
_PACKAGE_FOLDERS = ("node_modules", "site-packages")
_LITTER = re.compile(r"\..*|__pycache__|__MACOSX|Thumbs\.db|desktop\.ini|~\$.*", re.S)


@dataclass
class Listing:
    """`given` are the input files. `beside` share a folder with a file that was named alone, and may be its partners.

    What comes and goes with running tools (hidden files, figaudit's own output) is not among the `skipped`, or two
    runs on the same inputs would give two reports.
    """

    files: Files
    settings: Settings
    given: set[str] = field(default_factory=set)
    beside: set[str] = field(default_factory=set)
    named: set[str] = field(default_factory=set)
    skipped: set[Skipped] = field(default_factory=set)

    def __post_init__(self) -> None:
        settings = self.settings
        own = (settings.cache, settings.templates, settings.corrections, settings.baseline, settings.compare)
        self._own = {self.files.name_of(path.resolve()) for path in own if path}
        self._out = self.files.name_of(settings.out.resolve())
        self._globs = [(glob, _compiled(glob)) for glob in settings.exclude]
        self._linked: set[Path] = set()

    def exclusion(self, name: str) -> str | None:
        """Why `name` is excluded, if it is. A glob matches any run of its folders and name, from here or the base."""
        for glob, pattern in self._globs:
            if pattern.search(name) or pattern.match(os.path.relpath(self.files.base / name)):
                return f'It matches the exclude pattern "{glob}".'
        return None

    def add(self, path: Path) -> None:
        name = self.files.name_of(path)
        if path.is_dir():
            self._linked.add(path)
            self._walk("" if name == "." else name, depth=0)
        elif reason := self.exclusion(name) or _bad_name(name):
            self._skip(name, reason)
        else:
            self.given.add(name)
            self.named.add(name)

    def add_neighbours(self) -> None:
        for folder in {posixpath.dirname(name) for name in self.named}:
            for name, entry in self._entries(folder).items():
                if name not in self.given and not _LITTER.fullmatch(entry.name) and not self._refusal(name, entry):
                    self.beside.add(name)

    def _walk(self, folder: str, depth: int) -> None:
        entries = self._entries(folder)
        names = {entry.name for entry in entries.values()}
        if depth and names & _ENVIRONMENT_MARKS:
            return self._skip(f"{folder}/", "It is a virtual environment.")
        is_output = MANIFEST in names or (folder or ".") == self._out
        written = _written(self.files.base / folder) if is_output else set()
        for name, entry in entries.items():
            if _LITTER.fullmatch(entry.name) or entry.name in written or name in self._own:
                continue
            is_folder = Path(entry).is_dir() if entry.is_symlink() else entry.is_dir()
            if is_output and depth:
                if entry.name != "README.md":  # which only keeps the folder in git
                    self._skip(name + "/" * is_folder, "It is in an output folder. Give it as a path to have it read.")
            elif reason := self._refusal(name, entry) or (is_folder and self._folder_refusal(entry, depth)):
                self._skip(name + "/" * is_folder, reason)
            elif is_folder:
                self._walk(name, depth + 1)
            else:
                self.given.add(name)
        return None

    def _entries(self, folder: str) -> dict[str, os.DirEntry[str]]:
        try:
            with os.scandir(self.files.base / folder) as entries:
                return dict(sorted(((f"{folder}/{e.name}" if folder else e.name), e) for e in entries))
        except OSError as error:
            self._skip(f"{folder or '.'}/", f"It cannot be read: {error.strerror}.")
            return {}

    def _refusal(self, name: str, entry: os.DirEntry[str]) -> str | None:
        if entry.is_symlink() and not self.files.allows(name):
            return "It is a link to a place outside the folders that were given."
        return self.exclusion(name) or _bad_name(name)

    def _folder_refusal(self, entry: os.DirEntry[str], depth: int) -> str | None:
        if entry.name in _PACKAGE_FOLDERS:
            return "It holds installed packages."
        if depth >= self.files.limits.nesting:
            return f"It lies deeper than limits.nesting ({self.files.limits.nesting})."
        if entry.is_symlink():
            target = Path(entry.path).resolve()
            if any(target.is_relative_to(other) or other.is_relative_to(target) for other in self._linked):
                return "It is a link to a folder that is read under its own name."
            self._linked.add(target)
        return None

    def _skip(self, name: str, reason: str) -> None:
        self.skipped.add(Skipped(os.fsencode(name).decode(errors="backslashreplace"), reason))


def list_inputs(settings: Settings) -> Listing:
    if not settings.paths:
        raise UsageError("No input was given. Name the files or folders to read.")
    paths = sorted(set(map(_existing, settings.paths)))
    folders = [path if path.is_dir() else path.parent for path in paths]
    roots = {*map(repository_of, set(folders)), *(path.resolve() for path in paths if path.is_symlink())}
    listing = Listing(Files(Path(os.path.commonpath(folders)), settings.limits, frozenset(map(str, roots))), settings)
    for path in paths:
        listing.add(path)
    listing.add_neighbours()
    return listing


def _existing(given: Path) -> Path:
    """Without links, except that a linked file keeps its own name, by which its partners are found."""
    path = Path(os.path.expanduser(given))  # noqa: PTH111
    if os.path.exists(path):  # noqa: PTH110
        return path.resolve() if path.is_dir() else path.parent.resolve() / path.name
    if str(given).startswith(("http:", "https:")):
        raise UsageError(f"{given}: figaudit does not fetch URLs. Download the file and give its path.")
    meant = suggestion(path)
    hint = f" Did you mean {given.parent / meant}?" if meant and meant != path.name else ""
    raise UsageError(f"{given}: there is no such file or folder.{hint}")


def _compiled(glob: str) -> re.Pattern[str]:
    plain = glob.removeprefix("./").strip("/")
    spellings = {plain, plain.replace("**/", "")}
    return re.compile("|".join(f"(?:^|/){fnmatch.translate(s + below)}" for s in spellings for below in ("", "/*")))


def _bad_name(name: str) -> str | None:
    undecoded = not name.isascii() and re.search("[\udc80-\udcff]", name)
    return "Its name is not valid UTF-8. Rename it." if undecoded else None


def _written(folder: Path) -> set[str]:
    """The entries of an output folder that figaudit made."""
    try:
        names = [name.partition("/")[0] for name in json.loads((folder / MANIFEST).read_bytes())["files"]]
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        names = []
    return {*names, "logs"}
