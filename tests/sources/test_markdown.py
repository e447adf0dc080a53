import base64

import pytest

from figaudit.model import Form, Place, SourceKind
from figaudit.settings import Limits
from figaudit.sources import content_of

TABLE = "| Model | math |\n|---|---|\n| Ada | 61.9 |\n| Bo | 70.2 |"


@pytest.fixture
def tied(texts):
    """The pieces of text that a document of these paragraphs ties to each picture."""

    def tie(*paragraphs):
        found = texts("a.png", "b.png", {"doc.md": "\n\n".join(paragraphs)})
        return {name: found[name][0].split("\n\n") for name in found if found[name]}

    return tie


@pytest.mark.parametrize(
    "image",
    [
        "![Ada leads](a.png)",
        '![](./a.png "Ada leads")',
        "[![Ada leads](<a.png>)](https://example.org)",
        "![Ada leads](a.png?raw=true){width=50%}",
        "![Ada leads](/%61.png)",
        "![Ada leads][Ref]\n\n[ref]: a.png",
        "<img width=400 alt='Ada leads' src=\"a.png\"/>",
        '<p align="center">\n  <img src=a.png><br>\n  <em>Ada leads</em>\n</p>',
        '<figure>\n<img src="a.png">\n<figcaption>Ada leads</figcaption>\n</figure>',
        "![](a.png)\n*Ada leads*",
        "![](a.png)\n\n**Figure 1.** Ada leads",
        "Fig. 1: Ada leads\n\n![](a.png)",
        "![Figure 1: Ada leads](a.png)",
    ],
)
def test_a_picture_is_found_with_its_caption_however_it_is_embedded(tied, image):
    assert tied("# Results", image) == {"a.png": ["Ada leads"]}


@pytest.mark.parametrize("code", ["`![x y](c.png)`", "```\n![x y](c.png)\n```", "<!-- ![x y](c.png)\n\nold -->"])
def test_code_and_comments_show_no_picture(tied, code):
    assert tied("![Ada leads](a.png)", "# Next", code) == {"a.png": ["Ada leads"]}


A, B = "![](a.png)", "![](b.png)"
FIRST, SECOND = f"{A}\n\nFigure 1: One.", f"{B}\n\nFigure 2: Two."


@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        (["Far.", "Before.", A, "After.", "Far."], {"a.png": ["Before.", "After."]}),
        (["Other.", "# Results", A, "# Set-up", "Other."], {}),
        ([A, "On a.", B, "On b."], {"a.png": ["On a."], "b.png": ["On b."]}),
        (["On a.", A, "On b.", B], {"a.png": ["On a."], "b.png": ["On b."]}),
        ([A, "On either.", B], {}),
        ([A, "On a.", "Other. The heatmap has 9."], {"a.png": ["On a.", "The heatmap has 9."]}),
        ([A, "On b:", B], {"b.png": ["On b:"]}),
        ([A, "We see:", "- one\n  - two"], {"a.png": ["We see:", "- one\n  - two"]}),
        ([A, "Ada leads. In an earlier run Bo led. It had 9."], {"a.png": ["Ada leads."]}),
        ([A, "# Later", "Other. In `a.png` Ada leads."], {"a.png": ["In `a.png` Ada leads."]}),
        (["The plot below has 9.", "# Next", A], {"a.png": ["The plot below has 9."]}),
        ([A + "{#fig-x}", "# Next", "See @fig-x for 9."], {"a.png": ["See @fig-x for 9."]}),
        (
            [FIRST, "Other.", SECOND, "Other. Figure 1 has 9. It is high. Fig. 2 has 8. Table 7 has 3. It is low."],
            {"a.png": ["One.", "Figure 1 has 9. It is high."], "b.png": ["Two.", "Fig. 2 has 8."]},
        ),
        (
            [FIRST, SECOND, "Ada has 9 in Figure 1, but 8 in Figure 2. Bo has 7."],
            {"a.png": ["One.", "Ada has 9 in Figure 1"], "b.png": ["Two.", "8 in Figure 2."]},
        ),
        ([f"{A} {B}", "Figure 1: Left: old. Right: new."], {"a.png": ["Left: old."], "b.png": ["Right: new."]}),
        ([FIRST, SECOND, "From 9 (Figure 1) to 8 (Figure 2)."], {"a.png": ["One."], "b.png": ["Two."]}),
        (
            [f"{A} {B}", "Figure 1: Both. (a) Old. Low. (b) New.", "Figure 1b has 9."],
            {"a.png": ["(a) Old.", "Low."], "b.png": ["(b) New.", "Figure 1b has 9."]},
        ),
    ],
)
def test_only_words_that_are_tied_to_a_picture_are_held_against_it(tied, paragraphs, expected):
    assert tied(*paragraphs) == expected


@pytest.mark.parametrize(
    "words", ["<!-- figaudit: ignore -->\nFigure 1 has 9.", "Figure 1 has 9. <!-- figaudit: ignore -->"]
)
def test_an_ignore_comment_stays_with_its_sentence(tied, words):
    assert tied(FIRST, "# Next", words)["a.png"] == ["One.", words]


def test_words_about_several_pictures_at_once_are_listed_as_not_checked(found):
    inventory = found("a.png", "b.png", {"doc.md": f"{A} {B}\n\nAda has 9."})
    assert [path for path, _ in inventory.skipped] == ["doc.md:3"]


