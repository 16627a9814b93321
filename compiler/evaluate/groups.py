"""The built-ins on groups and shapes."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from pzc.compiler.evaluate.lines import Lines
from pzc.compiler.evaluate.plain import Parts, Subset, as_list, as_set, expected, is_collection
from pzc.compiler.evaluate.terrain import Neighbours, Terrain, neighbour_table
from pzc.compiler.model import geometry
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.values import Place, Shape, Value, ordered


class Grouping:
    """Remembers its answers, since a rule often asks about one set once for every cell."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.board = terrain.board
        # Keyed by the identity of `by`, which each entry keeps alive.
        self._links: dict[int, tuple[Value, Neighbours]] = {}
        self._groups: dict[tuple[frozenset[Value], int], Parts] = {}
        self._shapes: dict[tuple[frozenset[Value], str], Shape] = {}

    def links(self, members: frozenset[Value], by: Value) -> Neighbours:
        if by is None:
            return self.terrain.usual_links(members)
        if id(by) not in self._links:
            table = neighbour_table(by.pass_links if type(by) is Lines else self._pairs(by))
            self._links[id(by)] = by, table
        return self._links[id(by)][1]

    def _pairs(self, by: Value) -> Iterator[tuple[Value, Value]]:
        for link in by if isinstance(by, frozenset) else as_list(by):
            if type(link) is Place and link.kind == "edge":
                yield self.board.ends[link]
                cells = self.board.cells_at_edge[link]
                yield cells[0], cells[-1]
            elif is_collection(link) and len(link) == 2:
                a, b = link
                yield a, b
            elif link is not None:
                raise expected("pairs or edges", link)

    def groups(self, places: Value, by: Value) -> Parts:
        members = as_set(places)
        key = members, id(by)
        if key not in self._groups:
            self._groups[key] = components(members, self.links(members, by))
        return self._groups[key]

    def connected(self, places: Value, by: Value) -> bool:
        return len(self.groups(places, by).parts) <= 1

    def reaches(self, places: Value, targets: Value, by: Value) -> bool:
        wanted = as_set(targets)
        return not any(wanted.isdisjoint(part) for part in self.groups(places, by).parts)

    def acyclic(self, places: Value, by: Value) -> bool:
        members = as_set(places)
        table = self.links(members, by)
        link_ends = sum(len(members.intersection(table.get(member, ()))) for member in members)
        return link_ends // 2 == len(members) - len(self.groups(members, by).parts)

    def together(self, parts: Value, a: Value, b: Value) -> bool:
        if isinstance(parts, Parts):
            return b in parts.home.get(a, ())
        return any(a in part and b in part for part in map(as_set, as_list(parts)))

    def shape(self, places: Value, under: Value) -> Shape:
        motions = geometry.check_motions(under)
        if type(places) is Shape:
            if self.board.lattice is None:
                raise self.board.lacks("shapes")
            return self.board.lattice.shape(places.points, motions)
        key = as_set(places), motions
        if key not in self._shapes:
            self._shapes[key] = self.board.shape(_cells(places), motions)
        return self._shapes[key]

    def _rectangles(self, places: Value) -> list[tuple[int, int]]:
        """Each height and width of a block that is just these cells."""
        cells = _cells(places)
        if self.board.kind != "square":
            area = len(cells)
            _block_sets(self.board, 1, 1)  # an error on a board without blocks, even for no cells
            sizes = [(h, area // h) for h in range(1, area + 1) if area % h == 0]
            return [size for size in sizes if cells in _block_sets(self.board, *size)]
        if not cells:
            return []
        rows, columns = [c.row for c in cells], [c.column for c in cells]
        height, width = max(rows) - min(rows) + 1, max(columns) - min(columns) + 1
        return [(height, width)] if height * width == len(cells) else []

    def is_rectangle(self, places: Value) -> bool:
        return bool(self._rectangles(places))

    def is_square(self, places: Value) -> bool:
        return any(height == width for height, width in self._rectangles(places))

    def symmetric(self, places: Value, about: Value) -> bool:
        members = as_set(places)
        return about is not None and all(self.board.mirror(p, about) in members for p in members)


def components(members: frozenset[Value], table: Neighbours) -> Parts:
    waiting = set(members)
    found = []
    for start in members.listed if type(members) is Subset else ordered(members):
        if start in waiting:
            waiting.remove(start)
            group = [start]
            for member in group:
                for other in table.get(member, ()):
                    if other in waiting:
                        waiting.remove(other)
                        group.append(other)
            found.append(Subset(group))
    return Parts(tuple(found))


def _cells(places: Value) -> frozenset[Place]:
    members = as_set(places)
    for member in members:
        if type(member) is not Place or member.part[0] != "c":
            raise expected("cells", member)
    return members


@lru_cache(maxsize=256)
def _block_sets(board: Board, height: int, width: int) -> frozenset[frozenset[Place]]:
    return frozenset(map(frozenset, geometry.FUNCTIONS["blocks"].compute(board, height, width)))


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "groups": Grouping.groups,
    "connected": Grouping.connected,
    "reaches": Grouping.reaches,
    "acyclic": Grouping.acyclic,
    "together": Grouping.together,
    "shape": Grouping.shape,
    "is_rectangle": Grouping.is_rectangle,
    "is_square": Grouping.is_square,
    "symmetric": Grouping.symmetric,
}
