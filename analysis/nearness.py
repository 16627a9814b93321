"""Where two answers differ, and how far things are from there."""

from collections.abc import Iterable, Iterator

from pzc.analysis.editing import Site, home_of
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment, Drawing, Partition, Place, Value, ordered


def places_in(key: Value) -> Iterator[Place]:
    if isinstance(key, Place):
        yield key.spot
    elif isinstance(key, tuple | frozenset):
        for item in ordered(key):
            yield from places_in(item)


def differences(one: Assignment, other: Assignment) -> list[Site]:
    """For lines, the links; for a partition, the members whose parts differ."""
    return [
        Site(name, key)
        for name, value in one.items()
        if name in other and value != other[name]
        for key in ordered(_keys_apart(value, other[name]))
    ]


def _keys_apart(one: Value, other: Value) -> Iterable[Value]:
    if type(one) is Drawing and type(other) is Drawing:
        return {*(one.links ^ other.links), *(place for place, _ in one.joins ^ other.joins)}
    if type(one) is Partition and type(other) is Partition:
        return frozenset().union(*(set(one.parts) ^ set(other.parts)))
    if isinstance(one, dict) and isinstance(other, dict):
        return [key for key in one.keys() | other.keys() if one.get(key) != other.get(key)]
    return one ^ other if isinstance(one, frozenset) and isinstance(other, frozenset) else [None]


def distance(puzzle: Puzzle, a: Site, b: Site) -> int:
    """In rows and columns, roughly. What has no place is near everything."""
    gaps = (
        abs(p.row - q.row) + abs(p.column - q.column)
        for p in places_in(a.key)
        for q in places_in(b.key)
    )
    elsewhere = bool(puzzle.grids) and home_of(puzzle, a.name)[0] is not home_of(puzzle, b.name)[0]
    return min(gaps, default=0) + 2 * elsewhere
