"""Bytes of an image, a PDF or a scan -> figures. Importing this package loads neither OpenCV nor an OCR model."""

from __future__ import annotations

from typing import TYPE_CHECKING

from figaudit.model import Figure, Reading
from figaudit.settings import Limits, Reader

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["picture_of", "read_file"]


def read_file(data: bytes, reader: Reader, limits: Limits) -> Reading:
    """The figures of a file, whose format is told by its content.

    An image is at most one figure, unless it shows a whole page with captions: then it is a document.
    """
    import numpy as np

    from figaudit.extraction.canvas import Canvas
    from figaudit.extraction.chart import read_chart
    from figaudit.extraction.document import read_document
    from figaudit.extraction.image import decode_image, is_page_shaped
    from figaudit.extraction.ocr import load_ocr

    if _has_pages(data, limits):
        return read_document(data, load_ocr(reader), limits)
    picture = decode_image(data, limits)
    if is_page_shaped(picture):
        reading = read_document(data, load_ocr(reader), limits)
        if any(figure.label for figure in reading.figures):
            return reading
    figure = read_chart(Canvas(np.asarray(picture), load_ocr(reader)))
    return Reading((figure,) if figure else ())


def picture_of(data: bytes, figure: Figure | None, limits: Limits) -> Image:
    """The RGB pixels that the figure's boxes refer to; without a figure, the image or a document's first page."""
    from figaudit.extraction.image import decode_image

    if _has_pages(data, limits) or (figure and figure.region):
        from figaudit.extraction.document import picture_in

        return picture_in(data, figure, limits)
    return decode_image(data, limits)


def _has_pages(data: bytes, limits: Limits) -> bool:
    from figaudit.extraction.image import check_size, is_pdf, page_frames

    check_size(data, limits)
    return is_pdf(data) or len(page_frames(data, limits)) > 1
