"""Finding and reading the titles that lie beyond a panel's labels."""

from collections.abc import Sequence

import numpy as np

from figaudit.extraction.canvas import Canvas
from figaudit.extraction.ink import runs, text_lines
from figaudit.extraction.labels.strip import Side, Span, Strip, strip_beside
from figaudit.model import Box

# In text heights. A title's font may be twice the size of the labels'.
LINE_GAP = 0.9
PHRASE_GAP = 1.6
LINE_HEIGHTS = (0.5, 3.2)
# More lines than this are running text.
MOST_LINES = 3
# Below this confidence, a paragraph is a picture or a dendrogram.
LEGIBLE = 0.25


def paragraphs_beside(
    canvas: Canvas, box: Box, side: Side, obstacles: Sequence[Box] = (), depth: int = 0, reach: float = 4
) -> list[Box]:
    """The short paragraphs along one side beyond `depth` pixels, each within `reach` text heights of the last."""
    unit = canvas.text_height
    strip = strip_beside(canvas, box, side, obstacles, depth / unit + reach + 8)
    # A title may be set flush with the figure's left edge, or be centred between two panels.
    along = strip.span[0] - round((10 if side is Side.TOP else 2) * unit), strip.span[1] + round(2 * unit)
    groups: list[list[tuple[Span, Span]]] = []
    for band in strip.bands(strip.span) or strip.bands(along):
        if band[0] < depth or not LINE_HEIGHTS[0] * unit <= band[1] - band[0] <= LINE_HEIGHTS[1] * unit:
            continue
        last = groups[-1][-1][0] if groups else (depth, depth)
        nearer_the_next = strip.bounded and bool(groups) and len(strip.ink) - band[1] + unit < band[0] - last[1]
        if band[0] - last[1] > reach * unit or nearer_the_next:
            break
        phrase = _phrase(strip, band)
        if (
            groups
            and band[0] - last[1] < LINE_GAP * unit
            and side is Side.TOP
            and _in_one_block(groups[-1], phrase, unit)
        ):
            groups[-1].append((band, phrase))
        else:
            groups.append([(band, phrase)])
    paragraphs = []
    for lines in groups:
        if len(lines) > MOST_LINES:
            break
        along = min(phrase[0] for _, phrase in lines) - 2, max(phrase[1] for _, phrase in lines) + 2
        paragraphs.append(strip.box(along, (lines[0][0][0] - 1, lines[-1][0][1] + 1)))
    return paragraphs


def read_title(canvas: Canvas, box: Box, side: Side) -> str | None:
    """The text of a paragraph. Beside a panel it runs upwards, or on the right sometimes downwards."""
    best, confidence = None, LEGIBLE
    for angle in {Side.LEFT: (90,), Side.RIGHT: (90, -90)}.get(side, (0,)):
        (text,) = canvas.read_blocks([text_lines(canvas.ink(box, angle))])
        title = text.text
        # Confidence falls with every character, so a long title is judged by that of ten.
        sureness = text.confidence ** min(1, 10 / max(len(title), 1))
        if sureness > confidence and any(character.isalpha() for character in title):
            best, confidence = title, sureness
    return best


def _phrase(strip: Strip, band: Span) -> Span:
    """The phrase in a band that overlaps the panel most."""
    phrases = runs(np.any(strip.text[band[0] : band[1]], axis=0), bridge=PHRASE_GAP * strip.unit)
    return max(phrases, key=lambda phrase: min(phrase[1], strip.span[1]) - max(phrase[0], strip.span[0]))


def _in_one_block(lines: Sequence[tuple[Span, Span]], phrase: Span, unit: float) -> bool:
    """Lines of one paragraph share their middle or their start."""
    start, end = lines[-1][1]
    return abs(start - phrase[0]) < unit or abs(start + end - sum(phrase)) < 2 * unit
