"""Plots, as SVG: its text is set by the reader's browser, so labels in any script are legible.

Importing this module imports Matplotlib, which takes half a second.
"""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from figaudit.escaping import one_line
from figaudit.prose import shorten

WIDTH = 7.0  # inches
BAR_HEIGHT = 0.26
CHARACTER_WIDTH = 0.085  # margins are reckoned, since Matplotlib's own layout draws everything twice
LABEL_CHARACTERS = 32
MOST_TICKS = 10

_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "figaudit",
    "text.parse_math": False,
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


def bars(labels: Sequence[str], values: Sequence[float], texts: Sequence[str], measure: str) -> bytes:
    """The first bar on top, each with its text at its end."""
    labels, output = _fitted(labels), io.BytesIO()
    with _axes(output, 0.5 + BAR_HEIGHT * len(labels), left=_room(labels), bottom=0.35) as axes:
        colours = ["#0969da" if value == values[0] else "#9cc3f0" for value in values]
        axes.bar_label(axes.barh(range(len(labels)), values, color=colours), _fitted(texts), padding=4)
        axes.set_yticks(range(len(labels)), labels)
        axes.set(xticks=[], xlabel=_fitted([measure])[0], ylim=(len(labels) - 0.4, -0.6), xmargin=0.15)
        axes.tick_params(length=0)
        axes.spines["bottom"].set_visible(False)
    return output.getvalue()


def lines(steps: Sequence[str], series: Sequence[tuple[str, Sequence[float | None]]], axis: str, measure: str) -> bytes:
    names, steps, output = _fitted([name for name, _ in series]), _fitted(steps), io.BytesIO()
    with _axes(output, 3.0, left=0.9, right=0.5 + _room(names) * any(names)) as axes:
        drawn = [axes.plot([float("nan") if v is None else v for v in values], marker=".")[0] for _, values in series]
        room = axes.get_position().width * WIDTH / _room(steps)
        ticks = range(0, len(steps), -(-len(steps) // max(1, min(MOST_TICKS, int(room)))))
        axes.set_xticks(ticks, [steps[tick] for tick in ticks])
        axes.yaxis.set_major_locator(MaxNLocator(5))
        axes.set(xlabel=_fitted([axis])[0], ylabel=_fitted([measure])[0])
        if any(names):
            axes.legend(drawn, names, loc="upper left", bbox_to_anchor=(1, 1))
    return output.getvalue()


@contextmanager
def _axes(output: io.BytesIO, height: float, left: float, right: float = 0.2, bottom: float = 0.55) -> Iterator[Axes]:
    """The margins are in inches. The user's own Matplotlib settings are set aside."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((WIDTH, height))
        yield figure.add_axes((left / WIDTH, bottom / height, 1 - (left + right) / WIDTH, 1 - (bottom + 0.1) / height))
        figure.savefig(output, format="svg", metadata={"Date": None, "Creator": None, "Format": None, "Type": None})


def _fitted(labels: Sequence[str]) -> list[str]:
    return [shorten(one_line(label), LABEL_CHARACTERS) for label in labels]


def _room(labels: Sequence[str]) -> float:
    return 0.3 + CHARACTER_WIDTH * max(map(len, labels))
