"""Colour as a witness: it cannot confirm a last digit, but it catches a lost sign or point, and a wrong number."""

import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from figaudit.extraction.heatmap.colourbar import ColourBar
from figaudit.extraction.heatmap.grid import DISTINCT, shades_among
from figaudit.extraction.ink import Floats

# Colour is heard if it agrees with the first of these shares of a panel's first readings, and believed if it agrees
# with the second of the final ones. Otherwise it tracks something else, such as each row's shares.
WORTH_HEARING, FAITHFUL = 0.6, 0.88
# As shares of the range of values: a number this near to what its colour says agrees, one this far is opposed.
NEAR, FAR = 0.03, 0.08
# A bar may show shares beside cells in percent, or the other way round.
UNITS = (1, 100, 0.01)
# Without a bar, the panel's own cells are the scale. It takes this many, in enough shades to trace a colour map.
FEWEST_CELLS, FEWEST_SHADES = 8, 5
# In levels: a colour this far from all others has no sure place on the map.
WIDEST_GAP = 5 * DISTINCT


@dataclass(frozen=True, eq=False)
class ColourWitness:
    """The interval that each cell's colour stands for; NaN where it stands for none. `extent` is the scale's."""

    lows: Floats
    highs: Floats
    extent: float

    def opinion(self, index: int, value: float) -> bool | None:
        miss = max(self.lows[index] - value, value - self.highs[index])
        return True if miss <= NEAR * self.extent else False if miss > FAR * self.extent else None

    def opinions(self, values: Sequence[float | None]) -> list[bool | None]:
        return [self.opinion(index, value) for index, value in enumerate(values) if value is not None]

    def describe(self, index: int) -> str:
        low, high = self.lows[index], self.highs[index]
        if np.isfinite(low) and np.isfinite(high):
            return f"{low:.3g} to {high:.3g}"
        return f"{low:.3g} or more" if np.isfinite(low) else f"{high:.3g} or less"

    def agreement(self, values: Sequence[float | None]) -> float:
        """The share of the values that agree with their colours. One cell may be wrong even in a small panel."""
        opinions = self.opinions(values)
        agreeing = opinions.count(True)
        return min(1, agreeing / (len(opinions) - 1)) if agreeing >= 3 else 0


def colour_witness(
    values: Sequence[float | None], colours: Floats, rounding: float, bar: ColourBar | None, noise: int
) -> ColourWitness | None:
    """The colour bar if it agrees with the first readings, or else the order of the cells' own colours."""
    best, agreement = None, WORTH_HEARING
    for witness in _witnesses(np.array(values, float), colours, bar, noise):
        rounded = ColourWitness(witness.lows - rounding, witness.highs + rounding, witness.extent)
        if rounded.agreement(values) > agreement:
            best, agreement = rounded, rounded.agreement(values)
        if agreement >= FAITHFUL:
            break
    return best


def is_relative(values: Floats, colours: Floats, noise: int) -> bool:
    """Whether each row or each column is coloured on a scale of its own."""
    for relative in _relative_values(values):
        for witness in _witnesses(relative, colours, None, noise):
            if all(witness.opinion(index, value) for index, value in enumerate(relative) if not np.isnan(value)):
                return True
    return False


def _relative_values(values: Floats) -> Iterator[Floats]:
    """Shares of a line's sum, as in many confusion matrices, and places in its range, as in a styled data frame."""
    for axis in (1, 0):
        low, high = (extreme.reduce(values, axis=axis, keepdims=True) for extreme in (np.fmin, np.fmax))
        yield ((values - low) / np.maximum(high - low, 1e-12)).ravel()
        if np.nanmin(values) >= 0:
            yield (values / np.maximum(np.nansum(values, axis=axis, keepdims=True), 1e-12)).ravel()


