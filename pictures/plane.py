"""Where the places of any board lie on the page. One edge or vertex may lie in several spots."""

import math
from functools import cached_property
from itertools import pairwise

from pzc.compiler.model.boards.board import COMPASS, Board, opposite
from pzc.compiler.model.boards.lattice import SQUARE
from pzc.compiler.model.boards.square import SquareBoard
from pzc.compiler.model.values import Place, Shape
from pzc.grammar.diagnostics import PzError

Spot = tuple[float, float]
Trace = list[Spot]


def compass_angle(way: str) -> float:
    """Clockwise from east, since y runs downwards."""
    return (COMPASS.index(way) - 2) * math.pi / 4


def angle_between(start: Spot, end: Spot) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def towards(start: Spot, angle: float, distance: float) -> Spot:
    return start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle)


def between(a: Spot, b: Spot, share: float = 0.5) -> Spot:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def middle(trace: Trace) -> Spot:
    return between(trace[(len(trace) - 1) // 2], trace[len(trace) // 2])


def compass_between(board: Board, start: Place, end: Place) -> str:
    """The board's own direction between two neighbours, or else the nearest on the page."""
    if board.directions and (way := board.direction(start, end)):
        return way
    angle = angle_between(board.position(start), board.position(end))
    return COMPASS[(round(angle * 4 / math.pi) + 2) % 8]


def _same(a: Spot, b: Spot) -> bool:
    return math.dist(a, b) < 0.02


def _distinct(spots: Trace) -> Trace:
    return [spot for i, spot in enumerate(spots) if not any(_same(spot, x) for x in spots[:i])]


class Plane:
    def __init__(self, board: Board) -> None:
        self.board = board

    def centre(self, place: Place) -> Spot:
        return self.board.position(place.spot)

    def centres_near(self, kind: str, a: Spot, b: Spot) -> Trace:
        """Of the cells or vertices in and just round the box with these corners."""
        xs, ys = (range(math.floor(min(u, v)) - 1, math.ceil(max(u, v)) + 1) for u, v in zip(a, b))
        if len(xs) * len(ys) > len(self._centres):
            return [s for (of, _, _), spots in self._centres.items() if of == kind for s in spots]
        return [spot for x in xs for y in ys for spot in self._centres.get((kind, x, y), ())]

    @cached_property
    def _centres(self) -> dict[tuple[str, int, int], Trace]:
        found: dict[tuple[str, int, int], Trace] = {}
        for place in (*self.board.cells, *(self.board.cells_at_vertex if self.tiled else ())):
            x, y = spot = self.centre(place)
            found.setdefault((place.kind, math.floor(x), math.floor(y)), []).append(spot)
        return found

    @cached_property
    def inner_holes(self) -> list[Place]:
        """Holes that have the board's vertices at every corner, and so could pass for cells."""
        board = self.board
        holes = sorted(board.holes) if self.tiled and not board.faces else []
        return [hole for hole in holes if board.vertex_set.issuperset(board.tile_corners(hole))]

    @cached_property
    def tiled(self) -> bool:
        """False for a graph, whose cells have no sides."""
        try:
            return bool(self.board.sides)
        except PzError:
            return False

    @cached_property
    def polygons(self) -> dict[Place, Trace]:
        if not self.tiled:
            turn = [i * math.pi / 12 for i in range(24)]
            return {c: [towards(self.centre(c), a, 0.38) for a in turn] for c in self.board.cells}
        return {cell: list(self.board.polygon(cell)) for cell in self.board.cells}

    @cached_property
    def sides(self) -> dict[tuple[Place, Place], Trace]:
        """For each cell and edge, the stretch of the cell's outline."""
        found = {}
        for cell, polygon in self.polygons.items() if self.tiled else ():
            corners = self.board.corners[cell]
            starts = list(range(len(polygon)))
            if len(corners) != len(polygon):
                spots = map(self.centre, corners)
                starts = [min(starts, key=lambda i: math.dist(polygon[i], s)) for s in spots]
            for edge, (start, end) in zip(self.board.sides[cell], pairwise([*starts, starts[0]])):
                stop = end if end > start else end + len(polygon)
                found[cell, edge] = (polygon * 2)[start : stop + 1]
        return found

    def outline(self, place: Place, share: float = 1, centre: Spot | None = None) -> Trace:
        """A cell's polygon, or a unit square for any other place, shrunk to `share` of its size."""
        x, y = centre = centre or self.centre(place)
        box = [(x - 0.5, y - 0.5), (x + 0.5, y - 0.5), (x + 0.5, y + 0.5), (x - 0.5, y + 0.5)]
        return [between(centre, spot, share) for spot in self.polygons.get(place, box)]

    def traces(self, edge: Place) -> list[Trace]:
        first, *others = (self.sides[cell, edge] for cell in self.board.cells_at_edge[edge])
        return [first, *(trace for trace in others if not _same(middle(trace), middle(first)))]

    def spots(self, place: Place) -> Trace:
        if place.kind == "edge":
            return [middle(trace) for trace in self.traces(place)]
        if place.kind != "vertex":
            return [self.centre(place)]
        return _distinct([self._corner(c, place) for c in self.board.cells_at_vertex[place]])

    def _corner(self, cell: Place, vertex: Place) -> Spot:
        return self.sides[cell, self.board.sides[cell][self.board.corners[cell].index(vertex)]][0]

    def route(self, start: Place, end: Place) -> list[Trace]:
        """A link, in two traces if it leaves the page's board and comes back elsewhere."""
        a, b = self.centre(start), self.centre(end)
        edge = (
            self.board.edge_between.get((min(start, end), max(start, end))) if self.tiled else None
        )
        if edge is None:
            return self._leap(start, end)
        if start.kind == "vertex":
            return self.traces(edge)
        leaves, enters = middle(self.sides[start, edge]), middle(self.sides[end, edge])
        return [[a, leaves, b]] if _same(leaves, enters) else [[a, leaves], [enters, b]]

    def _leap(self, start: Place, end: Place) -> list[Trace]:
        a, b = self.centre(start), self.centre(end)
        if self.board.wraps and start.kind == end.kind == "cell" and math.dist(a, b) > 1.5:
            shared = [v for v in self.board.corners[start] if v in self.board.corners[end]]
            if shared:
                return [[a, self._corner(start, shared[0])], [self._corner(end, shared[0]), b]]
        return [[a, b]]

    def heading(self, place: Place, way: str) -> float:
        """The angle on the page of a direction at a place."""
        if place.kind == "edge":
            place = self.board.cells_at_edge[place][0]
        if place.kind == "side":
            facing = self.board.outside[place][0]
            if way in (facing, opposite(facing)):
                return self.outwards(place) + math.pi * (way == facing)
        if place.kind == "cell" and self.board.directions:
            here = self.centre(place)
            for step, turn in ((way, 0.0), (opposite(way), math.pi)):
                ahead = self.board.step(place, step) if step in self.board.ways_at(place) else None
                if ahead is not None:
                    return angle_between(here, self.route(place, ahead)[0][1]) + turn
        return compass_angle(way)

    def is_crease(self, edge: Place) -> bool:
        """Whether two faces of a folded board meet here."""
        cells = self.board.cells_at_edge[edge]
        return any(
            sum(0 <= r - top < rows and 0 <= c - left < columns for r, c, _ in cells) == 1
            for top, left, rows, columns in self.board.faces.values()
        )

    def outwards(self, side: Place) -> float:
        return angle_between(self.centre(self.board.outside[side][1][0]), self.centre(side))

    def room(self, place: Place) -> float:
        """How wide a symbol may be here: 1 in a square cell."""
        if place.kind != "cell" or self.square:
            return 1.0
        polygon, centre = self.polygons[place], self.centre(place)
        nearest = min(math.dist(centre, between(a, b)) for a, b in pairwise(polygon + polygon[:1]))
        return min(1.0, round(2.1 * nearest, 1))

    @cached_property
    def clockwise(self) -> bool:
        """The way that outlines run on the page."""
        polygon = next(iter(self.polygons.values()))
        return sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise(polygon + polygon[:1])) > 0

    @cached_property
    def square(self) -> bool:
        """Whether the cells are upright unit squares."""
        return self.tiled and all(
            len(polygon) == 4 and all(x % 1 == 0 and y % 1 == 0 for x, y in polygon)
            for polygon in self.polygons.values()
        )


class SpacedPlane(Plane):
    """Each cell is a box of its own, with room for a sign between it and the next."""

    SHARE = 0.6

    def outline(self, place: Place, share: float = 1, centre: Spot | None = None) -> Trace:
        return super().outline(place, share * (self.SHARE if place.kind == "cell" else 1), centre)

    def room(self, place: Place) -> float:
        return super().room(place) * (self.SHARE + 0.12 if place.kind in ("cell", "side") else 1)


class FlatPlane(Plane):
    """Four-sided cells by their rows and columns: rings cut open, and faces laid flat."""

    def centre(self, place: Place) -> Spot:
        if place.kind == "side":
            angle = compass_angle(self.board.way_out(place))
            inner = self.board.outside[place][1][0]
            return towards(self.centre(inner), angle, 1)
        if place.kind in ("edge", "vertex"):
            return self.spots(place)[0]
        return place.column + 0.5, place.row + 0.5

    @cached_property
    def polygons(self) -> dict[Place, Trace]:
        return {
            Place(r, c): [(c, r), (c + 1, r), (c + 1, r + 1), (c, r + 1)]
            for r, c, _ in self.board.cells
        }


def shape_polygons(board: Board, shape: Shape) -> list[Trace]:
    """The cells of a shape, lying as flat as its motions allow, with the top left at the origin."""
    if board.lattice is None or not shape.points:
        return []
    flat = board if board.lattice is not SQUARE and not board.wraps else SquareBoard(1, 1)
    options = []
    for points in board.lattice.orientations(shape):
        tiles = [flat.tile_at(point) for point in points]
        polygons = [list(flat.polygon(tile)) for tile in tiles if tile is not None]
        left, top = (min(spot[i] for polygon in polygons for spot in polygon) for i in (0, 1))
        options.append([[(x - left, y - top) for x, y in polygon] for polygon in polygons])
    return min(options, key=lambda laid: round(max(y for cell in laid for _, y in cell), 3))
