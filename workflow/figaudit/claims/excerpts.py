"""Whether a paper's sentence is tied to this figure closely enough to be accused: prose near one is often not."""

from figaudit.claims.algebra import Assertion, Shows
from figaudit.claims.context import Clause
from figaudit.claims.layout import GRID_AXES
from figaudit.claims.linking import REFERENCE
from figaudit.claims.rules.structure import NEAR_MISS
from figaudit.claims.vocabulary import Tag
from figaudit.model import Kind


def untied(assertion: Assertion, clause: Clause, sentence: str) -> str | None:
    """Why the assertion may be about something else; None if it cannot well be."""
    layout = clause.layout
    cited = {(match["sort"][:3].lower(), match["number"]) for match in REFERENCE.finditer(sentence)}
    cited = {(sort, number) for sort, number in cited if sort in ("fig", "tab")}
    if own := REFERENCE.match(layout.figure.label or ""):
        others = cited - {(own["sort"][:3].lower(), own["number"])}
    else:
        is_table = all(panel.kind is Kind.TABLE for panel in layout.panels)
        others = cited if len(cited) > 1 else {each for each in cited if each[0] == "tab" and not is_table}
    if others:
        return "it cites another figure or table"
    if assertion.kind == "structure":
        return None if cited and _is_a_near_miss(assertion) else "it may be about a part that was not read"
    named = [mention for mention in (*clause.mentions, *clause.context.carried) if not mention.vague]
    unknown = clause.all(Tag.UNKNOWN)
    if assertion.kind != "value":
        is_tied = (len(named) > 1 or cited) and not unknown
        return None if is_tied else "it may be about other results than this figure's"
    open_axes = [axis for axis in GRID_AXES if len(layout.keys[axis]) > 1]
    is_named = len(named) >= len(open_axes) and all(any(axis in m.keys for m in named) for axis in open_axes)
    beside = [clause.beside(number, step) for number in clause.all(Tag.NUMBER) for step in (-2, -1, 1)]
    if not is_named or clause.strays or any(token in unknown for token in beside):
        return "it may be about other results than this figure's"
    return None


def _is_a_near_miss(assertion: Assertion) -> bool:
    """Whether a count, as in "the 13 metrics", is so close to the figure's own that it must mean the same things."""
    match assertion.readings[0].claim:
        case Shows(_, (stated,), (drawn,)) if stated.isdecimal() and drawn.isdecimal():
            return abs(int(stated) - int(drawn)) <= min(NEAR_MISS, int(drawn) // 4)
    return False
