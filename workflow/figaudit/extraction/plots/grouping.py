"""Sorting bars into series and categories."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from figaudit.extraction.plots.areas import Area
from figaudit.extraction.plots.bars import Block, segments, sliver
from figaudit.extraction.plots.legend import Entry, Legend
from figaudit.extraction.plots.looks import SAME_FILL, SAME_KEY, Look
from figaudit.extraction.plots.shapes import cheapest_pairs, clusters

# Against 1 for an empty slot, what a lattice pays for each bar: in a slot of another fill, in slots that the fills do
# not call for, and at a period that is not that of the labels.
MIXED, NEEDLESS, OFF_LABELS = 0.6, 0.4, 0.7
# Bars are stacks if this share of them have several fills. Fewer may be crossed by a legend or a label.
STACKED = 0.35


@dataclass(frozen=True, slots=True)
class Grid:
    """Series by categories. `positions` are the middles of the categories, in a view."""

    blocks: list[list[Block | None]]
    positions: list[float]
    entries: list[Entry | None]
    stacked: bool

    def flat_block(self, row: int, column: int) -> Block:
        """A block of no length in the place of a missing one."""
        x = self.positions[column]
        if not self.stacked:
            like = moved_to(x, self.blocks[row], self.positions)
            return replace(like, end=like.start)
        # The legend lists a stack either from its base or from its top.
        series = [moved_to(x, blocks, self.positions) for blocks in self.blocks if any(blocks)]
        ends = [np.mean([block.end for block in blocks if block]) for blocks in self.blocks if any(blocks)]
        beneath = self.blocks[:row] if ends[0] > ends[-1] else self.blocks[row + 1 :]
        base = max(block.start for blocks in self.blocks for block in blocks if block)
        level = min((block.end for blocks in beneath if (block := blocks[column])), default=base)
        return replace(series[0], start=level, end=level)


def moved_to(x: float, series: Sequence[Block | None], positions: Sequence[float]) -> Block:
    """The first block of a series, as it would stand in the category at `x`."""
    block, shift = next((block, round(x - at)) for block, at in zip(series, positions, strict=True) if block)
    return replace(block, left=block.left + shift, right=block.right + shift)


def arrange(area: Area, bars: Sequence[Block], legend: Legend | None, label_pitch: float | None) -> Grid | None:
    """None for stacks whose segments cannot be sorted into series. `label_pitch` is that of the category labels."""
    keys = [key_look(entry, area) for entry in legend.entries] if legend else []
    stacks = [segments(area, bar) for bar in bars]
    fills = _stack_fills(stacks, keys)
    if len(fills) > 1:
        positions, blocks = _stacked(stacks, fills)
        blocks = [row for row in blocks if any(row)]
    elif np.mean([_is_parted(stack, area.view.em) for stack in stacks]) > 0.6:
        return None
    else:
        positions, blocks = _side_by_side(area, bars, label_pitch)
        blocks = [
            row for before, row in zip([None, *blocks], blocks, strict=False) if not (before and _repeats(before, row))
        ]
    entries = _named(blocks, keys, legend.entries if legend else (), stacked=len(fills) > 1)
    if legend and len(fills) > 1 and all(entries):
        # A series may be too thin to show under its own printed values.
        missing = [entry for entry in legend.entries if entry not in entries]
        entries += missing
        blocks += [[None] * len(positions) for _ in missing]
    order = sorted(
        range(len(blocks)), key=lambda row: legend.entries.index(e) if legend and (e := entries[row]) else math.inf
    )
    return Grid([blocks[row] for row in order], positions, [entries[row] for row in order], len(fills) > 1)


def key_look(entry: Entry, area: Area) -> Look:
    look = Look.of(entry.pixels)
    return look.turned() if area.view.turned else look


def _is_parted(stack: Sequence[Block], em: float) -> bool:
    long = [block.look.colour for block in stack if abs(block.length) > 2 * em]
    return len(long) > 1 and bool(np.ptp(long, axis=0).max() > SAME_KEY)


def _repeats(one: Sequence[Block | None], other: Sequence[Block | None]) -> bool:
    """A bar that overlaps its neighbour is wider than what shows of that, and was cut in two."""
    pairs = [(a, b) for a, b in zip(one, other, strict=True) if a and b]
    return all(
        a.right == b.left and a.end == b.end and a.look is b.look for a, b in pairs if abs(a.length) > 3
    ) and bool(pairs)


def _stack_fills(stacks: Sequence[Sequence[Block]], keys: Sequence[Look]) -> list[Look]:
    """The fills of the series if the bars are stacked, from the base outwards."""
    groups: list[list[tuple[int, Block]]] = []
    pieces = [(index, block) for index, stack in enumerate(stacks) for block in stack]
    for piece in sorted(pieces, key=lambda piece: -abs(piece[1].length)):
        near = min(groups, key=lambda group: group[0][1].look.unlike(piece[1].look), default=None)
        if near and near[0][1].look.unlike(piece[1].look) < SAME_FILL:
            near.append(piece)
        elif abs(piece[1].length) >= 5:
            groups.append([piece])
    if len(keys) > 1:
        # The longest group for each key; the others are text, hatching or outlines.
        costs = np.array([[key.unlike(group[0][1].look) - min(len(group), 5) for group in groups] for key in keys])
        groups = [groups[g] for k, g in cheapest_pairs(costs) if costs[k, g] < SAME_KEY]
    else:
        groups = [group for group in groups if len({index for index, _ in group}) >= max(2, 0.6 * len(stacks))]
    fills = np.bincount([index for group in groups for index in {i for i, _ in group}], minlength=len(stacks))
    if (fills > 1).sum() < STACKED * len(stacks):
        return []
    groups.sort(key=lambda group: np.mean([abs(block.end - stacks[index][0].start) for index, block in group]))
    return [group[0][1].look for group in groups]


def _stacked(stacks: Sequence[Sequence[Block]], fills: Sequence[Look]) -> tuple[list[float], list[list[Block | None]]]:
    columns = clusters([stack[0].middle for stack in stacks], 3)
    blocks: list[list[Block | None]] = [[None] * len(columns) for _ in fills]
    for column, members in enumerate(columns):
        for stack in (stacks[index] for index in members):
            for row, block in _by_fill(stack, fills).items():
                blocks[row][column] = block
    return [stacks[members[0]][0].middle for members in columns], blocks


def _by_fill(stack: Sequence[Block], fills: Sequence[Look]) -> dict[int, Block]:
    """Each fill's part of a stack. The fills keep their order, and pieces of no fill go to a neighbour."""
    costs = np.array(
        [[min(block.look.unlike(fill), SAME_KEY) * abs(block.length) for fill in fills] for block in stack]
    )
    totals = [costs[0]]
    for row in costs[1:]:
        totals.append(np.minimum.accumulate(totals[-1]) + row)
    rows = [int(totals[-1].argmin())]
    for total in totals[-2::-1]:
        rows.insert(0, int(total[: rows[0] + 1].argmin()))
    parts = {}
    for row, group in itertools.groupby(zip(rows, stack, strict=True), key=lambda pair: pair[0]):
        members = [block for _, block in group]
        parts[row] = replace(members[0], end=members[-1].end, look=fills[row])
    return parts


