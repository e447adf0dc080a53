"""The rows of a sample sheet, whether it is CSV, TSV, JSON Lines or Parquet."""

import json
import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from figaudit.errors import InputError
from figaudit.model import Place
from figaudit.sources.documents import Embedded
from figaudit.sources.documents.outline import from_data_uri
from figaudit.sources.files import FileKind, Files, kind_of, suffix_of
from figaudit.sources.located_json import Located, encodable, load_located
from figaudit.sources.traced import Traced
from figaudit.tables import LineError, read_records, surplus_fields

# Few enough that a batch of large pictures fits in memory.
_PARQUET_BATCH = 64
_DOUBLED_QUOTE = re.compile('""')


class Row(NamedTuple):
    """`values` are JSON's kinds, bytes, or a text that knows its place. A `problem` says why some may be missing."""

    place: Place
    values: dict[str, Any]
    problem: str | None = None


class _RowGroup(NamedTuple):
    """The part of a Parquet file that can be read by itself."""

    number: int
    first_line: int


def read_rows(files: Files, name: str, columns: Collection[str] = ()) -> Iterator[Row]:
    """`columns` are names by which a header can be told from a title above it. A Parquet row's number is its line."""
    if suffix_of(name) == ".parquet":
        return _parquet_rows(files, name)
    source = files.traced(name)
    return _delimited_rows(source, columns) if kind_of(name) is FileKind.DELIMITED else _json_rows(source)


def embedded_picture(value: Any, member: str) -> Embedded | None:
    """Hugging Face stores an image as {"bytes": ..., "path": ...}."""
    content = value.get("bytes") if isinstance(value, dict) else value
    if isinstance(content, bytes):
        return Embedded(member, content)
    return from_data_uri(member, content.text) if isinstance(content, Traced) else None


def member_name(row: Row, column: str) -> str:
    return f"row-{row.place.line}-{list(row.values).index(column) + 1}"


def picture_in_sheet(files: Files, name: str, member: str) -> Embedded | None:
    line, column = map(int, member.split("-")[1:])
    version = (files.base / name).stat().st_mtime_ns
    group = _row_group(files, name, line) if suffix_of(name) == ".parquet" else None
    values = list(_rows_by_line(files, name, group, version).get(line, {}).values())
    return embedded_picture(values[column - 1], member) if column <= len(values) else None


def as_text(value: Any) -> str:
    if isinstance(value, Traced):
        return value.text
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=as_text)
    if isinstance(value, bytes):
        return f"({len(value)} bytes)"
    return "" if value is None or value != value else str(value).lower() if isinstance(value, bool) else str(value)


@lru_cache(maxsize=1)
def _rows_by_line(files: Files, name: str, group: _RowGroup | None, version: int) -> dict[int, dict[str, Any]]:
    """A job asks for one picture after another; without this, each would cost a pass over the sheet."""
    rows = _parquet_rows(files, name, group) if group else read_rows(files, name)
    return {row.place.line: row.values for row in rows}


def _delimited_rows(source: Traced, columns: Collection[str]) -> Iterator[Row]:
    header, records, _, delimiter = read_records(source.text, columns)
    names = _distinct_names(header.fields)
    for record in records:
        fields = [source[entry.start : entry.end] for entry in record.entries]
        fields = [
            field if field.text == entry.text else field.sub(_DOUBLED_QUOTE, lambda _: '"')
            for field, entry in zip(fields, record.entries, strict=True)
        ]
        problem = surplus_fields(len(fields), len(names), delimiter) if len(fields) > len(names) else None
        yield Row(source.place._replace(line=record.line), dict(zip(names, fields, strict=False)), problem)


def _distinct_names(header: tuple[str, ...]) -> list[str]:
    names: list[str] = []
    for number, name in enumerate(header, 1):
        names.append(name if name and name not in names else f"{name or 'column'}_{number}")
    return names


def _json_rows(source: Traced) -> Iterator[Row]:
    for match in re.finditer(r"^[ \t]*\S.*", source.text, re.M):
        line = source[match.start() : match.end()]
        try:
            values = load_located(line)
        except InputError as error:
            yield Row(line.place, {}, error.cause if isinstance(error, LineError) else str(error))
            continue
        if isinstance(values, dict):
            yield Row(line.place, {encodable(key): _traced(value, line.place) for key, value in values.items()})
        else:
            yield Row(line.place, {}, 'a row must be a JSON object, such as {"figure": ..., "description": ...}.')


@contextmanager
def _parquet(files: Files, name: str) -> Iterator[Any]:
    import pyarrow
    import pyarrow.parquet

    with files.open(name) as stream:
        try:
            yield pyarrow.parquet.ParquetFile(stream)
        except (pyarrow.ArrowException, UnicodeDecodeError) as error:
            raise InputError(f"It is not a readable Parquet file: {error}") from None


def _parquet_rows(files: Files, name: str, group: _RowGroup | None = None) -> Iterator[Row]:
    with _parquet(files, name) as parquet:
        batches = parquet.iter_batches(_PARQUET_BATCH, row_groups=group and [group.number], use_threads=False)
        rows = (row for batch in batches for row in batch.to_pylist())
        for line, values in enumerate(rows, group.first_line if group else 1):
            place = Place(name, line)
            yield Row(place, {key: _traced(value, place) for key, value in values.items()})


def _row_group(files: Files, name: str, line: int) -> _RowGroup | None:
    with _parquet(files, name) as parquet:
        sizes = [parquet.metadata.row_group(number).num_rows for number in range(parquet.num_row_groups)]
    first_lines = list(accumulate(sizes, initial=1))
    number = bisect_right(first_lines, line) - 1
    return _RowGroup(number, first_lines[number]) if number < len(sizes) else None


def _traced(value: Any, place: Place) -> Any:
    if isinstance(value, list):
        return [_traced(item, place) if isinstance(item, str) else item for item in value]
    if isinstance(value, str):
        return value.traced if isinstance(value, Located) else Traced.at(place, value)
    return value
