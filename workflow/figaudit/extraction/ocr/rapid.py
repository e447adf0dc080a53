"""RapidOCR's models, run directly.

The library pads every line to 320 px and keeps only the likeliest reading. A number at its own width costs a fifth
of that, and the runners-up let a panel's number format settle a doubtful character.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import cv2
import numpy as np
import onnxruntime

from figaudit.errors import UsageError
from figaudit.extraction.engines import model_file
from figaudit.extraction.ink import Floats, Ink, Pixels, runs
from figaudit.extraction.ocr.text import Region, Text, typeset
from figaudit.settings import Engine

USUAL_INPUT_HEIGHT = 48
# A line that is not read surely gets a second look, and the two are averaged. A look is the share of the input's
# height that the text fills, and a stretch. Squeezed, a line costs less; widened, small letters come apart.
LOOKS = ((2 / 3, 0.75), (0.62, 1.15))
LOOKS_AT_SMALL_PRINT = ((2 / 3, 1.0), (0.58, 1.35))
# In pixels of a line's height.
SMALL_PRINT = 8
SURE = 0.95
# A few labels are read to find out which way up they are, and then again with the rest.
REMEMBERED_LINES = 64
# The recogniser emits one character for every 8 px at most.
FRAME = 8
# In pixels. This bounds the time and memory that one line can take.
WIDEST_LINE = 4000
# The readings that are kept, and the probability below which a character is not followed up.
BEAM_WIDTH, NEGLIGIBLE = 6, 2e-3

# The detector's input is enlarged or reduced to this range of sides, and is a multiple of its stride.
DETECTOR_SIDES = (960, 1600)
DETECTOR_STRIDE = 32
TEXT_PROBABILITY = 0.3
# The detector marks the core of a line; this is the ratio by which its training shrank the outlines.
UNCLIP = 1.6


class RapidOcr:
    def __init__(self, models: Path | None) -> None:
        self._models = models
        path = model_file(models, "rec")
        self._recogniser = _session(path)
        self._alphabet = ["", *_characters(self._recogniser, path), " "]
        height = self._recogniser.get_inputs()[0].shape[2]
        self._remembered = lru_cache(REMEMBERED_LINES)(self._read_line)
        self._height = height if isinstance(height, int) else USUAL_INPUT_HEIGHT

    def read(self, lines: Sequence[Ink]) -> list[Text]:
        return [self._remembered(line.astype(np.float32).tobytes(), len(line)) for line in lines]

    def detect(self, pixels: Pixels) -> list[Region]:
        height, width = pixels.shape[:2]
        scale = float(np.clip(max(height, width), *DETECTOR_SIDES)) / max(height, width)
        size = [max(1, round(side * scale / DETECTOR_STRIDE)) * DETECTOR_STRIDE for side in (width, height)]
        resized = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
        text = _run(self._detector, np.asarray(resized[..., ::-1], np.uint8))[0] > TEXT_PROBABILITY
        outlines, _ = cv2.findContours(text.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        back = np.array([width / size[0], height / size[1]])
        return [_region(((outline + 0.5) * back).astype(np.float32)) for outline in outlines if len(outline) > 2]

    def read_page(self, pixels: Pixels) -> None:
        """The models find lines, but know nothing of their order."""

    @cached_property
    def _detector(self) -> onnxruntime.InferenceSession:
        return _session(model_file(self._models, "det"))

    def _read_line(self, cover: bytes, height: int) -> Text:
        line = np.frombuffer(cover, np.float32).reshape(height, -1)
        small = height <= SMALL_PRINT
        looks: list[dict[str, float]] = []
        for share, stretch in LOOKS_AT_SMALL_PRINT if small else LOOKS:
            looks.append(self._decode(_run(self._recogniser, self._prepare(line, share, stretch))))
            if max(looks[0].values()) >= SURE:
                break
        odds = {text: sum(look.get(text, 0) for look in looks) / len(looks) for look in looks for text in look}
        (best, probability), *rivals = sorted(odds.items(), key=lambda item: -item[1])[:BEAM_WIDTH]
        return Text(_with_small_o(best, line), min(probability, 1.0), Engine.RAPIDOCR.value, tuple(rivals))

    def _prepare(self, line: Ink, share: float, stretch: float) -> Pixels:
        margin = round(self._height * (1 - share) / 2)
        grey = typeset(line, self._height - 2 * margin, margin, stretch)[:, margin // 2 : -(margin // 2)]
        if grey.shape[1] > WIDEST_LINE:
            grey = np.asarray(cv2.resize(grey, (WIDEST_LINE, self._height), interpolation=cv2.INTER_AREA), np.uint8)
        spare = max(-grey.shape[1] % FRAME, 4 * FRAME - grey.shape[1])
        grey = np.pad(grey, ((0, 0), (spare // 2, spare - spare // 2)), constant_values=255)
        return np.repeat(grey[..., None], 3, axis=2)

    def _decode(self, frames: Floats) -> dict[str, float]:
        """Beam search over the character probabilities. A beam is a text and the last symbol emitted for it."""
        beams = {("", 0): 1.0}
        for frame in frames:
            grown: dict[tuple[str, int], float] = defaultdict(float)
            for symbol in np.flatnonzero(frame >= NEGLIGIBLE).tolist() or [0]:
                for (text, last), probability in beams.items():
                    added = "" if symbol == last else self._alphabet[symbol]
                    grown[text + added, symbol] += probability * float(frame[symbol])
            beams = dict(sorted(grown.items(), key=lambda beam: -beam[1])[: 2 * BEAM_WIDTH])
        texts: dict[str, float] = defaultdict(float)
        for (text, _), probability in beams.items():
            texts[" ".join(text.split())] += probability
        return texts


def _with_small_o(text: str, line: Ink) -> str:
    """The models take the o of GPT-4o and o1 for a zero. It is lower than the digit beside it."""
    if not re.search(r"[A-Za-z]{2}", text) or not re.search(r"[0O][1-9]|[1-9][0O]", text):
        return text
    characters = [index for index, character in enumerate(text) if character != " "]
    glyphs = next(
        (found for cover in (0.3, 0.5, 0.7) if len(found := runs(line.max(axis=0) > cover)) == len(characters)), None
    )
    if glyphs:
        places = dict(zip(characters, glyphs, strict=True))
    else:  # letters touch, so only the outermost can be placed
        width, end = line.shape[1] // len(text), line.shape[1]
        places = {0: (0, width * 2 // 3 + 1), 1: (width, 2 * width), len(text) - 2: (end - 2 * width, end - width)}
        places[len(text) - 1] = (end - width * 2 // 3 - 1, end)
    tops = {
        index: int((line[:, start:end].max(axis=1, initial=0) > 0.4).argmax()) for index, (start, end) in places.items()
    }
    letters = list(text)
    for index, top in tops.items():
        digits = [tops[other] for other in (index - 1, index + 1) if other in tops and text[other] in "123456789"]
        if text[index] in "0O" and digits and top - min(digits) >= max(1.5, 0.14 * len(line)):
            letters[index] = "o"
    return "".join(letters)


def _session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base class
        raise UsageError(f"{path} is not an ONNX model that can be loaded. Check reader.models.") from error


def _characters(recogniser: onnxruntime.InferenceSession, path: Path) -> list[str]:
    listed: str | None = recogniser.get_modelmeta().custom_metadata_map.get("character")
    if listed is None:
        lists = sorted(path.parent.glob("*.txt"))
        if not lists:
            raise UsageError(f"{path} does not list its characters. Put its dictionary (.txt) in the same folder.")
        listed = lists[0].read_text(encoding="utf-8-sig")
    return listed.rstrip("\n").split("\n")


def _run(model: onnxruntime.InferenceSession, pixels: Pixels) -> Floats:
    batch = pixels.transpose(2, 0, 1)[None].astype(np.float32) / 127.5 - 1
    return np.asarray(model.run(None, {model.get_inputs()[0].name: batch})[0][0])


def _region(outline: Floats) -> Region:
    (x, y), (length, height), clockwise = cv2.minAreaRect(outline)
    if length < height:
        length, height, clockwise = height, length, clockwise + 90
    angle = (90 - clockwise) % 180 - 90
    if length < 1.5 * height or abs(angle) < 8 or abs(angle) > 82:
        # A short or nearly level outline does not show an angle of its own.
        (left, top), (right, bottom) = outline.min(axis=(0, 1)), outline.max(axis=(0, 1))
        length, height, angle = right - left, bottom - top, 0
        if height > 1.8 * length:
            length, height, angle = height, length, 90
    grown = UNCLIP * (length + 1) * (height + 1) / (length + height + 2)
    return Region(x, y, float(length + grown), float(height + grown), angle)
