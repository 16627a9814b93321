"""The built-ins on a `lines` layer."""

from collections.abc import Callable
from functools import cached_property

from pzc.compiler.evaluate.plain import Subset, as_set, expected, subset
from pzc.compiler.evaluate.terrain import Neighbours, Terrain, neighbour_table
from pzc.compiler.model.boards.board import OUTER_FACE, Pair, opposite
from pzc.compiler.model.values import Drawing, Place, Value


class Lines(Drawing):
    """A drawing on its board. On a sub-board, the places off it have no links of their own."""

    terrain: Terrain
    on_vertices: bool

    @staticmethod
    def of(drawing: Drawing, terrain: Terrain, on_vertices: bool) -> "Lines":
        made = Lines(drawing.links, drawing.joins)
        made.terrain, made.on_vertices = terrain, on_vertices
        return made

    @cached_property
    def _everywhere(self) -> Neighbours:
        return neighbour_table(self.links)

    @cached_property
    def partners(self) -> Neighbours:
        """For each visited place, the places linked to it."""
        if self.terrain.mask is None:
            return self._everywhere
        return {p: found for p, found in self._everywhere.items() if self.terrain.has(p)}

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
    def pass_partners(self) -> Neighbours:
        if not self.joins:
            return self.partners
        table = neighbour_table(self.pass_links)
        return {p: found for p, found in table.items() if p.spot in self.partners}

    def _places(self, members: Value) -> Subset:
        return subset(members, self.terrain.places("vertex") if self.on_vertices else None)

    @cached_property
    def visited(self) -> Subset:
        return self._places(self.partners)

    @cached_property
    def ends(self) -> Subset:
        return self._places(p for p, found in self.partners.items() if len(found) == 1)

    def passes(self, places: Value) -> Subset:
        if places is None:
            return self._places(self.pass_partners)
        visited = [p for p in as_set(places) if p in self.partners]
        seconds = [p.second_pass for p in visited if len(self.partners[p]) == 4]
        return self._places(visited + seconds)

    @cached_property
    def drawn(self) -> Subset:
        between = self.terrain.board.edge_between
        edges = self.terrain.places("edge")
        return subset(edges.intersection(map(between.get, self.links)), edges)

    @cached_property
    def is_loop(self) -> bool:
        table = self.pass_partners
        if not table or any(
            len(found) != 2 or not found <= table.keys() for found in table.values()
        ):
            return False
        start = next(iter(table))
        behind, here, length = start, next(iter(table[start])), 1
        while here != start:
            a, b = table[here]
            behind, here, length = here, b if a == behind else a, length + 1
        return length == len(table)

    @cached_property
    def inside(self) -> Subset:
        board = self.terrain.board
        if not board.planar or board.closed:
            raise board.lacks("inside and outside")
        domain = None if self.on_vertices else self.terrain.places("vertex")
        if any(len(found) == 1 for found in self._everywhere.values()):
            return subset((), domain)
        crossed = set(map(board.edge_between.get, self.links))
        enclosed = (
            self._inside_cells(crossed) if self.on_vertices else self._inside_vertices(crossed)
        )
        return subset(
            self.terrain.cells & enclosed if domain is None else domain & enclosed, domain
        )

    def _inside_cells(self, crossed: set[Place | None]) -> set[Place]:
        board = self.terrain.board
        # Holes count as faces, so that a way leads in to a cell that they surround.
        full = board.filled
        steps = [(a, b, edge in crossed) for edge, (a, b) in full.faces_at_edge.items()]
        return _odd_from([OUTER_FACE], steps)

    def _inside_vertices(self, crossed: set[Place | None]) -> set[Place]:
        board = self.terrain.board
        full = board.filled
        rim = [edge for edge, faces in full.faces_at_edge.items() if OUTER_FACE in faces]
        steps = [(a, b, edge in crossed) for edge, (a, b) in full.ends.items()]
        return _odd_from([full.ends[edge][0] for edge in rim[:1]], steps)

    def linked(self, a: Value, b: Value) -> bool:
        a, b = _spot(a), _spot(b)
        return b in self.partners.get(a, ()) or a in self.partners.get(b, ())

    def degree(self, place: Value) -> int:
        return len(self.partners.get(_spot(place), ()))

    def goes(self, place: Value, direction: Value) -> bool:
        spot, way = _spot(place), self.terrain.board.direction
        found = self.partners.get(spot, ())
        return direction is not None and any(way(spot, other) == direction for other in found)

    def exits(self, place: Value) -> Subset:
        spot, way = _spot(place), self.terrain.board.direction
        return as_subset(way(spot, other.spot) for other in self.pass_partners.get(place, ()))

    def bends(self, place: Value) -> bool | None:
        """None unless the pass has two exits."""
        exits = self.exits(place)
        if len(exits) != 2:
            return None
        one, other = exits
        return bool(opposite(one) != other)


def as_subset(members: Value) -> Subset:
    return Subset(member for member in members if member is not None)


def _spot(place: Value) -> Value:
    if type(place) is Place:
        return place.spot
    if place is None:
        return None
    raise expected("a place", place)


def _odd_from(starts: list[Place], steps: list[tuple[Place, Place, bool]]) -> set[Place]:
    """What is reached from `starts` by an odd number of the steps marked true."""
    onward: dict[Place, list[tuple[Place, bool]]] = {}
    for a, b, flips in steps:
        onward.setdefault(a, []).append((b, flips))
        onward.setdefault(b, []).append((a, flips))
    odd = dict.fromkeys(starts, False)
    queue = list(starts)
    for here in queue:
        for there, flips in onward.get(here, ()):
            if there not in odd:
                odd[there] = odd[here] != flips
                queue.append(there)
    return {place for place, is_odd in odd.items() if is_odd}


def _lines(value: Value) -> Lines:
    if type(value) is Lines:
        return value
    raise expected("a `lines` layer", value)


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
    "exits": lambda lines, place: _lines(lines).exits(place),
    "straight": lambda lines, place: _lines(lines).bends(place) is False,
    "turns": lambda lines, place: _lines(lines).bends(place) is True,
}
