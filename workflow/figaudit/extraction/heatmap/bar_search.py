"""Finding colour bars among the blocks, and sampling their colours."""

import itertools
from collections.abc import Sequence

import numpy as np

from figaudit.extraction.boxes import area_of, overlap, scaled
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.heatmap.blocks import NARROW_GAP, WIDE_GAP, blocks
from figaudit.extraction.heatmap.colourbar import TABLE_STEP, ColourBar, changes_along, is_gradual
from figaudit.extraction.heatmap.surface import Surface
from figaudit.extraction.ink import Floats, Pixels, crop, runs
from figaudit.extraction.labels import Side
from figaudit.model import Box

# In text heights. A shorter bar has no room for two numbers; a thicker one in steps is a column of cells.
SHORTEST_BAR, THICKEST_STEPPED_BAR = 3, 4.5
# As a share of the largest block's area. A heatmap whose rows are in order looks like a bar, but is larger.
LARGEST_BAR = 0.4
# In text heights. A block this slim has no room for numbers, so it may be a bar however little else is coloured.
SLIM = 2
# The pointed end of a clipped bar, as a share of the bar's length.
LONGEST_TIP = 0.12
# In levels: how far colour changes along a bar at the least, and how far it may stray across one.
SMALLEST_RANGE, OFF_COLOUR = 30, 12
# A colour within this many levels of the paper may have been taken for it.
FADED = 5


def find_bars(surface: Surface, areas: Sequence[Pixels]) -> list[Box]:
    """The blocks whose colour changes along one direction only, in pixels of the surface."""
    found: list[Box] = []
    largest = max((area_of(box) for area in areas for box in blocks(area, WIDE_GAP * surface.unit)), default=0)
    # A gap must be bridged where a bar passes through white, and must not be where it stands close to its panel.
    for gap, area in itertools.product((NARROW_GAP, 0), reversed(areas)):
        for box in blocks(area, gap * surface.unit):
            small = min(box.width, box.height) < SLIM * surface.unit or area_of(box) < LARGEST_BAR * largest
            if small and not any(overlap(box, bar) for bar in found) and _is_bar(surface, box):
                found.append(box)
    return found


def sample_bar(canvas: Canvas, surface: Surface, found: Box) -> ColourBar:
    """The bar's own colours, at the picture's full resolution. No named colour map is assumed."""
    box = _with_faint_ends(canvas, _tightened(canvas.pixels, scaled(found, surface.factor)))
    pixels = _lengthwise(canvas.pixels, box)
    first, last = _body(pixels, surface)
    colours = _without_frame(_middle_colours(pixels[first:last]), surface.factor)
    return ColourBar(box, (box.top if box.height > box.width else box.left) + first, colours, surface.noise)


