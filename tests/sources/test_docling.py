"""data/docling.json was written by docling-core, through data/make_docling.py."""

import json
from pathlib import Path

from figaudit.model import Form
from figaudit.settings import Limits
from figaudit.sources import content_of

WRITTEN = (Path(__file__).parent / "data" / "docling.json").read_text()


def test_a_picture_comes_with_its_caption_citations_description_and_numbers(found):
    inventory = found({"p.json": WRITTEN})
    picture = inventory.sources[0]
    assert content_of(inventory.base, picture, Limits()).startswith(b"\x89PNG")
    assert [(text.form, text.author, text.text) for text in picture.descriptions] == [
        (Form.EXCERPT, None, "Accuracy by task.\n\nFigure 1 shows that Ada reaches 61.9."),
        (Form.DESCRIPTION, "some-vlm", "Ada is best at “math”."),
        (Form.DATA, None, ",math\nAda,61.9\n"),
    ]
    excerpt = picture.descriptions[0]
    place = excerpt.locate(excerpt.text.index("61.9"))
    assert (excerpt.locate(0).page, place.page) == (2, 1)
    assert WRITTEN.splitlines()[place.line - 1][place.column - 1 :].startswith("61.9")


def test_a_table_is_read_from_its_cells(found):
    table = found({"p.json": WRITTEN}).sources[1]
    assert (table.id, table.figure.page, table.figure[0, 1, 0].value) == ("p.json#table-1", 2, 9)
    assert table.descriptions[0].text == "Training time.\n\nBo takes 9 hours (Table 1)."


def test_a_picture_that_docling_did_not_keep_is_listed_with_the_remedy(found):
    (skipped,) = found({"p.json": WRITTEN}).skipped
    assert "generate_picture_images" in skipped.reason


def test_a_referenced_picture_and_an_older_annotation_are_read_too(texts):
    document = json.loads(WRITTEN)
    picture = document["pictures"][0]
    picture["image"]["uri"] = "p_artifacts/image_000000.png"
    picture |= {"meta": None, "annotations": [{"kind": "description", "text": "Teal.", "provenance": "some-vlm"}]}
    found = texts("p_artifacts/image_000000.png", {"p.json": json.dumps(document)})
    assert found["p_artifacts/image_000000.png"][1] == "Teal."
