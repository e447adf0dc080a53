"""Telling the lines of a chart apart by the colour that they are drawn in."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from figaudit.extraction.boxes import grown
from figaudit.extraction.ink import Floats, Ink, Mask, extent, runs
from figaudit.extraction.plots.areas import Area
from figaudit.extraction.plots.glyphs import SAME_INK
from figaudit.extraction.plots.legend import Entry, Legend
from figaudit.extraction.plots.shapes import ACROSS, DOWN, components, cosine, filled, widened

# Cosines between colours. The keys of one pen agree to the first, and the pixels along one line to the second.
SAME_PEN, SAME_STROKE = 0.996, 0.99
MOST_PENS = 10
# A line stands out from its background by at least this much, as a distance between colours.
FAINTEST_LINE = 32
# Degrees between a pixel's colour and its pen's, seen from the background. Compression tints thin lines.
WIDEST_TINT = 28
# A pixel with this cover is on a line. The pale band of a confidence interval has less.
ON_LINE = 0.38


@dataclass(frozen=True, eq=False)
class Pen:
    """All ink of one colour in an area, and the legend's entries in that colour, if it has any."""

    cover: Ink
    entries: tuple[Entry, ...]

    @cached_property
    def mask(self) -> Mask:
        return self.cover > ON_LINE

    @cached_property
    def span(self) -> tuple[int, int]:
        inked = runs(filled(self.mask, DOWN))
        return inked[0][0], inked[-1][1]

    @property
    def is_level(self) -> bool:
        return bool(np.ptp(np.flatnonzero(filled(self.mask, ACROSS))) <= self.width + 2)

    @cached_property
    def strands(self) -> np.ndarray:
        """How many separate strokes each column crosses."""
        return np.asarray((np.diff(self.mask.astype(np.int8), axis=0, prepend=0) > 0).sum(axis=0))

    @cached_property
    def width(self) -> float:
        """The thickness of the line in pixels. Markers are thicker, but short."""
        depth = cv2.distanceTransform(self.mask.astype(np.uint8), cv2.DIST_L2, 3).max(axis=0)
        return max(1.0, 2 * float(np.quantile(depth[depth > 0], 0.35)) - 0.5)


def find_pens(area: Area, legend: Legend | None) -> list[Pen]:
    """The pens of the legend's entries that drew in the area; with no legend, each colour that runs a long way."""
    offsets = area.pixels.astype(np.float32) - area.background
    strength = np.linalg.norm(offsets, axis=2)
    strength[_clutter(area, strength > FAINTEST_LINE / 2, offsets)] = 0
    families = (
        _families(legend.entries, area.background)
        if legend
        else [(c, ()) for c in _colours(offsets, strength, area.view.em)]
    )
    if not families:
        return []
    rows, columns = np.nonzero(strength > FAINTEST_LINE / 2)
    shades, peaks = offsets[rows, columns], cv2.dilate(strength, np.ones((3, 3), np.uint8))[rows, columns]
    tints = np.array([np.degrees(np.arccos(np.clip(cosine(shades, colour), -1, 1))) for colour, _ in families])
    ratios = np.array([np.log(peaks / np.linalg.norm(colour)) for colour, _ in families])
    # A thin line is paler than its pen, but no line is darker.
    owners = (tints + np.where(ratios > 0, 40 * np.maximum(ratios - 0.1, 0), -8 * ratios)).argmin(axis=0)
    # Black ink, of frames and text, is nobody's unless a pen is as neutral as it.
    black = np.where(area.background.mean() > 128, 0, 255) - area.background
    owners[tints.min(axis=0) > np.degrees(np.arccos(np.clip(cosine(shades, black), -1, 1))) + 12] = -1
    pens = []
    for index, (colour, entries) in enumerate(families):
        own = (owners == index) & (tints[index] < WIDEST_TINT)
        cover = np.zeros(strength.shape, np.float32)
        cover[rows[own], columns[own]] = np.clip(shades[own] @ colour / (colour @ colour), 0, 1)
        fill = _fill(cover, area.view.em)
        cover = np.where(fill < 0.7, (cover - fill) / np.maximum(1 - fill, 0.3), cover).astype(np.float32)
        cover = _lines_only(_without_reference(cover, area.view.em), area.view.em)
        box = extent(cover > ON_LINE)
        # A level line without a name is a rule, such as the level of chance.
        if (
            box
            and (cover > ON_LINE).any(axis=0).sum() > (1 if entries else 3) * area.view.em
            and (entries or box.height > 4)
        ):
            pens.append(Pen(cover, entries))
    return pens


