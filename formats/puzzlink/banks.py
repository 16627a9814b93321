"""Codecs for what is printed beside the grid: pieces, numbers, words and line drawings."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from pzc.compiler.model.boards.lattice import SQUARE, UNDER, polyforms
from pzc.compiler.model.genre import Genre
from pzc.compiler.model.values import Shape, Value, expect, expect_list, expect_map, ordered
from pzc.formats.puzzlink.arguments import check_call, constant, mistake, option, single_given
from pzc.formats.puzzlink.arrays import Array, Course
from pzc.formats.puzzlink.body import DIGITS, BodyReader, BodyWriter, Builder, cannot_hold
from pzc.formats.puzzlink.edges import Borders
from pzc.formats.puzzlink.spellings import BITS
from pzc.formats.puzzlink.targets import Target, collection, members
from pzc.formats.puzzlink.tokens import NUMBER16
from pzc.grammar.expressions import Call

# By the letter that stands for a whole bank. Every polyomino: (its size, copies of each).
_POLYOMINOES = {"p": (5, 1), "t": (4, 1), "d": (4, 2), "z": (0, 0)}
# Straight pieces: the length of the longest. There is one of it, two of the next, and so on.
_BARS = {"c": 3, "d": 4, "e": 5}


def _entries(link: BodyReader, what: str) -> Iterator[None]:
    """Steps over a count and the slashes that part so many entries."""
    for _ in range(link.decimal(f"the number of {what}")):
        link.expect("/", f"more {what}")
        yield


class Pieces:
    def __init__(self, call: Call, genre: Genre) -> None:
        self.layer = single_given(call, genre, "bars", "default")
        self.default = option(call, "default", "p")
        self.bars = _BARS if option(call, "bars", False) else {}
        parts = self.layer.type.parts
        if len(parts) != 1 or parts[0].kind != "shape":
            raise mistake("`pieces` needs a list or bag of shapes", call)
        self.under = (
            str(constant(parts[0].options["under"])) if "under" in parts[0].options else "all"
        )
        if self.under not in UNDER:
            raise mistake(f"`under` is one of {', '.join(UNDER)}", parts[0].options["under"])

    def _preset(self, letter: str) -> list[Shape]:
        if letter in self.bars:
            top = self.bars[letter]
            lengths = [length for length in range(1, top + 1) for _ in range(top + 1 - length)]
            return [SQUARE.shape([(0, c, 0) for c in range(n)], self.under) for n in lengths]
        size, copies = _POLYOMINOES[letter]
        return [SQUARE.shape(s.points, self.under) for s in polyforms(SQUARE, size)] * copies

    def _letters(self) -> list[str]:
        # A letter does not say which way round its pieces lie.
        return list(self.bars | _POLYOMINOES) if self.under == "all" else []

    def read(self, link: BodyReader) -> None:
        if link.more():
            link.expect("/", "the bank of pieces")
        if not link.text or link.accept("/"):
            start, letter = link.at, link.field() if link.text else self.default
            if letter not in self._letters():
                raise link.fault("this names no bank of pieces", start)
            shapes = self._preset(letter)
        else:
            shapes = [self._read_piece(link) for _ in _entries(link, "pieces")]
        link.data[self.layer.name] = collection(self.layer.type.kind, shapes)
        link.spelt_with(slash=True)

    def _read_piece(self, link: BodyReader) -> Shape:
        start, width, height = link.at, link.digits(1, 36), link.digits(1, 36)
        points, index = [], 0
        while link.peek() != "/" and not link.is_over() and index < width * height:
            digit = link.digits(1, 32)
            marked = (index + bit for bit in range(5) if digit >> (4 - bit) & 1)
            points += [(i // width, i % width, 0) for i in marked if i < width * height]
            index += 5
        rows, columns = {p[0] for p in points}, {p[1] for p in points}
        if not ({0, height - 1} <= rows and {0, width - 1} <= columns):
            raise link.fault(f"this piece does not fill the {height}x{width} that it claims", start)
        return SQUARE.shape(points, self.under)

    def write(self, link: BodyWriter) -> str:
        shapes = [expect(shape, Shape) for shape in members(link.data.get(self.layer.name, ()))]
        for letter in self._letters():
            if Counter(self._preset(letter)) == Counter(shapes):
                kind = self.layer.type.kind
                link.data[self.layer.name] = collection(kind, self._preset(letter))
                return f"//{letter}"
        return "/".join(["", str(len(shapes)), *map(self._write_piece, shapes)])

    def _write_piece(self, shape: Shape) -> str:
        rows, columns = {p[0] for p in shape.points}, {p[1] for p in shape.points}
        top, left = min(rows, default=0), min(columns, default=0)
        height, width = max(rows, default=0) - top + 1, max(columns, default=0) - left + 1
        if not rows or max(height, width) > 35:
            raise cannot_hold(f"a piece of `{self.layer.name}` that is empty or over 35 across")
        cells = [(row - top) * width + column - left for row, column, _ in shape.points]
        bits = BITS.write({cell: {"": 1} for cell in cells}, width * height)
        return DIGITS[width] + DIGITS[height] + bits.rstrip("0")


class Words:
    _WORD = re.compile("[A-Z]+")

    def __init__(self, call: Call, genre: Genre) -> None:
        self.layer = single_given(call, genre)

    def read(self, link: BodyReader) -> None:
        if link.more():
            link.expect("/", "the list of words")
        words = []
        for _ in () if not link.text or link.accept("/z") else _entries(link, "words"):
            start = link.at
            words.append(link.field())
            if not self._WORD.fullmatch(words[-1]):
                raise link.fault("a word is written in the letters A to Z", start)
        link.data[self.layer.name] = collection(self.layer.type.kind, words)
        link.spelt_with(slash=True)

    def write(self, link: BodyWriter) -> str:
        words = members(link.data.get(self.layer.name, ()))
        for word in words:
            if not (isinstance(word, str) and self._WORD.fullmatch(word)):
                raise cannot_hold(f"{word!r} in `{self.layer.name}`: only the letters A to Z")
        return "/".join(["", str(len(words)), *map(str, words)])


class Amounts:
    """A bank of whole numbers. Those from 1 to some number are spelt as that number."""

    _MOST = 999

    def __init__(self, call: Call, genre: Genre) -> None:
        self.layer = single_given(call, genre)

    def read(self, link: BodyReader) -> None:
        if link.more():
            link.expect("/", "the bank of numbers")
        start = link.at
        if not link.text or link.accept("/i"):
            amounts = list(range(1, 10))
        elif link.accept("/z"):
            amounts = []
        elif link.accept("/"):
            if (last := link.decimal("the largest number")) > self._MOST:
                raise link.fault(f"puzz.link reads no number over {self._MOST} here", start)
            amounts = list(range(1, last + 1))
        else:
            amounts = [link.decimal("a number") for _ in _entries(link, "numbers")]
        if 0 in amounts:
            raise link.fault("a bank holds no 0", start)
        link.data[self.layer.name] = collection(self.layer.type.kind, amounts)
        link.spelt_with(slash=True)

    def write(self, link: BodyWriter) -> str:
        amounts = members(link.data.get(self.layer.name, ()))
        if not all(type(x) is int and 0 < x < 10**6 for x in amounts):
            raise cannot_hold(f"this value of `{self.layer.name}`")
        count = len(amounts)
        if count <= self._MOST and amounts == tuple(range(1, count + 1)):
            return "//" + {0: "z", 9: "i"}.get(count, str(count))
        return "/".join(["", str(count), *map(str, amounts)])


class Drawings:
    """Cells that hold the number of a drawing, then borders if there are any, then the drawings.

    A drawing is its unit segments, each (row, column, "e" or "s") from 1.
    """

    def __init__(self, call: Call, genre: Genre) -> None:
        check_call(call, range(1, 10), "borders")
        targets = [Target(argument, genre) for argument in call.arguments]
        self.name, self.kind = targets[0].name, targets[0].type
        targets[0].type = "int"
        self.cells = Array(replace(NUMBER16, most=4095), Course(["cells"]), targets)
        self.borders = Borders(Call(call.span, call.function, (*call.keywords.values(),)), genre)

    def read(self, link: BodyReader) -> None:
        self.cells.read(link)
        if link.accept("/b"):
            self.borders.read(link)
        drawings = []
        while not link.is_over() and link.accept("/"):
            drawings.append(self._read_drawing(link))
        link.spelt_with(slash=True)
        held = link.maps.get(self.name, {})
        for cell, number in held.items():
            if type(number) is int:
                if number >= len(drawings):
                    raise link.fault(f"the link lacks drawing number {number + 1}")
                held[cell] = drawings[number]

    def _read_drawing(self, link: BodyReader) -> Value:
        width = link.decimal("the width of a drawing")
        link.expect("/", "the height of a drawing")
        height = link.decimal("the height of a drawing")
        if width * height > 1:
            link.expect("/", "a drawing")
        else:
            link.accept("/")
        segments = []
        for pair in range(width * height // 2):
            digit = link.digits(1, 16)
            for bit, way in enumerate("eses"):
                row, column = divmod(2 * pair + bit // 2, width)
                if digit >> bit & 1 and (column + 1 < width if way == "e" else row + 1 < height):
                    segments.append((row + 1, column + 1, way))
        return collection(self.kind, segments)

    def write(self, link: BodyWriter) -> str:
        held = expect_map(link.data.get(self.name, {}))
        numbers: dict[Value, int] = {}
        numbered = dict(held)
        for cell in ordered(held):
            if isinstance(held[cell], tuple | frozenset):
                numbered[cell] = numbers.setdefault(held[cell], len(numbers))
        parts = [
            self.cells.write(BodyWriter(link.data | {self.name: numbered}, link.height, link.width))
        ]
        borders = self.borders.write(link)
        parts += ["b" + borders] if borders.strip("0") else []
        return "/".join(parts + [self._write_drawing(drawing) for drawing in numbers])

    def _segment(self, value: Value) -> tuple[int, int, str]:
        row, column, way = expect_list(value)
        if row in range(1, 257) and column in range(1, 257) and way in ("e", "s"):
            return expect(row, int), expect(column, int), str(way)
        raise cannot_hold(f"a segment of `{self.name}` that does not run east or south")

    def _write_drawing(self, drawing: Value) -> str:
        segments = [self._segment(segment) for segment in members(drawing)]
        height = max((row + (way == "s") for row, _, way in segments), default=1)
        width = max((column + (way == "e") for _, column, way in segments), default=2)
        digits = [0] * (width * height // 2)
        for row, column, way in segments:
            index = (row - 1) * width + column - 1
            digits[index // 2] |= 1 << (2 * (index % 2) + (way == "s"))
        return f"{width}/{height}/" + "".join(DIGITS[digit] for digit in digits)


CODECS: dict[str, Builder] = {"pieces": Pieces, "words": Words, "drawings16": Drawings}
CODECS |= {"amounts": Amounts}
