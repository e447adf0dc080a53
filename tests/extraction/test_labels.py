import numpy as np
import pytest

from figaudit.extraction.labels.spelling import complete, reconcile, spell
from figaudit.extraction.ocr import Text
from tests.extraction.heatmap.sketches import COLUMNS, ROWS, blank, heatmap, read


@pytest.mark.parametrize(
    ("on_top", "angle", "alignment"),
    [(False, 90, "center"), (False, 45, "right"), (False, 45, "center"), (False, -30, "left"), (True, 0, "center")],
)
def test_labels_are_read_on_any_side_at_any_angle(on_top, angle, alignment):
    figure, ax = blank(height=3)
    heatmap(ax, template=None)
    if on_top:
        ax.xaxis.tick_top()
        ax.yaxis.tick_right()
    else:
        ax.set_xlabel("Task")
    ax.set_xticks(range(4), COLUMNS, rotation=angle, ha=alignment)
    (panel,) = read(figure).panels
    assert (panel.rows, panel.columns) == (ROWS, COLUMNS)


def test_two_lines_are_one_label_and_thinned_numbers_are_filled_in():
    figure, ax = blank()
    heatmap(ax, np.random.default_rng(0).random((3, 7)), None, ("Zero\nshot", "Chain of\nthought", "Tuned"))
    ax.set_xticks([0, 2, 4, 6], ["0", "10", "20", "30"])
    (panel,) = read(figure).panels
    assert panel.rows == ("Zero shot", "Chain of thought", "Tuned")
    assert panel.columns == ("0", "5", "10", "15", "20", "25", "30")


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [
        (("0.1", None, "0.3", None), ("0.1", "0.2", "0.3", "0.4")),
        ((None, "L2", None, "L4"), ("L1", "L2", "L3", "L4")),
        (("1", None, "4", None, "16"), ("1", None, "4", None, "16")),
        (("1", None, "2"), ("1", None, "2")),
        (("cat", None, "dog"), ("cat", None, "dog")),
    ],
)
def test_only_an_arithmetic_run_is_completed(drawn, expected):
    assert complete(drawn) == expected


@pytest.mark.parametrize(
    ("read_as", "expected"),
    [
        ("O l 2 3 4", "0 1 2 3 4"),
        ("task_O task_1 task_2", "task_0 task_1 task_2"),
        ("1 II III", "I II III"),
        ("meta-Ilama TruthfuIQA OpenAI Illinois", "meta-llama TruthfulQA OpenAI Illinois"),
    ],
)
def test_lookalike_characters_are_settled_by_their_company(read_as, expected):
    assert [text.text for text in spell([Text(word, 1, "") for word in read_as.split()])] == expected.split()


def test_axes_with_the_same_names_correct_each_other():
    rows, columns = (("class", "odor", "habitat"), (0.9, 1, 1)), (("dass", "odor", "habitat"), (0.6, 1, 1))
    assert reconcile([rows, columns]) == [rows[0], rows[0]]
