"""From what the witnesses read in a panel's cells to values, and to how far each can be trusted."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from figaudit.extraction.canvas import TEXT_LAYER, Canvas
from figaudit.extraction.ink import Ink, text_lines
from figaudit.extraction.ocr import Text
from figaudit.model import Box, Cell, Status
from figaudit.numerals import cell_from_text, parse_number
from figaudit.settings import Engine

Testimony = tuple[Text, ...]
"""What each witness read in one cell, the best witness first; empty where nothing is printed."""
Opinion = Callable[[int, float], bool | None]
"""Whether a cell's colour or length agrees with a value, by the cell's index; None where it cannot tell."""

# The weight of a witness that is sure. On small print Tesseract errs about ten times as often as RapidOCR.
WEIGHTS = {Engine.RAPIDOCR.value: 1.0, Engine.TESSERACT.value: 0.35, TEXT_LAYER: 0.9}
# The odds of a reading in a format that no other cell has, of one that its colour opposes, and of a mended one.
ODD_FORMAT = 0.03
OPPOSED = 0.05
MENDED = 0.1
# A lone reading below this confidence is a guess.
LEGIBLE = 0.3
# The share of a panel's numbers that makes a format the panel's own.
HOUSE_STYLE = 0.8

_PUNCTUATION = str.maketrans("−–—‐‑一~。·•，'’", "-------...,,,")
_LOOKALIKES = str.maketrans("OoQDlI|!i]SBZ", "0000111111582")
_NUMBER = re.compile(r"(\d[\d,]*)?(\.\d+)?(e[-+]?\d+)?(?<=\d) ?(%?)", re.IGNORECASE)


class _Reading(NamedTuple):
    text: str
    value: float
    weight: float


def read_cells(canvas: Canvas, boxes: Sequence[Box]) -> list[Cell]:
    """The number in each box. The boxes are one panel's, or one column's: they are expected to share a format."""
    return settle(gather(canvas, [canvas.ink(box) for box in boxes], boxes), boxes)


def gather(canvas: Canvas, inks: Sequence[Ink], boxes: Sequence[Box]) -> list[Testimony]:
    """Hear every witness on each block of upright ink. Call it once a figure: it starts Tesseract."""
    blocks = [text_lines(ink) for ink in inks]
    heard = iter(canvas.ocr.witness([line for block in blocks for line in block]))
    testimonies = []
    for block, box in zip(blocks, boxes, strict=True):
        texts = [_joined(lines) for lines in zip(*[next(heard) for _ in block], strict=True)]
        if texts and _is_dash(block):
            texts = [Text("-", 1, texts[0].witness)]
        elif texts and (layer := canvas.layer_text(box)):
            texts.append(layer)
        testimonies.append(tuple(texts))
    return testimonies


def settle(
    testimonies: Sequence[Testimony], boxes: Sequence[Box], opinion: Opinion = lambda index, value: None
) -> list[Cell]:
    """Weigh the witnesses, the panel's number format and `opinion`. Conflicts are left for the caller to declare."""
    firsts = [_tidy(testimony[0].text) for testimony in testimonies if testimony]
    comma = _uses_decimal_comma(firsts)
    formats = Counter(_format(text, comma) for text in firsts if parse_number(text))
    cells = []
    for index, (testimony, box) in enumerate(zip(testimonies, boxes, strict=True)):
        readings = _readings(testimony, formats, comma)
        if not readings:
            cells.append(_without_number(testimony, box))
            continue
        odds: Counter[float] = Counter()
        for reading in readings:
            odds[reading.value] += reading.weight * (OPPOSED if opinion(index, reading.value) is False else 1)  # type: ignore[assignment]
        best = max(readings, key=lambda reading: (odds[reading.value], reading.weight))
        usual = formats[_format(best.text, comma)] >= HOUSE_STYLE * formats.total()
        cells.append(_judged(best, testimony, box, comma, opinion(index, best.value), usual))
    return cells


def holds_number(testimony: Testimony) -> bool:
    return bool(testimony) and parse_number(_tidy(testimony[0].text)) is not None


def _joined(lines: Sequence[Text]) -> Text:
    """One witness's lines as one text. The line with the first number supplies the confidence and the rivals."""
    main = next((i for i, line in enumerate(lines) if parse_number(_tidy(line.text))), 0)

    def with_main(text: str) -> str:
        return " ".join(text if i == main else line.text for i, line in enumerate(lines)).strip()

    text, confidence, witness, rivals = lines[main]
    return Text(with_main(text), confidence, witness, tuple((with_main(rival), odds) for rival, odds in rivals))


def _is_dash(block: Sequence[Ink]) -> bool:
    height, width = block[0].shape
    return len(block) == 1 and width >= 2 * height and bool(block[0].max(axis=0).min() > 0.4) and block[0].mean() > 0.55


