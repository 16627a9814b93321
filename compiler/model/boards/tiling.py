"""Flat boards whose straight lines run in three directions."""

import math
from functools import cached_property

from pzc.compiler.model.boards.board import Board, Line, opposite
from pzc.compiler.model.boards.lattice import Point
from pzc.compiler.model.mismatch import look_up
from pzc.compiler.model.values import Place

Exact = tuple[int, int]
_FINENESS = 6  # makes the middle of every edge, triangle and hexagon whole
_ANGLES = {"e": 0, "se": 60, "sw": 120, "w": 180, "nw": 240, "ne": 300}


class Tiling(Board):
    """Vertex (r, k, "v") is on the line above row r, k half cells from the left.

    An outside position is "o" and the way it faces: at column -1 or `width` for a row, and
    otherwise at its first cell.
    """

    directions = ("ne", "e", "se", "sw", "w", "nw")
    scale: tuple[float, float]  # the lengths on the page of the units of `vertex_point`

    def vertex_point(self, vertex: Place) -> Exact:
        raise NotImplementedError

    def offset(self, place: Place, direction: str) -> tuple[int, int] | None:
        """Rows and columns to the next cell or vertex."""
        raise NotImplementedError

    def advance(self, place: Place, direction: str) -> Place | None:
        if place.part[0] == "o":
            facing, line = look_up(self.outside, place)
            return line[0] if direction == facing else None
        if place.part[0] == "e":
            raise self.lacks("steps from edge to edge")
        if direction not in self.directions + self.ways_at(place):
            if place.part[0] == "c":
                raise self.lacks(f'direction "{direction}" here')
            return None
        offset = self.offset(place, direction)
        return offset and Place(place.row + offset[0], place.column + offset[1], place.part)

    def tile_at(self, point: Point) -> Place | None:
        return self.lattice and Place(*self.lattice.tile(point))

    @cached_property
    def columns(self) -> tuple[Line, ...]:
        raise self.lacks("columns")

    @cached_property
    def _strips(self) -> list[tuple[str, Line]]:
        found = [("e", row) for row in self.rows]
        for way in ("se", "sw"):
            for tile in self.tiles:
                if self.advance(tile, opposite(way)) not in self.tile_set:
                    line = (tile,) * self.holds(tile) + self.ray(tile, way, over_holes=True)
                    found += [(way, line)] * bool(line)
        return found

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return tuple(line for _, line in self._strips)

    @cached_property
    def outside(self) -> dict[Place, tuple[str, Line]]:
        found = {}
        for forwards, line in self._strips:
            for way, cells in ((forwards, line), (opposite(forwards), line[::-1])):
                column = {"e": -1, "w": self.width}.get(way, cells[0].column)
                found[Place(cells[0].row, column, "o" + way)] = (way, cells)
        return dict(sorted(found.items()))

    def _exact(self, place: Place) -> Exact:
        vertices: Line = (place,)
        if place.part[0] == "e":
            vertices = look_up(self.filled.ends, place)
        elif place.part[0] != "v":
            vertices = self.tile_corners(place)
        xs, ys = zip(*map(self.vertex_point, vertices))
        return _FINENESS * sum(xs) // len(xs), _FINENESS * sum(ys) // len(ys)

    @cached_property
    def _place_at(self) -> dict[Exact, Place]:
        whole = self.filled
        return {self._exact(p): p for p in (*whole.cells, *whole.ends, *whole.cells_at_vertex)}

    def position(self, place: Place) -> tuple[float, float]:
        if place.part[0] == "o":
            way, line = self.outside[place]
            (x, y), angle = self.position(line[0]), math.radians(_ANGLES[way])
            return x - 0.85 * math.cos(angle), y - 0.85 * math.sin(angle)
        across, down = self._exact(place)
        return across * self.scale[0] / _FINENESS, down * self.scale[1] / _FINENESS

    def mirror(self, place: Place, about: Place) -> Place | None:
        if "o" in (place.part[0], about.part[0]) or not self.turns_about(about):
            return None
        (x, y), (centre_x, centre_y) = self._exact(place), self._exact(about)
        return self._place_at.get((2 * centre_x - x, 2 * centre_y - y))

    def turns_about(self, place: Place) -> bool:
        """Whether a half turn about the place takes cells to cells."""
        raise NotImplementedError

    def midpoint(self, a: Place, b: Place) -> Place | None:
        if "o" in (a.part[0], b.part[0]):
            return None
        x, y = map(sum, zip(self._exact(a), self._exact(b)))
        return None if x % 2 or y % 2 else self._place_at.get((x // 2, y // 2))