def test_a_picture_in_several_documents_is_one_source_and_words_lead_back_to_their_lines(found):
    readme = "# Title\n\n<!-- a\nb -->\n![](plots/a.png)\n\nAda has\n&#8776; 61.9."
    (source,) = found(
        "plots/a.png", "plots/a.svg", {"README.md": readme, "docs/b.md": "![Bo leads](../plots/a.png)"}
    ).sources
    first, second = source.descriptions
    assert (source.id, first.form) == ("plots/a.svg", Form.EXCERPT)
    assert first.locate(first.text.index("61.9")) == Place("README.md", 8, 9)
    assert second.locate(0) == Place("docs/b.md", 1, 3)


def test_a_document_reaches_into_its_repository_and_no_further(found):
    text = "![](../a.png)\n\n![](../../secret.png)\n\n![](a.pgn)\n\n![](https://example.org/c.png)"
    inventory = found("a.png", ".git/HEAD", "../secret.png", "docs/a.gif", {"docs/d.md": text}, paths=["docs/d.md"])
    assert [(source.id, source.problem) for source in inventory.sources] == [
        ("__/a.png", None),
        ("d.md#line-3", "d.md:3: ../../secret.png lies outside the folders that were given, so it is not read."),
        ("d.md#line-5", "d.md:5: a.pgn does not exist. Paths are relative to this file. Did you mean a.gif?"),
    ]
    assert "fetches nothing" in dict(inventory.skipped)["d.md:7"]


def test_a_picture_inside_the_document_is_handed_over_as_bytes(found):
    inventory = found({"d.md": f"![](data:image/png;base64,{base64.b64encode(b'pixels').decode()})"})
    assert content_of(inventory.base, inventory.sources[0], Limits()) == b"pixels"


def test_a_numbered_table_is_a_source_with_its_caption_and_citing_sentences(found):
    (source,) = found({"d.md": f"Other. Bo leads (Table 2).\n\n# Data\n\nTable 2: Scores.\n\n{TABLE}"}).sources
    assert (source.id, source.kind, source.figure[0, 1, 0].value) == ("d.md#table-2", SourceKind.TABLE, 70.2)
    assert source.descriptions[0].text == "Scores.\n\nBo leads (Table 2)."


@pytest.mark.parametrize(("name", "source"), [("README.md", "README.md#table"), ("answer.md", "answer.md")])
def test_a_bare_table_is_data_in_a_readme_and_a_transcription_elsewhere(texts, name, source):
    assert list(texts({name: f"{TABLE}\n\nBo leads."})) == [source]


def test_mineru_output_gives_the_caption_and_the_models_own_reading(found):
    text = f"![](images/a.jpg)\n\n<details>\n<summary>heatmap</summary>\n\n{TABLE}\n</details>\n\nFigure 1: Scores."
    (source,) = found("images/a.jpg", {"paper.md": text}).sources
    assert [(text.author, text.text) for text in source.descriptions] == [(None, "Scores."), ("MinerU", TABLE)]


def test_marker_output_gives_linked_citations_and_described_pictures(texts):
    paragraphs = [
        "Ada leads in Figure [1.](#page-2-0)",
        "![](_page_2_Figure_0.jpeg)",
        "Image /page/2/Figure/0 description: A heatmap.",
        '<span id="page-2-0"></span>Figure 1: Scores.',
        "Image /page/3/Picture/1 description: A cat.",
    ]
    assert texts("_page_2_Figure_0.jpeg", {"p.md": "\n\n".join(paragraphs)}) == {
        "_page_2_Figure_0.jpeg": ["Scores.\n\nAda leads in Figure 1.", "A heatmap."],
        "p.md#line-9": ["A cat."],
    }


@pytest.mark.parametrize(
    "markup",
    [
        "![](https://raw.githubusercontent.com/ada/bench/main/site/static/a.png)",
        "![](https://github.com/ada/bench/blob/master/site/static/a.png?raw=true)",
        "![](/a.png)",
        "![]({{ site.baseurl }}/static/a.png)",
        "![](../static/a.png#gh-light-mode-only)\n![](../static/dark.png#gh-dark-mode-only)",
    ],
)
def test_a_picture_is_found_as_github_or_a_site_generator_would_find_it(texts, markup):
    found = texts("site/static/a.png", {"site/docs/d.md": f"{markup}\n\nAda has 9."})
    assert found == {"site/static/a.png": ["Ada has 9."]}


def test_captions_may_come_before_their_pictures(texts):
    page = "**Figure 1.** One.\n\n![](a.png)\n\n**Figure 2.** Two.\n\n![](b.png)"
    assert texts("a.png", "b.png", {"d.md": page}) == {"a.png": ["One."], "b.png": ["Two."]}


def test_an_html_table_keeps_its_caption_across_blank_lines_and_may_be_pointed_at(texts):
    table = "<table><caption>Table 1: Scores</caption><tr><th>Model<th>Math\n\n<tr><td>Ada<td>9</table>"
    page = f"The following table has Ada at 9.\n\n<h2>Results</h2>\n\nWe ran 3 seeds.\n\n# Scores\n\n{table}"
    assert texts({"d.md": page}) == {"d.md#table-1": ["Scores\n\nThe following table has Ada at 9."]}


def test_a_picture_in_a_list_gets_only_the_words_of_its_own_item(texts):
    steps = "1. Bo has 7.\n2. Plot it:\n\n   ![](a.png)\n\n   Ada has 9.\n3. Cy has 8."
    assert texts("a.png", {"d.md": steps}) == {"a.png": ["2. Plot it:\n\nAda has 9."]}


def test_the_address_of_an_older_version_is_not_taken_for_the_local_picture(texts):
    readme = "![](https://raw.githubusercontent.com/ada/bench/v1.0/a.png)\n\nAda has 9."
    assert texts("a.png", {"README.md": readme}) == {"a.png": []}
