"""One file at once, without the workflow."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from figaudit.cache import Cache, digest_of
from figaudit.decoding import decode_text
from figaudit.errors import InputError, PassingError
from figaudit.extraction.engines import engine_versions, missing_engines
from figaudit.model import Figure
from figaudit.pipeline.readings import Readings, reading_in, require_engines
from figaudit.pipeline.versions import reader_version
from figaudit.pipeline.worker import Worker
from figaudit.settings import Limits, Reader
from figaudit.sources import message
from figaudit.tables import delimited_table, to_panels

TABLE_SUFFIXES = (".csv", ".tsv")


def is_table(path: Path) -> bool:
    return path.suffix.lower() in TABLE_SUFFIXES


def figures_in(path: Path, reader: Reader, limits: Limits, cache: Cache | None, worker: Worker | None) -> list[Figure]:
    """Without a worker the file is read in this process, with no limit on time or memory."""
    if is_table(path):
        text = text_in(path, limits)
        with _naming(path):
            panels = to_panels(table := delimited_table(text))
        return [Figure(tuple(panels), table.title)] if panels else []
    require_engines(reader, missing_engines(reader), strict=False)
    readings = Readings(cache, reader_version(engine_versions(reader), limits) if cache else "", reader, limits)
    with _naming(path):
        data = _bytes_in(path, limits)
        return list(reading_in(readings.stored(digest_of(data)) or readings.read(data, worker)).figures)


def text_in(path: Path, limits: Limits) -> str:
    with _naming(path):
        text = decode_text(_bytes_in(path, limits))
        limits.check_text(len(text))
        return text


def _bytes_in(path: Path, limits: Limits) -> bytes:
    try:
        limits.check_file(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{error.strerror}.") from None


@contextlib.contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(message(str(path), error)) from None
    except PassingError as error:
        raise PassingError(f"{path}: {error}") from None
