"""Dividing a block into rows or columns.

No single cue is enough: equal neighbours have no edge, colour-only cells have no text, numbers touch, and ticks are
thinned. So each cue proposes divisions, and the one that explains the most of all cues is kept.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from figaudit.extraction.heatmap.surface import Surface
from figaudit.extraction.ink import Floats, crop, runs
from figaudit.model import Box

# In pixels. A narrower cell is all edge.
SMALLEST_CELL = 4
# More rows or columns than this are the pixels of a picture.
MOST_CELLS = 200
# In pixels: how far an edge may lie from the tick or the end of a block that it belongs to.
SLACK = 3
# In text heights: the gaps that lie within one cell's print, from side to side and from top to bottom.
BRIDGES = (0.55, 0.1)
# A cut below the first strength is ignored. One of the second may propose a division.
WEAK_CUT, STRONG_CUT = 0.1, 0.4
# Compression echoes an edge up to this many pixels away.
ECHO = 12
# Widths that differ by this share of the largest are not meant to be equal.
UNEVEN = 0.2

# What a division gains by explaining a cue, where a step of colour on a boundary gains 1.
LINE_ON_BOUNDARY = 0.45
PRINT_IN_MIDDLE = 0.3
LABEL_AT_MIDDLE = 0.5
# What it pays for each cell, for each cell of an odd size and each gap, and for each boundary that cuts through print.
CELL = 0.15
ODD_SIZE = 0.35
GAP = 0.15
THROUGH_PRINT = 0.6
# A boundary with no edge at all costs more, the more often neighbours differ elsewhere in the block.
UNSEEN_BOUNDARY = (0.1, 0.6)


@dataclass(frozen=True, eq=False)
class Cues:
    """The evidence along one axis of a block that lies from `start` to `end`.

    `cuts` are the places of edges, `texts` and `labels` the middles of print and of labels, and `variety` is how
    often neighbouring cells differ in colour.
    """

    start: int
    end: int
    cuts: Floats
    strengths: Floats
    texts: Floats
    labels: Floats
    print_profile: Floats
    variety: float


def divide(surface: Surface, block: Box, axis: int, labels: Sequence[float]) -> Floats:
    """The start and end of each column (axis 0) or row (axis 1). `labels` are the positions of ticks or labels."""
    cues = _cues(surface, block, axis, np.array(labels))
    # Many cues propose the same division.
    proposals = {spans.round(1).tobytes(): spans for spans in _proposals(cues)}
    return max(proposals.values(), key=lambda spans: _score(spans, cues))


def fitted_columns(surface: Surface, block: Box) -> Floats | None:
    """Unequal columns, as a spreadsheet fits them to their headings: one number from each step to the next."""
    cues = _cues(surface, block, 0, np.array([]))
    cuts = np.unique([cues.start, *cues.cuts[cues.strengths > LINE_ON_BOUNDARY], cues.end])
    spans = np.column_stack([cuts[:-1], cuts[1:]])[np.diff(cuts) > surface.unit]
    texts = ((spans[:, :1] < cues.texts) & (cues.texts < spans[:, 1:])).sum(axis=1)
    uneven = len(spans) > 2 and np.ptp(np.diff(spans)) > UNEVEN * np.diff(spans).max()
    return spans if uneven and (texts == 1).all() else None


def _cues(surface: Surface, block: Box, axis: int, labels: Floats) -> Cues:
    start, end = (block.left, block.right) if axis == 0 else (block.top, block.bottom)
    printed = crop(surface.printed, block).mean(axis=axis)
    usual = float(np.percentile(printed, 85))
    words = runs(printed > 0.15 * usual, bridge=BRIDGES[axis] * surface.unit) if usual else []
    texts = np.array([start + (first + last - 1) / 2 for first, last in words if last - first > 0.3 * surface.unit])

    cuts, stepped, lined = np.array(list(_edges(surface, block, axis))).reshape(-1, 3).T
    # In a clean picture, the shortest step is meant.
    steps = np.minimum(1, 2 * stepped**0.5 + 0.3 * (stepped > 0) * (surface.noise == 1))
    lines = LINE_ON_BOUNDARY * np.minimum(1, 1.5 * lined)
    # A line that leads to a tick or through the numbers is a grid line through the middles of the cells.
    central = np.abs(cuts[:, None] - np.concatenate([labels, texts])).min(axis=1, initial=np.inf) <= SLACK
    strengths = np.where(central, steps * stepped**0.5, np.maximum(steps, lines))
    kept = strengths > WEAK_CUT
    inner = stepped[kept & (start + SLACK < cuts) & (cuts < end - SLACK)]
    return Cues(
        start,
        end,
        cuts=cuts[kept],
        strengths=strengths[kept],
        texts=texts,
        labels=labels,
        print_profile=np.minimum(cv2.erode(printed[None], np.ones((1, 3)))[0] / max(usual, 0.02), 1.5),
        variety=float(np.median(inner)) if inner.size else 0,
    )


def _edges(surface: Surface, block: Box, axis: int) -> Iterator[tuple[float, float, float]]:
    """Where edges cross a block, and the share of its breadth along which each is a step, and an edge of any kind."""
    start, end = (block.left, block.right) if axis == 0 else (block.top, block.bottom)
    low, high = max(start - SLACK, 0), end + SLACK + 1
    window = Box(low, block.top, high, block.bottom) if axis == 0 else Box(block.left, low, block.right, high)
    edges, steps = crop(surface.edges[axis], window), crop(surface.steps[axis], window)
    # The square root keeps faint edges in play while compression ripples lose to the edge that caused them.
    profile = np.sqrt(edges.astype(np.float32)).mean(axis=axis)
    smooth = cv2.GaussianBlur(np.pad(profile, 4)[None], (0, 0), max(1.2, 0.14 * surface.unit))[0][3:-3]
    peaks = np.flatnonzero((smooth[1:-1] > smooth[:-2]) & (smooth[1:-1] >= smooth[2:]))
    if surface.noise > 1:
        peaks = peaks[smooth[1:-1][peaks] > 0.6 * cv2.dilate(smooth[None], np.ones((1, 2 * ECHO + 1)))[0][1:-1][peaks]]
    for peak in peaks.tolist():
        near = slice(max(peak - 2, 0), peak + 3)
        if profile[near].any():
            stepped, lined = ((mask if axis == 0 else mask.T)[:, near].any(axis=1).mean() for mask in (steps, edges))
            yield low + float(np.average(np.arange(len(profile))[near], weights=profile[near])), stepped, lined


def _proposals(cues: Cues) -> Iterator[Floats]:
    """One cell; equal cells at every pitch that a cue suggests, hung from edges or middles; cells from cut to cut."""
    yield np.array([[cues.start, cues.end]], float)
    strong = cues.cuts[cues.strengths >= STRONG_CUT]
    spacings = np.concatenate([np.diff(points) for points in (strong, cues.texts, cues.labels)])
    pitches = np.concatenate([spacings / parts for parts in (0.5, 1, 2, 3)])
    pitches = pitches[pitches >= SMALLEST_CELL]
    firsts, lasts = {cues.start, *strong[:3].tolist()}, {cues.end, *strong[-3:].tolist()}
    anchors = [(first, last, 0.0) for first, last in itertools.product(sorted(firsts), sorted(lasts))]
    anchors += [(points[0], points[-1], 0.5) for points in (cues.texts, cues.labels) if len(points)]
    for first, last, phase in anchors:
        if last - first < SMALLEST_CELL:
            continue
        counts = np.concatenate([np.floor((last - first) / pitches + nudge) for nudge in (0.2, 0.8)])
        for count in np.unique(counts[(counts >= 1) & (counts <= MOST_CELLS)]).tolist():
            pitch = (last - first) / count
            if len(spans := _even(cues, first + phase * pitch, pitch)):
                yield spans
    for cuts in (strong, cues.cuts[cues.strengths > LINE_ON_BOUNDARY]):
        if len(cuts) >= 2:
            yield _as_cut(cuts, cues)


def _even(cues: Cues, boundary: float, pitch: float) -> Floats:
    """Equal cells, with a boundary at the given place, as far as most of a cell lies in the block."""
    first = np.ceil((cues.start - boundary) / pitch - 0.3)
    last = np.floor((cues.end - boundary) / pitch + 0.3)
    boundaries = boundary + pitch * np.arange(first, last + 1)
    return np.column_stack([boundaries[:-1], boundaries[1:]])


def _as_cut(cuts: Floats, cues: Cues) -> Floats:
    """Cells from cut to cut. What is far narrower than the usual cell is a gap; a multiple of it is several cells."""
    if cuts[0] - cues.start > SMALLEST_CELL:
        cuts = np.insert(cuts, 0, cues.start)
    if cues.end - cuts[-1] > SMALLEST_CELL:
        cuts = np.append(cuts, cues.end)
    widths = np.sort(np.diff(cuts))
    usual = widths[np.searchsorted(np.cumsum(widths), 0.4 * widths.sum())]
    spans: list[tuple[float, float]] = []
    for start, end in itertools.pairwise(cuts):
        cells = (end - start) / usual
        count = round(cells) if abs(cells - round(cells)) < 0.2 else int(cells > 0.6)
        spans += itertools.pairwise(np.linspace(start, end, count + 1))
    return np.array(spans)


def _score(spans: Floats, cues: Cues) -> float:
    widths = spans[:, 1] - spans[:, 0]
    pitch = float(np.sort(widths)[len(widths) // 2])
    tolerance = 1.2 + 0.035 * min(pitch, 80)
    inner = spans[1:, 0]
    on_cuts = cues.strengths @ _closeness(cues.cuts, spans.ravel(), tolerance)
    in_middles = sum(
        gain * _closeness(points, spans.mean(axis=1), 1 + 0.07 * min(pitch, 80)).sum()
        for gain, points in ((PRINT_IN_MIDDLE, cues.texts), (LABEL_AT_MIDDLE, cues.labels))
    )
    unseen = (1 - _closeness(inner, cues.cuts, 1.5 * tolerance)).sum()
    through = cues.print_profile[np.clip(inner.astype(int) - cues.start, 0, len(cues.print_profile) - 1)].sum()
    odd = (np.abs(widths - pitch) > 1.5 + 0.05 * pitch) @ np.maximum(widths / pitch, 1)
    gaps = (inner - spans[:-1, 1] > 0.5).sum()
    costs = CELL * len(spans) + ODD_SIZE * odd + GAP * gaps + THROUGH_PRINT * through
    return float(on_cuts + in_middles - costs - unseen * (UNSEEN_BOUNDARY[0] + UNSEEN_BOUNDARY[1] * cues.variety))


def _closeness(points: Floats, targets: Floats, tolerance: float) -> Floats:
    """For each point, 1 on a target, falling to 0 well beyond the tolerance."""
    misses = np.abs(points[:, None] - targets).min(axis=1, initial=np.inf)
    return np.asarray(np.exp(-((misses / tolerance) ** 2)))
