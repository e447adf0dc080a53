import statistics

import pytest
from pytest import approx
from scipy.stats import linregress, spearmanr

from figaudit.model import Status
from figaudit.stats import summarise
from tests.stats.audits import audit, panel, with_cell


def stats(*args, **kwargs):
    return summarise(audit(panel(*args, **kwargs)))["panels"][0]


def places(cells):
    return [(cell["row_label"], cell["column_label"]) for cell in cells]


def standings(summary):
    return [(entry["rank"], entry["label"]) for entry in summary["ranking"]["entries"]]


def test_blank_and_unread_cells_are_left_out_and_counted():
    found = stats(
        [[1, 4, None], [9, None, 2]], "AB", "xyz", status=[["read"] * 2 + ["blank"], ["conflict", "unreadable"]]
    )
    assert (found["counted"], found["blank"], found["unreadable"], found["conflict"]) == (4, 1, 1, 1)
    assert found["filled"] == approx(4 / 6)
    assert (found["overall"]["mean"], found["overall"]["median"]) == (4, 3)
    assert found["overall"]["std"] == approx(statistics.stdev([1, 4, 9, 2]))
    assert [(row["mean"], row["rank"]) for row in found["rows"]] == [(2.5, 2), (5.5, 1)]
    assert [(column["mean"], column["rank"]) for column in found["columns"]] == [(5, 1), (4, 2), (2, 3)]


def test_extremes_name_every_cell_that_ties():
    overall = stats([[7, 1], [3, 7]], "AB", "xy")["overall"]
    assert places(overall["highest"]["cells"]) == [("A", "x"), ("B", "y")]
    assert places(overall["lowest"]["cells"]) == [("A", "y")]


def test_means_that_differ_only_by_binary_noise_tie():
    assert standings(stats([[0.1, 0.2], [0.3, 0.0], [0.0, 0.1]], "ABC", "xy")) == [(1, "A"), (1, "B"), (3, "C")]


def test_an_outlier_lies_beyond_tukeys_fences():
    outliers = stats([[1, 2, 3], [4, 5, 6], [7, 8, 14]], "ABC", "xyz")["outliers"]
    assert (outliers["fences"], places(outliers["cells"])) == ([-3, 13], [("C", "z")])
    assert stats([[1, 2, 3], [4, 5, 6], [7, 8, 13]], "ABC", "xyz")["outliers"] is None


@pytest.mark.parametrize(
    ("values", "columns", "diagonal", "mean"),
    [
        ([[1, 0.2], [0.4, 1]], "AB", 1, 0.3),
        ([[0.2, 1], [1, 0.4]], "BA", 1, 0.3),
        ([[50, 30], [70, 50]], "ab", 50, 50),
        ([[0.9, 0.2], [0.4, 0.9]], "AB", None, 0.6),
        ([[1, 0.2], [0.4, 1]], "xy", None, 0.65),
    ],
)
def test_only_a_diagonal_that_holds_by_construction_is_left_out(values, columns, diagonal, mean):
    found = stats(values, "AB", columns)
    assert (found["diagonal"], found["overall"]["mean"]) == (diagonal, mean)


def test_estimates_are_approximate_and_agree_within_their_intervals():
    values = [[0.99, 0.31], [0.29, 0.98]]
    bounds = {name: [[v + slack for v in row] for row in values] for name, slack in (("low", -0.03), ("high", 0.03))}
    found = stats(values, "AB", "AB", status=[["estimated"] * 2] * 2, **bounds)
    assert (found["approximate"], found["diagonal"], found["pairs"]["symmetric"]) == (True, 1, True)


def test_pairs_are_ordered_by_their_gap_and_by_their_weaker_direction():
    pairs = stats([[1, 0.9, 0.5], [0.2, 1, 0.4], [0.6, 0.4, 1]], "ABC", "ABC")["pairs"]
    assert not pairs["symmetric"]
    assert pairs["mean_gap"] == approx((0.7 + 0.1 + 0) / 3)
    assert [(places(pair["cells"])[0], pair["gap"]) for pair in pairs["most_unequal"]] == [
        (("A", "B"), 0.7),
        (("A", "C"), 0.1),
    ]
    assert places(pairs["strongest"][0]["cells"]) == [("A", "C"), ("C", "A")]


def test_a_triangle_of_correlations_gets_its_strongest_pair_and_no_ranking():
    found = stats([[1, None, None], [0.3, 1, None], [-0.8, 0.5, 1]], "ABC", "ABC")
    assert places(found["pairs"]["strongest"][0]["cells"]) == [("C", "A")]
    assert found["ranking"] is None


