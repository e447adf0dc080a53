"""JSON whose strings know where they stand in their file, so that a finding in a notebook has a line."""

import json
import re
from collections.abc import Callable
from json import scanner
from typing import Any

from figaudit.errors import InputError
from figaudit.sources.traced import Traced
from figaudit.tables import LineError

_ESCAPE = re.compile(r"\\r\\n|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Located(str):
    """A JSON string, with its source between the quotes."""

    raw: Traced

    @property
    def traced(self) -> Traced:
        """Its line ends are line feeds, like those of any decoded text."""
        return self.raw.sub(_ESCAPE, lambda escape: re.sub(r"\r\n?", "\n", encodable(json.loads(f'"{escape[0]}"'))))


def encodable(text: str) -> str:
    """JSON can spell half a character, which no report could hold."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def load_located(source: Traced) -> Any:
    """Like `json.loads`, with every string value a `Located`."""
    decoder: Any = json.JSONDecoder(strict=False)
    scan: Callable[[str, int, bool], tuple[str, int]] = decoder.parse_string

    def parse_string(text: str, start: int, strict: bool) -> tuple[Located, int]:
        value, end = scan(text, start, strict)
        located = Located(encodable(value))
        located.raw = source[start : end - 1]
        return located, end

    # The scanner written in C ignores this hook.
    decoder.parse_string = parse_string
    decoder.scan_once = scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    try:
        return decoder.decode(source.text)
    except json.JSONDecodeError as error:
        place = source.place_at(error.pos)
        raise LineError(place.line, f"this is not valid JSON ({error.msg}: column {place.column}).") from None
    except (RecursionError, ValueError):
        raise InputError("Its JSON is nested too deeply, or holds a number too long, to be read.") from None
