"""Reading the labels beside a panel: on any side, at any angle, on two lines, touching or thinned."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from figaudit.extraction.canvas import CONVINCING, Canvas
from figaudit.extraction.ink import Ink, text_lines, trim, upright
from figaudit.extraction.labels.pieces import Piece, label_depths, slant, slanted_pieces, square_pieces
from figaudit.extraction.labels.spelling import spell
from figaudit.extraction.labels.strip import Side, Strip, strip_beside
from figaudit.extraction.labels.titles import paragraphs_beside, read_title
from figaudit.extraction.ocr import Text
from figaudit.model import Box, Labels

__all__ = ["Margin", "Side", "paragraphs_beside", "read_margin", "read_title"]

# Labels begin within this many text heights of their panel, or within one and a half cells.
FARTHEST_LABELS = 4
# This many labels are tried at each angle; twice as many if they are short.
SAMPLES = 3


@dataclass(frozen=True, slots=True)
class Margin:
    """What is written on one side of a panel.

    `quality`, from 0 to 1, says how well the labels read and line up with the positions. They end `depth` pixels
    from the panel; titles lie beyond.
    """

    labels: Labels = ()
    positions: tuple[float, ...] = ()
    confidences: tuple[float, ...] = ()
    quality: float = 0
    depth: int = 0

    @property
    def ticks(self) -> list[tuple[float, str]]:
        """The labels by pixel, as `fit_axis` takes them."""
        return [(pixel, label) for pixel, label in zip(self.positions, self.labels, strict=True) if label]


def read_margin(
    canvas: Canvas, box: Box, side: Side, positions: Sequence[float] | None = None, obstacles: Sequence[Box] = ()
) -> Margin:
    """The labels outside `box`: one or None for each of the ascending `positions`, or else all that are there."""
    strip = strip_beside(canvas, box, side, obstacles)
    bands = strip.bands(strip.span)
    pitch = float(np.median(np.diff(positions))) if positions is not None and len(positions) > 1 else 0
    if not bands or bands[0][0] - strip.rim > max(FARTHEST_LABELS * strip.unit, 1.5 * pitch + 2 * strip.unit):
        return Margin()

    depths = label_depths(strip, bands)
    columns = None if positions is None else [position - strip.origin for position in positions]
    if slope := slant(strip, depths):
        pieces = slanted_pieces(strip, depths, slope, columns)
    else:
        pieces = square_pieces(strip, depths, columns)
    groups = [[piece] for piece in pieces] if columns is None else _by_column(pieces, columns, strip.unit)
    inks = [[_unit_ink(side.from_strip(piece.ink)) for piece in group] for group in groups]
    angle = _slanted_angle(side, slope) if slope else _square_angle(canvas, [ink for group in inks for ink in group])
    # The lines of a slanted label were found from left to right, which is bottom to top if the text descends.
    step = -1 if angle < 0 and not side.vertical else 1
    blocks = [[line for ink in group[::step] for line in text_lines(upright(ink, angle))] for group in inks]
    texts = spell(canvas.read_blocks(blocks))

    found = tuple(_snapped(piece.column + strip.origin, strip) for piece in pieces)
    return Margin(
        labels=tuple(text.text or None for text in texts),
        positions=found if positions is None else tuple(positions),
        confidences=tuple(text.confidence for text in texts),
        quality=_quality(groups, texts, columns, pitch or box.width + box.height, strip),
        depth=depths[1],
    )


def _by_column(pieces: Sequence[Piece], columns: Sequence[float], unit: float) -> list[list[Piece]]:
    reach = max(0.6 * float(np.median(np.diff(columns))), unit) if len(columns) > 1 else math.inf
    groups: list[list[Piece]] = [[] for _ in columns]
    for piece in pieces:
        misses = np.abs(np.array(columns) - piece.column)
        if misses.min() <= reach:
            groups[int(misses.argmin())].append(piece)
    # The lines of one label lie close together. What lies farther off is another's text, such as a colour bar's.
    for group, column in zip(groups, columns, strict=True):
        nearest = min((piece.column for piece in group), key=lambda found: abs(found - column), default=0)
        group[:] = [piece for piece in group if abs(piece.column - nearest) <= 4 * unit]
    return groups


def _unit_ink(levels: Ink) -> Ink:
    return trim(np.asarray(levels / max(float(levels.max(initial=0)), 1), np.float32))


def _snapped(position: float, strip: Strip) -> float:
    """A tick mark is placed more exactly than the label beside it."""
    nearest = min(strip.ticks, key=lambda tick: abs(tick - position), default=math.inf)
    return nearest if abs(nearest - position) <= 0.45 * strip.unit else position


def _slanted_angle(side: Side, slope: float) -> float:
    x, y = (side.value[0], slope) if side.vertical else (slope, side.value[1])
    return math.degrees(math.atan(-y / x))


def _square_angle(canvas: Canvas, inks: Sequence[Ink]) -> float:
    """Level, upwards or downwards: whichever way a few of the labels read best."""
    inks = sorted((ink for ink in inks if ink.size), key=np.size)
    if not inks:
        return 0
    height, width = np.median([ink.shape for ink in inks], axis=0)
    if width > 2.2 * height:
        return 0
    short = max(height, width) < 2.5 * canvas.text_height
    samples = inks[:: -math.ceil(len(inks) / (2 * SAMPLES))] if short else inks[max(0, len(inks) // 2 - 1) :][:SAMPLES]
    tall = height > 1.5 * max(width, canvas.text_height)
    priors = {90: 1.0, -90: 0.95, 0: 0.9} if tall else {0: 1.0, 90: 0.9, -90: 0.85}
    if short:  # two or three characters show no slant of their own
        priors |= {45: 0.9, -45: 0.85}
    scores: dict[float, float] = {}
    for angle, prior in priors.items():
        if max(scores.values(), default=0) >= prior or scores.get(0, 0) >= CONVINCING:
            continue
        turned = [upright(ink, angle) for ink in samples]
        texts = canvas.read_blocks([text_lines(ink) for ink in turned])
        scores[angle] = prior * min(map(_wholeness, turned)) * statistics.mean(map(_legibility, texts))
    return max(scores, key=scores.__getitem__)


def _wholeness(ink: Ink) -> float:
    """Turned the wrong way, a word falls apart into one line a letter."""
    lines = text_lines(ink)
    return math.prod(0.9 if line.shape[1] > 2 * line.shape[0] else 0.7 for line in lines[1:])


def _legibility(text: Text) -> float:
    """Confidence for each character, so that long labels do not count as less legible than short ones."""
    if not any(character.isalnum() for character in text.text):
        return 0
    # A character on its side or upside down often passes for some letter, of whatever script.
    lone = len(text.text) == 1 and not text.text.isdigit()
    odds = (0.8 if lone else 1) * (1 if text.text.isascii() else 0.4 if lone else 0.85)
    return odds * float(text.confidence ** (1 / math.sqrt(len(text.text))))


def _quality(
    groups: Sequence[Sequence[Piece]],
    texts: Sequence[Text],
    columns: Sequence[float] | None,
    pitch: float,
    strip: Strip,
) -> float:
    """The mean legibility over all columns, marked down for labels that do not line up with theirs."""
    side = strip.side
    labelled = [index for index, text in enumerate(texts) if text.text]
    if not labelled:
        return 0
    if columns is None:
        return statistics.mean(map(_legibility, texts))
    steps = set(np.diff(labelled).tolist())
    thinned = len(steps) == 1 and min(steps) > 1 and len(labelled) + 1 >= len(columns) / min(steps)
    # A few words at groups of columns, without ticks, are the groups' titles.
    numbers = all(texts[index].text.strip("-.%").replace(".", "").isdigit() for index in labelled)
    thinned &= numbers or len(strip.ticks) == len(labelled) or (side is not Side.TOP and len(labelled) >= 5)
    total = 0.0
    for index in labelled:
        miss = abs(statistics.mean(piece.column for piece in groups[index]) - columns[index])
        # Text that runs on from column to column above a panel is its title.
        runs_on = side is Side.TOP and not groups[index][-1].apart and groups[index][-1].ink.shape[0] < pitch
        total += _legibility(texts[index]) * (1 if miss < 0.25 * pitch or thinned else 0.4) * (0.3 if runs_on else 1)
    return 0.85 * total / len(labelled) if thinned else total / len(columns)