def _tidy(text: str) -> str:
    """Undo what OCR does to numbers: other scripts' punctuation, stray spaces, letters in the place of digits."""
    text = "".join(c if c in "⁰¹²³⁴⁵⁶⁷⁸⁹⁻" else unicodedata.normalize("NFKC", c) for c in text).translate(_PUNCTUATION)
    text = re.sub(r"(?<=\d) ?([.,]) ?(?=\d)", r"\1", re.sub(r"-+ ?", "-", re.sub(r"\.+", ".", text)))
    head, space, tail = text.partition(" ")
    mended = head.translate(_LOOKALIKES)
    if re.fullmatch(r"[-+<>]?[\d.,]+(e[-+]\d+)?[%*]*", mended) and (len(head) == 1 or re.search(r"\d", head)):
        # A final B is a billion, not an 8.
        head = head if re.fullmatch(r"[\d.]+B", head) else mended
    return head + space + tail


def _uses_decimal_comma(texts: Sequence[str]) -> bool:
    commas = sum(bool(re.search(r"\d,(\d{1,2}|\d{4,})(?!\d)|(?<!\d)0,\d", text)) for text in texts)
    return commas > sum("." in text for text in texts) and commas >= 0.3 * len(texts)


def _format(text: str, comma: bool) -> tuple[int, bool, bool, bool]:
    """Decimals, a missing or needless leading zero, an exponent, a percent sign."""
    match = _NUMBER.search(text.translate(str.maketrans(",.", ".,")) if comma else text)
    whole, fraction, exponent, percent = match.groups("") if match else ("", "", "", "")
    return max(0, len(fraction) - 1), not whole or bool(re.match(r"0\d", whole)), bool(exponent), bool(percent)


def _readings(testimony: Testimony, formats: Counter[tuple[int, bool, bool, bool]], comma: bool) -> list[_Reading]:
    """Every number that a witness considered, and what a lost sign or point would have made of it."""
    if testimony and _is_word(testimony[0]):
        return []
    usual, most = formats.most_common(1)[0] if formats else ((0, False, False, False), 1)
    readings = []
    for witness in testimony:
        for raw, probability in ((witness.text, max(witness.confidence, 0.2)), *witness.rivals):
            text = _tidy(raw)
            variants = {text: 1.0}
            if most >= HOUSE_STYLE * formats.total() and usual[0] and _format(text, comma) != usual:
                variants.setdefault(_with_point(text, usual[0], "," if comma else "."), 5 * MENDED)
            for variant, odds in variants.items():
                if number := parse_number(variant, comma):
                    familiar = max(ODD_FORMAT, min(1, 4 * (formats[_format(variant, comma)] - 1) / most))
                    weight = WEIGHTS[witness.witness] * probability * odds * familiar
                    readings.append(_Reading(variant, number.value, weight))
    return readings


def _is_word(text: Text) -> bool:
    return text.confidence > 0.5 and parse_number(_tidy(text.text)) is None


def _with_point(text: str, decimals: int, point: str) -> str:
    """The first number with its point put back where the panel's other numbers have it."""
    return re.sub(rf"^([-+]?\d*)[ ,:.]?(\d{{{decimals}}})(?![\d.,])", rf"\1{point}\2", text)


def _without_number(testimony: Testimony, box: Box) -> Cell:
    if not testimony:
        return Cell(box=box)
    text = testimony[0].text
    if text and testimony[0].confidence >= LEGIBLE and not re.search(r"\d", text):
        return Cell(text=text, box=box)
    if _is_word(testimony[0]) and re.search(r"[^\W\d]{2}", text):
        return Cell(text=text, box=box)
    return Cell(
        Status.UNREADABLE, text=text or None, box=box, note="Something is printed here, but no number was read."
    )


def _digits(text: str) -> str:
    match = re.search(r"\d[\d.,]*(e[-+]?\d+)?", text)
    return re.sub(r"\D", "", match[0]) if match else ""


def _judged(best: _Reading, testimony: Testimony, box: Box, comma: bool, agrees: bool | None, usual: bool) -> Cell:
    """Confirmed takes two witnesses for every digit. Colour may stand in for the second on the sign and the point."""
    witnesses, dissent = [], []
    for witness in testimony:
        text = _tidy(witness.text)
        number = parse_number(text, comma)
        same_sign = number is not None and (number.value < 0) == (best.value < 0)
        vouched = agrees or (usual and same_sign)
        if (number and number.value == best.value) or (vouched and _digits(text) == _digits(best.text)):
            witnesses.append(witness.witness)
        elif number:
            dissent.append(f"{witness.witness} read {text}")
    if len(witnesses) >= 2:
        return cell_from_text(best.text, Status.CONFIRMED, tuple(witnesses), box, None, comma)
    if not agrees and max(witness.confidence for witness in testimony) < LEGIBLE:
        return cell_from_text(best.text, Status.UNREADABLE, (), box, f"The best guess, {best.text}, is too unsure.")
    note = f"One reading only: {' and '.join(dissent)}." if dissent else None
    return cell_from_text(best.text, Status.READ, tuple(witnesses) or (testimony[0].witness,), box, note, comma)
