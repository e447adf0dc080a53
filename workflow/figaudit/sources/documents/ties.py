"""Which words of a document are about which picture or table.

Prose near a figure is often about something else, and a sentence held against the wrong figure is a false accusation.
So a sentence is tied only by a citation, by following on from one, or by standing next to an exhibit that has no
other claimant.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from figaudit.model import Figure, Place
from figaudit.sources.documents.citations import citations, pointers
from figaudit.sources.documents.outline import FIGURE, Block, Break, Exhibit, Name, Part, Prose
from figaudit.sources.documents.sentences import Span, clauses, sentences
from figaudit.sources.traced import Traced

_JOINT = re.compile(r"[\s,;&()]*(?:and|or)?[\s(]*(?:in\s+)?")
_ELSEWHERE = re.compile(
    r"""§ | \b(?: section | sec\. | appendix | et\ al\b | not\ shown | elsewhere | unrelated | previously | originally
    | pilot | prototype | last\ (?:year|month)
    | (?:prior|previous|earlier|older|another|separate|different|future)\s+
      (?:work|study|studies|paper|experiment|run|version|release|benchmark|data\s?set|evaluation|set-?up)s?\b )""",
    re.I | re.X,
)
_THE_FIGURE = re.compile(r"\b(?:the|this)\s+(?:figure|plot|chart|graph|heat\s?map|confusion matrix)\b", re.I)
# "Unlike Figure 2, ..." goes on about something else.
_AS_A_FOIL = re.compile(
    r"(?:unlike|similar(?:ly)? to|in contrast (?:to|with)|compared (?:to|with)|as opposed to)[^,;]{0,80}\Z", re.I
)
_PART_MARK = re.compile(r"[*_]*(?:\(?(?P<letter>[a-h])\)|\(?(?P<side>left|top|right|bottom)[*_]*[):,])", re.I)
_SIDES = {"left": 0, "top": 0, "right": 1, "bottom": 1}
_TOKEN = re.compile(r"[#@]?[\w%-]+(?:[.:][\w%-]+)*")


class Tied(NamedTuple):
    """`withheld` are the places of words that are about this part or another under the same caption."""

    part: Part
    excerpt: Traced | None
    withheld: tuple[Place, ...]


class _Target(NamedTuple):
    """A block, and one of its parts or (None) all of them."""

    block: int
    part: int | None = None


# What is cited but not in the document. It ends a run of tied sentences like any other citation.
_UNKNOWN = _Target(-1)
_Targets = frozenset[_Target]


def tie(blocks: Sequence[Block], typeset: bool = False) -> list[Tied]:
    """Every part of every exhibit, in order. In `typeset` text figures float, so standing next to one means nothing."""
    index = _Index(blocks, typeset)
    prose = {at: block.text for at, block in enumerate(blocks) if isinstance(block, Prose)}
    cited = {at: list(index.cited(at, text.text)) for at, text in prose.items()}
    targeted = {target.block for spans in cited.values() for _, targets in spans for target in targets or ()}
    numbered = {at for at, exhibit in index.exhibits.items() if exhibit.name}
    # A writer who cites figures by number does not rely on where they stand.
    floating = numbered if numbered & targeted else set()
    sections = [] if typeset else list(_sections(blocks))
    neighbours = {at: near for section in sections for at, near in _neighbours(blocks, section)}
    sole = {at: figure for section in sections for figure in _sole_figure(blocks, section) for at in section}

    texts: dict[_Target, list[Traced]] = defaultdict(list)
    for at, text in prose.items():
        near = neighbours.get(at)
        carried = _carried(text.text, cited[at], _only(None if near in floating else near), _only(sole.get(at)))
        for targets, run in groupby(carried, key=lambda item: item[1]):
            spans = [span for span, _ in run]
            for target in targets:
                texts[target].append(text[spans[0][0] : spans[-1][1]])
    return [tied for at, exhibit in index.exhibits.items() for tied in _share(exhibit, at, texts)]


class _Index:
    """Finds the exhibits that a sentence cites."""

    def __init__(self, blocks: Sequence[Block], typeset: bool) -> None:
        self._blocks, self._typeset = blocks, typeset
        self.exhibits = {at: block for at, block in enumerate(blocks) if isinstance(block, Exhibit)}
        self._named: dict[Name | None, list[int]] = defaultdict(list)
        self._aliased: dict[str, list[_Target]] = defaultdict(list)
        for at, exhibit in self.exhibits.items():
            self._named[exhibit.name].append(at)
            for number, part in enumerate(exhibit.parts):
                for alias in part.aliases:
                    self._aliased[alias].append(_Target(at, number if len(exhibit.parts) > 1 else None))

    def cited(self, at: int, text: str) -> Iterator[tuple[Span, _Targets | None]]:
        """Each sentence with what it cites, or None. One that speaks of several things in turn is cut into clauses."""
        for sentence in sentences(text):
            groups = self._groups(at, text[slice(*sentence)])
            if len(groups) <= 1:
                yield sentence, groups.pop() if groups else None
                continue
            for clause in clauses(text, sentence):
                groups = self._groups(at, text[slice(*clause)])
                yield clause, groups.pop() if len(groups) == 1 else frozenset()
            yield (sentence[1], sentence[1]), frozenset()

    def _groups(self, at: int, sentence: str) -> set[_Targets]:
        """Citations with nothing but "and" between them are one."""
        found = []
        for start, end, names in citations(sentence):
            is_foil = _AS_A_FOIL.match(sentence, 0, start)
            found.append((start, end, {_UNKNOWN} if is_foil else {self._by_name(at, *name) for name in names}))
        tokens = [token for token in _TOKEN.finditer(sentence) if token[0] in self._aliased] if self._aliased else []
        found += [(*token.span(), {self._by_alias(at, token[0])}) for token in tokens]
        if not found and not self._typeset:
            found = [(start, end, {self._by_side(at, kind, step)}) for start, end, kind, step in pointers(sentence)]
        groups: list[set[_Target]] = []
        position = 0
        for start, end, targets in sorted(found, key=lambda item: item[:2]):
            if groups and (start <= position or _JOINT.fullmatch(sentence, position, start)):
                groups[-1] |= targets
            else:
                groups.append(targets)
            position = end
        return set(map(frozenset, groups))

    def _by_name(self, at: int, name: Name, letter: str | None) -> _Target:
        """Where numbering starts again, as in a supplement, the nearest of that name is meant."""
        if name not in self._named:
            return _UNKNOWN
        prose = self._blocks[at]
        page = prose.text.place.page or 0 if isinstance(prose, Prose) else 0

        def distance(block: int) -> tuple[int, int]:
            return abs((self.exhibits[block].parts[0].place.page or 0) - page), abs(block - at)

        block = min(self._named[name], key=distance)
        parts, letters = len(self.exhibits[block].parts), self.exhibits[block].letters
        if letter and letters is not None and letter not in letters:
            return _UNKNOWN
        return _Target(block, _part_number(letter, parts) if letter and parts > 1 else None)

    def _by_alias(self, at: int, alias: str) -> _Target:
        return min(self._aliased[alias], key=lambda target: abs(target.block - at))

    def _by_side(self, at: int, kind: str, step: int) -> _Target:
        for other in range(at + step, len(self._blocks) if step > 0 else -1, step):
            if other in self.exhibits and self.exhibits[other].kind == kind:
                return _Target(other)
        return _UNKNOWN


def _only(block: int | None) -> _Targets:
    return frozenset() if block is None else frozenset({_Target(block)})


def _carried(
    text: str, spans: Sequence[tuple[Span, _Targets | None]], neighbour: _Targets, the_figure: _Targets
) -> Iterator[tuple[Span, _Targets]]:
    """A sentence that cites nothing goes on about the last single thing cited, until one turns to something else."""
    current = neighbour if all(targets in (None, neighbour) for _, targets in spans) else frozenset()
    for span, targets in spans:
        if targets is not None:
            current = targets if len(targets) == 1 else frozenset()
        elif _ELSEWHERE.search(text, *span):
            current = frozenset()
        elif not current and _THE_FIGURE.search(text, *span):
            current = the_figure
        yield span, current if targets is None else targets


def _sections(blocks: Sequence[Block]) -> Iterator[list[int]]:
    runs = groupby(range(len(blocks)), key=lambda at: isinstance(blocks[at], Break))
    return (list(run) for is_break, run in runs if not is_break)


def _sole_figure(blocks: Sequence[Block], section: Sequence[int]) -> list[int]:
    """What "the plot" means in this section, if it can mean only one."""
    figures = [at for at in section if isinstance(block := blocks[at], Exhibit) and block.kind == FIGURE]
    return figures if len(figures) == 1 else []


def _neighbours(blocks: Sequence[Block], section: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each paragraph that stands next to an exhibit, with that exhibit.

    Between two, it goes by the section's habit: words after each exhibit, or words before each, or neither.
    """
    shown = {at for at in section if isinstance(blocks[at], Exhibit)}
    for at in section:
        if not isinstance(prose := blocks[at], Prose):
            continue
        sides = [other for other in (at - 1, at + 1) if other in shown]
        if prose.text.text.rstrip("*_ \n").endswith(":"):
            sides = [other for other in sides if other > at]
        elif len(sides) == 2 and (section[0] in shown) != (section[-1] in shown):
            sides = sides[:1] if section[0] in shown else sides[1:]
        if len(sides) == 1:
            yield at, sides[0]


