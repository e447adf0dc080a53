"""Finding a figure's labels in a text, as people write them: in another case, shortened, reordered or misspelt."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from figaudit.claims.algebra import Axis, Span
from figaudit.claims.atoms import DASH, Atom, Join, atoms_of, singular
from figaudit.claims.layout import UNNAMED, Layout
from figaudit.claims.tokens import Mention, Written
from figaudit.claims.vocabulary import PHRASES, Tag
from figaudit.claims.vocabulary.names import SYNONYMS
from figaudit.claims.written import NUMBER_WORDS

LONGEST_LABEL = 24  # atoms
SHORTEST_STEM = 3  # letters of an abbreviation such as "Jan" or "acc"
SHORTEST_MISSPELT = 6  # letters; among shorter words, one letter's difference is another word

_OURS = ("we", "our", "ours", "proposed")
_UNITS = ("second", "seconds", "hour", "hours", "day", "days", "week", "weeks", "month", "months", "year", "years")
_SWITCHES = ("with", "without", "no")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_INNER_CAPITAL = re.compile(r"(?<=[a-z]) (?=[A-Z][a-z])")
_LOOKALIKES = str.maketrans("01i", "oll")
_GRAMMAR = {Tag.AND, Tag.PREPOSITION, Tag.ARTICLE, Tag.PRONOUN, Tag.QUANTIFIER, Tag.NOT, Tag.BREAK, Tag.OTHERS}
_NAMING = {Tag.MEASURE, Tag.SIDE, Tag.PART, Tag.SIGN}  # ordinary words that are often the whole point of a label


class Fit(IntEnum):
    PARTIAL = 0
    NAME = 1  # one whole name in it: GPT-4o in "openai:gpt-4o:text", but not in "openai:gpt-4o-mini:text"
    WITHOUT_ASIDE = 2  # all but what the label has in brackets
    WHOLE = 3


@dataclass(frozen=True, slots=True, eq=False)
class Label:
    axis: Axis
    key: str
    written: str
    pieces: tuple[str, ...]
    needed: frozenset[int]
    marks: frozenset[str]


class Match(NamedTuple):
    end: int
    fit: Fit
    vague: bool
    label: Label


class Labels:
    """An index of the labels of one figure."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._by_piece: dict[str, list[Label]] = defaultdict(list)
        self._by_spelling: dict[str, list[Label]] = defaultdict(list)
        self._by_initials: dict[str, list[Label]] = defaultdict(list)
        self.numeric: dict[float, dict[Axis, frozenset[str]]] = defaultdict(dict)
        self.indexed: dict[float, dict[Axis, frozenset[str]]] = defaultdict(dict)  # the 3 of "layer 3"
        self._opens = cache(self._begins_a_piece)
        self._akin = cache(self._pieces_akin_to)
        for axis in Axis:
            for key in layout.keys[axis] if axis or len(layout.panels) > 1 else ():
                written = key if axis else layout.panels[int(key)].title
                if written and not written.startswith(UNNAMED):
                    self._add(axis, key, written)

    def numbered(self, number: Written) -> dict[Axis, frozenset[str]]:
        """The labels that are this number. Of 1.1 and 1.10, the one that is written alike."""
        return {axis: keys & {number.text} or keys for axis, keys in self.numeric.get(number.value, {}).items()}

    def find(self, atoms: Sequence[Atom], start: int) -> tuple[int, Fit, Mention] | None:
        """The longest mention that begins at `start`, with where it ends."""
        if atoms[start].join is Join.TOUCHING or (
            _tag(atoms[start].word) in _GRAMMAR and not self._opens(atoms[start].word)
        ):
            return None
        matches = [match for match in self._matches(atoms, start) if _ends_cleanly(atoms, match)]
        matches = [
            match for match in matches if match.end > start + 1 or _is_meant_as_a_name(atoms, start, match.label)
        ]
        if not matches:
            return None
        end, fit = max(match[:2] for match in matches)
        best = [match for match in matches if match[:2] == (end, fit)]
        says_percent = any(atom.word == "%" for atom in atoms[start : end + 1])
        if not says_percent and any("%" in match.label.marks for match in best):
            best = [match for match in matches if match.end == end]  # "votes" may as well be meant as "votes %"
        best = [match for match in best if not match.vague] or best
        keys = {axis: frozenset(m.label.key for m in best if m.label.axis is axis) for axis in Axis}
        # A word that every label of an axis has picks none of them.
        keys = {a: own for a, own in keys.items() if own and (fit is Fit.WHOLE or len(own) < len(self._layout.keys[a]))}
        span = Span(atoms[start].start, atoms[end - 1].end)
        return (end, fit, Mention(keys, span, vague=best[0].vague)) if keys else None

    def _begins_a_piece(self, word: str) -> bool:
        return word in _OURS or any(spelling.startswith(word) for spelling in self._by_piece)

    def _add(self, axis: Axis, key: str, written: str) -> None:
        if number := re.fullmatch(r"\s*([-−]?\d+(?:\.\d+)?(?:e-?\d+)?)[%*\s]*", written):
            known = self.numeric[float(number[1].replace("−", "-"))]
            known[axis] = known.get(axis, frozenset()) | {key}
            return
        if indexed := re.fullmatch(r"[^\W\d]+[ _=#-]{0,3}(\d+(?:\.\d+)?)|(\d+(?:\.\d+)?)[ °-]*[^\W\d]+", written):
            known = self.indexed[float(indexed[1] or indexed[2])]
            known[axis] = known.get(axis, frozenset()) | {key}
        closed_up = (written[: gap.start()] + written[gap.end() :] for gap in _INNER_CAPITAL.finditer(written))
        for spelling in dict.fromkeys([written, _CAMEL.sub(" ", written), *closed_up]):
            self._index(axis, key, spelling)

    def _index(self, axis: Axis, key: str, written: str) -> None:
        atoms = atoms_of(written)
        pieces: list[str] = []
        needed: set[int] = set()
        depth = 0
        for atom in atoms:
            depth += (atom.word == "(") - (atom.word == ")")
            if _is_piece(atom):
                needed |= {len(pieces)} if depth <= 0 else set()
                pieces.append(atom.word)
        marks = frozenset(atom.word for atom in atoms if not _is_piece(atom))
        label = Label(axis, key, written, tuple(pieces), frozenset(needed or range(len(pieces))), marks)
        for piece in dict.fromkeys(pieces):
            self._by_piece[piece].append(label)
        self._by_spelling["".join(pieces).translate(_LOOKALIKES)].append(label)
        if len(words := [piece for piece in pieces if piece.isalpha() and _tag(piece) not in _GRAMMAR]) > 1:
            self._by_initials["".join(word[0] for word in words)].append(label)

    def _matches(self, atoms: Sequence[Atom], start: int) -> Iterator[Match]:
        first = atoms[start]
        if not _is_piece(first):
            return
        if first.word in _OURS:
            own = (label for word in _OURS[1:] for label in self._by_piece.get(word, ()))
            yield from (Match(start + 1, Fit.PARTIAL, first.word == "we", label) for label in own)
        pieces = [*self._akin(first.word), *(joined for _, joined in _run_together(atoms, start))]
        pieces += [str(NUMBER_WORDS[first.word])] if first.word in NUMBER_WORDS else []
        for label in dict.fromkeys(label for piece in pieces for label in self._by_piece.get(piece, ())):
            yield from self._walk(label, atoms, start)
        if first.written.isupper() and first.word not in self._by_piece:
            yield from (Match(start + 1, Fit.PARTIAL, False, label) for label in self._by_initials.get(first.word, ()))
        spelling = ""
        for end, atom in enumerate(atoms[start : start + 6], start + 1):
            if not _is_piece(atom):
                break
            spelling += atom.word.translate(_LOOKALIKES)
            labels = self._by_spelling.get(spelling, ()) if len(spelling) > 3 and not _tag(first.word) else ()
            if len({label.pieces for label in labels}) == 1:
                yield from (Match(end, Fit.WHOLE, False, label) for label in labels)

    def _walk(self, label: Label, atoms: Sequence[Atom], start: int) -> Iterator[Match]:
        """Follow the text while it uses up the label's pieces, in any order, and yield each place it could stop."""
        used: list[int] = []
        exact: list[Atom] = []
        position, brackets = start, 0
        while position < min(len(atoms), start + LONGEST_LABEL):
            atom = atoms[position]
            if not _is_piece(atom):
                if atom.word not in label.marks or (atom.word == ")" and not brackets):
                    return
                brackets += (atom.word == "(") - (atom.word == ")")
                position += 1
                if atom.word != ")":
                    continue
            elif step := self._step(label, atoms, position, used):
                used.append(step[0])
                piece = label.pieces[step[0]]
                is_exact = step[1] > 1 or singular(atom.word) == singular(piece) or _is_another_form(atom.word, piece)
                exact += [atom] * is_exact
                position += step[1]
            elif atom.word in ("the", "a") and len(used) == 1 and label.pieces[used[0]] in _SWITCHES:
                position += 1  # "with the reranker"
                continue
            else:
                return
            if not brackets and (match := _accept(label, atoms[start:position], used, exact, position)):
                yield match

    def _step(self, label: Label, atoms: Sequence[Atom], position: int, used: list[int]) -> tuple[int, int] | None:
        """The piece that comes next in the text, and how many atoms it takes."""
        atom, following = atoms[position], used[-1] + 1 if used else 0
        free = [i for i in (*range(following, len(label.pieces)), *range(following)) if i not in used]
        for length, joined in _run_together(atoms, position):
            if (index := next((i for i in free if label.pieces[i] == joined), None)) is not None:
                return index, length
        if following < len(label.pieces) and _spells_out(atom.word, label.pieces, following):
            return following, 1
        index = next((i for i in free if label.pieces[i] in self._akin(atom.word)), None)
        if index is None:
            return None
        is_a_season = position + 1 < len(atoms) and atoms[position + 1].word in ("/", DASH)
        is_cut_short = len(label.pieces[index]) == 2 < len(atom.word) and atom.word != f"{label.pieces[index]}s"
        if is_cut_short and not used and not is_a_season and (atom.is_number or (index > 0 and len(label.pieces) > 2)):
            return None  # 2019 alone does not name "Dec '19", nor English "whisper-small.en"
        suffixed = position + 1 < len(atoms) and atoms[position + 1].join is Join.TOUCHING
        if "." in atom.word and label.pieces[index] == atom.word.replace(".", "") and not used:
            return None  # 3.5 is the 35 of gpt35 only after its name
        in_place = index == following or (used and atom.join) or suffixed or _is_year(atom.word)
        return (index, 1) if in_place or not atom.is_number else None

    def _pieces_akin_to(self, word: str) -> tuple[str, ...]:
        if not word.isalpha():
            respelt = [word[2:]] if _is_year(word) else [f"{word}.0", word.removesuffix(".0"), word.replace(".", "")]
            return (word, *respelt)
        same = [piece for piece in self._by_piece if singular(piece) == singular(word)]
        same = same or [piece for piece in self._by_piece if _is_another_form(word, piece)]
        same = same or [piece for piece in self._by_piece if {word, piece} == {"no", "without"}]
        if same or _tag(word) not in (None, Tag.NOUN, Tag.SIDE):
            return tuple(same)
        return tuple(piece for piece in self._by_piece if piece.isalpha() and _resembles(word, piece))


