"""A board, or the part of it that an `obeys` leaves, and the built-ins that read it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache, partial
from itertools import takewhile
from typing import TypeVar

from pzc.compiler.evaluate.plain import Subset, as_list, is_collection, subset
from pzc.compiler.model import geometry
from pzc.compiler.model.boards import BOARDS_KEPT
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.values import Place, Value, expect, expect_list, expect_set

Neighbours = dict[Value, set[Value]]
T = TypeVar("T")


def neighbour_table(pairs: Iterable[tuple[T, T]]) -> dict[T, set[T]]:
    table: defaultdict[T, set[T]] = defaultdict(set)
    for a, b in pairs:
        if a != b:
            table[a].add(b)
            table[b].add(a)
    return dict(table)


class BoardView:
    """A board, seen through a mask. `mask` is the cells that are left, or None for all."""

    def __init__(self, board: Board, mask: frozenset[Place] | None = None) -> None:
        self.board = board
        self.mask = mask
        self._values: dict[str, Value] = {}
        self._places: dict[str, Subset] = {}
        self._usual_links: dict[frozenset[str], Neighbours] = {}

    def has(self, key: Value) -> bool:
        """Whether a cell of the key is on the sub-board. A key that has no cells always is."""
        if self.mask is None:
            return True
        if type(key) is Place:
            if key.part[0] == "c":
                return key in self.mask
            return not self.mask.isdisjoint(geometry.support(self.board, key))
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
            found = self._everywhere(kind)
            self._places[kind] = Subset(found if self.mask is None else filter(self.has, found))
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

    def usual_links(self, members: frozenset[Value]) -> Neighbours:
        """The default adjacency, for a call with no `by`, among places of the members' kinds."""
        if self.board.cell_set.issuperset(members) and members:
            kinds = frozenset("c")
        else:
            kinds = frozenset([p.part[0] for p in members if type(p) is Place])
        if self.mask is not None and kinds <= {"c"}:
            return whole(self.board).usual_links(members)
        if kinds not in self._usual_links:
            names = [n for k, n in (("c", "cell"), ("v", "vertex"), ("o", "side")) if k in kinds]
            places = frozenset(p for name in names for p in self._everywhere(name))
            self._usual_links[kinds] = neighbour_table(self._joined(places))
        return self._usual_links[kinds]

    def _joined(self, places: frozenset[Place]) -> Iterable[tuple[Value, Value]]:
        if self.mask is None:
            return geometry.default_links(self.board, places)
        others = (place for place in places if place.kind != "cell")
        near = ((a, b) for a in others for b in expect_list(self.call("neighbours", [a])))
        cells = geometry.default_links(self.board, self.board.cell_set & places)
        return [*cells, *near]

    def value(self, name: str) -> Value:
        if name not in self._values:
            compute, rule = geometry.VALUES[name]
            found = self._masked(compute(self.board), rule, [])
            if isinstance(found, frozenset):
                kind = {"vertices": "vertex", "edges": "edge"}.get(name)
                found = subset(found, self.places(kind) if kind else None)
            self._values[name] = found
        return self._values[name]

    def call(self, name: str, arguments: list[Value]) -> Value:
        if None in arguments:
            return None
        found = geometry.FUNCTIONS[name].compute(self.board, *arguments)
        if self.mask is None:
            return found
        return self._masked(found, geometry.mask_of_call(name, arguments), arguments)

    def uncut(self, key: Value, is_key: Callable[[Value], bool]) -> Value:
        """Maps a row or column of the sub-board back to the whole one, if that is a key."""
        if type(key) is not tuple:
            return key
        for line in sorted(geometry.whole_lines(self.board)):
            if key and key == tuple(filter(self.has, line)) and is_key(line):
                return line
        return tuple([self.uncut(part, is_key) for part in key])

    def _masked(self, found: Value, rule: str, arguments: list[Value]) -> Value:
        """Cuts a result down to the sub-board, by one of the rules that `geometry` lists."""
        has = self.has
        if self.mask is None or rule == "keep" or found is None:
            return found
        if rule == "rim":
            rim, near = expect_set(found), self.board.neighbours
            return frozenset(c for c in self.mask if c in rim or not all(map(has, near[c])))
        if type(found) is Place:
            needed = (found, *arguments) if rule == "between" else (found,)
            return found if all(map(has, needed)) else None
        if isinstance(found, frozenset):
            return frozenset(filter(has, found))
        items = expect_list(found)
        if rule == "members":
            return tuple(filter(has, items))
        if rule == "prefix":
            return tuple(takewhile(has, items))
        if rule == "whole":
            return tuple(places for places in items if all(map(has, as_list(places))))
        if rule == "each":
            return tuple(kept for places in items if (kept := tuple(filter(has, as_list(places)))))
        if rule == "first":
            return tuple(filter(has, geometry.support(self.board, expect(arguments[0], Place))))[:1]
        if rule == "along":
            edge_to = partial(geometry.edge_between, self.board, arguments[0])
            return tuple(end for end in items if has(edge_to(end)))
        return tuple(place if has(place) else None for place in items)


@lru_cache(maxsize=BOARDS_KEPT)
def whole(board: Board) -> BoardView:
    return BoardView(board)
