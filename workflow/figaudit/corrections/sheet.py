"""Read the file of corrections."""

import re
from pathlib import Path
from typing import NamedTuple

from figaudit.configuration import read_named_text
from figaudit.errors import InputError, UsageError
from figaudit.escaping import unguarded
from figaudit.outputs import FORMATS, REVIEW
from figaudit.tables import LineError, read_records

REQUIRED = ("figure", "row", "column", "value")


class Correction(NamedTuple):
    """`panel`, `row` and `column` each hold a position from 0 or a label. `origin` is the file and line."""

    origin: str
    figure: str
    panel: str
    row: str
    column: str
    value: str
    digest: str
    decimal_comma: bool


def read_corrections(path: Path) -> list[Correction]:
    """Rows whose value is still empty are left out."""
    try:
        header, records, _, delimiter = read_records(read_named_text(path), REQUIRED)
    except LineError as error:
        raise UsageError(f"{path}:{error.line}: {error.cause}") from None
    except InputError as error:
        raise UsageError(f"{path}: {error}") from None
    names = [name.lower() for name in header.fields]
    if missing := [name for name in REQUIRED if name not in names]:
        raise UsageError(f'{path}:{header.line}: the column "{missing[0]}" is missing. Start from a run\'s review.csv.')
    corrections = []
    for record in records:
        origin = f"{path}:{record.line}"
        if len(record.fields) > len(names):
            raise UsageError(f'{origin}: this row has too many fields. Put quotes around one that holds "{delimiter}".')
        row = {name: unguarded(field) for name, field in zip(names, record.fields, strict=True)}
        if row["value"]:
            corrections.append(_correction(origin, row, delimiter))
    return corrections


def _correction(origin: str, row: dict[str, str], delimiter: str) -> Correction:
    if not re.fullmatch(rf"({FORMATS[REVIEW]}([.,]0+)?)?", version := row.get("version", "")):
        raise UsageError(
            f'{origin}: this figaudit reads version {FORMATS[REVIEW]} of corrections, not "{version}". '
            "Is there an unquoted comma in the row?"
        )
    if not row["row"] and not row["column"]:
        raise UsageError(
            f"{origin}: this row names no cell. Give a row and a column, or just one to correct its label."
        )
    # A spreadsheet separates with semicolons where the comma is the decimal mark.
    decimal_comma = delimiter == ";" and "," in row["value"]
    panel, digest = row.get("panel", ""), row.get("digest", "").lower()
    return Correction(origin, row["figure"], panel, row["row"], row["column"], row["value"], digest, decimal_comma)
