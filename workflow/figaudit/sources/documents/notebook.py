"""Jupyter notebooks: the pictures that cells put out, and the Markdown around them."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

from figaudit.errors import InputError
from figaudit.sources.documents.captions import Aside, arrange
from figaudit.sources.documents.citations import split_caption
from figaudit.sources.documents.markdown import MarkdownReader
from figaudit.sources.documents.outline import Block, Break, Embedded, Exhibit, Part, Prose, from_base64, from_data_uri
from figaudit.sources.located_json import Located, load_located
from figaudit.sources.traced import Traced

_SVG = "image/svg+xml"
_PICTURE_TYPES = ("image/png", _SVG, "application/pdf", "image/jpeg", "image/webp", "image/gif")
_PICTURE_IN_HTML = re.compile(r"""<img\b[^<>]*?\bsrc=["'](data:image/[^"']+)""")
_INTERACTIVE_TYPES = ("plotly", "vega", "bokeh")


def read_notebook(source: Traced) -> list[Block]:
    notebook, markdown = load_located(source), MarkdownReader()
    if not isinstance(notebook, dict) or "cells" not in notebook:
        raise InputError('It is not a notebook of format 4. Convert it with "jupyter nbconvert --to notebook".')
    blocks: list[Block | Aside] = []
    for number, cell in enumerate(notebook["cells"], 1):
        if cell["cell_type"] == "markdown" and _lines(cell["source"]):
            text = Traced.join(line.traced for line in _lines(cell["source"]))
            blocks += _as_one_passage(markdown.blocks(text, _attachments(cell, number)))
        elif cell["cell_type"] == "code":
            blocks += _outputs(cell, number)
    return arrange(blocks)


def _as_one_passage(blocks: Iterator[Block | Aside]) -> Iterator[Block | Aside]:
    """The paragraphs of one cell are written together, about the same thing."""
    for is_prose, run in groupby(blocks, key=lambda block: isinstance(block, Prose) and not split_caption(block.text)):
        if is_prose:
            yield Prose(Traced.join((block.text for block in run if isinstance(block, Prose)), "\n\n"))
        else:
            yield from run


def _attachments(cell: Mapping[str, Any], number: int) -> dict[str, Embedded]:
    bundles = enumerate((cell.get("attachments") or {}).items(), 1)
    pictures = {name: _picture(bundle, f"cell-{number}-attachment-{index}") for index, (name, bundle) in bundles}
    return {name: picture for name, picture in pictures.items() if picture}


def _outputs(cell: Mapping[str, Any], number: int) -> list[Block]:
    """Words after a cell that printed something may be about that, so such a cell parts them from a picture."""
    parts = []
    for index, output in enumerate(cell.get("outputs") or (), 1):
        bundle, place = output.get("data") or {}, output["output_type"].raw.place
        if picture := _picture(bundle, f"cell-{number}-output-{index}"):
            parts.append(Part(place, picture))
        elif any(library in kind for kind in bundle for library in _INTERACTIVE_TYPES):
            parts.append(Part(place, absence="This chart is interactive, and the notebook holds no picture of it."))
    if parts:
        return [Exhibit(tuple(parts))]
    return [Break()] if cell.get("outputs") else []


def _picture(bundle: Mapping[str, Any], member: str) -> Embedded | None:
    kind = next((kind for kind in _PICTURE_TYPES if kind in bundle), None)
    if kind is None:
        shown = _PICTURE_IN_HTML.search("".join(_lines(bundle.get("text/html", []))))
        return from_data_uri(member, shown[1]) if shown else None
    content = "".join(_lines(bundle[kind]))
    return Embedded(member, content.encode()) if kind == _SVG else from_base64(member, content)


def _lines(text: Located | list[Located]) -> list[Located]:
    return [text] if isinstance(text, str) else text
