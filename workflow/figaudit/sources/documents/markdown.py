"""Markdown, as people write it and as MinerU and Marker do."""

import html
import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import unquote

from figaudit.model import Form
from figaudit.sources.documents.captions import Aside, arrange
from figaudit.sources.documents.outline import (
    TABLE,
    Block,
    Break,
    Embedded,
    Exhibit,
    Link,
    Part,
    Prose,
    from_data_uri,
    table_part,
)
from figaudit.sources.traced import Traced
from figaudit.tables import html_tables, pipe_tables

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_BRACKETED = r"(?:[^\[\]\\]|\\.|\[[^\[\]]*\])"
_IMAGE = re.compile(
    rf"""(?P<code>`[^`\n]+`) | \[?(?<!\\)!\[(?P<alt>{_BRACKETED}*+)\]
        (?: \(\s*(?:<(?P<angled>[^<>\n]*)>|(?P<target>(?:[^()\n"]|\([^()\n]*\))*+))\s*(?:"(?P<title>[^"]*)"\s*)?\)
          | \[(?P<reference>[^\[\]]*)\] )?
        (?:\]\([^()\n]*\))?(?:\{{(?P<attributes>[^{{}}\n]*)\}})?
    | (?P<tag><img\b(?:[^<>"']|"[^"]*"|'[^']*')*+>)""",
    re.X | re.I | re.S,
)
_ATTRIBUTE = re.compile(
    r"""\s(?P<name>src|alt|id)\s*=\s*(?P<quote>["']?)(?P<value>.*?)(?P=quote)(?=[\s>]|/>)""", re.I | re.S
)
_DARK = r"\#(?:gh-dark-mode-only|only-dark)"
_UNSEEN = re.compile(
    rf"""`[^`\n]+` | \A---\n\w[\w -]*:.*?\n---$ | <!--(?!\s*figaudit)(?:(?!<!--).)*?-->
    | !\[[^\[\]]*\]\([^()\s]*{_DARK}\) | <img\b[^<>]*{_DARK}[^<>]*>     # the dark twin of the picture beside it""",
    re.S | re.M | re.X,
)
# What stands for the top of the repository or site. A README that is also shown on PyPI names its pictures by URL.
_TOP = re.compile(
    r"https://(?:raw\.githubusercontent\.com/[^/]+/[^/]+|github\.com/[^/]+/[^/]+/(?:raw|blob))"
    r"/(?:refs/heads/)?(?:main|master|HEAD)(?=/)|\{\{[^{}]*\}\}(?=/)"
)
_DETAILS = re.compile(r"\s*<details>\s*<summary>[a-z_ ]+</summary>(?P<text>(?:(?!<details).)*?)</details>", re.S)
_MARKER_NOTE = re.compile(r"Image (?P<id>/page/\d+/\w+/\d+) description:\s*")
_TAG = re.compile(r"</?[a-z][a-z\d]*(?:\s[^<>]*)?/?>|^:::.*", re.I | re.M)
_NUMBER_LINK = re.compile(r"\[((?:\\?\(|(?i:fig|tab)\w*\.?\s*)?[A-Z]?\d[\w.,]*(?:\\?\))?[.,]?)\]\([^()\s]*\)")
_EMPHASISED = re.compile(r"([*_])(?!\1)[^*]+\1|.*<(?:figcaption|em|i|sub)>.*", re.S | re.I)
_ENTITY = re.compile(r"&#?\w{1,10};")
_LIST_ITEM = re.compile(r"^(?:[-*+]|\d{1,2}[.)])[ \t].*(?:\n(?:[ \t].*)?$)*", re.M)
_LISTS = ("bullet_list_open", "ordered_list_open")
_LISTINGS = ("fence", "code_block")
_BREAKS = ("heading_open", "hr", *_LISTINGS)


class _Chunk(NamedTuple):
    """A top-level block, by the name of markdown-it's token."""

    type: str
    start: int
    end: int


def read_markdown(source: Traced) -> list[Block]:
    return arrange(MarkdownReader().blocks(source))


