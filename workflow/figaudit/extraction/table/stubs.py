"""The labels of a table's rows. One that names a group of rows is given to each, outermost first."""

from collections.abc import Sequence
from itertools import pairwise

from figaudit.extraction.boxes import around
from figaudit.extraction.table.columns import Column
from figaudit.extraction.table.lettering import Lettering, joined
from figaudit.extraction.table.lines import SAME_LINE, Line
from figaudit.extraction.table.marks import THIN, Marks
from figaudit.extraction.table.outline import NEXT_LINE, Outline
from figaudit.model import Box

# A column with labels for fewer than this share of the rows names groups of them.
GROUPING = 0.7
# A heading lies at least this share of the rows' spacing from them; a centred label lies at half of it.
OWN_ROW = 0.85
# Lines of text lie at least this far apart, in heights of a digit.
SET_SOLID = 1.5
TICKS = frozenset("✓✔√✗✘×xX•●*-")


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
        # A column of ticks is sparse too, but it names nothing.
        groups = may_group and len(pieces) < GROUPING * len(rows) and not TICKS.issuperset(lettering.read(pieces))
        shares = _by_group(pieces, rows, stub, marks) if groups else _by_row(pieces, rows, stub, marks)
        for index, boxes in enumerate(shares):
            labels[index] = joined(labels[index], *lettering.read(boxes))
    if len(set(labels)) == len(labels):
        return labels
    # Only the headings between them tell these rows apart.
    over = [[line for line in headings if line.y < row.y][-1:] for row in rows]
    return [
        joined(*(p.text for line in lines for p in line.phrases), label)
        for lines, label in zip(over, labels, strict=True)
    ]


def _is_heading(line: Line, outline: Outline, values_left: int, marks: Marks) -> bool:
    """A line without cells that has a row's room to itself, unlike a wrapped or centred label."""
    if line in outline.rows:
        return False
    pitch = min((below.y - above.y for above, below in pairwise(outline.rows)), default=0)
    has_room = min(abs(line.y - row.y) for row in outline.rows) > max(OWN_ROW * pitch, SET_SOLID * marks.height)
    return line.box.right > values_left or (has_room and not _goes_on(line, outline, marks))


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
        same = lines and word.centre[1] - lines[-1].centre[1] < SAME_LINE * marks.height
        lines.append(around((lines.pop(), word)) if same else word)
    return lines


def _is_parted(y: float, other: float, stub: Column, marks: Marks) -> bool:
    """Whether a rule lies between two heights. One that ends with the column only underlines a label."""
    return any(
        rule.left < stub.centre < rule.right and rule.right > stub.right
        for rule in marks.rules_between(*sorted((y, other)))
    )


def _by_row(pieces: Sequence[Box], rows: Sequence[Line], stub: Column, marks: Marks) -> list[list[Box]]:
    """Each line of a label goes to the nearest row that no rule parts it from; of two as near, to the upper."""
    shares: list[list[Box]] = [[] for _ in rows]
    for piece in pieces:
        y = piece.centre[1]
        costs = [
            (_is_parted(y, row.y, stub, marks), abs(y - row.y) + (row.y > y) * THIN * marks.height) for row in rows
        ]
        shares[costs.index(min(costs))].append(piece)
    return shares


def _by_group(pieces: Sequence[Box], rows: Sequence[Line], stub: Column, marks: Marks) -> list[list[Box]]:
    """A group ends at a rule. Between rules, its label stands at its top or in its middle."""
    labels = _group_names(pieces, rows, stub, marks)
    cuts = [i for i in range(1, len(rows)) if _is_parted(rows[i - 1].y, rows[i].y, stub, marks)]
    if len(cuts) > len(labels) or len(cuts) == len(rows) - 1:  # rules within groups say nothing
        cuts = []
    shares: list[list[Box]] = []
    for start, stop in pairwise([0, *cuts, len(rows)]):
        ys = [row.y for row in rows[start:stop]]
        inside = [label for label in labels if ys[0] - marks.height < around(label).centre[1] < ys[-1] + marks.height]
        shares += _shared_out(inside, ys, marks.height / 2)
    return shares


def _group_names(pieces: Sequence[Box], rows: Sequence[Line], stub: Column, marks: Marks) -> list[list[Box]]:
    """The lines of each name. Where most rows have a line, close ones are names of their own and not a wrapped one."""
    names = [[piece] for piece in pieces[:1]]
    for above, piece in pairwise(pieces):
        ys = above.centre[1], piece.centre[1]
        close = ys[1] - ys[0] < NEXT_LINE * marks.height and not _is_parted(*ys, stub, marks)
        if close and 2 * len(pieces) <= len(rows):
            names[-1].append(piece)
        else:
            names.append([piece])
    return names


def _shared_out(labels: Sequence[list[Box]], ys: Sequence[float], slack: float) -> list[list[Box]]:
    """For each row, its label: one that reaches down to the next, or as far below its centre as it does above."""
    shares: list[list[Box]] = []
    from_top = bool(labels) and abs(labels[0][0].centre[1] - ys[0]) < slack
    for label, following in pairwise(labels):
        first = ys[min(len(shares), len(ys) - 1)]
        end = following[0].centre[1] - slack if from_top else 2 * around(label).centre[1] - first + slack
        shares += [label for y in ys[len(shares) :] if y < end]
    return shares + [labels[-1] if labels else []] * (len(ys) - len(shares))