def _is_piece(atom: Atom) -> bool:
    return atom.is_word or atom.is_number or atom.word == "+"


def _is_year(word: str) -> bool:
    return len(word) == 4 and word.isdecimal() and word.startswith(("19", "20"))


def _tag(word: str) -> Tag | None:
    return PHRASES.get((word,), (None,))[0]


def _spells_out(word: str, pieces: Sequence[str], index: int) -> bool:
    """A number or its unit in words: "five shots" for 5-shot, "3 days" for 3 d."""
    piece = pieces[index]
    is_a_unit = index > 0 and pieces[index - 1][0].isdecimal() and len(piece) < SHORTEST_STEM and word in _UNITS
    return str(NUMBER_WORDS.get(word)) == piece or (is_a_unit and word.startswith(piece))


def _is_another_form(word: str, piece: str) -> bool:
    """The plural of an abbreviation, or another name: "Saturdays" for Sat. Ordinary words such as "it" are neither."""
    if _tag(word) not in (None, Tag.MEASURE):
        return False
    return word == f"{piece}s" or piece in SYNONYMS.get(singular(word), SYNONYMS.get(word, ()))


def _resembles(word: str, piece: str) -> bool:
    short, long = sorted((word, piece), key=len)
    if len(short) >= SHORTEST_STEM and long.startswith(short):
        return _tag(short) in (None, Tag.SIDE)
    if len(piece) >= SHORTEST_STEM and not set(piece) & set("aeiouy") and re.fullmatch(".{0,3}".join(piece), word):
        return True  # bsmt
    if len(short) > SHORTEST_MISSPELT and long.startswith(short[:-1]):
        return not _tag(word)  # paraphrasing
    if word.endswith(("ian", "ese", "ish")) and len(piece) > SHORTEST_STEM + 1 and word.startswith(piece[:-1]):
        return True  # Italian, Chinese
    return len(short) >= SHORTEST_MISSPELT and not _tag(word) and Levenshtein.distance(word, piece) == 1


