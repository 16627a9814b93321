"""Changes parts of a file, and keeps every other byte.

Spans count characters of the clean text, in which encodings, line ends and look-alike characters
have been dealt with. This finds the bytes that they came from.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Source
from pzc.grammar.text import clean

# None of these drops a byte order mark, so encoding gives back the same bytes.
_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_LINE_END = re.compile(r"(\r\n|[\r\n\x85\u2028\u2029])")


class Edit(NamedTuple):
    """Puts `text` in place of a part of a source's text. Its lines end in a line feed."""

    start: int
    end: int
    text: str


def edited_bytes(content: bytes, source: Source, edits: Iterable[Edit]) -> bytes:
    """`content` is the file that `source` was read from. Edits at one place keep their order."""
    encoding, raw = _decoded(content, source)
    parts = _LINE_END.split(raw)
    lines, ends = parts[::2], parts[1::2]
    raw_starts = [0, *accumulate(map(len, parts))][::2]
    starts = [0, *(found.end() for found in re.finditer("\n", source.text))]

    def locate(offset: int) -> int:
        number = bisect_right(starts, offset) - 1
        line, column = lines[number], offset - starts[number]
        cuts = range(len(line) + 1)
        return (
            raw_starts[number] + bisect_right(cuts, column, key=lambda n: len(clean(line[:n]))) - 1
        )

    pieces, done = [], 0
    for edit in sorted(edits, key=lambda edit: edit[:2]):
        start = locate(edit.start)
        if start < done:
            raise ValueError("edits overlap")
        number = min(bisect_right(starts, edit.start), len(ends)) - 1
        pieces += [raw[done:start], edit.text.replace("\n", ends[number] if ends else "\n")]
        done = locate(edit.end)
    return "".join([*pieces, raw[done:]]).encode(encoding)


def _decoded(content: bytes, source: Source) -> tuple[str, str]:
    for encoding in _ENCODINGS:
        try:
            if clean(raw := content.decode(encoding)) == source.text:
                return encoding, raw
        except (UnicodeDecodeError, PzError):
            continue
    message = f"`{source.name}` changed while pzc was working on it, so it is left as it is"
    raise error("E0704", message, None, "run the command again")
