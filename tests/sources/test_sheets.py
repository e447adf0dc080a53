import io
import json

import pyarrow
import pyarrow.parquet
import pytest

from figaudit.model import Place
from figaudit.settings import Limits
from figaudit.sources import content_of

ROWS = [
    {"id": "007", "figure": "a.png", "description": 'Café, "ok".\nNext.', "author": "ada"},
    {"id": "NA", "figure": "a.png", "description": "long.md", "author": "bo"},
]
CSV = 'id,figure,description,author\n007,a.png,"Café, ""ok"".\nNext.",ada\nNA,a.png,long.md,bo\n'


def jsonl(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def parquet(*rows):
    stream = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), stream, row_group_size=2)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("s.csv", CSV),
        ("s.csv", CSV.replace("\n", "\r\n").encode("cp1252")),
        ("s.csv", "Batch 3,,,\n,,,\n" + CSV.replace("figure,description", " Figure ,DESCRIPTION") + ",,,\n"),
        ("s.csv", CSV.replace(",", ";").replace("é;", "é,").encode("utf-8-sig")),
        ("s.tsv", CSV.replace(",", "\t").replace("é\t", "é,").encode("utf-16")),
        ("s.csv", CSV.replace("figure,description", "Image Path,caption").replace("a.png", ".\\a.png")),
        ("metadata.jsonl", jsonl(*ROWS).replace('"figure"', '"file_name"').replace('"description"', '"text"')),
        ("s.parquet", parquet(*ROWS)),
    ],
    ids=["clean", "windows", "title", "semicolons", "utf-16", "other names", "imagefolder", "parquet"],
)
def test_a_sheet_gives_the_same_rows_in_every_format(found, name, content):
    (source,) = found("a.png", "long.md", {name: content}).sources
    assert [(text.text, text.author, text.extra) for text in source.descriptions] == [
        ('Café, "ok".\nNext.', "ada", (("id", "007"),)),
        ("long.md", "bo", (("id", "NA"),)),
    ]
    assert [text.path for text in source.descriptions] == [name, "long.md"]


def test_words_lead_back_to_their_line_of_the_sheet(found):
    first = found("a.png", "long.md", {"s.csv": CSV}).sources[0].descriptions[0]
    assert first.locate(first.text.index("Next")) == Place("s.csv", 3, 1)


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ({"figure": "a.jpg"}, "a.jpg does not exist. Paths are relative to this file. Did you mean a.png?"),
        ({"figure": "../secret.png"}, "../secret.png lies outside"),
        ({"figure": "https://example.org/a.png"}, "fetches nothing"),
        ({"figure": "a\x00.png"}, "does not exist"),
        ({"figure": None}, '"figure" is empty'),
        ({"figure": ["a.png", "a.png"]}, '"figure" lists 2 figures'),
        ({"figure": "s.jsonl"}, "neither a picture nor a table"),
        ({"description": 5}, '"description" must be a text'),
        ({"description": "gone.md"}, "gone.md does not exist"),
        ({"description": "../secret.md"}, "../secret.md lies outside"),
        ({"sheet_version": 2}, 'sheet_version is "2"'),
    ],
)
def test_a_bad_row_names_its_line_and_keeps_its_columns(found, row, problem):
    good = {"id": 1, "figure": "a.png", "description": "Fine."}
    fine, bad = found("a.png", "../secret.png", "../secret.md", {"s.jsonl": jsonl(good, good | row, good)}).sources
    assert len(fine.descriptions) == 2
    assert bad.problem.startswith("s.jsonl:2: ")
    assert problem in bad.problem
    assert [text.extra[0] for text in bad.descriptions] == [("id", "1")]


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("s.csv", "figure,description\na.png,Fine.\na.png,One, two\n", "s.csv:3: this row has 3 fields"),
        ("s.jsonl", '{"figure": "a.png", "text": "Fine."}\n\n{"figure": "a.p', "s.jsonl:3: this is not valid JSON"),
        ("s.jsonl", '{"figure": "a.png", "text": "Fine."}\n[1]', "s.jsonl:2: a row must be a JSON object"),
    ],
)
def test_a_row_that_cannot_be_parsed_is_still_a_row(found, name, content, problem):
    fine, bad = found("a.png", {name: content}).sources
    assert (len(fine.descriptions), len(bad.descriptions)) == (1, 1)
    assert bad.problem.startswith(problem)


def test_the_settings_name_unusual_columns(found, texts):
    sheet = {"s.csv": "plot_uri,vlm_says\na.png,Fine.\n"}
    assert "sheet.description" in dict(found("a.png", sheet).skipped)["s.csv"]
    assert texts(sheet={"description": "vlm_says"}) == {"a.png": ["Fine."]}
    assert 'Did you mean "vlm_says"?' in found(sheet={"description": "vlm_say"}).sources[1].problem


def test_a_text_that_a_sheet_names_is_not_paired_again_by_its_name(texts):
    assert texts("a.png", "a.md", {"s.csv": "figure,description\na.png,a.md\n"}) == {"a.png": ["a.md"]}


def test_results_whose_columns_are_called_image_and_text_are_no_sheet(found):
    assert found({"r.csv": "model,image,text\nAda,1,2\n"}).sources[0].kind == "table"


def test_pictures_inside_parquet_are_read_once_each(found):
    contents = [b"one", b"two", b"one", b"three"]
    inventory = found({"d.parquet": parquet(*({"image": {"bytes": c, "path": None}, "text": "T."} for c in contents))})
    assert [(content_of(inventory.base, s, Limits()), len(s.descriptions)) for s in inventory.sources] == [
        (b"one", 2),
        (b"two", 1),
        (b"three", 1),
    ]


def test_a_damaged_parquet_file_is_a_problem(found):
    assert "not a readable Parquet file" in found({"d.parquet": parquet(*ROWS)[:-9]}).sources[0].problem


def test_a_sheet_whose_paths_lack_their_extension_is_still_told_by_its_header(found):
    assert "Did you mean a.png?" in found("a.png", {"s.csv": "figure,description\na,Fine.\n"}).sources[1].problem


def test_a_baseline_or_a_review_list_among_the_inputs_is_no_sheet(found):
    finding = {"figure": "a.png", "description": "a.md", "verdict": "supported", "quote": "Fine."}
    inventory = found("a.png", {"b.jsonl": jsonl(finding), "r.csv": "figure,panel,row,column,text\na.png,0,1,2,4.5\n"})
    assert [path for path, _ in inventory.skipped] == ["b.jsonl", "r.csv"]
