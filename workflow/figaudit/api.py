"""The Python functions. Their imports are lazy, so that `import figaudit` is instant."""

import os
from collections.abc import Iterable
from pathlib import Path

from figaudit.model import Figure, Finding


def extract(
    path: str | os.PathLike[str], *, cache: str | os.PathLike[str] | None = None, engines: Iterable[str] | None = None
) -> list[Figure]:
    """The figures in an image, a PDF or a CSV file; none when it holds no chart.

    `cache` names a folder of readings, which the commands may share. `engines` picks from "rapidocr" and "tesseract".
    A file that cannot be read raises a `FigauditError` that names it.
    """
    from figaudit.cache import Cache
    from figaudit.configuration import settings_from
    from figaudit.pipeline.single import figures_in

    settings = settings_from({"reader": {"engines": engines}}, "figaudit.extract")
    return figures_in(Path(path), settings.reader, settings.limits, Cache(Path(cache)) if cache else None, None)


def check(figure: Figure | None, text: str) -> list[Finding]:
    """A verdict on each statement of `text`. With no figure, the text is checked against its own table or list."""
    from figaudit.pipeline.checking import check_text

    return check_text(figure, text)
