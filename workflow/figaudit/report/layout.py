"""Which files a figure gets, and their names. Its page and the collection's both ask here, so links never dangle."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from figaudit.model import Address, Audit, Basis, Check, Finding, SourceKind, Verdict
from figaudit.report.context import Context
from figaudit.settings import Pages

OWN_PROOFS = 8  # a figure's further contradictions share one picture, which bounds its cost
SLUG_CHARACTERS = 48  # at four bytes each, a name stays within a file system's 255
HASH_DIGITS = 16

# Windows reserves the device names. A folder may not be named like a page or a picture.
_PLAIN_PART = r"(?!(?:con|prn|aux|nul|com\d|lpt\d)\b)\w(?:[\w.-]{0,100}[\w-])?"
_PLAIN_FOLDER = rf"{_PLAIN_PART}(?<!\.md)(?<!\.png)(?<!\.svg)/"
_PLAIN_MEMBER = r"(?:#[a-z]{1,12}(?:-[\w-]{1,60})?)?"  # never a hash, which is longer
_PLAIN_ID = re.compile(rf"(?:{_PLAIN_FOLDER}){{0,8}}{_PLAIN_PART}{_PLAIN_MEMBER}", re.ASCII | re.IGNORECASE)


def safe_name(figure_id: str) -> str:
    """The id itself where every file system takes it. Otherwise a slug and a hash, joined by a `~` that no id keeps."""
    if _PLAIN_ID.fullmatch(figure_id):
        return figure_id.replace("#", "~")
    slug = re.sub(r"[\W_]+", "-", figure_id.lower())[-SLUG_CHARACTERS:].strip("-")
    digest = hashlib.sha256(figure_id.encode(errors="surrogatepass")).hexdigest()
    return f"{slug or 'figure'}~{digest[:HASH_DIGITS]}"


def needs_picture(audit: Audit, context: Context) -> bool:
    """Whether `figure_files` would use this figure's pixels."""
    return audit.kind is SourceKind.PICTURE and not audit.problem and Layout(audit, context.pages).page is not None


@dataclass(frozen=True)
class Layout:
    """Paths in the results folder; None for a file that is not written."""

    audit: Audit
    pages: Pages

    @cached_property
    def doubtful(self) -> list[Address]:
        figure = self.audit.figure
        return [address for address, cell in figure.cells() if cell.doubtful] if figure else []

    @cached_property
    def page(self) -> str | None:
        audit = self.audit
        troubled = audit.problem or audit.warnings or self.doubtful or any(self.contradictions())
        wanted = self.pages is Pages.ALL or (self.pages is Pages.PROBLEMS and troubled)
        return f"figures/{safe_name(audit.id)}.md" if wanted else None

    def beside_page(self, name: str) -> str | None:
        return self.page and self.page.removesuffix("md") + name

    def crop(self, address: Address) -> str | None:
        return self.beside_page("cell-{}-{}-{}.png".format(*address))

    def proof(self, check: Check, finding: Finding) -> str | None:
        return self.proofs.get(self._cells(check, finding))

    @cached_property
    def proofs(self) -> dict[frozenset[Address], str | None]:
        """For each set of cells that a contradiction rests on, the picture that outlines them."""
        sets = dict.fromkeys(filter(None, (self._cells(*accusation) for accusation in self.contradictions())))
        return {
            cells: self.beside_page(f"proof-{number if number <= OWN_PROOFS else 'rest'}.png")
            for number, cells in enumerate(sets, 1)
        }

    def contradictions(self) -> Iterator[tuple[Check, Finding]]:
        for check in self.audit.checks:
            yield from ((check, finding) for finding in check.findings if finding.verdict is Verdict.CONTRADICTED)

    def _cells(self, check: Check, finding: Finding) -> frozenset[Address]:
        """The cells of a text's own table are not in any picture."""
        return frozenset(finding.cells if self.audit.figure and check.checked_against is not Basis.ITSELF else ())
