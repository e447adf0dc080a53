"""The labels of a table's columns and rows. A label over several is given to each, outermost first."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from figaudit.extraction.boxes import around
from figaudit.extraction.table.columns import Column
from figaudit.extraction.table.lettering import Lettering
from figaudit.extraction.table.lines import Line, Outline, Phrase
from figaudit.extraction.table.marks import Marks
from figaudit.model import Box

# In heights of a digit: how far a label may lie from the centre of its columns, and from its own next line.
OFF_CENTRE, NEXT_LINE = 1.2, 2.1
# A column with labels for fewer than this share of the rows names groups of them.
GROUPING = 0.7


def column_labels(
    outline: Outline, columns: Sequence[Column], first_value: int, marks: Marks, lettering: Lettering
) -> list[str]:
    """One label for each of `columns`, built from the header's lowest line upwards."""
    labels = [""] * len(columns)
    below: list[Box] = []
    for line in reversed(outline.header):
        boxes = [box for phrase in line.phrases for box in _parted(phrase, columns, labels)]
        homes = [_home(box, columns) for box in boxes]
        spans = _repeating_groups(homes, labels, first_value) or [
            _span(i, boxes, homes, columns, labels, below, first_value, marks) for i in range(len(boxes))
        ]
        for text, span in reversed(list(zip(lettering.read(boxes), spans, strict=True))):
            for index in span:
                labels[index] = _joined(text, labels[index])
        below += boxes
    return labels


def row_labels(
    outline: Outline,
    rows: Sequence[Line],
    stubs: Sequence[Column],
    values_left: int,
    marks: Marks,
    lettering: Lettering,
) -> list[str]:
    labels = [""] * len(rows)
    headings = [line for line in outline.body if _is_heading(line, outline, values_left, marks)]
    words = [word for line in outline.body if line not in headings for phrase in line.phrases for word in phrase.words]
    top, bottom = outline.body[0].box.top, outline.body[-1].box.bottom
    words += [word for word in marks.turned_words if top < word.centre[1] < bottom]
    for stub in stubs:
        pieces = _lines_of([word for word in words if word.left < stub.right and word.right > stub.left], marks)
        may_group = stub is not stubs[-1] or len(stubs) == 1
        groups = may_group and len(pieces) < GROUPING * len(rows)
        shares = _by_group(pieces, rows, stub, marks) if groups else _by_row(pieces, rows, stub, marks)
        for index, boxes in enumerate(shares):
            labels[index] = _joined(labels[index], *lettering.read(boxes))
    if len(set(labels)) == len(labels):
        return labels
    # Only the headings between them tell these rows apart.
    over = [[line for line in headings if line.y < row.y][-1:] for row in rows]
    return [
        _joined(*(p.text for line in lines for p in line.phrases), label)
        for lines, label in zip(over, labels, strict=True)
    ]


def _joined(*parts: str) -> str:
    return re.sub(r"(?<=\w-) (?=\w)", "", " ".join(filter(None, parts)))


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


def _span(
    index: int,
    boxes: Sequence[Box],
    homes: Sequence[range],
    columns: Sequence[Column],
    labels: Sequence[str],
    below: Sequence[Box],
    first_value: int,
    marks: Marks,
) -> range:
    """The columns of a label: those over its own short rule, or else the most that it is centred over."""
    box, home = boxes[index], homes[index]
    if not labels[home[0]] or home[-1] < first_value:
        return home
    y = box.centre[1]
    next_line = min((lower.centre[1] for lower in below if lower.top > y), default=y)
    rules = [rule for rule in marks.rules_between(y, next_line) if rule.left < box.centre[0] < rule.right]
    start = max(homes[index - 1].stop if index else 0, min(first_value, home[0]))
    stop = homes[index + 1].start if index + 1 < len(homes) else len(columns)
    room = [
        i
        for i in range(min(start, home.start), max(stop, home.stop))
        if labels[i]
        and not marks.bar_between(*sorted((columns[i].centre, box.centre[0])), y)
        and all(rule.left < columns[i].centre < rule.right for rule in rules)
    ]
    if not room:
        return home
    if rules and sum(rules[0].left < other.centre[0] < rules[0].right for other in boxes) == 1:
        return range(room[0], room[-1] + 1)

    def offset(span: range) -> float:
        lower = [b for b in below if _home(b, columns)[0] in span]
        left = min([columns[span[0]].left, *(b.left for b in lower)])
        right = max([columns[span[-1]].right, *(b.right for b in lower)])
        return abs((left + right) / 2 - box.centre[0]) / marks.height

    spans = [range(a, b + 1) for a in room for b in room if a <= home[0] and home[-1] <= b]
    best = min(map(offset, spans), default=0)
    centred = [span for span in spans if offset(span) <= max(best, OFF_CENTRE)] or [home]
    widest = max(centred, key=lambda span: (len(span), -offset(span)))
    # Close above a label of its own column, it is just that label's first line.
    wraps = home in centred and not rules and next_line - y < NEXT_LINE * marks.height
    return home if wraps and all(labels.count(labels[i]) == 1 for i in widest) else widest


