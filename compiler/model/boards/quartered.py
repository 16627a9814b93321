"""Squares that their diagonals cut into four triangles. Each triangle is a cell.

A square takes four columns: its top, left, right and bottom quarter. Vertex (y, x, "v") is y half
squares down and x across.
"""

from functools import cached_property

from pzc.compiler.model.boards.board import Board, Line
from pzc.compiler.model.boards.lattice import QUARTERED, Point
from pzc.compiler.model.mismatch import look_up
from pzc.compiler.model.values import Place

_CORNERS = {"nw": (0, 0), "ne": (0, 2), "se": (2, 2), "sw": (2, 0)}
# For each quarter, clockwise: its corners, and the side that follows each. The last is the centre.
_CORNER_NAMES = (("nw", "ne", "s"), ("sw", "nw", "e"), ("ne", "se", "w"), ("se", "sw", "n"))
_SIDE_NAMES = (("n", "se", "sw"), ("w", "ne", "se"), ("e", "sw", "nw"), ("s", "nw", "ne"))
_HALF = 1.25  # of a square on the page: leaves about as much room in a quarter as a cell has


class QuarteredBoard(Board):
    kind = "quartered"
    lattice = QUARTERED

    def tile_corners(self, tile: Place) -> Line:
        top, left = 2 * tile.row, tile.column // 4 * 2
        steps = [_CORNERS.get(name, (1, 1)) for name in self.corner_names(tile)]
        return tuple(Place(top + down, left + across, "v") for down, across in steps)

    def corner_names(self, tile: Place) -> tuple[str, ...]:
        return _CORNER_NAMES[tile.column % 4]

    def side_names(self, tile: Place) -> tuple[str, ...]:
        return _SIDE_NAMES[tile.column % 4]

    def edge_joining(self, a: Place, b: Place) -> Place:
        first, last = sorted((a, b))
        slope = "v" if a.column == b.column else "r" if last.column > first.column else "l"
        return Place(first.row, first.column, "eh" if a.row == b.row else "e" + slope)

    def position(self, place: Place) -> tuple[float, float]:
        if place.part[0] == "v":
            return _HALF * place.column, _HALF * place.row
        is_edge = place.part[0] == "e"
        corners = look_up(self.filled.ends, place) if is_edge else self.tile_corners(place)
        xs, ys = zip(*map(self.position, corners))
        return sum(xs) / len(xs), sum(ys) / len(ys)

    def tile_at(self, point: Point) -> Place | None:
        return Place(*QUARTERED.tile(point))

    @cached_property
    def rows(self) -> tuple[Line, ...]:
        raise self.lacks("rows or lines")

    @cached_property
    def columns(self) -> tuple[Line, ...]:
        raise self.lacks("columns")