def test_a_trend_agrees_with_scipy():
    x, y = [500, 1000, 4000, 16000, 64000], [3.0, 5.5, 5.5, 5.0, 9.1]
    (trend,) = stats([y], None, ["500", "1k", "4k", "16k", "64k"])["trends"]
    assert trend["series"][0]["spearman"] == approx(spearmanr(x, y).statistic)
    assert trend["series"][0]["slope"] == approx(linregress(x, y).slope)


@pytest.mark.parametrize(
    ("values", "direction"),
    [
        ([1, 2, 2, 5, 6], "rises"),
        ([9, 7, None, 3, 1], "falls"),
        ([1, 3, 2, 5, 6], "mostly rises"),
        ([1, 5, 2, 4, 1], "no clear trend"),
        ([2, 2, 2, 2, 2], "flat"),
    ],
)
def test_a_trend_has_a_direction(values, direction):
    assert stats([values], None, "12345")["trends"][0]["series"][0]["direction"] == direction


@pytest.mark.parametrize(
    ("labels", "more", "positions"),
    [
        (["2021", "2020", "2019"], {}, [2021, 2020, 2019]),
        (["Layer 0", "Layer 4", "Layer 8"], {}, [0, 4, 8]),
        (["500M", "1.5B", "7B"], {}, [5e8, 1.5e9, 7e9]),
        (["0-19", "20-39", "40+"], {}, [0, 20, 40]),
        (["k=1", "k=2", "k=5"], {}, [1, 2, 5]),
        (["Nov '18", "Dec '18", "Jan '19"], {}, [0, 1, 2]),
        (["small", "base", "large"], {"kind": "line"}, [0, 1, 2]),
        (["1", "2", "3"], {"column_title": "Tokens per task"}, [1, 2, 3]),
        (["1", "2", "3"], {"column_title": "Type"}, None),
        (["GPT-2", "GPT-3", "GPT-4"], {}, None),
        (["3", "1", "2"], {}, None),
        (["1 GPU", "2 TPU", "4 CPU"], {}, None),
    ],
)
def test_only_an_ordered_axis_gets_trends(labels, more, positions):
    trends = stats([[1, 2, 4]], None, labels, **more)["trends"]
    assert (trends[0]["positions"] if trends else None) == positions


COUNTS = [[8, 1, 1], [2, 6, 0], [0, 3, 9]]


def scores(found, name):
    return [one[name] for one in found["confusion"]["scores"]["classes"]]


def test_a_confusion_matrix_of_counts_gets_every_score():
    found = stats(COUNTS, "abc", "abc", row_title="True label", column_title="Predicted label")
    assert found["confusion"]["scores"]["accuracy"] == approx(23 / 30)
    assert scores(found, "precision") == approx([8 / 10, 6 / 10, 9 / 10])
    assert scores(found, "recall") == approx([8 / 10, 6 / 8, 9 / 12])
    assert scores(found, "f1") == approx([0.8, 2 / 3, 9 / 11])
    assert (found["ranking"], found["outliers"], found["trends"]) == (None, None, [])


def test_axis_titles_say_which_side_is_true():
    found = stats(COUNTS, "abc", "abc", row_title="Prediction", column_title="Reference")
    assert scores(found, "precision") == approx([8 / 10, 6 / 8, 9 / 12])


def test_a_reversed_axis_changes_no_score():
    found = stats(COUNTS[::-1], "cba", "abc", title="Confusion matrix")
    assert scores(found, "recall") == approx([9 / 12, 6 / 8, 8 / 10])


def test_shares_of_each_true_class_give_recall_alone():
    found = stats([[0.9, 0.1], [0.4, 0.6]], "ab", "ab", title="Normalised confusion matrix")
    assert found["confusion"]["scores"]["accuracy"] is None
    assert (scores(found, "recall"), scores(found, "precision")) == ([0.9, 0.6], [None, None])


def test_an_unread_cell_withholds_the_scores():
    unread = with_cell(panel(COUNTS, "abc", "abc", title="Confusion"), 0, 1, status=Status.UNREADABLE, value=None)
    assert summarise(audit(unread))["panels"][0]["confusion"]["scores"] is None


@pytest.mark.parametrize(
    ("values", "more"),
    [([[90, 60], [55, 85]], {}), ([[90, 6], [5, 85]], {"row_title": "Trained on"}), ([[0.9, 0.1], [0.2, 0.8]], {})],
)
def test_a_square_of_scores_is_not_taken_for_a_confusion_matrix(values, more):
    assert stats(values, "ab", "ab", **more)["confusion"] is None


