"""Small operations on boxes and masks."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from figaudit.extraction.ink import Floats, Mask, Pixels
from figaudit.model import Box

Counts = NDArray[np.integer]

DOWN, ACROSS = 0, 1
"""The axes of an array."""


def gap_across(one: Box, other: Box) -> int:
    """The horizontal distance between two boxes; negative where they overlap."""
    return max(one.left, other.left) - min(one.right, other.right)


def gap_down(one: Box, other: Box) -> int:
    """The vertical distance between two boxes; negative where they overlap."""
    return max(one.top, other.top) - min(one.bottom, other.bottom)


def gap(one: Box, other: Box) -> int:
    return max(gap_across(one, other), gap_down(one, other))


def painted(shape: tuple[int, ...], boxes: Iterable[Box]) -> Mask:
    mask = np.zeros(shape[:2], bool)
    for box in boxes:
        mask[max(box.top, 0) : max(box.bottom, 0), max(box.left, 0) : max(box.right, 0)] = True
    return mask


def cosine(offsets: Floats, direction: Floats) -> Floats:
    """How nearly colours, as offsets from their background, are shades of one ink."""
    lengths = np.linalg.norm(offsets, axis=-1) * np.linalg.norm(direction)
    return np.asarray(offsets @ direction / np.maximum(lengths, 1e-6))


def long_runs(mask: Mask, length: float, axis: int) -> Mask:
    """The pixels that belong to a straight run of at least `length` along `axis`."""
    return _morph(mask, cv2.MORPH_OPEN, _bar(length, axis))


def bridged(mask: Mask, gap: float, axis: int) -> Mask:
    """`mask` with its gaps of up to `gap` along `axis` closed."""
    return mask | _morph(mask, cv2.MORPH_CLOSE, _bar(gap + 1, axis))


def solid(mask: Mask, side: float) -> Mask:
    """The parts of `mask` that are at least `side` thick both ways."""
    return _morph(mask, cv2.MORPH_OPEN, np.ones((int(side) | 1,) * 2, np.uint8))


def widened(mask: Mask, reach: float) -> Mask:
    return _morph(mask, cv2.MORPH_DILATE, np.ones((2 * round(reach) + 1,) * 2, np.uint8))


def filled(mask: Mask, axis: int) -> Mask:
    """Which columns (DOWN) or rows (ACROSS) hold anything."""
    return np.asarray(mask.any(axis=axis))


def components(mask: Mask, connectivity: int = 8) -> tuple[Counts, Counts]:
    """Each pixel's connected part, 0 being the background, and OpenCV's statistics for each part."""
    _, parts, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8), connectivity=connectivity)
    return np.asarray(parts, np.int32), np.asarray(stats, np.int32)


def touching_border(mask: Mask) -> Mask:
    """The connected parts of `mask` that reach the edge of the array."""
    parts, _ = components(mask, connectivity=4)
    return np.isin(parts, np.concatenate([parts[0], parts[-1], parts[:, 0], parts[:, -1]])) & mask


def ridges(pixels: Pixels, reach: int) -> Pixels:
    """How much each pixel stands out from both the pixel `reach` rows above it and the one as far below."""
    window = np.ones((2 * reach + 1, 1), np.uint8)
    darker, lighter = (cv2.morphologyEx(pixels, kind, window) for kind in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT))
    red, green, blue = cv2.split(cv2.max(darker, lighter))
    return np.asarray(cv2.max(cv2.max(red, green), blue), np.uint8)


def clusters(values: Sequence[float], reach: float) -> list[list[int]]:
    """The indices of `values` in ascending order, cut wherever the next value is more than `reach` further."""
    groups: list[list[int]] = []
    for index in np.argsort(values, kind="stable").tolist():
        if not groups or values[index] - values[groups[-1][-1]] > reach:
            groups.append([])
        groups[-1].append(index)
    return groups


def cheapest_pairs(costs: Floats) -> list[tuple[int, int]]:
    """The rows and columns that pair off at the least total cost."""
    from scipy.optimize import linear_sum_assignment  # slow to import, and a heatmap never needs it

    rows, columns = linear_sum_assignment(costs)
    return list(zip(rows.tolist(), columns.tolist(), strict=True))


def _bar(length: float, axis: int) -> Pixels:
    # An even kernel has no centre, and would shift the result by a pixel.
    odd = max(1, round(length)) | 1
    return np.ones((1, odd) if axis == ACROSS else (odd, 1), np.uint8)


def _morph(mask: Mask, operation: int, kernel: Pixels) -> Mask:
    result = cv2.morphologyEx(mask.astype(np.uint8), operation, kernel, borderType=cv2.BORDER_CONSTANT, borderValue=0)
    return np.asarray(result > 0)
