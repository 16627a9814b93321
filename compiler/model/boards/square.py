"""The square board.

Vertex (r, c, "v") is the top left corner of cell (r, c); edges "eh" and "ev" are its top and left
sides. An outside position is "o" and the way it faces, at row or column -1, `height` or `width`.
"""

from collections.abc import Iterator
from functools import cached_property

from pzc.compiler.model.boards.board import Board, Line
from pzc.compiler.model.boards.lattice import SQUARE, Point
from pzc.compiler.model.values import Place, new_place

OFFSETS = {
    "n": (-1, 0),
    "ne": (-1, 1),
    "e": (0, 1),
    "se": (1, 1),
    "s": (1, 0),
    "sw": (1, -1),
    "w": (0, -1),
    "nw": (-1, -1),
}
_PARTS = {(0, 0): "v", (0, 1): "eh", (1, 0): "ev", (1, 1): "c"}
_HALVES = {part: halves for halves, part in _PARTS.items()}


def fine(place: Place) -> tuple[int, int]:
    """Row and column in a picture of 2R+1 by 2C+1 tokens."""
    down, across = _HALVES.get(place.part, (1, 1))
    return 2 * place.row + down, 2 * place.column + across


def at_fine(row: int, column: int) -> Place:
    return Place(row // 2, column // 2, _PARTS[row % 2, column % 2])


class SquareBoard(Board):
    kind = "square"
    directions = ("n", "e", "s", "w")
    diagonals = ("ne", "se", "sw", "nw")
    lattice = SQUARE

    def tile_corners(self, tile: Place) -> Line:
        r, c, _ = tile
        return (
            Place(r, c, "v"),
            Place(r, c + 1, "v"),
            Place(r + 1, c + 1, "v"),
            Place(r + 1, c, "v"),
        )

    def edge_joining(self, a: Place, b: Place) -> Place:
        row, column, _ = a if a < b else b
        return Place(row, column, "eh" if a.row == b.row else "ev")

    def fine_place(self, row: int, column: int) -> Place | None:
        return at_fine(row, column)

    def advance(self, place: Place, direction: str) -> Place | None:
        if direction not in OFFSETS:
            raise self.lacks(f'direction "{direction}"')
        down, across = OFFSETS[direction]
        row, column, part = place
        return new_place((row + down, column + across, "c" if part[0] == "o" else part))

    def position(self, place: Place) -> tuple[float, float]:
        row, column = fine(place)
        return column / 2, row / 2

    def mirror(self, place: Place, about: Place) -> Place | None:
        (row, column), (centre_row, centre_column) = fine(place), fine(about)
        return at_fine(2 * centre_row - row, 2 * centre_column - column)

    def midpoint(self, a: Place, b: Place) -> Place | None:
        (row_a, column_a), (row_b, column_b) = fine(a), fine(b)
        rows, columns = row_a + row_b, column_a + column_b
        return None if rows % 2 or columns % 2 else at_fine(rows // 2, columns // 2)

    def blocks(self, height: int, width: int) -> Iterator[Line]:
        for corner in self.cells:
            starts = (corner, *self.ray(corner, "s")[: height - 1])
            block = tuple(
                c for start in starts for c in (start, *self.ray(start, "e")[: width - 1])
            )
            if len(block) == height * width:
                yield block

    def tile_at(self, point: Point) -> Place | None:
        return Place(point[0], point[1])

    @cached_property
    def outside(self) -> dict[Place, tuple[str, Line]]:
        found: dict[Place, tuple[str, Line]] = {}
        for line in self.columns:
            found[Place(-1, line[0].column, "os")] = ("s", line)
            found[Place(self.height, line[0].column, "on")] = ("n", line[::-1])
        for line in self.rows:
            found[Place(line[0].row, -1, "oe")] = ("e", line)
            found[Place(line[0].row, self.width, "ow")] = ("w", line[::-1])
        return dict(sorted(found.items()))
