"""Finding bars: blocks of one width that stand on a common base line, whatever they are filled with."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from figaudit.extraction.boxes import grown
from figaudit.extraction.ink import FAINTEST_INK, Floats, Mask, Pixels, T, crop, distance, runs, usual_colour
from figaudit.extraction.plots.areas import Area
from figaudit.extraction.plots.looks import SAME_FILL, Look
from figaudit.extraction.plots.shapes import DOWN, Counts, bridged, components, solid, touching_border
from figaudit.model import Box

# Blocks of one width make up at least this share of what stands on a base line.
UNIFORM = 0.7
# An outline is at least this many levels off the background; most grid lines are less.
OUTLINE = 70
# Neighbouring pixels that differ by this many levels, all along a line, are the edge between two fills.
EDGE = 7
# At least this many rows next to the base line belong to the axis.
FOOT = 2


@dataclass(frozen=True, slots=True)
class Block:
    """A bar, or one segment of a stacked bar, in a view. It grows from the row `start` to the row `end`."""

    left: int
    right: int
    start: float
    end: float
    look: Look

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    @property
    def length(self) -> float:
        """Negative for a bar that hangs down."""
        return self.start - self.end

    @property
    def box(self) -> Box:
        top, bottom = sorted((round(self.start), round(self.end)))
        return Box(self.left, top, self.right, max(bottom, top + 1))


@dataclass(frozen=True, eq=False)
class _Half:
    """The part of an area on one side of the base line, with row 0 next to that line."""

    area: Area
    base: float
    direction: int

    def of(self, array: NDArray[T]) -> NDArray[T]:
        row = int(np.clip(round(self.base) - self.area.box.top, 0, len(array)))
        return np.ascontiguousarray(array[:row][::-1] if self.direction < 0 else array[row:])

    def row(self, height: float) -> float:
        return min(round(self.base), self.area.box.bottom) + self.direction * height


def find_bars(area: Area) -> list[Block]:
    """The bars of an area from left to right, each as one block."""
    found = [_bars_on(area, base) for base in _bases(area)]
    return max(
        found, key=lambda bars: sum(bar.box.width * bar.box.height for bar in bars) * (len(bars) > 1), default=[]
    )


def segments(area: Area, bar: Block) -> list[Block]:
    """A bar cut wherever its fill changes, from the base outwards."""
    half = _Half(area, bar.start, -1 if bar.length > 0 else 1)
    window = (slice(0, round(abs(bar.length))), slice(bar.left - area.box.left, bar.right - area.box.left))
    pixels, lettered = half.of(area.pixels)[window], half.of(_lettered(area))[window]
    if min(pixels.shape[:2]) < 4:
        return [bar]
    steps = pixels[2:].astype(np.int16) - pixels[:-2]
    low, high = np.quantile(steps[:, 1:-1], (0.3, 0.7), axis=1)
    edges = np.r_[False, np.maximum(low, -high).max(axis=1) > EDGE, False]
    pieces: list[tuple[int, int, Look]] = []
    for start, end in (run for run in runs(~edges) if run[1] - run[0] >= 2):
        look = _look(pixels, lettered, start, end, half)
        if pieces and look.unlike(pieces[-1][2]) < SAME_FILL:
            start = pieces.pop()[0]
            look = _look(pixels, lettered, start, end, half)
        pieces.append((start, end, look))
    cuts = [half.row((a[1] + b[0]) / 2) for a, b in itertools.pairwise(pieces)]
    limits = itertools.pairwise([bar.start, *cuts, bar.end])
    return [Block(bar.left, bar.right, *ends, piece[2]) for ends, piece in zip(limits, pieces, strict=False)] or [bar]


def sliver(area: Area, like: Block) -> Block | None:
    """A bar too short or too crossed to have been found, in the place and colour of `like`."""
    left, right, base = like.left, like.right, round(like.start)
    rows = area.view.pixels[:, max(left + 1, 0) : max(right - 1, 0)]
    if not rows.size:
        return None
    fill = like.look.colour - area.background
    offsets = np.median(rows, axis=1) - area.background
    cover = offsets @ fill / max(float(fill @ fill), 1)
    cover = np.clip(cover, 0, 1) * (
        np.linalg.norm(offsets - cover[:, None] * fill, axis=1) < 0.35 * np.linalg.norm(offsets, axis=1)
    )
    for start, end in runs(cover > 0.15, bridge=1):
        if start - FOOT <= base <= end + FOOT:
            length = float(cover[start:base].sum() - cover[max(start, base + 1) : end].sum())
            return replace(like, end=like.start - min(length, base - start))
    return None


def _lettered(area: Area) -> Mask:
    return area.mask_of([grown(label.box, 2) for label in area.labels if label.number is not None])


def _in_the_open(area: Area) -> Mask:
    """The text that is printed on the background. It would add to the length of a bar that it touches."""
    boxes = [label.box for label in area.labels if label.confidence > 0.6 and 0.5 < label.size / area.view.em < 2]
    papers = [usual_colour(crop(area.view.pixels, grown(box, 1))) for box in boxes]
    return area.mask_of(
        [b for b, paper in zip(boxes, papers, strict=True) if np.abs(paper - area.background).max() < FAINTEST_INK]
    )


def _look(pixels: Pixels, lettered: Mask, start: int, end: int, half: _Half) -> Look:
    return Look.of(pixels[start:end][:: half.direction], lettered[start:end][:: half.direction])


def _thinnest(area: Area) -> int:
    """Thicker than lines and the strokes of letters, and thinner than any bar."""
    return max(3, round(area.view.em / 3)) | 1


def _bases(area: Area) -> list[float]:
    """Zero if the axis shows it; otherwise the rows on which most solid ink stands."""
    zeros = []
    if area.axis and not area.axis.scale.logarithmic and not area.axis.trouble:
        zero = area.axis.scale.pixel(0)
        zeros = [zero] if area.box.top - FOOT <= zero <= area.box.bottom + FOOT else []
        # An area without a frame is generous, and may reach a zero that the plot does not.
        if zeros and (area.closed or zero <= area.axis.span[1] + FOOT):
            return zeros
    blocks = solid(distance(area.pixels, area.background) > FAINTEST_INK, _thinnest(area))
    feet = (blocks & ~np.roll(np.pad(blocks, ((0, 1), (0, 0))), -1, axis=0)[:-1]).sum(axis=1)
    if area.axis and not area.axis.trouble:
        # Bars that do not start at zero start at the foot of the plot, or at 1 on a logarithmic axis.
        lowest = area.box.bottom - area.view.em if area.closed else area.axis.span[1] - area.view.em / 2
        rows = np.arange(len(feet)) + area.box.top
        feet[(rows < lowest) & ~(area.axis.scale.logarithmic & (np.abs(rows - area.axis.scale.pixel(1)) < 3))] = 0
    # Of equally long edges, the lowest.
    best = [row for row in np.argsort(feet, kind="stable")[::-1][:3].tolist() if feet[row] >= max(1, 0.5 * feet.max())]
    bases = [area.box.top + row + 1.0 for row in sorted(best, reverse=True)]
    if zeros and any(abs(base - zeros[0]) <= FOOT + 1 for base in bases):
        return zeros
    return zeros + bases + [area.box.bottom - 3.0] * area.closed


def _bars_on(area: Area, base: float) -> list[Block]:
    scale = area.axis.scale if area.axis else None
    hangs = scale is None or (
        abs(scale.pixel(1 if scale.logarithmic else 0) - base) < 3 and area.box.bottom - base > area.view.em
    )
    pieces = [piece for direction in (-1, 1)[: 1 + hangs] for piece in _pieces(_Half(area, base, direction))]
    if not pieces:
        return []
    widths = np.array([piece.right - piece.left for piece in pieces])
    alike = np.abs(widths[:, None] - widths) <= np.maximum(2, 0.06 * widths)
    weights = np.sqrt([abs(piece.length) for piece in pieces]) * np.sqrt(widths)
    width = float(np.median(widths[alike[(alike @ weights).argmax()]]))
    bars = [bar for piece in pieces for bar in _of_width(piece, width)]
    inked = sum((piece.right - piece.left) * abs(piece.length) for piece in pieces)
    explained = sum((bar.right - bar.left) * abs(bar.length) for bar in bars)
    return sorted(bars, key=lambda bar: bar.left) if explained >= UNIFORM * inked else []


def _of_width(piece: Block, width: float) -> list[Block]:
    """Touching bars of one fill and length come as one piece, and what is too narrow is no bar."""
    share = (piece.right - piece.left) / width
    count = round(share)
    if not count or abs(share - count) > 0.3 + 0.06 * count:
        return []
    edges = np.linspace(piece.left, piece.right, count + 1).round().astype(int).tolist()
    return [replace(piece, left=left, right=right) for left, right in itertools.pairwise(edges)]


def _heights(half: _Half, pixels: Pixels) -> Counts:
    """For each column, how far solid ink reaches from the base line."""
    area, thinnest = half.area, _thinnest(half.area)
    away = distance(pixels, area.background)
    away[half.of(_in_the_open(area)) & ~solid(away > FAINTEST_INK, thinnest + 2)] = 0
    foot = max(FOOT, thinnest // 2)
    away[:foot] = away[foot]
    if area.closed:
        away[-FOOT - 1 :] = 0
    outlines = np.pad(away > OUTLINE, ((1, 1), (1, 1)))
    outlines[0] = True
    ink = (away > FAINTEST_INK) | ~touching_border(~outlines)[1:-1, 1:-1]
    # A value printed in the page's colour must not cut its bar in two.
    ink |= half.of(_lettered(area)) & bridged(solid(ink, thinnest), 4 * area.view.em, DOWN)
    footed = np.pad(ink, ((thinnest, 0), (0, 0)), mode="edge")
    body = bridged(solid(footed | _pinholes(footed, area.view.em), thinnest), thinnest - 1, DOWN)[thinnest:]
    return np.asarray(np.pad(body, ((0, 1), (0, 0))).argmin(axis=0))


def _pinholes(ink: Mask, em: float) -> Mask:
    parts, stats = components(~ink, connectivity=4)
    return np.asarray((stats[:, cv2.CC_STAT_AREA] < 0.3 * em**2)[parts])


def _pieces(half: _Half) -> list[Block]:
    """The silhouette on the base line, cut at every lasting vertical edge and joined again where nothing changes."""
    area = half.area
    pixels = half.of(area.pixels)
    if len(pixels) < area.view.em:
        return []
    heights, lettered = _heights(half, pixels), half.of(_lettered(area))
    spans: list[tuple[int, int, int]] = []

    def look(left: int, right: int, height: int) -> Look:
        return _look(pixels[:, left:right], lettered[:, left:right], 0, height, half)

    for left, right in runs((heights > 0) & ~_edges(pixels, heights, area.view.em)):
        height = int(np.quantile(heights[left:right], 0.4))
        if right - left < 3:
            continue
        if spans and left - spans[-1][1] <= 2 * _thinnest(area) and heights[spans[-1][1] : left].all():
            level = abs(height - spans[-1][2]) <= 1
            if level and look(left, right, height).unlike(look(*spans[-1])) < SAME_FILL:
                left = spans.pop()[0]
        spans.append((left, right, height))
    flat = [span for span in spans if np.mean(np.abs(heights[span[0] : span[1]] - span[2]) <= 0.5 * area.view.em) > 0.5]
    owners = _nearest(spans, heights > 0, _thinnest(area) + 1)
    return [
        Block(
            area.box.left + owners[left][0],
            area.box.left + owners[left][1],
            half.base,
            half.row(_exact_height(pixels[:, left:right], height, area.background)),
            look(left, right, height),
        )
        for left, right, height in flat
    ]


def _nearest(spans: Sequence[tuple[int, int, int]], inked: Mask, reach: int) -> dict[int, tuple[int, int]]:
    """Each span, by its first column, widened over its share of the outlines and blurred edges beside it."""
    middles = [0, *((a[1] + b[0]) // 2 for a, b in itertools.pairwise(spans)), len(inked)]
    widened = {}
    for (left, right, _), (least, most) in zip(spans, itertools.pairwise(middles), strict=False):
        before, after = inked[max(least, left - reach) : left][::-1], inked[right : min(most, right + reach)]
        widened[left] = left - int(np.append(before, False).argmin()), right + int(np.append(after, False).argmin())
    return widened


def _edges(pixels: Pixels, heights: Counts, em: float) -> Mask:
    """The columns at which the fill changes for most of a bar's length, or the length itself does."""
    edges, contrasts = np.zeros(len(heights), bool), np.zeros(len(heights), np.float32)
    for column in np.flatnonzero(heights[1:-1]) + 1:
        left, right = heights[column - 1], heights[column + 1]
        shared = min(left, right)
        if not shared:
            edges[column], contrasts[column] = True, OUTLINE
            continue
        rows = pixels[min(FOOT, shared - 1) : shared]
        steps = np.sort(rows[:, column + 1].astype(np.int16) - rows[:, column - 1], axis=0)
        low, high = steps[int(0.35 * len(steps))], steps[int(0.65 * len(steps))]
        contrasts[column] = max(low.max(), -high.min())
    # Compression leaves faint echoes beside a strong edge.
    edges |= contrasts > np.maximum(EDGE, 0.3 * cv2.dilate(contrasts[None], np.ones((1, 17), np.uint8))[0])
    level = cv2.medianBlur(heights.astype(np.float32)[None], 5)[0]
    for left, right in runs((heights > 0) & ~edges):
        steps = np.flatnonzero(np.abs(np.diff(level[left:right])) > 1.5) + left + 1
        widths = np.diff([left, *steps, right])
        if len(steps) and widths.min() >= max(0.5 * em, 0.4 * np.median(widths)) and _are_multiples(widths):
            edges[steps] = edges[steps - 1] = True
    return edges


def _are_multiples(widths: Counts) -> bool:
    shares = np.array(widths) / (min(widths) + 1)
    return bool(np.abs(shares - shares.round()).max() < 0.2)


def _exact_height(pixels: Pixels, height: int, background: Floats) -> float:
    """Where a bar ends, to a fraction of a pixel: the middle of its outline, or else where its fill fades."""
    first = max(height - 6, 0)
    profile = np.abs(np.median(pixels[first : height + 2], axis=1) - background).max(axis=1)
    fill = profile[0] if height > 6 else profile.max()
    outline = np.clip(profile - fill, 0, None)
    if outline.max() > 30:
        return first + float(np.average(np.arange(len(profile)) + 0.5, weights=outline))
    return first + float(np.clip(profile / max(fill, 1), 0, 1).sum()) if fill > FAINTEST_INK else height
