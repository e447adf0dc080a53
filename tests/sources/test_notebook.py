import base64
import json

import pytest

from figaudit.settings import Limits
from figaudit.sources import content_of


def markdown(text, **more):
    return {"cell_type": "markdown", "source": text.splitlines(keepends=True), **more}


def code(*outputs):
    return {"cell_type": "code", "source": ["plot()"], "outputs": list(outputs)}


def png(content):
    return {"image/png": base64.encodebytes(content).decode(), "text/plain": ["<Figure>"]}


def shown(bundle):
    return {"output_type": "display_data", "data": bundle}


def notebook(*cells):
    return {"n.ipynb": json.dumps({"cells": cells, "nbformat": 4}, indent=1)}


PRINTED = {"output_type": "stream", "text": ["0.5\n"]}


def test_an_output_gets_the_markdown_around_it(texts):
    cells = [
        markdown("Set-up.\n\n## Accuracy\nWe plot it."),
        code(),
        code(PRINTED, shown(png(b"one"))),
        markdown("Ada leads.\n\nBo is last.\n## Time"),
        code(shown(png(b"two"))),
        code(PRINTED),
        markdown("The loss is 0.5."),
    ]
    assert texts(notebook(*cells)) == {
        "n.ipynb#cell-3-output-2": ["We plot it.\n\nAda leads.\n\nBo is last."],
        "n.ipynb#cell-5-output-1": [],
    }


def test_words_lead_back_to_their_line_of_the_file(found):
    files = notebook(code(shown(png(b"one"))), markdown('First line,\r\n"é" has 61.9.'))
    (excerpt,) = found(files).sources[0].descriptions
    place = excerpt.locate(excerpt.text.index("61.9"))
    assert excerpt.text == 'First line,\n"é" has 61.9.'
    assert files["n.ipynb"].splitlines()[place.line - 1][place.column - 1 :].startswith("61.9")


def test_outputs_attachments_and_linked_files_are_all_pictures(found):
    attached = markdown("![](attachment:a.png)\n# Next\n![](b.png)", attachments={"a.png": png(b"attached")})
    inventory = found(
        "b.png", notebook(attached, code(shown({"image/svg+xml": ["<svg>", "</svg>"]}), shown(png(b"out"))))
    )
    contents = [content_of(inventory.base, source, Limits()) for source in inventory.sources]
    assert contents == [b"b.png", b"attached", b"<svg></svg>", b"out"]


def test_a_picture_inside_an_html_output_is_read(found):
    inventory = found(notebook(code(shown({"text/html": ['<img alt="" src="data:image/png;base64,b3V0">']}))))
    assert [content_of(inventory.base, source, Limits()) for source in inventory.sources] == [b"out"]


def test_an_interactive_chart_is_listed_as_skipped(found):
    (skipped,) = found(notebook(code(shown({"application/vnd.plotly.v1+json": {}})))).skipped
    assert "interactive" in skipped.reason


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ('{\n"cells": [\n<<<<<<< HEAD', "n.ipynb:3: this is not valid JSON"),
        ('{"worksheets": []}', "not a notebook of format 4"),
        ('{"cells": [5]}', "does not have a notebook's structure"),
        ("[" * 5000, "nested too deeply"),
    ],
    ids=["merge conflict", "old format", "wrong structure", "deep"],
)
def test_a_broken_notebook_is_a_problem_with_its_cause(found, content, problem):
    assert problem in found({"n.ipynb": content}).sources[0].problem
