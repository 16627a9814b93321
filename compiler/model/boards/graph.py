"""Named cells and the links between them, with no further geometry."""

import math
from functools import cached_property

from pzc.compiler.model.boards.board import Board, Line, Pair
from pzc.compiler.model.values import Place

Spot = tuple[float, float]


class GraphBoard(Board):
    """Its picture is one row. `links` and `spots` go by the number of a cell in it, from 0."""

    kind = "graph"
    planar = False

    def __init__(
        self,
        height: int,
        width: int,
        holes: frozenset[Place] = frozenset(),
        names: tuple[str, ...] = (),
        links: tuple[tuple[int, int], ...] = (),
        spots: tuple[Spot, ...] = (),
    ) -> None:
        super().__init__(1, height * width, holes)
        self.names = names or tuple(f"n{number + 1}" for number in range(self.width))
        self.links = tuple(sorted({(min(link), max(link)) for link in links}))
        self.spots = spots

    def arguments(self, holes: frozenset[Place]) -> tuple[object, ...]:
        return 1, self.width, holes, self.names, self.links, self.spots

    @cached_property
    def cell_names(self) -> dict[Place, str]:
        return dict(zip(self.tiles, self.names))

    @cached_property
    def adjacent(self) -> tuple[Pair, ...]:
        pairs = ((Place(0, a), Place(0, b)) for a, b in self.links)
        return tuple(pair for pair in pairs if self.holes.isdisjoint(pair))

    @cached_property
    def rows(self) -> tuple[Line, ...]:
        raise self.lacks("rows or lines")

    @cached_property
    def columns(self) -> tuple[Line, ...]:
        raise self.lacks("columns")

    @cached_property
    def edge_set(self) -> frozenset[Place]:
        """Empty, so that a genre with an optional given on edges still runs here."""
        return frozenset()

    def holds(self, place: Place | None) -> bool:
        return place in self.cell_set

    def ways_at(self, place: Place) -> tuple[str, ...]:
        raise self.lacks("directions")

    def ring(self, cell: Place) -> tuple[Place | None, ...]:
        raise self.lacks("order round a cell")

    def position(self, place: Place) -> Spot:
        if self.spots:
            return self.spots[place.column]
        radius, angle = max(1.0, self.width / 4), 2 * math.pi * place.column / self.width
        return 0.5 + radius * (1 + math.sin(angle)), 0.5 + radius * (1 - math.cos(angle))

    def polygon(self, cell: Place) -> tuple[Spot, ...]:
        x, y = self.position(cell)
        angles = (step * math.pi / 12 for step in range(24))
        return tuple((x + 0.38 * math.cos(angle), y + 0.38 * math.sin(angle)) for angle in angles)
