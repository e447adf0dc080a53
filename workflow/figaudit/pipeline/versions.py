"""What each stage's results depend on beside their inputs: code, libraries, engines and settings."""

from collections.abc import Iterable, Mapping
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from figaudit.cache import Stage, digest_of, key_of
from figaudit.settings import Limits

PACKAGE = Path(__file__).parents[1]


class Makers(NamedTuple):
    code: tuple[str, ...]
    libraries: tuple[str, ...]


_SHARED = ("model", "numerals.py", "decoding.py", "escaping.py", "prose.py", "outputs.py", "tables")
# A test holds each stage's list against what its code imports.
MAKERS = {
    Stage.EXTRACT: Makers(
        ("extraction", "numerals.py", "tables", "model/figure.py", "model/reading.py"),
        ("numpy", "opencv-python-headless", "pillow", "pypdfium2", "rapidfuzz", "resvg-py", "scipy"),
    ),
    Stage.VALIDATE: Makers(
        (*_SHARED, "claims", "verify", "sources", "corrections", "pipeline/checking.py", "pipeline/jobs/validate.py"),
        ("markdown-it-py", "pylatexenc", "rapidfuzz"),
    ),
    Stage.SUMMARISE: Makers((*_SHARED, "stats"), ("numpy", "pandas", "scipy")),
    Stage.PAGES: Makers((*_SHARED, "report"), ("jinja2", "matplotlib", "pillow")),
    Stage.REPORT: Makers((*_SHARED, "report", "stats", "gate", "pipeline"), ("jinja2",)),
}


def stage_version(stage: Stage, *settings: object) -> str:
    code, libraries = MAKERS[stage]
    return key_of([contents(PACKAGE / name) for name in code], library_versions(libraries), settings)


def reader_version(engines: Mapping[str, str], limits: Limits) -> str:
    # Running out of time or memory is never cached, so those two limits do not change a stored reading.
    return stage_version(
        Stage.EXTRACT, sorted(engines.items()), limits.model_dump(include={"pixels", "pages", "file_mb"})
    )


def contents(path: Path | None) -> dict[str, str]:
    """The digest of a file, or of each file in a folder."""
    if path is None:
        return {}
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    return {
        file.relative_to(path).as_posix(): digest_of(file.read_bytes())
        for file in files
        if file.is_file() and file.parent.name != "__pycache__"
    }


def library_versions(names: Iterable[str]) -> dict[str, str | None]:
    return {name: next((found.version for found in metadata.distributions(name=name)), None) for name in names}
