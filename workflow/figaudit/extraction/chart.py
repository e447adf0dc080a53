"""Deciding, panel by panel, what kind of chart a picture shows."""

import importlib
from dataclasses import replace

from figaudit.extraction.canvas import Canvas
from figaudit.extraction.heatmap import read_heatmaps
from figaudit.model import Figure


def read_chart(canvas: Canvas) -> Figure | None:
    """The figure in a picture, or None if it holds no chart of a kind that is read."""
    if figure := read_heatmaps(canvas):
        return replace(figure, size=(canvas.box.width, canvas.box.height))
    for name in ("plots", "table"):
        try:
            read_panels = importlib.import_module(f"figaudit.extraction.{name}").read_panels
        except (ImportError, AttributeError):
            continue
        if panels := read_panels(canvas):
            return Figure(tuple(panels), size=(canvas.box.width, canvas.box.height))
    return None
