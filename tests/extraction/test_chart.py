import pytest
from matplotlib.figure import Figure

import figaudit
from tests.project import COLUMNS, ROWS, SCORES


@pytest.mark.parametrize(
    ("place", "kinds"),
    [((0.07, 0.15, 0.35, 0.7), ["bar", "heatmap"]), ((0.07, 0.66, 0.15, 0.22), ["heatmap"])],
    ids=["a panel", "a key"],
)
def test_bars_beside_a_heatmap_are_a_panel_unless_they_are_small(tmp_path, place, kinds):
    figure = Figure(figsize=(9, 4.5))
    figure.add_axes(place).bar(["low", "mid", "top"], [3, 7, 5])
    axes = figure.add_axes((0.55, 0.15, 0.4, 0.7))
    axes.imshow(SCORES, cmap="Oranges", vmin=0, vmax=150, aspect="auto")
    axes.set_xticks(range(3), COLUMNS)
    axes.set_yticks(range(3), ROWS)
    for r, row in enumerate(SCORES):
        for c, score in enumerate(row):
            axes.text(c, r, score, ha="center", va="center")
    figure.savefig(tmp_path / "both.png")
    (read,) = figaudit.extract(tmp_path / "both.png")
    assert [panel.kind for panel in read.panels] == kinds
