"""Text out of bytes, however an editor or a spreadsheet saved it."""

import codecs
import re
import unicodedata

from figaudit.errors import InputError

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SNIFFED_BYTES = 1024
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
# Compressed data has one control character in ten; a text has a stray one at most.
_BINARY_SHARE = 0.02
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_UNDECODED = re.compile("[\udc80-\udcff]")


def decode_text(data: bytes) -> str:
    """Decodes UTF-8, UTF-16, UTF-32 or Windows-1252.

    Every line end becomes a line feed, accents are composed, and a terminal's colour codes are dropped.
    """
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data)
    try:
        text = data.decode(encoding) if encoding else _decode_bytewise(data)
    except UnicodeDecodeError:
        raise InputError(f"It begins as {str(encoding).upper()} text but is cut short or damaged.") from None
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    sample = text[:_SNIFFED_BYTES]
    if len(_CONTROL.findall(sample)) > 1 + _BINARY_SHARE * len(sample):
        raise InputError("It is not a text file. Save it as UTF-8 text.")
    text = unicodedata.normalize("NFC", _COLOUR_CODE.sub("", text))
    return re.sub(r"\r\r\n|\r\n?", "\n", text) if "\r" in text else text


def _unmarked_utf16(data: bytes) -> str | None:
    """Latin text in UTF-16 has a zero in most of its high bytes and in hardly any low one."""
    sample = data[:_SNIFFED_BYTES]
    if 0 not in sample:
        return None
    for name, low, high in (("utf-16-le", sample[0::2], sample[1::2]), ("utf-16-be", sample[1::2], sample[0::2])):
        if high.count(0) > len(high) / 2 and low.count(0) < len(low) / 10:
            return name
    return None


def _decode_bytewise(data: bytes) -> str:
    """UTF-8, with Windows-1252 for each byte that is not: files edited on two systems hold both."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        text = data.decode(errors="surrogateescape")
        return _UNDECODED.sub(lambda byte: bytes([ord(byte[0]) & 0xFF]).decode("cp1252", "replace"), text)
