"""Sample sheets and Hugging Face imagefolders: a figure, a description and an optional author in each row."""

import difflib
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, NamedTuple

from figaudit.errors import InputError
from figaudit.model import Description, Form, Place
from figaudit.settings import Sheet
from figaudit.sources.documents import Embedded, Link
from figaudit.sources.files import PICTURE_SUFFIXES, FileKind, Files, kind_of
from figaudit.sources.rows import Row, as_text, embedded_picture, member_name, read_rows
from figaudit.sources.traced import Traced

SHEET_FORMAT = 1
_VERSION = "sheet_version"
# The usual names of each column, the likeliest first. Each may also end in one of the `_PATH_ENDINGS`.
_USUAL = {
    "figure": ("figure", "file_name", "image", "file", "filename", "img", "picture", "chart", "plot", "path"),
    "description": ("description", "caption", "text", "alt_text", "alt", "summary", "response", "answer", "output"),
    "author": ("author", "describer", "model"),
}
_PATH_ENDINGS = ("_path", "_file", "_file_name", "_filename")
_SNIFFED_ROWS = 20
_SIGNS_OF_A_SHEET = re.compile(
    "|".join(map(re.escape, (*PICTURE_SUFFIXES, "data:image/", "figure", "file_name"))), re.I
)
_OWN_FORMATS = ({"figure", "verdict", "quote"}, {"figure", "panel", "row", "column"})
_TEXT_PATH = re.compile(r"[^\n]{1,500}\.(?:md|markdown|txt)", re.I)


class NotASheetError(InputError):
    """Its rows name figures, but it is not a list of descriptions."""


class Columns(NamedTuple):
    figure: str
    description: str
    author: str | None


@dataclass(frozen=True, slots=True)
class Sample:
    """One row. Whatever is wrong with it, it has a description, so that it is accounted for in the report."""

    place: Place
    description: Description
    figure: Link | Embedded | None = None
    problem: str | None = None


def read_sheet(files: Files, name: str, named: Sheet) -> Iterator[Sample] | None:
    """None if no column names or holds pictures: then this is not a sheet."""
    if not named.figure and kind_of(name) is FileKind.DELIMITED and not _SIGNS_OF_A_SHEET.search(files.start(name)):
        return None
    header_names = {*_USUAL["figure"], *(column.lower() for column in (named.figure, named.description) if column)}
    rows = read_rows(files, name, header_names)
    first = list(islice(rows, _SNIFFED_ROWS))
    columns = _columns(first, named)
    return (_sample(files, row, columns) for row in chain(first, rows)) if columns else None


def _columns(rows: Sequence[Row], named: Sheet) -> Columns | None:
    header = list(dict.fromkeys(column for row in rows for column in row.values))
    pictured = [column for column in header if any(_is_figure(row.values.get(column)) for row in rows)]
    if any(marks <= set(header) for marks in _OWN_FORMATS):
        raise NotASheetError("It is a list that figaudit wrote. Give it as the baseline or the corrections.")
    candidates = header if named.figure or not pictured else pictured
    if not pictured and not _looks_like_a_sheet(rows, header, named):
        return None
    figure = _column("figure", named.figure, candidates) or pictured[0]
    others = [column for column in header if column != figure]
    description = _column("description", named.description, others)
    if description is None:
        raise NotASheetError(
            f'It lists figures, but has no column "description". Rename one of {_listed(others or header)}, '
            "or name it in the setting sheet.description."
        )
    return Columns(figure, description, _column("author", named.author, others))


def _looks_like_a_sheet(rows: Sequence[Row], header: Sequence[str], named: Sheet) -> bool:
    """By its header, though no row names a picture. Results may have such columns too, but not words in them."""
    if named.figure:
        return _match(header, [named.figure]) is not None
    figure, description = _match(header, _USUAL["figure"][:2]), _match(header, _USUAL["description"][:3])
    return bool(
        figure and description and any(re.search("[a-z]", as_text(row.values.get(description))) for row in rows)
    )


