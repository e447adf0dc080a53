"""Read the numbers out of benchmark figures, and check what was written about them."""

from figaudit.api import check, extract
from figaudit.errors import FigauditError
from figaudit.model import Cell, Figure, Finding, Panel, Status, Verdict

__version__ = "0.1.0"
__all__ = ["Cell", "FigauditError", "Figure", "Finding", "Panel", "Status", "Verdict", "check", "extract"]
