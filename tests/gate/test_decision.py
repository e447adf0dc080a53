import json
from dataclasses import replace

import pytest

from figaudit.errors import UsageError
from figaudit.gate.baseline import read_baseline
from figaudit.model import Basis, Form
from figaudit.report.exports import finding_rows
from figaudit.settings import Settings
from tests.gate.cases import audit, decide

GATED = Settings(fail_on=["contradicted"])


def failures(*arguments):
    return [(alert.rule, alert.place.line) for alert in decide(*arguments).alerts if alert.fails]


@pytest.fixture
def baseline_of(tmp_path):
    def save(*statements):
        rows = finding_rows(audit(*statements), "0.0.1")
        (tmp_path / "known.jsonl").write_text("".join(json.dumps(row) + "\r\n" for row in rows), "utf-8-sig")
        return read_baseline(tmp_path / "known.jsonl")

    return save


@pytest.mark.parametrize(
    ("statements", "settings", "expected"),
    [
        (["+A is 1", "-B is 2"], GATED, [("contradicted", 2)]),
        (["+A is 1", "-B is 2"], Settings(fail_on=["conflict"]), []),
        (["?A is nice"], GATED, [("nothing-checked", 1)]),
        (["+A is 1", "?A is nice", "?B too"], Settings(min_coverage=0.5), [("low-coverage", 1)]),
        (["+A is 1", "?A is nice", "#B is 2"], Settings(min_coverage=0.5), []),
        ([], Settings(min_coverage=0.1), [("low-coverage", 1)]),
    ],
)
def test_a_gate_fails_for_what_it_was_asked_to(statements, settings, expected):
    assert failures([audit(*statements)], settings) == expected


@pytest.mark.parametrize(
    ("then", "today", "expected"),
    [
        (["-B is 2"], ["+A is 1", "-B  is 2"], []),
        (["-B is 2"], ["-B is 2", "-B is 2"], [("contradicted", 2)]),
        (["-B is 2"], ["-B is 3"], [("contradicted", 1)]),
        (["+B is 2"], ["-B is 2"], [("contradicted", 1)]),
        (["-0.5@1"], ["-0.5@2"], [("contradicted", 1)]),
        (["+A is 1", "+B is 2"], ["+A is 1", "?B is 2"], [("lapsed", 2)]),
        (["+A is 1", "+B is 2"], ["+A is 1", "?So B is 2."], [("lapsed", 2)]),
        (["+A is 1", "+B is 2"], ["+A is 1", "?B is 2.5 or so"], []),
        (["+A is 1", "+B is 2"], ["+A is 1", "#B is 2"], []),
        (["+A is 1", "+B is 2"], ["+A is 1", "?C is nice"], []),
    ],
)
def test_only_what_is_new_since_the_baseline_fails(baseline_of, then, today, expected):
    assert failures([audit(*today)], GATED, baseline_of(*then)) == expected


def test_deleting_a_figure_does_not_get_its_text_past_the_baseline(baseline_of):
    audits = [audit("?B is 2", figure="a.md"), audit("+A is 1", path="b.md")]
    assert failures(audits, GATED, baseline_of("+B is 2")) == [("lapsed", 1)]


def test_low_coverage_is_spared_until_its_text_changes(baseline_of):
    settings, baseline = Settings(min_coverage=0.9), baseline_of("+A is 1", "?A is nice")
    assert failures([audit("+A is 1", "?A is nice")], settings, baseline) == []
    assert failures([audit("+A is 1", "?A is great")], settings, baseline) == [("low-coverage", 1)]


@pytest.mark.parametrize(("basis", "expected"), [(Basis.IMAGE, [("low-coverage", 1)]), (Basis.ITSELF, [])])
def test_a_documents_words_need_coverage_only_beside_a_chart(basis, expected):
    (check,) = (whole := audit("?Our logo")).checks
    excerpt = replace(check, description=replace(check.description, form=Form.EXCERPT), checked_against=basis)
    assert failures([replace(whole, checks=(excerpt,))], Settings(min_coverage=0.5)) == expected


def test_an_input_that_failed_is_placed_at_its_line():
    (alert,) = decide([replace(audit(figure="a.csv"), problem="a.csv:3: a quote opens here.")], Settings()).alerts
    assert (alert.rule, alert.place.line, alert.fails) == ("not-processed", 3, False)


def test_a_baseline_knows_its_checker(baseline_of):
    assert baseline_of("+A is 1").checkers == {"0.0.1"}


@pytest.mark.parametrize(
    ("line", "cause"), [("a,b", "not a finding"), ("[]", "not a finding"), ('{"format": 2}', "newer")]
)
def test_a_file_that_is_no_baseline_is_refused_with_its_line(tmp_path, line, cause):
    (tmp_path / "known.jsonl").write_text(f"\n{line}\n")
    with pytest.raises(UsageError, match=f"known.jsonl:2: .*{cause}"):
        read_baseline(tmp_path / "known.jsonl")


def test_a_gate_with_no_description_fails_and_says_so():
    (alert,) = decide([replace(audit(), checks=())], GATED).alerts
    assert alert.fails
    assert "No description was paired with a figure" in alert.message
