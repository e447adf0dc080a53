import json
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from figaudit.gate.github import annotations, step_summary
from figaudit.gate.junit import junit_xml
from figaudit.gate.sarif import sarif_json
from figaudit.settings import Settings
from tests.gate.cases import audit, decide

# The schema beside this file is that of the OASIS SARIF 2.1.0 standard (rtm.5), copyright OASIS Open.
SCHEMA = json.loads(Path(__file__).with_name("sarif-schema-2.1.0.json").read_text())
HOSTILE = "100% sure\n::error::boo\r\x0c\x1b[31m ##[error] <b>]]> ``` {0} [a](b) \udcff"
PLACES = Path("/repository/docs"), Path("/repository")


def decision_on(*audits):
    return decide(audits, Settings(fail_on=["contradicted"]))


@pytest.fixture
def decision():
    broken = replace(audit(figure="bad.png"), problem="bad.png: It is cut short.")
    return decision_on(audit("+A is 1", f"-{HOSTILE}", path="a, b: c.md", reason=HOSTILE), audit("+B is 2"), broken)


def test_junit_tells_a_wrong_claim_from_a_crash(decision):
    suite = ElementTree.fromstring(junit_xml(decision, *PLACES))[0]
    assert [[outcome.tag for outcome in test] for test in suite] == [["failure"], [], ["error"]]
    assert [suite.get(count) for count in ("tests", "failures", "errors", "skipped")] == ["3", "1", "1", "0"]
    assert suite[0][0].text.startswith('docs/a, b: c.md:2:1: "100% sure ::error::boo')


def test_junit_names_do_not_repeat():
    suite = ElementTree.fromstring(junit_xml(decision_on(audit("+A is 1"), audit("+B is 2")), *PLACES))[0]
    assert [test.get("name") for test in suite] == ["a.md", "a.md (2)"]


def test_sarif_passes_its_schema_and_points_into_the_repository(decision):
    log = json.loads(sarif_json(decision, *PLACES))
    jsonschema.validate(log, SCHEMA)
    result = log["runs"][0]["results"][0]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "docs/a%2C%20b%3A%20c.md"
    assert "{{0}} [a\\](b)" in result["message"]["text"]


def test_a_sarif_fingerprint_outlives_a_move():
    logs = (json.loads(sarif_json(decision_on(audit(*lead, "-B is 2")), *PLACES)) for lead in ([], ["+A is 1"]))
    first, moved = (log["runs"][0]["results"][0] for log in logs)
    assert first["partialFingerprints"] == moved["partialFingerprints"]
    assert moved["locations"][0]["physicalLocation"]["region"] == {
        "startLine": 2,
        "startColumn": 1,
        "endLine": 2,
        "endColumn": 7,
    }


def test_an_annotation_is_one_encoded_line(decision):
    error, warning = annotations(decision.alerts, *PLACES)
    assert error.startswith("::error file=docs/a%2C b%3A c.md,line=2,endLine=3,title=figaudit%3A contradicted::")
    assert "100%25 sure" in error
    assert warning.startswith("::warning file=docs/bad.png,line=1,col=1,")


def test_annotations_and_the_summary_stay_within_githubs_limits():
    alerts = decision_on(audit(*["-B is 2"] * 30)).alerts
    assert len(list(annotations(alerts, *PLACES))) == 10
    assert len(step_summary("Failed.", ["é" * 999] * 2000).encode()) < 2**20


@given(st.lists(st.sampled_from([*HOSTILE.split(" "), "::", "\n", " "]) | st.text()).map("".join))
def test_any_text_stays_text_in_every_format(text):
    decision = decision_on(audit(f"-x{text.replace('@', '')}", path=f"::{text}".replace("\0", ""), reason=text))
    (line,) = (alert.line(Path(), Path()) for alert in decision.alerts)
    assert len(line.splitlines()) == 1
    assert not line.lstrip().startswith("::")
    assert "##[" not in line
    assert "\x1b" not in line
    assert ElementTree.fromstring(junit_xml(decision, *PLACES)).get("failures") == "1"
    assert MarkdownIt().parse(step_summary("Failed.", [line]))[-1].content == line + "\n"
