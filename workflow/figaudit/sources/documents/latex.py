"""LaTeX papers: figures and tables with their captions, and the paragraphs that refer to them."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from string import ascii_lowercase

from figaudit.model import Place
from figaudit.sources.documents.expansion import Expansion
from figaudit.sources.documents.outline import (
    FIGURE,
    TABLE,
    Block,
    Document,
    Exhibit,
    Link,
    Name,
    Part,
    Prose,
    table_part,
)
from figaudit.sources.files import PICTURE_SUFFIXES, Files, suffix_of
from figaudit.sources.traced import Traced
from figaudit.tables import latex_tables
from figaudit.tables.tex import Span, arguments, plain_edits

_STRUCTURE = re.compile(
    r"""\\begin\{(?P<float>(?:wrap|sideways|SC|margin|teaser|long)?(?:figure|table)\*?|center|minipage|tabular[*xy]?
        | (?:equation|align|gather|multline)\*?)\}     # a formula shows nothing, and its numbers are no claims
    | \\(?P<heading>part|chapter|(?:sub)*section|(?:sub)?paragraph)\b\*? | (?P<graphics>\\includegraphics\b\*?)
    | \n\s*\n | \\par\b""",
    re.X,
)
_GRAPHICS = re.compile(r"\\include(?:graphics|svg)\b\*?")
_CAPTION = re.compile(r"\\(?P<sub>sub)?caption(?:of\s*\{(?P<of>\w+)\})?(?![a-z])(?P<unnumbered>\*)?")
_SUBFLOAT = re.compile(
    r"\\begin\{(?P<environment>sub(?:figure|table))\}.*?(?:\\end\{(?P=environment)\}|\Z)"
    r"|\\(?P<command>subfloat|subfigure|subcaptionbox)\b\s*(?:\[(?P<caption>(?:[^\[\]]|\[[^\[\]]*\])*)\])?",
    re.S,
)
_LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
_REFERENCE = re.compile(r"\\(?P<command>(?:auto|[cCvV]|sub|fig|tab|Fig|Tab)?ref)\*?\s*\{(?P<labels>[^{}]*)\}")
_ALREADY_NAMED = re.compile(r"(?:\b(?:fig(?:ure)?|tab(?:le)?)s?\.?|\}[~\s]*(?:-+|to|through))[~\s\\,]*\Z", re.I)
_IDLE_SPACE = re.compile(r"[ \t]+(?=\\item\b)|[ ~](?=\\cite)")
_OTHER_SUFFIXES = (".eps", ".ps", ".PNG", ".JPG", ".PDF")
_DRAWN = "This figure is drawn by TeX, and has no picture file. Give the compiled PDF to have it read."
_PLACEHOLDER = "This picture is a placeholder that comes with TeX."

_Placed = tuple[int, Part]  # with its offset in the float
_Subfloat = tuple[Span, Span | None]  # its extent, and that of its caption


def read_latex(files: Files, name: str) -> Document:
    expansion = Expansion(files, name)
    blocks = _Paper(expansion.run(), name).blocks()
    return Document(blocks, typeset=True, included=tuple(expansion.included), faults=tuple(expansion.faults))


class _Paper:
    def __init__(self, source: Traced, main: str) -> None:
        listed = "".join(re.findall(r"\\graphicspath\s*\{((?:\s*\{[^{}]*\})*)", source.text))
        self._picture_folders = ["", *re.findall(r"\{([^{}]*)\}", listed)]
        if r"\documentclass" not in source.text:  # a section, whose paths start at a main file that may lie above it
            self._picture_folders.append("..")
        self._main = main
        body = re.search(r"(?:.*?\\begin\{document\})?(.*?)(?:\\end\{document\}|\Z)", source.text, re.S)
        self._source = source[slice(*body.span(1))] if body else source
        self._counts: Counter[str] = Counter()
        self._labels: dict[str, Name] = {}

    def blocks(self) -> list[Block]:
        """A reference may come before its figure, so words are made plain only once all have their numbers."""
        return [self._plain_block(block) for block in list(self._raw_blocks())]

    def _raw_blocks(self) -> Iterator[Block]:
        """A paragraph goes on across a float that is written in the middle of it."""
        text, pieces, position = self._source.text, [], 0
        while mark := _STRUCTURE.search(text, position):
            pieces.append(self._source[position : mark.start()])
            position = _end_of(text, mark)
            if mark["float"] or mark["graphics"]:
                yield from self._exhibits(self._source[mark.start() : position], mark["float"] or "")
            elif not text.startswith(r"\item", position):
                yield from _prose(pieces)
                pieces = []
        yield from _prose([*pieces, self._source[position:]])

    def _exhibits(self, source: Traced, environment: str) -> Iterator[Exhibit]:
        """Each caption makes one exhibit: of what stands before it, or, where captions come first, after it."""
        text, subfloats = source.text, list(_subfloats(source.text))
        captions = [
            match
            for match in _CAPTION.finditer(text)
            if not match["sub"] and not any(start <= match.start() < end for (start, end), _ in subfloats)
        ]
        default = TABLE if "tab" in environment else FIGURE
        # A table may hold icons, and a figure may lay its pictures out in a tabular.
        pictures, tables = self._pictures(source), _tables(source)
        parts = _with_subcaptions((tables or pictures) if default == TABLE else (pictures or tables), source, subfloats)
        if not captions:
            yield from (Exhibit((part,), kind=default) for _, part in parts)
            return
        starts = [caption.start() for caption in captions]
        captions_lead = bool(parts) and starts[0] < parts[0][0]
        edges = [0, *starts[1:], len(text)] if captions_lead else [0, *starts[:-1], len(text)]
        for caption, (start, end), following in zip(captions, pairwise(edges), [*starts[1:], len(text)], strict=True):
            kind = (caption["of"] or default).capitalize()
            own = [(at, part) for at, part in parts if start <= at < end]
            name = None if caption["unnumbered"] else self._number(kind)
            if name:
                self._learn_labels(text, (caption.start(), following), name, own, subfloats)
            words = [source[slice(*span)] for span in arguments(text, caption.end(), 1)[0]]
            drawn = [Part(source.place, absence=_DRAWN)] if kind == FIGURE else []
            if shown := [part for _, part in own] or drawn:
                yield Exhibit(tuple(shown), name, words[0] if words else None, kind)

    def _pictures(self, source: Traced) -> list[_Placed]:
        return [
            (match.start(), self._picture(source.place_at(match.start()), source.text[slice(*path)]))
            for match in _GRAPHICS.finditer(source.text)
            for path in arguments(source.text, match.end(), 1)[0]
        ]

    def _picture(self, place: Place, written: str) -> Part:
        path = re.sub(r'[{}"]', "", written).strip()
        suffixes = (
            ("",) if suffix_of(path) in (*PICTURE_SUFFIXES, ".eps") else ("", *PICTURE_SUFFIXES, *_OTHER_SUFFIXES)
        )
        spellings = (posixpath.join(folder, path) + suffix for folder in self._picture_folders for suffix in suffixes)
        link = Link(tuple(spellings), posixpath.dirname(self._main), main=self._main)
        return Part(place, absence=_PLACEHOLDER) if path.startswith("example-image") else Part(place, link)

    def _number(self, kind: str) -> Name:
        self._counts[kind] += 1
        return Name(kind, str(self._counts[kind]))

    def _learn_labels(
        self, text: str, span: Span, name: Name, parts: list[_Placed], subfloats: list[_Subfloat]
    ) -> None:
        self._labels |= dict.fromkeys(_LABEL.findall(text, *span), name)
        for letter, (at, _) in zip(ascii_lowercase, parts, strict=False):
            for within in (extent for extent, _ in subfloats if extent[0] <= at < extent[1]):
                self._labels |= dict.fromkeys(_LABEL.findall(text, *within), Name(name.kind, name.number + letter))

    def _plain_block(self, block: Block) -> Block:
        if isinstance(block, Exhibit):
            parts = tuple(replace(part, own=tuple(map(self._plain, part.own))) for part in block.parts)
            return replace(block, parts=parts, caption=block.caption and self._plain(block.caption))
        return Prose(self._plain(block.text)) if isinstance(block, Prose) else block

    def _plain(self, source: Traced) -> Traced:
        source = source.sub(_REFERENCE, self._reference).sub(_IDLE_SPACE)
        return source.edited(plain_edits(source.text)).strip()

    def _reference(self, match: re.Match[str]) -> str:
        """What the reference prints, with the word "Figure" or "Table" before it if the text has none."""
        labels = [label.strip() for label in match["labels"].split(",")]
        if not all(label in self._labels for label in labels):
            return "??" if match["command"] == "ref" else "Section ??"
        before = match.string[max(0, match.start() - 20) : match.start()]
        if match["command"] == "ref" and _ALREADY_NAMED.search(before):
            return self._labels[labels[0]].number
        return " and ".join(str(self._labels[label]) for label in labels)


def _end_of(text: str, mark: re.Match[str]) -> int:
    if mark["heading"] or mark["graphics"]:
        return arguments(text, mark.end(), 1)[1]
    if not mark["float"]:
        return mark.end()
    depth = 0
    for edge in re.compile(rf"\\(begin|end)\{{{re.escape(mark['float'])}\}}").finditer(text, mark.start()):
        depth += 1 if edge[1] == "begin" else -1
        if depth == 0:
            return edge.end()
    return len(text)


def _prose(pieces: list[Traced]) -> Iterator[Prose]:
    if worded := [piece.strip() for piece in pieces if piece.text.strip()]:
        yield Prose(Traced.join(worded, "\n"))


def _tables(source: Traced) -> list[_Placed]:
    tables = latex_tables(source.text)
    return [(table.start, part) for table in tables if (part := table_part(table, source.place_at(table.start)))]


def _with_subcaptions(parts: list[_Placed], source: Traced, subfloats: list[_Subfloat]) -> list[_Placed]:
    captioned = dict(parts)
    for (start, end), caption in subfloats:
        within = [at for at in captioned if start <= at < end]
        if caption and len(within) == 1:
            captioned[within[0]] = replace(captioned[within[0]], own=(source[slice(*caption)],))
    return list(captioned.items())


def _subfloats(text: str) -> Iterator[_Subfloat]:
    for match in _SUBFLOAT.finditer(text):
        if match["environment"]:
            caption = _CAPTION.search(text, *match.span())
            yield match.span(), next(iter(arguments(text, caption.end(), 1)[0]), None) if caption else None
        elif match["command"] == "subcaptionbox":
            spans, end = arguments(text, match.end(), 2)
            yield (match.start(), end), next(iter(spans), None)
        else:
            yield (
                (match.start(), arguments(text, match.end(), 1)[1]),
                match.span("caption") if match["caption"] else None,
            )
