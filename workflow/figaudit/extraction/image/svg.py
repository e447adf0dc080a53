"""Draws an SVG with resvg, after removing every reference to anything outside it."""

import re
from importlib.util import find_spec
from pathlib import Path
from xml.etree import ElementTree

import resvg_py

from figaudit.errors import InputError
from figaudit.settings import Limits

# Three pixels to the SVG's one make 8 px type easy to read; the bounds hold odd units in check.
ZOOM, MIN_SIDE, MAX_SIDE = 3, 1200, 3000
CSS_DPI = 96
PIXELS_PER_UNIT = {"": 1, "px": 1, "pt": CSS_DPI / 72, "in": CSS_DPI, "cm": CSS_DPI / 2.54, "mm": CSS_DPI / 25.4}
LENGTH = re.compile(r"\s*(\d+(?:\.\d+)?)\s*(px|pt|in|cm|mm|)\s*")
# The root element follows the declaration, comments and a DOCTYPE, which fit in this many bytes.
PROLOGUE = 8192
FALLBACK_FONT = "DejaVu Sans"


def is_svg(data: bytes) -> bool:
    head = data[:PROLOGUE].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return head.startswith(b"<") and re.search(rb"<(\w+:)?svg[\s>]", head) is not None


def render_svg(data: bytes, limits: Limits) -> bytes:
    """The drawing as a PNG."""
    try:
        root = ElementTree.fromstring(data.lstrip())
        _drop_outside_references(root)
        side = min(_longer_side(root), int(limits.pixels**0.5))
        return resvg_py.svg_to_bytes(
            ElementTree.tostring(root, encoding="unicode"),
            width=side,
            height=side,
            dpi=CSS_DPI,
            font_dirs=_bundled_fonts(),
            font_family=FALLBACK_FONT,
            serif_family=FALLBACK_FONT,
            sans_serif_family=FALLBACK_FONT,
            monospace_family=f"{FALLBACK_FONT} Mono",
        )
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        raise InputError(f"The SVG is damaged or cut short ({error}). Save or download it again.") from error


def _drop_outside_references(root: ElementTree.Element) -> None:
    """resvg would open any file that an `href` names; it follows no other kind of reference."""
    for element in root.iter():
        for name, target in list(element.attrib.items()):
            if name.rpartition("}")[2] == "href" and not re.match(r"#[^/\\]*$|data:[\w/+;=. -]*,", target.strip()):
                del element.attrib[name]


def _longer_side(root: ElementTree.Element) -> int:
    lengths = (LENGTH.fullmatch(root.get(name, "")) for name in ("width", "height"))
    natural = max((float(length[1]) * PIXELS_PER_UNIT[length[2]] for length in lengths if length), default=0)
    return round(min(max(ZOOM * natural, MIN_SIDE), MAX_SIDE))


def _bundled_fonts() -> list[str]:
    """Matplotlib's fonts, so that text is drawn on a machine that has none."""
    spec = find_spec("matplotlib")
    return [str(Path(spec.origin).parent / "mpl-data/fonts/ttf")] if spec and spec.origin else []
