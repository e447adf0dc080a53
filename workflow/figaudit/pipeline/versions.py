"""What each stage's results depend on beside their inputs: code, libraries, engines and settings."""

from collections.abc import Iterable, Mapping
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from figaudit.cache import Stage, digest_of, key_of
from figaudit.settings import Limits, Settings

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
    Stage.SUMMARISE: Makers((*_SHARED, "stats", "pipeline/jobs/summarise.py"), ("numpy", "pandas", "scipy")),
    Stage.PAGES: Makers((*_SHARED, "report", "pipeline/jobs/pages.py"), ("jinja2", "matplotlib", "pillow")),
    Stage.REPORT: Makers((*_SHARED, "report", "stats", "gate", "pipeline"), ("jinja2",)),
}


def stage_versions(settings: Settings, engines: Mapping[str, str]) -> dict[Stage, str]:
    reader = reader_version(engines, settings.limits)
    shown = reader, settings.model_dump(include={"pages", "reader", "consistent_coverage"})
    templates = _digests(settings.templates)
    # A report of the user's own leaves the figures' pages alone. An override or a part may not.
    page_templates = templates if any(name.startswith(("_", "figure.")) for name in templates) else {}
    gate = settings.model_dump(include={"fail_on", "min_coverage", "baseline"}), _digests(settings.baseline)
    earlier = _digests(settings.compare and settings.compare / "data")
    return {
        Stage.EXTRACT: reader,
        Stage.VALIDATE: _version(Stage.VALIDATE, settings.consistent_coverage, settings.limits.model_dump()),
        Stage.SUMMARISE: _version(Stage.SUMMARISE),
        Stage.PAGES: _version(Stage.PAGES, shown, page_templates),
        Stage.REPORT: _version(Stage.REPORT, shown, templates, gate, earlier),
    }


def reader_version(engines: Mapping[str, str], limits: Limits) -> str:
    # Running out of time or memory is never cached, so those two limits do not change a stored reading.
    return _version(Stage.EXTRACT, sorted(engines.items()), limits.model_dump(include={"pixels", "pages", "file_mb"}))


def library_versions(names: Iterable[str]) -> dict[str, str | None]:
    return {name: next((found.version for found in metadata.distributions(name=name)), None) for name in names}


def _version(stage: Stage, *settings: object) -> str:
    code, libraries = MAKERS[stage]
    return key_of([_digests(PACKAGE / name) for name in code], library_versions(libraries), settings)


def _digests(path: Path | None) -> dict[str, str]:
    """The digest of a file, or of each file in a folder."""
    if path is None:
        return {}
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    return {
        file.relative_to(path).as_posix(): digest_of(file.read_bytes())
        for file in files
        if file.is_file() and file.parent.name != "__pycache__"
    }
