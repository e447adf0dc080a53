"""Sort the input files into sources, and pair each with the texts about it.

Sheets and documents say outright which figure a text is about, so they come first. Names pair what is left.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable

from figaudit.errors import InputError
from figaudit.model import Description, Figure, Form, Inventory
from figaudit.settings import Settings
from figaudit.sources.collection import Collection
from figaudit.sources.documents import Document, Embedded, Link, Part, read_document, reading_order
from figaudit.sources.documents.ties import Tied, tie
from figaudit.sources.files import FileKind, kind_of, suffix_of
from figaudit.sources.sheets import NotASheetError, Sample, read_sheet
from figaudit.sources.stems import Family, families
from figaudit.sources.walking import Listing, list_inputs
from figaudit.tables import delimited_table, to_panels

_PROJECT_FILE = re.compile(
    r"(?:.*/)?(?:(?:readme|licen[cs]e|requirements)[^/]*"
    r"|copying|notice|authors|changelog|changes|contributing|code_of_conduct|security|cmakelists|robots)\.\w+",
    re.I,
)
_SHOWS_NOTHING = "It shows no picture and no table of numbers."
_WHY_UNUSED: dict[FileKind | None, str] = {
    FileKind.DELIMITED: "It names no figures and holds no column of numbers.",
    FileKind.RECORDS: "It is not a sample sheet: no column names or holds figures. JSON Lines has one object a line.",
    FileKind.JSON: "It is not a Docling document. To have it read as a sample sheet, save it as JSON Lines.",
    None: "It is not a kind of file that figaudit reads.",
}
# A repository's source files would bury the skipped files that matter.
_MOST_LISTED_ALIKE = 5


def discover(settings: Settings) -> Inventory:
    """Everything to be read under the settings' paths. It opens no picture and writes nothing."""
    return _Discovery(list_inputs(settings)).run()


