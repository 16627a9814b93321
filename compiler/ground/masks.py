"""Cuts values down to the sub-board of an `obeys`."""

from collections.abc import Iterable, Sequence

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Bool, negate, settled
from pzc.compiler.ground.cases import join, split
from pzc.compiler.ground.collections import (
    FixedParts,
    SetTerm,
    SymbolicMap,
    depth_of,
    domain_of,
    entries_of,
    is_collection,
    is_set,
    make_list,
    make_set,
    member,
    members_of,
)
from pzc.compiler.ground.equality import equal
from pzc.compiler.ground.groups import Grouping, SomeParts
from pzc.compiler.ground.lines import Lines
from pzc.compiler.ground.sets import as_set
from pzc.compiler.ground.terms import Choice, Term
from pzc.compiler.model.boards.board import Board, Line
from pzc.compiler.model.geometry import edge_between, support, whole_lines
from pzc.compiler.model.values import Place, Value, expect, expect_list, ordered


class Mask:
    def __init__(self, graph: Graph, board: Board, cells: SetTerm) -> None:
        self.graph, self.board, self.cells = graph, board, cells
        self._domains: dict[SetTerm, SetTerm] = {}
        self._met: dict[Place, Bool] = {}

    def meets(self, key: Value) -> Bool:
        """Whether a key has a cell on the sub-board. One that is no place always has."""
        if type(key) is Place:
            if key not in self._met:
                cells = [member(self.cells, cell) for cell in support(self.board, key)]
                self._met[key] = self.graph.any_of(cells)
            return settled(self._met[key])
        if type(key) is tuple or isinstance(key, frozenset):
            places = [
                place for place in ordered(key) if type(place) is Place or is_collection(place)
            ]
            return not places or self.graph.any_of(map(self.meets, places))
        return True

    def kept(self, places: Value) -> Term:
        if isinstance(places, frozenset):
            return self.kept_set(places)
        return make_list(self.graph, [(self.meets(place), place) for place in expect_list(places)])

    def kept_set(self, places: SetTerm) -> SetTerm:
        domain = domain_of(places)
        if domain is not None and domain not in self._domains:
            self._domains[domain] = self._cut(domain, None)
        return self._cut(places, None if domain is None else self._domains[domain])

    def _cut(self, places: SetTerm, domain: SetTerm | None) -> SetTerm:
        members = members_of(places).items()
        kept = {key: self.graph.both(truth, self.meets(key)) for key, truth in members}
        return make_set(self.graph, kept, domain)

    def _or_none(self, key: Value, value: Term) -> Term:
        kept = self.meets(key)
        return join(self.graph, [(kept, value), (negate(kept), None)])

    def geometry(self, mode: str, value: Value, arguments: Sequence[Value] = ()) -> Term:
        """See model/geometry.py for the modes."""
        graph = self.graph
        if mode == "keep" or value is None:
            return value
        if mode == "members":
            return self.kept(value)
        if mode == "rim":
            return make_set(graph, {cell: self._on_rim(cell) for cell in self.board.cells})
        if mode == "first":
            return make_list(graph, self._first_cells(expect(arguments[0], Place)))
        if mode == "between":
            kept = graph.all_of(map(self.meets, (value, *arguments)))
            return join(graph, [(kept, value), (negate(kept), None)])
        if mode == "slots" and type(value) is not tuple:
            return self._or_none(value, value)
        items = expect_list(value)
        if mode == "slots":
            return tuple(self._or_none(place, place) for place in items)
        if mode == "each":
            return make_list(graph, [(self.meets(line), self.kept(line)) for line in items])
        if mode == "along":
            edges = [(edge_between(self.board, arguments[0], end), end) for end in items]
            return make_list(graph, [(self.meets(edge), end) for edge, end in edges])
        if mode == "whole":
            return make_list(graph, [(self._holds_all(item), item) for item in items])
        going: Bool = True
        return make_list(graph, [(going := graph.both(going, self.meets(p)), p) for p in items])

    def _holds_all(self, places: Value) -> Bool:
        listed = ordered(places) if isinstance(places, frozenset) else expect_list(places)
        return self.graph.all_of(map(self.meets, listed))

    def _on_rim(self, cell: Place) -> Bool:
        inner = self.graph.all_of(map(self.meets, self.board.neighbours[cell]))
        return self.graph.both(self.meets(cell), cell in self.board.rim or negate(inner))

    def _first_cells(self, side: Place) -> list[tuple[Bool, Term]]:
        """For each cell in front of an outside position, whether it is the first one left."""
        found: list[tuple[Bool, Term]] = []
        all_holes: Bool = True
        for cell in support(self.board, side):
            found.append((self.graph.both(all_holes, self.meets(cell)), cell))
            all_holes = self.graph.both(all_holes, negate(self.meets(cell)))
        return found

    def usual_links(self, places: Term) -> Term:
        """A `by` for these places, or None if the whole board's links will do."""
        members = [p for p in members_of(as_set(self.graph, places)) if type(p) is Place]
        if all(place.kind not in ("vertex", "side") for place in members):
            return None
        links: list[tuple[Bool, Term]] = [(True, pair) for pair in self.board.adjacent]
        links += [(self.meets(edge), ends) for edge, ends in self.board.ends.items()]
        for side in (place for place in members if place.kind == "side"):
            links += [(truth, (side, cell)) for truth, cell in self._first_cells(side)]
        return make_list(self.graph, links)

    def uncut(self, key: Term, base: Term) -> Term:
        """For a row or column of the sub-board, the whole one, if that is a key of `base`."""
        if not is_collection(key) or is_set(key):
            return key
        lines = sorted(whole_lines(self.board).intersection(_listed_keys(base)))
        return self._uncut(key, lines) if lines else key

    def _uncut(self, key: Term, lines: list[Line]) -> Term:
        graph = self.graph
        if depth_of(key) > 1:
            return make_list(graph, [(t, self._uncut(k, lines)) for t, k in entries_of(key)])
        cases: list[tuple[Bool, Term]] = []
        unmatched: Bool = True
        for line in lines:
            is_it = graph.both(self.meets(line), equal(graph, key, self.kept(line)))
            cases.append((graph.both(unmatched, is_it), line))
            unmatched = graph.both(unmatched, negate(is_it))
        return join(graph, [*cases, (unmatched, key)])

    def layer(self, value: Term) -> Term:
        if is_set(value):
            return self.kept_set(value)
        if type(value) is SymbolicMap:
            values = {key: self._or_none(key, item) for key, item in value.values.items()}
            return SymbolicMap(self.graph, values, value.key_depth)
        if isinstance(value, (Grouping, FixedParts)):
            return SomeParts(self.graph, value, self.cells)
        if type(value) is Lines:
            return value.on(self)
        if type(value) is Choice and any(map(is_set, value.options)):
            return split(self.graph, value, self.layer)
        return value


def _listed_keys(base: Term) -> Iterable[Value]:
    if isinstance(base, SymbolicMap):
        return base.values
    domain = domain_of(base) if is_set(base) else None
    return () if domain is None else members_of(domain)