def _witnesses(values: Floats, colours: Floats, bar: ColourBar | None, noise: int) -> Iterator[ColourWitness]:
    if bar and (scale := bar.scale):
        estimates = [bar.estimate(colour) for colour in colours]
        lows = np.array([(-np.inf if e.low is None else e.low) if e else np.nan for e in estimates])
        highs = np.array([(np.inf if e.high is None else e.high) if e else np.nan for e in estimates])
        for unit in UNITS:
            yield ColourWitness(lows * unit, highs * unit, (scale.high - scale.low) * unit)
    known = ~np.isnan(values)
    shades = shades_among(colours[known], noise)
    if known.sum() >= FEWEST_CELLS and shades >= FEWEST_SHADES and np.ptp(colours[known], axis=0).max() > DISTINCT:
        places = np.full(len(values), np.nan)
        places[known] = _along_the_map(colours[known])
        both_ways = [_by_order(values, way * places, DISTINCT / 2 + 2 * noise) for way in (1, -1)]
        yield max(both_ways, key=lambda found: found[1])[0]


def _along_the_map(colours: Floats) -> Floats:
    """How far along the colour map each colour lies. Their shortest spanning tree follows the map from end to end."""
    distinct, owners = np.unique(colours.round(), axis=0, return_inverse=True)
    first_walk = _walk(distinct, 0)
    return np.asarray(_walk(distinct, int(first_walk.argmax()))[owners])


def _walk(colours: Floats, start: int) -> Floats:
    """The distance from `start` to each colour through the tree that Prim's algorithm grows."""
    walked = np.full(len(colours), np.nan)
    gaps, via = np.full(len(colours), np.inf), np.zeros(len(colours))
    gaps[start] = 0
    for _ in colours:
        nearest = int(np.where(np.isnan(walked), gaps, np.inf).argmin())
        walked[nearest] = via[nearest] + gaps[nearest]
        steps = np.linalg.norm(colours - colours[nearest], axis=1)
        via, gaps = np.where(steps < gaps, walked[nearest], via), np.minimum(steps, gaps)
    return walked


def _by_order(values: Floats, places: Floats, tolerance: float) -> tuple[ColourWitness, int]:
    """Intervals from the longest chain of cells whose values rise along the map, and the length of that chain."""
    order = np.lexsort((values, places))[: np.count_nonzero(~np.isnan(values))]
    chain = order[_longest_rise(values[order].tolist())]
    bounds = np.concatenate([[-np.inf] * 2, values[chain], [np.inf] * 2])
    # The next link but one on either side, since a misread cell may have slipped into the chain.
    lows = bounds[np.searchsorted(places[chain], places - tolerance, side="left")]
    highs = bounds[np.searchsorted(places[chain], places + tolerance, side="right") + 3]
    # Across a wide gap in the colours, the tree may have taken a short cut.
    placed = np.abs(places[:, None] - places[chain]).min(axis=1) < WIDEST_GAP
    # Three cells alike in number and colour vouch for one another.
    _, kinds, counts = np.unique(np.column_stack([values, places]), axis=0, return_inverse=True, return_counts=True)
    vouched = np.where(counts[kinds.ravel()] >= 3, values, np.nan)
    lows, highs = np.fmin(lows, vouched), np.fmax(highs, vouched)
    unplaced = np.where(placed, 0, np.nan)
    extent = float(np.ptp(np.percentile(values[chain], (2, 98))))
    return ColourWitness(lows + unplaced, highs + unplaced, extent), len(chain)


def _longest_rise(values: Sequence[float]) -> list[int]:
    """The indices of a longest subsequence that never falls."""
    tails: list[int] = []
    before: dict[int, int | None] = {}
    for index, value in enumerate(values):
        length = bisect.bisect_right(tails, value, key=values.__getitem__)
        before[index] = tails[length - 1] if length else None
        tails[length : length + 1] = [index]
    chain = [tails[-1]]
    while (previous := before[chain[-1]]) is not None:
        chain.append(previous)
    return chain[::-1]
