import pytest

from figaudit.settings import Settings
from figaudit.sources import discover


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The input folder, which is also the working directory."""
    path = tmp_path / "inputs"
    path.mkdir()
    monkeypatch.chdir(path)
    return path


@pytest.fixture
def found(folder):
    """Writes files, given as names or as {name: content}, and discovers them. A bare name is its own content."""

    def write_and_discover(*files, paths=(".",), **settings):
        for entry in files:
            for name, content in ({entry: entry} if isinstance(entry, str) else entry).items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return discover(Settings(paths=paths, **settings))

    return write_and_discover


@pytest.fixture
def texts(found):
    """Like `found`, but gives each source's texts by its id."""
    return lambda *files, **settings: {
        source.id: [description.text for description in source.descriptions]
        for source in found(*files, **settings).sources
    }
