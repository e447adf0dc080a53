"""The straight edges and the print in a picture, told apart."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from figaudit.extraction.canvas import Canvas
from figaudit.extraction.ink import Mask, Pixels, opened

# Geometry needs no more resolution than this text height gives.
WORKING_TEXT_HEIGHT = 11
# In text heights: an edge this long is not part of a character.
SHORTEST_EDGE = 1.35
# An edge is a step from one colour to another, and not a drawn line, if colours differ this many pixels away too.
STEP_REACH = 3
# Levels by which print differs from its cell, at the least.
FAINTEST_PRINT = 14
# In levels: a twist of this size is a corner or a glyph, and a mean twist of that size around those is ringing.
DETAIL, RINGING = 40, 0.55


@dataclass(frozen=True, eq=False)
class Surface:
    """A picture reduced `factor` times. Its pairs of masks hold vertical edges first, then horizontal ones.

    `unit` is the text height. `steps` are the edges that part two colours, unlike a drawn line.
    `noise` is the difference of colour, in levels, that compression alone makes.
    """

    pixels: Pixels
    factor: int
    unit: float
    noise: int
    edges: tuple[Pixels, Pixels]
    steps: tuple[Mask, Mask]
    printed: Mask

    @cached_property
    def strong_steps(self) -> list[Mask]:
        """The steps that compression cannot have made."""
        return [steps & (edges > 3 * self.noise - 2) for steps, edges in zip(self.steps, self.edges, strict=True)]


def surface_of(canvas: Canvas) -> Surface:
    factor = max(1, int(canvas.text_height / WORKING_TEXT_HEIGHT))
    height, width = (max(1, side // factor) for side in canvas.pixels.shape[:2])
    whole = canvas.pixels[: height * factor, : width * factor]
    pixels = np.asarray(cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA), np.uint8)
    unit = canvas.text_height / factor
    noise = _noise(pixels)
    channels = pixels if noise == 1 else _faded_hue(pixels)
    length = round(SHORTEST_EDGE * unit) | 1

    changes = [_change(channels, axis, 0) for axis in (1, 0)]
    kernels = (np.ones((length, 1), np.uint8), np.ones((1, length), np.uint8))
    straight = [_straight(changes[axis], changes[1 - axis], kernels[axis], noise) for axis in (0, 1)]
    network = _network((straight[0] > noise) | (straight[1] > noise), length)
    vertical, horizontal = (np.where(network & (edge > noise), edge, 0).astype(np.uint8) for edge in straight)
    far = [opened(_change(channels, axis, STEP_REACH), kernel) for axis, kernel in zip((1, 0), kernels, strict=True)]
    near_edge = cv2.dilate(network.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    printed = (np.maximum(*changes) > FAINTEST_PRINT + 2 * noise) & ~near_edge
    steps = (_steps(vertical, far[0], noise), _steps(horizontal, far[1], noise))
    return Surface(pixels, factor, unit, noise, (vertical, horizontal), steps, printed)


def _faded_hue(pixels: Pixels) -> Pixels:
    """Lossy formats keep brightness sharp and smear hue over blocks of 16 pixels, which would pass for edges."""
    grey = cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    return np.asarray(cv2.addWeighted(pixels, 0.3, grey, 0.7, 0), np.uint8)


def _change(pixels: Pixels, axis: int, reach: int) -> Pixels:
    """The change of colour across the boundary before each pixel, measured `reach` pixels away on either side."""
    margins = (0, 0, reach + 1, reach) if axis else (reach + 1, reach, 0, 0)
    padded = cv2.copyMakeBorder(pixels, *margins, cv2.BORDER_REPLICATE)
    height, width = pixels.shape[:2]
    red, green, blue = cv2.split(cv2.absdiff(padded[:height, :width], padded[-height:, -width:]))
    return np.asarray(cv2.max(cv2.max(red, green), blue), np.uint8)


def _straight(across: Pixels, along: Pixels, kernel: Pixels, noise: int) -> Pixels:
    """The edges as long as the kernel. The top of a blurred word is one too, but its colour changes along it."""
    edges = opened(across, kernel)
    both_sides = np.ones((1, 2) if kernel.shape[1] == 1 else (2, 1), np.uint8)
    rough = cv2.dilate(along, both_sides) > np.maximum(edges // 2, noise)
    return np.asarray(edges * (cv2.blur(rough.astype(np.uint8) * 100, kernel.shape[::-1]) < 45), np.uint8)


def _steps(edges: Pixels, far: Pixels, noise: int) -> Mask:
    """Resampling leaves a faint echo beside a line, so a step must be a fair part of the strongest edge nearby."""
    strongest = cv2.dilate(edges, np.ones((2 * STEP_REACH + 1,) * 2, np.uint8))
    return np.asarray((edges > 0) & (far > noise) & (far > strongest // 12))


def _noise(pixels: Pixels) -> int:
    """Lossy compression rings around sharp detail; a clean picture is flat two pixels from it."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    # This mixed derivative is zero on the straight edges of cells and along colour bars.
    twist = np.abs(cv2.filter2D(grey, cv2.CV_16S, np.array([[1, -1], [-1, 1]])))
    detail = (twist > DETAIL).astype(np.uint8)
    ring = cv2.dilate(detail, np.ones((11, 11), np.uint8)) > cv2.dilate(detail, np.ones((5, 5), np.uint8))
    if not ring.any() or twist[ring].clip(max=6).mean() < RINGING:
        return 1
    return round(1.5 + float(twist[ring].clip(max=30).mean()))


def _network(edges: Mask, length: int) -> Mask:
    """The edges that meet others or are long, which the strokes of large characters do not and are not."""
    joined = cv2.dilate(edges.astype(np.uint8), np.ones((3, 3), np.uint8))
    _, owners, stats, _ = cv2.connectedComponentsWithStats(joined)
    sides = stats[:, 2:4]
    return np.asarray(((sides.min(axis=1) > 1.3 * length) | (sides.max(axis=1) > 3 * length))[owners] & edges)
