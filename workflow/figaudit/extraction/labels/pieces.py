"""Cutting the text in a margin into one piece a label."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from figaudit.extraction.ink import Floats, Ink, Mask, crop, extent, runs
from figaudit.extraction.labels.strip import Span, Strip

# All lengths are in text heights.
WORD_GAP, LINE_GAP = 0.9, 1.2
# The blur that runs a slanted label's letters together, along and across its baseline.
ALONG, ACROSS = 1.1, 0.22


class Piece(NamedTuple):
    """One label's ink as it lies in the strip, the column it points at, and whether it stands clear of the next."""

    ink: Ink
    column: float
    apart: bool = True


def label_depths(strip: Strip, bands: Sequence[Span]) -> Span:
    """The first band and those that continue it: further words or lines, but not a title."""
    start, end = bands[0]
    for band in bands[1:]:
        if not _continues(strip, (start, end), band):
            break
        end = band[1]
    return start, end


def _continues(strip: Strip, labels: Span, band: Span) -> bool:
    unit, facing = strip.unit, slice(max(strip.span[0], 0), strip.span[1])
    labelled, inked = (np.any(strip.text[start:end, facing], axis=0) for start, end in (labels, band))
    phrases = runs(inked, bridge=1.2 * unit)
    gap, thickness = (band[0] - labels[1]) / unit, (band[1] - band[0]) / unit
    if gap > (LINE_GAP if len(phrases) > 2 and not strip.side.vertical else WORD_GAP):
        return False
    if not 0.5 < thickness < 2.4:
        return True  # no line of text along the edge
    in_line = (inked & labelled).sum() > 0.9 * inked.sum()
    if len(phrases) > 1:
        # Under several panels, their titles are far fewer than their labels.
        few = len(phrases) <= len(runs(labelled, bridge=0.6 * unit)) / 3
        return strip.side.vertical or not few or (gap < 0.5 and in_line)
    first, last = phrases[0]
    if gap < 0.3 and last - first < 1.7 * unit:
        return True  # the first letters of the longest label
    if in_line and last - first > 0.8 * len(inked):
        return gap <= 0.7  # a further line of labels so wide that they run together
    centred = abs(first + last - len(inked)) < 1.5 * unit
    astride = not in_line and (gap > 0.4 or len(runs(labelled[first:last], bridge=0.3 * unit)) > 1)
    return not (gap > 0.7 or centred or astride)


def slant(strip: Strip, depths: Span) -> float:
    """Columns gained a row along the labels' baselines; 0 unless they are slanted.

    Seen along their baselines, labels pile up into narrow heaps. From any other direction they smear.
    """
    left, right = max(strip.span[0], 0), strip.span[1]
    rows, columns = np.nonzero(strip.text[depths[0] : depths[1], left:right])
    if depths[1] - depths[0] < 1.5 * strip.unit or not rows.size:
        return 0
    stride = 1 + len(rows) // 6000
    rows, columns = rows[::stride], columns[::stride]

    def heaping(degrees: float) -> float:
        feet = (columns - rows * math.tan(math.radians(degrees))) / (0.25 * strip.unit)
        whole = np.floor(feet - feet.min())
        counts = np.convolve(np.bincount(whole.astype(int)), [1, 2, 1])
        return float(counts @ counts)

    scores = {degrees: heaping(degrees) for degrees in range(-80, 81, 5)}
    best = max(scores, key=scores.__getitem__)
    if abs(best) < 10 or scores[best] < 1.12 * max(scores[0], scores[-best]):
        return 0
    return math.tan(math.radians(max(range(best - 4, best + 5), key=heaping)))


def square_pieces(strip: Strip, depths: Span, columns: Sequence[float] | None) -> list[Piece]:
    """Labels that run along the edge or straight away from it; at the given columns, or wherever they are."""
    ink, text = strip.ink[max(depths[0] - 1, 0) : depths[1] + 1], strip.text[depths[0] : depths[1]]
    inked = np.any(text, axis=0)
    stacked = strip.side.vertical or depths[1] - depths[0] > 2 * strip.unit
    words = runs(inked, bridge=(0.15 if stacked and columns is None else 0.6) * strip.unit)
    words = [word for word in words if word[1] > strip.span[0] - 2 and word[0] < strip.span[1] + 2]
    if not words:
        return []
    if columns is None or _thinned(words, columns):
        return [Piece(ink[:, max(start - 1, 0) : end + 1], (start + end) / 2) for start, end in words]

    cuts = [_cut(text.sum(axis=0), *pair) for pair in itertools.pairwise(columns)]
    pitch = float(np.median(np.diff(columns))) if cuts else math.inf
    # The outermost labels are centred on their columns, so they reach about as far outwards as inwards.
    reach = 0.5 * pitch if strip.side.vertical else pitch
    fine = runs(inked, bridge=0.3 * strip.unit)
    own = [word for word in fine if word[1] > columns[0] - reach and word[0] < columns[-1] + reach] or fine
    first = max(words[0][0], own[0][0], columns[0] - max(pitch, strip.unit))
    last = min(words[-1][1], own[-1][1], columns[-1] + max(pitch, strip.unit))
    limits = [max(round(first) - 1, 0), *(cut for cut, _ in cuts), round(last) + 1]
    gaps = [*(gap for _, gap in cuts), math.inf]
    pieces = []
    for (start, end), gap in zip(itertools.pairwise(limits), gaps, strict=True):
        if found := runs(inked[start:end]):
            pieces.append(Piece(ink[:, start:end], start + (found[0][0] + found[-1][1]) / 2, gap > 0.7 * strip.unit))
    return pieces


