"""An image file, however it was saved -> upright RGB pixels."""

import io
import math
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from figaudit.errors import InputError
from figaudit.extraction.image.skew import straighten
from figaudit.extraction.image.svg import is_svg, render_svg
from figaudit.settings import Limits

# Pillow knows many more, and opens EPS by running Ghostscript.
FORMATS = ("PNG", "JPEG", "WEBP", "TIFF", "BMP", "GIF")
SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"RIFF", b"II*\0", b"MM\0*", b"GIF8")
# Readers accept this many bytes before a PDF's signature.
PDF_PREAMBLE = 1024
LFS_POINTER = b"version https://git-lfs"
# TIFF marks a thumbnail by the lowest bit of this tag.
SUBFILE_TYPE = 254
# Ink at least this bright was drawn for a dark page, if nearly all ink is.
LIGHT_INK, NEARLY_ALL = 180, 0.9
# Strokes are narrower than this many pixels; fills are wider.
WIDEST_STROKE = 7
# Channels no further apart than this make a grey.
GREY_SPREAD = 40
# Height over width of letter and A4 paper, and the fewest pixels across at which its text can be read.
PAGE_SHAPES, NARROWEST_PAGE = (11 / 8.5, math.sqrt(2)), 790
# A scanner trims a page's shape by up to this share.
TRIMMED = 0.015


def decode_image(data: bytes, limits: Limits, frame: int = 0) -> Image.Image:
    """One frame of the file: turned as its EXIF says, laid on a background, and straightened."""
    if is_svg(data):
        data = render_svg(data, limits)
    with _opened(data) as image:
        image.seek(frame)
        check_pixels(image.size, limits)
        return straighten(_to_rgb(ImageOps.exif_transpose(image)))


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:PDF_PREAMBLE] and not data.startswith(SIGNATURES)


def page_frames(data: bytes, limits: Limits) -> list[int]:
    """The frames that are pages. Only a TIFF has more than one: the other formats' frames are an animation."""
    if not data.startswith((b"II", b"MM")):
        return [0]
    frames = [0]
    with _opened(data) as image:
        for frame in range(1, getattr(image, "n_frames", 1)):
            image.seek(frame)
            if not image.getexif().get(SUBFILE_TYPE, 0) & 1:
                frames.append(frame)
    check_pages(len(frames), limits)
    return frames


def is_page_shaped(picture: Image.Image) -> bool:
    return picture.width >= NARROWEST_PAGE and any(
        math.isclose(picture.height / picture.width, shape, rel_tol=TRIMMED) for shape in PAGE_SHAPES
    )


def check_size(data: bytes, limits: Limits) -> None:
    if not data:
        raise InputError("The file is empty.")
    limits.check_file(len(data))


def check_pixels(size: tuple[int, int], limits: Limits) -> None:
    if size[0] * size[1] > limits.pixels:
        raise InputError(
            f"The picture has {size[0]:,} x {size[1]:,} pixels, and limits.pixels allows {limits.pixels:,}."
        )


def check_pages(count: int, limits: Limits) -> None:
    if count > limits.pages:
        raise InputError(f"The document has {count:,} pages, and limits.pages allows {limits.pages:,}.")


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    """The image, not yet decoded. Whatever Pillow raises while it is open becomes an InputError."""
    # Pillow's own guard would overrule a raised limits.pixels.
    guard, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=FORMATS) as image:
            yield image
    except UnidentifiedImageError as error:
        raise InputError(_why_unidentified(data)) from error
    except (OSError, SyntaxError, ValueError, TypeError, EOFError, struct.error) as error:
        raise InputError(f"The image is damaged or cut short ({error}). Save or download it again.") from error
    finally:
        Image.MAX_IMAGE_PIXELS = guard


def _why_unidentified(data: bytes) -> str:
    if data.startswith(SIGNATURES):
        return "The image is damaged or cut short (its header cannot be read). Save or download it again."
    if data.startswith(LFS_POINTER):
        return "The file is a Git LFS pointer, not the picture itself. Run `git lfs pull`."
    return "The file is not a PNG, JPEG, WebP, TIFF, BMP, GIF, SVG or PDF."


def _to_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        image = _to_eight_bits(image)
    if not image.has_transparency_data:
        return image.convert("RGB")
    layer = image.convert("RGBA")
    page = Image.new("RGBA", layer.size, "black" if _has_light_ink(np.asarray(layer)) else "white")
    return Image.alpha_composite(page, layer).convert("RGB")


def _to_eight_bits(image: Image.Image) -> Image.Image:
    """Pillow clips deep greys instead of scaling them. White is the least usual full scale that holds every pixel."""
    levels = np.nan_to_num(np.asarray(image, dtype=np.float32)).clip(0)
    white = next((full for full in (1, 2**8 - 1, 2**12 - 1, 2**16 - 1) if levels.max() <= full), levels.max())
    return Image.fromarray(np.rint(levels * (255 / white)).astype(np.uint8))


def _has_light_ink(rgba: np.ndarray) -> bool:
    """Whether the thin grey strokes on the transparent ground, mostly letters, would vanish on white."""
    opaque = (rgba[..., 3] > 127).astype(np.uint8)
    brush = np.ones((WIDEST_STROKE, WIDEST_STROKE), np.uint8)
    strokes = rgba[cv2.morphologyEx(opaque, cv2.MORPH_TOPHAT, brush) > 0][:, :3]
    greys = strokes[np.ptp(strokes, axis=1) <= GREY_SPREAD]
    return len(greys) > 0 and bool(np.mean(greys[:, 0] >= LIGHT_INK) >= NEARLY_ALL)
