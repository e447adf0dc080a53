"""What the parser may know of a figure: its labels, which cells exist, and what sort of matrix it is."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from figaudit.claims.algebra import Axis
from figaudit.claims.atoms import singular, words_of
from figaudit.claims.polarity import COSTS, MERITS, Evidence, Polarity, by_text, by_titles
from figaudit.claims.triangles import ALIKE, squared
from figaudit.claims.vocabulary import PHRASES
from figaudit.claims.vocabulary.names import SYNONYMS
from figaudit.model import Address, Cell, Figure, Kind, Panel, Status
from figaudit.numerals import parse_number

Keys = Collection[str] | None
GRID_AXES = (Axis.ROW, Axis.COLUMN)
MIXED_SIZES = 5  # columns whose largest numbers differ by this factor are taken to be in different units
DRAWS = 0.05  # of a whole: what two sides' shares may lack, by rounding or drawn matches
GREATEST_SPEEDUP = 10  # larger numbers beside the word are more likely to be the speeds themselves
UNNAMED = "\0"  # starts the key of a line with no label

_TRUE, _PREDICTED = {"true", "actual", "truth", "reference", "gold"}, {"predicted", "prediction", "pred", "classified"}
_SOURCES = _TRUE | {"source", "train", "training", "trained", "from", "attacker", "origin"}
_TARGETS = _PREDICTED | {"target", "test", "testing", "evaluation", "eval", "to", "baseline", "opponent", "destination"}
_YEAR = re.compile(r"\b(?:19|20)\d\d\b|'\d\d\b|^(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*\b)", re.I)
_SUMMARY = re.compile(
    r"(?:(?:macro|micro|weighted|grand|no) )?"
    r"(?:average|avg|mean|totals?|overall|all|sum|world|humans?|oracle|random|chance|baseline|none|control|ideal)"
    r"(?:\W*(?:score|accuracy|performance|baseline|experts?|guess|\(.*\))?)$|upper bound|no \w+$",
    re.IGNORECASE,
)
_ROWS_FIRST = re.compile(
    r"\brows? (?:\w+ ){0,3}(?:(?:against|over|versus|vs\.?|covers|beats) the column|source|true|actual|gold)"
)
_POSITIVE = re.compile(r"pos|(?:yes|true|1)\b", re.IGNORECASE)
_NEGATIVE = re.compile(r"neg|(?:no|not|non|false|0)\b", re.IGNORECASE)
_SHORT_MULTIPLES = {"k": "thousand", "M": "million", "B": "billion", "bn": "billion"}
_MULTIPLES = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}


def other(axis: Axis) -> Axis:
    return Axis.COLUMN if axis is Axis.ROW else Axis.ROW


class Layout:
    """Lines of cells go by keys: a row's or column's key is its label, and so is the same in every panel.

    The `text` may say what the figure leaves unsaid: that it is a confusion matrix, or that lower is better.
    """

    def __init__(self, figure: Figure, text: str = "") -> None:
        self.as_drawn = figure
        self.panels = tuple(squared(panel)[0] for panel in figure.panels)
        self._shifts = [squared(panel)[1] for panel in figure.panels]
        self.figure = replace(figure, panels=self.panels)
        self._text = text.lower()
        self.lines = [
            ((str(index),), _keys(panel.rows, panel.shape[0]), _keys(panel.columns, panel.shape[1]))
            for index, panel in enumerate(self.panels)
        ]
        self.keys = [tuple(dict.fromkeys(key for lines in self.lines for key in lines[axis])) for axis in Axis]
        self.values = [cell.value for _, cell in figure.cells() if cell.value is not None]
        self.value_titles = " ".join(
            filter(
                None, [figure.title, *(title for panel in self.panels for title in (panel.value_title, panel.title))]
            )
        )

    def key(self, address: Address, axis: Axis) -> str:
        return self.lines[address.panel][axis][address[axis] if axis else 0]

    def name(self, axis: Axis, key: str) -> str:
        if axis is Axis.PANEL:
            return self.panels[int(key)].title or f"panel {int(key) + 1}"
        return f"{axis.name.lower()} {key[1:]}" if key.startswith(UNNAMED) else " ".join(key.split())

    def titles(self, axis: Axis) -> list[str]:
        titles = ((panel.title, panel.row_title, panel.column_title)[axis] for panel in self.panels)
        return list(dict.fromkeys(filter(None, titles)))

    def select(self, panels: Keys = None, rows: Keys = None, columns: Keys = None) -> list[Address]:
        """The places on these lines, blank or not; None is every line."""
        places = []
        for index, (panel, row_keys, column_keys) in enumerate(self.lines):
            if panels is None or panel[0] in panels:
                across = [c for c, key in enumerate(column_keys) if columns is None or key in columns]
                down = (r for r, key in enumerate(row_keys) if rows is None or key in rows)
                places += [Address(index, r, c) for r in down for c in across]
        return places

    def drawn(self, address: Address) -> Address | None:
        """Where a place's number is in the figure as it was drawn, if anywhere."""
        (panel, row, column), (down, across) = self._source(address), self._shifts[address.panel]
        height, width = self.as_drawn.panels[panel].shape
        is_drawn = 0 <= row - down < height and 0 <= column - across < width
        return Address(panel, row - down, column - across) if is_drawn else None

    def cell(self, address: Address) -> Cell:
        return self.figure[self._source(address)]

    def _source(self, address: Address) -> Address:
        """In the masked half of a symmetric matrix, a place has the number across the diagonal."""
        if self.masked and self.figure[address].status is Status.BLANK:
            return Address(address.panel, address.column, address.row)
        return address

    def has_an_axis_of(self, length: float) -> bool:
        return any(len(keys) == length for keys in self.keys)

    def is_in_a_label(self, digits: str) -> bool:
        return any(digits in re.findall(r"[\d.]+", key) for axis in GRID_AXES for key in self.keys[axis])

    def is_filled(self, address: Address) -> bool:
        return self.cell(address).status is not Status.BLANK

    @cached_property
    def square(self) -> bool:
        """Whether rows and columns list the same things, so that there is a diagonal."""
        return bool(self.panels) and all(map(self._is_square, self.panels))

    @cached_property
    def has_trivial_diagonal(self) -> bool:
        return self.square and len({cell.value for (_, r, c), cell in self.figure.cells() if r == c}) == 1

    @cached_property
    def masked(self) -> bool:
        """Whether this is a symmetric matrix of coefficients with one triangle left out."""
        if not self.square or any(abs(value) > 1 for value in self.values):
            return False
        filled = [(r, c, cell.value) for (_, r, c), cell in self.figure.cells() if cell.status is not Status.BLANK]
        one_sided = len({r < c for r, c, _ in filled if r != c}) == 1
        return one_sided and (self._says("correlat") or all(value in (1, None) for r, c, value in filled if r == c))

    @cached_property
    def symmetric(self) -> bool:
        if not self.square:
            return False
        pairs = ((cell, self.figure[p, c, r]) for (p, r, c), cell in self.figure.cells() if r < c)
        return self.masked or all(_alike(*pair) for pair in pairs)

    @cached_property
    def signed(self) -> bool:
        """Whether the numbers are coefficients, whose strength is their magnitude."""
        return all(abs(value) <= 1 for value in self.values) and (self.symmetric or self._says("correlat"))

    @cached_property
    def confusion(self) -> bool:
        if not self.square or self.symmetric:
            return self.square and self._says("confusion matri")
        words = words_of(*self.titles(Axis.ROW), *self.titles(Axis.COLUMN))
        return bool(words & _PREDICTED) or any(
            map(self._says, ("confusion", "misclassif", "mistaken for", "predicted as"))
        )

    @cached_property
    def of_matches(self) -> bool:
        """Whether each cell is one side's share of a match, so that it and its mirror image make a whole."""
        if not self.square or self.symmetric:
            return False
        pairs = ((cell.value, self.figure[p, c, r].value) for (p, r, c), cell in self.figure.cells() if r < c)
        sums = [one + other for one, other in pairs if one is not None and other is not None]
        return len(sums) > 1 and any(all(abs(total / whole - 1) <= DRAWS for total in sums) for whole in (1, 100))

    @cached_property
    def counts(self) -> bool:
        is_scaled = self.percent or "normali" in self.value_titles.lower()
        return self.confusion and not self.has_decimals and not is_scaled

    @cached_property
    def positive(self) -> int | None:
        """The place of the positive class, in a confusion matrix of two classes whose names tell."""
        names = self.keys[Axis.ROW]
        if not self.confusion or len(names) != 2:
            return None
        places = {place for place, name in enumerate(names) if _POSITIVE.match(name)}
        places |= {1 - place for place, name in enumerate(names) if _NEGATIVE.match(name)}
        return places.pop() if len(places) == 1 else None

    @property
    def labels_needed(self) -> int:
        """How many labels it takes to name a cell of a panel."""
        return sum(len(self.keys[axis]) > 1 for axis in GRID_AXES)

    @property
    def is_one_series(self) -> bool:
        return len(self.panels) == 1 and self.labels_needed < 2

    @cached_property
    def has_decimals(self) -> bool:
        return not all(value.is_integer() for value in self.values)

    @cached_property
    def percent(self) -> bool:
        """Whether the numbers are said to be percentages."""
        texts = (cell.text or "" for _, cell in self.figure.cells())
        return any(text.endswith("%") for text in texts) or bool(re.search("%|percent", self.value_titles, re.I))

    @cached_property
    def may_be_percent(self) -> bool:
        titles = " ".join(panel.value_title or "" for panel in self.panels).strip()
        is_rate = not titles or bool(
            MERITS.search(titles) or re.search("(?i)rate|share|proportion|fraction|prob", titles)
        )
        return self.percent or max(map(abs, self.values), default=0) <= (100 if is_rate else 1)

    @cached_property
    def multiple(self) -> float:
        """What one stands for: a million, in a chart titled "Sales in millions"."""
        words = words_of(self.value_titles, *(self.keys[Axis.ROW] if len(self.keys[Axis.ROW]) == 1 else ()))
        words |= {_SHORT_MULTIPLES[short] for short in re.findall(r"(?<=[$€£])(?:[kMB]|bn)\b", self.value_titles)}
        return next((size for word, size in _MULTIPLES.items() if word in words), 1.0)

    @cached_property
    def of_changes(self) -> bool:
        """Whether each cell is itself a gain or a loss."""
        is_titled = re.search(r"(?i)change|Δ|delta|gain|improve|degrad|diff|return|effect", self.value_titles)
        return (
            any(value < 0 for value in self.values)
            and not self.symmetric
            and bool(is_titled or not self.ordered or max(self.values) <= 0)
        )

    @cached_property
    def of_multiples(self) -> bool:
        """Whether "2×" is a number of the figure, rather than a comparison."""
        titles = " ".join([self.value_titles, *self.keys[Axis.COLUMN]])
        is_untitled = not any(panel.value_title for panel in self.panels)
        is_said = is_untitled and self._says("speedup") and max(self.values) < GREATEST_SPEEDUP
        return is_said or bool(re.search(r"(?i)speed.?up|×|factor|\bratio|fold", titles))

    @cached_property
    def titled_source(self) -> Axis | None:
        """The axis of sources or true classes, where titles, labels or the text say which it is."""
        row, column = (words_of(*self.titles(axis)) or _shared_words(self.keys[axis]) for axis in GRID_AXES)
        for sources, targets in ((_TRUE, _PREDICTED), (_SOURCES, _TARGETS)):
            rows_first, columns_first = (row & sources or column & targets), (column & sources or row & targets)
            if bool(rows_first) != bool(columns_first):
                return Axis.ROW if rows_first else Axis.COLUMN
        return Axis.ROW if _ROWS_FIRST.search(self._text) else None

    @property
    def source(self) -> Axis:
        return self.titled_source or Axis.ROW

    @cached_property
    def axis_words(self) -> dict[str, Axis]:
        """Words that name one axis: those of its title, its initials, and those that all its labels share."""
        words = [_names_for(self.titles(axis)) | _shared_words(self.keys[axis]) for axis in GRID_AXES]
        return {word: axis for axis, own in zip(GRID_AXES, words, strict=True) for word in own - (words[0] & words[1])}

    @property
    def lone_labels(self) -> list[str]:
        """The label of an only row or column serves as a title."""
        return [self.keys[axis][0] for axis in GRID_AXES if len(self.keys[axis]) == 1]

    @cached_property
    def title_words(self) -> set[str]:
        return words_of(self.value_titles, *self.titles(Axis.ROW), *self.titles(Axis.COLUMN), *self.lone_labels)

    @cached_property
    def title_names(self) -> set[str]:
        """The words of the titles that have digits, less their marks: `pass1` for pass@1."""
        titles = " ".join([self.value_titles, *self.titles(Axis.ROW), *self.titles(Axis.COLUMN)]).lower()
        return {re.sub(r"\W", "", word) for word in titles.split() if any(map(str.isdecimal, word))}

    @cached_property
    def time(self) -> Axis | None:
        dated = (axis for axis in reversed(GRID_AXES) if self.keys[axis] and all(map(_YEAR.search, self.keys[axis])))
        return next(dated, None)

    @cached_property
    def ordered(self) -> dict[Axis, tuple[str, ...]]:
        """The axes that run through numbers or time, with their keys from least to greatest."""
        found = {}
        for axis in reversed(GRID_AXES):
            keys = self.keys[axis]
            numbers = [number.value for key in keys if (number := parse_number(re.sub(r"^\D+", "", key)))]
            stems = {re.sub(r"[\d.,*]+[kKMB]?", "", key) for key in keys}
            if len(keys) < 2 or keys[0].startswith(UNNAMED) or self.confusion:
                continue
            if len(numbers) == len(keys) and len(stems) == 1 and all(a > b for a, b in pairwise(numbers)):
                found[axis] = keys[::-1]
            elif (len(numbers) == len(keys) and len(stems) == 1) or axis is self.time or self._is_line(axis):
                found[axis] = keys
        return found

    @cached_property
    def faceted(self) -> bool:
        """Whether labels combine two things, such as a model and a prompt, so that there are fewer of each."""
        for axis in GRID_AXES:
            shared = _shared_words(self.keys[axis])
            uses = Counter(word for key in self.keys[axis] for word in words_of(key) - shared)
            if sum(count for count in uses.values() if count > 1) > 1.5 * len(self.keys[axis]):
                return True
        return False

    @cached_property
    def is_a_table(self) -> bool:
        """Whether it is printed as a table, with several rows and columns that do not list the same things."""
        return not self.square and all(panel.kind is Kind.TABLE and min(panel.shape) > 1 for panel in self.panels)

    @cached_property
    def mixed(self) -> bool:
        """Whether this is a table whose columns hold different quantities, going by their sizes or their names."""
        panel = self.panels[0] if self.panels else None
        if panel is None or not self.is_a_table or panel.value_title:
            return False
        sizes = [
            size for line in zip(*panel.cells, strict=True) if (size := max(abs(cell.value or 0) for cell in line))
        ]
        costs = {bool(COSTS.search(key)) for key in self.keys[Axis.COLUMN]}
        return len(costs) > 1 or max(sizes, default=0) > MIXED_SIZES * min(sizes, default=0)

    @cached_property
    def summaries(self) -> list[tuple[Axis, str]]:
        """The rows and columns that sum up the others, or are there only for reference."""
        return [(axis, key) for axis in GRID_AXES for key in self.keys[axis] if _SUMMARY.match(key)]

    def lower_is_better(self, labels: Iterable[str]) -> Polarity:
        """The likelier answer for the cells with these labels."""
        is_titled = any(panel.value_title for panel in self.panels)
        return by_titles(" ".join(labels), self.value_titles, is_titled) or self._polarity_by_text

    @cached_property
    def _polarity_by_text(self) -> Polarity:
        return Polarity(False, Evidence.PLAIN) if self.confusion or self.of_matches else by_text(self._text)

    def _says(self, words: str) -> bool:
        return words in self._text or words in self.value_titles.lower()

    def _is_line(self, axis: Axis) -> bool:
        return axis is Axis.COLUMN and all(panel.kind is Kind.LINE for panel in self.panels)

    def _is_square(self, panel: Panel) -> bool:
        height, width = panel.shape
        if height != width or height < 2:
            return False
        if not panel.rows or not panel.columns:
            is_said = self._says("confusion matri") or self._says("diagonal")
            return panel.kind is Kind.HEATMAP and (panel.rows == panel.columns or is_said)
        rows, columns = (_distinctive(labels) for labels in (panel.rows, panel.columns))
        return sum(row == column for row, column in zip(rows, columns, strict=True)) >= ALIKE * height


