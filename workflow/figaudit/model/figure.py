"""A figure as numbers: panels of labelled cells."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from figaudit.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

Json = dict[str, Any]
Labels = tuple[str | None, ...]

FIGURE_FORMAT = 1
DATA_WITNESS = "data"
CORRECTION_WITNESS = "correction"


class Kind(StrEnum):
    HEATMAP = "heatmap"
    BAR = "bar"
    LINE = "line"
    TABLE = "table"


class Status(StrEnum):
    CONFIRMED = "confirmed"
    READ = "read"
    ESTIMATED = "estimated"
    CONFLICT = "conflict"
    UNREADABLE = "unreadable"
    BLANK = "blank"


class Address(NamedTuple):
    panel: int
    row: int
    column: int


class Box(NamedTuple):
    """A rectangle, y downwards; `right` and `bottom` lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


class Scale(NamedTuple):
    """The ends of a colour bar or value axis, and the numbers printed along it."""

    low: float
    high: float
    ticks: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class Cell:
    """One number and the reasons to believe it.

    `low` to `high` is the rounding interval of a printed number, or the interval of an estimate; None is an open
    end. `note` says in one sentence why a cell is in doubt.
    """

    status: Status = Status.BLANK
    value: float | None = None
    text: str | None = None
    low: float | None = None
    high: float | None = None
    box: Box | None = None
    witnesses: tuple[str, ...] = ()
    note: str | None = None

    @property
    def doubtful(self) -> bool:
        return self.status in (Status.CONFLICT, Status.UNREADABLE)

    @property
    def corrected(self) -> bool:
        return CORRECTION_WITNESS in self.witnesses