@pytest.mark.parametrize(
    ("values", "columns", "more", "method", "order"),
    [
        ([[60, 70], [90, 50], [10, 20]], "xy", {}, "mean", "BAC"),
        ([[60, 70], [90, 50], [10, 20]], "xy", {"value_title": "Latency (ms)"}, "mean", "CAB"),
        ([[60, 70], [90, 50], [10, 20]], "xy", {"value_title": "Throughput (tok/s)"}, "mean", "BAC"),
        ([[60, 70], [90, 50], [10, 20]], ["x", "Average"], {}, "value", "ABC"),
        ([[60, 30], [90, 20], [10, 40]], ["Acc", "Time ↓"], {}, "mean rank", "BAC"),
        ([[0.9, 1200], [0.8, 1100], [0.1, 1150]], ["F1", "Elo"], {"kind": "table"}, "mean rank", "ABC"),
        ([[7, 80, 60], [400, 70, 60], [1, 20, 30]], ["Params (B)", "x", "y"], {"kind": "table"}, "mean", "ABC"),
        ([[95, 20], [90, None], [80, 10]], "xy", {}, "mean rank", "ABC"),
        ([[90, 80, 70], [80, 70, 60], [99, None, None]], "xyz", {}, "mean rank", "ABC"),
    ],
)
def test_a_ranking_uses_a_mean_only_where_a_mean_makes_sense(values, columns, more, method, order):
    found = stats(values, "ABC", columns, **more)
    assert (found["ranking"]["method"], "".join(label for _, label in standings(found))) == (method, order)


def test_nothing_is_averaged_across_units():
    found = stats([[0.9, 120], [0.8, 90]], "AB", ["F1", "Latency"], kind="table")
    assert (found["overall"], found["rows"]) == (None, [])
    assert [column["mean"] for column in found["columns"]] == [0.85, 105]
    assert [(best["winners"], best["lead"]) for best in found["ranking"]["best"]] == [([0], 0.1), ([1], 30)]


def test_changes_are_not_averaged_across_units_either():
    before, after = (panel([[0.9, ms], [0.8, 90]], "AB", ["F1", "Latency"], kind="table") for ms in (120, 150))
    (difference,) = summarise(audit(before, after))["differences"]
    assert (difference["rose"], difference["mean"], difference["median"]) == (1, None, None)


def test_the_axis_that_names_models_is_ranked_and_its_average_is_no_entrant():
    found = stats([[1, 3, 2], [2, 6, 4]], "xy", ["A", "B", "Mean"], column_title="Model")
    assert standings(found) == [(1, "B"), (2, "A")]


@pytest.mark.parametrize(
    ("corner", "columns", "winner"),
    [
        ("Benchmark", ["Ada", "Ours"], "Ours"),
        ("Model", ["Ada", "Ours"], "y"),
        ("Task", ["accuracy", "f1"], "y"),
        ("Dataset", ["train", "test"], "y"),
    ],
)
def test_a_table_with_a_row_for_each_benchmark_ranks_its_columns(corner, columns, winner):
    assert standings(stats([[1, 3], [2, 6]], "xy", columns, kind="table", row_title=corner))[0] == (1, winner)


@pytest.mark.parametrize(("header", "winner"), [("time_s", "A"), ("Tokens per second", "B"), ("Sales over time", "B")])
def test_time_is_a_cost(header, winner):
    assert standings(stats([[1], [2]], "AB", [header], kind="table"))[0] == (1, winner)


@pytest.mark.parametrize("header", ["Default", "Size", "lr"])
def test_a_table_that_holds_no_score_is_not_ranked(header):
    found = stats([[1], [3]], "AB", [header], kind="table")
    assert (found["ranking"], found["overall"]["mean"]) == (None, 2)


def test_a_panel_of_standard_errors_is_not_ranked():
    assert stats([[1, 2], [3, 4]], "AB", "xy", kind="table", value_title="stderr")["ranking"] is None


def test_panels_are_paired_by_label():
    before, after = panel([[0.1, 0.2], [0.3, None]], "AB", "xy"), panel([[0.3, 0.9], [0.6, 0.1]], "BA", "xy")
    (difference,) = summarise(audit(before, after))["differences"]
    assert [difference[key] for key in ("paired", "rose", "fell", "same")] == [3, 1, 1, 1]
    assert difference["mean"] == approx(0.4 / 3)
    assert [(c["row_label"], c["column_label"], c["change"]) for c in difference["largest"]] == [
        ("A", "x", 0.5),
        ("A", "y", -0.1),
    ]


@pytest.mark.parametrize("other", [{"rows": "CD"}, {"value_title": "Seconds"}])
def test_panels_about_other_things_are_not_paired(other):
    first = {"values": [[1, 2], [3, 4]], "rows": "AB", "columns": "xy", "value_title": "Score"}
    assert summarise(audit(panel(**first), panel(**first | other)))["differences"] == []
