"""A board, or the part of it that an `obeys` leaves, and the built-ins that read it."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from pzc.compiler import geometry
from pzc.compiler.boards.board import Board
from pzc.compiler.evaluator.plain import Subset, is_collection, subset
from pzc.compiler.values import Place, Value

Neighbours = dict[Value, set[Value]]


def neighbour_table(pairs: Iterable[tuple[Value, Value]]) -> Neighbours:
    table: Neighbours = {}
    for a, b in pairs:
        if a != b:
            table.setdefault(a, set()).add(b)
            table.setdefault(b, set()).add(a)
    return table


class Terrain:
    def __init__(self, board: Board, mask: frozenset[Place] | None = None) -> None:
        self.board = board
        self.mask = mask
        self._values: dict[str, Value] = {}
        self._places: dict[str, Subset] = {}

    def has(self, key: Value) -> bool:
        """Whether a cell of the key is on the sub-board. A key that has no cells always is."""
        if self.mask is None:
            return True
        if type(key) is Place:
            if key.part[0] == "c":
                return key in self.mask
            return not self.mask.isdisjoint(geometry.cells_at(self.board, key.spot))
        if is_collection(key):
            placed = [part for part in key if type(part) is Place or is_collection(part)]
            return not placed or any(map(self.has, placed))
        return True

    def cut(self, members: Subset) -> Subset:
        """A set and its domain, without what is off the sub-board."""
        if self.mask is None:
            return members
        domain = None if members.domain is None else Subset(filter(self.has, members.domain))
        if domain is not None and members.domain is not None:
            domain.key_depth = members.domain.key_depth
        return subset(filter(self.has, members), domain)

    @cached_property
    def cells(self) -> frozenset[Place]:
        return self.board.cell_set if self.mask is None else self.mask

    def places(self, kind: str) -> Subset:
        """The cells, vertices, edges, points or sides."""
        if kind not in self._places:
            self._places[kind] = Subset(filter(self.has, self._everywhere(kind)))
        return self._places[kind]

    def _everywhere(self, kind: str) -> Iterable[Place]:
        board = self.board
        if kind == "point":
            return board.cell_set | board.edge_set | board.vertex_set
        if kind == "side":
            return board.outside
        if kind == "cell":
            return board.cell_set
        return board.edge_set if kind == "edge" else board.vertex_set

    @cached_property
    def _usual_links(self) -> dict[frozenset[str], Neighbours]:
        return {}

    def usual_links(self, members: frozenset[Value]) -> Neighbours:
        """What joins places when no `by` is given, over the whole board."""
        kinds = frozenset(p.part[0] for p in members if type(p) is Place)
        if self.mask is not None:
            return whole(self.board).usual_links(members)
        if kinds not in self._usual_links:
            names = [n for k, n in (("c", "cell"), ("v", "vertex"), ("o", "side")) if k in kinds]
            places = frozenset(place for name in names for place in self.places(name))
            self._usual_links[kinds] = neighbour_table(geometry.default_links(self.board, places))
        return self._usual_links[kinds]

    def value(self, name: str) -> Value:
        if name not in self._values:
            compute, rule = geometry.VALUES[name]
            found = self._masked(compute(self.board), rule)
            if isinstance(found, frozenset):
                kind = {"vertices": "vertex", "edges": "edge"}.get(name)
                found = subset(found, self.places(kind) if kind else None)
            self._values[name] = found
        return self._values[name]

    def call(self, name: str, arguments: list[Value]) -> Value:
        if None in arguments:
            return None
        compute, rule = geometry.FUNCTIONS[name]
        found = compute(self.board, *arguments)
        if self.mask is None:
            return found
        if name == "ray" and (arguments[2] or not arguments[1]):
            rule = "members"
        return self._masked(found, rule)

    def _masked(self, found: Value, rule: str) -> Value:
        has = self.has
        if self.mask is None or rule == "keep" or found is None:
            return found
        if rule == "members":
            return type(found)(filter(has, found))
        if rule == "prefix":
            return found[: next((at for at, p in enumerate(found) if not has(p)), len(found))]
        if rule == "whole":
            return tuple(places for places in found if all(map(has, places)))
        if rule == "each":
            return tuple(tuple(filter(has, places)) for places in found)
        if type(found) is tuple:
            return tuple(place if has(place) else None for place in found)
        return found if has(found) else None


@lru_cache(maxsize=8)
def whole(board: Board) -> Terrain:
    return Terrain(board)