def key_colour(entry: Entry, background: Floats) -> Floats:
    """The colour of a key's line, as an offset from `background`."""
    offsets = entry.pixels.astype(np.float32) - entry.background
    strength = np.linalg.norm(offsets, axis=2)
    strongest = offsets[strength.argmax(axis=0), np.arange(offsets.shape[1])]
    usual = np.median(strongest[strength.max(axis=0) >= 0.4 * strength.max()], axis=0)
    alike = strength * (cosine(offsets, usual) > 0.97)
    return np.asarray(offsets[alike >= 0.88 * alike.max()].mean(axis=0) + entry.background - background, np.float32)


def _families(entries: Sequence[Entry], background: Floats) -> list[tuple[Floats, tuple[Entry, ...]]]:
    """The entries by colour. Those of one colour differ by their markers or dashes."""
    families: list[tuple[Floats, tuple[Entry, ...]]] = []
    colours = [(key_colour(entry, background), entry) for entry in entries]
    for colour, entry in sorted(colours, key=lambda pair: -float(np.linalg.norm(pair[0]))):
        for index, (other, members) in enumerate(families):
            if cosine(colour, other) > SAME_PEN and np.linalg.norm(colour) > 0.7 * np.linalg.norm(other):
                families[index] = other, (*members, entry)
                break
        else:
            families.append((colour, (entry,)))
    return [family for family in families if np.linalg.norm(family[0]) > FAINTEST_LINE]


def _colours(offsets: Floats, strength: Floats, em: float) -> list[Floats]:
    """The hues along the middles of the strokes, commonest first."""
    crests = (strength - _fill(strength, em) > FAINTEST_LINE) & (
        strength >= 0.9 * cv2.dilate(strength, np.ones((5, 5), np.uint8))
    )
    shades = offsets[crests]
    colours: list[Floats] = []
    least = max(0.06 * len(shades), 0.08 * strength.shape[1])
    while len(shades) >= least and len(colours) < MOST_PENS:
        samples = shades[:: 1 + len(shades) // 60]
        near = max((cosine(shades, sample) > SAME_STROKE for sample in samples), key=np.count_nonzero)
        if near.sum() < least:
            break
        lengths = np.linalg.norm(shades[near], axis=1)
        colours.append(np.median(shades[near][lengths >= np.median(lengths)], axis=0))
        shades = shades[cosine(shades, colours[-1]) < SAME_INK]
    return colours


def _fill(levels: Floats, em: float) -> Floats:
    """The wash of colour under a line or around it, without the line."""
    return np.asarray(cv2.morphologyEx(levels, cv2.MORPH_OPEN, np.ones((round(1.2 * em) | 1,) * 2)), np.float32)


def _clutter(area: Area, ink: Mask, offsets: Floats) -> Mask:
    """Text, and the frames of legends. A line that runs through a label keeps its pixels."""
    words = [a.box for a in area.labels if len(a.text) > 1 and a.confidence > 0.7 and a.size < 2 * area.view.em]
    lettered = area.mask_of([grown(box, 2) for box in words])
    neutral = np.ptp(offsets + area.background, axis=2) < 25
    framed = area.mask_of([grown(box, round(area.view.em)) for box in area.hidden]) & neutral
    parts, stats = components(ink)
    reaches_out = np.bincount(parts[~lettered], minlength=len(stats)) > 0
    return np.asarray(framed | (lettered & (neutral | ~reaches_out[parts])))


def _without_reference(cover: Ink, em: float) -> Ink:
    """Drops a level line from edge to edge, such as that of chance, which shares its colour with a curve."""
    mask, margin = cover > ON_LINE, round(0.7 * em)
    ruled = (mask.mean(axis=1) > 0.5) & mask[:, :margin].any(axis=1) & mask[:, -margin:].any(axis=1)
    rest = cover * ~widened(ruled[:, None], 1)
    return rest if (rest > ON_LINE).any(axis=0).mean() > 0.3 else cover


def _lines_only(cover: Ink, em: float) -> Ink:
    """Drops specks, tick marks and the fringes of other colours: whatever is not part of something long."""
    mask = cover > ON_LINE
    parts, stats = components(widened(mask, 0.45 * em))
    long = stats[:, cv2.CC_STAT_WIDTH] > 3.2 * em
    # A marker may show on its own where its line is hidden under another.
    blot = np.bincount(parts[mask], minlength=len(stats)) > 0.15 * em**2
    blot[np.concatenate([parts[0], parts[-1], parts[:, 0], parts[:, -1]])] = False
    return np.asarray(cover * ((long | blot)[parts] & (parts > 0)), np.float32)
