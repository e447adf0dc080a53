"""What a report needs to know of the run that made it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from figaudit import __version__
from figaudit.model import Skipped
from figaudit.settings import Pages, Reader


@dataclass(frozen=True, slots=True)
class Context:
    """`engines` maps each OCR engine that was used to its version.

    A figure's own files do not depend on `compare` or `skipped`.
    """

    version: str = __version__
    engines: Mapping[str, str] = field(default_factory=dict)
    missing_engines: tuple[str, ...] = ()
    reader: Reader = field(default_factory=Reader)
    consistent_coverage: float = 0.5
    pages: Pages = Pages.ALL
    templates: Path | None = None
    compare: Path | None = None
    skipped: tuple[Skipped, ...] = ()
