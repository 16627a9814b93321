"""Picks one of the eight ways to hold a puzzle, from what is printed on it alone.

Ties between steps are broken by position. Measured this way, positions are the same for a puzzle
and its turned or mirrored copy, and so are the path and the grade.
"""

from collections.abc import Iterator

from pzc.analysis.editing import data_of, home_of
from pzc.analysis.nearness import places_in
from pzc.analysis.turning.motion import MOTIONS, Motion
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Bag, Partition, Place, Value

Point = tuple[int, int]  # down and right from the centre
CELL = 100  # the width of one


class Orientation:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._offsets: dict[tuple[str, Place], Point] = {}
        self._centres: dict[str, tuple[float, float]] = {}
        printed = [
            (name, text, [self._offset(name, place) for place in places_in(key)])
            for name, value in data_of(puzzle).items()
            for key, text in _entries(value)
        ]
        self._motion = min(
            MOTIONS,
            key=lambda motion: sorted((n, text, _moved(ps, motion)) for n, text, ps in printed),
        )

    def points(self, name: str, key: Value) -> tuple[Point, ...]:
        """Where the places of a key lie, in the grid that the name belongs to."""
        return _moved([self._offset(name, place) for place in places_in(key)], self._motion)

    def _offset(self, name: str, place: Place) -> Point:
        grid = name.rpartition(".")[0]
        if (grid, place) not in self._offsets:
            board = home_of(self._puzzle, name)[0].board
            if grid not in self._centres:
                xs, ys = zip(*map(board.position, board.cells)) if board.cells else ((0,), (0,))
                self._centres[grid] = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
            # A host's layer may have the places of a larger grid as its keys.
            is_here = board.holds(place)
            x, y = board.position(place) if is_here else (place.column, place.row)
            left, top = self._centres[grid]
            self._offsets[grid, place] = round(CELL * (y - top)), round(CELL * (x - left))
        return self._offsets[grid, place]


def gap(a: Point, b: Point) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def _moved(points: list[Point], motion: Motion) -> tuple[Point, ...]:
    return tuple(sorted([motion.offset(y, x) for y, x in points]))


def _entries(value: Value) -> Iterator[tuple[Value, str]]:
    if isinstance(value, dict):
        yield from ((key, _lasting(item)) for key, item in value.items())
    elif isinstance(value, Partition | frozenset):
        yield from ((key, "") for key in (value.parts if type(value) is Partition else value))


def _lasting(value: Value) -> str:
    """What a turn leaves unchanged: so no short symbol, which may be a direction or a sign."""
    if isinstance(value, str):
        return value if len(value) > 2 else ""
    if type(value) is Bag or type(value) is tuple:
        return ",".join(sorted(map(_lasting, value.items if type(value) is Bag else value)))
    return str(value) if isinstance(value, int) else ""
