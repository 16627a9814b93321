"""The LZ-string compression of a link's data."""

import re
from base64 import b64decode
from urllib.parse import quote

from lzstring import LZString

from pzc.formats.fpuzzles.fields import damaged
from pzc.grammar.diagnostics import error

MOST_CHARACTERS = 1_000_000
_END = 2
_CUT = "its data is cut short or garbled"


def pack(text: str) -> str:
    return quote(LZString.compressToBase64(text).rstrip("="), safe="")


def unpack(data: str) -> str:
    if data.startswith("{"):  # SudokuPad also takes data that is not compressed
        return data
    data = re.sub(r"[=\\]+/?$", "", data.replace(" ", "+"))  # a `+` may have become a space
    if stray := re.search(r"[^A-Za-z0-9+/]", data):
        raise damaged(f"its data has {stray[0]!r} at character {stray.start() + 1}")
    padded = data + "A" * (4 - len(data) % 4)
    _check_size("".join(f"{byte:08b}" for byte in b64decode(padded))[: 6 * len(data)])
    units: str = LZString.decompressFromBase64(padded)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _check_size(bits: str) -> None:
    """Adds up the lengths of the phrases. The library would build them, however long."""
    lengths, at, total, last = [0, 0, 0], 0, 0, 0
    while True:
        width = len(lengths).bit_length()
        if at + width > len(bits):
            raise damaged(_CUT)
        code = int(bits[at : at + width][::-1], 2)
        at += width
        if code == _END:
            return
        if code < _END:  # a new character, of 8 or 16 bits
            at += 8 << code
            code = len(lengths)
            lengths.append(1)
        if last:
            lengths.append(last + 1)
        if code >= len(lengths):
            raise damaged(_CUT)
        last = lengths[code]
        total += last
        if total > MOST_CHARACTERS:
            raise error("E0604", f"this link unpacks to more than {MOST_CHARACTERS} characters")
