"""From what the witnesses read in a panel's cells to values, and to how far each can be trusted."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from figaudit.extraction.canvas import TEXT_LAYER, Canvas
from figaudit.extraction.ink import Ink, text_lines
from figaudit.extraction.notation import Style, is_frayed, style_of, tidy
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
# The odds of a reading by what its colour says of it, and of one that is mended to fit the panel's format.
BY_OPINION = {True: 1.0, None: 0.4, False: 0.03}
MENDED = 0.5
# A lone reading below this confidence is a guess.
LEGIBLE = 0.3


class _Reading(NamedTuple):
    text: str
    value: float
    weight: float
    restored: bool = False


def gather(canvas: Canvas, inks: Sequence[Ink], boxes: Sequence[Box]) -> list[Testimony]:
    """Hear every witness on each block of upright ink. Call it once a figure: it starts Tesseract."""
    blocks = [text_lines(ink) for ink in inks]
    heard = iter(canvas.ocr.witness([line for block in blocks for line in block]))
    testimonies = []
    for block, box in zip(blocks, boxes, strict=True):
        texts = [_joined(lines) for lines in zip(*[next(heard) for _ in block], strict=True)]
        if texts and _is_dash(block, canvas.text_height):
            texts = [Text("-", 1, texts[0].witness)]
        elif texts and (layer := canvas.layer_text(box)):
            texts.append(layer)
        testimonies.append(tuple(texts))
    return testimonies


def settle(
    testimonies: Sequence[Testimony],
    boxes: Sequence[Box],
    opinion: Opinion = lambda index, value: None,
    small_print: bool = False,
) -> list[Cell]:
    """Weigh the witnesses, the panel's number format and `opinion`. Conflicts are left for the caller to declare.

    In `small_print`, the opinion may put back a sign or a point that no witness saw.
    """
    style = style_of([tidy(testimony[0].text) for testimony in testimonies if testimony])
    cells = []
    for index, (testimony, box) in enumerate(zip(testimonies, boxes, strict=True)):
        readings = _readings(testimony, style)
        if not readings:
            cells.append(_without_number(testimony, box))
            continue
        likeliest = max(readings, key=lambda reading: reading.weight)
        if small_print and opinion(index, likeliest.value) is False:
            readings += [reading for reading in _restored(likeliest, style) if opinion(index, reading.value)]
        opinions = {value: opinion(index, value) for value in {reading.value for reading in readings}}
        odds = dict.fromkeys(opinions, 0.0)
        for reading in readings:
            odds[reading.value] += reading.weight * BY_OPINION[opinions[reading.value]]
        best = max(readings, key=lambda reading: (odds[reading.value], reading.weight))
        cells.append(_judged(best, testimony, box, style, opinions[best.value]))
    return cells


def holds_number(testimony: Testimony) -> bool:
    return bool(testimony) and parse_number(tidy(testimony[0].text)) is not None


def _joined(lines: Sequence[Text]) -> Text:
    """One witness's lines as one text. The line with the first number supplies the confidence and the rivals."""
    main = next((i for i, line in enumerate(lines) if parse_number(tidy(line.text))), 0)

    def with_main(text: str) -> str:
        return " ".join(text if i == main else line.text for i, line in enumerate(lines)).strip()

    text, confidence, witness, rivals = lines[main]
    return Text(with_main(text), confidence, witness, tuple((with_main(rival), odds) for rival, odds in rivals))


def _is_dash(block: Sequence[Ink], text_height: float) -> bool:
    """Enlarged to the height of a line, a lone dash is a black bar, in which OCR sees anything."""
    height, width = block[0].shape
    return len(block) == 1 and height <= min(width, text_height) / 2 and bool(block[0].max(axis=0).min() > 0.4)


def _readings(testimony: Testimony, style: Style) -> list[_Reading]:
    """Every number that a witness considered, and what it would be but for a lost or mistaken point."""
    if testimony and _is_word(testimony[0]):
        return []
    readings = []
    for witness in testimony:
        for raw, probability in ((witness.text, max(witness.confidence, 0.2)), *witness.rivals):
            text = style.regrouped(tidy(raw))
            for variant, odds in ({style.mended(text): MENDED} | {text: 1.0}).items():
                if number := parse_number(variant, style.decimal_comma):
                    weight = WEIGHTS[witness.witness] * probability * odds * style.odds(variant)
                    readings.append(_Reading(variant, number.value, weight))
    return readings


def _restored(reading: _Reading, style: Style) -> list[_Reading]:
    numbers = ((text, parse_number(text, style.decimal_comma)) for text in style.with_sign_or_point(reading.text))
    return [_Reading(text, n.value, MENDED * reading.weight * style.odds(text), True) for text, n in numbers if n]


def _is_word(text: Text) -> bool:
    """A lone letter is likelier a digit too small to read, unless it is a cross."""
    return text.confidence > 0.5 and not re.fullmatch(r"[^\W\dxX]", text.text) and parse_number(tidy(text.text)) is None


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


def _support(best: _Reading, witness: Text) -> float:
    """The probability that a witness gives to these digits, whatever else it read beside them."""
    considered = ((witness.text, witness.confidence), *witness.rivals)
    return sum(probability for text, probability in considered if _digits(tidy(text)) == _digits(best.text))


def _digits(text: str) -> str:
    match = re.search(r"\d[\d.,]*(e[-+]?\d+)?", text)
    return re.sub(r"\D", "", match[0]) if match else ""


def _judged(best: _Reading, testimony: Testimony, box: Box, style: Style, agrees: bool | None) -> Cell:
    """Confirmed takes two witnesses for every digit. On the point, colour or format may stand in for the second."""
    comma = style.decimal_comma
    if best.restored:
        reason = f"The print is small and was read as {testimony[0].text}; the colour supplies the sign or the point."
        return cell_from_text(best.text, Status.READ, (testimony[0].witness,), box, reason, comma)
    usual = style.is_usual(best.text)
    witnesses, dissent = [], []
    for witness in testimony:
        text = style.regrouped(tidy(witness.text))
        number = parse_number(text, comma)
        same_sign = number is not None and (number.value < 0) == (best.value < 0)
        vouched = agrees or (usual and same_sign)
        if (number and number.value == best.value) or (vouched and _digits(text) == _digits(best.text)):
            witnesses.append(witness.witness)
        elif number:
            dissent.append(f"{witness.witness} read {text}")
    if len(witnesses) >= 2 and not is_frayed(best.text) and (agrees or not style.is_strange(best.text)):
        return cell_from_text(best.text, Status.CONFIRMED, tuple(witnesses), box, None, comma)
    if not agrees and not witnesses[1:] and max(_support(best, witness) for witness in testimony) < LEGIBLE:
        return cell_from_text(best.text, Status.UNREADABLE, (), box, f"The best guess, {best.text}, is too unsure.")
    note = f"One reading only: {' and '.join(dissent)}." if dissent else None
    return cell_from_text(best.text, Status.READ, tuple(witnesses) or (testimony[0].witness,), box, note, comma)
