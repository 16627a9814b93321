"""Codecs for a given that is one number or one place."""

from pzc.compiler.model.genre import Genre
from pzc.compiler.model.values import Place, expect
from pzc.formats.puzzlink.arguments import number_option, single_given
from pzc.formats.puzzlink.body import BodyReader, BodyWriter, Builder, cannot_hold, places
from pzc.formats.puzzlink.tokens import read_hexadecimal, write_hexadecimal
from pzc.grammar.expressions import Call


class _Single:
    """`default` is the number for a link that has no body."""

    def __init__(self, call: Call, genre: Genre) -> None:
        self.name = single_given(call, genre, "default").name
        self.default = number_option(call, "default")

    def _number(self, link: BodyReader, what: str) -> int:
        return self.default if self.default is not None and not link.text else link.decimal(what)


class Header(_Single):
    """A decimal number and a slash."""

    def read(self, link: BodyReader) -> None:
        link.data[self.name] = self._number(link, f"the number `{self.name}`")
        link.accept("/")

    def write(self, link: BodyWriter) -> str:
        value = link.data.get(self.name)
        if type(value) is not int or not 0 <= value < 10**6:
            raise cannot_hold(f"this value of `{self.name}`")
        return f"{value}/"


class Position(_Single):
    """A cell, by its column and row from 1."""

    def read(self, link: BodyReader) -> None:
        start = link.at
        column, row = (read_hexadecimal(link) if link.text else 1 for _ in range(2))
        if column not in range(1, link.width + 1) or row not in range(1, link.height + 1):
            raise link.fault(f"the link puts `{self.name}` off the board", start)
        link.data[self.name] = Place(expect(row, int) - 1, expect(column, int) - 1)

    def write(self, link: BodyWriter) -> str:
        cell = link.data.get(self.name)
        if not isinstance(cell, Place) or cell.kind != "cell":
            raise cannot_hold(f"a `{self.name}` that is not a cell")
        return write_hexadecimal(cell.column + 1) + write_hexadecimal(cell.row + 1)


class Gate(_Single):
    """A slash, and the number of a position outside the board."""

    order, where = "outside", "beside the board"

    def read(self, link: BodyReader) -> None:
        sides, what = places(self.order, link.height, link.width), f"the place of `{self.name}`"
        if link.more():
            link.expect("/", what)
        link.spelt_with(slash=True)
        start, index = link.at, self._number(link, what)
        if index >= len(sides):
            raise link.fault(f"the link puts `{self.name}` off the board", start)
        link.data[self.name] = sides[index]

    def write(self, link: BodyWriter) -> str:
        sides = places(self.order, link.height, link.width)
        if link.data.get(self.name) not in sides:
            raise cannot_hold(f"a `{self.name}` that is not {self.where}")
        return f"/{sides.index(link.data[self.name])}"


class CellNumber(Gate):
    """A slash, and the number of a cell in reading order."""

    order, where = "cells", "a cell"


CODECS: dict[str, Builder] = {"header": Header, "position": Position, "gate": Gate}
CODECS |= {"cell_number": CellNumber}
