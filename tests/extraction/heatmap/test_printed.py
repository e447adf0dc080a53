import io

import numpy as np
import pytest
from matplotlib import colormaps
from matplotlib.patheffects import withStroke
from numpy.testing import assert_array_equal
from PIL import Image, ImageOps

from figaudit.extraction.canvas import Canvas
from figaudit.extraction.chart import read_chart
from figaudit.extraction.ocr import Word, load_ocr
from figaudit.model import Kind, Status
from figaudit.settings import Engine, Reader
from tests.extraction.heatmap.sketches import COLUMNS, QUICK, ROWS, VALUES, blank, heatmap, numbers, picture_of, read

YEARS = ("2020", "2021", "2022", "2023")


@pytest.fixture(scope="module")
def titled():
    figure, ax = blank(5, 3)
    figure.colorbar(heatmap(ax, vmin=-1, vmax=1), label="Gain")
    ax.set(title="Transfer between tasks", xlabel="Task", ylabel="Model")
    return picture_of(figure)


def test_a_heatmap_gives_its_numbers_labels_titles_and_scale(titled):
    figure = read(titled)
    (panel,) = figure.panels
    assert_array_equal(numbers(panel), VALUES)
    assert (panel.rows, panel.columns) == (ROWS, COLUMNS)
    assert figure.title == "Transfer between tasks"
    assert (panel.row_title, panel.column_title, panel.value_title) == ("Model", "Task", "Gain")
    assert (panel.scale.low, panel.scale.high) == (-1, 1)
    assert (panel.cells[0][0].box[:2], panel.cells[-1][-1].box[2:]) == (panel.box[:2], panel.box[2:])


@pytest.mark.tesseract
def test_two_engines_that_agree_confirm_a_cell(titled):
    cell = read(titled, Reader())[0, 0, 0]
    assert (cell.status, cell.witnesses) == (Status.CONFIRMED, ("rapidocr", "tesseract", "colour"))


@pytest.mark.parametrize("engine", [Engine.RAPIDOCR, pytest.param(Engine.TESSERACT, marks=pytest.mark.tesseract)])
def test_one_engine_alone_reads_but_confirms_nothing(titled, engine):
    figure = read(titled, Reader(engines=(engine,)))
    assert (numbers(figure.panels[0]) == VALUES).mean() > 0.9
    assert Status.CONFIRMED not in {cell.status for _, cell in figure.cells()}


def test_a_text_layer_is_a_witness_but_never_the_only_one(titled):
    row = read(titled).panels[0].cells[0]
    layer = (Word("0.91", row[0].box), Word("20.62", row[2].box))
    agreed, _, mismapped, _ = read(titled, layer=layer).panels[0].cells[0]
    assert (agreed.status, mismapped.value) == (Status.CONFIRMED, -0.62)


def recompressed(picture):
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=55)
    return Image.open(file).convert("RGB")