def _run_together(atoms: Sequence[Atom], start: int) -> Iterator[tuple[int, str]]:
    """Single pieces that the next few words may spell out: `zeroshot` for "zero-shot", `cot` for "chain of thought"."""
    for length in (3, 2):
        words = [atom.word for atom in atoms[start : start + length] if atom.is_word]
        if len(words) == length:
            yield length, "".join(words)
            if (
                not _tag(words[0])
                and _tag(words[-1]) in (None, Tag.NOUN)
                and (length == 3 or atoms[start].written.istitle())
            ):
                yield length, "".join(word[0] for word in words)


def _accept(label: Label, said: Sequence[Atom], used: list[int], exact: list[Atom], end: int) -> Match | None:
    whole = Fit.WHOLE if len(used) == len(label.pieces) else Fit.WITHOUT_ASIDE
    if label.needed <= set(used):
        reordered = used != sorted(used) and all(_tag(atom.word) or atom.is_number for atom in said)
        return None if reordered else Match(end, whole, not exact and len(used) == 1, label)
    opens_with_grammar = _tag(said[0].word) in _GRAMMAR and not any(a.join is Join.TOUCHING for a in said[1:2])
    if opens_with_grammar or _tag(said[-1].word) in _GRAMMAR or said[0].word == "+" or said[-1].word in NUMBER_WORDS:
        return None
    if ":" in label.written and said[0].word in label.written.casefold().split(":") and len(said) == 1:
        return Match(end, Fit.NAME, False, label)
    if any(atom.is_number and atom.join for atom in said[1:]) or (said[0].is_number and said[-1].join):
        names = (re.sub(r"[\W_]", "", name) for name in re.split(r"[:/\s]", label.written.casefold()))
        return Match(end, Fit.NAME if "".join(atom.word for atom in said) in names else Fit.PARTIAL, False, label)
    if len(used) > 1 and all(atom.is_number or atom.word == DASH for atom in said) and used[0] == 0:
        return Match(end, Fit.PARTIAL, False, label)  # 20-29, of "20-29 years"
    if telling := [atom for atom in said if _is_telling(atom, opens=end == len(said))]:
        is_name = not telling[0].written.islower() or len(said) > 1 or 0 in used
        return Match(end, Fit.PARTIAL, not (exact and is_name), label)
    naming = any(_tag(atom.word) in _NAMING for atom in said) or (len(said) > 1 and said[0].is_word)
    return Match(end, Fit.PARTIAL, True, label) if naming and used == sorted(used) else None


