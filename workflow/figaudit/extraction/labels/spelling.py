"""Letting labels correct one another."""

from collections.abc import Sequence

from figaudit.extraction.ocr import Text


def spell(texts: Sequence[Text]) -> list[Text]:
    return list(texts)
