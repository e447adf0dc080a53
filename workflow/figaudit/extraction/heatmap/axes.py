"""What the ticks and labels around a block say about its lattice."""

from collections.abc import Sequence

import numpy as np

from figaudit.extraction.boxes import around, components, grown, scaled, shifted
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.heatmap.grid import Grid
from figaudit.extraction.heatmap.sampling import inspect
from figaudit.extraction.heatmap.surface import Surface
from figaudit.extraction.ink import Floats, crop, distance, extent, runs
from figaudit.extraction.labels.strip import FAINTEST_TEXT, Side, Strip, strip_beside
from figaudit.model import Box

# In pixels: how far a tick may lie from the middle of its row or column, and how far from the cells it may start.
TICK_SLACK = 3


def label_positions(canvas: Canvas, surface: Surface, block: Box, vertical: bool) -> list[float]:
    """The ticks along one of two opposite sides or, failing those, the middles of the words there."""
    found: list[float] = []
    for side in (Side.LEFT, Side.RIGHT) if vertical else (Side.BOTTOM, Side.TOP):
        if len(found) < 2:
            strip = strip_beside(canvas, scaled(block, surface.factor), side, depth=3)
            found = max(found, list(strip.ticks) if len(strip.ticks) >= 2 else _word_middles(strip), key=len)
    return [position / surface.factor for position in found]


def _word_middles(strip: Strip) -> list[float]:
    """Words are taken as widely as leaves them evenly spaced: a label may have several, or two lines."""
    if not (bands := strip.bands(strip.span)):
        return []
    inked = np.any(strip.text[bands[0][0] : bands[0][1]], axis=0)
    for bridge in (0.7, 0.4, 0.15):
        words = [word for word in runs(inked, bridge * strip.unit) if strip.span[0] < sum(word) / 2 < strip.span[1]]
        middles = [strip.origin + sum(word) / 2 for word in words]
        lone = len(words) == 1 and words[0][1] - words[0][0] < 6 * strip.unit
        if lone or (len(words) >= 2 and np.ptp(np.diff(middles)) < 0.25 * np.median(np.diff(middles))):
            break
    return middles


def lattice_at_labels(surface: Surface, labels: Sequence[Sequence[float]], papers: Floats) -> Grid | None:
    """A cell at each pair of evenly spaced labels. Shapes, rounded cards and boxed numbers have misleading edges."""
    steps = [np.diff(positions) for positions in labels]
    if any(len(step) < 2 or np.ptp(step) > 0.15 * step.mean() for step in steps):
        return None
    columns, rows = (
        np.linspace(positions[0], positions[-1], len(positions))[:, None] + np.array([-0.5, 0.5]) * step.mean()
        for positions, step in zip(labels, steps, strict=True)
    )
    return inspect(surface, rows, columns, papers)


def extended(surface: Surface, grid: Grid) -> Grid:
    """The grid with the outer rows and columns that are as white as the paper, and so are no part of its block."""
    rows, columns, paper = grid.rows, grid.columns, grid.papers[0]
    # Totals are printed on paper too, so numbers count only if the colour map is seen to reach white.
    reaches_white = (grid.bare & grid.printed).any() or grid.shape == (1, 1)
    wider = _with_line(columns, -1)
    if _has_ticks(surface, rows, wider, Side.LEFT, paper):
        columns = wider  # the upper half of a matrix touches neither axis
    # White rows keep the columns' labels at a distance, and the other way round, so each axis gets a second turn.
    for _ in range(2):
        rows = _along_ticks(surface, rows, columns, Side.LEFT, paper)
        for side in (Side.BOTTOM, Side.TOP):
            columns = _along_ticks(surface, columns, rows, side, paper)
        if reaches_white:
            rows = _along_numbers(surface, rows, columns, Side.LEFT)
            columns = _along_numbers(surface, columns, rows, Side.BOTTOM)
    return grid if (len(rows), len(columns)) == grid.shape else inspect(surface, rows, columns, grid.papers)


def is_ticked(surface: Surface, grid: Grid) -> bool:
    """Whether every row and every column has a tick, as in a plot of a matrix and in no table or bar chart."""
    rows, columns, paper = grid.rows, grid.columns, grid.papers[0]
    return _has_ticks(surface, rows, columns, Side.LEFT, paper) and any(
        _has_ticks(surface, columns, rows, side, paper) for side in (Side.BOTTOM, Side.TOP)
    )


