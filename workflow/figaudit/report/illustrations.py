"""Which statistics get a picture: those with too many numbers for a glance, and not too many for a plot."""

from collections.abc import Iterator

from figaudit.model import Figure, Json, Kind, Panel
from figaudit.report.drawing import Sheet, draw_sheets, png
from figaudit.report.views import FigureView, PanelView, other_axis

PLOTTED_ENTRANTS = range(4, 26)
MOST_LINES = 10  # the colours that Matplotlib tells apart
MOST_PLOTTED_PANELS = 2  # each plot costs about 50 ms


def illustrate(figure: Figure, view: FigureView) -> Iterator[tuple[str, bytes]]:
    """The name and content of each picture. A bar or line chart is its own plot."""
    for panel, panel_view in list(zip(figure.panels, view.panels, strict=True))[:MOST_PLOTTED_PANELS]:
        stats = panel_view.stats
        if panel.kind in (Kind.BAR, Kind.LINE):
            continue
        trend = next((trend for trend in stats["trends"] if len(trend["series"]) <= MOST_LINES), None)
        if trend and stats["overall"]:  # lines share an axis, so they must share a unit
            yield f"trend-{panel_view.index}.svg", _trend(panel, panel_view, trend)
        elif (ranking := stats["ranking"]) and len(ranking["entries"]) in PLOTTED_ENTRANTS:
            yield f"ranking-{panel_view.index}.svg", _ranking(panel_view, ranking)
    for difference in view.summary["differences"][:MOST_PLOTTED_PANELS]:
        yield f"change-{difference['to']}.png", _difference(view, difference)


def _ranking(view: PanelView, ranking: Json) -> bytes:
    from figaudit.report import plots

    entries = ranking["entries"]
    measure = view.measure(ranking["measure"]) if ranking["method"] == "value" else ranking["method"].capitalize()
    return plots.bars(
        [view.entrant(entry["index"]) for entry in entries],
        [entry["score"] for entry in entries],
        [view.standing(entry) for entry in entries],
        measure + ", lower is better" * ranking["ascending"],
    )


def _trend(panel: Panel, view: PanelView, trend: Json) -> bytes:
    from figaudit.report import plots

    along, positions = trend["along"], trend["positions"]
    cells = panel.cells if along == "columns" else list(zip(*panel.cells, strict=True))
    steps = sorted(range(len(positions)), key=positions.__getitem__)
    names = view.labels[other_axis(along)]
    series = [(names[line["index"]], [cells[line["index"]][step].value for step in steps]) for line in trend["series"]]
    ticks = [view.labels[along][step] for step in steps]
    return plots.lines(ticks, series, view.axis_titles[along] or "", view.value_title or "")


def _difference(view: FigureView, difference: Json) -> bytes:
    first, second, changes = view.panels[difference["from"]], view.panels[difference["to"]], difference["values"]
    largest = max(abs(change or 0) for row in changes for change in row) or 1
    sheet = Sheet(
        f"{second.name} minus {first.name}",
        first.labels["rows"],
        first.labels["columns"],
        [["" if change is None else first.number(change, signed=True) for change in row] for row in changes],
        [[None if change is None else change / largest for change in row] for row in changes],
    )
    return png(draw_sheets([sheet])[0])
