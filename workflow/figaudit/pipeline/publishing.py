"""Write the output folder, without ever deleting or overwriting what someone else wrote.

A manifest in the folder holds the digest of each file that is ours.
"""

import contextlib
import itertools
import json
import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path, PurePosixPath

from figaudit.cache import digest_of, write_atomically
from figaudit.errors import UsageError
from figaudit.outputs import MANIFEST, REVIEW, RUN_RECORD

MANIFEST_FORMAT = 1
STAGING = ".figaudit-staging"
FRESH_REVIEW = "review.new.csv"

Manifest = dict[str, list[str]]
Stamps = Mapping[str, Sequence[int] | None]


class Publication:
    """Nothing in the folder changes until all files are made, so a failure leaves the last report whole."""

    def __init__(self, out: Path) -> None:
        self._out = out
        self._staging = out / STAGING
        self._before = _read_manifest(out)
        self._after: Manifest = {RUN_RECORD: []}
        self._staged: list[str] = []
        self._edited: list[str] = []
        self.notices: list[str] = []

    def publish(self, files: Iterable[tuple[str, bytes]]) -> Stamps:
        if RUN_RECORD not in self._before and (self._out / RUN_RECORD).exists():
            raise self._in_the_way(RUN_RECORD)
        try:
            for name, content in files:
                self._stage(name, content)
            self._commit()
        finally:
            shutil.rmtree(self._staging, ignore_errors=True)
        return {name: _stamp(self._out / name) for name in (*self._after, MANIFEST) if name != RUN_RECORD}

    def _stage(self, name: str, content: bytes) -> None:
        present, digest = self._digest(name), digest_of(content)
        if present not in (None, digest, *self._before.get(name, ())):
            if name == REVIEW:
                self._after[name] = self._before.get(name, [])
                self.notices.append(f"{REVIEW} was edited, so it is kept. The current list is {FRESH_REVIEW}.")
                return self._stage(FRESH_REVIEW, content)
            if name not in self._before:
                raise self._in_the_way(name)
            self._edited.append(name)
        self._after[name] = [digest]
        if present != digest:
            write_atomically(self._staging / name, content)
            self._staged.append(name)
        return None

    def _commit(self) -> None:
        # Should the run be killed below, either version of a file is known to be ours.
        names = self._before | self._after
        self._write_manifest({name: [*self._before.get(name, ()), *self._after.get(name, ())] for name in names})
        for name in self._edited:
            self._set_aside(name)
        for name in self._before.keys() - self._after.keys():
            self._withdraw(name)
        for name in self._staged:
            (self._out / name).parent.mkdir(parents=True, exist_ok=True)
            (self._staging / name).replace(self._out / name)
        self._write_manifest(self._after)

    def _set_aside(self, name: str) -> None:
        path = self._out / name
        places = (path.with_stem(f"{path.stem}.edited-{number}") for number in itertools.count(1))
        place = path.rename(next(place for place in places if not place.exists()))
        self.notices.append(f"{name} was edited. That version is kept as {place.name}.")

    def _withdraw(self, name: str) -> None:
        if self._digest(name) in self._before[name]:
            (self._out / name).unlink()
            with contextlib.suppress(OSError):
                for folder in PurePosixPath(name).parents[:-1]:
                    (self._out / folder).rmdir()

    def _digest(self, name: str) -> str | None:
        try:
            return digest_of((self._out / name).read_bytes())
        except FileNotFoundError:
            return None
        except (IsADirectoryError, NotADirectoryError):
            return "in the way"

    def _write_manifest(self, files: Manifest) -> None:
        manifest = json.dumps({"format": MANIFEST_FORMAT, "files": files}, indent=0, sort_keys=True)
        write_atomically(self._out / MANIFEST, manifest.encode())

    def _in_the_way(self, name: str) -> UsageError:
        return UsageError(
            f"{self._out / name}: figaudit did not write this and will not replace it. Move it, or change --out."
        )


def is_untouched(out: Path, stamps: Stamps) -> bool:
    return all(_stamp(out / name) == stamp for name, stamp in stamps.items())


def _stamp(path: Path) -> list[int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return [status.st_size, status.st_mtime_ns]


def _read_manifest(out: Path) -> Manifest:
    try:
        files: Manifest = json.loads((out / MANIFEST).read_bytes())["files"]
        # A folder of results may come from someone else; its manifest has no say over files outside it.
        return {
            name: digests for name, digests in files.items() if not name.startswith("/") and ".." not in name.split("/")
        }
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return {}