def _has_ticks(surface: Surface, spans: Floats, across: Floats, side: Side, paper: Floats) -> bool:
    return len(spans) > 1 and all(_tick_near(surface, across, side, span.mean(), paper) for span in spans)


def _with_line(spans: Floats, way: int) -> Floats:
    """One more span, before the first (-1) or after the last (1)."""
    pitch = _pitch(spans)
    return np.vstack([spans, spans[-1] + pitch] if way > 0 else [spans[0] - pitch, spans])


def _pitch(spans: Floats) -> float:
    return float(np.median(np.diff(spans.mean(axis=1)) if len(spans) > 1 else np.diff(spans)))


def _along_numbers(surface: Surface, spans: Floats, across: Floats, side: Side) -> Floats:
    """`spans`, and each further line that has a label on that side and print in the middle of every cell."""
    for way, end in ((-1, 0), (1, -1)):
        while True:
            start, stop = map(round, _with_line(spans, way)[end])
            cells = _cells_of(start, stop, across, side)
            label = side.beside(around(cells), (start, stop), (TICK_SLACK, round(2 * surface.unit)))
            if not (crop(surface.printed, label).any() and all(_has_central_print(surface, cell) for cell in cells)):
                break
            spans = _with_line(spans, way)
    return spans


def _cells_of(start: int, stop: int, across: Floats, side: Side) -> list[Box]:
    return [Box(a, start, b, stop) if side.vertical else Box(start, a, stop, b) for a, b in across.astype(int)]


def _holds_labels(surface: Surface, cells: Sequence[Box]) -> bool:
    """Slanted labels run through a line's cells, and the tip of the first may pass for that line's tick."""
    printed = [cell for cell in cells if crop(surface.printed, grown(cell, -TICK_SLACK)).any()]
    return sum(not _has_central_print(surface, cell) for cell in printed) > len(cells) / 2


def _has_central_print(surface: Surface, cell: Box) -> bool:
    inside = grown(cell, -TICK_SLACK)
    found = extent(crop(surface.printed, inside))
    if found is None or found.height > 0.8 * inside.height:
        return False
    misses = np.abs(np.subtract(shifted(found, inside.left, inside.top).centre, cell.centre))
    return bool(misses.max() < 0.4 * surface.unit)


def _along_ticks(surface: Surface, spans: Floats, across: Floats, side: Side, paper: Floats) -> Floats:
    """`spans`, and one more of the same pitch for each further tick on that side that is like the last."""
    pitch, lines = _pitch(spans), list(spans)
    if pitch <= 2 * TICK_SLACK:
        return spans  # the search for the next tick would find the last one again
    for end, step in ((0, -pitch), (-1, pitch)):
        last = _tick_near(surface, across, side, lines[end].mean(), paper)
        while last and (tick := _tick_near(surface, across, side, last.centre[0] + step, paper)):
            span = tick.centre[0] + np.array([-0.5, 0.5]) * pitch
            is_unlike = max(abs(tick.top - last.top), abs(tick.bottom - last.bottom)) > 1
            if is_unlike or _holds_labels(surface, _cells_of(round(span[0]), round(span[1]), across, side)):
                break
            lines.insert(len(lines) if end else 0, span)
            last = tick
    return np.array(lines)


def _tick_near(surface: Surface, across: Floats, side: Side, position: float, paper: Floats) -> Box | None:
    """The short, thin mark beyond the outermost of `across`. Its x runs along that side, and its y away from it."""
    near, far = round(across[0, 0]), round(across[-1, 1])
    box = Box(near, near, far, far)
    reach = 2 * TICK_SLACK
    start = round(position) - reach
    depths = -TICK_SLACK, round(surface.unit) + TICK_SLACK
    window = side.to_strip(crop(surface.pixels, side.beside(box, (start, start + 2 * reach), depths)))
    if window.shape[1] < 2 * reach or not window.size:
        return None
    drawn = distance(window, paper) > FAINTEST_TEXT
    drawn[drawn.all(axis=1)] = False  # the cell itself, or a frame
    for mark in components(drawn):
        thin = mark.width <= TICK_SLACK and 2 <= mark.height < surface.unit
        if thin and 0 < mark.top <= 2 * TICK_SLACK and abs(mark.centre[0] - reach) <= TICK_SLACK:
            return shifted(mark, start, 0)
    return None
