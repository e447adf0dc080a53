"""Deciding, panel by panel, what kind of chart a picture shows."""

import importlib

from figaudit.extraction.canvas import Canvas
from figaudit.model import Figure


def read_chart(canvas: Canvas) -> Figure | None:
    """The figure in a picture, or None if it holds no chart of a kind that is read."""
    for name in ("heatmap", "plots", "table"):
        try:
            read_panels = importlib.import_module(f"figaudit.extraction.{name}").read_panels
        except (ImportError, AttributeError):
            continue
        if panels := read_panels(canvas):
            return Figure(tuple(panels), size=(canvas.box.width, canvas.box.height))
    return None
