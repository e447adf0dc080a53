"""A picture being read, with everything that the readers of the different kinds of chart share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from figaudit.extraction.boxes import holds
from figaudit.extraction.glyphs import text_height_of
from figaudit.extraction.ink import (
    STROKE,
    Floats,
    Ink,
    Pixels,
    crop,
    extent,
    lift,
    text_lines,
    trim,
    upright,
    usual_colour,
)
from figaudit.extraction.ocr import Ocr, Region, Text, Word
from figaudit.model import Box

TEXT_LAYER = "text layer"
# Text that reads this well one way up is not tried the other way up.
CONVINCING = 0.9


@dataclass(frozen=True, eq=False)
class Canvas:
    """`layer` is a PDF's own text, in pixels of this picture: one more witness, never the only one."""

    pixels: Pixels
    ocr: Ocr
    layer: tuple[Word, ...] = ()

    @property
    def box(self) -> Box:
        return Box(0, 0, self.pixels.shape[1], self.pixels.shape[0])

    @cached_property
    def background(self) -> Floats:
        """The colour along the picture's border."""
        border = (self.pixels[0], self.pixels[-1], self.pixels[:, 0], self.pixels[:, -1])
        return usual_colour(np.concatenate(border))

    @cached_property
    def text_height(self) -> float:
        """The height of a typical character in pixels: the unit for distances in a figure of any resolution."""
        return text_height_of(self.pixels)

    @cached_property
    def words(self) -> tuple[Word, ...]:
        """Every line of text that the detector finds, at any angle, top to bottom. Slow: prefer `read`."""
        regions = sorted(self.ocr.detect(self.pixels), key=lambda region: (region.y, region.x))
        found = [(region, *self._ink_of(region)) for region in regions]
        texts = self.ocr.read([line for _, line, _ in found])
        # A vertical line may run either way, and a lone tall character may not be turned at all.
        doubtful = [i for i, text in enumerate(texts) if regions[i].angle == 90 and text.confidence < CONVINCING]
        turned = [(i, angle) for i in doubtful for angle in (0, -90)]
        angles = [region.angle for region in regions]
        again = self.ocr.read([upright(found[i][1], angle - 90) for i, angle in turned])
        for (i, angle), text in zip(turned, again, strict=True):
            if text.text and text.confidence > texts[i].confidence:
                texts[i], angles[i] = text, angle
        return tuple(
            Word(text.text, box, angle, text.confidence)
            for (_, _, box), text, angle in zip(found, texts, angles, strict=True)
            if text.text
        )

    def without(self, boxes: Sequence[Box]) -> "Canvas":
        """The picture with these parts painted out."""
        pixels = self.pixels.copy()
        for box in boxes:
            crop(pixels, box)[:] = self.background
        return Canvas(pixels, self.ocr, self.layer)

    def ink(self, box: Box, angle: float = 0) -> Ink:
        """What is printed in `box`, lifted off its background, turned upright and trimmed."""
        return trim(upright(lift(crop(self.pixels, box)), angle))

    def read(self, boxes: Sequence[Box], angle: float = 0) -> list[str]:
        """The text in each box, its lines joined by a space; empty where nothing is printed."""
        return [text.text for text in self.read_blocks([text_lines(self.ink(box, angle)) for box in boxes])]

    def read_blocks(self, blocks: Sequence[Sequence[Ink]]) -> list[Text]:
        """One text for each block of upright lines, as sure as the least sure of them."""
        heard = iter(self.ocr.read([line for block in blocks for line in block]))
        texts = []
        for block in blocks:
            lines = [next(heard) for _ in block]
            joined = " ".join(line.text for line in lines if line.text)
            confidence = min((line.confidence for line in lines), default=0)
            texts.append(lines[0] if len(lines) == 1 else Text(joined, confidence, ""))
        return texts

    def layer_text(self, box: Box) -> Text | None:
        """The words of the text layer whose centres lie in `box`."""
        inside = [word.text for word in self.layer if holds(box, word.box.centre)]
        return Text(" ".join(inside), 1, TEXT_LAYER) if inside else None

    def _ink_of(self, region: Region) -> tuple[Ink, Box]:
        """The upright line in a detected region, and the box around its ink."""
        corners = cv2.boxPoints(((region.x, region.y), (region.length, region.height), -region.angle))
        left, top = np.maximum(corners.min(axis=0), 0).astype(int).tolist()
        right, bottom = np.ceil(corners.max(axis=0)).astype(int).tolist()
        ink = lift(crop(self.pixels, Box(left, top, right, bottom)))
        if region.angle % 90 and ink.size:
            inside = np.zeros(ink.shape, np.uint8)
            cv2.fillConvexPoly(inside, (corners - (left, top)).round().astype(np.int32), 1)
            ink *= inside
        box = extent(ink > STROKE) or Box(0, 0, 0, 0)
        line = max(text_lines(upright(ink, region.angle)), key=np.size, default=ink[:0, :0])
        return line, Box(left + box.left, top + box.top, left + box.right, top + box.bottom)
