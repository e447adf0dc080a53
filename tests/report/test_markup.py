from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from figaudit.escaping import one_line
from figaudit.model import Skipped, SourceKind, Status
from figaudit.report.markup import Quote, Revision, escape, markdown
from figaudit.report.wording import line_around, quoted
from tests.report.building import MARKDOWN, build, links, records, tables, visible_text
from tests.stats.audits import audit, check, finding, panel, with_cell

HOSTILE = ["a | b", "`x` *y* _z_", "<script>alert(1)</script>", "{{ 7*7 }} {% x %}", "[a](b) ![c](d)", "$x$ &amp; \\"]
PIECES = [*"|`*_[]()<>!#-+=~&;\\{}$.\n\t ", "a", "1", "amp", "<b>", "    ", "\x1b", "---"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_escaped_text_shows_as_it_was_written(text):
    shown = one_line(text).strip()
    for frame in ("{}", "> {}", "- {}", "# {}", "| {} |\n| --- |"):
        assert visible_text(frame.format(escape(text)).encode()) == shown
    assert visible_text(markdown(Revision(text, "a 1")).encode()) == shown
    assert visible_text(markdown(Quote(text)).encode()) == shown


@pytest.mark.parametrize("text", ["FOREST_COVER", "-0.5", "GPT-4 (8k)", "R&D, 61.9%", "C# > Go", "图 3"])
def test_harmless_text_stays_legible_in_the_source(text):
    assert escape(text) == text


@pytest.mark.parametrize("text", HOSTILE)
def test_users_text_stays_text_everywhere(text):
    scores = panel([[1, 2, 3]] * 4, [text, *"BCD"], [text, "y", "z"], title=text, row_title=text, value_title=text)
    scores = with_cell(scores, 0, 0, status=Status.CONFLICT, text=text, note=text)
    checks = (check(finding(quote=text, reason=text, repair=text, slip=text), path=text, author=text, remark=text),)
    one = audit(scores, scores, id=text, title=text, kind=SourceKind.TABLE, checks=checks, warnings=(text,))
    files = build(one, audit(scores), skipped=(Skipped(text, text),), notices=(text,))
    assert links(files) == files.keys()
    for path, page in files.items():
        if path.endswith(".md"):
            assert text in visible_text(page)
            assert "<script" not in MARKDOWN.render(page.decode())
        elif path.endswith(".svg"):
            assert text in ElementTree.fromstring(page).itertext()
    assert [text, text] in tables(files["report.md"])
    assert records(files["data/cells.csv"])[0]["row_label"] == text


def test_control_characters_are_spelt_out():
    assert escape("a\x07\r\nb") == "a⟨U+0007⟩ b"


@pytest.mark.parametrize(
    ("quote", "shown"), [("**Best:** A is 3", "Best: A is 3"), ("2**3 is not 3**2", "2**3 is not 3**2")]
)
def test_a_quote_loses_its_bold_markers_and_nothing_else(quote, shown):
    assert quoted(quote) == shown


@pytest.mark.parametrize(
    ("text", "quote", "line"),
    [
        ("Intro\nAlder has **74.2**, a record.\nMore", "74.2", "Alder has 74.2, a record."),
        ("Intro\n74.2\n", "74.2", None),
        ("Alder has 74.2 there. More", "Alder has 74.2 there.", None),
    ],
)
def test_a_fragment_is_shown_with_its_line(text, quote, line):
    start = text.index(quote)
    assert line_around(text, replace(finding(), quote=quote, start=start, end=start + len(quote))) == line
