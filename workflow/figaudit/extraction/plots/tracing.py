"""Following a line from column to column: the chain of straight strokes that covers most of its ink."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from figaudit.extraction.ink import Floats, Ink, Mask, runs
from figaudit.extraction.plots.legend import Entry
from figaudit.extraction.plots.pens import ON_LINE, Pen
from figaudit.extraction.plots.shapes import ACROSS, cheapest_pairs, filled, widened

# What a stretch under another line is worth, against 1 for a stretch that shows.
HIDDEN = 0.12
# A dotted line inks a third of its length, and part of that may be hidden.
DOTTED = 0.2
MOST_UNNAMED_LINES = 8
# Where a stroke is sampled. Even steps could fall in with its dashes and meet only the gaps.
_ALONG = (np.arange(32) + (np.arange(32) ** 2 * 0.618) % 1) / 32


@dataclass(frozen=True, eq=False)
class Trace:
    """One line's row at each column, and the share of each stroke between them that shows its ink."""

    pen: Pen
    columns: Floats
    rows: Floats
    shown: Floats
    entry: Entry | None = None

    def drawn(self, thickness: float) -> Mask:
        mask = np.zeros(self.pen.cover.shape, np.uint8)
        points = (np.c_[self.columns - 0.5, self.rows - 0.5] * 16).round().astype(np.int32)
        cv2.polylines(mask, [points], False, 1, max(1, round(thickness)), shift=4)
        return mask > 0


def trace_pen(pen: Pen, columns: Floats, others: Mask, markers: Floats | None, em: float) -> list[Trace]:
    """One line for each of the pen's legend entries; with none, as many as it drew."""
    cover, hidden = pen.cover, others
    traces: list[Trace] = []
    for _ in range(len(pen.entries) or MOST_UNNAMED_LINES):
        rows = _onto_ink(_best_path(cover, hidden, columns, em), columns, cover > ON_LINE, hidden, em)
        rows = rows if markers is None else _onto_markers(rows, columns, markers, em)
        own = widened(cover > ON_LINE, 1)
        trace = Trace(pen, columns, rows, shares(own, columns, rows))
        if traces and (trace.shown > 2 * DOTTED).mean() < (0.15 if pen.entries else 0.6):
            break
        traces.append(trace)
        used = trace.drawn(pen.width + 2)
        cover, hidden = cover * ~used, hidden | (used & pen.mask)
    return _named(traces, pen, em) if pen.entries else traces


def shares(mask: Mask, columns: Floats, rows: Floats) -> Floats:
    """The share of each stroke, its ends aside, that lies on `mask`."""
    along = 0.15 + 0.7 * _ALONG
    x, y = (values[:-1, None] + np.diff(values)[:, None] * along for values in (columns, rows))
    return np.asarray(_at(mask, x, y).mean(axis=1))


def _at(array: np.ndarray, x: Floats, y: Floats) -> np.ndarray:
    height, width = array.shape
    return np.asarray(array[np.clip(y.astype(int), 0, height - 1), np.clip(x.astype(int), 0, width - 1)])


def _best_path(cover: Ink, hidden: Mask, columns: Floats, em: float) -> Floats:
    """Dynamic programming over the rows at which each column meets ink."""
    own = np.asarray(cv2.GaussianBlur(cover * (cover > 0.25), (0, 0), max(1.0, 0.1 * em)), np.float32)
    own /= max(float(np.quantile(own[cover > ON_LINE], 0.5)) if (cover > ON_LINE).any() else 1, 1e-3)
    # Without the ceiling, a path would go out of its way to cross markers.
    worth = np.minimum(own, 1 + 0.15 * (own - 1)) + HIDDEN * cv2.GaussianBlur(
        hidden.astype(np.float32), (0, 0), 1.5
    ) * (own < 0.5)
    options = [_options(cover > ON_LINE, hidden, column, em) for column in columns]
    totals, choices = np.zeros(len(options[0])), []
    for index in range(len(columns) - 1):
        x = columns[index] + (columns[index + 1] - columns[index]) * _ALONG
        start, end = options[index][:, None, None], options[index + 1][None, :, None]
        gains = _at(worth, x, start + (end - start) * _ALONG).mean(axis=2) - 1e-5 * np.abs(end - start)[..., 0]
        gains += (
            0.1
            * (_at(worth, columns[index : index + 1], start) + _at(worth, columns[index + 1 : index + 2], end))[..., 0]
        )
        reached = totals[:, None] + gains
        choices.append(reached.argmax(axis=0))
        totals = reached.max(axis=0)
    picks = [int(totals.argmax())]
    for choice in reversed(choices):
        picks.insert(0, int(choice[picks[0]]))
    return np.array([rows[pick] for rows, pick in zip(options, picks, strict=True)])


