"""Divide the inputs among jobs."""

import math
import os
from collections.abc import Sequence

from figaudit.cache import key_of
from figaudit.model import Source
from figaudit.settings import Settings

# Enough files that starting a job on a cluster costs under 5% of it, and few enough for a short queue.
SHARD_FILES = 250
# Below this, a job's start costs more than a second core saves.
FEWEST_SHARD_FILES = 2
# The report reads all shards side by side, and 256 open files is the least that systems allow.
MOST_SHARDS = 200


def divide(sources: Sequence[Source], settings: Settings) -> list[list[Source]]:
    """Copies of one file share a shard, so it is read once."""
    contents = sorted(set(map(_content, sources)))
    count = min(settings.shards or _shard_count(len(contents), settings), len(contents))
    # Among many files chance evens the shards out, and a new file disturbs only its own. A few must be dealt in turn.
    many = len(contents) > SHARD_FILES
    number = {content: int(content, 16) if many else turn for turn, content in enumerate(contents)}
    shards: list[list[Source]] = [[] for _ in range(count)]
    for source in sources:
        shards[number[_content(source)] % count].append(source)
    return [shard for shard in shards if shard]


def cores_of(settings: Settings) -> int:
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return settings.cores or available or 1


def _shard_count(files: int, settings: Settings) -> int:
    wanted = files / SHARD_FILES
    if settings.profile:
        return min(MOST_SHARDS, _power_of_two(wanted))
    # A first run pays for starting each shard, and an edit for revisiting one. With no queue to suit, the sum is least
    # when their number and their size grow alike.
    count = _power_of_two(min(wanted, 2 * math.sqrt(wanted)))
    busy = min(cores_of(settings), math.ceil(files / FEWEST_SHARD_FILES))
    return min(MOST_SHARDS, busy * math.ceil(count / busy))


def _power_of_two(least: float) -> int:
    """A new count moves every file to another shard, and a power of two changes seldom as a collection grows."""
    return 1 << max(0, math.ceil(math.log2(least)))


def _content(source: Source) -> str:
    return source.digest or key_of(source.id)
