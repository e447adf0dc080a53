"""Which lines are a table's title, header and rows. Lengths are in heights of a digit."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, zip_longest
from statistics import median
from typing import NamedTuple

from figaudit.extraction.boxes import around
from figaudit.extraction.table.lettering import decimals, is_value, is_word
from figaudit.extraction.table.lines import PHRASE_GAP, Line
from figaudit.extraction.table.marks import Marks

# Lines of one table lie no further apart than this.
WIDEST_PITCH = 7
# A rule across this share of the table is a full one, unlike that under a group of columns.
FULL_RULE = 0.9
# The lines of one label lie no further apart than this.
NEXT_LINE = 2.1
MOST_HEADER_LINES = 8
# A gap this many times the usual one between rows sets another table apart.
SET_APART = 1.3


class Outline(NamedTuple):
    """One table. `body` is every line from the first row to the last; `rows` are those that hold its cells."""

    title: Line | None
    header: Sequence[Line]
    body: Sequence[Line]
    rows: Sequence[Line]


def outlines_of(lines: Sequence[Line], marks: Marks) -> Iterator[Outline]:
    """A table is a run of lines with numbers, under lines that name its columns."""
    start = 0
    for rows in _runs_of_rows(lines, marks):
        while len(rows) > 1 and _is_header(rows[0], rows[1:], lines[start : lines.index(rows[0])], marks):
            rows = rows[1:]
        first, last = lines.index(rows[0]), lines.index(rows[-1])
        title, header = _header(lines[start:first], rows, marks)
        # The label of the first or last row may wrap, and a heading may open the body.
        while len(header) > 1 and _belongs_to_body(header[-1], header[-2], lines[first:last], rows, marks):
            header, first = header[:-1], first - 1
        while last + 1 < len(lines) and _wraps(lines[last + 1], lines[last], rows, marks):
            last += 1
        body = lines[first : last + 1]
        if len(header) > 1 and _is_first_heading(header[0], body, marks):
            header, body = header[1:], [header[0], *body]
        yield Outline(title, header, body, rows)
        start = last + 1


def _is_ruled_off(above: Line, below: Line, rows: Sequence[Line], marks: Marks) -> bool:
    """Whether a full rule, perhaps drawn in pieces, lies between two lines."""
    table = around(row.box for row in rows)
    pieces = sorted(marks.rules_between(above.y, below.y))
    covered, reached = 0, table.left
    for piece in pieces:
        covered += max(0, min(piece.right, table.right) - max(piece.left, reached))
        reached = max(reached, piece.right)
    return covered > FULL_RULE * table.width


def _runs_of_rows(lines: Sequence[Line], marks: Marks) -> list[list[Line]]:
    """The lines that hold numbers, parted wherever a new header or a wide gap comes between them."""
    counts = [len(line.values) for line in lines if len(line.phrases) > 1 and line.values]
    usual = median(counts or [0])
    runs: list[list[Line]] = [[]]
    for above, line in zip([None, *lines], lines, strict=False):
        if above and line.y - above.y > WIDEST_PITCH * marks.height:
            runs.append([])
        if _is_row(line, usual):
            runs[-1].append(line)
        elif runs[-1] and _opens_a_table(line, runs[-1], lines, marks):
            if len(runs[-1]) == 1:  # it was a level of this header, such as years
                runs.pop()
            runs.append([])
    return [run for run in runs if any(row.values for row in run)]


def _is_row(line: Line, usual_values: float) -> bool:
    """After its labels, a row has numbers or marks for missing ones, and not many more words than that."""
    rest = line.phrases[1:]
    cells = sum(not is_word(phrase.text) for phrase in rest)
    return cells > 0 and (cells == len(rest) or (bool(line.values) and 2 * cells >= usual_values))


def _opens_a_table(line: Line, rows: Sequence[Line], lines: Sequence[Line], marks: Marks) -> bool:
    """Whether a line of words after these rows is a header: one that stands apart from them, or their own again."""
    header = lines[max(lines.index(rows[0]) - 1, 0)]
    is_repeated = header.words[1:] == line.words[1:]
    return _names_columns(line, rows) and (is_repeated or _is_set_apart(line, rows, marks))


def _names_columns(line: Line, rows: Sequence[Line]) -> bool:
    """Whether different words stand where the rows have their numbers."""
    left = median(
        min((p.box.left for p in row.phrases[1:] if not is_word(p.text)), default=row.box.right) for row in rows
    )
    return len({phrase.text for phrase in line.phrases if phrase.box.right > left and is_word(phrase.text)}) > 1


def _is_set_apart(line: Line, rows: Sequence[Line], marks: Marks) -> bool:
    """By a gap, or by a rule unless every row has one."""
    pitches = [below.y - upper.y for upper, below in pairwise(rows)]
    in_grid = len(rows) > 1 and all(_is_ruled_off(upper, below, rows, marks) for upper, below in pairwise(rows))
    is_ruled_off = not in_grid and _is_ruled_off(rows[-1], line, rows, marks)
    return is_ruled_off or line.y - rows[-1].y > SET_APART * median(pitches or [0])


def _formats(line: Line) -> set[tuple[int, bool]]:
    """The decimals of its numbers, and whether they carry a spread."""
    return {(decimals(phrase.text), "±" in phrase.text) for phrase in line.phrases[1:] if is_value(phrase.text)}


def _is_bracketed(line: Line) -> bool:
    return 2 * sum(phrase.text.startswith("(") for phrase in line.phrases) > len(line.phrases)


def _is_header(line: Line, rows: Sequence[Line], above: Sequence[Line], marks: Marks) -> bool:
    """Whether a line with numbers names the columns below it, as years or sizes do."""
    _, header = _header(above, [line, *rows], marks)
    usual = median(len(row.phrases) for row in rows)
    if not header or (usual > 2 and all(len(upper.phrases) == 1 for upper in header)):
        return True
    if _is_bracketed(line) and not all(map(_is_bracketed, rows)):  # units, or the columns' numbers
        return True
    if len(line.words) > max(len(row.words) for row in rows) + 1:  # names, of which some open with a digit
        return True
    # A rule under a line with a name for each column closes the header.
    if any(len(upper.phrases) >= usual - 1 > 1 and _is_ruled_off(upper, line, rows, marks) for upper in header):
        return False
    first_rule = _is_ruled_off(line, rows[0], rows, marks) and not _is_ruled_off(header[-1], line, rows, marks)
    unlabelled = not line.words and all(row.words for row in rows)
    unlike = bool(line.values) and not any(_formats(line) & _formats(row) for row in rows)
    named = sum(len(upper.phrases) for upper in header) >= usual - 1 > 1
    signs = (first_rule, unlabelled or unlike, not named)
    return sum(signs) >= 2


def _header(above: Sequence[Line], rows: Sequence[Line], marks: Marks) -> tuple[Line | None, list[Line]]:
    """The lines over the rows as far up as the table's top rule, a wide gap or a title; and that title."""
    header: list[Line] = []
    for line, upper in islice(zip_longest(reversed(above), reversed(above[:-1])), MOST_HEADER_LINES):
        below = header[0] if header else rows[0]
        if below.y - line.y > WIDEST_PITCH * marks.height:
            break
        has_names = any(len(lower.phrases) > 1 for lower in header)
        # The corner's label may be centred on two levels of the header.
        is_corner = upper and upper.box.left > line.box.right and line.y - upper.y < NEXT_LINE * marks.height
        if has_names and not is_corner and _is_one_text(line, below, marks) and _is_title(line, below, rows, marks):
            return line, header
        header.insert(0, line)
    return None, header


