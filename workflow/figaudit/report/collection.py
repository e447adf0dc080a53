"""The files that span figures: the report, its lists, the benchmark, users' own reports and the data."""

from collections.abc import Iterable, Iterator

from figaudit.model import Audit, Json, SourceKind
from figaudit.report.comparison import Comparison
from figaudit.report.context import Context
from figaudit.report.exports import Exports
from figaudit.report.layout import Layout
from figaudit.report.listings import Listing, Listings
from figaudit.report.rendering import SUFFIX, render, users_reports
from figaudit.report.views import FigureView, provenance
from figaudit.report.vocabulary import Vocabulary

BENCHMARK_SECTIONS = 40  # the other figures' rankings are on their own pages


def collection_files(
    records: Iterable[tuple[Audit, Json]], summary: Json, context: Context
) -> Iterator[tuple[str, bytes]]:
    """Each file's path in the results folder, and its content.

    `records` is passed over once, and again for each figure that a template names. The folder to compare with is read
    before the first file is given, so it may be the one that is being replaced. Users' reports come last.
    """
    own_reports = users_reports(context.templates)
    comparison = Comparison(context.compare) if context.compare else None
    exports, listings = Exports(summary, context.version), Listings(context.skipped)
    results: dict[bool, list[FigureView]] = {True: [], False: []}
    ids = []
    for audit, figure_summary in records:
        layout = Layout(audit, context.pages)
        exports.add(layout, figure_summary)
        listings.add(layout, figure_summary)
        if comparison:
            comparison.add(layout, figure_summary)
        if audit.figure:
            ids.append(audit.id)
            if len(views := results[audit.kind is SourceKind.TABLE]) < BENCHMARK_SECTIONS:
                views.append(FigureView(layout, figure_summary))

    changes = comparison.listings() if comparison else None
    variables = {
        **summary,
        **Vocabulary(ids, records).functions(),
        "results": [*results[True], *results[False]][:BENCHMARK_SECTIONS],
        "lists": listings.by_name,
        "contradictions": listings.front_contradictions(),
        "changes": changes,
        "own_reports": [name.removesuffix(SUFFIX) for name in own_reports],
        "run": provenance(context) | {"notices": context.notices},
    }
    yield from exports.finish()
    for listing in (*listings.by_name.values(), *(changes or ())):
        yield from _pages(listing, context)
    for template in ("report.md.j2", "benchmark.md.j2", *own_reports):
        page = template.removesuffix(SUFFIX)
        yield page, render(template, page, context.templates, **variables)


def _pages(listing: Listing, context: Context) -> Iterator[tuple[str, bytes]]:
    for number, (page, table) in enumerate(zip(listing.pages, listing.tables(), strict=True), 1):
        yield page, render("list.md.j2", page, context.templates, listing=listing, number=number, rows=table)
