"""Find the cell or label that a correction names, and put it right."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from figaudit.corrections.sheet import Correction
from figaudit.errors import UsageError, did_you_mean
from figaudit.model import Audit, Cell, Labels, Panel, Source, Status
from figaudit.model.figure import CORRECTION_WITNESS
from figaudit.numerals import cell_from_text

BLANK_WORDS = ("blank", "-", "–", "—", "n/a", "na")
# Stricter than a cell's text, so that a number which a spreadsheet took for a date is refused.
_NUMBER = re.compile(r"[<>≤≥]?\s*[-+−–]?[$€£]?[.,]?\d[\d.,'\s]*([eE][-+]?\d+)?\s*[%kKMB]?\**(\s*[±(].*)?")
_DATE = re.compile(r"\d\d?\.\d\d?\.\d{2}(\d{2})?")

T = TypeVar("T")


def assign(corrections: Iterable[Correction], sources: Sequence[Source]) -> dict[str, list[Correction]]:
    """By the id of their source, which a figure's id extends when it is one of a document's many."""
    known = {source.id for source in sources}
    assigned = defaultdict(list)
    for correction in corrections:
        owner = correction.figure if correction.figure in known else correction.figure.rpartition("#")[0]
        if owner not in known:
            raise _no_such_figure(correction, known)
        assigned[owner].append(correction)
    return assigned


def correct(audits: Sequence[Audit], corrections: Iterable[Correction]) -> list[Audit]:
    """Apply a source's corrections to its figures. One made for another version of the file is flagged instead."""
    corrected = {audit.id: audit for audit in audits}
    as_read = {audit.id: audit.figure for audit in audits if audit.figure}
    for correction in corrections:
        audit = corrected.get(correction.figure, audits[0])
        if not audit.digest.startswith(correction.digest):
            warning = (
                f'The correction to "{correction.value}" is not applied: the figure has changed since it was made.'
            )
            corrected[audit.id] = replace(audit, warnings=(*audit.warnings, warning))
            continue
        if correction.figure not in as_read or not audit.figure:
            raise _no_such_figure(correction, as_read)
        # Labels are looked up as they were read, so that the order of the rows does not matter.
        panels = as_read[audit.id].panels
        index = _position(correction, "panel", tuple(panel.title for panel in panels), len(panels))
        panel, said = _corrected(audit.figure.panels[index], panels[index], correction)
        figure = replace(audit.figure, panels=_with(audit.figure.panels, index, panel))
        where = f"Panel {index}, {said}" if len(panels) > 1 else said[0].upper() + said[1:]
        corrected[audit.id] = replace(audit, figure=figure, corrections=(*audit.corrections, where))
    return list(corrected.values())


def _corrected(panel: Panel, as_read: Panel, correction: Correction) -> tuple[Panel, str]:
    height, width = panel.shape
    row = _position(correction, "row", as_read.rows, height) if correction.row else None
    column = _position(correction, "column", as_read.columns, width) if correction.column else None
    if row is not None and column is not None:
        old = panel.cells[row][column]
        new = _cell(panel, old, correction)
        cells = _with(panel.cells, row, _with(panel.cells[row], column, new))
        was = old.text or (old.status if old.value is None else f"{old.value:g}")
        place = f"row {panel.row_label(row) or row}, column {panel.column_label(column) or column}"
        return replace(panel, cells=cells), f"{place} is corrected from {was} to {new.text or new.status}."
    if row is not None:
        rows = _with(panel.rows or (None,) * height, row, correction.value)
        return replace(panel, rows=rows), f'the label of row {row} is corrected to "{correction.value}".'
    assert column is not None
    columns = _with(panel.columns or (None,) * width, column, correction.value)
    return replace(panel, columns=columns), f'the label of column {column} is corrected to "{correction.value}".'


def _cell(panel: Panel, old: Cell, correction: Correction) -> Cell:
    if correction.value.lower() in BLANK_WORDS:
        return Cell(Status.BLANK, box=old.box, witnesses=(CORRECTION_WITNESS,))
    if not _NUMBER.fullmatch(correction.value) or _DATE.fullmatch(correction.value):
        raise UsageError(
            f'{correction.origin}: "{correction.value}" is not a number. For an empty cell, write "blank".'
        )
    text = _as_printed(correction, panel)
    return cell_from_text(
        text, Status.CONFIRMED, (CORRECTION_WITNESS,), old.box, None, "," in text and correction.decimal_comma
    )


def _as_printed(correction: Correction, panel: Panel) -> str:
    """A spreadsheet saves 0.50 as 0.5 or 0,5, which would promise less than the panel's other numbers."""
    plain = re.fullmatch(r"(-?\d+)(?:([.,])(\d+))?", correction.value.replace("−", "-"))
    if not plain or (plain[2] == "," and len(plain[3]) == 3 and int(plain[1]) and not correction.decimal_comma):
        return correction.value
    printed = (
        re.match(r"\D*\d*(?:\.(\d+))?", cell.text)
        for row in panel.cells
        for cell in row
        if cell.text and cell.value is not None
    )
    usual = Counter(len(match[1] or "") for match in printed if match).most_common(1)
    return f"{plain[1]}.{(plain[3] or '').ljust(usual[0][0] if usual else 0, '0')}".rstrip(".")


def _position(correction: Correction, part: str, labels: Labels | None, count: int) -> int:
    given: str = getattr(correction, part)
    if not given and count == 1:
        return 0
    if number := re.fullmatch(r"(\d+)([.,]0+)?", given):
        found = [int(number[1])]
    else:
        found = [index for index, label in enumerate(labels or ()) if label and label.casefold() == given.casefold()]
    if len(found) == 1 and found[0] < count:
        return found[0]
    raise UsageError(
        f'{correction.origin}: this row names no cell: "{given}" is not one {part} of {correction.figure}, whose '
        f"{part}s are 0 to {count - 1}.{did_you_mean(given, filter(None, labels or ()))}"
    )


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _no_such_figure(correction: Correction, known: Iterable[str]) -> UsageError:
    advice = did_you_mean(correction.figure, known) or " If the figure is gone, delete the row."
    return UsageError(
        f'{correction.origin}: this row names no cell: no figure is called "{correction.figure}".{advice}'
    )