CHANGES = {
    "enlarged": lambda picture: ImageOps.scale(picture, 2.6),
    "reduced": lambda picture: ImageOps.scale(picture, 0.8, Image.Resampling.LANCZOS),
    "padded": lambda picture: ImageOps.expand(picture, (31, 7, 150, 90), "white"),
    "in a window": lambda picture: ImageOps.expand(ImageOps.expand(picture, 40, "white"), 30, "#3b5775"),
    "inverted": ImageOps.invert,
    "recompressed": recompressed,
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_picture_reads_the_same(titled, change):
    (panel,) = read(CHANGES[change](titled)).panels
    assert_array_equal(numbers(panel), VALUES)
    assert panel.columns == COLUMNS


@pytest.mark.parametrize(
    ("template", "values"),
    [
        ("{:.0f}", [[7, 0, 0], [0, 1, 0], [0, 0, 12]]),
        ("{:,.0f}", [[1234, 56, 7890], [12, 3456, 789], [9001, 0, 2500]]),
        ("{:.1e}", [[120, 3400, 560], [7800, 910, 1100], [230, 4500, 670]]),
        ("{:.1f}%\n(n=40)", [[61.9, 4.0, 33.3], [12.5, 98.1, 50.0], [75.2, 20.4, 8.8]]),
        ("{:.2f}", [[1, np.nan, np.nan], [0.42, 1, np.nan], [-0.31, 0.17, 1]]),
        ("{:.2f}", [[0.9, np.nan, 0.4], [0.3, np.nan, 0.7], [0.5, np.nan, 0.2]]),
        ("{:.2f}", [[0.25, 0.5, 0.8]]),
    ],
)
def test_values_are_as_printed(template, values):
    figure, ax = blank()
    values = np.array(values, float)
    heatmap(ax, values, template, ROWS[: len(values)], COLUMNS[:3], cmap="Blues")
    assert_array_equal(numbers(read(figure).panels[0]), values)


@pytest.mark.parametrize("with_bar", [True, False])
def test_a_number_that_disagrees_with_its_colour_is_a_conflict(with_bar):
    figure, ax = blank()
    printed = np.where(VALUES == -0.43, 0.43, VALUES)
    image = heatmap(ax, printed=printed)
    if with_bar:
        figure.colorbar(image)
    conflicts = [(address, cell.value) for address, cell in read(figure).cells() if cell.status is Status.CONFLICT]
    assert conflicts == [((0, 2, 1), 0.43)]


def test_colour_abstains_where_it_shows_something_else():
    figure, ax = blank()
    figure.colorbar(heatmap(ax, printed=VALUES[::-1] * 7))
    assert {cell.status for _, cell in read(figure).cells()} == {Status.READ}


def test_grid_lines_through_the_numbers_do_not_halve_the_cells():
    figure, ax = blank()
    heatmap(ax)
    ax.grid()
    assert_array_equal(numbers(read(figure).panels[0]), VALUES)


TEXT_STYLES = {
    "on a halo": {"color": "black", "path_effects": [withStroke(linewidth=5, foreground="white")]},
    "in boxes": {"color": "black", "bbox": {"boxstyle": "round", "facecolor": "white", "edgecolor": "none"}},
    "turned": {"rotation": 90},
}


@pytest.mark.parametrize("style", TEXT_STYLES)
def test_numbers_are_read_however_they_are_set(style):
    figure, ax = blank()
    heatmap(ax, cmap="cividis")
    for text in ax.texts:
        text.set(**TEXT_STYLES[style])
    assert_array_equal(numbers(read(figure).panels[0]), VALUES)


@pytest.mark.parametrize(
    ("values", "ticks"),
    [
        ([[900, 40, 0], [30, 700, 0], [0, 0, 2]], True),
        ([[900, 0, 40], [30, 700, 60], [0, 0, 2]], False),
        ([[9000, 12, 4], [7, 21, 0], [8, 2, 19]], True),
        ([[np.nan, 300, 500], [np.nan, np.nan, 900], [np.nan, np.nan, np.nan]], True),
    ],
    ids=["white edges", "white edges and no ticks", "one coloured cell", "upper half"],
)
def test_outer_lines_as_white_as_the_paper_are_cells(values, ticks):
    figure, ax = blank()
    heatmap(ax, np.array(values, float), "{:.0f}", ROWS, COLUMNS[:3], cmap="binary", vmin=0)
    ax.set_frame_on(False)
    ax.tick_params(left=ticks, bottom=ticks)
    (panel,) = read(figure).panels
    assert_array_equal(numbers(panel), values)
    assert (panel.rows, panel.columns) == (ROWS, COLUMNS[:3])


def test_a_spreadsheets_columns_may_differ_in_width():
    figure, ax = blank(6)
    ax.axis("off")
    shades = colormaps["Oranges"]((VALUES + 1) / 3 + 0.1)
    cells = ax.table(VALUES.astype(str), shades, colWidths=(0.12, 0.36, 0.12, 0.24), bbox=(0, 0, 1, 1))
    for cell in cells.get_celld().values():
        cell.set_linewidth(0)
    assert_array_equal(numbers(read(figure).panels[0]), VALUES)


def test_a_column_that_is_set_apart_stays_in_its_panel():
    figure, ax = blank()
    heatmap(ax)
    ax.set_frame_on(False)
    ax.axvline(2.5, color="white", linewidth=10)
    (panel,) = read(figure).panels
    assert panel.columns == COLUMNS


def test_colour_abstains_where_each_column_has_its_own_scale():
    figure, ax = blank(height=3.2)
    values = np.array([[10, 11, 10], [30, 28, 22], [50, 52, 34], [70, 69, 46], [90, 88, 58]], float)
    relative = (values - values.min(axis=0)) / np.ptp(values, axis=0)
    heatmap(ax, relative, "{:.0f}", "ABCDE", COLUMNS[:3], printed=values, cmap="Blues")
    assert {cell.status for _, cell in read(figure).cells()} == {Status.READ}


def test_a_spreadsheets_numbered_header_is_not_a_row_of_cells():
    figure, ax = blank()
    ax.axis("off")
    shades = colormaps["RdYlGn"]((VALUES + 1) / 2)
    ax.table(VALUES.astype(str), shades, rowLabels=ROWS, colLabels=YEARS, bbox=(0.25, 0, 0.75, 1), cellLoc="center")
    (panel,) = read(figure).panels
    assert_array_equal(numbers(panel), VALUES)
    assert (panel.rows, panel.columns) == (ROWS, YEARS)


def test_panels_share_the_labels_that_are_drawn_once():
    figure, (left, right) = blank(7.5, 2.4, panels=2)
    heatmap(left)
    heatmap(right, -VALUES, rows=[""] * 3)
    left.set_title("Base")
    right.set_title("Tuned")
    panels = read(figure).panels
    assert [(panel.title, panel.rows, panel.cells[0][0].value) for panel in panels] == [
        ("Base", ROWS, 0.91),
        ("Tuned", ROWS, -0.91),
    ]


def test_the_kind_is_decided_panel_by_panel():
    figure, (left, right) = blank(8, 2.8, panels=2)
    left.bar(["one", "two", "three"], [30, 50, 40])
    heatmap(right)
    chart = read_chart(Canvas(np.asarray(picture_of(figure)), load_ocr(QUICK)))
    assert [panel.kind for panel in chart.panels] == [Kind.BAR, Kind.HEATMAP]


def shaded_table(ax):
    ax.axis("off")
    shades = [[shade] * 4 for shade in ("#eeeeee", "white", "#eeeeee")]
    ax.table(VALUES.astype(str), shades, rowLabels=ROWS, colLabels=COLUMNS, bbox=(0.25, 0, 0.75, 1))


def stacked_bars(ax):
    for bottom, heights in (([0] * 4, [3, 5, 2, 6]), ([3, 5, 2, 6], [7, 5, 8, 4])):
        ax.bar_label(ax.bar(COLUMNS, heights, 0.95, bottom), label_type="center")


def scatter(ax):
    ax.figure.colorbar(ax.scatter(*np.random.default_rng(2).random((2, 60)), c=range(60)))
    ax.grid()


OTHERS = {
    "pie": lambda ax: ax.pie([25, 23, 28, 24], labels=COLUMNS, autopct="%.1f%%"),
    "scatter": scatter,
    "2D histogram": lambda ax: ax.figure.colorbar(ax.hist2d(*np.random.default_rng(3).normal(size=(2, 9000)), 30)[3]),
    "photograph": lambda ax: ax.imshow(np.random.default_rng(1).random((9, 14, 3)), interpolation="bicubic"),
    "shaded table": shaded_table,
    "stacked bars": stacked_bars,
    "nothing": lambda ax: ax.axis("off"),
}


@pytest.mark.parametrize("kind", OTHERS)
def test_other_pictures_are_not_heatmaps(kind):
    figure, ax = blank()
    OTHERS[kind](ax)
    assert read(figure) is None
