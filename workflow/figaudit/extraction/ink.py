"""Lifting text off whatever it is printed on, so that all text looks alike to the OCR engines."""

import math
from typing import TypeVar, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from figaudit.model import Box

Pixels = NDArray[np.uint8]
"""Height x width x RGB."""
Ink = NDArray[np.float32]
"""Height x width: the share of each pixel that is covered, from 0 to 1."""
Mask = NDArray[np.bool_]
Floats = NDArray[np.floating]
Integers = NDArray[np.integer]
T = TypeVar("T", bound=np.generic)

# Differences of colour below this many levels are compression noise, not print.
FAINTEST_INK = 12
# A pixel with this cover belongs to a stroke. Thin strokes of small text reach little more.
STROKE = 0.3


def crop(array: NDArray[T], box: Box) -> NDArray[T]:
    """The part of `array` inside `box`, which may reach beyond it."""
    return array[max(box.top, 0) : max(box.bottom, 0), max(box.left, 0) : max(box.right, 0)]


def usual_colour(pixels: Pixels) -> Floats:
    """The most common colour, robust to noise and to ink that covers nearly half of the pixels."""
    flat = pixels.reshape(-1, 3)
    flat = flat[:: max(1, len(flat) // 20_000)]
    coarse = flat.astype(np.int32) >> 4
    bins = coarse[:, 0] << 8 | coarse[:, 1] << 4 | coarse[:, 2]
    return np.asarray(np.median(flat[bins == np.bincount(bins).argmax()], axis=0), np.float32)


def distance(pixels: Pixels, colour: Floats) -> Pixels:
    """How far each pixel is from `colour`, in levels of the channel that differs most."""
    scalar = cast("cv2.typing.MatLike", (*map(float, colour), 0.0))  # OpenCV takes a tuple, though its stubs do not
    red, green, blue = cv2.split(cv2.absdiff(np.ascontiguousarray(pixels), scalar))
    return np.asarray(cv2.max(cv2.max(red, green), blue), np.uint8)


def lift(pixels: Pixels, background: Floats | None = None) -> Ink:
    """The cover of one colour of ink on one colour of background; all zero where nothing is printed."""
    if not pixels.size:
        return np.zeros(pixels.shape[:2], np.float32)
    offsets = pixels.astype(np.float32) - (usual_colour(pixels) if background is None else background)
    lengths = np.linalg.norm(offsets, axis=2)
    if lengths.max() < FAINTEST_INK:
        return np.zeros(pixels.shape[:2], np.float32)
    direction = offsets[lengths >= 0.7 * lengths.max()].mean(axis=0)
    cover = offsets @ direction / max(float(direction @ direction), 1.0)
    return np.asarray(np.clip(cover / max(float(cover.max()), 1e-6), 0, 1), np.float32)


def opened(levels: Pixels, kernel: Pixels) -> Pixels:
    """Only what the kernel, whose sides are odd, fits into."""
    return np.asarray(cv2.morphologyEx(levels, cv2.MORPH_OPEN, kernel, borderValue=(0,)), np.uint8)


def extent(mask: Mask) -> Box | None:
    """The smallest box around everything that is set."""
    left, top, width, height = cv2.boundingRect(mask.astype(np.uint8)) if mask.size else (0, 0, 0, 0)
    return Box(left, top, left + width, top + height) if width else None


def trim(ink: Ink) -> Ink:
    """`ink` without its empty margins; of size 0 if there is none."""
    box = extent(ink > STROKE)
    return crop(ink, box) if box else ink[:0, :0]


def upright(ink: Ink, angle: float) -> Ink:
    """Text that runs `angle` degrees anticlockwise from the horizontal, turned to run left to right."""
    if angle % 90 == 0 or not ink.size:
        return np.rot90(ink, -round(angle / 90))
    # Resampling blurs thin strokes, so the result is twice as large.
    height, width = ink.shape
    side = 2 * math.ceil(math.hypot(height, width)) + 4
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), -angle, 2)
    turn[:, 2] += (side - width) / 2, (side - height) / 2
    return np.asarray(np.clip(cv2.warpAffine(ink, turn, (side, side), flags=cv2.INTER_CUBIC), 0, 1), np.float32)


def runs(mask: Mask, bridge: float = 0) -> list[tuple[int, int]]:
    """Start and end of each run of True in a profile. Gaps of up to `bridge` do not end a run."""
    steps = np.flatnonzero(np.diff(mask.astype(np.int8), prepend=0, append=0))
    found: list[tuple[int, int]] = []
    for start, end in zip(steps[::2].tolist(), steps[1::2].tolist(), strict=True):
        if found and start - found[-1][1] <= bridge:
            start = found.pop()[0]
        found.append((start, end))
    return found


def text_lines(ink: Ink) -> list[Ink]:
    """The lines of a block of upright text, top to bottom, each trimmed."""
    bands = runs(np.any(ink > STROKE, axis=1))
    tallest = max((end - start for start, end in bands), default=0)
    # Dots, accents and underscores lie apart from their line and are much lower than it.
    lines = [list(band) for band in bands if band[1] - band[0] >= 0.45 * tallest]
    for start, end in bands:
        nearest = min(lines, key=lambda line: max(line[0] - end, start - line[1]))
        if max(nearest[0] - end, start - nearest[1]) <= 0.35 * tallest:
            nearest[:] = min(nearest[0], start), max(nearest[1], end)
    return [trim(ink[start:end]) for start, end in lines]
