"""From the paths a user gives to things to read, each paired with the texts written about it."""

from figaudit.sources.content import content_of, table_figure
from figaudit.sources.discovery import discover
from figaudit.sources.files import message
from figaudit.sources.pairing import Paired, pair

__all__ = ["Paired", "content_of", "discover", "message", "pair", "table_figure"]
