"""Docling's JSON: pictures and tables with their captions, a model's descriptions of them, and the running text."""

import csv
import io
import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from figaudit.model import Description, Form
from figaudit.sources.documents.citations import split_caption
from figaudit.sources.documents.outline import (
    FIGURE,
    TABLE,
    Block,
    Break,
    Exhibit,
    Link,
    Part,
    Prose,
    from_data_uri,
    table_part,
)
from figaudit.sources.located_json import load_located
from figaudit.sources.traced import Traced
from figaudit.tables import Entry
from figaudit.tables.table import table_of

_PROSE = ("text", "paragraph", "list_item")
_NO_IMAGE = "Docling did not keep this picture. Convert again with generate_picture_images on and images_scale at 2."

Item = Mapping[str, Any]


def read_docling(source: Traced) -> list[Block]:
    document = load_located(source)
    items = {
        item["self_ref"]: item for kind in ("texts", "pictures", "tables", "groups") for item in document.get(kind, ())
    }
    captions = {reference["$ref"] for item in items.values() for reference in item.get("captions", ())}
    blocks: list[Block] = []
    for item in _in_reading_order(document["body"], dict(items)):
        if item["self_ref"].startswith(("#/pictures/", "#/tables/")):
            blocks.append(_exhibit(item, [items[reference["$ref"]] for reference in item.get("captions", ())]))
        elif item.get("label") in _PROSE and item["self_ref"] not in captions:
            blocks.append(Prose(_text(item["text"], item)))
    return blocks


def _in_reading_order(body: Item, unseen: dict[str, Item]) -> Iterator[Item]:
    """The words inside a picture are its children, and are not running text."""
    pending = list(reversed(body.get("children", ())))
    while pending:
        if item := unseen.pop(pending.pop()["$ref"], None):
            yield item
            if not item["self_ref"].startswith(("#/pictures/", "#/tables/")):
                pending += reversed(item.get("children", ()))


def _exhibit(item: Item, captions: list[Item]) -> Exhibit | Break:
    kind = TABLE if item["self_ref"].startswith("#/tables/") else FIGURE
    part = _table(item) if kind == TABLE else _picture(item)
    if part is None:
        return Break()
    caption = Traced.join((_text(caption["text"], caption) for caption in captions), " ") if captions else None
    name, caption = (caption and split_caption(caption)) or (None, caption)
    return Exhibit((part,), name, caption, kind)


def _picture(item: Item) -> Part:
    place = _text(item["self_ref"], item).place
    member = f"picture-{int(item['self_ref'].rpartition('/')[2]) + 1}"
    uri = str((item.get("image") or {}).get("uri") or "")
    link = Link((unquote(uri.removeprefix("file://")), uri), posixpath.dirname(place.path)) if uri else None
    return Part(place, from_data_uri(member, uri) or link, descriptions=tuple(_descriptions(item)), absence=_NO_IMAGE)


def _descriptions(item: Item) -> Iterator[Description]:
    meta = item.get("meta") or {}
    older = [note for note in item.get("annotations") or () if note.get("kind") == "description"]
    for note in [meta["description"]] if meta.get("description") else older:
        author = note.get("created_by") or note.get("provenance")
        yield _text(note["text"], item).described(Form.DESCRIPTION, author and str(author))
    if chart := meta.get("tabular_chart"):
        rows = io.StringIO()
        csv.writer(rows, lineterminator="\n").writerows(
            [cell.text for cell in row] for row in _grid(chart["chart_data"])
        )
        author = chart.get("created_by")
        yield _text(item["self_ref"], item).replaced(rows.getvalue()).described(Form.DATA, author and str(author))


def _table(item: Item) -> Part | None:
    rows = _grid(item["data"])
    if len(rows) < 2:
        return None
    heads = [cell["end_row_offset_idx"] for cell in item["data"]["table_cells"] if cell.get("column_header")]
    table = table_of(rows, min(max(heads, default=1), len(rows) - 1), 0, 0)
    part = table_part(table, _text(item["self_ref"], item).place)
    return part and replace(part, descriptions=tuple(_descriptions(item)))


def _grid(data: Item) -> list[list[Entry]]:
    """A merged cell is the same entry in each of its places."""
    return [
        [Entry(str(cell["text"]), cell["start_row_offset_idx"], cell["start_col_offset_idx"]) for cell in row]
        for row in data.get("grid") or ()
        if row
    ]


def _text(located: Any, item: Item) -> Traced:
    traced: Traced = located.traced
    return traced.on_page(item["prov"][0]["page_no"] if item.get("prov") else None)
