"""Where a paragraph's sentences and clauses begin and end."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

# A comment on the line where a sentence ends is about that sentence, and stays with it.
_END = re.compile(
    r"""(?P<stop>[.!?])["”’')\]*_]{0,4}(?:[ \t]*<!--[^>]{0,200}-->)?(?=\s+(?P<next>\S{1,12}))
    | (?<!-->)(?=\n[ \t]*\n) | (?<!-->)(?=\n[ \t]*(?:[-*+]|\d{1,2}[.)])[ \t])""",
    re.X,
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:figs?|tabs?|eqs?|sec|app|suppl?|refs?|vs|cf|al|approx|ca|resp|avg|no)|\b[a-z]\.[a-z]|\n\s*\d\d?)\Z", re.I
)
_LONGEST_ABBREVIATION = 8
_CLAUSE_END = re.compile(r";\s+(?![^()]{0,200}\))|,\s+(?:and|yet)\s+|,?\s+(?:while|whereas|but|although)\s+")


def sentences(text: str) -> Iterator[Span]:
    start = 0
    for end in (*(match.end() for match in _END.finditer(text) if _ends(text, match)), len(text)):
        if words := text[start:end].strip():
            first = text.index(words[0], start)
            yield first, first + len(words)
        start = end


def clauses(text: str, sentence: Span) -> Iterator[Span]:
    start, end = sentence
    for joint in _CLAUSE_END.finditer(text, start, end):
        yield start, joint.start()
        start = joint.end()
    yield start, end


def _ends(text: str, match: re.Match[str]) -> bool:
    if not match["stop"]:
        return True
    before = text[max(0, match.start() - _LONGEST_ABBREVIATION) : match.start()]
    return not _ABBREVIATION.search(before) and not (match["next"].isalpha() and match["next"].islower())
