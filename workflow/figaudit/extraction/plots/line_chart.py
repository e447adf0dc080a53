"""A plotting area as a line chart."""

from collections.abc import Collection, Sequence

import cv2
import numpy as np

from figaudit.extraction.boxes import grown, holds
from figaudit.extraction.ink import FAINTEST_INK, Mask, distance, runs
from figaudit.extraction.plots.abscissa import read_abscissa
from figaudit.extraction.plots.areas import Area
from figaudit.extraction.plots.columns import find_columns
from figaudit.extraction.plots.legend import Legend
from figaudit.extraction.plots.margins import Categories, categories_below
from figaudit.extraction.plots.markers import find_markers, has_markers
from figaudit.extraction.plots.marks import Mark
from figaudit.extraction.plots.pens import Pen, find_pens
from figaudit.extraction.plots.plot import Plot
from figaudit.extraction.plots.shapes import ACROSS, DOWN, long_runs, solid, widened
from figaudit.extraction.plots.tracing import DOTTED, Trace, shares, trace_pen
from figaudit.extraction.plots.view import View
from figaudit.model import Box, Kind

# The markers tell the columns if this share of the pens have them. One pen of many may only seem to.
MARKED = 0.3
# A plot is a scatter plot if this share of its blots lie off the lines.
LOOSE = 0.35
# The lines of a line chart account for at least this share of their pens' ink. Those of a scatter plot do not.
EXPLAINED = 0.7
# At least this share of a line chart is background, even with a fill under its line.
BARE = 0.2
# In text heights. What is thicker is an area, a box or a cloud of points.
THICKEST_LINE = 0.9


def read_line_chart(area: Area, legends: Sequence[Legend], taken: Collection[Box]) -> Plot | None:
    """`legends` come nearest first, and `taken` are the boxes of text that is known to be no category."""
    if area.view.turned or (distance(area.pixels, area.background) <= FAINTEST_INK).mean() < BARE:
        return None
    categories = _categories(area, taken)
    if len(categories.labels) < 2:
        return None
    if not area.closed:
        top = min(label.box.top for label in categories.labels) - 2
        area = area.down_to(top)
    for legend in (*legends[:2], None):
        pens = find_pens(area, legend)
        # A name at the end of one of several lines looks like a legend of one entry.
        if legend and len(legend.entries) == 1 and len(find_pens(area, None)) > 1:
            continue
        fitting = pens and (legend is None or sum(len(pen.entries) for pen in pens) >= 0.5 * len(legend.entries))
        if fitting and (plot := _plot(area, pens, legend, categories, taken)):
            return plot
    return None


def _categories(area: Area, taken: Collection[Box]) -> Categories:
    assert area.axis
    lowest = area.box.bottom - 3 if area.closed else round(area.axis.span[1])
    box = area.box._replace(bottom=lowest)
    own = categories_below(area.view, box, taken)
    return own if len(own.labels) > 1 else categories_below(area.view, box, taken, shared=True)


def _plot(
    area: Area, pens: Sequence[Pen], legend: Legend | None, categories: Categories, taken: Collection[Box]
) -> Plot | None:
    em = area.view.em
    if max(pen.width for pen in pens) > THICKEST_LINE * em:
        return None
    abscissa = read_abscissa(area, categories)
    markers = {pen: found for pen in pens if has_markers(pen, found := find_markers(pen, em), em)}
    columns = find_columns(
        pens, list(markers.values()) if len(markers) >= MARKED * len(pens) else [], abscissa, area.box.left, em
    )
    if len(columns) < 2:
        return None
    inked = np.any([pen.mask for pen in pens], axis=0) | area.mask_of(area.hidden)
    traces = [trace for pen in pens for trace in trace_pen(pen, columns, inked & ~pen.mask, markers.get(pen), em)]
    traces = [trace for trace in traces if _is_line(trace, traces, trace.pen in markers, em)]
    if not traces or _explained(traces, pens, em) < EXPLAINED or _has_loose_points(area, traces):
        return None
    traces.sort(key=lambda trace: legend.entries.index(trace.entry) if legend and trace.entry else trace.rows[-1])
    marks = [_marks(area, trace, widened(inked, 1)) for trace in traces]
    kept = [index for index in range(len(columns)) if any(row[index] for row in marks)]
    if len(kept) < 2:
        return None
    names = abscissa.names((columns[kept] + area.box.left).tolist())
    within = grown(area.box, round(2 * em))
    labels = [
        a for a in area.view.labels if holds(within, a.box.centre) and a.box not in taken and a not in categories.labels
    ]
    marks = [[row[index] for index in kept] for row in marks]
    rows = tuple(
        t.entry.label.text if t.entry else _name_at_end(area.view, row, taken)
        for t, row in zip(traces, marks, strict=True)
    )
    return Plot(Kind.LINE, area, categories, legend, rows, names, marks, labels)


