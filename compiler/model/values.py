"""Concrete values: what is printed in a puzzle, and what a solution holds.

Beside these, a value may be None, a bool, an int, a str (a symbol or a direction), a tuple (a list)
or a frozenset (a set).
"""

from collections.abc import Iterable, Mapping
from enum import Enum
from functools import partial
from typing import NamedTuple, TypeAlias, TypeVar


class Wildcard(Enum):
    """A written `?`."""

    UNKNOWN = "?"


UNKNOWN = Wildcard.UNKNOWN


# The named tuples below are values too. A mapping is a whole layer, from key to value.
Value: TypeAlias = (
    bool
    | int
    | str
    | Wildcard
    | tuple["Value", ...]
    | frozenset["Value"]
    | Mapping["Value", "Value"]
    | None
)
T = TypeVar("T")


class Place(NamedTuple):
    """A cell, vertex, edge, outside position or second pass. Row and column count from 0.

    The first letter of `part` tells which; the rest belongs to the board.
    """

    row: int
    column: int
    part: str = "c"

    @property
    def kind(self) -> str:
        return _KINDS[self.part[0]]

    @property
    def spot(self) -> "Place":
        """For a line's second pass through a crossing, the crossing. Otherwise, this place."""
        return Place(self.row, self.column, self.part[1:]) if self.part[0] == "p" else self

    @property
    def second_pass(self) -> "Place":
        return Place(self.row, self.column, "p" + self.part)


_KINDS = {"c": "cell", "v": "vertex", "e": "edge", "o": "side", "p": "pass"}
new_place = partial(tuple.__new__, Place)  # from a tuple, at half the cost of `Place(...)`


class Bag(NamedTuple):
    items: tuple[Value, ...]
    tag: str = "bag"  # keeps a bag from equalling a list

    @staticmethod
    def of(items: Iterable[Value]) -> "Bag":
        return Bag(ordered(items))


class Shape(NamedTuple):
    """Lattice points in their least form under "shifts", "turns" or "all" motions."""

    points: tuple[tuple[int, int, int], ...]
    under: str


class GridName(NamedTuple):
    """One grid of a linked puzzle."""

    position: int
    name: str


class Partition(NamedTuple):
    """Parts in the order of their first members."""

    parts: tuple[frozenset[Value], ...]

    @staticmethod
    def of(parts: Iterable[Iterable[Value]]) -> "Partition":
        sets = map(frozenset, parts)
        return Partition(tuple(sorted(sets, key=lambda part: _sort_key(ordered(part)[:1]))))


class Drawing(NamedTuple):
    """The value of a `lines` layer.

    Each link is a sorted pair of places. Where four links meet, `joins` holds (place, partner): the
    first pass runs from the least linked neighbour to `partner`, and the second joins the others.
    """

    links: frozenset[tuple[Place, Place]]
    joins: frozenset[tuple[Place, Place]] = frozenset()


# Layer name -> value. A bool layer is the frozenset of its true keys, and any other layer with a
# domain is a dict without its `none` entries. A grid's layers are named "grid.layer".
Assignment = dict[str, Value]


def expect(value: object, kind: type[T]) -> T:
    """Narrows the type of a value whose kind is certain. Any other kind is a fault in pzc."""
    if not isinstance(value, kind):
        raise TypeError(f"expected {kind.__name__}, but found {value!r}")
    return value


def expect_list(value: Value) -> tuple[Value, ...]:
    return expect(value, tuple)


def expect_set(value: Value) -> frozenset[Value]:
    return expect(value, frozenset)


def expect_map(value: Value) -> Mapping[Value, Value]:
    """A layer with a domain. A layer of truths is stored as the set of its true keys."""
    return dict.fromkeys(value, True) if isinstance(value, frozenset) else expect(value, dict)


def expect_places(value: Value) -> tuple[Place, ...]:
    """A row or figure in its order, or a set of places in reading order."""
    places = sorted(value, key=_sort_key) if isinstance(value, frozenset) else expect_list(value)
    return tuple(expect(place, Place) for place in places)


def ordered(items: Iterable[T]) -> tuple[T, ...]:
    """The order of a set or bag: reading order for places, rising for numbers."""
    listed = list(items)
    if listed and type(listed[0]) in (Place, int, str):
        try:
            return tuple(sorted(listed))  # type: ignore[type-var]
        except TypeError:
            pass
    return tuple(sorted(listed, key=_sort_key))


def _sort_key(value: object) -> tuple[int, object]:
    if isinstance(value, int):
        return 0, value
    if isinstance(value, str):
        return 1, value
    if isinstance(value, tuple):
        return 2, tuple(map(_sort_key, value))
    if isinstance(value, frozenset):
        return 3, sorted(map(_sort_key, value))
    return 4, value is None
