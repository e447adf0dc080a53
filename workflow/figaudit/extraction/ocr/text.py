"""What an OCR engine is given and what it gives back."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import cv2
import numpy as np

from figaudit.extraction.ink import Ink, Pixels
from figaudit.model import Box


class Text(NamedTuple):
    """One witness's reading of one line. `rivals` are the other readings it considered, with their probabilities."""

    text: str
    confidence: float
    witness: str
    rivals: tuple[tuple[str, float], ...] = ()


class Word(NamedTuple):
    """Text and its place in a picture. It runs `angle` degrees anticlockwise from the horizontal."""

    text: str
    box: Box
    angle: float = 0
    confidence: float = 1


class Region(NamedTuple):
    """A turned rectangle that holds a line of text."""

    x: float
    y: float
    length: float
    height: float
    angle: float


class TextEngine(Protocol):
    def read(self, lines: Sequence[Ink]) -> list[Text]: ...

    def detect(self, pixels: Pixels) -> list[Region]: ...

    def read_page(self, pixels: Pixels) -> list[Word] | None: ...


def typeset(line: Ink, height: int, margin: int, stretch: float = 1) -> Pixels:
    """A trimmed line as black on white, `height` pixels high, with `margin` pixels of paper on every side."""
    scale = height / line.shape[0]
    width = max(1, round(line.shape[1] * scale * stretch))
    # A border lets the outermost strokes fade out as they are enlarged.
    border = min(round(scale), margin)
    padded = np.pad(line, 1) if border else line
    size = (width + 2 * border, height + 2 * border)
    resized = cv2.resize(padded, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    return np.asarray(255 * (1 - np.pad(np.clip(resized, 0, 1), margin - border)), np.uint8)