def _onto_ink(rows: Floats, columns: Floats, own: Mask, hidden: Mask, em: float) -> Floats:
    """Straight strokes overshoot the turns of a smoothed line, so a corner in the open moves to the ink beside it."""
    moved = rows.copy()
    for index in np.flatnonzero(~_at(widened(own | hidden, 1), columns, rows)):
        column = own[:, int(np.clip(columns[index], 0, own.shape[1] - 1))]
        # The cap of a hollow marker is no line: its other side lies as near.
        middles = [(start + end) / 2 for start, end in runs(column) if abs((start + end) / 2 - rows[index]) < 1.5 * em]
        moved[index] = middles[0] if len(middles) == 1 else rows[index]
    return moved


def _onto_markers(rows: Floats, columns: Floats, markers: Floats, em: float) -> Floats:
    """A steep line says little about where on it a point lies. Its marker does."""
    slopes = np.pad(np.abs(np.diff(rows) / np.diff(columns)), 1, mode="edge")
    misses = np.hypot(columns[:, None] - markers[:, 0], rows[:, None] - markers[:, 1])
    steep = np.minimum(slopes[:-1], slopes[1:]) > 2
    return np.where(steep & (misses.min(axis=1) < em), markers[misses.argmin(axis=1), 1], rows)


def _options(own: Mask, hidden: Mask, column: float, em: float) -> Floats:
    """The rows near ink around a column. A corner may lie in the gap between two dashes."""

    def near(mask: Mask, reach: float) -> Mask:
        window = mask[:, max(0, round(column - reach)) : max(1, round(column + reach))]
        return widened(filled(window, ACROSS)[:, None], reach)[:, 0]

    (rows,) = np.nonzero(near(own, 0.8 * em) | near(hidden, 1.5))
    return rows[:: 1 + len(rows) // 260] + 0.5 if len(rows) else np.arange(0.5, len(own), 8)


def _named(traces: Sequence[Trace], pen: Pen, em: float) -> list[Trace]:
    """Gives lines of one colour the entries whose markers and dashes are most like theirs."""
    costs = np.array(
        [[_unlike(trace, entry, em) if len(pen.entries) > 1 else 0 for entry in pen.entries] for trace in traces]
    )
    pairs = cheapest_pairs(costs)
    return [Trace(pen, traces[t].columns, traces[t].rows, traces[t].shown, pen.entries[e]) for t, e in pairs]


def _unlike(trace: Trace, entry: Entry, em: float) -> float:
    key = np.linalg.norm(entry.pixels.astype(np.float32) - entry.background, axis=2)
    key = np.clip((key / key.max() - 0.2) / 0.8, 0, 1)
    middle = int(np.r_[key[:, : key.shape[1] // 4].T, key[:, -key.shape[1] // 4 :].T].sum(axis=0).argmax())
    half = round(0.55 * em)
    # The marker: what stands above and below the key's line, against the same place at each point.
    padded = np.pad(key, half)
    marker = padded[middle : middle + 2 * half + 1, key.shape[1] // 2 : key.shape[1] // 2 + 2 * half + 1].astype(
        np.float32
    )
    cover = np.pad(trace.pen.cover, half + 4)
    misfits = []
    for x, y in zip(trace.columns.astype(int), trace.rows.astype(int), strict=True):
        patch = cover[y + 2 : y + 2 * half + 7, max(x, 0) + 2 : max(x, 0) + 2 * half + 7]
        if min(patch.shape) > 2 * half:
            misfits.append(cv2.matchTemplate(patch, marker, cv2.TM_SQDIFF).min() / (marker**2).sum().clip(1))
    # The dashes: how much of the line is inked, and how often the ink stops.
    x = np.concatenate(
        [
            np.linspace(a, b, max(2, round(np.hypot(b - a, rise))))
            for a, b, rise in zip(trace.columns, trace.columns[1:], np.diff(trace.rows), strict=False)
        ]
    )
    y = np.interp(x, trace.columns, trace.rows)
    line = np.max([_at(trace.pen.cover, x, y + miss) for miss in (-1, 0, 1)], axis=0) > ON_LINE
    drawn = key[max(middle - 1, 0) : middle + 2].max(axis=0) > 0.25
    return float(np.median(misfits or [0]) + np.abs(_dashes(line, em) - _dashes(drawn, em)).sum())


def _dashes(inked: Mask, em: float) -> Floats:
    """The usual length of a dash and of a gap, in text heights. Both are capped, as a key is short."""
    dashes, gaps = ([end - start for start, end in runs(mask)] for mask in (inked, ~inked))
    if inked.mean() > 0.93:
        return np.array([1.2, 0])
    return np.minimum([np.median(dashes or [0]) / em, np.median(gaps) / em], 1.2)
