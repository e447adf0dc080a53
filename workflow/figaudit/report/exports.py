"""The data files: everything in the report, for programs and spreadsheets."""

import csv
import io
import json
from collections.abc import Iterable, Iterator

from figaudit.escaping import guarded
from figaudit.model import Audit, Check, Json, Place, Verdict
from figaudit.outputs import CELLS, DESCRIPTIONS, FINDINGS, FORMATS, REVIEW, SUMMARY
from figaudit.report import wording
from figaudit.report.layout import Layout

CELL_COLUMNS = (
    *("figure", "panel", "row", "column", "row_label", "column_label"),
    *("value", "low", "high", "text", "status", "witnesses"),
)
DESCRIPTION_COLUMNS = (
    *("figure", "description", "author", "supported", "contradicted", "unverifiable"),
    *("coverage", "cells_mentioned", "checked_against", "status", "remark", "line"),
)
REVIEW_COLUMNS = (
    *("figure", "panel", "row", "column", "value", "reason"),
    *("status", "read", "row_label", "column_label", "crop", "digest", "version"),
)


class Exports:
    """Takes one figure at a time and keeps only the encoded rows."""

    def __init__(self, version: str) -> None:
        self._version = version
        self._streams = {name: io.BytesIO() for name in (CELLS, REVIEW, FINDINGS)}
        self._summaries = bytearray()
        self._descriptions: list[tuple[Place, list[object], dict[str, str]]] = []
        self._streams[CELLS].write(_csv([CELL_COLUMNS]))
        self._streams[REVIEW].write(_csv([REVIEW_COLUMNS]))

    def add(self, layout: Layout, summary: Json) -> None:
        audit = layout.audit
        self._streams[CELLS].write(_csv(cell_rows(audit)))
        self._streams[REVIEW].write(_csv(_review_rows(layout)))
        self._streams[FINDINGS].writelines(_json(finding) + b"\n" for finding in finding_rows(audit, self._version))
        self._summaries += (b",\n" if self._summaries else b"\n") + _json(summary)
        for check in audit.checks:
            row = _description_row(audit, check), dict(check.description.extra)
            self._descriptions.append((check.description.locate(0), *row))

    def finish(self, summary: Json) -> Iterator[tuple[str, bytes]]:
        """Lets go of each file as it is given."""
        for name in list(self._streams):
            yield name, self._streams.pop(name).getvalue()
        yield DESCRIPTIONS, self._description_table()
        yield SUMMARY, self._summary_file(summary)

    def _summary_file(self, summary: Json) -> bytes:
        """One figure a line keeps a large file searchable and its diffs small."""
        head = {"format": FORMATS[SUMMARY], "formats": FORMATS, "checker": self._version} | summary
        fields = b"".join(b"%s: %s,\n" % (_json(name), _json(value)) for name, value in head.items())
        return b'{\n%s"figures": [%s\n]\n}\n' % (fields, self._summaries)

    def _description_table(self) -> bytes:
        carried = list(dict.fromkeys(name for _, _, extra in self._descriptions for name in extra))
        header = list(DESCRIPTION_COLUMNS)
        for name in carried:
            own = name
            while own in header or (own != name and own in carried):
                own = f"input_{own}"
            header.append(own)
        # In the order of their files and lines, a sheet's rows come back as they were given.
        ordered = sorted(self._descriptions, key=lambda described: described[0][:2])
        rows = ([*row, *(guarded(extra.get(name)) for name in carried)] for _, row, extra in ordered)
        return _csv([list(map(guarded, header)), *rows])


def cells_csv(audits: Iterable[Audit]) -> bytes:
    return _csv([CELL_COLUMNS, *(row for audit in audits for row in cell_rows(audit))])


def cell_rows(audit: Audit) -> Iterator[tuple[object, ...]]:
    figure = guarded(audit.id)
    for p, panel in enumerate(audit.figure.panels if audit.figure else ()):
        columns = [guarded(panel.column_label(c)) for c in range(panel.shape[1])]
        for r, cells in enumerate(panel.cells):
            row = guarded(panel.row_label(r))
            for c, cell in enumerate(cells):
                reading = cell.value, cell.low, cell.high, guarded(cell.text), cell.status, " ".join(cell.witnesses)
                yield figure, p, r, c, row, columns[c], *reading


def finding_rows(audit: Audit, version: str) -> Iterator[Json]:
    for check in audit.checks:
        description = check.description
        about = {"figure": audit.id, "description": description.path, "author": description.author}
        for finding in check.findings:
            place = description.locate(finding.start)
            where = {"file": place.path, "line": place.line, "column": place.column, "page": place.page}
            yield about | finding.to_dict() | where | {"format": FORMATS[FINDINGS], "checker": version}


def _description_row(audit: Audit, check: Check) -> list[object]:
    description = check.description
    return [
        *map(guarded, (audit.id, description.path, description.author)),
        *map(check.count, (Verdict.SUPPORTED, Verdict.CONTRADICTED, Verdict.UNVERIFIABLE)),
        round(check.coverage, 4),
        round(check.cells_mentioned, 4),
        check.checked_against,
        check.status,
        guarded(check.remark or audit.problem),
        description.locate(0).line,
    ]


def _review_rows(layout: Layout) -> Iterator[list[object]]:
    audit = layout.audit
    if not (figure := audit.figure):
        return
    for address in layout.doubtful:
        panel, cell = figure.panels[address.panel], figure[address]
        labels = panel.row_label(address.row), panel.column_label(address.column)
        texts = map(guarded, (wording.doubt_about(cell), cell.status, cell.text, *labels))
        yield [guarded(audit.id), *address, "", *texts, layout.crop(address), audit.digest, FORMATS[REVIEW]]


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    # With "\n" alone as the line end, Python before 3.13 would leave a carriage return unquoted.
    csv.writer(text, lineterminator="\r\n").writerows(rows)
    return text.getvalue().encode()


def _json(value: object) -> bytes:
    """A lone surrogate, from a file name that is not UTF-8, becomes its JSON escape."""
    return json.dumps(value, ensure_ascii=False, allow_nan=False).encode(errors="backslashreplace")
