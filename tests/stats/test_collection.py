from collections import Counter

import numpy as np
from pytest import approx
from scipy.stats import beta, binomtest

from figaudit.stats import summarise
from figaudit.stats.collection import CollectionStatistics
from figaudit.stats.describers import clustered_interval
from tests.stats.audits import audit, check, finding, panel

SCORES = panel([[1, 2], [3, 4]], "AB", "xy")


def collect(*audits):
    statistics = CollectionStatistics()
    for one in audits:
        statistics.add(one, summarise(one))
    return statistics.summary()


def written(author, right, wrong=0, undecided=0, **more):
    findings = (
        [finding("supported", kind="value")] * right + [finding()] * wrong + [finding("unverifiable")] * undecided
    )
    return check(*findings, author=author, **more)


def interval(wrong, decided):
    return clustered_interval(Counter(dict(enumerate(wrong))), Counter(dict(enumerate(decided))))


def test_totals_count_every_kind_of_input():
    totals = collect(audit(SCORES, checks=(written(None, 2, 1),)), audit(id="a"), audit(id="b", problem="Cut."))[
        "totals"
    ]
    assert [totals[name] for name in ("inputs", "figures", "failed", "with_contradictions")] == [3, 1, 1, 1]
    assert totals["findings"] == {"supported": 2, "contradicted": 1, "unverifiable": 0}


def test_the_interval_matches_a_worked_example():
    # The rate is 0.2 and its variance 5/4 * 22 / 50**2. Student's t is 2.009575 at 49 degrees and 2.776445 at 4.
    size = 0.2 * 0.8 / 0.011 * (2.009575 / 2.776445) ** 2
    low, high = interval([0, 0, 4, 1, 5], [10] * 5)
    assert beta.cdf(low, 0.2 * size, 0.8 * size + 1) == approx(0.025, rel=1e-4)
    assert beta.sf(high, 0.2 * size + 1, 0.8 * size) == approx(0.025, rel=1e-4)


def test_one_statement_a_figure_gives_the_exact_binomial_interval():
    assert interval([0] * 20, [1] * 20) == approx(tuple(binomtest(0, 20).proportion_ci()))


def test_mistakes_in_one_figure_say_less_than_as_many_spread_out():
    (low, high), (spread_low, spread_high) = interval([10] + [0] * 9, [10] * 10), interval([1] * 10, [10] * 10)
    assert low < spread_low < 0.1 < spread_high < high


def test_the_interval_holds_the_true_rate_when_mistakes_cluster():
    random = np.random.default_rng(0)
    trials = [interval(random.binomial(20, random.beta(0.5, 4.5, 30)).tolist(), [20] * 30) for _ in range(3000)]
    assert sum(low <= 0.1 <= high for low, high in trials) / len(trials) > 0.94


def test_one_figure_gives_no_interval():
    assert interval([1], [50]) is None


def test_saying_little_does_not_win():
    checks = written("terse", 1, undecided=3, mentioned=0.1), written("thorough", 19, 1, mentioned=0.9)
    first, second = collect(*(audit(SCORES, id=f"{n}.png", checks=checks) for n in range(6)))["describers"]
    assert (first["author"], first["error_rate"], first["coverage"], first["completeness"]) == (
        "thorough",
        0.05,
        1,
        0.9,
    )
    assert (second["rank"], second["error_rate"], second["coverage"], second["completeness"]) == (2, 0, 0.25, 0.1)
    assert {kind: rates["error_rate"] for kind, rates in first["kinds"].items()} == {"extreme": 1, "value": 0}


def test_a_text_checked_only_against_itself_earns_its_author_nothing():
    assert collect(audit(checks=(written("a", 5, against="itself"),)))["describers"] == []


def test_figures_with_the_same_labels_in_any_order_are_compared_with_the_first():
    shuffled, other = panel([[4, 3], [2, 6]], "BA", "yx"), panel([[1, 2], [3, 4]], "AC", "xy")
    (group,) = collect(audit(SCORES, id="1"), audit(other, id="2"), audit(shuffled, id="3"))["groups"]
    assert [(member["figure"], member["mean"]) for member in group["members"]] == [("1", 2.5), ("3", 3.75)]
    (change,) = group["members"][1]["changes"]["largest"]
    assert (change["row_label"], change["column_label"], change["change"]) == ("A", "x", 5)