def _is_one_text(line: Line, below: Line, marks: Marks) -> bool:
    """One phrase, or a sentence in type so wide that its spaces part phrases, and no more."""
    gaps = [after.box.left - before.box.right for before, after in pairwise(line.phrases)]
    return max(gaps, default=0) < 2 * PHRASE_GAP * marks.height and (not gaps or line.box.left <= below.box.left)


def _is_title(line: Line, below: Line, rows: Sequence[Line], marks: Marks) -> bool:
    """A lone phrase over the header is a title if it is outside the rules, or flush or centred with the whole table."""
    table = around(lower.box for lower in (below, *rows))
    labels_end = max(row.phrases[0].box.right for row in rows)
    centred = abs(line.box.centre[0] - table.centre[0]) < marks.height
    over = marks.rules_between(line.y - NEXT_LINE * marks.height, line.y)
    if any(rule.width > FULL_RULE * below.box.width for rule in over):
        return _is_ruled_off(line, below, rows, marks) and (centred or line.box.left < labels_end)
    # Within the labels' column and over an empty corner, it is that column's name.
    flush = line.box.left < labels_end and (line.box.right > labels_end or below.box.left < labels_end)
    return centred or flush or _is_ruled_off(line, below, [below], marks)


def _belongs_to_body(line: Line, above: Line, body: Sequence[Line], rows: Sequence[Line], marks: Marks) -> bool:
    """Whether the last line over the rows is a heading like those between them, or begins the first row's label."""
    labels_only = line.box.right < min(row.phrases[-max(len(row.values), 1)].box.left for row in rows)
    if _is_ruled_off(above, line, rows, marks):
        is_row_of_words = len(line.phrases) <= len(above.phrases) + 1  # a lower level of the header has more
        among_rows = is_row_of_words and not _is_ruled_off(line, rows[0], rows, marks)
        return labels_only or len(line.phrases) == 1 or among_rows
    has_headings = any(len(other.phrases) == 1 for other in body)
    return len(line.phrases) == 1 and len(above.phrases) > 1 and has_headings


def _is_first_heading(line: Line, body: Sequence[Line], marks: Marks) -> bool:
    """A lone phrase atop the header heads only the first rows if others just like it head the rest."""
    lone = [other for other in body if len(other.phrases) == 1]
    return (
        len(line.phrases) == 1
        and any(abs(other.box.centre[0] - line.box.centre[0]) < marks.height / 2 for other in lone)
        and len(body[0].phrases) > 1
    )


def _wraps(line: Line, above: Line, rows: Sequence[Line], marks: Marks) -> bool:
    """Whether a line under the last row carries on its label."""
    close = line.y - above.y < NEXT_LINE * marks.height and not marks.rules_between(above.y, line.y)
    return close and line.box.right < min(row.phrases[-1].box.left for row in rows) and len(line.phrases) == 1
