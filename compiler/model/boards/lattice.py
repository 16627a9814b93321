"""The motions of a tiling, which say when two sets of cells have one shape."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from pzc.compiler.model.values import Shape

# Two coordinates that a shift changes, and which cell of the repeating unit this is.
Point = tuple[int, int, int]
Motion = Callable[[Point], Point]
UNDER = ("shifts", "turns", "all")


class Lattice(NamedTuple):
    turn: Motion
    order: int
    flip: Motion
    neighbours: Callable[[Point], Iterable[Point]]
    point: Callable[[int, int], Point]  # of a row and column in a picture
    tile: Callable[[Point], tuple[int, int]]  # the inverse of `point`

    def images(self, points: Iterable[Point], under: str) -> list[list[Point]]:
        """The points after each motion, in their given order."""
        images = [list(points)]
        if under != "shifts":
            for _ in range(self.order - 1):
                images.append([self.turn(point) for point in images[-1]])
        if under == "all":
            images += [[self.flip(point) for point in image] for image in images]
        return images

    def shape(self, points: Iterable[Point], under: str = "all") -> Shape:
        return Shape(_orientations(self, _at_origin(points), under)[0], under)

    def orientations(self, shape: Shape) -> tuple[tuple[Point, ...], ...]:
        return _orientations(self, shape.points, shape.under)


def _at_origin(points: Iterable[Point]) -> tuple[Point, ...]:
    listed = sorted(points)
    if not listed:
        return ()
    top, left, _ = listed[0]
    return tuple([(u - top, v - left, unit) for u, v, unit in listed])


@lru_cache(maxsize=1 << 14)
def _orientations(
    lattice: Lattice, points: tuple[Point, ...], under: str
) -> tuple[tuple[Point, ...], ...]:
    return tuple(sorted({_at_origin(image) for image in lattice.images(points, under)}))


@lru_cache(maxsize=64)
def polyforms(lattice: Lattice, size: int) -> tuple[Shape, ...]:
    """Every connected shape of `size` cells."""
    if size <= 1:
        return (lattice.shape([(0, 0, 0)]),) * size
    grown = {
        lattice.shape([*shape.points, extra])
        for shape in polyforms(lattice, size - 1)
        for point in shape.points
        for extra in lattice.neighbours(point)
        if extra not in shape.points
    }
    return tuple(sorted(grown))


SQUARE = Lattice(
    turn=lambda p: (p[1], -p[0], 0),
    order=4,
    flip=lambda p: (p[0], -p[1], 0),
    neighbours=lambda p: [(p[0] + u, p[1] + v, 0) for u, v in ((0, 1), (1, 0), (0, -1), (-1, 0))],
    point=lambda row, column: (row, column, 0),
    tile=lambda p: (p[0], p[1]),
)


def _sixth_turn(point: Point) -> Point:
    return point[0] + point[1], -point[0], 0


def _swap(point: Point) -> Point:
    return point[1], point[0], 0


# The second coordinate counts eastwards from a line that runs south-east.
HEXAGONAL = Lattice(
    turn=_sixth_turn,
    order=6,
    flip=_swap,
    neighbours=lambda p: [
        (p[0] + u, p[1] + v, 0) for u, v in ((0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1))
    ],
    point=lambda row, column: (row, column - row // 2, 0),
    tile=lambda p: (p[0], p[1] + p[0] // 2),
)


def _on_triangles(motion: Motion) -> Motion:
    """Moves a triangle's centre, which lies on the hexagonal lattice of a third the size."""

    def moved(point: Point) -> Point:
        u, v, down = point
        u, v, _ = motion((3 * u + 1, 3 * v + 1, 0) if down else (3 * u + 2, 3 * v - 1, 0))
        return (u // 3, v // 3, 1) if u % 3 == 1 else (u // 3, (v + 1) // 3, 0)

    return moved


def _next_triangles(point: Point) -> list[Point]:
    u, v, down = point
    if down:
        return [(u, v, 0), (u, v + 1, 0), (u - 1, v + 1, 0)]
    return [(u, v, 1), (u, v - 1, 1), (u + 1, v - 1, 1)]


# The unit is a triangle that points up, and the one to its right.
TRIANGULAR = Lattice(
    turn=_on_triangles(_sixth_turn),
    order=6,
    flip=_on_triangles(_swap),
    neighbours=_next_triangles,
    point=lambda row, column: (row, (column - row) // 2, (column - row) % 2),
    tile=lambda p: (p[0], 2 * p[1] + p[2] + p[0]),
)


def _next_quarters(point: Point) -> list[Point]:
    u, v, quarter = point
    down, across = ((-1, 0), (0, -1), (0, 1), (1, 0))[quarter]
    beside = (1, 2) if down else (0, 3)
    return [(u + down, v + across, 3 - quarter), *((u, v, other) for other in beside)]


# The unit is a square's top, left, right and bottom quarter.
QUARTERED = Lattice(
    turn=lambda p: (p[1], -p[0], (2, 0, 3, 1)[p[2]]),
    order=4,
    flip=lambda p: (p[0], -p[1], (0, 2, 1, 3)[p[2]]),
    neighbours=_next_quarters,
    point=lambda row, column: (row, *divmod(column, 4)),
    tile=lambda p: (p[0], 4 * p[1] + p[2]),
)
