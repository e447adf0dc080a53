"""JUnit XML: a test for each figure and each description."""

from collections import Counter
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from figaudit.escaping import printable
from figaudit.gate.alerts import Alert, Rule, relative
from figaudit.gate.decision import Decision


def junit_xml(decision: Decision, base: Path, root: Path) -> bytes:
    suites = Element("testsuites", name="figaudit")
    suite = SubElement(suites, "testsuite", name="figaudit")
    seen: Counter[tuple[str, str]] = Counter()
    for case in decision.cases:
        # GitLab drops a test whose name repeats, as the rows of one sheet would.
        seen[case.figure, case.path] += 1
        repeat = f" ({count})" if (count := seen[case.figure, case.path]) > 1 else ""
        test = SubElement(suite, "testcase", classname=printable(case.figure), name=printable(case.path) + repeat)
        test.set("file", printable(relative(base / case.path, root)))
        if case.alerts:
            tag = min(map(_tag, case.alerts), key=("error", "failure", "skipped").index)
            first = next(alert for alert in case.alerts if _tag(alert) == tag)
            outcome = SubElement(test, tag, message=printable(first.message), type=first.rule)
            outcome.text = "\n".join(alert.line(base, root) for alert in case.alerts)
        elif case.skipped:
            SubElement(test, "skipped", message=printable(case.skipped))
    for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        for element in (suites, suite):
            element.set(attribute, str(len(suite.findall(f".//{tag}"))))
    indent(suites)
    return bytes(tostring(suites, encoding="utf-8", xml_declaration=True)) + b"\n"


def _tag(alert: Alert) -> str:
    if alert.rule is Rule.NOT_PROCESSED:
        return "error"
    return "failure" if alert.is_error else "skipped"
