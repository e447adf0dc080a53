from datetime import date

import numpy as np
import pytest
from matplotlib.dates import DateFormatter, MonthLocator

from figaudit.model import Kind, Status
from tests.extraction.plots.charts import assert_estimates, read, values

NAMES = ("Adam", "Momentum", "Plain")
SCORES = [[31, 52, 58, 74, 71, 83], [62, 44, 69, 55, 49, 60], [18, 27, 22, 39, 33, 25]]
STEPS = [1, 2, 3, 4, 5, 6]


def lines(ax, looks, **common):
    for name, row, look in zip(NAMES, SCORES, looks, strict=True):
        ax.errorbar(STEPS, row, fmt=look, label=name, **common)
    ax.figure.legend(loc="outside right upper")


@pytest.mark.parametrize(
    "draw",
    [
        pytest.param(lambda ax: (lines(ax, ["-", "--", ":"]), ax.grid()), id="dashes over a grid"),
        pytest.param(lambda ax: lines(ax, ["o-", "s-", "^-"], yerr=4, capsize=3), id="markers and error bars"),
        pytest.param(lambda ax: (lines(ax, ["-"] * 3), ax.axhline(90, color="C0", ls="--")), id="a reference line"),
        pytest.param(lambda ax: lines(ax, ["ko-", "ks-", "k^-"], mfc="w", ms=8), id="told apart by marker alone"),
    ],
)
def test_crossing_lines_keep_their_names(draw):
    (panel,) = read(draw)
    assert (panel.kind, panel.rows, panel.columns) == (Kind.LINE, NAMES, tuple(map(str, STEPS)))
    assert_estimates(panel, SCORES)


def flush_ends(ax):
    ax.plot(range(2010, 2016), SCORES[0])
    ax.set_xlim(2010, 2015)
    ax.tick_params(axis="x", length=0)
    ax.get_xticklabels()[0].set_ha("left")
    ax.get_xticklabels()[-1].set_ha("right")


def by_month(ax):
    ax.plot([date(2024, month, 1) for month in STEPS], SCORES[0], "o-")
    ax.xaxis.set(major_locator=MonthLocator(interval=2), major_formatter=DateFormatter("%Y-%m"))


@pytest.mark.parametrize(
    ("draw", "columns"),
    [
        (lambda ax: ax.plot([0, 5, 15, 40, 70, 100], SCORES[0], "o-"), "0 5 15 40 70 100"),
        (
            lambda ax: (ax.plot(range(2010, 2016), SCORES[0]), ax.set_xticks([2010, 2015])),
            "2010 2011 2012 2013 2014 2015",
        ),
        (lambda ax: ax.semilogx([1, 3, 10, 30, 100, 300], SCORES[0], "o-"), "10⁰ 3 10¹ 30 10² 300"),
        (
            lambda ax: ax.plot(["XS", "Small", "Base", "Large", "Huge", "Giant"], SCORES[0]),
            "XS Small Base Large Huge Giant",
        ),
        (lambda ax: ax.errorbar([1, 4, 10, 25, 60, 100], SCORES[0], 9), "1 4 10 25 60 100"),
        (flush_ends, "2010 2011 2012 2013 2014 2015"),
        (by_month, "2024-01 2024-02 2024-03 2024-04 2024-05 2024-06"),
    ],
    ids=["uneven markers", "thinned years", "logarithmic", "names", "error bars", "flush ends", "dates"],
)
def test_a_column_has_its_drawn_label_or_else_its_calibrated_place(draw, columns):
    (panel,) = read(draw)
    assert (panel.rows, panel.columns) == (None, tuple(columns.split()))
    assert_estimates(panel, SCORES[:1])


def test_a_short_logarithmic_axis_is_read_from_its_products():
    (panel,) = read(lambda ax: ax.semilogy(STEPS, SCORES[0], "o-"))
    assert_estimates(panel, SCORES[:1])


def test_a_line_that_stops_early_leaves_blanks():
    def draw(ax):
        ax.plot(STEPS, SCORES[0], "o-", label="Whole")
        ax.plot(STEPS[:4], SCORES[2][:4], "o-", label="Stopped")
        ax.legend()

    (panel,) = read(draw)
    assert [cell.status for cell in panel.cells[1]] == [Status.ESTIMATED] * 4 + [Status.BLANK] * 2


def test_values_printed_beside_the_points_are_read():
    def draw(ax):
        ax.plot(STEPS, SCORES[0], "o-")
        ax.margins(0.15)
        for point in zip(STEPS, SCORES[0], strict=True):
            ax.annotate(point[1], point, xytext=(0, 8), textcoords="offset points", ha="center")

    (panel,) = read(draw)
    assert values(panel) == SCORES[:1]


CLOUDS = np.random.default_rng(0).normal(np.arange(4), size=(40, 4))


@pytest.mark.parametrize(
    "draw",
    [
        pytest.param(lambda ax: ax.pie([40, 35, 25], autopct="%d%%"), id="pie"),
        pytest.param(lambda ax: ax.boxplot(CLOUDS), id="boxes"),
        pytest.param(lambda ax: ax.boxplot(CLOUDS, patch_artist=True), id="filled boxes"),
        pytest.param(lambda ax: (ax.scatter(*CLOUDS.T[:2]), ax.plot([-2, 2], [0, 2], "r")), id="scatter with a trend"),
        pytest.param(lambda ax: ax.imshow(np.random.default_rng(1).random((12, 12))), id="pixels"),
        pytest.param(lambda ax: ax.stackplot(STEPS, SCORES), id="areas"),
        pytest.param(lambda ax: ax.barh(NAMES, [3, 4, 2], left=[0, 3, 6]), id="schedule"),
    ],
)
def test_other_kinds_of_chart_give_nothing(draw):
    assert read(draw) == []
