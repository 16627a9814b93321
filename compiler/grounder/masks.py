"""Cuts values down to the sub-board of an `obeys`."""

from pzc.compiler.boards.board import Board
from pzc.compiler.geometry import cells_at
from pzc.compiler.graph import Graph, Truth, negate
from pzc.compiler.grounder.branching import join, split
from pzc.compiler.grounder.collections import (
    FixedParts,
    Mapping,
    domain_of,
    is_collection,
    is_set,
    make_list,
    make_set,
)
from pzc.compiler.grounder.groups import Grouping, SomeParts
from pzc.compiler.grounder.lines import Lines
from pzc.compiler.grounder.sets import member, members_of
from pzc.compiler.grounder.unknowns import Choice
from pzc.compiler.values import Place, Value, ordered


class Mask:
    def __init__(self, graph: Graph, board: Board, cells: Value) -> None:
        self.graph, self.board, self.cells = graph, board, cells

    def meets(self, key: Value) -> Truth:
        """Whether a key has a cell on the sub-board. One that is no place always has."""
        if type(key) is Place:
            return self.graph.any_of(
                [member(self.cells, c) for c in cells_at(self.board, key.spot)]
            )
        if type(key) is tuple or isinstance(key, frozenset):
            places = [
                place for place in ordered(key) if type(place) is Place or is_collection(place)
            ]
            return not places or self.graph.any_of(map(self.meets, places))
        return True

    def _kept(self, places: Value) -> Value:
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

    def geometry(self, mode: str, value: Value) -> Value:
        """See `compiler.geometry` for the modes."""
        graph = self.graph
        if mode == "keep" or value is None:
            return value
        if mode == "members":
            return self._kept(value)
        if mode == "each":
            return tuple(map(self._kept, value))
        if mode == "whole":
            entries = [(graph.all_of(map(self.meets, ordered(item))), item) for item in value]
            return make_list(graph, entries)
        if mode == "slots":
            if type(value) is tuple:
                return tuple(self._or_none(place, place) for place in value)
            return self._or_none(value, value)
        going: Truth = True
        return make_list(graph, [(going := graph.both(going, self.meets(p)), p) for p in value])

    def layer(self, value: Value) -> Value:
        if is_set(value):
            return self._kept(value)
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
