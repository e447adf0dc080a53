"""Markdown's pipe tables and HTML tables."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from figaudit.tables.table import Entry, Table, table_of
from figaudit.tables.tex import plain_text

_PIPE_LINES = re.compile(r"(?:^[^\n|]*\|.*\n?){2,}", re.M)
_LINE = re.compile(r"^[ \t>]*(.*\S)", re.M)
_RULE = re.compile(r"[\s|:+]*[-–—=][-–—=\s|:+]*")
_PIPE_CELL = re.compile(r"((?:\\.|[^|])*+)(?:\||$)")

_HTML_TAG = re.compile(r"<(/?)(table|thead|tbody|caption|tr|td|th)\b([^<>]*)>", re.I)
# No real table merges more cells; a greater number would only fill memory.
_WIDEST_SPAN = 100

_INLINE_MARKUP = (
    (re.compile(r"<!--.*?-->|<sup>[^<]*</sup>|!\[[^\[\]]*\]\([^()]*\)|\[\^\w+\]", re.I), ""),
    (re.compile(r"\[([^\[\]]*)\](?:\([^()]*\)|\[[^\[\]]*\])"), r"\1"),
    (re.compile(r"<br\s*/?>|<sub>", re.I), " "),
    (re.compile(r"</?[a-z][a-z0-9]*(?:\s[^<>]*)?/?>|\*\*(?=\S*\w)|(?<=\S)\*\*|`|~~", re.I), ""),
    (re.compile(r"(?<![\w\\])(\*|__?)(?=\S)([^*_]+)\1(?!\w)"), r"\2"),
    (re.compile(r"\\([|*_\[\]<>#])"), r"\1"),
)
_MATH = re.compile(r"\$[^$]*[\\^_{][^$]*\$|\$[-\d.]+\$")


def pipe_tables(text: str) -> Iterator[Table]:
    for run in _PIPE_LINES.finditer(text):
        lines = list(_LINE.finditer(text, *run.span()))
        ruled = next((index for index, line in enumerate(lines) if index and _RULE.fullmatch(line[1])), None)
        if ruled:
            lines = [lines[ruled - 1], *lines[ruled + 1 :]]
        elif not all(line[1].startswith("|") for line in lines):
            continue
        rows = [row for line in lines if (row := _pipe_row(text, *line.span(1))) and not _is_rule(line[1])]
        if len(rows) > 1:
            yield table_of(rows, 1, lines[0].start(1), lines[-1].end(1))


def html_tables(text: str) -> Iterator[Table]:
    """The innermost tables: an outer one only lays them out."""
    tags: list[re.Match[str]] = []
    for tag in _HTML_TAG.finditer(text):
        if tag[2].lower() != "table":
            tags += [tag] if tags else []
        elif not tag[1]:
            tags = [tag]
        elif tags:
            if table := _html_table(text, [*tags, tag]):
                yield table
            tags = []


def _is_rule(line: str) -> bool:
    """A row of lone dashes is data: it has no value in any column."""
    return bool(_RULE.fullmatch(line)) and "--" in line


def _pipe_row(text: str, start: int, end: int) -> list[Entry]:
    start += text[start] == "|"
    return [_entry(text, *cell.span(1)) for cell in _PIPE_CELL.finditer(text, start, end) if cell[0]]


def _html_table(text: str, tags: list[re.Match[str]]) -> Table | None:
    places: dict[int, dict[int, Entry]] = {}
    row, header_rows, title = -1, 1, None
    for tag, following in pairwise(tags):
        name = tag[1] + tag[2].lower()
        if name == "tr":
            row += 1
        elif name == "/thead":
            header_rows = max(header_rows, row + 1)
        elif name == "caption":
            title = _entry(text, tag.end(), following.start()).text
        elif name in ("td", "th") and row >= 0:
            down, across = (_span(tag[3], attribute) for attribute in ("rowspan", "colspan"))
            _place(places, _entry(text, tag.end(), following.start()), row, down, across)
            if row == 0 and (down > 1 or across > 1):
                header_rows = max(header_rows, 2, down)
    rows = [[cells[column] for column in sorted(cells)] for index, cells in sorted(places.items()) if index <= row]
    if len(rows) < 2:
        return None
    return replace(table_of(rows, min(header_rows, len(rows) - 1), tags[0].start(), tags[-1].end()), title=title)


def _place(places: dict[int, dict[int, Entry]], entry: Entry, row: int, down: int, across: int) -> None:
    """Puts a cell in the first free column of its row, and in every place that it covers from there."""
    taken = places.setdefault(row, {})
    left = next(column for column in range(len(taken) + 1) if column not in taken)
    for covered in range(row, row + down):
        places.setdefault(covered, {}).update(dict.fromkeys(range(left, left + across), entry))


def _span(attributes: str, name: str) -> int:
    match = re.search(rf"{name}\s*=\s*[\"']?(\d{{1,4}})", attributes, re.I)
    return max(1, min(int(match[1]), _WIDEST_SPAN)) if match else 1


def _entry(text: str, start: int, end: int) -> Entry:
    raw = text[start:end]
    words = _MATH.sub(lambda math: plain_text(math[0]), raw)
    for pattern, replacement in _INLINE_MARKUP:
        words = pattern.sub(replacement, words)
    start += len(raw) - len(raw.lstrip())
    return Entry(" ".join(html.unescape(words).split()), start, start + len(raw.strip()))
