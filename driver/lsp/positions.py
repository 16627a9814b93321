"""Between offsets in clean text, which spans use, and an editor's lines and columns."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate

from pzc.grammar.text import clean


class Positions:
    """Cleaning drops some characters, and turns others into line ends. An editor does neither.

    `units` measures a text in the editor's columns, which are usually UTF-16 code units.
    """

    def __init__(self, text: str, units: Callable[[str], int]) -> None:
        self._lines = re.split(r"\r\n|\r|\n", text)
        self._starts = [0, *accumulate(len(clean(line)) + 1 for line in self._lines[:-1])]
        self._units = units

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column, from 0."""
        line = bisect_right(self._starts, offset) - 1
        return line, max(column for at, column in self._stops(line) if at <= offset)

    def offset(self, line: int, column: int) -> int:
        """A position past the end of its line, or of the text, is taken as that end."""
        stops = self._stops(min(line, len(self._lines) - 1))
        return max(offset for offset, at in stops if at <= column or line >= len(self._lines))

    def _stops(self, line: int) -> Iterator[tuple[int, int]]:
        """The offset and the column of each place where a cursor can stand."""
        offset, column = self._starts[line], 0
        yield offset, column
        for character in self._lines[line]:
            offset, column = offset + len(clean(character)), column + self._units(character)
            yield offset, column
