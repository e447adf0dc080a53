"""Telling a caption from a sentence that begins with the name of a figure."""

import re
from typing import NamedTuple

_FIGURE = "figure|figura|fig|abbildung|abb|figuur|chart|exhibit|graph|图|図|그림|рис"
_TABLE = "table|tabelle|tableau|tabla|tabela|tabella|tabel|tab|表|표|таблица"
_LABEL = re.compile(
    rf"""
    (?P<series>(?i:supplementa(?:ry|l)|extended\ data|appendix)\ )?
    (?i:(?P<figure>{_FIGURE})|{_TABLE})\.?\ ?
    (?P<number>(?:\b[A-Z][.-]?)?\d{{1,3}}(?:[.–-]\d+)*[a-z]?|\b[IVXL]+|\b[A-Z])(?![A-Za-z0-9])
    (?:
        \ ?(?P<mark>[:：|—–]|[.-](?!\d))        # Figure 3: ...
        | $                                   # the label has a line to itself
        | \ (?![a-z(,;&]) | \ (?=\(?[a-z][),]) # Fig. 3 Results; Fig. 3 (a) Results
    )
    """,
    re.VERBOSE,
)


class Label(NamedTuple):
    """`name` is spelt one way whatever the publisher's style: "FIG. 3" is "Figure 3"."""

    name: str
    is_table: bool


def label_of(line: str) -> Label | None:
    """The label that a caption's first line opens with."""
    match = _LABEL.match(line)
    if not match:
        return None
    kind = "Figure" if match["figure"] else "Table"
    if (word := (match["figure"] or "").title()) in ("Chart", "Exhibit", "Graph"):
        kind = word
    return Label(f"{(match['series'] or '').title()}{kind} {match['number']}", kind == "Table")
