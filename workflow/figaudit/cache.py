"""Results on disk, addressed by a digest of everything that they depend on."""

import contextlib
import hashlib
import json
import os
import re
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import BinaryIO

# Only files named like this are ever pruned, so a cache may share its folder with other things.
ENTRY_NAME = re.compile(r"[0-9a-f]{64}(\.[0-9a-f]{8}\.part)?")


class Stage(StrEnum):
    EXTRACT = "extract"
    VALIDATE = "validate"
    SUMMARISE = "summarise"
    PAGES = "pages"
    REPORT = "report"


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def key_of(*parts: object) -> str:
    """A digest of JSON-like data."""
    return digest_of(json.dumps(parts, default=str).encode())


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a file that appears whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_name(f"{path.name}.{secrets.token_hex(4)}.part")
    try:
        with part.open("wb") as stream:
            yield stream
        part.replace(path)
    except OSError as error:
        error.filename = error.filename or str(path)
        raise
    finally:
        part.unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as stream:
        stream.write(content)


@dataclass(frozen=True, slots=True)
class Cache:
    """An entry starts with the digest of its content, so that a damaged one counts as missing."""

    root: Path

    def create(self) -> None:
        if not self.root.exists():
            write_atomically(self.root / ".gitignore", b"*\n")

    def get(self, stage: Stage, key: str) -> bytes | None:
        path = self._path(stage, key)
        try:
            seal, _, content = path.read_bytes().partition(b"\n")
        except OSError:
            return None
        if seal != digest_of(content).encode():
            return None
        # Pruning goes by last use. Another user's entry cannot be touched, and is still good.
        with contextlib.suppress(OSError):
            os.utime(path)
        return content

    def put(self, stage: Stage, key: str, content: bytes) -> None:
        self.create()
        write_atomically(self._path(stage, key), digest_of(content).encode() + b"\n" + content)

    def entries(self, stage: Stage) -> list[Path]:
        return [path for path in (self.root / stage).glob("??/*") if ENTRY_NAME.fullmatch(path.name)]

    def _path(self, stage: Stage, key: str) -> Path:
        return self.root / stage / key[:2] / key
