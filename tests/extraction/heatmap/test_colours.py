import numpy as np
import pytest
from matplotlib import colormaps, colors

from figaudit.extraction.heatmap.palette import colour_witness
from figaudit.model import Status
from tests.extraction.heatmap.sketches import VALUES, blank, heatmap, numbers, read


def holds(cell, value):
    return (cell.low is None or cell.low <= value) and (cell.high is None or value <= cell.high)


SCALES = {
    "linear": (VALUES, colors.Normalize(-1, 1), "viridis"),
    "logarithmic": (10 ** (2 * VALUES + 2), colors.LogNorm(1, 10_000), "magma"),
    "stepped": (VALUES, colors.BoundaryNorm([-1, -0.6, -0.2, 0.2, 0.6, 1], 256), "RdYlGn"),
    "two slopes": (np.where(VALUES > 0, 4 * VALUES, VALUES), colors.TwoSlopeNorm(0, -1, 4), "RdBu"),
    "common factor": (VALUES * 1e7, colors.Normalize(-1e7, 1e7), "cividis"),
    "clipped": (VALUES, colors.Normalize(-0.5, 0.5), "plasma"),
}


@pytest.mark.parametrize("scale", SCALES)
def test_an_estimate_has_a_narrow_interval_that_holds_the_truth(scale):
    values, norm, colour_map = SCALES[scale]
    figure, ax = blank(height=3.2)
    bar = figure.colorbar(heatmap(ax, values, template=None, norm=norm, cmap=colour_map))
    if scale == "two slopes":
        bar.set_ticks([-1, -0.5, 0, 2, 4])
    cells = list(read(figure).cells())
    assert len(cells) == values.size
    for (_, row, column), cell in cells:
        assert cell.status is Status.ESTIMATED
        assert holds(cell, values[row, column])
        if None not in (cell.low, cell.high) and scale != "stepped":
            assert norm(cell.high) - norm(cell.low) < 0.05


@pytest.mark.parametrize("marker", ["o", "s"])
def test_shapes_of_different_sizes_are_read_by_their_colour(marker):
    figure, ax = blank(height=3)
    rows, columns = np.indices(VALUES.shape)
    figure.colorbar(ax.scatter(columns, rows, 200 + 1300 * abs(VALUES), VALUES, marker=marker, vmin=-1, vmax=1))
    ax.set(xlim=(-0.5, 3.5), ylim=(2.5, -0.5), xticks=range(4), yticks=range(3))
    np.testing.assert_allclose(numbers(read(figure).panels[0]), VALUES, atol=0.04)


def test_a_bar_that_fades_into_the_paper_is_read_to_its_end():
    figure, ax = blank(height=3.2)
    values = np.where(VALUES > 0, VALUES, 0)
    figure.colorbar(heatmap(ax, values, template=None, cmap="Greys")).outline.set_visible(False)
    np.testing.assert_allclose(numbers(read(figure).panels[0]), values, atol=0.015)


def test_a_masked_grey_cell_is_blank():
    figure, ax = blank()
    values = np.where(VALUES == 0.5, np.nan, VALUES)
    figure.colorbar(heatmap(ax, values, template=None, cmap=colormaps["viridis"].with_extremes(bad="lightgrey")))
    (panel,) = read(figure).panels
    assert panel.cells[1][2].status is Status.BLANK
    np.testing.assert_allclose(numbers(panel), values, atol=0.03)


def test_without_a_bar_the_grid_is_reported_as_unreadable():
    figure, ax = blank()
    heatmap(ax, template=None)
    (panel,) = read(figure).panels
    assert panel.shape == VALUES.shape
    assert all(cell.status is Status.UNREADABLE and "colour bar" in cell.note for row in panel.cells for cell in row)


@pytest.mark.parametrize("colour_map", ["viridis", "RdBu", "Greys", "jet"])
def test_the_order_of_colours_opposes_a_run_of_lost_points(colour_map):
    true = np.linspace(-9, 9, 31).round(1)
    misread = [10 * value if 2 < value < 4.5 else value for value in true]
    colours = 255 * colormaps[colour_map]((true + 9) / 18)[:, :3]
    witness = colour_witness(misread, colours, rounding=0.05, bar=None, noise=1)
    assert [witness.opinion(index, value) for index, value in enumerate(misread)] == list(misread == true)
    assert all(witness.opinion(index, value) for index, value in enumerate(true))
