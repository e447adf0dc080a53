"""LaTeX's inline syntax: a command's arguments, and the plain words that markup stands for."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

Span = tuple[int, int]

_BRACKET = re.compile(r"\\.|[{}\]]", re.S)
_OPENING = re.compile(r"[ \t]*\n?[ \t]*([{\[])")
_MARKUP = re.compile(
    r"""(?P<kept><!--.*?-->)
    | (?P<accent>\\[`'^"~=.](?:\{[A-Za-z]\}|[A-Za-z]))
    | \\(?P<command>[A-Za-z@]+)\*? | \\(?P<escaped>.)
    | \^\{?(?P<raised>[-+]?\d+)\}? | \^\{[^{}]*\} | ---? | `` | '' | [{}$~^_]""",
    re.X | re.S,
)
_SIGNS = {"--": "–", "---": "—", "``": '"', "''": '"', "~": " ", "_": " "}

# How many leading arguments of a command are not words of the text. Any further one is.
_SILENT_ARGUMENTS = {
    **dict.fromkeys(("label", "footnote", "tnote", "textsuperscript", "index", "todo", "includegraphics", "href"), 1),
    **dict.fromkeys(("cite", "citep", "citet", "parencite", "autocite", "ref", "begin", "end", "captionsetup"), 1),
    **dict.fromkeys(("color", "textcolor", "cellcolor", "rowcolor", "colorbox", "rotatebox", "scalebox"), 1),
    **dict.fromkeys(("vspace", "hspace", "phantom", "hphantom", "vphantom", "raisebox", "parbox", "ding"), 1),
    **dict.fromkeys(("multicolumn", "multirow", "resizebox", "setlength", "fontsize", "rule"), 2),
    **dict.fromkeys(("makecell", "thead", "shortstack", "item", "num", "SI", "qty", "text", "mbox", "xspace"), 0),
}
_SYMBOLS = {"textsubscript": " ", "percent": "%", "sim": "~", "item": "- ", "newline": " ", "pm": "±", "times": "×"}


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str


def arguments(latex: str, position: int, count: int) -> tuple[list[Span], int]:
    """The insides of up to `count` braced arguments from `position`, and where they end. Options are passed over."""
    found: list[Span] = []
    while len(found) < count and (opening := _OPENING.match(latex, position)):
        end = _closing(latex, opening.end(), "}" if opening[1] == "{" else "]")
        if opening[1] == "{":
            found.append((opening.end(), end))
        position = min(end + 1, len(latex))
    return found, position


def option(latex: str, position: int) -> tuple[Span | None, int]:
    """The inside of an optional argument at `position`, and where it ends."""
    if not latex.startswith("[", position):
        return None, position
    end = _closing(latex, position + 1, "]")
    return (position + 1, end), min(end + 1, len(latex))


def plain_edits(latex: str) -> Iterator[Edit]:
    """The changes, in order, that leave only the words of `latex`."""
    position = 0
    while match := _MARKUP.search(latex, position):
        position, name = match.end(), match["command"]
        if name in _SILENT_ARGUMENTS:
            position = option(latex, arguments(latex, position, _SILENT_ARGUMENTS[name])[1])[1]
        if not match["kept"]:
            yield Edit(match.start(), position, _replacement(match))


def plain_text(latex: str) -> str:
    pieces, position = [], 0
    for start, end, replacement in plain_edits(latex):
        pieces += [latex[position:start], replacement]
        position = end
    return " ".join("".join([*pieces, latex[position:]]).split())


def _replacement(match: re.Match[str]) -> str:
    if name := match["command"]:
        return _SYMBOLS.get(name) or ("" if name in _SILENT_ARGUMENTS else _symbol(f"\\{name}"))
    if sign := match["escaped"]:
        return sign if sign in "%&$#_{}" else "" if sign in "()[]!-/@" else " "
    if match["raised"]:
        return f"^{match['raised']}"
    return _symbol(match[0]) if match["accent"] else _SIGNS.get(match[0], "")


@cache
def _symbol(command: str) -> str:
    r"""The character that a command such as `\alpha` prints; nothing for one that only formats."""
    if re.fullmatch(r"\\(?:text|math)(?:bf|it|rm|tt|sc|sf)|\\(?:emph|underline|bf|it|small|centering)", command):
        return ""  # the usual ones, for which the tables below need not be loaded
    from pylatexenc.latex2text import LatexNodes2Text, get_default_latex_context_db

    if not command[1].isalpha():
        return str(LatexNodes2Text().latex_to_text(command))
    known = get_default_latex_context_db().get_macro_spec(command[1:])
    printed = known.simplify_repl if known else None
    return printed if isinstance(printed, str) and "%" not in printed else ""


def _closing(latex: str, position: int, bracket: str) -> int:
    depth = 0
    for match in _BRACKET.finditer(latex, position):
        if depth == 0 and match[0] == bracket:
            return match.start()
        depth += {"{": 1, "}": -1}.get(match[0], 0)
    return len(latex)
