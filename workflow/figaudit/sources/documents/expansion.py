r"""A LaTeX source as TeX would see it: files brought in by `\input`, macros expanded, comments gone. Nothing is run."""

import posixpath
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from figaudit.errors import InputError
from figaudit.model import Place
from figaudit.sources.files import Files
from figaudit.sources.traced import Traced
from figaudit.tables.tex import arguments, option

_NOT_TEXT = re.compile(
    r"""\\begin\{(?P<environment>comment|verbatim|Verbatim|lstlisting|minted|filecontents)\*?\}
        .*?(?:\\end\{(?P=environment)\*?\}|\Z)
    | \\iffalse\b(?=\s).*?(?:\\(?:fi|else)\b|\Z) | \\verb\*?(?P<bar>[^\w\s])[^\n]*?(?P=bar)
    | (?P<kept>\\[\\%]|\\let\s*\\\w+[\s=]*\\iffalse|\\(?:url|href)\{[^{}\n]*\})
    | (?P<ignore>%+[ \t]*figaudit:[ \t]*ignore[^\n]*) | %[^\n]*(?:\n(?![ \t]*\n)[ \t]*)?""",
    re.X | re.S,
)
_COMMAND = re.compile(r"\\([A-Za-z@]+)\*?|\\.", re.S)
_DEFINED = re.compile(r"\s*\{?\s*\\([A-Za-z@]+)\s*\}?\s*(?:\[(\d)\]|((?:#\d)*))")
_BARE_FILE = re.compile(r"[ \t]+([\w./-]+)")
_DEFINING = (
    *("newcommand", "renewcommand", "providecommand", "DeclareRobustCommand", "NewDocumentCommand"),
    *("def", "gdef", "edef", "xdef"),
)
# Short and without TeX's internals, as names and numbers are and layout is not.
_SHORTHAND = re.compile(r"[^@\n]{0,200}")
_INCLUDING = {"input": 1, "include": 1, "subfile": 1, "import": 2, "subimport": 2}
# Styles redefine these to change their look; what they mean stays the same.
_STRUCTURAL = re.compile(
    r"begin|end|caption|label|includegraphics|item|(?:sub)*(?:section|paragraph)|\w*ref|cite\w*|\w+rule|hline|.*@.*"
)
# A command costs about as much time as this many characters, which bounds macros that expand to nothing.
_COST_OF_A_COMMAND = 20


class _Macro(NamedTuple):
    parameters: int
    default: str | None
    body: str


