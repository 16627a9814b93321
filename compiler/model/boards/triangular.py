"""Triangles in rows; r1c1 points up.

A ray follows a strip of triangles, so each neighbour is the first step of two directions. A link
goes straight across a side, which is "n" or "s" for a level side.
"""

import math

from pzc.compiler.model.boards.board import Line
from pzc.compiler.model.boards.lattice import TRIANGULAR
from pzc.compiler.model.boards.tiling import Exact, Tiling
from pzc.compiler.model.values import Place

_LEFT, _RIGHT, _ABOVE, _BELOW = (0, -1), (0, 1), (-1, 0), (1, 0)
_LEVEL = {"e": _RIGHT, "w": _LEFT}
_FROM_UP = _LEVEL | {"nw": _LEFT, "ne": _RIGHT, "se": _BELOW, "s": _BELOW, "sw": _BELOW}
_FROM_DOWN = _LEVEL | {"sw": _LEFT, "se": _RIGHT, "nw": _ABOVE, "n": _ABOVE, "ne": _ABOVE}
_FROM_VERTEX = {
    "ne": (-1, 1),
    "e": (0, 2),
    "se": (1, 1),
    "sw": (1, -1),
    "w": (0, -2),
    "nw": (-1, -1),
}
_RIGHT_HALF = ((-1, 1), (0, 1), (0, 2), (1, 2), (1, 1))
_ROUND_UP = (_ABOVE, *_RIGHT_HALF, _BELOW, *((r, -c) for r, c in reversed(_RIGHT_HALF)))
_ROUND_DOWN = tuple((-r, -c) for r, c in _ROUND_UP[6:] + _ROUND_UP[:6])
_SIDE = 1.5  # on the page: leaves about as much room inside as a square has


def points_up(tile: Place) -> bool:
    return (tile.row + tile.column) % 2 == 0


class TriangleBoard(Tiling):
    kind = "triangle"
    lattice = TRIANGULAR
    scale = (_SIDE / 2, _SIDE * math.sqrt(3) / 2)

    def tile_corners(self, tile: Place) -> Line:
        steps = ((0, 1), (1, 2), (1, 0)) if points_up(tile) else ((0, 0), (0, 2), (1, 1))
        return tuple(Place(tile.row + down, tile.column + across, "v") for down, across in steps)

    def corner_names(self, tile: Place) -> tuple[str, ...]:
        return ("n", "se", "sw") if points_up(tile) else ("nw", "ne", "s")

    def side_names(self, tile: Place) -> tuple[str, ...]:
        return ("ne", "s", "nw") if points_up(tile) else ("n", "se", "sw")

    def edge_joining(self, a: Place, b: Place) -> Place:
        first, last = sorted((a, b))
        part = "eh" if a.row == b.row else "er" if last.column > first.column else "el"
        return Place(first.row, first.column, part)

    def vertex_point(self, vertex: Place) -> Exact:
        return vertex.column, vertex.row

    def ways_at(self, place: Place) -> tuple[str, ...]:
        return self.side_names(place) if place.part[0] == "c" else self.directions

    def offset(self, place: Place, direction: str) -> tuple[int, int] | None:
        if place.part[0] == "v":
            return _FROM_VERTEX[direction]
        return (_FROM_UP if points_up(place) else _FROM_DOWN)[direction]

    def ray(self, start: Place, direction: str, over_holes: bool = False) -> Line:
        if direction not in self.directions:
            raise self.lacks(f'rays to "{direction}"')
        return super().ray(start, direction, over_holes)

    def ring(self, cell: Place) -> tuple[Place | None, ...]:
        steps = _ROUND_UP if points_up(cell) else _ROUND_DOWN
        tiles = (Place(cell.row + down, cell.column + across) for down, across in steps)
        return tuple(tile if tile in self.cell_set else None for tile in tiles)

    def turns_about(self, place: Place) -> bool:
        return place.part[0] != "c"
