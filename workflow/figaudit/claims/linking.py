"""A sentence's words, each linked to a label of the figure, a number, or an entry of the vocabulary."""

import re
from collections.abc import Sequence
from dataclasses import replace

from figaudit.claims.algebra import Span
from figaudit.claims.atoms import DASH, Atom, Join, atoms_of, singular
from figaudit.claims.labels import Fit, Labels
from figaudit.claims.layout import Layout
from figaudit.claims.senses import in_this_figure
from figaudit.claims.tokens import NOTHING, Mention, Token, Written, label_token
from figaudit.claims.vocabulary import BEGINNINGS, PHRASES, Tag
from figaudit.claims.written import DIGIT_PLURALS, in_digits, in_words

MULTIPLES_FROM = 1000  # in a figure of smaller numbers, 7B is a model's name
LONGEST_TITLE = 4  # words of a value title that are looked for as one

REFERENCE = re.compile(
    r"\b(?P<sort>fig(?:ure)?|tab(?:le)?|sec(?:tion)?|appendix|eq(?:uation)?)s?\.?[ ~\u00a0]?\(?"
    r"(?P<number>[A-Z]?\.?\d+(?:\.\d+)*)",
    re.IGNORECASE,
)
# Numbers that are never a cell's: references, citations, error terms.
_ASIDES = re.compile(
    REFERENCE.pattern + r"|\([^()]{0,200}et al[^()]{0,200}\)|(?<=[a-z] )\[\d{1,3}(?:[,–-] ?\d{1,3})?\]"
    r"|(?<!within )(?<!beyond )(?:±|\+/-|\\pm) ?\d*\.?\d+|\\(?:cite|ref|label)\w*\{[^{}]{0,200}\}",
    re.IGNORECASE,
)
_SAMPLE_SIZE = re.compile(r"\b[nN] ?= ?\d[\d,]*")
_SIGNIFICANCE = re.compile(r"\bp ?[<=>] ?0?\.0\d+")
_TOP_K = re.compile(r"\btop-[15]\b", re.IGNORECASE)

_MULTIPLES = {"k": "1e3", "m": "1e6", "b": "1e9"}
_METRICS = ("pass", "recall", "precision", "hits", "accuracy")  # as in pass@1
_BEFORE_A_NUMBER = (Tag.AXIS, Tag.SIDE, Tag.MOST, Tag.HEDGE, Tag.NOUN)  # as in top-3, whereas Llama-3 is a name
# These may follow the name "A", but not the article.
_AFTER_A_NAME = ("and", "on", "in", "at", "also", "then", "is", "was", "has", "had", "does", "did", "with", "for")

_Found = tuple[int, Token] | None  # a token, and the atom after it


