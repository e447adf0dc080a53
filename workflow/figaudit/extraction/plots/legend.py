"""Legends: names with a key beside them, wherever they stand."""

import itertools
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from figaudit.extraction.boxes import around, clipped, grown, holds, shifted
from figaudit.extraction.ink import Floats, Pixels, crop, distance, extent, runs, usual_colour
from figaudit.extraction.plots.label import SURELY_READ, Label
from figaudit.extraction.plots.shapes import DOWN, clusters, gap, gap_across, gap_down, long_runs
from figaudit.extraction.plots.view import View
from figaudit.model import Box

# In text heights: the most that lies between two entries of a column, and of a row.
ROW_GAP, COLUMN_GAP = 2.2, 12
# In text heights: the longest key, and the furthest that it stands from its name.
LONGEST_KEY, FURTHEST_KEY = 6.0, 2.2
# Keys are sought as strong ink first, which a grid line behind them is not, and then as pale ink.
KEY_CONTRASTS = (70, 14)


@dataclass(frozen=True, eq=False)
class Entry:
    """A series' name and its key. Boxes are in the picture."""

    label: Label
    key: Box
    pixels: Pixels
    background: Floats
    stands_free: bool

    @property
    def box(self) -> Box:
        return around([self.label.box, self.key])


@dataclass(frozen=True, eq=False)
class Legend:
    entries: tuple[Entry, ...]
    title: Label | None

    @property
    def text_boxes(self) -> list[Box]:
        return [entry.label.box for entry in self.entries] + ([self.title.box] if self.title else [])

    def text_among(self, labels: Sequence[Label]) -> list[Box]:
        """The boxes of those labels that are lines of its names or its title."""
        return [label.box for label in labels if any(holds(box, label.box.centre) for box in self.text_boxes)]

    @property
    def box(self) -> Box:
        return around([*self.text_boxes, *(entry.key for entry in self.entries)])


def find_legends(view: View, ticks: Collection[Box]) -> list[Legend]:
    """The legends of an upright view, largest first. `ticks` are labels that are known to be something else."""
    names = [label for label in view.labels if not label.angle and label.box not in ticks and _is_name(label)]
    groups = []
    for side in (-1, 1):
        wrapped = [entry for label in _wrapped(names) if (entry := _entry(view, label, side)) and _is_centred(entry)]
        single = [label for label in names if not any(gap(label.box, entry.label.box) < 0 for entry in wrapped)]
        entries = wrapped + [entry for label in single if (entry := _entry(view, label, side))]
        groups += [(group, side) for group in _groups(entries, view.em) if _keys_differ(group, side)]
    legends: list[Legend] = []
    # In a row of entries, each name also has the next one's key on its right.
    for group, _ in sorted(groups, key=lambda found: (-len(found[0]), found[1])):
        if not any(gap(entry.box, legend.box) < 0 for entry in group for legend in legends):
            legends.append(Legend(_in_order(group), _title(view, group)))
    # Beside a legend of names, numbers with what seems to be a key are values on their bars.
    named = [legend for legend in legends if any(entry.label.number is None for entry in legend.entries)]
    return named if any(len(legend.entries) > 1 for legend in named) else legends


def _is_name(label: Label) -> bool:
    return label.confidence > 0.6 or len(label.text) > 3


def _wrapped(names: Sequence[Label]) -> list[Label]:
    """Each two lines that may be one name, as one label."""
    return [
        replace(first, text=f"{first.text} {second.text}", box=around([first.box, second.box]))
        for first, second in itertools.permutations(names, 2)
        if abs(first.box.left - second.box.left) <= 2 and -1 <= second.box.top - first.box.bottom < 0.7 * first.size
    ]


def _is_centred(entry: Entry) -> bool:
    """The key of a name on two lines stands between them; two names have a key each."""
    return entry.stands_free and abs(entry.key.centre[1] - entry.label.box.centre[1]) < 0.3 * entry.label.size


def _entry(view: View, label: Label, side: int) -> Entry | None:
    """The key on the left (-1) or the right (1) of a label: a short mark, level with it, that stands alone."""
    size = float(np.clip(label.size, 0.8 * view.em, 1.6 * view.em))
    reach, half = round((LONGEST_KEY + FURTHEST_KEY) * size), round(1.7 * size)
    edge, middle = label.box.left - 1 if side < 0 else label.box.right + 1, round(label.box.centre[1])
    window = clipped(
        Box(min(edge, edge + side * reach), middle - half, max(edge, edge + side * reach), middle + half), view.box
    )
    if window.width < size:
        return None
    background = usual_colour(crop(view.pixels, grown(label.box, 2)))
    lettered = crop(view.worded, window)
    away = (distance(crop(view.pixels, window), background) * ~lettered)[:, ::side]
    for contrast in KEY_CONTRASTS:
        key = _key(away > contrast, middle - window.top, size)
        if key:
            left = window.left + key.left if side > 0 else window.right - key.right
            box = Box(left, window.top + key.top, left + key.width, window.top + key.bottom)
            beyond = (away > contrast)[[max(key.top - 1, 0), min(key.bottom, len(away) - 1)], key.left : key.right]
            return Entry(label, box, crop(view.pixels, box), background, beyond.mean(axis=1).max() < 0.6)
    return None


