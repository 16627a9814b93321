"""A link's body while it is read or written, and what a codec is."""

from collections.abc import Callable
from functools import lru_cache
from typing import Protocol

from pzc.compiler.boards.board import Board
from pzc.compiler.boards.square import at_fine
from pzc.compiler.values import Place, Value
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Span

# The holes travel with the data, as a set under a name that no layer can have.
HOLES = "<holes>"


class Reading:
    """A cursor in the body, and the data found so far. Sets are still mutable here."""

    def __init__(self, body: Span, height: int, width: int) -> None:
        self.span = body
        self.text = body.text
        self.at = 0
        self.height = height
        self.width = width
        self.data: dict[str, Value] = {}
        self.warnings: list[str] = []
        self.short = False
        self.filler = ""  # the characters with which the last codec spelt blanks
        self.when_board_is_known: list[Callable[[Board], None]] = []  # holes may come last

    def more(self) -> bool:
        """Whether a codec that wants more can have it. If not, the body stops short."""
        self.short = self.short or self.at >= len(self.text)
        return self.at < len(self.text)

    def accept(self, literal: str) -> bool:
        found = self.text.startswith(literal, self.at)
        self.at += len(literal) * found
        return found

    def digits(self, count: int, base: int) -> int:
        """A number of exactly `count` lower-case digits."""
        value = 0
        for _ in range(count):
            digit = DIGIT_VALUES.get(self.text[self.at : self.at + 1], base)
            if digit >= base:
                raise self.junk()
            value = value * base + digit
            self.at += 1
        return value

    def field(self) -> str:
        """The text up to the next slash."""
        start, end = self.at, self.text.find("/", self.at)
        self.at = len(self.text) if end < 0 else end
        return self.text[start : self.at]

    def decimal(self, what: str) -> int:
        start, text = self.at, self.field()
        if not (text.isascii() and text.isdigit() and len(text) < 7):
            raise self.fault(f"the link should give {what} here", start)
        return int(text)

    def expect(self, literal: str, what: str) -> None:
        if not self.accept(literal):
            raise self.fault(f"the link should give {what} here")

    def fault(self, message: str, start: int | None = None, code: str = "E0605") -> PzError:
        first = self.span.start + (self.at if start is None else start)
        last = min(max(first + 1, self.span.start + self.at), self.span.end)
        return error(code, message, Span(self.span.source, first, last))

    def junk(self) -> PzError:
        if self.at >= len(self.text):
            return self.fault("the link stops in the middle of a value")
        return self.fault(f"{self.text[self.at]!r} has no meaning at this point of the link")


class Writing:
    """The data to write, with defaults filled in. A codec may take out what the link implies."""

    def __init__(self, data: dict[str, Value], height: int, width: int) -> None:
        self.data = data
        self.height = height
        self.width = width


class Codec(Protocol):
    """One stretch of a body.

    `write` may leave out what it cannot spell: the link is read back, and any loss refused by name.
    """

    def read(self, link: Reading) -> None: ...

    def write(self, link: Writing) -> str: ...


DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
DIGIT_VALUES = {digit: value for value, digit in enumerate(DIGITS)}


def spell(value: int, count: int, base: int) -> str:
    return "".join(DIGITS[value // base**power % base] for power in reversed(range(count)))


def cannot_hold(what: str) -> PzError:
    return error("E0608", f"a puzz.link URL cannot hold {what}")


def describe(key: Value) -> str:
    """A key in the words of a message."""
    if isinstance(key, frozenset):
        return f"the room of {describe(min(key))}"
    if not isinstance(key, Place):
        return describe(key[0]) if isinstance(key, tuple) and key else repr(key)
    row, column = key.row + 1, key.column + 1
    if key.kind == "side":
        end = {"os": "top", "on": "bottom", "oe": "left", "ow": "right"}.get(key.part, "end")
        return f"the {end} of " + (f"row {row}" if key.part in ("oe", "ow") else f"column {column}")
    part = {"v": "the top left corner of ", "eh": "the top of ", "ev": "the left side of "}
    return f"{part.get(key.part, '')}r{row}c{column}"


ORDERS = ("cells", "edges", "outside", "top and left", "vertices", "inner vertices", "points")


@lru_cache(maxsize=64)
def places(order: str, height: int, width: int) -> tuple[Place, ...]:
    """The places of a board without holes, in the order in which links list them."""
    rows, columns = range(height), range(width)
    if order == "cells":
        return tuple(Place(r, c) for r in rows for c in columns)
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
