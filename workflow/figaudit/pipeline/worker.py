"""Run a function in a process of its own, so that a hang, a crash or a memory leak costs one call."""

import contextlib
import multiprocessing
import signal
import time
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, Self, TypeVar

import psutil

from figaudit.errors import FigauditError, PassingError
from figaudit.settings import Limits

WATCH_SECONDS = 0.1

T = TypeVar("T")


class Worker:
    """The process starts with the first call and serves the next ones, so models load once."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._running: tuple[psutil.Process, Connection] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        process, pipe = self._running = self._running or _start()
        try:
            pipe.send((function, arguments))
            self._watch(process, pipe)
            result: T | Exception = pipe.recv()
        except (EOFError, ConnectionError, psutil.NoSuchProcess):
            self._stop()
            raise PassingError("The reader crashed on it, or was killed for lack of memory.") from None
        if isinstance(result, Exception):
            raise result
        return result

    def _watch(self, process: psutil.Process, pipe: Connection) -> None:
        deadline = time.monotonic() + self._limits.seconds
        while not pipe.poll(WATCH_SECONDS):
            if time.monotonic() > deadline:
                self._stop()
                raise PassingError(f"Reading it took over {self._limits.seconds} s. Raise limits.seconds to go on.")
            if process.memory_info().rss > self._limits.memory_mb * 2**20:
                self._stop()
                raise PassingError(
                    f"Reading it took over {self._limits.memory_mb} MB. Raise limits.memory_mb to go on."
                )

    def _stop(self) -> None:
        if not self._running:
            return
        (process, pipe), self._running = self._running, None
        with contextlib.suppress(psutil.NoSuchProcess):
            for member in (*process.children(recursive=True), process):
                with contextlib.suppress(psutil.NoSuchProcess):
                    member.kill()
            process.wait()
        pipe.close()


def _start() -> tuple[psutil.Process, Connection]:
    # A forked child would hold both ends of the pipe, and outlive a parent that is killed.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    process.start()
    theirs.close()
    return psutil.Process(process.pid), ours


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            pipe.send(_outcome(*pipe.recv()))


def _outcome(function: Callable[..., Any], arguments: tuple[object, ...]) -> object:
    try:
        return function(*arguments)
    except (FigauditError, OSError) as error:
        return error
    except MemoryError:
        return PassingError("Reading it exhausted the memory.")
    except Exception as error:
        traceback.print_exc()
        return PassingError(f"The reader failed on it with {error!r}.")
