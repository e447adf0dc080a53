"""Tables written as text (CSV, Markdown, HTML, LaTeX), with each cell's place in that text, and their panels."""

from figaudit.tables.delimited import LineError, Record, Records, delimited_table, read_records, surplus_fields
from figaudit.tables.latex import latex_tables
from figaudit.tables.markup import html_tables, pipe_tables
from figaudit.tables.panels import Grid, to_grids, to_panels
from figaudit.tables.table import Entry, Table

__all__ = [
    "Entry",
    "Grid",
    "LineError",
    "Record",
    "Records",
    "Table",
    "delimited_table",
    "find_tables",
    "html_tables",
    "latex_tables",
    "pipe_tables",
    "read_records",
    "surplus_fields",
    "to_grids",
    "to_panels",
]


def find_tables(text: str) -> list[Table]:
    """The Markdown, HTML and LaTeX tables of `text`, in order."""
    return sorted([*pipe_tables(text), *html_tables(text), *latex_tables(text)], key=lambda table: table.start)