def slanted_pieces(strip: Strip, depths: Span, slope: float, columns: Sequence[float] | None) -> list[Piece]:
    """Slanted labels. Each hangs from its tick by the end of its baseline, by its corner, or by its middle."""
    reach = min(len(strip.ink), depths[0] + 2 * (depths[1] - depths[0]))
    text = strip.text[:reach].copy()
    text[depths[1] :, max(strip.span[0], 0) : strip.span[1]] = False  # the title
    text[: depths[0]] = False  # the last label of a colour bar
    below = 1 if strip.side.vertical else -round(math.copysign(1, slope)) * strip.side.value[1]
    owners = _line_owners(text, slope, strip.unit, below)
    inks, ends, corners, middles = [], [], [], []
    for owner in np.unique(owners[text]):
        own = owners == owner
        rows, cols = np.nonzero(text & own)
        if rows.min() > depths[0] + max(2 * strip.unit, 0.45 * (depths[1] - depths[0])) or len(rows) < 1.5 * strip.unit:
            continue
        box = extent(own)
        assert box
        inks.append(crop(strip.ink[:reach] * own, box))
        tip = depths[0] + 0.35 * strip.unit
        ends.append(float((cols - (rows - tip) * slope).mean()))
        corners.append(float(cols.max() if slope < 0 else cols.min()))
        middles.append((cols.min() + cols.max()) / 2)
    if not inks:
        return []
    if columns is None:
        anchors = np.array(ends)
    else:
        fits = (_aligned(np.array(anchors), np.array(columns)) for anchors in (ends, corners, middles))
        anchors, _ = min(fits, key=lambda fit: fit[1])
    return sorted(map(Piece, inks, anchors.tolist()), key=lambda piece: piece.column)


def _thinned(words: Sequence[Span], columns: Sequence[float]) -> bool:
    """Whether only every nth column has a label, which may then be wider than its column."""
    if not 2 <= len(words) <= 0.67 * len(columns):
        return False
    pitch = np.median(np.diff(columns))
    steps = np.diff([(start + end) / 2 for start, end in words]) / pitch
    step = round(float(np.median(steps)))
    widths = [end - start for start, end in words]
    return bool(step > 1 and np.abs(steps - step).max() < 0.4 and max(widths) < (step - 0.2) * pitch)


def _cut(profile: Floats, left: float, right: float) -> tuple[int, int]:
    """Where two neighbouring labels part, and the width of the gap there."""
    start, end = max(round(left), 0), max(round(right), round(left) + 1, 1)
    between = profile[start:end]
    middle = len(between) / 2
    if gaps := runs(between == 0):
        first, last = max(gaps, key=lambda gap: gap[1] - gap[0] - 0.12 * abs((gap[0] + gap[1]) / 2 - middle))
        return start + (first + last) // 2, last - first
    off_middle = np.abs(np.arange(len(between)) - middle) / max(middle, 1)
    return start + (int(np.argmin(between + off_middle * between.mean())) if between.size else 0), 0


def _line_owners(text: Mask, slope: float, unit: float, below: int) -> Floats:
    """For each pixel near text, the number of its slanted line. Lines follow downwards by columns of sign `below`."""
    rows, columns = np.nonzero(cv2.dilate(text.astype(np.uint8), np.ones((3, 3), np.uint8)))
    sine, cosine = slope / math.hypot(slope, 1), 1 / math.hypot(slope, 1)
    scale = min(1.0, 8 / unit)
    along, across = (columns * sine + rows * cosine) * scale, (columns * cosine - rows * sine) * scale * below
    x, y = (np.round(values - values.min()).astype(int) + 4 for values in (along, across))
    level = np.zeros((y.max() + 5, x.max() + 5), np.float32)
    np.add.at(level, (y, x), text[rows, columns] * scale**2)
    size = unit * scale
    blurred = cv2.GaussianBlur(level, (0, 0), sigmaX=ALONG * size, sigmaY=ACROSS * size, borderType=cv2.BORDER_CONSTANT)
    crest = cv2.dilate(blurred, np.ones((round(size) | 1, 1), np.uint8))
    cores = (blurred > 0.85 * crest) & (blurred > 0.22 * np.percentile(blurred[y, x], 80))
    # Descenders and underscores hang from the line above them.
    cores |= np.roll(cores, 1, axis=0) | np.roll(cores, round(0.25 * size), axis=0)
    _, nearest = cv2.distanceTransformWithLabels((~cores).astype(np.uint8), cv2.DIST_L2, 3)
    owners = np.zeros(text.shape, np.float32)
    owners[rows, columns] = nearest[y, x]
    return owners


def _aligned(anchors: Floats, columns: Floats) -> tuple[Floats, float]:
    """The anchors shifted together onto the columns, and how badly they fit there."""
    pitch = float(np.median(np.diff(columns))) if len(columns) > 1 else float(np.ptp(anchors)) + 100

    def misfit(shift: float) -> float:
        misses = np.abs(columns[:, None] - anchors - shift).min(axis=1)
        return float(np.minimum(misses / pitch, 0.3).mean() + 0.04 * abs(shift) / pitch)

    shift = min(np.linspace(-pitch, pitch, 41).tolist(), key=misfit)
    return anchors + shift, misfit(shift)
