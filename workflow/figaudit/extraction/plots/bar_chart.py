"""A plotting area as a bar chart."""

from collections.abc import Collection, Sequence

import numpy as np

from figaudit.extraction.boxes import around, grown, holds
from figaudit.extraction.ink import crop, distance
from figaudit.extraction.plots.areas import PALE, Area, MeltedArea
from figaudit.extraction.plots.bars import Block, find_bars, sliver
from figaudit.extraction.plots.grouping import Grid, arrange, key_look, moved_to
from figaudit.extraction.plots.label import Label
from figaudit.extraction.plots.legend import Legend
from figaudit.extraction.plots.looks import SAME_KEY
from figaudit.extraction.plots.margins import Categories, categories_below
from figaudit.extraction.plots.marks import Mark
from figaudit.extraction.plots.plot import Plot
from figaudit.extraction.plots.shapes import solid
from figaudit.model import Box, Kind

# In text heights: the longest bar is at least this long. Markers and keys are shorter.
SHORTEST_BARS = 2.5
# The share of solid colour that may lie outside the bars; and once melted, when text and error bars are solid too.
ASTRAY, ASTRAY_WHEN_MELTED = 0.22, 0.55
# Patterned bars ink at least this share of their plot, and lines less.
PATTERNED = 0.05
# The end of a bar is found to within a pixel. Bars and ticks were also each snapped to the pixels of the drawing,
# which in an enlarged one are larger: about this share of a text height.
SNAPPING = 0.05
# In text heights: a thinner segment may be lost under its own printed value or its outline.
THINNEST_SEGMENT = 0.5


def read_bar_chart(area: Area, legends: Sequence[Legend], taken: Collection[Box]) -> Plot | None:
    """`legends` come nearest first, and `taken` are the boxes of text that is known to be no category."""
    area, bars = _with_bars(area)
    if not bars:
        return None
    view = area.view
    extent = around(bar.box for bar in bars)
    box = area.box if area.axis else grown(extent, 1)
    categories = _categories(area, bars, box, taken)
    legend = next((legend for legend in legends if _explains(legend, area, bars)), None)
    grid = arrange(area, bars, legend, categories.pitch)
    # Blocks on both sides of a line, as in a picture of pixels, come out as categories in one place.
    if grid is None or np.diff(grid.positions).min(initial=np.inf) < 3:
        return None
    grid = _with_empty_ends(area, grid, categories)
    columns = categories.one_each(grid.positions)
    if not any(columns) and legend and len(grid.blocks) == 1:
        looks = [key_look(entry, area) for entry in legend.entries]
        nearest = [int(np.argmin([look.unlike(bar.look) for look in looks])) if bar else None for bar in grid.blocks[0]]
        columns = tuple(None if index is None else legend.entries[index].label.text for index in nearest)
    # The stripes of a table are all equally long, and stray blocks have no labels.
    striped = not grid.stacked and np.ptp([bar.length for bar in bars]) < 2 and len(bars) > 2
    if striped or (len(bars) < 4 and not all(columns)) or _is_histogram(bars, categories, grid):
        return None
    room = float(np.median(np.diff([bar.middle for bar in bars]))) if grid.stacked or len(grid.blocks) == 1 else 0
    marks = _marks(area, grid, room)
    within = grown(box, round(4 * view.em)) if area.axis else view.box
    labels = [
        a for a in view.labels if holds(within, a.box.centre) and a.box not in taken and a not in categories.labels
    ]
    names = tuple(entry.label.text if entry else None for entry in grid.entries)
    return Plot(Kind.BAR, area, categories, legend if any(names) else None, names, columns, marks, labels)


def _with_bars(area: Area) -> tuple[Area, list[Block]]:
    """The area's bars, if it has any. Those filled with a pattern and no outline show only once that is melted."""
    inked = (distance(area.pixels, area.background) > PALE).mean() > PATTERNED
    melted = [MeltedArea.of(area)] if area.axis and inked else []
    for each in (area, *melted):
        bars = find_bars(each)
        if len(bars) < 2 or max(abs(bar.length) for bar in bars) < SHORTEST_BARS * area.view.em:
            continue
        if area.axis is None or (
            _share_astray(each, bars) <= ASTRAY and all(_share_astray(a, bars) < ASTRAY_WHEN_MELTED for a in melted)
        ):
            return each, bars
    return area, []


