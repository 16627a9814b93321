"""Concrete values: what is printed in a puzzle, and what a solution holds.

Beside these, a value may be None, a bool, an int, a str (a symbol or a direction), a tuple (a list)
or a frozenset (a set).
"""

from collections.abc import Iterable
from enum import Enum
from typing import Any, NamedTuple

Value = Any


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
        """The place that a pass goes through."""
        return Place(self.row, self.column, self.part[1:]) if self.part[0] == "p" else self

    @property
    def second_pass(self) -> "Place":
        return Place(self.row, self.column, "p" + self.part)


_KINDS = {"c": "cell", "v": "vertex", "e": "edge", "o": "side", "p": "pass"}


class Wildcard(Enum):
    """A written `?`."""

    UNKNOWN = "?"


UNKNOWN = Wildcard.UNKNOWN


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
        return Partition(tuple(sorted(map(frozenset, parts), key=min)))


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


def ordered(items: Iterable[Value]) -> tuple[Value, ...]:
    """The order of a set or bag: reading order for places, rising for numbers."""
    listed = list(items)
    if listed and type(listed[0]) in (Place, int, str):
        try:
            return tuple(sorted(listed))
        except TypeError:
            pass
    return tuple(sorted(listed, key=_sort_key))


def _sort_key(value: Value) -> tuple[int, Value]:
    if isinstance(value, int):
        return 0, value
    if isinstance(value, str):
        return 1, value
    if isinstance(value, tuple):
        return 2, tuple(map(_sort_key, value))
    if isinstance(value, frozenset):
        return 3, sorted(map(_sort_key, value))
    return 4, value is None
