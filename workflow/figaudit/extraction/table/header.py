"""The labels of a table's columns. One that stands over several is given to each, outermost first."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from figaudit.extraction.boxes import around
from figaudit.extraction.table.columns import Column
from figaudit.extraction.table.lettering import Lettering, joined
from figaudit.extraction.table.lines import Line, Phrase
from figaudit.extraction.table.marks import THIN, Marks
from figaudit.extraction.table.outline import NEXT_LINE
from figaudit.model import Box

# How far a label may lie from the centre of its columns, in heights of a digit.
OFF_CENTRE = 1.2


def column_labels(
    header: Sequence[Line], columns: Sequence[Column], first_value: int, marks: Marks, lettering: Lettering
) -> list[str]:
    """One label for each of `columns`, built from the header's lowest line upwards."""
    lower = _LowerLines(columns, first_value, marks, [""] * len(columns))
    for line in reversed(header):
        boxes = [box for phrase in line.phrases for box in _parted(phrase, columns, lower.labels)]
        texts = lettering.read(boxes)
        for text, span in reversed(list(zip(texts, lower.spans(boxes, texts), strict=True))):
            for index in span:
                lower.labels[index] = joined(text, lower.labels[index])
        lower.boxes += boxes
    return lower.labels


@dataclass
class _LowerLines:
    """The header's lines that have been read: what they say of each column, and where their labels stand."""

    columns: Sequence[Column]
    first_value: int
    marks: Marks
    labels: list[str]
    boxes: list[Box] = field(default_factory=list)

    def spans(self, line: Sequence[Box], texts: Sequence[str]) -> list[range]:
        """The columns of each label in the next line up."""
        homes = [_home(box, self.columns) for box in line]
        if len(texts) > 1 == len(set(texts)):  # groups have different names
            return homes
        if groups := _repeating_groups(homes, self.labels, self.first_value):
            return groups
        upper = [i for i, home in enumerate(homes) if self.labels[home[0]] and home[-1] >= self.first_value]
        spans = list(homes)
        for i in upper:
            start = max(spans[i - 1].stop if i else 0, self.first_value)
            stop = homes[i + 1].start if i + 1 < len(homes) else len(self.columns)
            spans[i] = self._span(line[i], homes[i], range(min(start, homes[i].start), max(stop, homes[i].stop)), line)
        wraps = all(self._is_first_line(line[i], homes[i], spans[i]) for i in upper)
        return homes if wraps else spans

    def _span(self, box: Box, home: range, free: range, line: Sequence[Box]) -> range:
        """The columns over a label's own short rule, or else the most that it is centred over."""
        rules = self._rules_under(box)
        room = [
            i
            for i in free
            if self.labels[i]
            and not self.marks.bar_between(self.columns[i].centre, *box.centre)
            and all(rule.left < self.columns[i].centre < rule.right for rule in rules)
        ]
        if room and rules and sum(rules[0].left < other.centre[0] < rules[0].right for other in line) == 1:
            return range(room[0], room[-1] + 1)
        spans = [range(a, b + 1) for a in room for b in room if a <= home[0] and home[-1] <= b] or [home]
        offsets = {span: self._offset(box, span) for span in spans}
        centred = [span for span in spans if offsets[span] <= max(min(offsets.values()), OFF_CENTRE)]
        return max(centred, key=lambda span: (len(span), -offsets[span]))

    def _is_first_line(self, box: Box, home: range, span: range) -> bool:
        """Whether a label merely wraps: it is close above its column's own, which needs nothing to tell it apart."""
        close = self._next_line(box) - box.centre[1] < NEXT_LINE * self.marks.height and not self._rules_under(box)
        lower = [other for other in self.boxes if _home(other, self.columns) == home]
        flush = any(
            min(abs(box.left - other.left), abs(box.right - other.right)) < THIN * self.marks.height for other in lower
        )
        distinct = all(self.labels.count(self.labels[i]) == 1 for i in span)
        return len(home) == 1 and close and (flush or (distinct and self._offset(box, home) < OFF_CENTRE / 2))

    def _offset(self, box: Box, span: range) -> float:
        lower = [other for other in self.boxes if _home(other, self.columns)[0] in span]
        left = min([self.columns[span[0]].left, *(other.left for other in lower)])
        right = max([self.columns[span[-1]].right, *(other.right for other in lower)])
        return abs((left + right) / 2 - box.centre[0]) / self.marks.height

    def _next_line(self, box: Box) -> float:
        return min((other.centre[1] for other in self.boxes if other.top > box.centre[1]), default=box.centre[1])

    def _rules_under(self, box: Box) -> list[Box]:
        rules = self.marks.rules_between(box.centre[1], self._next_line(box))
        return [rule for rule in rules if rule.left < box.centre[0] < rule.right]


def _parted(phrase: Phrase, columns: Sequence[Column], labels: Sequence[str]) -> list[Box]:
    """The labels of narrow columns may nearly touch. Part them at the widest space between columns that have none."""
    spaces = list(pairwise(phrase.words))
    cuts = []
    for left, right in pairwise(_home(phrase.box, columns)):
        between = [(a, b) for a, b in spaces if columns[left].centre < a.right and b.left < columns[right].centre]
        if between and not labels[left] and not labels[right]:
            cuts.append(phrase.words.index(max(between, key=lambda space: space[1].left - space[0].right)[1]))
    return [around(phrase.words[start:stop]) for start, stop in pairwise([0, *cuts, len(phrase.words)])]


def _home(box: Box, columns: Sequence[Column]) -> range:
    """The columns whose centres a label covers, or else the nearest one."""
    covered = [i for i, column in enumerate(columns) if box.left <= column.centre <= box.right]
    nearest = min(
        range(len(columns)), key=lambda i: max(columns[i].left - box.centre[0], box.centre[0] - columns[i].right)
    )
    return range(covered[0], covered[-1] + 1) if covered else range(nearest, nearest + 1)


def _repeating_groups(homes: Sequence[range], labels: Sequence[str], first_value: int) -> list[range] | None:
    """Where the labels below repeat (P, R, P, R), each round is a group, however its own label is aligned."""
    starts = [i for i in range(first_value, len(labels)) if labels[i] and labels[i] == labels[first_value]]
    over = [home for home in homes if home[-1] >= first_value]
    if len(starts) < 2 or len(over) != len(starts):
        return None
    length = max(b - a for a, b in pairwise(starts))
    groups = [range(a, b) for a, b in pairwise([*starts, min(starts[-1] + length, len(labels))])]
    fits = all(home[0] in group for home, group in zip(over, groups, strict=True))
    return [*homes[: -len(over)], *groups] if fits else None
