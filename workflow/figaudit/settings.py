"""Every setting and its default. config/README.md documents them."""

from enum import StrEnum
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveInt

from figaudit.errors import InputError


class Engine(StrEnum):
    RAPIDOCR = "rapidocr"
    TESSERACT = "tesseract"


class Gate(StrEnum):
    CONTRADICTED = "contradicted"
    CONFLICT = "conflict"
    UNREADABLE = "unreadable"


class Pages(StrEnum):
    ALL = "all"
    PROBLEMS = "problems"
    NONE = "none"


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Limits(Section):
    """Bounds on one input, well above real use. A refusal names the setting, as in `limits.pixels`."""

    pixels: PositiveInt = 100_000_000
    pages: PositiveInt = 500
    file_mb: PositiveInt = 500
    text_characters: PositiveInt = 5_000_000
    nesting: PositiveInt = 20
    seconds: PositiveInt = 600
    memory_mb: PositiveInt = 4000

    def check_file(self, size: int) -> None:
        if size > self.file_mb * 1e6:
            raise InputError(f"The file has {size / 1e6:,.1f} MB, and limits.file_mb allows {self.file_mb:,}.")

    def check_text(self, length: int) -> None:
        if length > self.text_characters:
            raise InputError(
                f"It has {length:,} characters, and limits.text_characters allows {self.text_characters:,}."
            )


class Reader(Section):
    engines: tuple[Engine, ...] = Field(default=(Engine.RAPIDOCR, Engine.TESSERACT), min_length=1)
    models: Path | None = None


class Sheet(Section):
    """The columns of a sample sheet, where they do not have one of the usual names."""

    figure: str | None = None
    description: str | None = None
    author: str | None = None


class Settings(Section):
    version: Literal[1] = 1

    paths: tuple[Path, ...] = ()
    exclude: tuple[str, ...] = ()
    sheet: Sheet = Sheet()
    corrections: Path | None = None

    reader: Reader = Reader()
    limits: Limits = Limits()
    consistent_coverage: float = Field(default=0.5, ge=0, le=1)

    out: Path = Path("results")
    pages: Pages = Pages.ALL
    templates: Path | None = None
    compare: Path | None = None

    fail_on: tuple[Gate, ...] = ()
    min_coverage: float | None = Field(default=None, ge=0, le=1)
    baseline: Path | None = None

    cache: Path = Path(".figaudit-cache")
    cores: PositiveInt | None = None
    shards: PositiveInt | None = None
    profile: str | None = None
    snakemake: tuple[str, ...] = ()
    dry_run: bool = False
    verbose: bool = False

    @property
    def gated(self) -> bool:
        return bool(self.fail_on) or self.min_coverage is not None
