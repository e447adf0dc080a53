import io

import numpy as np
import pytest
from PIL import Image

from figaudit.model import Kind, Status
from figaudit.settings import Reader
from tests.extraction.plots.charts import assert_estimates, picture, read, read_picture, values

TASKS = ("Reading", "Algebra", "Coding", "Trivia")
MODELS = ("Small", "GPT-4o")
SCORES = [[61.9, 34.2, 48.5, 77.0], [72.4, 55.1, 41.3, 88.6]]


def grouped(ax, scores=SCORES, sideways=False, printed=None, hatches=(None, None), **look):
    for index, (model, row) in enumerate(zip(MODELS, scores, strict=True)):
        draw = ax.barh if sideways else ax.bar
        bars = draw(np.arange(4) + 0.4 * index - 0.2, row, 0.4, label=model, hatch=hatches[index], **look)
        if printed:
            ax.bar_label(bars, [f"{value:.1f}" for value in printed[index]], padding=2)
    (ax.set_yticks if sideways else ax.set_xticks)(range(4), TASKS)
    ax.yaxis.set_inverted(sideways)
    ax.margins(0.1)
    ax.figure.legend(loc="outside right upper")


def stacked(ax):
    ax.bar(TASKS, SCORES[0], label=MODELS[0])
    ax.bar(TASKS, SCORES[1], bottom=SCORES[0], label=MODELS[1])
    ax.figure.legend(loc="outside lower center", ncols=2)


@pytest.mark.parametrize(
    ("draw", "theme"),
    [
        pytest.param(lambda ax: grouped(ax, sideways=True), "ggplot", id="horizontal on a backdrop"),
        pytest.param(lambda ax: grouped(ax, yerr=5, capsize=3), "dark_background", id="error bars in the dark"),
        pytest.param(lambda ax: grouped(ax, hatches=("//", ".."), color="w", ec="k"), "default", id="hatching alone"),
        pytest.param(lambda ax: (grouped(ax), ax.set_ylim(30, 90), ax.grid()), "default", id="axis from 30"),
        pytest.param(stacked, "default", id="stacked"),
        pytest.param(lambda ax: (ax.axvspan(2.5, 3.5, color="linen"), grouped(ax)), "default", id="a shaded group"),
    ],
)
def test_bars_are_estimated_by_series_and_category(draw, theme):
    (panel,) = read(draw, theme=theme)
    assert (panel.kind, panel.rows, panel.columns) == (Kind.BAR, MODELS, TASKS)
    assert_estimates(panel, SCORES)


@pytest.mark.parametrize(
    ("heights", "scale"),
    [([3.2, -1.4, 0.9, -2.6], "linear"), ([2.0, 35.0, 640.0, 110.0], "log"), ([1.2e6, 3.4e6, 2.1e6, 4.4e6], "linear")],
    ids=["negative", "logarithmic", "common factor"],
)
def test_a_lone_series_follows_its_axis(heights, scale):
    (panel,) = read(lambda ax: (ax.bar(TASKS, heights), ax.set_yscale(scale)))
    assert (panel.rows, panel.columns) == (None, TASKS)
    assert_estimates(panel, [heights])


def test_a_missing_bar_is_blank_and_shifts_no_other():
    (panel,) = read(lambda ax: grouped(ax, [[np.nan, 34.2, 48.5, 77.0], SCORES[1]]))
    assert panel.cells[0][0].status is Status.BLANK
    assert values(panel)[1] == pytest.approx(SCORES[1], abs=1)


@pytest.mark.tesseract
def test_a_printed_value_is_confirmed_by_its_bar_or_in_conflict_with_it():
    printed = [SCORES[0], [72.4, 65.1, 41.3, 88.6]]
    (panel,) = read_picture(picture(lambda ax: grouped(ax, printed=printed)), Reader())
    assert values(panel) == printed
    statuses = [cell.status for row in panel.cells for cell in row]
    assert statuses == [Status.CONFIRMED] * 5 + [Status.CONFLICT] + [Status.CONFIRMED] * 2
    assert "65.1 is printed, but the bar shows about 55" in panel.cells[1][1].note


def test_printed_values_need_no_axis():
    (panel,) = read(lambda ax: (grouped(ax, printed=SCORES), ax.yaxis.set_visible(False)))
    assert (values(panel), panel.scale) == (SCORES, None)


def test_a_printed_zero_is_a_value_though_it_has_no_bar():
    scores = [[61.9, 0.0, 48.5, 77.0], SCORES[1]]
    (panel,) = read(lambda ax: grouped(ax, scores, printed=scores))
    assert values(panel) == scores


def test_bars_without_labels_take_their_names_from_the_legend():
    def draw(ax):
        ax.bar(TASKS, SCORES[0], label=TASKS, color=["C0", "C1", "C2", "C3"])
        ax.set_xticks([])
        ax.figure.legend(loc="outside right upper")

    (panel,) = read(draw)
    assert (panel.rows, panel.columns) == (None, TASKS)


def test_numbers_that_are_not_the_bars_values_are_left_alone():
    (panel,) = read(lambda ax: ax.bar_label(ax.bar(TASKS, SCORES[0]), ["250", "250", "400", "120"]))
    assert_estimates(panel, SCORES[:1])


def twinned(ax):
    ax.bar(np.arange(4) - 0.2, SCORES[0], 0.4, tick_label=TASKS)
    ax.twinx().bar(np.arange(4) + 0.2, [3, 5, 2, 4], 0.4, color="C1")


def broken(ax):
    ax.bar(TASKS, [12, 25, 58, 18])
    ax.set_yticks(range(0, 61, 10), ["0", "10", "20", "30", "800", "810", "820"])


@pytest.mark.parametrize(("draw", "reason"), [(twinned, "two value axes"), (broken, "axis is broken")])
def test_what_cannot_be_calibrated_is_unreadable_with_its_reason(draw, reason):
    (panel,) = read(draw)
    cells = [cell for row in panel.cells for cell in row]
    assert {(cell.status, cell.value) for cell in cells} == {(Status.UNREADABLE, None)}
    assert reason in cells[0].note


def test_panels_that_share_an_axis_keep_their_own_titles():
    def draw(axes):
        for ax, model, row in zip(axes, ("Before", "After"), SCORES, strict=True):
            ax.bar(TASKS, row)
            ax.set(title=model, xlabel="Task")
        axes[0].set_ylabel("Accuracy")

    panels = read(draw, panels=2, sharey=True)
    titles = [(panel.title, panel.column_title, panel.value_title) for panel in panels]
    assert titles == [("Before", "Task", "Accuracy"), ("After", "Task", "Accuracy")]
    for panel, row in zip(panels, SCORES, strict=True):
        assert_estimates(panel, [row])


def test_a_large_compressed_copy_reads_the_same_and_its_boxes_lie_on_its_bars():
    small, file = picture(grouped), io.BytesIO()
    small.resize((small.width * 5, small.height * 5), Image.Resampling.BICUBIC).save(file, "JPEG", quality=70)
    large = Image.open(file)
    (panel,) = read_picture(large)
    assert np.array(values(panel)) == pytest.approx(np.array(SCORES), abs=1)
    assert large.getpixel(panel.cells[1][3].box.centre) == pytest.approx((255, 127, 14), abs=8)