def _is_telling(atom: Atom, opens: bool) -> bool:
    """Whether a word can name a label by itself: it is no ordinary word, or has a capital that it need not have."""
    is_capitalised = atom.written.istitle() and (not opens or atom.word == "may") and _tag(atom.word) is not Tag.NOUN
    is_rare = _tag(atom.word) is Tag.FILLER and len(atom.word) > SHORTEST_MISSPELT  # "pairwise", unlike "high"
    return _is_year(atom.word) or (atom.word[1:].isalpha() and (is_capitalised or is_rare or not _tag(atom.word)))


def _is_meant_as_a_name(atoms: Sequence[Atom], index: int, label: Label) -> bool:
    """A label such as "A", "None" or "it" is told from the ordinary word by its case, or by where it stands."""
    atom = atoms[index]
    if (_tag(atom.word) not in _GRAMMAR and atom.word not in ("is", "be")) or atom.word in _OURS:
        return True
    if atom.is_quoted or not atom.written.islower():
        return atom.written in label.written
    before, after = (atoms[i].word if 0 <= i < len(atoms) else "" for i in (index - 1, index + 1))
    is_joined = bool({before, after} & {"→", DASH}) or after == ":"
    return label.written == atom.written and (is_joined or (before in ("from", "to", "into") and atom.word != "the"))


def _ends_cleanly(atoms: Sequence[Atom], match: Match) -> bool:
    """GPT-4 is not named by GPT-4o or GPT-4-32k, nor Claude 2 by Claude 3."""
    if match.end == len(atoms) or (atoms[match.end].word == "s" and atoms[match.end - 1].is_number):
        return True
    last, following = atoms[match.end - 1], atoms[match.end]
    if following.join is Join.TOUCHING or (following.is_number and following.join):
        return False
    is_versioned = match.fit is Fit.PARTIAL and any(piece[0].isdecimal() for piece in match.label.pieces)
    if is_versioned and last.is_word and following.start == last.end + 1:
        return not (following.is_number and len(following.word) == 1)
    return not (
        last.is_number and following.word in (DASH, "+") and following.start == last.end and _digit(atoms, match)
    )


def _digit(atoms: Sequence[Atom], match: Match) -> bool:
    return match.end + 1 < len(atoms) and atoms[match.end + 1].is_number and not _is_year(atoms[match.end + 1].word)
