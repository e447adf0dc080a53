"""The failures a user can act on. Each is shown as one message, without a traceback."""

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
