"""`figaudit cache`."""

from collections.abc import Sequence
from pathlib import Path

from figaudit.cache import Cache, Stage
from figaudit.cli.console import say
from figaudit.pipeline.plan import WORK
from figaudit.pipeline.upkeep import Item, items_of, prune

PARTS = {
    Stage.EXTRACT: "readings",
    Stage.VALIDATE: "checks",
    Stage.SUMMARISE: "statistics",
    Stage.PAGES: "pages",
    WORK: "work folders",
}


def show_cache(folder: Path, days: float | None, megabytes: float | None) -> None:
    cache = Cache(folder)
    say(f"Cache: {folder}")
    if days is not None or megabytes is not None:
        say(_row("removed", prune(cache, days, megabytes)))
    items = list(items_of(cache))
    for part, name in PARTS.items():
        say(_row(name, [item for item in items if item.part == part]))
    say(_row("total", items))


def _row(name: str, items: Sequence[Item]) -> str:
    return f"  {name:<13}{len(items):>9,} {sum(item.size for item in items) / 1e6:>10,.2f} MB"
