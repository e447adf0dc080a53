"""Measure and prune a cache."""

import contextlib
import re
import shutil
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from figaudit.cache import Cache, Stage
from figaudit.pipeline.locking import is_locked
from figaudit.pipeline.plan import WORK

WORK_FOLDER_NAME = re.compile("[0-9a-f]{16}")
DAY_SECONDS = 86_400


class Item(NamedTuple):
    """A stage's entry, or the work folder of one output folder."""

    used: float
    size: int
    part: str
    path: Path


def items_of(cache: Cache) -> Iterator[Item]:
    for stage in Stage:
        for path in cache.entries(stage):
            yield from _item(stage, path, [path])
    for path in (cache.root / WORK).glob("*"):
        if WORK_FOLDER_NAME.fullmatch(path.name) and (path / "plan.json").exists():
            yield from _item(WORK, path, (file for file in path.rglob("*") if file.is_file()))


def prune(cache: Cache, days: float | None, megabytes: float | None) -> list[Item]:
    """Remove what was not used for `days`, and then more until `megabytes` are left. Returns what went."""
    # Readings are by far the dearest to make again, so they go last.
    items = sorted(items_of(cache), key=lambda item: (item.part == Stage.EXTRACT, item.used))
    old = {item for item in items if days is not None and item.used <= time.time() - days * DAY_SECONDS}
    size, removed = sum(item.size for item in items), []
    for item in sorted(items, key=lambda item: item not in old):
        if (item in old or (megabytes is not None and size > megabytes * 1e6)) and _remove(item):
            size -= item.size
            removed.append(item)
    return removed


def _item(part: str, path: Path, files: Iterable[Path]) -> Iterator[Item]:
    # Another run may be replacing or pruning the same files.
    with contextlib.suppress(FileNotFoundError):
        facts = [file.stat() for file in files]
        yield Item(max(fact.st_mtime for fact in facts), sum(fact.st_size for fact in facts), part, path)


def _remove(item: Item) -> bool:
    if item.part != WORK:
        item.path.unlink(missing_ok=True)
    elif is_locked(item.path):
        return False
    else:
        shutil.rmtree(item.path, ignore_errors=True)
    return True
