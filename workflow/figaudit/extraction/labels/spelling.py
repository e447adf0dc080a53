"""Letting labels correct one another."""

import re
import statistics
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from rapidfuzz import fuzz

from figaudit.extraction.ocr import Text
from figaudit.model import Labels

# Two axes list the same names if this share of their labels is read alike.
SAME_NAMES = 0.5
# Two readings this much alike, out of 100, are of one label.
SAME_LABEL = 60
_NUMBERED = re.compile(r"(\D*?)(-?\d+(?:\.\d+)?)(\D*)")
_CHINESE = re.compile("[\u3000-\u9fff]")
_PLAIN = str.maketrans("−–—（），：＿’×", "---(),:_'x")
_ROMAN = re.compile("I[IVX]+|[VX]I+")


def spell(texts: Sequence[Text]) -> list[Text]:
    """Settle the characters that look alike (O and 0; l, I and 1) by their company."""
    plain = [text.text.translate(_PLAIN) for text in texts]
    if sum(text.isascii() for text in plain) > 0.6 * len(plain):
        plain = [_latin(text) for text in texts]
    numeric = sum(bool(re.fullmatch(r"-?[\d.,]+%?", text)) for text in plain) > 0.5 * sum(map(bool, plain))
    if sum(text.isdigit() for text in plain) >= 0.5 * sum(map(bool, plain)):
        plain = [_digit(text) if len(spelt) == 1 else spelt for text, spelt in zip(texts, plain, strict=True)]
    digits = str.maketrans("OoＯ〇lI|", "0000111")
    if numeric:
        plain = [text.translate(digits) if re.fullmatch(r"-?[\d.,OoＯ〇lI|]+%?", text) else text for text in plain]
    # Capital I and small l are one shape in most fonts. No word has the capital where these patterns find it.
    plain = [re.sub(r"\bI(?=l[aeou])|(?<=[a-z]{2})I(?=[A-Z]|\b(?<=[aeu]I))", "l", text) for text in plain]
    if any(map(_ROMAN.fullmatch, plain)):
        plain = ["I" if text in ("1", "l", "|") else text for text in plain]
    stems = Counter(match[1] for text in plain if (match := re.fullmatch(r"(.*\D)\d+", text)))
    for index, text in enumerate(plain):
        if stems[text[:-1]] >= 2:
            plain[index] = text[:-1] + text[-1].translate(digits)
    return [text._replace(text=spelt) for text, spelt in zip(texts, plain, strict=True)]


def _digit(text: Text) -> str:
    """Among whole numbers, a lone letter is a misreading if a digit was considered in its place."""
    readings = (text.text, *(rival for rival, _ in text.rivals))
    return next((reading for reading in readings if re.fullmatch("[0-9]", reading)), text.text.translate(_PLAIN))


def _latin(text: Text) -> str:
    """Among Latin labels, a Chinese character is a misreading if a Latin one was considered in its place."""
    readings = [reading.translate(_PLAIN) for reading in (text.text, *(rival for rival, _ in text.rivals))]
    latin = (reading for reading in readings if reading and not _CHINESE.search(reading))
    return next(latin, readings[0].replace("十", "+").replace("一", "").strip())


def reconcile(axes: Sequence[tuple[Labels, Sequence[float]]]) -> list[Labels]:
    """Where axes list the same names, in the same order or reversed, each label becomes its surest reading."""
    agreed = []
    for labels, _ in axes:
        votes = [Counter[str]() for _ in labels]
        for others, sureness in axes:
            for step in (1, -1):
                if _same_names(labels, others[::step]):
                    for vote, own, other, weight in zip(votes, labels, others[::step], sureness[::step], strict=True):
                        if own and other and fuzz.ratio(own, other) >= SAME_LABEL:
                            vote[other] += round(1000 * weight)
                    break
        winners = (vote.most_common(1)[0][0] if vote else label for vote, label in zip(votes, labels, strict=True))
        agreed.append(tuple(winners))
    return agreed


def complete(labels: Labels) -> Labels:
    """Fill in the labels that were thinned out of an arithmetic run, such as 0, 2, 4."""
    matches = {index: _NUMBERED.fullmatch(label) for index, label in enumerate(labels) if label}
    numbered = {index: match for index, match in matches.items() if match}
    if not 2 <= len(numbered) == len(matches) < len(labels) or len({(m[1], m[3]) for m in numbered.values()}) > 1:
        return labels
    (first, model), *others = numbered.items()
    origin = Decimal(model[2])
    steps = {(Decimal(match[2]) - origin) / (index - first) for index, match in others}
    step = statistics.mode(steps)
    if len(steps) > 1 or not step or step != step.quantize(origin):
        return labels
    return tuple(
        label or f"{model[1]}{(origin + step * (index - first)).quantize(origin)}{model[3]}"
        for index, label in enumerate(labels)
    )


def _same_names(labels: Labels, others: Labels) -> bool:
    if len(labels) != len(others):
        return False
    return sum(a is not None and a == b for a, b in zip(labels, others, strict=True)) >= SAME_NAMES * len(labels)
