"""`figaudit extract`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from figaudit.cache import Cache
from figaudit.cli.console import say
from figaudit.errors import UsageError, did_you_mean
from figaudit.escaping import printable
from figaudit.model import Audit, Cell, Figure, Panel, Reading, Source, SourceKind, Status
from figaudit.pipeline.single import figures_in
from figaudit.pipeline.worker import Worker
from figaudit.settings import Settings

MARKS = {Status.READ: "*", Status.ESTIMATED: "~", Status.CONFLICT: "!", Status.UNREADABLE: "?"}


def require_file(path: Path) -> None:
    if path.is_dir():
        raise UsageError(f'{path}: this is a folder. "figaudit run" takes folders.')
    if not path.exists():
        raise UsageError(f"{path}: there is no such file.{did_you_mean(str(path), map(str, path.parent.glob('*')))}")


def read_figures(path: Path, settings: Settings) -> list[Figure]:
    require_file(path)
    with Worker(settings.limits) as worker:
        return figures_in(path, settings.reader, settings.limits, Cache(settings.cache), worker)


def print_figures(path: Path, form: str, settings: Settings) -> None:
    figures = read_figures(path, settings)
    if not figures:
        say(f"{path}: no chart read.", sys.stderr)
    if form == "json":
        print(json.dumps([figure.to_dict() for figure in figures], indent=2))
    elif form == "csv":
        sys.stdout.buffer.write(_csv(path, figures))
    else:
        for figure in figures:
            for line in _lines(figure):
                say(line)


def _csv(path: Path, figures: list[Figure]) -> bytes:
    from figaudit.report.exports import cells_csv
    from figaudit.sources import pair

    source = Source(path.name, SourceKind.PICTURE, path.name)
    named = pair(source, Reading(tuple(figures)))
    return cells_csv(Audit(one.id, source.kind, source.path, source.digest, one.figure) for one in named)


def _lines(figure: Figure) -> Iterator[str]:
    yield from filter(None, [_joined(figure.page and f"Page {figure.page}", figure.label, figure.title)])
    for panel in figure.panels:
        rows, columns = (
            panel.row_title and f"rows: {panel.row_title}",
            panel.column_title and f"columns: {panel.column_title}",
        )
        yield _joined(panel.title, panel.kind, rows, columns, panel.value_title and f"values: {panel.value_title}")
        yield from _grid(panel)
        yield ""
    statuses = {cell.status for _, cell in figure.cells()}
    yield from filter(None, [_joined(*(f"{mark} {status}" for status, mark in MARKS.items() if status in statuses))])


def _joined(*parts: str | int | None) -> str:
    return " · ".join(str(part) for part in parts if part)


def _grid(panel: Panel) -> Iterator[str]:
    table = [["", *(f"{panel.column_label(column) or column} " for column in range(panel.shape[1]))]]
    table += [[panel.row_label(row) or str(row), *map(_shown, cells)] for row, cells in enumerate(panel.cells)]
    table = [list(map(printable, row)) for row in table]
    first, *others = (max(map(len, column)) for column in zip(*table, strict=True))
    for label, *cells in table:
        yield " ".join([label.ljust(first), *map(str.rjust, cells, others)]).rstrip()


def _shown(cell: Cell) -> str:
    number = "" if cell.value is None else f"{cell.value:.4g}"
    return (cell.text or number) + MARKS.get(cell.status, " ")
