import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

COMMON = [
    "\n",
    "\n\n",
    " ",
    "Figure 1",
    ": ",
    "Ada has 9. ",
    "(a) ",
    "Table 1",
    ",",
    '"',
    "{",
    "}",
    "[",
    "]",
    "\\",
    "a.png",
]
MARKDOWN = ["![](a.png)", "![x y](", ")", "<img src=", ">", "<!--", "-->", "# ", "- ", "`", "|a|b|\n|-|-|\n|c|1|", "*"]
MARKDOWN += [
    "<table>",
    "<tr><td>1",
    "</table>",
    "<details><summary>a</summary>",
    "</details>",
    "data:image/png;base64,",
]
MARKDOWN += ["Image /page/1/Figure/2 description:", "&#0;", "the plot below", "\r", "\f"]
LATEX = [r"\begin{figure}", r"\end{figure}", r"\includegraphics{a}", r"\caption", r"\label{a}", r"\ref{a}", r"\input"]
LATEX += [r"\newcommand{\x}[1]", r"\def\x", r"\x", "#1", "%", r"\subfloat", r"\begin{tabular}{l}a&b\\c&1", r"\item"]
LATEX += [r"\end{tabular}", r"\begin{subfigure}", r"\section", r"\captionof{table}", "$", r"\end{document}"]
SHEET = ["figure,description\n", "a.png,", ";", "\t", "x.md", '{"figure": "a.png", "text": ', "null", "/", ".."]


def as_notebook(text):
    return json.dumps({"cells": [{"cell_type": "markdown", "source": text.splitlines(keepends=True)}]}, indent=1)


@pytest.mark.parametrize(
    ("name", "pieces", "wrap"),
    [
        ("d.md", MARKDOWN, str),
        ("d.ipynb", MARKDOWN, as_notebook),
        ("d.tex", LATEX, str),
        ("d.csv", SHEET, str),
        ("d.jsonl", SHEET, str),
    ],
    ids=["markdown", "notebook", "latex", "csv", "jsonl"],
)
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_any_file_is_accounted_for_and_its_words_lead_back_into_it(found, name, pieces, wrap, data):
    content = wrap("".join(data.draw(st.lists(st.sampled_from(COMMON + pieces), max_size=30))))
    inventory = found("a.png", {name: content})
    assert len(inventory.sources) + len(inventory.skipped) > 1 or "a.png" in content or "{a}" in content
    for text in (text for source in inventory.sources for text in source.descriptions):
        assert all(text.locate(offset).line <= len(content.splitlines()) + 1 for offset in range(len(text.text)))
