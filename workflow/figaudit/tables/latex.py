"""LaTeX's tabular environments."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from figaudit.tables.table import Entry, Table, table_of
from figaudit.tables.tex import Span, arguments, option, plain_text

_BEGIN = re.compile(r"\\begin\{(?:(?P<with_width>tabular[*xy])|tabular|longtable|NiceTabular|tblr)\}")
_STRUCTURE = re.compile(r"\\(?:begin|end)\b|\\\\\*?|\\tabularnewline|\\.|%.*|[{}&]")
_RULES = re.compile(
    r"""(?:\s | %.* | \\(?:midrule|hline|toprule|bottomrule|addlinespace|hdashline|end\w*(?:head|foot))\b
    (?:\[[^\]]*\])? | \\(?:cmidrule|cline|cdashline|specialrule|Xhline|noalign|hhline|rowcolor)
    (?:\[[^\]]*\]|\([^)]*\))*(?:\{(?:[^{}]|\{[^{}]*\})*\})(?:\{[^{}]*\}\{[^{}]*\})?)*+""",
    re.X,
)
_ACROSS = re.compile(r"\\multicolumn\s*\{(\d{1,2})\}")
_DOWN = re.compile(r"\\multirow\s*(?:\[\w\])?\{(\d{1,3})(?:\.\d+)?\}")
_NOT_WORDS = re.compile(r"(?<!\\)%.*|<!--.*?-->|\\begin\{tabular\}(?:\[\w\])?\{(?:[^{}]|\{[^{}]*\})*\}")
_STARRED_WIDTH = re.compile(r"(\\multirow\s*\{[^{}]*\})\s*\*")
# A rule further down parts groups of rows, not the header from the body.
_DEEPEST_HEADER = 3


class _Line(NamedTuple):
    cells: list[Span]
    ruled_above: bool


def latex_tables(text: str) -> Iterator[Table]:
    end = 0
    while begin := _BEGIN.search(text, end):
        lines, end = _split(text, arguments(text, begin.end(), 2 if begin["with_width"] else 1)[1])
        lines = [line for line in lines if len(line.cells) > 1 or _ACROSS.match(text, line.cells[0][0])]
        if len(lines) > 1:
            rows = _rows(text, lines)
            yield table_of(rows, _header_rows(lines, rows), begin.start(), end)


def _split(text: str, position: int) -> tuple[list[_Line], int]:
    """The lines of the tabular whose body begins at `position`, and where it ends."""
    lines: list[_Line] = []
    cells: list[Span] = []
    depth = 0
    start, ruled = _after_rules(text, position)
    while token := _STRUCTURE.search(text, max(position, start)):
        position = token.end()
        depth += (token[0] in ("{", r"\begin")) - (token[0] in ("}", r"\end"))
        if depth < 0:
            return [*lines, _Line([*cells, (start, token.start())], ruled)], arguments(text, position, 1)[1]
        if depth == 0 and token[0] == "&":
            cells, start = [*cells, (start, token.start())], position
        elif depth == 0 and token[0].startswith((r"\\", r"\tabularnewline")):
            lines.append(_Line([*cells, (start, token.start())], ruled))
            cells, (start, ruled) = [], _after_rules(text, option(text, position)[1])
    return [], len(text)


def _after_rules(text: str, position: int) -> tuple[int, bool]:
    rules = _RULES.match(text, position)
    assert rules  # it matches the empty string
    return rules.end(), bool(re.search(r"\\(?:midrule|hline)", rules[0]))


def _rows(text: str, lines: list[_Line]) -> list[list[Entry]]:
    rows: list[list[Entry]] = []
    merged: dict[tuple[int, int], Entry] = {}
    for index, line in enumerate(lines):
        row: list[Entry] = []
        for start, end in line.cells:
            latex = text[start:end]
            entry = _entry(latex, start)
            if down := _DOWN.search(latex):
                merged |= {(index + step, len(row)): entry for step in range(int(down[1]))}
            across = _ACROSS.search(latex)
            row += [entry if entry.text else merged.get((index, len(row)), entry)] * (int(across[1]) if across else 1)
        rows.append(row or [entry])
    return rows


def _header_rows(lines: list[_Line], rows: list[list[Entry]]) -> int:
    """All above the first rule, if the top row has merged cells and so may have levels under it."""
    first_rule = next((index for index, line in enumerate(lines) if index and line.ruled_above), 1)
    has_levels = len(set(rows[0])) < len(rows[0]) or not any(entry.is_value for entry in rows[1])
    return first_rule if first_rule <= _DEEPEST_HEADER and has_levels else 1


def _entry(latex: str, start: int) -> Entry:
    start += len(latex) - len(latex.lstrip())
    words = plain_text(_STARRED_WIDTH.sub(r"\1{*}", _NOT_WORDS.sub("", latex)))
    return Entry(words, start, start + len(latex.strip()))
