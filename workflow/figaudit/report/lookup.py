"""Find the figure or the label that a template names, or say what it may have meant."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from figaudit.prose import listed

NEAREST = 3


def find_figure(name: str, ids: Sequence[str]) -> str:
    """By its id, or by its file name or stem with as many of its folders as it takes."""
    if name in ids:
        return name
    stems = {figure: figure.removesuffix(PurePosixPath(figure).suffix) for figure in ids}
    found = [figure for figure, stem in stems.items() if any(f"/{it}".endswith(f"/{name}") for it in (figure, stem))]
    if len(found) > 1:
        raise ValueError(f'"{name}" could be {in_quotes(found)}. Use the whole id.')
    if not found:
        raise ValueError(f'no figure or table "{name}" was read.{_nearest(name, ids)}')
    return found[0]


def find_label(label: object, labels: Sequence[str], missing: str, offered: Sequence[str] = ()) -> int:
    found = matches(label, labels)
    if len(found) > 1:
        raise ValueError(f'{missing} that alone is called "{label}": {len(found)} are.')
    if not found:
        raise ValueError(f'{missing} "{label}".{_nearest(str(label), offered or labels)}')
    return found[0]


def matches(label: object, labels: Sequence[str]) -> list[int]:
    """Exactly, or else whatever the case and spacing."""

    def loose(text: str) -> str:
        return "".join(text.casefold().split())

    exact = [index for index, other in enumerate(labels) if other == str(label)]
    return exact or [index for index, other in enumerate(labels) if other and loose(other) == loose(str(label))]


def _nearest(name: str, names: Sequence[str]) -> str:
    from rapidfuzz import process

    nearest = process.extract(name, list(dict.fromkeys(filter(None, names))), processor=str.casefold, limit=NEAREST)
    return f" Nearest: {in_quotes([match[0] for match in nearest])}." if nearest else ""


def in_quotes(names: Sequence[str]) -> str:
    return listed([f'"{name}"' for name in names])
