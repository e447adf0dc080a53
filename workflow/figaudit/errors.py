"""The failures a user can act on. Each is shown as one message, without a traceback."""

import difflib
from collections.abc import Iterable
from enum import IntEnum


class ExitCode(IntEnum):
    OK = 0
    GATE_FAILED = 1
    USAGE = 2
    INCOMPLETE = 3


class FigauditError(Exception):
    """Says where, what, and what to do next."""

    exit_code = ExitCode.INCOMPLETE


class UsageError(FigauditError):
    """A wrong call or configuration: nothing was processed."""

    exit_code = ExitCode.USAGE


class InputError(FigauditError):
    """One input cannot be processed, and will fail the same way until it or the settings change."""


class PassingError(FigauditError):
    """A failure that a second try may not meet, such as a time-out. It is never cached."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing when no known word is close."""
    return "".join(f' Did you mean "{near}"?' for near in difflib.get_close_matches(word, list(known), n=1))


def explain(error: FigauditError | OSError) -> FigauditError:
    """A full disk or a forbidden folder, in the form of any other failure."""
    if isinstance(error, FigauditError):
        return error
    where = f"{error.filename}: " if error.filename else ""
    return PassingError(f"{where}{error.strerror or error}. Finished work is kept: mend that and run again.")
