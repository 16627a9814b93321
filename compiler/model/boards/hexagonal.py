"""Hexagons with a corner at the top. Even rows, counted from 1, sit half a cell to the right."""

import math

from pzc.compiler.model.boards.board import Line
from pzc.compiler.model.boards.lattice import HEXAGONAL
from pzc.compiler.model.boards.tiling import Exact, Tiling
from pzc.compiler.model.values import Place

_FROM_PEAK = {"n": (-1, 0), "se": (0, 1), "sw": (0, -1)}
_FROM_DIP = {"ne": (0, 1), "s": (1, 0), "nw": (0, -1)}


def _is_peak(vertex: Place) -> bool:
    return (vertex.row + vertex.column) % 2 == 1


class HexBoard(Tiling):
    kind = "hex"
    lattice = HEXAGONAL
    scale = (0.5, 0.5 / math.sqrt(3))

    def tile_corners(self, tile: Place) -> Line:
        row, left = tile.row, 2 * tile.column + tile.row % 2
        steps = ((0, 1), (0, 2), (1, 2), (1, 1), (1, 0), (0, 0))
        return tuple(Place(row + down, left + across, "v") for down, across in steps)

    def corner_names(self, tile: Place) -> tuple[str, ...]:
        return ("n", "ne", "se", "s", "sw", "nw")

    def side_names(self, tile: Place) -> tuple[str, ...]:
        return self.directions

    def edge_joining(self, a: Place, b: Place) -> Place:
        row, column, _ = min(a, b)
        return Place(row, column, "eh" if a.row == b.row else "ev")

    def vertex_point(self, vertex: Place) -> Exact:
        return vertex.column, 3 * vertex.row + (not _is_peak(vertex))

    def ways_at(self, place: Place) -> tuple[str, ...]:
        if place.part[0] != "v":
            return self.directions
        return tuple(_FROM_PEAK if _is_peak(place) else _FROM_DIP)

    def offset(self, place: Place, direction: str) -> tuple[int, int] | None:
        if place.part[0] == "v":
            return (_FROM_PEAK if _is_peak(place) else _FROM_DIP).get(direction)
        if direction in ("e", "w"):
            return 0, 1 if direction == "e" else -1
        return -1 if direction[0] == "n" else 1, place.row % 2 - (direction[1] == "w")

    def turns_about(self, place: Place) -> bool:
        return place.part[0] != "v"
