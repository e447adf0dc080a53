"""The files that span figures: the report, its lists, the benchmark, users' own reports and the data."""

from collections.abc import Iterator, Sequence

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


class CollectionReport:
    """Takes one figure at a time. The folder to compare with is read at once, so it may be the one being replaced."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._comparison = Comparison(context.compare) if context.compare else None
        self._exports, self._listings = Exports(context.version), Listings(context.skipped)
        self._vocabulary = Vocabulary()
        self._tables: list[FigureView] = []
        self._charts: list[FigureView] = []

    def add(self, audit: Audit, summary: Json) -> None:
        layout = Layout(audit, self._context.pages)
        self._exports.add(layout, summary)
        self._listings.add(layout, summary)
        if self._comparison:
            self._comparison.add(layout, summary)
        if not audit.figure:
            return
        if self._context.templates:  # the shipped ones name no figure
            self._vocabulary.add(audit.id, audit.figure, summary)
        sections = self._tables if audit.kind is SourceKind.TABLE else self._charts
        if len(sections) < BENCHMARK_SECTIONS:
            sections.append(FigureView(layout, summary))

    def files(self, summary: Json, notices: Sequence[str] = ()) -> Iterator[tuple[str, bytes]]:
        """Each file's path in the results folder, and its content. `notices` are sentences for the first screen."""
        context, listings = self._context, self._listings
        own_reports = users_reports(context.templates)
        changes = self._comparison.listings() if self._comparison else None
        variables = {
            **summary,
            **self._vocabulary.functions(),
            "results": [*self._tables, *self._charts][:BENCHMARK_SECTIONS],
            "lists": listings.by_name,
            "contradictions": listings.front_contradictions(),
            "changes": changes,
            "own_reports": [name.removesuffix(SUFFIX) for name in own_reports],
            "run": provenance(context) | {"notices": notices},
        }
        yield from self._exports.finish(summary)
        for listing in (*listings.by_name.values(), *(changes or ())):
            yield from _pages(listing, context)
        for template in ("report.md.j2", "benchmark.md.j2", *own_reports):
            page = template.removesuffix(SUFFIX)
            yield page, render(template, page, context.templates, **variables)


def _pages(listing: Listing, context: Context) -> Iterator[tuple[str, bytes]]:
    for number, (page, table) in enumerate(zip(listing.pages, listing.tables(), strict=True), 1):
        yield page, render("list.md.j2", page, context.templates, listing=listing, number=number, rows=table)