def _is_bar(surface: Surface, box: Box) -> bool:
    length, thickness = max(box.width, box.height), min(box.width, box.height)
    if length < max(SHORTEST_BAR * surface.unit, 1.5 * thickness):
        return False
    pixels = _lengthwise(surface.pixels, box)
    colours = _middle_colours(pixels)
    middle = pixels[:, thickness // 4 : thickness - thickness // 4]
    off_colour = (np.abs(middle - colours[:, None]).max(axis=2) > OFF_COLOUR + 3 * surface.noise)[2:-2].mean()
    rim = 3 + min(_fringe(surface), length // 10)
    inner = colours[rim:-rim]
    if off_colour > 0.15 or np.ptp(inner, axis=0).max() < SMALLEST_RANGE:
        return False
    slender = thickness <= min(THICKEST_STEPPED_BAR * surface.unit, length / 2.5)
    return is_gradual(inner) or (slender and off_colour < 0.03 and _in_steps(inner, surface.noise))


def _fringe(surface: Surface) -> int:
    """In pixels: how far compression may have tinted the paper beyond a bar, and so lengthened its block."""
    return 5 if surface.noise > 1 else 0


def _in_steps(colours: Floats, noise: int) -> bool:
    """Whether most plateaus are of one length, unlike a stacked bar's, and in order of colour, unlike a row's cells."""
    plateaus = [(start, end) for start, end in runs(changes_along(colours) <= 4 + noise) if end - start >= 4]
    lengths = np.diff(plateaus).ravel()
    if len(plateaus) < 3 or (np.abs(lengths - np.median(lengths)) <= 3 + 0.25 * np.median(lengths)).mean() < 0.7:
        return False
    steps = np.array([colours[(start + end) // 2] for start, end in plateaus])
    apart = np.linalg.norm(steps[:, None] - steps, axis=2) + np.diag(np.full(len(steps), np.inf))
    strays = (np.abs(apart.argmin(axis=1) - np.arange(len(steps))) > 1).sum()
    # The two halves of a diverging map may come closer to each other than to its middle.
    return bool(strays <= 2 + 0.15 * len(steps))


def _tightened(pixels: Pixels, box: Box) -> Box:
    """The box without the frame, ticks and compression fringe on its long sides."""
    lengthwise = _lengthwise(pixels, box)
    misses = np.abs(lengthwise - _middle_colours(lengthwise)[:, None]).max(axis=2).mean(axis=0)
    first, last = max(runs(misses <= misses.min() + 30, bridge=2), key=lambda run: run[1] - run[0])
    if box.height > box.width:
        return box._replace(left=box.left + first, right=box.left + last)
    return box._replace(top=box.top + first, bottom=box.top + last)


def _with_faint_ends(canvas: Canvas, box: Box) -> Box:
    """A bar without a frame may fade into the paper, so that its block ends before it does."""
    vertical = box.height > box.width
    start, end = (Side.LEFT if vertical else Side.TOP).span(box)
    across, down = map(int, box.centre)
    line = canvas.pixels[:, across] if vertical else canvas.pixels[down]
    contrast = np.abs(line - canvas.background).max(axis=1)
    # The colour of the paper itself takes up the last step of the table.
    beyond = round(TABLE_STEP * (end - start)) + 1
    for first, last in runs((contrast > 0) & (contrast <= FADED)):
        if first + 1 < start < last:
            start = max(first - beyond, 0)
        if first < end < last - 1:
            end = min(last + beyond, len(line))
    return box._replace(top=start, bottom=end) if vertical else box._replace(left=start, right=end)


def _lengthwise(pixels: Pixels, box: Box) -> Floats:
    cropped = crop(pixels, box).astype(np.float32)
    return cropped if box.height > box.width else cropped.swapaxes(0, 1)


def _middle_colours(pixels: Floats) -> Floats:
    thickness = pixels.shape[1]
    return np.asarray(np.median(pixels[:, thickness // 3 : thickness - thickness // 3], axis=1))


def _body(pixels: Floats, surface: Surface) -> tuple[int, int]:
    """The part of a bar between its pointed ends, and inside its frame."""
    length, thickness = pixels.shape[:2]
    colours = _middle_colours(pixels)
    alike = (np.abs(pixels - colours[:, None]).max(axis=2) <= OFF_COLOUR + 3 * surface.noise).mean(axis=1)
    centred = np.abs(pixels[:, thickness // 2] - colours).max(axis=1) <= OFF_COLOUR + 3 * surface.noise
    full = runs((alike >= np.median(alike) - 0.12) & centred, bridge=3 * surface.factor + 1)
    first, last = max(full, key=lambda run: run[1] - run[0], default=(0, length))
    first = first if first <= LONGEST_TIP * length else 0
    last = last if length - last <= LONGEST_TIP * length else length
    changes = changes_along(colours)
    jumps = np.flatnonzero(changes > 10 + 2 * surface.noise + 3 * np.percentile(changes, 80)) + 1
    reach = 4 * surface.factor + _fringe(surface)
    # The bar ends in the middle of its frame, which may show as two jumps: into the frame and out of it.
    before, after = jumps[np.abs(jumps - first) <= reach], jumps[np.abs(jumps - last) <= reach]
    return (int(before.max()) if before.size else first), (int(after.min()) if after.size else last)


def _without_frame(colours: Floats, factor: int) -> Floats:
    """The outermost pixels are tinted by the frame or the paper, so the bar's own trend takes their place."""
    colours = colours.copy()
    for end in (colours, colours[::-1]):
        if len(end) > 8 * factor:
            trend = np.median(np.diff(end[factor : 5 * factor], axis=0), axis=0)
            end[:factor] = end[factor] - trend * np.arange(factor, 0, -1)[:, None]
    return colours