class Linker:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.labels = Labels(layout)
        self._is_large = layout.multiple > 1 or any(abs(value) >= MULTIPLES_FROM for value in layout.values)
        titles = [re.sub(r"\(.*|[\W_]", "", panel.value_title or "").lower() for panel in layout.panels]
        self._quantities = {
            title for title in titles if not (layout.confusion or title.startswith(("mean", "av", "total")))
        }
        self._asides = [_ASIDES]
        self._asides += [
            aside for name, aside in (("n", _SAMPLE_SIZE), ("p", _SIGNIFICANCE)) if name not in layout.title_words
        ]
        self._asides += [_TOP_K] if layout.title_names & {"top1", "top5"} else []

    def link(self, text: str, offset: int = 0) -> list[Token]:
        for aside in self._asides:
            text = aside.sub(lambda match: " " * len(match[0]), text)
        atoms = atoms_of(text, offset)
        tokens: list[Token] = []
        position = 0
        while position < len(atoms):
            position, token = self._next(atoms, position, tokens[-1] if tokens else NOTHING)
            tokens.append(token)
        return tokens

    def _next(self, atoms: Sequence[Atom], start: int, previous: Token) -> tuple[int, Token]:
        """The longest reading of the words at `start`. Of equals, a label wins."""
        candidates = (self._quantity(atoms, start), self._number(atoms, start, previous), _phrase(atoms, start))
        longest = max(filter(None, candidates), key=lambda found: found[0], default=None)
        end, token = longest or self._unknown(atoms, start)
        if found := self.labels.find(atoms, start):
            label_end, fit, mention = found
            is_an_article = start == 0 and token.word == "a" and _opens_a_noun_phrase(atoms[1:2])
            yields = is_an_article or (fit is Fit.PARTIAL and self._is_more_than_part_of_a_name(token))
            yields |= token.tag is Tag.NUMBER and any(atom.word == "%" for atom in atoms[end : end + 1])  # not 90°
            if label_end > end or (not yields and (label_end == end or token.tag is Tag.UNKNOWN)):
                return label_end, label_token(mention, token.word)
        if atoms[start].written == "A" and any(atom.word in _AFTER_A_NAME for atom in atoms[start + 1 : start + 2]):
            return end, replace(token, tag=Tag.UNKNOWN, sense="name")
        return end, in_this_figure(token, self.layout)

    def _is_more_than_part_of_a_name(self, token: Token) -> bool:
        """ "Museums" is not the British Museum."""
        is_a_rate = token.tag is Tag.MEASURE and self.layout.confusion
        return is_a_rate or singular(token.word) in self.layout.axis_words

    def _quantity(self, atoms: Sequence[Atom], start: int) -> _Found:
        """What the figure measures is a plain noun, whatever its words mean elsewhere: "speed-up"."""
        for end in range(min(len(atoms), start + LONGEST_TITLE), start + 1, -1):
            words = [atom.word for atom in atoms[start:end]]
            initials = "".join(word[0] for word in words) if len(words) > 2 and words[-1] == "rate" else None
            if "".join(words) in self._quantities or initials in self._quantities:
                return end, _token(Tag.NOUN, "value", atoms[start:end])
        return None

    def _number(self, atoms: Sequence[Atom], start: int, previous: Token) -> _Found:
        first = atoms[start]
        if first.is_word:
            return self._spelt_number(atoms, start)
        is_a_dash = previous.tag in (Tag.NUMBER, Tag.UNIT, Tag.LABEL) and previous.span.end == first.start
        end = start + 1 + (first.word in (DASH, "+") and not is_a_dash and _touches(atoms, start + 1))
        is_in_a_name = first.join and previous.tag not in _BEFORE_A_NUMBER and previous.word not in ("x", "by", "to")
        written = None if is_in_a_name else in_digits(atoms[start:end])
        if written is None:
            return None
        if end < len(atoms) and atoms[end].join:
            return self._suffixed(atoms, start, end, written)
        return end, _number_token(written, atoms[start:end])

    def _spelt_number(self, atoms: Sequence[Atom], start: int) -> _Found:
        first = atoms[start]
        if self.layout.confusion and (keys := self.labels.numeric.get(DIGIT_PLURALS.get(first.word, -1))):
            return start + 1, replace(label_token(Mention(keys, Span(first.start, first.end))), sense="number")
        found = in_words(atoms[start : start + 2]) if first.word != "once" or self.layout.counts else None
        if found is None:
            return None
        end = start + found[0]
        is_joined = end < len(atoms) and atoms[end].join and atoms[end].word != "by"
        if is_joined and PHRASES.get((atoms[end].word,), (None,))[0] is not Tag.UNIT and not self._is_drawn(found[1]):
            return None  # a three-hour band
        return end, _number_token(found[1], atoms[start:end])

    def _is_drawn(self, number: Written) -> bool:
        """Whether it is a label, or the number of labels on an axis."""
        return number.value in self.labels.numeric or self.layout.has_an_axis_of(number.value)

    def _suffixed(self, atoms: Sequence[Atom], start: int, end: int, written: Written) -> _Found:
        """A number that runs on into letters: 1.2k, 3x, 512-token, 5-point. If these are unknown, it is a name."""
        suffix, keys = atoms[end].word, self.labels.numbered(written)
        unit = "times" if suffix == "x" else _MULTIPLES.get(suffix) if self._is_large else None
        if unit and not _touches(atoms, end + 1):
            sized = replace(written, unit=unit, text=written.text + atoms[end].written)
            return end + 1, _number_token(sized, atoms[start : end + 1])
        tag, bare = PHRASES.get((suffix,), (None, ""))[0], _number_token(written, atoms[start:end])
        if suffix == "s":  # seconds, or the plural of a class
            return end + (not keys), bare
        if keys and tag not in (Tag.UNIT, Tag.PREPOSITION, Tag.ORDINAL):
            named = {axis: own for axis, own in keys.items() if axis is self.layout.axis_words.get(singular(suffix))}
            mention = Mention(named or keys, Span(atoms[start].start, atoms[end].end))
            return end + 1, replace(label_token(mention), sense="number")
        return (end, bare) if tag else None

    def _unknown(self, atoms: Sequence[Atom], start: int) -> tuple[int, Token]:
        """A mark, or a word with the digits that make it a name."""
        first, end = atoms[start], start + 1
        if not (first.is_word or first.is_number):
            return end, _token(Tag.MARK, "", [first])
        if singular(first.word) not in self.layout.axis_words:
            while end < len(atoms) and atoms[end].join and (atoms[end].is_number or atoms[end - 1].is_number):
                end += 1
            is_capitalised = first.written[0].isupper() and (start > 0 or len(atoms) == end + 1)
            end += is_capitalised and end < len(atoms) and _is_a_version(atoms[end - 1], atoms[end])
        opens = start == 0 or (atoms[start - 1].word == ":" and first.written.istitle())
        is_a_name = end > start + 1 or not (opens or first.written.islower())
        return end, _token(Tag.UNKNOWN, "name" if is_a_name else "", atoms[start:end])


def _phrase(atoms: Sequence[Atom], start: int) -> _Found:
    words: tuple[str, ...] = ()
    found = None
    for end in range(start + 1, len(atoms) + 1):
        words += (atoms[end - 1].word,)
        if words not in BEGINNINGS:
            break
        join = atoms[end].join if end < len(atoms) and atoms[end].is_number else Join.APART
        if words in PHRASES and not (join is Join.TOUCHING or (join and words[-1] in _METRICS)):
            found = end, _token(*PHRASES[words], atoms[start:end])
    return found


def _token(tag: Tag, sense: str, atoms: Sequence[Atom]) -> Token:
    return Token(tag, sense, " ".join(atom.word for atom in atoms), Span(atoms[0].start, atoms[-1].end))


def _number_token(written: Written, atoms: Sequence[Atom]) -> Token:
    return Token(Tag.NUMBER, "", written.text, Span(atoms[0].start, atoms[-1].end), (written,))


def _touches(atoms: Sequence[Atom], index: int) -> bool:
    """Whether a number begins there, with no space before it."""
    return index < len(atoms) and atoms[index].is_number and atoms[index].start == atoms[index - 1].end


def _opens_a_noun_phrase(following: Sequence[Atom]) -> bool:
    words = [atom.word for atom in following if atom.is_word or atom.is_number]
    return any(not word.endswith("s") and word not in _AFTER_A_NAME for word in words)


def _is_a_version(name: Atom, number: Atom) -> bool:
    return number.is_number and number.start == name.end + 1 and len(number.word) <= 3
