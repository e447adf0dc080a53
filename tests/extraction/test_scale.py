import pytest

from figaudit.extraction.scale import fit_axis


def evenly(texts):
    return [(100.0 * index, text) for index, text in enumerate(texts.split())]


@pytest.mark.parametrize(
    ("labels", "at_50"),
    [
        ("0 10 20 30", 5),
        ("1.0 0.5 0.0 −0.5", 0.75),
        ("0 10 70 30 40", 5),
        ("O% 20% 40%", 10),
        ("1 100 10000", 10),
        ("10⁰ 10² 10⁴", 10),
        ("100 102 104", 10),
        ("10-4 10-2 100", 0.001),
    ],
)
def test_an_axis_is_fitted_to_most_of_its_labels(labels, at_50):
    assert fit_axis(evenly(labels)).value(50) == pytest.approx(at_50)


@pytest.mark.parametrize("labels", ["low high", "5", "3 3 3", "4 90 17 2 55"])
def test_labels_on_no_line_give_no_axis(labels):
    assert fit_axis(evenly(labels)) is None
