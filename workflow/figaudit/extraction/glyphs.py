"""Measuring the size of a picture's text without reading it."""

import cv2
import numpy as np

from figaudit.extraction.ink import Mask, Pixels

# Levels by which a character differs from what it is printed on, at the least.
CONTRAST = 45
# In pixels. Outlines below the first are dots; those above the second may be tiles or whole words.
SMALLEST_TEXT, SMALLEST_SHAPE = 6, 12
USUAL_TEXT = 10.0
# An outline this many times as long as it is thick is a word whose letters have run together.
WORD = 2.2


def text_height_of(pixels: Pixels) -> float:
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    outlines = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > CONTRAST
    _, owners, stats, _ = cv2.connectedComponentsWithStats(outlines.astype(np.uint8))
    widths, heights, areas = stats[:, 2:].T
    sizes = np.where(heights > WORD * widths, widths, heights).astype(float)
    sizes[(sizes > max(grey.shape) / 10) | (areas < 0.12 * widths * heights)] = sizes[0] = 0
    for index in np.flatnonzero(sizes > SMALLEST_SHAPE):
        left, top, width, height, _ = stats[index]
        sizes[index] = _size(owners[top : top + height, left : left + width] == index)
    sizes = sizes[sizes >= SMALLEST_TEXT]
    if len(sizes) < 3:
        return USUAL_TEXT
    # In large print, dots and the insides of letters have outlines too. Weights keep those from prevailing.
    return float(np.percentile(sizes, 50, weights=sizes, method="inverted_cdf")) - 1


def _size(outline: Mask) -> float:
    """The height of a character, or of a word at any angle. 0 for a tile or a disc, whose middle has no outline."""
    height, width = outline.shape
    if not outline[height // 3 : height - height // 3, width // 3 : width - width // 3].any():
        return 0
    thickness, length = sorted(cv2.minAreaRect(np.argwhere(outline).astype(np.float32))[1])
    return round(thickness) + 1 if length > WORD * thickness else height
