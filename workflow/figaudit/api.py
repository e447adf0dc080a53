"""The Python functions. Their imports are lazy, so that `import figaudit` is instant."""

import os
from pathlib import Path

from figaudit.model import Figure, Finding


def extract(path: str | os.PathLike[str]) -> list[Figure]:
    """The figures in an image or a PDF; none when it holds no chart."""
    from figaudit.extraction import read_file
    from figaudit.settings import Limits, Reader

    return list(read_file(Path(path).read_bytes(), Reader(), Limits()).figures)


def check(figure: Figure | None, text: str) -> list[Finding]:
    """A verdict on each statement of `text`. With no figure, the text is checked against its own table or list."""
    from figaudit.pipeline.checking import check_text

    return check_text(figure, text)
