"""In Markdown, only its position says which pictures a caption belongs to."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from figaudit.sources.documents.citations import split_caption
from figaudit.sources.documents.outline import FIGURE, Block, Break, Exhibit, Link, Name, Prose
from figaudit.sources.traced import Traced


class Aside(NamedTuple):
    """A paragraph that is set off as captions are, in italics or a `figcaption`."""

    text: Traced


def arrange(found: Iterable[Block | Aside]) -> list[Block]:
    """Groups pictures that stand together, and gives each caption to the exhibit before it, or else the one after."""
    pending = _grouped(found)
    blocks: list[Block] = []
    for index, block in enumerate(pending):
        if isinstance(block, Exhibit | Break):
            blocks.append(block)
            continue
        name, caption = split_caption(block.text) or (None, block.text)
        before, after = blocks[-1] if blocks else None, pending[index + 1] if index + 1 < len(pending) else None
        if not name and isinstance(block, Prose):
            blocks.append(block)
        elif isinstance(before, Exhibit) and _takes(before, name):
            blocks[-1] = replace(before, name=name or before.name, caption=caption)
        elif isinstance(after, Exhibit) and _takes(after, name):
            pending[index + 1] = replace(after, name=name or after.name, caption=caption)
        else:
            blocks.append(Break() if name else Prose(block.text))
    return blocks


def _takes(exhibit: Exhibit, name: Name | None) -> bool:
    """A table may be shown as a picture, but a figure's caption is never a table's."""
    fits = name is None or (exhibit.name in (None, name) and exhibit.kind in (FIGURE, name.kind))
    return exhibit.caption is None and fits


def _grouped(found: Iterable[Block | Aside]) -> list[Block | Aside]:
    blocks: list[Block | Aside] = []
    for block in found:
        block = _named_by_alt(block) if isinstance(block, Exhibit) else block
        last = blocks[-1] if blocks else None
        if isinstance(last, Exhibit) and isinstance(block, Exhibit) and _is_bare(last) and _is_bare(block):
            blocks[-1] = _merged(last, block)
        else:
            blocks.append(block)
    return blocks


def _named_by_alt(exhibit: Exhibit) -> Exhibit:
    part = exhibit.parts[0]
    if not part.own or not (caption := split_caption(part.own[0])):
        return exhibit
    return replace(exhibit, name=caption.name, parts=(replace(part, own=(caption.text, *part.own[1:])),))


def _is_bare(exhibit: Exhibit) -> bool:
    return exhibit.kind == FIGURE and not exhibit.name


def _merged(first: Exhibit, second: Exhibit) -> Exhibit:
    """Marker mentions a picture twice, once to show it and once to describe it."""
    last, new = first.parts[-1], second.parts[0]
    if isinstance(last.content, Link) and new.content == last.content._replace(optional=True):
        return replace(first, parts=(*first.parts[:-1], replace(last, descriptions=new.descriptions)))
    return replace(first, parts=first.parts + second.parts)
