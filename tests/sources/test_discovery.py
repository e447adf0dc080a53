import hashlib
import json
import os
import unicodedata

import pytest

from figaudit.errors import InputError, UsageError
from figaudit.model import Form, Source, SourceKind
from figaudit.settings import Limits
from figaudit.sources import content_of, table_figure

RESULTS = "model,math\nAda,61.9\nBo,70.2\n"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (["x.png", "x.md", "x.txt", "x.gpt-4.1.md"], {"x.png": ["x.gpt-4.1.md", "x.md", "x.txt"]}),
        (["x.png", "x.v2.png", "x.v2.md", "x.v3.md"], {"x.png": ["x.v3.md"], "x.v2.png": ["x.v2.md"]}),
        (["X.PNG", "X.MD", "X.png.txt"], {"X.PNG": ["X.MD", "X.png.txt"]}),
        (["a/f.png", "a/description.md", "a/Caption.txt"], {"a/f.png": ["a/Caption.txt", "a/description.md"]}),
        (["f.png", "g.png", "caption.md"], {"f.png": [], "g.png": [], "caption.md": ["caption.md"]}),
        (["f.png", "f.svg", "f.jpg", "caption.md"], {"f.svg": ["caption.md"]}),
        (["a/x.png", "a/x.md", "b/x.png", "b/x.md"], {"a/x.png": ["a/x.md"], "b/x.png": ["b/x.md"]}),
        (["Fig.png", "fig.md", "Fig_caption.txt"], {"Fig.png": ["Fig_caption.txt", "fig.md"]}),
        (["x.png", "x_caption.png", "x_caption.md"], {"x.png": [], "x_caption.png": ["x_caption.md"]}),
        (["img/x.png", "captions/x.txt"], {"img/x.png": ["captions/x.txt"]}),
        (["img/x.png", "notes/x.md"], {"img/x.png": [], "notes/x.md": ["notes/x.md"]}),
        (["a/x.png", "b/x.png", "captions/x.md"], {"a/x.png": [], "b/x.png": [], "captions/x.md": ["captions/x.md"]}),
        (["one.txt", "two.txt"], {"one.txt": ["one.txt"], "two.txt": ["two.txt"]}),
        (["图 {1} 'a'.png", "图 {1} 'a'.md"], {"图 {1} 'a'.png": ["图 {1} 'a'.md"]}),
        (["é.png", {unicodedata.normalize("NFD", "é.md"): "text"}], {"é.png": ["text"]}),
        ([{"r.csv": RESULTS}, "r.md"], {"r.csv": ["r.md"]}),
        ([{"r.csv": RESULTS}, "description.md"], {"r.csv": ["description.md"]}),
        ([{"r.csv": RESULTS}, "f.png", "description.md"], {"f.png": ["description.md"], "r.csv": []}),
    ],
)
def test_names_pair_figures_with_texts(texts, files, expected):
    assert texts(*files) == expected


def test_a_name_gives_the_author_and_a_table_beside_a_picture_is_its_data(found):
    (source,) = found("x.png", "x.md", "x.gpt-4.1.md", {"x.csv": RESULTS}).sources
    assert [(text.author, text.form) for text in source.descriptions] == [
        ("gpt-4.1", Form.DESCRIPTION),
        (None, Form.DESCRIPTION),
        (None, Form.DATA),
    ]


def test_the_word_description_in_a_name_is_no_author(found):
    (source,) = found("x.png", "x.description.md", "x_caption.ada.md").sources
    assert [text.author for text in source.descriptions] == [None, "ada"]


def test_texts_that_come_alone_show_their_authors_by_sharing_a_stem(found):
    sources = found("x.ada.md", "x.bo.md", "v1.2.md", "v1.3.md", "notes.old.md").sources
    assert [source.descriptions[0].author for source in sources] == [None, None, None, "ada", "bo"]


@pytest.mark.parametrize("given", ["a/x.png", "a/x.md"])
def test_a_file_given_alone_finds_its_partners_and_nothing_else(texts, given):
    assert texts("a/x.png", "a/x.md", "a/y.png", "a/y.md", paths=[given]) == {"x.png": ["a/x.md"]}


def test_a_picture_that_is_given_is_read_even_if_a_better_form_lies_beside_it(texts):
    assert texts("x.png", "x.pdf", paths=["x.png"]) == {"x.png": []}


def test_a_source_yields_the_content_that_its_digest_names(found):
    inventory = found("x.png", {"r.tsv": "Scores\n" + RESULTS.replace(",", "\t")})
    table, picture = (Source.from_dict(json.loads(json.dumps(source.to_dict()))) for source in inventory.sources)
    assert hashlib.sha256(content_of(inventory.base, picture, Limits())).hexdigest() == picture.digest
    figure = table_figure(inventory.base, table, Limits())
    assert (table.kind, figure.title, figure[0, 1, 0].value) == (SourceKind.TABLE, "Scores", 70.2)


