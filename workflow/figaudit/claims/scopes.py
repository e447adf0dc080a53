"""From mentions to cells: every reasonable way to place some labels on the figure's axes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from operator import eq, gt, lt, ne

from figaudit.claims.algebra import Axis, Claim, Convention, Reading, Span
from figaudit.claims.atoms import POSSESSIVE
from figaudit.claims.layout import Layout, other
from figaudit.claims.tokens import SOURCE, Mention
from figaudit.model import Address

DIAGONAL, OFF, UPPER, LOWER, ANY_PART = "diagonal", "off", "upper", "lower", "any"
MOST_MENTIONS = 6  # in one clause; more than this is not one claim
TITLED, CUSTOMARY = 3, 1  # how many statements a direction is worth when axis titles give it, and when only custom does

_PARTS: dict[str, Callable[[int, int], bool]] = {DIAGONAL: eq, OFF: ne, UPPER: lt, LOWER: gt}
Placed = tuple[tuple[Mention, Axis], ...]


@dataclass(frozen=True)
class Scope:
    """The cells on all of the `placed` lines, in one `part` of a square matrix, less the `excluded` ones."""

    layout: Layout
    placed: Placed = ()
    part: str = ""
    excluded: frozenset[Address] = frozenset()
    convention: Convention | None = None
    remote: bool = False

    def keys(self, axis: Axis) -> frozenset[str] | None:
        named = [mention.keys[axis] for mention, on in self.placed if on is axis]
        return frozenset.intersection(*named) if named else None

    @cached_property
    def places(self) -> list[Address]:
        within = _PARTS.get(self.part)
        places = self.layout.select(*map(self.keys, Axis))
        return [p for p in places if p not in self.excluded and (within is None or within(p.row, p.column))]

    @cached_property
    def cells(self) -> list[Address]:
        return list(filter(self.layout.is_filled, self.places))

    @property
    def labels(self) -> list[str]:
        return [key for mention, axis in self.placed if axis for key in sorted(mention.keys[axis])]

    def without(self, mentions: Iterable[Mention]) -> Scope:
        spans = {mention.span for mention in mentions}
        return replace(self, placed=tuple((m, axis) for m, axis in self.placed if m.span not in spans))

    def mirrored(self) -> Scope:
        """The cells across the diagonal."""
        return replace(self, placed=tuple((m, other(axis) if m.is_two_way else axis) for m, axis in self.placed))

    def joined(self) -> Scope:
        """The same cells, with each list taken as one."""
        return replace(self, placed=tuple((replace(mention, members=()), axis) for mention, axis in self.placed))

    def each(self, together: Collection[Span] = ()) -> list[Scope]:
        """One scope for each member of each list, but for the lists that are kept `together`."""
        if not any(mention.is_list for mention, _ in self.placed):
            return [self]
        choices = [[(member, axis) for member in ((m,) if m.span in together else m.each)] for m, axis in self.placed]
        return [replace(self, placed=placed) for placed in product(*choices)]

    def reading(self, claim: Claim, remote: bool = False, subject: Collection[Mention] = ()) -> Reading:
        named = tuple((m.span, axis) for m, axis in self.placed if not m.members and (not subject or m in subject))
        return Reading(claim, self.remote or remote, self.convention, named)


def group(layout: Layout, cells: Iterable[Address], axes: Collection[Axis]) -> dict[tuple[str, ...], list[Address]]:
    groups = defaultdict(list)
    for cell in cells:
        groups[tuple(layout.key(cell, axis) for axis in axes)].append(cell)
    return groups


def varying(layout: Layout, cells: Collection[Address]) -> list[Axis]:
    return [axis for axis in Axis if len({layout.key(cell, axis) for cell in cells}) > 1]


def scopes_of(layout: Layout, own: Sequence[Mention], inherited: Sequence[Mention], part: str = "") -> list[Scope]:
    """`inherited` mentions, nearest first, only fill in what the `own` ones leave open."""
    if len(own) > MOST_MENTIONS:
        return []
    scopes = list(_pair(layout, own, inherited, part))
    if scopes and (
        not layout.square
        or any(m.cue == "between" for m in own)
        or (layout.symmetric and not layout.confusion and not any(m.is_two_way for m in inherited))
    ):
        return scopes
    for placed in _placements(own):
        for filled, remote in _filled(placed, inherited, part):
            convention = _convention(layout, filled)
            scopes.append(Scope(layout, filled, part, convention=convention, remote=remote))
    scopes.sort(key=lambda scope: -scope.convention.favour if scope.convention else 0)
    return [scope for scope in scopes if scope.places]


def with_variants(scope: Scope) -> Iterator[Scope]:
    """Writers leave out, unsaid, a trivial diagonal, the mirrored half of a matrix, a row of totals, or a baseline."""
    layout = scope.layout
    unnamed = [(axis, key) for axis, key in layout.summaries if key not in (scope.keys(axis) or ())]
    totals = {cell for axis, key in unnamed for cell in layout.select(*({key} if on is axis else None for on in Axis))}
    if not layout.has_trivial_diagonal:
        yield scope
    if totals:
        is_a_reference = not all(
            key.lower().startswith(("av", "mean", "total", "overall", "sum")) for _, key in unnamed
        )
        yield replace(scope, excluded=scope.excluded | totals, remote=scope.remote or is_a_reference)
    if layout.square and scope.part in ("", OFF) and len(scope.cells) > 1:
        if layout.symmetric and scope.keys(Axis.ROW) == scope.keys(Axis.COLUMN):
            yield replace(scope, part=LOWER)
        if not scope.part and len({cell.row == cell.column for cell in scope.cells}) == 2:
            yield replace(scope, part=OFF)
    if layout.has_trivial_diagonal:
        yield scope


def _pair(layout: Layout, own: Sequence[Mention], inherited: Sequence[Mention], part: str) -> Iterator[Scope]:
    """ "A and B" as the cells where the two meet, in either direction."""
    on_grid = [mention for mention in own if Axis.PANEL not in mention.keys]
    if len(on_grid) != 1 or not on_grid[0].is_two_way or len(on_grid[0].each) < 2 or part not in ("", OFF):
        return
    both = Mention(on_grid[0].keys, on_grid[0].span, value=on_grid[0].each[-1].value)
    panels = [(mention, Axis.PANEL) for mention in (*own, *inherited) if Axis.PANEL in mention.keys][:1]
    if len(on_grid[0].each) == 2 or on_grid[0].cue in ("between", "among"):
        scope = Scope(
            layout, (*panels, (both, Axis.ROW), (both, Axis.COLUMN)), LOWER if layout.symmetric else OFF * layout.square
        )
        yield from [scope] if scope.cells else []


def _placements(own: Sequence[Mention]) -> Iterator[Placed]:
    for axes in product(*(mention.keys for mention in own)):
        placed = tuple(zip(own, axes, strict=True))
        sharing = [[mention for mention, on in placed if on is axis] for axis in Axis]
        if all(_can_share(mentions, axis) for axis, mentions in zip(Axis, sharing, strict=True) if len(mentions) > 1):
            yield placed


def _can_share(mentions: list[Mention], axis: Axis) -> bool:
    overlap = frozenset.intersection(*(mention.keys[axis] for mention in mentions))
    return bool(overlap) and not any(mention.is_two_way for mention in mentions)


def _filled(placed: Placed, inherited: Sequence[Mention], part: str) -> Iterator[tuple[Placed, bool]]:
    """The placement with its open axes filled, and whether that way of filling them is far-fetched."""
    if not inherited:
        yield placed, False
        return
    mention, rest = inherited[0], inherited[1:]
    axes = [axis for axis in mention.keys if _adds(mention, axis, placed, part)]
    for axis in axes:
        yield from _filled((*placed, (mention, axis)), rest, part)
    if not axes:
        yield from _filled(placed, rest, part)
    elif mention.is_two_way and len(axes) == 1 and not mention.side:
        # Either end of an earlier pair may be the one that stays.
        rivals = [later for later in rest if later.is_two_way and later.keys != mention.keys][:1]
        if rivals and _adds(rivals[0], axes[0], placed, part):
            yield from ((filled, True) for filled, _ in _filled(placed, rest, part))


def _adds(mention: Mention, axis: Axis, placed: Placed, part: str) -> bool:
    on_grid = [m for m, on in placed if on is not Axis.PANEL]
    if mention.is_two_way and on_grid:
        repeats = any(m.keys.get(on) == mention.keys[on] for m, on in placed if on is not Axis.PANEL)
        if repeats or part == DIAGONAL or (mention.side and any(m.side == mention.side for m in on_grid)):
            return False
    taken = [m.keys[axis] for m, on in placed if on is axis]
    if not taken:
        return True
    # Another part of a compound label narrows it, as "charts" does "Qwen 4B"; a label does not narrow its family.
    current, keys = frozenset.intersection(*taken), mention.keys[axis]
    is_facet = not mention.members and not any(m.members for m, on in placed if on is axis)
    return is_facet and bool(current & keys) and not keys <= current and not current <= keys


def as_the_source(layout: Layout, axis: Axis) -> Convention:
    favour = TITLED if layout.titled_source or layout.confusion else CUSTOMARY
    return Convention("source", axis.name, favour * (axis is layout.source))


def _convention(layout: Layout, placed: Placed) -> Convention | None:
    """What this placement takes the text's sense of direction to be."""
    on_grid = sorted(((m, axis) for m, axis in placed if axis is not Axis.PANEL), key=lambda pair: pair[0].span)
    if layout.symmetric or not on_grid or not all(mention.is_two_way for mention, _ in on_grid):
        return None
    if sided := [(mention, axis) for mention, axis in on_grid if mention.side]:
        mention, axis = sided[-1]
        return as_the_source(layout, axis if mention.side == SOURCE else other(axis))
    if len(on_grid) < 2:
        return None
    (first, axis), (second, _) = on_grid[:2]
    if layout.of_matches and first.cue in ("", POSSESSIVE):  # however it is put, the subject is the one that wins
        return as_the_source(layout, axis)
    is_subject = first.cue in ("", POSSESSIVE) and second.cue not in ("by", "with", "of", "for")
    favour = TITLED if layout.confusion and not second.cue else CUSTOMARY
    return Convention(f"{first.cue} A {second.cue} B", axis.name, favour * (is_subject and axis is layout.source))
