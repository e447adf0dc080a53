"""Texts that show pictures and tables: Markdown, LaTeX, notebooks and Docling's JSON."""

import re
from collections.abc import Iterable
from functools import lru_cache

from figaudit.errors import InputError
from figaudit.sources.documents.docling import read_docling
from figaudit.sources.documents.latex import read_latex
from figaudit.sources.documents.markdown import read_markdown
from figaudit.sources.documents.notebook import read_notebook
from figaudit.sources.documents.outline import FIGURE, Block, Document, Embedded, Exhibit, Link, Part, Prose
from figaudit.sources.files import FileKind, Files, kind_of

__all__ = ["Document", "Embedded", "Link", "Part", "pictures_in", "read_document", "reading_order"]

_KINDS = (FileKind.TEXT, FileKind.LATEX, FileKind.NOTEBOOK, FileKind.JSON)
# Most texts are plain descriptions, which this tells without parsing them.
_PICTURE_MARKS = ("![", "<img", "<IMG", "Image /page/")
_MAY_CAPTION_TABLES = re.compile(r"T(?:able|ABLE|ab\.)\s*[A-Z]?[\dIVX]")
_DOCLING = re.compile(r'"schema_name"\s*:\s*"DoclingDocument"|"self_ref"\s*:\s*"#/body"')
_DATA_URI = re.compile(r"data:image/[\w+.-]+;base64,[\w+/=]+")


def reading_order(files: Files, names: Iterable[str]) -> list[str]:
    """Those of `names` that may be documents. A paper's main file comes before the files that it brings in."""
    candidates = [name for name in names if kind_of(name) in _KINDS]
    return sorted(candidates, key=lambda name: (_precedence(files, name), name))


def read_document(files: Files, name: str, paired: bool = False) -> Document | None:
    """None for a plain description, or JSON of another kind. A `paired` text has a figure of its name beside it."""
    match kind_of(name):
        case FileKind.LATEX:
            return read_latex(files, name)
        case FileKind.TEXT:
            return _markdown(files, name, paired)
        case FileKind.JSON if not _DOCLING.search(files.start(name)):
            return None
        case kind:
            read, schema = (read_docling, "Docling's") if kind is FileKind.JSON else (read_notebook, "a notebook's")
    try:
        blocks = read(files.traced(name))
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise InputError(f"Its JSON does not have {schema} structure ({type(error).__name__}: {error}).") from None
    files.limits.check_text(sum(len(block.text.text) for block in blocks if isinstance(block, Prose)))
    return Document(blocks, typeset=kind is FileKind.JSON)


def pictures_in(files: Files, name: str) -> dict[str, Embedded]:
    """The pictures stored inside a document, by member."""
    return _pictures_in(files, name, files.digest(name))


@lru_cache(maxsize=1)
def _pictures_in(files: Files, name: str, digest: str) -> dict[str, Embedded]:
    document = read_document(files, name)
    contents = (part.content for exhibit in _exhibits(document.blocks if document else ()) for part in exhibit.parts)
    return {content.member: content for content in contents if isinstance(content, Embedded)}


def _markdown(files: Files, name: str, paired: bool) -> Document | None:
    """A text is a document if it shows a picture. So is one that no figure pairs with, if it is a README or numbers
    its tables; any other text's table is taken for a transcription."""
    source = files.traced(name)
    is_readme = name.rpartition("/")[2].lower().startswith("readme")
    may_have_tables = not paired and (is_readme or _MAY_CAPTION_TABLES.search(source.text))
    if not may_have_tables and not any(mark in source.text for mark in _PICTURE_MARKS):
        return None
    files.limits.check_text(len(_DATA_URI.sub("", source.text)))
    blocks = read_markdown(source)
    if paired:
        contents = [part.content for exhibit in _exhibits(blocks, FIGURE) for part in exhibit.parts]
        shows = any(not (isinstance(content, Link) and content.is_remote) for content in contents)
    else:
        shows = any(exhibit.kind == FIGURE or exhibit.name or is_readme for exhibit in _exhibits(blocks))
    return Document(blocks) if shows else None


def _exhibits(blocks: Iterable[Block], kind: str | None = None) -> list[Exhibit]:
    return [block for block in blocks if isinstance(block, Exhibit) and kind in (None, block.kind)]


def _precedence(files: Files, name: str) -> int:
    start = files.start(name) if kind_of(name) is FileKind.LATEX else ""
    if re.search(r"^[^%\n]*\\documentclass(?!.*\{(?:subfiles|standalone)\})", start, re.M):
        return 0
    return 1 if re.search(r"\\(?:input|include)\b", start) else 2
