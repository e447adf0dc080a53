"""JSON held compressed, for what has to stay in memory for every figure of a large collection."""

import json
import zlib

from figaudit.model import Json


def pack(data: Json) -> bytes:
    return zlib.compress(json.dumps(data).encode(), level=1)


def unpack(packed: bytes | None) -> Json:
    return dict(json.loads(zlib.decompress(packed))) if packed else {}
