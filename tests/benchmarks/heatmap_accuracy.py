"""Accuracy of the heatmap reader on seeded figures that nobody has looked at.

    python -m tests.benchmarks.heatmap_accuracy [--first SEED] [--count N] [--save FOLDER]

A printed number is right if it is exact, an estimate if it is within 2% of the colour bar's range.
"""

import argparse
import math
import statistics
from collections import Counter
from pathlib import Path

import numpy as np

from figaudit.extraction.canvas import Canvas
from figaudit.extraction.chart import read_chart
from figaudit.extraction.ocr import load_ocr
from figaudit.model import Figure, Status
from figaudit.settings import Reader
from tests.benchmarks.drawn_heatmaps import Drawn, draw

ESTIMATE_TOLERANCE = 0.02


def tally(drawn: Drawn, figure: Figure | None) -> Counter[str]:
    """A panel that is missing, or of the wrong shape, has all its cells and labels wrong."""
    counts = Counter(cells=int((~np.isnan(drawn.values)).sum()))
    counts["labels"] = len(drawn.values) * (len(drawn.rows) + len(drawn.columns))
    tolerance = 0 if drawn.printed else ESTIMATE_TOLERANCE * (drawn.limits[1] - drawn.limits[0])
    for panel, values in zip(figure.panels if figure else (), drawn.values, strict=False):
        if panel.shape != values.shape:
            continue
        for read, true in ((panel.rows, drawn.rows), (panel.columns, drawn.columns)):
            counts["labels right"] += sum(_plain(a) == _plain(b) for a, b in zip(read or (), true, strict=False))
        for (row, column), true in np.ndenumerate(values):
            cell = panel.cells[row][column]
            right = cell.value is not None and math.isclose(cell.value, true, abs_tol=tolerance)
            counts["cells right"] += right
            counts[cell.status] += 1
            counts["confirmed wrong"] += cell.status is Status.CONFIRMED and not right
            if cell.status is Status.ESTIMATED:
                counts["intervals hold"] += (cell.low is None or cell.low <= true) and (
                    cell.high is None or true <= cell.high
                )
    return counts


def _plain(label: str | None) -> str:
    return (label or "").casefold().replace(" ", "")


def summarise(name: str, tallies: list[Counter[str]]) -> None:
    total = sum(tallies, Counter())
    print(f"{name}: {len(tallies)} figures, {total['cells']} cells")
    for what in ("cells", "labels"):
        print(
            f"  {what} right, mean over figures: {statistics.mean(t[f'{what} right'] / t[what] for t in tallies):.3f}"
        )
    for what in (Status.CONFIRMED, "confirmed wrong", Status.CONFLICT, Status.ESTIMATED, "intervals hold"):
        print(f"  {what}: {total[what]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--first", type=int, default=1000, help="the first seed")
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--save", type=Path, help="a folder for the figures that were misread")
    arguments = parser.parse_args()
    groups: dict[str, list[Counter[str]]] = {}
    for seed in range(arguments.first, arguments.first + arguments.count):
        drawn = draw(seed)
        counts = tally(drawn, read_chart(Canvas(np.asarray(drawn.picture), load_ocr(Reader()))))
        groups.setdefault("printed" if drawn.printed else "colour only", []).append(counts)
        if counts["cells right"] < counts["cells"]:
            print(f"seed {seed}: {counts['cells right']} of {counts['cells']} cells ({drawn.recipe})")
            if arguments.save:
                arguments.save.mkdir(parents=True, exist_ok=True)
                drawn.picture.save(arguments.save / f"{seed}.png")
    for name, tallies in groups.items():
        summarise(name, tallies)


if __name__ == "__main__":
    main()
