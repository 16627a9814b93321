"""The built-ins on groups and shapes."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from pzc.compiler.evaluate.board_view import BoardView, Neighbours, neighbour_table
from pzc.compiler.evaluate.lines import Lines
from pzc.compiler.evaluate.plain import Parts, Subset, as_list, as_set, is_collection
from pzc.compiler.model import geometry, traversal
from pzc.compiler.model.boards.board import Board, Pair
from pzc.compiler.model.mismatch import as_place, as_place_of, look_up, mismatch
from pzc.compiler.model.values import Place, Shape, Value, expect


class Grouping:
    """Finds connected groups. It memoises, since a rule may ask about one set for every cell."""

    def __init__(self, view: BoardView) -> None:
        self.view = view
        self.board = view.board
        # Keyed by the identity of `by`, which each entry keeps alive.
        self._links: dict[int, tuple[Value, Neighbours]] = {}
        self._groups: dict[tuple[frozenset[Value], int], Parts] = {}
        self._shapes: dict[tuple[frozenset[Value], str], Shape] = {}

    def links(self, members: frozenset[Value], by: Value) -> Neighbours:
        if by is None:
            return self.view.usual_links(members)
        if id(by) not in self._links:
            self._links[id(by)] = by, neighbour_table(self._pairs(by))
        return self._links[id(by)][1]

    def _pairs(self, by: Value) -> Iterator[tuple[Value, Value]]:
        if type(by) is Lines:
            by = by.pass_links
        for link in by if isinstance(by, frozenset) else as_list(by):
            if type(link) is Place and link.kind == "edge":
                yield look_up(self.board.ends, link)
                cells = self.board.cells_at_edge[link]
                yield cells[0], cells[-1]
            elif is_collection(link) and len(link) == 2:
                a, b = link
                yield a, b
            elif link is not None:
                raise mismatch("pairs or edges", link)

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

    def within(self, parts: Value) -> tuple[Value, ...]:
        return tuple([pair for pair in self._adjacent() if self.together(parts, *pair)])

    def borders(self, parts: Value) -> tuple[Value, ...]:
        return tuple([pair for pair in self._adjacent() if not self.together(parts, *pair)])

    def _adjacent(self) -> tuple[Pair, ...]:
        return expect(self.view.value("adjacent"), tuple)

    def shape(self, places: Value, under: Value) -> Shape:
        motions = geometry.check_motions(under)
        if type(places) is Shape:
            return geometry.lattice_of(self.board).shape(places.points, motions)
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
        return next(self.unmirrored(places, about), None) is None and about is not None

    def unmirrored(self, places: Value, about: Value) -> Iterator[Place]:
        """The members whose images are not members."""
        members = as_set(places)
        for place in map(as_place, members) if about is not None else ():
            if self.board.mirror(place, as_place(about)) not in members:
                yield place


def components(members: frozenset[Value], table: Neighbours) -> Parts:
    found = traversal.components(as_list(members), lambda member: table.get(member, ()))
    return Parts(tuple(map(Subset, found)))


def _cells(places: Value) -> frozenset[Place]:
    return frozenset([as_place_of(member, "cell") for member in as_set(places)])


@lru_cache(maxsize=256)
def _block_sets(board: Board, height: int, width: int) -> frozenset[frozenset[Place]]:
    return frozenset(map(frozenset, geometry.blocks(board, height, width)))


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "groups": Grouping.groups,
    "connected": Grouping.connected,
    "reaches": Grouping.reaches,
    "acyclic": Grouping.acyclic,
    "together": Grouping.together,
    "within": Grouping.within,
    "borders": Grouping.borders,
    "shape": Grouping.shape,
    "is_rectangle": Grouping.is_rectangle,
    "is_square": Grouping.is_square,
    "symmetric": Grouping.symmetric,
}
