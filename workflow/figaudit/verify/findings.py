"""From a text to its findings."""

from bisect import bisect_right

from figaudit.claims.blocks import split_blocks, split_sentences, without_markup
from figaudit.model import Figure, Finding, Verdict
from figaudit.numerals import parse_number


def findings_of(figure: Figure | None, text: str) -> list[Finding]:
    """Judge each sentence that names one cell by its row and column and gives one number."""
    prose = without_markup(text)
    lines = [0, *(offset + 1 for offset, character in enumerate(text) if character == "\n")]
    findings = []
    for block in split_blocks(prose):
        for start, end in () if block.is_heading else split_sentences(prose, block.span):
            quote, line = text[start:end], bisect_right(lines, start)
            verdict, reason, cells = Verdict.UNVERIFIABLE, "No claim about the figure was recognised.", ()
            for address, cell in figure.cells() if figure else ():
                panel = figure.panels[address.panel]
                row, column = panel.row_label(address.row), panel.column_label(address.column)
                if row and column and cell.value is not None and column in quote.partition(row)[2]:
                    if number := parse_number(quote.replace(row, "").replace(column, "")):
                        verdict = Verdict.SUPPORTED if number.value == cell.value else Verdict.CONTRADICTED
                        reason, cells = f"({row}, {column}) is {cell.text}.", (address,)
            findings.append(
                Finding(verdict, "value", quote, start, end, line, start - lines[line - 1] + 1, reason, cells)
            )
    return findings
