"""The built-ins on a `lines` layer."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import takewhile

from pzc.compiler.evaluate.board_view import BoardView, neighbour_table
from pzc.compiler.evaluate.plain import Subset, as_list, as_set, subset
from pzc.compiler.model.boards.board import OUTER_FACE, Pair, opposite
from pzc.compiler.model.mismatch import as_place, mismatch
from pzc.compiler.model.traversal import breadth_first
from pzc.compiler.model.values import Drawing, Place, Value

Partners = dict[Place, set[Place]]


class Lines(Drawing):
    """A drawing on its board. On a sub-board, the places off it have no links of their own."""

    view: BoardView
    on_vertices: bool

    @staticmethod
    def of(drawing: Drawing, view: BoardView, on_vertices: bool) -> "Lines":
        made = Lines(drawing.links, drawing.joins)
        made.view, made.on_vertices = view, on_vertices
        return made

    @cached_property
    def _everywhere(self) -> Partners:
        return neighbour_table(self.links)

    @cached_property
    def partners(self) -> Partners:
        """For each visited place, the places linked to it."""
        if self.view.mask is None:
            return self._everywhere
        return {p: found for p, found in self._everywhere.items() if self.view.has(p)}

    @cached_property
    def pass_links(self) -> tuple[Pair, ...]:
        firsts = {p: (min(self._everywhere[p]), partner) for p, partner in self.joins}

        def pass_at(place: Place, towards: Place) -> Place:
            second = place in firsts and towards not in firsts[place]
            return place.second_pass if second else place

        kept = [(a, b) for a, b in self.links if a in self.partners or b in self.partners]
        found = [(pass_at(a, b), pass_at(b, a)) for a, b in kept]
        return tuple(sorted((a, b) if a < b else (b, a) for a, b in found))

    @cached_property
    def pass_partners(self) -> Partners:
        if not self.joins:
            return self.partners
        table = neighbour_table(self.pass_links)
        return {p: found for p, found in table.items() if p.spot in self.partners}

    def _places(self, members: Iterable[Place]) -> Subset:
        return subset(members, self.view.places("vertex") if self.on_vertices else None)

    @cached_property
    def visited(self) -> Subset:
        return self._places(self.partners)

    @cached_property
    def ends(self) -> Subset:
        return self._places(p for p, found in self.partners.items() if len(found) == 1)

    def passes(self, places: Value) -> Subset:
        if places is None:
            return self._places(self.pass_partners)
        visited = [p for p in as_set(places) if type(p) is Place and p in self.partners]
        seconds = [p.second_pass for p in visited if len(self.partners[p]) == 4]
        return self._places(visited + seconds)

    @cached_property
    def drawn(self) -> Subset:
        between = self.view.board.edge_between
        edges = self.view.places("edge")
        return subset(edges.intersection(map(between.get, self.links)), edges)

    @cached_property
    def is_loop(self) -> bool:
        table = self.pass_partners
        if not table or any(
            len(found) != 2 or not found <= table.keys() for found in table.values()
        ):
            return False
        return len(breadth_first([next(iter(table))], table.__getitem__)) == len(table)

    @cached_property
    def inside(self) -> Subset:
        board = self.view.board
        if not board.planar or board.closed:
            raise board.lacks("inside and outside")
        domain = None if self.on_vertices else self.view.places("vertex")
        if any(len(found) == 1 for found in self._everywhere.values()):
            return subset((), domain)
        crossed = set(map(board.edge_between.get, self.links))
        enclosed = (
            self._inside_cells(crossed) if self.on_vertices else self._inside_vertices(crossed)
        )
        return subset(self.view.cells & enclosed if domain is None else domain & enclosed, domain)

    def _inside_cells(self, crossed: set[Place | None]) -> set[Place]:
        board = self.view.board
        # Holes count as faces, so that a way leads in to a cell that they surround.
        full = board.filled
        steps = [(a, b, edge in crossed) for edge, (a, b) in full.faces_at_edge.items()]
        return _odd_from([OUTER_FACE], steps)

    def _inside_vertices(self, crossed: set[Place | None]) -> set[Place]:
        board = self.view.board
        full = board.filled
        rim = [edge for edge, faces in full.faces_at_edge.items() if OUTER_FACE in faces]
        steps = [(a, b, edge in crossed) for edge, (a, b) in full.ends.items()]
        return _odd_from([full.ends[edge][0] for edge in rim[:1]], steps)

    def _linked_to(self, place: Value) -> set[Place]:
        return set() if place is None else self.partners.get(as_place(place).spot, set())

    def linked(self, a: Value, b: Value) -> bool:
        from_a, from_b = self._linked_to(a), self._linked_to(b)
        if a is None or b is None:
            return False
        return as_place(b).spot in from_a or as_place(a).spot in from_b

    def degree(self, place: Value) -> int:
        return len(self._linked_to(place))

    def goes(self, place: Value, direction: Value) -> bool:
        others = self._linked_to(place)
        return direction is not None and direction in self._ways(place, others)

    def exits(self, place: Value) -> set[str]:
        if place is None:
            return set()
        return self._ways(place, self.pass_partners.get(as_place(place), ()))

    def _ways(self, place: Value, others: Iterable[Place]) -> set[str]:
        way = self.view.board.direction
        return {found for other in others if (found := way(as_place(place).spot, other.spot))}

    def bends(self, place: Value) -> bool | None:
        """None unless the pass has two exits."""
        exits = self.exits(place)
        if len(exits) != 2:
            return None
        one, other = exits
        return opposite(one) != other


def _odd_from(starts: list[Place], steps: list[tuple[Place, Place, bool]]) -> set[Place]:
    """The places reached from `starts` over an odd number of the steps that are marked true."""
    flips: dict[Place, dict[Place, bool]] = {}
    for a, b, flipping in steps:
        flips.setdefault(a, {}).setdefault(b, flipping)
        flips.setdefault(b, {}).setdefault(a, flipping)
    odd: set[Place] = set()
    for place, parent in breadth_first(starts, lambda here: flips.get(here, ())).items():
        if place != parent and (parent in odd) != flips[parent][place]:
            odd.add(place)
    return odd


def _lines(value: Value) -> Lines:
    if type(value) is Lines:
        return value
    raise mismatch("a `lines` layer", value)


def arm(view: BoardView, lines: Value, start: Value, direction: Value) -> int:
    """The view is the caller's, which in a linked puzzle need not be that of the lines."""
    linked, ahead = _lines(lines).linked, as_list(view.call("ray", [start, direction, False]))
    return len(list(takewhile(bool, map(linked, (start, *ahead), ahead))))


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "visited": lambda lines: _lines(lines).visited,
    "ends": lambda lines: _lines(lines).ends,
    "passes": lambda lines, places: _lines(lines).passes(places),
    "links": lambda lines: _lines(lines).pass_links,
    "drawn": lambda lines: _lines(lines).drawn,
    "is_loop": lambda lines: _lines(lines).is_loop,
    "inside": lambda lines: _lines(lines).inside,
    "linked": lambda lines, a, b: _lines(lines).linked(a, b),
    "goes": lambda lines, place, direction: _lines(lines).goes(place, direction),
    "degree": lambda lines, place: _lines(lines).degree(place),
    "exits": lambda lines, place: Subset(_lines(lines).exits(place)),
    "straight": lambda lines, place: _lines(lines).bends(place) is False,
    "turns": lambda lines, place: _lines(lines).bends(place) is True,
}