class _Discovery:
    def __init__(self, listing: Listing) -> None:
        self._listing, self._files = listing, listing.files
        self._found = Collection(listing.files, listing.skipped)
        self._taken: set[str] = set()
        self._best_form: dict[str, str] = {}

    def run(self) -> Inventory:
        given = self._listing.given
        wanted = [family for family in families(given | self._listing.beside) if not given.isdisjoint(family.names)]
        for family in wanted:
            family.pictures = [name for name in family.pictures if name in given] or family.pictures
            for name in family.pictures:
                self._best_form[name] = family.pictures[0]
        for name in sorted(given):
            if kind_of(name) in (FileKind.DELIMITED, FileKind.RECORDS):
                self._add_sheet(name)
        paired = {name for family in wanted if family.pictures or family.tables for name in family.texts}
        for name in reading_order(self._files, given | paired):
            if name not in self._taken:
                self._add_document(name, name in paired)
        untaken = given - self._taken
        for family in wanted:
            if not untaken.isdisjoint(family.names):
                self._add_family(family)
        self._pass_over(given - self._taken)
        return self._found.inventory()

    def _add_sheet(self, name: str) -> None:
        try:
            if (samples := read_sheet(self._files, name, self._listing.settings.sheet)) is None:
                return
            for sample in samples:
                self._add_sample(sample)
        except InputError as error:
            if isinstance(error, NotASheetError) and name not in self._listing.named:
                self._found.skip(name, str(error))
            else:
                self._found.failed(name, error)
        self._taken.add(name)

    def _add_sample(self, sample: Sample) -> None:
        try:
            if sample.problem or sample.figure is None:
                raise InputError(sample.problem)
            if isinstance(sample.figure, Embedded):
                source = self._found.embedded(sample.place.path, sample.figure)
            else:
                source = self._add_linked(self._locate(sample.figure))
        except InputError as error:
            source = self._found.failed_at(sample.place, str(error))
        self._found.describe(source, [sample.description])
        self._taken.add(sample.description.path)

    def _add_document(self, name: str, paired: bool) -> None:
        try:
            document = read_document(self._files, name, paired)
        except InputError as error:
            self._taken.add(name)
            self._found.failed(name, error)
            return
        if document:
            self._taken |= {name, *document.included}
            self._add_contents(name, document)

    def _add_contents(self, name: str, document: Document) -> None:
        for place, cause in document.faults:
            self._found.failed_at(place, cause)
        parts = tie(document.blocks, document.typeset)
        for tied in parts:
            try:
                self._add_part(tied)
            except InputError as error:
                self._found.failed_at(tied.part.place, str(error))
        if not parts:
            self._found.skip(name, _SHOWS_NOTHING)

    def _add_part(self, tied: Tied) -> None:
        part, place = tied.part, tied.part.place
        where = f"{place.path}:{place.line}"
        if reason := self._reason_to_skip(part):
            self._found.skip(where, reason)
            for description in part.descriptions:
                self._found.describe(self._found.text(description, f"line-{place.line}"), [description])
            return
        match part.content:
            case Figure() as figure:
                source = self._found.table(place.path, (figure.label or "table").lower().replace(" ", "-"), figure)
            case Embedded() as picture:
                source = self._found.embedded(place.path, picture)
            case Link() as link:
                source = self._add_linked(self._locate(link))
        self._found.describe(source, [tied.excerpt.described(Form.EXCERPT)] if tied.excerpt else [])
        self._found.describe(source, part.descriptions)
        for unsure in tied.withheld:
            reason = "This text is not checked: it could be about any of several pictures that are shown together."
            self._found.skip(f"{unsure.path}:{unsure.line}", reason)

    def _reason_to_skip(self, part: Part) -> str | None:
        if not isinstance(part.content, Link):
            return None if part.content else part.absence
        written, name = part.content.spellings[0], self._find(part.content)
        if part.content.is_remote and not name:
            return f"The picture {written[:200]} is not a local file, and figaudit fetches nothing."
        if reason := self._listing.exclusion(written):
            return f"The picture {written} is left out. {reason}"
        if part.content.optional and not name:
            return f"The picture {written} was not kept, so its description is checked only against itself."
        if name and kind_of(name) is not FileKind.PICTURE:
            return f"The picture {name} is not of a kind that is read."
        return name and self._listing.exclusion(name)

    def _find(self, link: Link) -> str | None:
        return next(filter(None, (self._files.find(spelling, link.folder) for spelling in link.spellings)), None)

    def _locate(self, link: Link) -> str:
        if name := self._find(link):
            return name
        if link.is_remote:
            raise InputError(f"{link.spellings[0][:200]} is not a local file, and figaudit fetches nothing.")
        raise self._files.missing(link.spellings[0], link.folder, link.main)

    def _add_linked(self, name: str) -> str:
        if kind_of(name) not in (FileKind.PICTURE, FileKind.DELIMITED):
            raise InputError(f"{name} is neither a picture nor a table of results.")
        return self._found.file(self._best_form.get(name, name))

    def _add_family(self, family: Family) -> None:
        tables = [name for name in family.tables if name not in self._taken and self._holds_numbers(name)]
        texts = {name: author for name, author in family.texts.items() if name not in self._taken}
        self._taken.update(family.pictures, tables, texts)
        descriptions = list(self._read(texts.items(), Form.DESCRIPTION))
        if family.pictures:
            best, *others = family.pictures
            for name in others:
                self._found.skip(name, f"It is the same figure as {best}, which is read in its place.")
            data = self._read(((name, None) for name in tables), Form.DATA)
            self._found.describe(self._found.file(best), [*descriptions, *data])
        elif tables:
            for name in tables:
                self._found.describe(self._found.file(name), descriptions)
        else:
            for description in descriptions:
                self._add_alone(description)

    def _add_alone(self, description: Description) -> None:
        if _PROJECT_FILE.fullmatch(description.path) and description.path not in self._listing.named:
            self._found.skip(description.path, _SHOWS_NOTHING)
        else:
            self._found.describe(self._found.text(description), [description])

    def _read(self, texts: Iterable[tuple[str, str | None]], form: Form) -> Iterable[Description]:
        for name, author in texts:
            try:
                yield Description(name, self._files.text(name), form, author)
            except InputError as error:
                self._found.failed(name, error)

    def _holds_numbers(self, name: str) -> bool:
        """A file that was named, or that is broken, counts too: its fault is reported when it is read."""
        try:
            return name in self._listing.named or bool(to_panels(delimited_table(self._files.start(name))))
        except InputError:
            return True

    def _pass_over(self, names: Iterable[str]) -> None:
        alike: dict[str, list[str]] = defaultdict(list)
        for name in names:
            if name in self._listing.named:
                self._found.failed(name, InputError(_WHY_UNUSED[kind_of(name)]))
            elif not self._found.has(name):
                glob = posixpath.join(posixpath.dirname(name), f"*{suffix_of(name)}")
                alike[name if kind_of(name) or not suffix_of(name) else glob].append(name)
        for glob, group in alike.items():
            if len(group) > _MOST_LISTED_ALIKE:
                self._found.skip(glob, f"These {len(group):,} files are not of a kind that figaudit reads.")
            else:
                for name in group:
                    self._found.skip(name, _WHY_UNUSED[kind_of(name)])
