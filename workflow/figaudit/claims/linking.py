"""A sentence's words, each linked to a label of the figure, a number, or an entry of the vocabulary."""

import re
from collections.abc import Sequence
from dataclasses import replace

from figaudit.claims.algebra import Axis, Span
from figaudit.claims.atoms import DASH, POSSESSIVE, Atom, Join, atoms_of, singular
from figaudit.claims.labels import Fit, Labels
from figaudit.claims.layout import Layout
from figaudit.claims.tokens import Mention, Token, Written, label_token
from figaudit.claims.vocabulary import BEGINNINGS, PHRASES, Tag
from figaudit.model import Kind
from figaudit.numerals import parse_number

REFERENCE = re.compile(
    r"\b(?P<sort>fig(?:ure)?|tab(?:le)?|sec(?:tion)?|appendix|eq(?:uation)?)s?\.?[ ~\u00a0]?\(?"
    r"(?P<number>[A-Z]?\.?\d+(?:\.\d+)*)",
    re.IGNORECASE,
)
# Numbers that are never a cell's: citations, sample sizes, significance levels, error terms.
_ASIDES = re.compile(
    REFERENCE.pattern + r"|\([^()]{0,200}et al[^()]{0,200}\)|(?<=[a-z] )\[\d{1,3}(?:[,–-] ?\d{1,3})?\]"
    r"|(?:±|\+/-|\\pm) ?\d*\.?\d+|\\(?:cite|ref|label)\w*\{[^{}]{0,200}\}",
    re.IGNORECASE,
)
_SAMPLE_SIZE = re.compile(r"\b[nN] ?= ?\d[\d,]*")
_SIGNIFICANCE = re.compile(r"\bp ?[<=>] ?0?\.0\d+")
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMBER_WORDS = {word: value for value, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
_TENS = {word: 10 * n for n, word in enumerate(("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty"), 2)}
_NUMBER_WORDS |= _TENS | {"ninety": 90, "zeros": 0, "zeroes": 0, "unity": 1, "dozen": 12, "once": 1}
_DIGIT_PLURALS = {word + ("es" if word == "six" else "s"): digit for digit, word in enumerate(_SMALL.split()[:10])}
_FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_TIMES = {"twice": 2, "double": 2, "triple": 3, "thrice": 3, "twofold": 2, "threefold": 3, "fourfold": 4, "tenfold": 10}
_SUFFIXES = {"k": "1e3", "m": "1e6", "b": "1e9", "x": "times"}
_UNITS = {words for words, (tag, _) in PHRASES.items() if tag in (Tag.UNIT, Tag.PREPOSITION, Tag.ORDINAL)}
_MULTIPLES_FROM = 1000  # in a figure of smaller numbers, 7B is a model's name


class Linker:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.labels = Labels(layout)
        self._large = layout.multiple > 1 or any(abs(value) >= _MULTIPLES_FROM for value in layout.values)
        titles = [layout.value_titles, *layout.titles(Axis.ROW), *layout.titles(Axis.COLUMN)]
        self._title_names = {re.sub(r"\W", "", name) for name in re.findall(r"\S*\d\S*", " ".join(titles).lower())}
        named = [
            re.sub(r"\(.*", "", panel.value_title or "").lower() for panel in layout.panels if not layout.confusion
        ]
        self._measured = {
            re.sub(r"[\W_]", "", title) for title in named if not title.startswith(("mean", "av", "total"))
        }
        self._series = all(panel.kind in (Kind.BAR, Kind.LINE) for panel in layout.panels)

    def link(self, text: str, offset: int = 0) -> list[Token]:
        text = _ASIDES.sub(_blanked, text)
        if "top1" in self._title_names or "top5" in self._title_names:
            text = re.sub(r"(?i)\btop-[15]\b", _blanked, text)
        for letter, aside in (("n", _SAMPLE_SIZE), ("p", _SIGNIFICANCE)):
            text = text if letter in self.layout.title_words else aside.sub(_blanked, text)
        atoms = atoms_of(text, offset)
        tokens: list[Token] = []
        position = 0
        while position < len(atoms):
            position, token = self._next(atoms, position, tokens[-1] if tokens else None)
            tokens.append(token)
        return tokens

    def _next(self, atoms: Sequence[Atom], start: int, previous: Token | None) -> tuple[int, Token]:
        end, token = max(
            filter(
                None, [self._value_title(atoms, start), self._number(atoms, start, previous), _phrase(atoms, start)]
            ),
            key=lambda found: found[0],
            default=None,
        ) or _unknown(atoms, start, may_have_version=singular(atoms[start].word) not in self.layout.axis_words)
        if found := self.labels.find(atoms, start):
            label_end, fit, mention = found
            is_article = previous is None and token.word == "a" and _opens_noun_phrase(atoms, end)
            yields = fit is Fit.PARTIAL and token.tag is Tag.MEASURE and self.layout.confusion
            is_no_name = (
                (token.tag is Tag.NUMBER and token.word.isalpha()) or singular(token.word) in self.layout.axis_words
            )
            if fit is Fit.PARTIAL and label_end == start + 1 and is_no_name:
                return end, self._in_this_figure(token)  # "museums" is not the British Museum
            if label_end > end or (label_end == end and not is_article and not yields) or token.tag is Tag.UNKNOWN:
                return label_end, label_token(mention, token.word)
        return end, self._in_this_figure(token)

    def _value_title(self, atoms: Sequence[Atom], start: int) -> tuple[int, Token] | None:
        """What the figure measures is a plain noun, whatever its words mean elsewhere: "speed-up", "false positive rate"."""
        for end in range(min(len(atoms), start + 4), start + 1, -1):
            words = [atom.word for atom in atoms[start:end]]
            spellings = [
                "".join(words),
                *["".join(word[0] for word in words)] * (len(words) > 2 and words[-1] == "rate"),
            ]
            if self._measured.intersection(spellings):
                return end, _token(Tag.NOUN, "value", atoms[start:end])
        return None

    def _in_this_figure(self, token: Token) -> Token:
        """Some words mean more, or less, for what the figure's titles say."""
        layout, word = self.layout, singular(token.word)
        confusion_only = token.is_a(Tag.PART, "correct", "wrong") or token.is_a(Tag.MEASURE, *_CLASSIFIER_MEASURES)
        if (confusion_only or token.word == "support") and not layout.confusion:
            is_own = word in layout.title_words or token.sense in ("accuracy", "correct", "f1")
            token = replace(token, tag=Tag.NOUN, sense="value") if is_own else replace(token, tag=Tag.UNKNOWN, sense="")
        elif token.word in ("baseline", "baselines") and not layout.square and word not in layout.axis_words:
            return replace(token, tag=Tag.UNKNOWN, sense="")  # some of the rows, and the text does not say which
        elif token.tag is Tag.SIDE and token.word.startswith(("belong", "go", "went")) and not layout.confusion:
            return replace(token, tag=Tag.VERB, sense="")
        elif token.word == "totals":
            return replace(token, sense=f"{token.sense}?")
        elif token.tag is Tag.PART and "diagonal" in token.word and not layout.square:
            return replace(token, tag=Tag.VEIL, sense="")
        elif token.tag is Tag.PART and not layout.square:
            token = replace(token, tag=Tag.FILLER if token.word in ("distinct", "different") else Tag.UNKNOWN, sense="")
        elif token.is_a(Tag.AXIS, "series", "time"):
            axis = layout.time if token.sense == "time" else Axis.ROW if self._series else None
            return replace(token, tag=Tag.AXIS if axis else Tag.NOUN, sense=axis.name.lower() if axis else "")
        elif token.is_a(Tag.AXIS, "row", "column") and self._series and token.word.endswith("axis"):
            return replace(token, tag=Tag.DRAWING, sense="scale")  # bars may point either way
        if token.tag is Tag.UNKNOWN and len(token.word) > 5 and token.word.endswith("est") and not token.sense:
            return replace(token, tag=Tag.MOST, sense="any") if token.word not in _NO_SUPERLATIVES else token
        if token.tag in (Tag.UNKNOWN, Tag.MOST) and token.word.replace(" ", "") in self._title_names:
            return replace(token, tag=Tag.NOUN, sense="value")
        if word in layout.axis_words and token.tag in (Tag.UNKNOWN, Tag.NOUN, Tag.VERB, Tag.SIDE, Tag.FILLER):
            if not (token.tag is Tag.SIDE and layout.square):
                return replace(token, tag=Tag.AXIS, sense=layout.axis_words[word].name.lower())
        elif word in layout.title_words and token.tag in (Tag.UNKNOWN, Tag.CHANGE) and not token.word.endswith("ed"):
            return replace(token, tag=Tag.NOUN, sense="value")
        elif word in layout.title_words and token.is_a(Tag.MEASURE, "mean", "sum", "gap", "ratio", "median"):
            return replace(token, sense=f"{token.sense}?")  # may be just what each cell holds
        return token

    def _number(self, atoms: Sequence[Atom], start: int, previous: Token | None) -> tuple[int, Token] | None:
        first = atoms[start]
        if (digit := _DIGIT_PLURALS.get(first.word)) in self.labels.numeric and self.layout.confusion:
            mention = Mention(self.labels.numeric[digit], Span(first.start, first.end))
            return start + 1, replace(label_token(mention), sense="number")
        if first.is_word:
            return _spelled(atoms, start) if first.word != "once" or self.layout.counts else None
        follows_number = previous is not None and previous.tag in (Tag.NUMBER, Tag.UNIT, Tag.LABEL)
        is_range = follows_number and previous is not None and previous.span.end == first.start
        is_sign = first.word in (DASH, "+") and not is_range and _touch(atoms, start + 1)
        end = start + is_sign + 1
        if not atoms[end - 1].is_number or atoms[end - 1].word.count(".") > 1:
            return None
        if first.join and not (previous and (previous.tag in _BEFORE_NUMBERS or previous.word in ("x", "by", "to"))):
            return None
        text = "".join(atom.word for atom in atoms[start:end])
        number = parse_number(text)
        if number is None or number.low is None or number.high is None:
            return None
        span = Span(first.start, atoms[end - 1].end)
        written = Written(number.value, float(f"{number.high - number.low:.3g}"), text, span)
        if end < len(atoms) and atoms[end].join:
            suffix = atoms[end].word
            if suffix in _SUFFIXES and (self._large or suffix == "x") and not _touch(atoms, end + 1):
                written = replace(written, unit=_SUFFIXES[suffix], text=text + atoms[end].written)
                span, end = Span(span.start, atoms[end].end), end + 1
            elif number.value in self.labels.numeric and suffix != "s" and (suffix,) not in _UNITS:
                mention = Mention(self.labels.numeric[number.value], Span(span.start, atoms[end].end))
                axis = self.layout.axis_words.get(singular(suffix))
                keys = {axis: mention.keys[axis]} if axis in mention.keys and axis is not None else mention.keys
                return end + 1, replace(label_token(replace(mention, keys=keys)), sense="number")  # 192h, 512-token
            elif suffix == "s" and number.value not in self.labels.numeric:
                end += 1
            elif (suffix,) not in PHRASES and suffix not in ("s", "x"):
                return None
        return end, Token(Tag.NUMBER, "", text, span, (written,))


_CLASSIFIER_MEASURES = (
    *("accuracy", "recall", "precision", "f1", "specificity"),
    *("false positives", "false negatives", "true positives", "true negatives"),
)
_NO_SUPERLATIVES = ("interest", "forest", "request", "contest", "harvest", "protest", "invest", "digest", "honest")
_METRICS = ("pass", "recall", "precision", "hits", "accuracy")  # as in pass@1
_BEFORE_NUMBERS = (Tag.AXIS, Tag.SIDE, Tag.MOST, Tag.HEDGE, Tag.NOUN)


def _blanked(match: re.Match[str]) -> str:
    before = match.string[max(0, match.start() - 7) : match.start()]
    return match[0] if before == "within " else " " * len(match[0])


def _touch(atoms: Sequence[Atom], index: int) -> bool:
    return index < len(atoms) and atoms[index].is_number and atoms[index].start == atoms[index - 1].end


def _opens_noun_phrase(atoms: Sequence[Atom], index: int) -> bool:
    if index >= len(atoms) or not (atoms[index].is_word or atoms[index].is_number):
        return False
    return not atoms[index].word.endswith("s") and atoms[index].word not in ("and", "on", "in", "at")


def _token(tag: Tag, sense: str, atoms: Sequence[Atom], numbers: tuple[Written, ...] = ()) -> Token:
    return Token(tag, sense, " ".join(atom.word for atom in atoms), Span(atoms[0].start, atoms[-1].end), numbers)


def _phrase(atoms: Sequence[Atom], start: int) -> tuple[int, Token] | None:
    words: tuple[str, ...] = ()
    found = None
    for end in range(start + 1, len(atoms) + 1):
        words += (atoms[end - 1].word,)
        if words not in BEGINNINGS:
            break
        is_named = (
            end < len(atoms)
            and atoms[end].is_number
            and (atoms[end].join is Join.TOUCHING or (atoms[end].join and words[-1] in _METRICS))
        )
        if words in PHRASES and not is_named:
            found = end, _token(*PHRASES[words], atoms[start:end])
    return found


def _unknown(atoms: Sequence[Atom], start: int, may_have_version: bool) -> tuple[int, Token]:
    """A mark, or a word with the digits that make it a name."""
    first, end = atoms[start], start + 1
    if not (first.is_word or first.is_number):
        return end, _token(Tag.MARK, "", [first])
    while (
        may_have_version and end < len(atoms) and atoms[end].join and (atoms[end].is_number or atoms[end - 1].is_number)
    ):
        end += 1
    if (
        may_have_version
        and first.written[0].isupper()
        and end < len(atoms)
        and start
        and _is_version(atoms[end - 1], atoms[end])
    ):
        end += 1
    is_name = end > start + 1 or (start > 0 and not first.written.islower())
    return end, _token(Tag.UNKNOWN, "name" if is_name else "", atoms[start:end])


def _is_version(name: Atom, number: Atom) -> bool:
    return number.is_number and number.start == name.end + 1 and len(number.word) <= 3 and number.word != POSSESSIVE


def _spelled(atoms: Sequence[Atom], start: int) -> tuple[int, Token] | None:
    words = [atom.word for atom in atoms[start : start + 2]]
    first, second = words[0], singular(words[-1]) if len(words) > 1 else ""
    count = 1 if first == "a" else _NUMBER_WORDS.get(first)
    if count and second in _FRACTIONS and count < _FRACTIONS[second]:
        length, number = 2, Written(100 * count / _FRACTIONS[second], 1, " ".join(words), None, "percent", "about")
    elif first == "half" and second == "a":
        length, number = 2, Written(0.5, 0.1, "half a")
    elif first == "half":
        length, number = 1, Written(50, 1, first, None, "percent", "about")
    elif first in _TIMES:
        length, number = 1, Written(_TIMES[first], 1, first, None, "times")
    elif first not in _NUMBER_WORDS:
        return None
    else:
        units = _NUMBER_WORDS.get(second, 0) if first in _TENS or first == "ninety" else 0
        length = 2 if 0 < units < 10 else 1
        number = Written(_NUMBER_WORDS[first] + units * (length - 1), 1, "-".join(words[:length]))
    return start + length, _token(Tag.NUMBER, "", atoms[start : start + length], (number,))
