"""What a source holds, fetched when it is about to be read."""

from pathlib import Path

from figaudit.errors import InputError
from figaudit.model import Figure, Source
from figaudit.settings import Limits
from figaudit.sources.documents import Embedded, pictures_in
from figaudit.sources.files import FileKind, Files, kind_of
from figaudit.sources.rows import picture_in_sheet
from figaudit.tables import delimited_table, to_panels


def content_of(base: Path, source: Source, limits: Limits) -> bytes:
    """The bytes of a picture: a file, or a part of a notebook, a document or a data set."""
    files = Files(base, limits)
    if source.member is None:
        return files.read(source.path)
    if kind_of(source.path) in (FileKind.RECORDS, FileKind.DELIMITED):
        picture = picture_in_sheet(files, source.path, source.member)
    else:
        picture = pictures_in(files, source.path).get(source.member)
    if not isinstance(picture, Embedded):
        raise InputError(f"It changed during the run and has no {source.member} any more. Run again.")
    return picture.data


def table_figure(base: Path, source: Source, limits: Limits) -> Figure:
    """The numbers of a results file, or of a table in a document."""
    if source.figure:
        return source.figure
    table = delimited_table(Files(base, limits).text(source.path))
    if not (panels := to_panels(table)):
        raise InputError("It holds no column of numbers.")
    return Figure(tuple(panels), table.title)
