"""The blocks of a saved file: rows of words for the cells, edges or vertices, and single lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from pzc.compiler.model.values import Place, expect
from pzc.formats.puzzlink.body import BodyReader, Codec, places
from pzc.formats.puzzlink.edges import Borders, beside
from pzc.formats.puzzlink.singles import Gate, Header, Position
from pzc.formats.puzzlink.targets import Taker
from pzc.formats.pzprv3.lines import USE_LINK, FileReader, Lines, damaged
from pzc.formats.pzprv3.marks import Mark, Walls, read_word
from pzc.grammar.diagnostics import PzError
from pzc.grammar.source import Source, Span

# For each run of rows: the part of its places, its first row and column, and how many more rows
# and columns it has than the board.
_RUNS = {
    "cells": (("c", 0, 0, 0, 0),),
    "edges": (("ev", 0, 1, 0, -1), ("eh", 1, 0, -1, 0)),
    "all_edges": (("ev", 0, 0, 0, 1), ("eh", 0, 0, 1, 0)),
    "vertices": (("v", 0, 0, 1, 1),),
}
GRIDS = (*_RUNS, "points")


class Block(Protocol):
    def read(self, file: FileReader) -> None: ...


def _words(file: FileReader, kind: str) -> Iterator[tuple[Place, Span]]:
    if kind == "points":
        rows = file.lines.rows(2 * file.height - 1, 2 * file.width - 1, spaced=False)
        yield from zip(places(kind, file.height, file.width), (x for row in rows for x in row))
    for part, top, left, taller, wider in _RUNS.get(kind, ()):
        for r, row in enumerate(file.lines.rows(file.height + taller, file.width + wider), top):
            yield from ((Place(r, c, part), word) for c, word in enumerate(row, left))


@dataclass
class Grid:
    """A word for each place of one kind. `borders` makes rooms of what `Walls` has gathered."""

    kind: str
    marks: Sequence[Mark] | None  # None for a block of the answer
    borders: Borders | None = None
    since: int = 0  # the first version of the format that has this block
    is_optional: bool = False  # without a border there are no rooms

    def read(self, file: FileReader) -> None:
        for place, word in _words(file, self.kind) if file.version >= self.since else ():
            if self.marks is not None:
                read_word(file, self.marks, place, word)
        drawn = file.sets.pop(Walls.NAME, ())
        if self.borders and (drawn or not self.is_optional):
            self.borders.take(file, sorted(expect(edge, Place) for edge in drawn))


@dataclass
class Frame:
    """The cells, inside a margin of clues.

    "outside" is a row above and a column to the left for each of `targets`, the nearest first;
    "lists" has as many of them as a line's list may need; "around" is one on all four sides.
    """

    marks: Sequence[Mark]
    margin: str
    targets: Sequence[Sequence[Taker]]

    def read(self, file: FileReader) -> None:
        height, width, far = file.height, file.width, int(self.margin == "around")
        top = left = len(self.targets)
        if self.margin == "lists":
            top, left = (height + 1) // 2, (width + 1) // 2
        rows = file.lines.rows(top + height + far, left + width + far)
        for cell in places("cells", height, width):
            read_word(file, self.marks, cell, rows[top + cell.row][left + cell.column])
        for side in places("outside" if far else "top and left", height, width):
            r, c = top + side.row, left + side.column
            stack = [rows[r][c]]
            if side.part == "os":
                stack = [rows[r - depth][c] for depth in range(top)]
            elif side.part == "oe":
                stack = [rows[r][c - depth] for depth in range(left)]
            self._read_stack(file, side, stack)

    def _read_stack(self, file: FileReader, side: Place, stack: list[Span]) -> None:
        if self.margin != "lists":
            for targets, word in zip(self.targets, stack):
                marks = [Mark("{}", [targets]), Mark("c{}", [targets])]
                read_word(file, marks, side, word)
            return
        items = []
        for word in reversed(stack):
            file.span, text = word, word.text.removeprefix("c")  # `c` marks a clue as done
            if text != ".":
                items.append("-" if text == "-2" else text)
        mark = Mark("{list}", self.targets)
        if found := mark.pattern.fullmatch(",".join(items)):
            mark.read(file, side, found)
        elif items:
            raise file.fault("the clues of this line are no list of numbers")


@dataclass
class Rooms:
    """Borders as 0 and 1; or the number of rooms, and then a label for each cell."""

    borders: Borders
    marks: Sequence[Mark] = ()  # for labels that are no numbers

    def read(self, file: FileReader) -> None:
        lines, width = file.lines, file.width
        if width == 1 or (file.height, width) == (1, 2):
            raise file.fault("on so narrow a board, the rooms can be read in two ways")
        if (lines.width_at(0, 1), lines.width_at(1, width)) != (1, width):
            Grid("edges", [Mark("0"), Mark("1", [[Walls()]])], self.borders).read(file)
            return
        _, file.span = lines.number("the number of rooms")
        label = {}
        for cell, word in _words(file, "cells"):
            label[cell] = word.text
            if not word.text.isdecimal():
                read_word(file, self.marks, cell, word)
        edges = places("edges", file.height, width)
        self.borders.take(file, [e for e in edges for a, b in [beside(e)] if label[a] != label[b]])


@dataclass
class Arrows:
    """Across each edge, 1 for an arrow up or left, and 2 for one down or right."""

    name: str

    def read(self, file: FileReader) -> None:
        has_rim = file.lines.width_at(0, file.width + 1) > file.width
        inner = set(places("edges", file.height, file.width))
        for edge, word in _words(file, "all_edges" if has_rim else "edges"):
            file.span = word
            if word.text not in ("0", "1", "2"):
                raise file.fault("an arrow is 0, 1 or 2")
            if word.text != "0" and edge in inner:  # those on the rim are the gates
                ways = "ns" if edge.part == "eh" else "we"
                file.maps.setdefault(self.name, {})[edge] = ways[int(word.text) - 1]


@dataclass
class Choice:
    """A line with one of some words, each with the flags of a link that it stands for."""

    flags: dict[str, str]

    def take(self, lines: Lines) -> str:
        return self.flags[lines.popleft().text] if lines and lines[0].text in self.flags else ""

    def read(self, file: FileReader) -> None:
        self.take(file.lines)


@dataclass
class Bank:
    """A bank's letter, or a count and so many entries, each spelt as in a link."""

    codec: Codec

    @staticmethod
    def length(lines: Lines) -> int:
        count = lines[0].text if lines else ""
        return 1 + (int(count) if count.isascii() and count.isdigit() and len(count) < 6 else 0)

    def read(self, file: FileReader) -> None:
        taken = [file.lines.take("the bank is complete") for _ in range(self.length(file.lines))]
        text = "/" * (2 - taken[0].text.isdigit()) + "/".join(line.text for line in taken)
        link = BodyReader(Span(Source("", text), 0, len(text)), file.height, file.width)
        try:
            self.codec.read(link)
            if link.peek():
                raise link.junk()
        except PzError:
            at = max(text.count("/", 1, link.at) - (text[1] == "/"), 0)
            raise damaged("pzc cannot read this as part of a bank", taken[at], USE_LINK) from None
        file.data |= link.data


@dataclass
class Single:
    """A line with one number: a given's value, or a gate by the number of its edge."""

    codec: Header | Gate

    def read(self, file: FileReader) -> None:
        name = self.codec.name
        number, file.span = file.lines.number(f"`{name}`")
        if isinstance(self.codec, Header):
            file.data[name] = number
            return
        index = number - len(places("edges", file.height, file.width))
        sides = places("outside", file.height, file.width)
        if index not in range(len(sides)):
            raise file.fault(f"the file does not put `{name}` beside the board")
        file.data[name] = sides[index]


@dataclass
class Positions:
    """A line with the column and row of some cells, counted in half cells."""

    codecs: Sequence[Position]

    def read(self, file: FileReader) -> None:
        (words,) = file.lines.rows(1, 2 * len(self.codecs))
        for codec, x, y in zip(self.codecs, words[::2], words[1::2]):
            file.data[codec.name] = Place(_half(y, file.height), _half(x, file.width))


def _half(word: Span, length: int) -> int:
    odd = [str(2 * index + 1) for index in range(length)]
    if word.text not in odd:
        raise damaged("this is no row or column of the board", word, USE_LINK)
    return odd.index(word.text)