def _share(exhibit: Exhibit, at: int, texts: dict[_Target, list[Traced]]) -> Iterator[Tied]:
    """With several parts, each gets the words that name it; those about the whole are held against none."""
    count = len(exhibit.parts)
    caption = _by_part(exhibit.caption, count) if exhibit.caption else {}
    general = caption.get(None, []) + texts.get(_Target(at), [])
    for number, part in enumerate(exhibit.parts):
        particular = caption.get(number, []) + texts.get(_Target(at, number), [])
        pieces = {piece.text: piece for piece in (*part.own, *(general if count == 1 else particular))}
        worded = [piece for piece in pieces.values() if piece.text.strip()]
        withheld = tuple(piece.place for piece in general) if count > 1 else ()
        yield Tied(_labelled(part, exhibit), Traced.join(worded, "\n\n") if worded else None, withheld)


def _by_part(caption: Traced, count: int) -> dict[int | None, list[Traced]]:
    """A caption's sentences, from each "(a)" or "Left:" to the next."""
    if count == 1:
        return {None: [caption]}
    shares: dict[int | None, list[Traced]] = defaultdict(list)
    owner = None
    for start, end in sentences(caption.text):
        if mark := _PART_MARK.match(caption.text, start):
            side = _SIDES.get((mark["side"] or "").lower()) if count == 2 else None
            owner = _part_number(mark["letter"], count) if mark["letter"] else side
        shares[owner].append(caption[start:end])
    return shares


def _part_number(letter: str, count: int) -> int | None:
    number = ord(letter.lower()) - ord("a")
    return number if number < count else None


def _labelled(part: Part, exhibit: Exhibit) -> Part:
    if not isinstance(part.content, Figure):
        return part
    caption = " ".join(exhibit.caption.text.split()) if exhibit.caption else None
    return replace(part, content=replace(part.content, label=exhibit.name and str(exhibit.name), caption=caption))