def _is_line(trace: Trace, traces: Sequence[Trace], marked: bool, em: float) -> bool:
    """A path can be found through any ink: through scattered points, a rule, boxes or the halves of a loop."""
    lengths = np.hypot(np.diff(trace.columns), np.diff(trace.rows))
    (inked,) = np.nonzero(trace.shown > DOTTED)
    if not len(inked):
        return False
    own = slice(inked[0], inked[-1] + 1)
    shown = np.average(trace.shown[own], weights=lengths[own])
    if trace.pen.width > 0.45 * em and shown < 0.65:
        return False
    if trace.entry:
        return True
    mask = trace.pen.mask
    square = (long_runs(mask, 2 * em, ACROSS) | long_runs(mask, 2 * em, DOWN)).sum() > 0.85 * mask.sum()
    if (square and not marked and np.ptp(trace.rows) < 2) or (square and trace.pen.strands.max() > 1 and not marked):
        return False
    alone = sum(other.pen is trace.pen for other in traces) == 1
    return bool(
        lengths[inked].sum() >= (0.3 if alone else 0.85) * lengths.sum() and len(inked) >= 0.8 * len(lengths[own])
    )


def _has_loose_points(area: Area, traces: Sequence[Trace]) -> bool:
    """Whether many blots lie off the lines, as those of a scatter plot lie around its trend line."""
    em, width = area.view.em, max(trace.pen.width for trace in traces)
    blots = solid(distance(area.pixels, area.background) > 100, max(5, 0.4 * em, 1.5 * width + 2))
    blots &= ~area.mask_of([label.box for label in area.labels if len(label.text) > 1])
    _, _, stats, centres = cv2.connectedComponentsWithStats(blots.astype(np.uint8))
    x, y = centres[1:].round().astype(int).T
    # The markers of lines that run close together merge into one blot between them.
    thickness = 4 + em * (0.1 if len(traces) == 1 else 0.5)
    on_a_line = np.any([trace.drawn(thickness) for trace in traces], axis=0)
    loose = ~on_a_line[y, x][stats[1:, 2:4].max(axis=1) < 2.5 * em]
    return bool(loose.sum() >= max(3, LOOSE * len(loose)))


def _explained(traces: Sequence[Trace], pens: Sequence[Pen], em: float) -> float:
    """The share of the ink that lies along the lines, in their markers or in their error bars."""
    explained = total = 0
    for pen in pens:
        own = [trace for trace in traces if trace.pen is pen]
        near = np.zeros(pen.mask.shape, bool)
        for trace in own:
            near |= trace.drawn(pen.width + 1.2 * em)
        at_columns = np.abs(np.arange(len(near[0]))[:, None] - traces[0].columns).min(axis=1) < 0.6 * em
        error_bars = long_runs(pen.mask, 0.8 * em, DOWN) & ~long_runs(pen.mask, pen.width + 3, ACROSS) & at_columns
        explained += int((pen.mask & (near | widened(error_bars, 0.5 * em))).sum())
        total += int(pen.mask.sum())
    return explained / max(total, 1)


def _marks(area: Area, trace: Trace, inked: Mask) -> list[Mark | None]:
    """A mark wherever the line shows, or runs on unseen beneath another."""
    em, width = area.view.em, trace.pen.width
    shown = np.pad(trace.shown, 1)
    covered = np.pad(shares(inked, trace.columns, trace.rows), 1)
    for start, end in runs((shown > DOTTED) | (covered > 0.4)):
        # A path that has lost its line jumps to another, and follows that.
        covered[start:end] *= (shown[start:end] > DOTTED).any()
    slopes = np.pad(np.abs(np.diff(trace.rows) / np.diff(trace.columns)), 1, mode="edge")
    marks: list[Mark | None] = []
    for index, (x, y) in enumerate(zip(trace.columns, trace.rows, strict=True)):
        beside = slice(index, index + 2)
        spot = Box(round(x - em / 2), round(y - em / 2), round(x + em / 2), round(y + em / 2))
        here = bool(trace.pen.mask[max(spot.top, 0) : spot.bottom, max(spot.left, 0) : max(spot.right, 0)].any())
        seen = shown[beside].max() > DOTTED and (here or covered[beside].max() > 0.7)
        if not (seen or covered[beside].max() > 0.85 or (here and covered[beside].max() > 0.4)):
            marks.append(None)
            continue
        doubt = 1.4 + 0.25 * width + 0.9 * min(slopes[beside].max(), 8) + (0 if seen and here else 0.25 * em)
        box = Box(
            spot.left + area.box.left, spot.top + area.box.top, spot.right + area.box.left, spot.bottom + area.box.top
        )
        marks.append(Mark(box, y + area.box.top, doubt, is_point=True))
    return marks


def _name_at_end(view: View, marks: Sequence[Mark | None], taken: Collection[Box]) -> str | None:
    """A name written right after a line's last point."""
    ends = [mark.box for mark in marks if mark][-1:]
    beside = [
        (abs(label.box.centre[1] - end.centre[1]), label.text)
        for end in ends
        for label in view.labels
        if label.number is None and label.box not in taken and len(label.text) > 1 and not label.angle
        if -view.em < label.box.left - end.right < 3 * view.em
        and abs(label.box.centre[1] - end.centre[1]) < 1.5 * view.em
    ]
    return min(beside)[1] if beside else None
