"""One Penpa+ board, which holds all the grids of a puzzle, and its numbering of points."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import gcd
from typing import Any, NamedTuple

from pzc.compiler.model.boards.square import OFFSETS, fine
from pzc.compiler.model.values import Place
from pzc.grammar.diagnostics import PzError, error

# Penpa+ keeps two unseen cells round every side of a board.
_BORDER = 2
_CORNERS = ("nw", "ne", "sw", "se")
_SIDES = ("n", "e", "w", "s")
_OUTWARDS = {"os": "n", "on": "s", "oe": "w", "ow": "e"}
_TABLES = ("surface", "number", "numberS", "symbol", "line", "lineE", "wall", "cage", "deletelineE")
_LISTS = ("thermo", "arrows", "direction", "squareframe", "polygon", "killercages", "nobulbthermo")

# One layer of a sheet, as Penpa+'s JSON. `Any`, since each table has a form of its own.
Tables = dict[str, Any]


def cannot_hold(what: str) -> PzError:
    return error("E0620", f"a Penpa+ link cannot hold {what}")


def blank_layer() -> Tables:
    return {name: {} for name in _TABLES} | {name: [] for name in _LISTS}


@dataclass
class Sheet:
    """`printed` is the puzzle, and `colours` has those of its colours that no style gives."""

    height: int
    width: int
    printed: Tables
    colours: Tables

    @property
    def _count(self) -> int:
        return (self.height + 2 * _BORDER) * (self.width + 2 * _BORDER)

    def point(self, row: int, column: int) -> int:
        """The number of a point. Row and column count half cells, so the first centre is (1, 1).

        Points come in blocks: centres, then each cell's bottom right corner, bottom and right side.
        """
        block = {(1, 1): 0, (0, 0): 1, (0, 1): 2, (1, 0): 3}[row % 2, column % 2]
        top, left = (row - 1) // 2 + _BORDER, (column - 1) // 2 + _BORDER
        return block * self._count + top * (self.width + 2 * _BORDER) + left

    def slot(self, cell: int, way: str) -> int:
        if way in _CORNERS:
            return 4 * self._count + 4 * cell + _CORNERS.index(way)
        return 8 * self._count + 4 * cell + _SIDES.index(way)


class Window(NamedTuple):
    """The part of a sheet that one grid takes, by the cell where its own first cell lies."""

    sheet: Sheet
    top: int
    left: int

    def point(self, place: Place, rank: int = 0) -> int:
        row, column = fine(place.spot)
        down, across = OFFSETS[_OUTWARDS[place.part]] if place.kind == "side" else (0, 0)
        return self._at(row + 2 * rank * down, column + 2 * rank * across)

    def segments(self, start: Place, end: Place) -> Iterator[str]:
        """A straight line, cut at every point of the same sort on its way, as Penpa+ cuts it."""
        (row, column), (last_row, last_column) = fine(start.spot), fine(end.spot)
        down, across = last_row - row, last_column - column
        steps = 1 if down % 2 or across % 2 else max(gcd(down, across) // 2, 1)
        points = [
            self._at(row + down * i // steps, column + across * i // steps)
            for i in range(steps + 1)
        ]
        return map(segment, points, points[1:])

    def along(self, edge: Place) -> str:
        row, column = fine(edge)
        down, across = (0, 1) if edge.part == "eh" else (1, 0)
        return segment(self._at(row - down, column - across), self._at(row + down, column + across))

    def through(self, cell: Place, way: str, half: bool = False) -> str:
        """A line right through a cell; or with `half`, from its centre."""
        (row, column), (down, across) = fine(cell), OFFSETS[way]
        start = self._at(row, column) if half else self._at(row - down, column - across)
        return segment(start, self._at(row + down, column + across))

    def _at(self, row: int, column: int) -> int:
        return self.sheet.point(row + 2 * self.top, column + 2 * self.left)


def segment(a: int, b: int) -> str:
    return f"{min(a, b)},{max(a, b)}"