@dataclass
class Expansion:
    """Paths are relative to the main file, as they are for TeX."""

    files: Files
    main: str
    included: list[str] = field(default_factory=list)
    faults: list[tuple[Place, str]] = field(default_factory=list)
    _macros: dict[str, _Macro] = field(default_factory=dict)
    _spent: int = 0

    def run(self) -> Traced:
        return self._expand(_without_comments(self.files, self.main), depth=0)

    def _expand(self, source: Traced, depth: int) -> Traced:
        if depth > self.files.limits.nesting:
            place = source.place
            raise InputError(
                f"At {place.path}:{place.line}, files or macros are nested deeper than limits.nesting "
                f"({self.files.limits.nesting}). One of them may refer to itself."
            )
        self._spent += len(source.text) + _COST_OF_A_COMMAND
        self.files.limits.check_text(self._spent)
        pieces, copied, position = [], 0, 0
        while command := _COMMAND.search(source.text, position):
            name, position = command[1], command.end()
            if name in _DEFINING:
                replacement, position = None, _define(self._macros, source.text, command)
            elif name in _INCLUDING:
                replacement, position = self._include(source, command)
            elif name == "usepackage":
                replacement, position = None, self._use_packages(source.text, position)
            elif name in self._macros:
                replacement, position = self._apply(source, command)
            else:
                continue
            pieces.append(source[copied : command.start()])
            pieces += [self._expand(replacement, depth + 1)] if replacement else []
            copied = position
        return Traced.join([*pieces, source[copied:]])

    def _use_packages(self, text: str, position: int) -> int:
        """Learns the shorthands of the authors' own packages. The rest of a package is about looks."""
        spans, position = arguments(text, position, 1)
        for package in (name.strip() for span in spans for name in text[slice(*span)].split(",")):
            if name := self.files.find(f"{package}.sty", posixpath.dirname(self.main)):
                self.included.append(name)
                self._macros = _shorthands(self.files, name) | self._macros
        return position

    def _apply(self, source: Traced, command: re.Match[str]) -> tuple[Traced, int]:
        """The body stands where the macro is used, and its arguments where they are written."""
        macro, site, position = self._macros[command[1]], source[command.start() : command.end()], command.end()
        given = []
        if macro.default is not None:
            chosen, position = option(source.text, position)
            given.append(source[slice(*chosen)] if chosen else site.replaced(macro.default))
        spans, position = arguments(source.text, position, macro.parameters - len(given))
        given += [source[slice(*span)] for span in spans]
        pieces = [
            site.replaced(piece) if index % 2 == 0 else given[int(piece) - 1] if int(piece) <= len(given) else site[:0]
            for index, piece in enumerate(re.split(r"(?<![#\\])#([1-9])", macro.body))
        ]
        return Traced.join(pieces), position

    def _include(self, source: Traced, command: re.Match[str]) -> tuple[Traced | None, int]:
        spans, position = arguments(source.text, command.end(), _INCLUDING[command[1]])
        if not spans and (bare := _BARE_FILE.match(source.text, position)):
            spans, position = [bare.span(1)], bare.end()
        if not spans:
            return None, position
        written = posixpath.join(*(self._expand(source[slice(*span)], 1).text.strip() for span in spans))
        site = source.place_at(command.start())
        try:
            if name := self._find(written, site):
                self.included.append(name)
                return _body_of(_without_comments(self.files, name)), position
        except InputError as error:
            self.faults.append((site, str(error)))
        return None, position

    def _find(self, written: str, site: Place) -> str | None:
        """None for what is not text (a drawing), and for a file of TeX's own such as glyphtounicode."""
        if written.endswith((".pgf", ".tikz", ".pdf_tex", ".bbl", ".sty")) or written in ("glyphtounicode", "epsf"):
            return None
        folder = posixpath.dirname(self.main)
        for start in (folder, posixpath.dirname(site.path)):
            if name := self.files.find(f"{written}.tex", start) or self.files.find(written, start):
                return name
        raise self.files.missing(written if posixpath.splitext(written)[1] else f"{written}.tex", folder, self.main)


def _define(macros: dict[str, _Macro], text: str, command: re.Match[str]) -> int:
    """Adds the macro that `command` defines, and tells where its definition ends."""
    definer, position = command[1], command.end()
    if not (head := _DEFINED.match(text, position)):
        return position
    default, position = option(text, head.end())
    name, parameters = head[1], int(head[2]) if head[2] else len(head[3]) // 2
    if definer == "NewDocumentCommand":
        signature, position = arguments(text, position, 1)
        parameters = sum(text.count("m", *span) for span in signature)
    body, position = arguments(text, position, 1)
    kept = definer == "providecommand" and name in macros
    if body and not kept and not (definer != "newcommand" and _STRUCTURAL.fullmatch(name)):
        macros[name] = _Macro(parameters, default and text[slice(*default)], text[slice(*body[0])])
    return position


def _shorthands(files: Files, name: str) -> dict[str, _Macro]:
    style, macros, position = _without_comments(files, name).text, dict[str, _Macro](), 0
    while command := _COMMAND.search(style, position):
        position = _define(macros, style, command) if command[1] in _DEFINING else command.end()
    return {name: macro for name, macro in macros.items() if _SHORTHAND.fullmatch(macro.body)}


def _without_comments(files: Files, name: str) -> Traced:
    text = files.text(name)
    changed = (match for match in _NOT_TEXT.finditer(text) if not match["kept"])
    edits = ((*match.span(), "<!-- figaudit: ignore -->" if match["ignore"] else "") for match in changed)
    return Traced.of(name, text).edited(edits)


def _body_of(source: Traced) -> Traced:
    """A subfile is a document of its own, of which only the body is brought in."""
    body = re.search(r"\\begin\{document\}(.*)\\end\{document\}", source.text, re.S)
    return source[slice(*body.span(1))] if body else source
