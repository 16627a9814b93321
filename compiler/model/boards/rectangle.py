"""The square board without holes. It is the commonest, so its tables are written directly."""

from functools import cached_property
from itertools import pairwise

from pzc.compiler.model.boards.board import OUTER_FACE, Board, Line, Pair
from pzc.compiler.model.boards.square import OFFSETS, SquareBoard
from pzc.compiler.model.values import Place, new_place

_WAYS = {offset: way for way, offset in OFFSETS.items()}


def _lattice(height: int, width: int, part: str) -> tuple[Line, ...]:
    return tuple([tuple([new_place((r, c, part)) for c in range(width)]) for r in range(height)])


class RectangleBoard(SquareBoard):
    def with_holes(self, holes: frozenset[Place]) -> Board:
        return SquareBoard(self.height, self.width, holes) if holes else self

    @cached_property
    def rows(self) -> tuple[Line, ...]:
        return _lattice(self.height, self.width, "c")

    @cached_property
    def columns(self) -> tuple[Line, ...]:
        return tuple(zip(*self.rows))

    @cached_property
    def tiles(self) -> Line:
        return tuple([cell for row in self.rows for cell in row])

    @cached_property
    def _vertices(self) -> tuple[Line, ...]:
        return _lattice(self.height + 1, self.width + 1, "v")

    @cached_property
    def _tops(self) -> tuple[Line, ...]:
        return _lattice(self.height + 1, self.width, "eh")

    @cached_property
    def _lefts(self) -> tuple[Line, ...]:
        return _lattice(self.height, self.width + 1, "ev")

    @cached_property
    def vertex_set(self) -> frozenset[Place]:
        return frozenset([vertex for row in self._vertices for vertex in row])

    @cached_property
    def sides(self) -> dict[Place, Line]:
        tops, lefts = self._tops, self._lefts
        found: dict[Place, Line] = {}
        for row, above, below, beside in zip(self.rows, tops, tops[1:], lefts):
            found.update(zip(row, zip(above, beside[1:], below, beside)))
        return found

    @cached_property
    def ends(self) -> dict[Place, Pair]:
        vertices = self._vertices
        found: list[tuple[Place, Pair]] = []
        for edges, row in zip(self._tops, vertices):
            found += zip(edges, pairwise(row))
        for edges, row, below in zip(self._lefts, vertices, vertices[1:]):
            found += zip(edges, zip(row, below))
        return dict(sorted(found))

    @cached_property
    def _inner_edges(self) -> list[tuple[Pair, Place]]:
        rows = self.rows
        found: list[tuple[Pair, Place]] = []
        for row, edges in zip(rows, self._lefts):
            found += zip(pairwise(row), edges[1:])
        for row, below, edges in zip(rows, rows[1:], self._tops[1:]):
            found += zip(zip(row, below), edges)
        return found

    @cached_property
    def edge_between(self) -> dict[Pair, Place]:
        return dict([*self._inner_edges, *zip(self.ends.values(), self.ends)])

    @cached_property
    def faces_at_edge(self) -> dict[Place, Pair]:
        found = {edge: pair for pair, edge in self._inner_edges}
        for cell in sorted(self.rim):
            for edge in self.sides[cell]:
                found.setdefault(edge, (cell, OUTER_FACE))
        return found

    @cached_property
    def adjacent(self) -> tuple[Pair, ...]:
        rows = self.rows
        pairs: list[Pair] = []
        for row, below in pairwise(rows):
            for cell, right, under in zip(row, row[1:], below):
                pairs += ((cell, right), (cell, under))
            pairs.append((row[-1], below[-1]))
        return (*pairs, *zip(rows[-1], rows[-1][1:]))

    @cached_property
    def touching(self) -> tuple[Pair, ...]:
        diagonal = [pair for a, b, c, d in self.junctions for pair in ((a, d), (b, c))]
        return tuple(sorted([*self.adjacent, *diagonal]))

    @cached_property
    def junctions(self) -> tuple[Line, ...]:
        rows = zip(self.rows, self.rows[1:])
        return tuple(
            [block for row, below in rows for block in zip(row, row[1:], below, below[1:])]
        )

    @cached_property
    def rim(self) -> frozenset[Place]:
        rows, columns = self.rows, self.columns
        return frozenset([*rows[0], *rows[-1], *columns[0], *columns[-1]])

    def step(self, place: Place, direction: str) -> Place | None:
        row, column, part = place
        if part != "c" or direction not in OFFSETS:
            return super().step(place, direction)
        down, across = OFFSETS[direction]
        row, column = row + down, column + across
        return (
            self.rows[row][column] if 0 <= row < self.height and 0 <= column < self.width else None
        )

    def ray(self, start: Place, direction: str, over_holes: bool = False) -> Line:
        row, column, _ = start
        if start not in self.cell_set or direction not in self.directions:
            return super().ray(start, direction, over_holes)
        line, at = (self.rows[row], column) if direction in "ew" else (self.columns[column], row)
        return line[at + 1 :] if direction in "es" else line[:at][::-1]

    def direction(self, start: Place, end: Place) -> str | None:
        if start.part != end.part or start.part[0] == "o":
            return super().direction(start, end)
        return _WAYS.get((end.row - start.row, end.column - start.column))
