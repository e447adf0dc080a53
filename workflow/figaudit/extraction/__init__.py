"""Bytes of an image, a PDF or a scan -> figures. Importing this package loads neither OpenCV nor an OCR model."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from figaudit.errors import InputError
from figaudit.model import Figure, Reading
from figaudit.settings import Limits, Reader

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["picture_of", "read_file"]


def read_file(data: bytes, reader: Reader, limits: Limits) -> Reading:
    """The figures of a file, whose format is told by its content. An image is at most one figure."""
    import numpy as np

    from figaudit.extraction.canvas import Canvas
    from figaudit.extraction.chart import read_chart
    from figaudit.extraction.image import decode_image
    from figaudit.extraction.ocr import load_ocr

    _check_size(data, limits)
    if _has_pages(data, limits):
        from figaudit.extraction.document import read_document

        return read_document(data, load_ocr(reader), limits)
    picture = decode_image(data, limits)
    figure = read_chart(Canvas(np.asarray(picture), load_ocr(reader)))
    return Reading((replace(figure, size=picture.size),) if figure else ())


def picture_of(data: bytes, figure: Figure | None, limits: Limits) -> Image:
    """The RGB pixels that the figure's boxes refer to; without a figure, the image or a document's first page."""
    from figaudit.extraction.image import decode_image

    _check_size(data, limits)
    if _has_pages(data, limits):
        from figaudit.extraction.document import picture_in

        return picture_in(data, figure, limits)
    return decode_image(data, limits)


def _has_pages(data: bytes, limits: Limits) -> bool:
    from figaudit.extraction.image import is_pdf, page_frames

    return is_pdf(data) or len(page_frames(data, limits)) > 1


def _check_size(data: bytes, limits: Limits) -> None:
    if not data:
        raise InputError("The file is empty.")
    if len(data) > limits.file_mb * 1e6:
        raise InputError(f"The file has {len(data) / 1e6:,.1f} MB, and limits.file_mb allows {limits.file_mb:,}.")
