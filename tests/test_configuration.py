import re
from pathlib import Path

import pytest

from figaudit.configuration import load_settings
from figaudit.errors import UsageError
from figaudit.settings import Gate, Section, Settings
from tests.project import CHECKOUT


def load(tmp_path, text, encoding="utf-8", **options):
    (tmp_path / "config.yaml").write_bytes(text.encode(encoding))
    return load_settings(tmp_path / "config.yaml", options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_people_write_it(tmp_path, encoding):
    settings = load(tmp_path, "paths: étude\r\nfail-on: conflict\r\nbaseline:\r\nlimits:\r\n  file-mb: 7\r\n", encoding)
    assert (settings.paths, settings.fail_on, settings.limits.file_mb) == ((Path("étude"),), (Gate.CONFLICT,), 7)


def test_an_option_wins_over_the_file_and_the_file_over_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("FIGAUDIT_CACHE", "environment")
    assert load(tmp_path, "", cache=None).cache == Path("environment")
    assert load(tmp_path, "cache: file", cache=None).cache == Path("file")
    assert load(tmp_path, "cache: file", cache="option").cache == Path("option")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("exlude: [a]", ': "exlude" is not a setting. Did you mean "exclude"?'),
        ("limits: {pixel: 3}", ': "limits.pixel" is not a setting. Did you mean "pixels"?'),
        ("reader: {engines: [easyocr]}", ": reader.engines is 'easyocr'. Input should be 'rapidocr' or 'tesseract'."),
        ("min_coverage: 80", ": min_coverage is 80. Input should be less than or equal to 1."),
        ("version: 2", ": this figaudit reads version 1 of the configuration, not 2."),
        ("- a", ': a configuration is made of "key: value" lines.'),
        ("out: a: b", ":1:7: this is not valid YAML: mapping values are not allowed here."),
    ],
)
def test_a_mistake_gets_one_line_that_names_the_file_and_the_cause(tmp_path, text, complaint):
    with pytest.raises(UsageError) as raised:
        load(tmp_path, text)
    assert str(raised.value) == f"{tmp_path / 'config.yaml'}{complaint}"


def test_every_setting_is_documented_once():
    names = []
    for name, value in Settings():
        names += [f"{name}.{inner}" for inner, _ in value] if isinstance(value, Section) else [name]
    documented = re.findall(r"^\| `([\w.]+)` \|", (CHECKOUT / "config/README.md").read_text(), re.MULTILINE)
    assert sorted(documented) == sorted(names)
