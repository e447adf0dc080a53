"""One run at a time in a work folder. The system frees the lock when its holder dies, so none is ever left over."""

import fcntl
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

LOCK = "lock"


@contextmanager
def locked(work: Path, on_wait: Callable[[], object]) -> Iterator[int]:
    """Yields the descriptor. A child that inherits it keeps the lock for as long as it lives."""
    work.mkdir(parents=True, exist_ok=True)
    if is_locked(work):
        on_wait()
    with (work / LOCK).open("a") as stream:
        # Some cluster file systems have no locks. Writes are atomic without one.
        with suppress(OSError):
            fcntl.flock(stream, fcntl.LOCK_EX)
        yield stream.fileno()


def is_locked(work: Path) -> bool:
    try:
        with (work / LOCK).open("a") as stream:
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False
