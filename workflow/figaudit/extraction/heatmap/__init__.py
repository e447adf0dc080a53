"""Reading heatmaps: find the lattice first, then read inside and around it."""

from figaudit.extraction.canvas import Canvas
from figaudit.model import Panel


def read_panels(canvas: Canvas) -> list[Panel]:
    return []
