"""Square cells whose rows close on themselves: the torus, and the rings of a polar board."""

import math
from collections.abc import Iterator
from functools import cached_property

from pzc.compiler.model.boards.board import OUTER_FACE, Line, Pair
from pzc.compiler.model.boards.lattice import SQUARE, UNDER, Point
from pzc.compiler.model.boards.square import SquareBoard, at_fine, fine
from pzc.compiler.model.values import Place, Shape
from pzc.grammar.diagnostics import error

CENTRE_FACE = Place(-2, -2, "c")
Steps = tuple[tuple[int, int], ...]
_CLOCKWISE: Steps = ((-1, 0), (0, 1), (1, 0), (0, -1))
_STEP_ORDERS = [s[i:] + s[:i] for s in (_CLOCKWISE, _CLOCKWISE[::-1]) for i in range(4)]


class WrappedBoard(SquareBoard):
    """A set's shape is that of the set unrolled, and `placements` gives just the sets of a shape.

    A set that closes round the board unrolls in several ways. It gets the least of them, taken
    from a family that every motion of the board maps to itself.
    """

    wraps = True
    wraps_rows = False  # the last row is followed by the first

    def __init__(self, height: int, width: int, holes: frozenset[Place] = frozenset()) -> None:
        if width < 3 or (self.wraps_rows and height < 3):
            least = "3 rows and 3 columns" if self.wraps_rows else "3 columns"
            raise error("E0203", f"a {self.kind} board needs {least}, but this is {height}x{width}")
        super().__init__(height, width, holes)

    def wrapped(self, place: Place) -> Place:
        row = place.row % self.height if self.wraps_rows else place.row
        return Place(row, place.column % self.width, place.part)

    def tile_corners(self, tile: Place) -> Line:
        return tuple(map(self.wrapped, super().tile_corners(tile)))

    def edge_joining(self, a: Place, b: Place) -> Place:
        way, part = ("e", "eh") if a.row == b.row else ("s", "ev")
        return (a if self.advance(a, way) == b else b)._replace(part=part)

    def fine_place(self, row: int, column: int) -> Place | None:
        return self.wrapped(at_fine(row, column))

    def advance(self, place: Place, direction: str) -> Place | None:
        ahead = super().advance(place, direction)
        return ahead and self.wrapped(ahead)

    def mirror(self, place: Place, about: Place) -> Place | None:
        image = super().mirror(place, about)
        return image and self.wrapped(image)

    def midpoint(self, a: Place, b: Place) -> Place | None:
        raise self.lacks("midpoints")

    def tile_at(self, point: Point) -> Place | None:
        return self.wrapped(Place(point[0], point[1]))

    def is_cyclic(self, line: Line) -> bool:
        return self.wraps_rows or (len(line) > 1 and line[0].row == line[-1].row)

    def shape(self, cells: frozenset[Place], under: str = "all") -> Shape:
        return SQUARE.shape(self._unrolled(cells) if cells else (), under)

    def _unrolled(self, cells: frozenset[Place]) -> list[Point]:
        points, closes = self._spread(cells, min(cells), _CLOCKWISE)
        if len(points) < len(cells):
            ways = list(self._tightest_cuts(cells))
        elif closes:
            ways = [self._spread(cells, cell, steps)[0] for cell in cells for steps in _STEP_ORDERS]
        else:
            return points
        forms = {SQUARE.shape(way, "shifts").points for way in ways}
        return list(min(forms, key=lambda form: [SQUARE.shape(form, u) for u in UNDER[::-1]]))

    def _spread(
        self, cells: frozenset[Place], start: Place, steps: Steps
    ) -> tuple[list[Point], bool]:
        """Lays flat what is connected to `start`, and tells whether it closes round the board."""
        laid = {start: (start.row, start.column, 0)}
        queue, closes = [start], False
        for cell in queue:
            for down, across in steps:
                point = (laid[cell][0] + down, laid[cell][1] + across, 0)
                other = self.wrapped(Place(point[0], point[1]))
                if other in laid:
                    closes |= laid[other] != point
                elif other in cells:
                    laid[other] = point
                    queue.append(other)
        return list(laid.values()), closes

    def _tightest_cuts(self, cells: frozenset[Place]) -> Iterator[list[Point]]:
        """A set in several pieces is cut open at its widest gaps."""
        tops = _after_widest_gaps({c.row for c in cells}, self.height) if self.wraps_rows else [0]
        for top in tops:
            for left in _after_widest_gaps({cell.column for cell in cells}, self.width):
                yield [((r - top) % self.height, (c - left) % self.width, 0) for r, c, _ in cells]

    def placements(self, shape: Shape, within: frozenset[Place] | None = None) -> Iterator[Line]:
        allowed = self.cell_set if within is None else within
        seen = set()
        for points in SQUARE.orientations(shape) if shape.points else ():
            rows, columns, _ = (max(axis) - min(axis) + 1 for axis in zip(*points))
            is_small = 2 * columns <= self.width and (
                2 * rows <= self.height or not self.wraps_rows
            )
            for top, left, _ in sorted(allowed):
                laid = tuple(self.wrapped(Place(top + u, left + v)) for u, v, _ in points)
                cells = frozenset(laid)
                if cells <= allowed and cells not in seen:
                    seen.add(cells)
                    if is_small or self.shape(cells, shape.under) == shape:
                        yield laid


def _after_widest_gaps(numbers: set[int], period: int) -> list[int]:
    rising = sorted(numbers)
    gaps = {b: (b - a - 1) % period for a, b in zip(rising[-1:] + rising, rising)}
    widest = max(gaps.values())
    return [number for number, gap in gaps.items() if gap == widest]


class TorusBoard(WrappedBoard):
    """Its outside positions stand beside the picture, for clues about a whole row or column."""

    kind = "torus"
    planar = False
    closed = True
    wraps_rows = True

    def polygon(self, cell: Place) -> tuple[tuple[float, float], ...]:
        return tuple(map(self.position, SquareBoard.tile_corners(self, cell)))


class PolarBoard(WrappedBoard):
    """A row is a ring, inmost first. "e" is clockwise and "s" outwards.

    The page shows the compass mirrored, so corners and outlines run anticlockwise on it.
    """

    kind = "polar"

    @cached_property
    def faces_at_edge(self) -> dict[Place, Pair]:
        return {
            edge: (a, CENTRE_FACE if b == OUTER_FACE and (edge.row, edge.part) == (0, "eh") else b)
            for edge, (a, b) in super().faces_at_edge.items()
        }

    @cached_property
    def outside(self) -> dict[Place, tuple[str, Line]]:
        return {side: view for side, view in super().outside.items() if view[0] in ("n", "s")}

    def _spot(self, outwards: float, along: float) -> tuple[float, float]:
        inner = max(1.0, self.width / (2 * math.pi) - 0.25)
        centre, radius = inner + self.height, inner + outwards
        angle = 2 * math.pi * along / self.width
        return centre + radius * math.sin(angle), centre - radius * math.cos(angle)

    def position(self, place: Place) -> tuple[float, float]:
        row, column = fine(place)
        return self._spot(row / 2, column / 2)

    def polygon(self, cell: Place) -> tuple[tuple[float, float], ...]:
        pieces = 2 * math.ceil(36 / self.width)
        along = [cell.column + piece / pieces for piece in range(pieces + 1)]
        inner = [self._spot(cell.row, column) for column in along]
        return (*inner, *(self._spot(cell.row + 1, column) for column in reversed(along)))
