"""Users' text, made harmless for a terminal, a CI log or a spreadsheet."""

import re

_INVISIBLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_BREAK = re.compile(r"(?<! ) *[\t\r\n\u2028\u2029][ \t\r\n\u2028\u2029]*")
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[-+](?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?%?", re.I)


def visible(text: str) -> str:
    """Spells out the characters that would act on a terminal or an editor instead of showing."""
    return _INVISIBLE.sub(lambda match: f"⟨U+{ord(match[0]):04X}⟩", text)


def one_line(text: str) -> str:
    return re.sub(" +", " ", _BREAK.sub(" ", visible(text)))


def printable(text: str) -> str:
    """One line, with its spacing kept, that neither a terminal, an XML parser nor a CI runner takes for a command."""
    line = _BREAK.sub(" ", visible(text))
    return re.sub(r"^(\s*)::", r"\1./::", line).replace("##[", "## [")


def guarded(text: str | None) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe goes first."""
    if not text:
        return ""
    is_formula = _FORMULA.match(text) and not _NUMBER.fullmatch(text)
    return ("'" if is_formula else "") + visible(text)


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text
