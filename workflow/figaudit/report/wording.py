"""How numbers, cells and places are put into words."""

import math
import re

from figaudit.model import Address, Audit, Cell, Figure, Finding, Panel, Place, SourceKind, Status
from figaudit.prose import shorten

NOTHING = "–"
CORRECTED = "corrected"
QUOTE_CHARACTERS = 600
FRAGMENT_WORDS = 3  # so few say nothing without their line
SURROUNDING_CHARACTERS = 100
_STRONG = re.compile(r"(?<![\w*])\*\*([^\s*][^*]*)\*\*")
_DECIMAL_COMMA = re.compile(r"\D?(\d[\d.]*),(\d+)")
# A script saves all of a float's digits, far more than anyone prints. The data files keep them.
_UNROUNDED = re.compile(r"-?\d*[.,]0*[1-9]\d{7,}|-?[1-9]\d*[.,]\d{8,}")
_SHOWN_DIGITS = 4


def percent(share: float | None, decimals: int = 0) -> str:
    return NOTHING if share is None else f"{share:.{decimals}%}"


def amount(value: float | None, decimals: int, approximate: bool = False, signed: bool = False) -> str:
    if value is None:
        return NOTHING
    sign = "+" if signed and round(value, decimals) else ""
    return f"{'≈' * approximate}{value:{sign}z.{decimals}f}"


def quoted(text: str) -> str:
    """Without Markdown's bold markers, which are no part of what was said."""
    return shorten(_STRONG.sub(r"\1", text.strip()), QUOTE_CHARACTERS)


def line_around(text: str, finding: Finding) -> str | None:
    """The line of a quote that is only a fragment of it, such as a bare number."""
    if len(finding.quote.split()) > FRAGMENT_WORDS:
        return None
    before, after = text[: finding.start].rpartition("\n")[2], text[finding.end :].partition("\n")[0]
    if len(before) > SURROUNDING_CHARACTERS:
        before = "…" + before[-SURROUNDING_CHARACTERS:]
    return quoted(before + finding.quote + shorten(after, SURROUNDING_CHARACTERS)) if (before + after).strip() else None


def decimals_of(cell: Cell) -> int:
    """The last decimal that the cell's interval leaves any meaning to, or that is worth showing."""
    if cell.value and _UNROUNDED.fullmatch(cell.text or ""):
        return max(0, _SHOWN_DIGITS - 1 - math.floor(math.log10(abs(cell.value))))
    if cell.low is not None and cell.high is not None and cell.high > cell.low:
        return max(0, math.ceil(round(-math.log10(cell.high - cell.low), 6)))
    return len(f"{cell.value or 0:.4f}".rstrip("0").partition(".")[2])


def reading_of(cell: Cell, usual_decimals: int | None = None) -> str:
    """An estimate takes its panel's usual decimals, unless it is far finer, as at the foot of a logarithmic scale."""
    if cell.value is None:
        return "?" if cell.status is Status.UNREADABLE else cell.text or ""
    if cell.status is Status.ESTIMATED:
        decimals = decimals_of(cell) if usual_decimals is None else max(usual_decimals, decimals_of(cell) - 1)
        return amount(cell.value, decimals, approximate=True)
    if _UNROUNDED.fullmatch(cell.text or ""):
        return amount(cell.value, decimals_of(cell))
    if comma := _DECIMAL_COMMA.match(cell.text or ""):
        whole = comma[1].replace(".", "")
        if abs(cell.value) == float(f"{whole}.{comma[2]}"):  # with a point, as in the statistics beside it
            return comma.string.replace(comma[1], whole, 1).replace(",", ".")
    return cell.text or f"{cell.value:.12g}"


def trust_in(cell: Cell) -> str:
    """Its status, or that a user corrected it."""
    return CORRECTED if cell.corrected else cell.status


def doubt_about(cell: Cell) -> str:
    if cell.note:
        return cell.note
    if cell.status is Status.CONFLICT:
        return "The printed number disagrees with the colour or length that it is drawn in."
    return "A number seems to be there and could not be read."


def row_name(panel: Panel, row: int) -> str:
    return panel.row_label(row) or ("" if panel.shape[0] == 1 else f"row {row + 1}")


def column_name(panel: Panel, column: int) -> str:
    return panel.column_label(column) or ("" if panel.shape[1] == 1 else f"column {column + 1}")


def panel_name(figure: Figure, index: int) -> str:
    return figure.panels[index].title or f"Panel {index + 1}"


def crossing(*names: str | None) -> str:
    return " / ".join(filter(None, names))


def cell_name(figure: Figure, address: Address) -> str:
    panel = figure.panels[address.panel]
    within = panel_name(figure, address.panel) if len(figure.panels) > 1 else None
    return crossing(within, row_name(panel, address.row), column_name(panel, address.column))


def place_name(place: Place) -> str:
    return f"{place.path}, page {place.page}" if place.page else f"{place.path}:{place.line}"


def what_was_read(audit: Audit) -> str:
    if audit.problem:
        return "failed"
    if not audit.figure:
        return "text with no figure" if audit.kind is SourceKind.TEXT else "no chart read"
    shapes = ["{} {}×{}".format(panel.kind, *panel.shape) for panel in audit.figure.panels]
    return ", ".join(
        shape if (times := shapes.count(shape)) == 1 else f"{shape}, {times} panels" for shape in dict.fromkeys(shapes)
    )