def _side_by_side(
    area: Area, bars: Sequence[Block], label_pitch: float | None
) -> tuple[list[float], list[list[Block | None]]]:
    """Places the bars on the lattice of groups and slots that leaves fewest gaps and keeps each slot one fill."""
    middles = np.array([bar.middle for bar in bars])
    width = float(np.median([bar.right - bar.left for bar in bars]))
    unlike = np.array([[a.look.unlike(b.look) > SAME_FILL for b in bars] for a in bars])
    spacings = np.abs(middles[:, None] - middles).ravel()
    spacings = spacings[spacings > 0.7 * width]
    periods = [float(np.median(spacings[group])) for group in clusters(spacings.tolist(), 1.5)][:40]
    lattices = [lattice for period in periods if (lattice := _lattice(middles, period, width))]

    def cost(lattice: tuple[np.ndarray, np.ndarray, float]) -> float:
        slots, groups, period = lattice
        count = slots.max() + 1
        empty = count * (groups.max() + 1) - len(bars)
        mixed = sum(unlike[np.ix_(slots == slot, slots == slot)].sum(axis=1).min() for slot in range(count))
        # One fill throughout is one series, however its bars happen to be spaced. So is a new fill for each bar.
        needless = count > 1 and (unlike.mean() < 0.15 or (~unlike).sum() == len(bars))
        off_labels = label_pitch is not None and abs(period - label_pitch) > 0.15 * label_pitch
        return float(empty + MIXED * mixed + len(bars) * (NEEDLESS * needless + OFF_LABELS * off_labels) + 0.01 * count)

    slots, groups, period = min(lattices, key=cost, default=(np.zeros(len(bars), int), np.arange(len(bars)), 0.0))
    offsets = np.array([np.median((middles - groups * period)[slots == slot]) for slot in range(slots.max() + 1)])
    known = sorted(set(groups.tolist()))
    centres = [np.mean((middles - offsets[slots])[groups == group]) + offsets.mean() for group in known]
    positions = np.interp(range(groups.max() + 1), known, centres).tolist()
    placed = {(slot, group): bar for slot, group, bar in zip(slots, groups, bars, strict=True)}
    found = [[placed.get((slot, group)) for group in range(len(positions))] for slot in range(len(offsets))]
    blocks = [
        [bar or sliver(area, moved_to(x, series, positions)) for bar, x in zip(series, positions, strict=True)]
        for series in found
    ]
    return positions, blocks