@dataclass(frozen=True, slots=True)
class Panel:
    """Rows by columns; in a bar or line chart, series by categories."""

    kind: Kind
    cells: tuple[tuple[Cell, ...], ...]
    rows: Labels | None = None
    columns: Labels | None = None
    title: str | None = None
    row_title: str | None = None
    column_title: str | None = None
    value_title: str | None = None
    scale: Scale | None = None
    box: Box | None = None

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.cells), len(self.cells[0]) if self.cells else 0

    def row_label(self, row: int) -> str | None:
        return self.rows[row] if self.rows else None

    def column_label(self, column: int) -> str | None:
        return self.columns[column] if self.columns else None

    def to_frame(self) -> pd.DataFrame:
        """The values by label, NaN where there is none. Printed precision and status stay in `cells`."""
        import pandas as pd

        frame = pd.DataFrame(self._grid("value"), index=self.rows, columns=self.columns, dtype=float)
        return frame.rename_axis(index=self.row_title, columns=self.column_title)

    def to_dict(self) -> Json:
        return {
            "kind": self.kind.value,
            "title": self.title,
            "row_title": self.row_title,
            "column_title": self.column_title,
            "value_title": self.value_title,
            "rows": _listed(self.rows),
            "columns": _listed(self.columns),
            "values": self._grid("value"),
            "status": [[cell.status.value for cell in row] for row in self.cells],
            "text": self._grid("text"),
            "low": self._grid("low"),
            "high": self._grid("high"),
            "boxes": [[_listed(cell.box) for cell in row] for row in self.cells],
            "witnesses": [[list(cell.witnesses) for cell in row] for row in self.cells],
            "notes": self._grid("note"),
            "scale": self.scale and {"low": self.scale.low, "high": self.scale.high, "ticks": list(self.scale.ticks)},
            "box": _listed(self.box),
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Panel:
        cells = _cells_from(data)
        scale = data.get("scale")
        return cls(
            kind=Kind(data.get("kind") or Kind.HEATMAP),
            cells=cells,
            rows=_labels_from(data.get("rows"), len(cells)),
            columns=_labels_from(data.get("columns"), len(cells[0]) if cells else 0),
            title=data.get("title"),
            row_title=data.get("row_title"),
            column_title=data.get("column_title"),
            value_title=data.get("value_title"),
            scale=Scale(scale["low"], scale["high"], tuple(scale["ticks"])) if isinstance(scale, Mapping) else None,
            box=box_from(data.get("box")),
        )

    def _grid(self, field: str) -> list[list[Any]]:
        return [[getattr(cell, field) for cell in row] for row in self.cells]


@dataclass(frozen=True, slots=True)
class Figure:
    """The panels of one image file, or of everything under one caption.

    Boxes are pixels of the figure's picture, which is `size` (width, height) large. In a document, `region` is that
    picture's place on `page`, in points, and `label` is what the text calls it: "Figure 3".
    """

    panels: tuple[Panel, ...]
    title: str | None = None
    size: tuple[int, int] | None = None
    page: int | None = None
    region: Box | None = None
    label: str | None = None
    caption: str | None = None

    def __getitem__(self, address: tuple[int, int, int]) -> Cell:
        panel, row, column = address
        return self.panels[panel].cells[row][column]

    def cells(self) -> Iterator[tuple[Address, Cell]]:
        for p, panel in enumerate(self.panels):
            for r, row in enumerate(panel.cells):
                for c, cell in enumerate(row):
                    yield Address(p, r, c), cell

    def to_dict(self) -> Json:
        return {
            "format": FIGURE_FORMAT,
            "title": self.title,
            "page": self.page,
            "label": self.label,
            "caption": self.caption,
            "size": _listed(self.size),
            "region": _listed(self.region),
            "panels": [panel.to_dict() for panel in self.panels],
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Figure:
        """The inverse of `to_dict`. Only `panels[].values` is needed; bare values are taken as printed."""
        if data.get("format", FIGURE_FORMAT) > FIGURE_FORMAT:
            raise InputError(f"This figure has format {data['format']}, from a newer figaudit. Upgrade to open it.")
        size = data.get("size")
        return cls(
            panels=tuple(map(Panel.from_dict, data["panels"])),
            title=data.get("title"),
            size=(size[0], size[1]) if size else None,
            page=data.get("page"),
            region=box_from(data.get("region")),
            label=data.get("label"),
            caption=data.get("caption"),
        )


def box_from(corners: Sequence[int] | None) -> Box | None:
    return Box(*corners) if corners else None


def _listed(items: Sequence[Any] | None) -> list[Any] | None:
    # Coordinates may be NumPy's integers, which JSON refuses.
    return None if items is None else [item.item() if hasattr(item, "item") else item for item in items]


def _labels_from(labels: Sequence[Any] | None, count: int) -> Labels | None:
    if labels is None:
        return None
    named = [None if label is None else str(label) for label in labels[:count]]
    return (*named, *[None] * (count - len(named)))


def decimals_in(value: float) -> int:
    """How many decimals it takes to write `value` exactly."""
    return max(0, -int(Decimal(repr(value)).normalize().as_tuple().exponent))


def _cells_from(data: Mapping[str, Any]) -> tuple[tuple[Cell, ...], ...]:
    width = max(map(len, data["values"]), default=0)

    def grid(key: str) -> list[list[Any]]:
        rows = data.get(key) or [[] for _ in data["values"]]
        return [[*row, *[None] * (width - len(row))] for row in rows]

    values = [[None if value is None or value != value else float(value) for value in row] for row in grid("values")]
    # JSON drops the zero of 0.50, so a bare value is held to at least its panel's usual precision.
    bare = [] if "low" in data else [value for row in values for value in row if value is not None]
    usual = max(Counter(map(decimals_in, bare)).items(), key=lambda item: item[::-1], default=(0, 0))[0]

    def cell(value: float | None, status: Any, text: Any, low: Any, high: Any, box: Any, seen: Any, note: Any) -> Cell:
        if value is not None and bare:
            decimals = max(usual, decimals_in(value))
            slack = Decimal("0.5").scaleb(-decimals)
            low, high = float(Decimal(repr(value)) - slack), float(Decimal(repr(value)) + slack)
            text = text or f"{value:.{decimals}f}"
        if status is None:
            status, seen = (Status.BLANK, ()) if value is None else (Status.CONFIRMED, (DATA_WITNESS,))
        return Cell(Status(status), value, text, low, high, box_from(box), tuple(seen or ()), note)

    others = map(grid, ("status", "text", "low", "high", "boxes", "witnesses", "notes"))
    return tuple(tuple(map(cell, *row)) for row in zip(values, *others, strict=True))
