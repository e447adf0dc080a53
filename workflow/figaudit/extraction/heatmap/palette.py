"""Colour as a witness: it cannot confirm a last digit, but it catches a lost sign or point, and a wrong number."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from figaudit.extraction.heatmap.colourbar import ColourBar
from figaudit.extraction.ink import Floats

# Colour testifies only in a panel where it agrees with this share of the numbers. Elsewhere it tracks something
# else, such as each row's shares.
FAITHFUL = 0.85
# As shares of the range of values: a number this near to what its colour says agrees, one this far is opposed.
NEAR, FAR = 0.03, 0.08
# A bar may show shares beside cells in percent, or the other way round.
UNITS = (1, 100, 0.01)
# Without a bar, the panel's other cells are the scale. It takes this many.
FEWEST_CELLS = 8
# Levels by which two colours differ at a glance.
DISTINCT = 20


@dataclass(frozen=True, eq=False)
class BarWitness:
    """Each cell's interval by the colour bar; NaN where its colour is not on the bar."""

    lows: Floats
    highs: Floats
    extent: float
    rounding: float

    def opinion(self, index: int, value: float) -> bool | None:
        miss = max(self.lows[index] - value, value - self.highs[index]) - self.rounding
        return True if miss <= NEAR * self.extent else False if miss > FAR * self.extent else None

    def expected(self, index: int) -> float:
        ends = [end for end in (self.lows[index], self.highs[index]) if np.isfinite(end)]
        return float(np.mean(ends)) if ends else np.nan


@dataclass(frozen=True, eq=False)
class CellWitness:
    """The panel's own cells as a scale: like numbers have like colours. `values` is NaN where there is none."""

    values: Floats
    colours: Floats
    noise: int

    def opinion(self, index: int, value: float) -> bool | None:
        others = self._others(index)
        values, misses = self.values[others], np.linalg.norm(self.colours[others] - self.colours[index], axis=1)
        order = np.argsort(values, kind="stable")
        at = int(np.searchsorted(values[order], value))
        # Two neighbours on each side, since one may be misread itself.
        neighbours = order[max(at - 2, 0) : at + 2]
        if self._between(index, others[neighbours]):
            return True
        lookalikes = np.argsort(misses, kind="stable")[:2]
        elsewhere = np.abs(values[lookalikes] - value).min() > FAR * np.ptp(np.percentile(values, (2, 98)))
        unlike = misses[neighbours].min() > DISTINCT + 2 * self.noise + 2.5 * misses[lookalikes].max()
        return False if elsewhere and unlike else None

    def expected(self, index: int) -> float:
        others = self._others(index)
        return float(self.values[others[np.abs(self.colours[others] - self.colours[index]).sum(axis=1).argmin()]])

    def _others(self, index: int) -> Floats:
        known = np.flatnonzero(~np.isnan(self.values))
        return np.asarray(known[known != index])

    def _between(self, index: int, neighbours: Floats) -> bool:
        """Whether a cell's colour lies on the way from one neighbour's to the next."""
        starts, ends = self.colours[neighbours[:-1]], self.colours[neighbours[1:]]
        ways, offsets = ends - starts, self.colours[index] - starts
        lengths = np.linalg.norm(ways, axis=1)
        shares = np.clip((offsets * ways).sum(axis=1) / np.maximum(lengths**2, 1), 0, 1)
        misses = np.linalg.norm(offsets - shares[:, None] * ways, axis=1)
        return bool((misses <= DISTINCT / 2 + 2 * self.noise + 0.15 * np.minimum(lengths, 150)).any())


def colour_witness(
    values: Sequence[float | None], colours: Floats, rounding: float, bar: ColourBar | None, noise: int
) -> BarWitness | CellWitness | None:
    """The colour bar if it agrees with the first readings, or else the cells if they agree with one another."""
    known = {index: value for index, value in enumerate(values) if value is not None}
    candidates: list[BarWitness | CellWitness] = []
    if bar and (scale := bar.scale):
        estimates = [bar.estimate(colour) for colour in colours]
        lows = np.array([(-np.inf if e.low is None else e.low) if e else np.nan for e in estimates])
        highs = np.array([(np.inf if e.high is None else e.high) if e else np.nan for e in estimates])
        candidates += [
            BarWitness(lows * unit, highs * unit, (scale.high - scale.low) * unit, rounding) for unit in UNITS
        ]
    if len(known) >= FEWEST_CELLS and np.ptp(colours[list(known)], axis=0).max() > DISTINCT:
        candidates.append(CellWitness(np.array(values, float), colours, noise))
    for witness in candidates:
        opinions = [witness.opinion(index, value) for index, value in known.items()]
        if _faithful(opinions, isinstance(witness, BarWitness)):
            return witness
    return None


def _faithful(opinions: Sequence[bool | None], by_bar: bool) -> bool:
    agreeing, opposed = opinions.count(True), opinions.count(False)
    # One cell may always be wrong. Among the cells themselves, those at the ends of the range cannot be placed.
    spare = max(1, (1 - FAITHFUL) * len(opinions))
    return agreeing >= max(3, len(opinions) - spare - (0 if by_bar else 2)) and opposed <= max(1, spare / 2)
