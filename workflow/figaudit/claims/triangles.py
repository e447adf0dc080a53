"""A triangular matrix is often drawn without its empty first row and last column. Put back, they make it square."""

from collections.abc import Sequence
from dataclasses import replace

from figaudit.model import Cell, Panel

ALIKE = 0.75  # of two axes' labels; the rest may have been misread


def squared(panel: Panel) -> tuple[Panel, tuple[int, int]]:
    """The panel with any such lines put back, and by how many rows and columns that moves its cells."""
    rows, columns, (height, width) = panel.rows, panel.columns, panel.shape
    if not rows or not columns or height != width or height < 3:
        return panel, (0, 0)
    empty = (Cell(),) * (width + 1)
    if _are_alike(rows[:-1], columns[1:]):
        labels, cells = (columns[0], *rows), (empty, *((*row, Cell()) for row in panel.cells))
        return replace(panel, cells=cells, rows=labels, columns=labels), (1, 0)
    if _are_alike(rows[1:], columns[:-1]):
        labels, cells = (rows[0], *columns), (*((Cell(), *row) for row in panel.cells), empty)
        return replace(panel, cells=cells, rows=labels, columns=labels), (0, 1)
    return panel, (0, 0)


def _are_alike(rows: Sequence[str | None], columns: Sequence[str | None]) -> bool:
    """Numbered lines, such as years, may overlap by chance."""
    pairs = zip(rows, columns, strict=True)
    return sum(row == column and row is not None and not row.isdecimal() for row, column in pairs) >= ALIKE * len(rows)
