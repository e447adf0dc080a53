"""Turns a slightly skewed scan or photograph back, so that its rows are rows of pixels."""

import cv2
import numpy as np
from PIL import Image

MAX_DEGREES = 5.0
COARSE_STEP, FINE_STEP = 0.2, 0.02
# The angle is measured on a copy no longer than this, from a sample of its edge pixels.
WORKING_SIDE, SAMPLE = 1200, 6000
# Sobel response of a step of about 25 grey levels.
EDGE = 100
# Turning blurs, so it has to line the edges up this much better, both across and down.
MIN_GAIN = 1.05


def straighten(picture: Image.Image) -> Image.Image:
    degrees = _skew(picture)
    if not degrees:
        return picture
    pixels = np.asarray(picture)
    rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    paper = tuple(int(level) for level in np.median(rim, axis=0))
    return picture.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=paper)


def _skew(picture: Image.Image) -> float:
    """The anticlockwise turn that gathers the edges into the fewest rows and columns; 0 if none clearly does."""
    grey = np.asarray(picture.convert("L").reduce(-(-max(picture.size) // WORKING_SIDE)))
    across, down = _edge_points(grey), _edge_points(grey.T)
    if not (across.size and down.size):
        return 0.0

    def sharpness(degrees: float) -> tuple[float, float]:
        return _sharpness(across, degrees), _sharpness(down, -degrees)

    def best(centre: float, reach: float, step: float) -> float:
        offsets = sorted(np.arange(-reach, reach + step / 2, step), key=abs)
        return float(max((centre + offset for offset in offsets), key=lambda degrees: np.prod(sharpness(degrees))))

    degrees = best(best(0, MAX_DEGREES, COARSE_STEP), COARSE_STEP, FINE_STEP)
    gains = np.divide(sharpness(degrees), sharpness(0))
    return round(degrees, 2) if gains.min() >= 1 and gains.mean() >= MIN_GAIN else 0.0


def _edge_points(grey: np.ndarray) -> np.ndarray:
    """Rows and columns of pixels on roughly level edges."""
    points = np.argwhere(np.abs(cv2.Sobel(grey, cv2.CV_16S, 0, 1)) > EDGE)
    return points[:: len(points) // SAMPLE + 1].T


def _sharpness(points: np.ndarray, degrees: float) -> float:
    rows = np.rint(points[0] - points[1] * np.tan(np.radians(degrees))).astype(int)
    return float(np.square(np.bincount(rows - rows.min())).sum())
