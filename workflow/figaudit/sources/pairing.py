"""Give each figure that was read its texts. In a PDF these are known only once it has been read."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import NamedTuple

from figaudit.model import Description, Figure, Form, Place, Reading, Source
from figaudit.sources.documents.citations import split_caption
from figaudit.sources.documents.outline import Block, Exhibit, Part, Prose
from figaudit.sources.documents.ties import tie
from figaudit.sources.traced import Traced


@dataclass(frozen=True, slots=True)
class Paired:
    """A row of the report. With no `figure`, no chart was read."""

    id: str
    figure: Figure | None
    descriptions: tuple[Description, ...] = ()
    warnings: tuple[str, ...] = ()


class _Shown(NamedTuple):
    """Something that a page shows."""

    page: int
    label: str | None
    caption: str | None
    figure: Figure | None


def pair(source: Source, reading: Reading) -> list[Paired]:
    """One for an image or a table; for a document, one for each figure, with its caption and citing sentences."""
    shown = [_Shown(figure.page or 1, figure.label, figure.caption, figure) for figure in reading.figures]
    shown += [_Shown(*picture, None) for picture in reading.unread]
    if source.figure or (len(shown) <= 1 and not any(item.label or item.caption for item in shown)):
        return [Paired(source.id, shown[0].figure if shown else None, source.descriptions)]

    shown.sort(key=lambda item: item.page)
    blocks: list[Block] = [_exhibit(source.path, item) for item in shown]
    blocks += [Prose(Traced.at(Place(source.path, page=page), text)) for page, text in reading.passages]
    paired = [
        Paired(name, item.figure, (tied.excerpt.described(Form.EXCERPT),) if tied.excerpt else ())
        for name, item, tied in zip(_ids(source, shown), shown, tie(blocks, typeset=True), strict=True)
    ]
    return _with_descriptions(source, paired)


def _exhibit(path: str, item: _Shown) -> Exhibit:
    place = Place(path, page=item.page)
    named = split_caption(Traced.at(place, f"{item.label}: ")) if item.label else None
    caption = Traced.at(place, item.caption or "")
    labelled = split_caption(caption)
    letters = _panel_letters(item.figure) if item.figure and item.figure.panels else None
    return Exhibit(
        (Part(place),), named.name if named else None, labelled.text if labelled else caption, letters=letters
    )


def _panel_letters(figure: Figure) -> str:
    """Words about "Figure 2b" must not be held against 2a because 2b is of a kind that is not read."""
    titled = [letter for panel in figure.panels for letter in re.findall(r"^\(?([a-h])\)", (panel.title or "").lower())]
    return "".join(titled) or ascii_lowercase[: len(figure.panels)]


def _ids(source: Source, shown: list[_Shown]) -> list[str]:
    seen: Counter[str] = Counter()
    ids = []
    for item in shown:
        label = "-".join(re.findall(r"\w+", item.label or "figure")).lower()
        name = f"{source.id}#page-{item.page}-{label}"
        seen[name] += 1
        ids.append(name if seen[name] == 1 else f"{name}-{seen[name]}")
    return ids


def _with_descriptions(source: Source, paired: list[Paired]) -> list[Paired]:
    """A text paired with the whole file is about its only chart. Among several, it is not guessed which."""
    if not source.descriptions:
        return paired
    charts = [item for item in paired if item.figure] or paired
    if len(charts) == 1:
        whole = replace(charts[0], descriptions=source.descriptions + charts[0].descriptions)
        return [whole if item is charts[0] else item for item in paired]
    warning = f"{source.path} holds {len(charts)} figures, and the text paired with it could be about any of them."
    return [Paired(source.id, None, source.descriptions, (warning,)), *paired]
