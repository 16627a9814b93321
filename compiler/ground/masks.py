"""Cuts values down to the sub-board of an `obeys`."""

from collections.abc import Iterable, Sequence

from pzc.compiler.graph.graph import Graph, Truth, negate
from pzc.compiler.ground.branching import join, split
from pzc.compiler.ground.collections import (
    FixedParts,
    Mapping,
    depth_of,
    domain_of,
    entries_of,
    is_collection,
    is_set,
    make_list,
    make_set,
)
from pzc.compiler.ground.equality import equal
from pzc.compiler.ground.groups import Grouping, SomeParts
from pzc.compiler.ground.lines import Lines
from pzc.compiler.ground.sets import as_set, member, members_of
from pzc.compiler.ground.unknowns import Choice
from pzc.compiler.model.boards.board import Board, Line
from pzc.compiler.model.geometry import edge_between, support, whole_lines
from pzc.compiler.model.values import Place, Value, ordered


class Mask:
    def __init__(self, graph: Graph, board: Board, cells: Value) -> None:
        self.graph, self.board, self.cells = graph, board, cells

    def meets(self, key: Value) -> Truth:
        """Whether a key has a cell on the sub-board. One that is no place always has."""
        if type(key) is Place:
            return self.graph.any_of([member(self.cells, c) for c in support(self.board, key)])
        if type(key) is tuple or isinstance(key, frozenset):
            places = [
                place for place in ordered(key) if type(place) is Place or is_collection(place)
            ]
            return not places or self.graph.any_of(map(self.meets, places))
        return True

    def kept(self, places: Value) -> Value:
        if is_set(places):
            members = members_of(places).items()
            kept = {key: self.graph.both(truth, self.meets(key)) for key, truth in members}
            domain = domain_of(places)
            return make_set(self.graph, kept, None if domain is None else self._domain(domain))
        return make_list(self.graph, [(self.meets(place), place) for place in places])

    def _domain(self, domain: Value) -> Value:
        key = ("domain", self, domain)
        if key not in self.graph.shared:
            members = members_of(domain).items()
            kept = {key: self.graph.both(truth, self.meets(key)) for key, truth in members}
            self.graph.shared[key] = make_set(self.graph, kept)
        return self.graph.shared[key]

    def _or_none(self, key: Value, value: Value) -> Value:
        kept = self.meets(key)
        return join(self.graph, [(kept, value), (negate(kept), None)])

    def geometry(self, mode: str, value: Value, arguments: Sequence[Value] = ()) -> Value:
        """See `compiler.geometry` for the modes."""
        graph = self.graph
        if mode == "keep" or value is None:
            return value
        if mode == "members":
            return self.kept(value)
        if mode == "each":
            return make_list(graph, [(self.meets(line), self.kept(line)) for line in value])
        if mode == "rim":
            return make_set(graph, {cell: self._on_rim(cell) for cell in self.board.cells})
        if mode == "first":
            return make_list(graph, self._first_cells(arguments[0]))
        if mode == "along":
            edges = [(edge_between(self.board, arguments[0], end), end) for end in value]
            return make_list(graph, [(self.meets(edge), end) for edge, end in edges])
        if mode == "between":
            kept = graph.all_of(map(self.meets, (value, *arguments)))
            return join(graph, [(kept, value), (negate(kept), None)])
        if mode == "whole":
            entries = [(graph.all_of(map(self.meets, ordered(item))), item) for item in value]
            return make_list(graph, entries)
        if mode == "slots":
            if type(value) is tuple:
                return tuple(self._or_none(place, place) for place in value)
            return self._or_none(value, value)
        going: Truth = True
        return make_list(graph, [(going := graph.both(going, self.meets(p)), p) for p in value])

    def _on_rim(self, cell: Place) -> Truth:
        inner = self.graph.all_of(map(self.meets, self.board.neighbours[cell]))
        return self.graph.both(self.meets(cell), cell in self.board.rim or negate(inner))

    def _first_cells(self, side: Place) -> list[tuple[Truth, Value]]:
        """For each cell in front of an outside position, whether it is the first one left."""
        found: list[tuple[Truth, Value]] = []
        all_holes: Truth = True
        for cell in support(self.board, side):
            found.append((self.graph.both(all_holes, self.meets(cell)), cell))
            all_holes = self.graph.both(all_holes, negate(self.meets(cell)))
        return found

    def usual_links(self, places: Value) -> Value:
        """A `by` for these places, or None if the whole board's links will do."""
        members = [p for p in members_of(as_set(self.graph, places)) if type(p) is Place]
        if all(place.kind not in ("vertex", "side") for place in members):
            return None
        links: list[tuple[Truth, Value]] = [(True, pair) for pair in self.board.adjacent]
        links += [(self.meets(edge), ends) for edge, ends in self.board.ends.items()]
        for side in (place for place in members if place.kind == "side"):
            links += [(truth, (side, cell)) for truth, cell in self._first_cells(side)]
        return make_list(self.graph, links)

    def uncut(self, key: Value, base: Value) -> Value:
        """For a row or column of the sub-board, the whole one, if that is a key of `base`."""
        if not is_collection(key) or is_set(key):
            return key
        lines = sorted(whole_lines(self.board).intersection(_listed_keys(base)))
        return self._uncut(key, lines) if lines else key

    def _uncut(self, key: Value, lines: list[Line]) -> Value:
        graph = self.graph
        if depth_of(key) > 1:
            return make_list(graph, [(t, self._uncut(k, lines)) for t, k in entries_of(key)])
        cases: list[tuple[Truth, Value]] = []
        unmatched: Truth = True
        for line in lines:
            is_it = graph.both(self.meets(line), equal(graph, key, self.kept(line)))
            cases.append((graph.both(unmatched, is_it), line))
            unmatched = graph.both(unmatched, negate(is_it))
        return join(graph, [*cases, (unmatched, key)])

    def layer(self, value: Value) -> Value:
        if is_set(value):
            return self.kept(value)
        if type(value) is Mapping:
            values = {key: self._or_none(key, item) for key, item in value.values.items()}
            return Mapping(self.graph, values, value.key_depth)
        if isinstance(value, (Grouping, FixedParts)):
            return SomeParts(self.graph, value, self.cells)
        if type(value) is Lines:
            return value.on(self)
        if type(value) is Choice and any(map(is_set, value.options)):
            return split(self.graph, value, self.layer)
        return value


def _listed_keys(base: Value) -> Iterable[Value]:
    if isinstance(base, Mapping):
        return base.values
    domain = domain_of(base) if is_set(base) else None
    return () if domain is None else members_of(domain)
