"""Tesseract, through pytesseract. Each call starts a process, so all lines go into one, as the pages of a TIFF."""

import os
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pytesseract

from figaudit.errors import PassingError
from figaudit.extraction.boxes import around, grown
from figaudit.extraction.ink import Ink, Pixels
from figaudit.extraction.ocr.text import Region, Text, Word, typeset
from figaudit.model import Box
from figaudit.settings import Engine

# In pixels: the size of print, and of the paper around it, that Tesseract reads best.
TEXT_HEIGHT, MARGIN = 26, 10
# Tesseract refuses a side above 32,767 px.
WIDEST_PAGE = 30_000
TIMEOUT_SECONDS = 300
# The ink is always dark, and an English dictionary only gets in the way of numbers and model names.
ONE_LINE = "--psm 7 -c tessedit_do_invert=0 -c load_system_dawg=0 -c load_freq_dawg=0"
SPARSE_TEXT = "--psm 11"
PAGE = "--psm 3"
UNCOMPRESSED, DPI = 1, 300
TIFF_OPTIONS = (cv2.IMWRITE_TIFF_COMPRESSION, UNCOMPRESSED, cv2.IMWRITE_TIFF_XDPI, DPI, cv2.IMWRITE_TIFF_YDPI, DPI)


class Tesseract:
    def __init__(self) -> None:
        # pytesseract has no environment for a single call. Jobs run side by side, each on one core.
        os.environ.setdefault("OMP_THREAD_LIMIT", "1")

    def read(self, lines: Sequence[Ink]) -> list[Text]:
        if not lines:
            return []
        pages = defaultdict(list)
        for word in _words([typeset(line, TEXT_HEIGHT, MARGIN)[:, :WIDEST_PAGE] for line in lines], ONE_LINE):
            pages[word["page_num"] - 1].append(word)
        return [
            Text(
                " ".join(word["text"].strip() for word in pages[page]),
                min((word["conf"] for word in pages[page]), default=0) / 100,
                Engine.TESSERACT.value,
            )
            for page in range(len(lines))
        ]

    def detect(self, pixels: Pixels) -> list[Region]:
        lines = defaultdict(list)
        for word in _words([pixels[:WIDEST_PAGE, :WIDEST_PAGE]], SPARSE_TEXT):
            lines[word["block_num"], word["par_num"], word["line_num"]].append(_box(word))
        regions = []
        for boxes in lines.values():
            line = grown(around(boxes), 2)
            turned = line.height > 2 * line.width
            length, height = (line.height, line.width) if turned else (line.width, line.height)
            regions.append(Region(*line.centre, length, height, 90 if turned else 0))
        return regions

    def read_page(self, pixels: Pixels) -> list[Word]:
        words = _words([pixels[:WIDEST_PAGE, :WIDEST_PAGE]], PAGE)
        return [Word(word["text"].strip(), _box(word), confidence=word["conf"] / 100) for word in words]


def _box(word: dict[str, Any]) -> Box:
    return Box(word["left"], word["top"], word["left"] + word["width"], word["top"] + word["height"])


def _words(pages: Sequence[Pixels], config: str) -> list[dict[str, Any]]:
    # Pillow's time to write a TIFF grows with the square of its pages. OpenCV wants blue first.
    frames = [np.ascontiguousarray(page[..., ::-1]) if page.ndim == 3 else page for page in pages]
    try:
        with tempfile.TemporaryDirectory(prefix="figaudit-") as folder:
            path = Path(folder, "lines.tif")
            if not cv2.imwritemulti(str(path), frames, TIFF_OPTIONS):
                raise OSError(f"{path} could not be written")
            table = pytesseract.image_to_data(
                str(path), config=config, output_type=pytesseract.Output.DICT, timeout=TIMEOUT_SECONDS
            )
    except (OSError, RuntimeError) as error:  # a time-out is a bare RuntimeError
        raise PassingError(f"Tesseract failed: {error}") from error
    rows = (dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=False))
    return [row for row in rows if row["text"].strip()]
