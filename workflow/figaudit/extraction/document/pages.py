"""The pages of a PDF or a scan behind one interface.

Places on a page are given on its *sheet*: the page drawn at `SHEET` pixels a point. Regions are in points.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import Protocol

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image

from figaudit.errors import InputError
from figaudit.extraction.boxes import overlap, scaled
from figaudit.extraction.document.captions import label_of
from figaudit.extraction.document.tokens import Token, layer_tokens
from figaudit.extraction.image import check_pages, decode_image, is_pdf, page_frames
from figaudit.extraction.image.skew import straighten
from figaudit.model import Box
from figaudit.settings import Limits

SHEET = 2
# A scan's own resolution is often unstated or wrong, so its shorter side is taken as that of a letter page.
LETTER_WIDTH = 612
# A bitmap over this share of a page is a scan of it, unless the text layer has more words than a stamp or a footer.
SCAN_COVER, STAMP_WORDS = 0.9, 30
# No picture is drawn with a longer side than this: that is a page at over 350 dpi.
MAX_SIDE = 4200
# The end-of-file marker may be followed by this many bytes of padding.
TRAILER = 4096


class Page(Protocol):
    box: Box
    """The whole page, in points."""
    tokens: Sequence[Token]
    """The text layer; empty if there is none."""

    def render(self, region: Box, size: tuple[int, int]) -> Image.Image: ...

    def resolution(self, region: Box) -> float | None:
        """Pixels a point of the largest bitmap in the region."""


@contextmanager
def open_pages(data: bytes, limits: Limits) -> Iterator[Sequence[Callable[[], Page]]]:
    """For each page, a function that loads it, so that a long document need not fit in memory."""
    if not is_pdf(data):
        yield [partial(_scanned_frame, data, limits, frame) for frame in page_frames(data, limits)]
        return
    try:
        with _open_pdf(data) as document:
            check_pages(len(document), limits)
            layer = cache(partial(_upright_layer, document))
            yield [partial(_pdf_page, document, index, layer, limits) for index in range(len(document))]
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError("The PDF is encrypted. Save a copy without a password.") from error
        raise InputError("The PDF is damaged. Save or download it again.") from error


def draw(page: Page, region: Box, scale: float, limits: Limits) -> Image.Image:
    """The region at `scale` pixels a point, or as near to that as its size allows."""
    scale = min(scale, min(MAX_SIDE, limits.pixels**0.5) / max(region.width, region.height))
    return page.render(region, (max(1, round(region.width * scale)), max(1, round(region.height * scale))))


class ScannedPage:
    tokens: Sequence[Token] = ()

    def __init__(self, picture: Image.Image) -> None:
        self._picture = picture
        self._scale = min(picture.size) / LETTER_WIDTH
        self.box = Box(0, 0, int(picture.width / self._scale), int(picture.height / self._scale))

    def render(self, region: Box, size: tuple[int, int]) -> Image.Image:
        return self._picture.crop(scaled(region, self._scale)).resize(size, Image.Resampling.LANCZOS)

    def resolution(self, region: Box) -> float | None:
        return self._scale


class PdfPage:
    def __init__(self, page: pdfium.PdfPage, tokens: Sequence[Token]) -> None:
        self._page, self.tokens = page, tokens
        width, height = page.get_size()
        self.box = Box(0, 0, max(1, round(width)), max(1, round(height)))

    def render(self, region: Box, size: tuple[int, int]) -> Image.Image:
        across, down = size[0] / region.width, size[1] / region.height
        bitmap = pdfium.PdfBitmap.new_native(*size, raw.FPDFBitmap_BGR)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, *size)
        place = (-region.left * across, -region.top * down, self.box.width * across, self.box.height * down)
        # Annotations stay out: link frames and a reader's highlights are no part of a figure.
        raw.FPDF_RenderPageBitmap(bitmap, self._page, *map(round, place), 0, 0)
        picture: Image.Image = bitmap.to_pil().convert("RGB")
        return picture

    def resolution(self, region: Box) -> float | None:
        return max(
            ((overlap(box, region), scale) for box, scale in self.bitmaps() if overlap(box, region)), default=(0, None)
        )[1]

    def bitmaps(self) -> Iterator[tuple[Box, float]]:
        """The place of each bitmap, and its pixels a point."""
        to_sheet = _to_sheet(self._page)
        for image in self._page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
            bounds, form = image.get_bounds(), image.container
            while form:
                bounds, form = form.get_matrix().on_rect(*bounds), form.container
            box = Box(*(round(edge / SHEET) for edge in to_sheet.on_rect(*bounds)))
            yield box, max(image.get_px_size()) / max(box.width, box.height, 1)


def _to_sheet(page: pdfium.PdfPage) -> pdfium.PdfMatrix:
    """From the PDF's own coordinates, which run upwards and ignore the page's crop and rotation."""
    left, bottom, right, top = page.get_bbox()
    matrix = pdfium.PdfMatrix().translate(-left, -top).scale(SHEET, -SHEET).rotate(page.get_rotation(), ccw=True)
    corner = matrix.on_rect(left, bottom, right, top)
    return matrix.translate(-corner[0], -corner[1])


def _open_pdf(data: bytes) -> pdfium.PdfDocument:
    # PDFium opens what it can of a truncated file, and the missing pages would pass unnoticed.
    if b"%%EOF" not in data.rstrip(b"\0")[-TRAILER:]:
        raise InputError("The PDF is cut short: it has no end-of-file marker. Save or download it again.")
    return pdfium.PdfDocument(data)


def _scanned_frame(data: bytes, limits: Limits, frame: int) -> Page:
    return ScannedPage(decode_image(data, limits, frame))


def _upright_layer(document: pdfium.PdfDocument, index: int) -> list[Token]:
    """The words of a page. One that lies on its side is turned first, and stays so while the document is open."""
    page = document[index]
    tokens = layer_tokens(page, _to_sheet(page))
    if turn := _sideways(tokens):
        page.set_rotation((page.get_rotation() + turn) % 360)
        return layer_tokens(document[index], _to_sheet(page))
    return tokens


def _pdf_page(document: pdfium.PdfDocument, index: int, layer: Callable[[int], list[Token]], limits: Limits) -> Page:
    tokens = layer(index)
    page = PdfPage(document[index], tokens)
    if len(page.tokens) <= STAMP_WORDS:
        for box, scale in page.bitmaps():
            if overlap(box, page.box) >= SCAN_COVER * page.box.width * page.box.height:
                return ScannedPage(straighten(draw(page, page.box, max(scale, SHEET), limits)))
    return page


def _sideways(tokens: Sequence[Token]) -> int:
    """The clockwise turn that sets a page upright if most of its words, and a caption, lie on their side."""
    for angle in (90, -90):
        words = [token.text for token in tokens if token.angle == angle]
        if 2 * len(words) > len(tokens) and any(label_of(" ".join(words[i : i + 3])) for i in range(len(words))):
            return angle
    return 0