def _key(ink: np.ndarray, middle: int, size: float) -> Box | None:
    """The first mark along the middle of `ink`, whose columns lead away from the name."""
    # What runs right up to the name is a grid line or a frame.
    ruled = ink[:, : round(size)].mean(axis=1) > 0.8
    ink = ink & ~(ruled & (ruled.sum() < 0.5 * size))[:, None]
    half = round(0.6 * size)
    level = ink[max(middle - half, 0) : middle + half].any(axis=0)
    pieces = runs(level)
    if not pieces or pieces[0][0] > FURTHEST_KEY * size:
        return None
    start, end = pieces[0]
    for begin, finish in pieces[1:]:
        # The dashes of a line belong together; a legend's frame, which runs on above or below, does not.
        frame = long_runs(ink[:, begin:finish], 1.8 * size, DOWN).any()
        if frame or begin - end > 0.55 * size or _is_swatch(ink[:, start:end], middle, size):
            break
        end = finish
    if not 0.4 * size <= end - start <= LONGEST_KEY * size or end == len(level):
        return None
    bands = runs(ink[:, start:end].any(axis=1))
    top, bottom = min(bands, key=lambda band: max(band[0] - middle, middle - band[1]))
    if top == 0 or bottom == len(ink):
        # Keys that touch one another are each as high as their line of text.
        top, bottom = max(top, middle - round(0.6 * size)), min(bottom, middle + round(0.6 * size))
    box = extent(ink[top:bottom, start:end])
    return box and shifted(box, start, top)


def _is_swatch(ink: np.ndarray, middle: int, size: float) -> bool:
    half = max(2, round(0.3 * size))
    return ink.shape[1] >= 0.6 * size and bool(ink[max(middle - half, 0) : middle + half].mean() > 0.95)


def _groups(entries: Sequence[Entry], em: float) -> list[list[Entry]]:
    """Entries with keys of one size that stand in a column or a row."""

    def neighbours(one: Entry, other: Entry) -> bool:
        stacked = (
            abs(one.key.centre[0] - other.key.centre[0]) <= 0.5 * em and gap_down(one.box, other.box) < ROW_GAP * em
        )
        level = (
            abs(one.key.centre[1] - other.key.centre[1]) <= 0.25 * em
            and -2 < gap_across(one.box, other.box) < COLUMN_GAP * em
        )
        alike = abs(one.key.width - other.key.width) <= 0.45 * max(one.key.width, other.key.width)
        same_paper = np.abs(one.background - other.background).max() < 40
        return bool(same_paper and ((stacked and gap_down(one.label.box, other.label.box) > -2) or (level and alike)))

    groups: list[list[Entry]] = []
    for entry in entries:
        near = [group for group in groups if any(neighbours(entry, other) for other in group)]
        groups = [group for group in groups if group not in near] + [[*(e for group in near for e in group), entry]]
    return groups


def _keys_differ(group: Sequence[Entry], side: int) -> bool:
    """Tick marks, and the ends of bars beside their values, also stand beside text, but all look the same."""
    in_a_column = np.ptp([entry.key.left for entry in group]) <= 3
    if not in_a_column and not any(entry.stands_free for entry in group):
        return False
    if len(group) == 1:
        entry = group[0]
        return (
            side < 0
            and entry.stands_free
            and any(character.isalpha() for character in entry.label.text)
            and len(entry.label.text) > 2
            and entry.label.confidence > SURELY_READ
        )
    looks = [np.r_[entry.pixels.mean(axis=(0, 1)), 8 * entry.key.height] for entry in group]
    distinct = [a for i, a in enumerate(looks) if all(np.abs(a - b).max() > 4 for b in looks[:i])]
    return len(distinct) > 0.6 * len(group)


def _in_order(group: Sequence[Entry]) -> tuple[Entry, ...]:
    """Column by column, which is how plotting libraries fill a legend."""
    columns = clusters([entry.key.centre[0] for entry in group], group[0].label.size)
    return tuple(entry for column in columns for entry in sorted((group[i] for i in column), key=lambda e: e.key.top))


def _title(view: View, group: Sequence[Entry]) -> Label | None:
    """The text just above a column of entries, or just before a row of them."""
    box = around(entry.box for entry in group)
    in_a_row = len(group) > 1 and box.height < 2.5 * view.em
    for label in view.labels:
        if label.angle or label.number is not None or len(label.text) < 2 or gap(label.box, box) < 0:
            continue
        before = (
            0 <= box.left - label.box.right < 2 * view.em and abs(label.box.centre[1] - box.centre[1]) < view.em / 2
        )
        lined_up = min(abs(label.box.left - box.left), abs(label.box.centre[0] - box.centre[0])) < view.em
        if before if in_a_row else lined_up and 0 <= box.top - label.box.bottom < 1.5 * view.em:
            return label
    return None
