"""The OCR engines behind one interface. They read single lines of trimmed, upright ink."""

from collections.abc import Sequence
from functools import cache

import cv2

from figaudit.errors import UsageError
from figaudit.extraction.engines import missing_engines
from figaudit.extraction.ink import Ink, Pixels
from figaudit.extraction.ocr.text import Region, Text, TextEngine, Word
from figaudit.settings import Engine, Reader

__all__ = ["Ocr", "Region", "Text", "Word", "load_ocr"]


class Ocr:
    """One or more engines, the most accurate first."""

    def __init__(self, engines: Sequence[TextEngine]) -> None:
        self._engines = engines

    def read(self, lines: Sequence[Ink]) -> list[Text]:
        """The best engine's reading of each line."""
        return _read_each_once(self._engines[0], lines)

    def witness(self, lines: Sequence[Ink]) -> list[tuple[Text, ...]]:
        """Every engine's reading of each line. A call starts Tesseract once, so gather a figure's lines first."""
        return list(zip(*(_read_each_once(engine, lines) for engine in self._engines), strict=True))

    def detect(self, pixels: Pixels) -> list[Region]:
        """Where the lines of text are. This costs as much as reading fifty numbers."""
        return self._engines[0].detect(pixels)

    def read_page(self, pixels: Pixels) -> list[Word] | None:
        """The words of a page of running text in reading order, if an engine can follow its columns."""
        return next((words for engine in self._engines if (words := engine.read_page(pixels)) is not None), None)


@cache
def load_ocr(reader: Reader) -> Ocr:
    """Those of the configured engines that are installed, loaded once a process."""
    cv2.setNumThreads(1)  # jobs run side by side, each on one core
    present = set(reader.engines) - set(missing_engines(reader))
    engines: list[TextEngine] = []
    if Engine.RAPIDOCR in present:
        from figaudit.extraction.ocr.rapid import RapidOcr

        engines.append(RapidOcr(reader.models))
    if Engine.TESSERACT in present:
        from figaudit.extraction.ocr.tesseract import Tesseract

        engines.append(Tesseract())
    if not engines:
        raise UsageError(f"No OCR engine is installed. reader.engines names {' and '.join(reader.engines)}.")
    return Ocr(engines)


def _read_each_once(engine: TextEngine, lines: Sequence[Ink]) -> list[Text]:
    # The same text on another colour differs only by rounding, which 16 levels of cover mostly hide.
    keys = [(line.shape, (line * 15).round().astype("uint8").tobytes()) for line in lines]
    distinct = {key: line for key, line in zip(keys, lines, strict=True) if line.size}
    texts = dict(zip(distinct, engine.read(list(distinct.values())), strict=True))
    return [texts.get(key, Text("", 0, "")) for key in keys]