def _keys(labels: Sequence[str | None] | None, count: int) -> tuple[str, ...]:
    return tuple((labels[index] if labels else None) or f"{UNNAMED}{index + 1}" for index in range(count))


def _names_for(titles: Sequence[str]) -> set[str]:
    words = words_of(*titles)
    initials = ("".join(word[0] for word in title.partition("(")[0].lower().split()) for title in titles)
    other_names = {name for word in words for name in SYNONYMS.get(word, ())}
    return words | other_names | {short for short in initials if len(short) > 1 and (short,) not in PHRASES}


def _shared_words(labels: Sequence[str | None]) -> set[str]:
    return set.intersection(*map(words_of, labels)) if len(labels) > 1 else set()


def _distinctive(labels: Sequence[str | None]) -> list[list[str]]:
    shared = _shared_words(labels)
    words = (re.findall(r"[^\W\d_]+|\d+", (label or "").lower()) for label in labels)
    return [[word for word in label if singular(word) not in shared] for label in words]


def _alike(one: Cell, mirror: Cell) -> bool:
    if Status.ESTIMATED in (one.status, mirror.status) and None not in (one.low, one.high, mirror.low, mirror.high):
        return (one.low or 0) <= (mirror.high or 0) and (mirror.low or 0) <= (one.high or 0)
    return one.value == mirror.value or one.doubtful or mirror.doubtful