def test_what_is_left_out_is_listed_with_its_reason(found):
    inventory = found(
        *("x.png", "x.svg", "run.py", "env/pyvenv.cfg", "env/a.png", "node_modules/a.png", "old/a.png", "LICENSE.txt"),
        {"people.csv": "name,city\nAda,Paris\n", "package.json": "{}", "log.jsonl": '{"step": 1}\n'},
        exclude=["old"],
    )
    assert [source.id for source in inventory.sources] == ["x.svg"]
    expected = {
        "LICENSE.txt": "no picture",
        "env/": "virtual environment",
        "log.jsonl": "not a sample sheet",
        "node_modules/": "packages",
        "old/": 'pattern "old"',
        "package.json": "not a Docling document",
        "people.csv": "no column of numbers",
        "run.py": "not a kind of file",
        "x.png": "same figure as x.svg",
    }
    assert [path for path, _ in inventory.skipped] == list(expected)
    assert all(expected[path] in reason for path, reason in inventory.skipped)


def test_a_folder_full_of_another_kind_of_file_is_listed_in_one_line(found):
    inventory = found(*(f"src/{number}.py" for number in range(20)), "src/notes.docx")
    assert [path for path, _ in inventory.skipped] == ["src/*.py", "src/notes.docx"]
    assert inventory.skipped[0].reason.startswith("These 20 files")


@pytest.mark.parametrize("glob", ["a/drafts", "drafts/", "**/drafts/**", "*.tmp.png", "./a/drafts/*", "a/**/x.*.png"])
def test_an_exclude_glob_matches_as_one_would_write_it(texts, glob):
    assert list(texts("a/drafts/x.tmp.png", "a/x.png", "a/mydrafts/y.png", paths=["a"], exclude=[glob])) == [
        "mydrafts/y.png",
        "x.png",
    ]


def test_a_run_finds_the_same_after_it_has_written_its_output(found):
    settings = {"templates": "own", "corrections": "fixes.csv", "cache": "cache"}
    before = found("x.png", "results/README.md", **settings)
    manifest = json.dumps({"files": {"report.md": [], "figures/x.png": []}})
    for out in ("results", "earlier"):
        found(
            {f"{out}/.figaudit-files.json": manifest}, f"{out}/report.md", f"{out}/figures/x.png", f"{out}/logs/a.txt"
        )
    assert found(".hidden/a.png", "own/a.md", "fixes.csv", "cache/a.png", **settings) == before


def test_a_users_own_files_in_the_output_folder_are_not_dropped_silently(found, texts):
    assert [path for path, _ in found("results/plots/x.png").skipped] == ["results/plots/"]
    assert list(texts(paths=["results"])) == ["plots/x.png"]


@pytest.mark.parametrize(
    ("given", "hint"),
    [("plots/x.png", "Did you mean plots/x.jpg"), ("plot", "Did you mean plots"), ("https://x", "URLs")],
)
def test_a_missing_path_is_a_wrong_call_with_a_hint(found, given, hint):
    with pytest.raises(UsageError, match=hint):
        found("plots/x.jpg", paths=[given])


@pytest.mark.parametrize(
    ("files", "limits", "problem"),
    [
        ({"x.md": b"\x00\x01\x02" * 9}, {}, "x.md: It is not a text file"),
        ({"x.md": "a" * 11}, {"text_characters": 10}, "x.md: It has 11 characters, and limits.text_characters"),
        ({"x.png": b"a" * 1_000_001}, {"file_mb": 1}, "x.png: The file has 1.0 MB, and limits.file_mb"),
    ],
)
def test_a_bad_file_costs_only_its_own_row(found, files, limits, problem):
    *bad, good = found("x.png", "y.png", files, limits=limits).sources
    assert any((source.problem or "").startswith(problem) for source in bad)
    assert (good.id, good.problem) == ("y.png", None)


def test_a_named_file_that_cannot_be_used_is_a_problem(found):
    inventory = found("a.docx", {"b.csv": "name,city\nAda,Paris\n"}, paths=["a.docx", "b.csv"])
    assert "not a kind of file" in inventory.sources[0].problem
    with pytest.raises(InputError, match="no column of numbers"):
        table_figure(inventory.base, inventory.sources[1], Limits())


def test_links_are_followed_only_within_the_folders_given(found, folder):
    found("a/x.png", "../outside/secret.png")
    (folder / "inside.png").symlink_to("a/x.png")
    (folder / "out.png").symlink_to("../outside/secret.png")
    (folder / "out").symlink_to("../outside")
    (folder / "a/loop").symlink_to("..")
    inventory = found()
    assert [source.id for source in inventory.sources] == ["a/x.png", "inside.png"]
    assert [path for path, _ in inventory.skipped] == ["a/loop/", "out.png", "out/"]


def test_what_is_no_ordinary_file_is_reported_without_being_opened(found, folder):
    os.mkfifo(folder / "pipe.png")
    (folder / "broken.png").symlink_to("gone.png")
    (folder / os.fsdecode(b"caf\xe9.png")).touch()
    inventory = found("a/b/c/x.png", limits={"nesting": 2})
    assert [source.problem for source in inventory.sources] == [
        "broken.png: It cannot be read: No such file or directory.",
        "pipe.png: It is not a regular file.",
    ]
    assert [path for path, _ in inventory.skipped] == ["a/b/c/", "caf\\xe9.png"]


def test_the_input_folder_may_be_the_output_folder(texts):
    manifest = {".figaudit-files.json": json.dumps({"files": {"report.md": []}})}
    found = texts("x.png", "report.md", manifest, {"README.md": "![Ada leads](x.png)"}, out=".")
    assert found == {"x.png": ["Ada leads"]}