def _lattice(middles: np.ndarray, period: float, width: float) -> tuple[np.ndarray, np.ndarray, float] | None:
    """Each bar's slot and group if groups repeat every `period`, and the exact period."""
    play = max(2.5, 0.25 * width)
    slots, groups = np.zeros(len(middles), int), np.zeros(len(middles), int)
    last: list[tuple[float, int]] = []
    for index, middle in enumerate(middles):
        # Each bar is compared with the last one of each slot, so that an inexact period does not add up.
        turns = [(middle - x) / period for x, _ in last]
        fitting = [slot for slot, turn in enumerate(turns) if round(turn) and abs(turn - round(turn)) * period <= play]
        slots[index] = slot = fitting[0] if fitting else len(last)
        groups[index] = last[slot][1] + round(turns[slot]) if fitting else int((middle - middles[0] + play) // period)
        last[slot : slot + 1] = [(middle, groups[index])]
    if len(last) * (width - 3) > period + play:
        return None
    phases = np.array([np.median((middles - groups * period)[slots == slot]) for slot in range(len(last))])
    # A group begins after the widest gap, which lies elsewhere if the first group lacks its first bar.
    order = np.argsort(phases)
    gaps = np.diff(phases[order], append=phases.min() + period)
    cut = len(order) if gaps[-1] >= gaps.max() - play else int(gaps.argmax()) + 1
    groups += np.isin(slots, order[cut:])
    return np.argsort(np.roll(order, -cut))[slots], groups - groups.min(), period


def _named(
    blocks: Sequence[Sequence[Block | None]], keys: Sequence[Look], entries: Sequence[Entry], stacked: bool
) -> list[Entry | None]:
    """The legend's entry for each series. Where fills say little, the legend follows the bars' order."""
    named: list[Entry | None] = [None] * len(blocks)
    if not keys or (len(blocks) == 1 and len(keys) > 1):
        return named
    costs = np.array([[np.median([key.unlike(b.look) for b in row if b]) for key in keys] for row in blocks])
    out_of_order = np.abs(np.subtract.outer(range(len(blocks)), range(len(keys))))
    for row, key in cheapest_pairs(costs + (0 if stacked else 1.5) * out_of_order):
        if costs[row, key] < SAME_KEY or len(keys) == len(blocks) > 1:
            named[row] = entries[key]
    return named
