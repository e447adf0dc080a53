"""The report's lists. The first rows of each stand in report.md, and a longer one is paged."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from figaudit.model import CheckStatus, Json, Skipped, SourceKind, Status, Verdict
from figaudit.report import wording
from figaudit.report.layout import Layout
from figaudit.report.markup import Bold, Link, Table
from figaudit.report.views import Statement, doubt_rows

PAGE_ROWS = 250
FRONT_ROWS = 10
FRONT_CONTRADICTIONS = 10


@dataclass(slots=True)
class Listing:
    name: str
    title: str
    header: tuple[str, ...]
    note: str = ""
    align: str = "l"
    front_rows: int = FRONT_ROWS
    rows: list[list[object]] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def front(self) -> Table:
        return Table(self.header, self.rows[: self.front_rows], self.align)

    @property
    def pages(self) -> list[str]:
        """There are none when report.md has room for all of it."""
        count = -(-len(self) // PAGE_ROWS) if len(self) > self.front_rows else 0
        return [f"lists/{self.name}-{number}.md" for number in range(1, count + 1)]

    def tables(self) -> Iterator[Table]:
        for start in range(0, len(self.pages) * PAGE_ROWS, PAGE_ROWS):
            yield Table(self.header, self.rows[start : start + PAGE_ROWS], self.align)


class Listings:
    def __init__(self, skipped: tuple[Skipped, ...]) -> None:
        self._contradictions: list[tuple[int, Statement]] = []
        self.by_name = {listing.name: listing for listing in _empty_listings()}
        self.by_name["skipped"].rows += map(list, skipped)

    def add(self, layout: Layout, summary: Json) -> None:
        audit = layout.audit
        link = Link(audit.id, layout.page)
        if audit.kind is not SourceKind.TEXT:  # a repository's other pages would crowd out its figures
            self._add("figures", *_figure_row(layout, summary))
        for warning in audit.warnings:
            self._add("warnings", link, warning)
        for correction in audit.corrections:
            self._add("corrections", link, correction)
        for row in doubt_rows(layout):
            self._add("doubts", link, *row)
        if audit.problem:
            self._add("failed", link, audit.problem)
        elif audit.kind is SourceKind.TEXT:
            self._add("alone", link, _outcome(layout))
        elif not audit.figure:
            self._add("unread", link, _outcome(layout))
        elif not audit.checks and audit.kind is SourceKind.PICTURE:
            self._add("undescribed", link, wording.what_was_read(audit))
        self._add_texts(layout, link)

    def front_contradictions(self) -> list[Statement]:
        """Figures take turns, so that one very wrong text does not crowd out the others."""
        chosen = sorted(enumerate(self._contradictions), key=lambda item: item[1][0])[:FRONT_CONTRADICTIONS]
        return [statement for _, (_, statement) in sorted(chosen)]

    def _add_texts(self, layout: Layout, link: Link) -> None:
        for turn, (check, finding) in enumerate(layout.contradictions()):
            it = Statement.of(layout, check, finding)
            proof = Link("picture", it.proof) if it.proof else ""
            self._add("contradictions", it.place, link, it.quote, it.reason, it.repair or "", proof)
            self._contradictions.append((turn, it))
        for check in layout.audit.checks:
            if check.status is CheckStatus.UNCHECKED and layout.audit.figure:
                place = wording.place_name(check.description.locate(0))
                self._add("unchecked", place, link, wording.percent(check.coverage), check.remark or "")
            for finding in check.findings:
                if finding.ignored:
                    it = Statement.of(layout, check, finding)
                    self._add("ignored", it.place, link, it.quote)

    def _add(self, name: str, *row: object) -> None:
        self.by_name[name].rows.append(list(row))


def _outcome(layout: Layout) -> str:
    checks = layout.audit.checks
    counts = [(sum(check.count(verdict) for check in checks), verdict) for verdict in Verdict]
    return ", ".join(f"{count:,} {verdict}" for count, verdict in counts if count) or wording.NOTHING


def _figure_row(layout: Layout, summary: Json) -> list[object]:
    audit, cells, findings = layout.audit, summary["cells"], summary["findings"]
    wrong = findings[Verdict.CONTRADICTED]
    verdicts = [Bold(str(wrong)) if wrong else 0, findings[Verdict.SUPPORTED], findings[Verdict.UNVERIFIABLE]]
    return [
        Link(audit.id, layout.page),
        wording.what_was_read(audit),
        ", ".join(f"{count:,} {status}" for status, count in cells.items() if count and status != Status.BLANK),
        *(verdicts if audit.checks and not audit.problem else [wording.NOTHING] * len(verdicts)),
    ]


def _empty_listings() -> list[Listing]:
    return [
        Listing(
            "contradictions",
            "Contradicted statements",
            ("Where", "Figure", "Statement", "Reason", "Repair", "Proof"),
            front_rows=FRONT_CONTRADICTIONS,
        ),
        Listing("failed", "Inputs that could not be processed", ("Input", "Cause")),
        Listing("warnings", "Warnings", ("Figure", "Warning")),
        Listing(
            "doubts",
            "Cells in doubt",
            ("Figure", "Cell", "Picture", "Read", "Why"),
            "A statement that turns on one of these is left unverifiable.",
        ),
        Listing(
            "unchecked",
            "Texts left unchecked",
            ("Text", "Figure", "Decided", "Why"),
            "Nothing in these is contradicted, but too little was decided to call them consistent.",
            "llrl",
        ),
        Listing(
            "unread",
            "No chart read",
            ("Picture", "Statements about it"),
            "No heatmap, bar chart, line chart or table was found in these pictures.",
        ),
        Listing(
            "alone",
            "Texts with no figure",
            ("Text", "Statements"),
            "These were checked only against their own tables and lists, which may themselves be wrong.",
        ),
        Listing(
            "figures",
            "Figures",
            ("Figure", "Read as", "Cells", "Contradicted", "Supported", "Unverifiable"),
            align="lllr",
            front_rows=3 * FRONT_ROWS,
        ),
        Listing("undescribed", "Figures with no text", ("Figure", "Read as"), "These had nothing to be checked."),
        Listing("corrections", "Corrections applied", ("Figure", "Correction")),
        Listing("ignored", "Ignored statements", ("Where", "Figure", "Statement"), "An ignore comment silences these."),
        Listing("skipped", "Skipped files", ("File", "Why")),
    ]
