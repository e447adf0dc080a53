"""One figure's page and pictures."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from figaudit.model import Address, Audit, Check, Json, SourceKind
from figaudit.report import wording
from figaudit.report.context import Context
from figaudit.report.layout import Layout
from figaudit.report.rendering import render
from figaudit.report.views import FigureView, Statement, doubt_rows, provenance

if TYPE_CHECKING:
    from PIL.Image import Image


def figure_files(audit: Audit, summary: Json, picture: Image | None, context: Context) -> dict[str, bytes]:
    """By path in the results folder. `picture` holds the pixels that the figure's boxes refer to."""
    layout = Layout(audit, context.pages)
    if not layout.page:
        return {}
    view = FigureView(layout, summary)
    pictures = {path: content for path, content in _pictures(layout, view, picture) if path}
    figure = audit.figure
    page = render(
        "figure.md.j2",
        layout.page,
        context.templates,
        figure=view,
        source={
            "path": audit.path,
            "digest": audit.digest,
            "page": figure and figure.page,
            "caption": figure and figure.caption,
            "read": wording.what_was_read(audit),
            "is_picture": audit.kind is SourceKind.PICTURE,
            "problem": audit.problem,
            "warnings": audit.warnings,
            "corrections": audit.corrections,
        },
        pictures=[path.removeprefix(layout.page.removesuffix("md")) for path in pictures],
        contradictions=[Statement.of(layout, *accusation) for accusation in layout.contradictions()],
        doubts=doubt_rows(layout),
        texts=[_text(layout, check) for check in audit.checks],
        run=provenance(context),
    )
    return {layout.page: page} | pictures


def _pictures(layout: Layout, view: FigureView, picture: Image | None) -> Iterator[tuple[str | None, bytes]]:
    from figaudit.report import overlays
    from figaudit.report.drawing import png
    from figaudit.report.illustrations import illustrate

    figure = layout.audit.figure
    if not (figure and figure.panels):
        if picture:
            yield layout.beside_page("picture.png"), png(overlays.fitted(picture))
        return
    backdrop = overlays.Backdrop.of(figure, view.summary, picture)
    yield layout.beside_page("reading.png"), png(overlays.draw_reading(backdrop, figure))
    outlined: defaultdict[str | None, set[Address]] = defaultdict(set)
    for cells, path in layout.proofs.items():
        outlined[path] |= cells
    for path, together in outlined.items():
        yield path, png(overlays.draw_proof(backdrop, together))
    for address in layout.doubtful:
        yield layout.crop(address), png(overlays.crop_cell(backdrop, figure, picture, address))
    for name, content in illustrate(figure, view):
        yield layout.beside_page(name), content


def _text(layout: Layout, check: Check) -> Json:
    return {
        "path": check.description.path,
        "author": check.description.author,
        "status": check.status.value,
        "checked_against": check.checked_against.value,
        "remark": check.remark,
        "coverage": check.coverage,
        "cells_mentioned": check.cells_mentioned,
        "statements": [Statement.of(layout, check, finding) for finding in check.findings],
    }