def _column(role: str, wanted: str | None, header: Sequence[str]) -> str | None:
    if wanted is None:
        return _match(header, (name + ending for name in _USUAL[role] for ending in ("", "s", *_PATH_ENDINGS)))
    if column := _match(header, [wanted]):
        return column
    close = difflib.get_close_matches(wanted, header, n=1)
    hint = f'Did you mean "{close[0]}"?' if close else f"It has {_listed(header)}."
    raise InputError(f'sheet.{role} names the column "{wanted}", which this sheet does not have. {hint}')


def _match(header: Sequence[str], names: Iterable[str]) -> str | None:
    columns = {_plain(column): column for column in reversed(header)}
    return next((columns[name] for name in map(_plain, names) if name in columns), None)


def _plain(column: str) -> str:
    return re.sub(r"[\s_-]+", "_", column.strip().lower())


def _listed(columns: Iterable[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)


def _is_figure(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_is_figure, value))
    if isinstance(value, dict):
        return "bytes" in value and "path" in value
    text = as_text(value).strip()
    return isinstance(value, bytes) or text.startswith("data:image/") or kind_of(text) is FileKind.PICTURE


def _sample(files: Files, row: Row, columns: Columns) -> Sample:
    """The schema: one figure, one description as text or as a path, and a version that this release knows."""
    description = Traced.at(row.place, "").described(Form.DESCRIPTION)
    figure, problem = None, row.problem
    try:
        description = _description(files, row, columns.description)
        figure = _figure(row, columns.figure)
        _check_version(row)
    except InputError as error:
        problem = problem or str(error)
    author = as_text(row.values.get(columns.author or "")).strip() or None
    extra = tuple((column, as_text(value)) for column, value in row.values.items() if column not in columns)
    return Sample(row.place, replace(description, author=author, extra=extra), figure, problem)


def _figure(row: Row, column: str) -> Link | Embedded:
    value = row.values.get(column)
    if isinstance(value, list) and len(value) > 1:
        raise InputError(f'"{column}" lists {len(value)} figures. Give each a row of its own.')
    if column in row.values and (picture := embedded_picture(value, member_name(row, column))):
        return picture
    if isinstance(value, dict):
        value = value.get("path")
    if not (path := as_text(value[0] if isinstance(value, list) and value else value or None).strip()):
        raise InputError(f'"{column}" is empty; it must name a figure.')
    return Link((path,), row.place.path.rpartition("/")[0])


def _description(files: Files, row: Row, column: str) -> Description:
    value = row.values.get(column)
    given = [item for item in (value if isinstance(value, list) else [value]) if as_text(item)]
    texts = [item for item in given if isinstance(item, Traced)]
    if len(texts) < len(given):
        raise InputError(f'"{column}" must be a text, or the path of one, not {as_text(value)[:40]}.')
    text = Traced.join(texts, "\n\n").strip() if texts else Traced.at(row.place, "")
    is_path = _plain(column).endswith(_PATH_ENDINGS) and bool(text.text)
    if is_path or _TEXT_PATH.fullmatch(text.text):
        folder = row.place.path.rpartition("/")[0]
        if name := files.find(text.text, folder):
            return _described_in(files, name)
        if is_path or " " not in text.text:
            raise files.missing(text.text, folder)
    files.limits.check_text(len(text.text))
    return text.described(Form.DESCRIPTION)


def _described_in(files: Files, name: str) -> Description:
    if kind_of(name) is not FileKind.TEXT:
        raise InputError(f"{name} is not a description: those end in .md or .txt.")
    try:
        return Description(name, files.text(name))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _check_version(row: Row) -> None:
    version = as_text(row.values.get(_match(list(row.values), [_VERSION]) or "")).strip()
    if version not in ("", f"{SHEET_FORMAT}", f"{SHEET_FORMAT}.0"):
        raise InputError(f'{_VERSION} is "{version}", and this figaudit reads version {SHEET_FORMAT}. Upgrade it.')
