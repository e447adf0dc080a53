"""The files that pass between jobs: JSON lines in gzip, whose checksum shows damage."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from figaudit.cache import replacing
from figaudit.model import Json


def write_records(path: Path, records: Iterable[Json]) -> None:
    with replacing(path) as stream, gzip.GzipFile("", "wb", 1, stream, mtime=0) as packed:
        for record in records:
            packed.write(json.dumps(record).encode() + b"\n")


def read_records(path: Path) -> Iterator[Json]:
    with gzip.open(path) as packed:
        yield from map(json.loads, packed)


def is_intact(path: Path) -> bool:
    try:
        return bool(gzip.decompress(path.read_bytes()))
    except (OSError, EOFError, zlib.error):
        return False