def _is_heading(line: Line, outline: Outline, values_left: int, marks: Marks) -> bool:
    """A line without cells that has a row's room to itself, unlike a wrapped or centred label."""
    if line in outline.rows:
        return False
    if line.box.right > values_left:
        return True
    pitch = median([below.y - above.y for above, below in pairwise(outline.rows)] or [0])
    return min(abs(line.y - row.y) for row in outline.rows) > max(0.85 * pitch, 1.5 * marks.height) and not _goes_on(
        line, outline, marks
    )


def _goes_on(line: Line, outline: Outline, marks: Marks) -> bool:
    """Whether a line carries on the label above it: it follows closely, and is no heading's capital."""
    above = [other for other in outline.body if other.y < line.y][-1:]
    close = any(
        line.y - other.y < NEXT_LINE * marks.height and not marks.rules_between(other.y, line.y) for other in above
    )
    return close and not line.phrases[0].text[:1].isupper()


def _lines_of(words: Sequence[Box], marks: Marks) -> list[Box]:
    lines: list[Box] = []
    for word in sorted(words, key=lambda word: word.centre[1]):
        same = lines and word.centre[1] - lines[-1].centre[1] < 0.7 * marks.height
        lines.append(around((lines.pop(), word)) if same else word)
    return lines


def _is_parted(y: float, other: float, stub: Column, marks: Marks) -> bool:
    return any(
        rule.left < stub.centre < rule.right and rule.right > stub.right
        for rule in marks.rules_between(*sorted((y, other)))
    )


def _by_row(pieces: Sequence[Box], rows: Sequence[Line], stub: Column, marks: Marks) -> list[list[Box]]:
    """Each line of a label goes to the nearest row that no rule parts it from; of two as near, to the upper."""
    shares: list[list[Box]] = [[] for _ in rows]
    for piece in pieces:
        y = piece.centre[1]
        costs = [(_is_parted(y, row.y, stub, marks), abs(y - row.y) + (row.y > y) * marks.height / 3) for row in rows]
        shares[costs.index(min(costs))].append(piece)
    return shares


def _by_group(pieces: Sequence[Box], rows: Sequence[Line], stub: Column, marks: Marks) -> list[list[Box]]:
    """A group ends at a rule. Between rules, its label stands at its top or in its middle."""
    labels: list[list[Box]] = []
    for piece in pieces:
        y, last = piece.centre[1], labels[-1][-1].centre[1] if labels else None
        on_own_row = (
            min(abs(y - row.y) for row in rows) < marks.height / 3
            and piece.left <= stub.left + marks.height
            and len(pieces) > len(rows) / 2
        )
        if (
            last is not None
            and y - last < NEXT_LINE * marks.height
            and not _is_parted(last, y, stub, marks)
            and not on_own_row
        ):
            labels[-1].append(piece)
        else:
            labels.append([piece])
    cuts = [i for i in range(1, len(rows)) if _is_parted(rows[i - 1].y, rows[i].y, stub, marks)]
    if len(cuts) >= len(labels) > 1 or len(cuts) == len(rows) - 1:  # rules within groups say nothing
        cuts = []
    shares: list[list[Box]] = []
    for start, stop in pairwise([0, *cuts, len(rows)]):
        ys = [row.y for row in rows[start:stop]]
        inside = [label for label in labels if ys[0] - marks.height < around(label).centre[1] < ys[-1] + marks.height]
        shares += _shared_out(inside, ys, marks.height / 2)
    return shares


def _shared_out(labels: Sequence[list[Box]], ys: Sequence[float], slack: float) -> list[list[Box]]:
    shares: list[list[Box]] = []
    from_top = bool(labels) and abs(labels[0][0].centre[1] - ys[0]) < slack
    for label, following in pairwise(labels):
        first = ys[min(len(shares), len(ys) - 1)]
        end = following[0].centre[1] - slack if from_top else 2 * around(label).centre[1] - first + slack
        shares += [label for y in ys[len(shares) :] if y < end]
    return shares + [labels[-1] if labels else []] * (len(ys) - len(shares))