class MarkdownReader:
    """A notebook uses one reader for all its cells, so that pictures inside them are numbered throughout."""

    def __init__(self) -> None:
        self._numbers = count(1)
        self._references: dict[str, Any] = {}
        self._attachments: Mapping[str, Embedded] = {}

    def blocks(self, source: Traced, attachments: Mapping[str, Embedded] | None = None) -> Iterator[Block | Aside]:
        self._attachments = attachments or {}
        source = source.sub(_UNSEEN, lambda match: match[0] if match[0][0] == "`" else "")
        position = 0
        for chunk in self._chunks(source.text):
            if chunk.start < position:
                continue
            found = list(self._read(source[chunk.start : chunk.end], chunk.type))
            # MinerU folds its model's reading of a picture away under that picture.
            if (
                found
                and isinstance(previous := found[-1], Exhibit)
                and (note := _DETAILS.match(source.text, chunk.end))
            ):
                found[-1] = _described(previous, source[note.start("text") : note.end("text")], "MinerU")
                position = note.end()
            yield from found

    def _chunks(self, text: str) -> list[_Chunk]:
        """A list is one chunk with the paragraph that introduces it, and an HTML table is whole."""
        starts = [0, *(match.end() for match in re.finditer("\n", text)), len(text)]
        tables = [(table.start, table.end) for table in html_tables(text)]
        chunks: list[_Chunk] = []
        for token in _parser().parse(text, {"references": self._references}):
            if token.level or not token.map:
                continue
            chunk = _Chunk(token.type, starts[token.map[0]], starts[token.map[1]])
            before = text[chunks[-1].start : chunks[-1].end].strip() if chunks else ""
            introduced = chunk.type in _LISTS and chunks and chunks[-1].type not in _BREAKS
            commented = before.startswith("<!--") and before.endswith("-->") and chunk.type not in _BREAKS
            if introduced or commented or any(start < chunk.start < end for start, end in tables):
                chunks[-1] = chunks[-1]._replace(end=chunk.end)
            else:
                chunks.append(chunk)
        return chunks

    def _read(self, text: Traced, chunk_type: str) -> Iterator[Block | Aside]:
        if chunk_type in _BREAKS or re.match(r"\s*<h[1-6]\b", text.text, re.I):
            yield Break()
            yield from () if chunk_type in _LISTINGS else self._pictures(text)
            return
        position = 0
        for item in _LIST_ITEM.finditer(text.text):
            # A picture inside an item of a list has nothing to do with the other items.
            if any(not match["code"] for match in _IMAGE.finditer(item[0])):
                yield from (*self._exhibits_and_words(text[position : item.start()]), Break())
                yield from (*self._exhibits_and_words(text[slice(*item.span())]), Break())
                position = item.end()
        yield from self._exhibits_and_words(text[position:])

    def _exhibits_and_words(self, text: Traced) -> Iterator[Block | Aside]:
        position = 0
        for table in sorted([*pipe_tables(text.text), *html_tables(text.text)], key=lambda table: table.start):
            if table.start < position:
                continue
            yield from self._pictures_and_words(text[position : table.start])
            within, position = text[table.start : table.end], table.end
            pictures = self._pictures(within)
            if not pictures and table.title:
                yield Aside(within.replaced(table.title))
            yield from pictures
            if part := table_part(table, within.place):
                yield Exhibit((part,), kind=TABLE)
            elif not pictures:
                yield Break()
        yield from self._pictures_and_words(text[position:])

    def _pictures(self, text: Traced) -> list[Exhibit]:
        return [block for block in self._pictures_and_words(text) if isinstance(block, Exhibit)]

    def _pictures_and_words(self, text: Traced) -> Iterator[Block | Aside]:
        position = 0
        for match in _IMAGE.finditer(text.text):
            if not match["code"] and (part := self._part(text, match)):
                yield from _words(text[position : match.start()])
                yield Exhibit((part,))
                position = match.end()
        yield from _words(text[position:])

    def _part(self, text: Traced, match: re.Match[str]) -> Part | None:
        if match["tag"]:
            found = {item["name"].lower(): item for item in _ATTRIBUTE.finditer(text.text, *match.span())}
            target, anchor = (found[name]["value"] if name in found else "" for name in ("src", "id"))
            own = [text[slice(*found["alt"].span("value"))]] if "alt" in found else []
        else:
            label = " ".join((match["reference"] or match["alt"]).split()).upper()
            target = match["angled"] or match["target"] or self._references.get(label, {}).get("href", "")
            anchor = "".join(re.findall(r"#([\w:.-]+)", match["attributes"] or "")[:1])
            own = [text[slice(*match.span(name))] for name in ("alt", "title") if match[name]]
        if not (target := html.unescape(target.strip())):
            return None
        place = text.place_at(match.start())
        content = self._content(target, posixpath.dirname(place.path))
        aliases = [f"#{anchor}", f"@{anchor}"] if anchor else []
        aliases += [posixpath.basename(target)] if isinstance(content, Link) else []
        # An alt text of one word is a name, not a statement.
        return Part(place, content, tuple(_cleaned(words) for words in own if " " in words.text.strip()), (*aliases,))

    def _content(self, target: str, folder: str) -> Link | Embedded:
        if attachment := self._attachments.get(unquote(target.removeprefix("attachment:"))):
            return attachment
        if target[:5].lower() == "data:" and (picture := from_data_uri(f"image-{next(self._numbers)}", target)):
            return picture
        bare = re.sub(r"""\s+(?:'[^']*'|=\d*x\d*)$""", "", target)
        path = unquote(re.sub(r"[?#][^/]*$", "", bare))
        return Link(tuple(dict.fromkeys((path, bare, _TOP.sub("", path)))), folder)


@cache
def _parser() -> "MarkdownIt":
    """Blocks only: its inline tokens do not say where they stand."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").disable("inline")
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    return parser


def _words(raw: Traced) -> Iterator[Block | Aside]:
    text = _cleaned(raw)
    if note := _MARKER_NOTE.match(text.text):
        name = note["id"].replace("/", "_") + ".jpeg"
        link = Link((name,), posixpath.dirname(text.place.path), optional=True)
        yield _described(Exhibit((Part(text.place, link),)), text[note.end() :], "Marker")
    elif re.search(r"\w", text.text):
        yield Aside(text.strip("*_")) if _EMPHASISED.fullmatch(raw.text.strip()) else Prose(text)


def _cleaned(text: Traced) -> Traced:
    """Without tags, and with `Figure [3](#page-2-0)` as `Figure 3`."""
    text = text.sub(_TAG, lambda tag: " " if tag[0][1:3].lower() in ("br", "/p", "/t") else "")
    text = text.sub(_NUMBER_LINK, lambda link: link[1].replace("\\", ""))
    return text.sub(_ENTITY, lambda entity: html.unescape(entity[0])).strip()


def _described(exhibit: Exhibit, text: Traced, author: str) -> Exhibit:
    part = replace(exhibit.parts[0], descriptions=(text.strip().described(Form.DESCRIPTION, author),))
    return replace(exhibit, parts=(part,))
