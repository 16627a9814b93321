"""What every board supplies, and the lists that follow from it. A board never changes."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import combinations
from typing import Any

from pzc.compiler.model.boards.lattice import Lattice, Point
from pzc.compiler.model.mismatch import look_up
from pzc.compiler.model.values import Place, Shape
from pzc.grammar.diagnostics import PzError, error

Pair = tuple[Place, Place]
Line = tuple[Place, ...]
COMPASS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
_OPPOSITES = dict(zip(COMPASS, COMPASS[4:] + COMPASS[:4]))
OUTER_FACE = Place(-1, -1, "c")


class Board:
    """A subclass gives the corners of each tile, and whichever of the optional methods make sense.

    Tiles are the cells and the holes. `height` and `width` are those of the board's picture.
    """

    kind = ""
    directions: tuple[str, ...] = ()
    diagonals: tuple[str, ...] = ()
    lattice: Lattice | None = None
    planar = True  # can be drawn on a sphere without crossings
    closed = False  # a surface without an outside
    wraps = False  # a shift may carry a cell off one side and on at the other

    def __init__(self, height: int, width: int, holes: frozenset[Place] = frozenset()) -> None:
        self.height = height
        self.width = width
        self.holes = holes
        self._rays: dict[tuple[Place, str, bool], Line] = {}

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), self.arguments(self.holes)

    def arguments(self, holes: frozenset[Place]) -> tuple[Any, ...]:  # each board has its own
        """The constructor's arguments for a copy of this board with these holes."""
        return self.height, self.width, holes

    def with_holes(self, holes: frozenset[Place]) -> "Board":
        return self if holes == self.holes else type(self)(*self.arguments(holes))

    @cached_property
    def filled(self) -> "Board":
        return self.with_holes(frozenset())

    def lacks(self, what: str) -> PzError:
        return error("E0501", f"a {self.kind} board has no {what}")

    def tile_corners(self, tile: Place) -> Line:
        """The vertices of a tile, clockwise."""
        raise self.lacks("vertices")

    def corner_names(self, tile: Place) -> tuple[str, ...]:
        """A compass point for each of `tile_corners`."""
        return ("nw", "ne", "se", "sw")

    def side_names(self, tile: Place) -> tuple[str, ...]:
        """A compass point for the edge that follows each of `tile_corners`."""
        return ("n", "e", "s", "w")

    def tile_sides(self, tile: Place) -> Line:
        return tuple(edge for edge, _, _ in self._tile_edges(self.tile_corners(tile)))

    def polygon(self, cell: Place) -> tuple[tuple[float, float], ...]:
        """The outline of a tile, clockwise, in the coordinates of `position`."""
        return tuple(map(self.position, self.tile_corners(cell)))

    def fine_place(self, row: int, column: int) -> Place | None:
        """The place at a token of a picture of 2R+1 by 2C+1 tokens, on boards that have one."""
        return None

    def edge_joining(self, a: Place, b: Place) -> Place:
        """The name of the edge between two consecutive corners, the same either way round."""
        raise self.lacks("edges")

    def advance(self, place: Place, direction: str) -> Place | None:
        """The next tile or vertex that way, whether or not it is on the board."""
        raise self.lacks("directions")

    def position(self, place: Place) -> tuple[float, float]:
        """Where to draw a place: x rightwards, y downwards, with cells about 1 wide."""
        raise self.lacks("picture")

    def mirror(self, place: Place, about: Place) -> Place | None:
        """The place opposite under a half turn, whether or not it is on the board."""
        raise self.lacks("half turns")

    def midpoint(self, a: Place, b: Place) -> Place | None:
        raise self.lacks("midpoints")

    def ways_at(self, place: Place) -> tuple[str, ...]:
        """The directions that a link can take from a place, one for each next place."""
        return self.all_directions

    def blocks(self, height: int, width: int) -> Iterator[Line]:
        """Each block of that size, row by row, perhaps more than once."""
        raise self.lacks("rectangular blocks")

    def tile_at(self, point: Point) -> Place | None:
        raise self.lacks("shapes")

    def ring(self, cell: Place) -> tuple[Place | None, ...]:
        """The touching cells clockwise, with None for each that is missing."""
        return tuple(self.step(cell, way) for way in COMPASS if way in self.all_directions)

    @cached_property
    def all_directions(self) -> tuple[str, ...]:
        return tuple(way for way in COMPASS if way in self.directions + self.diagonals)

    @cached_property
    def tiles(self) -> Line:
        return tuple(Place(r, c) for r in range(self.height) for c in range(self.width))

    @cached_property
    def tile_set(self) -> frozenset[Place]:
        return frozenset(self.tiles)

    @cached_property
    def faces(self) -> dict[str, tuple[int, int, int, int]]:
        """The top, left, height and width of each named part of the picture."""
        return {}

    @cached_property
    def cell_names(self) -> dict[Place, str]:
        """For boards whose cells go by something other than their row and column."""
        return {}

    @cached_property
    def named_cells(self) -> dict[str, Place]:
        return {name.lower(): cell for cell, name in self.cell_names.items()}

    @cached_property
    def cells(self) -> Line:
        return tuple(tile for tile in self.tiles if tile not in self.holes)

    @cached_property
    def cell_set(self) -> frozenset[Place]:
        return frozenset(self.cells)

    @cached_property
    def cells_by_position(self) -> dict[tuple[int, int], Place]:
        return {(cell.row, cell.column): cell for cell in self.cells if cell.part == "c"}

    @cached_property
    def corners(self) -> dict[Place, Line]:
        return {cell: self.tile_corners(cell) for cell in self.cells}

    def _tile_edges(self, corners: Line) -> Iterator[tuple[Place, Place, Place]]:
        for a, b in zip(corners, corners[1:] + corners[:1]):
            yield self.edge_joining(a, b), a, b

    @cached_property
    def ends(self) -> dict[Place, Pair]:
        """The two vertices of each edge, sorted."""
        found = {
            edge: (a, b) if a < b else (b, a)
            for corners in self.corners.values()
            for edge, a, b in self._tile_edges(corners)
        }
        return dict(sorted(found.items()))

    @cached_property
    def sides(self) -> dict[Place, Line]:
        """The edges round each cell, clockwise."""
        return {
            cell: tuple(edge for edge, _, _ in self._tile_edges(corners))
            for cell, corners in self.corners.items()
        }

    @cached_property
    def spokes(self) -> dict[Place, Line]:
        """The edges that meet at each vertex."""
        return _inverted(self.ends)

    @cached_property
    def cells_at_vertex(self) -> dict[Place, Line]:
        return _inverted(self.corners)

    @cached_property
    def cells_at_edge(self) -> dict[Place, Line]:
        return _inverted(self.sides)

    @cached_property
    def vertex_set(self) -> frozenset[Place]:
        return frozenset(self.cells_at_vertex)

    @cached_property
    def edge_set(self) -> frozenset[Place]:
        return frozenset(self.ends)

    @cached_property
    def faces_at_edge(self) -> dict[Place, Pair]:
        """The tiles on both sides of each edge, with `OUTER_FACE` for what lies beyond them all."""
        beside = {edge: list(cells) for edge, cells in self.cells_at_edge.items()}
        for hole in self.holes:
            for edge, _, _ in self._tile_edges(self.tile_corners(hole)):
                if edge in beside:
                    beside[edge].append(hole)
        return {edge: (both[0], (*both, OUTER_FACE)[1]) for edge, both in beside.items()}

    @cached_property
    def edge_between(self) -> dict[Pair, Place]:
        """For a sorted pair of adjacent cells or vertices."""
        inner = {(at[0], at[1]): edge for edge, at in self.cells_at_edge.items() if len(at) == 2}
        return inner | {ends: edge for edge, ends in self.ends.items()}

    @cached_property
    def adjacent(self) -> tuple[Pair, ...]:
        return tuple(sorted((at[0], at[1]) for at in self.cells_at_edge.values() if len(at) == 2))

    @cached_property
    def touching(self) -> tuple[Pair, ...]:
        meeting = self.cells_at_vertex.values()
        return tuple(sorted({pair for cells in meeting for pair in combinations(cells, 2)}))

    @cached_property
    def neighbours(self) -> dict[Place, Line]:
        return _partners(self.cells, self.adjacent)

    @cached_property
    def vertex_neighbours(self) -> dict[Place, Line]:
        return _partners(tuple(self.spokes), tuple(sorted(self.ends.values())))

    @cached_property
    def surrounding(self) -> dict[Place, Line]:
        return _partners(self.cells, self.touching)

    @cached_property
    def rim(self) -> frozenset[Place]:
        return frozenset(at[0] for at in self.cells_at_edge.values() if len(at) == 1)

    @cached_property
    def junctions(self) -> tuple[Line, ...]:
        """The cells round each vertex that is not on the rim."""
        meeting = self.cells_at_vertex.items()
        return tuple(cells for vertex, cells in meeting if len(cells) == len(self.spokes[vertex]))

    @cached_property
    def rows(self) -> tuple[Line, ...]:
        return tuple(_inverted({cell: (Place(cell.row, 0),) for cell in self.cells}).values())

    @cached_property
    def columns(self) -> tuple[Line, ...]:
        return tuple(_inverted({cell: (Place(0, cell.column),) for cell in self.cells}).values())

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return self.rows + self.columns

    def is_cyclic(self, line: Line) -> bool:
        """Whether one of `lines` closes on itself."""
        return False

    @cached_property
    def outside(self) -> dict[Place, tuple[str, Line]]:
        """Each position just off the board, with the way it faces and the cells in front of it."""
        raise self.lacks("outside positions")

    def way_out(self, side: Place) -> str:
        """The direction from an outside position's first cell to it."""
        return opposite(look_up(self.outside, side)[0])

    def holds(self, place: Place | None) -> bool:
        if place is None:
            return False
        if place.part[0] == "c":
            return place in self.cell_set
        return place in self.vertex_set or place in self.edge_set

    def step(self, place: Place, direction: str) -> Place | None:
        ahead = self.advance(place, direction)
        return ahead if self.holds(ahead) else None

    def ray(self, start: Place, direction: str, over_holes: bool = False) -> Line:
        """The places after `start`, up to the board's end or one short of a full circle."""
        key = (start, direction, over_holes)
        if key not in self._rays:
            found = []
            first = place = self.advance(start, direction)
            while place is not None and place != start:
                if self.holds(place):
                    found.append(place)
                elif not (over_holes and place in self.holes):
                    break
                place = self.advance(place, direction)
                if place == first:  # a full circle from outside
                    break
            self._rays[key] = tuple(found)
        return self._rays[key]

    def direction(self, start: Place, end: Place) -> str | None:
        """The way from one place to the next; an outside position counts as next to its cell."""
        if start.part[0] == "o":
            return look_up(self.outside, start)[0]
        if end.part[0] == "o":
            return self.way_out(end)
        return next((way for way in self.ways_at(start) if self.advance(start, way) == end), None)

    def point_of(self, cell: Place) -> Point:
        if self.lattice is None:
            raise self.lacks("shapes")
        return self.lattice.point(cell.row, cell.column)

    def shape(self, cells: frozenset[Place], under: str = "all") -> Shape:
        if self.lattice is None:
            raise self.lacks("shapes")
        return self.lattice.shape(map(self.point_of, cells), under)

    def placements(self, shape: Shape, within: frozenset[Place] | None = None) -> Iterator[Line]:
        """Each way to lay a shape on the cells `within`, the first point's cell first."""
        if self.lattice is None:
            raise self.lacks("shapes")
        cells = {self.point_of(c): c for c in (self.cells if within is None else sorted(within))}
        for points in self.lattice.orientations(shape):
            rest = points[1:]
            for (top, left, unit), first in cells.items() if points else ():
                if unit == points[0][2]:
                    laid = [first]
                    for u, v, t in rest:
                        cell = cells.get((top + u, left + v, t))
                        if cell is None:
                            break
                        laid.append(cell)
                    else:
                        yield tuple(laid)


def opposite(direction: str) -> str:
    return _OPPOSITES[direction]


def _inverted(table: Mapping[Place, Line]) -> dict[Place, Line]:
    found: dict[Place, list[Place]] = {}
    for key, places in table.items():
        for place in places:
            found.setdefault(place, []).append(key)
    return {place: tuple(found[place]) for place in sorted(found)}


def _partners(places: Line, pairs: tuple[Pair, ...]) -> dict[Place, Line]:
    found: dict[Place, list[Place]] = {place: [] for place in places}
    for a, b in pairs:
        found[a].append(b)
        found[b].append(a)
    return {place: tuple(partners) for place, partners in found.items()}
