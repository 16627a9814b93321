"""A link's body while it is read or written, and what a codec is."""

import re
from collections.abc import Callable
from functools import lru_cache
from string import ascii_letters
from typing import Protocol

from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.boards.square import at_fine
from pzc.compiler.model.genre import Genre
from pzc.compiler.model.values import Partition, Place, Value, ordered
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.expressions import Call
from pzc.grammar.source import Span

# The holes travel with the data, as a set under a name that no layer can have.
HOLES = "<holes>"

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
DIGIT_VALUES = {digit: value for value, digit in enumerate(DIGITS)}
_SYMBOLS = DIGITS + ascii_letters + ".-+=@*$%_"
# What a sentence, a spreadsheet or an address bar adds to the end of a link.
_PUNCTUATION = re.compile(r"(?:\.0?)?(?:(?:%20|[^\w.+=@*$%-])\.?){0,20}$")


class BodyReader:
    """A cursor in a link's body, and the data found so far, by the name of its given or clue."""

    def __init__(self, body: Span, height: int, width: int) -> None:
        self.span = body
        self.text = body.text
        self.at = 0
        self.height = height
        self.width = width
        self.kind = "square"  # of the board
        self.data: dict[str, Value] = {}  # of givens without a domain
        self.sets: dict[str, set[Value]] = {}  # of `bool` givens
        self.maps: dict[str, dict[Value, Value]] = {}  # of all others
        self.filler = ""
        self.symbols = _SYMBOLS
        self.when_board_is_known: list[Callable[[Board], None]] = []  # holes may come last
        self.rooms: Callable[[], tuple[Value, ...]] = tuple  # cut round the holes read so far

    def spelt_with(self, filler: str = "", symbols: str = _SYMBOLS, slash: bool = False) -> None:
        """Records the current codec's blanks and characters, by which the link's tail is judged."""
        self.filler, self.symbols = filler, symbols + "/" * slash

    def peek(self) -> str:
        return self.text[self.at : self.at + 1]

    def is_over(self) -> bool:
        """Whether nothing is left but punctuation."""
        return _PUNCTUATION.match(self.text, self.at) is not None

    def more(self) -> bool:
        """Whether there is more to read. False for an empty body; an error if it is cut short."""
        if self.text and not self.peek():
            help = "copy the whole link again; chat programs drop a final `.` or `-`"
            raise self.fault("the link stops before the board is complete", help=help)
        return bool(self.text)

    def accept(self, literal: str) -> bool:
        found = self.text.startswith(literal, self.at)
        self.at += len(literal) * found
        return found

    def digits(self, count: int, base: int) -> int:
        """A number of exactly `count` lower-case digits."""
        value = 0
        for _ in range(count):
            digit = DIGIT_VALUES.get(self.peek(), base)
            if digit >= base:
                raise self.junk()
            value = value * base + digit
            self.at += 1
        return value

    def field(self) -> str:
        """The text up to the next slash, or to the punctuation after the link."""
        start = self.at
        while self.peek() != "/" and not self.is_over():
            self.at += 1
        return self.text[start : self.at]

    def decimal(self, what: str) -> int:
        start, text = self.at, self.field()
        if not (text.isascii() and text.isdigit() and len(text) < 7):
            raise self.fault(f"the link should give {what} here", start)
        return int(text)

    def expect(self, literal: str, what: str) -> None:
        if not self.accept(literal):
            raise self.fault(f"the link should give {what} here")

    def fault(
        self, message: str, start: int | None = None, code: str = "E0605", help: str = ""
    ) -> PzError:
        first = self.span.start + (self.at if start is None else start)
        last = min(max(first + 1, self.span.start + self.at), self.span.end)
        return error(code, message, Span(self.span.source, first, last), *[help] * bool(help))

    def junk(self) -> PzError:
        if self.at >= len(self.text):
            return self.fault("the link stops in the middle of a value")
        return self.fault(f"{self.text[self.at]!r} has no meaning at this point of the link")


class BodyWriter:
    """The data to write, with defaults filled in. A codec may take out what the link implies."""

    def __init__(self, data: dict[str, Value], height: int, width: int) -> None:
        self.data = data
        self.height = height
        self.width = width

    def rooms(self) -> tuple[Value, ...]:
        rooms = self.data.get("rooms")
        return rooms.parts if isinstance(rooms, Partition) else ()


class Codec(Protocol):
    """One stretch of a body.

    `write` may leave out what it cannot spell: the link is read back, and any loss refused by name.
    """

    def read(self, link: BodyReader) -> None: ...

    def write(self, link: BodyWriter) -> str: ...


Builder = Callable[[Call, Genre], Codec]  # makes a codec from its part of a `puzzlink` line


def spell(value: int, count: int, base: int) -> str:
    return "".join(DIGITS[value // base**power % base] for power in reversed(range(count)))


def cannot_hold(what: str) -> PzError:
    return error("E0608", f"a puzz.link URL cannot hold {what}")


def describe(key: Value) -> str:
    """A key in the words of a message."""
    if isinstance(key, frozenset):
        return f"the room of {describe(ordered(key)[0])}"
    if not isinstance(key, Place):
        return describe(key[0]) if isinstance(key, tuple) and key else repr(key)
    row, column = key.row + 1, key.column + 1
    if key.kind == "side":
        end = {"os": "top", "on": "bottom", "oe": "left", "ow": "right"}.get(key.part, "end")
        return f"the {end} of " + (f"row {row}" if key.part in ("oe", "ow") else f"column {column}")
    part = {"v": "the top left corner of ", "eh": "the top of ", "ev": "the left side of "}
    return f"{part.get(key.part, '')}r{row}c{column}"


ORDERS = (
    "cells",
    "edges",
    "outside",
    "top and left",
    "vertices",
    "inner vertices",
    "points",
    "cells but the last",
    "rim",
)


@lru_cache(maxsize=64)
def places(order: str, height: int, width: int) -> tuple[Place, ...]:
    """The places of a board without holes, in the order in which links list them."""
    rows, columns = range(height), range(width)
    if order == "cells":
        return tuple(Place(r, c) for r in rows for c in columns)
    if order == "cells but the last":
        return places("cells", height, width)[:-1]
    if order == "rim":
        level = [Place(r, c, "eh") for r in (0, height) for c in columns]
        return (*level, *(Place(r, c, "ev") for c in (0, width) for r in rows))
    if order == "edges":
        upright = [Place(r, c, "ev") for r in rows for c in columns[1:]]
        return (*upright, *(Place(r, c, "eh") for r in rows[1:] for c in columns))
    if order == "vertices":
        return tuple(Place(r, c, "v") for r in range(height + 1) for c in range(width + 1))
    if order == "inner vertices":
        return tuple(Place(r, c, "v") for r in rows[1:] for c in columns[1:])
    if order == "points":
        return tuple(at_fine(r, c) for r in range(1, 2 * height) for c in range(1, 2 * width))
    top, left = [Place(-1, c, "os") for c in columns], [Place(r, -1, "oe") for r in rows]
    if order == "top and left":
        return (*top, *left)
    bottom, right = [Place(height, c, "on") for c in columns], [Place(r, width, "ow") for r in rows]
    return (*top, *bottom, *left, *right)
