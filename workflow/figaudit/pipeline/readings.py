"""Readings by way of the cache. The workflow, the commands and the Python functions share these entries."""

import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from figaudit.cache import Cache, Stage, digest_of, key_of
from figaudit.errors import InputError, UsageError
from figaudit.extraction import read_file
from figaudit.model import Json, Reading
from figaudit.pipeline.worker import Worker
from figaudit.settings import Engine, Limits, Reader

INSTALL_HINTS = {
    Engine.TESSERACT: 'Install it with "sudo apt-get install tesseract-ocr" or "brew install tesseract"',
    Engine.RAPIDOCR: 'Install it with "pip install rapidocr onnxruntime" and check reader.models',
}


@dataclass(frozen=True, slots=True)
class Readings:
    """An entry is {"reading": ...}, or {"problem": ...} for a file that will always be refused."""

    cache: Cache | None
    version: str
    reader: Reader
    limits: Limits

    def stored(self, digest: str) -> Json | None:
        content = self.cache and self.cache.get(Stage.EXTRACT, key_of(self.version, digest))
        return json.loads(content) if content else None

    def read(self, data: bytes, worker: Worker | None) -> Json:
        """A passing failure is raised, and so never stored."""
        arguments = data, self.reader, self.limits
        entry: Json
        try:
            reading = worker.call(_read_in_worker, *arguments) if worker else read_file(*arguments)
            entry = {"reading": reading.to_dict()}
        except InputError as error:
            entry = {"problem": str(error)}
        if self.cache:
            self.cache.put(Stage.EXTRACT, key_of(self.version, digest_of(data)), json.dumps(entry).encode())
        return entry


def reading_in(entry: Json) -> Reading:
    if "problem" in entry:
        raise InputError(entry["problem"])
    return Reading.from_dict(entry["reading"])


def require_engines(reader: Reader, missing: Sequence[Engine], strict: bool) -> None:
    """Going on with fewer witnesses is a courtesy for a first look. A gate or a cluster must not depend on luck."""
    if missing and (strict or set(missing) == set(reader.engines)):
        engine = missing[0]
        raise UsageError(
            f"reader.engines names {engine}, which is missing here. {INSTALL_HINTS[engine]}, or take it off that list."
        )


def _read_in_worker(data: bytes, reader: Reader, limits: Limits) -> Reading:
    # pytesseract imports pandas if it can, which takes as long as reading a figure and serves nothing here.
    sys.modules["pandas"] = None  # type: ignore[assignment]
    return read_file(data, reader, limits)