def _share_astray(area: Area, bars: Sequence[Block]) -> float:
    """In a box plot, a waterfall or a map, most blocks of colour do not stand on the base line."""
    blocks = solid(distance(area.pixels, area.background) > PALE, 0.6 * area.view.em)
    return float((blocks & ~area.mask_of([grown(bar.box, 3) for bar in bars])).sum() / max(blocks.sum(), 1))


def _marks(area: Area, grid: Grid, room: float) -> list[list[Mark]]:
    # A pattern may stop short of its bar's end by one repeat.
    doubt = 1 + area.view.em * (1 if isinstance(area, MeltedArea) else SNAPPING)

    def mark(row: int, column: int) -> Mark:
        seen = grid.blocks[row][column]
        block = seen or grid.flat_block(row, column)
        start = block.start if grid.stacked else None
        # A segment that was not found may be hidden in its neighbour.
        hidden = THINNEST_SEGMENT * area.view.em * (grid.stacked and not all(blocks[column] for blocks in grid.blocks))
        return Mark(block.box, block.end, doubt + hidden, max(room, block.box.width + 4), start, seen=seen is not None)

    return [[mark(row, column) for column in range(len(grid.positions))] for row in range(len(grid.blocks))]


def _explains(legend: Legend, area: Area, bars: Sequence[Block]) -> bool:
    """Whether the legend's keys are blocks, not lines, and show the bars' colours."""
    swatches = [entry for entry in legend.entries if entry.key.height >= 0.4 * area.view.em]
    colours = crop(area.view.pixels, area.box)[area.mask_of([bar.box for bar in bars])][::7].astype(np.int16)
    shown = [(np.abs(colours - key_look(e, area).colour).max(axis=1) < SAME_KEY).mean() > 0.005 for e in swatches]
    return sum(shown) >= 0.5 * len(legend.entries)


def _categories(area: Area, bars: Sequence[Block], box: Box, taken: Collection[Box]) -> Categories:
    """Labels stand below the plot or its longest hanging bar, on the base line, or under another panel."""
    view, lowest = area.view, max(bar.box.bottom for bar in bars)
    hanging = [bar for bar in bars if bar.length < 0]
    values = [label.box for label in view.labels if any(_hangs_from(label, bar, view.em) for bar in hanging)]
    if area.axis:
        lowest = area.box.bottom - 3 if area.closed else max(lowest, round(area.axis.span[1]))
    skipped = {*taken, *values} if hanging else taken
    options = (
        categories_below(view, box._replace(bottom=lowest), skipped),
        categories_below(view, box._replace(bottom=round(bars[0].start)), skipped),
        categories_below(view, box._replace(bottom=lowest), skipped, shared=True),
    )
    return next((option for option in options if option.labels), options[0])


def _hangs_from(label: Label, bar: Block, em: float) -> bool:
    negative = label.number is not None and (label.number < 0 or "." in label.text)
    return negative and bar.left <= label.box.centre[0] <= bar.right and label.box.top - bar.end < 4 * em


def _with_empty_ends(area: Area, grid: Grid, categories: Categories) -> Grid:
    """Adds the categories before the first bar and after the last that have a label but next to no bar."""
    if len(grid.positions) < 2 or not categories.labels:
        return grid
    pitch = float(np.median(np.diff(grid.positions)))
    anchors = min(categories.anchors(), key=lambda a: np.median(np.abs(a[:, None] - grid.positions).min(axis=1)))
    positions, blocks = list(grid.positions), [list(row) for row in grid.blocks]
    for end, step in ((0, -pitch), (-1, pitch)):
        for _ in anchors:
            x = positions[end] + step
            if np.abs(anchors - x).min() >= 0.08 * pitch + 2 or not area.box.left < x < area.box.right:
                break
            for row in blocks:
                row.insert(len(row) * -end, None if grid.stacked else sliver(area, moved_to(x, row, positions)))
            positions.insert(len(positions) * -end, x)
    return Grid(blocks, positions, grid.entries, grid.stacked)


def _is_histogram(bars: Sequence[Block], categories: Categories, grid: Grid) -> bool:
    """Numbers along the axis that point between the bars as often as at them."""
    if not categories.labels or any(label.number is None for label in categories.labels) or len(grid.positions) < 2:
        return False
    pitch = float(np.median(np.diff(grid.positions)))
    misses = min(np.abs(anchors[:, None] - grid.positions).min(axis=1).mean() for anchors in categories.anchors())
    return bool(misses > 0.2 * pitch + 1)
