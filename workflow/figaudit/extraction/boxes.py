"""Arithmetic on boxes."""

import math
from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from figaudit.model import Box


def around(boxes: Iterable[Box]) -> Box:
    """The smallest box that holds them all. There must be at least one."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def area_of(box: Box) -> int:
    return box.width * box.height


def holds(box: Box, point: tuple[float, float]) -> bool:
    return box.left <= point[0] < box.right and box.top <= point[1] < box.bottom


def clipped(box: Box, frame: Box) -> Box:
    """The part of `box` inside `frame`; of no width or height if there is none."""
    left, top = max(box.left, frame.left), max(box.top, frame.top)
    return Box(left, top, max(left, min(box.right, frame.right)), max(top, min(box.bottom, frame.bottom)))


def overlap(box: Box, other: Box) -> int:
    """The area that they share."""
    width = min(box.right, other.right) - max(box.left, other.left)
    return width * max(min(box.bottom, other.bottom) - max(box.top, other.top), 0) if width > 0 else 0


def grown(box: Box, margin: int) -> Box:
    return Box(box.left - margin, box.top - margin, box.right + margin, box.bottom + margin)


def shifted(box: Box, right: int, down: int) -> Box:
    return Box(box.left + right, box.top + down, box.right + right, box.bottom + down)


def scaled(box: Box, factor: float) -> Box:
    """Rounded outwards."""
    left, top, right, bottom = (edge * factor for edge in box)
    return Box(math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom))


def reading_order(boxes: Sequence[Box]) -> list[int]:
    """The indices of the boxes, row by row and left to right. Boxes are in one row if they share half their height."""

    def row_top(box: Box) -> int:
        shared = ((min(box.bottom, other.bottom) - max(box.top, other.top), other) for other in boxes)
        return min(other.top for height, other in shared if 2 * height >= min(box.height, other.height))

    return sorted(range(len(boxes)), key=lambda index: (row_top(boxes[index]), boxes[index].left))


def components(mask: np.ndarray) -> list[Box]:
    """The box around each connected part of a mask."""
    stats = cv2.connectedComponentsWithStats(np.ascontiguousarray(mask, np.uint8))[2]
    return [Box(x, y, x + width, y + height) for x, y, width, height, _ in stats[1:].tolist()]
